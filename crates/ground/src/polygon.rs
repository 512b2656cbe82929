//! An area with straight sides, which need not be convex.

use crate::{Point, Ray, Rect};

#[derive(Clone, Debug)]
pub struct Polygon {
    pub corners: Vec<Point>,
    pub bounds: Rect,
    /// A large rectangle inside it, for a player to head for.
    pub inner: Rect,
    /// If it is the border of two cells, their centres.
    pub between: Option<[Point; 2]>,
}

/// Twice the area of a triangle: positive if `point` is to the left of the line from `a` to `b`.
fn turn(a: Point, b: Point, point: Point) -> i64 {
    i64::from(b.x - a.x) * i64::from(point.y - a.y)
        - i64::from(b.y - a.y) * i64::from(point.x - a.x)
}

fn is_on(a: Point, b: Point, point: Point) -> bool {
    turn(a, b, point) == 0 && Rect::spanning(a, b).contains(point)
}

fn meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let parts = |a, b, c, d| turn(a, b, c).signum() * turn(a, b, d).signum() < 0;
    (parts(a, b, c, d) && parts(c, d, a, b))
        || is_on(a, b, c)
        || is_on(a, b, d)
        || is_on(c, d, a)
        || is_on(c, d, b)
}

impl Polygon {
    /// Nothing if it has no inside, or if two of its sides meet anywhere but at their corner.
    pub fn new(corners: Vec<Point>) -> Option<Self> {
        let bounds = Rect::around(corners.iter().copied())?;
        let mut polygon = Self { corners, bounds, inner: bounds, between: None };
        let sides: Vec<_> = polygon.sides().collect();
        let is_tangled = (0..sides.len()).any(|own| {
            (own + 2..sides.len() - usize::from(own == 0))
                .any(|other| meet(sides[own], sides[other]))
        });
        if is_tangled || sides.iter().map(|&(a, b)| turn(bounds.min, a, b)).sum::<i64>() == 0 {
            return None;
        }
        polygon.inner = polygon.largest_rectangle();
        Some(polygon)
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Of those whose corners are on a coarse lattice; or a corner, if it is too thin for any.
    fn largest_rectangle(&self) -> Rect {
        const STEPS: i32 = 8;

        let Rect { min, max } = self.bounds;
        let at = |east, north| Point {
            x: min.x + (max.x - min.x) * east / STEPS,
            y: min.y + (max.y - min.y) * north / STEPS,
        };
        let spans = || (0..=STEPS).flat_map(|from| (from..=STEPS).map(move |to| (from, to)));
        let mut all: Vec<_> =
            spans().flat_map(|across| spans().map(move |up| (across, up))).collect();
        all.sort_by_key(|&((west, east), (south, north))| -(east - west + 1) * (north - south + 1));
        let areas = all.into_iter().map(|((west, east), (south, north))| Rect {
            min: at(west, south),
            max: at(east, north),
        });
        let fits = |area: &Rect| {
            [area.min, area.max, area.centre()].into_iter().all(|own| self.contains(own))
                && self.sides().all(|(a, b)| !area.is_crossed_by(a, b))
        };
        areas.into_iter().find(fits).unwrap_or(Rect { min: self.corners[0], max: self.corners[0] })
    }

    /// The border counts as inside.
    pub fn contains(&self, point: Point) -> bool {
        let is_to_the_east = |&(a, b): &(Point, Point)| {
            (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (b.y > a.y)
        };
        self.bounds.contains(point)
            && (self.sides().filter(is_to_the_east).count() % 2 == 1
                || self.sides().any(|(a, b)| is_on(a, b, point)))
    }

    /// Where a line goes in and out, in order. Where it runs along the border, it counts as being
    /// a hair to the `left` of that, or to the right.
    fn crossings(&self, ray: &Ray, left: bool) -> Vec<f64> {
        let off = |corner| turn(ray.start, ray.end, corner);
        let is_beyond = |corner| if left { off(corner) > 0 } else { off(corner) >= 0 };
        let crossed = self.sides().filter(|&(a, b)| is_beyond(a) != is_beyond(b));
        let mut crossings: Vec<_> = crossed
            .map(|(a, b)| {
                let (from, to) = (ray.locate(a).0, ray.locate(b).0);
                from + (to - from) * (off(a) as f64 / (off(a) - off(b)) as f64)
            })
            .collect();
        crossings.sort_by(f64::total_cmp);
        crossings
    }

    /// The first stretch of a line that is inside it and ends more than so far along.
    pub fn stretch_beyond(&self, ray: &Ray, covered: f64) -> Option<(f64, f64)> {
        /// Less is a corner that is only touched.
        const SHORTEST: f64 = 1e-6;

        let [left, right] = [true, false].map(|left| self.crossings(ray, left));
        let (left, right) = (left.as_chunks::<2>().0, right.as_chunks::<2>().0);
        let mut shared = left.iter().flat_map(|own| {
            right.iter().map(|other| (own[0].max(other[0]).max(0.0), own[1].min(other[1])))
        });
        shared.find(|&(enters, leaves)| leaves > enters.max(covered) + SHORTEST)
    }

    /// Whether the line from `a` to `b` passes through the inside. Grazing the border does not.
    pub fn is_crossed_by(&self, a: Point, b: Point) -> bool {
        self.bounds.is_crossed_by(a, b) && {
            let ray = Ray::between(a, b);
            self.stretch_beyond(&ray, 0.0).is_some_and(|(enters, _)| enters < ray.length - 1e-6)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn at(x: i32, y: i32) -> Point {
        Point { x: x * 100, y: y * 100 }
    }

    fn polygon(corners: &[(i32, i32)]) -> Option<Polygon> {
        Polygon::new(corners.iter().map(|&(x, y)| at(x, y)).collect())
    }

    /// Open to the north, with arms two inches thick.
    fn horseshoe() -> Polygon {
        polygon(&[(0, 0), (10, 0), (10, 10), (8, 10), (8, 2), (2, 2), (2, 10), (0, 10)]).unwrap()
    }

    #[test]
    fn the_hollow_of_a_concave_area_is_outside_it() {
        let own = horseshoe();
        assert_eq!(
            [at(1, 5), at(5, 5), at(5, 2), at(11, 1)].map(|place| own.contains(place)),
            [true, false, true, false]
        );
        assert!(!own.is_crossed_by(at(5, 20), at(5, 3)) && own.is_crossed_by(at(5, 20), at(5, -3)));
        assert!(
            own.contains(own.inner.min)
                && own.contains(own.inner.max)
                && own.inner.min != own.inner.max
        );
    }

    #[test]
    fn a_line_may_go_in_and_out_twice() {
        let (own, ray) = (horseshoe(), Ray::between(at(-2, 5), at(20, 5)));
        assert_eq!(
            [0.0, 400.0, 1200.0].map(|covered| own.stretch_beyond(&ray, covered)),
            [Some((200.0, 400.0)), Some((1000.0, 1200.0)), None]
        );
    }

    #[test]
    fn a_polygon_that_crosses_itself_or_has_no_inside_is_refused() {
        assert!(polygon(&[(0, 0), (4, 4), (4, 0), (0, 5)]).is_none());
        assert!(polygon(&[(0, 0), (2, 2), (4, 4)]).is_none());
        assert!(polygon(&[(0, 0), (2, 2)]).is_none());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(2000))]

        #[test]
        fn four_square_corners_are_the_same_as_a_rectangle(ends in [0..12, 0..12, 0..12, 0..12]) {
            let (own, area) = (polygon(&[(3, 4), (3, 9), (8, 9), (8, 4)]).unwrap(), Rect { min: at(3, 4), max: at(8, 9) });
            let (a, b) = (at(ends[0], ends[1]), at(ends[2], ends[3]));
            prop_assume!(a != b);
            prop_assert_eq!((own.contains(a), own.is_crossed_by(a, b)), (area.contains(a), area.is_crossed_by(a, b)));
        }
    }
}
