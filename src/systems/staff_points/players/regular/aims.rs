//! Where a unit wants to be, and what a move towards it is worth.

use std::ops::ControlFlow;

use super::Regular;
use super::nerve::{Nerve, is_at_the_edge};
use crate::open_table::{Objective, UnitId};
use crate::systems::staff_points::view::View;
use sandtable_ground::{Length, Point};

/// The worth, in actions, of a move that is better than nothing but not worth a staff point.
pub const IDLE: f32 = 0.05;
/// The worth, in actions, of a move that saves a unit or an objective.
const VITAL: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub goal: Goal,
    /// In hits.
    pub worth: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// A place, and how far short of it will do if another unit is in the way.
    Place(Point, Length),
    Home,
}

#[inline(always)]
fn go(view: View<'_>, place: Point, actions: f32) -> Option<Aim> {
    go_near(view, place, Length::ZERO, actions)
}

#[inline(always)]
fn go_near(view: View<'_>, place: Point, leeway: Length, actions: f32) -> Option<Aim> {
    Some(Aim { goal: Goal::Place(place, leeway), worth: actions * view.lore.action })
}

impl Regular {
    #[inline(always)]
    pub(super) fn aim(
        &self,
        view: View<'_>,
        unit: UnitId,
        nerve: Nerve,
        has_target: bool,
        used: i32,
    ) -> Option<Aim> {
        let duty = &self.duties.by_unit[unit];
        let is_on_station = |objective: u8| {
            let objective = &view.field().objectives()[usize::from(objective)];
            view.place(unit).is_within(objective.radius, objective.at)
        };
        let has_no_better_place =
            || view.lore.cover_saving <= 0.0 && self.styles[unit].boldness <= 0.0;
        let just_fires = has_target
            && nerve == Nerve::Steady
            && duty.post.is_none()
            && duty.keeps.map_or_else(has_no_better_place, is_on_station);
        if just_fires { None } else { self.weigh_aims(view, unit, nerve, has_target, used) }
    }

    /// The first of these that applies: save itself, keep an objective, obey its orders, find cover
    /// or a fight.
    #[inline(never)]
    fn weigh_aims(
        &self,
        view: View<'_>,
        unit: UnitId,
        nerve: Nerve,
        has_target: bool,
        used: i32,
    ) -> Option<Aim> {
        let duty = &self.duties.by_unit[unit];
        if !view.may_move(unit) {
            return None;
        }
        if nerve != Nerve::Steady {
            return self.survive(view, unit, nerve);
        }
        if view.turn() < duty.advances_from || view.field().is_held_back(view.side) {
            return None;
        }

        if let Some(objective) = duty.keeps
            && let ControlFlow::Break(aim) = self.keep(view, unit, objective.into(), has_target)
        {
            return aim;
        }
        if let Some(post) = duty.post {
            let (area, here) =
                (&view.field().layout().terrain[usize::from(post)].area, view.place(unit));
            return if area.contains(here) {
                None
            } else {
                go(view, area.well_inside().nearest(here), self.styles[unit].claim)
            };
        }
        if !has_target {
            return self.find_a_fight(view, unit, used);
        }
        let to_cover =
            if view.lore.cover_saving > 0.0 { self.take_cover(view, unit) } else { None };
        match (to_cover, self.press_on(view, unit)) {
            (Some(to_cover), Some(on)) if to_cover.worth > on.worth => Some(to_cover),
            (to_cover, on) => on.or(to_cover),
        }
    }

    /// A doomed unit makes for home, one at the edge steps away from it, and a shaken one gets out
    /// of range.
    #[cold]
    fn survive(&self, view: View<'_>, unit: UnitId, nerve: Nerve) -> Option<Aim> {
        if nerve == Nerve::Doomed {
            return Some(Aim {
                goal: Goal::Home,
                worth: self.styles[unit].escape * view.lore.action,
            });
        }
        if is_at_the_edge(view, unit) {
            return go(view, view.ground().table.centre(), VITAL);
        }
        let (here, home) = (view.place(unit), view.board().home(unit));
        let room = here.distance(home) - view.rules.morale.fall_back - Length::INCH;
        let is_under_fire = view.enemy_formation().any_near(here, self.landmarks.enemy_musketry);
        if room > Length::INCH && is_under_fire {
            go(view, here.towards(home, room), self.styles[unit].retire)
        } else {
            None
        }
    }

    /// Where a unit that comes from `here` stands on an objective, and how far short will do.
    #[inline(always)]
    pub(super) fn station(
        &self,
        objective: &Objective,
        here: Point,
        unit: UnitId,
    ) -> (Point, Length) {
        let depth = objective.radius.scaled(self.styles[unit].depth);
        (objective.at.towards(here, objective.radius - depth), depth)
    }

    /// A bold unit with a target would rather make for the nearest objective that is not its own.
    #[inline(always)]
    fn press_on(&self, view: View<'_>, unit: UnitId) -> Option<Aim> {
        let (here, boldness) = (view.place(unit), self.styles[unit].boldness);
        if boldness <= 0.0 || view.profiles[unit].is_gun {
            return None;
        }
        let is_wanted = |objective: &Objective| {
            objective.is_worth_keeping() & (objective.owner != Some(view.side))
        };
        let nearest = view
            .board()
            .nearest_objective(here, is_wanted)
            .filter(|objective| !objective.holds(here))?;
        let (spot, leeway) = self.station(nearest, here, unit);
        go_near(view, spot, leeway, boldness)
    }

    /// Breaks with the move that its objective calls for, or with none to stay put. Otherwise it is
    /// free to fight.
    #[inline(always)]
    fn keep(
        &self,
        view: View<'_>,
        unit: UnitId,
        position: usize,
        has_target: bool,
    ) -> ControlFlow<Option<Aim>> {
        let (objective, here, style) =
            (&view.field().objectives()[position], view.place(unit), &self.styles[unit]);
        let (is_ours, is_ordered) =
            (objective.owner == Some(view.side), self.duties.by_unit[unit].is_ordered);
        let is_safe = || is_ours && !self.duties.is_threatened(view.board(), objective);
        if !is_ordered && !self.duties.is_ahead && !has_target && is_safe() {
            return ControlFlow::Continue(());
        }
        if here.is_within(objective.radius, objective.at) {
            let better = self.landmarks.strongpoints[position]
                .filter(|_| !has_target && !view.ground().gives_advantage(here));
            return ControlFlow::Break(
                better.and_then(|spot| go_near(view, spot, objective.radius, IDLE)),
            );
        }

        let (spot, depth) = self.station(objective, here, unit);
        let moves_needed = (here.distance(objective.at) - (objective.radius - depth)).0 as f32
            / view.allowance(unit).0.max(1) as f32;
        let cards = (view.cards_left() + 1) as f32;
        let actions =
            if moves_needed > cards * (view.rules.free_actions + view.rules.extra_actions) as f32 {
                return ControlFlow::Continue(());
            } else if is_safe() {
                IDLE
            } else if is_ours
                && !view.field().formation(view.side).any_near(objective.at, objective.radius)
            {
                VITAL
            } else if !is_ours && cards - moves_needed <= style.slack {
                style.last_chance
            } else {
                style.claim
            };
        ControlFlow::Break(go_near(view, spot, depth, actions))
    }

    /// Heads for a place from which to fire on a near enemy, favouring those about the objectives.
    #[inline(always)]
    fn find_a_fight(&self, view: View<'_>, unit: UnitId, used: i32) -> Option<Aim> {
        if view.status(unit).limbered && bears_on_an_enemy(view, unit) {
            return None;
        }
        let (here, allowance, style) = (view.place(unit), view.allowance(unit), &self.styles[unit]);
        let quarry = view.place(view.enemy_formation().nearest(here, &self.targets.remoteness)?);

        let stand_off = view.profiles[unit].range.scaled(style.stand_off);
        let mut spot =
            if here.is_within(stand_off, quarry) { here } else { quarry.towards(here, stand_off) };
        if here.is_within(allowance, spot) {
            // If it could fire from where it stands, it would have a target.
            let is_in_sight = spot != here && view.ground().in_sight_from(spot, spot, quarry);
            spot = if is_in_sight {
                self.shelter_near(view, unit, spot, quarry).unwrap_or(spot)
            } else {
                quarry
            };
            if spot == quarry
                && view.enemy_formation().any_near(here, view.rules.table.frontage * 2)
            {
                return None;
            }
        }
        if self.duties.is_ahead
            && let Some(tether) = self.tether(view, unit, spot)
        {
            return if here.is_within(view.rules.table.frontage, tether) {
                None
            } else {
                go_near(view, tether, allowance, IDLE)
            };
        }
        // Where no move is free, a bought one is all that there is.
        go_near(
            view,
            spot,
            view.profiles[unit].range - stand_off,
            if used == 0 && style.hurry < 1.0 { 1.0 } else { style.hurry },
        )
    }

    /// A side that is ahead lets the enemy come to it. Returns where to wait, if `spot` is too far
    /// from every objective.
    #[inline]
    fn tether(&self, view: View<'_>, unit: UnitId, spot: Point) -> Option<Point> {
        let nearest = view.board().nearest_objective(spot, |_| true)?;
        let leash = nearest.radius + self.landmarks.enemy_musketry.scaled(self.styles[unit].leash);
        (!spot.is_within(leash, nearest.at)).then(|| nearest.at.towards(spot, leash))
    }

    /// Terrain worth standing in, close to `spot`, from which `quarry` can still be hit.
    #[inline]
    fn shelter_near(
        &self,
        view: View<'_>,
        unit: UnitId,
        spot: Point,
        quarry: Point,
    ) -> Option<Point> {
        let (allowance, range) = (view.allowance(unit), view.profiles[unit].range);
        let detour = allowance.scaled(self.styles[unit].detour);
        self.landmarks.shelters.iter().map(|area| area.nearest(spot)).find(|&shelter| {
            let is_handy =
                shelter.is_within(detour, spot) && shelter.is_within(allowance, view.place(unit));
            is_handy && shelter.is_within(range, quarry) && view.ground().in_sight(shelter, quarry)
        })
    }

    /// A unit in a firefight gives up a volley for cover, if cover will save it more than that.
    #[inline(never)]
    fn take_cover(&self, view: View<'_>, unit: UnitId) -> Option<Aim> {
        const CARDS_UNDER_FIRE: i32 = 4;

        let (here, range, enemies) =
            (view.place(unit), view.profiles[unit].range, view.enemy_formation());
        if view.ground().gives_cover(here) || !enemies.any_near(here, self.landmarks.enemy_musketry)
        {
            return None;
        }
        let mut shelters = view.ground().cover().map(|area| area.well_inside().nearest(here));
        let shelter = shelters.find(|&spot| {
            spot.is_within(view.allowance(unit), here) && enemies.any_near(spot, range)
        })?;
        go(view, shelter, view.lore.cover_saving * view.cards_left().min(CARDS_UNDER_FIRE) as f32)
    }
}

/// Whether a gun would have a target, if it were unlimbered.
#[inline(always)]
pub fn bears_on_an_enemy(view: View<'_>, unit: UnitId) -> bool {
    view.board().sees_an_enemy(unit, view.profiles[unit].range)
}
