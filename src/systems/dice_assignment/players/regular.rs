//! Tactics `regular`: a club player. In each brigade, the moves that are worth most get the move
//! dice, and then the volleys that are worth most get the fire dice.

use super::knobs::{Doctrine, Style};
use super::odds_tables::OddsTables;
use super::targets::Targets;
use super::{Idea, SpendingName, Strategy};

use crate::open_table::tactics::{Errand, Manner, Motive, Pilot};
use crate::open_table::{BrigadeId, Manoeuvre, Scenario, UnitId};
use crate::systems::dice_assignment::actions::Orders;
use crate::systems::dice_assignment::events::Use;
use crate::systems::dice_assignment::rules::Activation;
use crate::systems::dice_assignment::view::View;
use sandtable_ground::{Best, Slots};

/// The worth of a move that nothing should stand in the way of.
const VITAL: f32 = 100.0;

/// A unit's best volley, if that has been worked out since anything changed.
#[derive(Clone, Copy, Debug, Default)]
enum Sighting {
    #[default]
    Stale,
    Known(Option<(UnitId, f32)>),
}

/// What a unit would do with a move die, and what that is worth: nothing, if it would do nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Wish {
    worth: f32,
    manoeuvre: Option<Manoeuvre>,
    /// Its next choice, in case there is no room to charge.
    otherwise: Option<(Manoeuvre, f32)>,
}

pub struct Regular {
    policy: SpendingName,
    doctrine: Doctrine,
    styles: Slots<Style>,
    pilot: Pilot,
    targets: Targets,
    // For the brigade whose dice are being given out.
    sightings: Slots<Sighting>,
    wishes: Slots<Wish>,
}

impl Regular {
    pub fn new(view: View<'_>, strategy: &Strategy) -> Self {
        let (scenario, doctrine, styles) =
            (view.scenario(), strategy.doctrine, strategy.slots(|&style| style));
        let manner = |unit: UnitId| {
            let Style { advance_from, stand_off, gun_stand_off, detour, leash, depth, .. } =
                styles[unit];
            Manner { advance_from, stand_off, gun_stand_off, detour, leash, depth }
        };
        Self {
            policy: strategy.spending,
            pilot: Pilot::new(
                scenario,
                view.side,
                doctrine.keepers,
                doctrine.objective_pull,
                manner,
            ),
            doctrine,
            styles,
            targets: Targets::new(scenario.army(view.side), scenario.army(view.side.enemy())),
            sightings: Slots::default(),
            wishes: Slots::default(),
        }
    }

    pub fn take_over(&mut self, original: Option<&Self>) {
        self.pilot.take_over(original.map(|original| &original.pilot));
        self.targets.forget();
    }

    pub fn brief(&mut self, scenario: &Scenario, ideas: &[Idea]) {
        self.pilot.brief(
            scenario,
            ideas.iter().filter_map(|&idea| {
                if let Idea::Send(mission) = idea { Some(mission) } else { None }
            }),
        );
        self.targets.picked = ideas
            .iter()
            .find_map(|&idea| if let Idea::Focus(brigade) = idea { Some(brigade) } else { None });
    }

    #[inline]
    pub fn take_stock(&mut self, view: View<'_>, odds_tables: &OddsTables) {
        if !view.is_replying() {
            self.pilot.take_stock(view.board(), |unit| is_spent(view, &self.styles, unit));
        }
        self.targets.revise(view, odds_tables, &self.doctrine);
    }

    #[inline(always)]
    pub fn assign(
        &mut self,
        orders: &mut impl Orders,
        odds_tables: &OddsTables,
        brigade: BrigadeId,
        units: &[UnitId],
    ) {
        units.iter().for_each(|&unit| self.sightings[unit] = Sighting::Stale);
        if orders.view().may_have_a_move(brigade) {
            self.give_moves(orders, odds_tables, brigade, units);
        }
        if orders.view().may_have_a_volley(brigade) {
            self.give_volleys(orders, brigade, units);
        }
    }

    #[inline(always)]
    fn sight(&mut self, view: View<'_>, unit: UnitId) -> Option<(UnitId, f32)> {
        let best = match self.sightings[unit] {
            Sighting::Known(best) => best,
            Sighting::Stale => self.targets.best_for(view, unit),
        };
        self.sightings[unit] = Sighting::Known(best);
        best
    }

    #[inline(never)]
    fn give_moves(
        &mut self,
        orders: &mut impl Orders,
        odds_tables: &OddsTables,
        brigade: BrigadeId,
        units: &[UnitId],
    ) {
        units.iter().for_each(|&unit| {
            self.wishes[unit] = self.wish(orders.view(), odds_tables, unit).unwrap_or_default()
        });
        loop {
            let keener = |best: UnitId, unit: UnitId| {
                if self.wishes[unit].worth > self.wishes[best].worth { unit } else { best }
            };
            let unit = units.iter().copied().fold(units[0], keener);
            let Wish { manoeuvre: Some(manoeuvre), otherwise, .. } = self.wishes[unit] else {
                return;
            };
            let wish = if orders.manoeuvre(unit, manoeuvre) {
                self.sightings[unit] = Sighting::Stale;
                if !orders.view().may_have_a_move(brigade) {
                    return;
                }
                self.wish(orders.view(), odds_tables, unit)
            } else {
                otherwise.map(|(manoeuvre, worth)| Wish {
                    worth,
                    manoeuvre: Some(manoeuvre),
                    otherwise: None,
                })
            };
            self.wishes[unit] = wish.unwrap_or_default();
        }
    }

    /// Nothing unless the unit can pay for a manoeuvre, and gains by it.
    #[inline(never)]
    fn wish(&mut self, view: View<'_>, odds_tables: &OddsTables, unit: UnitId) -> Option<Wish> {
        let price = view.price(unit, Use::Move)?;
        let (board, target) = (view.board(), self.sight(view, unit));
        let style = &self.styles[unit];
        let aim = self
            .pilot
            .aim(board, unit, target.map(|(enemy, _)| enemy), is_spent(view, &self.styles, unit))
            .map(|aim| {
                let worth = match aim.motive {
                    Motive::Vital | Motive::Save => VITAL,
                    Motive::Claim => style.claim,
                    Motive::Seek | Motive::Unlimber if board.outfit(unit).is_gun => {
                        style.gun_seeking
                    }
                    Motive::Seek | Motive::Unlimber => style.seeking,
                    Motive::Close => style.closing,
                    Motive::Shelter => style.sheltering,
                };
                let moves = match aim.manoeuvre {
                    Manoeuvre::March(goal, _) => {
                        board.place(unit).distance(goal).0 as f32
                            / board.allowance(unit).0.max(1) as f32
                    }
                    _ => 0.0,
                };
                (aim.manoeuvre, worth * (1.0 - style.arriving * moves.min(4.0)).max(0.1))
            });
        let charge = self
            .best_charge(view, odds_tables, unit)
            .filter(|charge| aim.is_none_or(|aim| charge.1 > aim.1));

        // Pips that go on a move cannot go on volleys.
        let (rules, pips) = (view.rules(), view.hand(unit).pips);
        let forgone = match (rules.activation, target) {
            (Activation::Pips, Some(_)) => {
                pips / rules.pips.fire - (pips - price) / rules.pips.fire
            }
            _ => 0,
        };
        let pays = |&(_, worth): &(Manoeuvre, f32)| worth > forgone as f32;
        let (charge, aim) = (charge.filter(pays), aim.filter(pays));
        let (manoeuvre, worth) = charge.or(aim)?;
        Some(Wish { worth, manoeuvre: Some(manoeuvre), otherwise: charge.and(aim) })
    }

    #[inline(always)]
    fn best_charge(
        &self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
    ) -> Option<(Manoeuvre, f32)> {
        let (board, style, mut best) = (view.board(), &self.styles[unit], None);
        let (here, reach, enemies) =
            (board.place(unit), board.allowance(unit), board.field.formation(view.side.enemy()));
        let is_free = self.pilot.errand(unit).is_none_or(|errand| errand == Errand::Close);
        if !(board.outfit(unit).charges && is_free && view.price(unit, Use::Charge).is_some()) {
            return None;
        }
        let defeat = |side| view.rules_of(side).melee.loser_big as f32 * odds_tables.big;
        let (mut most, mut own_stake) = (style.charge_bar, None);
        enemies.each_near(here, reach, |enemy| {
            let target = &self.targets.by_unit[enemy];
            let gain = target.weight * defeat(view.side.enemy()) + style.repulse + target.stake;
            if gain <= most {
                return;
            }
            let own_stake = *own_stake
                .get_or_insert_with(|| board.stake_in(unit, view.halves_left() as f32 / 2.0));
            let loss = defeat(view.side) + style.repulse + self.doctrine.storm * own_stake;
            let chance = odds_tables.melee_chance(view, unit, enemy);
            let worth = chance * gain - (1.0 - chance) * loss;
            if worth > most {
                (best, most) = (Some((Manoeuvre::Charge(enemy), worth.max(0.01))), worth);
            }
        });
        best
    }

    #[inline(never)]
    fn give_volleys(&mut self, orders: &mut impl Orders, brigade: BrigadeId, units: &[UnitId]) {
        loop {
            let (view, mut best) = (orders.view(), Best::NONE);
            for &unit in units {
                if matches!(self.sightings[unit], Sighting::Known(None))
                    || view.price(unit, Use::Fire).is_none()
                {
                    continue;
                }
                let Some((_, worth)) = self.sight(view, unit) else { continue };
                let claim = match self.policy {
                    SpendingName::GunsFirst if view.board().outfit(unit).is_gun => worth + 1000.0,
                    SpendingName::Spread if view.hand(unit).moves > 0 => worth - 1000.0,
                    _ => worth,
                };
                best.offer(unit, claim);
            }
            let Some((unit, _)) = best.found() else { return };
            let Some((target, _)) = self.sight(view, unit) else { return };
            if !orders.fire(unit, target) {
                return;
            }
            self.targets.note_hit(target);
            if !orders.view().may_have_a_volley(brigade) {
                return;
            }
            for &unit in units {
                if matches!(self.sightings[unit], Sighting::Known(Some((own, _))) if own == target)
                {
                    self.sightings[unit] = Sighting::Stale;
                }
            }
        }
    }
}

#[inline(always)]
fn is_spent(view: View<'_>, styles: &Slots<Style>, unit: UnitId) -> bool {
    view.efficiency(view.brigade_of(unit)) <= styles[unit].spent_at
}
