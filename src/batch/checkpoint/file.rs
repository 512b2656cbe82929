//! The bytes of a checkpoint.
//!
//! Records are only ever added at the end, each with a checksum. The header says how much of the
//! file is known to have reached the disk. A fault after that is a write that was cut off, and is
//! dropped; one before it is damage.
//!
//! | bytes | what they hold |
//! |---|---|
//! | 24 | `sandtable checkpoint 001`; the digits are the format |
//! | 24 | how many bytes are on the disk, whether the run finished, and a checksum of those two |
//! | the rest | records, each with its length and checksum in front |
//!
//! Those numbers are 64-bit and little-endian, and the checksums are XXH3. A record is the metadata,
//! in JSON; or in postcard, the tally and verdicts of some consecutive battles, or one pair of players.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use sandtable_player::Adaptation;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::batch::{Played, Wave};
use crate::disk;

const MARK: &[u8; 24] = b"sandtable checkpoint 001";
/// The part of the mark that every format will keep.
const MARK_PREFIX_LENGTH: usize = 21;
pub(super) const HEADER: u64 = MARK.len() as u64 + 24;
const FRAME: u64 = 16;
const METADATA: u8 = 1;
const STRETCH: u8 = 2;
const PAIR: u8 = 3;

/// Where some battles of one request are stored.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub key: u128,
    pub wave: Wave,
    offset: u64,
}

/// What a checkpoint holds, as far as it is sound.
#[derive(Debug, Default)]
pub struct Contents {
    pub path: PathBuf,
    /// What the battles are of. The latest stands.
    pub metadata: Option<Vec<u8>>,
    pub stretches: Vec<Stretch>,
    /// The key of each pair of practised players, and where it is stored.
    pub pairs: Vec<(u128, u64)>,
    pub is_finished: bool,
    /// How it falls short of what was saved.
    pub damage: Option<String>,
    pub(super) sound: u64,
}

/// What the top of a file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Foreign,
    /// It is in a format that came after this build.
    Later,
    Damaged,
    Sound {
        saved: u64,
        is_finished: bool,
    },
}

impl Header {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut top = Vec::new();
        File::open(path)?.take(HEADER).read_to_end(&mut top)?;
        if !MARK.starts_with(&top[..top.len().min(MARK_PREFIX_LENGTH)]) {
            return Ok(Self::Foreign);
        }
        let Some((mark, state)) = top.split_first_chunk() else { return Ok(Self::Damaged) };
        Ok(match state.as_chunks().0 {
            _ if mark != MARK => Self::Later,
            &[saved, finished, sum] if xxh3_64(&state[..16]).to_le_bytes() == sum => {
                Self::Sound { saved: u64::from_le_bytes(saved), is_finished: finished != [0; 8] }
            }
            _ => Self::Damaged,
        })
    }
}

fn header(saved: u64, is_finished: bool) -> Vec<u8> {
    let state = [saved, is_finished.into()].map(u64::to_le_bytes).concat();
    [MARK, &state[..], &xxh3_64(&state).to_le_bytes()].concat()
}

/// Nothing if there is no whole record with the right checksum in the `room` that is left.
fn read_record(file: &mut impl Read, room: u64) -> io::Result<Option<Vec<u8>>> {
    let Some(room) = room.checked_sub(FRAME) else { return Ok(None) };
    let mut frame = [[0; 8]; 2];
    file.read_exact(frame.as_flattened_mut())?;
    let [length, sum] = frame.map(u64::from_le_bytes);
    if length > room {
        return Ok(None);
    }
    let mut record = vec![0; length as usize];
    file.read_exact(&mut record)?;
    Ok((xxh3_64(&record) == sum).then_some(record))
}

fn write_record(file: &mut impl Write, record: &[u8]) -> io::Result<u64> {
    let length = record.len() as u64;
    file.write_all([length, xxh3_64(record)].map(u64::to_le_bytes).as_flattened())?;
    file.write_all(record).map(|()| FRAME + length)
}

impl Contents {
    pub fn read(path: &Path, header: Header) -> io::Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        let length = file.get_ref().metadata()?.len();
        let mut contents = Self { path: path.to_owned(), sound: HEADER, ..Self::default() };
        file.seek(SeekFrom::Start(HEADER))?;
        while let Some(record) = read_record(&mut file, length.saturating_sub(contents.sound))? {
            match record.split_first() {
                Some((&METADATA, metadata)) => contents.metadata = Some(metadata.to_vec()),
                Some((&STRETCH, stretch))
                    if let Ok((key, wave)) = postcard::from_bytes(stretch) =>
                {
                    contents.stretches.push(Stretch { key, wave, offset: contents.sound });
                }
                Some((&PAIR, pair)) if let Ok(key) = postcard::from_bytes(pair) => {
                    contents.pairs.push((key, contents.sound));
                }
                _ => break,
            }
            contents.sound += FRAME + record.len() as u64;
        }
        let sound = contents.sound;
        contents.damage = match header {
            Header::Sound { saved, is_finished } if sound >= saved => {
                contents.is_finished = is_finished;
                None
            }
            Header::Sound { saved, .. } if length < saved => {
                Some(format!("it has been cut short, from {saved} bytes to {length}"))
            }
            Header::Sound { saved, .. } => {
                Some(format!("only the first {sound} of its {saved} bytes are as they were saved"))
            }
            _ => Some("its first bytes are missing, or are not as they were saved".to_owned()),
        };
        Ok(contents)
    }
}

/// The record at an `offset`, but for its first byte.
fn fetch<T: DeserializeOwned>(path: &Path, offset: u64) -> Option<T> {
    let mut file = File::open(path).ok()?;
    let room = file.metadata().ok()?.len().checked_sub(offset)?;
    file.seek(SeekFrom::Start(offset)).ok()?;
    postcard::from_bytes(read_record(&mut file, room).ok()??.get(1..)?).ok()
}

impl Stretch {
    pub fn fetch(self, path: &Path) -> Option<Played> {
        let (key, _, played): (u128, Wave, Played) = fetch(path, self.offset)?;
        (key == self.key && played.wave() == self.wave).then_some(played)
    }
}

pub fn fetch_pair(path: &Path, offset: u64, key: u128) -> Option<Adaptation> {
    let (own, pair): (u128, _) = fetch(path, offset)?;
    (own == key).then_some(pair)
}

/// The end of the file, to which records are added.
pub struct Appender {
    file: BufWriter<File>,
    length: u64,
}

/// The top of the file. It has a handle of its own, so that play goes on while the disk catches up.
pub struct HeaderWriter {
    file: File,
    /// What the header says, if this wrote it.
    sealed: Option<(u64, bool)>,
}

/// Puts a checkpoint with no battles in the place of any that is there.
pub fn create(path: &Path, metadata: &[u8]) -> io::Result<(Appender, HeaderWriter)> {
    let record = [&[METADATA], metadata].concat();
    let length = HEADER + FRAME + record.len() as u64;
    disk::replace(path, |file| {
        file.write_all(&header(length, false))?;
        write_record(file, &record).map(drop)
    })?;
    open_at(path, length)
}

/// Goes on from the last sound record.
pub fn reopen(contents: &Contents, metadata: &[u8]) -> io::Result<(Appender, HeaderWriter)> {
    let (mut appender, mut header_writer) = open_at(&contents.path, contents.sound)?;
    header_writer.seal(contents.sound, false)?;
    header_writer.file.set_len(contents.sound)?;
    if contents.metadata.as_deref() != Some(metadata) {
        appender.length += write_record(&mut appender.file, &[&[METADATA], metadata].concat())?;
    }
    Ok((appender, header_writer))
}

fn open_at(path: &Path, length: u64) -> io::Result<(Appender, HeaderWriter)> {
    let open = || OpenOptions::new().write(true).open(path);
    let mut file = open()?;
    file.seek(SeekFrom::Start(length))?;
    Ok((
        Appender { file: BufWriter::new(file), length },
        HeaderWriter { file: open()?, sealed: None },
    ))
}

impl Appender {
    pub fn add(&mut self, key: u128, played: &Played) -> io::Result<()> {
        let record = postcard::to_stdvec(&(STRETCH, key, played.wave(), played));
        self.length += write_record(&mut self.file, &record.map_err(io::Error::other)?)?;
        Ok(())
    }

    /// Returns where it can now be read.
    pub fn add_pair(&mut self, key: u128, pair: &Adaptation) -> io::Result<u64> {
        let (record, offset) = (postcard::to_stdvec(&(PAIR, key, pair)), self.length);
        self.length += write_record(&mut self.file, &record.map_err(io::Error::other)?)?;
        self.flush().map(|_| offset)
    }

    /// Returns the length of the file.
    pub fn flush(&mut self) -> io::Result<u64> {
        self.file.flush().map(|()| self.length)
    }
}

impl HeaderWriter {
    /// Waits until the first `length` bytes are on the disk, and only then says so.
    pub fn seal(&mut self, length: u64, is_finished: bool) -> io::Result<()> {
        if self.sealed != Some((length, is_finished)) {
            self.file.sync_data()?;
            self.file.rewind()?;
            self.file.write_all(&header(length, is_finished))?;
            self.file.sync_data()?;
            self.sealed = Some((length, is_finished));
        }
        Ok(())
    }
}
