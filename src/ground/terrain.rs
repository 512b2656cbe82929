//! What terrain does to sight, cover and movement.

use wide::i32x4;

use super::geometry::lesser;
use super::{Length, Point, Ray, Rect};

/// A rectangle of terrain and its effects.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub area: Rect,
    pub cover: bool,
    pub advantage: bool,
    pub blocks_sight: bool,
    /// Inches covered inside it for each inch of move spent.
    pub movement: f64,
}

/// A feature that blocks sight, laid out so that one comparison places a point against all four
/// sides.
#[derive(Clone, Copy, Debug)]
struct Screen {
    bounds: i32x4,
    area: Rect,
}

impl Screen {
    fn new(area: Rect) -> Self {
        Self { bounds: Self::bounds(area.min, area.max), area }
    }

    #[inline(always)]
    fn bounds(min: Point, max: Point) -> i32x4 {
        i32x4::from_array([min.x, min.y, -max.x, -max.y])
    }

    /// A bit for each side that a point lies beyond; none if it is inside.
    #[inline(always)]
    fn sides_beyond(&self, point: i32x4) -> u32 {
        point.simd_lt(self.bounds).to_bitmask()
    }

    #[inline(never)]
    fn is_crossed_by(&self, a: Point, b: Point) -> bool {
        self.area.is_crossed_by(a, b)
    }
}

/// The table and its terrain, sorted by effect so that each question looks only at what matters.
#[derive(Clone, Debug)]
pub struct Ground {
    pub table: Rect,
    cover: Vec<Rect>,
    advantage: Vec<Rect>,
    screens: Vec<Screen>,
    going: Vec<(Rect, f64)>,
    fastest: f64,
    barriers: Vec<Rect>,
}

impl Ground {
    pub fn new(table: Rect, features: &[Feature]) -> Self {
        let areas = |has: fn(&Feature) -> bool| {
            features.iter().filter(|feature| has(feature)).map(|feature| feature.area).collect()
        };
        Self {
            table,
            cover: areas(|feature| feature.cover),
            advantage: areas(|feature| feature.advantage),
            screens: features
                .iter()
                .filter(|feature| feature.blocks_sight)
                .map(|feature| Screen::new(feature.area))
                .collect(),
            going: features
                .iter()
                .filter(|feature| feature.movement != 1.0)
                .map(|feature| (feature.area, feature.movement))
                .collect(),
            barriers: areas(|feature| feature.movement == 0.0),
            fastest: features.iter().map(|feature| feature.movement).fold(1.0, f64::max),
        }
    }

    #[inline]
    pub fn gives_cover(&self, at: Point) -> bool {
        self.cover.iter().any(|area| area.contains(at))
    }

    pub fn gives_advantage(&self, at: Point) -> bool {
        self.advantage.iter().any(|area| area.contains(at))
    }

    pub fn cover(&self) -> &[Rect] {
        &self.cover
    }

    pub fn advantage(&self) -> &[Rect] {
        &self.advantage
    }

    /// A feature blocks sight across it, but a unit inside sees out and is seen.
    #[inline(always)]
    pub fn in_sight(&self, a: Point, b: Point) -> bool {
        let (from_a, from_b) = (Screen::bounds(a, a), Screen::bounds(b, b));
        !self.screens.iter().any(|screen| {
            let (beyond_a, beyond_b) = (screen.sides_beyond(from_a), screen.sides_beyond(from_b));
            // Both ends are outside it, and not beyond the same side.
            beyond_a != 0 && beyond_b != 0 && beyond_a & beyond_b == 0 && screen.is_crossed_by(a, b)
        })
    }

    /// The furthest that `allowance` could take a unit over the best going on the table.
    pub fn furthest(&self, allowance: Length) -> Length {
        Length((f64::from(allowance.0) * self.fastest) as i32 + 1)
    }

    /// Whether impassable ground lies on the straight way between two places.
    #[inline]
    pub fn is_barred(&self, from: Point, to: Point) -> bool {
        self.barriers.iter().any(|area| area.contains(to) || area.is_crossed_by(from, to))
    }

    /// How far along `ray` it is to just short of impassable ground, or else to its end.
    pub fn run_to_barrier(&self, ray: &Ray) -> f64 {
        self.barriers
            .iter()
            .filter_map(|area| ray.stretch_within(area))
            .fold(ray.length, |run, (enters, _)| lesser(run, enters - 1.0))
    }

    /// Where to head for next: `goal`, or a corner of the first impassable feature in the way.
    #[inline(always)]
    pub fn way_towards(&self, from: Point, goal: Point) -> Point {
        if self.barriers.is_empty() { goal } else { self.way_round(from, goal) }
    }

    fn way_round(&self, from: Point, goal: Point) -> Point {
        let in_the_way = self
            .barriers
            .iter()
            .filter(|area| area.is_crossed_by(from, goal) && !area.contains(goal));
        let Some(area) = in_the_way.min_by_key(|area| area.nearest(from).distance_squared(from))
        else {
            return goal;
        };
        let Rect { min, max } = *area;
        let margin = Length::INCH.0;
        let corners = [min.x - margin, max.x + margin]
            .into_iter()
            .flat_map(|x| [min.y - margin, max.y + margin].map(|y| Point { x, y }));
        corners
            .filter(|&corner| {
                self.table.contains(corner)
                    && !area.is_crossed_by(from, corner)
                    && !corner.is_within(Length(margin / 2), from)
            })
            .min_by_key(|&corner| {
                (area.is_crossed_by(corner, goal), from.distance(corner) + corner.distance(goal))
            })
            .unwrap_or(goal)
    }

    /// How far along `ray` a move of `allowance` gets, each stretch at the speed of its own ground.
    /// Where features that alter speed overlap, the slowest governs.
    #[inline(always)]
    pub fn reach(&self, ray: &Ray, allowance: Length) -> f64 {
        let allowance = f64::from(allowance.0);
        let span = Rect::spanning(ray.start, ray.end);
        if self.going.iter().any(|(area, _)| area.touches(&span)) {
            self.reach_over_terrain(ray, &span, allowance)
        } else {
            lesser(allowance, ray.length)
        }
    }

    #[inline(never)]
    fn reach_over_terrain(&self, ray: &Ray, span: &Rect, mut allowance: f64) -> f64 {
        let mut covered = 0.0;
        while covered < ray.length {
            let (mut speed, mut changes_at) = (None::<f64>, ray.length);
            for (area, movement) in self.going.iter().filter(|(area, _)| area.touches(span)) {
                match ray.stretch_within(area) {
                    Some((enters, _)) if enters > covered => {
                        changes_at = lesser(changes_at, enters)
                    }
                    Some((_, leaves)) if leaves > covered => {
                        speed = Some(speed.map_or(*movement, |other| other.min(*movement)));
                        changes_at = lesser(changes_at, leaves);
                    }
                    _ => {}
                }
            }
            let speed = speed.unwrap_or(1.0);
            if speed == 0.0 {
                // Stop just short, or the unit would stand in the feature and never move again.
                return (covered - 1.0).max(0.0);
            }
            if covered + allowance * speed <= changes_at {
                return covered + allowance * speed;
            }
            allowance -= (changes_at - covered) / speed;
            covered = changes_at;
        }
        ray.length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, y: i32) -> Point {
        Point { x: x * 100, y: y * 100 }
    }

    /// A screen from y = 10 to y = 20, right across a 40-inch table.
    fn belt(movement: f64) -> Ground {
        let area = Rect { min: at(0, 10), max: at(40, 20) };
        let feature = Feature { area, cover: true, advantage: false, blocks_sight: true, movement };
        Ground::new(Rect { min: at(0, 0), max: at(40, 40) }, &[feature])
    }

    fn north_from(ground: &Ground, y: i32) -> f64 {
        ground.reach(&Ray::between(at(5, y), at(5, 40)), Length(800)) / 100.0
    }

    #[test]
    fn a_feature_blocks_sight_across_it_but_not_into_or_out_of_it() {
        let ground = belt(1.0);
        assert!(!ground.in_sight(at(5, 9), at(5, 21)));
        assert!(ground.in_sight(at(5, 9), at(5, 19)));
        assert!(ground.in_sight(at(5, 10), at(5, 30)));
    }

    #[test]
    fn each_stretch_of_a_move_goes_at_its_own_speed() {
        assert_eq!([0, 6, 12, 19].map(|y| north_from(&belt(0.5), y)), [8.0, 6.0, 4.0, 7.0]);
        assert_eq!(north_from(&belt(2.0), 10), 13.0);
    }

    #[test]
    fn impassable_ground_stops_a_unit_outside_it() {
        assert_eq!(north_from(&belt(0.0), 6), 3.99);
    }

    #[test]
    fn the_way_round_impassable_ground_is_by_its_corners() {
        let ground = Ground { table: Rect { min: at(0, 0), max: at(60, 40) }, ..belt(0.0) };
        let goal = at(30, 30);
        let first = ground.way_towards(at(30, 5), goal);
        let second = ground.way_towards(first, goal);
        assert_eq!(
            [first, second, ground.way_towards(second, goal)],
            [at(41, 9), at(41, 21), goal]
        );
    }
}
