//! Tactics `regular`: a club player. Each move die goes to the manoeuvre that gains most for the dice
//! that it takes, and then each fire die to the best shot.

use super::appraisal::{Appraiser, VITAL};
use super::{Idea, Steering, Strategy};
use crate::dice::D6;
use crate::grid::{Square, UnitId};
use crate::systems::naval::actions::{Orders, Weapon, turns_from};
use crate::systems::naval::odds::at_least;
use crate::systems::naval::rules::Activation;
use crate::systems::naval::view::View;
use sandtable_ground::{Edge, Slots};

/// The worth of leaving the map, which wins the battle.
const ESCAPE: f32 = VITAL * VITAL;

/// A turn, a run ahead, or both in either order.
#[derive(Clone, Copy, Debug)]
struct Manoeuvre {
    ship: UnitId,
    turn: Option<Edge>,
    turns_first: bool,
    areas: i32,
    /// The best shot from where it ends.
    shot: f32,
    /// What it gains apart from that.
    gain: f32,
}

impl Manoeuvre {
    #[inline(always)]
    fn dice(&self) -> i32 {
        i32::from(self.turn.is_some()) + i32::from(self.areas > 0)
    }

    fn carry_out(&self, orders: &mut impl Orders) -> bool {
        let (before, after) = if self.turns_first { (self.turn, None) } else { (None, self.turn) };
        let (view, ship) = (orders.view(), self.ship);
        let is_open = self.areas == 0
            || view
                .runs(ship, before.unwrap_or(view.status(ship).heading))
                .any(|(areas, _)| areas == self.areas);
        is_open
            && before.is_none_or(|heading| orders.turn(ship, heading))
            && (self.areas == 0 || orders.steam(ship, self.areas))
            && after.is_none_or(|heading| orders.turn(ship, heading))
    }
}

pub struct Regular {
    appraiser: Appraiser,
    manoeuvres: Vec<Manoeuvre>,
    /// Each ship's best from where it is.
    shots: Slots<f32>,
    /// Every shot that could be fired, with its boxes.
    targets: Vec<(UnitId, UnitId, Weapon, i32)>,
    flagship: f32,
}

impl Regular {
    pub fn new(view: View<'_>, strategy: Strategy) -> Self {
        // For each area of its speed: two ways to end a run ahead, and a run on each new heading.
        let most = view
            .board()
            .army(view.side)
            .map(|ship| 2 + 4 * view.ship(ship).class.speed as usize)
            .sum();
        let [own, enemy] = [view.side, view.side.enemy()].map(|side| view.board().army(side).len());
        Self {
            appraiser: Appraiser::new(view, strategy),
            manoeuvres: Vec::with_capacity(most),
            shots: Slots::default(),
            targets: Vec::with_capacity(2 * own * enemy),
            flagship: strategy.doctrine.flagship,
        }
    }

    /// All that it has go at the enemy on which they would do most, after the flak.
    #[inline(never)]
    pub fn strike(&mut self, view: View<'_>, dice: i32) -> Option<(UnitId, i32)> {
        let (enemy_view, mut best, mut most) = (view.as_enemy(), None, 0.0);
        self.appraiser.picked = None;
        let stops = at_least(enemy_view.rules().flak.hits_on) as f32 / D6 as f32;
        for enemy in enemy_view.ships() {
            let Some((price, _)) = view.sortie(enemy).filter(|&(price, _)| price <= dice) else {
                continue;
            };
            self.appraiser.weigh(enemy_view, enemy);
            let flak: i32 = enemy_view
                .screen(view.status(enemy).at)
                .map(|ship| view.ship(ship).class.flak)
                .sum();
            // However heavy it is, the flak may roll badly.
            let through =
                ((dice / price) as f32 - flak as f32 * stops).max(1.0 / (1 + flak) as f32);
            let worth = self.appraiser.worth(
                view,
                enemy,
                through * view.ship(enemy).class.air_damage as f32,
            );
            if worth > most {
                (best, most) = (Some((enemy, dice / price)), worth);
            }
        }
        best
    }

    #[inline(never)]
    pub fn command(&mut self, orders: &mut impl Orders, ideas: &[Idea]) {
        self.appraiser.picked = ideas
            .iter()
            .find_map(|&idea| if let Idea::Focus(enemy) = idea { Some(enemy) } else { None });
        self.appraiser.take_stock(orders.view());
        // Vital ships move first, so that their escorts know where to be.
        let has_wards = orders.view().fleet().protects.is_some();
        for (are_wards, bar) in [(true, self.flagship), (false, 0.0)] {
            let view = orders.view();
            self.manoeuvres.clear();
            for ship in view.ships() {
                match (has_wards && view.ship(ship).is_vital) == are_wards {
                    true => self.think_of(view, ship, ideas),
                    false if are_wards => self.shots[ship] = 0.0,
                    false => {}
                }
            }
            while let Some(position) = self.best_manoeuvre(orders.view(), bar) {
                let chosen = self.manoeuvres.swap_remove(position);
                if chosen.carry_out(orders) {
                    self.manoeuvres.retain(|manoeuvre| manoeuvre.ship != chosen.ship);
                    self.shots[chosen.ship] = chosen.shot;
                    // It has weighed one move with one turn, but the rules may allow more.
                    let view = orders.view();
                    if view.is_afloat(chosen.ship)
                        && (view.rules().movement.moves > 1 || view.rules().movement.turns > 1)
                    {
                        self.think_of(view, chosen.ship, ideas);
                    }
                }
            }
        }
        self.open_fire(orders);
    }

    /// Lists what a ship could do that might be worth a die.
    #[inline(never)]
    fn think_of(&mut self, view: View<'_>, ship: UnitId, ideas: &[Idea]) {
        let (status, dice) = (view.status(ship), view.move_dice(ship));
        self.appraiser.think_of(view, ship);
        let (appraiser, manoeuvres) = (&self.appraiser, &mut self.manoeuvres);
        let here = appraiser.area(view, ship, status.at);
        self.shots[ship] = here.0;
        let told = ideas.iter().find_map(|&idea| match idea {
            Idea::Steer(own, steering) if own == ship => Some(steering),
            _ => None,
        });
        if dice == 0 || (told.is_some() && status.tally != Default::default()) {
            return;
        }
        let (heading, turns, course) =
            (status.heading, turns_from(status.heading), appraiser.course(view, status.at));
        let (staying, bonus) = (here.1 + course(heading), if told.is_some() { VITAL } else { 0.0 });
        let mut offer =
            |turn: Option<Edge>, turns_first: bool, areas: i32, shot: f32, worth: f32| {
                let gain = worth - staying;
                if told.is_some() || gain + (shot - here.0).max(0.0) > 0.0 {
                    manoeuvres.push(Manoeuvre {
                        ship,
                        turn,
                        turns_first,
                        areas,
                        shot,
                        gain: gain + bonus,
                    });
                }
            };
        let (may_steam, may_turn) = (view.may_steam(ship), view.may_turn(ship));
        let least = match told {
            None | Some(Steering::Ahead) if may_steam => 1,
            Some(Steering::FullAhead) if may_steam => {
                view.runs(ship, heading).last().map_or(1, |run| run.0)
            }
            _ => i32::MAX,
        };
        for (areas, at) in view.runs(ship, heading).filter(|run| run.0 >= least) {
            if at == Square::AWAY {
                offer(None, false, areas, 0.0, ESCAPE);
                continue;
            }
            let ((shot, place), course) =
                (appraiser.area(view, ship, at), appraiser.course(view, at));
            offer(None, false, areas, shot, place + course(heading));
            if may_turn && dice > 1 {
                let turn = turns[usize::from(course(turns[1]) > course(turns[0]))];
                if course(turn) > course(heading) {
                    offer(Some(turn), false, areas, shot, place + course(turn));
                }
            }
        }
        for (hand, turn) in (0..).zip(turns) {
            if !may_turn || told.is_some_and(|steering| steering != Steering::Turn(hand)) {
                continue;
            }
            offer(Some(turn), true, 0, here.0, here.1 + course(turn));
            for (areas, at) in view.runs(ship, turn).take_while(|_| may_steam && dice > 1) {
                if at == Square::AWAY {
                    offer(Some(turn), true, areas, 0.0, ESCAPE);
                } else {
                    let (shot, place) = appraiser.area(view, ship, at);
                    offer(Some(turn), true, areas, shot, place + appraiser.course(view, at)(turn));
                }
            }
        }
    }

    /// The worth of the last shot that the fire dice would pay for as things stand. A ship gains by a
    /// shot only as far as it beats that.
    #[inline]
    fn marginal_shot(&self, view: View<'_>) -> f32 {
        let (mut dice, mut with_a_shot) = (0, 0);
        for ship in view.ships() {
            dice =
                dice.max(view.pool().count(view.rules().to_fire(&view.ship(ship).class)) as usize);
            with_a_shot += usize::from(self.shots[ship] > 0.0);
        }
        let shots = || view.ships().map(|ship| self.shots[ship]);
        let is_paid_for =
            |&own: &f32| own > 0.0 && shots().filter(|&other| other >= own).count() >= dice;
        match dice {
            0 => VITAL,
            _ if with_a_shot < dice => 0.0,
            _ => shots().filter(is_paid_for).fold(0.0, f32::max),
        }
    }

    #[inline(never)]
    fn best_manoeuvre(&self, view: View<'_>, bar: f32) -> Option<usize> {
        self.manoeuvres.first()?;
        let (margin, mut best, mut most) = (self.marginal_shot(view), None, bar);
        // By class, a die that moves one ship might have fired another.
        let price = if view.rules().activation == Activation::Class && margin < VITAL {
            margin
        } else {
            0.0
        };
        // `max` would take slow care for NaN.
        let at_least_the_margin = |shot: f32| if shot > margin { shot } else { margin };
        for (position, manoeuvre) in self.manoeuvres.iter().enumerate() {
            let gain = manoeuvre.gain + at_least_the_margin(manoeuvre.shot)
                - at_least_the_margin(self.shots[manoeuvre.ship]);
            // An order is carried out in the best way, and not in the cheapest.
            let each =
                if gain > VITAL / 2.0 { gain } else { gain / manoeuvre.dice() as f32 - price };
            if each > most && manoeuvre.dice() <= view.move_dice(manoeuvre.ship) {
                (best, most) = (Some(position), each);
            }
        }
        best
    }

    #[inline(never)]
    fn open_fire(&mut self, orders: &mut impl Orders) {
        let view = orders.view();
        self.targets.clear();
        for ship in view.ships().filter(|&ship| view.may_fire(ship)) {
            let (from, reach) =
                (view.status(ship).at, view.ship(ship).class.range.max(view.rules().torpedo.range));
            self.appraiser.each_enemy_near(from, reach, |enemy| {
                for weapon in [Weapon::Guns, Weapon::Torpedo] {
                    self.targets.extend(
                        view.shot(ship, from, enemy, weapon)
                            .map(|boxes| (ship, enemy, weapon, boxes)),
                    );
                }
            });
        }
        loop {
            let (view, mut best, mut most) = (orders.view(), None, 0.0);
            for &(ship, enemy, weapon, boxes) in &self.targets {
                let worth = self.appraiser.shot(view, enemy, weapon, boxes);
                if worth > most && view.may_fire(ship) {
                    (best, most) = (Some((ship, enemy, weapon)), worth);
                }
            }
            let Some((ship, enemy, _)) =
                best.filter(|&(ship, enemy, weapon)| orders.fire(ship, enemy, weapon))
            else {
                return;
            };
            self.targets.retain(|target| target.0 != ship);
            self.appraiser.weigh(orders.view().as_enemy(), enemy);
        }
    }
}
