//! Practised players and played battles, kept from one run to the next in the user's own cache folder.
//!
//! It only saves time. Whatever cannot be read is played again, and whatever cannot be written
//! is done without.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Once};

use etcetera::BaseStrategy;
use sandtable_player::Adaptation;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::batch::{Played, Wave, key_of};

/// It names another folder, or none.
pub const VARIABLE: &str = "SANDTABLE_CACHE";
const PAIR: &str = "sandtable-pair";
const BATTLES: &str = "sandtable-battles";
/// Past these, the oldest files of that kind are deleted. So battles never take the room of players.
const MOST_BYTES: [(&str, u64); 2] = [(PAIR, 256 << 20), (BATTLES, MOST_BYTES_OF_BATTLES)];
const MOST_BYTES_OF_BATTLES: u64 = 64 << 20;
/// A search asks for thousands of shorter waves, and is unlikely to ask for them again.
const SHORTEST_WAVE: usize = 1000;

/// A digest of the whole program, since a key says nothing of its engine, rulebooks or weights.
static BUILD: LazyLock<Option<u128>> = LazyLock::new(|| {
    let mut digest = Xxh3::new();
    io::copy(&mut fs::File::open(std::env::current_exe().ok()?).ok()?, &mut digest).ok()?;
    Some(digest.digest128())
});

pub struct Cache {
    folder: Option<PathBuf>,
    trimmed: Once,
    /// That this run has offered it.
    bytes_of_battles: AtomicU64,
}

impl Cache {
    pub fn open() -> Self {
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("sandtable"));
        Self::in_folder(match std::env::var_os(VARIABLE) {
            Some(folder) => (!folder.is_empty()).then(|| folder.into()),
            None => usual(),
        })
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, trimmed: Once::new(), bytes_of_battles: AtomicU64::new(0) }
    }

    pub fn pair(&self, key: u128) -> Option<Adaptation> {
        self.read(PAIR, key)
    }

    pub fn keep_pair(&self, key: u128, pair: &Adaptation) {
        self.write(PAIR, key, &postcard::to_stdvec(&(key, pair)).expect("it is plain data"));
    }

    /// A `wave` of the request with this key.
    pub fn battles(&self, key: u128, wave: Wave) -> Option<Played> {
        self.read(BATTLES, self.wave_key(key, wave)?)
    }

    pub fn keep_battles(&self, key: u128, played: &Played) {
        let Some(key) = self.wave_key(key, played.wave()) else { return };
        let contents = postcard::to_stdvec(&(key, played)).expect("it is plain data");
        let bytes = contents.len() as u64;
        // The folder is trimmed once, so one long run could otherwise fill the disk.
        if self.bytes_of_battles.fetch_add(bytes, Ordering::Relaxed) + bytes
            <= MOST_BYTES_OF_BATTLES
        {
            self.write(BATTLES, key, &contents);
        }
    }

    /// Nothing for a wave that is never kept.
    fn wave_key(&self, request: u128, wave: Wave) -> Option<u128> {
        (self.folder.is_some() && wave.count >= SHORTEST_WAVE).then(|| key_of(&(request, wave)))
    }

    fn path(&self, kind: &str, key: u128) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{:032x}.{kind}", key ^ (*BUILD)?)))
    }

    fn read<T: DeserializeOwned>(&self, kind: &str, key: u128) -> Option<T> {
        let bytes = fs::read(self.path(kind, key)?).ok()?;
        let (sum, contents) = bytes.split_first_chunk()?;
        let is_sound = u64::from_le_bytes(*sum) == xxh3_64(contents);
        let (own, kept): (u128, _) = is_sound.then(|| postcard::from_bytes(contents).ok())??;
        (own == key).then_some(kept)
    }

    fn write(&self, kind: &str, key: u128, contents: &[u8]) {
        let Some((folder, path)) = self.folder.as_ref().zip(self.path(kind, key)) else { return };
        self.trimmed.call_once(|| MOST_BYTES.into_iter().for_each(|own| drop(trim(folder, own))));
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&[&xxh3_64(contents).to_le_bytes(), contents].concat())?;
            Ok(file.persist(path).map(drop)?)
        };
        let _ = write();
    }
}

/// Keeps the newest of our own files of a kind, up to so many bytes.
fn trim(folder: &std::path::Path, (kind, most): (&str, u64)) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let own = paths.filter(|path| path.extension().is_some_and(|own| own == kind));
    let mut files: Vec<_> = own.filter_map(|path| Some((path.metadata().ok()?, path))).collect();
    files.sort_by_key(|(about, _)| std::cmp::Reverse(about.modified().ok()));
    let mut bytes = 0;
    for (about, path) in files {
        bytes += about.len();
        if bytes > most {
            // Another run may have got there first.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn trimming_deletes_our_oldest_files_of_one_kind_and_no_others() {
        let folder = tempfile::TempDir::new().unwrap();
        let names =
            ["mine.txt", "oldest.sandtable-battles", "old.sandtable-pair", "new.sandtable-pair"];
        for (name, age) in names.into_iter().zip(0..) {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000 + 60 * age)).unwrap();
        }
        trim(folder.path(), (PAIR, 150)).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, true, false, true]);
    }
}
