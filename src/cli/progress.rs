//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use crate::batch::Watcher;

pub struct Progress {
    pub bar: ProgressBar,
}

impl Progress {
    pub fn new(quiet: bool) -> Self {
        Self {
            bar: if quiet {
                ProgressBar::hidden()
            } else {
                ProgressBar::new(0).with_style(style())
            },
        }
    }
}

impl Watcher for Progress {
    fn expects(&self, battles: u64) {
        self.bar.set_length(self.bar.position().saturating_add(battles));
    }

    fn played(&self, battles: u64) {
        self.bar.inc(battles);
    }
}

fn style() -> ProgressStyle {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(
        "{wide_bar} {human_pos} of {human_len} battles, {rate} a second, {eta} left",
    );
    style.expect("the template is valid").with_key("rate", rate)
}
