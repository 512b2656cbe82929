//! Puts the rules' own tests to the steps of a grid, for paths and for routes.
//!
//! Cells are reached in rounds, with each step tested once for all the lanes that are at it. So a lane
//! tests the same steps in the same order, whichever others it is with.

use fearless_simd::Simd;
use sandtable_ground::{Grid, Point};

use super::Machine;
use super::cells::STEP;
use crate::Player;
use crate::lanes::{Column, LANES, Lanes, each_lane, lanes_where};
use crate::program::{Decision, DecisionOption, Path, Spot, Steps, WAYS};
use crate::word::Word;

/// The cost of a step that cannot be taken.
pub const BARRED: i32 = i32::MAX;

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    fn fill(&mut self, spot: Spot, place: Point) {
        for (slot, along) in spot.into_iter().zip([place.x, place.y]) {
            self.write(
                slot,
                Column::filled(W::narrowed(along.into()).expect("a lane has 32 bits")),
            );
        }
    }

    /// Those of `lanes` in which the rules allow the step that has been set out.
    pub(super) fn allows_step(
        &mut self,
        steps: &'p Steps,
        lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        self.run_if_any(&steps.code, lanes, player) & self.flag(steps.allowed)
    }

    #[inline(never)]
    pub(super) fn trace(&mut self, path: &'p Path, lanes: Lanes, player: &mut dyn Player) {
        let grid = self.field.grid.expect("it was checked to be on a grid");
        let (centres, [here, there]) = (Vec::from_iter(grid.centres()), path.steps.ends);
        let (mut reached, mut found) = (vec![0; centres.len()], 0);
        for lane in each_lane(lanes) {
            let from = self.point(path.from, lane);
            if self.program.setup.table.contains(from) {
                reached[grid.index(grid.snap(from))] |= 1 << lane;
            }
        }
        let mut frontier = reached.clone();
        for length in 1.. {
            for (&cell, own) in centres.iter().zip(&mut frontier).filter(|own| *own.1 != 0) {
                *own = self.charge(path.steps.charge, *own & !found & !self.ended);
                self.fill(there, cell);
                found |= self.run_if_any(&path.goal.0, *own, player) & self.flag(path.goal.1);
            }
            let going = lanes_where(lanes & !found, |lane| {
                path.within.is_none_or(|own| length * STEP <= self.number(own, lane))
            });
            let last = std::mem::replace(&mut frontier, vec![0; centres.len()]);
            for (&cell, own) in centres.iter().zip(last).filter(|own| own.1 & going != 0) {
                self.fill(here, cell);
                for next in grid.neighbours(cell) {
                    let (index, lanes) = (grid.index(next), own & going);
                    self.fill(there, next);
                    let allowed = self.allows_step(&path.steps, lanes & !reached[index], player);
                    reached[index] |= allowed;
                    frontier[index] |= allowed;
                }
            }
            if frontier.iter().all(|&own| own == 0) {
                break;
            }
        }
        self.set_flag(path.to, found);
    }

    /// Fills the search's `prices` for every step that a route could take if no unit were in its way.
    pub(super) fn price_steps(
        &mut self,
        grid: Grid,
        (decision, option): (&Decision, &'p DecisionOption),
        lanes: Lanes,
        player: &mut dyn Player,
    ) {
        let Some(steps @ Steps { ends: [here, there], .. }) = &option.steps else { return };
        let centres = Vec::from_iter(grid.centres());
        self.search.prices.resize(centres.len() * WAYS, [BARRED; LANES]);
        let mut least = vec![[BARRED; LANES]; centres.len()];
        let (mut frontier, mut priced) = (vec![0; centres.len()], vec![0; centres.len()]);
        for lane in each_lane(lanes) {
            let start = grid.index(self.point(decision.place, lane));
            least[start][lane] = 0;
            frontier[start] |= 1 << lane;
        }
        while frontier.iter().any(|&own| own != 0) {
            let last = std::mem::replace(&mut frontier, vec![0; centres.len()]);
            for (index, own) in last.into_iter().enumerate().filter(|own| own.1 != 0) {
                let (cell, fresh) = (centres[index], own & !priced[index]);
                let going = self.charge(steps.charge, fresh & !self.ended);
                priced[index] |= fresh;
                self.fill(*here, cell);
                for (way, next) in grid.neighbours(cell).enumerate() {
                    self.fill(*there, next);
                    let (allowed, to) = (self.allows_step(steps, going, player), grid.index(next));
                    for lane in each_lane(fresh) {
                        let mover = (self.member(decision.unit, lane), lane);
                        let usual = match allowed >> lane & 1 {
                            0 => i64::MAX,
                            _ => self.step_cost(mover, [cell, next], option.is_unhindered),
                        };
                        let cost = match steps.cost {
                            Some(cost) if usual < i64::MAX => self.number(cost, lane),
                            _ => usual,
                        };
                        self.search.prices[index * WAYS + way][lane] =
                            cost.clamp(0, BARRED.into()) as i32;
                    }
                    for lane in each_lane(own) {
                        let price = self.search.prices[index * WAYS + way][lane];
                        let cost = least[index][lane].saturating_add(price);
                        if cost < least[to][lane]
                            && i64::from(cost) <= self.number(option.within, lane)
                        {
                            least[to][lane] = cost;
                            frontier[to] |= 1 << lane;
                        }
                    }
                }
            }
        }
    }
}
