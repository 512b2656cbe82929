//! The numbers behind the players' judgement. Each scales something taken from the rules in force:
//! a volley, a range, a move, a card or the d100. The defaults come from `sandtable train`.

use crate::engine::{Knob, knobs};

const THINKERS: &[&str] = &["regular", "expert"];
const JUDGES: &[&str] = &["balanced", "pip-buyoff", "morale-boost", "rapid-fire", "hoard"];
const BUYERS_OFF: &[&str] = &["balanced", "pip-buyoff", "rapid-fire", "hoard"];
const BOOSTERS: &[&str] = &["balanced", "morale-boost", "rapid-fire", "hoard"];
const CHOOSERS_OF_RAPID: &[&str] = &["balanced", "pip-buyoff", "morale-boost", "hoard"];

pub const ALL: &[&[Knob]] = &[Thrift::KNOBS, Style::KNOBS, Doctrine::KNOBS];

knobs! {
    /// What a brigade does with its staff points.
    pub struct Thrift for brigade {
        /// It spends nothing until this turn has ended. `hoard` waits half the battle at least.
        [JUDGES] hoard_until: i32 = 0, in 0..=1000, step 1;
        /// Staff points that it keeps back until its last card, but for what passes `urgent_bar`.
        [JUDGES] reserve: f32 = 0.0, in 0..=1000, step 0.4;
        /// The share of the price of mending its pips that it keeps back too.
        [JUDGES] keep_back: f32 = 1.07, in 0..=100, step 0.25;
        /// Keenness to buy off pips: 0 never, 1 when it seems worth the price, 100 whenever it can.
        [BUYERS_OFF] buy_off: f32 = 1.0, in 0..=100, step 0.2;
        /// It buys off only for a unit with at least this many pips.
        [BUYERS_OFF] buy_off_from: i32 = 1, in 1..=1000, step 1;
        /// Keenness to boost, on the same scale.
        [BOOSTERS] boost: f32 = 1.0, in 0..=100, step 0.2;
        /// At a test or a melee, it boosts only a unit whose level is under this.
        [BOOSTERS] boost_below: i32 = 100, in 0..=100, step 10;
        /// After a resupply, it boosts its first unit to this level before it buys anything else.
        [BOOSTERS] champion: i32 = 0, in 0..=1000, step 50;
        /// Keenness to fire rapidly, on the same scale.
        [CHOOSERS_OF_RAPID] rapid_fire: f32 = 1.0, in 0..=100, step 0.15;
        /// Keenness to buy an extra volley.
        [JUDGES] extra_fire: f32 = 1.0, in 0..=100, step 0.15;
        /// Keenness to buy an extra move.
        [JUDGES] extra_move: f32 = 1.58, in 0..=100, step 0.2;
        /// Keenness to pay for a charge that looks likely to gain something.
        [JUDGES] charge: f32 = 1.0, in 0..=100, step 0.25;
        /// What a point must buy when points are scarce, as a multiple of what it buys in fire.
        [JUDGES] bar: f32 = 1.25, in 0..=100, step 0.15;
        /// The same for a point that was being kept back.
        [JUDGES] urgent_bar: f32 = 2.58, in 0..=100, step 0.6;
        /// The bar under which points go on boosts that no test has called for.
        [BOOSTERS] spare_bar: f32 = 0.28, in 0..=100, step 0.1;
        /// Spare points for each unit and each card to come, at which the bar falls to nothing.
        [JUDGES] plenty: f32 = 4.59, in 0..=100, step 0.8;
        /// What failing one test is thought to cost, in actions.
        [JUDGES] failure: f32 = 1.24, in 0..=100, step 0.5;
        /// How many times more a level matters to a unit about to rout than to a fresh one.
        [JUDGES] danger: f32 = 4.12, in 0..=100, step 0.7;
        /// How many times more it matters in a melee, or on an objective in the last turn.
        [JUDGES] last_stand: f32 = 1.69, in 0..=100, step 0.3;
        /// How many times more it matters on an objective before then.
        [JUDGES] garrison: f32 = 2.5, in 0..=100, step 0.2;
        /// The tests to come that it thinks of when it mends morale.
        [JUDGES] horizon: f32 = 6.4, in 1..=100, step 1.2;
        /// The share of those tests that a unit with no pips is expected to take.
        [BOOSTERS] retests: f32 = 0.25, in 0..=1, step 0.1;
    }
}

knobs! {
    /// How a brigade moves and fights.
    pub struct Style for brigade {
        /// It stays where it is until this turn, unless a unit is about to break.
        [THINKERS] advance_from: i32 = 1, in 1..=1001, step 1;
        /// The worth, in volleys, of pressing on to an enemy's objective instead of standing to
        /// fire.
        [THINKERS] boldness: f32 = 0.52, in 0..=100, step 0.5;
        /// The worth, in volleys, of a bought move towards the enemy.
        [THINKERS] hurry: f32 = 0.29, in 0..=100, step 0.25;
        /// The share of its range at which a unit stops to fire.
        [THINKERS] stand_off: f32 = 0.2, in 0..=1, step 0.12;
        /// How far from its objectives it goes to fight when it is ahead, in musket shots.
        [THINKERS] leash: f32 = 0.01, in 0..=100, step 0.2;
        /// How far a unit goes out of its way for cover, in moves.
        [THINKERS] detour: f32 = 0.76, in 0..=10, step 0.3;
        /// How far inside an objective's rim a keeper goes, as a share of its radius.
        [THINKERS] depth: f32 = 0.97, in 0.02..=1, step 0.12;
        /// Cards to spare at which an objective can wait no longer.
        [THINKERS] slack: f32 = 7.03, in 0..=100, step 1.2;
        /// The worth, in volleys, of a keeper's move towards its objective.
        [THINKERS] claim: f32 = 3.95, in 0..=100, step 0.5;
        /// The same when the objective can wait no longer.
        [THINKERS] last_chance: f32 = 6.94, in 0..=100, step 1.2;
        /// What falling back from a melee is thought to cost a unit, in volleys.
        [THINKERS] repulse: f32 = 4.05, in 0..=100, step 0.8;
        /// The cards that each hit is thought to have cost an enemy's level.
        [THINKERS] wear: f32 = 0.38, in 0..=10, step 0.15;
        /// A unit leaves the line if its level looks likely to come this near a rout.
        [THINKERS] margin: f32 = 9.68, in -1000..=1000, step 6;
        /// The tests to come over which it judges that.
        [THINKERS] foresight: f32 = 1.05, in 0..=100, step 0.25;
        /// The share of its brigade's points that a unit can hope to be mended with.
        [THINKERS] relief: f32 = 0.1, in 0..=10, step 0.15;
        /// The worth, in volleys, of a shaken unit's move out of range.
        [THINKERS] retire: f32 = 0.34, in 0..=100, step 0.5;
        /// The worth, in volleys, of a doomed unit's move towards home.
        [THINKERS] escape: f32 = 5.39, in 0..=100, step 1.5;
    }
}

knobs! {
    /// What the whole side has to agree on.
    pub struct Doctrine for side {
        /// Imagined battles for each idea on a card, in a close battle. More play better, and slower.
        [&["expert"]] rollouts: i32 = 44, in 1..=10_000, step 0;
        /// Units sent to stand on each objective that the enemy is near.
        [THINKERS] keepers: i32 = 2, in 0..=200, step 1;
        /// How much an enemy's distance from the objectives counts against going after it.
        [THINKERS] objective_pull: f32 = 1.46, in 0..=10, step 0.4;
        /// The share of an objective's worth that is credited to a charge that might clear it.
        [THINKERS] storm: f32 = 0.26, in 0..=10, step 0.12;
        /// How much less that is for each card to come, in which the enemy could return.
        [THINKERS] patience: f32 = 1.45, in 0..=100, step 0.4;
        /// A hit is worth 1, and this much more for each figure that the target has lost.
        [THINKERS] focus: f32 = 0.0, in 0..=5, step 0.06;
        /// The most lost figures that count so.
        [THINKERS] focus_limit: f32 = 1.4, in 0..=20, step 0.6;
        /// How much more the first hit since the target's morale card is worth, as it forces a test.
        [THINKERS] spread: f32 = 0.88, in 0..=5, step 0.2;
        /// How much more a hit on a gun is worth.
        [THINKERS] gun: f32 = -0.11, in -5..=5, step 0.15;
        /// How much more it is worth on a unit of twice the usual victory points.
        [THINKERS] prize: f32 = 0.54, in -5..=5, step 0.2;
        /// How much more on a unit that stands on an objective.
        [THINKERS] holder: f32 = 0.23, in 0..=4, step 0.15;
        /// How much more again, for each hit that driving it off would be worth.
        [THINKERS] pressure: f32 = 0.37, in 0..=4, step 0.04;
    }
}
