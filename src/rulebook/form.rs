//! What a rulebook's scenarios may say.

use sandtable_language::{Domain, Ground, Kind, Library, Rulebook, TerrainKind};

use super::{Texts, forever};
use crate::game::columns::{FIRST_MOVE, Form, SIDES, TURNS, USUAL_TROOP_KEY};
use crate::input::{Column, Holds, List, Problem};
use crate::lists::distinct;
use crate::scenario::{BRIGADES, FORM, GENERATOR, Letter, OBJECTIVES, TERRAIN, UNITS};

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
    "A point of the compass, or degrees clockwise from the north. With none, it has its back to its edge.",
);
const POINTS: Column = Column::new(
    "points",
    Holds::Name,
    "corners, outline",
    "From 3 to 64 corners of a polygon, in order, in place of x, y, width and depth. In a sheet, write 2 15; 8 14; 9 21.",
);
const BETWEEN: Column = Column::new(
    "between",
    Holds::Name,
    "hexsides, borders",
    "In place of x, y, width and depth: the sides of cells that it lies along, each as the x and y of two neighbours. In a sheet, write 3 4 3 5; 3 4 4 4.",
);
const OF_A_PLACE: &[&str] =
    &["x", "y", "beside", "limbered", "hold", "take", "facing", "variation"];
/// The keys of other systems' units, which a rulebook may take for its own.
const SHARED: &[&str] = &["figures", "morale", "roster", "stands"];

/// Those that only rules for an open table make anything of.
const NOT_ON_A_MAP: &[&str] = &["limbered", "wait_until"];
const ARMS: [&str; 3] = ["infantry", "cavalry", "artillery"];

/// What the rulebook's map may be drawn with. If there is none, its ground is laid out in pieces.
pub fn legend(rules: &Rulebook) -> Vec<Letter> {
    let letter = |own: &TerrainKind| {
        own.letter.clone().map(|(letter, name)| Letter { letter, name, kind: own.name.clone() })
    };
    let is_squared = matches!(rules.ground, Ground::Squares { .. });
    rules.terrain.iter().filter(|_| is_squared).filter_map(letter).collect()
}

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
            let mut keys = rules.attributes.iter().flat_map(|own| &own.key);
            let has_parts = keys.any(|own| own.name == key && own.has_parts);
            own_keys.push(Column::new(
                forever(key),
                if has_parts { Holds::Series } else { holds(domain) },
                forever(library.headings(key)),
                "It replaces what its troop has.",
            ));
        }
    }
    let (troops, inventory) = (distinct(library.troops()), &rules.inventory);
    let has_a_map = !legend(rules).is_empty();
    let renamed = |column: Column, key: &Option<String>| match key {
        Some(key) => Column { key: forever(key), also: forever(library.headings(key)), ..column },
        None => column,
    };
    let adapted = |mut column: Column| {
        if column.key == USUAL_TROOP_KEY {
            column.also = forever([column.also, "troop"].join(", "));
            column.holds = match &inventory.troop_chapter {
                Some((chapter, _)) => {
                    Holds::NameFrom(vec![forever(format!("rules.{chapter}"))].leak())
                }
                None if troops == ARMS => column.holds,
                None => Holds::Name,
            };
            column = renamed(column, &inventory.troop_key);
        }
        // A heading that the rulebook has a key for means that key.
        let is_free = |other: &&str| own_keys.iter().all(|own| own.key != other.replace(' ', "_"));
        Column {
            also: forever(Vec::from_iter(column.also.split(", ").filter(is_free)).join(", ")),
            ..column
        }
    };
    let has_a_use = |Column { key, .. }: &Column| match rules.ground {
        Ground::None => !OF_A_PLACE.contains(key),
        _ if has_a_map && SHARED.contains(key) => library.keys().any(|own| own.0 == *key),
        _ => !(has_a_map && NOT_ON_A_MAP.contains(key)),
    };
    let list = |usual: &List, more: &[Column]| -> &'static List {
        let columns = usual.columns.iter().copied().map(adapted).chain(more.iter().copied());
        Box::leak(Box::new(List {
            columns: Vec::from_iter(columns.filter(has_a_use)).leak(),
            ..*usual
        }))
    };
    let of_units = [&[ARRIVES_ON, renamed(FACING, &inventory.facing_key)][..], &own_keys].concat();
    let marks = inventory.troop_key.as_ref().map(|key| &*vec!["name", forever(key)].leak());
    let units = List { marks: marks.unwrap_or(UNITS.marks), ..UNITS };
    let armies = [list(&BRIGADES, &of_units), list(&units, &of_units)];
    let armies = armies.into_iter().filter(|_| !troops.is_empty());
    const MAP: &[(&str, &str)] = &[
        TURNS,
        SIDES,
        FIRST_MOVE,
        ("map", "Up to 64 rows of up to 64 letters, from the north. A full stop is open ground."),
        ("places", "Further letters: each has a letter, a name and a kind of terrain."),
        GENERATOR,
    ];
    const CELLS: &[(&str, &str)] =
        &[TURNS, ("table", "Its width and depth, in cells."), SIDES, FIRST_MOVE, GENERATOR];
    const ON_A_GRID: [&List; 2] = [
        &List { marks: &["kind", "x"], ..TERRAIN },
        &List { marks: &["value", "x"], ..OBJECTIVES },
    ];
    let (keys, places) = match rules.ground {
        Ground::None => (&[TURNS, SIDES, FIRST_MOVE][..], Vec::new()),
        Ground::Inches => (FORM.keys, vec![list(&TERRAIN, &[POINTS]), &OBJECTIVES]),
        _ if has_a_map => (MAP, Vec::new()),
        _ => (CELLS, vec![list(ON_A_GRID[0], &[BETWEEN]), ON_A_GRID[1]]),
    };
    Ok(Box::leak(Box::new(Form {
        keys,
        lists: Vec::from_iter(places.into_iter().chain(armies)).leak(),
    })))
}
