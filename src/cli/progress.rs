//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

pub fn bar(quiet: bool) -> ProgressBar {
    if quiet { ProgressBar::hidden() } else { ProgressBar::new(0).with_style(style()) }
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
