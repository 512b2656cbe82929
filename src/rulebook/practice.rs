//! A rulebook's players practise under one of its variants.

use sandtable_engine::Start;
use sandtable_player::learn::{Method, practise};
use sandtable_player::{Adaptation, Tactics};

use super::Game;
use crate::batch::{Learner, Round};

impl Learner for Game {
    fn practise(&self, round: Round, from: &Adaptation, played: &dyn Fn(u64)) -> Adaptation {
        let starts =
            self.starts(round.seed, 0..).map(|start| Start { hears_wants: false, ..start });
        let own = self.tactics(Tactics::Best);
        let tactics =
            [0, 1].map(|side| if round.learns[side] { Tactics::Drawn } else { own[side] });
        let method = match (self.book.is_new, round.is_short) {
            (true, _) => Method::NEW_GAME,
            (false, true) => Method::SHORT.slowed(self.book.weights.practice_rate),
            (false, false) => Method::LONG.slowed(self.book.weights.practice_rate),
        };
        practise(
            (&self.program, method),
            (self.model(), from),
            tactics,
            (starts, round.battles),
            played,
        )
    }

    fn adopt(&self, pairs: &[Adaptation]) {
        self.pairs.get_or_init(|| pairs.iter().map(|pair| self.model().adapted(pair)).collect());
    }
}
