//! The charts of generated battles: who wins each kind of scenario, and each approach against each.

use maud::{Markup, html};

use super::charts::{Cell, Heat, blue_side, figure, with_rows};
use super::sources::{Csv, Line};
use super::wins;
use crate::batch::Form;
use crate::lists::distinct;
use crate::output::prose::{kind_in_words, measured, percent};

/// From `scenarios.csv`. Nothing for a fixed scenario.
pub fn chart<'a>(file: &'a Csv, variant: &str, sides: &[String; 2]) -> Markup {
    let [firsts, seconds] =
        sides.each_ref().map(|side| file.with(&[("variant", variant), ("side", side)]));
    let key = |line: &Line<'a>| [line.text("kind"), line.text("attacker")];
    let with_the_other = |own| Some((own, *seconds.iter().find(|other| key(other) == key(&own))?));
    let generated = firsts.into_iter().filter(|line| line.text("kind") != "fixed");
    let kinds: Vec<_> = generated.filter_map(with_the_other).collect();
    let [first, second] = wins::headings(sides);
    let name = |line: &Line<'_>| kind_in_words(line.text("kind"), line.text("attacker"));
    let bar = |(own, other): &(Line<'_>, Line<'_>)| {
        let parts = ["wins", "draws", "losses"]
            .map(|heading| own.number(heading) / own.number("battles").max(1.0));
        wins::bar(name(own), parts, [*own, *other])
    };
    let row = |(own, other): &(Line<'_>, Line<'_>)| {
        let [wins, losses] =
            [own, other].map(|line| measured(Form::Rate, line.estimate("win_rate")));
        vec![
            name(own),
            percent(own.number("share")),
            wins,
            losses,
            own.text("example_battle").to_owned(),
        ]
    };
    figure(
        "Who wins each kind of scenario",
        wins::CAPTION,
        wins::chart(sides, kinds.iter().map(bar)),
        &with_rows(
            &["scenario", "share of battles", &first, &second, "first such battle"],
            kinds.iter().map(row),
        ),
    )
}

/// From `approaches.csv`.
pub fn approaches(
    file: Option<&Csv>,
    variant: &str,
    sides @ [first, second]: &[String; 2],
) -> Markup {
    let Some(lines) = file.map(|file| file.with(&[("variant", variant), ("side", first)])) else {
        return html! {};
    };
    let names = distinct(lines.iter().map(|line| line.text("approach").to_owned()));
    let cell = |row: usize, column: usize| {
        let line = lines.iter().find(|line| {
            line.text("approach") == names[row] && line.text("against") == names[column]
        });
        line?.figure("score").map(|value| Cell { value, told: percent(value) })
    };
    let axes = [first, second].map(|side| format!("the approach of {side}"));
    let heat = Heat {
        axes: axes.each_ref().map(String::as_str),
        rows: names.clone(),
        columns: names.clone(),
        middle: 0.5,
        reach: 0.4,
        is_of_sides: true,
    };
    let row = |line: &Line<'_>| {
        vec![
            line.text("approach").to_owned(),
            line.text("against").to_owned(),
            measured(Form::Rate, line.estimate("score")),
        ]
    };
    let [blue, orange] = [["above", "below"], ["below", "above"]][blue_side(sides)];
    figure(
        "Each approach against each",
        &format!("The score of {first}. Blue is {blue} a half, and orange {orange}."),
        heat.draw(cell),
        &with_rows(&[first, second, "score"], lines.iter().map(row)),
    )
}
