//! Skirmish, a tiny game that uses nothing but the public API. `docs/new-system.md` walks through it.

use std::fmt;

use sandtable::wargame::{Purpose, Rule, Setup, Side, Table, Wargame};

const REGIMENTS: Rule = Rule::stated("regiments", 3, 1..=9, "Those that a side starts with.");
const HIT_ON: Rule = Rule::stated("hit_on", 5, 1..=7, "The least roll of a d6 that marks a pip.");
const NERVE: Rule = Rule::ruling("nerve", 8, 0..=20, "A d6 and its pips must not come to more.");
const RALLY: Rule = Rule::stated("rally", 3, 0..=20, "The points that it costs to clear the pips.");

#[derive(Clone)]
pub struct Skirmish {
    armies: [Army; 2],
    /// Who has yet to give an order in this turn.
    waiting: [Option<Side>; 2],
}

/// Only its front regiment can be hit.
#[derive(Clone, Default)]
struct Army {
    hit_on: i32,
    nerve: i32,
    rally: u32,
    regiments: usize,
    routed: usize,
    pips: i32,
    points: u32,
    has_fired: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Fire,
    Rally,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Fire { "fire" } else { "rally" })
    }
}

impl Skirmish {
    /// Each regiment rolls to hit. If any does, the enemy's front regiment tests, and may rout.
    fn fire(&mut self, side: Side, table: &mut Table<'_>) {
        let rolls = (0..self.units(side)).map(|_| table.roll(side, Purpose::Fire, 6));
        let hits = rolls.filter(|&roll| roll >= self.armies[side].hit_on).count() as i32;
        self.armies[side].has_fired = true;
        if hits == 0 {
            return;
        }
        let (enemy, army) = (side.enemy(), &mut self.armies[side.enemy()]);
        army.pips += hits;
        table.say(format_args!("the pips on the enemy's front regiment rise to {}", army.pips));
        let passed = table.roll(enemy, Purpose::Morale, 6) + army.pips <= army.nerve;
        table.note_test(enemy, army.routed, passed);
        if !passed {
            (army.routed, army.pips) = (army.routed + 1, 0);
            table.note_rout(enemy);
        }
    }

    fn rally(&mut self, side: Side, table: &mut Table<'_>) {
        let army = &mut self.armies[side];
        (army.points, army.pips) = (army.points - army.rally, 0);
        table.note_purchase(side, "rally", army.rally);
    }

    fn can_rally(&self, side: Side) -> bool {
        self.armies[side].points >= self.armies[side].rally
    }
}

impl Wargame for Skirmish {
    const NAME: &str = "skirmish";
    const CREDIT: &str = "A firefight between two columns";
    const SIDES: [&str; 2] = ["north", "south"];
    const TURNS: u16 = 8;
    const RULES: &[Rule] = &[REGIMENTS, HIT_ON, NERVE, RALLY];
    const PURCHASES: &[&str] = &["rally"];

    type Order = Order;

    fn set_up(setup: &Setup) -> Self {
        let army = |side| Army {
            regiments: setup.value(side, &REGIMENTS) as usize,
            hit_on: setup.value(side, &HIT_ON),
            nerve: setup.value(side, &NERVE),
            rally: setup.value(side, &RALLY) as u32,
            ..Army::default()
        };
        Self { armies: Side::BOTH.map(army), waiting: [None; 2] }
    }

    fn begin_turn(&mut self, table: &mut Table<'_>) {
        for side in Side::BOTH {
            let (army, points) = (&mut self.armies[side], table.roll(side, Purpose::Supply, 2));
            (army.points, army.has_fired) = (army.points + points as u32, false);
            table.note_income(side, points as u32);
        }
        let first = Side::BOTH[table.roll(Side::First, Purpose::Sequence, 2) as usize - 1];
        self.waiting = [Some(first), Some(first.enemy())];
    }

    fn mover(&self) -> Option<Side> {
        self.waiting[0]
    }

    fn orders(&self, side: Side) -> impl Iterator<Item = Order> {
        [Order::Fire].into_iter().chain(self.can_rally(side).then_some(Order::Rally))
    }

    fn regular(&self, side: Side) -> Order {
        let is_shaky = self.armies[side].pips + 6 >= self.armies[side].nerve;
        if is_shaky && self.can_rally(side) { Order::Rally } else { Order::Fire }
    }

    fn carry_out(&mut self, side: Side, order: Order, table: &mut Table<'_>) {
        self.waiting = [self.waiting[1], None];
        match order {
            Order::Fire => self.fire(side, table),
            Order::Rally => self.rally(side, table),
        }
    }

    fn units(&self, side: Side) -> usize {
        self.armies[side].regiments - self.armies[side].routed
    }

    fn idle(&self, side: Side) -> usize {
        if self.armies[side].has_fired { 0 } else { self.units(side) }
    }

    fn points(&self, side: Side) -> u32 {
        self.armies[side.enemy()].routed as u32
    }
}
