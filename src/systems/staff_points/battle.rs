//! A battle in play, and the things that several chapters of the rules do to a unit.

use super::events::Event;
use super::game::Variant;
use super::rules::Purchase;
use super::state::State;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Loss, Observer, Side};
use crate::ground::Length;
use crate::open_table::{FallBack, Unit};

/// Everything that the rules touch. Each chapter of them is an `impl` block in a file of its own.
pub struct Battle<'a, D, O> {
    pub game: &'a Variant,
    pub state: &'a mut State,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub fn announce(&mut self, event: Event<'_>) {
        self.observer.observe(&event);
    }

    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game.armies[side], self.state)
    }

    /// Call after any change in who is on the field.
    pub fn check_field(&mut self) {
        self.state.is_cut_short =
            self.game.shared_rules().victory.cuts_turn_short(&self.state.field);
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
        if left < troops.figures {
            let (enemy, lost) = (unit.side.enemy(), troops.figures - left.max(0));
            troops.figures -= lost;
            self.state.scored[enemy] +=
                self.game.rules(enemy).victory.for_casualties(unit.arm, lost as u32);
        }
        sheet.pips += count * rules.pips_per_hit;
        sheet.hit_since_test = true;

        let (hits, figures, pips) = (troops.hits, troops.figures, sheet.pips);
        self.announce(Event::Hit { unit, count, hits, pips, figures });
        if figures == 0 {
            self.remove(unit, Loss::Destroyed);
        }
    }

    pub fn fall_back(&mut self, unit: &Unit, distance: Length) {
        self.state.setbacks[unit.side] += 1;
        self.break_off(unit);
        let from = self.state.field.place(unit.id);
        match self.state.field.fall_back(
            &self.game.scenario,
            &self.game.rules(unit.side).table,
            unit,
            distance,
        ) {
            FallBack::To(to) if to == from => {}
            FallBack::To(to) => {
                self.state.field.move_to(unit, to);
                self.announce(Event::FallBack { unit, from, to });
            }
            FallBack::OffTheEdge => {
                self.announce(Event::OffTheEdge { unit, from });
                self.remove(unit, Loss::Routed);
            }
        }
    }

    #[cold]
    pub fn remove(&mut self, unit: &Unit, how: Loss) {
        self.break_off(unit);
        self.state.field.remove(unit);
        self.state.setbacks[unit.side] += 1;
        let (enemy, left) = (unit.side.enemy(), self.state.troops[unit.id].figures as u32);
        self.state.scored[enemy] += self.game.rules(enemy).victory.for_removal(unit.arm, left, how);
        self.check_field();
        self.announce(Event::Removed { unit, how });
    }

    /// A unit that falls back or is removed leaves no melee to fight.
    fn break_off(&mut self, unit: &Unit) {
        if self.state.troops[unit.id].in_contact {
            self.state
                .end_contacts(|contact| contact.attacker == unit.id || contact.defender == unit.id);
        }
    }
}
