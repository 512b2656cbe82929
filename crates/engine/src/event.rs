//! What the engine tells of a battle: facts for the statistics, and events for a replay.

use std::sync::Arc;

use sandtable_ground::Point;
use sandtable_language::{Span, Value};

use crate::Layout;

/// Units, accounts and the rest are given by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    TurnBegan,
    /// With the test's place on each of the rulebook's curves.
    Tested {
        unit: u16,
        failed: bool,
        places: [i32; 3],
    },
    /// `how` is a position in [`sandtable_language::LOSSES`].
    Lost {
        unit: u16,
        how: u8,
    },
    /// One that was routed or destroyed is back.
    Returned {
        unit: u16,
    },
    Booked {
        account: u16,
        flow: Flow,
        points: i64,
    },
    /// The points that a roll has just brought. [`crate::Program::supply_odds`] says what it
    /// might have, from its `source` and `argument`.
    Supplied {
        source: u16,
        argument: i32,
        points: i64,
    },
    /// A player would have made a purchase, but could not pay for it.
    Wanted {
        unit: u16,
        purchase: u16,
        held: i64,
    },
    Standing {
        side: u8,
        units: u16,
        idle: u16,
        score: u32,
        held: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Opening,
    Received,
    Spent(u16),
    Forfeited,
    Unspent,
    /// An item of the journal, which changes no account.
    Noted(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Arrival,
    March,
    /// At this unit.
    Charge(usize),
    FallBack,
}

/// A value that a rulebook says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    Plain(Value),
    Unit(usize),
    Brigade(usize),
    Objective(usize),
    Place(Point),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Fact(Fact),
    /// One of the rulebook's sayings, with its values.
    Said(usize, Vec<Datum>),
    /// The card's number in the turn, its kind in the rulebook's deck, and its side.
    Card {
        number: usize,
        card: usize,
        side: Option<usize>,
    },
    Moved {
        unit: usize,
        from: Point,
        to: Point,
        gait: Gait,
    },
    Shot {
        from: Point,
        to: Point,
        hits: i64,
    },
    /// An entry of the sheet of a unit, a brigade or a side has a new value.
    Marked {
        owner: usize,
        entry: usize,
        value: i64,
    },
    /// The same for an entry that holds a place.
    Placed {
        owner: usize,
        entry: usize,
        at: Point,
    },
    /// By a unit's brigade, and for that unit unless a brigade or a side has chosen it.
    Bought {
        unit: usize,
        is_for_it: bool,
        purchase: usize,
        points: i64,
    },
    /// Terrain of one of the set-up's kinds has appeared.
    Laid {
        kind: usize,
        area: sandtable_ground::Rect,
    },
    /// A phase begins, at a moment that no other has.
    Began(u32),
    /// An account now holds so many points.
    Held {
        account: usize,
        points: i64,
    },
    Captured {
        objective: usize,
        side: Option<usize>,
    },
    /// An objective is now at a place, or else off the table.
    Put {
        objective: usize,
        at: Option<Point>,
    },
    /// The unit waits off the table.
    Reserved(usize),
    /// It now faces so many degrees clockwise from the north.
    Turned {
        unit: usize,
        facing: u16,
    },
    Rolled {
        faces: u32,
        rolls: Vec<u32>,
    },
    /// One of the rulebook's uses has come into play, with its amount if it is a modifier.
    Used(usize, Option<Datum>),
    /// A side has the initiative, by its roll against the enemy's if they diced for it.
    Initiative {
        side: usize,
        rolls: Option<[u32; 2]>,
    },
    /// A unit that is due has rolled to arrive.
    Awaited {
        unit: usize,
        roll: u32,
    },
    TurnEnded,
}

/// The limit that a battle went past, and was cut short for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// Steps in one turn.
    Work,
    /// Tests and payments in one battle.
    Records,
    /// Queued rules that set each other off.
    Chain,
    /// Rounds of a part of the turn.
    Rounds,
    Dice,
}

/// A battle that has been played.
#[derive(Debug)]
pub struct Finished<'a> {
    pub number: u64,
    pub layout: &'a Arc<Layout>,
    pub winner: Option<usize>,
    /// A position in the rulebook's endings.
    pub ending: usize,
    pub turns: u16,
    pub scores: [u32; 2],
    /// By side: each of the rulebook's tallies, and then what each purchase has brought.
    pub counts: [&'a [i64]; 2],
    /// How often each of the rulebook's uses came into play: for each side, and then for neither.
    pub uses: &'a [[i64; 3]],
    /// Why it was cut short, and where in the rules.
    pub excess: Option<(Excess, Span)>,
    pub facts: &'a [Fact],
    /// Empty unless they were asked for.
    pub events: &'a [Event],
}
