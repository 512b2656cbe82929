//! Tactics `regular`: a club player. Each unit weighs a volley, a charge, an advance and a retreat
//! against standing still, all in enemy cards, and those that gain most get the moves.

use super::knobs::Doctrine;
use super::nerve::Nerve;
use super::odds_tables::Volley;
use super::steering::Course;
use super::{Errand, Idea};
use crate::grid::{Area, UnitId};
use crate::systems::deadly_divisor::movement::Orders;
use crate::systems::deadly_divisor::rules::MOST_PACE;
use crate::systems::deadly_divisor::view::View;
use sandtable_ground::{Best, Slots};

/// The gain of a move that nothing should stand in the way of.
const VITAL: f32 = 100.0;

/// What is in store for an enemy in this phase.
#[derive(Clone, Copy, Debug, Default)]
struct Target {
    nerve: Nerve,
    /// That it will be hit, and will test anyway.
    hit: f32,
    is_charged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Wish {
    errand: Errand,
    gain: f32,
    course: Course,
}

impl Wish {
    /// Any other gains something.
    const NONE: Self =
        Self { errand: Errand::Stand, gain: 0.0, course: Course::towards(Area::AWAY, 0) };
}

pub struct Regular {
    doctrine: Doctrine,
    targets: Slots<Target>,
    wishes: Slots<Wish>,
    /// For each unit, a bit for each errand that it has found it cannot run.
    failed: Slots<u8>,
    /// What one of its own cards is worth, in the enemy's.
    own_card: f32,
    /// Room for the moves that a unit might make.
    candidates: Vec<i32>,
}

impl Regular {
    pub fn new(doctrine: Doctrine) -> Self {
        Self {
            doctrine,
            targets: Slots::default(),
            wishes: Slots::filled(Wish::NONE),
            failed: Slots::default(),
            own_card: 1.0,
            candidates: Vec::with_capacity((2 * MOST_PACE as usize + 1).pow(2)),
        }
    }

    #[inline]
    pub fn take_stock(&mut self, view: View<'_>) {
        for enemy in view.board().army(view.side.enemy()) {
            self.targets[enemy] =
                Target { nerve: Nerve::of(view.as_enemy(), enemy), hit: 0.0, is_charged: false };
        }
        let odds =
            view.as_enemy().cards_to_spare().max(1) as f32 / view.cards_to_spare().max(1) as f32;
        self.own_card = 1.0 + self.doctrine.thrift * (odds - 1.0);
    }

    /// In its own side's cards, for a volley at a unit that is already likely to be `hit` by so much.
    #[inline(always)]
    fn harm(&self, volley: Volley, nerve: Nerve, hit: f32) -> f32 {
        let test = (1.0 - hit) * nerve.failing(volley.boxes) * nerve.cost;
        volley.chance * (test + self.doctrine.wear * volley.boxes)
    }

    #[inline(always)]
    fn worth(&self, volley: Volley, enemy: UnitId) -> f32 {
        self.harm(volley, self.targets[enemy].nerve, self.targets[enemy].hit)
    }

    /// One test a phase is the most that it can force, so it spreads its fire.
    #[inline(never)]
    pub fn target(&mut self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        let (here, mut best, mut most) = (view.place(unit), None, -1.0);
        for enemy in view.enemies_near(here, view.unit(unit).range) {
            let worth = self.worth(view.odds_tables().volleys[unit], enemy);
            if worth > most && view.bears(unit, here, enemy) {
                (best, most) = (Some(enemy), worth);
            }
        }
        best.inspect(|&enemy| self.note_volley(view, unit, enemy))
    }

    #[inline(always)]
    fn note_volley(&mut self, view: View<'_>, unit: UnitId, enemy: UnitId) {
        if view.as_enemy().rules().morale.once_a_phase {
            let hit = &mut self.targets[enemy].hit;
            *hit += (1.0 - *hit) * view.odds_tables().volleys[unit].chance;
        }
    }

    /// `keeps` is whether it must keep a move back, or must not.
    #[inline(never)]
    pub fn command(&mut self, orders: &mut impl Orders, ideas: &[Idea], keeps: Option<bool>) {
        let (view, army) = (orders.view(), orders.view().board().army(orders.view().side));
        self.take_stock(view);
        let is_alarmed = view.as_enemy().city().is_some_and(|city| {
            view.enemies_near(city, squares(view, self.doctrine.alarm)).next().is_some()
        });
        for unit in army.clone() {
            self.failed[unit] = 0;
            self.wishes[unit] = if view.is_on_map(unit) {
                self.wish(view, unit, ideas, is_alarmed)
            } else {
                Wish::NONE
            };
        }
        loop {
            let view = orders.view();
            let mut keenest = Best::NONE;
            army.clone().for_each(|unit| keenest.offer(unit, self.wishes[unit].gain));
            let Some((unit, _)) = keenest.found().filter(|&(_, gain)| gain > 0.0) else { return };
            let (wish, moves) = (self.wishes[unit], view.draw().moves);
            if moves == 0
                || (moves == 1 && keeps.unwrap_or_else(|| self.fears_the_reply(view, wish)))
            {
                return;
            }
            self.failed[unit] |= 1 << wish.errand as u8;
            if !wish
                .course
                .steer(view, unit, &mut self.candidates)
                .is_some_and(|to| orders.march(unit, to))
            {
                self.wishes[unit] = self.wish(orders.view(), unit, ideas, is_alarmed);
                continue;
            }
            let view = orders.view();
            self.wishes[unit] = Wish::NONE;
            if let Some(enemy) = wish.course.target {
                self.note_volley(view, unit, enemy);
                self.targets[enemy].is_charged |= wish.errand == Errand::Charge;
            }
            // Its sisters may now be free to follow, and others may do better against someone else.
            for other in army.clone() {
                let is_a_sister =
                    self.failed[other] != 0 && view.unit(unit).sisters.contains(&other);
                let is_a_rival = wish.course.target.is_some()
                    && self.wishes[other].course.target == wish.course.target;
                if (is_a_sister || is_a_rival) && view.has_a_move(other) {
                    self.failed[other] = 0;
                    self.wishes[other] = self.wish(view, other, ideas, is_alarmed);
                }
            }
        }
    }

    /// Whether the volleys that a last move would let the enemy fire outweigh it.
    fn fears_the_reply(&self, view: View<'_>, last: Wish) -> bool {
        let enemy = view.as_enemy();
        let mut volleys = enemy.units().filter(|&unit| {
            Some(unit) == last.course.target || enemy.targets(unit).next().is_some()
        });
        volleys.nth((last.gain / (self.doctrine.reserve * self.own_card)) as usize).is_some()
    }

    /// What a unit would gain most by.
    #[inline(never)]
    fn wish(&self, view: View<'_>, unit: UnitId, ideas: &[Idea], is_alarmed: bool) -> Wish {
        let told = ideas.iter().find_map(|&idea| match idea {
            Idea::Send(own, errand) if own == unit => Some(errand),
            _ => None,
        });
        let mut best = Wish::NONE;
        let mut offer = |errand: Errand, gain: f32, course| {
            let gain = match told {
                Some(own) if own == errand => VITAL + gain,
                Some(_) => 0.0,
                None => gain,
            };
            if gain > best.gain && self.failed[unit] & 1 << errand as u8 == 0 {
                best = Wish { errand, gain, course };
            }
        };
        let (here, own, pace, doctrine) =
            (view.place(unit), view.unit(unit), view.draw().pace, &self.doctrine);
        if let Some(post) = own.holds.filter(|_| !is_alarmed) {
            offer(Errand::Advance, doctrine.advance, Course::towards(post, 0));
            return if here.distance(post) > 0 { best } else { Wish::NONE };
        }

        let Some((nearest, least)) = view.nearest_enemy(here) else { return Wish::NONE };
        let (fire, nerve, mut standing) =
            (view.odds_tables().volleys[unit], Nerve::of(view, unit), None::<f32>);
        let (mut shot, mut charge) = (Best::NONE, Best::NONE);
        for enemy in view.enemies_near(here, pace + own.range.max(1)) {
            let distance = view.place(enemy).distance(here);
            let volley = self.worth(fire, enemy);
            let reply = if view.unit(enemy).range >= own.range {
                doctrine.caution
                    * self.own_card
                    * self.harm(view.odds_tables().volleys[enemy], nerve, 0.0)
            } else {
                0.0
            };
            // Of equals, it prefers the nearer.
            shot.offer(enemy, volley - reply - 0.001 * distance as f32);
            if distance <= pace + 1 && own.charges && !self.targets[enemy].is_charged {
                charge.offer(enemy, volley + self.melee(view, unit, enemy) - doctrine.charge_bar);
            }
            let worth = if distance == 1 {
                volley + self.melee(view, unit, enemy) - doctrine.charge_bar
            } else {
                volley - reply
            };
            if (distance <= own.range) & (standing < Some(worth)) && view.bears(unit, here, enemy) {
                standing = Some(worth);
            }
        }
        let (shot, charge) = (shot.found(), charge.found());
        let (nearest, forgone) = (view.place(nearest), standing.unwrap_or(0.0));
        let at = |enemy, distance| Course {
            goal: view.place(enemy),
            distance,
            target: Some(enemy),
            lean: 0,
        };
        if let Some((enemy, worth)) = charge {
            offer(Errand::Charge, worth - forgone, at(enemy, 1));
        }
        if let Some((enemy, worth)) =
            shot.filter(|_| standing.is_none() || least == 1 || told.is_some())
        {
            offer(
                Errand::Shoot,
                (worth - forgone).max(if standing.is_none() { self.urge(view) } else { 0.0 }),
                at(enemy, own.range.max(2)),
            );
        }
        for (errand, lean) in [(Errand::ShootHigh, 1), (Errand::ShootLow, -1)] {
            if let Some((enemy, _)) = shot.filter(|_| told == Some(errand)) {
                offer(errand, 0.0, Course { lean, ..at(enemy, own.range.max(2)) });
            }
        }
        let threat = view.as_enemy().rules().movement.fast + view.as_enemy().rules().regiment.range;
        if least <= threat || told.is_some() {
            let gain = doctrine.retire * self.own_card * nerve.failing(0.0) - forgone.max(0.0);
            offer(Errand::Retire, gain, Course::towards(nearest, threat + 1));
        }
        if standing.is_none() || told.is_some() {
            let (gain, course) =
                self.advance(view, unit, (nearest, least), is_alarmed, told.is_some());
            offer(Errand::Advance, gain, course);
        }
        best
    }

    /// What a melee is likely to gain.
    #[inline(always)]
    fn melee(&self, view: View<'_>, unit: UnitId, enemy: UnitId) -> f32 {
        let (chance, cost) = (view.odds_tables().melee_chance(unit, enemy), |view: View<'_>| {
            view.rules().deck.melee_cost as f32
        });
        chance * cost(view.as_enemy()) - (1.0 - chance) * cost(view) * self.own_card
    }

    /// Nobody wins at the turn limit, so as it nears, a unit comes on whatever the odds.
    #[inline(always)]
    fn urge(&self, view: View<'_>) -> f32 {
        self.doctrine.advance * f32::from(view.turn()) / f32::from(view.board().turns)
    }

    /// For a unit that has nobody to fire at: towards a city, or the `nearest` enemy.
    #[inline(always)]
    fn advance(
        &self,
        view: View<'_>,
        unit: UnitId,
        (nearest, least): (Area, i32),
        is_alarmed: bool,
        is_told: bool,
    ) -> (f32, Course) {
        let (doctrine, here, own) = (&self.doctrine, view.place(unit), view.unit(unit));
        let towards = Course::towards;
        let keenness = doctrine.advance
            * (1.0 + doctrine.rally * least as f32 / view.rules().movement.fast.max(1) as f32)
                .max(0.1);
        if let Some(city) = view.city().filter(|_| own.charges) {
            let rules = &view.rules().city;
            if here.distance(city) <= rules.within + view.draw().pace
                && view.enemies_near(city, rules.clear).next().is_none()
            {
                return (VITAL, towards(city, 0));
            } else if least > squares(view, doctrine.engage) {
                return (keenness, towards(city, 0));
            }
        }
        let guarded = view.as_enemy().city().filter(|_| view.city().is_none());
        if let Some(city) = guarded
            .filter(|&city| is_alarmed && here.distance(city) >= view.as_enemy().rules().city.clear)
        {
            let is_unguarded = view
                .as_enemy()
                .enemies_near(city, view.as_enemy().rules().city.clear)
                .next()
                .is_none();
            if is_unguarded {
                return (VITAL / here.distance(city).max(1) as f32, towards(city, 0));
            }
        }
        let reach = view.rules().movement.fast + view.rules().regiment.range;
        let halt = ((doctrine.lurk * reach as f32) as i32).max(own.range).max(2);
        let has_time = f32::from(view.turn()) <= doctrine.patience * f32::from(view.board().turns);
        let waits = guarded.is_some() && has_time && least > squares(view, doctrine.sally);
        match least {
            _ if is_told => (keenness, towards(nearest, 2)),
            _ if waits => (0.0, towards(nearest, halt)),
            _ if least > halt => (keenness, towards(nearest, halt)),
            // It is near enough, but the die was poor or something is in the way.
            _ if least > reach || least <= view.draw().pace + own.range => {
                (self.urge(view), towards(nearest, 2))
            }
            _ => (0.0, towards(nearest, 2)),
        }
    }
}

/// In so many fast `moves`.
#[inline(always)]
fn squares(view: View<'_>, moves: f32) -> i32 {
    (moves * view.rules().movement.fast as f32) as i32
}
