//! Each event as a line of a text replay, with every number that a player with a pencil needs.

use std::fmt::{self, Display};

use super::blow::Blow;
use super::events::Event;
use crate::words::{counted, when};

fn struck(blow: Blow, roll: i32, boxes: i32, in_all: i32) -> String {
    let dice = match blow {
        Blow::Impact { percentage, .. } => format!("d100 {roll} against {percentage}"),
        Blow::Handful { dice, faces, divisor } => {
            format!("{dice}d{faces} make {roll}, divided by {divisor}")
        }
    };
    match boxes {
        0 => format!("{dice}, nothing"),
        _ => format!("{dice}, {boxes} box{} ({in_all} in all)", when(boxes > 1, "es")),
    }
}

impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unit { unit, brigade, arm, men, level, at, arrives, hold } => write!(f,
                "    {unit} ({}): {arm}, men {men}, level {level}, at {at}{}{}",
                brigade.unwrap_or("unattached"), when(arrives > 1, format_args!(" on turn {arrives}")),
                hold.map(|place| format!("; ordered to hold {place}")).unwrap_or_default()),
            Self::Deck { numbers, takes, .. } => write!(f,
                "    Its deck is {}Recycle{}", numbers.iter().map(|number| format!("{number}, ")).collect::<String>(),
                takes.map(|city| format!(". It can also win by reaching {city}")).unwrap_or_default()),

            Self::Draw { side, recycled, moves, roll, pace } => write!(f,
                "  {side} draws {}a {moves}, and with d100 {roll} moves {}", when(recycled, "Recycle, shuffles, and draws "), counted(pace, "square")),
            Self::Arrival { unit, at } => write!(f, "    {unit} arrives at {at}"),
            Self::Move { unit, from, to, squares, is_a_charge } => write!(f,
                "    {unit} {} {squares}, from {from} to {to}", if is_a_charge { "charges" } else { "moves" }),
            Self::KeptBack { side, .. } => write!(f, "    {side} keeps a move back, and fires alone"),
            Self::Unused { side, moves } => write!(f, "    {side} leaves {} unused", counted(moves, "move")),

            Self::Volley { unit, target, from, at, blow, roll, boxes, in_all } => write!(f,
                "    {unit} fires at {target}, {} away: {}", from.distance(at), struck(blow, roll, boxes, in_all)),
            Self::Melee { attacker, defender } => write!(f, "  Melee: {attacker} against {defender}"),
            Self::Blow { unit, blow, roll, boxes, in_all, .. } => write!(f, "    {unit} strikes: {}", struck(blow, roll, boxes, in_all)),
            Self::Throw { strengths: [a, d], rolls: [a_roll, d_roll] } => write!(f,
                "    Men and boxes times the die: {a} x {a_roll} = {}, against {d} x {d_roll} = {}", a * a_roll, d * d_roll),
            Self::MeleeResult { winner, loser } => write!(f, "    {winner} beats {loser}"),

            Self::Test { unit, boxes, level, roll, passed } => write!(f,
                "    {unit} tests with {boxes} on its sheet: d100 {roll} against {level}, {}", if passed { "passes" } else { "fails" }),
            Self::FallBack { unit, from, to } => write!(f, "      {unit} falls back from {from} to {to}"),
            Self::Removed { unit } => write!(f, "      {unit} has too many boxes, and is removed"),
            Self::CardLost { side, card, left, .. } => write!(f, "      {side} loses a {card}, and has {} left", counted(left, "card")),
        }
    }
}
