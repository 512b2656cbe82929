//! `base`: a study that builds on another file, so that house rules are written once.

use std::path::PathBuf;

use super::file::{beside_its_file, read_named};
use crate::catalog::studies;
use crate::input::{Cursor, Node, Problem, suggest};

/// The study and all that it builds on, the furthest first.
pub fn read_bases(study: Node, warnings: &mut Vec<Problem>) -> Result<Vec<Node>, Problem> {
    let own_file = study
        .origin
        .as_ref()
        .and_then(|origin| PathBuf::from(&origin.source.name).canonicalize().ok());
    let (mut bases, mut files) = (vec![study], Vec::from_iter(own_file));
    while let Some(base) = Cursor::new(&bases[bases.len() - 1], "").get("base") {
        let (name, path) = (base.text()?, beside_its_file(&base)?);
        if let Some(built_in) = studies().into_iter().find(|study| study.name == name) {
            bases.push(built_in.tree());
            continue;
        }
        if !path.exists() && path.extension().is_none() {
            return Err(base
                .problem("is neither a built-in study nor a file")
                .note("a file's name is written in full, with its .toml")
                .help(suggest(name, studies().into_iter().map(|study| study.name))));
        }
        let file = path.canonicalize().unwrap_or(path);
        if files.contains(&file) {
            let links = bases.iter().filter_map(|study| study.get("base"));
            let problem = Problem::new(format!("`base` leads round in a loop, back to {name}"));
            return Err(links
                .fold(problem, |problem, link| problem.at(&link.origin))
                .help("remove `base` from the file that the others are to build on"));
        }
        files.push(file);
        bases.push(read_named(&base, warnings)?);
    }
    bases.reverse();
    Ok(bases)
}
