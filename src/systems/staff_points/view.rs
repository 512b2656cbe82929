//! What one side may know, and which actions are legal for its units.

use std::ops::Deref;

use super::game::Army;
use super::rules::Purchase;
use super::sequence::Card;
use super::state::{Sheet, State, Troops};
use crate::engine::Side;
use crate::open_table::{Board, Field, Mover, Pace, Status, Unit, UnitId};
use sandtable_ground::{Formation, Ground, Length, Point, Ray, Route};

/// The battle without the enemy's record sheets and staff points, the order of the undrawn cards,
/// or any dice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    army: &'a Army,
    state: &'a State,
}

/// What is fixed for the side is read straight from its view: `view.rules`.
impl Deref for View<'_> {
    type Target = Army;

    #[inline(always)]
    fn deref(&self) -> &Army {
        self.army
    }
}

/// What an action costs. One that is bought for no points is still a purchase, which a spending
/// policy may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    Free,
    Bought { purchase: Purchase, points: i64 },
}

impl Price {
    #[inline(always)]
    pub fn points(self) -> i64 {
        match self {
            Self::Free => 0,
            Self::Bought { points, .. } => points,
        }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(army: &'a Army, state: &'a State) -> Self {
        Self { army, state }
    }

    #[inline(always)]
    pub fn field(self) -> &'a Field {
        &self.state.field
    }

    #[inline(always)]
    pub fn board(self) -> Board<'a> {
        Board { scenario: &self.army.scenario, field: &self.state.field }
    }

    /// The table as it affects this side.
    #[inline(always)]
    pub fn ground(self) -> &'a Ground {
        self.state.field.ground(self.side)
    }

    #[inline(always)]
    pub fn status(self, unit: UnitId) -> &'a Status {
        &self.state.field.status[unit]
    }

    #[inline(always)]
    pub fn enemy_formation(self) -> &'a Formation {
        self.state.field.formation(self.side.enemy())
    }

    #[inline(always)]
    pub fn unit(self, unit: UnitId) -> &'a Unit {
        &self.army.scenario.units[unit]
    }

    #[inline(always)]
    pub fn place(self, unit: UnitId) -> Point {
        self.state.field.place(unit)
    }

    #[inline(always)]
    pub fn troops(self, unit: UnitId) -> &'a Troops {
        &self.state.troops[unit]
    }

    #[inline(always)]
    pub fn sheet(self, own_unit: UnitId) -> &'a Sheet {
        debug_assert!(
            self.friends.contains(&own_unit),
            "a player asked for an enemy's record sheet"
        );
        &self.state.sheets[own_unit]
    }

    /// The staff points of the brigade that pays for the unit.
    #[inline(always)]
    pub fn purse(self, own_unit: UnitId) -> i64 {
        debug_assert!(
            self.friends.contains(&own_unit),
            "a player asked for an enemy's staff points"
        );
        self.state.purses[self.profiles[own_unit].account()]
    }

    #[inline(always)]
    pub fn turn(self) -> u16 {
        self.state.field.turn
    }

    /// How many of a card are still to come in the battle, which anyone who counts cards knows.
    #[inline(always)]
    fn to_come(self, card: Card) -> i32 {
        self.state.cards_to_come[card.kind()]
    }

    /// The side's own move-or-fire cards that are still to come.
    #[inline(always)]
    pub fn cards_left(self) -> i32 {
        self.to_come(Card::MoveOrFire(self.side))
    }

    /// The same for its morale cards.
    #[inline(always)]
    pub fn tests_left(self) -> i32 {
        self.to_come(Card::Morale(self.side))
    }

    #[inline(always)]
    pub fn enemy_tests_left(self) -> i32 {
        self.to_come(Card::Morale(self.side.enemy()))
    }

    /// How often a unit of `side` has been seen to fall back or be removed.
    #[inline(always)]
    pub fn setbacks(self, side: Side) -> u32 {
        self.state.field.setbacks[side]
    }

    #[inline]
    pub fn is_on_an_objective(self, unit: UnitId) -> bool {
        self.board().objective_under(unit).is_some()
    }

    /// The price of a move for a unit that has `used` so many actions on this card, if it has one
    /// left.
    #[inline(always)]
    pub fn move_price(self, unit: UnitId, used: i32) -> Option<Price> {
        let is_apart = self.profiles[unit].moves_at_cavalry_price;
        self.price(used, if is_apart { Purchase::CavalryExtraMove } else { Purchase::ExtraMove })
    }

    /// The same for a volley.
    #[inline(always)]
    pub fn fire_price(self, used: i32) -> Option<Price> {
        self.price(used, Purchase::ExtraFire)
    }

    #[inline(always)]
    fn price(self, used: i32, extra: Purchase) -> Option<Price> {
        if used < self.rules.free_actions {
            Some(Price::Free)
        } else {
            (used < self.rules.free_actions + self.rules.extra_actions)
                .then(|| self.price_of(extra))
        }
    }

    #[inline(always)]
    pub fn price_of(self, purchase: Purchase) -> Price {
        Price::Bought { purchase, points: self.rules.costs.of(purchase) }
    }

    #[inline(always)]
    fn is_free_to_act(self, unit: UnitId) -> bool {
        !self.status(unit).in_contact && !self.sheet(unit).awaits_rally
    }

    #[inline(always)]
    pub fn may_move(self, unit: UnitId) -> bool {
        self.board().may_move(unit) && !self.sheet(unit).awaits_rally
    }

    pub fn may_limber(self, unit: UnitId) -> bool {
        self.profiles[unit].is_gun && self.is_free_to_act(unit)
    }

    /// One move over open ground.
    #[inline(always)]
    pub fn allowance(self, unit: UnitId) -> Length {
        self.board().allowance(unit)
    }

    #[inline(always)]
    fn mover(self, unit: UnitId) -> Option<Mover<'a>> {
        self.may_move(unit).then(|| self.board().mover(unit, Pace::Own))
    }

    /// A move straight towards `goal`, if the unit may move.
    #[inline(never)]
    pub fn route(self, unit: UnitId, goal: Point) -> Option<Route> {
        Some(self.mover(unit)?.route(goal))
    }

    pub fn exit(self, unit: UnitId) -> Option<Point> {
        self.mover(unit)?.exit()
    }

    pub fn contact_spot(self, unit: UnitId, target: UnitId) -> Option<Point> {
        self.mover(unit)?.contact_spot(target)
    }

    #[inline(always)]
    pub fn may_fire(self, unit: UnitId) -> bool {
        !self.status(unit).limbered
            && !self.sheet(unit).awaits_rally
            && self.profiles[unit].men_per_figure > 0
    }

    #[inline(always)]
    fn bears_on(self, unit: UnitId, point: Point) -> bool {
        let place = self.place(unit);
        place.is_within(self.profiles[unit].range, point)
            && self.ground().in_sight(place, point)
            && !(self.rules.fire.units_block && self.is_masked(place, point))
    }

    /// Whether a unit that is at neither end stands on the line between two places.
    #[cold]
    fn is_masked(self, from: Point, to: Point) -> bool {
        let (line, radius) = (Ray::between(from, to), f64::from(self.rules.table.frontage.0) / 2.0);
        (0..self.scenario.units.len()).map(|unit| line.locate(self.place(unit))).any(
            |(along, left)| left.abs() < radius && along > radius && along < line.length - radius,
        )
    }

    /// A volley needs an enemy in range and sight. A unit in contact may fire only at its attacker,
    /// and nobody else fires at either.
    #[inline(always)]
    pub fn can_fire_at(self, unit: UnitId, target: UnitId) -> bool {
        let has_target = if self.status(unit).in_contact {
            self.rules.melee.defensive_fire && self.is_charged_by(unit, target)
        } else {
            (!self.status(target).in_contact || self.rules.melee.fire_into_contact)
                && self.bears_on(unit, self.place(target))
        };
        has_target && self.enemies.contains(&target) && self.may_fire(unit)
    }

    #[cold]
    fn is_charged_by(self, unit: UnitId, attacker: UnitId) -> bool {
        self.state
            .field
            .contacts
            .iter()
            .any(|contact| contact.attacker == attacker && contact.defender == unit)
    }

    /// [`Self::can_fire_at`], kept out of line for the paths that are seldom taken.
    #[inline(never)]
    pub fn can_fire_at_afresh(self, unit: UnitId, target: UnitId) -> bool {
        self.can_fire_at(unit, target)
    }

    /// Whether the unit could fire at an enemy that is passing `point`.
    pub fn can_react_at(self, unit: UnitId, point: Point) -> bool {
        self.may_fire(unit) && !self.status(unit).in_contact && self.bears_on(unit, point)
    }
}
