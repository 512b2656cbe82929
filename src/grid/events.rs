//! What happens on a grid under any system. Field names are the keys of a JSON replay.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Area, Board, Square, Token};
use crate::dice::{Dice, Purpose};
use crate::engine::{Cue, DRAW, Entries, Event, Fact, Facts, Named, Observer, Outcome, Side};
use crate::words::counted;
use sandtable_ground::Edge;

/// Where a side stands as a turn ends.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    pub units: usize,
    pub idle: usize,
    /// Of the system's own points.
    pub held: usize,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum GridEvent<'a> {
    Map { width: i32, depth: i32, turns: u16, rows: &'a [String] },
    Terrain { letter: char, name: &'a str, kind: &'a str, #[serde(flatten)] area: Area, #[serde(skip)] squares: &'a [Square] },
    Army { side: Named<'a>, edge: Edge, tactics: &'a str, spending: &'a str, units: usize },
    FirstMove { side: Named<'a>, rolls: Option<[i32; 2]> },
    Turn { turn: u16 },
    Idea { side: Named<'a>, idea: &'a str },
    TurnEnd { turn: u16 },
    /// Its points are for what it has `scored`, such as "enemy card".
    Standing { side: Named<'a>, #[serde(flatten)] standing: Standing, #[serde(skip)] scored: &'a str },
    Sheet { unit: &'a Token, #[serde(flatten)] area: Area, #[serde(flatten)] sheet: Entries<'a> },
    Result { winner: &'a str, reason: &'a str, #[serde(skip)] how: &'a str, turns: u16, sides: &'a [String; 2], points: [u32; 2] },
}

impl Event for GridEvent<'_> {
    #[inline(always)]
    fn facts(&self, observer: &mut impl Facts) {
        match *self {
            Self::Army { side, units, .. } => {
                observer.note(Fact::Fielded { side: side.side, units: units as u64 })
            }
            Self::Turn { turn } => observer.note(Fact::TurnBegan { turn: turn.into() }),
            Self::Standing { side, standing: Standing { units, idle, held, points }, .. } => {
                observer.note(Fact::TurnEnded {
                    side: side.side,
                    units: units as u64,
                    idle: idle as u64,
                    points_held: held as u64,
                    victory_points: points,
                })
            }
            _ => {}
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let corner = |square: Square| [square.x, square.y].map(f64::from);
        match *self {
            Self::Map { width, depth, .. } => {
                vec![Cue::Table { width: width.into(), depth: depth.into() }, Cue::Grid]
            }
            Self::Terrain { name, kind, area, squares, .. } => vec![Cue::Terrain {
                name: name.to_owned(),
                kind: kind.to_owned(),
                from: corner(area.min),
                to: corner(area.max + Square { x: 1, y: 1 }),
                squares: squares.iter().copied().map(corner).collect(),
                outlines: Vec::new(),
            }],
            Self::Turn { turn } => vec![Cue::Turn { turn }],
            Self::TurnEnd { .. } => vec![Cue::Step],
            Self::Standing { side, standing, .. } => {
                vec![Cue::Score { side: side.side.into(), points: standing.points }]
            }
            Self::Result { winner, .. } => vec![Cue::Result { winner: winner.to_owned() }],
            _ => Vec::new(),
        }
    }
}

impl Display for GridEvent<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Map { width, depth, turns, rows } => {
                write!(f, "Set-up: {} on a map of {width} x {depth}. A place is (column from the west, row from the south).", counted(turns, "turn"))?;
                rows.iter().zip((1..=depth).rev()).try_for_each(|(row, y)| write!(f, "\n    {y:>2} {row}"))
            }
            Self::Terrain { letter, name, kind, .. } => write!(f, "    {letter} is {name} ({kind})"),
            Self::Army { side, edge, tactics, spending, .. } => write!(f, "  {side}, from the {edge}: tactics {tactics}, spending {spending}"),
            Self::FirstMove { side, rolls: None } => write!(f, "  {side} moves first"),
            Self::FirstMove { side, rolls: Some([own, enemy]) } => write!(f, "  {side} moves first, with a d6 of {own} against {enemy}"),
            Self::Turn { turn } => write!(f, "\nTurn {turn}"),
            Self::Idea { idea, .. } => write!(f, "    After looking ahead: {idea}"),
            Self::TurnEnd { turn } => write!(f, "  End of turn {turn}"),
            Self::Standing { side, standing, scored } => write!(f, "    {side}: {}, one for each {scored}", counted(standing.points, "victory point")),
            Self::Sheet { unit, area, sheet } => {
                write!(f, "      {unit:<22}")?;
                sheet.0.iter().try_for_each(|(entry, value)| write!(f, " {entry} {value:<3}"))?;
                write!(f, " at {area}")
            }
            Self::Result { winner, how, turns, sides, points, .. } => write!(f,
                "\nResult: {} after {}: {how}. Points: {} {}, {} {}.",
                if winner == DRAW { "a draw".to_owned() } else { format!("{winner} wins") },
                counted(turns, "turn"), sides[0], points[0], sides[1], points[1]),
        }
    }
}

impl Board {
    pub fn announce_map<O: Observer>(&self, observer: &mut O) {
        if O::READS_DETAIL {
            let map = &self.map;
            observer.observe(&GridEvent::Map {
                width: map.width,
                depth: map.depth,
                turns: self.turns,
                rows: &map.rows,
            });
            for feature in &map.features {
                observer.observe(&GridEvent::Terrain {
                    letter: feature.letter,
                    name: &feature.name,
                    kind: feature.kind,
                    area: feature.area(),
                    squares: &feature.squares,
                });
            }
        }
    }

    #[inline]
    pub fn announce_army(
        &self,
        side: Side,
        [tactics, spending]: [&str; 2],
        observer: &mut impl Observer,
    ) {
        observer.observe(&GridEvent::Army {
            side: self.named(side),
            edge: self.edges[side],
            tactics,
            spending,
            units: self.army(side).len(),
        });
    }

    pub fn settle_first_move(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Side {
        let (side, rolls) = self.first_move.map_or_else(
            || {
                let (side, rolls) = Side::dice_off(Purpose::Sequence, dice);
                (side, Some([rolls[side], rolls[side.enemy()]]))
            },
            |side| (side, None),
        );
        observer.observe(&GridEvent::FirstMove { side: self.named(side), rolls });
        side
    }

    /// What an expert has thought of, each in words.
    #[inline(always)]
    pub fn announce_ideas<O: Observer>(
        &self,
        side: Side,
        ideas: impl Iterator<Item = String>,
        observer: &mut O,
    ) {
        if O::READS_DETAIL {
            ideas.for_each(|idea| {
                observer.observe(&GridEvent::Idea { side: self.named(side), idea: &idea })
            });
        }
    }

    /// `reason` is the ending's name, and `how` says it in words.
    pub fn announce_result(
        &self,
        outcome: &Outcome,
        (reason, how): (&str, &str),
        observer: &mut impl Observer,
    ) {
        let (sides, Outcome { turns, points, .. }) = (&self.sides, *outcome);
        let winner = outcome.winner.map_or(DRAW, |side| &sides[side]);
        observer.observe(&GridEvent::Result {
            winner,
            reason,
            how: how.trim().trim_end_matches('.'),
            turns,
            sides,
            points,
        });
    }
}
