//! The executor of a command: it recalls what the checkpoint or the cache knows, plays the rest here
//! or on a cluster, and keeps whatever it plays.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use rayon::prelude::*;
use sandtable_player::Adaptation;

use super::cache::Cache;
use super::{progress, tell};
use crate::batch::{
    BatchRequest, Checkpoint, Cluster, Executor, Played, PracticeRequest, Scoreboard, Shard, locked,
};

pub struct CheckpointedExecutor {
    pub checkpoint: Checkpoint,
    pub cache: Cache,
    /// The keys of the pairs of players that have played.
    pub pairs: Mutex<BTreeSet<u128>>,
    pub scoreboard: Scoreboard,
    /// Not in a merge, until it has said that it must.
    pub is_meant_to_play: AtomicBool,
    pub shard: Option<Shard>,
    pub cluster: Option<Cluster>,
    pub bar: ProgressBar,
}

impl Executor for CheckpointedExecutor {
    fn expects(&self, battles: u64) {
        progress::begin(&self.bar, false);
        let share = battles.div_ceil(self.shard.map_or(1, |shard| shard.of.into()));
        self.bar.set_length(self.bar.position().saturating_add(share));
    }

    fn play(&self, request: BatchRequest<'_>) -> Played {
        let key = request.key();
        let Some(shard) = self.shard else { return self.answer(request, key) };
        if let Some(piece) = shard.piece(request.wave, key) {
            self.answer(request.of(piece), key);
        }
        // The analysis of a shard is run only for the requests that it gives.
        request.blank()
    }

    fn expects_practice(&self, battles: u64) {
        if battles > 0 {
            if self.shard.is_some() {
                tell("Each shard plays all of the practice, unless its cache has it already.");
            }
            progress::begin(&self.bar, true);
            self.bar.set_length(self.bar.position().saturating_add(battles));
        }
    }

    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        let pair = match self.cluster.as_ref().map(|cluster| cluster.practise(request)) {
            None => request.play(&|battles| self.bar.inc(battles)),
            Some(Some(pair)) => {
                self.bar.inc(request.round.battles);
                pair
            }
            Some(None) => wait_for_autosave(),
        };
        self.checkpoint.keep_pair(request.key, &pair);
        self.cache.keep_pair(request.key, &pair);
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        let cached = || self.cache.pair(key).inspect(|pair| self.checkpoint.keep_pair(key, pair));
        self.checkpoint.recall_pair(key).or_else(cached)
    }

    fn uses_pair(&self, key: u128) {
        locked(&self.pairs).insert(key);
    }
}

/// The cluster has failed, and the autosave is about to save, say why and end the process.
fn wait_for_autosave() -> ! {
    loop {
        std::thread::park();
    }
}

impl CheckpointedExecutor {
    fn answer(&self, request: BatchRequest<'_>, key: u128) -> Played {
        let (recording, line) = (self.checkpoint.recording(key), self.scoreboard.line(request));
        let count = |played: &Played| {
            self.scoreboard.count(line, played);
            self.bar.inc(played.wave().count as u64);
        };
        let keep = |played: &Played| {
            recording.keep(played.clone());
            count(played);
        };
        let (mut pieces, gaps) = recording.recall(request.wave);
        if !pieces.is_empty() {
            pieces.iter().for_each(count);
            // Battles that were only read say nothing of how long the rest will take.
            self.bar.reset_eta();
        }
        // A checkpoint may be of another build, so none of its battles go into the cache.
        let is_whole = gaps == [request.wave];
        if is_whole && let Some(played) = self.cache.battles(key, request.wave) {
            keep(&played);
            self.bar.reset_eta();
            return played;
        }
        if !gaps.is_empty() && !self.is_meant_to_play.swap(true, Ordering::Relaxed) {
            self.bar.suspend(|| tell("Playing the battles that no shard has."));
        }
        match &self.cluster {
            Some(cluster) => pieces.extend(cluster.play(request, &gaps).inspect(keep)),
            None => pieces.par_extend(gaps.par_iter().filter_map(|&gap| {
                request.of(gap).blocks().inspect(keep).reduce_with(Played::then)
            })),
        }
        if pieces.iter().map(|piece| piece.wave().count).sum::<usize>() < request.wave.count {
            wait_for_autosave();
        }
        pieces.sort_by_key(|piece| piece.wave().first);
        let played =
            pieces.into_iter().reduce(Played::then).expect("a wave has at least one battle");
        if is_whole {
            self.cache.keep_battles(key, &played);
        }
        played
    }
}
