//! What each event looks like on a map, and on the record sheets beside it.

use super::events::{Event, Named};
use super::rules::Pips;
use crate::engine::{Cue, Gait, Shape, Spot};
use crate::ground::{Length, Point};
use crate::open_table::{Arm, Unit};

fn spot(point: Point) -> Spot {
    [point.x, point.y].map(|along| Length(along).inches())
}

fn sheet<const N: usize>(unit: &Unit, entries: [(&str, i32); N]) -> Vec<Cue> {
    entries.map(|(entry, to)| Cue::Set { unit: unit.id, entry: entry.to_owned(), to }).into()
}

pub fn cues(event: &Event<'_>) -> Vec<Cue> {
    let moves = |unit: &Unit, to, gait| Cue::Move { unit: unit.id, to: spot(to), gait };
    let purse =
        |side: usize, holder: &str, points| Cue::Purse { side, holder: holder.to_owned(), points };
    let position = |side: Named<'_>| usize::from(side.side);
    let cue = match *event {
        Event::Table { width, depth, .. } => {
            Cue::Table { width: width.inches(), depth: depth.inches() }
        }
        Event::Terrain { name, kind, from, to } => Cue::Terrain {
            name: name.to_owned(),
            kind: kind.to_owned(),
            from: spot(from),
            to: spot(to),
        },
        Event::Objective { name, at, radius, value, owner, .. } => Cue::Objective {
            name: name.to_owned(),
            at: spot(at),
            radius: radius.inches(),
            value,
            owner: owner.map(position),
        },
        Event::Unit { unit, brigade, arm, figures, level, at, arrives, .. } => {
            let shape = match arm {
                Arm::Infantry => Shape::Foot,
                Arm::Cavalry => Shape::Horse,
                Arm::Artillery => Shape::Gun,
            };
            let placed = Cue::Unit {
                unit: unit.id,
                side: unit.side.into(),
                name: unit.to_string(),
                group: brigade.to_owned(),
                shape,
                at: spot(at),
                is_late: arrives > 1,
            };
            let entries = [("figures", figures), ("hits", 0), ("pips", 0), ("level", level)];
            return [vec![placed], sheet(unit, entries)].concat();
        }

        Event::Turn { turn } => Cue::Turn { turn },
        Event::Card { .. } | Event::Melee { .. } | Event::TurnEnd { .. } => Cue::Step,
        Event::Captured { objective, side } => {
            Cue::Capture { objective: objective.to_owned(), side: position(side) }
        }
        Event::Standing { side, points, .. } => {
            Cue::Score { side: position(side), points: points.total() }
        }
        Event::Result { winner, .. } => Cue::Result { winner: winner.to_owned() },

        Event::Opening { side, brigade, points, .. } => purse(position(side), brigade, points),
        Event::Supply { side, holder, held, .. } => purse(position(side), holder, held),
        Event::Purchase { unit, brigade, left, .. } => purse(unit.side.into(), brigade, left),

        Event::Arrival { unit, at } => moves(unit, at, Gait::Arrival),
        Event::Move { unit, to, .. } => moves(unit, to, Gait::March),
        Event::Charge { unit, to, .. } => moves(unit, to, Gait::Charge),
        Event::FallBack { unit, to, .. } => moves(unit, to, Gait::FallBack),
        Event::Removed { unit, .. } => Cue::Remove { unit: unit.id },
        Event::Volley { from, at, hits, .. } => Cue::Shot { from: spot(from), to: spot(at), hits },

        Event::Hit { unit, hits, pips, figures, .. } => {
            return sheet(unit, [("figures", figures), ("hits", hits), ("pips", pips)]);
        }
        Event::BuyOff { unit, to, .. } => return sheet(unit, [("pips", to)]),
        Event::PipCards { unit, to, reading: Pips::Haunt, .. } => {
            return sheet(unit, [("level", to)]);
        }
        Event::PipCards { unit, to, reading: Pips::Once, .. } => {
            return sheet(unit, [("level", to), ("pips", 0)]);
        }
        // Under `redraw` the level that is boosted is not the one on the sheet.
        Event::Boost { unit, from, to } => {
            Cue::Add { unit: unit.id, entry: "level".to_owned(), more: to - from }
        }
        Event::Shaken { unit, pips, level, .. } => {
            return sheet(unit, [("pips", pips), ("level", level)]);
        }
        _ => return Vec::new(),
    };
    vec![cue]
}
