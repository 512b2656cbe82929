//! Melee: each unit's stands times a die, and the higher wins.

use super::battle::Battle;
use super::events::Event;
use super::rules::Melee;
use crate::dice::{Dice, Duel, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::Unit;

impl Melee {
    pub fn duel(&self) -> Duel {
        Duel { faces: self.die, rerolls: self.rerolls }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Every contact that has lasted through the fire, in the order made.
    #[inline]
    pub fn fight_melees(&mut self) {
        while let Some(&contact) = self.state.field.contacts.first()
            && !self.state.field.is_cut_short
        {
            self.state.field.end_contacts(|other| *other == contact);
            let units = &self.game.scenario.units;
            self.melee([&units[contact.attacker], &units[contact.defender]]);
        }
    }

    #[inline(never)]
    pub fn melee(&mut self, fighters @ [attacker, defender]: [&Unit; 2]) {
        let (view, duel) = (self.view(attacker.side), self.game.shared_rules().melee.duel());
        let stands = [view.strength(attacker.id, false), view.strength(defender.id, true)];
        let attacker_wins = duel.fight(stands, || {
            let rolls = fighters.map(|unit| {
                self.dice.for_unit(Purpose::Melee, unit.side.into(), unit.id).roll(duel.faces)
            });
            self.observer.observe(&Event::Melee { attacker, defender, stands, rolls });
            rolls
        });
        let (winner, loser) =
            if attacker_wins { (attacker, defender) } else { (defender, attacker) };
        let rules = &self.game.rules[loser.side].melee;
        self.state.records[loser.brigade].big += rules.loser_big;
        self.announce(Event::MeleeResult { winner, loser, big: rules.loser_big, attacker_wins });
        self.umpire().fall_back(loser, rules.fall_back);
    }
}
