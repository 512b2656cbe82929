//! Tactics `regular`: a club player. Each unit weighs a volley, a charge, an advance and a retreat
//! against standing still, all in enemy cards, and those that gain most get the moves.

use super::knobs::Doctrine;
use super::steering::Course;
use super::{Errand, Idea};
use crate::dice::D100;
use crate::grid::{Area, UnitId};
use crate::ground::Slots;
use crate::systems::deadly_divisor::movement::Orders;
use crate::systems::deadly_divisor::rules::MOST_PACE;
use crate::systems::deadly_divisor::view::View;

/// The gain of a move that nothing should stand in the way of.
const VITAL: f32 = 100.0;

/// What is in store for an enemy in this phase.
#[derive(Clone, Copy, Debug, Default)]
struct Target {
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

pub struct Regular {
    doctrine: Doctrine,
    targets: Slots<Target>,
    wishes: Slots<Option<Wish>>,
    /// For each unit, a bit for each errand that it has found it cannot run.
    failed: Slots<u8>,
    /// What one of its own cards is worth, in the enemy's.
    own_card: f32,
    /// Room for the moves that a unit might make.
    candidates: Vec<i32>,
}

/// That one of the side's units fails a test, with so many `more` boxes.
#[inline(always)]
pub fn failing(view: View<'_>, unit: UnitId, more: f32) -> f32 {
    let level =
        view.level(unit, view.sheet(unit).boxes) as f32 - more * view.rules().morale.per_box as f32;
    (1.0 - level / D100 as f32).clamp(0.0, 1.0)
}

impl Regular {
    pub fn new(doctrine: Doctrine) -> Self {
        Self {
            doctrine,
            targets: Slots::default(),
            wishes: Slots::default(),
            failed: Slots::default(),
            own_card: 1.0,
            candidates: Vec::with_capacity((2 * MOST_PACE as usize + 1).pow(2)),
        }
    }

    #[inline]
    pub fn take_stock(&mut self, view: View<'_>) {
        self.targets[view.board().army(view.side.enemy())].fill(Target::default());
        let odds =
            view.as_enemy().cards_to_spare().max(1) as f32 / view.cards_to_spare().max(1) as f32;
        self.own_card = 1.0 + self.doctrine.thrift * (odds - 1.0);
    }

    /// In the cards of the side whose `view` it is, for a volley at one of its units that is already
    /// likely to be `hit` by so much.
    #[inline(always)]
    fn harm(&self, view: View<'_>, firer: UnitId, unit: UnitId, hit: f32) -> f32 {
        let volley = view.lore().volleys[firer];
        let test =
            (1.0 - hit) * failing(view, unit, volley.boxes) * view.rules().deck.test_cost as f32;
        volley.chance * (test + self.doctrine.wear * volley.boxes)
    }

    #[inline(always)]
    fn volley(&self, view: View<'_>, unit: UnitId, enemy: UnitId) -> f32 {
        self.harm(view.as_enemy(), unit, enemy, self.targets[enemy].hit)
    }

    /// One test a phase is the most that it can force, so it spreads its fire.
    #[inline(never)]
    pub fn target(&mut self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        let (here, mut best, mut most) = (view.place(unit), None, -1.0);
        for enemy in view.enemies_near(here, view.unit(unit).range) {
            let worth = self.volley(view, unit, enemy);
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
            *hit += (1.0 - *hit) * view.lore().volleys[unit].chance;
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
            self.wishes[unit] =
                view.is_on_map(unit).then(|| self.wish(view, unit, ideas, is_alarmed)).flatten();
        }
        loop {
            let view = orders.view();
            let wishes = army.clone().filter_map(|unit| Some((unit, self.wishes[unit]?)));
            let Some((unit, wish)) =
                wishes.reduce(|best, next| if next.1.gain > best.1.gain { next } else { best })
            else {
                return;
            };
            let moves = view.draw().moves;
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
            self.wishes[unit] = None;
            if let Some(enemy) = wish.course.target {
                self.note_volley(view, unit, enemy);
                self.targets[enemy].is_charged |= wish.errand == Errand::Charge;
            }
            // Its sisters may now be free to follow, and others may do better against someone else.
            for other in army.clone().filter(|&other| view.has_a_move(other)) {
                let is_a_sister =
                    self.failed[other] != 0 && view.unit(unit).sisters.contains(&other);
                if is_a_sister
                    || self.wishes[other].is_some_and(|own| {
                        own.course.target.is_some() && own.course.target == wish.course.target
                    })
                {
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

    /// What a unit would gain most by, if by anything.
    #[inline(never)]
    fn wish(&self, view: View<'_>, unit: UnitId, ideas: &[Idea], is_alarmed: bool) -> Option<Wish> {
        let told = ideas.iter().find_map(|&idea| match idea {
            Idea::Send(own, errand) if own == unit => Some(errand),
            _ => None,
        });
        let mut best: Option<Wish> = None;
        let mut offer = |errand: Errand, gain: f32, course| {
            let gain = match told {
                Some(own) if own == errand => VITAL + gain,
                Some(_) => 0.0,
                None => gain,
            };
            if gain > best.map_or(0.0, |best| best.gain)
                && self.failed[unit] & 1 << errand as u8 == 0
            {
                best = Some(Wish { errand, gain, course });
            }
        };
        let (here, own, pace, doctrine) =
            (view.place(unit), view.unit(unit), view.draw().pace, &self.doctrine);
        if let Some(post) = own.holds.filter(|_| !is_alarmed) {
            offer(
                Errand::Advance,
                doctrine.advance,
                Course { goal: post, distance: 0, target: None, lean: 0 },
            );
            return best.filter(|_| here.distance(post) > 0);
        }

        let ((nearest, least), mut standing) = (view.nearest_enemy(here)?, None::<f32>);
        // The best of each, with its enemy.
        let (mut shot, mut charge) = (None::<(f32, UnitId)>, None::<(f32, UnitId)>);
        let raise = |best: &mut Option<(f32, UnitId)>, worth, enemy| {
            *best = best.filter(|best| best.0 >= worth).or(Some((worth, enemy)))
        };
        for enemy in view.enemies_near(here, pace + own.range.max(1)) {
            let distance = view.place(enemy).distance(here);
            let volley = self.volley(view, unit, enemy);
            let reply = if view.unit(enemy).range >= own.range {
                doctrine.caution * self.own_card * self.harm(view, enemy, unit, 0.0)
            } else {
                0.0
            };
            // Of equals, it prefers the nearer.
            raise(&mut shot, volley - reply - 0.001 * distance as f32, enemy);
            if distance <= pace + 1 && own.charges && !self.targets[enemy].is_charged {
                raise(
                    &mut charge,
                    volley + self.melee(view, unit, enemy) - doctrine.charge_bar,
                    enemy,
                );
            }
            let worth = if distance == 1 {
                volley + self.melee(view, unit, enemy) - doctrine.charge_bar
            } else {
                volley - reply
            };
            if standing < Some(worth) && view.bears(unit, here, enemy) {
                standing = Some(worth);
            }
        }
        let (nearest, forgone) = (view.place(nearest), standing.unwrap_or(0.0));
        let at = |enemy, distance| Course {
            goal: view.place(enemy),
            distance,
            target: Some(enemy),
            lean: 0,
        };
        if let Some((worth, enemy)) = charge {
            offer(Errand::Charge, worth - forgone, at(enemy, 1));
        }
        if let Some((worth, enemy)) =
            shot.filter(|_| standing.is_none() || least == 1 || told.is_some())
        {
            offer(
                Errand::Shoot,
                (worth - forgone).max(if standing.is_none() { self.urge(view) } else { 0.0 }),
                at(enemy, own.range.max(2)),
            );
        }
        for (errand, lean) in [(Errand::ShootHigh, 1), (Errand::ShootLow, -1)] {
            if let Some((_, enemy)) = shot.filter(|_| told == Some(errand)) {
                offer(errand, 0.0, Course { lean, ..at(enemy, own.range.max(2)) });
            }
        }
        let threat = view.as_enemy().rules().movement.fast + view.as_enemy().rules().regiment.range;
        if least <= threat || told.is_some() {
            let gain =
                doctrine.retire * self.own_card * failing(view, unit, 0.0) - forgone.max(0.0);
            offer(
                Errand::Retire,
                gain,
                Course { goal: nearest, distance: threat + 1, target: None, lean: 0 },
            );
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
        let (chance, cost) = (view.lore().melee_chance(unit, enemy), |view: View<'_>| {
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
        let towards = |goal, distance| Course { goal, distance, target: None, lean: 0 };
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
