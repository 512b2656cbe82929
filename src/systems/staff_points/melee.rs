//! The card melee.

use std::cmp::Ordering;

use super::battle::Battle;
use super::events::{Advantage, Event};
use super::players::Commander;
use super::rules::{AdvantageFor, Hand, LevelMelee, MOST_ROUNDS, Melee, MeleeWin};

use crate::dice::{Dice, MOST_CARDS, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::{Contact, Unit};

/// What a unit brings to a melee.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub figures: i32,
    pub level: i32,
    pub advantage: bool,
}

impl Melee {
    /// P, given what the advantage die showed: 0 if the unit has no advantage.
    #[inline]
    pub fn points(&self, fighter: Fighter, die: i32) -> i32 {
        self.per_figure * fighter.figures + fighter.level + self.advantage_times * die
    }

    pub fn rolls_advantage_die(&self, fighter: Fighter) -> bool {
        fighter.advantage && self.hand == Hand::Points
    }

    pub fn largest_hand(&self) -> usize {
        self.deck.cards().len().min(self.most_cards as usize)
    }

    #[inline]
    pub fn hand_size(&self, own: Fighter, enemy: Fighter, die: i32) -> usize {
        let more = match self.hand {
            Hand::Points => self.points(own, die).max(0) / self.points_per_card,
            Hand::Quick => {
                let edges = [own.figures > enemy.figures, own.level > enemy.level, own.advantage];
                self.quick_cards * edges.into_iter().map(i32::from).sum::<i32>()
            }
        };
        ((self.cards + more).max(self.rounds) as usize).min(self.largest_hand())
    }

    /// `Greater` if the attacker wins, `Less` if the defender does, and `Equal` if they finish
    /// level.
    #[inline]
    pub fn judge(&self, [attacker, defender]: [i32; 2]) -> Ordering {
        match self.win {
            MeleeWin::Two if 2 * attacker.max(defender) <= self.rounds => Ordering::Equal,
            MeleeWin::Two | MeleeWin::Most => attacker.cmp(&defender),
        }
    }

    /// How many times a melee can be fought before a level one goes to the defender.
    pub fn most_fights(&self) -> i32 {
        match self.level {
            LevelMelee::Defender => 1,
            LevelMelee::Refight => 1 + self.refights,
        }
    }
}

/// The rounds that the attacker's and the defender's cards take. Equal cards take nothing.
#[inline]
pub fn rounds_taken(attacker: &[u8], defender: &[u8]) -> [i32; 2] {
    attacker
        .iter()
        .zip(defender)
        .fold([0, 0], |[won, lost], (a, d)| [won + i32::from(a > d), lost + i32::from(a < d)])
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// Fights one melee after another, in the order that contact was made.
    #[inline(always)]
    pub fn fight_melees_due_by(&mut self, clock: u32, players: &mut [impl Commander; 2]) {
        while let Some(&contact) = self
            .state
            .field
            .contacts
            .first()
            .filter(|contact| contact.due <= clock && !self.state.field.is_cut_short)
        {
            self.fight(contact, players);
        }
    }

    #[inline(never)]
    fn fight(&mut self, contact: Contact, players: &mut [impl Commander; 2]) {
        let (game, shared) = (self.game, &self.game.shared_rules().melee);
        let units @ [attacker, defender] =
            [contact.attacker, contact.defender].map(|unit| &game.scenario.units[unit]);
        self.announce(Event::Melee { attacker, defender });

        // 1. Both units go through the morale steps, with no roll.
        let fighters = [
            self.fighter(attacker, false, &mut players[attacker.side]),
            self.fighter(defender, true, &mut players[defender.side]),
        ];

        // 2 and 3. Each works out how many cards it draws.
        let hands =
            [0, 1].map(|role| self.size_hand(units[role], fighters[role], fighters[1 - role]));

        // 4 and 5. They play their best cards. A level melee may be fought again.
        let (mut verdict, mut taken, mut taken_in_all) = (Ordering::Equal, [0, 0], [0, 0]);
        for _ in 0..shared.most_fights() {
            let played = [0, 1].map(|role| self.play_hand(units[role], hands[role]));
            let [attacker_cards, defender_cards] =
                [0, 1].map(|role| &played[role][..shared.rounds as usize]);
            taken = rounds_taken(attacker_cards, defender_cards);
            taken_in_all = [0, 1].map(|role| taken_in_all[role] + taken[role]);
            verdict = shared.judge(taken);
            self.announce(Event::Rounds {
                attacker,
                defender,
                attacker_cards,
                defender_cards,
                taken,
            });
            if verdict.is_ne() {
                break;
            }
        }
        let (winner, loser) =
            if verdict.is_gt() { (attacker, defender) } else { (defender, attacker) };
        self.announce(Event::MeleeResult {
            winner,
            loser,
            level: verdict.is_eq(),
            charge_won: verdict.is_gt(),
        });

        // 6. Hits for the rounds lost, and more on the loser, who falls back.
        self.state.field.end_contacts(|open| *open == contact);
        for (role, unit) in units.into_iter().enumerate() {
            let rules = &game.rules(unit.side).melee;
            let rounds_lost = if rules.refights_hurt { taken_in_all } else { taken }[1 - role];
            self.take_hits(
                unit,
                rounds_lost * rules.round_hits
                    + if unit.id == loser.id { rules.loser_hits } else { 0 },
            );
        }
        if self.state.field.is_on_table(loser.id) {
            self.umpire().fall_back(loser, game.rules(loser.side).melee.fall_back);
        }
    }

    fn fighter(&mut self, unit: &Unit, defends: bool, player: &mut impl Commander) -> Fighter {
        let may_gain =
            defends || self.game.rules(unit.side).melee.advantage_for == AdvantageFor::Either;
        Fighter {
            level: self.steel_for_melee(unit, player),
            figures: self.state.troops[unit.id].figures,
            advantage: may_gain
                && self
                    .state
                    .field
                    .ground(unit.side)
                    .gives_advantage(self.state.field.place(unit.id)),
        }
    }

    fn size_hand(&mut self, unit: &Unit, own: Fighter, enemy: Fighter) -> usize {
        let rules = &self.game.rules(unit.side).melee;
        let die = rules
            .rolls_advantage_die(own)
            .then(|| self.dice.of(Purpose::Melee, unit.side).roll(rules.advantage_die));
        let cards = rules.hand_size(own, enemy, die.unwrap_or(0));
        let Fighter { figures, level, advantage } = own;
        self.announce(match rules.hand {
            Hand::Points => Event::Strength {
                unit,
                figures,
                per_figure: rules.per_figure,
                level,
                advantage: die.map(|roll| Advantage {
                    faces: rules.advantage_die,
                    roll,
                    times: rules.advantage_times,
                }),
                points: rules.points(own, die.unwrap_or(0)),
                cards,
            },
            Hand::Quick => Event::QuickStrength { unit, figures, level, advantage, cards },
        });
        cards
    }

    /// Draws a hand, and returns its best cards in the order that they are played.
    fn play_hand(&mut self, unit: &Unit, size: usize) -> [u8; MOST_ROUNDS] {
        let rules = &self.game.rules(unit.side).melee;
        let (dice, rounds) = (self.dice.of(Purpose::Melee, unit.side), rules.rounds as usize);
        let mut hand = [0; MOST_CARDS];
        let drawn = rules.deck.draw(size, dice, &mut hand);
        drawn.sort_unstable_by(|a, b| b.cmp(a));

        let mut played = [0; MOST_ROUNDS];
        played[..rounds].copy_from_slice(&drawn[..rounds]);
        if rules.random_order {
            dice.draw(&mut played[..rounds], rounds);
        }
        self.announce(Event::Hand { unit, drawn, played: &played[..rounds] });
        played
    }
}
