//! What a player works out from the rules before the battle. It reckons every worth in volleys.

use crate::dice::D100;
use crate::open_table::UnitId;
use crate::systems::dice_assignment::view::View;

const TABULATED: usize = 12;

pub struct OddsTables {
    /// The mean EP that a plain volley costs the enemy.
    pub volley: f32,
    /// At a target in the open, and at one in cover.
    pub volleys: [f32; 2],
    pub big: f32,
    pub little: f32,
    pub failure: f32,
    /// The mean EP that an enemy brigadier starts with.
    pub grade: f32,
    /// The chance that a charge wins, by the attacker's stands and then the defender's, for all but
    /// the largest units.
    charges: [[f32; TABULATED]; TABULATED],
}

impl OddsTables {
    pub fn new(view: View<'_>) -> Self {
        let (fire, enemy) = (&view.rules().fire, view.rules_of(view.side.enemy()));
        let big = (enemy.efficiency.big_chance * enemy.efficiency.big_cost) as f32 / D100 as f32;
        let little = big * enemy.efficiency.little_chance as f32 / D100 as f32;
        let mean = |cover| {
            let each = (1..=D100).map(|roll| fire.markers(fire.chance_of(cover, false), roll));
            each.map(|markers| markers[0] as f32 * big + markers[1] as f32 * little).sum::<f32>()
                / D100 as f32
        };
        // Where markers do nothing, other things must still be worth doing.
        let volley = mean(false).max(0.1);
        Self {
            volley,
            volleys: [false, true].map(|cover| (mean(cover) / volley).max(0.01)),
            big: big / volley,
            little: little / volley,
            failure: enemy.morale.failure_cost as f32 / volley,
            grade: enemy.efficiency.table.mean(0),
            charges: std::array::from_fn(|own| {
                std::array::from_fn(|other| {
                    enemy.melee.duel().chance([own as i32 + 1, other as i32 + 1]) as f32
                })
            }),
        }
    }

    #[inline(always)]
    pub fn melee_chance(&self, view: View<'_>, unit: UnitId, enemy: UnitId) -> f32 {
        let stands = [view.strength(unit, false), view.strength(enemy, true)];
        let known = self
            .charges
            .get(stands[0] as usize - 1)
            .and_then(|row| row.get(stands[1] as usize - 1));
        known.copied().unwrap_or_else(|| view.rules().melee.duel().chance(stands) as f32)
    }
}
