//! Morale cards: the enemy picks who tests, and may advance when they fail.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::rules::Advancing;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, Unit};
use sandtable_ground::{Best, Length, Slots};

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// For one side, or for both.
    #[inline(never)]
    pub fn morale_card(&mut self, sides: &[Side], players: &mut [impl Commander; 2]) {
        let scenario = &*self.game.scenario;

        // 1. Everyone is picked before anyone tests.
        let mut is_picked = Slots::<bool>::default();
        sides
            .iter()
            .for_each(|&side| self.pick_testers(side, &mut is_picked, &mut players[side.enemy()]));

        // 2. The tests.
        let mut failures = [0; 2];
        for &side in sides {
            for unit in scenario.army(side).filter(|&unit| is_picked[unit]) {
                failures[side] += i32::from(!self.test(&scenario.units[unit], &mut players[side]));
            }
        }

        // 3. Advances, for the net failures.
        let Some(shaken) = Side::with_more(failures) else { return };
        let is_literal =
            sides.len() == 2 && self.game.shared_rules().morale.advancing == Advancing::More;
        let side = if is_literal { shaken } else { shaken.enemy() };
        let mut has_tried = Slots::<bool>::default();
        for _ in 0..failures[shaken] - failures[shaken.enemy()] {
            let (view, again) = (self.view(side), self.game.rules[side].morale.advances_again);
            let may_try = |brigade: BrigadeId| {
                (again || !has_tried[brigade]) && view.board().members(brigade).next().is_some()
            };
            let open = scenario
                .brigades_of(side)
                .filter(|&brigade| may_try(brigade) && !self.state.field.is_cut_short);
            let Some(brigade) = players[side]
                .advances(view, open.clone())
                .filter(|chosen| open.clone().any(|own| own == *chosen))
            else {
                return;
            };
            has_tried[brigade] = true;
            self.try_advance(side, brigade, &mut players[side]);
        }
    }

    fn pick_testers(
        &mut self,
        side: Side,
        is_picked: &mut Slots<bool>,
        enemy: &mut impl Commander,
    ) {
        let (scenario, units) = (&self.game.scenario, self.state.field.on_table(side) as i32);
        let roll = self.dice.of(Purpose::MoraleCards, side).roll(D100);
        let percent = self.game.rules[side].morale.testing.look_up(roll).0;
        let count = (units * percent + 99) / 100;
        self.announce(Event::Testing { side: scenario.named(side), roll, percent, units, count });

        let mut wanted = std::mem::take(&mut self.state.wanted);
        let view = self.view(side.enemy());
        wanted.clear();
        wanted.extend(view.board().units(side).map(|unit| (enemy.wants_tested(view, unit), unit)));
        for _ in 0..count {
            let mut most = Best::NONE;
            wanted.iter().enumerate().for_each(|(place, own)| most.offer(place, own.0));
            if let Some((place, _)) = most.found() {
                (wanted[place].0, is_picked[wanted[place].1]) = (f32::NEG_INFINITY, true);
            }
        }
        self.state.wanted = wanted;
    }

    /// Returns whether it passed.
    pub fn test(&mut self, unit: &Unit, owner: &mut impl Commander) -> bool {
        let (rules, sheet) = (&self.game.rules[unit.side], self.state.sheets[unit.id]);
        let (brigadier, inches) =
            (self.state.factors[unit.brigade], self.view(unit.side).inches_to_leader(unit.id));
        let level = sheet.factor * brigadier - inches;
        let roll = self.dice.for_unit(Purpose::Morale, unit.side.into(), unit.id).roll(D100);
        let (passed, crossed) =
            (roll <= level, self.game.rosters[usize::from(sheet.roster)].circles() - sheet.circles);
        self.announce(Event::Test {
            unit,
            factor: sheet.factor,
            brigadier,
            inches,
            level,
            roll,
            passed,
            crossed,
        });
        if !passed {
            self.suffer(unit, rules.morale.failure_loss, rules.morale.fall_back, owner);
        }
        passed
    }

    /// A unit that has failed a test or lost a melee loses a `percent` of a casualty roll, and falls
    /// back.
    pub fn suffer(
        &mut self,
        unit: &Unit,
        percent: i32,
        fall_back: Length,
        owner: &mut impl Commander,
    ) {
        let roll = self.dice.for_unit(Purpose::Damage, unit.side.into(), unit.id).roll(D100);
        let table = self.game.rules[unit.side].fire.table.look_up(roll).0;
        let circles = (table * percent + 99) / 100;
        self.announce(Event::Casualties { unit, roll, table, circles });
        self.take_loss(unit, circles, owner);
        if self.state.field.is_on_table(unit.id) {
            self.umpire().fall_back(unit, fall_back);
        }
    }

    fn try_advance(&mut self, side: Side, brigade: BrigadeId, player: &mut impl Commander) {
        let (scenario, rules) = (&*self.game.scenario, &self.game.rules[side].morale);
        let chance = rules.advance_chance * self.state.factors[brigade];
        let roll = self.dice.of(Purpose::Reaction, side).roll(D100);
        self.announce(Event::Advance {
            brigade: self.brigade(brigade),
            chance,
            roll,
            passed: roll <= chance,
        });
        if roll > chance {
            return;
        }
        for &unit in &scenario.brigades[brigade].units {
            if self.state.field.is_on_table(unit) {
                self.free_move(&scenario.units[unit], Pace::Unhindered(rules.advance), player);
            }
        }
        if let Some(goal) = player.station(self.view(side), brigade) {
            self.move_brigadier(brigade, goal, rules.advance);
        }
    }

    /// An advance or a breakthrough is a move or a charge that does not head back towards the unit's edge.
    pub fn free_move(&mut self, unit: &Unit, pace: Pace, player: &mut impl Commander) {
        let view = self.view(unit.side);
        let is_forward = |goal| !view.board().is_nearer_home(unit.id, goal);
        let wanted = player.free_move(view, unit.id, pace).filter(|&manoeuvre| match manoeuvre {
            Manoeuvre::March(goal, _) => is_forward(goal),
            Manoeuvre::Charge(target) => is_forward(view.board().place(target)),
            Manoeuvre::BackAway | Manoeuvre::Limber | Manoeuvre::Withdraw => false,
        });
        if let Some(manoeuvre) = wanted {
            self.manoeuvre(unit, manoeuvre, pace);
        }
    }
}
