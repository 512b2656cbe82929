//! Checks the route that a player has taken.

use fearless_simd::Simd;
use sandtable_ground::{Point, Rect};
use sandtable_language::RouteKind;

use super::Machine;
use crate::lanes::{Floats, Lanes, each_lane, lanes_where};
use crate::program::{Decision, DecisionOption};
use crate::word::Word;
use crate::{Answer, Offer, Places, Player};

/// An option of a decision, with what is open of it.
pub type Taken<'a, 'p> = (&'a Decision, &'p DecisionOption, &'a Offer);

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    /// Writes where each lane's route ends, and returns the lanes in which it leads nowhere.
    pub(super) fn plot_route(
        &mut self,
        taken @ (decision, option, _): Taken<'_, 'p>,
        lanes: Lanes,
        answer: &Answer,
        player: &mut dyn Player,
    ) -> Lanes {
        let Some(grid) = self.field.grid else {
            return self.plot_in_inches(
                taken,
                lanes,
                answer,
                (&answer.goal, &answer.leeway),
                player,
            );
        };
        if option.has_target {
            self.price_steps(grid, (decision, option), lanes, player);
        }
        self.plot_on_grid(grid, taken, lanes, answer)
    }

    pub(super) fn plot_in_inches(
        &mut self,
        taken @ (decision, option, offer): Taken<'_, 'p>,
        lanes: Lanes,
        answer: &Answer,
        (goals, leeways): (&Places, &Floats),
        player: &mut dyn Player,
    ) -> Lanes {
        let stays = lanes_where(if option.may_stay { lanes } else { 0 }, |lane| {
            goals.point(lane) == self.point(decision.place, lane)
        });
        each_lane(stays).for_each(|lane| self.set_point(decision.end, lane, goals.point(lane)));
        let stops = option.stop.map(|(within, _)| self.floats(within));
        let (who, move_) = (
            (decision.unit, lanes & !stays),
            ((&offer.within, option.is_unhindered), stops.as_ref(), decision.end),
        );
        let failed = match option.route {
            Some(RouteKind::Contact) => self.plot_contact(who, move_, answer),
            Some(RouteKind::Home) => self.plot_home(who, move_),
            Some(route) if route.is_a_placement() => {
                let area = self.program.setup.area_of(route, decision.side);
                lanes & !lanes_where(lanes, |lane| self.place_in(area, decision, goals, lane))
            }
            _ => self.plot_march(who, move_, (goals, leeways)),
        };
        lanes & !self.allows_end(taken, lanes & !failed, player)
    }

    /// Writes the goal, or the nearest place in the `area` that has room, if there is one.
    fn place_in(
        &mut self,
        area: Option<Rect>,
        decision: &Decision,
        goals: &Places,
        lane: usize,
    ) -> bool {
        const RINGS: i32 = 6;

        let Some(area) = area else { return false };
        let goal = area.nearest(goals.point(lane));
        // A tie that always went west would favour one side of a table that is turned by a half.
        let hand = if self.coins >> lane & 1 == 1 { 1 } else { -1 };
        let crowd = self.among_all(self.member(decision.unit, lane), lane);
        let offsets = || (-RINGS..=RINGS).map(|ring| ring * hand * (crowd.frontage.0 + 2));
        let spots = offsets().flat_map(|east| {
            offsets().map(move |north| Point { x: goal.x + east, y: goal.y + north })
        });
        let open = spots
            .filter(|&spot| area.contains(spot) && (decision.is_of_a_side || crowd.has_room(spot)));
        let room = open.min_by_key(|spot| {
            (spot.distance_squared(goal), spot.distance_squared(crowd.ground.table.centre()))
        });
        room.map(|place| self.set_point(decision.end, lane, place)).is_some()
    }

    /// Those of `lanes` in which the rules allow the end that has been written. In inches, a move is
    /// one step.
    pub(super) fn allows_end(
        &mut self,
        (decision, option, _): Taken<'_, 'p>,
        mut lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        if !option.has_target {
            lanes = self.passes_test(option, lanes, player);
        }
        let Some(steps) = &option.steps else { return lanes };
        for (to, from) in steps.ends.into_iter().zip([decision.place, decision.end]) {
            each_lane(lanes).for_each(|lane| self.set_point(to, lane, self.point(from, lane)));
        }
        self.allows_step(steps, lanes, player)
    }
}
