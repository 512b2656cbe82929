//! The loop that plays a battle.

use super::look_ahead::LookAhead;
use super::{Imagination, Observer, Outcome, Player, Side};
use crate::dice::{Dice, Purpose, Stream, Streams};

/// A game with its buffers, for playing one battle after another.
pub struct Session<'g, G: Imagination> {
    game: &'g G,
    pub state: G::State,
    players: [G::Player; 2],
    experts: [Option<Box<LookAhead<G>>>; 2],
}

impl<'g, G: Imagination> Session<'g, G> {
    pub fn new(game: &'g G) -> Self {
        Self {
            game,
            state: game.new_state(),
            players: Side::BOTH.map(|side| game.new_player(side)),
            experts: Side::BOTH.map(|side| LookAhead::new(game, side)),
        }
    }

    /// Batches and replays both come through here, so they cannot differ.
    pub fn play(&mut self, seed: u64, battle: u64, observer: &mut impl Observer) -> Outcome {
        let mut dice = self.start(seed, battle, observer);
        loop {
            if let Some(outcome) = self.step(&mut dice, observer) {
                return outcome;
            }
        }
    }

    /// Sets the table, and returns the dice that the rules will roll.
    pub fn start(&mut self, seed: u64, battle: u64, observer: &mut impl Observer) -> Streams {
        let mut dice = Streams::for_battle(seed, battle);
        for side in Side::BOTH {
            let mut own_dice = Stream::new(seed, battle, Purpose::Players, side.into());
            if let Some(expert) = &mut self.experts[side] {
                expert.prepare(Stream::from_seed(own_dice.next_seed()));
            }
            self.players[side].prepare(own_dice);
        }
        self.game.start(&mut self.state, &mut dice, observer);
        dice
    }

    #[inline]
    pub fn step(&mut self, dice: &mut impl Dice, observer: &mut impl Observer) -> Option<Outcome> {
        if self.experts.iter().any(Option::is_some)
            && let Some(side) = self.game.chooser(&self.state)
            && let Some(expert) = &mut self.experts[side]
        {
            expert.advise(self.game, &self.state, &mut self.players[side]);
        }
        self.game.step(&mut self.state, &mut self.players, dice, observer)
    }
}
