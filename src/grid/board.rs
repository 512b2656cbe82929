//! The parts of a scenario that any game on squares has: sides, turns, a map, and units' names.

use std::fmt;
use std::ops::Range;

use serde::{Serialize, Serializer};

use super::{Legend, Map};
use crate::engine::columns::{FIRST_MOVE, Form, SIDES, TURNS};
use crate::engine::{Account, Encounter, Named, Outline, Side, Vocabulary, read_side_names, seat};
use crate::input::{Cursor, KeyPath, List, Problem};
use sandtable_ground::Edge;

/// A position in the scenario's units. The first side's come first, each side in the order written.
pub type UnitId = usize;

/// Who a unit is. It displays as its name, and serialises as `side/name`.
#[derive(Clone, Debug)]
pub struct Token {
    pub id: UnitId,
    pub side: Side,
    pub name: String,
    full_name: String,
    /// Whether the enemy has a unit of the same name.
    has_a_namesake: bool,
}

impl Token {
    fn label(&self) -> &str {
        if self.has_a_namesake { &self.full_name } else { &self.name }
    }

    /// Of one of its keys, from the top of a study.
    pub fn path(&self, key: &str) -> KeyPath {
        KeyPath::of(["scenario", "units", self.label(), key])
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label())
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.full_name.serialize(serializer)
    }
}

/// What a system reads for itself.
pub struct Needs {
    pub legend: Legend,
    pub side_keys: &'static [&'static str],
    pub form: &'static Form,
    pub units: &'static List,
}

/// What is written for each side and each unit.
pub struct Rows<'a> {
    pub sides: [Cursor<'a>; 2],
    pub units: Vec<Cursor<'a>>,
}

#[derive(Debug)]
pub struct Board {
    pub sides: [String; 2],
    pub edges: [Edge; 2],
    pub turns: u16,
    /// Unless the sides dice for it.
    pub first_move: Option<Side>,
    pub map: Map,
    pub tokens: Vec<Token>,
    armies: [Range<UnitId>; 2],
}

impl Board {
    pub const MOST_TURNS: u16 = 1000;
    /// Of a scenario, apart from its lists of units.
    pub const KEYS: &[(&str, &str)] = &[
        TURNS,
        SIDES,
        FIRST_MOVE,
        ("map", "Rows of letters, from the north."),
        ("places", "Further letters, each with a name and a kind of terrain."),
    ];

    pub fn read<'a>(scenario: &Cursor<'a>, needs: &Needs) -> Result<(Self, Rows<'a>), Problem> {
        scenario.only(&needs.form.resolved_keys())?;
        let (sides, written) = (read_side_names(scenario)?, scenario.require("sides")?.list()?);
        let mut edges = [Edge::North; 2];
        for (row, edge) in written.iter().zip(&mut edges) {
            row.only(&[&["name", "edge"], needs.side_keys].concat())?;
            *edge = row.require("edge")?.edge()?;
        }
        if edges[0] == edges[1] {
            return Err(written[1]
                .require("edge")?
                .problem("is also the other side's home edge")
                .help("give each side an edge of its own"));
        }
        let (tokens, units) = read_tokens(&scenario.require("units")?, &sides, needs)?;
        let split = tokens.partition_point(|token| token.side == Side::First);
        let board = Self {
            turns: scenario.require("turns")?.whole(1..=Self::MOST_TURNS)?,
            first_move: scenario
                .get_unless_none("first_move")
                .map(|side| Side::read(&side, &sides))
                .transpose()?,
            map: Map::read(scenario, needs.legend)?,
            armies: [0..split, split..tokens.len()],
            sides,
            edges,
            tokens,
        };
        Ok((board, Rows { sides: [written[0].clone(), written[1].clone()], units }))
    }

    #[inline(always)]
    pub fn army(&self, side: Side) -> Range<UnitId> {
        self.armies[side].clone()
    }

    #[inline(always)]
    pub fn side_of(&self, unit: UnitId) -> Side {
        if unit < self.armies[1].start { Side::First } else { Side::Second }
    }

    #[inline(always)]
    pub fn named(&self, side: Side) -> Named<'_> {
        Named { side, name: &self.sides[side] }
    }

    /// Each side has one account, which is called `holder`.
    pub fn outline(&self, vocabulary: &'static Vocabulary, holder: &str) -> Outline {
        Outline {
            uses: Default::default(),
            vocabulary,
            sides: self.sides.clone(),
            units: Side::BOTH.map(|side| self.army(side).len()),
            brigades: Default::default(),
            turns: self.turns.into(),
            accounts: Side::BOTH.map(|side| Account { side, name: holder.to_owned() }).into(),
            kinds: Encounter::FIXED,
        }
    }
}

fn read_tokens<'a>(
    list: &Cursor<'a>,
    sides: &[String; 2],
    needs: &Needs,
) -> Result<(Vec<Token>, Vec<Cursor<'a>>), Problem> {
    let side_of = |row: &Cursor<'_>| Side::read(&row.require("side")?, sides).map(Side::alone);
    let seated = seat(list, (sides, &needs.units.keys()), side_of)?;
    let mut tokens = Vec::<Token>::new();
    for (id, &(side, ref row)) in seated.iter().enumerate() {
        let (written, mut has_a_namesake) = (row.require("name")?, false);
        let name = written.name()?;
        for namesake in tokens.iter_mut().filter(|other| other.name == name) {
            if namesake.side == side {
                return Err(written
                    .problem(format!("is the name of another {} unit", sides[side]))
                    .help("give each unit of a side a name of its own"));
            }
            (namesake.has_a_namesake, has_a_namesake) = (true, true);
        }
        tokens.push(Token {
            id,
            side,
            full_name: format!("{}/{name}", sides[side]),
            name,
            has_a_namesake,
        });
    }
    Ok((tokens, seated.into_iter().map(|(_, row)| row).collect()))
}
