//! What any player can work out from the rules before the battle.

use crate::dice::Duel;
use crate::grid::UnitId;
use crate::lists::distinct;
use crate::systems::deadly_divisor::blow::melee_chance;
use crate::systems::deadly_divisor::muster::Unit;

/// A unit's volley at an enemy in the open.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    /// That it scores at all, and so brings on a test.
    pub chance: f32,
    /// On average, if it does.
    pub boxes: f32,
}

#[derive(Debug)]
pub struct OddsTables {
    pub volleys: Vec<Volley>,
    /// Units that fight alike are of one kind.
    kinds: Vec<usize>,
    /// The attacker's chance, by its kind and then the defender's.
    melees: Vec<Vec<f32>>,
}

impl OddsTables {
    pub fn new(units: &[Unit], duel: Duel) -> Self {
        let volley = |unit: &Unit| {
            let scoring = unit.volleys[0].odds().into_iter().filter(|&(boxes, _)| boxes > 0);
            let (chance, mean) = scoring.fold((0.0, 0.0), |sum, (boxes, chance)| {
                (sum.0 + chance, sum.1 + chance * f64::from(boxes))
            });
            Volley { chance: chance as f32, boxes: (mean / f64::max(chance, 1e-9)) as f32 }
        };
        let fighters = || units.iter().map(|unit| (unit.men, unit.blows[0]));
        let kinds = distinct(fighters());
        Self {
            volleys: units.iter().map(volley).collect(),
            melees: kinds
                .iter()
                .map(|&own| {
                    kinds.iter().map(|&enemy| melee_chance(duel, [own, enemy]) as f32).collect()
                })
                .collect(),
            kinds: fighters()
                .filter_map(|own| kinds.iter().position(|&kind| kind == own))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn melee_chance(&self, attacker: UnitId, defender: UnitId) -> f32 {
        self.melees[self.kinds[attacker]][self.kinds[defender]]
    }
}
