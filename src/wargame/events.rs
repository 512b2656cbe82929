//! What happens in any plugged-in game. Field names are the keys of a JSON replay.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::engine::{self, Cue, DRAW, Fact, Facts, Flow, Loss, Named};
use crate::input::choices;
use crate::words::counted;

choices! {
    /// Why a battle ended.
    pub enum Ending {
        /// One side was left alone on the field.
        Strategic = "strategic",
        /// One side had more points at the turn limit.
        Tactical = "tactical",
        /// The points were equal at the turn limit.
        EqualPoints = "equal-points",
        /// Both sides lost their last unit together.
        NoneLeft = "none-left",
    }
}

/// Text of the game's own, which is not written out unless it is read.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a dyn Display);

impl Serialize for Words<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Army { side: Named<'a>, tactics: &'a str, units: usize },
    Turn { turn: u16 },
    Order { side: Named<'a>, order: Words<'a>, is_an_idea: bool },
    Roll { side: Named<'a>, purpose: &'a str, faces: i32, roll: i32 },
    Remark { text: Words<'a> },
    Supply { side: Named<'a>, points: u32, held: u64 },
    Purchase { side: Named<'a>, item: &'a str, #[serde(skip)] position: usize, points: u32, left: u64 },
    Test { side: Named<'a>, unit: usize, #[serde(skip)] id: usize, passed: bool },
    Removed { side: Named<'a>, how: Loss },
    TurnEnd { turn: u16 },
    Standing { side: Named<'a>, units: usize, idle: usize, held: u64, points: u32 },
    Unspent { side: Named<'a>, points: u64 },
    Result { winner: &'a str, reason: Ending, turns: u16, sides: &'a [String; 2], points: [u32; 2] },
}

impl engine::Event for Event<'_> {
    fn facts(&self, observer: &mut impl Facts) {
        let booked = |side: Named<'_>, flow, points| Fact::Booked {
            account: side.side.into(),
            flow,
            points,
        };
        let fact = match *self {
            Self::Army { side, units, .. } => {
                Fact::Fielded { side: side.side, units: units as u64 }
            }
            Self::Turn { turn } => Fact::TurnBegan { turn: turn.into() },
            Self::Supply { side, points, .. } => booked(side, Flow::Received, points.into()),
            Self::Purchase { side, position, points, .. } => {
                observer.note(Fact::Gained { side: side.side, purchase: position, amount: 1 });
                booked(side, Flow::Spent(position), points.into())
            }
            Self::Unspent { side, points } => booked(side, Flow::Unspent, points),
            Self::Test { side: Named { side, .. }, id, passed, .. } => {
                Fact::Tested { side, unit: id, failed: !passed, pips: 0, hits: 0, level: 0 }
            }
            Self::Removed { side, how } => Fact::Lost { side: side.side, how },
            Self::Standing { side, units, idle, held, points } => Fact::TurnEnded {
                side: side.side,
                units: units as u64,
                idle: idle as u64,
                points_held: held,
                victory_points: points,
            },
            _ => return,
        };
        observer.note(fact);
    }

    fn cues(&self) -> Vec<Cue> {
        vec![match *self {
            Self::Turn { turn } => Cue::Turn { turn },
            Self::Order { .. } | Self::TurnEnd { .. } => Cue::Step,
            Self::Standing { side, points, .. } => Cue::Score { side: side.side.into(), points },
            Self::Result { winner, .. } => Cue::Result { winner: winner.to_owned() },
            _ => return Vec::new(),
        }]
    }
}

impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Army { side, tactics, units } => write!(f, "{side} has {}: tactics {tactics}", counted(units, "unit")),
            Self::Turn { turn } => write!(f, "\nTurn {turn}"),
            Self::Order { side, order, is_an_idea: false } => write!(f, "  {side}: {}", order.0),
            Self::Order { side, order, .. } => write!(f, "  {side}, after looking ahead: {}", order.0),
            Self::Roll { side, purpose, faces, roll } => write!(f, "    {side} rolls a d{faces} for {purpose}: {roll}"),
            Self::Remark { text } => write!(f, "    {}", text.0),
            Self::Supply { side, points, held } => write!(f, "    {side} receives {}, and holds {held}", counted(points, "point")),
            Self::Purchase { side, item, points, left, .. } => write!(f, "    {side} pays {points} for {item}, and has {left} left"),
            Self::Test { side, unit, passed, .. } => write!(f, "    unit {unit} of {side} {} its test", if passed { "passes" } else { "fails" }),
            Self::Removed { side, how: Loss::Routed } => write!(f, "    a unit of {side} routs"),
            Self::Removed { side, .. } => write!(f, "    a unit of {side} is destroyed"),
            Self::TurnEnd { turn } => write!(f, "  End of turn {turn}"),
            Self::Standing { side, units, points, .. } => write!(f, "    {side}: {}, {}", counted(units, "unit"), counted(points, "victory point")),
            Self::Unspent { side, points } => write!(f, "    {side} leaves {} unspent", counted(points, "point")),
            Self::Result { winner, reason, turns, sides, points } => write!(f,
                "\nResult: {} after {} ({reason}). Points: {} {}, {} {}.",
                if winner == DRAW { "a draw".to_owned() } else { format!("{winner} wins") },
                counted(turns, "turn"), sides[0], points[0], sides[1], points[1]),
        }
    }
}
