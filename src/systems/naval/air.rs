//! Air strikes and flak.

use super::battle::Battle;
use super::events::{Cause, Event};
use super::players::Commander;
use super::rules::{Air, MOST_AIR_DICE};
use super::view::View;
use crate::dice::{D6, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::grid::{Area, Square, UnitId};

impl Air {
    /// The dice that a squadron needs to fly so far, if it can.
    #[inline]
    pub fn price(&self, distance: i32) -> Option<i32> {
        (distance <= self.range + self.further).then_some(1 + i32::from(distance > self.range))
    }
}

impl View<'_> {
    /// Where the side's squadrons can fly from.
    #[inline]
    pub fn decks(self) -> impl Iterator<Item = Area> + Clone {
        let carriers =
            self.fleet().carriers.iter().copied().filter(move |&ship| self.is_afloat(ship));
        self.fleet()
            .airbase
            .into_iter()
            .chain(carriers.map(move |ship| self.status(ship).at.into()))
    }

    /// The dice that each squadron needs to reach an enemy, and where it would fly from.
    #[inline]
    pub fn sortie(self, enemy: UnitId) -> Option<(i32, Area)> {
        let at = self.status(enemy).at.into();
        let deck = self.decks().min_by_key(|deck| deck.distance(at))?;
        let price = self
            .rules()
            .air
            .price(deck.distance(at))
            .filter(|_| self.board().side_of(enemy) != self.side)?;
        Some((price, deck))
    }

    /// The side's ships that can fire at a strike on an area.
    #[inline]
    pub fn screen(self, at: Square) -> impl Iterator<Item = UnitId> {
        self.ships()
            .filter(move |&ship| self.status(ship).at.distance(at) <= self.rules().flak.range)
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn air_phase(&mut self, side: Side, players: &mut [impl Commander; 2]) {
        let (rules, board) = (&self.game.rules[side].air, &self.game.board);
        if rules.dice == 0 || self.view(side).decks().next().is_none() {
            return;
        }
        let mut rolls = [0; MOST_AIR_DICE as usize];
        let rolls = &mut rolls[..rules.dice as usize];
        rolls.fill_with(|| self.dice.of(Purpose::Reaction, side).roll(D6));
        let flying = rolls.iter().filter(|&&roll| roll >= rules.flies_on).count() as i32;
        self.announce(Event::AirDice { side: board.named(side), rolls, flying });

        // 1. Every squadron is placed before any flak is fired.
        let mut left = flying;
        while let Some((target, wanted)) =
            (left > 0).then(|| players[side].strike(self.view(side), left)).flatten()
        {
            let Some((price, deck)) = self.view(side).sortie(target) else { break };
            let squadrons = wanted.min(left / price);
            if squadrons < 1 {
                break;
            }
            left -= squadrons * price;
            let status = &mut self.state.ships[target];
            status.tally.squadrons += squadrons as u8;
            let at = status.at;
            self.announce(Event::Strike {
                side: board.named(side),
                target: self.token(target),
                from: deck,
                at,
                squadrons,
                dice: squadrons * price,
            });
        }
        self.announce(Event::Grounded {
            side: board.named(side),
            dice: rules.dice - flying + left,
        });

        // 2. All the flak is fired before any bomb falls.
        let (mut strikes, mut count) = ([(0, 0, 0); MOST_AIR_DICE as usize], 0);
        for target in board.army(side.enemy()) {
            let squadrons = std::mem::take(&mut self.state.ships[target].tally.squadrons);
            if squadrons > 0 {
                strikes[count] = (target, squadrons.into(), self.flak(target));
                count += 1;
            }
        }
        board.army(side.enemy()).for_each(|ship| self.state.ships[ship].tally.has_fired = false);

        // 3. The bombs, target by target.
        for &(target, squadrons, hits) in &strikes[..count] {
            if !self.view(side).is_over() {
                self.bomb(target, squadrons, hits, &mut players[side.enemy()]);
            }
        }
    }

    /// Returns the hits on the strike at a ship.
    pub fn flak(&mut self, target: UnitId) -> i32 {
        let (target, mut hits, mut dice) = (self.token(target), 0, 0);
        let (side, rules, at) =
            (target.side, &self.game.rules[target.side].flak, self.state.ships[target.id].at);
        // Only a replay looks at each die, so in a batch this stays empty.
        let mut rolls = Vec::new();
        for ship in self.game.board.army(side) {
            let status = &mut self.state.ships[ship];
            if status.at.distance(at) > rules.range
                || (rules.once_a_phase && std::mem::replace(&mut status.tally.has_fired, true))
            {
                continue;
            }
            let own = self.dice.for_unit(Purpose::Fire, side.into(), ship);
            for roll in (0..self.game.ships[ship].class.flak).map(|_| own.roll(D6)) {
                rolls.extend(O::READS_DETAIL.then_some(roll));
                (dice, hits) = (dice + 1, hits + i32::from(roll >= rules.hits_on));
            }
        }
        self.announce(Event::Flak { target, rolls: &rolls, dice, hits });
        hits
    }

    pub fn bomb(
        &mut self,
        target: UnitId,
        squadrons: usize,
        mut hits: i32,
        defender: &mut impl Commander,
    ) {
        let target = self.token(target);
        let side = target.side;
        let mut shares = [0; MOST_AIR_DICE as usize];
        let shares = &mut shares[..squadrons];
        defender.share_flak(self.view(side), target.id, hits, shares);
        for &mut wanted in shares {
            let share = wanted.clamp(0, hits);
            hits -= share;
            let roll = self.dice.for_unit(Purpose::Damage, side.into(), target.id).roll(D6);
            self.announce(Event::Squadron { target, hits: share, roll, turns_back: roll <= share });
            if roll > share {
                self.damage(target.id, self.game.ships[target.id].class.air_damage, Cause::Air);
            }
            if self.state.ships[target.id].hull == 0 {
                return;
            }
        }
    }
}
