//! The turn: a half-bound for each side.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::state::{Hand, Record, Tray};
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Observer, Outcome, Side};
use crate::open_table::Umpire;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub fn set_up(&mut self) {
        let (game, scenario, state) = (self.game, &*self.game.scenario, &mut *self.state);
        Umpire { scenario, field: &mut state.field, observer: self.observer }.set_up(self.dice);
        (state.has_rolled, state.is_mid_turn) = (false, false);
        state.reserves = game.rules.each_ref().map(|rules| rules.morale.reserve);
        state.hands[0..scenario.units.len()].fill(Hand::default());
        state.blanks.clear();
        let players = game
            .strategies
            .each_ref()
            .map(|player| [player.tactics.name(), player.spending.name()]);
        state.board(game).announce_set_up(players, |unit| game.entries(unit), self.observer);

        for (id, brigade) in scenario.brigades.iter().enumerate() {
            (state.grades[id], state.records[id], state.trays[id]) =
                (0, Record::default(), Tray::default());
            if brigade.units.iter().any(|&unit| state.field.takes_part(unit)) {
                let roll = self.dice.of(Purpose::SetUp, brigade.side).roll(D100);
                state.grades[id] = game.rules[brigade.side].efficiency.table.look_up(roll).0;
                self.observer.observe(&Event::Graded {
                    brigade: scenario.command(id),
                    roll,
                    points: state.grades[id],
                });
            }
        }
    }

    /// Rolling is a step of its own, so that the dice are known before they are assigned.
    pub fn step(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        if !self.state.has_rolled {
            self.begin_half_bound();
            return None;
        }
        let (active, is_on) = (self.state.active, |battle: &Self| !battle.state.field.is_cut_short);

        // 1. The active side moves and fires, and those that it hit test.
        if is_on(self) {
            self.assign_dice(active, players);
        }
        // 2. The other side rolls, and fires back.
        if is_on(self) && self.game.rules[active.enemy()].reply {
            self.announce(Event::Reply { side: self.game.scenario.named(active.enemy()) });
            self.roll_dice(active.enemy());
            self.assign_dice(active.enemy(), players);
        }
        // 3. Melee.
        self.fight_melees();
        // 4. The markers become losses, or vanish.
        if is_on(self) {
            self.filter_damage();
        }
        self.state.has_rolled = false;
        if active != self.state.first || !is_on(self) { self.end_turn() } else { None }
    }

    #[inline(never)]
    fn begin_half_bound(&mut self) {
        let (game, state) = (self.game, &mut *self.state);
        if std::mem::replace(&mut state.is_mid_turn, true) {
            state.active = state.first.enemy();
        } else {
            let mut umpire = Umpire {
                scenario: &game.scenario,
                field: &mut state.field,
                observer: self.observer,
            };
            umpire.begin_turn();
            state.first =
                umpire.first_move(state.first, game.shared_rules().dice_each_turn, self.dice);
            state.active = state.first;
        }
        state.has_rolled = true;
        let side = state.active;
        if !state.field.is_cut_short {
            self.announce(Event::HalfBound { side: game.scenario.named(side) });
            self.explore(side);
            self.roll_dice(side);
        }
    }

    #[inline(never)]
    fn end_turn(&mut self) -> Option<Outcome> {
        self.state.is_mid_turn = false;
        self.umpire().end_turn();
        let (game, state, board) = (self.game, &*self.state, self.state.board(self.game));
        let efficiency = Side::BOTH.map(|side| {
            game.scenario.brigades_of(side).map(|brigade| state.efficiency(brigade)).sum::<i32>()
        });
        for side in Side::BOTH {
            board.announce_standing(
                side,
                (state.reserves[side].into(), "reserve point"),
                |unit| game.entries(unit),
                self.observer,
            );
            self.observer.observe(&Event::Efficiency {
                side: game.scenario.named(side),
                points: efficiency[side],
            });
        }
        let outcome = board.verdict(
            Side::with_more(efficiency).filter(|_| game.shared_rules().efficiency.breaks_ties),
        )?;
        board.announce_result(&outcome, self.observer);
        Some(outcome)
    }
}
