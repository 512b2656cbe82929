//! What a battle adds to the statistics, and to a replay.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Cue, Side};

/// Something that happened. It displays as a line of a text replay, and serialises as one of JSON.
pub trait Event: Serialize + Display {
    /// The same for a map.
    fn cues(&self) -> Vec<Cue>;
}

pub trait Observer {
    fn observe(&mut self, event: &impl Event);
}

/// Nobody watches a batch.
impl Observer for () {
    fn observe(&mut self, _: &impl Event) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// So many of a side's units take part in this battle.
    Fielded {
        side: Side,
        units: u64,
    },
    TurnBegan {
        turn: usize,
    },
    /// `unit` is unique across both sides. The rest are the test's place on each [`Axis`].
    Tested {
        side: Side,
        unit: usize,
        failed: bool,
        pips: i32,
        hits: i32,
        level: i32,
    },
    Lost {
        side: Side,
        how: Loss,
    },
    /// A unit that was lost is back.
    Returned {
        side: Side,
    },
    /// Command points came into an account or left it, in the current turn.
    Booked {
        account: usize,
        flow: Flow,
        points: u64,
    },
    /// Dice brought a side `surplus` more command points than they do on average. `variance` is
    /// that of all they could have brought.
    Supplied {
        side: Side,
        surplus: f64,
        variance: f64,
    },
    /// A player would have made a purchase, but could not pay for it.
    Wanted {
        side: Side,
    },
    /// Where a side stood when a turn ended. The first side reports first.
    TurnEnded {
        side: Side,
        units: u64,
        idle: u64,
        points_held: u64,
        victory_points: u32,
    },
    /// `count` is a position in the vocabulary's `counts`.
    Counted {
        side: Side,
        count: usize,
        by: u64,
    },
    /// What a purchase brought, in the terms of the vocabulary's `gains`.
    Gained {
        side: Side,
        purchase: usize,
        amount: u64,
    },
}

/// How a unit left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Routed,
    Destroyed,
    Withdrawn,
}

/// A line of the ledger. Opening and received points always add up to all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Opening,
    Received,
    /// A position in the vocabulary's `purchases`.
    Spent(usize),
    Forfeited,
    Unspent,
    /// A position in the journal's `items`. It is outside that sum.
    Noted(usize),
}

/// What a morale curve is drawn against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Turn,
    Pips,
    Hits,
    Level,
}

impl Axis {
    pub const ALL: [Self; 4] = [Self::Turn, Self::Pips, Self::Hits, Self::Level];

    pub fn name(self) -> &'static str {
        ["turn", "pips", "hits", "level"][self as usize]
    }

    /// How many values one step of a curve spans.
    pub const fn step(self) -> i32 {
        if matches!(self, Self::Level) { 10 } else { 1 }
    }
}

/// One event of a replay, in all its forms.
#[derive(Clone, Debug)]
pub struct LogEntry {
    pub text: String,
    pub data: serde_json::Value,
    pub cues: Vec<Cue>,
}

/// Keeps every event, for a replay.
#[derive(Debug, Default)]
pub struct Recorder {
    pub log: Vec<LogEntry>,
    /// Leaves out each entry's `data`, which takes most of the memory.
    pub omits_data: bool,
    /// So many battles in all may be played on from moments of this one, for each side's chances.
    pub rollouts: u64,
}

impl Observer for Recorder {
    fn observe(&mut self, event: &impl Event) {
        let data = serde_json::to_value((!self.omits_data).then_some(event));
        let data = data.expect("events hold only names and numbers");
        self.log.push(LogEntry { text: event.to_string(), data, cues: event.cues() });
    }
}
