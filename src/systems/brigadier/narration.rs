//! Each event as a line of a text replay, with every number that a player with a pencil needs.

use std::fmt::{self, Display};

use super::events::{Event, Use};
use crate::words::{counted, when};

/// An empty line is left out of the replay.
impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Brigadier { brigade, at, points, .. } => write!(f, "    The brigadier of {brigade} has BF {points}, at {at}"),
            Self::Roster { unit, rows } => write!(f,
                "    The roster of {unit}: {}", rows.iter().map(usize::to_string).collect::<Vec<_>>().join("-")),
            Self::Phase { side, number } => write!(f, "  Phase {number} of {side}"),
            Self::Card { card: "melee", .. } => write!(f, "  Card: melee"),
            Self::Card { side: Some(side), .. } => write!(f, "  Card: {side} tests"),
            Self::Card { side: None, .. } => write!(f, "  Card: both sides test"),
            Self::Left { .. } | Self::Contact { .. } => Ok(()),

            Self::SecondAction { brigade, factor, inches, chance, roll, actions } => write!(f,
                "    {} tries for a second action, with BF {factor} and a unit {inches}\" off: d100 {roll} against {chance}, {}",
                brigade.name, if actions == 0 { "no action at all".to_owned() } else { counted(actions, "action") }),
            Self::Ride { brigade, to, .. } => write!(f, "    The brigadier of {} rides to {to}", brigade.name),
            Self::BackedAway { unit } => write!(f, "      {unit} is out of contact"),
            Self::Volley { unit, target, from, at, range_roll, reach, roll, bonus, table, missing, cover, plain, circles, .. } => {
                write!(f, "    {unit} fires at {target}, {}\" away: a {range_roll} reaches {reach}\"", from.measured_to(at))?;
                match roll {
                    None => write!(f, ", short")?,
                    Some(roll) => write!(f, "; d100 {roll}{} gives {}{}{}{}",
                        when(bonus > 0, format_args!(" + {bonus} for standing")), counted(table, "circle"),
                        when(missing > 0, format_args!(", with {} not firing", counted(missing, "stand"))),
                        when(cover, ", against cover"), when(missing > 0 || cover, format_args!(", so {plain}")))?,
                }
                f.write_str(&when(circles > plain, format_args!("; canister makes it {circles}")))
            }

            Self::Casualties { unit, roll, table, circles } => write!(f,
                "      {unit} rolls d100 {roll} for {}{}", counted(table, "circle"), when(circles != table, format_args!(", and loses {circles}"))),
            Self::Spent { unit, item: Use::Absorbed, points, saved, left, .. } => write!(f,
                "      The brigadier takes {} for {unit}, crossing off {points}: BF {left}", counted(saved, "circle")),
            Self::Spent { unit, item: Use::Melee, points, left, .. } => write!(f,
                "    The brigadier adds {points} to the CF of {unit}: BF {left}"),
            Self::BrigadierLost { brigade, .. } => write!(f, "      The brigadier of {brigade} is lost"),
            Self::Crossed { unit, circles: 0, .. } => write!(f, "      {unit} crosses out its last circle"),
            Self::Crossed { unit, crossed, circles, factor, stands } => write!(f,
                "      {unit} crosses out {crossed}: {} left, CF {factor}, {}", counted(circles, "circle"), counted(stands, "stand")),

            Self::Testing { side, roll, percent, units, count } => write!(f,
                "    {side} rolls d100 {roll}: {percent}% of {} test, so the enemy picks {count}", counted(units, "unit")),
            Self::Test { unit, factor, brigadier, inches, level, roll, passed, .. } => write!(f,
                "    {unit} tests at CF {factor} x BF {brigadier} - {inches}\" = {level}: d100 {roll}, {}", if passed { "passes" } else { "fails" }),
            Self::Advance { brigade, chance, roll, passed } => write!(f,
                "    {brigade} tries to advance: d100 {roll} against {chance}, {}", if passed { "and may" } else { "in vain" }),

            Self::NoMeleeCard { attacker, defender, is_fought } => write!(f,
                "    {attacker} and {defender} {}", if is_fought { "fight without a melee card" } else { "wait for a melee card" }),
            Self::Melee { attacker, defender } => write!(f, "    Melee: {attacker} against {defender}"),
            Self::PairOff { factors: [a, d], rolls: [a_roll, d_roll] } => write!(f,
                "      CF {a} x {a_roll} = {} against CF {d} x {d_roll} = {}", a * a_roll, d * d_roll),
            Self::MeleeResult { winner, loser, pair_offs: [won, lost], .. } => write!(f,
                "    {winner} beats {loser}, by {} to {lost}", counted(won, "pair-off")),
            Self::Breakthrough { unit, chance, roll, passed } => write!(f,
                "    {unit} tries to break through: d100 {roll} against {chance}, {}", if passed { "and may" } else { "in vain" }),
        }
    }
}
