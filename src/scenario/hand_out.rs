//! A generated battle, written out as a fixed scenario for a real table.

use super::generator::Generator;
use super::layout::Posting;
use super::{Board, Unit};
use crate::game::{HandOut, Side};
use crate::input::{Decimal, Node};
use sandtable_ground::{Length, Point};
use sandtable_language::Parts;

type Cell = (&'static str, Node);

fn inches(hundredths: i32) -> Node {
    Decimal::from_f64(Length(hundredths).inches(), 2)
        .expect("a length has two decimal places")
        .into()
}

fn place(point: Point) -> [Cell; 2] {
    [("x", inches(point.x)), ("y", inches(point.y))]
}

impl Board<'_> {
    /// `more` are the rulebook's own sentences on victory.
    pub fn hand_out(self, has: Parts, more: Vec<String>) -> Option<HandOut> {
        let Self { scenario, field } = self;
        scenario.generator.as_ref()?;
        let (layout, name) = (&field.layout, |side: Side| Node::text(&scenario.sides[side]));
        let kind = Generator::KINDS[usize::from(layout.kind)];
        let attacker =
            kind.attacker.map(|side| format!(", with {} attacking", scenario.sides[side]));

        let terrain = layout.terrain.iter().enumerate().map(|(position, piece)| {
            let (min, max) = (piece.area.min, piece.area.max);
            let names = [
                ("name", scenario.terrain_name(position, piece)),
                ("kind", scenario.kinds[piece.kind].name.clone()),
            ];
            let size = [("width", inches(max.x - min.x)), ("depth", inches(max.y - min.y))];
            Node::table(
                [names.map(|(key, text)| (key, Node::text(text))), place(min), size].concat(),
            )
        });
        let objectives =
            layout.objectives.iter().zip(&scenario.objective_names).map(|(objective, own)| {
                let worth = [
                    ("radius", inches(objective.radius.0)),
                    ("value", Node::whole(objective.value)),
                ];
                let cells =
                    [("name", Node::text(own))].into_iter().chain(place(objective.at)).chain(worth);
                Node::table(cells.chain(objective.owner.map(|side| ("owner", name(side)))))
            });
        let units =
            scenario.units.iter().zip(&layout.postings).filter(|(_, posting)| posting.takes_part);
        let size =
            [("width", inches(scenario.table.max.x)), ("depth", inches(scenario.table.max.y))];
        let keys = [
            Some(("turns", Node::whole(scenario.turns))),
            Some(("table", Node::table(size))),
            layout.first_move.filter(|_| has.initiative).map(|side| ("first_move", name(side))),
            Some(("sides", Node::list(Side::BOTH.map(|side| self.side_row(side))))),
            Some(("terrain", Node::list(terrain))),
            Some(("objectives", Node::list(objectives))),
            Some(("units", Node::list(units.map(|(unit, posting)| self.unit_row(unit, posting))))),
        ];
        Some(HandOut {
            title: format!("{}{}", kind.name, attacker.unwrap_or_default()),
            scenario: Node::table(keys.into_iter().flatten()),
            victory: self.terms(has, more),
        })
    }

    fn side_row(self, side: Side) -> Node {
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
        Node::table(cells)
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
        let cells = (names.into_iter().map(|(key, text)| (key, Node::text(text))))
            .chain(strengths)
            .chain(place(posting.start))
            .chain(posting.limbered.then(|| ("limbered", Node::switch(true))))
            .chain((posting.arrives > 1).then(|| ("arrives", Node::whole(posting.arrives))));
        Node::table(cells)
    }
}
