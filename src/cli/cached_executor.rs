//! The executor of a command that keeps no checkpoint. It finds practised players in a results folder
//! or in the cache, or else has them practise again.

use std::path::Path;

use indicatif::ProgressBar;
use sandtable_player::Adaptation;

use super::arguments::StudyArguments;
use super::cache::Cache;
use super::progress;
use crate::batch::{Executor, PracticeRequest};
use crate::output::players;
use crate::study::Study;

pub struct CachedExecutor<'a> {
    folder: Option<&'a Path>,
    cache: Cache,
    pub bar: ProgressBar,
}

impl<'a> CachedExecutor<'a> {
    pub fn new(study: &Study, arguments: &'a StudyArguments) -> Self {
        // Another build's players would mean something else here.
        let folder = (study.recorded.is_some() && study.check_signature().is_ok())
            .then_some(arguments.study.as_path());
        Self { folder, cache: Cache::open(), bar: progress::bar(arguments.quiet) }
    }
}

impl Executor for CachedExecutor<'_> {
    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        progress::begin(&self.bar, true);
        self.bar.inc_length(request.round.battles);
        let pair = request.play(&|battles| self.bar.inc(battles));
        self.cache.keep_pair(request.key, &pair);
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        self.folder.and_then(|folder| players::read(folder, key)).or_else(|| self.cache.pair(key))
    }
}
