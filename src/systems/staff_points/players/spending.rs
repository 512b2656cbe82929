//! Whether an action is worth its staff points. `mending` has the purchases for morale.

use super::ideas::{Care, Idea, Mood};
use super::knobs::Thrift;
use super::lore::{Bounty, Volley};
use super::{SpendingName, Strategy};
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::rules::{MOST_POINTS, Purchase};
use crate::systems::staff_points::view::{Price, View};
use sandtable_ground::Slots;

/// How one unit is provided for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits {
    pub thrift: Thrift,
    /// The first turn in which its purchases are weighed; never, for a policy that follows one
    /// fixed rule.
    judges_from: u16,
    /// What is kept back for each of its pips. It is the same however the policy mends, so that
    /// `pip-buyoff` and `morale-boost` differ in nothing else.
    pub kept_for_a_pip: f32,
    /// The level to which it is boosted ahead of all else.
    pub champion: i32,
    /// What the look-ahead has decided for its next test.
    pub care: Option<Care>,
}

/// One account's outlook on the current card.
#[derive(Clone, Copy, Debug, Default)]
struct Budget {
    /// Spare points for each card to come, at which the bar has fallen to nothing.
    plenty_a_card: f32,
    /// The most that is worth holding, given what a cap would take at the next resupply.
    most_held: f32,
    reserve: f32,
    kept_back: f32,
    plenty: f32,
    /// What the look-ahead multiplies the worth of actions by.
    mood: f32,
}

/// Holds one side's purse strings.
#[derive(Clone, Debug)]
pub struct Quartermaster {
    pub(super) policy: SpendingName,
    always_rapid: bool,
    pub(super) has_champions: bool,
    pub(super) habits: Box<Slots<Habits>>,
    budgets: Box<Slots<Budget>>,
}

impl Quartermaster {
    pub fn new(army: &Army, strategy: &Strategy) -> Self {
        use SpendingName::{Balanced, Hoard, MoraleBoost, PipBuyoff, RapidFire, RapidOnly};

        let (policy, lore) = (strategy.spending, &army.lore);
        let most_held = army.rules.supply.cap.map_or(f32::MAX, |cap| cap as f32);
        let budget = Budget { most_held, mood: 1.0, ..Budget::default() };
        let (mut habits, mut budgets) =
            (Box::<Slots<Habits>>::default(), Box::new(Slots::filled(budget)));
        for (unit, &(thrift, _)) in strategy.by_unit() {
            let is_first = strategy.briefs.iter().any(|(units, _)| units[0] == unit);
            // Nothing is kept for mending that is dearer than it could ever be worth.
            let is_worth_mending =
                lore.mending_price * lore.going_rate <= thrift.failure * lore.action;
            habits[unit] = Habits {
                thrift,
                judges_from: match policy {
                    Hoard => (army.scenario.turns / 2).max(thrift.hoard_until as u16) + 1,
                    Balanced | PipBuyoff | MoraleBoost | RapidFire => thrift.hoard_until as u16 + 1,
                    _ => u16::MAX,
                },
                kept_for_a_pip: if is_worth_mending {
                    thrift.keep_back * lore.mending_price
                } else {
                    0.0
                },
                care: None,
                champion: if is_first { thrift.champion } else { 0 },
            };
            let budget = &mut budgets[army.profiles[unit].account()];
            budget.plenty_a_card += thrift.plenty;
            budget.most_held -= lore.income;
            budget.reserve += if is_first { thrift.reserve } else { 0.0 };
        }
        Self {
            policy,
            always_rapid: matches!(policy, RapidFire | RapidOnly),
            has_champions: strategy.briefs.iter().any(|(_, (thrift, _))| thrift.champion > 0),
            habits,
            budgets,
        }
    }

    pub fn heed(&mut self, idea: Idea, is_in_force: bool) {
        match idea {
            Idea::Spend(account, mood) => {
                self.budgets[account].mood = match mood {
                    _ if !is_in_force => 1.0,
                    Mood::Freely => 4.0,
                    Mood::Sparingly => 0.4,
                }
            }
            Idea::Tend(unit, care) => self.habits[unit].care = is_in_force.then_some(care),
            Idea::Send(..) => {}
        }
    }

    #[inline(always)]
    pub fn is_judging(&self, view: View<'_>, unit: UnitId) -> bool {
        view.turn() >= self.habits[unit].judges_from
    }

    #[inline(always)]
    fn is_always_rapid(&self, view: View<'_>, unit: UnitId) -> bool {
        self.always_rapid && (self.policy == SpendingName::RapidOnly || self.is_judging(view, unit))
    }

    #[inline(always)]
    fn budget(&self, view: View<'_>, unit: UnitId) -> &Budget {
        &self.budgets[view.profiles[unit].account()]
    }

    #[inline]
    pub fn plan(&mut self, view: View<'_>) {
        let price = view.rules.costs.rapid_fire;
        // The highest price forbids it, so nothing is saved up for that.
        let for_rapid_fire =
            if self.always_rapid && price < MOST_POINTS { price as f32 } else { 0.0 };
        for budget in &mut self.budgets[view.accounts.clone()] {
            let reserve = if view.cards_left() > 0 { budget.reserve } else { 0.0 };
            (budget.kept_back, budget.plenty) = (for_rapid_fire + reserve, budget.plenty_now(view));
        }
        if view.tests_left() > 0 {
            for unit in view.friends.clone() {
                let pips = view.sheet(unit).pips * i32::from(view.field().is_on_table(unit));
                self.budgets[view.profiles[unit].account()].kept_back +=
                    self.habits[unit].kept_for_a_pip * pips as f32;
            }
        }
    }

    #[inline(always)]
    pub(super) fn plenty(&self, view: View<'_>, unit: UnitId) -> f32 {
        self.budget(view, unit).plenty_now(view)
    }

    /// The hits that a point must buy, if `spare` would be left. The more there is to spare, and
    /// the less time to spend it in, the less is asked.
    #[inline(always)]
    pub(super) fn bar(&self, view: View<'_>, unit: UnitId, spare: f32, plenty: f32) -> f32 {
        let thrift = &self.habits[unit].thrift;
        if spare < 0.0 {
            thrift.urgent_bar * view.lore.going_rate
        } else if spare < plenty {
            thrift.bar * view.lore.going_rate * (1.0 - spare / plenty)
        } else {
            0.0
        }
    }

    /// A quick no, to save tactics from weighing actions that could not be bought.
    #[inline(always)]
    pub fn may_buy_actions(&self, orders: &impl Orders, unit: UnitId) -> bool {
        let view = orders.view();
        (view.purse(unit) >= view.lore.cheapest_action || orders.hears_wants())
            && self.is_judging(view, unit)
    }

    /// Whether to pay `price` for something `worth` so many hits. If the brigade cannot, the answer
    /// is as if it held just enough, and the rules will refuse the order.
    #[inline(always)]
    pub fn approves(&self, view: View<'_>, unit: UnitId, price: Price, worth: f32) -> bool {
        match price {
            Price::Free => true,
            Price::Bought { purchase, points } => {
                let worth = worth * self.habits[unit].thrift.keenness(purchase);
                self.is_worth_it(view, unit, points, worth, view.purse(unit))
            }
        }
    }

    #[inline(always)]
    fn is_worth_it(&self, view: View<'_>, unit: UnitId, cost: i64, worth: f32, purse: i64) -> bool {
        let budget = self.budget(view, unit);
        let spare = (purse - cost).max(0) as f32 - budget.kept_back;
        let asked = || cost as f32 * self.bar(view, unit, spare, budget.plenty);
        worth * budget.mood >= asked() && worth > 0.0 && self.is_judging(view, unit)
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
    /// is too.
    #[inline(always)]
    pub fn fire(
        &self,
        orders: &mut impl Orders,
        unit: UnitId,
        target: UnitId,
        bounty: Bounty,
    ) -> bool {
        let view = orders.view();
        let Some(price) = view.fire_price(orders.used()) else { return false };
        let volley = expected_hits(view, unit, target);
        let (plain, rapid) = (bounty.for_plain(volley), bounty.for_rapid(volley));
        // A volley that could never hit may be worth buying for the sake of making it rapid.
        if !self.approves(view, unit, price, if plain > 0.0 { plain } else { rapid }) {
            return false;
        }
        let (cost, purse) =
            (view.rules.costs.of(Purchase::RapidFire), view.purse(unit) - price.points());
        let gain = (rapid - plain) * self.habits[unit].thrift.rapid_fire;
        let wants_rapid =
            self.is_always_rapid(view, unit) || self.is_worth_it(view, unit, cost, gain, purse);
        let is_rapid = wants_rapid && purse >= cost;
        let has_fired = (plain > 0.0 || is_rapid || matches!(price, Price::Free))
            && orders.fire(target, is_rapid);
        if has_fired && wants_rapid && !is_rapid {
            orders.want(Purchase::RapidFire);
        }
        has_fired
    }
}

impl Budget {
    /// The spare points beyond which the account could not hope to spend them all well.
    #[inline(always)]
    fn plenty_now(&self, view: View<'_>) -> f32 {
        let plenty = self.plenty_a_card * view.cards_left() as f32;
        if plenty < self.most_held { plenty } else { self.most_held }
    }
}

impl Thrift {
    #[inline(always)]
    fn keenness(&self, purchase: Purchase) -> f32 {
        match purchase {
            Purchase::RapidFire => self.rapid_fire,
            Purchase::Charge => self.charge,
            Purchase::ExtraMove | Purchase::CavalryExtraMove => self.extra_move,
            Purchase::ExtraFire => self.extra_fire,
            Purchase::MoraleBoost => self.boost,
            Purchase::PipBuyoff => self.buy_off,
            Purchase::Rally => 1.0,
        }
    }
}

#[inline(always)]
pub fn expected_hits(view: View<'_>, unit: UnitId, target: UnitId) -> Volley {
    let in_cover = view.rules.fire.cover != 0 && view.ground().gives_cover(view.place(target));
    view.lore.volley(unit, view.troops(unit).figures, in_cover)
}
