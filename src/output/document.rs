//! A file that is yet to be written.

use std::fs::File;
use std::io::{self, BufWriter};

pub struct Document<'a> {
    pub(super) name: String,
    pub(super) write: Writing<'a>,
}

type Writing<'a> = Box<dyn FnOnce(&mut BufWriter<File>) -> io::Result<()> + 'a>;

impl<'a> Document<'a> {
    pub fn new(
        name: impl Into<String>,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()> + 'a,
    ) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }
}
