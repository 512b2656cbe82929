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

    #[inline(always)]
    fn off_centre(&self, squares: i32) -> i32 {
        (self.own[0] + self.own[1] + 2 * squares - self.goal[0] - self.goal[1]).abs()
    }
}

impl Course {
    /// Only a course to touch an enemy may end beside one.
    fn is_a_charge(self) -> bool {
        self.distance == 1 && self.target.is_some()
    }

    /// The legal move that ends nearest to the distance, and of those the most nearly opposite the
    /// goal. Nothing if it would be no better off.
    #[inline(never)]
    pub fn steer(self, view: View<'_>, unit: UnitId, candidates: &mut Vec<i32>) -> Option<Area> {
        // A candidate is one number, so that the best is the least. From its most telling part: by how
        // much it misses the distance, how far off centre it is, and which move it is.
        const MISS: i32 = 1024 * OFF_CENTRE;
        const OFF_CENTRE: i32 = ROW * ROW;
        const ROW: i32 = (2 * MOST_PACE as u32 + 1).next_power_of_two() as i32;

        let (here, pace, goal) = (view.place(unit), view.draw().pace, self.goal);
        let worst = match self.target {
            _ if self.is_a_charge() => 0,
            Some(_) => MOST_SQUARES,
            None => (here.distance(goal) - self.distance).abs() - 1,
        };
        let range = if self.target.is_some() { view.unit(unit).range.max(1) } else { i32::MAX };
        let (least, most) = (self.distance - worst, range.min(self.distance + worst));
        let tether = view.sisters(unit).reduce(Area::joined).zip(view.tether(unit));
        // Counting from its own front, so that two sides in a mirror choose alike.
        let ahead = Square::step(view.board().edges[view.side].opposite());
        let [forwards, sideways] =
            [ahead, ahead.across()].map(|step| Axis::new(step, here, goal, pace, tether));

        let mut columns = [(0, 0); ROW as usize];
        let columns = &mut columns[..sideways.moves.len()];
        for (column, aside) in columns.iter_mut().zip(sideways.moves.clone()) {
            let off_centre =
                if self.lean == 0 { sideways.off_centre(aside) } else { pace - self.lean * aside };
            *column = (sideways.gap(aside), off_centre * OFF_CENTRE + pace + aside);
        }
        candidates.clear();
        for forward in forwards.moves.clone().filter(|&forward| forwards.gap(forward) <= most) {
            let off_centre = if self.lean == 0 { forwards.off_centre(forward) } else { 0 };
            let (gap, row) =
                (forwards.gap(forward), off_centre * OFF_CENTRE + (pace - forward) * ROW);
            for &(other_gap, column) in &*columns {
                let distance = gap.max(other_gap);
                if (least..=most).contains(&distance) {
                    candidates.push((distance - self.distance).abs() * MISS + row + column);
                }
            }
        }
        let mut tried = -1;
        loop {
            tried = candidates
                .iter()
                .map(|&own| if own > tried { own } else { i32::MAX })
                .min()
                .filter(|&own| own < i32::MAX)?;
            let to =
                here + ahead * (pace - tried / ROW % ROW) + ahead.across() * (tried % ROW - pace);
            if view.has_room(unit, to) && self.allows(view, unit, to) {
                return Some(to);
            }
        }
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
