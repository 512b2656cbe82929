//! The venue of a command: it recalls what the checkpoint knows, plays the rest here or on a
//! cluster, and keeps whatever it plays.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use rayon::prelude::*;
use sandtable_player::Adaptation;

use super::cache::Cache;
use super::{progress, tell};
use crate::batch::{
    Checkpoint, Cluster, Order, Played, PracticeOrder, Scoreboard, Shard, Venue, locked,
};

pub struct Hall {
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

impl Venue for Hall {
    fn expects(&self, battles: u64) {
        progress::begin(&self.bar, false);
        let share = battles.div_ceil(self.shard.map_or(1, |shard| shard.of.into()));
        self.bar.set_length(self.bar.position().saturating_add(share));
    }

    fn play(&self, order: Order<'_>) -> Played {
        let key = order.key();
        let Some(shard) = self.shard else { return self.answer(order, key) };
        if let Some(piece) = shard.piece(order.wave, key) {
            self.answer(order.of(piece), key);
        }
        // The analysis of a shard is run only for the orders that it gives.
        order.blank()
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

    fn practise(&self, order: PracticeOrder<'_>) -> Adaptation {
        let pair = match self.cluster.as_ref().map(|cluster| cluster.practise(order)) {
            None => order.play(&|battles| self.bar.inc(battles)),
            Some(Some(pair)) => {
                self.bar.inc(order.round.battles);
                pair
            }
            Some(None) => wait_for_the_keeper(),
        };
        self.checkpoint.keep_pair(order.key, &pair);
        self.cache.put(order.key, &pair);
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        let cached = || self.cache.get(key).inspect(|pair| self.checkpoint.keep_pair(key, pair));
        self.checkpoint.recall_pair(key).or_else(cached)
    }

    fn uses_pair(&self, key: u128) {
        locked(&self.pairs).insert(key);
    }
}

/// The cluster has failed, and the keeper is about to save, say why and end the process.
fn wait_for_the_keeper() -> ! {
    loop {
        std::thread::park();
    }
}

impl Hall {
    fn answer(&self, order: Order<'_>, key: u128) -> Played {
        let (page, line) = (self.checkpoint.page(key), self.scoreboard.line(order));
        let count = |played: &Played| {
            self.scoreboard.count(line, played);
            self.bar.inc(played.wave().count as u64);
        };
        let keep = |played: &Played| {
            page.keep(played.clone());
            count(played);
        };
        let (mut pieces, gaps) = page.recall(order.wave);
        if !pieces.is_empty() {
            pieces.iter().for_each(count);
            // Battles that were only read say nothing of how long the rest will take.
            self.bar.reset_eta();
        }
        if !gaps.is_empty() && !self.is_meant_to_play.swap(true, Ordering::Relaxed) {
            self.bar.suspend(|| tell("Playing the battles that no shard has."));
        }
        match &self.cluster {
            Some(cluster) => pieces.extend(cluster.play(order, &gaps).inspect(keep)),
            None => {
                pieces.par_extend(gaps.par_iter().filter_map(|&gap| {
                    order.of(gap).blocks().inspect(keep).reduce_with(Played::then)
                }))
            }
        }
        if pieces.iter().map(|piece| piece.wave().count).sum::<usize>() < order.wave.count {
            wait_for_the_keeper();
        }
        pieces.sort_by_key(|piece| piece.wave().first);
        pieces.into_iter().reduce(Played::then).expect("a wave has at least one battle")
    }
}
