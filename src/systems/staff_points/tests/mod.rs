//! The rules, a chapter to a file, played with scripted dice.

mod actions;
mod expert;
mod fire;
mod invariants;
mod knobs;
mod melee;
mod morale;
mod peeking;
mod players;
mod sampling;
mod sequence;
mod supply;
mod wants;

use super::actions::Orders;
use super::battle::Battle;
use super::game::Variant;
use super::morale::Occasion;
use super::players::Commander;
use super::rules::Rules;
use super::state::{Sheet, State};
use super::view::View;
use crate::dice::scripted::{Scripted, Step, cards, d10, d100};
use crate::engine::Side::{First as UNION, Second as CONFEDERATE};
use crate::engine::{Recorder, Setup, Side};
use crate::ground::Point;
use crate::input::{Cursor, Group, KeyPath, Node, Source, defaults, merge, parse_toml};
use crate::open_table::UnitId;

/// The 99th, which is the Union's first unit.
const BLUE: UnitId = 0;
/// The 311th, when the Union has only one unit.
const GREY: UnitId = 1;

const DUEL: &str = r#"
    [scenario]
    turns = 6
    table = { width = 48, depth = 48 }
    sides = [{ name = "union", edge = "north" }, { name = "confederate", edge = "south" }]
    units = [{ side = "union", name = "99th", x = 24, y = 29 }, { side = "confederate", name = "311th", x = 24, y = 19 }]
    [players]
    union = { tactics = "regular", spending = "balanced" }
    confederate = { tactics = "regular", spending = "balanced" }"#;

fn tree(text: &str) -> Node {
    parse_toml(&Source::new("test", text, "")).unwrap()
}

/// Two regiments ten inches apart, with `changes` to the `scenario`, the `players`, the `rules`,
/// or the `union_rules` alone.
fn game(changes: &str) -> Variant {
    let mut parameters = Vec::new();
    Rules::describe(&KeyPath::default().join("rules"), &mut parameters);
    let mut all = defaults(&parameters);
    [DUEL, changes].iter().for_each(|layer| merge(&mut all, &tree(layer)).unwrap());
    let mut union_rules = all.get("rules").unwrap().clone();
    all.get("union_rules").iter().for_each(|own| merge(&mut union_rules, own).unwrap());

    let at = |key| Cursor::new(&all, "").require(key).unwrap();
    let players = ["union", "confederate"].map(|side| at("players").require(side).unwrap());
    let setup = Setup {
        scenario: at("scenario"),
        rules: [Cursor::new(&union_rules, "rules"), at("rules")],
        players,
    };
    Variant::read(&setup, &mut Vec::new()).unwrap_or_else(|problem| panic!("{problem}"))
}

/// A `scenario.units` line, from each unit's side (`u` or `c`), place and further keys.
fn units(rows: &[(char, f64, f64, &str)]) -> String {
    let row = |(number, (side, x, y, more)): (usize, &(char, f64, f64, &str))| {
        let side = if *side == 'u' { "union" } else { "confederate" };
        format!(r#"{{ side = "{side}", name = "unit {number}", x = {x}, y = {y}, {more} }}"#)
    };
    format!(
        "scenario.units = [{}]\n",
        rows.iter().enumerate().map(row).collect::<Vec<_>>().join(", ")
    )
}

fn at(x: i32, y: i32) -> Point {
    Point { x: x * 100, y: y * 100 }
}

/// A battle in its first turn, for a test to arrange as it likes.
struct Tabletop {
    game: Variant,
    state: State,
    log: Recorder,
}

impl Tabletop {
    fn new(changes: &str) -> Self {
        let mut table = Self::before_the_first_turn(changes);
        table.state.turn = 1;
        table
    }

    fn before_the_first_turn(changes: &str) -> Self {
        let game = game(changes);
        Self { state: State::new(&game), game, log: Recorder::default() }
    }

    /// Every one of `dice` must be used, and no more.
    fn play<T>(
        &mut self,
        dice: impl IntoIterator<Item = Step>,
        part: impl FnOnce(&mut Battle<'_, Scripted, Recorder>) -> T,
    ) -> T {
        part(&mut Battle {
            game: &self.game,
            state: &mut self.state,
            dice: &mut Scripted::new(dice),
            observer: &mut self.log,
        })
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game.armies[side], &self.state)
    }

    fn mark(&mut self, unit: UnitId, level: i32, pips: i32) {
        self.state.sheets[unit] = Sheet { level, pips, ..Sheet::default() };
    }

    fn level_and_pips(&self, unit: UnitId) -> (i32, i32) {
        (self.state.sheets[unit].level, self.state.sheets[unit].pips)
    }

    fn place(&self, unit: UnitId) -> Point {
        self.state.field.place(unit)
    }

    fn is_on_table(&self, unit: UnitId) -> bool {
        self.state.field.is_on_table(unit)
    }

    fn events(&self, kind: &str) -> Vec<&serde_json::Value> {
        self.log.0.iter().map(|entry| &entry.data).filter(|data| data["event"] == kind).collect()
    }
}

/// A player who asks for just what the test says.
#[derive(Clone, Copy, Default)]
struct Puppet {
    buy_offs: i32,
    boosts: i32,
    mends_after_resupply: bool,
    /// Every unit that can charges this one.
    charges: Option<UnitId>,
}

impl Commander for Puppet {
    fn command(&mut self, orders: &mut impl Orders) {
        while let (Some(_), Some(target)) = (orders.next_unit(), self.charges) {
            orders.charge(target);
        }
    }

    fn mends_after_resupply(&mut self, _: View<'_>, _: UnitId) -> bool {
        self.mends_after_resupply
    }

    fn buy_offs(&mut self, _: View<'_>, _: UnitId, _: Occasion) -> i32 {
        self.buy_offs
    }

    fn boosts(&mut self, _: View<'_>, _: UnitId, _: i32, _: Occasion) -> i32 {
        self.boosts
    }
}

const PASSIVE: Puppet =
    Puppet { buy_offs: 0, boosts: 0, mends_after_resupply: false, charges: None };

/// Gives the Union's first unit its orders, on a move-or-fire card.
macro_rules! command {
    ($table:expr, $dice:expr, |$orders:ident| $body:expr) => {
        command!($table, UNION, $dice, |$orders| $body)
    };
    ($table:expr, $side:expr, $dice:expr, |$orders:ident| $body:expr) => {
        $table.play($dice, |battle| {
            let mut $orders = battle.move_or_fire($side);
            $orders.next_unit().unwrap();
            $body
        })
    };
}
use command;
