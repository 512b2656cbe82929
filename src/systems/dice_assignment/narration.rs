//! Each event as a line of a text replay, with every number that a player with a pencil needs.

use std::fmt::{self, Display};

use super::events::{Event, Use};
use super::rules::Activation;
use crate::words::{counted, dice, joined, listed, when};

fn markers(big: i32, little: i32) -> String {
    let kinds = [(big, "big D"), (little, "little d")].into_iter().filter(|&(count, _)| count > 0);
    let kinds: Vec<_> = kinds.map(|(count, kind)| format!("{count} {kind}")).collect();
    if kinds.is_empty() { "nothing".to_owned() } else { listed(&kinds) }
}

/// An empty line is left out of the replay.
impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Graded { brigade, roll, points } => write!(f, "    The brigadier of {brigade} rolls d100 {roll}, for {points} EP"),
            Self::HalfBound { side } => write!(f, "  Half-bound of {side}"),
            Self::Reply { side } => write!(f, "  Reply of {side}"),
            Self::Explored { brigade, roll, kind } => write!(f,
                "    {} looks ahead: d100 {roll}, {}", brigade.name, kind.unwrap_or("nothing")),
            Self::Efficiency { side, points } => write!(f, "      The brigadiers of {side} have {points} EP in all"),

            Self::Rolled { brigade, by: Activation::Dice, rolls, moves, fires, .. } => write!(f,
                "    {} rolls {}: {moves} to move, {fires} to fire", brigade.name, joined(rolls)),
            Self::Rolled { brigade, by: Activation::Pips, rolls, .. } => write!(f,
                "    The units of {} roll {} pips", brigade.name, joined(rolls)),
            Self::Assigned { by: Activation::Dice, .. } => Ok(()),
            Self::Assigned { unit, item, points, .. } => write!(f, "      {unit} pays {} for that {}", counted(points, "pip"),
                match item { Use::Move => "move", Use::Charge => "charge", Use::Fire | Use::Reply => "volley" }),
            Self::Wasted { brigade, by, points } => write!(f,
                "    {} wastes {}", brigade.name, if by == Activation::Dice { dice(points) } else { counted(points, "pip") }),

            Self::Volley { unit, target, from, at, cover, canister, chance, roll, big, little } => write!(f,
                "    {unit} fires{} at {target}{}, {}\" away: d100 {roll} against {chance}, {}",
                when(canister, " canister"), when(cover, " in cover"), from.measured_to(at), markers(big, little)),
            Self::Melee { attacker, defender, stands: [a, d], rolls: [a_roll, d_roll] } => write!(f,
                "    Melee: {attacker}, {} x {a_roll} = {}, against {defender}, {} x {d_roll} = {}",
                counted(a, "stand"), a * a_roll, counted(d, "stand"), d * d_roll),
            Self::MeleeResult { winner, loser, big, .. } => write!(f, "      {winner} beats {loser}, which takes {}", markers(big, 0)),

            Self::Test { unit, efficiency, added, reserve, level, roll, passed, .. } => write!(f,
                "    {unit} tests on {efficiency} EP{}: d100 {roll} against {level}, {}",
                when(added > 0, format_args!(" and {added} from the reserve, which leaves {reserve}")), if passed { "passes" } else { "fails" }),
            Self::Filter { brigade, little_rolls, grown, big_rolls, telling } => write!(f, "    Markers on {brigade}: {}{}{}",
                when(!little_rolls.is_empty(), format_args!("little d roll {}, making {grown} big", joined(little_rolls))),
                when(!little_rolls.is_empty() && !big_rolls.is_empty(), "; "),
                when(!big_rolls.is_empty(), format_args!("big D roll {}, with {telling} telling", joined(big_rolls)))),
            Self::Lost { brigade, points, left, .. } => write!(f,
                "      {} loses {points} EP: {left} left{}", brigade.name, when(left == 0, ", so it leaves the field")),
        }
    }
}
