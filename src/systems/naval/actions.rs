//! The ships' phase: dice are given to ships to move and turn, and then to fire.

use super::battle::Battle;
use super::events::{Cause, Event, Use};
use super::players::Commander;
use super::pool::{Faces, Pool};
use super::state::{Stage, Tally, Water};
use super::view::View;
use crate::dice::{D6, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::grid::{MOST_SQUARES, Square, UnitId};
use sandtable_ground::Edge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Guns,
    Torpedo,
}

/// A player's hold on its dice. Each order is paid for and carried out at once. One that the rules do
/// not allow, or that there is no die for, does nothing and returns false.
pub trait Orders {
    fn view(&self) -> View<'_>;
    /// By 90 degrees.
    fn turn(&mut self, ship: UnitId, heading: Edge) -> bool;
    /// Straight ahead.
    fn steam(&mut self, ship: UnitId, areas: i32) -> bool;
    fn fire(&mut self, ship: UnitId, target: UnitId, weapon: Weapon) -> bool;
}

pub struct Assignment<'a, 'b, D, O> {
    pub battle: &'a mut Battle<'b, D, O>,
    pub side: Side,
}

/// The two headings that a turn can give, in an order that is the same in a mirror.
#[inline(always)]
pub fn turns_from(heading: Edge) -> [Edge; 2] {
    if matches!(heading, Edge::North | Edge::South) {
        [Edge::East, Edge::West]
    } else {
        [Edge::North, Edge::South]
    }
}

impl View<'_> {
    #[inline(always)]
    fn commands(self, ship: UnitId) -> bool {
        self.board().side_of(ship) == self.side && self.is_afloat(ship)
    }

    /// The dice that could move or turn a ship.
    #[inline(always)]
    pub fn move_dice(self, ship: UnitId) -> i32 {
        if self.stage() == Stage::Moving && self.commands(ship) {
            self.pool().count(self.rules().to_move(&self.ship(ship).class))
        } else {
            0
        }
    }

    #[inline(always)]
    pub fn may_steam(self, ship: UnitId) -> bool {
        i32::from(self.status(ship).tally.moves) < self.rules().movement.moves
    }

    #[inline(always)]
    pub fn may_turn(self, ship: UnitId) -> bool {
        i32::from(self.status(ship).tally.turns) < self.rules().movement.turns
    }

    /// Whether it has a die to fire with, and has not fired yet.
    #[inline(always)]
    pub fn may_fire(self, ship: UnitId) -> bool {
        self.commands(ship)
            && !self.status(ship).tally.has_fired
            && self.pool().count(self.rules().to_fire(&self.ship(ship).class)) > 0
    }

    #[inline(always)]
    pub fn can_pass(self, water: Water) -> bool {
        water == Water::Open
            || (water == Water::Ship(self.side) && self.rules().movement.passes_friends)
    }

    /// Each distance that a ship could go on a `heading`, with where it would end: [`Square::AWAY`]
    /// if it would escape.
    #[inline(always)]
    pub fn runs(self, ship: UnitId, heading: Edge) -> impl Iterator<Item = (i32, Square)> {
        let (mut at, own, mut is_stopped) = (self.status(ship).at, self.ship(ship), false);
        let step = Square::step(heading);
        let escapes = own.is_vital && self.fleet().escapes_by == Some(heading);
        let each = (1..own.class.speed + 1).map_while(move |areas| {
            at = at + step;
            match self.water(at) {
                Some(Water::Open) => Some(Some((areas, at))),
                Some(water) if self.can_pass(water) => Some(None),
                None if escapes && !std::mem::replace(&mut is_stopped, true) => {
                    Some(Some((areas, Square::AWAY)))
                }
                _ => None,
            }
        });
        each.flatten()
    }

    /// The boxes that a ship would cross off an enemy from an area, if it could fire at all.
    #[inline(always)]
    pub fn shot(self, ship: UnitId, from: Square, enemy: UnitId, weapon: Weapon) -> Option<i32> {
        let (own, rules, at) = (self.ship(ship), self.rules(), self.status(enemy).at);
        let (range, boxes) = match weapon {
            Weapon::Guns => (own.class.range, own.guns[enemy]),
            Weapon::Torpedo if self.status(ship).torpedoes > 0 => {
                (rules.torpedo.range, rules.torpedo.damage)
            }
            Weapon::Torpedo => return None,
        };
        (from.distance(at) <= range && boxes > 0 && self.has_a_line(from, at)).then_some(boxes)
    }

    /// Whether land lets one area fire at another.
    #[inline(always)]
    fn has_a_line(self, from: Square, at: Square) -> bool {
        !self.rules().movement.land_blocks_fire
            || self.board().map.sight.bears(from.into(), at.into(), MOST_SQUARES)
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn roll_for_ships(&mut self, side: Side) {
        let rules = &self.game.rules[side].dice;
        let dice = rules.each_ship * self.view(side).ships().count() as i32 + rules.extra;
        (0..dice).for_each(|_| self.state.pool.add(self.dice.of(Purpose::Supply, side).roll(D6)));
        let rolls = if O::READS_DETAIL { self.state.pool.faces() } else { Vec::new() };
        self.announce(Event::ShipDice { side: self.game.board.named(side), rolls: &rolls, dice });
    }

    #[inline(never)]
    pub fn ship_phase(&mut self, side: Side, player: &mut impl Commander) {
        let board = &self.game.board;
        board.announce_ideas(side, player.ideas(board), self.observer);
        player.command(&mut Assignment { battle: self, side });
        let dice = std::mem::take(&mut self.state.pool).count(Pool::ANY);
        self.announce(Event::Wasted { side: board.named(side), dice });
        board.army(side).for_each(|ship| self.state.ships[ship].tally = Tally::default());
    }
}

impl<D: Dice, O: Observer> Assignment<'_, '_, D, O> {
    /// The die's face, unless there is none or the battle is over.
    #[inline]
    fn pay(&mut self, ship: UnitId, faces: Faces) -> Option<i32> {
        let face = (!self.view().is_over()).then(|| self.battle.state.pool.spend(faces))??;
        self.battle.state.ships[ship].has_acted = true;
        Some(face)
    }
}

impl<D: Dice, O: Observer> Orders for Assignment<'_, '_, D, O> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        self.battle.view(self.side)
    }

    fn turn(&mut self, ship: UnitId, heading: Edge) -> bool {
        let view = self.view();
        let is_allowed = view.move_dice(ship) > 0
            && view.may_turn(ship)
            && turns_from(view.status(ship).heading).contains(&heading);
        let faces = view.rules().to_move(&view.ship(ship).class);
        let Some(die) = is_allowed.then(|| self.pay(ship, faces)).flatten() else { return false };
        let status = &mut self.battle.state.ships[ship];
        (status.heading, status.tally.turns) = (heading, status.tally.turns + 1);
        self.battle.announce(Event::Turned { unit: self.battle.token(ship), die, heading });
        true
    }

    fn steam(&mut self, ship: UnitId, areas: i32) -> bool {
        let (view, status) = (self.view(), *self.view().status(ship));
        let is_able = view.move_dice(ship) > 0 && view.may_steam(ship);
        let Some((_, to)) =
            view.runs(ship, status.heading).find(|&(run, _)| is_able && run == areas)
        else {
            return false;
        };
        let Some(die) = self.pay(ship, view.rules().to_move(&view.ship(ship).class)) else {
            return false;
        };
        let (unit, battle) = (self.battle.token(ship), &mut *self.battle);
        battle.state.ships[ship].tally.moves += 1;
        battle.state.put(battle.game, ship, to);
        battle.announce(Event::Move {
            unit,
            die,
            from: status.at,
            to: status.at + Square::step(status.heading) * areas,
            areas,
        });
        if to == Square::AWAY {
            battle.state.escaped = Some(self.side);
            battle.announce(Event::Escaped { unit });
        }
        true
    }

    fn fire(&mut self, ship: UnitId, target: UnitId, weapon: Weapon) -> bool {
        let (view, from, at) =
            (self.view(), self.view().status(ship).at, self.view().status(target).at);
        let is_able = view.may_fire(ship) && view.board().side_of(target) != self.side;
        let Some(boxes) = is_able.then(|| view.shot(ship, from, target, weapon)).flatten() else {
            return false;
        };
        let boxes = boxes.min(view.status(target).hull);
        let Some(die) = self.pay(ship, view.rules().to_fire(&view.ship(ship).class)) else {
            return false;
        };
        let (battle, is_a_torpedo) = (&mut *self.battle, weapon == Weapon::Torpedo);
        battle.state.stage = Stage::Firing;
        let status = &mut battle.state.ships[ship];
        (status.tally.has_fired, status.torpedoes) =
            (true, status.torpedoes - i32::from(is_a_torpedo));
        let (item, cause) =
            if is_a_torpedo { (Use::Torpedo, Cause::Torpedoes) } else { (Use::Guns, Cause::Guns) };
        let torpedoes = status.torpedoes;
        battle.announce(Event::Shot {
            unit: battle.token(ship),
            target: battle.token(target),
            die,
            item,
            from,
            at,
            boxes,
            torpedoes,
        });
        battle.damage(target, boxes, cause);
        true
    }
}
