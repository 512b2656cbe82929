//! Does to the table what every system's rules do, and announces it.

use super::{Board, Contact, Field, Manoeuvre, Pace, Piece, Scenario, TableEvent, Unit};
use crate::dice::{Dice, Purpose};
use crate::engine::{Loss, Observer, Side};
use sandtable_ground::{Length, Ray};

pub struct Umpire<'a, O> {
    pub scenario: &'a Scenario,
    pub field: &'a mut Field,
    pub observer: &'a mut O,
}

impl<O: Observer> Umpire<'_, O> {
    #[inline(always)]
    pub(super) fn board(&self) -> Board<'_> {
        Board { scenario: self.scenario, field: self.field }
    }

    #[inline(always)]
    pub(super) fn announce(&mut self, event: TableEvent<'_>) {
        self.observer.observe(&event);
    }

    /// Sets the table, whatever was on it.
    pub fn set_up(&mut self, dice: &mut impl Dice) {
        self.field.clear(self.scenario);
        if let Some(generator) = &self.scenario.generator {
            generator.set_up(self, dice);
        }
        self.field.muster(self.scenario);
    }

    /// Who moves first in the turn that has just begun. The scenario may say for the first turn,
    /// and unless the sides dice `each_turn`, the `last` turn's side does again.
    pub fn first_move(&mut self, last: Side, each_turn: bool, dice: &mut impl Dice) -> Side {
        let (side, rolls) = match (self.field.turn, self.field.layout.first_move) {
            (1, Some(side)) => (side, None),
            (2.., _) if !each_turn => return last,
            _ => {
                let (side, rolls) = Side::dice_off(Purpose::Sequence, dice);
                (side, Some([rolls[side], rolls[side.enemy()]]))
            }
        };
        self.announce(TableEvent::FirstMove { side: self.scenario.named(side), rolls });
        side
    }

    /// Counts the turn, and places each unit that is due: at its spot or beside it. With no room
    /// anywhere near, it waits a turn.
    #[inline(never)]
    pub fn begin_turn(&mut self) {
        let (scenario, turn) = (self.scenario, self.field.turn + 1);
        self.field.turn = turn;
        self.field.status[0..scenario.units.len()]
            .iter_mut()
            .for_each(|status| status.has_acted = status.in_contact);
        self.announce(TableEvent::Turn { turn });
        if Side::BOTH.iter().all(|&side| self.field.to_arrive(side) == 0) {
            return;
        }
        for unit in &scenario.units {
            let posting = self.field.layout.postings[unit.id];
            if self.field.is_to_arrive(unit.id)
                && posting.arrives <= turn
                && let Some(at) = self.board().crowd(unit.side, unit.id).nearest_room(posting.start)
            {
                self.field.bring_on(unit, at);
                self.announce(TableEvent::Arrival { unit, at });
            }
        }
        self.check_field();
    }

    /// Puts down a piece of terrain in the middle of a battle.
    pub fn lay(&mut self, piece: Piece) {
        self.field.layout.lay(piece, &self.scenario.kinds);
        if O::READS_DETAIL {
            let board = Board { scenario: self.scenario, field: self.field };
            board.announce_terrain(board.field.layout.terrain.len() - 1, self.observer);
        }
    }

    /// Carries out a manoeuvre if the table allows it, and returns whether it did.
    #[inline(never)]
    pub fn manoeuvre(&mut self, unit: &Unit, manoeuvre: Manoeuvre, pace: Pace) -> bool {
        let Some(to) = self.board().end_of(unit.id, manoeuvre, pace) else { return false };
        let from = self.field.place(unit.id);
        self.field.move_to(unit, to);
        self.field.status[unit.id].has_acted = true;
        match manoeuvre {
            Manoeuvre::Limber => self.limber(unit),
            Manoeuvre::Charge(target) => {
                self.field.make_contact(Contact { attacker: unit.id, defender: target, due: 0 });
                self.announce(TableEvent::Charge {
                    unit,
                    target: &self.scenario.units[target],
                    from,
                    to,
                });
            }
            Manoeuvre::March(..) | Manoeuvre::BackAway | Manoeuvre::Withdraw => {
                self.break_off(unit);
                self.announce(TableEvent::Move { unit, from, to });
                if manoeuvre == Manoeuvre::Withdraw {
                    self.remove(unit, Loss::Withdrawn);
                }
            }
        }
        true
    }

    pub fn limber(&mut self, unit: &Unit) {
        let status = &mut self.field.status[unit.id];
        (status.limbered, status.has_acted) = (!status.limbered, true);
        let limbered = status.limbered;
        self.announce(TableEvent::Limber { unit, limbered });
    }

    pub fn fall_back(&mut self, unit: &Unit, mut distance: Length) {
        self.field.setbacks[unit.side] += 1;
        self.break_off(unit);
        let board = self.board();
        let (from, home) = (board.place(unit.id), board.home(unit.id));
        if self.scenario.rules[unit.side].slow_fall_backs {
            // Past the edge there is no terrain to measure, so only a shortfall counts.
            let way_home = Ray::between(from, home);
            let covered = self.field.ground(unit.side).reach(&way_home, distance);
            if covered < way_home.length {
                distance = Length(covered as i32);
            }
        }
        if board.would_fall_off(unit.id, distance) {
            self.announce(TableEvent::OffTheEdge { unit, from });
            return self.remove(unit, Loss::Routed);
        }
        if distance > Length::ZERO && from != home {
            let to = board
                .crowd(unit.side, unit.id)
                .fall_back(self.field.layout.edges[unit.side], distance);
            if to != from {
                self.field.move_to(unit, to);
                self.announce(TableEvent::FallBack { unit, from, to });
            }
        }
    }

    /// Scores the stands that a regiment loses while it stays on the table. A battery is lost only
    /// whole.
    #[inline]
    pub fn lose_stands(&mut self, unit: &Unit, stands: i32) {
        if !self.scenario.outfits[unit.id].is_gun {
            let enemy = unit.side.enemy();
            self.field.status[unit.id].stands -= stands;
            self.field.scored[enemy] +=
                stands as u32 * self.scenario.victory[enemy].stand_value(unit.arm);
        }
    }

    #[cold]
    pub fn remove(&mut self, unit: &Unit, how: Loss) {
        self.break_off(unit);
        self.field.take_off(unit);
        self.field.setbacks[unit.side] += 1;
        let (enemy, left) = (unit.side.enemy(), self.field.status[unit.id].stands);
        self.field.scored[enemy] +=
            self.scenario.victory[enemy].for_removal(unit.arm, left as u32, how);
        if how == Loss::Withdrawn
            && self.field.layout.retreat.is_some_and(|retreat| retreat.side == unit.side)
        {
            self.field.to_save -= left;
        }
        self.check_field();
        self.announce(TableEvent::Removed { unit, how });
    }

    /// A unit that leaves its place leaves no melee to fight.
    #[inline(always)]
    fn break_off(&mut self, unit: &Unit) {
        if self.field.status[unit.id].in_contact {
            self.field.end_contacts(|contact| contact.opponent_of(unit.id).is_some());
        }
    }

    fn check_field(&mut self) {
        self.field.is_cut_short = self.board().is_decided();
    }

    /// Passes each objective to a side that alone has a unit on it.
    pub fn end_turn(&mut self) {
        self.announce(TableEvent::TurnEnd { turn: self.field.turn });
        for position in 0..if self.field.is_cut_short { 0 } else { self.field.objectives().len() } {
            let objective = self.field.objectives()[position];
            let is_there = |side: Side| {
                let mut is_there = false;
                self.field.formation(side).each_near(objective.at, objective.radius, |unit| {
                    is_there |= objective.holds(self.field.place(unit))
                });
                is_there
            };
            let takes_it = |&side: &Side| {
                objective.owner != Some(side) && is_there(side) && !is_there(side.enemy())
            };
            if let Some(side) = Side::BOTH.into_iter().find(takes_it) {
                self.field.layout.objectives[position].owner = Some(side);
                let objective = &self.scenario.objective_names[position];
                self.announce(TableEvent::Captured { objective, side: self.scenario.named(side) });
            }
        }
    }
}
