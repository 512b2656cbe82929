//! The turn: one pass through a freshly shuffled deck, and what is settled at its end.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::rules::Rules;
use crate::dice::{Dice, Purpose, Roll};
use crate::engine::{Observer, Outcome, Side};
use crate::open_table::Umpire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    MoveOrFire(Side),
    Morale(Side),
    Resupply,
}

impl Card {
    pub const KINDS: usize = 5;

    #[inline]
    pub fn kind(self) -> usize {
        match self {
            Self::MoveOrFire(side) => side as usize,
            Self::Morale(side) => 2 + side as usize,
            Self::Resupply => 4,
        }
    }

    pub fn deck(rules: &[Rules; 2]) -> Vec<Self> {
        let copies = |card, count: i32| std::iter::repeat_n(card, count as usize);
        let sides = Side::BOTH.into_iter().flat_map(|side| {
            let sequence = &rules[side].sequence;
            copies(Self::MoveOrFire(side), sequence.move_or_fire)
                .chain(copies(Self::Morale(side), sequence.morale))
        });
        sides.chain(copies(Self::Resupply, rules[Side::First].sequence.resupply)).collect()
    }
}

/// The number by which scripted dice name a card.
impl From<Card> for u8 {
    fn from(card: Card) -> Self {
        card.kind() as Self
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub fn set_up(&mut self) {
        let game = self.game;
        Umpire { scenario: &game.scenario, field: &mut self.state.field, observer: self.observer }
            .set_up(self.dice);
        self.state.reset(game);
        let players = game
            .strategies
            .each_ref()
            .map(|player| [player.tactics.name(), player.spending.name()]);
        self.state.board(game).announce_set_up(
            players,
            |unit| self.state.entries(unit),
            self.observer,
        );
        for (account, holder) in game.accounts.iter().enumerate() {
            let (side, points) = (game.scenario.named(holder.side), self.state.purses[account]);
            self.announce(Event::Opening { side, brigade: &holder.name, account, points });
        }
    }

    /// Shuffling is a step of its own, so that it is known before a step whose card it will be.
    pub fn step(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        if !self.state.is_mid_turn {
            self.begin_turn();
            return None;
        }
        self.play_card(players)
    }

    /// Turns the next card, and ends the turn if it is the last.
    #[inline(always)]
    fn play_card(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        if let Some(card) = self.state.next_card() {
            self.state.cards_turned += 1;
            self.state.cards_to_come[card.kind()] -= 1;
            self.state.clock += 1;
            self.announce_card(card);
            if let (true, Card::MoveOrFire(side) | Card::Morale(side)) = (O::READS_DETAIL, card) {
                let ideas = players[side].ideas().iter().map(|idea| idea.in_words(self.game));
                self.state.board(self.game).announce_ideas(side, ideas, self.observer);
            }
            match card {
                Card::MoveOrFire(side) => players[side].command(&mut self.move_or_fire(side)),
                Card::Morale(side) => self.test_morale(side, &mut players[side]),
                Card::Resupply => self.resupply(players),
            }
            self.fight_melees_due_by(self.state.clock, players);
        }
        let turn_is_over =
            self.state.cards_turned == self.state.deck.len() || self.state.field.is_cut_short;
        if turn_is_over { self.end_turn(players) } else { None }
    }

    #[inline(never)]
    fn begin_turn(&mut self) {
        let (game, state) = (self.game, &mut *self.state);

        (state.cards_turned, state.is_mid_turn) = (0, true);
        state.deck.copy_from_slice(&game.deck);
        self.dice.of(Purpose::Sequence, Side::First).draw(&mut state.deck, game.deck.len());
        self.umpire().begin_turn();
    }

    fn announce_card(&mut self, card: Card) {
        let (name, side) = match card {
            Card::MoveOrFire(side) => ("move or fire", Some(side)),
            Card::Morale(side) => ("morale test", Some(side)),
            Card::Resupply => ("resupply", None),
        };
        let side = side.map(|side| self.game.scenario.named(side));
        self.announce(Event::Card { number: self.state.cards_turned, side, card: name });
    }

    #[inline(never)]
    fn end_turn(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        let (game, turn) = (self.game, self.state.field.turn);
        let (scenario, rules) = (&game.scenario, game.shared_rules());

        self.state.is_mid_turn = false;

        // 1. Melees that cannot wait for the next card.
        if !rules.melee.waits_across_turns || (turn == scenario.turns && rules.melee.fought_out) {
            self.fight_melees_due_by(u32::MAX, players);
        }

        // 2. Objectives change hands.
        self.umpire().end_turn();

        // 3. Has anyone won?
        let (state, board) = (&*self.state, self.state.board(game));
        for side in Side::BOTH {
            let held = state.purses[game.armies[side].accounts.clone()].iter().sum();
            board.announce_standing(
                side,
                (held, "staff point"),
                |unit| state.entries(unit),
                self.observer,
            );
        }
        let outcome = board.verdict(None)?;
        for (account, holder) in game.accounts.iter().enumerate() {
            let (side, points) = (scenario.named(holder.side), state.purses[account]);
            self.observer.observe(&Event::Unspent { side, brigade: &holder.name, account, points });
        }
        board.announce_result(&outcome, self.observer);
        Some(outcome)
    }
}
