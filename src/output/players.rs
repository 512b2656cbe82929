//! `players.zip`: the practised players of a results folder, so that it replays with no practice.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use sandtable_player::Adaptation;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::Document;

pub const PLAYERS_FILE: &str = "players.zip";
/// Far more than any pair takes.
const LARGEST: u64 = 1 << 26;

fn name(key: u128) -> String {
    format!("{key:032x}")
}

/// Each pair is fetched as it is written, so that they need not all be in memory.
pub fn document<'a>(
    keys: Vec<u128>,
    fetch: impl Fn(u128) -> Option<Adaptation> + 'a,
) -> Document<'a> {
    Document::new(PLAYERS_FILE, move |file| {
        // A compressor need not give the same bytes on every machine.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .system(System::Unix);
        let mut archive = ZipWriter::new(file);
        for key in keys {
            let pair =
                fetch(key).ok_or_else(|| io::Error::other("the checkpoint has lost a player"))?;
            archive.start_file(name(key), options)?;
            archive.write_all(&postcard::to_stdvec(&pair).map_err(io::Error::other)?)?;
        }
        Ok(archive.finish().map(drop)?)
    })
}

/// Nothing if it is not there, or is damaged.
pub fn read(folder: &Path, key: u128) -> Option<Adaptation> {
    let path = Some(folder.join(PLAYERS_FILE)).filter(|path| path.is_file())?;
    let (mut archive, mut bytes) = (ZipArchive::new(File::open(path).ok()?).ok()?, Vec::new());
    io::copy(&mut io::Read::take(archive.by_name(&name(key)).ok()?, LARGEST), &mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}
