//! Volleys. None misses: each marks the target's brigade with big D or little d.

use super::battle::Battle;
use super::events::Event;
use super::rules::Fire;
use super::view::View;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::UnitId;

impl Fire {
    #[inline]
    pub fn chance_of(&self, in_cover: bool, canister: bool) -> i32 {
        (self.chance
            + if in_cover { self.cover } else { 0 }
            + if canister { self.canister } else { 0 })
        .clamp(0, D100)
    }

    /// The big D and the little d for a roll.
    #[inline]
    pub fn markers(&self, chance: i32, roll: i32) -> [i32; 2] {
        if roll < (chance + 1) / 2 {
            [self.best_big, 0]
        } else if roll <= chance {
            [self.middle_big, self.middle_little]
        } else {
            [0, self.worst_little]
        }
    }
}

impl View<'_> {
    /// A volley needs an enemy in range and sight. A unit in contact fires only at its opponent.
    #[inline(always)]
    pub fn can_fire_at(self, unit: UnitId, target: UnitId) -> bool {
        let board = self.board();
        let (from, at) = (board.place(unit), board.place(target));
        board.scenario.side_of(target) != self.side
            && !board.status(unit).limbered
            && from.is_within(board.outfit(unit).range, at)
            && board.has_a_clear_shot(unit, target, self.rules().fire.into_contact)
            && board.field.ground(self.side).in_sight(from, at)
    }

    #[inline(always)]
    pub fn fires_canister(self, unit: UnitId, target: UnitId) -> bool {
        let board = self.board();
        board.outfit(unit).is_gun
            && board
                .place(unit)
                .is_within(self.rules().artillery.canister_range, board.place(target))
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Returns the big D that it scored.
    #[inline]
    pub fn volley(&mut self, unit: UnitId, target: UnitId) -> i32 {
        let (unit, target) = (&self.game.scenario.units[unit], &self.game.scenario.units[target]);
        let (rules, field) = (&self.game.rules[unit.side].fire, &self.state.field);
        let (from, at) = (field.place(unit.id), field.place(target.id));
        let (cover, canister) = (
            field.ground(unit.side).gives_cover(at),
            self.view(unit.side).fires_canister(unit.id, target.id),
        );

        let chance = rules.chance_of(cover, canister);
        let roll = self.dice.for_unit(Purpose::Fire, unit.side.into(), unit.id).roll(D100);
        let [big, little] = rules.markers(chance, roll);

        let record = &mut self.state.records[target.brigade];
        (record.big, record.little) = (record.big + big, record.little + little);
        self.state.hands[target.id].hits += i32::from(big + little > 0);
        self.state.field.status[unit.id].has_acted = true;
        self.announce(Event::Volley {
            unit,
            target,
            from,
            at,
            cover,
            canister,
            chance,
            roll,
            big,
            little,
        });
        big
    }
}
