//! The two ways in which a command fails: the input is bad, or the machine let us down.

use std::io;
use std::path::Path;

use crate::input::Problem;

/// What went wrong. It displays as a message for the study's author, with the place and the cure.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Kind);

#[derive(Debug, thiserror::Error)]
enum Kind {
    #[error(transparent)]
    Input(Problem),
    #[error("error: could not {action}: {cause}{help}")]
    Machine { action: String, cause: io::Error, help: String },
}

impl Error {
    /// Whether the fault is in the study or the arguments, and not in the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self.0, Kind::Input(_))
    }

    /// For `map_err`: could not `verb` the file at `path`.
    pub(crate) fn file<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| Self::machine(format!("{verb} {}", path.display()), cause)
    }

    pub(crate) fn machine(action: impl Into<String>, cause: io::Error) -> Self {
        Self(Kind::Machine { action: action.into(), cause, help: String::new() })
    }

    pub(crate) fn help(self, cure: impl Into<String>) -> Self {
        Self(match self.0 {
            Kind::Input(problem) => Kind::Input(problem.help(cure)),
            Kind::Machine { action, cause, .. } => {
                Kind::Machine { action, cause, help: format!("\n  |\n  = help: {}", cure.into()) }
            }
        })
    }

    pub(crate) fn input(problem: Problem) -> Self {
        Self(Kind::Input(problem))
    }
}
