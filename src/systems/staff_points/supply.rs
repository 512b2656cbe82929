//! The resupply card.

use super::battle::Battle;
use super::events::Event;
use super::game::Brigade;
use super::players::Commander;
use super::rules::{Supply, SupplyBand, SupplyCounts};
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::Field;

impl Supply {
    /// The units for which a brigade draws points.
    pub fn units_counted(&self, brigade: &Brigade, field: &Field) -> usize {
        match self.counts {
            SupplyCounts::OnTable => {
                brigade.units.iter().filter(|&&unit| field.is_on_table(unit)).count()
            }
            SupplyCounts::Starting => {
                brigade.units.iter().filter(|&&unit| field.takes_part(unit)).count()
            }
        }
    }

    /// What a band of the table gives a brigade of so many units.
    pub fn points(&self, band: &SupplyBand, units: i64) -> i64 {
        if units == 0 && !self.plus_when_empty {
            return 0;
        }
        (band.per_unit.times_rounded_up(units) + i64::from(band.plus)).max(0)
    }

    /// Of the points that one roll brings a brigade of so many units.
    pub fn mean_and_variance(&self, units: i64) -> (f64, f64) {
        let (sum, squares) = self.table.faces(0).fold((0, 0), |(sum, squares), (band, faces)| {
            let (points, faces) = (self.points(band, units), i64::from(faces));
            (sum + faces * points, squares + faces * points * points)
        });
        let faces = i64::from(D100);
        (sum as f64 / faces as f64, (faces * squares - sum * sum) as f64 / (faces * faces) as f64)
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn resupply(&mut self, players: &mut [impl Commander; 2]) {
        let game = self.game;
        // Brigades that share a pool all roll before any of it is spent.
        for pool in game.brigades.chunk_by(|a, b| a.account == b.account) {
            pool.iter().for_each(|brigade| self.roll_supply(brigade));
            let (side, first_unit) = (pool[0].side, pool[0].units[0]);
            if game.rules(side).morale.mend_at_resupply
                && players[side].mends_after_resupply(self.view(side), first_unit)
            {
                for &unit in pool.iter().flat_map(|brigade| &brigade.units) {
                    if self.state.field.is_on_table(unit) {
                        self.mend_after_resupply(&game.scenario.units[unit], &mut players[side]);
                    }
                }
            }
        }
    }

    /// A brigade with nobody left still rolls, so that the others' dice stay paired between
    /// variants.
    fn roll_supply(&mut self, brigade: &Brigade) {
        let rules = &self.game.rules(brigade.side).supply;
        let units = rules.units_counted(brigade, &self.state.field);
        let roll = self.dice.of(Purpose::Supply, brigade.side).roll(D100);
        let band = rules.table.look_up(roll);
        let received = rules.points(band, units as i64);

        let purse = &mut self.state.purses[brigade.account];
        let kept = rules.cap.map_or(received, |cap| received.min((i64::from(cap) - *purse).max(0)));
        *purse += kept;
        let (held, scenario) = (*purse, &self.game.scenario);
        self.announce(Event::Supply {
            side: scenario.named(brigade.side),
            brigade: &scenario.brigades[scenario.units[brigade.units[0]].brigade].name,
            account: brigade.account,
            roll,
            units,
            per_unit: band.per_unit.to_f64(),
            plus: band.plus,
            received,
            forfeited: received - kept,
            held,
            income: brigade.incomes[units],
            holder: &self.game.accounts[brigade.account].name,
        });
    }
}
