//! Which of two candidates a sheet of games is more like.
//!
//! The likelihood takes a game's figures to be independent once its winner is known. They are not, so it
//! serves only as a score: what the score means is found by drawing sheets from other battles.

use super::sample::{Battle, Sample, draw};
use crate::batch::Verdict;
use crate::dice::{Roll, Stream};
use crate::stats::{Confidence, FOUR_IN_FIVE, mean_of};
use crate::study::RealGame;

/// A figure's values are put in at most so many bands.
const BANDS: usize = 8;
/// Each table starts as the baseline's, with the weight of so many battles.
const PRIOR: f64 = 10.0;
const SHEETS: usize = 4000;
/// A lead must be so many times likelier under the best.
const TELLING: f64 = 8.0;

pub struct Chances {
    /// For each figure, the highest value of each band but the last.
    bounds: Vec<Vec<u64>>,
    /// Logarithms, by verdict.
    verdicts: [f64; 3],
    /// The same, and then by figure and by band.
    bands: [Vec<Vec<f64>>; 3],
}

/// Half of a sample's battles make its tables, and the other half try them.
fn half(sample: &Sample, which: usize) -> impl Iterator<Item = &Battle> + Clone {
    sample.battles.iter().skip(which).step_by(2)
}

/// The logarithm of each kind's share.
fn smoothed(
    kinds: usize,
    own: impl Iterator<Item = usize>,
    baseline: impl Iterator<Item = usize>,
) -> Vec<f64> {
    let (mut usual, mut counts) = (vec![0.5; kinds], vec![0.0; kinds]);
    baseline.for_each(|kind| usual[kind] += 1.0);
    own.for_each(|kind| counts[kind] += 1.0);
    let [usual_total, total] = [&usual, &counts].map(|own| own.iter().sum::<f64>());
    usual
        .iter()
        .zip(counts)
        .map(|(usual, own)| libm::log((own + PRIOR * usual / usual_total) / (total + PRIOR)))
        .collect()
}

impl Chances {
    pub fn new(sample: &Sample, baseline: &Sample) -> Self {
        let bounds = Vec::from_iter((0..sample.battles[0].1.len()).map(|figure| {
            // A value that many battles share has a band to itself.
            let edges =
                (1..BANDS).map(|band| baseline.quantile(figure, band as f64 / BANDS as f64));
            let common =
                edges.clone().filter(|&own| baseline.place(figure, own).same * BANDS as f64 > 1.0);
            let mut bounds = Vec::from_iter(edges.chain(common.map(|own| own.saturating_sub(1))));
            bounds.sort_unstable();
            bounds.dedup();
            bounds
        }));
        let [own, usual] = [sample, baseline].map(|sample| half(sample, 0));
        let verdicts = smoothed(
            3,
            own.clone().map(|own| own.0.index()),
            usual.clone().map(|own| own.0.index()),
        );
        let bands = Verdict::ALL.map(|verdict| {
            let table = |(figure, bounds): (usize, &Vec<u64>)| {
                let band = |battle: &Battle| {
                    (battle.0 == verdict)
                        .then(|| bounds.partition_point(|own| *own < battle.1[figure]))
                };
                smoothed(
                    bounds.len() + 1,
                    own.clone().filter_map(band),
                    usual.clone().filter_map(band),
                )
            };
            bounds.iter().enumerate().map(table).collect()
        });
        Self { bounds, verdicts: [0, 1, 2].map(|own| verdicts[own]), bands }
    }

    fn of(&self, verdict: Verdict, values: impl Iterator<Item = Option<u64>>) -> f64 {
        let tables = self.bands[verdict.index()].iter().zip(&self.bounds);
        let figures = tables.zip(values).filter_map(|((table, bounds), value)| {
            value.map(|value| table[bounds.partition_point(|own| *own < value)])
        });
        self.verdicts[verdict.index()] + figures.sum::<f64>()
    }

    pub fn of_sheet(&self, games: &[RealGame]) -> f64 {
        games.iter().map(|own| self.of(own.verdict, own.values.iter().copied())).sum()
    }
}

/// The chance that games under a candidate would favour the `best` as much as these do; and how many
/// games would tell the two apart four times in five, if they differ at all.
pub fn rivalry(
    games: &[RealGame],
    own: (&Chances, &Sample),
    best: (&Chances, &Sample),
    dice: &mut Stream,
) -> (f64, Option<f64>) {
    // As much is known of a battle as was noted of a game.
    let lead = |battle: &Battle, game: &RealGame| {
        let values =
            || battle.1.iter().zip(&game.values).map(|(value, noted)| noted.map(|_| *value));
        best.0.of(battle.0, values()) - own.0.of(battle.0, values())
    };
    let found = best.0.of_sheet(games) - own.0.of_sheet(games);
    let [chance, under_the_best] = [own.1, best.1].map(|sample| {
        let battles = Vec::from_iter(half(sample, 1));
        let mut sheet = || {
            let drawn = draw(games.len(), battles.len(), dice).into_iter().zip(games);
            drawn.map(|(own, game)| lead(battles[own], game)).sum::<f64>()
        };
        (1 + (1..SHEETS).filter(|_| sheet() >= found - 1e-9).count()) as f64 / SHEETS as f64
    });
    // A game that is as strange under the best says nothing against the other.
    let chance = if under_the_best >= TELLING * chance { chance } else { 1.0 };
    let leads = [own.1, best.1].map(|sample| {
        Vec::from_iter(
            half(sample, 1).zip(games.iter().cycle()).map(|(battle, game)| lead(battle, game)),
        )
    });
    (chance, games_to_tell(&leads, dice))
}

/// `leads` are those of battles under the candidate, and under the best. They are skewed, so short
/// sheets are drawn, and only a long one is left to the normal curve.
fn games_to_tell(leads: &[Vec<f64>; 2], dice: &mut Stream) -> Option<f64> {
    const DRAWN: usize = 1000;
    const LONGEST_DRAWN: usize = 200;
    let [own, best] = leads.each_ref().map(|own| mean_of(own, Confidence::standard_errors(1.0)));
    let (own, best) = own.zip(best)?;
    let gap = Some(best.minus(own)).filter(|gap| gap.value > 2.0 * gap.half_width())?.value;
    let mut sums = [vec![0.0; DRAWN], vec![0.0; DRAWN]];
    let drawn = (1..=LONGEST_DRAWN).find(|_| {
        for (sums, leads) in sums.iter_mut().zip(leads) {
            sums.iter_mut().for_each(|sum| *sum += leads[dice.index(leads.len())]);
        }
        let limit = *sums[0].select_nth_unstable_by(DRAWN - DRAWN / 20, f64::total_cmp).1;
        5 * sums[1].iter().filter(|&&own| own > limit).count() >= 4 * DRAWN
    });
    let [own, best] = [(own, &leads[0]), (best, &leads[1])]
        .map(|(mean, leads)| mean.half_width() * (leads.len() as f64).sqrt());
    // The normal curve's point for one chance in 20.
    let worked_out = ((1.645 * own + FOUR_IN_FIVE * best) / gap).powi(2).ceil();
    Some(drawn.map_or(worked_out.max(LONGEST_DRAWN as f64), |own| own as f64))
}
