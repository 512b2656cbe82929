//! The one rule for files that are in the way: whatever a command would not write again byte for
//! byte is first moved aside, and the command says where.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use crate::disk;
use crate::error::Error;

/// Says something to the user, even under `--quiet`.
pub type Notify = fn(&str);

/// Renames a file or a folder to the first free name like `named_after`, and returns that name.
/// The backup of `map.html` is `map.earlier-1.html`, which still opens as a page.
pub fn move_aside(path: &Path, named_after: &Path) -> Result<PathBuf, Error> {
    let extension = named_after.extension().filter(|_| !path.is_dir());
    let stem = extension.map_or(named_after.to_owned(), |_| named_after.with_extension(""));
    let numbered = |number: u64| {
        stem.with_added_extension(format!("earlier-{number}"))
            .with_added_extension(extension.unwrap_or_default())
    };
    let backup = (1..).map(numbered).find(|name| name.symlink_metadata().is_err());
    let backup = backup.expect("there is no end of numbers");
    fs::rename(path, &backup).map_err(Error::file("move aside", path))?;
    disk::sync_folder(backup.parent().unwrap_or(&backup));
    Ok(backup)
}

/// Moves a file aside under its own name.
pub fn back_up(path: &Path, notify: Notify) -> Result<(), Error> {
    let backup = move_aside(path, path)?;
    notify(&format!("Moved the earlier {} to {}.", path.display(), backup.display()));
    Ok(())
}

/// Writes a file whole, or not at all.
pub fn write_file(path: &Path, contents: &[u8], notify: Notify) -> Result<(), Error> {
    if path.exists() && !File::open(path).is_ok_and(|old| have_same_bytes(old, contents)) {
        back_up(path, notify)?;
    }
    disk::replace(path, |file| file.write_all(contents)).map_err(Error::file("write", path))
}

/// Whether putting the file `new` in the place of `old` would lose nothing.
pub fn is_written_again(old: &Path, new: &Path) -> bool {
    matches!((File::open(old), File::open(new)), (Ok(old), Ok(new)) if have_same_bytes(&old, &new))
}

/// What cannot be read counts as different.
fn have_same_bytes(one: impl Read, other: impl Read) -> bool {
    let (mut one, mut other) = (BufReader::new(one).bytes(), BufReader::new(other).bytes());
    let is_next =
        |byte: io::Result<u8>| matches!((byte, other.next()), (Ok(a), Some(Ok(b))) if a == b);
    one.all(is_next) && other.next().is_none()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn only_a_file_with_other_bytes_is_moved_aside_and_no_backup_replaces_another() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("my.map.html");
        for contents in ["ab", "ab", "abc", "ab", "ax"] {
            write_file(&path, contents.as_bytes(), |_| {}).unwrap();
        }
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
        let backups = [1, 2, 3, 4].map(|number| read(&format!("my.map.earlier-{number}.html")));
        assert_eq!(
            backups.each_ref().map(Option::as_deref),
            [Some("ab"), Some("abc"), Some("ab"), None]
        );
        assert_eq!(read("my.map.html").unwrap(), "ax");
    }

    #[test]
    fn a_folder_with_a_dot_in_its_name_keeps_that_name_whole() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("v1.2");
        fs::create_dir(&path).unwrap();
        assert_eq!(move_aside(&path, &path).unwrap(), folder.path().join("v1.2.earlier-1"));
    }

    #[test]
    fn a_file_is_written_again_only_by_one_with_its_bytes() {
        let folder = TempDir::new().unwrap();
        let [old, same, other, absent] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
        for (path, text) in [(&old, "1"), (&same, "1"), (&other, "2")] {
            fs::write(path, text).unwrap();
        }
        assert_eq!(
            [same, other, absent].map(|new| is_written_again(&old, &new)),
            [true, false, false]
        );
    }
}
