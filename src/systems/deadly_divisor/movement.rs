//! Moving: so many units as the card says, each so far as the side's die says.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::state::{Draw, Stage};
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Observer, Side};
use crate::grid::{Area, Square, UnitId};

/// A player's hold on its moves. Each is made at once. One that the rules do not allow does nothing,
/// and returns false.
pub trait Orders {
    fn view(&self) -> View<'_>;
    fn march(&mut self, unit: UnitId, to: Area) -> bool;
}

pub struct Marching<'a, 'b, D, O> {
    pub battle: &'a mut Battle<'b, D, O>,
    pub side: Side,
}

/// How far the man goes who goes furthest, when a line moves or wheels. That is one at an end.
#[inline(always)]
fn stride(from: Area, to: Area) -> i32 {
    let ends = |[first, last]: [Square; 2]| from.min.distance(first).max(from.max.distance(last));
    ends([to.min, to.max]).min(ends([to.max, to.min]))
}

impl View<'_> {
    #[inline(always)]
    pub fn has_a_move(self, unit: UnitId) -> bool {
        self.draw().moves > 0
            && self.board().side_of(unit) == self.side
            && self.is_on_map(unit)
            && !self.sheet(unit).has_moved
    }

    /// Whether a unit that has a move may make it to this place.
    #[inline]
    pub fn may_march(self, unit: UnitId, to: Area) -> bool {
        let from = self.place(unit);
        let (size, new_size) = (from.max - from.min, to.max - to.min);
        (new_size == size || new_size == size.across())
            && (1..=self.draw().pace).contains(&stride(from, to))
            && self.has_room(unit, to)
            && self
                .tether(unit)
                .is_none_or(|most| self.sisters(unit).any(|sister| sister.distance(to) <= most))
            && (self.unit(unit).charges || self.enemies_near(to, 1).next().is_none())
            && self.is_clear(from, to)
    }

    /// How far a regiment may go from the nearest of its brigade, if any is on the map. If it has been
    /// driven from them, it may only close.
    #[inline(always)]
    pub fn tether(self, unit: UnitId) -> Option<i32> {
        let now = self.sisters(unit).map(|sister| sister.distance(self.place(unit))).min()?;
        Some((self.rules().regiment.brigade_gap + 1).max(now - 1))
    }

    /// Where the other regiments of its brigade are.
    #[inline(always)]
    pub fn sisters(self, unit: UnitId) -> impl Iterator<Item = Area> {
        let sisters = self.unit(unit).sisters.iter().filter(move |&&sister| self.is_on_map(sister));
        sisters.map(move |&sister| self.place(sister))
    }

    /// It may pass through friends, but not enemies. A line that wheels does so as it arrives.
    #[inline]
    fn is_clear(self, from: Area, to: Area) -> bool {
        let doubled = to.min + to.max - from.min - from.max;
        let way = Square { x: doubled.x / 2, y: doubled.y / 2 };
        self.enemies_near(from.joined(to).joined(from + way), 0)
            .all(|enemy| way.is_open(|offset| (from + offset).distance(self.place(enemy)) > 0))
    }
}

impl<D: Dice, O: Observer> Orders for Marching<'_, '_, D, O> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        self.battle.view(self.side)
    }

    #[inline(never)]
    fn march(&mut self, unit: UnitId, to: Area) -> bool {
        let view = self.view();
        if !(view.has_a_move(unit) && view.may_march(unit, to)) {
            return false;
        }
        let (from, Draw { moves, pace }, is_a_charge) =
            (view.place(unit), view.draw(), view.enemies_near(to, 1).next().is_some());
        let state = &mut *self.battle.state;
        state.put(&self.battle.game.board.tokens[unit], to);
        state.stage = Stage::Moving(Draw { moves: moves - 1, pace });
        (state.sheets[unit].has_moved, state.sheets[unit].has_acted) = (true, true);
        self.battle.announce(Event::Move {
            unit: self.battle.token(unit),
            from,
            to,
            squares: stride(from, to),
            is_a_charge,
        });
        true
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Returns whether the side has kept a move back.
    #[inline(never)]
    pub fn move_units(&mut self, side: Side, player: &mut impl Commander) -> bool {
        let board = &self.game.board;
        board.announce_ideas(side, player.ideas(board), self.observer);
        let would_keep = player.command(&mut Marching { battle: self, side });
        let left = self.view(side).draw().moves;
        board.army(side).for_each(|unit| self.state.sheets[unit].has_moved = false);

        let keeps = would_keep && left > 0 && self.game.rules[side].keep_back;
        if keeps {
            let view = self.view(side.enemy());
            let silenced = view.units().filter(|&unit| view.targets(unit).next().is_some()).count();
            self.announce(Event::KeptBack { side: board.named(side), silenced });
        }
        if left > i32::from(keeps) {
            self.announce(Event::Unused {
                side: board.named(side),
                moves: left - i32::from(keeps),
            });
        }
        keeps
    }
}
