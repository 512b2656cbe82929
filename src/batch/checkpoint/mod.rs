//! Keeps every battle that has been played and every pair that has practised, so that nothing is
//! done twice.
//!
//! A checkpoint holds answers to orders, and nothing of any analysis. A run is resumed by doing it
//! again from the start: it gives the same orders, and those that are known are answered at once.
//! An answer is filed under the key of its order, so battles of different games cannot be mixed.

mod file;
#[cfg(test)]
mod tests;

pub use file::{Contents, Header};

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use sandtable_player::Adaptation;

use self::file::{Appender, Sealer, Stretch};
use super::{Played, Wave, locked};

pub struct Checkpoint {
    pub path: PathBuf,
    /// Its own file first, and then any that are being merged into it.
    sources: Vec<PathBuf>,
    /// With the source of each; by key, then by first battle, and then the longest first.
    known: Vec<(Stretch, usize)>,
    /// By key: the source of each pair of players, and its place there.
    pairs: Mutex<BTreeMap<u128, (usize, u64)>>,
    pages: AtomicU64,
    is_finished: AtomicBool,
    desk: Mutex<Desk>,
    sealer: Mutex<Sealer>,
}

struct Desk {
    /// Until a write fails.
    appender: io::Result<Appender>,
    /// Battles that are not yet written, by page and first battle, with neighbours joined.
    loose: BTreeMap<(u64, u64), (u128, Played)>,
}

/// Takes the battles of one order as they are played. They are written when it is dropped, or when
/// the checkpoint is saved.
pub struct Page<'a> {
    checkpoint: &'a Checkpoint,
    number: u64,
    key: u128,
}

impl Checkpoint {
    /// A new one, which also knows whatever is in `parts`.
    pub fn create(path: &Path, cover: &[u8], parts: Vec<Contents>) -> io::Result<Self> {
        let own = Contents { path: path.to_owned(), ..Contents::default() };
        Ok(Self::new(file::create(path, cover)?, own, parts))
    }

    pub fn resume(own: Contents, cover: &[u8], parts: Vec<Contents>) -> io::Result<Self> {
        Ok(Self::new(file::reopen(&own, cover)?, own, parts))
    }

    fn new((appender, sealer): (Appender, Sealer), own: Contents, parts: Vec<Contents>) -> Self {
        let (mut sources, mut known, mut pairs) = (Vec::new(), Vec::new(), BTreeMap::new());
        for contents in [own].into_iter().chain(parts) {
            for (key, offset) in contents.pairs {
                pairs.entry(key).or_insert((sources.len(), offset));
            }
            known.extend(contents.stretches.into_iter().map(|stretch| (stretch, sources.len())));
            sources.push(contents.path);
        }
        known.sort_by_key(|(stretch, _)| {
            (stretch.key, stretch.wave.first, std::cmp::Reverse(stretch.wave.count))
        });
        Self {
            path: sources[0].clone(),
            sources,
            known,
            pairs: pairs.into(),
            pages: AtomicU64::new(0),
            is_finished: AtomicBool::new(false),
            desk: Mutex::new(Desk { appender: Ok(appender), loose: BTreeMap::new() }),
            sealer: Mutex::new(sealer),
        }
    }

    pub fn page(&self, key: u128) -> Page<'_> {
        Page { checkpoint: self, number: self.pages.fetch_add(1, Ordering::Relaxed), key }
    }

    pub fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        let (source, offset) = *locked(&self.pairs).get(&key)?;
        let pair = file::fetch_pair(&self.sources[source], offset, key)?;
        if source > 0 {
            self.keep_pair(key, &pair);
        }
        Some(pair)
    }

    pub fn keep_pair(&self, key: u128, pair: &Adaptation) {
        let mut desk = locked(&self.desk);
        match desk.appender.as_mut().map(|appender| appender.add_pair(key, pair)) {
            Ok(Ok(offset)) => drop(locked(&self.pairs).insert(key, (0, offset))),
            Ok(Err(error)) => desk.appender = Err(error),
            Err(_) => {}
        }
    }

    /// When this returns, all that has been kept would outlast a power cut. It also reports any
    /// write that has failed since the last time.
    pub fn save(&self) -> io::Result<()> {
        let mut sealer = locked(&self.sealer);
        let length = {
            let mut desk = locked(&self.desk);
            std::mem::take(&mut desk.loose).values().for_each(|loose| desk.write(loose));
            let appender = desk.appender.as_mut();
            appender.map_err(|error| io::Error::new(error.kind(), error.to_string()))?.flush()?
        };
        sealer.seal(length, self.is_finished.load(Ordering::SeqCst))
    }

    /// Saves it for the last time, marked as having served its purpose.
    pub fn finish(&self) -> io::Result<()> {
        self.is_finished.store(true, Ordering::SeqCst);
        self.save()
    }
}

impl Desk {
    fn write(&mut self, (key, played): &(u128, Played)) {
        if let Ok(Err(error)) = self.appender.as_mut().map(|appender| appender.add(*key, played)) {
            self.appender = Err(error);
        }
    }
}

impl Page<'_> {
    /// What is known of a wave, in order, and the gaps that are left. A tally cannot be cut, so a
    /// stretch that sticks out of the wave is no use. One that cannot be read is played again.
    pub fn recall(&self, wave: Wave) -> (Vec<Played>, Vec<Wave>) {
        let Checkpoint { known, sources, .. } = self.checkpoint;
        let place = |(stretch, _): &(Stretch, _)| (stretch.key, stretch.wave.first);
        let start = known.partition_point(|entry| place(entry) < (self.key, wave.first));
        let inside =
            known[start..].iter().take_while(|entry| place(entry) <= (self.key, wave.last()));
        let (mut found, mut gaps, mut next) = (Vec::new(), Vec::new(), wave.first);
        for &(stretch, source) in inside {
            let fits = stretch.wave.first >= next && stretch.wave.last() <= wave.last();
            let Some(played) = fits.then(|| stretch.fetch(&sources[source])).flatten() else {
                continue;
            };
            if source > 0 {
                self.keep(played.clone());
            }
            gaps.extend(Wave::between(next, stretch.wave.first));
            found.push(played);
            next = stretch.wave.last() + 1;
        }
        gaps.extend(Wave::between(next, wave.last() + 1));
        (found, gaps)
    }

    pub fn keep(&self, mut played: Played) {
        let (loose, wave) = (&mut locked(&self.checkpoint.desk).loose, played.wave());
        if let Some((_, later)) = loose.remove(&(self.number, wave.last() + 1)) {
            played = played.then(later);
        }
        let before = loose.range((self.number, 0)..(self.number, wave.first)).next_back();
        let touching = before.filter(|(_, (_, earlier))| earlier.wave().last() + 1 == wave.first);
        if let Some((_, earlier)) =
            touching.map(|(&place, _)| place).and_then(|at| loose.remove(&at))
        {
            played = earlier.then(played);
        }
        loose.insert((self.number, played.wave().first), (self.key, played));
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        let mut desk = locked(&self.checkpoint.desk);
        let own = (self.number, 0)..(self.number + 1, 0);
        let own: Vec<_> = desk.loose.extract_if(own, |_, _| true).collect();
        own.iter().for_each(|(_, loose)| desk.write(loose));
    }
}
