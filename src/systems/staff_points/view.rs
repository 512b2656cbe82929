//! What one side may know, and which actions are legal for its units.
//!
//! Only this module can make a [`Route`], [`Shot`], [`Charge`] or [`Exit`], so a player cannot
//! give an illegal order, and the rules need not measure a second time what it has just measured.

use std::ops::Range;

use super::game::Variant;
use super::rules::{Purchase, Rules};
use super::sequence::Card;
use super::state::{Sheet, State, Troops};
use crate::engine::Side;
use crate::ground::{Crowd, Ground, Length, Point, Ray};
use crate::open_table::{Arm, Field, Unit, UnitId};

/// The battle without the enemy's record sheets and staff points, the order of the undrawn cards,
/// or any dice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a Variant,
    pub side: Side,
    state: &'a State,
}

/// What a unit does on its side's move-or-fire card.
#[derive(Debug)]
pub enum Action {
    Move(Route),
    /// Limbers a gun, or unlimbers it. It takes a move.
    Limber,
    Withdraw(Exit),
    Fire {
        shot: Shot,
        rapid: bool,
    },
    Charge(Charge),
    Rally,
}

#[derive(Debug)]
pub struct Route {
    unit: UnitId,
    to: Point,
    hindered: bool,
}

#[derive(Debug)]
pub struct Exit {
    unit: UnitId,
    at: Point,
}

#[derive(Debug)]
pub struct Shot {
    unit: UnitId,
    target: UnitId,
}

#[derive(Debug)]
pub struct Charge {
    unit: UnitId,
    target: UnitId,
    to: Point,
}

impl Route {
    pub fn to(&self) -> Point {
        self.to
    }

    /// Whether another unit cut the move short.
    pub fn is_hindered(&self) -> bool {
        self.hindered
    }
}

impl Exit {
    pub fn at(&self) -> Point {
        self.at
    }
}

impl Shot {
    pub fn target(&self) -> UnitId {
        self.target
    }
}

impl Charge {
    pub fn target(&self) -> UnitId {
        self.target
    }

    pub fn to(&self) -> Point {
        self.to
    }
}

/// What an action needs to have bought for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    Free,
    Bought(Purchase),
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(game: &'a Variant, state: &'a State, side: Side) -> Self {
        Self { game, side, state }
    }

    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.game.rules[self.side]
    }

    #[inline]
    pub fn ground(&self) -> &'a Ground {
        &self.game.scenario.grounds[self.side]
    }

    #[inline]
    pub fn field(&self) -> &'a Field {
        &self.state.field
    }

    #[inline]
    pub fn friends(&self) -> Range<UnitId> {
        self.game.scenario.army(self.side)
    }

    /// The enemy's units and their places: [`Point::AWAY`] for those not on the table.
    #[inline]
    pub fn enemies(&self) -> impl Iterator<Item = (UnitId, Point)> + Clone + use<'a> {
        let army = self.game.scenario.army(self.side.enemy());
        army.clone().zip(self.state.field.places()[army].iter().copied())
    }

    #[inline]
    pub fn unit(&self, unit: UnitId) -> &'a Unit {
        &self.game.scenario.units[unit]
    }

    #[inline]
    pub fn place(&self, unit: UnitId) -> Point {
        self.state.field.places()[unit]
    }

    #[inline]
    pub fn troops(&self, unit: UnitId) -> &'a Troops {
        &self.state.troops[unit]
    }

    #[inline]
    pub fn sheet(&self, own_unit: UnitId) -> &'a Sheet {
        assert!(self.friends().contains(&own_unit), "a player asked for an enemy's record sheet");
        &self.state.sheets[own_unit]
    }

    /// The staff points of the brigade that pays for the unit.
    #[inline]
    pub fn purse(&self, own_unit: UnitId) -> i64 {
        assert!(self.friends().contains(&own_unit), "a player asked for an enemy's staff points");
        self.state.purses[self.game.profiles[own_unit].account]
    }

    /// Cards turned since the battle began.
    #[inline]
    pub fn clock(&self) -> u32 {
        self.state.clock
    }

    pub fn turn(&self) -> u16 {
        self.state.turn
    }

    /// How many of a card are still to come in this turn, which anyone who counts cards knows.
    #[inline]
    pub fn left_this_turn(&self, card: Card) -> i32 {
        self.state.deck[self.state.cards_turned..]
            .iter()
            .filter(|&&undrawn| undrawn == card)
            .count() as i32
    }

    /// The same for the rest of the battle.
    #[inline]
    pub fn left_in_battle(&self, card: Card) -> i32 {
        let copies = match card {
            Card::MoveOrFire(side) => self.game.rules[side].sequence.move_or_fire,
            Card::Morale(side) => self.game.rules[side].sequence.morale,
            Card::Resupply => self.rules().sequence.resupply,
        };
        self.left_this_turn(card) + copies * i32::from(self.game.scenario.turns - self.state.turn)
    }

    /// Victory points ahead of the enemy, as things stand.
    pub fn lead(&self) -> i64 {
        let [own, enemy] = [self.side, self.side.enemy()]
            .map(|side| i64::from(self.state.points(self.game, side).total()));
        own - enemy
    }

    /// The price of a move for a unit that has `used` so many actions on this card, if it has one left.
    #[inline]
    pub fn move_price(&self, unit: UnitId, used: i32) -> Option<Price> {
        self.price(used, self.rules().costs.extra_move_for(self.unit(unit).arm))
    }

    /// The same for a volley.
    #[inline]
    pub fn fire_price(&self, used: i32) -> Option<Price> {
        self.price(used, Purchase::ExtraFire)
    }

    #[inline]
    fn price(&self, used: i32, extra: Purchase) -> Option<Price> {
        let rules = self.rules();
        if used < rules.free_actions {
            Some(Price::Free)
        } else {
            (used < rules.free_actions + rules.extra_actions).then_some(Price::Bought(extra))
        }
    }

    #[inline]
    pub fn cost(&self, price: Price) -> i64 {
        match price {
            Price::Free => 0,
            Price::Bought(purchase) => self.rules().costs.of(purchase),
        }
    }

    /// What `action` would buy, if it is legal for this unit now and its brigade can pay for it all.
    #[inline]
    pub fn bill(&self, unit: UnitId, used: i32, action: &Action) -> Option<[Price; 2]> {
        let (is_legal, price, rapid) = match *action {
            Action::Move(Route { unit: mover, .. })
            | Action::Withdraw(Exit { unit: mover, .. }) => {
                (mover == unit, self.move_price(unit, used)?, false)
            }
            Action::Limber => (self.may_limber(unit), self.move_price(unit, used)?, false),
            Action::Fire { ref shot, rapid } => (shot.unit == unit, self.fire_price(used)?, rapid),
            Action::Charge(ref charge) => {
                (charge.unit == unit, Price::Bought(Purchase::Charge), false)
            }
            Action::Rally => (self.sheet(unit).awaits_rally, Price::Bought(Purchase::Rally), false),
        };
        let bill = [price, if rapid { Price::Bought(Purchase::RapidFire) } else { Price::Free }];
        (is_legal && self.cost(bill[0]) + self.cost(bill[1]) <= self.purse(unit)).then_some(bill)
    }

    #[inline]
    fn is_free_to_act(&self, unit: UnitId) -> bool {
        !self.troops(unit).in_contact && !self.sheet(unit).awaits_rally
    }

    #[inline]
    pub fn may_move(&self, unit: UnitId) -> bool {
        self.is_free_to_act(unit) && self.state.turn >= self.unit(unit).wait_until
    }

    pub fn may_limber(&self, unit: UnitId) -> bool {
        self.unit(unit).arm == Arm::Artillery && self.is_free_to_act(unit)
    }

    /// One move over open ground.
    #[inline]
    pub fn allowance(&self, unit: UnitId) -> Length {
        let profile = &self.game.profiles[unit];
        if self.troops(unit).limbered { profile.limbered_movement } else { profile.movement }
    }

    #[inline]
    fn crowd(&self, unit: UnitId) -> Crowd<'a> {
        self.state.field.crowd(&self.game.scenario, &self.rules().table, self.unit(unit))
    }

    /// A move straight towards `goal`, as far as the going, the table's edge and other units allow.
    #[inline]
    pub fn route(&self, unit: UnitId, goal: Point) -> Option<Route> {
        if !self.may_move(unit) {
            return None;
        }
        let ray = Ray::between(self.place(unit), self.ground().table.nearest(goal));
        let reach = self.ground().reach(&ray, self.allowance(unit));
        let to = self.crowd(unit).advance(&ray, reach)?;
        Some(Route { unit, to, hindered: to != ray.at(reach) })
    }

    /// Whether one move over the ground between would take the unit all the way to `goal`.
    #[inline]
    fn reaches(&self, unit: UnitId, goal: Point) -> bool {
        let ray = Ray::between(self.place(unit), goal);
        self.ground().reach(&ray, self.allowance(unit)) >= ray.length
    }

    /// A move off the table by the home edge.
    pub fn exit(&self, unit: UnitId) -> Option<Exit> {
        let at = self.state.field.home(&self.game.scenario, self.unit(unit));
        let is_open =
            self.rules().table.may_withdraw && self.may_move(unit) && self.reaches(unit, at);
        (is_open && self.crowd(unit).is_clear_to(at)).then_some(Exit { unit, at })
    }

    /// A charge reaches an enemy whose centre is within one move.
    pub fn charge(&self, unit: UnitId, target: UnitId) -> Option<Charge> {
        let is_enemy = self.unit(target).side != self.side && self.state.field.is_on_table(target);
        let is_able =
            self.game.profiles[unit].charges && self.may_move(unit) && !self.troops(unit).limbered;
        if !(is_enemy && is_able && self.reaches(unit, self.place(target))) {
            return None;
        }
        self.crowd(unit).contact_spot(self.place(target)).map(|to| Charge { unit, target, to })
    }

    #[inline]
    pub fn may_fire(&self, unit: UnitId) -> bool {
        !self.troops(unit).limbered
            && !self.sheet(unit).awaits_rally
            && self.game.profiles[unit].men_per_figure > 0
    }

    #[inline]
    fn bears_on(&self, unit: UnitId, point: Point) -> bool {
        let place = self.place(unit);
        place.is_within(self.game.profiles[unit].range, point)
            && self.ground().in_sight(place, point)
    }

    /// A volley at an enemy in range and sight. A unit in contact may fire only at its attacker,
    /// and nobody else fires at either.
    #[inline]
    pub fn shot(&self, unit: UnitId, target: UnitId) -> Option<Shot> {
        let melee = &self.rules().melee;
        let has_target = if self.troops(unit).in_contact {
            melee.defensive_fire
                && self
                    .state
                    .contacts
                    .iter()
                    .any(|contact| contact.attacker == target && contact.defender == unit)
        } else {
            (!self.troops(target).in_contact || melee.fire_into_contact)
                && self.bears_on(unit, self.place(target))
        };
        (has_target && self.unit(target).side != self.side && self.may_fire(unit))
            .then_some(Shot { unit, target })
    }

    /// Whether the unit could fire at an enemy that is passing `point`.
    pub fn can_react_at(&self, unit: UnitId, point: Point) -> bool {
        self.may_fire(unit) && !self.troops(unit).in_contact && self.bears_on(unit, point)
    }
}
