//! A rulebook's players practise under one of its variants.

use sandtable_engine::Start;
use sandtable_player::learn::practise;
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
        practise(
            (&self.program, self.book.is_new, self.book.weights.practice_rate),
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
