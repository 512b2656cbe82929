//! Terrain appears: each active brigade draws a card for the ground ahead of it.

use super::battle::Battle;
use super::events::Event;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::open_table::{BrigadeId, Piece};
use sandtable_ground::{Edge, Point, Rect};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn explore(&mut self, side: Side) {
        let (game, scenario) = (self.game, &*self.game.scenario);
        for brigade in scenario.brigades_of(side).filter(|_| game.rules[side].exploring.draws) {
            let Some(area) =
                self.ground_ahead(side, brigade).filter(|area| self.is_unexplored(area))
            else {
                continue;
            };
            let roll = self.dice.for_unit(Purpose::SetUp, side.into(), brigade).roll(D100);
            let kind = game.cards[side][roll as usize - 1];
            let name = kind.map(|kind| scenario.kinds[kind].name.as_str());
            self.announce(Event::Explored { brigade: scenario.command(brigade), roll, kind: name });
            match kind {
                Some(kind) => self.umpire().lay(Piece { kind, area }),
                None => self.state.blanks.push(area),
            }
        }
    }

    /// Ahead is away from the side's own edge.
    #[inline]
    fn ground_ahead(&self, side: Side, brigade: BrigadeId) -> Option<Rect> {
        let (rules, Point { x, y }) =
            (&self.game.rules[side].exploring, self.state.board(self.game).centre_of(brigade)?);
        let (ahead, half) = (rules.ahead.0, rules.size.0 / 2);
        let (x, y) = match self.state.field.layout().edges[side] {
            Edge::South => (x, y + ahead),
            Edge::North => (x, y - ahead),
            Edge::West => (x + ahead, y),
            Edge::East => (x - ahead, y),
        };
        Some(Rect {
            min: Point { x: x - half, y: y - half },
            max: Point { x: x + half, y: y + half },
        })
    }

    #[inline]
    fn is_unexplored(&self, area: &Rect) -> bool {
        let (table, field) = (&self.game.scenario.table, &self.state.field);
        let mut known =
            field.layout().terrain.iter().map(|piece| &piece.area).chain(&self.state.blanks);
        table.contains(area.min)
            && table.contains(area.max)
            && known.all(|other| !other.overlaps(area))
            && (0..field.units()).all(|unit| !area.contains(field.place(unit)))
    }
}
