//! Guesses at all that a side cannot see, for its rollouts to start from.

use std::collections::BTreeMap;

use sandtable_engine::{
    Answer, Lanes, Options, Overview, Player, Position, Program, Question, Start, each_lane, mix,
    play,
};

use crate::Agent;

/// Keeps each battle's position once the rulebook's start is played, and plays no further.
struct Openings<'a> {
    agent: Agent<'a>,
    /// By seat.
    numbers: BTreeMap<usize, u64>,
    positions: BTreeMap<u64, Position>,
}

/// Copies of a `position` in which each entry that the `side` may not know is as it would be at the start
/// of a battle with other dice.
pub fn determinize(
    (program, agent): (&Program, Agent<'_>),
    side: usize,
    (start, position): (&Start, &Position),
    copies: usize,
) -> Vec<Position> {
    let mut openings = Openings { agent, numbers: BTreeMap::new(), positions: BTreeMap::new() };
    let fresh =
        |number| Start { number, key: mix(start.key, number), position: None, ..start.clone() };
    let options = Options { keeps_facts: false, ..Options::default() };
    play(program, &mut (0..copies as u64).map(fresh), &mut openings, options, &mut |_| {});
    let guess = |opening| {
        let mut position = position.clone();
        position.replace_hidden(program, side, opening);
        position
    };
    openings.positions.values().map(guess).collect()
}

impl Player for Openings<'_> {
    fn surveys(&self, segment: usize) -> bool {
        segment > 0
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        for lane in each_lane(overview.lanes()) {
            self.positions.insert(self.numbers[&overview.seat(lane)], overview.position(lane));
        }
        overview.lanes()
    }

    fn begin(&mut self, seat: usize, number: u64) {
        self.numbers.insert(seat, number);
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.agent.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.agent.reconsider(question, lanes, answer);
    }
}
