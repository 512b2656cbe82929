//! What training found, in plain words.

use crate::analysis::{Confirmation, Seats, Training};
use crate::game::Knob;
use crate::output::preamble;
use crate::output::prose::{bound, columns, headings, paragraph, percent, range, sections};
use crate::study::Study;
use crate::words::{counted, listed, when};

const MOST_KNOBS_TOLD: usize = 8;

pub fn findings(study: &Study, training: &Training) -> String {
    let gain = format!("How much there was to exploit\n{}", paragraph(2, &result(training)));
    let heading = preamble::heading(study, &setting(study, training));
    sections([heading, tricks(study, training), knobs(training), gain])
}

pub(super) fn setting(study: &Study, training: &Training) -> String {
    let Training { settings, opponent, .. } = training;
    let who = match &settings.brigade {
        Some(brigade) => format!("the brigade {brigade} of {}", settings.start),
        None => settings.start.to_string(),
    };
    let seats = match settings.seats {
        Seats::One(_) => format!("as {}", training.seats()),
        Seats::Both => "in both seats".to_owned(),
    };
    let variants: Vec<_> = settings
        .variants
        .iter()
        .map(|&variant| format!("\"{}\"", study.variants[variant].name))
        .collect();
    let what = match settings.learning_pairs {
        Some(_) => "a best reply by ".to_owned(),
        None => counted(settings.knobs.len(), "knob") + " of ",
    };
    format!(
        "Trained {what}{who}, {seats} against {opponent}, under {}. The search took {}. The figures are from {} that it never saw (seed {}).",
        listed(&variants),
        counted(training.searched, "battle"),
        counted(study.battles * settings.compiled_variants(), "battle"),
        study.seed
    )
}

pub(super) fn result(Training { untrained, trained, .. }: &Training) -> String {
    let before = percent(untrained.score.value);
    if trained.player == untrained.player {
        return format!(
            "The search found nothing better than the untrained player, which scores {before} (very likely {}%). A larger --budget may find more.",
            range(untrained.score)
        );
    }
    let (score, gain) = (trained.score, trained.gain);
    let scores = format!(
        "The trained player scores {} (very likely {}%), and the untrained one {before}.",
        percent(score.value),
        range(score)
    );
    match gain {
        _ if gain.low > 0.0 => format!(
            "{scores} That is a gain of {:.1} in 100 (very likely {}), and a longer search may find more.",
            100.0 * gain.value,
            range(gain)
        ),
        _ if gain.value <= 0.0 => format!(
            "{scores} The search did not help: keep the untrained player, or give it a larger --budget."
        ),
        _ => format!(
            "{scores} That is no clear gain: this search found none larger than {} in 100, though a larger --budget may.",
            bound(gain.high, f64::ceil)
        ),
    }
}

fn tricks(study: &Study, training: &Training) -> String {
    if training.tricks.is_empty() {
        return String::new();
    }
    let row = |confirmation: &Confirmation| {
        vec![
            confirmation.name.clone(),
            percent(confirmation.score.value),
            range(confirmation.score),
        ]
    };
    let top = headings(["", "score", "very likely"]);
    let rows = [&training.untrained].into_iter().chain(&training.tricks).map(row);
    let working: Vec<_> = training
        .tricks
        .iter()
        .filter(|trick| trick.gain.low > 0.0)
        .map(|trick| &trick.name)
        .collect();
    let summary = match working[..] {
        [] => "None clearly does better than the untrained player.".to_owned(),
        _ => format!("Warning: the untrained player does better with {}.", listed(&working)),
    };
    let has_practice = study.has_practice();
    let summary = summary
        + &when(
            has_practice,
            " Both sides practised with each, so the enemy knew what was coming.",
        );
    format!("Cheap tricks\n{}{}", columns(1, [top].into_iter().chain(rows)), paragraph(2, &summary))
}

fn knobs(Training { settings, trained, .. }: &Training) -> String {
    let mut moves: Vec<_> = settings.moves(&trained.player).collect();
    if moves.is_empty() {
        return String::new();
    }
    moves.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let row = |&(knob, _): &(&Knob, f64)| {
        let [before, after] = [&settings.start, &trained.player]
            .map(|player| settings.value(player, knob).to_string());
        vec![knob.name.to_owned(), before, after]
    };
    let top = headings(["", "from", "to"]);
    let rows = [top].into_iter().chain(moves.iter().take(MOST_KNOBS_TOLD).map(row));
    format!("The knobs that moved furthest, of {} that moved\n{}", moves.len(), columns(1, rows))
}
