//! The turn: the sides' phases by turns, each followed by a card.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::rules::Rules;
use super::state::{Leader, Troops};
use crate::dice::{Dice, Purpose, Roll};
use crate::engine::{Observer, Outcome, Side};
use crate::open_table::Umpire;
use sandtable_ground::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Tests(Side),
    BothTest,
    Melee,
}

impl Card {
    pub fn deck(rules: &[Rules; 2]) -> impl Iterator<Item = Self> {
        let [first, second] = rules.each_ref().map(|rules| &rules.sequence);
        let copies = [
            (Self::Tests(Side::First), first.tests),
            (Self::Tests(Side::Second), second.tests),
            (Self::BothTest, first.both_test),
            (Self::Melee, first.melee),
        ];
        copies.into_iter().flat_map(|(card, count)| std::iter::repeat_n(card, count as usize))
    }
}

/// The number by which scripted dice name a card.
impl From<Card> for u8 {
    fn from(card: Card) -> Self {
        match card {
            Card::Tests(side) => side as Self,
            Card::BothTest => 2,
            Card::Melee => 3,
        }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub fn set_up(&mut self) {
        let (game, scenario, state) = (self.game, &*self.game.scenario, &mut *self.state);
        Umpire { scenario, field: &mut state.field, observer: self.observer }.set_up(self.dice);
        (state.phase, state.clock) = (None, 0);
        state.deck.clear();

        for unit in &scenario.units {
            let (rules, stock) = (&game.rules[unit.side], &game.stocks[unit.side]);
            let mut deal = || {
                stock.start
                    + self.dice.of(Purpose::SetUp, unit.side).roll(stock.len() as i32) as usize
                    - 1
            };
            let roster = if rules.roster.blind { deal() } else { unit.id };
            state.write_sheet(game, unit.id, roster, game.rosters[roster].circles());
            state.troops[unit.id] = Troops { stands: rules.stands, wounds: 0 };
        }
        let players = game
            .strategies
            .each_ref()
            .map(|player| [player.tactics.name(), player.spending.name()]);
        state.board(game).announce_set_up(players, |unit| state.entries(unit), self.observer);

        // Each brigadier starts in the middle of the first of his units to arrive.
        for (id, brigade) in scenario.brigades.iter().enumerate() {
            let postings = brigade.units.iter().map(|&unit| state.field.layout().postings[unit]);
            let postings = postings.filter(|posting| posting.takes_part);
            let first = postings.clone().map(|posting| posting.arrives).min();
            let area = Rect::around(
                postings
                    .filter(|posting| Some(posting.arrives) == first)
                    .map(|posting| posting.start),
            );
            let points = area.map_or(0, |_| game.rules[brigade.side].brigadier.factor);
            let at = area.unwrap_or(scenario.table).centre();
            (state.leaders[id], state.factors[id]) =
                (Leader { place: at, ..Leader::default() }, points);
            if area.is_some() {
                let marker = scenario.units.len() + id;
                self.observer.observe(&Event::Brigadier {
                    brigade: scenario.command(id),
                    at,
                    points,
                    marker,
                });
            }
        }
        for unit in
            scenario.units.iter().filter(|unit| O::READS_DETAIL && state.field.takes_part(unit.id))
        {
            let rows = &game.rosters[usize::from(state.sheets[unit.id].roster)].rows();
            self.observer.observe(&Event::Roster { unit, rows });
        }
    }

    /// Beginning a turn is a step of its own, so that it is known before a step whose phase it is.
    pub fn step(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        let (game, sequence) = (self.game, &self.game.shared_rules().sequence);
        let Some((phase, side)) = self.state.phase.zip(self.state.mover()) else {
            let mut umpire = Umpire {
                scenario: &game.scenario,
                field: &mut self.state.field,
                observer: self.observer,
            };
            umpire.begin_turn();
            self.state.first =
                umpire.first_move(self.state.first, sequence.dice_each_turn, self.dice);
            self.state.phase = Some(0);
            return None;
        };
        self.state.phase = Some(phase + 1);
        if !self.state.field.is_cut_short {
            self.announce(Event::Phase { side: game.scenario.named(side), number: phase / 2 + 1 });
            self.move_or_fire(side, players);
        }
        for _ in 0..sequence.cards {
            if !self.state.field.is_cut_short {
                self.turn_card(players);
            }
        }
        if phase + 1 == 2 * sequence.phases || self.state.field.is_cut_short {
            self.end_turn()
        } else {
            None
        }
    }

    pub fn turn_card(&mut self, players: &mut [impl Commander; 2]) {
        let (game, deck) = (self.game, &mut self.state.deck);
        if deck.is_empty() {
            deck.extend(Card::deck(&game.rules));
        }
        if deck.is_empty() {
            return;
        }
        self.dice.of(Purpose::Sequence, Side::First).draw(deck, 1);
        let card = deck.swap_remove(0);
        let (name, side) = match card {
            Card::Tests(side) => ("morale", Some(game.scenario.named(side))),
            Card::BothTest => ("morale", None),
            Card::Melee => ("melee", None),
        };
        self.announce(Event::Card { card: name, side });
        match card {
            Card::Tests(side) => self.morale_card(&[side], players),
            Card::BothTest => {
                self.morale_card(&[self.state.first, self.state.first.enemy()], players)
            }
            Card::Melee => return self.fight_melees(players),
        }
        for contact in self.state.field.contacts.iter().filter(|_| !self.state.field.is_cut_short) {
            let [attacker, defender] =
                [contact.attacker, contact.defender].map(|unit| &game.scenario.units[unit]);
            self.observer.observe(&Event::NoMeleeCard {
                attacker,
                defender,
                is_fought: game.shared_rules().melee.guaranteed,
            });
        }
        if game.shared_rules().melee.guaranteed {
            self.fight_melees(players);
        }
    }

    #[inline(never)]
    fn end_turn(&mut self) -> Option<Outcome> {
        self.state.phase = None;
        self.umpire().end_turn();
        let (scenario, state, board) =
            (&self.game.scenario, &*self.state, self.state.board(self.game));
        for side in Side::BOTH {
            let held: i32 = state.factors[scenario.brigades_of(side)].iter().sum();
            board.announce_standing(
                side,
                (held.into(), "BF point"),
                |unit| state.entries(unit),
                self.observer,
            );
        }
        let outcome = board.verdict(None)?;
        for brigade in 0..scenario.brigades.len() {
            self.observer.observe(&Event::Left {
                brigade: scenario.command(brigade),
                points: state.factors[brigade],
            });
        }
        board.announce_result(&outcome, self.observer);
        Some(outcome)
    }
}
