//! What each event looks like on a map, and on the record sheets beside it.

use super::events::Event;
use super::rules::Pips;
use crate::engine::{Cue, Gait, Named};
use crate::open_table::{Unit, sheet_cues, spot};

pub fn cues(event: &Event<'_>) -> Vec<Cue> {
    let moves = |unit: &Unit, to, gait| Cue::Move { unit: unit.id, to: spot(to), gait };
    let purse =
        |side: usize, holder: &str, points| Cue::Purse { side, holder: holder.to_owned(), points };
    let position = |side: Named<'_>| usize::from(side.side);
    let cue = match *event {
        Event::Card { .. } | Event::Melee { .. } => Cue::Step,

        Event::Opening { side, brigade, points, .. } => purse(position(side), brigade, points),
        Event::Supply { side, holder, held, .. } => purse(position(side), holder, held),
        Event::Purchase { unit, brigade, left, .. } => purse(unit.side.into(), brigade, left),

        Event::Move { unit, to, .. } => moves(unit, to, Gait::March),
        Event::Charge { unit, to, .. } => moves(unit, to, Gait::Charge),
        Event::Volley { from, at, hits, .. } => Cue::Shot { from: spot(from), to: spot(at), hits },

        Event::Hit { unit, hits, pips, figures, .. } => {
            return sheet_cues(unit, &[("figures", figures), ("hits", hits), ("pips", pips)]);
        }
        Event::BuyOff { unit, to, .. } => return sheet_cues(unit, &[("pips", to)]),
        Event::PipCards { unit, to, reading: Pips::Haunt, .. } => {
            return sheet_cues(unit, &[("level", to)]);
        }
        Event::PipCards { unit, to, reading: Pips::Once, .. } => {
            return sheet_cues(unit, &[("level", to), ("pips", 0)]);
        }
        // Under `redraw` the level that is boosted is not the one on the sheet.
        Event::Boost { unit, from, to } => {
            Cue::Add { unit: unit.id, entry: "level".to_owned(), more: to - from }
        }
        Event::Shaken { unit, pips, level, .. } => {
            return sheet_cues(unit, &[("pips", pips), ("level", level)]);
        }
        _ => return Vec::new(),
    };
    vec![cue]
}
