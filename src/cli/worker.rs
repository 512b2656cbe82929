//! `play-task`, which a cluster's workers run. It is no part of the interface.

use std::io::{self, Write};
use std::path::Path;

use super::Exit;
use crate::batch::play_task;
use crate::error::Error;
use crate::study::follow_recipe;

pub fn work(recipe: &Path) -> Result<Exit, Error> {
    let delivered = std::fs::read_to_string(recipe).map_err(Error::file("read", recipe))?;
    let task =
        io::read_to_string(io::stdin()).map_err(|cause| Error::machine("read the task", cause))?;
    let answer = play_task(&delivered, &task, follow_recipe).map_err(Error::input)?;
    let mut out = io::stdout().lock();
    let written = out.write_all(&answer).and_then(|()| out.flush());
    written.map(|()| Exit::Done).map_err(|cause| Error::machine("hand back the battles", cause))
}
