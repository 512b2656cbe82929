//! A compiled variant: instructions over columns, and where a battle keeps its numbers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use sandtable_language::{Exact, RouteKind, Span, Value};

use crate::lanes::{Arithmetic, Test};
use crate::{Excess, Scale, Setup};

/// Where a run of column numbers starts in [`Program::tables`], one for each unit, brigade or
/// objective. A table lets one instruction serve every unit: for the points of a unit's brigade,
/// say, or for an attribute that is a constant.
pub type Table = u32;

/// The column that a table gives for whatever a loop has come to. Cursor 0 is always at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub table: Table,
    pub cursor: u8,
}

pub const MOST_CURSORS: usize = 32;

/// A register with a bit for each lane.
pub type Flag = u16;
pub const NO: Flag = 0;
pub const YES: Flag = 1;
/// The lanes in which purchases that cannot be paid for are counted.
pub const HEARS_WANTS: Flag = 2;

/// A register with some cards in each lane.
pub type Hand = u16;

/// A place, in hundredths of an inch.
pub type Spot = [Slot; 2];

/// A unit, a brigade or an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The same in every lane.
    Cursor(u8),
    ByLane(Slot),
}

/// Only the instructions that say so leave alone the lanes that are not active.
#[derive(Clone, Debug)]
pub enum Op {
    Arithmetic {
        operation: Arithmetic,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Divide {
        to: Slot,
        a: Slot,
        b: Slot,
        rounds_up: bool,
    },
    Compare {
        test: Test,
        to: Flag,
        a: Slot,
        b: Slot,
    },
    /// `a` where the flag is set, and otherwise `b`.
    Mux {
        to: Flag,
        when: Flag,
        a: Flag,
        b: Flag,
    },
    Select {
        to: Slot,
        when: Flag,
        a: Slot,
        b: Slot,
    },
    Gather {
        to: Slot,
        table: Table,
        index: Slot,
    },
    Roll {
        to: Slot,
        faces: Slot,
        name: u64,
    },
    Measure(Box<Measure>),

    // These change active lanes only.
    Store {
        to: Slot,
        from: Slot,
    },
    Accumulate {
        to: Slot,
        amount: Slot,
    },
    StoreFlag {
        to: Flag,
        from: Flag,
    },
    Scatter {
        table: Table,
        index: Slot,
        from: Slot,
    },
    Cards(Box<Cards>),
    Pool(Box<Pool>),
    Act(Box<Act>),
    Choose(usize),

    If {
        when: Flag,
        then: Box<[Op]>,
        otherwise: Box<[Op]>,
    },
    Each(Box<Each>),
    /// Runs the body, and again for the lanes in which it sets the flag.
    Repeat {
        again: Flag,
        body: Box<[Op]>,
        /// What each round after the first counts for against a turn's work, and where it is written.
        charge: Option<Box<(i64, Span)>>,
    },
    /// Lanes that stop inside it go on after it.
    Scope(Box<[Op]>),
    Stop,
    /// Skipped unless events are wanted. It changes nothing but temporaries.
    Narrate(Box<[Op]>),
}

#[derive(Clone, Debug)]
pub struct Each {
    pub cursor: u8,
    /// The members, each with the name of its dice: one list, or one for each place of a cursor.
    pub lists: Vec<Vec<(u32, u64)>>,
    pub list_cursor: u8,
    /// They are units, which are skipped where they are not on the table.
    pub needs_presence: bool,
    /// And where they are not within this distance of this place.
    pub within: Option<(Slot, Spot)>,
    pub body: Box<[Op]>,
}

/// Several dice that are rolled together.
#[derive(Clone, Debug)]
pub struct Pool {
    pub count: Slot,
    pub faces: Slot,
    pub reading: Reading,
    pub name: u64,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Reading {
    Total(Slot),
    /// How many show the number or more, or else that or less.
    Count {
        to: Slot,
        number: Slot,
        is_or_more: bool,
    },
    Sorted(Hand),
}

/// Questions about the ground, as it affects a side.
#[derive(Clone, Debug)]
pub enum Measure {
    /// On squares: to the nearest of a side's units, or 0 if it has none.
    Nearest {
        to: Slot,
        side: usize,
        place: Spot,
    },
    Distance {
        to: Slot,
        a: Spot,
        b: Spot,
    },
    Within {
        to: Flag,
        a: Spot,
        b: Spot,
        distance: Slot,
    },
    Sees {
        to: Flag,
        side: usize,
        a: Spot,
        b: Spot,
    },
    /// By a unit of a side, or of either.
    Masked {
        to: Flag,
        side: Option<usize>,
        a: Spot,
        b: Spot,
    },
    Crosses {
        to: Flag,
        path: [Spot; 2],
        kind: u16,
    },
    Passes {
        to: Flag,
        path: [Spot; 2],
        place: Spot,
    },
    NearestPoint {
        to: Spot,
        path: [Spot; 2],
        place: Spot,
    },
    Faces {
        to: Flag,
        unit: Who,
        from: Spot,
        place: Spot,
        degrees: Slot,
    },
    IsIn {
        to: Flag,
        side: usize,
        feature: Feature,
        place: Spot,
    },
    FromHome {
        to: Slot,
        side: usize,
        place: Spot,
    },
    Slowed {
        to: Slot,
        unit: Who,
        side: usize,
        place: Spot,
        distance: Slot,
    },
    /// Some part of one is within range of some part of the other, and sees it.
    Bears {
        to: Flag,
        side: usize,
        a: Spot,
        b: Spot,
        range: Slot,
    },
    /// How far the part of a unit goes that goes furthest.
    Stride {
        to: Slot,
        path: [Spot; 2],
    },
    Centre {
        to: Spot,
        brigade: Who,
    },
    Towards {
        to: Spot,
        path: [Spot; 2],
        distance: Slot,
    },
    Beyond {
        to: Spot,
        place: Spot,
        degrees: Slot,
        distance: Slot,
    },
    ToEdge {
        to: Slot,
        place: Spot,
        degrees: Slot,
    },
    Forward {
        to: Slot,
        side: usize,
    },
    IsBare {
        to: Flag,
        place: Spot,
        size: Slot,
    },
    /// Of so many points across a unit's front, those whose line no friend or terrain blocks.
    Unmasked {
        to: Slot,
        side: usize,
        path: [Spot; 2],
        points: Slot,
    },
    /// Sets the flag of the attacker's side.
    OldestContact {
        found: [Flag; 2],
        attacker: Slot,
        defender: Slot,
    },
}

/// What the rules can ask of the terrain at a place.
#[derive(Clone, Copy, Debug)]
pub enum Feature {
    Cover,
    Advantage,
    /// A position among the kinds that the program asks about.
    Kind(usize),
}

/// Cards in each column of a pile, and its columns. The first holds how many cards it has.
pub const PACKED: usize = 3;
pub const PILE: usize = 1 + sandtable_language::MOST_CARDS.div_ceil(PACKED);

/// Cards that are fixed by the parameters, or in a register.
#[derive(Clone, Debug)]
pub enum Pack {
    Fixed(Vec<u8>),
    Held(Hand),
}

#[derive(Clone, Debug)]
pub enum Cards {
    Copy {
        to: Hand,
        from: Pack,
    },
    Draw {
        to: Hand,
        count: Slot,
        from: Pack,
        name: u64,
    },
    Shuffle {
        to: Hand,
        from: Pack,
        name: u64,
    },
    Best {
        to: Hand,
        count: Slot,
        from: Pack,
    },
    Without {
        to: Hand,
        from: Pack,
        gone: Pack,
    },
    Plus {
        to: Hand,
        from: Pack,
        card: Slot,
    },
    /// Between a hand and the [`PILE`] columns of an entry.
    Load {
        to: Hand,
        pile: usize,
    },
    Store {
        pile: usize,
        from: Pack,
    },
    Size {
        to: Slot,
        of: Pack,
    },
    Total {
        to: Slot,
        of: Pack,
    },
    Beats {
        to: Slot,
        own: Pack,
        other: Pack,
    },
    Reaching {
        to: Slot,
        of: Pack,
        least: Slot,
    },
}

/// Changes to the table and the ledger, and what is told of them.
#[derive(Clone, Debug)]
pub enum Act {
    Move {
        unit: Who,
        to: Spot,
        charges: Option<Who>,
    },
    MakeContact {
        attacker: Who,
        defender: Who,
    },
    EndAttack(Who),
    /// Straight away from a place, or else towards its own edge.
    FallBack {
        unit: Who,
        distance: Slot,
        from: Option<Spot>,
        /// It goes towards that place, and no further.
        is_reversed: bool,
    },
    /// Towards a place, or else the nearest enemy.
    Turn {
        unit: Who,
        to: Option<Spot>,
        most: Slot,
    },
    TurnBy {
        unit: Who,
        degrees: Slot,
    },
    /// A square of the kind that a word names.
    Lay {
        kind: Slot,
        at: Spot,
        size: Slot,
    },
    /// For a side, or else for whichever wins a roll of this name.
    Initiative(Option<usize>, u64),
    /// The same as a battle starts, where its layout does not say.
    FirstMove,
    Remove {
        unit: Who,
        how: u8,
    },
    /// Of one side, or of both.
    Arrive(Option<usize>),
    Capture {
        objective: Who,
        side: Option<usize>,
    },
    Book {
        brigade: Who,
        flow: crate::Flow,
        points: Slot,
    },
    Supplied {
        source: u16,
        argument: Slot,
        points: Slot,
    },
    Pay {
        unit: Who,
        is_for_it: bool,
        purchase: u16,
        price: Slot,
    },
    Want {
        unit: Who,
        purchase: u16,
    },
    Test {
        unit: Who,
        failed: Flag,
        places: [Slot; 3],
    },
    /// What it holds is its points, unless the rules say.
    TakeStock {
        side: usize,
        idle: Slot,
        held: Option<Slot>,
    },
    BeginTurn,
    /// Ends a battle in which a side breaks off, and tells of the turn what the rules have not.
    CloseTurn,
    CutShort(Excess, Span),
    /// Draws one of those that are left in the deck, so their order is nowhere to be seen.
    TurnCard,
    Finish {
        winner: Option<usize>,
        ending: usize,
    },

    // For a replay alone.
    Say(usize, Vec<Said>),
    Used(usize, Option<Said>),
    Mark {
        owner: Who,
        entry: usize,
    },
    Shot {
        from: Spot,
        to: Spot,
        hits: Slot,
    },
    EndTurn,
}

#[derive(Clone, Debug)]
pub enum Said {
    Known(Value),
    /// With so many decimal places.
    Number(Slot, u32),
    Switch(Flag),
    Word(Slot),
    Cards(Hand),
    Unit(Who),
    Brigade(Who),
    Objective(Who),
    Place(Spot),
}

/// Something that a player may weigh. Weights are kept by its name.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    /// Only one side knows it.
    pub is_secret: bool,
    /// It is the same in every lane, and for a unit throughout every battle.
    pub is_fixed: bool,
    pub(crate) table: Table,
    pub(crate) who: Who,
    /// Its table has a column for each unit.
    pub(crate) is_of_a_unit: bool,
    /// A column that is taken from it.
    pub(crate) less: Option<usize>,
    /// What the column is multiplied by.
    pub(crate) scale: f32,
}

impl Input {
    /// One column, as it stands.
    pub(crate) fn new(name: String, Slot { table, cursor }: Slot) -> Self {
        Self {
            name,
            is_secret: false,
            is_fixed: false,
            table,
            who: Who::Cursor(cursor),
            is_of_a_unit: cursor != 0,
            less: None,
            scale: 1.0,
        }
    }

    /// The name of the input that counts the turns after this one.
    pub const TURNS_LEFT: &str = "turns left";
    /// And of that which is the points of a unit's brigade.
    pub const POINTS: &str = "points";
}

/// A place in the rules at which a player chooses.
#[derive(Clone, Debug)]
pub struct Decision {
    pub name: String,
    pub side: usize,
    /// What the side knows of the unit, the battle and the rule that is being played.
    pub inputs: Vec<Input>,
    pub options: Vec<DecisionOption>,
    /// The rulebook gives it options with targets or routes, whether or not any is left open.
    pub is_manoeuvre: bool,
    /// A policy has it take the nearest of its targets.
    pub aims_at_nearest: bool,
    /// To do nothing is no answer while any option is open.
    pub is_compulsory: bool,
    /// It has one option, which must be taken and needs no aim, so no player is asked.
    pub is_automatic: bool,
    /// It is a side's. Its unit is then any of the side's, and its place the middle of the table.
    pub is_of_a_side: bool,
    pub(crate) unit: Who,
    pub(crate) place: Spot,
    pub(crate) previous: Spot,
    pub(crate) target: Slot,
    pub(crate) end: Spot,
    pub(crate) dice: u64,
}

impl Decision {
    /// Whether it is for the same unit in every lane.
    pub fn is_of_one_unit(&self) -> bool {
        matches!(self.unit, Who::Cursor(_))
    }
}

#[derive(Clone, Debug)]
pub struct DecisionOption {
    pub name: String,
    /// A player that has not learnt of it weighs it as the option of this name.
    pub like: Option<String>,
    pub route: Option<RouteKind>,
    /// Its route may end where it begins.
    pub may_stay: bool,
    pub has_target: bool,
    /// What the rulebook would have a player think about, for each of its targets or places.
    pub weighs: Vec<String>,
    /// Where its test leaves each of those, and what that is multiplied by.
    pub(crate) weighed: Vec<(Slot, f32)>,
    pub(crate) is_unhindered: bool,
    /// The side that its targets are of.
    pub target_side: usize,
    /// The rules and the policies allow it.
    pub(crate) open: Flag,
    pub(crate) affordable: Flag,
    pub(crate) forced: Flag,
    pub(crate) price: Slot,
    /// In millionths.
    pub(crate) keenness: Option<Slot>,
    /// How far off its target, or the end of its route, may be.
    pub(crate) within: Slot,
    /// The same with its decimal places, if it is fixed for each unit.
    pub(crate) range: Option<(Slot, u32)>,
    pub(crate) test: Trial,
    /// How near an enemy its route stops, and where it has.
    pub(crate) stop: Option<(Slot, Flag)>,
    pub(crate) offered: Flag,
    pub(crate) taken: Flag,
    pub(crate) wanted: Flag,
}

/// What is worked out for each target of an option, or for the end of its route.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// It goes through the targets.
    pub cursor: u8,
    /// Sets the `result` where the rules and the policies allow it.
    pub code: Box<[Op]>,
    pub result: Flag,
    /// Works out what the player is to weigh.
    pub weighing: Box<[Op]>,
}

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

/// The columns that every battle starts with.
pub mod header {
    /// The segment to play next.
    pub const NEXT: usize = 0;
    /// The step of the turn to take after that.
    pub const STEP: usize = 1;
    pub const TURN: usize = 2;
    /// Cards turned in this turn, and phases played since the last.
    pub const CARD_NUMBER: usize = 3;
    pub const PLAYS: usize = 4;
    /// Cards turned in the battle.
    pub const CARDS: usize = 5;
    /// The segment of the last card.
    pub const CARD: usize = 6;
    pub const CONTACTS: usize = 7;
    /// How many contacts there have been.
    pub const CONTACTS_MADE: usize = 8;
    /// As a battle ends: the winner, or -1; and the ending.
    pub const WINNER: usize = 9;
    pub const ENDING: usize = 10;
    /// The side that has the initiative, and the one that had it as the sides began to take turns.
    pub const INITIATIVE: usize = 11;
    pub const LEADER: usize = 12;
    /// Of this turn: the work done, the rounds of a part that is repeated, and a bit for each side
    /// that has been taken stock of.
    pub const WORK: usize = 13;
    pub const ROUNDS: usize = 14;
    pub const STOCK: usize = 15;
    /// Some unit waits for a queued rule.
    pub const QUEUED: usize = 16;
    pub const LEN: usize = 17;

    /// In `NEXT`, for a battle that has ended.
    pub const OVER: i64 = -1;
}

/// What the engine keeps of each unit.
#[derive(Clone, Debug, Default)]
pub struct UnitTables {
    pub place: [Table; 2],
    /// Where its last move began, or where it left the table.
    pub previous: [Table; 2],
    pub facing: Table,
    /// It has taken an option in this turn. It is kept only if the rules take no stock themselves.
    pub acted: Table,
    /// The unit that it has charged, or -1; and the number of that contact.
    pub defender: Table,
    pub contact_number: Table,
    /// How many contacts it is in.
    pub contacts: Table,
    /// The turn in which it is due, or 0.
    pub arrives: Table,
    pub takes_part: Table,
    pub wait_until: Table,
    pub starts_limbered: Table,
    /// It has yet to carry out its order.
    pub is_ordered: Table,
    pub points: Table,
    /// The position of its brigade.
    pub brigade: Table,
}

#[derive(Clone, Debug, Default)]
pub struct ObjectiveTables {
    pub place: [Table; 2],
    pub radius: Table,
    /// A side, or -1.
    pub owner: Table,
    pub wins_for: Table,
}

/// Columns.
#[derive(Clone, Debug, Default)]
pub struct SideColumns {
    pub score: usize,
    pub on_table: usize,
    pub to_arrive: usize,
    pub lost: usize,
    pub retires: usize,
    pub must_save: usize,
    /// The tallies, and then what each purchase has brought.
    pub counts: Range<usize>,
}

/// A kind of card in the deck of a turn.
#[derive(Clone, Debug)]
pub struct CardKind {
    /// Its position in the rulebook's deck.
    pub card: usize,
    pub side: Option<usize>,
    pub copies: i64,
    pub segment: usize,
    /// The column of how many are still to be turned.
    pub left: usize,
}

/// Where a battle's numbers are. They take the first columns, in whole blocks.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub len: usize,
    pub units: UnitTables,
    pub objectives: ObjectiveTables,
    pub sides: [SideColumns; 2],
    pub deck: Vec<CardKind>,
    /// The first account's column.
    pub accounts: usize,
    /// The first column that counts a use: all of them for each side, and then for neither.
    pub uses: usize,
    /// For each of the rulebook's entries: by unit, by brigade, by side, or of one column. A place has
    /// the second table too, for how far north it is.
    pub entries: Vec<Table>,
    pub northings: Vec<Table>,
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
    /// For each side, whether its rules ever ask about cover, and about advantage.
    pub asks_of_terrain: [[bool; 2]; 2],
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
        let (value, (factor, offset)) =
            (self.columns[self.column(input.table, member) - self.row.len], scale.line(input));
        (value as f32 * factor - offset).clamp(-scale.furthest, scale.furthest)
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
