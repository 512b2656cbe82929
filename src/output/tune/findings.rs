//! What a tuning found, in plain words.

use super::{Tuned, named, rulebook};
use crate::analysis::Judgement;
use crate::analysis::tune::{Confirmation, Distance, Finalist, Limit};
use crate::batch::Form;
use crate::lists::distinct;
use crate::output::prose::{columns, figure, headings, measured, paragraph, sections};
use crate::output::report::Finding;
use crate::output::{practice, preamble};
use crate::stats::Sources;
use crate::study::{Expectation, Setting, Space, TuningKnob};
use crate::words::{counted, listed, when};

pub fn findings(tuned: Tuned<'_>) -> String {
    let parts = [heading, result, rulebook::in_columns, runners_up, doubt, retraining, experts];
    sections(parts.map(|part| part(tuned)))
}

/// The findings and warnings that head the report.
pub fn summary(tuned @ Tuned { study, space, tuning }: Tuned<'_>) -> Vec<Finding> {
    let goals = &study.tune_table.goals;
    let mut findings = vec![Finding {
        text: outcome(tuned),
        is_warning: tuning.best().confirmation.verdict(goals) != Judgement::Met,
    }];
    let others = tuning
        .runners_up()
        .iter()
        .filter(|other| other.confirmation.verdict(goals) == Judgement::Met);
    findings.extend(others.map(|other| {
        Finding::plain(format!(
            "Another way to meet them: {}.",
            listed(&changes(space, &other.setting))
        ))
    }));
    findings.extend(among_experts(tuned).map(|found| Finding {
        text: format!("{}: {}", experts_heading(tuned), found.text),
        ..found
    }));
    findings.extend(among_practised(tuned).into_iter().map(Finding::plain));
    findings.extend(practice::if_quick(study));
    let shown = super::showings(tuning)
        .into_iter()
        .map(|(.., own)| (own.resolved.game().outline(), &own.tally));
    findings.extend(crate::output::uses::findings(study, shown));
    findings.extend(leans_on_habits(tuned).map(|warning| Finding::warning(warning.to_owned())));
    findings
}

/// What practice did to the search, and to the range of the first goal that is a rate.
fn among_practised(Tuned { study, tuning, .. }: Tuned<'_>) -> Vec<String> {
    if !tuning.allowance.has_practice {
        return Vec::new();
    }
    let Confirmation { tally, confidence, .. } = &tuning.best().confirmation;
    let how = "Each of these settings was confirmed by players that had practised under it."
        .to_owned()
        + &when(
            tuning.races > 1,
            " The first answers did not stand up to that, so the search was made again with the players of the closest.",
        );
    let goal = study.tune_table.goals.iter().find(|goal| goal.measure.form() == Form::Rate);
    let doubt = goal.and_then(|goal| {
        let sources = Sources::of(*confidence, |own| tally.estimate(goal.measure, own));
        practice::doubt(&format!("After tuning, {}", goal.name), sources, tally.by_pair.len())
    });
    [how].into_iter().chain(doubt).collect()
}

fn doubt(tuned: Tuned<'_>) -> String {
    let lines: String = among_practised(tuned).iter().map(|line| paragraph(2, line)).collect();
    if lines.is_empty() { lines } else { format!("How sure this is\n{lines}") }
}

fn heading(Tuned { study, space, tuning }: Tuned<'_>) -> String {
    let resolved = &tuning.before.confirmation.resolved;
    let settings = if space.size() < 1e15 {
        counted(space.size(), "setting")
    } else {
        "countless settings".to_owned()
    };
    let played = format!(
        "Tried {} of the {settings} of {}, in {}. The figures below are from {} that the search never saw (seed {}). Players: {}.",
        distinct(tuning.trials.iter().map(|trial| &trial.setting)).len(),
        counted(space.knobs.len(), "knob"),
        counted(tuning.searched(), "battle"),
        counted(tuning.confirmations().sum::<u64>(), "more battle"),
        study.seed,
        resolved.describe(&resolved.players),
    );
    preamble::heading(study, &played)
}

/// "a = 1 (was 2) and b = 3 (was 4)".
fn changes(space: &Space, setting: &Setting) -> Vec<String> {
    let change = |(_, knob, axis_value): (_, &TuningKnob, _)| {
        let was = knob.own_value().map(|own| format!(" (was {})", own.plain())).unwrap_or_default();
        format!("{} = {}{was}", knob.label, knob.value(axis_value))
    };
    space.turned(setting).map(change).collect()
}

/// Whether the goals were met and by what; or else how near it came, and what stood in the way.
pub(super) fn outcome(tuned @ Tuned { study, space, tuning }: Tuned<'_>) -> String {
    let (Finalist { setting, confirmation, .. }, goals) = (tuning.best(), &study.tune_table.goals);
    let changes = changes(space, setting);
    let what = match changes.len() {
        0 => "the study as it stands".to_owned(),
        count => format!("{}: {}", counted(count, "change"), listed(&changes)),
    };
    let those = |judgement| {
        let goals = goals.iter().filter(|goal| confirmation.judge(goal) == judgement);
        listed(
            &goals
                .map(|goal| {
                    format!(
                        "{}, at {}",
                        goal.name,
                        measured(goal.measure.form(), confirmation.estimate(goal))
                    )
                })
                .collect::<Vec<_>>(),
        )
    };
    match confirmation.verdict(goals) {
        Judgement::Met => format!("Every goal is met by {what}."),
        Judgement::Undecided => format!(
            "No setting was shown to meet the goals. The closest is {what}. It is undecided on {}. A larger --budget{} may settle it. {}",
            those(Judgement::Undecided),
            when(tuning.allowance.has_practice, ", with more --pairs,"),
            limits(tuned)
        ),
        Judgement::Missed => format!(
            "No setting was found that meets the goals. The closest is {what}. It misses on {}. {}",
            those(Judgement::Missed),
            limits(tuned)
        ),
    }
}

fn limits(Tuned { space, tuning, .. }: Tuned<'_>) -> String {
    let those = |is_sure| {
        let limit = |&Limit { knob: position, .. }: &Limit| {
            let (knob, axis_value) = (&space.knobs[position], tuning.best().setting.0[position]);
            let end = if axis_value + 1 == knob.values() { "highest" } else { "lowest" };
            format!("{} at its {end} value, {}", knob.label, knob.value(axis_value))
        };
        tuning.limits.iter().filter(|limit| limit.is_sure == is_sure).map(limit).collect::<Vec<_>>()
    };
    let sure = match &those(true)[..] {
        [] => "Try finer steps, other knobs or wider goals.".to_owned(),
        [only] => format!("One knob hit its limit: {only}. Widen its range, or add other knobs."),
        all => format!(
            "These knobs hit their limits, the weightiest first: {}. Widen their ranges, or add other knobs.",
            all.join("; ")
        ),
    };
    let sure = sure
        + &when(
            space.keeps_tables_in_order(),
            " Tables were kept in order; `keep_order = false` under [tune] frees them.",
        );
    match &those(false)[..] {
        [] => sure,
        all => format!(
            "{sure} The search could not tell whether it would help to go beyond {}.",
            all.join("; or ")
        ),
    }
}

pub fn wanted(goal: &Expectation) -> String {
    let [least, most] = [goal.least, goal.most].map(|bound| figure(goal.measure.form(), bound));
    match (goal.least.is_finite(), goal.most.is_finite()) {
        (true, true) => format!("{least} to {most}"),
        (true, false) => format!("at least {least}"),
        _ => format!("at most {most}"),
    }
}

fn result(tuned @ Tuned { study, tuning, .. }: Tuned<'_>) -> String {
    let (before, after) = (&tuning.before.confirmation, &tuning.best().confirmation);
    let row = |goal: &Expectation| {
        let form = goal.measure.form();
        let was = measured(form, before.estimate(goal));
        vec![
            goal.name.clone(),
            wanted(goal),
            was,
            measured(form, after.estimate(goal)),
            after.judge(goal).to_string(),
        ]
    };
    let rows = [headings(["", "wanted", "before (very likely)", "after", ""])]
        .into_iter()
        .chain(study.tune_table.goals.iter().map(row));
    format!("Result\n{}{}", paragraph(2, &outcome(tuned)), columns(1, rows))
}

/// Each goal's measure, with those that are not met marked.
fn figures(goals: &[Expectation], confirmation: &Confirmation) -> String {
    let one = |goal: &Expectation| {
        let found =
            format!("{} {}", goal.name, measured(goal.measure.form(), confirmation.estimate(goal)));
        match confirmation.judge(goal) {
            Judgement::Met => found,
            judgement => format!("{found}, {judgement}"),
        }
    };
    goals.iter().map(one).collect::<Vec<_>>().join("; ")
}

fn verdict(goals: &[Expectation], confirmation: &Confirmation) -> String {
    let opening =
        if confirmation.verdict(goals) == Judgement::Met { "Meets every goal: " } else { "" };
    paragraph(5, &format!("{opening}{}.", figures(goals, confirmation)))
}

fn runners_up(Tuned { study, space, tuning }: Tuned<'_>) -> String {
    let entry = |(finalist, place): (&Finalist, usize)| {
        let is_smaller =
            Distance::of(space, &finalist.setting) < Distance::of(space, &tuning.best().setting);
        let remark = match finalist.is_on_an_edge && !tuning.best().is_on_an_edge {
            _ if !is_smaller
                || finalist.confirmation.verdict(&study.tune_table.goals) != Judgement::Met =>
            {
                ""
            }
            true => {
                ". This is a smaller change, but the search could not show that it is safely clear of the edge of every goal. A larger --budget may."
            }
            false => ". This is a smaller change, but does worse once the players are retrained.",
        };
        let changes = paragraph(5, &(listed(&changes(space, &finalist.setting)) + remark));
        format!(
            "  {place}. {}{}",
            changes.trim_start(),
            verdict(&study.tune_table.goals, &finalist.confirmation)
        )
    };
    let entries: String = tuning.runners_up().iter().zip(1..).map(entry).collect();
    if entries.is_empty() { entries } else { format!("Runners-up\n{entries}") }
}

fn leans_on_habits(Tuned { study, tuning, .. }: Tuned<'_>) -> Option<&'static str> {
    (tuning.best().retrained.as_ref()?.verdict(&study.tune_table.goals) == Judgement::Missed)
        .then_some("Warning: the tuned setting misses once the players adapt to it, so it leans on their habits.")
}

fn retraining(tuned @ Tuned { study, tuning, .. }: Tuned<'_>) -> String {
    let (Some(budget), goals) = (tuning.allowance.retraining, &study.tune_table.goals) else {
        return String::new();
    };
    let entry = |(name, finalist): (String, &Finalist)| {
        Some(format!("  {name}\n{}", verdict(goals, finalist.retrained.as_ref()?)))
    };
    let warning = leans_on_habits(tuned).map(|warning| paragraph(2, warning)).unwrap_or_default();
    let entries: String = named(tuning).filter_map(entry).collect();
    format!(
        "With each player retrained for the setting, by {} of training\n{entries}{warning}",
        counted(budget, "battle")
    )
}

fn experts_heading(tuned: Tuned<'_>) -> String {
    format!("With experts on both sides, in {}", counted(tuned.tuning.allowance.experts, "battle"))
}

fn experts(tuned: Tuned<'_>) -> String {
    among_experts(tuned)
        .map(|found| format!("{}\n{}", experts_heading(tuned), paragraph(2, &found.text)))
        .unwrap_or_default()
}

fn among_experts(Tuned { study, tuning, .. }: Tuned<'_>) -> Option<Finding> {
    let (confirmation, goals) = (tuning.by_experts.as_ref()?, &study.tune_table.goals);
    let own = &tuning.best().confirmation;
    let differs = |goal: &Expectation| {
        confirmation.estimate(goal).zip(own.estimate(goal)).is_some_and(|(a, b)| a.is_apart_from(b))
    };
    let verdict = confirmation.verdict(goals);
    let is_warning = verdict == Judgement::Missed && goals.iter().any(differs);
    let remark = match verdict {
        _ if is_warning => "Warning: the result depends on skill, and experts miss a goal.",
        Judgement::Met => "The goals hold for them too.",
        Judgement::Missed => "They miss a goal too.",
        Judgement::Undecided => "These battles are too few to settle it; --skill-check plays more.",
    };
    Some(Finding { text: format!("{}. {remark}", figures(goals, confirmation)), is_warning })
}
