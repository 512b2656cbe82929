//! Rolling the dice, and giving them to units.

use super::battle::Battle;
use super::events::{Event, Use};
use super::players::Commander;
use super::rules::Activation;
use super::state::{Hand, Tray};
use super::view::View;
use crate::dice::{Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, UnitId};

/// A player's hold on its dice. Each order is paid for and carried out at once. One that the rules
/// do not allow, or that there is no die for, does nothing and returns false.
pub trait Orders {
    fn view(&self) -> View<'_>;
    fn manoeuvre(&mut self, unit: UnitId, manoeuvre: Manoeuvre) -> bool;
    fn fire(&mut self, unit: UnitId, target: UnitId) -> bool;
}

pub struct Assignment<'a, 'b, D, O> {
    pub battle: &'a mut Battle<'b, D, O>,
    pub side: Side,
}

impl From<Manoeuvre> for Use {
    #[inline(always)]
    fn from(manoeuvre: Manoeuvre) -> Self {
        if let Manoeuvre::Charge(_) = manoeuvre { Self::Charge } else { Self::Move }
    }
}

impl View<'_> {
    /// False if it is sure that no unit of the brigade could pay for one.
    #[inline(always)]
    pub fn may_have_a_move(self, brigade: BrigadeId) -> bool {
        !self.is_replying()
            && (self.tray(brigade).moves > 0 || self.rules().activation == Activation::Pips)
    }

    #[inline(always)]
    pub fn may_have_a_volley(self, brigade: BrigadeId) -> bool {
        let rules = self.rules();
        self.tray(brigade).fires > 0
            || rules.activation == Activation::Pips
            || !rules.dice.guns_compete
    }

    /// The dice or pips that it would take, if one of the side's units has them. A unit moves
    /// before it fires, and never in a reply.
    #[inline(always)]
    pub fn price(self, unit: UnitId, item: Use) -> Option<i32> {
        let (rules, hand, field) = (self.rules(), self.hand(unit), self.board().field);
        let is_a_move = matches!(item, Use::Move | Use::Charge);
        let is_ready = self.scenario().side_of(unit) == self.side
            && field.is_on_table(unit)
            && !field.is_cut_short;
        if !is_ready || (is_a_move && (self.is_replying() || hand.volleys > 0)) {
            return None;
        }
        let (price, held) = match (rules.activation, item) {
            (Activation::Pips, Use::Move) => (rules.pips.movement, hand.pips),
            (Activation::Pips, Use::Charge) => (rules.pips.charge, hand.pips),
            (Activation::Pips, _) => (rules.pips.fire, hand.pips),
            _ if if is_a_move { hand.moves } else { hand.volleys } >= rules.dice.of_each_kind => {
                return None;
            }
            _ if is_a_move => (1, self.tray(self.brigade_of(unit)).moves),
            _ => (
                i32::from(rules.dice.guns_compete || !self.board().outfit(unit).is_gun),
                self.tray(self.brigade_of(unit)).fires,
            ),
        };
        (price <= held).then_some(price)
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn roll_dice(&mut self, side: Side) {
        let (scenario, rules, state) =
            (&*self.game.scenario, &self.game.rules[side], &mut *self.state);
        // Only a replay looks at each die, so in a batch this stays empty.
        let mut rolls = Vec::new();
        for brigade in scenario.brigades_of(side) {
            let members = scenario.brigades[brigade]
                .units
                .iter()
                .copied()
                .filter(|&unit| state.field.is_on_table(unit));
            let units = members.clone().count() as i32;
            if units == 0 {
                continue;
            }
            let (dice, mut points) = (self.dice.for_unit(Purpose::Supply, side.into(), brigade), 0);
            rolls.clear();
            let mut roll = |faces| {
                let roll = dice.roll(faces);
                rolls.extend(O::READS_DETAIL.then_some(roll));
                roll
            };
            if rules.activation == Activation::Pips {
                for unit in members {
                    state.hands[unit].pips = roll(rules.pips.faces);
                    points += state.hands[unit].pips;
                }
            } else {
                points = rules.dice.each_brigade + rules.dice.each_unit * units;
                let moves = (0..points)
                    .filter(|_| roll(rules.dice.faces) <= rules.dice.move_up_to)
                    .count() as i32;
                state.trays[brigade] = Tray { moves, fires: points - moves };
            }
            let (Tray { moves, fires }, by) = (state.trays[brigade], rules.activation);
            self.observer.observe(&Event::Rolled {
                brigade: scenario.command(brigade),
                by,
                rolls: &rolls,
                moves,
                fires,
                points,
            });
        }
    }

    /// The side uses what it has rolled, and then the enemies that it hit test.
    #[inline(never)]
    pub fn assign_dice(&mut self, side: Side, players: &mut [impl Commander; 2]) {
        let scenario = &*self.game.scenario;
        players[side].take_stock(self.view(side));
        if side == self.state.active {
            self.state.board(self.game).announce_ideas(
                side,
                players[side].ideas(scenario),
                self.observer,
            );
        }
        for brigade in scenario.brigades_of(side) {
            players[side].assign(&mut Assignment { battle: self, side }, brigade);

            let Tray { moves, fires } = std::mem::take(&mut self.state.trays[brigade]);
            let pips = scenario.brigades[brigade]
                .units
                .iter()
                .map(|&unit| std::mem::take(&mut self.state.hands[unit]).pips);
            let (points, by) =
                (moves + fires + pips.sum::<i32>(), self.game.rules[side].activation);
            if points > 0 {
                self.announce(Event::Wasted { brigade: scenario.command(brigade), by, points });
            }
        }
        self.test_those_hit(side.enemy(), &mut players[side.enemy()]);
    }
}

impl<D: Dice, O: Observer> Assignment<'_, '_, D, O> {
    #[inline(always)]
    fn pay(&mut self, unit: UnitId, item: Use, points: i32, gained: i32) {
        let (game, state) = (self.battle.game, &mut *self.battle.state);
        let (unit, by) = (&game.scenario.units[unit], game.rules[self.side].activation);
        let (Hand { pips, moves, volleys, .. }, tray) =
            (&mut state.hands[unit.id], &mut state.trays[unit.brigade]);
        let (taken, dice) = if matches!(item, Use::Move | Use::Charge) {
            (moves, &mut tray.moves)
        } else {
            (volleys, &mut tray.fires)
        };
        *taken += 1;
        *if by == Activation::Pips { pips } else { dice } -= points;
        self.battle.announce(Event::Assigned { unit, by, item, points, gained });
    }
}

impl<D: Dice, O: Observer> Orders for Assignment<'_, '_, D, O> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        self.battle.view(self.side)
    }

    #[inline]
    fn manoeuvre(&mut self, unit: UnitId, manoeuvre: Manoeuvre) -> bool {
        let (view, units) = (self.view(), &self.battle.game.scenario.units);
        let (item, from) = (Use::from(manoeuvre), view.board().place(unit));
        let Some(price) = view.price(unit, item) else { return false };
        let is_made = self.battle.umpire().manoeuvre(&units[unit], manoeuvre, Pace::Own);
        if is_made {
            let is_a_march = matches!(manoeuvre, Manoeuvre::March(..));
            let inches = if is_a_march {
                from.distance(self.battle.state.field.place(unit)).inches() + 0.5
            } else {
                0.0
            };
            self.pay(unit, item, price, inches as i32);
        }
        is_made
    }

    #[inline]
    fn fire(&mut self, unit: UnitId, target: UnitId) -> bool {
        let view = self.view();
        let item = if view.is_replying() { Use::Reply } else { Use::Fire };
        let Some(price) = view.price(unit, item).filter(|_| view.can_fire_at(unit, target)) else {
            return false;
        };
        let big = self.battle.volley(unit, target);
        self.pay(unit, item, price, big);
        true
    }
}
