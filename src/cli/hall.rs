//! The venue of a command: it recalls what the checkpoint knows, plays the rest here or on a
//! cluster, and keeps whatever it plays.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::tell;
use crate::batch::{Checkpoint, Cluster, Order, Played, Scoreboard, Shard, Venue};

pub struct Hall {
    pub checkpoint: Checkpoint,
    pub scoreboard: Scoreboard,
    /// Not in a merge, until it has said that it must.
    pub is_meant_to_play: AtomicBool,
    pub shard: Option<Shard>,
    pub cluster: Option<Cluster>,
    pub bar: ProgressBar,
}

impl Venue for Hall {
    fn expects(&self, battles: u64) {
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
        // The cluster has failed, and the keeper is about to save, say why and end the process.
        while pieces.iter().map(|piece| piece.wave().count).sum::<usize>() < order.wave.count {
            std::thread::park();
        }
        pieces.sort_by_key(|piece| piece.wave().first);
        pieces.into_iter().reduce(Played::then).expect("a wave has at least one battle")
    }
}
