//! Writes that outlast a power cut.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

/// How the name of a file starts until it is whole.
pub const ASIDE: &str = ".sandtable-writing-";

/// Returns when the file is on the disk.
pub fn write(
    path: &Path,
    contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    contents(&mut file)?;
    file.into_inner()?.sync_all()
}

/// Replaces a file whole, or not at all.
pub fn replace(
    path: &Path,
    contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let aside = path.with_file_name(format!("{ASIDE}{}", std::process::id()));
    let written = write(&aside, contents).and_then(|()| fs::rename(&aside, path));
    if written.is_err() {
        let _ = fs::remove_file(&aside);
    }
    written.map(|()| sync_folder(path.parent().unwrap_or(path)))
}

/// Puts a folder's list of names on the disk. Not every system can be asked to.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all());
}
