//! In inches, looks for a place that the rules allow, where they refuse those of the player.

use std::sync::LazyLock;

use fearless_simd::Simd;
use sandtable_ground::{Length, Point, Rect};
use sandtable_language::RouteKind;

use super::Machine;
use super::measure::length;
use super::routes::Taken;
use crate::facing::direction;
use crate::lanes::{LANES, Lanes, each_lane, lanes_where};
use crate::word::Word;
use crate::{Answer, Places, Player};

/// Into how many steps a search cuts its width: for a move, at first and then; and for a placement.
const COARSE: i32 = 8;
const FINE: i32 = 32;
const PLACING: i32 = 96;

/// The points that one lane tries: those about an `origin` that are inside a circle.
#[derive(Clone, Copy, Default)]
struct Lattice {
    origin: Point,
    pitch: i32,
    centre: Point,
    radius: Length,
}

impl Lattice {
    /// One that is just outside an `area` is taken on its border, where a test may want it.
    #[inline(always)]
    fn at(&self, offset: Point, area: &Rect) -> Option<Point> {
        let Self { origin, pitch, centre, radius } = *self;
        let place = Point { x: origin.x + offset.x * pitch, y: origin.y + offset.y * pitch };
        let inside = area.nearest(place);
        let place = if (inside.x - place.x).abs().max((inside.y - place.y).abs()) < pitch {
            inside
        } else {
            place
        };
        centre.is_within(radius, place).then_some(place)
    }
}

/// Steps from an origin, nearest first.
static OFFSETS: LazyLock<Vec<Point>> = LazyLock::new(|| {
    let along = || -PLACING..=PLACING;
    let mut all = Vec::from_iter(along().flat_map(|x| along().map(move |y| Point { x, y })));
    all.sort_by_key(|own| own.distance_squared(Point::default()));
    all
});

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    /// For the option at a `position`: writes the place nearest to the player's goal that
    /// the rules allow, and returns where there is one. A move is left to the player if another of its
    /// own goals will do, as it has weighed that. So is one that it need not make, if the test allows
    /// a wide fan: the place that is found there may be nothing like the one that it weighed.
    #[inline]
    pub(super) fn find_place(
        &mut self,
        taken @ (decision, option, _): Taken<'_, 'p>,
        position: usize,
        mut lanes: Lanes,
        answer: &Answer,
        player: &mut dyn Player,
    ) -> Lanes {
        let own = || answer.alternatives.iter().filter(|own| own.option == position);
        lanes &= own().fold(0, |any, own| any | own.lanes);
        if lanes == 0 {
            return 0;
        }
        let is_placed = option.route.is_some_and(RouteKind::is_a_placement);
        if !is_placed && !decision.is_compulsory {
            lanes &= !self.allows_a_fan(taken, lanes, player);
        }
        for other in own().filter(|_| !is_placed) {
            if lanes & other.lanes != 0 {
                let (tried, goal) = (lanes & other.lanes, (&other.goal.0, &other.goal.1));
                lanes &= !tried | self.plot_in_inches(taken, tried, answer, goal, player);
            }
        }
        if is_placed {
            return self.search_round(taken, (&answer.goal, PLACING), lanes, player).0;
        }
        let (found, passed) = self.search_round(taken, (&answer.goal, COARSE), lanes, player);
        // Where places pass the test but are out of reach, the unit is most likely hemmed in.
        let left = lanes & !if decision.is_compulsory { found } else { passed };
        found | self.search_round(taken, (&answer.goal, FINE), left, player).0
    }

    /// The lanes in which the test allows much of the ground in some direction, both near and far.
    #[inline(never)]
    fn allows_a_fan(
        &mut self,
        taken @ (decision, _, offer): Taken<'_, 'p>,
        lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        [0.45, 0.95].into_iter().fold(lanes, |lanes, share| {
            let (mut once, mut twice) = (0, 0);
            for [east, north] in (0..360).step_by(30).map(direction) {
                let left = lanes & !twice;
                for lane in each_lane(left) {
                    let (here, reach) = (
                        self.point(decision.place, lane),
                        length(offer.within[lane] as i64).0 as f32 * share,
                    );
                    let (x, y) = (here.x + (east * reach) as i32, here.y + (north * reach) as i32);
                    self.set_point(decision.end, lane, Point { x, y });
                }
                let allowed = self.allows_end(taken, left, player);
                (once, twice) = (once | allowed, twice | once & allowed);
            }
            twice
        })
    }

    /// Tries a lattice that is so many `steps` across, from the goal outwards. Returns the lanes that
    /// have found a place, and those in which any passed the test.
    #[inline(never)]
    fn search_round(
        &mut self,
        taken @ (decision, option, offer): Taken<'_, 'p>,
        (goals, steps): (&Places, i32),
        lanes: Lanes,
        player: &mut dyn Player,
    ) -> (Lanes, Lanes) {
        /// Work is counted for so many points at a time, of which about a quarter are tested.
        const LOT: usize = 32;

        let (setup, route) = (&self.program.setup, option.route.expect("it has a goal"));
        let area = match route.is_a_placement() {
            true => setup.area_of(route, decision.side),
            false => Some(setup.table),
        };
        let (Some(area), Some((work, span)), 1..) = (area, option.end_test, lanes) else {
            return (0, 0);
        };
        let mut lattices = [Lattice::default(); LANES];
        for lane in each_lane(lanes) {
            let (goal, across) = (area.nearest(goals.point(lane)), area.min.measured_to(area.max));
            let (mut origin, mut centre, mut radius) =
                (goal, area.centre(), Length(across.0 / 2 + 10));
            if !route.is_a_placement() {
                let ground = setup.units[self.member(decision.unit, lane)].ground;
                centre = self.point(decision.place, lane);
                radius = self.layouts[lane].grounds[ground]
                    .furthest(length(offer.within[lane] as i64))
                    .min(across);
                // Rounding must not leave it out of reach.
                let most = Length((radius.0 - 3).max(0));
                origin =
                    if centre.is_within(most, goal) { goal } else { centre.towards(goal, most) };
            }
            lattices[lane] = Lattice { origin, pitch: 2 * radius.0 / steps + 1, centre, radius };
        }
        let stops = option.stop.map(|(within, _)| self.floats(within));
        let (mut left, mut found, mut passed) = (lanes, 0, 0);
        let is_near = |own: &&Point| own.x * own.x + own.y * own.y <= steps * steps;
        for (count, &offset) in OFFSETS.iter().take_while(is_near).enumerate() {
            if count % LOT == 0 {
                left = self.charge((work * LOT as i64 / 4, span), left & !self.ended);
            }
            let inside = lanes_where(left, |lane| {
                let place = lattices[lane].at(offset, &area);
                let place = place.filter(|&own| !route.is_a_placement() || area.contains(own));
                place.map(|own| self.set_point(decision.end, lane, own)).is_some()
            });
            let allowed = if inside == 0 { 0 } else { self.allows_end(taken, inside, player) };
            let mut open =
                lanes_where(allowed, |lane| area.contains(self.point(decision.end, lane)));
            if !route.is_a_placement() && open != 0 {
                let move_ = ((&offer.within, option.is_unhindered), stops.as_ref(), decision.end);
                open &= !self.falls_short((decision.unit, open), move_);
            } else if !decision.is_of_a_side {
                open = lanes_where(open, |lane| {
                    let (unit, place) =
                        (self.member(decision.unit, lane), self.point(decision.end, lane));
                    self.among_all(unit, lane).has_room(place)
                });
            }
            (left, found, passed) = (left & !open, found | open, passed | allowed);
            if left == 0 {
                break;
            }
        }
        (found, passed)
    }
}
