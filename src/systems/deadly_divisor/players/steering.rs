//! Finds the squares that suit a unit's purpose best.

use std::ops::Range;

use crate::grid::{Area, MOST_SQUARES, Square, UnitId};
use crate::systems::deadly_divisor::rules::MOST_PACE;
use crate::systems::deadly_divisor::view::View;

#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub goal: Area,
    /// How far from it the unit would like to end.
    pub distance: i32,
    /// An enemy that it must be able to fire at from there.
    pub target: Option<UnitId>,
    /// 1 or -1 to go as far to that side as it can, and not opposite the goal.
    pub lean: i32,
}

/// A unit and its goal, seen along one direction.
struct Axis {
    own: [i32; 2],
    goal: [i32; 2],
    /// The squares that it might move, going by its pace and its brigade.
    moves: Range<i32>,
}

impl Axis {
    /// It must stay within so many squares of the `tether`.
    #[inline(always)]
    fn new(step: Square, here: Area, goal: Area, pace: i32, tether: Option<(Area, i32)>) -> Self {
        let ends = |area: Area| {
            let [a, b] = [area.min.along(step), area.max.along(step)];
            [a.min(b), a.max(b)]
        };
        let own = ends(here);
        let (least, most) = tether.map_or((-pace, pace), |(area, slack)| {
            (ends(area)[0] - slack - own[1], ends(area)[1] + slack - own[0])
        });
        Self { own, goal: ends(goal), moves: least.max(-pace)..most.min(pace) + 1 }
    }

    /// After a move of so many `squares`.
    #[inline(always)]
    fn gap(&self, squares: i32) -> i32 {
        (self.goal[0] - self.own[1] - squares).max(self.own[0] + squares - self.goal[1]).max(0)
    }

    /// The moves after which the gap would be no more than `gap`, as the least and the most.
    #[inline(always)]
    fn closing_to(&self, gap: i32) -> [i32; 2] {
        [self.goal[0] - self.own[1] - gap, self.goal[1] - self.own[0] + gap]
    }

    /// Those of them that it might make.
    #[inline(always)]
    fn moves_within(&self, gap: i32) -> Range<i32> {
        let [least, most] = self.closing_to(gap);
        least.max(self.moves.start)..(most + 1).min(self.moves.end)
    }

    /// The least gap and the greatest that a move could leave.
    #[inline(always)]
    fn gaps(&self) -> [i32; 2] {
        let ([least, most], [first, last]) =
            (self.closing_to(0), [self.moves.start, self.moves.end - 1]);
        [(least - last).max(first - most).max(0), self.gap(first).max(self.gap(last))]
    }

    #[inline(always)]
    fn off_centre(&self, squares: i32) -> i32 {
        (self.own[0] + self.own[1] + 2 * squares - self.goal[0] - self.goal[1]).abs()
    }
}

impl Course {
    pub const fn towards(goal: Area, distance: i32) -> Self {
        Self { goal, distance, target: None, lean: 0 }
    }

    /// Only a course to touch an enemy may end beside one.
    fn is_a_charge(self) -> bool {
        self.distance == 1 && self.target.is_some()
    }

    /// The legal move that ends nearest to the distance, and of those the most nearly opposite the
    /// goal. Nothing if it would be no better off.
    #[inline(never)]
    pub fn steer(self, view: View<'_>, unit: UnitId, candidates: &mut Vec<i32>) -> Option<Area> {
        // A candidate is one number, so that the best is the least. From its most telling part: how
        // far off centre it is, and which move it is.
        const OFF_CENTRE: i32 = ROW * ROW;
        const ROW: i32 = (2 * MOST_PACE as u32 + 1).next_power_of_two() as i32;

        let (here, pace, goal) = (view.place(unit), view.draw().pace, self.goal);
        let worst = match self.target {
            _ if self.is_a_charge() => 0,
            Some(_) => MOST_SQUARES,
            None => (here.distance(goal) - self.distance).abs() - 1,
        };
        let range = if self.target.is_some() { view.unit(unit).range.max(1) } else { i32::MAX };
        let tether = view.sisters(unit).reduce(Area::joined).zip(view.tether(unit));
        // Counting from its own front, so that two sides in a mirror choose alike.
        let ahead = Square::step(view.board().edges[view.side].opposite());
        let [forwards, sideways] =
            [ahead, ahead.across()].map(|step| Axis::new(step, here, goal, pace, tether));

        let ([nearest_ahead, furthest_ahead], [nearest_aside, furthest_aside]) =
            (forwards.gaps(), sideways.gaps());
        let least = nearest_ahead.max(nearest_aside).max(self.distance - worst);
        let most = furthest_ahead.max(furthest_aside).min(range).min(self.distance + worst);
        let candidate = |forward: i32, aside: i32| {
            let off_centre = match self.lean {
                0 => forwards.off_centre(forward) + sideways.off_centre(aside),
                lean => pace - lean * aside,
            };
            off_centre * OFF_CENTRE + (pace - forward) * ROW + pace + aside
        };

        // The moves that miss the distance by so much lie on a ring round the goal, or on two.
        let first_miss = (least - self.distance).max(self.distance - most).max(0);
        for miss in first_miss..(most - self.distance).max(self.distance - least) + 1 {
            candidates.clear();
            let rings = [self.distance + miss, self.distance - miss];
            for &ring in rings[..if miss == 0 { 1 } else { 2 }]
                .iter()
                .filter(|ring| (least..=most).contains(ring))
            {
                let (asides, ends) = (sideways.moves_within(ring), sideways.closing_to(ring));
                for forward in forwards.moves_within(ring) {
                    if forwards.gap(forward) == ring {
                        asides.clone().for_each(|aside| candidates.push(candidate(forward, aside)));
                    } else {
                        for aside in ends.into_iter().filter(|end| asides.contains(end)) {
                            candidates.push(candidate(forward, aside));
                        }
                    }
                }
            }
            while let Some(best) = take_least(candidates) {
                let to =
                    here + ahead * (pace - best / ROW % ROW) + ahead.across() * (best % ROW - pace);
                if view.has_room(unit, to) && self.allows(view, unit, to) {
                    return Some(to);
                }
            }
        }
        None
    }

    #[inline(never)]
    fn allows(self, view: View<'_>, unit: UnitId, to: Area) -> bool {
        let suits = || {
            self.target.is_none_or(|enemy| view.bears(unit, to, enemy))
                && view.enemies_near(to, 1).next().is_none()
        };
        (self.is_a_charge() || suits()) && view.may_march(unit, to)
    }
}

#[inline(always)]
fn take_least(numbers: &mut Vec<i32>) -> Option<i32> {
    let (mut least, mut place) = (*numbers.first()?, 0);
    for (position, &number) in numbers.iter().enumerate() {
        (least, place) = if number < least { (number, position) } else { (least, place) };
    }
    Some(numbers.swap_remove(place))
}
