//! Where a unit wants to be, what a move towards it is worth, and how it gets there.

use super::Situation;
use super::plan::Nerve;
use crate::ground::{Length, Point, Ray, Rect};
use crate::open_table::{Arm, Place};
use crate::systems::staff_points::view::{Action, Price, Route};

/// The worth, in actions, of a move that is better than nothing but not worth a staff point.
const IDLE: f32 = 0.05;
/// The worth, in actions, of a move that saves a unit.
const VITAL: f32 = 4.0;

pub(super) struct Aim {
    goal: Goal,
    /// In hits.
    pub worth: f32,
}

enum Goal {
    Place(Point),
    Home,
    Unlimber,
}

fn scaled(length: Length, share: f32) -> Length {
    Length((length.0 as f32 * share) as i32)
}

impl Situation<'_> {
    fn here(&self) -> Point {
        self.view.place(self.unit)
    }

    fn aim_at(&self, goal: Goal, actions: f32) -> Option<Aim> {
        Some(Aim { goal, worth: actions * self.view.game.lore[self.view.side].action })
    }

    /// The first of these that applies: save itself, keep an objective, obey its orders, find a fight, find cover.
    #[inline]
    pub(super) fn aim(&self, has_target: bool) -> Option<Aim> {
        let friend = &self.plan.friends[self.unit];
        if self.view.sheet(self.unit).pips > 0
            && let Some(aim) = self.survive(friend.nerve)
        {
            return Some(aim);
        }
        if friend.nerve != Nerve::Steady {
            return None;
        }
        if let Some(objective) = friend.keeps
            && let Some(decision) = self.keep(objective, has_target)
        {
            return decision;
        }
        if let Some(Place::Terrain(terrain)) = self.plan.ordered_to(self.view, self.unit) {
            let area = &self.view.game.scenario.terrain[terrain].area;
            return if area.contains(self.here()) {
                None
            } else {
                self.aim_at(Goal::Place(spot_in(area, self.here())), self.style.claim)
            };
        }
        if has_target { self.take_cover() } else { self.find_a_fight() }
    }

    fn survive(&self, nerve: Nerve) -> Option<Aim> {
        let Self { view, unit, .. } = *self;
        let (scenario, rules, field) = (&view.game.scenario, view.rules(), view.field());
        let (here, home) = (self.here(), field.home(scenario, view.unit(unit)));
        // The last unit to leave would hand over the battle.
        if nerve == Nerve::Doomed && rules.table.may_withdraw && field.on_table(view.side) > 1 {
            return self.aim_at(Goal::Home, VITAL);
        }
        if self.plan.tests_left > 0
            && field.would_fall_off(scenario, &rules.table, view.unit(unit), rules.morale.fall_back)
        {
            return self.aim_at(Goal::Place(view.ground().table.centre()), VITAL);
        }
        let is_under_fire =
            || view.enemies().any(|(_, at)| here.is_within(self.plan.enemy_musketry, at));
        let room = here.distance(home) - rules.morale.fall_back - Length::INCH;
        if nerve != Nerve::Steady && room > Length::INCH && is_under_fire() {
            return self.aim_at(Goal::Place(here.towards(home, room)), self.style.claim);
        }
        None
    }

    /// What to do about its objective: a move, or `Some(None)` to stay. `None` leaves it free to fight.
    fn keep(&self, position: usize, has_target: bool) -> Option<Option<Aim>> {
        let Self { view, unit, style, .. } = *self;
        let (objective, contest, here) = (
            &view.game.scenario.objectives[position],
            &self.plan.objectives[position],
            self.here(),
        );
        let is_ours = view.field().owners()[position] == Some(view.side);
        let is_ordered = self.plan.ordered_to(view, unit).is_some();

        let strongpoint = view
            .ground()
            .advantage()
            .iter()
            .map(|area| spot_in(area, objective.at))
            .find(|spot| spot.is_within(objective.radius, objective.at));
        if here.is_within(objective.radius, objective.at) {
            if is_ours && contest.enemies_near == 0 && !is_ordered && !self.plan.is_ahead {
                return None;
            }
            let better =
                strongpoint.filter(|_| !has_target && !view.ground().gives_advantage(here));
            return Some(better.and_then(|spot| self.aim_at(Goal::Place(spot), IDLE)));
        }

        let rim = objective.at.towards(here, objective.radius - Length(objective.radius.0 / 8));
        let moves_needed =
            (here.distance(rim).0 as f32 / view.allowance(unit).0.max(1) as f32).ceil();
        let cards_to_spare = (self.plan.cards_left + 1) as f32 - moves_needed;
        let is_out_of_reach = moves_needed
            > ((self.plan.cards_left + 1)
                * (view.rules().free_actions + view.rules().extra_actions)) as f32;
        if is_out_of_reach {
            return None;
        }
        let is_in_peril = is_ours && contest.friends_on == 0 && contest.enemies_near > 0;
        let is_urgent = is_in_peril || (!is_ours && cards_to_spare <= style.slack);
        let is_outnumbered =
            (contest.friends_near as f32) < style.press * contest.enemies_near as f32;
        let must_fight_first = !is_ours && contest.enemies_on > 0 && is_outnumbered;
        let actions = match () {
            () if is_urgent => VITAL,
            () if must_fight_first && !is_ordered => return None,
            () if is_ours && contest.enemies_near == 0 && !is_ordered && !self.plan.is_ahead => {
                return None;
            }
            () if is_ours && contest.enemies_near == 0 => IDLE,
            () => style.claim,
        };
        Some(self.aim_at(Goal::Place(rim), actions))
    }

    /// Heads for a place from which to fire on a near enemy, favouring those about the objectives.
    fn find_a_fight(&self) -> Option<Aim> {
        let Self { view, unit, style, .. } = *self;
        let (here, range) = (self.here(), view.game.profiles[unit].range);
        if view.troops(unit).limbered && self.bears_on_an_enemy() {
            return self.aim_at(Goal::Unlimber, 1.0);
        }
        let (mut quarry, mut least) = (None, f32::MAX);
        for (enemy, at) in view.enemies().filter(|&(_, at)| at != Point::AWAY) {
            let cost = (here.distance_squared(at) as f32).sqrt()
                + style.objective_pull * (self.plan.enemies[enemy].remoteness as f32).sqrt();
            if cost < least {
                (quarry, least) = (Some(at), cost);
            }
        }
        let quarry = quarry?;

        let stand_off = scaled(range, style.stand_off);
        let mut spot =
            if here.is_within(stand_off, quarry) { here } else { quarry.towards(here, stand_off) };
        if !view.ground().in_sight(spot, quarry) {
            spot = spot.towards(quarry, view.allowance(unit).min(spot.distance(quarry)));
        } else if here.is_within(view.allowance(unit), spot) {
            spot = self.shelter_near(spot, quarry).unwrap_or(spot);
        }
        if self.plan.is_ahead
            && let Some(tether) = self.tether(spot)
        {
            return if here.is_within(view.rules().table.frontage, tether) {
                None
            } else {
                self.aim_at(Goal::Place(tether), IDLE)
            };
        }
        // Where no move is free, a bought one is all that there is.
        self.aim_at(
            Goal::Place(spot),
            if self.used == 0 { style.hurry.max(1.0) } else { style.hurry },
        )
    }

    /// A side that is ahead lets the enemy come to it. Returns where to wait, if `spot` is too far
    /// from every objective.
    fn tether(&self, spot: Point) -> Option<Point> {
        let objectives = &self.view.game.scenario.objectives;
        let leash = scaled(self.plan.enemy_musketry, self.style.leash);
        let nearest =
            objectives.iter().min_by_key(|objective| objective.at.distance_squared(spot))?;
        (!spot.is_within(nearest.radius + leash, nearest.at))
            .then(|| nearest.at.towards(spot, nearest.radius + leash))
    }

    /// Terrain worth standing in, close to `spot`, from which `quarry` can still be hit.
    fn shelter_near(&self, spot: Point, quarry: Point) -> Option<Point> {
        let Self { view, unit, .. } = *self;
        let ground = view.ground();
        let cover = if view.game.lore[view.side].cover_saving > 0.0 { ground.cover() } else { &[] };
        let detour = scaled(view.allowance(unit), self.style.detour);
        let mut shelters = cover.iter().chain(ground.advantage()).map(|area| spot_in(area, spot));
        shelters.find(|&shelter| {
            shelter.is_within(detour, spot)
                && shelter.is_within(view.game.profiles[unit].range, quarry)
                && ground.in_sight(shelter, quarry)
        })
    }

    /// A unit in a firefight gives up a volley for cover, if cover will save it more than that.
    #[inline]
    fn take_cover(&self) -> Option<Aim> {
        const CARDS_UNDER_FIRE: i32 = 4;

        let Self { view, unit, .. } = *self;
        let (saving, here) = (view.game.lore[view.side].cover_saving, self.here());
        if saving <= 0.0 || view.ground().gives_cover(here) {
            return None;
        }
        let (_, nearest) = view.enemies().min_by_key(|&(_, at)| here.distance_squared(at))?;
        let mut shelters = view.ground().cover().iter().map(|area| spot_in(area, here));
        let shelter = shelters.find(|&spot| {
            spot.is_within(view.allowance(unit), here)
                && spot.is_within(view.game.profiles[unit].range, nearest)
        })?;
        self.aim_at(
            Goal::Place(shelter),
            saving * self.plan.cards_left.min(CARDS_UNDER_FIRE) as f32,
        )
    }

    fn bears_on_an_enemy(&self) -> bool {
        let (here, range) = (self.here(), self.view.game.profiles[self.unit].range);
        self.view
            .enemies()
            .any(|(_, at)| here.is_within(range, at) && self.view.ground().in_sight(here, at))
    }

    /// A gun with nowhere to go makes ready to fire.
    pub(super) fn unlimber(&self, price: Price) -> Option<Action> {
        let Self { view, unit, .. } = *self;
        if !view.troops(unit).limbered
            || !view.may_limber(unit)
            || self.plan.friends[unit].nerve == Nerve::Doomed
        {
            return None;
        }
        let actions = if self.bears_on_an_enemy() { 1.0 } else { IDLE };
        self.quartermaster
            .approves(view, unit, price, actions * view.game.lore[view.side].action, 0)
            .then_some(Action::Limber)
    }

    /// The action that best serves `aim`.
    #[inline]
    pub(super) fn pursue(&self, aim: &Aim) -> Option<Action> {
        let Self { view, unit, .. } = *self;
        let goal = match aim.goal {
            Goal::Place(place) => place,
            Goal::Unlimber => return Some(Action::Limber),
            Goal::Home => match view.exit(unit) {
                Some(exit) => return Some(Action::Withdraw(exit)),
                // Stop an inch short: on the edge itself, one more failure would lose the unit.
                None => view
                    .field()
                    .home(&view.game.scenario, view.unit(unit))
                    .towards(self.here(), Length::INCH),
            },
        };
        if view.unit(unit).arm == Arm::Artillery && !view.troops(unit).limbered {
            // Limbering up and unlimbering again take two moves.
            let profile = &view.game.profiles[unit];
            let moves = |each: Length| self.here().distance(goal).0 as f32 / each.0.max(1) as f32;
            if moves(profile.limbered_movement) + 2.0 < moves(profile.movement) {
                return Some(Action::Limber);
            }
        }
        self.route_to(view.ground().way_towards(self.here(), goal)).map(Action::Move)
    }

    /// The straight way, or a step to one side of whoever is in it.
    #[inline]
    fn route_to(&self, goal: Point) -> Option<Route> {
        let Self { view, unit, .. } = *self;
        let here = self.here();
        if here == goal {
            return None;
        }
        let mut best = view.route(unit, goal);
        if best.as_ref().is_some_and(|route| !route.is_hindered()) {
            return best;
        }
        let ray = Ray::between(here, goal);
        let (ahead, step) = (
            ray.length.min(view.allowance(unit).0.into()),
            f64::from(view.rules().table.frontage.0),
        );
        let inward = ray.inward(&view.ground().table);
        let short_by =
            |route: &Option<Route>| route.as_ref().map_or(here, Route::to).distance_squared(goal);
        for (further, aside) in [(0.3, 1.1), (0.3, -1.1), (0.6, 2.2), (0.6, -2.2)] {
            let route = view.route(unit, ray.beside(ahead + further * step, aside * step * inward));
            if route.as_ref().is_some_and(|route| !route.is_hindered())
                && (ray.length > step || short_by(&route) < short_by(&best))
            {
                return route;
            }
            if short_by(&route) < short_by(&best) {
                best = route;
            }
        }
        best
    }
}

/// The point of `area` nearest to `from`, a little inside so that rounding cannot leave it out.
fn spot_in(area: &Rect, from: Point) -> Point {
    const MARGIN: i32 = 10;
    let centre = area.centre();
    let inner = Rect {
        min: Point {
            x: (area.min.x + MARGIN).min(centre.x),
            y: (area.min.y + MARGIN).min(centre.y),
        },
        max: Point {
            x: (area.max.x - MARGIN).max(centre.x),
            y: (area.max.y - MARGIN).max(centre.y),
        },
    };
    inner.nearest(from)
}
