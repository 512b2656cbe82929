//! Squares and blocks of them. A diagonal step counts as one.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Serialize, Serializer};

use crate::engine::Spot;
use sandtable_ground::Edge;

/// From 0 at the south-west corner, though it is written from 1. It also serves as an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    /// Where a unit that is not on the map is, so that no search finds it.
    pub const AWAY: Self = Self { x: 10_000, y: 10_000 };

    #[inline(always)]
    pub fn step(towards: Edge) -> Self {
        // In the order of `Edge`. A `match` would be a jump that the processor cannot foresee.
        let (x, y) = [(0, 1), (0, -1), (1, 0), (-1, 0)][towards as usize];
        Self { x, y }
    }

    /// Of an offset.
    #[inline(always)]
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> i32 {
        (self - other).length()
    }

    /// How far an offset goes in the direction of a `step`.
    #[inline(always)]
    pub fn along(self, step: Self) -> i32 {
        self.x * step.x + self.y * step.y
    }

    /// A step across this one, which is the same for both of two sides that face each other.
    #[inline(always)]
    pub fn across(self) -> Self {
        Self { x: self.y.abs(), y: self.x.abs() }
    }

    /// Whether every step on the straight way along an offset `is_free`, leaving out both ends. Where
    /// the way runs exactly between two squares, either will do.
    #[inline(always)]
    pub fn is_open(self, is_free: impl Fn(Self) -> bool) -> bool {
        let (length, slant) = (self.length(), self.x.abs().min(self.y.abs()));
        let [eastward, northward] =
            [Self { x: self.x.signum(), y: 0 }, Self { x: 0, y: self.y.signum() }];
        let (ahead, aside) = if self.x.abs() >= self.y.abs() {
            (eastward, northward)
        } else {
            (northward, eastward)
        };
        // How far the line is past the side of the square that it is in, times twice the length.
        let (mut at, mut past) = (Self::default(), -length);
        (1..length).all(|_| {
            (at, past) = (at + ahead, past + 2 * slant);
            if past > 0 {
                (at, past) = (at + aside, past - 2 * length);
            }
            is_free(at) || (past == 0 && is_free(at + aside))
        })
    }

    pub fn spot(self) -> Spot {
        Area::from(self).centre()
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

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x + 1, self.y + 1)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x + 1, self.y + 1].serialize(serializer)
    }
}

/// A block of squares, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Area {
    #[serde(rename = "from")]
    pub min: Square,
    #[serde(rename = "to")]
    pub max: Square,
}

impl Area {
    pub const AWAY: Self = Self { min: Square::AWAY, max: Square::AWAY };

    /// Between the nearest of their squares: 1 if they touch, and 0 if they overlap.
    #[inline(always)]
    pub fn distance(self, other: Self) -> i32 {
        let (before, after) = (other.min - self.max, self.min - other.max);
        before.x.max(after.x).max(before.y.max(after.y)).max(0)
    }

    #[inline(always)]
    pub fn contains(self, Square { x, y }: Square) -> bool {
        (self.min.y..=self.max.y).contains(&y) && (self.min.x..=self.max.x).contains(&x)
    }

    /// With so many more squares on every side.
    #[inline(always)]
    pub fn grown(self, by: i32) -> Self {
        let corner = Square { x: by, y: by };
        Self { min: self.min - corner, max: self.max + corner }
    }

    /// The smallest that holds both.
    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: Square { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Square { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    /// The part of it that is within `range` of another, if any is.
    #[inline(always)]
    pub fn within(self, range: i32, other: Self) -> Self {
        let Self { min, max } = other.grown(range);
        Self {
            min: Square { x: self.min.x.max(min.x), y: self.min.y.max(min.y) },
            max: Square { x: self.max.x.min(max.x), y: self.max.y.min(max.y) },
        }
    }

    /// From the north-west corner, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (self.min.y..self.max.y + 1)
            .rev()
            .flat_map(move |y| (self.min.x..self.max.x + 1).map(move |x| Square { x, y }))
    }

    /// The bits of its columns, in a row of a map.
    #[inline(always)]
    pub fn columns(self) -> u64 {
        u64::MAX >> (63 - (self.max.x - self.min.x)) << self.min.x
    }

    pub fn centre(self) -> Spot {
        let sum = self.min + self.max;
        [sum.x, sum.y].map(|twice| f64::from(twice + 1) / 2.0)
    }
}

impl From<Square> for Area {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self { min: square, max: square }
    }
}

impl Add<Square> for Area {
    type Output = Self;
    #[inline(always)]
    fn add(self, offset: Square) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min == self.max { self.min.fmt(f) } else { write!(f, "{}-{}", self.min, self.max) }
    }
}
