//! `init`: writes a study to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::catalog::{TEMPLATE, studies};
use crate::error::Error;
use crate::input::Problem;

/// Returns what to tell the user.
pub fn init(name: &Path) -> Result<String, Error> {
    let refuse = |why: String, cure: &str| Error::input(Problem::new(why).help(cure));
    if name.file_name().is_none() {
        return Err(refuse(
            format!("`{}` is not a name for a file", name.display()),
            "try: sandtable init my-study",
        ));
    }
    let has_extension =
        name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let path = if has_extension { name.to_owned() } else { name.with_added_extension("toml") };
    let study = studies()
        .into_iter()
        .find(|study| path.file_stem().is_some_and(|stem| stem == study.name))
        .unwrap_or(&TEMPLATE);

    let shown = path.display();
    match File::create_new(&path).and_then(|mut file| file.write_all(study.text.as_bytes())) {
        Ok(()) => Ok(format!(
            "Wrote {shown}. Edit it, then give it to `sandtable check` or `sandtable run`.\n"
        )),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(refuse(
            format!("{shown} already exists, and was left as it is"),
            "choose another name",
        )),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(refuse(format!("there is no folder to put {shown} in"), "make the folder first"))
        }
        Err(error) => Err(Error::file("write", &path)(error)),
    }
}
