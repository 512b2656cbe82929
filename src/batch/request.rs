//! A request for battles, and what comes of it. Neither says where the battles are played.

use std::sync::Arc;

use rayon::prelude::*;
use sandtable_player::Adaptation;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{DynGame, Measure, Tally, Verdict, Verdicts, Wave};
use crate::game::Outcome;
use crate::stats::Reading;

/// A game, with what it takes to know it again or to set it up in another process.
pub struct CompiledVariant {
    pub game: Box<dyn DynGame>,
    /// All that decides how it plays, in parts that often stay the same from one to the next.
    pub recipe: Vec<String>,
    pub label: Label,
    /// The practised players that take turns at it. With none, they play as shipped.
    pub pairs: Arc<[Adaptation]>,
}

/// What a designer would call a compiled variant.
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
pub struct BatchRequest<'a> {
    pub compiled: &'a CompiledVariant,
    pub seed: u64,
    pub wave: Wave,
    pub detail: &'a Detail,
}

/// Battles with consecutive numbers, in as much detail as was requested.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    first: u64,
    pub verdicts: Verdicts,
    #[serde(serialize_with = "store", deserialize_with = "restore")]
    tally: Option<Tally>,
    pub outcomes: Vec<Outcome>,
    /// A digest of all of each battle's readings, which shows whether anything in it has changed.
    pub(super) digests: Vec<[u8; 4]>,
    pub(super) readings: Vec<Reading>,
}

fn store<S: Serializer>(tally: &Option<Tally>, to: S) -> Result<S::Ok, S::Error> {
    tally.as_ref().map_or(&[][..], Tally::parts).serialize(to)
}

fn restore<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Tally>, D::Error> {
    Vec::deserialize(from).map(Tally::of_pairs)
}

/// A digest by which something that has been played is found again.
pub fn key_of(parts: &impl Serialize) -> u128 {
    xxh3_128(&postcard::to_stdvec(parts).expect("it is plain data"))
}

impl<'a> BatchRequest<'a> {
    pub fn of(self, wave: Wave) -> Self {
        Self { wave, ..self }
    }

    /// The same for two requests only if a battle of a given number comes out the same in both, and
    /// is counted in the same way.
    pub fn key(&self) -> u128 {
        let outline = self.compiled.game.outline();
        let words = outline.vocabulary;
        let measures: Vec<_> = Measure::recorded(&outline).map(|one| one.name(&outline)).collect();
        let sizes = [words.axes.len(), words.entries().count(), outline.kinds.len()];
        let counted = (measures, words.reasons, words.purchases, sizes);
        key_of(&(&self.compiled.recipe, self.seed, self.detail, counted))
    }

    /// Plays the wave on the current rayon pool, a block at a time.
    pub fn blocks(self) -> impl IndexedParallelIterator<Item = Played> + 'a {
        // A short wave is cut finer, so that no thread is left idle.
        let block = self.compiled.game.block();
        let share = self.wave.count.div_ceil(rayon::current_num_threads());
        let size = share.clamp(block.div_ceil(4), block);
        let blocks: Vec<_> = self.wave.in_pieces(size as u64).collect();
        blocks.into_par_iter().with_max_len(1).map(move |block| self.of(block).play_alone())
    }

    /// Plays the wave on this thread.
    pub fn play_alone(self) -> Played {
        let (mut outcomes, mut all) = (vec![Outcome::default(); self.wave.count], Vec::new());
        let readings = matches!(self.detail, Detail::Readings(_)).then_some(&mut all);
        let tally =
            self.compiled.game.play_block(self.seed, self.wave.first, &mut outcomes, readings);
        self.report(tally, outcomes, &all)
    }

    /// Stands in for battles that are left to another machine: all drawn, and nothing counted.
    pub fn blank(self) -> Played {
        let (outline, count) = (self.compiled.game.outline(), self.wave.count);
        let mut blank = self.report(Tally::new(&outline), vec![Outcome::default(); count], &[]);
        if let Detail::Readings(slots) = self.detail {
            blank.digests.resize(count, [0; 4]);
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
            digests: Vec::new(),
            readings: Vec::new(),
        };
        if let Detail::Readings(slots) = self.detail {
            let mut bytes = Vec::new();
            for battle in readings.chunks((readings.len() / self.wave.count).max(1)) {
                bytes.clear();
                bytes.extend(battle.iter().map(|one| [one.part, one.whole].map(u64::to_le_bytes)));
                let digest = xxh3_64(bytes.as_flattened().as_flattened());
                played.digests.push((digest as u32).to_le_bytes());
                // A shorter variant has no reading for a later turn.
                played.readings.extend(
                    slots.iter().map(|&slot| battle.get(slot).copied().unwrap_or_default()),
                );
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
        self.digests.extend(later.digests);
        self.readings.extend(later.readings);
        self
    }

    pub fn take_tally(&mut self) -> Tally {
        self.tally.take().expect("a tally was requested")
    }
}

impl CompiledVariant {
    pub fn new(game: Box<dyn DynGame>, recipe: Vec<String>, label: Label) -> Self {
        Self { game, recipe, label, pairs: Arc::default() }
    }

    /// Played by practised `pairs`, which the `key` tells from any others.
    pub fn with_pairs(mut self, key: u128, pairs: Arc<[Adaptation]>) -> Self {
        if let Some(learner) = self.game.learner().filter(|_| !pairs.is_empty()) {
            learner.adopt(&pairs);
            self.recipe.push(format!("{key:032x}"));
            self.pairs = pairs;
        }
        self
    }

    /// One that can only be played here.
    #[cfg(test)]
    pub fn nameless(game: impl DynGame + 'static) -> Self {
        Self::new(Box::new(game), Vec::new(), Label::default())
    }
}

#[cfg(test)]
impl Played {
    pub(super) fn of_verdicts(first: u64, verdicts: Vec<Verdict>) -> Self {
        let (outcomes, digests, readings) = Default::default();
        Self { first, verdicts: Verdicts(verdicts), tally: None, outcomes, digests, readings }
    }
}
