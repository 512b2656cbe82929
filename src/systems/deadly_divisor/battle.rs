//! A battle in play, and what a setback does to a unit and its side.

use super::events::{Cause, Event};
use super::game::Variant;
use super::view::View;
use crate::dice::{Dice, Purpose};
use crate::engine::{self, Observer, Side};
use crate::grid::{Area, Square, Token, UnitId};

pub type Battle<'a, D, O> = engine::Battle<'a, Variant, D, O>;

impl<'a, D: Dice, O: Observer> Battle<'a, D, O> {
    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(self.game, self.state, side)
    }

    #[inline(always)]
    pub fn token(&self, unit: UnitId) -> &'a Token {
        &self.game.board.tokens[unit]
    }

    /// The unit falls back, or is removed if the `boxes` that count are enough, and its side loses cards.
    #[inline(never)]
    pub fn set_back(&mut self, unit: &Token, cause: Cause, boxes: i32) {
        let (rules, from) = (&self.game.rules[unit.side], self.state.places[unit.id]);
        let (squares, cards) = match cause {
            Cause::FailedTest => (rules.morale.fall_back, rules.deck.test_cost),
            Cause::LostMelee => (rules.melee.fall_back, rules.deck.melee_cost),
        };
        if boxes >= rules.morale.removal {
            self.state.put(unit, Area::AWAY);
            self.announce(Event::Removed { unit });
        } else if let Some(to) = self.room_behind(unit, from, squares).filter(|&to| to != from) {
            self.state.put(unit, to);
            self.announce(Event::FallBack { unit, from, to });
        }
        for _ in 0..cards {
            let deck = &mut self.state.decks[unit.side];
            let Some(card) = deck.lose(self.dice.of(Purpose::MoraleCards, unit.side)) else {
                break;
            };
            let left = deck.len();
            self.announce(Event::CardLost {
                side: self.game.board.named(unit.side),
                cause,
                card,
                left,
            });
        }
    }

    /// Where a unit ends that goes so many `squares` towards its own edge. If that is taken, it shifts
    /// sideways by up to its own length, and failing that goes less far.
    pub fn room_behind(&self, unit: &Token, from: Area, squares: i32) -> Option<Area> {
        let (view, back) = (self.view(unit.side), Square::step(self.game.board.edges[unit.side]));
        let mut shifts = (0..=squares)
            .rev()
            .filter(|&squares| view.board().map.holds(from + back * squares))
            .flat_map(|squares| {
                let aside = (1..=from.min.distance(from.max) + 1).flat_map(|aside| [aside, -aside]);
                [0].into_iter()
                    .chain(aside)
                    .map(move |aside| from + back * squares + back.across() * aside)
            });
        shifts.find(|&area| view.has_room(unit.id, area))
    }
}
