//! Where requests are played, and on what threads. An analysis knows nothing else of either.

use std::collections::HashMap;
use std::sync::Mutex;

use rayon::prelude::*;
use sandtable_player::Adaptation;

use super::{BatchRequest, Played, PracticeRequest, locked};

/// It is called from many threads.
pub trait Executor: Sync {
    /// What `work` makes of each of the `items`, in their order. Any of them may be under way at once.
    fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
    }

    /// The best guess so far at how many more battles there will be.
    fn expects(&self, _battles: u64) {}

    fn play(&self, request: BatchRequest<'_>) -> Played {
        request.blocks().reduce_with(Played::then).expect("a wave has at least one battle")
    }

    /// So many battles of practice come next.
    fn expects_practice(&self, _battles: u64) {}

    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        request.play(&|_| {})
    }

    /// What came of the practice with this key, if that is known.
    fn recall_pair(&self, _key: u128) -> Option<Adaptation> {
        None
    }

    /// The pair with this key is to play, so a replay may need it.
    fn uses_pair(&self, _key: u128) {}
}

/// The current rayon pool, with nothing kept or shown.
impl Executor for () {}

/// The current rayon pool, with the pairs that have practised kept in memory.
#[derive(Default)]
pub struct InMemory(Mutex<HashMap<u128, Adaptation>>);

impl Executor for InMemory {
    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        let pair = request.play(&|_| {});
        locked(&self.0).insert(request.key, pair.clone());
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        locked(&self.0).get(&key).cloned()
    }
}
