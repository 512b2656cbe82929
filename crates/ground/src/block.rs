//! Squares, and blocks of them such as a line of men or a town.

use std::ops::{Add, Mul, Sub};

use crate::Edge;

/// Counted from 0 at the south-west corner. It also serves as an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

/// Both of its corners are in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub min: Square,
    pub max: Square,
}

impl Square {
    /// The eight steps, clockwise from the north.
    pub const STEPS: [Self; 8] = [
        Self { x: 0, y: 1 },
        Self { x: 1, y: 1 },
        Self { x: 1, y: 0 },
        Self { x: 1, y: -1 },
        Self { x: 0, y: -1 },
        Self { x: -1, y: -1 },
        Self { x: -1, y: 0 },
        Self { x: -1, y: 1 },
    ];

    /// The step that is nearest to so many degrees clockwise from the north.
    pub fn on_bearing(degrees: i64) -> Self {
        Self::STEPS[((degrees.rem_euclid(360) + 22) / 45 % 8) as usize]
    }

    pub fn towards(edge: Edge) -> Self {
        Self::on_bearing(i64::from(edge.inwards()) + 180)
    }

    /// Of an offset, in steps of which a diagonal is one.
    #[inline(always)]
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    /// A step across this one, which is the same for two sides that face each other.
    #[inline(always)]
    pub fn across(self) -> Self {
        Self { x: self.y.abs(), y: self.x.abs() }
    }

    /// The squares on the straight way along an offset, from the first step to the last. Where the way
    /// runs exactly between two, it takes the one further aside if it `leans`.
    #[inline(always)]
    pub fn way(self, leans: bool) -> impl Iterator<Item = Self> {
        let (length, slant) = (self.length(), self.x.abs().min(self.y.abs()));
        let [east, north] = [Self { x: self.x.signum(), y: 0 }, Self { x: 0, y: self.y.signum() }];
        let (ahead, aside) =
            if self.x.abs() >= self.y.abs() { (east, north) } else { (north, east) };
        // How far the line is past the side of the square that it is in, times twice the length.
        let (mut at, mut past) = (Self::default(), i32::from(leans) - length);
        (0..length).map(move |_| {
            (at, past) = (at + ahead, past + 2 * slant);
            if past > 0 {
                (at, past) = (at + aside, past - 2 * length);
            }
            at
        })
    }

    /// Whether every step on the straight way along an offset `is_free`, but for the last. Where the way
    /// runs exactly between two squares, either will do.
    #[inline(always)]
    pub fn is_open(self, is_free: impl Fn(Self) -> bool) -> bool {
        self.way(false).zip(self.way(true)).all(|(a, b)| a == self || is_free(a) || is_free(b))
    }
}

impl Add for Square {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Square {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<i32> for Square {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}

impl Block {
    /// With so many `further` columns and rows about its `middle`. An odd one is east or north of it.
    #[inline(always)]
    pub fn about(middle: Square, further: Square) -> Self {
        let min = middle - Square { x: further.x / 2, y: further.y / 2 };
        Self { min, max: min + further }
    }

    /// Its columns and rows, less one of each.
    #[inline(always)]
    pub fn further(self) -> Square {
        self.max - self.min
    }

    #[inline(always)]
    pub fn middle(self) -> Square {
        self.min + Square { x: self.further().x / 2, y: self.further().y / 2 }
    }

    /// In columns and in rows, between the nearest of their squares: 1 if they touch.
    #[inline(always)]
    pub fn gap(self, other: Self) -> Square {
        let (before, after) = (other.min - self.max, self.min - other.max);
        Square { x: before.x.max(after.x).max(0), y: before.y.max(after.y).max(0) }
    }

    /// How far the man goes who goes furthest, when a line moves or wheels. He is at one end.
    #[inline(always)]
    pub fn stride(self, to: Self) -> i32 {
        let ends = |first, last| (self.min - first).length().max((self.max - last).length());
        ends(to.min, to.max).min(ends(to.max, to.min))
    }

    /// The smallest that holds both.
    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: Square { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Square { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    /// The part of it that is within `range` of another. It may have no squares.
    #[inline(always)]
    pub fn within(self, range: i32, Self { min, max }: Self) -> Self {
        Self {
            min: Square { x: self.min.x.max(min.x - range), y: self.min.y.max(min.y - range) },
            max: Square { x: self.max.x.min(max.x + range), y: self.max.y.min(max.y + range) },
        }
    }

    #[inline(always)]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.rows().flat_map(move |y| (self.min.x..self.max.x + 1).map(move |x| Square { x, y }))
    }

    #[inline(always)]
    pub fn rows(self) -> std::ops::Range<i32> {
        self.min.y..self.max.y + 1
    }

    /// The bits of its columns, in a row of a map.
    #[inline(always)]
    pub fn columns(self) -> u64 {
        u64::MAX >> (63 - (self.max.x - self.min.x)) << self.min.x
    }
}

impl From<Square> for Block {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self { min: square, max: square }
    }
}

impl Add<Square> for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, offset: Square) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }
}
