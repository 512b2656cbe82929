//! Melee: stands pair off until one unit has none left.

use super::battle::Battle;
use super::events::{Event, Use};
use super::players::Commander;
use super::rules::Melee;
use crate::dice::{D100, Dice, Duel, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::{Pace, Unit};

impl Melee {
    pub fn duel(&self) -> Duel {
        Duel { faces: self.die, rerolls: self.rerolls }
    }
}

/// That the attacker wins, if it wins each pair-off with the chance `pair_off`.
#[inline]
pub fn chance_of_winning(pair_off: f64, [own_stands, enemy_stands]: [i32; 2]) -> f64 {
    // It must win the last pair-off, having lost fewer than it has stands.
    let mut term = (0..enemy_stands).fold(1.0, |clean_sweep, _| clean_sweep * pair_off);
    let mut chance = 0.0;
    for lost in 0..own_stands {
        chance += term;
        term *= (1.0 - pair_off) * f64::from(enemy_stands + lost) / f64::from(lost + 1);
    }
    chance
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Every contact, in the order made. One that a breakthrough makes waits for the next card.
    #[inline]
    pub fn fight_melees(&mut self, players: &mut [impl Commander; 2]) {
        const NOW: u32 = 1;

        self.state.field.contacts.iter_mut().for_each(|contact| contact.due = NOW);
        while let Some(&contact) =
            self.state.field.contacts.first().filter(|contact| contact.due == NOW)
            && !self.state.field.is_cut_short
        {
            self.state.field.end_contacts(|other| *other == contact);
            let units = &self.game.scenario.units;
            self.melee([&units[contact.attacker], &units[contact.defender]], players);
        }
    }

    #[inline(never)]
    pub fn melee(
        &mut self,
        fighters @ [attacker, defender]: [&Unit; 2],
        players: &mut [impl Commander; 2],
    ) {
        let game = self.game;
        self.announce(Event::Melee { attacker, defender });

        // 1. Both brigadiers say in secret what they add, and then show it.
        let backing = [0, 1].map(|own| {
            let (unit, enemy) = (fighters[own], fighters[1 - own]);
            let most = if game.rules[unit.side].melee.backing {
                self.state.factors[unit.brigade]
            } else {
                0
            };
            if most > 0 {
                players[unit.side]
                    .backs(self.view(unit.side), unit.id, enemy.id, own == 0)
                    .clamp(0, most)
            } else {
                0
            }
        });
        let factors = [0, 1].map(|own| {
            let (unit, field) = (fighters[own], &self.state.field);
            let has_advantage =
                own == 1 && field.ground(unit.side).gives_advantage(field.place(unit.id));
            let advantage = if has_advantage { game.rules[unit.side].melee.advantage } else { 0 };
            self.state.leaders[unit.brigade].backed += backing[own];
            self.cross_off_factor(unit, Use::Melee, backing[own], 0);
            self.state.sheets[unit.id].factor + backing[own] + advantage
        });

        // 2. The pair-offs.
        let (stands, mut lost) = (fighters.map(|unit| self.state.troops[unit.id].stands), [0; 2]);
        while lost[0] < stands[0] && lost[1] < stands[1] {
            let roll = || {
                let duel = &game.shared_rules().melee;
                let rolls = fighters.map(|unit| {
                    self.dice.for_unit(Purpose::Melee, unit.side.into(), unit.id).roll(duel.die)
                });
                self.observer.observe(&Event::PairOff { factors, rolls });
                rolls
            };
            lost[usize::from(game.shared_rules().melee.duel().fight(factors, roll))] += 1;
        }

        // 3. Both units' losses.
        let won = usize::from(lost[0] == stands[0]);
        let (winner, loser, pair_offs) =
            (fighters[won], fighters[1 - won], [lost[1 - won], lost[won]]);
        self.announce(Event::MeleeResult {
            winner,
            loser,
            pair_offs,
            was_backed: backing[won] > 0,
        });
        let rules = &game.rules[winner.side].melee;
        self.take_loss(winner, pair_offs[1] * rules.winner_loss, &mut players[winner.side]);
        self.suffer(loser, 100, game.rules[loser.side].melee.fall_back, &mut players[loser.side]);

        // 4. The breakthrough.
        if self.state.field.is_on_table(winner.id) && !self.state.field.is_cut_short {
            let chance = rules.breakthrough * (pair_offs[0] - pair_offs[1]);
            let roll =
                self.dice.for_unit(Purpose::Reaction, winner.side.into(), winner.id).roll(D100);
            self.announce(Event::Breakthrough {
                unit: winner,
                chance,
                roll,
                passed: roll <= chance,
            });
            for _ in 0..if roll <= chance { rules.breakthrough_moves } else { 0 } {
                self.free_move(winner, Pace::Own, &mut players[winner.side]);
            }
        }
    }
}
