//! Places, as a replay tells them and draws them.

use sandtable_engine::Gait;
use sandtable_ground::{Point, Rect};
use sandtable_language::{Ground, Type};
use serde_json::json;

use super::Narrator;
use crate::game::{self as drawn, Cue, Shape};
use crate::scenario::{Piece, TableEvent};
use crate::words::when;

impl Narrator<'_> {
    /// A move whose inches are not told.
    pub(super) fn step(&mut self, unit: usize, [from, to]: [Point; 2], gait: Gait) {
        let (units, [start, end]) =
            (&self.game.scenario.units, [from, to].map(|own| self.game.scenario.in_words(own)));
        let (event, shown, words) = match gait {
            Gait::Arrival => ("arrival", drawn::Gait::Arrival, format!("arrives{}", self.at(to))),
            Gait::March if self.turn == 0 => {
                ("deployment", drawn::Gait::Arrival, format!("deploys at {end}"))
            }
            Gait::March => ("move", drawn::Gait::March, format!("moves from {start} to {end}")),
            Gait::Charge(target) => (
                "charge",
                drawn::Gait::Charge,
                format!("charges {}, from {start} to {end}", units[target]),
            ),
            Gait::FallBack => {
                ("fall_back", drawn::Gait::FallBack, format!("falls back from {start} to {end}"))
            }
        };
        self.cues.push(Cue::Move { unit, to: self.game.scenario.spot(to), gait: shown });
        self.cues.extend(self.line_facing(to).map(|facing| Cue::Face { unit, facing }));
        let from = (gait != Gait::Arrival).then(|| self.game.scenario.place(from));
        self.log(
            format!("    {} {words}", units[unit]),
            json!({ "event": event, "unit": units[unit], "from": from, "to": self.game.scenario.place(to) }),
        );
    }

    pub(super) fn at(&self, at: Point) -> String {
        when(
            self.game.rules.ground != Ground::None,
            format_args!(" at {}", self.game.scenario.in_words(at)),
        )
    }

    /// The way that a unit is drawn, if it stands in a line of squares.
    pub(super) fn line_facing(&self, at: Point) -> Option<u16> {
        let grid = self.game.scenario.grid.filter(|_| self.game.rules.has.lines)?;
        Some(if grid.block(at).further().y == 0 { 0 } else { 90 })
    }

    /// A place on a brigade's sheet is drawn as a leader, with a number after those of the units.
    pub(super) fn move_marker(&mut self, marker @ (entry, brigade): (usize, usize), at: Point) {
        let (scenario, own) = (&self.game.scenario, &self.game.rules.entries[entry]);
        let takes_part = |&unit: &usize| self.board.field.takes_part(unit);
        if own.owner != Type::Brigade || !scenario.brigades[brigade].units.iter().any(takes_part) {
            return;
        }
        let (brigade, known) =
            (&scenario.brigades[brigade], self.markers.iter().position(|own| own.0 == marker));
        let unit = scenario.units.len() + known.unwrap_or(self.markers.len());
        let (verb, cue) = match known {
            Some(known) if std::mem::replace(&mut self.markers[known].1, at) == at => return,
            Some(_) => (
                "moves to",
                Cue::Move { unit, to: self.game.scenario.spot(at), gait: drawn::Gait::March },
            ),
            None => {
                self.markers.push((marker, at));
                let (side, name, group) =
                    (brigade.side.into(), own.name.clone(), brigade.name.clone());
                let (shape, at) = (Shape::Leader, self.game.scenario.spot(at));
                (
                    "is at",
                    Cue::Unit {
                        unit,
                        side,
                        name,
                        group,
                        shape,
                        at,
                        is_late: false,
                        squares: 0,
                        facing: 0,
                    },
                )
            }
        };
        self.cues.push(cue);
        let (side, at) = (&scenario.sides[brigade.side], self.game.scenario.place(at));
        self.log(
            format!("    The {} of {} ({side}) {verb} {at}", own.name, brigade.name),
            json!({ "event": "marker", "entry": own.name, "side": side, "brigade": brigade.name, "at": at }),
        );
    }

    pub(super) fn reserve(&mut self, unit: usize) {
        self.places[unit] = None;
        self.cues.push(Cue::Reserve { unit });
        let unit = &self.game.scenario.units[unit];
        self.log(
            format!("    {unit} goes into reserve"),
            json!({ "event": "reserve", "unit": unit }),
        );
    }

    pub(super) fn put(&mut self, objective: usize, at: Option<Point>) {
        let scenario = &self.game.scenario;
        let objective = &scenario.objective_names[objective];
        self.cues
            .push(Cue::Put { objective: objective.clone(), at: at.map(|own| scenario.spot(own)) });
        self.log(
            format!("    {objective} is put{}", at.map_or(" aside".to_owned(), |own| self.at(own))),
            json!({ "event": "put", "objective": objective, "at": at.map(|own| scenario.place(own)) }),
        );
    }

    pub(super) fn lay(&mut self, kind: usize, area: Rect) {
        let scenario = &self.game.scenario;
        let (name, kind) = (
            &scenario.terrain_name(self.pieces, &Piece { kind, area }),
            &scenario.kinds[kind].name,
        );
        self.pieces += 1;
        self.announce(TableEvent::Terrain {
            name,
            kind,
            from: area.min,
            to: area.max,
            corners: &[],
        });
    }
}
