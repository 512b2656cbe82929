//! Whether an action is worth its staff points. `mending` has the purchases for morale.

use super::SpendingName;
use super::lore::Volley;
use crate::engine::Side;
use crate::open_table::UnitId;
use crate::systems::staff_points::game::Variant;
use crate::systems::staff_points::rules::Purchase;
use crate::systems::staff_points::sequence::Card;
use crate::systems::staff_points::view::{Action, Price, Shot, View};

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
    /// The share of the price of clearing its pips that a brigade keeps back.
    pub keep_back: f32,
    /// What failing one test costs, in actions.
    pub failure: f32,
    /// How many times more a level matters to a unit on the point of routing than to a fresh one.
    pub danger: f32,
    /// How many times more it matters to a unit that holds an objective in the last turn, or is in a melee.
    pub last_stand: f32,
    /// Tests that it looks ahead.
    pub horizon: f32,
}

impl Thrift {
    const CLUB: Self = Self {
        bar: 0.8,
        urgent_bar: 2.0,
        spare_bar: 0.5,
        plenty: 1.0,
        keep_back: 0.8,
        failure: 4.0,
        danger: 2.0,
        last_stand: 3.0,
        horizon: 4.0,
    };
}

/// What is still to come, counted once a card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospects {
    clock: u32,
    pub action_cards: i32,
    pub morale_cards: i32,
    pub is_hoarding: bool,
}

/// Holds one side's purse strings.
#[derive(Clone, Debug)]
pub struct Quartermaster {
    pub(super) policy: SpendingName,
    pub(super) thrift: Thrift,
    pub(super) prospects: Prospects,
    /// By account: points kept back to mend morale.
    kept_back: Vec<f32>,
    /// By account: the units that draw on it.
    units: Vec<f32>,
}

impl Quartermaster {
    pub fn new(game: &Variant, side: Side) -> Self {
        let mut units = vec![0.0; game.accounts.len()];
        game.profiles.iter().for_each(|profile| units[profile.account] += 1.0);
        let kept_back = vec![0.0; units.len()];
        Self {
            policy: game.players[side].spending,
            thrift: Thrift::CLUB,
            prospects: Prospects::default(),
            kept_back,
            units,
        }
    }

    pub fn forget(&mut self) {
        self.prospects = Prospects::default();
    }

    /// Whether the policy weighs purchases, rather than following one fixed rule.
    #[inline]
    fn uses_judgement(&self) -> bool {
        use SpendingName::{Balanced, Hoard, MoraleBoost, PipBuyoff, RapidFire};
        matches!(self.policy, Balanced | PipBuyoff | MoraleBoost | RapidFire | Hoard)
    }

    #[inline]
    pub(super) fn look_ahead(&mut self, view: &View<'_>) {
        if self.prospects.clock != view.clock() {
            self.prospects = Prospects {
                clock: view.clock(),
                action_cards: view.left_in_battle(Card::MoveOrFire(view.side)),
                morale_cards: view.left_in_battle(Card::Morale(view.side)),
                is_hoarding: self.policy == SpendingName::Hoard
                    && view.turn() <= view.game.scenario.turns / 2,
            };
        }
    }

    pub fn plan(&mut self, view: &View<'_>) {
        self.look_ahead(view);
        self.kept_back.fill(0.0);
        if self.uses_judgement() && self.prospects.morale_cards > 0 {
            for unit in view.friends() {
                self.kept_back[view.game.profiles[unit].account] += self.mending_bill(view, unit);
            }
        }
    }

    /// What it keeps back for one unit. This is the same however the policy mends, so that
    /// `pip-buyoff` and `morale-boost` differ in nothing else.
    #[inline]
    pub(super) fn mending_bill(&self, view: &View<'_>, unit: UnitId) -> f32 {
        let (rules, pips) = (view.rules(), view.sheet(unit).pips);
        if pips == 0 || !view.field().is_on_table(unit) {
            return 0.0;
        }
        let price_a_pip = |price: i32, pips_mended: f32| {
            if pips_mended > 0.0 { price as f32 / pips_mended } else { f32::MAX }
        };
        let by_buy_off = price_a_pip(rules.costs.pip_buyoff, rules.morale.buyoff as f32);
        let by_boost = price_a_pip(
            rules.costs.morale_boost,
            rules.morale.boost as f32 / view.game.lore[view.side].mean_card,
        );
        let price = by_buy_off.min(by_boost);
        // Nothing is kept for mending that is dearer than it could ever be worth.
        let is_sensible = price * view.game.lore[view.side].going_rate
            <= self.thrift.failure * view.game.lore[view.side].action;
        if is_sensible && price < f32::MAX {
            self.thrift.keep_back * price * pips as f32
        } else {
            0.0
        }
    }

    /// The hits that a point must buy, if `spare` would be left. The more there is to spare, and
    /// the less time to spend it in, the less is asked.
    #[inline]
    pub(super) fn bar(&self, view: &View<'_>, unit: UnitId, spare: f32) -> f32 {
        let (lore, units) =
            (&view.game.lore[view.side], self.units[view.game.profiles[unit].account]);
        if spare < 0.0 {
            return self.thrift.urgent_bar * lore.going_rate;
        }
        let mut plenty = self.thrift.plenty * units * self.prospects.action_cards as f32;
        if let Some(cap) = view.rules().supply.cap {
            plenty = plenty.min(cap as f32 - units * lore.income);
        }
        if spare >= plenty {
            0.0
        } else {
            self.thrift.bar * lore.going_rate * (1.0 - spare / plenty)
        }
    }

    /// A quick no, to save tactics from weighing actions that could not be bought.
    #[inline]
    pub fn may_buy_actions(&self, view: &View<'_>, unit: UnitId) -> bool {
        self.uses_judgement()
            && !self.prospects.is_hoarding
            && view.purse(unit) >= view.game.lore[view.side].cheapest_action
    }

    /// Whether to pay `price` for something `worth` so many hits, with `committed` points already promised.
    #[inline]
    pub fn approves(
        &self,
        view: &View<'_>,
        unit: UnitId,
        price: Price,
        worth: f32,
        committed: i64,
    ) -> bool {
        let Price::Bought(purchase) = price else { return true };
        let cost = view.cost(price);
        let left = view.purse(unit) - committed - cost;
        let mut kept_back = self.kept_back[view.game.profiles[unit].account];
        match self.policy {
            _ if left < 0 => return false,
            SpendingName::RapidOnly | SpendingName::RapidFire
                if purchase == Purchase::RapidFire =>
            {
                return true;
            }
            SpendingName::RapidFire => kept_back += view.rules().costs.rapid_fire as f32,
            _ => {}
        }
        let is_worth_it =
            worth > 0.0 && worth >= cost as f32 * self.bar(view, unit, left as f32 - kept_back);
        self.uses_judgement() && !self.prospects.is_hoarding && is_worth_it
    }

    /// A rally gives a unit back all the actions that it has left.
    pub fn approves_rally(&self, view: &View<'_>, unit: UnitId) -> bool {
        let worth =
            view.game.lore[view.side].action * (1 + self.prospects.action_cards.min(2)) as f32;
        self.approves(view, unit, Price::Bought(Purchase::Rally), worth, 0)
    }

    /// The volley to fire as the unit's next action, if any. Each hit is worth `value`.
    #[inline]
    pub fn volley(
        &self,
        view: &View<'_>,
        unit: UnitId,
        used: i32,
        shot: Shot,
        value: f32,
    ) -> Option<Action> {
        let price = view.fire_price(used)?;
        let Volley { plain, rapid } = expected_hits(view, unit, shot.target());
        let rapid_is_approved = self.approves(
            view,
            unit,
            Price::Bought(Purchase::RapidFire),
            (rapid - plain) * value,
            view.cost(price),
        );
        // A volley too weak to buy alone may be worth buying for the sake of making it rapid.
        let worth = if rapid_is_approved && plain == 0.0 { rapid } else { plain };
        self.approves(view, unit, price, worth * value, 0)
            .then_some(Action::Fire { shot, rapid: rapid_is_approved })
    }
}

#[inline]
pub fn expected_hits(view: &View<'_>, unit: UnitId, target: UnitId) -> Volley {
    let in_cover = view.rules().fire.cover != 0 && view.ground().gives_cover(view.place(target));
    view.game.lore[view.side].volley(view.unit(unit).arm, view.troops(unit).figures, in_cover)
}
