//! Plays the state that the page shows, and the pinned one, in the background.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use rayon::prelude::*;
use sandtable_player::Adaptation;

use crate::analysis::{Preview, practice};
use crate::batch::{BatchRequest, Executor, Played, PracticeRequest, locked};
use crate::cli::cache::Cache;
use crate::cli::threads::start_threads;
use crate::output::workbench::{Answer, Stage};
use crate::study::editing::Opened;
use crate::study::{Practice, Study};

/// The states whose results are kept, so that an undo has its answer at once.
const MOST_KEPT: usize = 20;
/// Battles that are played between looks at whether they are still wanted.
const PIECE: usize = 256;

/// What is known of one state.
struct Results {
    opened: Arc<Opened>,
    /// With the players as they are shipped, if they are to practise.
    rough: Mutex<Option<Preview>>,
    settled: Mutex<Option<Preview>>,
    /// Battles of practice, played and wanted.
    practice: [AtomicU64; 2],
    has_failed: AtomicBool,
}

#[derive(Default)]
pub struct Evaluator {
    /// The latest last.
    kept: Vec<Arc<Results>>,
    /// The state that is shown, and the pinned one.
    wanted: Option<[Arc<Results>; 2]>,
    is_cancelled: Arc<AtomicBool>,
}

/// Practice has no way to stop part of the way through a round, so a thread unwinds with this.
struct Cancelled;

struct Background<'a> {
    results: &'a Results,
    cache: Cache,
    is_cancelled: &'a AtomicBool,
}

fn plays_alike(one: &Opened, other: &Opened) -> bool {
    let terms = |own: &Study| (own.seed, own.battles, own.practice());
    one.compiled.recipe == other.compiled.recipe && terms(&one.study) == terms(&other.study)
}

impl Evaluator {
    fn results(&mut self, opened: &Arc<Opened>) -> Arc<Results> {
        let known = self
            .kept
            .iter()
            .position(|own| plays_alike(&own.opened, opened))
            .map(|own| self.kept.remove(own));
        let results = known.unwrap_or_else(|| {
            Arc::new(Results {
                opened: Arc::clone(opened),
                rough: None.into(),
                settled: None.into(),
                practice: Default::default(),
                has_failed: false.into(),
            })
        });
        self.kept.drain(..(self.kept.len() + 1).saturating_sub(MOST_KEPT));
        self.kept.push(Arc::clone(&results));
        results
    }

    /// Drops what it is doing for these, unless it is at them already. `cache` is for practised players.
    pub fn want(&mut self, states: Option<[&Arc<Opened>; 2]>, cache: Option<PathBuf>) {
        let wanted = states.map(|own| own.map(|own| self.results(own)));
        let addresses = |own: &Option<[Arc<Results>; 2]>| {
            own.as_ref().map(|own| own.each_ref().map(Arc::as_ptr))
        };
        if addresses(&wanted) == addresses(&self.wanted) {
            return;
        }
        std::mem::take(&mut self.is_cancelled).store(true, Relaxed);
        self.wanted.clone_from(&wanted);
        let (Some(wanted), is_cancelled) = (wanted, Arc::clone(&self.is_cancelled)) else { return };
        thread::spawn(move || {
            let [now, pinned] = wanted.each_ref().map(|results| Background {
                results,
                cache: Cache::in_folder(cache.clone()),
                is_cancelled: &is_cancelled,
            });
            // With threads of its own, it need not wait for the last state's to stop.
            let play = || start_threads(0).map(|pool| pool.install(|| now.play_beside(&pinned)));
            if !catch_unwind(AssertUnwindSafe(play))
                .map_or_else(|cause| cause.is::<Cancelled>(), |own| own.is_ok())
            {
                now.results.has_failed.store(true, Relaxed);
            }
        });
    }

    pub fn has_failed(&self) -> bool {
        self.wanted.as_ref().is_some_and(|[now, _]| now.has_failed.load(Relaxed))
    }

    /// Of the state that is wanted, once it has any battles. With whether there is more to come.
    pub fn answer(&self) -> Option<(Answer, bool)> {
        let [now, pinned] = self.wanted.as_ref()?;
        let (study, settled) = (&now.opened.study, locked(&now.settled).clone());
        let stage = match now.practice.each_ref().map(|own| own.load(Relaxed) as f64) {
            [played, wanted] if settled.is_none() => Stage::Practising(played / wanted.max(1.0)),
            _ if study.has_practice() || study.practice().is_none() => Stage::Practised,
            _ => Stage::Unpractised,
        };
        // Practice can move a result further than a rule does, so only like is set beside like.
        let has_practised = settled.is_some() && study.has_practice();
        let alike = if has_practised == pinned.opened.study.has_practice() {
            &pinned.settled
        } else {
            &pinned.rough
        };
        let is_done = [now, pinned]
            .iter()
            .all(|own| locked(&own.settled).as_ref().is_some_and(Preview::is_done));
        let pinned = locked(alike)
            .clone()
            .filter(|_| now.opened.compiled.recipe != pinned.opened.compiled.recipe);
        Some((
            Answer { now: settled.or_else(|| locked(&now.rough).clone())?, pinned, stage },
            !is_done,
        ))
    }
}

impl Background<'_> {
    fn stop_if_cancelled(&self) {
        if self.is_cancelled.load(Relaxed) {
            resume_unwind(Box::new(Cancelled));
        }
    }

    fn play_beside(&self, pinned: &Self) {
        for own in [self, pinned] {
            let Opened { study, compiled, .. } = &*own.results.opened;
            let rough = || {
                Preview::new(
                    Arc::clone(compiled),
                    study.seed,
                    study.battles.min(Practice::FROM_BATTLES),
                )
            };
            if study.has_practice() {
                own.play_out(&own.results.rough, rough);
            }
        }
        for own in [self, pinned] {
            let study = &own.results.opened.study;
            own.play_out(&own.results.settled, || {
                practice::prepare_variants(study, [0], (1, |_, own| own), own);
                Preview::new(
                    practice::compiled(study, 0, |own| own, own).into(),
                    study.seed,
                    study.battles,
                )
            });
        }
    }

    /// Goes on from what is `known`, and keeps that up to date.
    fn play_out(&self, known: &Mutex<Option<Preview>>, start: impl FnOnce() -> Preview) {
        let earlier = locked(known).clone();
        let mut preview = earlier.unwrap_or_else(start);
        while !preview.is_done() {
            preview.play_on(self);
            let mut known = locked(known);
            // A thread that was cancelled may be behind the one that took over.
            if known.as_ref().is_none_or(|own| own.tally.battles < preview.tally.battles) {
                *known = Some(preview.clone());
            }
        }
    }
}

impl Executor for Background<'_> {
    fn play(&self, request: BatchRequest<'_>) -> Played {
        let size = request
            .wave
            .count
            .div_ceil(rayon::current_num_threads())
            .min(PIECE)
            .min(request.compiled.game.block());
        let pieces =
            Vec::from_iter(request.wave.in_pieces(size as u64)).into_par_iter().with_max_len(1);
        let play = |piece| {
            self.stop_if_cancelled();
            request.of(piece).play_alone()
        };
        pieces.map(play).reduce_with(Played::then).expect("a wave has at least one battle")
    }

    fn expects_practice(&self, battles: u64) {
        self.results
            .practice
            .iter()
            .zip([0, battles])
            .for_each(|(own, battles)| own.store(battles, Relaxed));
    }

    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        self.stop_if_cancelled();
        let pair = request.play(&|battles| {
            self.stop_if_cancelled();
            self.results.practice[0].fetch_add(battles, Relaxed);
        });
        self.cache.keep_pair(request.key, &pair);
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        self.cache.pair(key)
    }
}
