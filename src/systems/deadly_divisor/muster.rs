//! Reads the armies: who each unit is, where it stands, and what it rolls.

use super::blow::Blow;
use super::rules::{MOST_MEN, Nation, Rules};
use crate::engine::Side;
use crate::engine::columns::{
    ARRIVES, ARTILLERY, BESIDE, BRIGADE, BRIGADE_COUNT, BRIGADE_NAME, COUNT, Form, INFANTRY, NAME,
    SIDE, X, Y, arm,
};
use crate::grid::{Area, Board, Footing, Needs, Rows, Square, Token, UnitId};
use crate::input::Holds::{NameFrom, Number, Word};
use crate::input::{Column, Cursor, List, Problem, Setting, check_spellings, choices, gather};

pub const NEEDS: Needs = Needs {
    legend: &[('w', "woods", "Woods"), ('h', "hill", "Hills"), ('t', "town", "Towns")],
    side_keys: &["nation", "takes"],
    form: &FORM,
    units: &UNITS,
};

pub const FORM: Form = Form { keys: Board::KEYS, lists: &[&BRIGADES, &UNITS] };

const ARM: Column = arm(Word(&[INFANTRY, ARTILLERY]));
const MEN: Column =
    Column::new("men", Number, "figures, figs, strength", "How many it has, one to a square.");
const HOLD: Column =
    Column::new("hold", NameFrom(&["scenario.places"]), "holds", "A place to go to and stay at.");
const UNITS: List = List {
    key: "units",
    columns: &[SIDE, BRIGADE, NAME, COUNT, ARM, MEN, X, Y, BESIDE, ARRIVES, HOLD],
    marks: &["name", "side"],
};
const BRIGADES: List = List {
    key: "brigades",
    columns: &[SIDE, BRIGADE_NAME, BRIGADE_COUNT, ARM, MEN, ARRIVES, HOLD],
    marks: &["name", "side"],
};

choices! {
    pub enum Arm {
        Infantry = "infantry",
        Artillery = "artillery",
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub arm: Arm,
    pub brigade: Option<String>,
    /// The other regiments of its brigade.
    pub sisters: Vec<UnitId>,
    /// As a melee counts them.
    pub men: i32,
    pub level: i32,
    pub range: i32,
    pub charges: bool,
    /// Each against a unit in the open, and against one in cover.
    pub volleys: [Blow; 2],
    pub blows: [Blow; 2],
    pub start: Area,
    pub arrives: u16,
    /// Where `regular` tactics are to keep it.
    pub holds: Option<Area>,
    /// The name of that place.
    pub post: Option<String>,
    /// Its row gives its men, so the rules do not.
    pub has_own_men: bool,
}

/// A side's own, or else the one that it is named after.
pub fn read_nation(side: &Cursor<'_>) -> Result<Nation, Problem> {
    side.optional("nation", |nation| Nation::read(nation, ()))?.map_or_else(
        || {
            Nation::read(&side.require("name")?, ()).map_err(|_| {
                side.problem("has no `nation`")
                    .help(r#"add nation = "british" or nation = "american""#)
            })
        },
        Ok,
    )
}

/// So many squares about a `middle` one, along a `step`. An odd man goes on the far end.
#[inline]
pub fn line(middle: Square, step: Square, squares: i32) -> Area {
    Area { min: middle - step * ((squares - 1) / 2), max: middle + step * (squares / 2) }
}

pub fn read_units(
    board: &Board,
    rows: &Rows<'_>,
    rules: &[Rules; 2],
    nations: [Nation; 2],
) -> Result<Vec<Unit>, Problem> {
    for side in Side::BOTH {
        check_spellings(
            rows.units[board.army(side)].iter().filter_map(|row| row.get_unless_none("brigade")),
            "brigade",
        )?;
    }
    let read =
        |(token, row): (&Token, _)| read_unit(board, row, &rules[token.side], nations[token.side]);
    let mut units = gather(board.tokens.iter().zip(&rows.units).map(read))?;
    place(board, rows, &mut units)?;
    for (id, token) in board.tokens.iter().enumerate() {
        let unit = &units[id];
        if let Some(other) = units[..id].iter().position(|other| {
            other.arrives.max(unit.arrives) == 1 && other.start.distance(unit.start) == 0
        }) {
            return Err(rows.units[id]
                .problem(format!(
                    "would stand on {}, and {} on {}: two men cannot share a square",
                    unit.start, board.tokens[other], units[other].start
                ))
                .at(&rows.units[other].node.origin)
                .help("move one of them; `x` and `y` are a regiment's middle man"));
        }
        let is_brigaded = |unit: &Unit| unit.arm == Arm::Infantry && unit.brigade.is_some();
        let is_a_sister = |&other: &UnitId| {
            other != id
                && is_brigaded(unit)
                && is_brigaded(&units[other])
                && units[other].brigade == unit.brigade
        };
        units[id].sisters = board.army(token.side).filter(is_a_sister).collect();
    }
    Ok(units)
}

/// Each is in line along its own edge.
fn place(board: &Board, rows: &Rows<'_>, units: &mut [Unit]) -> Result<(), Problem> {
    let footing = |unit: &Unit| Footing {
        group: units.iter().position(|first| first.brigade == unit.brigade).unwrap_or(0),
        width: if unit.arm == Arm::Artillery { 1 } else { unit.men },
        keeps_back: unit.arrives > 1,
    };
    let footings: Vec<_> = units.iter().map(footing).collect();
    let covers = |unit: UnitId, middle| {
        line(middle, Square::step(board.edges[board.side_of(unit)]).across(), footings[unit].width)
    };
    for (id, middle) in board.deploy(rows, &footings, covers, |_| true)?.into_iter().enumerate() {
        let start = covers(id, middle);
        if !board.map.holds(start) {
            return Err(rows.units[id]
                .problem(format!("would stand on {start}, which is partly off the map"))
                .help("move it in; `x` and `y` are its middle man, and it is in line along its own edge"));
        }
        units[id].start = start;
    }
    Ok(())
}

/// It has yet to be placed.
fn read_unit(
    board: &Board,
    row: &Cursor<'_>,
    rules: &Rules,
    nation: Nation,
) -> Result<Unit, Problem> {
    let arm = row.optional("arm", |arm| Arm::read(arm, ()))?.unwrap_or(Arm::Infantry);
    let (is_gun, troops) = (arm == Arm::Artillery, rules.of(nation));
    let men = row.optional("men", |men| men.whole(1..=MOST_MEN))?.unwrap_or(if is_gun {
        rules.artillery.crew
    } else {
        rules.regiment.men
    });
    let (firers, divisor) = if is_gun {
        (rules.artillery.fires_as, rules.british.fire_divisor)
    } else {
        (men, troops.fire_divisor)
    };
    Ok(Unit {
        arm,
        brigade: row.get_unless_none("brigade").as_ref().map(Cursor::name).transpose()?,
        sisters: Vec::new(),
        men,
        level: troops.morale,
        range: if is_gun { rules.artillery.range } else { rules.regiment.range },
        charges: !is_gun || rules.artillery.charges,
        volleys: [false, true].map(|cover| rules.blow(firers, divisor, cover)),
        blows: [false, true].map(|cover| rules.blow(men, troops.melee_divisor, cover)),
        start: Area::AWAY,
        arrives: row.optional("arrives", |turn| turn.whole(1..=Board::MOST_TURNS))?.unwrap_or(1),
        post: row.get_unless_none("hold").map(|place| place.node.plain()),
        has_own_men: row.get("men").is_some(),
        holds: row.get_unless_none("hold").map(|place| board.map.read_place(&place)).transpose()?,
    })
}
