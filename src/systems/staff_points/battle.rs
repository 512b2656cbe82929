//! A battle in play, and the things that several chapters of the rules do to a unit.

use super::events::Event;
use super::game::Variant;
use super::rules::Purchase;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{self, Loss, Observer, Side};
use crate::open_table::{Umpire, Unit};

pub type Battle<'a, D, O> = engine::Battle<'a, Variant, D, O>;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game.armies[side], self.state)
    }

    #[inline(always)]
    pub fn umpire(&mut self) -> Umpire<'_, O> {
        Umpire {
            scenario: &self.game.scenario,
            field: &mut self.state.field,
            observer: self.observer,
        }
    }

    /// Pays for as many as the unit's brigade can afford, up to `wanted`, and returns how many.
    #[inline(always)]
    pub fn buy(&mut self, unit: &Unit, purchase: Purchase, wanted: i32) -> i32 {
        if wanted <= 0 {
            return 0;
        }
        let (price, account) =
            (self.game.rules(unit.side).costs.of(purchase), self.game.profile(unit.id).account());
        let purse = self.state.purses[account];
        let count =
            if price * i64::from(wanted) <= purse { wanted } else { (purse / price) as i32 };
        if count > 0 {
            let points = price * i64::from(count);
            self.state.purses[account] = purse - points;
            let brigade = &self.game.accounts[account].name;
            self.announce(Event::Purchase {
                unit,
                brigade,
                account,
                item: purchase,
                count,
                points,
                left: purse - points,
            });
        }
        count
    }

    /// Notes that a player wanted something that the unit's brigade could not pay for.
    #[inline(always)]
    pub fn go_without(&mut self, unit: &Unit, item: Purchase) {
        let account = self.game.profile(unit.id).account();
        let (brigade, held) = (&self.game.accounts[account].name, self.state.purses[account]);
        self.announce(Event::Unaffordable { unit, brigade, item, held });
    }

    /// Marks hits and their pips, and removes figures. A unit with none left is destroyed.
    #[inline(always)]
    pub fn take_hits(&mut self, unit: &Unit, count: i32) {
        if count == 0 {
            return;
        }
        let rules = self.game.rules(unit.side);
        let (troops, sheet) = (&mut self.state.troops[unit.id], &mut self.state.sheets[unit.id]);
        troops.hits += count;
        let left = self.game.profile(unit.id).figures
            - (troops.hits as u32 / rules.hits_per_figure as u32) as i32;
        let lost = troops.figures - left.max(0);
        troops.figures -= lost;
        sheet.pips += count * rules.pips_per_hit;
        sheet.hit_since_test = true;

        let (hits, figures, pips) = (troops.hits, troops.figures, sheet.pips);
        if lost > 0 {
            self.umpire().lose_stands(unit, lost);
        }
        self.announce(Event::Hit { unit, count, hits, pips, figures });
        if figures == 0 {
            self.umpire().remove(unit, Loss::Destroyed);
        }
    }
}
