//! Tactics `regular`: a club player. Each unit weighs its best volley, its best charge and the move
//! that the pilot wants for it, all in casualty rolls.

use super::Strategy;
use super::knobs::{Doctrine, Style};
use super::odds_tables::OddsTables;
use super::targets::Targets;
use crate::dice::D100;
use crate::open_table::tactics::{Errand, Manner, Motive, Pilot};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, UnitId};
use crate::systems::brigadier::actions::Orders;
use sandtable_ground::{Length, Slots};

use crate::systems::brigadier::view::View;

/// The worth of a move that no volley should stand in the way of.
const VITAL: f32 = 100.0;

pub struct Regular {
    doctrine: Doctrine,
    styles: Slots<Style>,
    pub pilot: Pilot,
    targets: Targets,
}

impl Regular {
    pub fn new(view: View<'_>, odds_tables: &OddsTables, strategy: &Strategy) -> Self {
        let (scenario, doctrine, styles) =
            (view.scenario(), strategy.doctrine, strategy.slots(|&(_, style)| style));
        let manner = |unit: UnitId| {
            let Style { advance_from, stand_off, gun_stand_off, detour, leash, depth, .. } =
                styles[unit];
            Manner { advance_from, stand_off, gun_stand_off, detour, leash, depth }
        };
        let pilot =
            Pilot::new(scenario, view.side, doctrine.keepers, doctrine.objective_pull, manner);
        Self { targets: Targets::new(view, odds_tables, &doctrine), doctrine, styles, pilot }
    }

    pub fn take_over(&mut self, original: Option<&Self>) {
        self.pilot.take_over(original.map(|original| &original.pilot));
    }

    #[inline(never)]
    pub fn take_stock(&mut self, view: View<'_>, odds_tables: &OddsTables) {
        self.pilot.take_stock(view.board(), |unit| {
            view.sheet(unit).circles <= self.styles[unit].spent_at
        });
        self.targets.revise(view, odds_tables, &self.doctrine);
    }

    #[inline(always)]
    fn stake_in(&self, view: View<'_>, unit: UnitId) -> f32 {
        self.doctrine.storm * view.board().stake_in(unit, view.phases_left() as f32 / 2.0)
    }

    /// What a melee is worth to its winner, or costs its loser, apart from the ground.
    #[inline(always)]
    fn melee_worth(&self, view: View<'_>, odds_tables: &OddsTables, unit: UnitId) -> f32 {
        1.0 - view.troops(unit).stands as f32 * odds_tables.wear + self.styles[unit].repulse
    }

    /// The gap between winning a melee and losing it.
    pub fn melee_stake(
        &self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
        enemy: UnitId,
    ) -> f32 {
        2.0 * self.melee_worth(view, odds_tables, unit)
            + self.stake_in(view, unit)
            + self.stake_in(view, enemy)
    }

    /// One that is worth more than `forgone`.
    #[inline(always)]
    fn best_charge(
        &self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
        pace: Pace,
        forgone: f32,
    ) -> Option<(Manoeuvre, f32)> {
        let (board, plain) = (view.board(), self.melee_worth(view, odds_tables, unit));
        let (mut best, mut most) = (None, forgone.max(self.styles[unit].charge_bar));
        if plain + self.targets.highest_stake <= most
            || !board.outfit(unit).charges
            || self.pilot.errand(unit).is_some_and(|errand| errand != Errand::Close)
        {
            return None;
        }
        let (reach, mut own_stake) = (board.mover(unit, pace).steering().allowance, None);
        board.field.formation(view.side.enemy()).each_near(board.place(unit), reach, |enemy| {
            let gain = plain + self.targets.stake(enemy);
            if gain > most {
                let loss = plain + *own_stake.get_or_insert_with(|| self.stake_in(view, unit));
                let chance = odds_tables.melee_chance(view, unit, enemy, true, 0);
                let worth = chance * gain - (1.0 - chance) * loss;
                if worth > most {
                    (best, most) = (Some((Manoeuvre::Charge(enemy), worth)), worth);
                }
            }
        });
        best.filter(|&(charge, _)| board.end_of(unit, charge, pace).is_some())
    }

    /// The manoeuvre that the unit would like best, and its worth. It would give up `forgone` for one.
    #[inline(always)]
    fn best_manoeuvre(
        &self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
        target: Option<UnitId>,
        pace: Pace,
        forgone: f32,
    ) -> Option<(Manoeuvre, f32)> {
        let (board, style) = (view.board(), &self.styles[unit]);
        let is_spent = view.sheet(unit).circles <= style.spent_at;
        if board.status(unit).in_contact {
            let is_outmatched = board.field.contacts.iter().any(|contact| {
                let attacks = contact.attacker == unit;
                contact.opponent_of(unit).is_some_and(|enemy| {
                    odds_tables.melee_chance(view, unit, enemy, attacks, 0) < style.back_away
                })
            });
            let must_go = is_spent
                || board.can_escape(view.side)
                || self.pilot.errand(unit) == Some(Errand::Retire);
            return (is_outmatched || must_go).then_some((Manoeuvre::BackAway, 1.0));
        }
        let aim = self.pilot.aim(board, unit, target, is_spent).map(|aim| {
            let worth = match aim.motive {
                Motive::Vital | Motive::Save => VITAL,
                Motive::Claim => style.claim * if view.phases_left() < 4 { 4.0 } else { 1.0 },
                Motive::Seek | Motive::Close | Motive::Unlimber => style.closing,
                Motive::Shelter => style.sheltering,
            };
            (aim.manoeuvre, worth)
        });
        if aim.is_some_and(|(_, worth)| worth == VITAL) {
            return aim;
        }
        self.best_charge(view, odds_tables, unit, pace, forgone).or(aim)
    }

    #[inline(always)]
    pub fn command(&mut self, orders: &mut impl Orders, odds_tables: &OddsTables, unit: UnitId) {
        // It has measured from where it stands, and has no shot.
        let mut is_blind = false;
        while orders.actions() > 0 {
            let (view, has_two) = (orders.view(), orders.actions() > 1);
            let hope = if orders.may_fire() && !is_blind {
                self.targets.favourite(view, unit)
            } else {
                None
            };
            let forgone = hope.map_or(f32::MIN, |(_, rolls)| {
                if has_two { rolls * (odds_tables.standing - 1.0) } else { rolls }
            });
            let wanted = self.best_manoeuvre(
                view,
                odds_tables,
                unit,
                hope.map(|(target, _)| target),
                Pace::Own,
                forgone,
            );
            let manoeuvre =
                wanted.filter(|&(_, worth)| worth > forgone).map(|(manoeuvre, _)| manoeuvre);

            // With two actions, it fires from wherever the target is nearer, and before a charge.
            let fires_first = has_two
                && hope.is_some_and(|(target, _)| match manoeuvre {
                    Some(Manoeuvre::March(goal, _)) => {
                        let (here, there) = (view.board().place(unit), view.board().place(target));
                        goal.distance_squared(there)
                            > (here.distance(there) + Length::INCH).squared()
                    }
                    _ => true,
                });
            let later = manoeuvre.filter(|_| fires_first);
            if !fires_first && manoeuvre.is_some_and(|manoeuvre| orders.manoeuvre(manoeuvre)) {
                is_blind = false;
                continue;
            }
            let Some(hope) = hope else { return };
            let Some(shot) = self.targets.best_shot(orders.view(), odds_tables, unit, hope) else {
                is_blind = true;
                continue;
            };
            orders.fire(shot, has_two && later.is_none());
            self.targets.reweigh(orders.view(), odds_tables, shot.target());
            if let Some(manoeuvre) = later {
                orders.manoeuvre(manoeuvre);
            }
            return;
        }
    }

    /// The chance that it fails, as far as can be guessed, times what that would cost it.
    #[inline]
    pub fn wants_tested(&self, view: View<'_>, odds_tables: &OddsTables, enemy: UnitId) -> f32 {
        let (rules, leader) = (view.enemy_rules(), view.leader(view.brigade_of(enemy)));
        let brigadier = if leader.is_lost { 0 } else { rules.brigadier.factor - leader.backed };
        let level = odds_tables.guess(view.troops(enemy).wounds).factor * brigadier
            - view.inches_to_leader(enemy);
        if level >= D100 {
            return 0.0;
        }
        let is_cornered = view.board().would_fall_off(enemy, rules.morale.fall_back);
        let cost = 1.0 + self.stake_in(view, enemy) + if is_cornered { 3.0 } else { 0.0 };
        (D100 - level.max(0)) as f32 * cost
    }

    /// The brigade with the best chance, times the units that have somewhere to go.
    pub fn advances(
        &mut self,
        view: View<'_>,
        odds_tables: &OddsTables,
        open: impl Iterator<Item = BrigadeId>,
    ) -> Option<BrigadeId> {
        let board = view.board();
        self.take_stock(view, odds_tables);
        let keenness = |&brigade: &BrigadeId| {
            let movers = board
                .members(brigade)
                .filter(|&unit| !board.outfit(unit).is_gun && board.may_move(unit));
            view.factor(brigade) * movers.count() as i32
        };
        open.max_by_key(keenness)
    }

    pub fn free_move(
        &mut self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
        pace: Pace,
    ) -> Option<Manoeuvre> {
        if pace == Pace::Own {
            self.take_stock(view, odds_tables);
        }
        self.best_manoeuvre(view, odds_tables, unit, None, pace, f32::MIN)
            .map(|(manoeuvre, _)| manoeuvre)
    }
}
