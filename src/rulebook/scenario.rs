//! Reads a scenario under a rulebook.

use sandtable_language::{
    Exact, Ground, Kind, LINE, NO_TERRAIN, Rulebook, SideValue, Term, Type, Value,
};

use super::reading::{read_parts, read_value};
use super::side_keys::{read_places, read_words, side_keys};
use super::values::{Settings, terrain_words};
use super::{Book, additions, form};
use crate::game::columns::USUAL_TROOP_KEY;
use crate::game::{Setup, Shape, Side, read_side_names};
use crate::input::{Cursor, Node, Problem};
use crate::lists::distinct;
use crate::scenario::{Needs, Outfit, Scenario, Unit};
use crate::words::listed;

const EDGES: [&str; 2] = ["south", "north"];
const USUAL_SIDES: [&str; 2] = ["red", "blue"];
/// Units that have no ground are kept in two lines, out of each other's way.
const ROOM_FOR_ANY_ARMY: i64 = 1000;

impl Book {
    /// What a scenario has unless it says otherwise.
    pub fn usual_scenario(&self) -> Node {
        let (rules, has_ground) = (&self.rules, self.rules.ground != Ground::None);
        let names: Vec<_> = match &rules.sides[..] {
            [] if !has_ground => USUAL_SIDES.to_vec(),
            names => names.iter().map(String::as_str).collect(),
        };
        let side = |(&name, edge)| {
            let edge = has_ground.then(|| ("edge", Node::text(edge)));
            Node::table([("name", Node::text(name))].into_iter().chain(edge))
        };
        let sides = names.first().map(|_| ("sides", Node::list(names.iter().zip(EDGES).map(side))));
        Node::table(sides.into_iter().chain(rules.turns.map(|turns| ("turns", Node::whole(turns)))))
    }

    /// Whether a study must give one.
    pub fn needs_a_scenario(&self) -> bool {
        self.rules.ground != Ground::None
            || !self.rules.troops.is_empty()
            || self.rules.turns.is_none()
    }

    /// The engine always has a table and units. For a game with no ground, this is the scenario with
    /// a table added; and if it has no troops either, a unit for each side.
    pub(super) fn with_a_table(&self, written: &Cursor<'_>) -> Result<Option<Node>, Problem> {
        let names = read_side_names(written)?;
        if !self.rules.sides.is_empty() && self.rules.sides != names {
            return Err(written
                .require("sides")?
                .problem(format!("are not those of {}", self.rules.system))
                .help(format!("call them {}, in that order", listed(&self.rules.sides))));
        }
        if self.rules.ground != Ground::None {
            return Ok(None);
        }
        written.only(&self.form.resolved_keys())?;
        let (mut scenario, mut sides) = (written.node.clone(), Vec::new());
        for (side, edge) in written.list_at("sides")?.iter().zip(EDGES) {
            let own = side_keys(&self.rules).map(|(key, _)| key.name.as_str());
            side.only(&Vec::from_iter(["name", "head_start", "breaks_at"].into_iter().chain(own)))?;
            sides.push(side.node.clone());
            sides.last_mut().expect("it was just added").set("edge", Node::text(edge));
        }
        scenario.set("sides", Node::list(sides));
        scenario.set(
            "table",
            Node::table(["width", "depth"].map(|key| (key, Node::whole(ROOM_FOR_ANY_ARMY)))),
        );
        match written.get("units") {
            Some(units) => {
                units.list()?.iter().try_for_each(|row| row.only(&self.form.keys_of("units")))?
            }
            None if self.rules.troops.is_empty() => {
                let unit = |name| Node::table(["side", "name"].map(|key| (key, Node::text(name))));
                scenario.set("units", Node::list(names.iter().map(unit)));
            }
            None => {}
        }
        Ok(Some(scenario))
    }

    /// With the row of each unit. It adds each side's keys to its `settings`.
    pub(super) fn scenario<'a>(
        &self,
        study: &Setup<'a>,
        settings: &mut [Settings; 2],
        warnings: &mut Vec<Problem>,
    ) -> Result<(Scenario, Vec<Cursor<'a>>), Problem> {
        let (book, sides) = (&**settings[0].rules, study.scenario.list_at("sides")?);
        let added =
            settings.iter().flat_map(|own| &own.added.troops).map(|(name, _)| name.as_str());
        let troops =
            self.library.troops().chain(added).map(|name| (name.to_owned(), shape_of(book, name)));
        let mut troops = distinct(troops);
        troops.extend(troops.is_empty().then(|| (String::new(), Shape::Foot)));
        let names = Vec::from_iter(troops.iter().map(|(name, _)| name.as_str()));
        for ((own, row), rules) in settings.iter_mut().zip(&sides).zip(&study.rules) {
            additions::check_charts(book, rules, &names)?;
            read_words(book, row, &names, &mut own.values)?;
        }
        let inventory = &self.rules.inventory;
        let troop_key = self
            .form
            .keys_of("units")
            .into_iter()
            .find(|own| inventory.troop_key.as_deref() == Some(own));
        let needs = Needs {
            system: &book.system,
            form: self.form,
            ground: book.ground,
            rules: settings.each_ref().map(|own| &own.ground),
            legend: &form::legend(book),
            troops: &troops,
            troop_key: troop_key.unwrap_or(USUAL_TROOP_KEY),
            facing_key: inventory.facing_key.as_deref().unwrap_or("facing"),
            unit_keys: &Vec::from_iter(self.library.keys().map(|(key, _)| key)),
            side_keys: &Vec::from_iter(side_keys(book).map(|(key, _)| key.name.as_str())),
            has: book.has,
            has_objectives: book.locals.iter().any(|own| own.ty == Type::Objective),
            appearing: &appearing(book, settings, &study.rules),
        };
        let outfit = |unit: &Unit, row: &Cursor<'_>| self.outfit(settings, unit, row);
        let (scenario, rows) = Scenario::read(study, &needs, outfit, warnings)?;
        for (own, row) in settings.iter_mut().zip(&sides) {
            read_places(book, row, &scenario, &mut own.values)?;
        }
        Ok((scenario, rows))
    }

    fn outfit(
        &self,
        settings: &[Settings; 2],
        unit: &Unit,
        row: &Cursor<'_>,
    ) -> Result<Outfit, Problem> {
        let (book, values) = (&**settings[0].rules, settings.each_ref().map(|own| &own.values[..]));
        let Equipment { troop, attributes, .. } = self.equip(settings, unit, row)?;
        // A column, or else what an entry starts as.
        let own = |name| {
            let column = book.attributes.iter().position(|own| own.name == name);
            column.map(|own| attributes[own].clone()).or_else(|| {
                let (entry, mut exact) = (
                    book.entries.iter().find(|own| own.name == name)?,
                    Exact::new(book, values, unit.side.into()),
                );
                exact.equip(troop, &Vec::from_iter(attributes.iter().cloned().map(Some))).ok()?;
                exact.constant(&entry.initial).ok()
            })
        };
        let count = |name, least| {
            own(name)
                .and_then(|own| own.number())
                .map_or(1, |own| own.digits().clamp(least, 10_000) as i32)
        };
        let is_gun = own("is_gun").is_some_and(|own| own.is_yes());
        let mut named = side_keys(book).filter(|(key, _)| key.holds == SideValue::Troop);
        Ok(Outfit {
            stands: if is_gun { 1 } else { count("stands", 0) },
            is_gun,
            line: if book.has.lines { count(LINE, 1) } else { 1 },
            keeps_back: named
                .any(|(_, own)| values[unit.side][own] == Value::Word(unit.troop.as_str().into())),
        })
    }

    pub(super) fn equip(
        &self,
        settings: &[Settings; 2],
        unit: &Unit,
        row: &Cursor<'_>,
    ) -> Result<Equipment, Problem> {
        let (book, values) = (&**settings[0].rules, settings.each_ref().map(|own| &own.values[..]));
        let added = settings[unit.side].added.troops.iter().find(|(name, _)| *name == unit.troop);
        let troop = book.troops.iter().position(|(troop, _)| *troop == unit.troop);
        let Some(troop) = troop.or((book.troops.is_empty() || added.is_some()).then_some(0)) else {
            let (whose, help) = match self.library.troops().any(|own| own == unit.troop) {
                true => (
                    "of a house rule that is not in force here",
                    "name the house rule for the whole study, or field the unit only in the variant that has it",
                ),
                false => (
                    "that only the other side's rules have",
                    "add it under `rules`, for both sides",
                ),
            };
            return Err(row.problem(format!("is {}, a troop type {whose}", unit.troop)).help(help));
        };
        let (mut own, mut parts) = (Vec::new(), Vec::new());
        for (position, attribute) in book.attributes.iter().enumerate() {
            own.push(
                match attribute.key.as_ref().and_then(|key| Some((key, row.get(&key.name)?))) {
                    Some((key, written)) if key.has_parts => {
                        parts.push((position, read_parts(&key.domain, &written)?));
                        parts.last().map(|(_, own)| Value::whole(own.iter().sum::<i64>()))
                    }
                    Some((key, written)) => Some(read_value(&key.domain, &written)?),
                    None => added.and_then(|(_, cells)| cells.get(&attribute.name).cloned()),
                },
            );
        }
        let attributes = Exact::new(book, values, unit.side.into()).equip(troop, &own);
        Ok(Equipment { troop, attributes: attributes.map_err(|error| self.problem(error))?, parts })
    }
}

/// What a unit has from its troop and its row.
pub struct Equipment {
    pub troop: usize,
    pub attributes: Vec<Value>,
    /// Each attribute that its row gives in parts, with those.
    pub parts: Vec<(usize, Vec<i64>)>,
}

/// The kinds of terrain that a step lays by name, or that a column of terrain holds.
fn appearing(book: &Rulebook, settings: &[Settings; 2], rules: &[Cursor<'_>; 2]) -> Vec<String> {
    let mut kinds = book.laid.clone();
    for side in Side::BOTH {
        for (parameter, value) in book.parameters.iter().zip(&settings[side].values) {
            let (Some(Kind::Bands(columns)), Value::Bands(bands)) = (&parameter.domain.kind, value)
            else {
                continue;
            };
            let of_terrain = (1..)
                .zip(columns)
                .filter(|(_, own)| own.domain.words == sandtable_language::terrain_words());
            let cells =
                of_terrain.flat_map(|(column, _)| bands.0.iter().map(move |row| row[column]));
            kinds.extend(
                cells.map(|cell| terrain_words(&rules[side]).swap_remove(cell.digits() as usize)),
            );
        }
    }
    distinct(kinds.into_iter().filter(|kind| kind != NO_TERRAIN))
}

/// How a troop is drawn: as its `shape` says, or else as its name suggests.
fn shape_of(book: &Rulebook, troop: &str) -> Shape {
    // One that a study has added is drawn as the first is.
    let added = book.inventory.troop_chapter.as_ref().map(|_| 0);
    let position = book.troops.iter().position(|(own, _)| own == troop).or(added);
    let shape = book.attributes.iter().find(|own| own.name == "shape").zip(position);
    let word = match shape.map(|(own, position)| &own.by_troop[position].term) {
        Some(Term::Constant(Value::Word(shape))) => shape,
        _ => troop,
    };
    let is_among = |names: &[&str]| {
        word.split(['-', '_']).any(|part| names.contains(&part.trim_end_matches('s')))
    };
    if is_among(&["gun", "artillery", "cannon"]) {
        Shape::Gun
    } else if is_among(&["horse", "cavalry", "dragoon", "knight"]) {
        Shape::Horse
    } else if is_among(&["ship"]) {
        Shape::Ship
    } else {
        Shape::Foot
    }
}
