//! Whether an action is worth its staff points. `mending` has the purchases for morale.

use super::SpendingName;
use super::lore::Volley;

use crate::ground::Slots;
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::rules::Purchase;
use crate::systems::staff_points::view::{Price, View};

/// How the policies that use judgement weigh things. The values come from self-play.
#[derive(Clone, Copy, Debug)]
pub struct Thrift {
    /// What a point must buy when points are scarce, as a multiple of the going rate.
    pub bar: f32,
    /// The same for a point that was being kept to mend morale.
    pub urgent_bar: f32,
    /// The bar, as the same multiple, under which points go on boosts that no test has called for.
    pub spare_bar: f32,
    /// Spare points for each unit and each card to come, at which the bar has fallen to nothing.
    pub plenty: f32,
    /// The share of the price of mending its pips that a brigade keeps back.
    pub keep_back: f32,
    /// What failing one test costs, in actions.
    pub failure: f32,
    /// How many times more a level matters to a unit on the point of routing than to a fresh one.
    pub danger: f32,
    /// How many times more it matters to a unit that holds an objective in the last turn, or is in
    /// a melee.
    pub last_stand: f32,
    /// Tests that it looks ahead.
    pub horizon: f32,
    /// The share of those later tests that a unit is expected to take, if it is left with no pips.
    pub retests: f32,
}

impl Thrift {
    const CLUB: Self = Self {
        bar: 1.05,
        urgent_bar: 3.77,
        spare_bar: 0.16,
        plenty: 3.3,
        keep_back: 1.27,
        failure: 2.63,
        danger: 2.78,
        last_stand: 1.04,
        horizon: 7.96,
        retests: 0.12,
    };
}

/// One account's outlook on the current card.
#[derive(Clone, Copy, Debug, Default)]
struct Budget {
    units: f32,
    /// The most that is worth holding, given what a cap would take at the next resupply.
    most_held: f32,
    kept_back: f32,
    plenty: f32,
}

/// Holds one side's purse strings.
#[derive(Clone, Debug)]
pub struct Quartermaster {
    pub(super) policy: SpendingName,
    pub(super) thrift: Thrift,
    /// The first turn in which it weighs purchases; never, for a policy that follows one fixed
    /// rule.
    judges_from: u16,
    always_rapid: bool,
    /// What it keeps back for each pip. It is the same however the policy mends, so that
    /// `pip-buyoff` and `morale-boost` differ in nothing else.
    pub(super) kept_for_a_pip: f32,

    budgets: Slots<Budget>,
}

impl Quartermaster {
    pub fn new(army: &Army) -> Self {
        use SpendingName::{Balanced, Hoard, MoraleBoost, PipBuyoff, RapidFire, RapidOnly};

        let (policy, lore) = (army.player.spending, &army.lore);
        let thrift = Thrift::CLUB;
        let mut budgets = Slots::<Budget>::default();
        for unit in army.friends.clone() {
            let budget = &mut budgets[army.profiles[unit].account()];
            budget.units += 1.0;
            budget.most_held = army
                .rules
                .supply
                .cap
                .map_or(f32::MAX, |cap| cap as f32 - budget.units * lore.income);
        }
        // Nothing is kept for mending that is dearer than it could ever be worth.
        let is_worth_mending = lore.mending_price * lore.going_rate <= thrift.failure * lore.action;
        Self {
            policy,
            thrift,
            judges_from: match policy {
                Balanced | PipBuyoff | MoraleBoost | RapidFire => 1,
                Hoard => army.scenario.turns / 2 + 1,
                _ => u16::MAX,
            },
            always_rapid: matches!(policy, RapidFire | RapidOnly),
            kept_for_a_pip: if is_worth_mending {
                thrift.keep_back * lore.mending_price
            } else {
                0.0
            },
            budgets,
        }
    }

    #[inline(always)]
    pub fn is_judging(&self, view: View<'_>) -> bool {
        view.turn() >= self.judges_from
    }

    #[inline]
    pub fn plan(&mut self, view: View<'_>) {
        let for_rapid_fire =
            if self.always_rapid { view.rules.costs.rapid_fire as f32 } else { 0.0 };
        for account in view.accounts.clone() {
            self.budgets[account] = Budget {
                kept_back: for_rapid_fire,
                plenty: self.plenty(view, account),
                ..self.budgets[account]
            };
        }
        if view.tests_left() > 0 {
            for unit in view.friends.clone() {
                let pips = view.sheet(unit).pips;
                if pips > 0 && view.field().is_on_table(unit) {
                    self.budgets[view.profiles[unit].account()].kept_back +=
                        self.kept_for_a_pip * pips as f32;
                }
            }
        }
    }

    /// The spare points beyond which an account could not hope to spend them all well.
    #[inline(always)]
    pub(super) fn plenty(&self, view: View<'_>, account: usize) -> f32 {
        let budget = &self.budgets[account];
        let plenty = self.thrift.plenty * budget.units * view.cards_left() as f32;
        if plenty < budget.most_held { plenty } else { budget.most_held }
    }

    /// The hits that a point must buy, if `spare` would be left. The more there is to spare, and
    /// the less time to spend it in, the less is asked.
    #[inline(always)]
    pub(super) fn bar(&self, view: View<'_>, spare: f32, plenty: f32) -> f32 {
        if spare < 0.0 {
            self.thrift.urgent_bar * view.lore.going_rate
        } else if spare < plenty {
            self.thrift.bar * view.lore.going_rate * (1.0 - spare / plenty)
        } else {
            0.0
        }
    }

    /// A quick no, to save tactics from weighing actions that could not be bought.
    #[inline(always)]
    pub fn may_buy_actions(&self, view: View<'_>, unit: UnitId) -> bool {
        view.purse(unit) >= view.lore.cheapest_action && self.is_judging(view)
    }

    /// Whether to pay `price` for something `worth` so many hits.
    #[inline(always)]
    pub fn approves(&self, view: View<'_>, unit: UnitId, price: Price, worth: f32) -> bool {
        matches!(price, Price::Free)
            || self.is_worth_it(view, unit, price.points(), worth, view.purse(unit))
    }

    #[inline(always)]
    fn is_worth_it(&self, view: View<'_>, unit: UnitId, cost: i64, worth: f32, purse: i64) -> bool {
        let budget = &self.budgets[view.profiles[unit].account()];
        let asked = || {
            cost as f32 * self.bar(view, (purse - cost) as f32 - budget.kept_back, budget.plenty)
        };
        purse >= cost && worth >= asked() && worth > 0.0 && self.is_judging(view)
    }

    /// The next unit that can take orders, rallying it first if it needs that and is worth it.
    #[inline(always)]
    pub fn next_unit(&self, orders: &mut impl Orders) -> Option<UnitId> {
        loop {
            let unit = orders.next_unit()?;
            if !orders.view().sheet(unit).awaits_rally || self.rally(orders, unit) {
                return Some(unit);
            }
        }
    }

    /// A rally gives a unit back all the actions that it has left.
    #[cold]
    fn rally(&self, orders: &mut impl Orders, unit: UnitId) -> bool {
        let view = orders.view();
        let worth = view.lore.action * (1 + view.cards_left().min(2)) as f32;
        self.approves(view, unit, view.price_of(Purchase::Rally), worth) && orders.rally()
    }

    /// Fires at `target` as the unit's next action, if that is worth any price, and rapidly if that
    /// is too. Each hit is worth `value`.
    #[inline(always)]
    pub fn fire(&self, orders: &mut impl Orders, unit: UnitId, target: UnitId, value: f32) -> bool {
        let view = orders.view();
        let Some(price) = view.fire_price(orders.used()) else { return false };
        let Volley { plain, rapid } = expected_hits(view, unit, target);
        // A volley that could never hit may be worth buying for the sake of making it rapid.
        if !self.approves(view, unit, price, value * if plain > 0.0 { plain } else { rapid }) {
            return false;
        }
        let (cost, purse) =
            (view.rules.costs.of(Purchase::RapidFire), view.purse(unit) - price.points());
        let is_rapid = purse >= cost
            && (self.always_rapid
                || self.is_worth_it(view, unit, cost, value * (rapid - plain), purse));
        (plain > 0.0 || is_rapid || matches!(price, Price::Free)) && orders.fire(target, is_rapid)
    }
}

#[inline(always)]
pub fn expected_hits(view: View<'_>, unit: UnitId, target: UnitId) -> Volley {
    let in_cover = view.rules.fire.cover != 0 && view.ground.gives_cover(view.place(target));
    view.lore.volley(unit, view.troops(unit).figures, in_cover)
}
