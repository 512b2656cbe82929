//! The map, and the tools that draw on it.

use maud::{Markup, html};

use super::View;
use super::armies::list;
use super::controls::{choice, labelled};
use crate::game::{Cue, Side};
use crate::input::{KeyPath, Node, look_up};
use crate::output::report::charts::colour_style;
use crate::output::report::map::{self, Layers};
use crate::study::editing::Opened;

fn depth(good: &Opened) -> Option<f64> {
    good.set_up
        .iter()
        .find_map(|cue| if let Cue::Table { depth, .. } = cue { Some(*depth) } else { None })
}

/// The kinds of terrain that can be drawn.
fn kinds(good: &Opened) -> Vec<&str> {
    let letters = &good.tabletop.letters;
    let all = good.resolved.rules(Side::First).get("terrain").map_or(&[][..], Node::entries);
    match letters.is_empty() {
        true => all.iter().map(|own| own.key.as_str()).collect(),
        false => letters.iter().map(|own| own.0.as_str()).chain(["open"]).collect(),
    }
}

pub fn tools(_: &View<'_>, good: &Opened) -> Markup {
    if good.is_unplaced() {
        return html! { p.note { @if depth(good).is_some() { "Each battle is set up afresh. This is the first, and it cannot be dragged." } @else { "This game has no map." } } };
    }
    let has_objectives = good.tabletop.letters.is_empty();
    let tools = [
        ("move", "Move"),
        ("units", "Add a unit"),
        ("terrain", "Draw terrain"),
        ("objectives", "Add an objective"),
    ];
    html! {
        form.line #tool {
            @for (position, (tool, name)) in tools.into_iter().take(3 + usize::from(has_objectives)).enumerate() {
                label.tool { input type="radio" name="tool" value=(tool) checked[position == 0]; (name) }
            }
        }
        form.line #options {
            span data-tool="units" { (choice("Side", "side", &good.resolved.sides)) " " (choice("Troop", "units", &good.tabletop.troops)) }
            span data-tool="terrain" { (choice("Kind", "terrain", kinds(good))) }
            button type="button" data-tool="units terrain objectives" data-act="add" { "Add at the middle" }
            @if good.tabletop.facing.is_some() {
                button type="button" data-tool="move" data-act="left" { "Turn left" }
                button type="button" data-tool="move" data-act="right" { "Turn right" }
            }
            button type="button" data-tool="move" data-act="remove" { "Remove" }
            span.note data-tool="move" { "Drag, or Tab to a piece and use the arrows, Delete, and [ and ] to turn." }
        }
    }
}

pub fn map(_: &View<'_>, good: &Opened) -> Markup {
    let layers = Layers {
        has_scale: true,
        over: Some(&|_| html! { g #surroundings {} }),
        ..Layers::default()
    };
    html! { div.painted[!good.tabletop.letters.is_empty()].fixed[good.is_unplaced()] { (map::map(&good.set_up, layers)) } (colour_style(&good.resolved.sides)) }
}

pub fn ground(view: &View<'_>, good: &Opened) -> Markup {
    let fields = [("Turns", "turns"), ("Width", "table.width"), ("Depth", "table.depth")];
    html! {
        (map::key(&good.set_up, &[]))
        p.line {
            @for (name, path) in fields {
                @let path = KeyPath::of(["scenario"].into_iter().chain(path.split('.')));
                @if let Some(value) = look_up(good.tree(), &path) { (labelled(view, name, &path, value)) }
            }
        }
        @for (key, title) in [("terrain", "Terrain"), ("objectives", "Objectives")] {
            @if let Some(rows) = list(view, good, key).filter(|_| !good.rows(&view.written, key).is_empty()) { h3 { (title) } (rows) }
        }
    }
}

/// What is drawn about a chosen unit, and the same in words.
pub fn surroundings(good: &Opened, unit: usize) -> (Markup, String) {
    let (own, depth) =
        (good.compiled.game.surroundings(good.study.seed, unit), depth(good).unwrap_or(0.0));
    let drawn = html! {
        @for (class, outlines) in [("in-range", &own.in_range), ("in-sight", &own.in_sight), ("in-a-move", &own.within_a_move)] {
            path.(class) d=(map::outlines(outlines, depth)) {}
        }
    };
    let range = own
        .range
        .map(|own| format!(" Its range of {own} is shaded, and darker where no terrain hides it."));
    let pace = own.pace.map(|own| format!(" The dots are a move of {own} in the open."));
    (drawn, range.into_iter().chain(pace).collect())
}
