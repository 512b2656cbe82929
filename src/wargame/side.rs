//! The two sides, with none of what the engine's own type can do besides.

use std::ops::{Index, IndexMut};

use crate::engine;

/// A side, by its place in [`Wargame::SIDES`](super::Wargame::SIDES). It indexes any pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that is named first.
    First,
    /// The other.
    Second,
}

impl Side {
    /// In order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other side.
    pub fn enemy(self) -> Self {
        [Self::Second, Self::First][self]
    }

    pub(super) fn of(seat: engine::Side) -> Self {
        Self::BOTH[seat]
    }

    pub(super) fn seat(self) -> engine::Side {
        engine::Side::BOTH[self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
