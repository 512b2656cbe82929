//! Edits of a scenario's units, terrain and objectives.

use super::Thing;
use super::editor::{Editor, is_gone, typed};
use crate::game::{Cue, Shape, Spot};
use crate::input::{Holds, KeyPath, List, Node, Problem, Spreadsheet, Value, look_up, loosely};

/// A list, and a position in it.
type Row<'a> = (&'a str, usize);

fn path_of(list: &str) -> KeyPath {
    KeyPath::of(["scenario", list])
}

fn row_path((list, row): Row<'_>) -> KeyPath {
    path_of(list).join((row + 1).to_string())
}

fn number(value: f64) -> Node {
    typed(&((value * 100.0).round() / 100.0 + 0.0).to_string())
}

fn form(editor: &Editor<'_>, list: &str) -> Result<&'static List, Problem> {
    editor
        .good
        .study
        .system
        .form
        .lists
        .iter()
        .copied()
        .find(|own| own.key == list)
        .ok_or_else(is_gone)
}

/// Writes a list into the study with a row for each thing, unless it is there so. Returns its rows.
pub fn spell_out(editor: &mut Editor<'_>, list: &str) -> Result<Vec<Node>, Problem> {
    let (written, good) = (editor.text.tree(), editor.good);
    if let Some(rows) = good.own_rows(&written, list) {
        return Ok(rows.to_vec());
    }
    if good.files.written()?.get("scenario") != written.get("scenario")
        && good.files != editor.files
    {
        return Err(Problem::new("the table cannot be changed while the scenario has an error")
            .help("mend it, or undo"));
    }
    let (mut rows, mut brigades) =
        (good.rows(&written, list).to_vec(), good.study.brigades.clone());
    if list == "units" {
        // What a brigade gives stays its own, so that a variant which changes it still reaches its units.
        for (row, brigade) in
            (0..rows.len()).flat_map(|row| brigades.iter().map(move |own| (row, own)))
        {
            let row = &mut rows[row];
            if row.get("brigade") == brigade.get("name") && row.get("side") == brigade.get("side") {
                for own in brigade
                    .entries()
                    .iter()
                    .filter(|own| !["side", "name"].contains(&own.key.as_str()))
                {
                    (row.get(&own.key) == Some(&own.node)).then(|| row.remove(&own.key));
                }
            }
        }
        if brigades.iter_mut().filter_map(|own| own.remove("count")).count() > 0 {
            editor.set(&path_of("brigades"), &Node::list(brigades))?;
        }
    }
    editor.set(&path_of(list), &Node::list(rows.clone())).map(|()| rows)
}

/// Writes down where each unit that has no place is drawn, or it would be lined up afresh when another moves.
/// Those that a player deploys are left to him.
fn fix_places(editor: &mut Editor<'_>) -> Result<(), Problem> {
    let (rows, good) = (spell_out(editor, "units")?, editor.good);
    for cue in good.set_up.iter().filter(|_| !good.is_unplaced()) {
        let &Cue::Unit { ref name, side, at: drawn, shape, .. } = cue else { continue };
        let row = position_in(&rows, name, Some(&good.resolved.sides[side]))
            .filter(|_| shape != Shape::Leader);
        if let Some(row) = row.filter(|&own| {
            rows[own].get("x").is_none()
                && !(rows[own].get("beside").is_none() && has_a_zone(editor, side))
        }) {
            let (path, place) = (
                row_path(("units", row)),
                if good.tabletop.is_a_grid { good.compiled.game.coordinates(drawn) } else { drawn },
            );
            editor.unset(&path.join("beside"));
            at(place).iter().try_for_each(|(key, value)| editor.set(&path.join(*key), value))?;
        }
    }
    Ok(())
}

fn has_a_zone(editor: &Editor<'_>, own: usize) -> bool {
    editor.good.set_up.iter().any(|cue| matches!(cue, Cue::Zone { side, .. } if *side == own))
}

/// What the map draws of it.
fn cue<'a>(editor: &Editor<'a>, thing: &Thing) -> Result<&'a Cue, Problem> {
    let is_it = |cue: &&Cue| match (thing, cue) {
        (Thing::Unit(own), Cue::Unit { unit, .. }) => own == unit,
        (Thing::Terrain(own), Cue::Terrain { name, .. })
        | (Thing::Objective(own), Cue::Objective { name, .. }) => own == name,
        _ => false,
    };
    editor.good.set_up.iter().find(is_it).ok_or_else(is_gone)
}

fn position_in(rows: &[Node], name: &str, side: Option<&String>) -> Option<usize> {
    let has = |row: &Node, key| row.get(key).map(Node::plain);
    let is_it = |row: &Node| {
        has(row, "name").is_some_and(|own| own == name)
            && side.zip(has(row, "side")).is_none_or(|(a, b)| loosely(a) == loosely(&b))
    };
    rows.iter().position(is_it)
}

fn row_among(editor: &Editor<'_>, thing: &Thing, written: &Node) -> Result<Row<'static>, Problem> {
    let (list, name, side) = match cue(editor, thing)? {
        Cue::Unit { name, side, .. } => ("units", name, Some(&editor.good.resolved.sides[*side])),
        Cue::Terrain { name, .. } => ("terrain", name, None),
        Cue::Objective { name, .. } => ("objectives", name, None),
        _ => return Err(is_gone()),
    };
    Ok((list, position_in(editor.good.rows(written, list), name, side).ok_or_else(is_gone)?))
}

pub fn row_of(editor: &Editor<'_>, thing: &Thing) -> Result<Row<'static>, Problem> {
    row_among(editor, thing, &editor.text.tree())
}

pub fn set_cell(
    editor: &mut Editor<'_>,
    row: Row<'_>,
    key: &str,
    text: &str,
) -> Result<(), Problem> {
    let column =
        form(editor, row.0)?.columns.iter().find(|own| own.key == key).ok_or_else(is_gone)?;
    spell_out(editor, row.0)?.get(row.1).ok_or_else(is_gone)?;
    let (path, text) = (row_path(row).join(key), text.trim());
    let is_a_name = matches!(column.holds, Holds::Name | Holds::NameFrom(_))
        && !(["points", "between"].contains(&key) && text.starts_with('['));
    // A number that is a name reads the same either way, unless it is like 007.
    match is_a_name
        && !text.is_empty()
        && !(typed(text).as_number().is_some_and(|own| own.fract() == 0.0)
            && typed(text).plain() == text)
    {
        true => editor.set(&path, &Node::text(text)),
        false => editor.set_typed(&path, text),
    }
}

pub fn remove(editor: &mut Editor<'_>, row: Row<'_>) -> Result<(), Problem> {
    if row.0 == "units" {
        fix_places(editor)?;
    }
    let rows = spell_out(editor, row.0)?;
    match rows.len() {
        // With no rows under headings, a base's list would come back.
        1 if row.1 == 0 => editor.set(&path_of(row.0), &Node::list([])),
        _ => editor.text.unset(&row_path(row)).ok_or_else(is_gone),
    }
}

/// They replace the units of the sides that they name, or all of another list.
pub fn paste(editor: &mut Editor<'_>, list: &str, side: &str, text: &str) -> Result<(), Problem> {
    let given: &[&str] = if list == "units" { &["side"] } else { &[] };
    let sheet = Spreadsheet { name: "what you pasted", bytes: text.as_bytes(), sheet: None, given };
    let mut pasted = sheet.read(form(editor, list)?, &mut editor.warnings)?.items().to_vec();
    for row in pasted.iter_mut().filter(|row| list == "units" && row.get("side").is_none()) {
        let cells = row.entries().iter().map(|own| (own.key.as_str(), own.node.clone()));
        *row = Node::table([("side", Node::text(side))].into_iter().chain(cells));
    }
    let side_of = |row: &Node| row.get("side").map(|own| loosely(&own.plain()));
    let old = spell_out(editor, list)?;
    let replaced = old
        .iter()
        .enumerate()
        .filter(|(_, row)| pasted.iter().any(|own| side_of(own) == side_of(row)));
    pasted.iter().try_for_each(|row| editor.text.push(&path_of(list), row)).ok_or_else(is_gone)?;
    replaced
        .rev()
        .try_for_each(|(row, _)| editor.text.unset(&row_path((list, row))))
        .ok_or_else(is_gone)
}

fn new_name(rows: &[Node], stem: &str) -> (&'static str, Node) {
    let mut names = (1..).map(|own: u32| format!("{} {own}", stem.replace('_', " ")));
    (
        "name",
        Node::text(
            names
                .find(|own| position_in(rows, own, None).is_none())
                .expect("there is no end of numbers"),
        ),
    )
}

fn at([x, y]: [f64; 2]) -> [(&'static str, Node); 2] {
    [("x", number(x)), ("y", number(y))]
}

/// It joins the last brigade of its side, as alone it would have dice of its own.
pub fn add_unit(
    editor: &mut Editor<'_>,
    side: &str,
    troop: &str,
    place: Option<[f64; 2]>,
) -> Result<(), Problem> {
    place.iter().try_for_each(|_| fix_places(editor))?;
    let rows = spell_out(editor, "units")?;
    let last = rows
        .iter()
        .rfind(|row| row.get("side").is_some_and(|own| loosely(&own.plain()) == loosely(side)));
    let brigade = last.and_then(|row| Some(("brigade", row.get("brigade")?.clone())));
    let own = [
        ("side", Node::text(side)),
        new_name(&rows, side),
        (editor.good.tabletop.troop_key, Node::text(troop)),
    ];
    let row = Node::table(own.into_iter().chain(brigade).chain(place.into_iter().flat_map(at)));
    editor.text.push(&path_of("units"), &row).ok_or_else(is_gone)
}

pub fn add(
    editor: &mut Editor<'_>,
    list: &str,
    (side, kind): (&str, &str),
    spots: [Spot; 2],
) -> Result<(), Problem> {
    let (tabletop, [from, to]) =
        (&editor.good.tabletop, spots.map(|own| editor.good.compiled.game.coordinates(own)));
    let (corner, size) = (
        [0, 1].map(|axis| from[axis].min(to[axis])),
        [0, 1].map(|axis| (from[axis] - to[axis]).abs()),
    );
    if list == "terrain" && !tabletop.letters.is_empty() {
        return paint(editor, kind, corner, size);
    }
    form(editor, list)?;
    let rows = spell_out(editor, list)?;
    let name = |stem| new_name(&rows, stem);
    let cells = match list {
        "units" => return add_unit(editor, side, kind, Some(to)),
        "terrain" => {
            let [width, depth] =
                size.map(|own| number(if tabletop.is_a_grid { own + 1.0 } else { own.max(1.0) }));
            [
                &[name(kind), ("kind", Node::text(kind))][..],
                &at(corner),
                &[("width", width), ("depth", depth)],
            ]
            .concat()
        }
        _ => {
            let radius =
                size[0].hypot(size[1]).round().max(if tabletop.is_a_grid { 0.0 } else { 4.0 });
            [
                &[name("objective")][..],
                &at(from),
                &[("radius", number(radius)), ("value", Node::whole(10))],
            ]
            .concat()
        }
    };
    editor.text.push(&path_of(list), &Node::table(cells)).ok_or_else(is_gone)
}

/// On a map of letters. A kind that has none is open ground.
fn paint(
    editor: &mut Editor<'_>,
    kind: &str,
    [x, y]: [f64; 2],
    [width, depth]: [f64; 2],
) -> Result<(), Problem> {
    let letter =
        editor.good.tabletop.letters.iter().find(|own| own.0 == kind).map_or('.', |own| own.1);
    let own = editor.written(&path_of("map")).filter(|own| matches!(own.value, Value::List(_)));
    let map =
        own.as_ref().or(look_up(editor.good.tree(), &path_of("map"))).ok_or_else(is_gone)?.items();
    let painted = |(row, number): (&Node, usize)| {
        let is_in = |column: u32| {
            (x..=x + width).contains(&column.into()) && (y..=y + depth).contains(&(number as f64))
        };
        Node::text(String::from_iter(
            row.plain()
                .chars()
                .zip(1..)
                .map(|(own, column)| if is_in(column) { letter } else { own }),
        ))
    };
    let rows = Vec::from_iter(map.iter().zip((1..=map.len()).rev()).map(painted));
    if own.is_none() {
        return editor.set(&path_of("map"), &Node::list(rows));
    }
    rows.iter().enumerate().try_for_each(|(row, own)| editor.set(&row_path(("map", row)), own))
}

/// Its middle as it is drawn.
fn spot_of(cue: &Cue) -> Spot {
    match *cue {
        Cue::Unit { at, .. } | Cue::Objective { at, .. } => at,
        Cue::Terrain { from, to, .. } => [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0),
        _ => [0.0; 2],
    }
}

pub fn drag(editor: &mut Editor<'_>, thing: &Thing, by: Spot) -> Result<(), Problem> {
    let (good, from) = (editor.good, spot_of(cue(editor, thing)?));
    let [from, to] =
        [from, [from[0] + by[0], from[1] + by[1]]].map(|own| good.compiled.game.coordinates(own));
    // The map shows the last state that had no error, so that is what was dragged.
    let nothing = Node::empty_table();
    let (list, row) = row_among(editor, thing, &nothing)?;
    let shown = &good.rows(&nothing, list)[row];
    shift(editor, thing, shown, [to[0] - from[0], to[1] - from[1]])
}

pub fn step(editor: &mut Editor<'_>, thing: &Thing, by: [i8; 2]) -> Result<(), Problem> {
    let (list, row) = row_of(editor, thing)?;
    let own = spell_out(editor, list)?.swap_remove(row);
    shift(editor, thing, &own, by.map(f64::from))
}

/// To so far from where the row `from` has it.
fn shift(editor: &mut Editor<'_>, thing: &Thing, from: &Node, by: [f64; 2]) -> Result<(), Problem> {
    let (row, drawn) = (row_of(editor, thing)?, cue(editor, thing)?);
    let (is_placed, path) = (
        spell_out(editor, row.0)?[row.1]
            .entries()
            .iter()
            .any(|own| ["x", "beside"].contains(&own.key.as_str())),
        row_path(row),
    );
    if let Cue::Unit { name, side, .. } = drawn {
        fix_places(editor)?;
        let problem = Problem::new(format!(
            "{name} now starts where you have put it, and its player no longer deploys it"
        ));
        let warning = (!is_placed && has_a_zone(editor, *side))
            .then(|| problem.help("to give it back, empty its x and y under Armies"));
        editor.warnings.extend(warning);
    }
    if from.get("between").is_some() {
        let problem =
            Problem::new("this terrain lies between cells, and cannot be moved as a whole");
        return Err(problem.help("change its `between`"));
    }
    if let (Some(_), Cue::Terrain { outlines, .. }) = (from.get("points"), drawn) {
        let corner = |own: &Spot| Node::list([0, 1].map(|axis| number(own[axis] + by[axis])));
        return editor
            .set(&path.join("points"), &Node::list(outlines.iter().flatten().map(corner)));
    }
    let placed = if editor.good.tabletop.is_a_grid {
        editor.good.compiled.game.coordinates(spot_of(drawn))
    } else {
        spot_of(drawn)
    };
    ["x", "y"].into_iter().enumerate().try_for_each(|(axis, key)| {
        editor.set(
            &path.join(key),
            &number(from.get(key).and_then(Node::as_number).unwrap_or(placed[axis]) + by[axis]),
        )
    })
}

pub fn turn(editor: &mut Editor<'_>, thing: &Thing, by: i8) -> Result<(), Problem> {
    let (Some((key, step)), Thing::Unit(unit)) = (&editor.good.tabletop.facing, thing) else {
        return Err(Problem::new("that has no facing under these rules")
            .help("choose a unit, in a game or under a house rule that has fronts"));
    };
    let facing = |cue: &Cue| match *cue {
        Cue::Face { unit: own, facing } | Cue::Unit { unit: own, facing, .. } if own == *unit => {
            Some(facing)
        }
        _ => None,
    };
    let (drawn, row) =
        (editor.good.set_up.iter().rev().find_map(facing).unwrap_or(0), row_of(editor, thing)?);
    let own =
        spell_out(editor, row.0)?[row.1].get(key).and_then(Node::as_number).unwrap_or(drawn.into());
    editor.set(
        &row_path(row).join(key),
        &number((own + f64::from(*step) * f64::from(by)).rem_euclid(360.0)),
    )
}
