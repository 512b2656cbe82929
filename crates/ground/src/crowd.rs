//! Room to move among other units. A unit is a disc one frontage across: it may pass through
//! friends but not enemies, and may end a move on neither.

use super::geometry::{lesser, towards_zero};
use super::{Edge, Ground, Length, Point, Ray};

/// Hundredths of an inch left between discs, so that rounding a position never makes an overlap.
const CLEARANCE: f64 = 2.0;

/// Where a move would end, which is where it began if there is no room to move at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub to: Point,
    /// The place of the unit that cut it short.
    pub obstacle: Option<Point>,
}

/// The table as one unit that wants to move sees it. Units that are too far off to matter may be
/// left out.
#[derive(Clone, Debug)]
pub struct Crowd<'a> {
    pub start: Point,
    /// The centres of the others that are on the table.
    pub friends: &'a [Point],
    pub enemies: &'a [Point],
    pub frontage: Length,
    pub ground: &'a Ground,
}

impl Crowd<'_> {
    /// How many frontages off it is worth looking for room: past every unit, and past some ground.
    fn furthest_search(&self) -> i32 {
        (self.friends.len() + self.enemies.len()).max(32) as i32
    }

    /// The place of the last of some `units` that overlaps `spot`.
    #[inline(always)]
    fn occupant(&self, units: &[Point], spot: Point) -> Option<Point> {
        units.iter().copied().rfind(|own| own.distance_squared(spot) < self.frontage.squared())
    }

    pub fn has_room(&self, spot: Point) -> bool {
        self.ground.table.contains(spot)
            && !self.ground.is_barred(spot, spot)
            && self.occupant(self.friends, spot).is_none()
            && self.occupant(self.enemies, spot).is_none()
    }

    /// How far along `ray`, up to `distance`, the mover gets before it would touch an enemy; that
    /// enemy's place; and whether it passes so close to one that rounding its place could put it on
    /// top.
    #[inline(always)]
    fn run_among_enemies(
        &self,
        ray: &Ray,
        distance: f64,
        ignoring: Option<Point>,
    ) -> (f64, Option<Point>, bool) {
        let (mut run, mut obstacle, mut grazes) = (distance, None, false);
        let lane = f64::from(self.frontage.0) + CLEARANCE;
        // A circle round the middle of the move takes in far fewer than one round its start.
        let (middle, reach) =
            (ray.at(distance / 2.0), Length(towards_zero(distance / 2.0 + lane) + 3));
        for &place in self.enemies.iter().filter(|own| own.is_within(reach, middle)) {
            if ray.locate(place).1.abs() < lane && Some(place) != ignoring {
                match ray.meets(place, self.frontage) {
                    Some(meets) if meets < distance && meets - CLEARANCE < run => {
                        (run, obstacle) = (meets - CLEARANCE, Some(place))
                    }
                    _ => grazes = true,
                }
            }
        }
        (run, obstacle, grazes)
    }

    #[inline(never)]
    fn is_clear_of_enemies(&self, from: Point, to: Point, ignoring: Option<Point>) -> bool {
        let ray = Ray::between(from, to);
        self.run_among_enemies(&ray, ray.length, ignoring).1.is_none()
    }

    /// Whether no enemy, and no impassable ground, lies on the straight way between two places.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.is_clear_of_enemies(from, to, None) && !self.ground.is_barred(from, to)
    }

    /// The furthest that the mover can go along `ray`, up to `distance`.
    #[inline(always)]
    pub fn advance(&self, ray: &Ray, distance: f64) -> Route {
        let (mut run, mut obstacle, grazes) = self.run_among_enemies(ray, distance, None);
        let is_near_enemies = grazes || obstacle.is_some();
        while run >= CLEARANCE {
            let to = ray.at(run);
            let occupant = match self.occupant(self.friends, to) {
                None if is_near_enemies => self.occupant(self.enemies, to),
                friend => friend,
            };
            let Some(occupant) = occupant else { return Route { to, obstacle } };
            run = lesser(ray.meets(occupant, self.frontage).unwrap_or(run), run) - CLEARANCE;
            obstacle = obstacle.or(Some(occupant));
        }
        Route { to: ray.start, obstacle }
    }

    /// Where a charge on the unit at `target` ends: touching it, head on or else to one flank.
    pub fn contact_spot(
        &self,
        target: Point,
        is_in_reach: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        // Cosine and sine of 0, 62 and 90 degrees: at 62 a second attacker just fits beside the
        // first.
        const BEARINGS: [(f64, f64); 5] =
            [(1.0, 0.0), (0.47, 0.883), (0.47, -0.883), (0.0, 1.0), (0.0, -1.0)];

        let start = self.start;
        let touching = f64::from(self.frontage.0) + CLEARANCE;
        let back = Ray::between(target, start);
        if back.length <= touching + CLEARANCE {
            return Some(start);
        }
        let inward = back.inward(&self.ground.table);
        let mut spots =
            BEARINGS.iter().map(|(cos, sin)| back.beside(touching * cos, touching * sin * inward));
        spots.find(|&spot| {
            self.has_room(spot)
                && is_in_reach(spot)
                && self.is_clear_of_enemies(start, spot, Some(target))
        })
    }

    /// Where a fall-back of `distance` towards `edge` ends. If the straight way is blocked, the
    /// unit shifts sideways by whole frontages, no further than `distance`, to the nearest way that
    /// is clear. Hemmed in by enemies, it threads between them to the nearest end that has room.
    /// Only impassable ground, or a want of room at every end, stops it short.
    pub fn fall_back(&self, edge: Edge, distance: Length) -> Point {
        let (start, table) = (self.start, &self.ground.table);
        let straight = Ray::between(start, edge.foot(table, start));
        let back = lesser(distance.0.into(), straight.length);
        let step = f64::from(self.frontage.0) * straight.inward(table);
        // Each other unit can spoil at most two lanes.
        let lanes = (distance.0 / self.frontage.0).clamp(1, 2 * self.furthest_search());
        let mut threaded = None;
        for shift in [0].into_iter().chain((1..=lanes).flat_map(|lane| [lane, -lane])) {
            let left = f64::from(shift) * step;
            let (corner, end) = (straight.beside(0.0, left), straight.beside(back, left));
            if !self.has_room(end) {
                continue;
            }
            let is_clear_by_the_corner = || {
                table.contains(corner) && self.is_clear(start, corner) && self.is_clear(corner, end)
            };
            if self.is_clear(start, end) || is_clear_by_the_corner() {
                return end;
            }
            if threaded.is_none() && !self.ground.is_barred(start, end) {
                threaded = Some(end);
            }
        }
        let short = || self.advance(&straight, lesser(back, self.ground.run_to_barrier(&straight)));
        threaded.unwrap_or_else(|| short().to)
    }

    /// `wanted`, or a spot with room as few frontages as may be to one side or towards the table's
    /// centre.
    pub fn nearest_room(&self, wanted: Point) -> Option<Point> {
        let centre = self.ground.table.centre();
        let ahead = if wanted == centre { self.ground.table.max } else { centre };
        let ray = Ray::between(wanted, ahead);
        let (step, inward) =
            (f64::from(self.frontage.0) + CLEARANCE, ray.inward(&self.ground.table));
        let rings = 0..=self.furthest_search();
        let offsets = rings.flat_map(|ring| {
            (0..=ring).flat_map(move |along| [(along, ring - along), (along, along - ring)])
        });
        offsets
            .map(|(along, left)| {
                ray.beside(f64::from(along) * step, f64::from(left) * step * inward)
            })
            .find(|&spot| self.has_room(spot))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Effects, Rect};

    /// Impassable, along the east of the table.
    const RIVER: Rect = Rect { min: Point { x: 2500, y: 1000 }, max: Point { x: 4800, y: 1400 } };
    const TABLE: Rect = Rect { min: Point { x: 0, y: 0 }, max: Point { x: 4800, y: 4800 } };

    fn at(x: i32, y: i32) -> Point {
        Point { x: x * 100, y: y * 100 }
    }

    /// Asks about the first of `places`. The second is its friend, and the rest are enemies.
    fn ask<T>(places: &[Point], question: impl FnOnce(&Crowd<'_>) -> T) -> T {
        let mut ground = Ground::new(TABLE, 1);
        ground.add(
            RIVER,
            Effects { cover: false, advantage: false, blocks_sight: false, movement: 0.0, kind: 0 },
        );
        question(&Crowd {
            start: places[0],
            friends: &places[1..2],
            enemies: &places[2..],
            frontage: Length(300),
            ground: &ground,
        })
    }

    fn eight_north(places: &[Point]) -> Point {
        ask(places, |crowd| crowd.advance(&Ray::between(places[0], at(10, 48)), 800.0)).to
    }

    fn charge_the_last(places: &[Point]) -> Option<Point> {
        ask(places, |crowd| crowd.contact_spot(places[places.len() - 1], |_| true))
    }

    #[test]
    fn a_move_passes_through_friends_but_does_not_end_on_them() {
        assert_eq!(eight_north(&[at(10, 10), at(10, 14)]), at(10, 18));
        assert_eq!(eight_north(&[at(10, 10), at(10, 19)]), Point { x: 1000, y: 1598 });
    }

    #[test]
    fn a_move_stops_short_of_an_enemy() {
        assert_eq!(eight_north(&[at(10, 10), Point::AWAY, at(10, 14)]), Point { x: 1000, y: 1098 });
        assert_eq!(eight_north(&[at(10, 10), Point::AWAY, at(10, 13)]), at(10, 10));
        assert_eq!(eight_north(&[at(10, 10), Point::AWAY, at(13, 14)]), at(10, 18));
    }

    #[test]
    fn a_second_attacker_goes_in_beside_the_first() {
        let (first, target) = (Point { x: 1000, y: 1498 }, at(10, 18));
        assert_eq!(charge_the_last(&[at(10, 10), Point::AWAY, target]), Some(first));
        let second = charge_the_last(&[at(10, 10), first, target]).unwrap();
        assert!(second.is_within(Length(303), target) && !second.is_within(Length(299), first));
    }

    #[test]
    fn a_charge_cannot_pass_through_another_enemy() {
        assert_eq!(charge_the_last(&[at(10, 10), Point::AWAY, at(10, 14), at(10, 18)]), None);
    }

    #[test]
    fn a_fall_back_goes_round_enemies_and_stops_at_the_edge() {
        let south =
            |places: &[Point]| ask(places, |crowd| crowd.fall_back(Edge::South, Length(1200)));
        assert_eq!(south(&[at(10, 20), Point::AWAY]), at(10, 8));
        assert_eq!(south(&[at(10, 5), Point::AWAY]), at(10, 0));
        assert_eq!(south(&[at(10, 20), at(10, 8)]), at(13, 8));
        assert_eq!(south(&[at(10, 20), Point::AWAY, at(11, 14)]), at(7, 8));
    }

    #[test]
    fn a_line_of_enemies_cannot_stop_a_fall_back_but_a_river_can() {
        let south =
            |places: &[Point]| ask(places, |crowd| crowd.fall_back(Edge::South, Length(1200)));
        let line: Vec<_> = [at(10, 20), Point::AWAY]
            .into_iter()
            .chain((0..9).map(|file| at(1 + 3 * file, 14)))
            .collect();
        assert_eq!(south(&line), at(10, 8));
        assert_eq!(south(&[at(40, 20), Point::AWAY]), Point { x: 4000, y: 1401 });
        assert_eq!(south(&[at(26, 20), Point::AWAY]), at(23, 8));
    }
}
