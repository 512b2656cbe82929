//! What a player works out from the rules before the battle, so that none of its judgement rests
//! on a constant that a study might change. Players reckon every worth in hits.

use crate::dice::D100;
use crate::engine::Side;
use crate::open_table::{Arm, Scenario, UnitId};
use crate::systems::staff_points::game::Profile;
use sandtable_ground::Slots;

use crate::systems::staff_points::rules::{Fire, Purchase, Rules};

/// The mean hits of one volley.
#[derive(Clone, Copy, Debug, Default)]
pub struct Volley {
    pub plain: f32,
    pub rapid: f32,
    /// The chances of scoring at all.
    pub plain_scores: f32,
    pub rapid_scores: f32,
}

/// What hits on one target are worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounty {
    pub each: f32,
    /// On top of that, for scoring at all.
    pub first: f32,
}

impl Bounty {
    pub const PLAIN: Self = Self { each: 1.0, first: 0.0 };

    #[inline(always)]
    pub fn for_plain(self, volley: Volley) -> f32 {
        self.each * volley.plain + self.first * volley.plain_scores
    }

    #[inline(always)]
    pub fn for_rapid(self, volley: Volley) -> f32 {
        self.each * volley.rapid + self.first * volley.rapid_scores
    }
}

#[derive(Clone, Debug)]
pub struct Lore {
    /// For each arm in turn, by figures; in the open, then against cover.
    volleys: Vec<[Volley; 2]>,
    /// Where each unit's arm begins in `volleys`.
    volleys_from: Slots<u16>,

    /// The mean hits of a fresh unit's plain volley: the yardstick for what an action is worth.
    pub action: f32,
    /// Hits that a staff point buys when it is spent on fire.
    pub going_rate: f32,
    /// Hits that it takes to win one victory point from the enemy's units.
    pub victory_point: f32,
    pub mean_card: f32,
    /// Points that it takes to undo one pip, by the cheaper of buying off and boosting.
    pub mending_price: f32,
    /// Points that one unit brings its brigade at a resupply.
    pub income: f32,
    /// The share of the enemy's hits that cover prevents.
    pub cover_saving: f32,
    /// The lowest price of anything that a unit can do beyond its free actions.
    pub cheapest_action: i64,
}

fn mean_volley(fire: &Fire, men: i32, in_cover: bool) -> Volley {
    let mean = |rapid, of: fn(i32) -> i32| {
        let faces = fire.table.faces(fire.modifier(men, rapid, in_cover));
        faces.map(|(hits, faces)| of(hits.0) * faces).sum::<i32>() as f32 / D100 as f32
    };
    let [plain, rapid] = [false, true].map(|rapid| mean(rapid, |hits| hits));
    let [plain_scores, rapid_scores] = [false, true].map(|rapid| mean(rapid, |hits| hits.min(1)));
    Volley { plain, rapid, plain_scores, rapid_scores }
}

impl Lore {
    pub fn new(
        rules: &[Rules; 2],
        scenario: &Scenario,
        profiles: &Slots<Profile>,
        side: Side,
    ) -> Self {
        let (own, enemy) = (&rules[side], &rules[side.enemy()]);
        let army =
            |side| scenario.army(side).map(|unit| (scenario.units[unit].arm, &profiles[unit]));
        let mean_over = |side, of: &dyn Fn(Arm, &Profile) -> f32| {
            army(side).map(|(arm, profile)| of(arm, profile)).sum::<f32>()
                / scenario.army(side).len() as f32
        };
        let fresh = |fire, profile: &Profile, in_cover| {
            mean_volley(fire, profile.figures * profile.men_per_figure, in_cover)
        };

        let plain = mean_over(side, &|_, profile| fresh(&own.fire, profile, false).plain);
        let rapid = mean_over(side, &|_, profile| fresh(&own.fire, profile, false).rapid);
        // Where fire does nothing, other things must still be worth doing.
        let action = if plain > 0.0 { plain } else { 1.0 };
        let rate = |hits: f32, purchase| match own.costs.of(purchase) {
            0 => 0.0,
            price => hits / price as f32,
        };
        let extra_volley = if own.extra_actions > 0 { plain } else { 0.0 };
        let going_rate =
            rate(extra_volley, Purchase::ExtraFire).max(rate(rapid - plain, Purchase::RapidFire));

        let exposed =
            mean_over(side.enemy(), &|_, profile| fresh(&enemy.fire, profile, false).plain);
        let covered =
            mean_over(side.enemy(), &|_, profile| fresh(&enemy.fire, profile, true).plain);
        let stand_value = mean_over(side.enemy(), &|arm, profile| {
            own.victory.stand_value(arm) as f32
                / if arm == Arm::Artillery { profile.figures as f32 } else { 1.0 }
        });
        let income = own
            .supply
            .table
            .faces(0)
            .map(|(band, faces)| band.per_unit.to_f64() * f64::from(faces))
            .sum::<f64>();
        let beyond_free = [
            Purchase::Charge,
            Purchase::ExtraFire,
            Purchase::ExtraMove,
            Purchase::CavalryExtraMove,
        ];

        let (mut volleys, mut volleys_from) = (Vec::new(), Slots::default());
        for &arm in Arm::ALL {
            let units = || scenario.army(side).filter(|&unit| scenario.units[unit].arm == arm);
            units().for_each(|unit| volleys_from[unit] = volleys.len() as u16);
            if let Some(largest) =
                units().map(|unit| &profiles[unit]).max_by_key(|profile| profile.figures)
            {
                let volley = |figures: i32| {
                    [false, true].map(|cover| {
                        mean_volley(&own.fire, figures * largest.men_per_figure, cover)
                    })
                };
                volleys.extend((0..=largest.figures).map(volley));
            }
        }

        let mean_card = own.morale.deck.mean() as f32;
        let price_a_pip =
            |price: i32, pips: f32| if pips > 0.0 { price as f32 / pips } else { f32::INFINITY };
        let by_buy_off = price_a_pip(own.costs.pip_buyoff, own.morale.buyoff as f32);
        let by_boost = price_a_pip(own.costs.morale_boost, own.morale.boost as f32 / mean_card);

        Self {
            volleys,
            volleys_from,
            mending_price: by_buy_off.min(by_boost),

            action,
            going_rate,
            victory_point: enemy.hits_per_figure as f32 / stand_value.max(0.1),
            mean_card,
            income: if own.sequence.resupply > 0 { (income / f64::from(D100)) as f32 } else { 0.0 },
            cover_saving: if exposed > 0.0 { 1.0 - covered / exposed } else { 0.0 },
            cheapest_action: beyond_free
                .iter()
                .map(|&purchase| own.costs.of(purchase))
                .fold(i64::MAX, i64::min),
        }
    }

    #[inline]
    pub fn volley(&self, unit: UnitId, figures: i32, target_in_cover: bool) -> Volley {
        self.volleys[usize::from(self.volleys_from[unit]) + figures as usize]
            [usize::from(target_in_cover)]
    }
}
