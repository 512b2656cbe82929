//! Lengths, points, rays and rectangles. x runs west to east, y south to north.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Serialize, Serializer};

/// A distance in hundredths of an inch. It is written and read as inches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(pub i32);

impl Length {
    pub const ZERO: Self = Self(0);
    pub const INCH: Self = Self(100);
    /// The longest table, move or range, in inches.
    pub const MOST_INCHES: f64 = 2000.0;

    pub fn inches(self) -> f64 {
        f64::from(self.0) / f64::from(Self::INCH.0)
    }

    /// A share of it, rounded towards zero.
    #[inline(always)]
    pub fn scaled(self, share: f32) -> Self {
        Self((self.0 as f32 * share) as i32)
    }

    #[inline]
    pub fn squared(self) -> i64 {
        i64::from(self.0) * i64::from(self.0)
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Length {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inches().fmt(f)
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.inches().serialize(serializer)
    }
}

/// A place, in hundredths of an inch from the table's south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// Where a unit that is not on the table is kept: beyond every range, so that searches by
    /// distance need no other check.
    pub const AWAY: Self = Self { x: 100_000_000, y: 100_000_000 };

    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        Length(self.x - other.x).squared() + Length(self.y - other.y).squared()
    }

    /// Exactly at `reach` is within it.
    #[inline]
    pub fn is_within(self, reach: Length, other: Self) -> bool {
        self.distance_squared(other) <= reach.squared()
    }

    /// Rounded down to a hundredth of an inch.
    #[inline]
    pub fn distance(self, other: Self) -> Length {
        Length(towards_zero((self.distance_squared(other) as f64).sqrt()))
    }

    /// To the nearest tenth of an inch, as a tape would show it.
    pub fn measured_to(self, other: Self) -> Length {
        Length((self.distance(other).0 + 5) / 10 * 10)
    }

    /// The point `length` from here on the line through `goal`, which may be beyond it.
    #[inline(always)]
    pub fn towards(self, goal: Self, length: Length) -> Self {
        Ray::between(self, goal).at(f64::from(length.0))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", Length(self.x), Length(self.y))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [Length(self.x), Length(self.y)].serialize(serializer)
    }
}

/// Like `as i32`, but a step that falls a hair short of a whole number counts as reaching it, and
/// it leaves out the checks for huge values, which cost more than the rest of a move's arithmetic.
#[inline(always)]
pub fn towards_zero(step: f64) -> i32 {
    // Adding 1.5 x 2^52 leaves the nearest whole number in a float's low bits.
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    (step - 0.499_999_f64.copysign(step) + SHIFT).to_bits() as i32
}

/// Like `f64::min`, without its slow care for NaN.
#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The straight line from one point to another. Distances along it are in hundredths of an inch.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub start: Point,
    pub end: Point,
    pub length: f64,
    /// The direction as a unit vector, or zero if the ray has no length.
    heading: [f64; 2],
}

impl Ray {
    #[inline]
    pub fn between(start: Point, end: Point) -> Self {
        let length = (start.distance_squared(end) as f64).sqrt();
        let divisor = if length > 0.0 { length } else { 1.0 };
        let heading = [f64::from(end.x - start.x) / divisor, f64::from(end.y - start.y) / divisor];
        Self { start, end, length, heading }
    }

    /// Rounds towards the start, so a move never gains by rounding and mirrored moves stay
    /// mirrored.
    #[inline]
    pub fn at(&self, distance: f64) -> Point {
        self.offset(self.heading[0] * distance, self.heading[1] * distance)
    }

    /// The point `left` to the left of the one `distance` along.
    #[inline]
    pub fn beside(&self, distance: f64, left: f64) -> Point {
        let [east, north] = self.heading;
        self.offset(east * distance - north * left, north * distance + east * left)
    }

    #[inline(always)]
    fn offset(&self, east: f64, north: f64) -> Point {
        Point { x: self.start.x + towards_zero(east), y: self.start.y + towards_zero(north) }
    }

    /// How far along the line `point` lies, and how far to the left of it.
    #[inline]
    pub fn locate(&self, point: Point) -> (f64, f64) {
        let (east, north) = (f64::from(point.x - self.start.x), f64::from(point.y - self.start.y));
        (
            east * self.heading[0] + north * self.heading[1],
            north * self.heading[0] - east * self.heading[1],
        )
    }

    /// 1 if the table's centre is to the left and -1 if to the right; with it dead ahead, east
    /// or else north decides. Trying that hand first treats both sides of a mirrored table alike.
    #[inline]
    pub fn inward(&self, table: &Rect) -> f64 {
        let (_, centre) = self.locate(table.centre());
        let east = Point { x: table.max.x, y: table.centre().y };
        let left = [centre, self.locate(east).1, self.locate(table.max).1]
            .into_iter()
            .find(|left| left.abs() > 1e-6);
        left.map_or(1.0, f64::signum)
    }

    /// Where the line first comes closer than `radius` to a `centre` that lies ahead.
    #[inline]
    pub fn meets(&self, centre: Point, radius: Length) -> Option<f64> {
        let (along, left) = self.locate(centre);
        let half_chord_squared = radius.squared() as f64 - left * left;
        (along > 0.0 && half_chord_squared > 0.0).then(|| along - half_chord_squared.sqrt())
    }

    /// The stretch of the line that lies within `area`, as distances from the start.
    #[inline]
    pub fn stretch_within(&self, area: &Rect) -> Option<(f64, f64)> {
        let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
        for axis in 0..2 {
            let along = |point: Point| if axis == 0 { point.x } else { point.y };
            let (start, min, max, heading) =
                (along(self.start), along(area.min), along(area.max), self.heading[axis]);
            if heading != 0.0 {
                let (a, b) = (f64::from(min - start) / heading, f64::from(max - start) / heading);
                let (near, far) = if a < b { (a, b) } else { (b, a) };
                (enters, leaves) = (if near > enters { near } else { enters }, lesser(leaves, far));
            } else if !(min..=max).contains(&start) {
                return None;
            }
        }
        (enters < leaves).then_some((enters, leaves))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The border counts as inside.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.touches(&Self { min: point, max: point })
    }

    /// The point of the rectangle that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        Point {
            x: point.x.max(self.min.x).min(self.max.x),
            y: point.y.max(self.min.y).min(self.max.y),
        }
    }

    pub fn centre(&self) -> Point {
        Point { x: self.min.x.midpoint(self.max.x), y: self.min.y.midpoint(self.max.y) }
    }

    /// A tenth of an inch smaller all round, so that rounding cannot leave a unit outside it.
    #[inline]
    pub fn well_inside(&self) -> Self {
        const MARGIN: i32 = 10;

        let (Self { min, max }, centre) = (self, self.centre());
        Self {
            min: Point { x: (min.x + MARGIN).min(centre.x), y: (min.y + MARGIN).min(centre.y) },
            max: Point { x: (max.x - MARGIN).max(centre.x), y: (max.y - MARGIN).max(centre.y) },
        }
    }

    #[inline(always)]
    pub fn grown(&self, Length(margin): Length) -> Self {
        Self {
            min: Point { x: self.min.x - margin, y: self.min.y - margin },
            max: Point { x: self.max.x + margin, y: self.max.y + margin },
        }
    }

    /// Whether the line from `a` to `b` passes through it, with both ends outside.
    #[inline(always)]
    pub fn lies_between(&self, a: Point, b: Point) -> bool {
        !self.contains(b) && !self.contains(a) && self.is_crossed_by(a, b)
    }

    /// The smallest that holds all of `points`, if there are any.
    #[inline]
    pub fn around(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: Self::spanning(a.min, b.min).min,
            max: Self::spanning(a.max, b.max).max,
        })
    }

    /// The box with `a` and `b` at opposite corners: a quick test before an exact one.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Self {
        Self {
            min: Point { x: a.x.min(b.x), y: a.y.min(b.y) },
            max: Point { x: a.x.max(b.x), y: a.y.max(b.y) },
        }
    }

    /// Whether they share any point, even on their borders.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        other.max.x >= self.min.x
            && other.min.x <= self.max.x
            && other.max.y >= self.min.y
            && other.min.y <= self.max.y
    }

    /// Whether `other` reaches inside the border.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        other.max.x > self.min.x
            && other.min.x < self.max.x
            && other.max.y > self.min.y
            && other.min.y < self.max.y
    }

    /// Whether the line from `a` to `b` passes through the inside. Grazing the border does not.
    #[inline]
    pub fn is_crossed_by(&self, a: Point, b: Point) -> bool {
        if !self.overlaps(&Self::spanning(a, b)) {
            return false;
        }
        // The line misses if it is further from the centre than the furthest corner is (all
        // doubled).
        let (east, north) = (i64::from(b.x - a.x), i64::from(b.y - a.y));
        let (to_centre_x, to_centre_y) = (
            i64::from(self.min.x + self.max.x - 2 * a.x),
            i64::from(self.min.y + self.max.y - 2 * a.y),
        );
        let corner = north.abs() * i64::from(self.max.x - self.min.x)
            + east.abs() * i64::from(self.max.y - self.min.y);
        (east * to_centre_y - north * to_centre_x).abs() < corner
    }
}

/// An edge of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    North,
    South,
    East,
    West,
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

impl Edge {
    pub const ALL: &[Self] = &[Self::North, Self::South, Self::East, Self::West];
    pub const NAMES: &[&str] = &["north", "south", "east", "west"];

    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
        }
    }

    /// The way that one faces who has it at his back, in degrees clockwise from the north.
    pub fn inwards(self) -> u16 {
        [180, 0, 270, 90][self as usize]
    }

    /// The point of this edge of `table` that is nearest to `from`.
    #[inline]
    pub fn foot(self, table: &Rect, from: Point) -> Point {
        match self {
            Self::North => Point { y: table.max.y, ..from },
            Self::South => Point { y: table.min.y, ..from },
            Self::East => Point { x: table.max.x, ..from },
            Self::West => Point { x: table.min.x, ..from },
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const BOX: Rect = Rect { min: Point { x: 10, y: 10 }, max: Point { x: 20, y: 30 } };

    fn at(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    #[test]
    fn exactly_at_range_is_in_range() {
        assert!(at(10, 20).is_within(Length(1500), at(910, 1220)));
        assert!(!at(10, 20).is_within(Length(1500), at(910, 1221)));
    }

    #[test]
    fn grazing_a_rectangle_does_not_cross_it() {
        assert!(BOX.is_crossed_by(at(0, 20), at(40, 20)));
        assert!(!BOX.is_crossed_by(at(0, 10), at(40, 10)));
        assert!(!BOX.is_crossed_by(at(0, 20), at(20, 0)));
        assert!(BOX.is_crossed_by(at(0, 21), at(21, 0)));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn crossing_agrees_with_walking_the_line(ax in 0..40, ay in 0..40, bx in 0..40, by in 0..40) {
            const STEPS: i32 = 4001;
            let inside = |step: i32| {
                let (x, y) = (ax * STEPS + (bx - ax) * step, ay * STEPS + (by - ay) * step);
                x > 10 * STEPS && x < 20 * STEPS && y > 10 * STEPS && y < 30 * STEPS
            };
            prop_assume!((ax, ay) != (bx, by));
            prop_assert_eq!(BOX.is_crossed_by(at(ax, ay), at(bx, by)), (0..=STEPS).any(inside));
        }

        #[test]
        fn a_step_never_overshoots_and_a_whole_ray_arrives(x in -9000..9000, y in -9000..9000, step in 0..3000) {
            let (start, goal) = (at(7, 11), at(x, y));
            prop_assert!(start.is_within(Length(step), start.towards(goal, Length(step))));
            let ray = Ray::between(start, goal);
            prop_assert_eq!(ray.at(ray.length), goal);
        }
    }
}
