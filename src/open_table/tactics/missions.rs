//! The orders that an expert weighs for a brigade or a unit, against what `regular` would do.

use crate::engine::Side;
use crate::open_table::{Board, BrigadeId, Scenario, UnitId};

/// An objective that is more moves away than this is beyond what a rollout can see.
const FURTHEST_MOVES: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mission {
    pub party: Party,
    pub errand: Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// Its regiments, and its guns too if they are to stand or draw back.
    Brigade(BrigadeId),
    Unit(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Stand,
    /// Get onto this objective, and stay there.
    Seize(u8),
    /// Go right up to the nearest enemy.
    Close,
    /// The same, and charge.
    Charge,
    /// Go back towards its own edge.
    Retire,
}

impl Mission {
    pub fn units(self, scenario: &Scenario) -> impl Iterator<Item = UnitId> {
        let (members, alone) = match self.party {
            Party::Brigade(brigade) => (&scenario.brigades[brigade].units[..], None),
            Party::Unit(unit) => (&[][..], Some(unit)),
        };
        let binds_guns = matches!(self.errand, Errand::Stand | Errand::Retire);
        members
            .iter()
            .copied()
            .filter(move |&unit| binds_guns || !scenario.outfits[unit].is_gun)
            .chain(alone)
    }

    pub fn in_words(self, scenario: &Scenario) -> String {
        let errand = match self.errand {
            Errand::Stand => "stand its ground".to_owned(),
            Errand::Seize(position) => {
                format!("make for {}", scenario.objective_names[usize::from(position)])
            }
            Errand::Close => "close with the enemy".to_owned(),
            Errand::Charge => "charge".to_owned(),
            Errand::Retire => "draw back".to_owned(),
        };
        match self.party {
            Party::Brigade(brigade) => {
                format!("{} is to {errand}", scenario.brigades[brigade].name)
            }
            Party::Unit(unit) => format!("{} is to {errand}", scenario.units[unit]),
        }
    }
}

/// Offers missions, each with a number for its subject. Returns the first number that is not used.
///
/// Single units get only those that bear on an objective: more would take rollouts from the rest.
pub fn offer_missions(
    board: Board<'_>,
    side: Side,
    mut offer: impl FnMut(usize, Mission),
) -> usize {
    let (scenario, field) = (board.scenario, board.field);
    let objectives_near = |unit: UnitId, moves: i32| {
        let reach = board.allowance(unit) * moves;
        let near = field.objectives().iter().zip(0..).filter(move |(objective, _)| {
            objective.is_worth_keeping()
                && board.place(unit).is_within(objective.radius + reach, objective.at)
        });
        near.map(|(_, position)| Errand::Seize(position))
    };
    for brigade in scenario.brigades_of(side) {
        let Some(leader) = board.members(brigade).next() else { continue };
        // Standing comes first, because of two ideas that come to the same, the first is kept.
        let usual = [Errand::Stand, Errand::Retire, Errand::Close, Errand::Charge];
        for errand in usual.into_iter().chain(objectives_near(leader, FURTHEST_MOVES)) {
            offer(brigade, Mission { party: Party::Brigade(brigade), errand });
        }
    }
    for unit in board.units(side).filter(|&unit| !board.outfit(unit).is_gun) {
        for errand in objectives_near(unit, 1).flat_map(|seize| [seize, Errand::Charge]) {
            offer(scenario.brigades.len() + unit, Mission { party: Party::Unit(unit), errand });
        }
    }
    scenario.brigades.len() + scenario.units.len()
}
