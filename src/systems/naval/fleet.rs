//! Reads the fleets: each ship's class and place, what it does to each enemy, and how its side wins.

use super::classes::Class;
use super::rules::Rules;
use crate::engine::Side;
use crate::engine::columns::{BESIDE, COUNT, Form, NAME, SIDE, X, Y};
use crate::grid::{Area, Board, Footing, Needs, Rows, Square, Token, UnitId};
use crate::input::Holds::{NameFrom, Word};
use crate::input::{Column, Cursor, KeyPath, List, Problem, gather};
use sandtable_ground::Edge;

pub const NEEDS: Needs = Needs {
    legend: &[('#', "land", "Land")],
    side_keys: &["protects", "escapes_by", "airbase"],
    form: &FORM,
    units: &SHIPS,
};

pub const FORM: Form = Form { keys: Board::KEYS, lists: &[&SHIPS] };

const SHIPS: List = List {
    key: "units",
    columns: &[
        SIDE,
        NAME,
        COUNT,
        Column::new(
            "class",
            NameFrom(&["rules.classes"]),
            "type, ship type, ship class, kind",
            "One of rules.classes.",
        ),
        X,
        Y,
        BESIDE,
        Column::new(
            "heading",
            Word(&[("north", "n"), ("south", "s"), ("east", "e"), ("west", "w")]),
            "facing, course",
            "The way that it starts.",
        ),
    ],
    marks: &["name", "class"],
};

#[derive(Clone, Debug)]
pub struct Ship {
    pub class_name: String,
    pub class: Class,
    /// The first of its side that has the same class.
    pub first_of_class: UnitId,
    pub start: Square,
    pub heading: Edge,
    /// Its side loses when all such are sunk.
    pub is_vital: bool,
    /// What its guns do to each ship, friend or enemy.
    pub guns: Vec<i32>,
}

#[derive(Clone, Debug)]
pub struct Fleet {
    /// The class that it must keep afloat. With none, any ship will do.
    pub protects: Option<String>,
    /// It wins when a vital ship leaves by this edge.
    pub escapes_by: Option<Edge>,
    pub airbase: Option<Area>,
    /// Its ships that are vital, and those that have aircraft.
    pub vitals: Vec<UnitId>,
    pub carriers: Vec<UnitId>,
}

impl Fleet {
    pub fn read(side: &Cursor<'_>, board: &Board, rules: &Rules) -> Result<Self, Problem> {
        Ok(Self {
            protects: side
                .get_unless_none("protects")
                .map(|class| rules.classes.find(&class).map(|(name, _)| name.clone()))
                .transpose()?,
            escapes_by: side.get_unless_none("escapes_by").map(|edge| edge.edge()).transpose()?,
            airbase: side
                .get_unless_none("airbase")
                .map(|place| board.map.read_place(&place))
                .transpose()?,
            vitals: Vec::new(),
            carriers: Vec::new(),
        })
    }
}

pub fn read_ships(
    board: &Board,
    rows: &Rows<'_>,
    rules: &[Rules; 2],
    fleets: &mut [Fleet; 2],
) -> Result<Vec<Ship>, Problem> {
    let classes = board.tokens.iter().zip(&rows.units);
    let classes =
        gather(classes.map(|(token, row)| rules[token.side].classes.find(&row.require("class")?)))?;
    let footing = |(token, (class, _)): (&Token, &&(String, Class))| Footing {
        group: 0,
        width: 1,
        keeps_back: fleets[token.side].protects.as_ref() == Some(class),
    };
    let footings: Vec<_> = board.tokens.iter().zip(&classes).map(footing).collect();
    let starts = board.deploy(
        rows,
        &footings,
        |_, area| area.into(),
        |area| board.map.sight.is_open(area),
    )?;

    let mut ships = Vec::<Ship>::new();
    for (&Token { id, side, .. }, row) in board.tokens.iter().zip(&rows.units) {
        let ((class_name, class), start) = (classes[id].clone(), starts[id]);
        if let Some(other) = ships.iter().position(|other| other.start == start) {
            return Err(row
                .problem(format!(
                    "is in the area {start}, and so is {}: an area holds one ship",
                    board.tokens[other]
                ))
                .at(&rows.units[other].node.origin)
                .help("give one of them another `x` or `y`"));
        }
        if !board.map.sight.is_open(start.into()) {
            return Err(row
                .problem(format!("is on land, at {start}"))
                .help("give it another `x` or `y`, counting from 1 at the south-west corner"));
        }
        let heading =
            row.optional("heading", Cursor::edge)?.unwrap_or(board.edges[side].opposite());
        let is_vital = fleets[side].protects.as_ref().is_none_or(|own| *own == class_name);
        fleets[side].vitals.extend(is_vital.then_some(id));
        fleets[side].carriers.extend(class.aircraft.then_some(id));
        let first_of_class =
            (board.army(side).start..id).find(|&other| ships[other].class_name == class_name);
        ships.push(Ship {
            first_of_class: first_of_class.unwrap_or(id),
            class_name,
            class,
            start,
            heading,
            is_vital,
            guns: vec![0; board.tokens.len()],
        });
    }
    for side in Side::BOTH {
        if fleets[side].vitals.is_empty() {
            return Err(rows.sides[side]
                .require("protects")?
                .problem("is a class of which the side has no ship, so it would start beaten")
                .help("give it one, or protect another class"));
        }
        for (firer, target) in board
            .army(side)
            .flat_map(|firer| board.army(side.enemy()).map(move |target| (firer, target)))
        {
            let pair = [firer, target].map(|ship| ships[ship].class_name.as_str());
            ships[firer].guns[target] = rules[side]
                .damage
                .look_up(pair)
                .ok_or_else(|| hole(rows, pair, [firer, target]))?;
        }
    }
    Ok(ships)
}

fn hole(rows: &Rows<'_>, [firer, target]: [&str; 2], ships: [UnitId; 2]) -> Problem {
    let [own, enemy] =
        ships.map(|ship| rows.units[ship].get("class").and_then(|class| class.node.origin.clone()));
    let path = KeyPath::of(["rules", "damage", firer, target]).to_toml();
    Problem::new(format!(
        "the damage chart has a hole: it does not say what a {firer}'s guns do to a {target}"
    ))
    .at(&own)
    .at(&enemy)
    .help(format!("add {path} = ..., with 0 if they do nothing"))
}
