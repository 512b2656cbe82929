//! The course of one battle: who led when, and how kind the early supply was.

use crate::game::{Outcome, Side};

/// A quarter of a bell curve lies more than this many standard deviations to one side.
const QUARTILE: f64 = 0.6745;

#[derive(Debug)]
pub struct Course {
    /// Who had more victory points as each turn ended.
    leaders: Vec<Option<Side>>,
    points: [u32; 2],
    /// The last turn that counts as early.
    early: usize,
    /// Early command points beyond what the dice bring on average, and the variance of that.
    surplus: [f64; 2],
    variance: [f64; 2],
    turn_limit: usize,
}

impl Course {
    pub fn new(turn_limit: usize) -> Self {
        Self {
            leaders: Vec::with_capacity(turn_limit),
            points: [0; 2],
            early: turn_limit.div_ceil(3),
            surplus: [0.0; 2],
            variance: [0.0; 2],
            turn_limit,
        }
    }

    pub fn clear(&mut self) {
        self.leaders.clear();
        (self.surplus, self.variance) = Default::default();
    }

    /// Both sides report, the second last.
    #[inline]
    pub fn end_turn(&mut self, side: Side, points: u32) {
        self.points[side] = points;
        if side == Side::Second {
            self.leaders.push(Side::with_more(self.points));
        }
    }

    #[inline(always)]
    pub fn supply(&mut self, side: Side, surplus: f64, variance: f64) {
        if self.leaders.len() < self.early {
            self.surplus[side] += surplus;
            self.variance[side] += variance;
        }
    }

    /// Whether its early supply was in the worst quarter of what the dice can bring, and whether it
    /// was in the best. A supply with no luck in it is in both.
    pub fn drought_and_glut(&self, side: Side) -> [bool; 2] {
        let far = QUARTILE * self.variance[side].sqrt();
        [self.surplus[side] <= -far, self.surplus[side] >= far]
    }

    /// A level turn leaves the lead where it was, and the winner has it in the last.
    pub fn lead_changes(&self, outcome: &Outcome) -> u64 {
        let before_the_last = self.leaders.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let mut leaders = before_the_last.iter().copied().flatten().chain(outcome.winner);
        let mut last = leaders.next();
        leaders.filter(|&leader| last.replace(leader) != Some(leader)).count() as u64
    }

    /// The side that was behind when half of the battle's turns had been played.
    pub fn underdog(&self) -> Option<Side> {
        let half_time = (self.leaders.len() / 2).checked_sub(1)?;
        self.leaders[half_time].map(Side::enemy)
    }

    /// Out of 100: the winner's lead as a share of all the points scored, or all of it for a win
    /// before the last turn.
    pub fn decisiveness(&self, outcome: &Outcome) -> u64 {
        let Some(winner) = outcome.winner else { return 0 };
        let [own, enemy] = [winner, winner.enemy()].map(|side| u64::from(outcome.points[side]));
        match usize::from(outcome.turns) < self.turn_limit {
            true => 100,
            false => (100 * own.saturating_sub(enemy) + (own + enemy) / 2) / (own + enemy).max(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side::{First, Second};

    /// A six-turn game that stood at these points as its turns ended.
    fn played(turns: &[[u32; 2]], winner: Option<Side>) -> (Course, Outcome) {
        let mut course = Course::new(6);
        for points in turns {
            Side::BOTH.into_iter().for_each(|side| course.end_turn(side, points[side]));
        }
        let points = turns[turns.len() - 1];
        (course, Outcome { winner, reason: 0, turns: turns.len() as u16, points, kind: 0 })
    }

    #[test]
    fn a_see_saw_battle_is_a_narrow_comeback() {
        let (course, outcome) =
            played(&[[1, 0], [1, 1], [1, 2], [2, 2], [2, 3], [5, 3]], Some(First));
        assert_eq!(course.lead_changes(&outcome), 2);
        assert_eq!(course.underdog(), Some(First));
        assert_eq!(course.decisiveness(&outcome), 25);
    }

    #[test]
    fn an_early_win_is_decisive_and_takes_the_lead_whatever_the_points() {
        let (course, outcome) = played(&[[9, 0], [9, 1]], Some(Second));
        assert_eq!((course.lead_changes(&outcome), course.decisiveness(&outcome)), (1, 100));
        assert_eq!(course.underdog(), Some(Second));
    }

    #[test]
    fn a_draw_decides_nothing_and_one_turn_has_no_half_time() {
        let (course, outcome) = played(&[[0, 0]], None);
        assert_eq!((course.lead_changes(&outcome), course.decisiveness(&outcome)), (0, 0));
        assert_eq!(course.underdog(), None);
    }

    #[test]
    fn only_the_first_third_of_the_turns_can_bring_a_drought() {
        let (mut course, _) = played(&[[0, 0]], None);
        assert_eq!(course.drought_and_glut(First), [true, true]);
        course.supply(First, -1.4, 4.0);
        course.supply(Second, 1.3, 4.0);
        assert_eq!(
            Side::BOTH.map(|side| course.drought_and_glut(side)),
            [[true, false], [false; 2]]
        );
        course.end_turn(Second, 0);
        course.supply(Second, 9.0, 4.0);
        assert_eq!(course.drought_and_glut(Second), [false; 2]);
    }
}
