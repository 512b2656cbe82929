//! The turn: one pass through a freshly shuffled deck, and what is settled at its end.

use super::battle::Battle;
use super::events::{Event, Named};
use super::game::Variant;
use super::players::{Commander, Idea};
use super::rules::Rules;
use super::state::State;
use crate::dice::{Dice, Purpose, Roll};
use crate::engine::{DRAW, Observer, Outcome, Side};
use crate::ground::Length;
use crate::open_table::Points;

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
                self.announce_ideas(side, players[side].ideas());
            }
            match card {
                Card::MoveOrFire(side) => players[side].command(&mut self.move_or_fire(side)),
                Card::Morale(side) => self.test_morale(side, &mut players[side]),
                Card::Resupply => self.resupply(players),
            }
            self.fight_melees_due_by(self.state.clock, players);
        }
        let turn_is_over =
            self.state.cards_turned == self.state.deck.len() || self.state.is_cut_short;
        if turn_is_over { self.end_turn(players) } else { None }
    }

    #[inline(never)]
    fn begin_turn(&mut self) {
        let (game, state) = (self.game, &mut *self.state);
        state.turn += 1;
        (state.cards_turned, state.is_mid_turn) = (0, true);
        state.deck.copy_from_slice(&game.deck);
        self.dice.of(Purpose::Sequence, Side::First).draw(&mut state.deck, game.deck.len());
        state.troops[0..game.scenario.units.len()]
            .iter_mut()
            .for_each(|troops| troops.acted_this_turn = troops.in_contact);

        let turn = state.turn;
        self.announce(Event::Turn { turn });
        if Side::BOTH.iter().any(|&side| self.state.field.to_arrive(side) > 0) {
            for unit in &game.scenario.units {
                if let Some(at) = self.state.field.arrive(
                    &game.scenario,
                    &game.rules(unit.side).table,
                    unit,
                    turn,
                ) {
                    self.announce(Event::Arrival { unit, at });
                }
            }
            self.check_field();
        }
    }

    fn announce_card(&mut self, card: Card) {
        let (name, side) = match card {
            Card::MoveOrFire(side) => ("move or fire", Some(side)),
            Card::Morale(side) => ("morale test", Some(side)),
            Card::Resupply => ("resupply", None),
        };
        let side = side.map(|side| Named::side(self.game, side));
        self.announce(Event::Card { number: self.state.cards_turned, side, card: name });
    }

    fn announce_ideas(&mut self, side: Side, ideas: &[Idea]) {
        for idea in ideas {
            let idea = &idea.in_words(self.game);
            self.announce(Event::Idea { side: Named::side(self.game, side), idea });
        }
    }

    #[inline(never)]
    fn end_turn(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        let (game, turn) = (self.game, self.state.turn);
        let (scenario, rules) = (&game.scenario, game.shared_rules());

        self.state.is_mid_turn = false;

        // 1. Melees that cannot wait for the next card.
        if !rules.melee.waits_across_turns || (turn == scenario.turns && rules.melee.fought_out) {
            self.fight_melees_due_by(u32::MAX, players);
        }

        // 2. Objectives change hands.
        self.announce(Event::TurnEnd { turn });
        let played_out = !self.state.is_cut_short;
        for (position, objective) in scenario.objectives.iter().enumerate().filter(|_| played_out) {
            if let Some(side) = self.state.field.settle_objective(scenario, position) {
                self.announce(Event::Captured {
                    objective: &objective.name,
                    side: Named::side(game, side),
                });
            }
        }

        // 3. Has anyone won?
        let points = Side::BOTH.map(|side| self.state.points(game, side));
        Side::BOTH.into_iter().for_each(|side| self.announce_standing(side, points[side]));
        let points = points.map(Points::total);
        let (winner, reason) =
            rules.victory.verdict(scenario, &self.state.field, turn, played_out, points)?;

        for (account, holder) in game.accounts.iter().enumerate() {
            let (side, points) = (Named::side(game, holder.side), self.state.purses[account]);
            self.announce(Event::Unspent { side, brigade: &holder.name, account, points });
        }
        let named_winner = winner.map_or(DRAW, |side| &scenario.sides[side]);
        self.announce(Event::Result {
            winner: named_winner,
            reason,
            turns: turn,
            sides: &scenario.sides,
            points,
        });
        Some(Outcome { winner, reason: reason as u8, turns: turn, points })
    }

    fn announce_standing(&mut self, side: Side, points: Points) {
        let (game, state) = (self.game, &*self.state);
        let on_table = || game.scenario.army(side).filter(|&unit| state.field.is_on_table(unit));
        let purses = game
            .accounts
            .iter()
            .zip(&state.purses[0..game.accounts.len()])
            .filter(|(account, _)| account.side == side);
        self.observer.observe(&Event::Standing {
            side: Named::side(game, side),
            units: state.field.on_table(side),
            idle: on_table().filter(|&unit| !state.troops[unit].acted_this_turn).count(),
            staff_points: purses.map(|(_, purse)| purse).sum(),
            points,
        });
        if O::READS_DETAIL {
            for unit in on_table() {
                let (troops, sheet) = (state.troops[unit], state.sheets[unit]);
                self.observer.observe(&Event::Sheet {
                    unit: &game.scenario.units[unit],
                    at: state.field.place(unit),
                    figures: troops.figures,
                    hits: troops.hits,
                    pips: sheet.pips,
                    level: sheet.level,
                });
            }
        }
    }
}

/// The table as it stands before the first card.
pub fn announce_set_up<O: Observer>(game: &Variant, state: &State, observer: &mut O) {
    let scenario = &game.scenario;
    if O::READS_DETAIL {
        let corner = scenario.grounds[Side::First].table.max;
        observer.observe(&Event::Table {
            width: Length(corner.x),
            depth: Length(corner.y),
            turns: scenario.turns,
        });
        for terrain in &scenario.terrain {
            observer.observe(&Event::Terrain {
                name: &terrain.name,
                kind: &terrain.kind,
                from: terrain.area.min,
                to: terrain.area.max,
            });
        }
        for objective in &scenario.objectives {
            let [owner, wins_for] = [objective.owner, objective.wins_for]
                .map(|side| side.map(|side| Named::side(game, side)));
            let (name, at, radius, value) =
                (&objective.name, objective.at, objective.radius, objective.value);
            observer.observe(&Event::Objective { name, at, radius, value, owner, wins_for });
        }
        for side in Side::BOTH {
            let (player, edge) = (&game.strategies[side], scenario.edges[side]);
            observer.observe(&Event::Army {
                side: Named::side(game, side),
                edge,
                tactics: player.tactics,
                spending: player.spending,
            });
            for unit in &scenario.units[scenario.army(side)] {
                let profile = game.profile(unit.id);
                observer.observe(&Event::Unit {
                    unit,
                    brigade: &unit.brigade,
                    arm: unit.arm,
                    figures: profile.figures,
                    level: profile.level,
                    at: unit.start,
                    limbered: unit.limbered,
                    arrives: unit.arrives,
                });
            }
        }
    }
    for (account, holder) in game.accounts.iter().enumerate() {
        let points = state.purses[account];
        observer.observe(&Event::Opening {
            side: Named::side(game, holder.side),
            brigade: &holder.name,
            account,
            points,
        });
    }
}
