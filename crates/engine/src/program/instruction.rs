//! The instructions, and what they name.

use crate::Excess;
use crate::word::{Arithmetic, Test};
use sandtable_language::{Span, Value};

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

/// A register with a bit for each lane. They come in pairs, of which the second is always the opposite
/// of the first, so that `not` takes no instruction.
pub type Flag = u16;
pub const NO: Flag = 0;
pub const YES: Flag = 1;
/// The lanes in which purchases that cannot be paid for are counted.
pub const HEARS_WANTS: Flag = 2;

#[inline(always)]
pub fn opposite(flag: Flag) -> Flag {
    flag ^ 1
}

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
#[derive(Clone, Debug, PartialEq)]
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
    /// The same for columns that are constants, and so alike in every lane.
    CompareFixed {
        test: Test,
        to: Flag,
        a: Slot,
        b: Slot,
    },
    /// The value that a roll picks, from the program's bands at that position.
    LookUp {
        to: Slot,
        roll: Slot,
        bands: usize,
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
    Path(Box<Path>),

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

#[derive(Clone, Debug, PartialEq)]
pub struct Each {
    pub cursor: u8,
    /// The members, each with the name of its dice: one list, or one for each place of a cursor.
    pub lists: Vec<Vec<(u32, u64)>>,
    pub list_cursor: u8,
    /// They are units, which are skipped where they are not on the table.
    pub needs_presence: bool,
    /// And where they are not within this distance of this place.
    pub within: Option<(Slot, Spot)>,
    /// The body acts on one member at most in each lane.
    pub is_picked: bool,
    pub body: Box<[Op]>,
}

/// The most steps that lead from one cell.
pub const WAYS: usize = 8;

/// What is worked out for each step of a path or a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Steps {
    /// Where it starts and where it leads, which are set before the code is run.
    pub ends: [Spot; 2],
    pub code: Box<[Op]>,
    pub allowed: Flag,
    /// In hundredths.
    pub cost: Option<Slot>,
    /// What the steps from one cell count for against a turn's work, and where they are written.
    pub charge: (i64, Span),
}

/// Whether steps lead from a place to a cell for which the `goal` sets its flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub to: Flag,
    pub from: Spot,
    pub within: Option<Slot>,
    pub steps: Steps,
    pub goal: (Box<[Op]>, Flag),
}

/// Several dice that are rolled together.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub count: Slot,
    pub faces: Slot,
    pub reading: Reading,
    pub name: u64,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// On squares: to the nearest of a side's units, or 0 if it has none.
    Nearest {
        to: Slot,
        side: usize,
        place: Spot,
    },
    /// Whether any of a side's units is so near.
    AnyWithin {
        to: Flag,
        side: usize,
        place: Spot,
        distance: Slot,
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
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
pub enum Pack {
    Fixed(Vec<u8>),
    Held(Hand),
}

#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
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
    /// At a place, or else where the scenario has it.
    Enter {
        unit: Who,
        at: Option<Spot>,
    },
    Reserve(Who),
    /// At a place, or else off the table.
    Put {
        objective: Who,
        at: Option<Spot>,
    },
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

#[derive(Clone, Debug, PartialEq)]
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
