//! The move-or-fire card: each unit in turn takes its free actions and any that are bought for it.

use super::battle::Battle;
use super::events::Event;
use super::game::Army;
use super::rules::Purchase;

use super::view::{Price, View};
use crate::dice::{Dice, Purpose};
use crate::engine::{Loss, Observer, Side};
use crate::open_table::{Contact, Unit, UnitId};
use sandtable_ground::{Point, Route};

/// A player's hold on its move-or-fire card. Each order is for the active unit, and is paid for and
/// carried out at once. One that the rules do not allow, or that cannot be paid for, does nothing
/// and returns false.
pub trait Orders {
    fn view(&self) -> View<'_>;

    /// Whether the player should give even the orders that it cannot pay for, so that they are
    /// counted. Only the first is, for each unit.
    fn hears_wants(&self) -> bool;

    /// Says that it would have made a purchase for the active unit, if it could pay.
    fn want(&mut self, purchase: Purchase);

    /// Finishes with the active unit and takes up the next on the table, in the scenario's order.
    fn next_unit(&mut self) -> Option<UnitId>;

    /// Moves and volleys that the active unit has had on this card.
    fn used(&self) -> i32;

    /// Whether the active unit can take no more orders: it has charged or left, or the battle is
    /// over.
    fn is_done(&self) -> bool;

    /// Whether it could fire at `target`. The rules remember, and do not measure again for the
    /// volley.
    fn takes_aim(&mut self, target: UnitId) -> bool;
    fn fire(&mut self, target: UnitId, rapid: bool) -> bool;

    /// Where a move straight towards `goal` would end, if the unit may move. The rules remember
    /// this too.
    fn plot(&mut self, goal: Point) -> Option<Route>;
    fn march(&mut self, goal: Point) -> bool;

    /// Limbers a gun, or unlimbers it. This takes a move, as does withdrawing.
    fn limber(&mut self) -> bool;
    fn withdraw(&mut self) -> bool;
    fn charge(&mut self, target: UnitId) -> bool;
    fn rally(&mut self) -> bool;
}

pub struct MoveOrFire<'a, D, O> {
    battle: Battle<'a, D, O>,
    army: &'a Army,
    waiting: std::slice::Iter<'a, Unit>,
    unit: &'a Unit,
    used: i32,
    is_done: bool,
    hears_wants: bool,
    // What has been measured for the active unit since it last moved.
    aimed_at: Option<UnitId>,
    plotted: Option<(Point, Route)>,
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub fn move_or_fire(&mut self, side: Side) -> MoveOrFire<'_, D, O> {
        let army = &self.game.armies[side];
        if army.enemy_rules.fire.pass_through {
            self.state.troops[army.enemies.clone()]
                .iter_mut()
                .for_each(|troops| troops.reactions = 0);
        }
        let units = &army.scenario.units[army.friends.clone()];
        let battle =
            Battle { game: self.game, state: self.state, dice: self.dice, observer: self.observer };
        MoveOrFire {
            battle,
            army,
            waiting: units.iter(),
            unit: &units[0],
            used: 0,
            is_done: true,
            hears_wants: false,
            aimed_at: None,
            plotted: None,
        }
    }
}

impl<D: Dice, O: Observer> MoveOrFire<'_, D, O> {
    /// Buys a purchase that comes on top of the unit's moves and volleys.
    #[inline(always)]
    fn pay_for(&mut self, purchase: Purchase) -> bool {
        let is_paid = !self.is_done && self.battle.buy(self.unit, purchase, 1) == 1;
        if is_paid {
            self.battle.state.spent_openly[self.army.profiles[self.unit.id].account()] +=
                self.army.rules.costs.of(purchase);
        } else {
            self.want(purchase);
        }
        is_paid
    }

    /// Takes one of the unit's actions, if it has one left and can pay any price.
    #[inline(always)]
    fn use_action(&mut self, price: Option<Price>) -> bool {
        let is_paid = match price {
            Some(Price::Free) => !self.is_done,
            Some(Price::Bought { purchase, .. }) => self.pay_for(purchase),
            None => false,
        };
        self.used += i32::from(is_paid);
        is_paid
    }

    #[inline(always)]
    fn use_move(&mut self) -> Option<Price> {
        let price = self.view().move_price(self.unit.id, self.used);
        price.filter(|_| self.use_action(price))
    }

    #[inline(always)]
    fn place(&self) -> Point {
        self.battle.state.field.place(self.unit.id)
    }

    /// Makes a move that has been paid for. Pass-through fire may destroy the unit on the way.
    #[inline(always)]
    fn travel(&mut self, to: Point) {
        let (unit, from) = (self.unit, self.place());
        (self.aimed_at, self.plotted) = (None, None);
        self.battle.state.field.status[unit.id].has_acted = true;
        self.battle.state.field.move_to(unit, to);
        if self.army.enemy_rules.fire.pass_through {
            self.battle.pass_through_fire(unit, from, to);
            self.is_done = !self.battle.state.field.is_on_table(unit.id);
        }
    }
}

impl<D: Dice, O: Observer> Orders for MoveOrFire<'_, D, O> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::new(self.army, self.battle.state)
    }

    #[inline(always)]
    fn hears_wants(&self) -> bool {
        self.hears_wants
    }

    #[inline(always)]
    fn want(&mut self, purchase: Purchase) {
        if self.hears_wants && !self.is_done {
            self.hears_wants = false;
            self.battle.go_without(self.unit, purchase);
        }
    }

    #[inline(always)]
    fn next_unit(&mut self) -> Option<UnitId> {
        let state = &*self.battle.state;
        let next = self
            .waiting
            .find(|unit| state.field.is_on_table(unit.id))
            .filter(|_| !state.field.is_cut_short);
        (self.is_done, self.hears_wants) = (next.is_none(), self.battle.observer.hears_wants());
        (self.unit, self.used, self.aimed_at, self.plotted) = (next?, 0, None, None);
        Some(self.unit.id)
    }

    #[inline(always)]
    fn used(&self) -> i32 {
        self.used
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.is_done
    }

    #[inline(always)]
    fn takes_aim(&mut self, target: UnitId) -> bool {
        let can_fire = self.view().can_fire_at(self.unit.id, target);
        if can_fire {
            self.aimed_at = Some(target);
        }
        can_fire
    }

    #[inline(always)]
    fn fire(&mut self, target: UnitId, rapid: bool) -> bool {
        let (view, unit) = (self.view(), self.unit);
        let Some(price) = view.fire_price(self.used) else { return false };
        let can_pay_for_rapid =
            || view.purse(unit.id) >= price.points() + view.rules.costs.of(Purchase::RapidFire);
        let is_aimed = || self.aimed_at == Some(target) || view.can_fire_at_afresh(unit.id, target);
        if (rapid && !can_pay_for_rapid()) || !is_aimed() || !self.use_action(Some(price)) {
            return false;
        }
        if rapid {
            self.pay_for(Purchase::RapidFire);
        }
        let battle = &mut self.battle;
        battle.volley(
            unit,
            &battle.game.scenario.units[target],
            battle.state.field.place(target),
            rapid,
            price,
            Purpose::Fire,
        );
        if !battle.state.field.is_on_table(target) {
            (self.aimed_at, self.plotted, self.is_done) =
                (None, None, battle.state.field.is_cut_short);
        }
        true
    }

    #[inline(always)]
    fn plot(&mut self, goal: Point) -> Option<Route> {
        let route = self.view().route(self.unit.id, goal)?;
        self.plotted = Some((goal, route));
        Some(route)
    }

    #[inline(always)]
    fn march(&mut self, goal: Point) -> bool {
        let route = match self.plotted {
            Some((plotted, route)) if plotted == goal => Some(route),
            _ => self.plot(goal),
        };
        let Some(Route { to, .. }) = route.filter(|route| route.to != self.place()) else {
            return false;
        };
        let Some(price) = self.use_move() else { return false };
        self.battle.announce(Event::Move { unit: self.unit, from: self.place(), to, price });
        self.travel(to);
        true
    }

    #[cold]
    fn limber(&mut self) -> bool {
        if !(self.view().may_limber(self.unit.id) && self.use_move().is_some()) {
            return false;
        }
        (self.aimed_at, self.plotted) = (None, None);
        self.battle.umpire().limber(self.unit);
        true
    }

    #[cold]
    fn withdraw(&mut self) -> bool {
        let Some(to) = self.view().exit(self.unit.id) else { return false };
        let Some(price) = self.use_move() else { return false };
        self.battle.announce(Event::Move { unit: self.unit, from: self.place(), to, price });
        self.travel(to);
        if !std::mem::replace(&mut self.is_done, true) {
            self.battle.umpire().remove(self.unit, Loss::Withdrawn);
        }
        true
    }

    #[cold]
    fn charge(&mut self, target: UnitId) -> bool {
        let (game, unit) = (self.battle.game, self.unit);
        let Some(to) =
            self.view().contact_spot(unit.id, target).filter(|_| self.pay_for(Purchase::Charge))
        else {
            return false;
        };
        self.battle.announce(Event::Charge {
            unit,
            target: &game.scenario.units[target],
            from: self.place(),
            to,
        });
        self.travel(to);
        if !std::mem::replace(&mut self.is_done, true) {
            let state = &mut *self.battle.state;
            let due = state.clock + game.shared_rules().melee.delay as u32;
            state.field.make_contact(Contact { attacker: unit.id, defender: target, due });
        }
        true
    }

    #[cold]
    fn rally(&mut self) -> bool {
        let rallies =
            self.battle.state.sheets[self.unit.id].awaits_rally && self.pay_for(Purchase::Rally);
        if rallies {
            self.battle.state.sheets[self.unit.id].awaits_rally = false;
            self.battle.announce(Event::Rally { unit: self.unit });
        }
        rallies
    }
}
