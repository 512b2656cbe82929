//! The table and the armies, as a battle starts.

use sandtable_engine::Datum;
use sandtable_ground::{Cells, Grid, Point, Rect, Square};
use sandtable_language::{Entry, Exact, Ground, Key};
use serde_json::json;

use super::{Narrator, value_in_words};
use crate::game::{Cue, Entries, Side};
use crate::scenario::{Letter, Map, Order, entries_at_the_start, sheet_cues, spot, unit_cue};
use crate::words::{counted, listed, when};

/// In words if it is a point of the compass.
pub fn bearing(degrees: u16) -> String {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

    match degrees % 45 {
        0 => POINTS[usize::from(degrees / 45 % 8)].to_owned(),
        _ => format!("{degrees} degrees"),
    }
}

impl Narrator<'_> {
    pub(super) fn set_up(&mut self) {
        let (scenario, rules) = (&self.game.scenario, self.game.rules);
        let players = self.game.players.each_ref().map(|[tactics, spending]| {
            [tactics.as_str(), rules.points.as_ref().map_or("", |_| spending)]
        });
        if rules.ground == Ground::Inches {
            let sheets: Vec<_> = (0..self.places.len()).map(|unit| self.sheet(unit)).collect();
            self.board.announce_set_up(
                players,
                (|unit| &sheets[unit], &self.switches()),
                &mut self.recorder,
            );
        } else {
            let turns = counted(scenario.turns, "turn");
            match scenario.grid {
                _ if let Some(map) = &self.board.field.layout.map => self.map(map, &turns),
                Some(grid) => self.grid(grid, &turns),
                None => self.log(
                    format!("Set-up: at most {turns}."),
                    json!({ "event": "table", "turns": scenario.turns }),
                ),
            }
            Side::BOTH.into_iter().for_each(|side| self.army(side, players[side]));
            self.board.announce_retreat(&mut self.recorder);
        }
        for (unit, posting) in self.layout.postings.iter().enumerate().filter(|_| rules.has.facing)
        {
            self.last().cues.extend(posting.map(|own| Cue::Face { unit, facing: own.facing }));
        }
        self.parts();
        self.keys();
        Side::BOTH.into_iter().for_each(|side| self.terms(side));
    }

    /// The numbers that the scenario gives in parts, of which a sheet shows only the sum.
    fn parts(&mut self) {
        let game = self.game;
        for (unit, own) in game.scenario.units.iter().zip(&game.program.setup.units) {
            for (attribute, parts) in own.parts.iter().filter(|own| own.1.len() > 1) {
                let Some(key) = &game.rules.attributes[*attribute].key else { continue };
                let listed = Vec::from_iter(parts.iter().map(i64::to_string)).join("-");
                self.log(
                    format!("  {unit} has the {} {listed}", key.name),
                    json!({ "event": "parts", "unit": unit, "key": key.name, "parts": parts }),
                );
            }
        }
    }

    /// The values that the scenario gives a unit in place of its troop's, unless its sheet shows them.
    fn keys(&mut self) {
        let (game, setup) = (self.game, &self.game.program.setup);
        let none = vec![None; game.rules.attributes.len()];
        for (unit, own) in game.scenario.units.iter().zip(&setup.units) {
            let settings = setup.settings.each_ref().map(Vec::as_slice);
            let usual = Exact::new(game.rules, settings, own.side).equip(own.troop, &none);
            let values = own.attributes.iter().zip(usual.into_iter().flatten());
            for (attribute, (value, _)) in game
                .rules
                .attributes
                .iter()
                .zip(values)
                .filter(|(_, (value, usual))| *value != usual)
            {
                let Some(Key { name, has_parts: false, .. }) = &attribute.key else { continue };
                let is_it =
                    |own: &Entry| own.is_on_sheet && [name, &attribute.name].contains(&&own.name);
                if self.board.field.takes_part(unit.id) && !game.rules.entries.iter().any(is_it) {
                    let words = value_in_words(value, None, game.scenario.grid.is_some());
                    let value = self.as_data(&Datum::Plain(value.clone()));
                    self.log(
                        format!("  {unit} has {name} {words}"),
                        json!({ "event": "key", "unit": unit, "key": name, "value": value }),
                    );
                }
            }
        }
    }

    fn map(&mut self, Map { grid, rows, letters }: &Map, turns: &str) {
        let (scenario, (width, depth)) = (&self.game.scenario, (grid.columns, grid.rows));
        self.cues.extend([Cue::Table { width: width.into(), depth: depth.into() }, Cue::Grid]);
        let drawn =
            rows.iter().zip((1..=depth).rev()).map(|(row, y)| format!("\n    {y:>2} {row}"));
        self.log(
            format!("Set-up: {turns} on a map of {width} x {depth}. A place is (column from the west, row from the south).{}", String::from_iter(drawn)),
            json!({ "event": "map", "width": width, "depth": depth, "turns": scenario.turns, "rows": rows }),
        );
        for ((Letter { letter, name, kind }, squares), piece) in
            letters.iter().zip(&self.board.field.layout.terrain)
        {
            self.cues.push(Cue::Terrain {
                name: name.clone(),
                kind: kind.clone(),
                from: self.game.scenario.corner(piece.area.min),
                to: self.game.scenario.corner(piece.area.max),
                squares: squares.iter().map(|&Square { x, y }| [x, y].map(f64::from)).collect(),
                outlines: Vec::new(),
            });
            self.log(
                format!("    {letter} is {name} ({kind})"),
                json!({ "event": "terrain", "letter": letter, "name": name, "kind": kind }),
            );
        }
    }

    fn grid(&mut self, grid @ Grid { cells, columns, rows, .. }: Grid, turns: &str) {
        let (scenario, [width, depth]) =
            (&self.game.scenario, self.game.scenario.corner(grid.table().max));
        let (are_hexes, pitch) =
            (cells == Cells::Hexes, spot(Point { x: Grid::USUAL_PITCH, y: 0 })[0]);
        self.cues.extend([Cue::Table { width, depth }, Cue::Cells { are_hexes, columns, rows }]);
        let name = if are_hexes { "hexes" } else { "squares" };
        self.log(
            format!("Set-up: {turns} on {columns} x {rows} {name}. A place is (column from the west, row from the south)."),
            json!({ "event": "table", "width": columns, "depth": rows, "turns": scenario.turns }),
        );
        let layout = &self.board.field.layout;
        for ((piece, name), outlines) in
            layout.terrain.iter().zip(&scenario.terrain_names).zip(&layout.outlines)
        {
            let cells: Vec<_> =
                outlines.iter().map(|own| self.game.scenario.place(own.bounds.centre())).collect();
            let (kind, corners) =
                (&scenario.kinds[piece.kind].name, outlines.iter().map(|own| &own.corners));
            self.cues.push(Cue::Terrain {
                name: name.clone(),
                kind: kind.clone(),
                from: self.game.scenario.corner(piece.area.min),
                to: self.game.scenario.corner(piece.area.max),
                squares: Vec::new(),
                outlines: corners
                    .map(|own| own.iter().map(|&own| self.game.scenario.corner(own)).collect())
                    .collect(),
            });
            let between = outlines.iter().filter_map(|own| own.between);
            let between = Vec::from_iter(between.map(|own| own.map(|own| scenario.place(own))));
            if !between.is_empty() {
                let pairs = Vec::from_iter(between.iter().map(|[a, b]| format!("{a} and {b}")));
                self.log(
                    format!("    Terrain: {name} ({kind}), between {}", pairs.join("; ")),
                    json!({ "event": "terrain", "name": name, "kind": kind, "between": between }),
                );
                continue;
            }
            let place = match cells[..] {
                [first, _, .., last] => format!("from {first} to {last}"),
                _ => {
                    format!("at {}", listed(&Vec::from_iter(cells.iter().map(ToString::to_string))))
                }
            };
            self.log(
                format!("    Terrain: {name} ({kind}), {place}"),
                json!({ "event": "terrain", "name": name, "kind": kind, "cells": cells }),
            );
        }
        for (own, name) in self.layout.objectives.iter().zip(&scenario.objective_names) {
            let (radius, value, owner) =
                (own.radius, own.value, own.owner.map(|side| &scenario.sides[side]));
            self.cues.push(Cue::Objective {
                name: name.clone(),
                at: self.game.scenario.spot(own.at),
                radius: (radius.inches() + 0.45) * pitch,
                value,
                owner: own.owner,
            });
            let held = owner.map(|side| format!(", held by {side}")).unwrap_or_default();
            self.log(
                format!("    Objective: {name}{}, radius {radius}, worth {value}{held}", self.at(own.at)),
                json!({ "event": "objective", "name": name, "at": self.game.scenario.place(own.at), "radius": radius, "value": value, "owner": owner }),
            );
        }
    }

    fn army(&mut self, side: Side, [tactics, spending]: [&str; 2]) {
        let (scenario, rules) = (&self.game.scenario, self.game.rules);
        let (name, edge) = (&scenario.sides[side], scenario.grid.map(|_| self.layout.edges[side]));
        let from = edge.map(|edge| format!(", from the {edge}")).unwrap_or_default();
        let spends = when(rules.points.is_some(), format_args!(", spending {spending}"));
        let points = self.layout.head_starts[side];
        let ahead =
            when(points > 0, format_args!("; starts with {}", counted(points, "victory point")));
        let data = json!({ "event": "army", "side": name, "edge": edge, "tactics": tactics, "spending": spending });
        self.log(format!("  {name}{from}: tactics {tactics}{spends}{ahead}"), data);
        let field = self.board.field;
        for id in scenario.army(side).filter(|&id| !rules.troops.is_empty() && field.takes_part(id))
        {
            let (unit, posting, sheet) =
                (&scenario.units[id], field.layout.postings[id], self.sheet(id));
            let brigade = &scenario.brigades[unit.brigade].name;
            let mut cue = unit_cue(unit, brigade, posting.start, posting.is_late());
            if let Cue::Unit { at, squares, facing, .. } = &mut cue {
                let outfit = scenario.outfits[id];
                (*at, *facing) = (
                    self.game.scenario.spot(posting.start),
                    self.line_facing(posting.start).unwrap_or(0),
                );
                *squares = if rules.has.lines && !outfit.is_gun { outfit.line as u8 } else { 0 };
            }
            self.cues.extend([cue].into_iter().chain(sheet_cues(unit, &sheet)));
            let faces = self.layout.postings[id].filter(|_| rules.inventory.facing_key.is_some());
            let faces =
                faces.map(|own| format!(", facing {}", bearing(own.facing))).unwrap_or_default();
            let entries = entries_at_the_start(&sheet, &self.switches());
            let late = when(posting.arrives > 1, format_args!(" on turn {}", posting.arrives));
            let order = unit.order.map(|order| match order {
                Order::Hold(place) => ("hold", scenario.place_name(place)),
                Order::Take(place) => ("take", scenario.place_name(place)),
            });
            let fields = order.map(|(verb, place)| (verb, json!(place)));
            let order = order
                .map(|(verb, place)| format!("; ordered to {verb} {place}"))
                .unwrap_or_default();
            let text = format!(
                "    {unit} ({brigade}): {}{entries}{}{}{faces}{late}{order}",
                unit.troop,
                self.states(id),
                self.at(posting.start)
            );
            let at = scenario.grid.map(|_| self.as_data(&Datum::Place(posting.start)));
            let mut data = json!({ "event": "unit", "unit": unit, "brigade": brigade, "arm": unit.troop, "at": at, "arrives": posting.arrives });
            fields.into_iter().for_each(|(verb, place)| data[verb] = place);
            data["sheet"] = json!(Entries(&sheet));
            self.log(text, data);
        }
    }

    /// Its zone, its reinforcements' rolls, and when it breaks off.
    fn terms(&mut self, side: Side) {
        let (scenario, name) = (&self.game.scenario, &self.game.scenario.sides[side]);
        if let Some(zone @ Rect { min, max }) = scenario.zones[side] {
            let [from, to] = scenario.zone_corners(&zone);
            self.cues.push(Cue::Zone { side: side.into(), from, to });
            let [from, to] = [min, max].map(|own| {
                self.game.scenario.place(scenario.grid.map_or(own, |grid| grid.snap(own)))
            });
            self.log(
                format!("  {name} may deploy from {from} to {to}"),
                json!({ "event": "zone", "side": name, "from": from, "to": to }),
            );
        }
        for (unit, posting) in
            scenario.army(side).map(|own| (&scenario.units[own], scenario.layout.postings[own]))
        {
            if posting.arrives_on > 1 {
                let (turn, needs) = (posting.arrives, posting.arrives_on);
                let data = json!({ "event": "reinforcement", "unit": unit, "from_turn": turn, "needs": needs });
                self.log(
                    format!("  {unit} arrives on a d6 of {needs} or more, from turn {turn}"),
                    data,
                );
            }
        }
        if let Some(units) = self.layout.breaks_at[side] {
            let data = json!({ "event": "breaks_at", "side": name, "units": units });
            self.log(
                format!("  {name} breaks off when it has lost {}", counted(units, "unit")),
                data,
            );
        }
    }
}
