//! A compiled variant: its segments, with all that they refer to.

mod decision;
mod instruction;
mod row;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use sandtable_language::{Exact, Span, Value};

pub use self::decision::*;
pub use self::instruction::*;
pub use self::row::*;
use crate::{Scale, Setup};

/// A phase for one side, which ends by finding each battle's next.
#[derive(Clone, Debug)]
pub struct Segment {
    pub name: String,
    pub side: Option<usize>,
    /// Its side may be asked where to move.
    pub has_routes: bool,
    pub(crate) code: Box<[Op]>,
    /// What it counts for against a turn's work, and where it is written.
    pub(crate) charge: (i64, Span),
    /// The blocks of a battle's numbers that it needs, and those that it may change.
    pub(crate) reads: Vec<usize>,
    pub(crate) writes: Vec<usize>,
}

/// A rule whose answer a side receives as points.
#[derive(Clone, Debug)]
pub struct Supply {
    pub rule: usize,
    /// Those that it reads.
    pub parameters: Vec<usize>,
    pub(crate) side: usize,
    pub(crate) segment: usize,
    /// With a gap for the one that varies.
    pub(crate) arguments: Vec<Option<Value>>,
}

impl Supply {
    pub fn arguments_for(&self, varying: i64) -> Vec<Value> {
        self.arguments.iter().map(|own| own.clone().unwrap_or(Value::whole(varying))).collect()
    }
}

#[derive(Debug)]
pub struct Program {
    pub setup: Setup,
    pub segments: Vec<Segment>,
    pub decisions: Vec<Decision>,
    /// All that is kept of any unit, and of the battle as each side would put it. A battle's start
    /// with the turns that are left and the side's lead.
    pub unit_inputs: Vec<Input>,
    pub battle_inputs: [Vec<Input>; 2],
    /// For each unit, how far off it can do anything to an enemy, in hundredths of an inch.
    pub ranges: Vec<f32>,
    /// For each side, whether the rules ever offer it each purchase.
    pub on_sale: [Vec<bool>; 2],
    /// Whether either side's rules ever ask about cover, and about advantage. What one side's ask
    /// matters to both players.
    pub asks_of_terrain: [bool; 2],
    /// The kinds of terrain that they ask about by name.
    pub asks_of_kinds: Vec<u16>,
    /// For each of the rulebook's uses, whether it can come into play for each side, and for neither.
    pub reachable: Vec<[bool; 3]>,
    /// The work that one turn of a battle may take, and the records that a battle may make.
    pub(crate) most_work: i64,
    pub(crate) most_records: usize,
    pub(crate) row: Row,
    pub(crate) tables: Vec<u32>,
    /// The first value of every column after those of the row.
    pub(crate) columns: Vec<i64>,
    /// For each look-up, its rows from the last: the highest roll that picks one, and its value.
    pub(crate) bands: Vec<Vec<[i64; 2]>>,
    pub(crate) flags: usize,
    pub(crate) hands: usize,
    pub(crate) words: Vec<Arc<str>>,
    pub(crate) supplies: Vec<Supply>,
    pub(crate) supply_odds: Mutex<BTreeMap<(u16, i32), (f64, f64)>>,
}

impl Program {
    #[inline(always)]
    pub(crate) fn column(&self, table: Table, member: usize) -> usize {
        self.tables[table as usize + member] as usize
    }

    /// Of a fixed input: one of a decision for that `unit`, or one of the unit inputs.
    pub fn fixed_value(&self, input: &Input, unit: usize, scale: Scale) -> f32 {
        let member = if input.is_of_a_unit { unit } else { 0 };
        input.reader(scale).scaled(self.columns[self.column(input.table, member) - self.row.len])
    }

    pub fn supply_side(&self, source: u16) -> usize {
        self.supplies[usize::from(source)].side
    }

    /// A side's supply roll if it has just one, and how often a turn has it.
    pub fn supply_of(&self, side: usize) -> Option<(&Supply, usize)> {
        let mut own = self.supplies.iter().filter(|supply| supply.side == side);
        let supply = own.next().filter(|_| own.next().is_none())?;
        let cards = self.row.deck.iter().filter(|kind| kind.segment == supply.segment);
        Some((supply, cards.map(|kind| kind.copies as usize).reduce(|a, b| a + b).unwrap_or(1)))
    }

    /// The mean and the variance of the points that a roll brings. A rule that has no exact odds
    /// counts as having no luck in it.
    pub fn supply_odds(&self, source: u16, argument: i32) -> Option<(f64, f64)> {
        let mut known = self.supply_odds.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&moments) = known.get(&(source, argument)) {
            return Some(moments);
        }
        let (supply, [first, second]) = (&self.supplies[usize::from(source)], &self.setup.settings);
        let mut exact = Exact::new(&self.setup.book, [first, second], supply.side);
        let odds = exact.odds(supply.rule, &supply.arguments_for(argument.into())).ok()?;
        let points = |value: &Value| value.number().map_or(0.0, |number| number.to_f64().max(0.0));
        // Measured from the least, a roll with one outcome has a variance of exactly 0.
        let least = points(odds.keys().next()?);
        let above = || odds.iter().map(|(value, chance)| (points(value) - least, chance));
        let mean: f64 = above().map(|(more, chance)| more * chance).sum();
        let variance = above().map(|(more, chance)| (more - mean) * (more - mean) * chance).sum();
        Some(*known.entry((source, argument)).or_insert((least + mean, variance)))
    }
}
