//! The table as it is set up. Its marks carry numbers and letters, and a key beside it the names,
//! so that no label can cover another.

use maud::{Markup, html};

use sandtable_ground::{Cells, Grid, Length, Point};

use super::charts::side_colour;
use crate::game::{Cue, Shape, Spot};
use crate::lists::distinct;
use crate::words::counted;

/// A unit's mark, as a share of the table's longer edge.
const MARK: f64 = 1.0 / 64.0;
/// In a crowd a mark shrinks, to no less than this much of its usual size.
const LEAST_MARK: f64 = 0.3;
/// On a grid, the least that it is in squares, and the most that it is of its usual size.
const MARK_ON_A_GRID: (f64, f64) = (0.36, 0.8);
/// In a cell of a rulebook's grid, which is 6 across.
const MARK_IN_A_CELL: f64 = 1.3;
/// Marks the front of a unit.
const FRONT: &str = "M-.45,-.74L0,-1.5L.45,-.74z";
/// The tints that kinds of terrain take in turn.
const TINTS: usize = 6;

fn letter(position: usize) -> String {
    let letter = char::from(b'A' + (position % 26) as u8);
    if position < 26 { letter.to_string() } else { format!("{letter}{}", position / 26) }
}

/// Terrain and objectives, each with its letter.
fn features(cues: &[Cue]) -> impl Iterator<Item = (String, &Cue)> {
    let features =
        cues.iter().filter(|cue| matches!(cue, Cue::Terrain { .. } | Cue::Objective { .. }));
    features.enumerate().map(|(position, cue)| (letter(position), cue))
}

fn tint(cues: &[Cue], kind: &str) -> String {
    let kinds = distinct(cues.iter().filter_map(|cue| match cue {
        Cue::Terrain { kind, .. } => Some(kind),
        _ => None,
    }));
    match kind {
        "woods" | "hill" | "road" | "wall" | "town" | "land" => kind.to_owned(),
        _ => format!("c{}", kinds.iter().position(|own| *own == kind).unwrap_or(0) % TINTS),
    }
}

/// Two units from side to side, about the origin.
fn outline(shape: Shape) -> &'static str {
    match shape {
        Shape::Foot => "M-1,-.75h2v1.5h-2z",
        Shape::Horse => "M-1.2,0L-.6,-.95H.6L1.2,0L.6,.95H-.6z",
        Shape::Ship => "M0,-1.35L.8,-.45V1.1H-.8V-.45z",
        // A flag, which clears a unit that he stands with.
        Shape::Leader => "M-.15,-.5V-2.6L1.4,-2L.15,-1.4V-.5z",
        Shape::Gun => "M-.95,0a.95,.95 0 1 0 1.9,0a.95,.95 0 1 0 -1.9,0",
    }
}

/// So many men side by side about the origin, where a square is `pitch` across.
fn line_of(men: u8, pitch: f64) -> String {
    let (size, first) = (0.9 * pitch, -f64::from(men - 1) / 2.0);
    let man = |man| {
        format!(
            "M{:.2},{:.2}h{size:.2}v{size:.2}h-{size:.2}z",
            (first + f64::from(man)) * pitch - size / 2.0,
            -size / 2.0
        )
    };
    (0..men).map(man).collect()
}

fn ruling(width: f64, depth: f64) -> String {
    let columns = (1..width as usize).map(|x| format!("M{x},0V{depth}"));
    columns.chain((1..depth as usize).map(|y| format!("M0,{y}H{width}"))).collect()
}

/// Closed shapes on a table of a `depth`.
pub fn outlines(outlines: impl IntoIterator<Item = impl AsRef<[Spot]>>, depth: f64) -> String {
    let corners = |own: &[Spot]| {
        Vec::from_iter(own.iter().map(|[x, y]| format!("{x},{:.2}", depth - y))).join("L")
    };
    outlines.into_iter().map(|own| format!("M{}z", corners(own.as_ref()))).collect()
}

/// A rulebook's, as it is drawn.
fn grid(cues: &[Cue]) -> Option<Grid> {
    cues.iter().find_map(|cue| match *cue {
        Cue::Cells { are_hexes, columns, rows } => {
            let cells =
                if are_hexes { Cells::Hexes } else { Cells::Squares { has_diagonals: true } };
            let [columns, rows] = [columns, rows].map(|own| own.clamp(1, Grid::MOST_CELLS_A_SIDE));
            Some(Grid { cells, columns, rows, pitch: Grid::USUAL_PITCH })
        }
        _ => None,
    })
}

fn cells(cues: &[Cue], depth: f64) -> Option<String> {
    let grid = grid(cues)?;
    let corners = |centre| {
        let spot = |corner: Point| [corner.x, corner.y].map(|along| Length(along).inches());
        Vec::from_iter(grid.outline(centre).corners.into_iter().map(spot))
    };
    Some(outlines(grid.centres().map(corners), depth))
}

/// The way that a unit starts, if a rulebook gives it one.
fn facing_of(cues: &[Cue], own: usize) -> Option<u16> {
    cues.iter().rev().find_map(|cue| match *cue {
        Cue::Face { unit, facing } if unit == own => Some(facing),
        _ => None,
    })
}

/// Commanders come first, so that their flags hide nobody.
fn units(cues: &[Cue]) -> impl Iterator<Item = &Cue> {
    let of = |leaders| {
        cues.iter().filter(move |cue| matches!(cue, Cue::Unit { shape, .. } if (*shape == Shape::Leader) == leaders))
    };
    of(true).chain(of(false))
}

/// How far the middling unit is from its nearest neighbour.
fn elbow_room(cues: &[Cue]) -> f64 {
    let spots = cues.iter().filter_map(|cue| match cue {
        Cue::Unit { at, shape, is_late: false, .. } if *shape != Shape::Leader => Some(*at),
        _ => None,
    });
    let nearest = |[x, y]: Spot| {
        let distances = spots.clone().map(|other| (other[0] - x).hypot(other[1] - y));
        distances.filter(|&distance| distance > 0.0).fold(f64::INFINITY, f64::min)
    };
    let mut gaps: Vec<_> = spots.clone().map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 2).copied().unwrap_or(f64::INFINITY)
}

/// What a map has besides its set-up.
#[derive(Clone, Copy, Default)]
pub struct Layers<'a> {
    /// Terrain that appears in the course of the battle, and is hidden until then.
    pub found: &'a [&'a Cue],
    /// It is drawn over the ground, given the table's depth.
    pub over: Option<&'a dyn Fn(f64) -> Markup>,
    /// Lines and numbers to lay out a real table by.
    pub has_scale: bool,
}

/// `script/labels.js` moves each apart from the others.
fn label(class: &str, unit: Option<usize>, [x, y]: Spot, text: &str) -> Markup {
    html! { text.label.(class) data-unit=[unit] data-x=(format!("{x:.2}")) data-y=(format!("{y:.2}")) x=(format!("{x:.2}")) y=(format!("{y:.2}")) { (text) } }
}

/// Every foot of an open table, or every few columns and rows of a grid, is numbered in the margin.
fn scale(cues: &[Cue], (width, depth): (f64, f64), margin: f64) -> Markup {
    let cells = grid(cues);
    let ticks = |axis: usize, length: f64| match cells {
        Some(grid) => {
            let count = [grid.columns, grid.rows][axis];
            let place = |own: i32| {
                let at = grid.centres().find(|&at| {
                    grid.cell(at) == if axis == 0 { [own - 1, 0] } else { [0, own - 1] }
                });
                (at.map_or(0.0, |at| Length([at.x, at.y][axis]).inches()), own)
            };
            Vec::from_iter((1..=count).filter(|own| count <= 20 || own % 5 == 0).map(place))
        }
        None if cues.contains(&Cue::Grid) => (1..=length as i32)
            .filter(|own| width.max(depth) <= 20.0 || own % 5 == 0)
            .map(|own| (f64::from(own) - 0.5, own))
            .collect(),
        None => (0..=length as i32)
            .step_by(12 * (width.max(depth) / 240.0).ceil() as usize)
            .map(|own| (f64::from(own), own))
            .collect(),
    };
    let (across, up) = (ticks(0, width), ticks(1, depth));
    html! {
        @if cells.is_none() && !cues.contains(&Cue::Grid) {
            path.ruling d={ @for (x, _) in &across { "M" (x) ",0V" (depth) } @for (y, _) in &up { "M0," (depth - y) "H" (width) } } {}
        }
        @for (x, number) in &across { (label("tick", None, [*x, depth + margin / 2.0], &number.to_string())) }
        @for (y, number) in &up { (label("tick", None, [-margin / 2.0, depth - y], &number.to_string())) }
    }
}

pub fn map(cues: &[Cue], Layers { found, over, has_scale }: Layers<'_>) -> Markup {
    let size = cues.iter().find_map(|cue| match *cue {
        Cue::Table { width, depth } => Some((width, depth)),
        _ => None,
    });
    let Some((width, depth)) = size else { return html! {} };
    let (is_grid, usual) = (cues.contains(&Cue::Grid), width.max(depth) * MARK);
    let cells = cells(cues, depth);
    let mark = if is_grid {
        MARK_ON_A_GRID.0.max(usual * MARK_ON_A_GRID.1)
    } else if cells.is_some() {
        MARK_IN_A_CELL
    } else {
        (elbow_room(cues) / 2.0).clamp(usual * LEAST_MARK, usual)
    };
    let mark = (mark * 100.0).round() / 100.0;
    let at = |[x, y]: Spot| format!("translate({x:.2}px,{:.2}px) scale({mark})", depth - y);
    let margin = (mark.max(usual) * if has_scale { 250.0 } else { 150.0 }).round() / 100.0;
    let frame =
        format!("{} {} {:.2} {:.2}", -margin, -margin, width + 2.0 * margin, depth + 2.0 * margin);
    html! {
        svg.map viewBox=(frame) style={ "font-size:" (format!("{:.2}", 1.15 * mark)) "px" } data-depth=(depth) data-mark=(mark) role="img" aria-label="The table, with north at the top" {
            rect.ground width=(width) height=(depth) {}
            @if is_grid { path.ruling d=(ruling(width, depth)) {} }
            @if let Some(cells) = cells { path.ruling.cells d=(cells) {} }
            @for cue in cues {
                @if let Cue::Zone { side, from, to } = *cue {
                    rect.zone.(side_colour(side)) x=(from[0]) y=(depth - to[1]) width=(to[0] - from[0]) height=(to[1] - from[1]) {}
                }
            }
            @for cue in found {
                @if let Cue::Terrain { name, kind, from, to, .. } = cue {
                    rect.terrain.found.(tint(cues, kind)) data-name=(name) x=(from[0]) y=(depth - to[1]) width=(to[0] - from[0]) height=(to[1] - from[1]) {
                        title { (name) }
                    }
                }
            }
            @for (_, cue) in features(cues) {
                @if let Cue::Terrain { name, kind, from, to, squares, outlines: own } = cue {
                    @if !own.is_empty() {
                        path.terrain.(tint(cues, kind)) data-name=(name) d=(outlines(own, depth)) {}
                    } @else if is_grid {
                        path.terrain.(tint(cues, kind)) data-name=(name) d=(squares.iter().map(|[x, y]| format!("M{x},{}h1v-1h-1z", depth - y)).collect::<String>()) {}
                    } @else {
                        rect.terrain.(tint(cues, kind)) data-name=(name) x=(from[0]) y=(depth - to[1]) width=(to[0] - from[0]) height=(to[1] - from[1]) {}
                    }
                } @else if let Cue::Objective { name, at, radius, owner, .. } = cue {
                    circle.objective.(owner.map_or("nobody", side_colour)) data-name=(name) cx=(at[0]) cy=(depth - at[1]) r=(radius) {}
                }
            }
            @if let Some(over) = over { (over(depth)) }
            g.traces {}
            @for cue in units(cues) {
                @if let Cue::Unit { unit, side, name, shape, at: spot, is_late, squares, facing, .. } = cue {
                    g.unit.mark.late[*is_late].(side_colour(*side)) data-unit=(unit) style={ "transform:" (at(*spot)) } {
                        title { (name) }
                        @let turned = facing_of(cues, *unit);
                        @let drawn = if *squares > 0 { line_of(*squares, 1.0 / mark) } else { [outline(*shape), if turned.is_some() && !is_grid { FRONT } else { "" }].concat() };
                        path d=(drawn) style=[turned.or(is_grid.then_some(*facing)).map(|own| format!("rotate:{own}deg"))] {}
                    }
                }
            }
            g.leaders {}
            @if has_scale { (scale(cues, (width, depth), margin)) }
            @for cue in cues {
                @if let Cue::Unit { unit, side, shape: Shape::Foot | Shape::Horse | Shape::Gun | Shape::Ship, at: [x, y], .. } = cue {
                    (label(side_colour(*side), Some(*unit), [*x, depth - y], &(unit + 1).to_string()))
                }
            }
            @for (letter, cue) in features(cues) {
                @let spot = match *cue {
                    Cue::Terrain { ref squares, .. } if is_grid => squares.first().map_or([0.0; 2], |[x, y]| [x + 0.5, y + 0.5]),
                    Cue::Terrain { ref outlines, .. } if let Some(own) = outlines.first() => {
                        let top = own.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or_default();
                        let middle = |axis: usize| own.iter().map(|corner| corner[axis]).sum::<f64>() / own.len() as f64;
                        [0, 1].map(|axis| 0.3 * middle(axis) + 0.7 * top[axis])
                    }
                    // A unit that stands on a thin feature would hide a letter inside it.
                    Cue::Terrain { from, to, .. } if to[1] - from[1] < 2.0 * mark => [from[0] - 0.6 * mark, (from[1] + to[1]) / 2.0],
                    Cue::Terrain { from, to, .. } => [from[0] + 0.6 * mark, to[1] - 0.75 * mark],
                    Cue::Objective { at, radius, .. } => [at[0], at[1] - radius + 0.8 * mark],
                    _ => [0.0; 2],
                };
                @let letter = label("letter", None, [spot[0], depth - spot[1]], &letter);
                @if let Cue::Objective { name, .. } = cue { g data-objective=(name) { (letter) } } @else { (letter) }
            }
        }
    }
}

/// What the letters and the shapes mean.
pub fn key(cues: &[Cue], found: &[&Cue]) -> Markup {
    let found = distinct(found.iter().filter_map(|cue| match cue {
        Cue::Terrain { kind, .. } => Some(kind),
        _ => None,
    }));
    html! {
        ul.legend {
            @for (shape, name) in [(Shape::Foot, "foot"), (Shape::Horse, "horse"), (Shape::Gun, "guns"), (Shape::Ship, "ship, pointing ahead"), (Shape::Leader, "commander")] {
                @if cues.iter().any(|cue| matches!(cue, Cue::Unit { shape: own, .. } if *own == shape)) {
                    li { svg.shape viewBox=(if shape == Shape::Leader { "-.7 -2.8 2.6 2.6" } else { "-1.3 -1.3 2.6 2.6" }) { path d=(outline(shape)) {} } (name) }
                }
            }
            @if cues.iter().any(|cue| matches!(cue, Cue::Zone { .. })) { li { i.zoning {} "where a side may deploy" } }
            @for kind in found { li { i.swatch.(tint(cues, kind)) {} (kind) ", once it is found" } }
            @for (letter, cue) in features(cues) {
                @if let Cue::Terrain { name, kind, .. } = cue {
                    li { i.swatch.(tint(cues, kind)) {} span { b { (letter) } " " (name) " (" (kind) ")" } }
                } @else if let Cue::Objective { name, value, .. } = cue {
                    li { i.ring {} span { b { (letter) } " " (name) " (objective, " (counted(value, "point")) ")" } }
                }
            }
        }
    }
}

pub fn set_up(cues: &[Cue], sides: &[String; 2], has_scale: bool) -> Markup {
    let army = |own: usize| {
        cues.iter().filter_map(move |cue| match cue {
            Cue::Unit { unit, side, name, group, is_late, shape, .. }
                if *side == own && *shape != Shape::Leader =>
            {
                Some((group, unit + 1, name, *is_late))
            }
            _ => None,
        })
    };
    html! {
        figure { div.chart { (map(cues, Layers { has_scale, ..Layers::default() })) (key(cues, &[])) } }
        div.pair {
            @for (side, name) in sides.iter().enumerate() {
                div {
                    h3 { i.swatch.(side_colour(side)) {} (name) }
                    @for group in distinct(army(side).map(|(group, ..)| group)) {
                        p.roster {
                            @if group != name { em { (group) ": " } }
                            @for (position, (_, number, name, is_late)) in army(side).filter(|unit| unit.0 == group).enumerate() {
                                @if position > 0 { ", " }
                                b { (number) } "\u{a0}" (name) @if is_late { " (arrives later)" }
                            }
                        }
                    }
                }
            }
        }
    }
}
