//! The order of battle: who is there, where they start and what they have been told to do.

use std::collections::HashMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::scenario::{MOST_TURNS, Place, Table};
use crate::engine::Side;
use crate::ground::Point;
use crate::input::{Cursor, KeyPath, Problem, Setting, choices};

const MOST_UNITS_A_SIDE: usize = 200;
const KEYS: &[&str] = &[
    "side",
    "brigade",
    "name",
    "arm",
    "x",
    "y",
    "limbered",
    "arrives",
    "hold",
    "take",
    "wait_until",
];

/// A position in the scenario's units. The first side's come first, each side in the order written.
pub type UnitId = usize;

choices! {
    pub enum Arm {
        Infantry = "infantry",
        Cavalry = "cavalry",
        Artillery = "artillery",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Go to the place and stay there.
    Hold(Place),
    /// Go to the place, and then use your judgement.
    Take(Place),
}

/// A unit as the scenario gives it. It displays as its name, and serialises as `side/name`.
#[derive(Clone, Debug)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    pub brigade: String,
    pub arm: Arm,
    pub start: Point,
    pub limbered: bool,
    /// The turn at whose start it is placed.
    pub arrives: u16,
    pub order: Option<Order>,
    /// The first turn in which it may move or charge.
    pub wait_until: u16,
    full_name: String,
    /// Its name alone, unless the enemy has a unit of the same name.
    label: String,
}

impl Unit {
    /// Of one of its keys, from the top of a study.
    pub fn path(&self, key: &str) -> KeyPath {
        KeyPath::of(["scenario", "units", &self.label, key])
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.full_name.serialize(serializer)
    }
}

/// Reads `units`, and returns each with the row it came from, for the system to read its own keys.
pub(super) fn read_units<'a>(
    list: &Cursor<'a>,
    sides: &[String; 2],
    table: &Table<'_>,
    places: &[(String, Place)],
    system_keys: &[&str],
) -> Result<Vec<(Unit, Cursor<'a>)>, Problem> {
    let keys = [KEYS, system_keys].concat();
    let mut units = Vec::new();
    for row in list.list()? {
        row.only(&keys)?;
        units.push((read_unit(&row, sides, table, places)?, row));
    }
    units.sort_by_key(|(unit, _)| unit.side);

    for side in Side::BOTH {
        let count = units.iter().filter(|(unit, _)| unit.side == side).count();
        if !(1..=MOST_UNITS_A_SIDE).contains(&count) {
            return Err(list
                .problem(format!("has {count} units for {}", sides[side]))
                .help(format!("give each side from 1 to {MOST_UNITS_A_SIDE} units")));
        }
    }
    check_brigades(&units)?;
    let names: Vec<_> = units.iter().map(|(unit, _)| (unit.side, unit.label.clone())).collect();
    for (id, (unit, row)) in units.iter_mut().enumerate() {
        if names[..id].contains(&names[id]) {
            return Err(row
                .require("name")?
                .problem(format!("is the name of another {} unit", sides[unit.side]))
                .help("give each unit of a side a name of its own"));
        }
        unit.id = id;
        if names.iter().any(|(side, name)| *side != unit.side && *name == unit.label) {
            unit.label.clone_from(&unit.full_name);
        }
    }
    Ok(units)
}

/// A slip in a brigade's name would quietly make a new brigade, with a supply roll of its own.
fn check_brigades<'a>(units: &[(Unit, Cursor<'a>)]) -> Result<(), Problem> {
    let mut spellings = HashMap::new();
    for (unit, row) in units {
        let key = (unit.side as usize, unit.brigade.to_lowercase().replace(' ', ""));
        let written = |row: &Cursor<'a>| row.get("brigade").unwrap_or_else(|| row.clone());
        let (first, first_row) = *spellings.entry(key).or_insert((&unit.brigade, row));
        if *first != unit.brigade {
            return Err(written(row)
                .problem(format!(
                    "is \"{}\", but another unit's brigade is \"{first}\"",
                    unit.brigade
                ))
                .at(&written(first_row).node.origin)
                .help("spell them alike, or give the two brigades names that differ more"));
        }
    }
    Ok(())
}

fn read_unit(
    row: &Cursor<'_>,
    sides: &[String; 2],
    table: &Table<'_>,
    places: &[(String, Place)],
) -> Result<Unit, Problem> {
    let side = Side::read(&row.require("side")?, sides)?;
    let name = row.require("name")?.name()?;
    let arm = row.optional("arm", |arm| Arm::read(arm, ()))?.unwrap_or(Arm::Infantry);
    let limbered = row.optional("limbered", Cursor::switch)?.unwrap_or(false);
    if limbered && arm != Arm::Artillery {
        return Err(row
            .require("limbered")?
            .problem(format!("is set, but {name} is {arm}"))
            .help("only artillery limbers: remove it"));
    }
    let place = |written: &Cursor<'_>| {
        let names: Vec<_> = places.iter().map(|(name, _)| name).collect();
        written.one_of("objective or piece of terrain", &names).map(|position| places[position].1)
    };
    let order = |key| row.get_unless_none(key).as_ref().map(place).transpose();
    let order = match (order("hold")?, order("take")?) {
        (Some(_), Some(_)) => {
            return Err(row
                .problem("has orders both to `hold` and to `take`")
                .help(r#"remove one, or set it to "none""#));
        }
        (hold, take) => hold.map(Order::Hold).or(take.map(Order::Take)),
    };
    let turn = |key| Ok(row.optional(key, |turn| turn.whole(1..=MOST_TURNS))?.unwrap_or(1));
    Ok(Unit {
        id: 0,
        side,
        brigade: row.optional("brigade", Cursor::name)?.unwrap_or_else(|| sides[side].clone()),
        arm,
        start: table.point(row, &name)?,
        limbered,
        arrives: turn("arrives")?,
        order,
        wait_until: turn("wait_until")?,
        full_name: format!("{}/{name}", sides[side]),
        label: name,
    })
}
