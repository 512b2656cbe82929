//! Reads the files that a study is made of.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::input::{Cursor, Problem, Source};

const MEGABYTE: u64 = 1 << 20;
pub const LARGEST_FILE: u64 = 16 * MEGABYTE;

/// A file that is missing or unreadable is bad input: whoever named it can mend that.
pub fn read_source(path: &Path, largest: u64) -> Result<Arc<Source>, Problem> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(largest + 1).read_to_end(&mut bytes)).map_err(
        |cause| {
            Problem::new(format!("could not read {name}: {cause}"))
                .help("check the file's name, and which folder it is in")
        },
    )?;
    if bytes.len() as u64 > largest {
        return Err(Problem::new(format!("{name} is larger than {} MB", largest / MEGABYTE))
            .help("check that it is the file that you meant"));
    }
    let text = String::from_utf8(bytes).map_err(|_| {
        Problem::new(format!("{name} is not UTF-8 text"))
            .help("save it again, choosing UTF-8 as the encoding")
    })?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    Ok(Source::new(name, text, path.parent().unwrap_or(Path::new(""))))
}

/// A path is relative to the file that gives it.
pub fn beside_its_file(path: &Cursor<'_>) -> Result<PathBuf, Problem> {
    let folder =
        path.node.origin.as_ref().map(|origin| origin.source.folder.clone()).unwrap_or_default();
    Ok(folder.join(path.text()?))
}
