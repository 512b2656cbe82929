//! Each event as a line of a text replay, with every number that a player with a pencil needs.

use std::fmt::{self, Display};

use super::events::{Event, Use};
use crate::words::{counted, dice, joined, when};

/// An empty line is left out of the replay.
impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Terms { protects, escapes_by, airbase, .. } => write!(f,
                "    It loses with its last {}{}{}", protects.unwrap_or("ship"),
                escapes_by.map(|edge| format!(", and wins if one leaves by the {edge} edge")).unwrap_or_default(),
                airbase.map(|area| format!(". It has an airbase at {area}")).unwrap_or_default()),
            Self::Unit { unit, class, hull, torpedoes, at, heading } => write!(f,
                "    {unit}: {class}, hull {hull}{}, at {at}, heading {heading}", when(torpedoes > 0, format_args!(", torpedoes {torpedoes}"))),

            Self::AirDice { side, rolls, flying } => write!(f, "  {side} rolls {} for its aircraft: {flying} to fly", joined(rolls)),
            Self::Strike { target, from, at, squadrons, dice: spent, .. } => write!(f,
                "    {} against {target}, {} away, for {}", counted(squadrons, "squadron"), from.distance(at.into()), dice(spent)),
            Self::Grounded { .. } | Self::Wasted { dice: 0, .. } => Ok(()),
            Self::Flak { target, dice: 0, .. } => write!(f, "    There is no flak over {target}"),
            Self::Flak { target, rolls, hits, .. } => write!(f, "    The flak over {target} rolls {}: {}", joined(rolls), counted(hits, "hit")),
            Self::Squadron { hits, roll, turns_back, .. } => write!(f,
                "    A squadron with {} rolls {roll}, and {}", counted(hits, "hit"), if turns_back { "turns back" } else { "gets through" }),

            Self::ShipDice { side, rolls, .. } => write!(f, "  {side} rolls {} for its ships", joined(rolls)),
            Self::Turned { unit, die, heading } => write!(f, "    With a {die}, {unit} turns {heading}"),
            Self::Move { unit, die, from, to, areas } => write!(f, "    With a {die}, {unit} moves {areas}, from {from} to {to}"),
            Self::Escaped { unit } => write!(f, "      {unit} leaves the map"),
            Self::Shot { unit, target, die, item, from, at, .. } => write!(f,
                "    With a {die}, {unit} fires {} at {target}, {} away", if item == Use::Torpedo { "a torpedo" } else { "its guns" }, from.distance(at)),
            Self::Wasted { side, dice: count } => write!(f, "    {side} wastes {}", dice(count)),
            Self::Damage { unit, boxes, left: 0, .. } => write!(f, "      {unit} loses its last {boxes}, and sinks"),
            Self::Damage { unit, boxes, left, .. } => write!(f, "      {unit} loses {boxes}, and has {left} left"),
        }
    }
}
