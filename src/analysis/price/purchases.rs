//! What one use of each purchase is worth to the buyer.
//!
//! A side that is forbidden a purchase loses its uses, but spends the points elsewhere. So the uses are
//! worth what the side loses, plus what those points bring; and a grant of points measures that.

use super::Fairness;
use crate::analysis::practice::{self, Schedule};
use crate::batch::{self, Executor, Measure, Tally, Wave};
use crate::game::{Edit, Flow, Offer, Outline, Side};
use crate::input::Node;
use crate::lists::distinct;
use crate::stats::{Confidence, Estimate, jackknife};
use crate::study::{ResolvedVariant, Study};

/// Battles are cut into so many groups, if no pairs of players divide them.
const GROUPS: u64 = 8;
/// A purchase that the two sides make less often than this in a battle is tried at a lower price too.
const SELDOM: f64 = 1.0;

#[derive(Debug)]
pub struct PurchasePrice {
    pub name: &'static str,
    /// The mean, if the sides pay differently.
    pub listed: f64,
    /// What a use is worth, in points that each bring as much as the average one that is spent.
    pub price: Option<Estimate>,
    pub fairness: Fairness,
    /// The score that a use brings in an even battle.
    pub worth: Option<Estimate>,
    /// The lower price at which those were measured, if it is too seldom made at its own.
    pub tried_at: Option<f64>,
    /// At the listed price: the uses of both sides in a battle, and its share of the points that they spend.
    pub uses: f64,
    pub share_of_points: f64,
    /// Of the times that it could be paid for. Only one that is an option by itself has this.
    pub share_taken: Option<f64>,
}

pub struct PurchasePrices {
    pub prices: Vec<PurchasePrice>,
    /// Those on sale that the rules give no way to forbid.
    pub unpriced: Vec<&'static str>,
    /// Those that were played, besides the baseline.
    pub variants: Vec<ResolvedVariant>,
    /// Whether the rules allow a grant of points. Otherwise a point that is saved counts for nothing.
    pub values_points: bool,
}

/// A variant's battles, in independent groups.
struct Sample {
    outline: Outline,
    groups: Vec<Tally>,
}

impl Sample {
    /// The mean for one battle, `without` one group if that is given.
    fn mean(&self, without: Option<usize>, total: impl Fn(&Tally) -> f64) -> f64 {
        let kept =
            || self.groups.iter().enumerate().filter(|own| Some(own.0) != without).map(|own| own.1);
        kept().map(total).sum::<f64>() / kept().map(|own| own.battles as f64).sum::<f64>()
    }

    /// A change in log-odds means the same at any score. Half a battle each way keeps them finite.
    fn log_odds(&self, without: Option<usize>, side: Side) -> f64 {
        let (score, half) = (
            self.mean(without, |own| own.sums(Measure::score(side)).0 / 2.0),
            self.mean(None, |_| 0.5) / self.groups.len() as f64,
        );
        libm::log((score + half) / (1.0 - score + half))
    }

    fn uses(&self, without: Option<usize>, side: Side, purchase: usize) -> f64 {
        self.mean(without, |own| own.counts.bought[side][purchase] as f64)
    }

    fn booked(&self, without: Option<usize>, side: Side, flow: Flow) -> f64 {
        self.mean(without, |own| own.ledger.side_total(&self.outline, side, flow) as f64)
    }

    fn spending(&self, without: Option<usize>, side: Side) -> f64 {
        (0..self.outline.vocabulary.purchases.len())
            .map(|own| self.booked(without, side, Flow::Spent(own)))
            .sum()
    }

    fn income(&self, without: Option<usize>, side: Side) -> f64 {
        self.booked(without, side, Flow::Opening) + self.booked(without, side, Flow::Received)
    }

    fn share_taken(&self, name: &str) -> Option<f64> {
        let options = || {
            self.outline
                .uses
                .iter()
                .filter(|own| own.name == name)
                .filter_map(|own| Some([own.count, own.offers?]))
        };
        let times = |which: usize| {
            self.mean(None, |own| {
                options().flat_map(|uses| own.counts.uses[uses[which]].times).sum::<u64>() as f64
            })
        };
        (times(1) > 0.0).then(|| times(0) / times(1))
    }
}

/// The variants that have been played, the baseline first.
struct Trials<'a, E> {
    study: &'a Study,
    executor: &'a E,
    variants: Vec<ResolvedVariant>,
    samples: Vec<Sample>,
}

impl<E: Executor> Trials<'_, E> {
    /// Returns its position, unless it is against the rules.
    fn add(&mut self, name: String, edits: Vec<Edit>) -> Option<usize> {
        self.variants.push(self.variants[0].edited(edits).ok()?.named(name));
        Some(self.variants.len() - 1)
    }

    /// Those that have been added since the last time.
    fn play(&mut self) {
        let (Self { study, executor, .. }, fresh) = (&*self, &self.variants[self.samples.len()..]);
        practice::prepare(
            fresh.len(),
            |own| Schedule::new(study, fresh[own].clone(), study.seed),
            *executor,
        );
        executor.expects(fresh.len() as u64 * study.battles);
        let samples = executor.map(fresh, |resolved| {
            let compiled = practice::compiled_of(study, resolved, *executor);
            let (outline, mut groups) = (compiled.game.outline(), Vec::new());
            let parts = if compiled.pairs.is_empty() { GROUPS } else { 1 };
            for part in Wave::even(study.battles, study.battles.div_ceil(parts)) {
                let mut tally = Tally::new(&outline);
                for wave in Wave::covering(part.first, part.count as u64) {
                    tally += &batch::play(&compiled, study.seed, wave, *executor).0;
                }
                groups.extend(if tally.by_pair.is_empty() { vec![tally] } else { tally.by_pair });
            }
            groups.retain(|own| own.battles > 0);
            Sample { outline, groups }
        });
        self.samples.extend(samples);
    }
}

/// One side's trial of one purchase: the variants in which it has it, and in which it has not.
struct Trial<'a> {
    offer: &'a Offer,
    with: usize,
    without: usize,
    price: f64,
}

impl PurchasePrices {
    /// Whether the baseline has anything on sale that can be forbidden.
    pub fn are_possible(study: &Study) -> bool {
        !study.compile(0).bans().is_empty()
    }

    pub fn play(study: &Study, executor: &impl Executor) -> Self {
        let game = study.compile(0);
        let (outline, notes, offers) = (game.outline(), game.notes(), game.price_list().offers);
        let (sides, names) = (&outline.sides, outline.vocabulary.purchases);
        let mut played =
            Trials { study, executor, variants: vec![study.resolved(0)], samples: Vec::new() };
        let grants = Side::BOTH.map(|side| {
            let grant = notes.grants.iter().find(|own| own.side == side && own.amount > 0)?;
            played.add(
                format!("{} with more {}", sides[side], grant.currency.many),
                grant.edits.clone(),
            )
        });
        let trial = |offer| {
            let &Offer { side, purchase, listed, .. } = offer;
            let ban = notes.bans.iter().find(|own| (own.side, own.purchase) == (side, purchase))?;
            let without = played
                .add(format!("{} without {}", sides[side], names[purchase]), ban.edits.clone())?;
            Some(Trial { offer, with: 0, without, price: listed })
        };
        let mut trials = Vec::from_iter(offers.iter().filter_map(trial));
        // Half the price, and then nothing.
        for share in [0.5, 0.0] {
            played.play();
            let uses = |purchase: usize| -> f64 {
                let own = trials.iter().filter(|own| own.offer.purchase == purchase);
                own.map(|own| played.samples[own.with].uses(None, own.offer.side, purchase)).sum()
            };
            let seldom = Vec::from_iter((0..names.len()).filter(|&own| uses(own) < SELDOM));
            for trial in trials
                .iter_mut()
                .filter(|own| own.price > 0.0 && seldom.contains(&own.offer.purchase))
            {
                let Offer { side, purchase, listed, path: Some(path) } = trial.offer else {
                    continue;
                };
                let price = (listed * share).floor();
                let name = format!("{} with {} at {price}", sides[*side], names[*purchase]);
                if let Some(with) =
                    played.add(name, vec![(path.clone(), Node::whole(price as i64))])
                {
                    (trial.with, trial.price) = (with, price);
                }
            }
        }
        played.play();
        let samples = &played.samples;
        // A grant of something else may bring a few more points by the way.
        let grants = Side::BOTH.map(|side| {
            grants[side].filter(|&own| {
                samples[own].income(None, side) > 1.05 * samples[0].income(None, side)
            })
        });
        let prices = Evidence { samples, grants, trials: &trials }.prices();
        let on_sale = distinct(offers.iter().map(|own| names[own.purchase])).into_iter();
        Self {
            unpriced: on_sale.filter(|name| prices.iter().all(|own| own.name != *name)).collect(),
            prices,
            variants: played.variants.split_off(1),
            values_points: grants.iter().any(Option::is_some),
        }
    }
}

struct Evidence<'a> {
    samples: &'a [Sample],
    grants: [Option<usize>; 2],
    trials: &'a [Trial<'a>],
}

impl Evidence<'_> {
    /// The log-odds that one more point brings.
    fn point(&self, without: Option<usize>, side: Side) -> f64 {
        let (Some(granted), baseline) =
            (self.grants[side].map(|own| &self.samples[own]), &self.samples[0])
        else {
            return 0.0;
        };
        (granted.log_odds(without, side) - baseline.log_odds(without, side))
            / (granted.income(without, side) - baseline.income(without, side))
    }

    /// What the uses of some trials bring in all, how many they are, and what is paid for them.
    fn totals<'t>(
        &self,
        without: Option<usize>,
        trials: impl Iterator<Item = &'t Trial<'t>>,
    ) -> [f64; 3] {
        trials.fold([0.0; 3], |[worth, uses, paid], trial| {
            let (&Offer { side, purchase, .. }, with) = (trial.offer, &self.samples[trial.with]);
            let banned = &self.samples[trial.without];
            let gain = with.log_odds(without, side) - banned.log_odds(without, side);
            let spent = with.booked(without, side, Flow::Spent(purchase));
            // Points that it finds no other use for bring it nothing.
            let moved = (banned.spending(without, side) - with.spending(without, side) + spent)
                .clamp(0.0, spent);
            [
                worth + gain + moved * self.point(without, side),
                uses + with.uses(without, side, purchase),
                paid + spent,
            ]
        })
    }

    fn prices(&self) -> Vec<PurchasePrice> {
        let (baseline, purchases) =
            (&self.samples[0], distinct(self.trials.iter().map(|own| own.offer.purchase)));
        let estimate = |figure: &dyn Fn(Option<usize>) -> f64| {
            jackknife(baseline.groups.len(), Confidence::single(), |without| Some(figure(without)))
        };
        let at_listed = || self.trials.iter().filter(|own| own.with == 0);
        let average_point = |without| {
            let [worth, _, paid] = self.totals(without, at_listed());
            worth / paid
        };
        // One purchase alone would only be set against itself.
        let has_a_scale =
            purchases.len() > 1 && estimate(&average_point).is_some_and(|own| own.low > 0.0);
        let spent = |trial: &Trial<'_>| {
            baseline.booked(None, trial.offer.side, Flow::Spent(trial.offer.purchase))
        };
        let all_spent: f64 = Side::BOTH.into_iter().map(|side| baseline.spending(None, side)).sum();
        let price = |&purchase: &usize| {
            let trials = || self.trials.iter().filter(move |own| own.offer.purchase == purchase);
            let one_use = |without| {
                let [worth, uses, _] = self.totals(without, trials());
                worth / uses
            };
            let mean =
                |of: fn(&Trial<'_>) -> f64| trials().map(of).sum::<f64>() / trials().count() as f64;
            let (listed, name) =
                (mean(|own| own.offer.listed), baseline.outline.vocabulary.purchases[purchase]);
            let price = estimate(&|without| one_use(without) / average_point(without))
                .filter(|_| has_a_scale);
            PurchasePrice {
                name,
                listed,
                price,
                fairness: Fairness::of(Some(listed), price),
                // At evens, a score moves a quarter as fast as its log-odds.
                worth: estimate(&one_use).map(|own| own.times(0.25)),
                tried_at: trials().any(|own| own.with > 0).then(|| mean(|own| own.price)),
                uses: trials().map(|own| baseline.uses(None, own.offer.side, purchase)).sum(),
                share_of_points: trials().map(spent).sum::<f64>()
                    / all_spent.max(f64::MIN_POSITIVE),
                share_taken: baseline.share_taken(name),
            }
        };
        purchases.iter().map(price).collect()
    }
}
