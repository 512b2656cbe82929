//! A value for each unit, found without a bounds check or a pointer.

use std::ops::{Index, IndexMut};

/// Room for both sides at their largest. It is a power of two, so that a mask keeps an index in
/// bounds.
const MOST_UNITS: usize = 512;

/// A battle looks a unit up tens of thousands of times; with a `Vec` the checks were a sixth of its
/// work.
#[derive(Clone, Debug)]
pub struct Slots<T>([T; MOST_UNITS]);

impl<T: Copy> Slots<T> {
    pub fn filled(value: T) -> Self {
        Self([value; MOST_UNITS])
    }
}

impl<T: Copy + Default> Default for Slots<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T: Copy + Default> FromIterator<T> for Slots<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut slots = Self::default();
        values.into_iter().enumerate().for_each(|(slot, value)| slots.0[slot] = value);
        slots
    }
}

impl<T> Index<usize> for Slots<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, slot: usize) -> &T {
        debug_assert!(slot < MOST_UNITS);
        &self.0[slot % MOST_UNITS]
    }
}

impl<T> IndexMut<usize> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        debug_assert!(slot < MOST_UNITS);
        &mut self.0[slot % MOST_UNITS]
    }
}
