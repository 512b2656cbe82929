//! Losses fall on the brigadier: through failed tests, and through the markers that survive the
//! end of a half-bound.

use super::battle::Battle;
use super::events::{Cause, Event};
use super::players::Commander;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Loss, Observer, Side};
use crate::open_table::{BrigadeId, Unit};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// After a fire phase.
    #[inline]
    pub fn test_those_hit(&mut self, side: Side, owner: &mut impl Commander) {
        let (scenario, rules) = (&*self.game.scenario, &self.game.rules[side].morale);
        for unit in scenario.army(side) {
            if self.state.hands[unit].hits == 0 {
                continue;
            }
            let (hits, unit) =
                (std::mem::take(&mut self.state.hands[unit].hits), &scenario.units[unit]);
            for _ in 0..if rules.once_a_phase { hits.min(1) } else { hits } {
                if self.state.field.is_cut_short
                    || !self.state.field.is_on_table(unit.id)
                    || !self.test(unit, owner)
                {
                    break;
                }
            }
        }
    }

    /// Returns whether it passed.
    #[inline]
    pub fn test(&mut self, unit: &Unit, owner: &mut impl Commander) -> bool {
        let (rules, efficiency) =
            (&self.game.rules[unit.side].morale, self.state.efficiency(unit.brigade));
        let (plain, reserve) = (rules.times * efficiency, self.state.reserves[unit.side]);
        let added = if reserve > 0 {
            owner.adds(self.view(unit.side), unit.id, plain).clamp(0, reserve)
        } else {
            0
        };
        self.state.reserves[unit.side] -= added;

        let level = plain + added * rules.reserve_worth;
        let roll = self.dice.for_unit(Purpose::Morale, unit.side.into(), unit.id).roll(D100);
        let passed = roll <= level;
        self.announce(Event::Test {
            unit,
            efficiency,
            added,
            reserve: reserve - added,
            level,
            roll,
            passed,
            was_saved: passed && roll > plain,
        });
        if !passed {
            self.lose_efficiency(unit.brigade, rules.failure_cost, Cause::Failure);
            if self.state.field.is_on_table(unit.id) {
                self.umpire().fall_back(unit, rules.fall_back);
            }
        }
        passed
    }

    /// Each little d becomes a big D or vanishes, and then each big D costs EP or vanishes.
    #[inline(never)]
    pub fn filter_damage(&mut self) {
        let scenario = &*self.game.scenario;
        // Only a replay looks at each die, so in a batch these stay empty.
        let mut rolls = [Vec::new(), Vec::new()];
        for (brigade, own) in scenario.brigades.iter().enumerate() {
            let (rules, record) =
                (&self.game.rules[own.side].efficiency, &mut self.state.records[brigade]);
            let (big, little) =
                (std::mem::take(&mut record.big), std::mem::take(&mut record.little));
            if big + little == 0 || self.state.board(self.game).members(brigade).next().is_none() {
                continue;
            }
            let dice = self.dice.for_unit(Purpose::Damage, own.side.into(), brigade);
            let mut survivors = |markers: i32, chance: i32, rolls: &mut Vec<i32>| {
                rolls.clear();
                let each = (0..markers)
                    .map(|_| dice.roll(D100))
                    .inspect(|&roll| rolls.extend(O::READS_DETAIL.then_some(roll)));
                each.filter(|&roll| roll <= chance).count() as i32
            };
            let grown = survivors(little, rules.little_chance, &mut rolls[0]);
            let telling = survivors(big + grown, rules.big_chance, &mut rolls[1]);
            let [little_rolls, big_rolls] = &rolls;
            self.announce(Event::Filter {
                brigade: scenario.command(brigade),
                little_rolls,
                grown,
                big_rolls,
                telling,
            });
            self.lose_efficiency(brigade, telling.saturating_mul(rules.big_cost), Cause::Markers);
        }
    }

    /// At 0 the whole brigade leaves the field, with any of it that has yet to arrive.
    #[inline]
    fn lose_efficiency(&mut self, brigade: BrigadeId, points: i32, cause: Cause) {
        let (scenario, points) = (&*self.game.scenario, points.min(self.state.efficiency(brigade)));
        if points == 0 {
            return;
        }
        self.state.records[brigade].lost += points;
        let left = self.state.efficiency(brigade);
        self.announce(Event::Lost { brigade: scenario.command(brigade), cause, points, left });
        if left == 0 {
            let enemy = scenario.brigades[brigade].side.enemy();
            self.state.records[brigade].is_broken = true;
            self.state.field.scored[enemy] +=
                self.game.rules[enemy].efficiency.victory_points as u32;
            for &unit in &scenario.brigades[brigade].units {
                if self.state.field.is_on_table(unit) || self.state.field.is_to_arrive(unit) {
                    self.umpire().remove(&scenario.units[unit], Loss::Routed);
                }
            }
        }
    }
}
