//! Reads a scenario under a rulebook.

use sandtable_language::{Exact, Ground, Rulebook, Term, Value};

use super::Book;
use super::values::{Settings, chapter, read_value, usual_chapter};
use crate::engine::{Setup, Side, read_side_names};
use crate::input::{Cursor, Node, Problem};
use crate::open_table::{Arm, CommonRules, Extension, Needs, Outfit, Scenario, TableRules, Unit};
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
            side.only(&["name", "head_start", "breaks_at"])?;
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

    pub(super) fn scenario<'a>(
        &self,
        study: &Setup<'a>,
        settings: &[Settings; 2],
        warnings: &mut Vec<Problem>,
    ) -> Result<(Scenario, Vec<Cursor<'a>>), Problem> {
        let (book, values) = (&**settings[0].rules, settings.each_ref().map(|own| &own.values[..]));
        // The table's own code reads these chapters only to set a battle up and to describe it.
        let tables = Side::BOTH.map(|side| TableRules {
            frontage: settings[side].frontage,
            ..chapter(&study.rules[side], "table").unwrap_or_else(|_| usual_chapter("table"))
        });
        let victory = study
            .rules
            .each_ref()
            .map(|rules| chapter(rules, "victory").unwrap_or_else(|_| usual_chapter("victory")));
        let keys: Vec<_> = self.library.keys().map(|(key, _)| key).collect();
        let mut troops: Vec<_> =
            self.library.troops().map(|name| (name.to_owned(), arm_of(book, name))).collect();
        troops.extend(troops.is_empty().then(|| (String::new(), Arm::Infantry)));
        let troops = crate::lists::distinct(troops);
        let needs = Needs {
            system: &book.system,
            rules: Side::BOTH.map(|side| CommonRules {
                table: &tables[side],
                victory: &victory[side],
                terrain: &settings[side].terrain,
                generator: &settings[side].generator,
            }),
            unit_keys: &keys,
            has_first_move: book.has.initiative,
            appearing: &[],
            extension: Some(Extension { form: self.form, ground: book.ground, troops: &troops }),
        };
        // A generator limbers guns, and counts stands to make a retreat's terms.
        let outfit = |unit: &Unit, row: &Cursor<'_>| {
            let (_, attributes) = self.equip(book, values, unit, row)?;
            let own = |name| {
                book.attributes.iter().position(|own| own.name == name).map(|own| &attributes[own])
            };
            let stands = own("stands")
                .and_then(Value::number)
                .map_or(1, |stands| stands.digits().clamp(0, 10_000) as i32);
            Ok(Outfit {
                stands,
                is_gun: own("is_gun").is_some_and(Value::is_yes),
                ..Outfit::default()
            })
        };
        Scenario::read(study, &needs, outfit, warnings)
    }

    /// A unit's troop, and its attributes.
    pub(super) fn equip(
        &self,
        book: &Rulebook,
        values: [&[Value]; 2],
        unit: &Unit,
        row: &Cursor<'_>,
    ) -> Result<(usize, Vec<Value>), Problem> {
        let troop = book.troops.iter().position(|(troop, _)| *troop == unit.troop);
        let Some(troop) = troop.or(book.troops.is_empty().then_some(0)) else {
            return Err(row
                .problem(format!("is {}, a troop type of a house rule that is not in force here", unit.troop))
                .help("name the house rule for the whole study, or field the unit only in the variant that has it"));
        };
        let own = book.attributes.iter().map(|attribute| match &attribute.key {
            Some(key) => row.optional(&key.name, |written| read_value(&key.domain, written)),
            None => Ok(None),
        });
        let attributes = Exact::new(book, values, unit.side.into())
            .equip(troop, &own.collect::<Result<Vec<_>, _>>()?);
        Ok((troop, attributes.map_err(|error| self.problem(error))?))
    }
}

/// How a troop is drawn: as its `shape` says, or else as its name suggests.
fn arm_of(book: &Rulebook, troop: &str) -> Arm {
    let position = book.troops.iter().position(|(own, _)| own == troop);
    let shape = book.attributes.iter().find(|own| own.name == "shape").zip(position);
    let word = match shape.map(|(own, position)| &own.by_troop[position].term) {
        Some(Term::Constant(Value::Word(shape))) => shape,
        _ => troop,
    };
    let is_among = |names: &[&str]| {
        word.split(['-', '_']).any(|part| names.contains(&part.trim_end_matches('s')))
    };
    if is_among(&["gun", "artillery", "cannon"]) {
        Arm::Artillery
    } else if is_among(&["horse", "cavalry", "dragoon", "knight"]) {
        Arm::Cavalry
    } else {
        Arm::Infantry
    }
}
