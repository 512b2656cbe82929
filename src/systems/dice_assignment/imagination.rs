//! What the engine's look-ahead needs to know of Dice Assignment.

use super::game::Variant;
use super::players::{General, Idea, Strategy};
use super::state::State;
use super::view::View;
use crate::dice::{D100, Roll};
use crate::engine::{Imagination, Outcome, Side, squashed};
use crate::open_table::tactics::{self, offer_missions};

// The lead that is worth half a win, in clear leads: at the end, and before it.
const HALF_A_WIN: f32 = 0.5;
const HALF_A_WIN_MIDWAY: f32 = 1.0;
/// With this many half-bounds left, an army's EP count for half their full worth.
const HALF_TIME: f32 = 5.0;
/// What a usual grade of EP is worth with no time left, as a share of its brigade's points.
const AT_THE_END: f32 = 0.3;
/// How quickly a brigade's danger of breaking falls away as it has more EP.
const STEEPNESS: f32 = 8.0;

impl State {
    /// Grades the enemy's brigadiers afresh, at EP that they could have lasted on. Its reserve is
    /// taken to run down evenly.
    fn guess_hidden(&mut self, game: &Variant, enemy: Side, dice: &mut impl Roll) {
        let rules = &game.rules[enemy];
        for brigade in game.scenario.brigades_of(enemy) {
            let record = self.records[brigade];
            let possible =
                || rules.efficiency.table.faces(0).filter(|(grade, _)| grade.0 > record.lost);
            let mut roll =
                (dice.roll(D100) - 1) * possible().map(|(_, faces)| faces).sum::<i32>() / D100;
            let grade = possible().find(|(_, faces)| {
                roll -= faces;
                roll < 0
            });
            let takes_part = game.scenario.brigades[brigade]
                .units
                .iter()
                .any(|&unit| self.field.takes_part(unit));
            self.grades[brigade] = match grade {
                _ if record.is_broken || !takes_part => record.lost,
                Some((grade, _)) => grade.0,
                None => record.lost + 1,
            };
        }
        let turns = i32::from(game.scenario.turns);
        self.reserves[enemy] =
            rules.morale.reserve * (turns + 1 - i32::from(self.field.turn)) / turns;
    }

    /// What a side's EP are worth, in victory points. The last of a brigade's are worth most.
    fn strength(&self, game: &Variant, side: Side, time: f32) -> f32 {
        let (board, usual) = (self.board(game), game.rules[side].efficiency.table.mean(0));
        let worth = |brigade| {
            let share = self.efficiency(brigade) as f32 / usual;
            let stake: f32 =
                board.members(brigade).map(|unit| game.scenario.points_for(unit).max(1.0)).sum();
            let danger = time * time / (time * time + STEEPNESS * share * share + 1e-6);
            stake * ((AT_THE_END + time) * share - danger)
        };
        game.scenario.brigades_of(side).map(worth).sum()
    }
}

impl Imagination for Variant {
    fn rollouts(&self, side: Side) -> usize {
        let strategy = &self.strategies[side];
        strategy.tactics.rollouts(strategy.doctrine.rollouts)
    }

    /// Its own half-bound, and the enemy's. Looking twice as far is no stronger.
    fn horizon(&self) -> usize {
        3
    }

    fn chooser(&self, state: &State) -> Option<Side> {
        state.has_rolled.then_some(state.active)
    }

    fn imagine(&self, state: &State, side: Side, dice: &mut impl Roll, world: &mut State) {
        world.copy_from(state);
        world.guess_hidden(self, side.enemy(), dice);
    }

    fn ideas(&self, world: &State, side: Side, mut offer: impl FnMut(usize, Idea)) {
        let board = world.board(self);
        let next =
            offer_missions(board, side, |subject, mission| offer(subject, Idea::Send(mission)));
        for brigade in self.scenario.brigades_of(side.enemy()) {
            offer(next, Idea::Focus(brigade));
        }
    }

    fn usual_player(&self, side: Side) -> General {
        General::new(
            View::new(self, &State::new(self), side),
            &Strategy::usual(side, &self.scenario),
        )
    }

    fn worth(&self, outcome: &Outcome, side: Side) -> f32 {
        tactics::worth(outcome, side, HALF_A_WIN * self.clear_lead)
    }

    fn evaluate(&self, world: &State, side: Side) -> f32 {
        let (board, halves) =
            (world.board(self), View::new(self, world, side).halves_left() as f32);
        let time = halves / (halves + HALF_TIME);
        let lead = world.field.scored[side] as f32 - world.field.scored[side.enemy()] as f32
            + world.strength(self, side, time)
            - world.strength(self, side.enemy(), time)
            + board.likely_objectives(side, time, self.clear_lead)
            + board.likely_escape(side, self.clear_lead);
        squashed(lead, HALF_A_WIN_MIDWAY * self.clear_lead)
    }
}
