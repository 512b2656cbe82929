//! Listens for Ctrl-C, SIGTERM, SIGHUP and trouble.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Exit;
use crate::error::Error;

/// Until the autosave has it, a signal ends the process.
pub struct StopSignal {
    pub is_unattended: Arc<AtomicBool>,
    pub is_raised: Arc<AtomicBool>,
    /// Nothing means that the run is over.
    pub news: (mpsc::Sender<Option<Error>>, mpsc::Receiver<Option<Error>>),
}

impl StopSignal {
    pub fn set() -> Result<Self, Error> {
        let [is_unattended, is_raised] = [true, false].map(|flag| Arc::new(AtomicBool::new(flag)));
        let listen = || -> io::Result<()> {
            for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
                let (exit, at_once) = (Exit::Interrupted as i32, Arc::clone(&is_unattended));
                flag::register_conditional_shutdown(signal, exit, at_once)?;
                flag::register(signal, Arc::clone(&is_raised))?;
            }
            // A limit on the size of files should fail a write, as a full disk does, and not kill.
            #[cfg(unix)]
            flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
            Ok(())
        };
        listen().map_err(|cause| Error::machine("listen for Ctrl-C", cause))?;
        Ok(Self { is_unattended, is_raised, news: mpsc::channel() })
    }

    /// For whoever may find that the run cannot go on.
    pub fn failure_reporter(&self) -> impl FnOnce(Error) + Send + use<> {
        let news = self.news.0.clone();
        move |error| drop(news.send(Some(error)))
    }
}

/// The signal of a closed terminal, unless the user has chosen to ignore it, as `nohup` does. Safe
/// Rust cannot ask that, but a child inherits the choice.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    (!child.is_ok_and(|child| child.success())).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
