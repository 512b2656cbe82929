//! Melee: both units score boxes, and then each multiplies its men and those boxes by a die.

use super::battle::Battle;
use super::events::{Cause, Event};
use super::players::Commander;
use crate::dice::{Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::grid::Token;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Each of the mover's units that touches an enemy when its turn comes fights one of them.
    #[inline(never)]
    pub fn fight_melees(&mut self, side: Side, player: &mut impl Commander) {
        for unit in self.game.board.army(side) {
            let view = self.view(side);
            let touching = view.enemies_near(view.place(unit), 1);
            if let Some(first) = view.is_on_map(unit).then(|| touching.clone().next()).flatten() {
                let chosen = player
                    .opponent(view, unit, touching.clone())
                    .filter(|&chosen| touching.clone().any(|enemy| enemy == chosen));
                drop(touching);
                self.melee([unit, chosen.unwrap_or(first)].map(|unit| self.token(unit)));
            }
        }
    }

    #[inline(never)]
    pub fn melee(&mut self, fighters @ [attacker, defender]: [&Token; 2]) {
        self.announce(Event::Melee { attacker, defender });
        // The article removes a unit for a later melee, not for the one that brings it to the limit.
        let boxes_before = fighters.map(|unit| self.state.sheets[unit.id].boxes);
        let strengths = [[attacker, defender], [defender, attacker]].map(|[unit, target]| {
            let view = self.view(unit.side);
            let (men, blow) = (
                view.unit(unit.id).men,
                view.unit(unit.id).blows[usize::from(view.is_in_cover(target.id))],
            );
            let (roll, boxes) =
                blow.strike(self.dice.for_unit(Purpose::Damage, unit.side.into(), unit.id));
            self.state.sheets[unit.id].has_acted = true;
            self.state.sheets[target.id].boxes += boxes;
            self.announce(Event::Blow {
                unit,
                target,
                blow,
                roll,
                boxes,
                in_all: self.state.sheets[target.id].boxes,
            });
            men + boxes
        });
        let duel = self.game.rules[Side::First].melee.duel();
        let attacker_wins = duel.fight(strengths, || {
            let rolls = fighters.map(|unit| {
                self.dice.for_unit(Purpose::Melee, unit.side.into(), unit.id).roll(duel.faces)
            });
            self.observer.observe(&Event::Throw { strengths, rolls });
            rolls
        });
        let (winner, loser) =
            if attacker_wins { (attacker, defender) } else { (defender, attacker) };
        self.announce(Event::MeleeResult { winner, loser });
        self.set_back(loser, Cause::LostMelee, boxes_before[usize::from(attacker_wins)]);
    }
}
