//! Each event of the table as a line of a text replay.

use std::fmt::{self, Display};

use super::TableEvent;
use crate::game::{DRAW, Loss};
use crate::words::{counted, listed, when};

pub fn result_in_words(
    winner: &str,
    how: &str,
    turns: u16,
    sides: &[String; 2],
    points: Option<[u32; 2]>,
) -> String {
    let result = if winner == DRAW { "a draw".to_owned() } else { format!("{winner} wins") };
    let (turns, [first, second]) = (counted(turns, "turn"), sides);
    let points = points.map(|[own, other]| format!(" Points: {first} {own}, {second} {other}."));
    format!("\nResult: {result} after {turns}: {how}.{}", points.unwrap_or_default())
}

/// Those that are not 0 or `no`, each after a comma.
pub fn entries_at_the_start(sheet: &[(&str, i32)], switches: &[&str]) -> String {
    let words = |(entry, value): &(&str, i32)| {
        format!(", {entry}{}", when(!switches.contains(entry), format_args!(" {value}")))
    };
    sheet.iter().filter(|own| own.1 != 0).map(words).collect()
}

impl Display for TableEvent<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Table { width, depth, turns } => write!(f,
                "Set-up: {} on a table of {width} x {depth} inches. A place is (inches east, inches north).",
                counted(turns, "turn")),
            Self::Terrain { name, kind, corners: corners @ [_, ..], .. } => write!(f,
                "    Terrain: {name} ({kind}), with corners at {}", listed(&Vec::from_iter(corners.iter().map(ToString::to_string)))),
            Self::Terrain { name, kind, from, to, .. } => write!(f, "    Terrain: {name} ({kind}), from {from} to {to}"),
            Self::Objective { name, at, radius, value, owner, wins_for } => write!(f,
                "    Objective: {name} at {at}, radius {radius}, worth {value}{}{}",
                owner.map_or_else(String::new, |side| format!(", held by {side}")),
                wins_for.map_or_else(String::new, |side| format!(", wins the battle for {side}"))),
            Self::Army { side, edge, tactics, spending, head_start, .. } => write!(f,
                "  {side}, from the {edge}: tactics {tactics}{}{}",
                when(!spending.is_empty(), format_args!(", spending {spending}")),
                when(head_start > 0, format_args!("; starts with {}", counted(head_start, "victory point")))),
            Self::Retreat { side, from_turn, stands } => write!(f,
                "  {side} may start for its edge on turn {from_turn}, and wins when {} have left by it", counted(stands, "stand")),
            Self::Unit { unit, brigade, arm, sheet, switches, at, limbered, arrives, wait_until, hold, take, .. } => {
                write!(f, "    {unit} ({brigade}): {arm}{}", when(limbered, ", limbered"))?;
                f.write_str(&entries_at_the_start(sheet.0, switches))?;
                write!(f, ", at {at}{}", when(arrives > 1, format_args!(" on turn {arrives}")))?;
                write!(f, "{}", when(wait_until > 1, format_args!("; waits until turn {wait_until}")))?;
                [("hold", hold), ("take", take)].iter().try_for_each(|(verb, place)| place.map_or(Ok(()), |place| write!(f, "; ordered to {verb} {place}")))
            }

            Self::Turn { turn } => write!(f, "\nTurn {turn}"),
            Self::FirstMove { side, rolls: None } => write!(f, "  {side} moves first"),
            Self::FirstMove { side, rolls: Some([own, enemy]) } => write!(f, "  {side} moves first, with a d6 of {own} against {enemy}"),
            Self::Arrival { unit, at } => write!(f, "  {unit} arrives at {at}"),
            Self::Idea { idea, .. } => write!(f, "    After looking ahead: {idea}"),
            Self::TurnEnd { turn } => write!(f, "  End of turn {turn}"),
            Self::Captured { objective, side } => write!(f, "    {objective} passes to {side}"),
            Self::Standing { side, in_hand, points, .. } => write!(f,
                "    {side}: {} ({} of them for objectives), {in_hand} in hand",
                counted(points.total(), "victory point"), points.objectives),
            Self::Sheet { unit, at, sheet, switches } => {
                write!(f, "      {unit:<22}")?;
                sheet.0.iter().try_for_each(|(entry, value)| match switches.contains(entry) {
                    true => write!(f, " {entry} {:<3}", if *value == 0 { "no" } else { "yes" }),
                    false => write!(f, " {entry} {value:<3}"),
                })?;
                write!(f, " at {at}")
            }

            Self::Move { unit, from, to } => write!(f, "    {unit} moves {}\" from {from} to {to}", from.measured_to(to)),
            Self::Charge { unit, target, from, to } => write!(f, "    {unit} charges {target}, from {from} into contact at {to}"),
            Self::FallBack { unit, from, to } => write!(f, "      {unit} falls back from {from} to {to}"),
            Self::Removed { unit, how: Loss::Routed } => write!(f, "      {unit} routs and is removed"),
            Self::Removed { unit, how: Loss::Destroyed } => write!(f, "      {unit} has no strength left and is removed"),
            Self::Removed { unit, how: Loss::Withdrawn } => write!(f, "      {unit} leaves the table by its own edge"),
        }
    }
}
