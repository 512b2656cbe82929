//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

pub fn bar(battles: u64, quiet: bool) -> ProgressBar {
    if quiet {
        return ProgressBar::hidden();
    }
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(
        "{wide_bar} {human_pos} of {human_len} battles, {rate} a second, {eta} left",
    );
    ProgressBar::new(battles)
        .with_style(style.expect("the template is valid").with_key("rate", rate))
}
