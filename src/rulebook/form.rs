//! What a rulebook's scenarios may say.

use sandtable_language::{Domain, Ground, Kind, Library, Rulebook};

use super::{Texts, forever};
use crate::engine::columns::{FIRST_MOVE, Form, SIDES, TURNS};
use crate::input::{Column, Holds, List, Problem};
use crate::lists::distinct;
use crate::open_table::{Arm, BRIGADES, FORM, OBJECTIVES, TERRAIN, UNITS};

const ARRIVES_ON: Column = Column::new(
    "arrives_on",
    Holds::Number,
    "arrival roll, arrives on a",
    "From the turn that it is due, the least that its brigade's d6 must show for it to arrive.",
);
const FACING: Column = Column::new(
    "facing",
    Holds::Name,
    "faces",
    "A point of the compass, or degrees clockwise from the north.",
);
const POINTS: Column = Column::new(
    "points",
    Holds::Name,
    "corners, outline",
    "The corners of a polygon, in place of x, y, width and depth.",
);
const OF_A_PLACE: &[&str] =
    &["x", "y", "beside", "limbered", "hold", "take", "facing", "variation"];
/// The keys of other systems' units, which a rulebook may take for its own.
const SHARED: &[&str] = &["figures", "morale", "roster", "stands"];

pub fn holds(domain: &Domain) -> Holds {
    match domain.kind {
        Some(Kind::Switch) => Holds::Switch,
        Some(Kind::Whole(_) | Kind::Decimal(_) | Kind::Inches) if domain.words.is_empty() => {
            Holds::Number
        }
        _ => Holds::Name,
    }
}

pub fn form(library: &Library, rules: &Rulebook, texts: &Texts) -> Result<&'static Form, Problem> {
    let mut own_keys: Vec<Column> = Vec::new();
    for (key, domain) in library.keys().filter(|(key, _)| !SHARED.contains(key)) {
        if UNITS
            .keys()
            .into_iter()
            .chain([ARRIVES_ON.key, FACING.key, "file"])
            .any(|own| own == key)
        {
            let declared =
                rules.attributes.iter().flat_map(|own| &own.key).find(|own| own.name == key);
            return Err(Problem::new(format!("every scenario's units already have a key `{key}`"))
                .at(&declared.and_then(|own| texts.origin(own.span)))
                .help("choose another name"));
        }
        if own_keys.iter().all(|own| own.key != key) {
            own_keys.push(Column::new(
                forever(key),
                holds(domain),
                "",
                "It replaces what its troop has.",
            ));
        }
    }
    let troops = distinct(library.troops());
    let adapted = |mut column: Column| {
        if column.key == "arm" && troops != Arm::NAMES {
            column.holds = Holds::Name;
        }
        // A heading that the rulebook has a key for means that key.
        let others = column
            .also
            .split(", ")
            .filter(|other| own_keys.iter().all(|own| own.key != other.replace(' ', "_")));
        let troop = (column.key == "arm").then_some("troop");
        Column { also: forever(Vec::from_iter(others.chain(troop)).join(", ")), ..column }
    };
    let list = |usual: &List, more: &[Column]| -> &'static List {
        let columns = usual.columns.iter().copied().map(adapted).chain(more.iter().copied());
        let columns =
            columns.filter(|own| rules.ground != Ground::None || !OF_A_PLACE.contains(&own.key));
        Box::leak(Box::new(List { columns: Vec::from_iter(columns).leak(), ..*usual }))
    };
    let of_units = [&[ARRIVES_ON, FACING][..], &own_keys].concat();
    let armies = [list(&BRIGADES, &of_units), list(&UNITS, &of_units)];
    let armies = armies.into_iter().filter(|_| !troops.is_empty());
    const CELLS: &[(&str, &str)] =
        &[TURNS, ("table", "Its width and depth, in cells."), SIDES, FIRST_MOVE];
    const ON_A_GRID: [&List; 2] = [
        &List { marks: &["kind", "x"], ..TERRAIN },
        &List { marks: &["value", "x"], ..OBJECTIVES },
    ];
    let (keys, places) = match rules.ground {
        Ground::None => (&[TURNS, SIDES, FIRST_MOVE][..], Vec::new()),
        Ground::Inches => (FORM.keys, vec![list(&TERRAIN, &[POINTS]), &OBJECTIVES]),
        _ => (CELLS, ON_A_GRID.to_vec()),
    };
    Ok(Box::leak(Box::new(Form {
        keys,
        lists: Vec::from_iter(places.into_iter().chain(armies)).leak(),
    })))
}
