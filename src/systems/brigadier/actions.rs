//! The move-or-fire phase: brigade by brigade, one action for each unit, or two after a gamble.

use super::battle::Battle;
use super::events::Event;
use super::fire::Shot;
use super::players::Commander;
use super::view::View;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, Unit};
use sandtable_ground::{Length, Point};

/// A player's hold on one unit. Each order is carried out at once. One that the rules do not allow
/// does nothing, and returns false.
pub trait Orders {
    fn view(&self) -> View<'_>;

    /// Those that the unit has left.
    fn actions(&self) -> i32;

    /// It never fires twice.
    fn may_fire(&self) -> bool;

    fn manoeuvre(&mut self, manoeuvre: Manoeuvre) -> bool;

    /// If it `stands` to fire, that takes two actions and earns the bonus.
    fn fire(&mut self, shot: Shot, stands: bool) -> bool;
}

pub struct Activation<'a, 'b, D, O, C> {
    battle: &'a mut Battle<'b, D, O>,
    /// Who says how its units take their losses.
    enemy: &'a mut C,
    unit: &'a Unit,
    actions: i32,
    has_fired: bool,
}

impl View<'_> {
    /// The chance of a second action, and the inches to the furthest unit.
    #[inline]
    pub fn second_action(self, own_brigade: BrigadeId) -> (i32, i32) {
        let (board, leader) = (self.board(), self.leader(own_brigade).place);
        let furthest = board
            .members(own_brigade)
            .max_by_key(|&unit| board.place(unit).distance_squared(leader));
        let inches = furthest.map_or(0, |unit| self.inches_to_leader(unit));
        (self.rules().second_action.chance * self.factor(own_brigade) - inches, inches)
    }
}

impl<'b, D: Dice, O: Observer> Battle<'b, D, O> {
    #[inline(never)]
    pub fn move_or_fire(&mut self, side: Side, players: &mut [impl Commander; 2]) {
        let (scenario, (player, enemy)) = (&*self.game.scenario, side.own_first(players));
        player.take_stock(self.view(side));
        self.state.board(self.game).announce_ideas(side, player.ideas(scenario), self.observer);
        for brigade in scenario.brigades_of(side) {
            if self.state.field.is_cut_short
                || self.state.board(self.game).members(brigade).next().is_none()
            {
                continue;
            }
            let actions = self.count_actions(side, brigade, player);
            if actions == 0 {
                continue;
            }
            for &unit in &scenario.brigades[brigade].units {
                if self.state.field.is_on_table(unit) && !self.state.field.is_cut_short {
                    player.command(&mut self.activate(&scenario.units[unit], actions, enemy), unit);
                }
            }
            self.ride(side, brigade, actions, player);
        }
    }

    #[inline(always)]
    pub fn activate<'a, C>(
        &'a mut self,
        unit: &'a Unit,
        actions: i32,
        enemy: &'a mut C,
    ) -> Activation<'a, 'b, D, O, C> {
        self.state.clock += 1;
        Activation { battle: self, enemy, unit, actions, has_fired: false }
    }

    /// One, unless the brigade tries for two.
    #[inline]
    fn count_actions(
        &mut self,
        side: Side,
        brigade: BrigadeId,
        player: &mut impl Commander,
    ) -> i32 {
        let (rules, view) = (&self.game.rules[side].second_action, self.view(side));
        let (chance, inches) = view.second_action(brigade);
        if !(rules.allowed && player.gambles(view, brigade, chance)) {
            return 1;
        }
        let roll = self.dice.for_unit(Purpose::Supply, side.into(), brigade).roll(D100);
        let actions = if roll <= chance { 2 } else { rules.after_failure };
        let factor = self.state.factors[brigade];
        self.announce(Event::SecondAction {
            brigade: self.brigade(brigade),
            factor,
            inches,
            chance,
            roll,
            actions,
        });
        actions
    }

    /// The brigadier moves after his units.
    #[inline]
    fn ride(&mut self, side: Side, brigade: BrigadeId, actions: i32, player: &mut impl Commander) {
        let allowance = self.game.rules[side].brigadier.movement * actions;
        if let Some(goal) = player.station(self.view(side), brigade) {
            self.move_brigadier(brigade, goal, allowance);
        }
    }

    #[inline]
    pub fn move_brigadier(&mut self, brigade: BrigadeId, goal: Point, allowance: Length) {
        let (scenario, leader) = (&self.game.scenario, &mut self.state.leaders[brigade]);
        let (from, goal) = (leader.place, scenario.table.nearest(goal));
        let to = if from.is_within(allowance, goal) { goal } else { from.towards(goal, allowance) };
        if to != from && !leader.is_lost {
            leader.place = to;
            self.announce(Event::Ride {
                brigade: scenario.command(brigade),
                to,
                marker: scenario.units.len() + brigade,
            });
        }
    }

    /// Makes a manoeuvre if the table allows it, and returns whether it did.
    #[inline]
    pub fn manoeuvre(&mut self, unit: &Unit, manoeuvre: Manoeuvre, pace: Pace) -> bool {
        if !self.umpire().manoeuvre(unit, manoeuvre, pace) {
            return false;
        }
        self.state.clock += 1;
        match manoeuvre {
            Manoeuvre::Charge(_) => self.announce(Event::Contact { unit }),
            Manoeuvre::BackAway => self.announce(Event::BackedAway { unit }),
            _ => {}
        }
        true
    }
}

impl<D: Dice, O: Observer, C: Commander> Orders for Activation<'_, '_, D, O, C> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        self.battle.view(self.unit.side)
    }

    #[inline(always)]
    fn actions(&self) -> i32 {
        let field = &self.battle.state.field;
        if field.is_cut_short || !field.is_on_table(self.unit.id) { 0 } else { self.actions }
    }

    #[inline(always)]
    fn may_fire(&self) -> bool {
        !self.has_fired && self.actions() > 0
    }

    #[inline(always)]
    fn manoeuvre(&mut self, manoeuvre: Manoeuvre) -> bool {
        let is_made = self.actions() > 0 && self.battle.manoeuvre(self.unit, manoeuvre, Pace::Own);
        self.actions -= i32::from(is_made);
        is_made
    }

    #[inline(always)]
    fn fire(&mut self, shot: Shot, stands: bool) -> bool {
        let needed = 1 + i32::from(stands);
        if !self.may_fire()
            || self.actions < needed
            || !shot.is_current_for(self.unit.id, self.view())
        {
            return false;
        }
        (self.actions, self.has_fired) = (self.actions - needed, true);
        self.battle.volley(self.unit, shot, stands, self.enemy);
        true
    }
}
