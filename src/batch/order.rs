//! A request for battles, and what comes of it. Neither says where the battles are played.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Contest, Measure, Tally, Verdict, Verdicts, Wave};
use crate::engine::Outcome;
use crate::stats::Reading;

/// A contest, with what it takes to know it again or to set it up in another process.
pub struct Fixture {
    pub contest: Box<dyn Contest>,
    /// All that decides how it plays, in parts that often stay the same from one to the next.
    pub recipe: Vec<String>,
    pub label: Label,
}

/// What a designer would call a fixture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    pub variant: String,
    pub sides: [String; 2],
    pub players: [String; 2],
}

/// What is wanted of the battles, besides who won each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    Tally,
    Outcomes,
    TallyAndOutcomes,
    /// The tally, and each battle's readings of the measures in these slots.
    Readings(Vec<usize>),
}

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub fixture: &'a Fixture,
    pub seed: u64,
    pub wave: Wave,
    pub detail: &'a Detail,
}

/// Battles with consecutive numbers, in as much detail as was ordered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    first: u64,
    pub verdicts: Verdicts,
    tally: Option<Tally>,
    pub outcomes: Vec<Outcome>,
    /// A digest of all of each battle's readings, which shows whether anything in it has changed.
    pub(super) prints: Vec<[u8; 4]>,
    pub(super) readings: Vec<Reading>,
}

/// Where orders are played. It is called from many threads.
pub trait Venue: Sync {
    /// The best guess so far at how many more battles there will be.
    fn expects(&self, _battles: u64) {}

    fn play(&self, order: Order<'_>) -> Played {
        order.blocks().reduce_with(Played::then).expect("a wave has at least one battle")
    }
}

/// The current rayon pool, with nothing kept or shown.
impl Venue for () {}

impl<'a> Order<'a> {
    pub fn of(self, wave: Wave) -> Self {
        Self { wave, ..self }
    }

    /// The same for two orders only if a battle of a given number comes out the same in both, and
    /// is counted in the same way.
    pub fn key(&self) -> u128 {
        let outline = self.fixture.contest.outline();
        let words = outline.vocabulary;
        let measures: Vec<_> = Measure::recorded(&outline).map(|one| one.name(&outline)).collect();
        let sizes = [words.axes.len(), words.entries().count(), outline.kinds.len()];
        let counted = (measures, words.reasons, words.purchases, sizes);
        let all = (&self.fixture.recipe, self.seed, self.detail, counted);
        xxh3_128(&postcard::to_stdvec(&all).expect("it is plain data"))
    }

    /// Plays the wave on the current rayon pool, a block at a time.
    pub fn blocks(self) -> impl IndexedParallelIterator<Item = Played> + 'a {
        let blocks: Vec<_> = self.wave.in_pieces(self.fixture.contest.block() as u64).collect();
        blocks.into_par_iter().with_max_len(1).map(move |block| self.of(block).play_alone())
    }

    /// Plays the wave on this thread.
    pub fn play_alone(self) -> Played {
        let (mut outcomes, mut all) = (vec![Outcome::default(); self.wave.count], Vec::new());
        let readings = matches!(self.detail, Detail::Readings(_)).then_some(&mut all);
        let tally =
            self.fixture.contest.play_block(self.seed, self.wave.first, &mut outcomes, readings);
        self.report(tally, outcomes, &all)
    }

    /// Stands in for battles that are left to another machine: all drawn, and nothing counted.
    pub fn blank(self) -> Played {
        let (outline, count) = (self.fixture.contest.outline(), self.wave.count);
        let mut blank = self.report(Tally::new(&outline), vec![Outcome::default(); count], &[]);
        if let Detail::Readings(slots) = self.detail {
            blank.prints.resize(count, [0; 4]);
            blank.readings.resize(count * slots.len(), Reading::default());
        }
        blank
    }

    fn report(self, tally: Tally, outcomes: Vec<Outcome>, readings: &[Reading]) -> Played {
        let has_outcomes = matches!(self.detail, Detail::Outcomes | Detail::TallyAndOutcomes);
        let mut played = Played {
            first: self.wave.first,
            verdicts: Verdicts(outcomes.iter().map(|outcome| Verdict(outcome.winner)).collect()),
            tally: (*self.detail != Detail::Outcomes).then_some(tally),
            outcomes: if has_outcomes { outcomes } else { Vec::new() },
            prints: Vec::new(),
            readings: Vec::new(),
        };
        if let Detail::Readings(slots) = self.detail {
            let mut bytes = Vec::new();
            for battle in readings.chunks((readings.len() / self.wave.count).max(1)) {
                bytes.clear();
                bytes.extend(battle.iter().map(|one| [one.part, one.whole].map(u64::to_le_bytes)));
                let digest = xxh3_64(bytes.as_flattened().as_flattened());
                played.prints.push((digest as u32).to_le_bytes());
                played.readings.extend(slots.iter().map(|&slot| battle[slot]));
            }
        }
        played
    }
}

impl Played {
    pub fn wave(&self) -> Wave {
        Wave { first: self.first, count: self.verdicts.0.len() }
    }

    /// Adds the battles that come straight after these.
    pub fn then(mut self, later: Self) -> Self {
        assert_eq!(later.first, self.wave().last() + 1, "battles are joined in order");
        if let Some((total, part)) = self.tally.as_mut().zip(later.tally.as_ref()) {
            *total += part;
        }
        self.verdicts.0.extend(later.verdicts.0);
        self.outcomes.extend(later.outcomes);
        self.prints.extend(later.prints);
        self.readings.extend(later.readings);
        self
    }

    pub fn take_tally(&mut self) -> Tally {
        self.tally.take().expect("a tally was ordered")
    }
}

#[cfg(test)]
impl Fixture {
    /// One that can only be played here.
    pub fn nameless(contest: impl Contest + 'static) -> Self {
        Self { contest: Box::new(contest), recipe: Vec::new(), label: Label::default() }
    }
}

#[cfg(test)]
impl Played {
    pub(super) fn of_verdicts(first: u64, verdicts: Vec<Verdict>) -> Self {
        let (outcomes, prints, readings) = Default::default();
        Self { first, verdicts: Verdicts(verdicts), tally: None, outcomes, prints, readings }
    }
}
