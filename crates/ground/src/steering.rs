//! Which way to head, when another unit is in the way.

use super::{Length, Point, Ray, Rect, Route};

/// A unit that is about to move.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    pub here: Point,
    pub allowance: Length,
    pub frontage: Length,
    pub table: Rect,
}

impl Steering {
    /// Where to head for a straight move that gets nearer to `goal`, and where that move ends.
    /// Ending `leeway` short will do. `plot` gives the move towards any place.
    #[inline(always)]
    pub fn steer(
        self,
        goal: Point,
        leeway: Length,
        mut plot: impl FnMut(Point) -> Option<Route>,
    ) -> Option<(Point, Point)> {
        let gets_anywhere = |end: Point| !end.is_within(self.frontage, self.here);
        // On a long march, losing the last of a move is not worth a detour.
        let will_do = |end: Point| {
            end.is_within(leeway, goal)
                || (!end.is_within(self.allowance, goal) && gets_anywhere(end))
        };
        match plot(goal)? {
            Route { to, obstacle: Some(obstacle) } if !will_do(to) => {
                // Shuffling up to a crowd is not worth an action.
                Some(self.way_past(obstacle, (goal, to), leeway, plot))
                    .filter(|&(_, end)| end.is_within(leeway, goal) || gets_anywhere(end))
            }
            Route { to, .. } => Some((goal, to)),
        }
    }

    /// Tries brushing past `obstacle` on each hand, and keeps whichever gets nearer to the goal
    /// than the `straight` way does.
    #[inline(never)]
    fn way_past(
        self,
        obstacle: Point,
        straight: (Point, Point),
        leeway: Length,
        mut plot: impl FnMut(Point) -> Option<Route>,
    ) -> (Point, Point) {
        /// Room left between the two, so that rounding cannot make them touch.
        const ELBOW_ROOM: Length = Length(15);

        let (goal, to_obstacle) = (straight.0, Ray::between(self.here, obstacle));
        let sin = f64::from((self.frontage + ELBOW_ROOM).0) / to_obstacle.length.max(1.0);
        let (sin, cos) = (sin.min(1.0), (1.0 - sin * sin).max(0.0).sqrt());
        let (along, left) = to_obstacle.locate(goal);
        let shorter_hand =
            if left.abs() >= 1.0 { left.signum() } else { to_obstacle.inward(&self.table) };

        let mut best = straight;
        for hand in [shorter_hand, -shorter_hand] {
            // Along the tangent, as far as its nearest approach to the goal.
            let run = (along * cos + left * sin * hand).max(0.0);
            let heading = to_obstacle.beside(run * cos, run * sin * hand);
            match plot(heading) {
                Some(route) if route.to.is_within(leeway, goal) => return (heading, route.to),
                Some(route) if route.to.distance_squared(goal) < best.1.distance_squared(goal) => {
                    best = (heading, route.to)
                }
                _ => {}
            }
        }
        best
    }
}
