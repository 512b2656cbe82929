//! Where a battle keeps its numbers.

use std::ops::Range;

use sandtable_language::Type;

use super::instruction::{PILE, Table};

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

/// Later than any turn.
pub const IN_RESERVE: i64 = 1 << 20;
/// Routed or destroyed.
pub const LOST: i64 = -1;

/// The columns that an entry takes, for each of its owners.
pub fn width_of(entry: Type) -> usize {
    match entry {
        Type::Cards => PILE,
        Type::Place => 2,
        _ => 1,
    }
}

/// What the engine keeps of each unit.
#[derive(Clone, Debug, Default)]
pub struct UnitTables {
    pub place: [Table; 2],
    /// The same, but that a unit which has left the table is still where it left.
    pub last_place: [Table; 2],
    /// Where its last move began.
    pub previous: [Table; 2],
    pub facing: Table,
    /// It has taken an option in this turn. It is kept only if the rules take no stock themselves.
    pub acted: Table,
    /// The unit that it has charged, or -1; and the number of that contact.
    pub defender: Table,
    pub contact_number: Table,
    /// How many contacts it is in.
    pub contacts: Table,
    /// The turn in which it is due, [`IN_RESERVE`], [`LOST`], or else 0.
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
