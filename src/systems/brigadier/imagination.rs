//! What the engine's look-ahead needs to know of Brigadier.

use super::game::Variant;
use super::players::{General, Idea, Strategy};
use super::state::State;
use super::view::View;
use crate::dice::Roll;
use crate::engine::{Imagination, Outcome, Side, squashed};
use crate::open_table::tactics::{self, offer_missions};

// The lead that is worth half a win, in clear leads: at the end, and while a few volleys could still
// undo it.
const HALF_A_WIN: f32 = 1.5;
const HALF_A_WIN_MIDWAY: f32 = 9.0;
/// With this many phases left, an army's strength counts for half its full worth.
const HALF_TIME: f32 = 6.0;
// Full worths, in a unit's victory points: of being on the table at all, of a usual roster, and of
// its brigadier's full BF.
const PRESENCE: f32 = 0.2;
const ROSTER: f32 = 2.0;
const BRIGADIER: f32 = 1.0;

impl State {
    /// Deals the enemy rosters that fit what has been done to its units, and works out the BF that
    /// it would have taken to keep them on the table.
    fn guess_hidden(&mut self, game: &Variant, enemy: Side, dice: &mut impl Roll) {
        let (rules, stock) = (&game.rules[enemy], game.stocks[enemy].clone());
        let largest = stock
            .clone()
            .max_by_key(|&roster| game.rosters[roster].circles())
            .expect("a stock is never empty");
        for brigade in game.scenario.brigades_of(enemy) {
            let mut factor = rules.brigadier.factor - self.leaders[brigade].backed;
            for &unit in &game.scenario.brigades[brigade].units {
                let wounds = self.troops[unit].wounds;
                let surviving =
                    stock.clone().filter(|&roster| game.rosters[roster].circles() > wounds);
                let pick = dice.roll(surviving.clone().count().max(1) as i32) as usize - 1;
                let roster = surviving.clone().nth(pick).unwrap_or(largest);
                let circles = game.rosters[roster].circles() - wounds;
                if self.field.is_on_table(unit) {
                    factor -= (1 - circles).max(0) / rules.brigadier.circles_a_point;
                }
                self.write_sheet(game, unit, roster, circles.max(1));
            }
            self.factors[brigade] = if self.leaders[brigade].is_lost { 0 } else { factor.max(1) };
        }
    }

    /// What a side has still to fight with, in victory points.
    fn strength(&self, game: &Variant, side: Side) -> f32 {
        let (board, rules) = (self.board(game), &game.rules[side]);
        let worth = |unit: usize| {
            let leadership = self.factors[game.scenario.units[unit].brigade] as f32
                / rules.brigadier.factor as f32;
            let roster = self.sheets[unit].circles as f32 / rules.roster.usual as f32;
            game.scenario.points_for(unit).max(1.0)
                * (PRESENCE + ROSTER * roster + BRIGADIER * leadership)
        };
        board.units(side).map(worth).sum()
    }
}

impl Imagination for Variant {
    fn rollouts(&self, side: Side) -> usize {
        let strategy = &self.strategies[side];
        strategy.tactics.rollouts(strategy.doctrine.rollouts)
    }

    /// Long enough for the enemy to reply twice.
    fn horizon(&self) -> usize {
        5
    }

    fn chooser(&self, state: &State) -> Option<Side> {
        state.mover()
    }

    fn imagine(&self, state: &State, side: Side, dice: &mut impl Roll, world: &mut State) {
        world.copy_from(state);
        world.guess_hidden(self, side.enemy(), dice);
    }

    fn ideas(&self, world: &State, side: Side, mut offer: impl FnMut(usize, Idea)) {
        let board = world.board(self);
        let next =
            offer_missions(board, side, |subject, mission| offer(subject, Idea::Send(mission)));
        for brigade in self.scenario.brigades_of(side) {
            offer(next + brigade, Idea::Gamble(brigade, true));
            offer(next + brigade, Idea::Gamble(brigade, false));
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
        let (board, phases) =
            (world.board(self), View::new(self, world, side).phases_left() as f32);
        let time = phases / (phases + HALF_TIME);
        let lead = world.field.scored[side] as f32 - world.field.scored[side.enemy()] as f32
            + time * (world.strength(self, side) - world.strength(self, side.enemy()))
            + board.likely_objectives(side, time, self.clear_lead)
            + board.likely_escape(side, self.clear_lead);
        squashed(lead, HALF_A_WIN_MIDWAY * self.clear_lead)
    }
}
