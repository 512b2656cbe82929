//! The order of battle: who is there, where they start and what they have been told to do.

use std::collections::HashMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::Needs;
use super::layout::Posting;
use super::places::Table;
use super::reading::MOST_TURNS;
use crate::game::columns::{ARTILLERY, CAVALRY, INFANTRY, USUAL_TROOP_KEY};
use crate::game::{BOTH, Shape, Side, is_placed, seat};
use crate::input::{Cursor, KeyPath, Node, Problem, check_spellings, gather, loosely};
use crate::lists::distinct;
use crate::words::listed;
use sandtable_ground::Point;

/// A generator decides these itself.
const POSTING_KEYS: &[&str] = &[
    "x",
    "y",
    "beside",
    "limbered",
    "arrives",
    "hold",
    "take",
    "wait_until",
    "arrives_on",
    "facing",
];
/// Each system reads some of these, so that one order of battle can serve them all.
const STRENGTH_KEYS: &[&str] = &["figures", "morale", "roster", "stands"];

/// A position in the scenario's units. The first side's come first, each side in the order written.
pub type UnitId = usize;
/// A position in the scenario's brigades.
pub type BrigadeId = usize;

/// Somewhere that an order can name, by its position in the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Objective(usize),
    Terrain(usize),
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
    pub brigade: BrigadeId,
    /// Its row names that.
    pub has_brigade: bool,
    pub shape: Shape,
    pub troop: String,
    pub order: Option<Order>,
    /// Its row also gives the enemy a unit, so no edit can change it alone.
    pub has_a_twin: bool,
    pub(super) name: String,
    /// It takes part only if a generator draws this for its side.
    pub(super) variation: Option<String>,
    /// What its row says for any system.
    pub(super) strengths: Node,
    full_name: String,
    /// Its name alone, unless the enemy has a unit of the same name.
    label: String,
}

/// What setting up needs to know of a unit, under its rules.
#[derive(Clone, Copy, Debug)]
pub struct Outfit {
    /// As victory points count them, so a battery has one.
    pub stands: i32,
    pub is_gun: bool,
    /// The squares that it stands on.
    pub line: i32,
    /// Left to itself, it deploys behind the others.
    pub keeps_back: bool,
}

#[derive(Clone, Debug)]
pub struct Brigade {
    pub side: Side,
    pub name: String,
    pub units: Vec<UnitId>,
}

impl Unit {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Of one of its keys, from the top of a study.
    pub fn path(&self, key: &str) -> KeyPath {
        KeyPath::of([
            "scenario",
            "units",
            if self.has_a_twin { &self.name } else { &self.label },
            key,
        ])
    }

    /// Whether its row has one of the keys that only some systems read.
    pub fn gives(&self, key: &str) -> bool {
        self.strengths.get(key).is_some()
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

/// What reading a unit's row depends on.
pub(super) struct Muster<'a> {
    pub sides: &'a [String; 2],
    pub table: &'a Table<'a>,
    pub places: &'a [(String, Place)],
    pub needs: &'a Needs<'a>,
    pub is_generated: bool,
}

type Mustered<'a> = (Vec<Unit>, Vec<Brigade>, Vec<Posting>, Vec<Cursor<'a>>);

impl Muster<'_> {
    /// Returns the units, their brigades, and each unit's posting and row.
    pub fn read<'a>(&self, list: &Cursor<'a>) -> Result<Mustered<'a>, Problem> {
        let keys = distinct(self.needs.form.keys_of("units").into_iter().chain(["side", "name"]));
        let seated = seat(list, (self.sides, &keys), |row| self.read_sides(row))?;
        check_spellings(
            seated.iter().filter_map(|(_, row)| row.get_unless_none("variation")),
            "variation",
        )?;
        let (brigades, members) = self.read_brigades(&seated)?;
        let read = gather(seated.iter().enumerate().map(|(id, (side, row))| {
            let unit = self.read_unit(row, id, *side, members[id])?;
            Ok((self.read_posting(row, &unit)?, unit))
        }))?;
        let (mut units, mut postings) = (Vec::<Unit>::new(), Vec::new());
        for ((posting, mut unit), (_, row)) in read.into_iter().zip(&seated) {
            for namesake in units.iter_mut().filter(|other| other.name == unit.name) {
                if namesake.side == unit.side {
                    return Err(row
                        .require("name")?
                        .problem(format!("is the name of another {} unit", self.sides[unit.side]))
                        .help("give each unit of a side a name of its own"));
                }
                namesake.label.clone_from(&namesake.full_name);
                unit.label.clone_from(&unit.full_name);
            }
            postings.push(posting);
            units.push(unit);
        }
        Ok((units, brigades, postings, seated.into_iter().map(|(_, row)| row).collect()))
    }

    fn read_sides(&self, row: &Cursor<'_>) -> Result<&'static [Side], Problem> {
        let written = row.require("side")?;
        match (written.node.plain() == BOTH, self.is_generated) {
            (true, true) => Ok(&Side::BOTH),
            (true, false) => Err(written
                .problem("gives both sides this unit, which needs a generator to deploy it")
                .help("give each side a row of its own, or add a `scenario.generator`")),
            _ => Side::read(&written, self.sides).map(Side::alone),
        }
    }

    /// In the order that they first appear, and then each unit's.
    fn read_brigades(
        &self,
        seated: &[(Side, Cursor<'_>)],
    ) -> Result<(Vec<Brigade>, Vec<BrigadeId>), Problem> {
        let (mut brigades, mut members, mut spellings) =
            (Vec::<Brigade>::new(), Vec::new(), HashMap::new());
        let written =
            |unit: UnitId| seated[unit].1.get("brigade").unwrap_or_else(|| seated[unit].1.clone());
        for (unit, &(side, ref row)) in seated.iter().enumerate() {
            let name = row.get_unless_none("brigade").map(|own| own.name()).transpose()?;
            let name = name.unwrap_or_else(|| self.sides[side].clone());
            let brigade =
                *spellings.entry((side as usize, loosely(&name))).or_insert(brigades.len());
            match brigades.get_mut(brigade) {
                None => brigades.push(Brigade { side, name, units: vec![unit] }),
                Some(known) if known.name == name => known.units.push(unit),
                // A slip in the name would quietly make a new brigade, with dice of its own.
                Some(known) => {
                    return Err(written(unit)
                        .problem(format!(
                            "is \"{name}\", but another unit's brigade is \"{}\"",
                            known.name
                        ))
                        .at(&written(known.units[0]).node.origin)
                        .help(
                            "spell them alike, or give the two brigades names that differ more",
                        ));
                }
            }
            members.push(brigade);
        }
        Ok((brigades, members))
    }

    fn read_unit(
        &self,
        row: &Cursor<'_>,
        id: UnitId,
        side: Side,
        brigade: BrigadeId,
    ) -> Result<Unit, Problem> {
        let name = row.require("name")?.name()?;
        let variation = row.get_unless_none("variation");
        if let Some(written) = variation.as_ref().filter(|_| !self.is_generated) {
            return Err(written
                .problem("is for a generator to draw from, and this scenario has none")
                .help("remove it, or add a `scenario.generator`"));
        }
        let keys = distinct(STRENGTH_KEYS.iter().chain(self.needs.unit_keys).copied());
        let strengths = keys.into_iter().filter_map(|key| Some((key, row.node.get(key)?.clone())));
        let (troop, shape) = self.read_troop(row)?;
        Ok(Unit {
            id,
            side,
            brigade,
            has_brigade: row.get_unless_none("brigade").is_some(),
            shape,
            troop,
            order: if self.is_generated { None } else { self.read_order(row)? },
            has_a_twin: row.require("side")?.node.plain() == BOTH,
            variation: variation.as_ref().map(Cursor::name).transpose()?,
            strengths: Node::table(strengths),
            full_name: format!("{}/{name}", self.sides[side]),
            label: name.clone(),
            name,
        })
    }

    fn read_troop(&self, row: &Cursor<'_>) -> Result<(String, Shape), Problem> {
        let Needs { troops, troop_key, .. } = *self.needs;
        // A rulebook that has a key of its own for it has no usual troop.
        if troop_key != USUAL_TROOP_KEY {
            row.require(troop_key)?;
        }
        let names: Vec<_> = troops.iter().map(|(name, _)| name).collect();
        let position = row.optional(troop_key, |written| {
            let bare =
                |name: &str| loosely(name).replace(['-', '_'], "").trim_end_matches('s').to_owned();
            let typed = written.node.plain();
            let is_short_for = |name: &str| {
                let arms = [INFANTRY, CAVALRY, ARTILLERY];
                arms.iter().any(|(arm, also)| {
                    *arm == name && also.split(", ").any(|own| own == loosely(&typed))
                })
            };
            let alike = (names.iter().position(|name| **name == typed))
                .or_else(|| names.iter().position(|name| bare(name) == bare(&typed)))
                .or_else(|| names.iter().position(|name| is_short_for(name)));
            alike.map_or_else(|| written.one_of("troop type", &names), Ok)
        })?;
        Ok(troops[position.unwrap_or(0)].clone())
    }

    /// Degrees clockwise from the north, or a point of the compass.
    fn read_facing(&self, written: &Cursor<'_>) -> Result<u16, Problem> {
        const POINTS: [&str; 8] = [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ];

        let step = self.table.grid.map_or(1, |grid| grid.facing_step() as u16);
        let typed = written.node.plain().parse().ok().filter(|degrees: &u16| *degrees <= 360);
        let (degrees, is_rough) = match (typed, written.text()) {
            (Some(degrees), _) => (degrees % 360, false),
            (None, Ok(word)) => {
                let short = |point: &str| point.split('-').map(|own| &own[..1]).collect::<String>();
                let alike = POINTS
                    .iter()
                    .position(|own| [loosely(own), short(own)].contains(&loosely(word)));
                let point = alike.map_or_else(|| written.one_of("facing", &POINTS), Ok)?;
                (point as u16 * 45, point % 2 == 1 && step == 60)
            }
            (None, Err(_)) => (written.whole(0..=360_u16)? % 360, false),
        };
        if degrees % step != 0 && !is_rough {
            let help = format!("give a multiple of {step} degrees, clockwise from the north");
            return Err(written
                .problem("is not a way that a unit can face on this grid")
                .help(help));
        }
        Ok((degrees + step / 2) / step * step)
    }

    fn read_order(&self, row: &Cursor<'_>) -> Result<Option<Order>, Problem> {
        let place = |written: &Cursor<'_>| {
            let names: Vec<_> = self.places.iter().map(|(name, _)| name).collect();
            written
                .one_of("objective or piece of terrain", &names)
                .map(|position| self.places[position].1)
        };
        let order = |key| row.get_unless_none(key).as_ref().map(place).transpose();
        match (order("hold")?, order("take")?) {
            (Some(_), Some(_)) => Err(row
                .problem("has orders both to `hold` and to `take`")
                .help(r#"remove one, or set it to "none""#)),
            (hold, take) => Ok(hold.map(Order::Hold).or(take.map(Order::Take))),
        }
    }

    fn read_posting(
        &self,
        row: &Cursor<'_>,
        Unit { name, shape, troop, .. }: &Unit,
    ) -> Result<Posting, Problem> {
        let usual = Posting {
            start: Point::AWAY,
            limbered: false,
            arrives: 1,
            arrives_on: 1,
            facing: None,
            deploys: false,
            wait_until: 1,
            takes_part: true,
        };
        if self.is_generated {
            return Ok(usual);
        }
        let limbered = row.switch_at("limbered")?;
        if limbered && *shape != Shape::Gun {
            return Err(row
                .require("limbered")?
                .problem(format!("is set, but {name} is {troop}"))
                .help("only artillery limbers: remove it"));
        }
        let turn = |key| Ok(row.optional(key, |turn| turn.whole(1..=MOST_TURNS))?.unwrap_or(1));
        if turn("wait_until")? > 1 && !self.needs.has.waiting {
            let lacking = ("a unit that waits", "unit.wait_until");
            return Err(self.needs.has_no_rule(&row.require("wait_until")?, lacking, "remove it"));
        }
        Ok(Posting {
            start: if is_placed(row)? { self.table.point(row, name)? } else { Point::AWAY },
            limbered,
            arrives: turn("arrives")?,
            arrives_on: row.optional("arrives_on", |roll| roll.whole(1..=6))?.unwrap_or(1),
            facing: row
                .get_unless_none(self.needs.facing_key)
                .map(|own| self.read_facing(&own))
                .transpose()?,
            wait_until: turn("wait_until")?,
            ..usual
        })
    }
}

/// A sheet often names a brigade on its first row alone, which would split it. `rows` are a side's.
pub(super) fn unbrigaded(rows: &[Cursor<'_>]) -> Option<Problem> {
    let first = rows.iter().position(|row| row.get("brigade").is_some())?;
    let row = rows[first..].iter().find(|row| row.get("brigade").is_none())?;
    Some(
        row.problem("has no `brigade`, so it is in one of its own with any others that have none")
            .help("an empty cell does not repeat the one above: name the brigade on every row"),
    )
}

/// A note of the columns that the system passes over, and one of those that a generator does.
pub(super) fn unused_keys(
    rows: &[Cursor<'_>],
    needs: &Needs<'_>,
    is_generated: bool,
) -> impl Iterator<Item = Problem> {
    let note = |keys: &[&str], who: &str, help: &str| {
        let unused = keys.iter().filter(|key| !needs.unit_keys.contains(key));
        let (names, cells): (Vec<_>, Vec<_>) = unused
            .filter_map(|key| Some((format!("`{key}`"), rows.iter().find_map(|row| row.get(key))?)))
            .unzip();
        let problem = Problem::new(format!("{who} does not use the units' {}", listed(&names)));
        Some(problem.at(&cells.first()?.node.origin).help(help))
    };
    [
        note(
            &[STRENGTH_KEYS, if needs.has.limbers || is_generated { &[] } else { &["limbered"] }]
                .concat(),
            needs.system,
            "nothing needs changing if the army is also meant for another system",
        ),
        note(
            if is_generated { POSTING_KEYS } else { &[] },
            "the generator",
            "it deploys the units afresh for each battle",
        ),
    ]
    .into_iter()
    .flatten()
}
