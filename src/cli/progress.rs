//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

pub fn bar(quiet: bool) -> ProgressBar {
    if quiet { ProgressBar::hidden() } else { ProgressBar::new(0).with_style(style()) }
}

/// Starts it again, for battles of practice or for those that are measured.
pub fn begin(bar: &ProgressBar, is_practice: bool) {
    let what = if is_practice { " of practice" } else { "" };
    if bar.message() != what {
        bar.reset();
        bar.set_message(what);
    }
}

fn style() -> ProgressStyle {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(
        "{wide_bar} {human_pos} of {human_len} battles{msg}, {rate} a second, {eta} left",
    );
    style.expect("the template is valid").with_key("rate", rate)
}
