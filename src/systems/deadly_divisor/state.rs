//! Everything that changes during a battle.

use super::deck::Deck;
use super::game::Variant;
use crate::engine::Side;
use crate::grid::{Area, MOST_SQUARES, Ranks, Token, UnitId};
use sandtable_ground::Slots;

#[derive(Clone, Debug)]
pub struct State {
    /// [`Area::AWAY`] for a unit that is not on the map.
    pub places: Slots<Area>,
    /// The same places again, for searching.
    pub ranks: [Ranks; 2],
    /// For each row, a bit for each square that has a man on it.
    pub taken: [u64; MOST_SQUARES as usize],
    pub sheets: Slots<Sheet>,
    /// Anyone can count a deck, but nobody sees the cards that are left in it.
    pub decks: [Deck; 2],
    pub turn: u16,
    pub first: Side,
    /// Whose draw it is, or was.
    pub active: Side,
    pub stage: Stage,
    pub is_mid_turn: bool,
}

/// Every roll that marks it is made in the open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Sheet {
    pub boxes: i32,
    /// Volleys that have hit it in this phase.
    pub hits: i32,
    /// The enemy that it is to fire at in this phase.
    pub target: Option<u16>,
    pub is_to_arrive: bool,
    /// On this draw.
    pub has_moved: bool,
    /// It has moved, fired or fought in this turn.
    pub has_acted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// Those that are left.
    pub moves: i32,
    /// In squares.
    pub pace: i32,
}

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Drawing,
    Moving(Draw),
    Fighting { fires_alone: bool },
}

impl State {
    pub fn new(game: &Variant) -> Self {
        Self {
            places: Slots::filled(Area::AWAY),
            ranks: Side::BOTH.map(|side| Ranks::new(game.board.army(side))),
            taken: [0; MOST_SQUARES as usize],
            sheets: Slots::default(),
            decks: game.decks.clone(),
            turn: 0,
            first: Side::First,
            active: Side::First,
            stage: Stage::Drawing,
            is_mid_turn: false,
        }
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self, units: usize) {
        let Self { places, ranks, taken, sheets, decks, turn, first, active, stage, is_mid_turn } =
            other;
        self.places.copy_from(places, units);
        self.sheets.copy_from(sheets, units);
        self.ranks.iter_mut().zip(ranks).for_each(|(own, ranks)| own.copy_from(ranks));
        self.decks.iter_mut().zip(decks).for_each(|(own, deck)| own.copy_from(deck));
        (self.taken, self.turn, self.first, self.active) = (*taken, *turn, *first, *active);
        (self.stage, self.is_mid_turn) = (*stage, *is_mid_turn);
    }

    #[inline(always)]
    pub fn is_on_map(&self, unit: UnitId) -> bool {
        self.places[unit].min.x != Area::AWAY.min.x
    }

    #[inline]
    pub fn put(&mut self, unit: &Token, place: Area) {
        self.ranks[unit.side].set(unit.id, place);
        for area in [std::mem::replace(&mut self.places[unit.id], place), place] {
            if area != Area::AWAY {
                self.taken[area.min.y as usize..=area.max.y as usize]
                    .iter_mut()
                    .for_each(|row| *row ^= area.columns());
            }
        }
    }

    /// Whether an area of the map has no men on it but the unit's own.
    #[inline(always)]
    pub fn has_room(&self, unit: UnitId, area: Area) -> bool {
        let (own, columns) = (self.places[unit], area.columns());
        (area.min.y..area.max.y + 1).all(|y| {
            let own = if (own.min.y..=own.max.y).contains(&y) { own.columns() } else { 0 };
            self.taken[y as usize % MOST_SQUARES as usize] & !own & columns == 0
        })
    }
}
