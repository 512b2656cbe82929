//! The move-or-fire card: each unit in turn takes its free actions and any that are bought for it.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::state::Contact;
use super::view::{Action, Charge, Price, View};
use crate::dice::{Dice, Purpose};
use crate::engine::{Loss, Observer, Side};
use crate::ground::Point;
use crate::open_table::Unit;

impl<P: Commander, D: Dice, O: Observer> Battle<'_, P, D, O> {
    pub fn move_or_fire(&mut self, side: Side) {
        let game = self.game;
        if game.rules[side.enemy()].fire.pass_through {
            self.state.troops.iter_mut().for_each(|troops| troops.reactions = 0);
        }
        self.ask(side, |player, view| player.plan(view));
        for unit in &game.scenario.units[game.scenario.army(side)] {
            self.activate(unit);
        }
    }

    /// Ends when the player is done, or gives an order that the unit has no action or points for.
    #[inline]
    fn activate(&mut self, unit: &Unit) {
        let mut used = 0;
        while self.state.field.is_on_table(unit.id) && !self.is_cut_short() {
            let Some(action) = self.ask(unit.side, |player, view| player.act(view, unit.id, used))
            else {
                return;
            };
            let Some(bill) =
                View::new(self.game, self.state, unit.side).bill(unit.id, used, &action)
            else {
                debug_assert!(P::MAY_ERR, "{unit} was ordered to {action:?} after {used} actions");
                return;
            };
            for price in bill {
                if let Price::Bought(purchase) = price {
                    self.buy(unit, purchase, 1);
                }
            }
            match action {
                Action::Rally => {
                    self.state.sheets[unit.id].awaits_rally = false;
                    self.announce(Event::Rally { unit });
                    continue;
                }
                Action::Charge(charge) => return self.charge(unit, &charge),
                Action::Move(route) => self.march(unit, route.to()),
                Action::Withdraw(exit) => {
                    self.march(unit, exit.at());
                    if self.state.field.is_on_table(unit.id) {
                        self.remove(unit, Loss::Withdrawn);
                    }
                }
                Action::Limber => {
                    let troops = &mut self.state.troops[unit.id];
                    (troops.limbered, troops.acted_this_turn) = (!troops.limbered, true);
                    let limbered = troops.limbered;
                    self.announce(Event::Limber { unit, limbered });
                }
                Action::Fire { shot, rapid } => {
                    let (target, at) = (
                        &self.game.scenario.units[shot.target()],
                        self.state.field.places()[shot.target()],
                    );
                    self.volley(unit, target, at, rapid, Purpose::Fire);
                }
            }
            used += 1;
        }
    }

    #[inline]
    fn march(&mut self, unit: &Unit, to: Point) {
        let from = self.state.field.places()[unit.id];
        self.announce(Event::Move { unit, from, to });
        self.travel(unit, from, to);
    }

    #[inline]
    fn travel(&mut self, unit: &Unit, from: Point, to: Point) {
        self.state.troops[unit.id].acted_this_turn = true;
        self.state.field.move_to(unit.id, to);
        self.pass_through_fire(unit, from, to);
    }

    fn charge(&mut self, unit: &Unit, charge: &Charge) {
        let (target, from, to) = (
            &self.game.scenario.units[charge.target()],
            self.state.field.places()[unit.id],
            charge.to(),
        );
        self.announce(Event::Charge { unit, target, from, to });
        self.travel(unit, from, to);
        if self.state.field.is_on_table(unit.id) {
            let due = self.state.clock + self.game.shared_rules().melee.delay as u32;
            self.state.contacts.push(Contact { attacker: unit.id, defender: target.id, due });
            for fighter in [unit.id, target.id] {
                let troops = &mut self.state.troops[fighter];
                (troops.in_contact, troops.acted_this_turn) = (true, true);
            }
        }
    }
}
