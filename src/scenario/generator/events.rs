//! What the generator rolls and decides, as a replay tells it.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Approach;
use super::frame::CELL;
use super::zones::Role;
use crate::game::{Cue, Event, Named, Spot};
use crate::words::{counted, when};
use sandtable_ground::{Edge, Length, Point};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Step<'a> {
    Army { side: Named<'a>, variation: &'a str },
    Terrain { side: Named<'a>, name: &'a str, from: Point, to: Point },
    Edge { side: Named<'a>, rolls: [i32; 2], edge: Edge },
    Approaches { sides: &'a [String; 2], approaches: [Approach; 2], again: bool },
    Scenario { kind: &'a str, attacker: Option<Named<'a>> },
    Surprise { side: Named<'a>, roll: i32, needed: i32 },
    Zone { side: Named<'a>, role: Role, from: Point, to: Point, #[serde(skip)] corners: [Spot; 2] },
    Scatter { side: Named<'a>, brigade: &'a str, roll: i32, way: Option<&'a str>, distance: Length, late: i32, #[serde(skip)] is_in_cells: bool },
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename = "generated")]
pub struct Generated<'a> {
    #[serde(flatten)]
    pub step: Step<'a>,
}

impl Event for Generated<'_> {
    fn cues(&self) -> Vec<Cue> {
        match self.step {
            Step::Zone { side, corners: [from, to], .. } => {
                vec![Cue::Zone { side: side.side.into(), from, to }]
            }
            _ => Vec::new(),
        }
    }
}

impl Display for Generated<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Step::Army { side, variation } => write!(f, "    {side} draws the army \"{variation}\""),
            Step::Terrain { side, name, from, to } => write!(f, "    {side} places {name}, from {from} to {to}"),
            Step::Edge { side, rolls: [own, enemy], edge } => write!(f,
                "    {side} rolls a d6 of {own} against {enemy}, and picks the {edge} edge"),
            Step::Approaches { sides, approaches, again } => write!(f,
                "    {} picks {} and {} picks {}{}", sides[0], approaches[0], sides[1], approaches[1], when(again, ": again")),
            Step::Scenario { kind, attacker } => write!(f,
                "    The scenario is {kind}{}", attacker.map(|side| format!(", with {side} attacking")).unwrap_or_default()),
            Step::Surprise { side, roll, needed } => write!(f,
                "    {side} rolls a d6 of {roll}, and is {}surprised", when(roll < needed, "not ")),
            Step::Zone { side, role, from, to, .. } => write!(f, "    The zone for {side}'s {role} is from {from} to {to}"),
            Step::Scatter { side, brigade, roll, way: None, .. } => write!(f, "    {brigade} ({side}) rolls a d6 of {roll}, and stays"),
            Step::Scatter { side, brigade, roll, way: Some(way), distance, late, is_in_cells } => write!(f,
                "    {brigade} ({side}) rolls a d6 of {roll}, and goes {} {way}{}",
                if is_in_cells { counted(distance.0 / CELL, "cell") } else { format!("{distance}\"") },
                when(late > 0, format_args!(", so it comes {} late", counted(late, "turn")))),
        }
    }
}
