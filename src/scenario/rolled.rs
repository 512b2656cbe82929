//! A generated battle, written out as a fixed scenario for a real table.

use super::generator::Generator;
use super::layout::Posting;
use super::reading::POSTING_KEYS;
use super::{Board, Unit};
use crate::game::{RolledScenario, Side};
use crate::input::{Decimal, Node};
use sandtable_ground::{Length, Point, Rect};
use sandtable_language::Parts;

type Cell = (&'static str, Node);

/// Inches, or cells.
fn length(hundredths: i32) -> Node {
    Decimal::from_f64(Length(hundredths).inches(), 2)
        .expect("a length has two decimal places")
        .into()
}

impl Board<'_> {
    /// `more` are the rulebook's own sentences on victory.
    pub fn rolled(self, has: Parts, more: Vec<String>) -> Option<RolledScenario> {
        let Self { scenario, field } = self;
        let written = &scenario.generator.as_ref()?.written;
        let (layout, name) = (&field.layout, |side: Side| Node::text(&scenario.sides[side]));
        let kind = Generator::KINDS[usize::from(layout.kind)];
        let attacker =
            kind.attacker.map(|side| format!(", with {} attacking", scenario.sides[side]));

        let objectives =
            layout.objectives.iter().zip(&scenario.objective_names).map(|(objective, own)| {
                let worth = [
                    ("radius", length(objective.radius.0)),
                    ("value", Node::whole(objective.value)),
                ];
                let cells = [("name", Node::text(own))]
                    .into_iter()
                    .chain(self.place(objective.at))
                    .chain(worth);
                Node::table(cells.chain(objective.owner.map(|side| ("owner", name(side)))))
            });
        let units =
            scenario.units.iter().zip(&layout.postings).filter(|(_, posting)| posting.takes_part);
        let sides = Side::BOTH.into_iter().zip(written.get("sides")?.items());
        let sides = sides.map(|(side, row)| self.side_row(side, row));
        let first_move = layout.first_move.filter(|_| has.initiative);
        let keys = [("turns", Node::whole(scenario.turns))]
            .into_iter()
            .chain(written.get("table").map(|own| ("table", own.clone())))
            .chain(first_move.map(|side| ("first_move", name(side))))
            .chain([("sides", Node::list(sides))])
            .chain(self.terrain(written))
            .chain(layout.map.is_none().then(|| ("objectives", Node::list(objectives))))
            .chain([(
                "units",
                Node::list(units.map(|(unit, posting)| self.unit_row(unit, posting))),
            )]);
        Some(RolledScenario {
            title: format!("{}{}", kind.name, attacker.unwrap_or_default()),
            keys: Node::table(keys),
            has_cells: scenario.grid.is_some(),
            victory: self.terms(has, more),
        })
    }

    fn place(self, at: Point) -> [Cell; 2] {
        let Point { x, y } = self.scenario.place(at);
        [("x", length(x)), ("y", length(y))]
    }

    /// What was `written`, and then the pieces that the sides have placed.
    fn terrain(self, written: &Node) -> Vec<Cell> {
        let Self { scenario, field } = self;
        let (layout, key) =
            (&field.layout, if scenario.has_a_map() { "places" } else { "terrain" });
        let row = |position: usize| {
            let piece = &layout.terrain[position];
            let name = ("name", Node::text(scenario.terrain_name(position, piece)));
            let mut cells = vec![name, ("kind", Node::text(&scenario.kinds[piece.kind].name))];
            match &layout.map {
                Some(map) => cells.push(("letter", Node::text(map.letters[position].0.letter))),
                None => {
                    let centres = layout.outlines[position].iter().map(|own| own.bounds.centre());
                    let of_cells = Rect::around(centres.map(|own| scenario.place(own)));
                    let Rect { min, max } = of_cells.unwrap_or(piece.area);
                    let last = of_cells.map_or(0, |_| Length::INCH.0);
                    let numbers = [min.x, min.y, max.x - min.x + last, max.y - min.y + last];
                    cells.extend(["x", "y", "width", "depth"].into_iter().zip(numbers.map(length)));
                }
            }
            Node::table(cells)
        };
        let fixed = written.get(key).map_or(&[][..], Node::items).iter().cloned();
        let placed = (scenario.layout.terrain.len()..layout.terrain.len()).map(row);
        let map = layout.map.iter().map(|own| ("map", Node::list(own.rows.iter().map(Node::text))));
        map.chain([(key, Node::list(fixed.chain(placed)))]).collect()
    }

    fn side_row(self, side: Side, written: &Node) -> Node {
        let layout = &self.field.layout;
        let mut cells = vec![
            ("name", Node::text(&self.scenario.sides[side])),
            ("edge", Node::text(layout.edges[side].to_string())),
        ];
        cells.extend(
            (layout.head_starts[side] > 0)
                .then(|| ("head_start", Node::whole(layout.head_starts[side]))),
        );
        if let Some(retreat) = layout.retreat.filter(|retreat| retreat.side == side) {
            cells.extend([
                ("retires_from", Node::whole(retreat.from)),
                ("escapes_with", retreat.share.into()),
            ]);
        }
        let kept = written.entries().iter().map(|own| (own.key.as_str(), own.node.clone()));
        let kept = kept.filter(|(key, _)| *key != "name" && !POSTING_KEYS.contains(key));
        Node::table(cells.into_iter().chain(kept))
    }

    fn unit_row(self, unit: &Unit, posting: &Posting) -> Node {
        let names = [
            ("side", &self.scenario.sides[unit.side]),
            ("brigade", &self.scenario.brigades[unit.brigade].name),
            ("name", &unit.name),
            (self.scenario.troop_key, &unit.troop),
        ];
        let strengths =
            unit.strengths.entries().iter().map(|entry| (entry.key.as_str(), entry.node.clone()));
        let names = names.into_iter().filter(|(key, _)| *key != "brigade" || unit.has_brigade);
        let cells = (names.map(|(key, text)| (key, Node::text(text))))
            .chain(strengths)
            .chain(self.place(posting.start))
            .chain(posting.limbered.then(|| ("limbered", Node::switch(true))))
            .chain((posting.arrives > 1).then(|| ("arrives", Node::whole(posting.arrives))));
        Node::table(cells)
    }
}
