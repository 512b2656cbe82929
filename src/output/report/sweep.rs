//! A sweep as a line, if it has one path of numbers, or else as heat maps.

use maud::{Markup, html};

use super::charts::{Cell, Heat, Lines, Series, blue_side, figure, with_rows};
use super::sources::{MEASURES, Results};
use super::standings::Standing;
use crate::batch::{Form, Measure};
use crate::game::Side;
use crate::input::{Node, Problem};
use crate::lists::distinct;
use crate::output::files;
use crate::output::prose::{measured, percent};
use crate::stats::Estimate;

const MOST_PANELS: usize = 40;
/// A sweep with more cells than this in one panel is for a spreadsheet.
const MOST_CELLS: usize = 2500;
/// One with no more than this in all has room for the death spiral too.
const FEW_CELLS: usize = 100;

#[derive(Clone, Copy)]
struct Swept<'a> {
    name: &'a str,
    /// The variant that it is a sweep of.
    start: &'a str,
    values: &'a [Node],
    found: Estimate,
}

/// What the figures of a panel are.
#[derive(Clone, Copy)]
struct Scale {
    form: Form,
    middle: f64,
    reach: f64,
}

impl Scale {
    fn of(cells: &[Swept<'_>], form: Form, middle: f64) -> Self {
        let reach = cells.iter().map(|cell| (cell.found.value - middle).abs()).fold(0.05, f64::max);
        Self { form, middle, reach }
    }
}

pub fn sweep(results: &Results, all: &[Standing<'_>]) -> Result<Markup, Problem> {
    let (paths, [first, _]) = (&results.study.swept, &results.sides);
    let swept = all
        .iter()
        .filter(|standing| !paths.is_empty() && standing.variant.swept.len() == paths.len());
    let cells: Vec<_> = swept
        .filter_map(|Standing { variant, sides, .. }| {
            let ending: String = paths
                .iter()
                .zip(&variant.swept)
                .map(|(path, value)| format!("; {path}={}", value.plain()))
                .collect();
            let (name, values) = (&variant.name, &variant.swept);
            Some(Swept {
                name,
                start: name.strip_suffix(&ending)?,
                values,
                found: sides[0].estimate("score")?,
            })
        })
        .collect();
    let is_one_of_many = cells.iter().any(|cell| cell.start != cells[0].start);

    // The first path changes slowest, so each panel's cells are together if it has the last two.
    let fixed = paths.len().saturating_sub(2);
    let panels: Vec<_> = cells
        .chunk_by(|a, b| a.start == b.start && a.values[..fixed] == b.values[..fixed])
        .collect();
    let title = |panel: &[Swept<'_>]| {
        let values = paths
            .iter()
            .zip(&panel[0].values[..fixed])
            .map(|(path, value)| format!("{path} = {}", value.plain()));
        let parts: Vec<_> =
            is_one_of_many.then(|| panel[0].start.to_owned()).into_iter().chain(values).collect();
        if parts.is_empty() { format!("The score of {first}") } else { parts.join("; ") }
    };
    let shown = || panels.iter().filter(|panel| panel.len() <= MOST_CELLS).take(MOST_PANELS);
    let scale = Scale::of(&cells, Form::Rate, 0.5);
    let spirals = if panels.len() == 1 && cells.len() <= FEW_CELLS {
        spirals(results, &cells, &paths[fixed..])?
    } else {
        html! {}
    };
    let blue = blue_side(&results.sides);
    Ok(html! {
        @if !panels.is_empty() {
            p.note {
                "A score of 50% is an even game. These are the scores of " (first) "."
                @if paths.len() > 1 { " Blue favours " (results.sides[blue]) ", and orange " (results.sides[1 - blue]) "." }
                @if shown().count() < panels.len() { " The sweep is too large to draw whole; win_rates.csv has all of it." }
            }
            div.pair { @for cells in shown() { (panel(&title(cells), "", &paths[fixed..], cells, scale)) } }
            (spirals)
        }
    })
}

/// For each side whose spiral the sweep surely moves.
fn spirals(results: &Results, cells: &[Swept<'_>], paths: &[String]) -> Result<Markup, Problem> {
    let (measures, outline) =
        (results.csv(files::MEASURES, MEASURES)?, results.study.compile(0).outline());
    let for_side = |side: Side| {
        let lines = measures.with(&[("measure", &Measure::DeathSpiral(side).name(&outline))]);
        let spiral =
            |cell: &Swept<'_>| lines.iter().find(|line| line.text("variant") == cell.name)?.value();
        let cells = cells
            .iter()
            .map(|cell| Some(Swept { found: spiral(cell)?, ..*cell }))
            .collect::<Option<Vec<_>>>()?;
        cells.iter().find(|one| cells.iter().any(|other| one.found.is_apart_from(other.found)))?;
        let caption = "How much likelier it is to win after an early glut of supply than after an early drought.";
        Some(panel(
            &format!("The death spiral of {}", results.sides[side]),
            caption,
            paths,
            &cells,
            Scale::of(&cells, Form::Gap, 0.0),
        ))
    };
    Ok(html! { div.pair { @for panel in Side::BOTH.into_iter().filter_map(for_side) { (panel) } } })
}

/// `paths` are the one or two that vary in it.
fn panel(
    title: &str,
    caption: &str,
    paths: &[String],
    cells: &[Swept<'_>],
    Scale { form, middle, reach }: Scale,
) -> Markup {
    let own = |cell: &Swept<'_>| {
        cell.values[cell.values.len() - paths.len()..].iter().map(Node::plain).collect::<Vec<_>>()
    };
    let headings: Vec<_> = paths.iter().map(String::as_str).chain(["found"]).collect();
    let numbers = with_rows(
        &headings,
        cells.iter().map(|cell| [own(cell), vec![measured(form, Some(cell.found))]].concat()),
    );
    let points: Option<Vec<_>> =
        cells.iter().map(|cell| Some((cell.values.last()?.as_number()?, cell.found))).collect();
    let chart = match (paths, points) {
        ([path], Some(mut points)) => {
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let finest = if points.iter().all(|(at, _)| at.fract() == 0.0) { 1.0 } else { 0.0 };
            let series = vec![Series {
                name: String::new(),
                style: "ink".to_owned(),
                points,
                counts: Vec::new(),
            }];
            Lines { across: path, finest, form, base: middle, series }.draw()
        }
        _ => {
            let values = |path: usize| {
                distinct(cells.iter().map(|cell| own(cell).get(path).cloned().unwrap_or_default()))
            };
            let (slow, fast) = (values(0), values(1));
            let (width, axes) =
                (fast.len(), [paths[0].as_str(), paths.get(1).map_or("", String::as_str)]);
            let cell = |slow: usize, fast: usize| {
                cells
                    .get(slow * width + fast)
                    .map(|cell| Cell { value: cell.found.value, told: percent(cell.found.value) })
            };
            // The longer list goes down the page.
            match slow.len() >= fast.len() {
                true => Heat {
                    axes,
                    rows: slow,
                    columns: fast,
                    middle,
                    reach,
                    is_of_sides: form == Form::Rate,
                }
                .draw(cell),
                false => Heat {
                    axes: [axes[1], axes[0]],
                    rows: fast,
                    columns: slow,
                    middle,
                    reach,
                    is_of_sides: form == Form::Rate,
                }
                .draw(|row, column| cell(column, row)),
            }
        }
    };
    figure(title, caption, chart, &numbers)
}
