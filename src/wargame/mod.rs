//! Rules of your own. Implement [`Wargame`] and [`register`](crate::register) it, and studies, the
//! commands, replays and the expert all work on it.
//!
//! ```
//! use sandtable::wargame::{Purpose, Rule, Setup, Side, Table, Wargame};
//!
//! const HIT_ON: Rule = Rule::stated("hit_on", 6, 1..=6, "The least roll of a d6 that hits.");
//!
//! /// Two duellists fire by turns.
//! #[derive(Clone)]
//! struct Duel {
//!     hit_on: [i32; 2],
//!     next: Option<Side>,
//!     is_hit: [bool; 2],
//! }
//!
//! impl Wargame for Duel {
//!     const NAME: &str = "duel";
//!     const CREDIT: &str = "Pistols at dawn";
//!     const SIDES: [&str; 2] = ["challenger", "rival"];
//!     const TURNS: u16 = 100;
//!     const RULES: &[Rule] = &[HIT_ON];
//!     type Order = &'static str;
//!
//!     fn set_up(setup: &Setup) -> Self {
//!         let hit_on = Side::BOTH.map(|side| setup.value(side, &HIT_ON));
//!         Self { hit_on, next: None, is_hit: [false; 2] }
//!     }
//!     fn begin_turn(&mut self, _: &mut Table<'_>) {
//!         self.next = Some(Side::First);
//!     }
//!     fn carry_out(&mut self, side: Side, _: Self::Order, table: &mut Table<'_>) {
//!         if table.roll(side, Purpose::Fire, 6) >= self.hit_on[side] {
//!             self.is_hit[side.enemy()] = true;
//!             table.note_destroyed(side.enemy());
//!         }
//!         self.next = (side == Side::First).then_some(Side::Second);
//!     }
//!     fn mover(&self) -> Option<Side> { self.next }
//!     fn orders(&self, _: Side) -> impl Iterator<Item = Self::Order> { ["fire"].into_iter() }
//!     fn regular(&self, _: Side) -> Self::Order { "fire" }
//!     fn units(&self, side: Side) -> usize { usize::from(!self.is_hit[side]) }
//!     fn idle(&self, _: Side) -> usize { 0 }
//!     fn points(&self, side: Side) -> u32 { self.is_hit[side.enemy()].into() }
//! }
//!
//! sandtable::register::<Duel>()?;
//! let study = sandtable::Study::open("duel", &[])?;
//! let wins = study.run().measure("baseline", "win_rate.challenger")?.expect("it was played");
//! assert!((wins.low..wins.high).contains(&(6.0 / 11.0)));
//! # Ok::<(), sandtable::Error>(())
//! ```

mod events;
mod game;
mod rule;
mod setup;
mod side;
mod system;
mod table;

use std::fmt::Display;

pub use rule::Rule;
pub use setup::Setup;
pub use side::Side;
pub(crate) use system::{Files, Plugged};
pub use table::{Purpose, Table};

/// One battle of a game for two sides in which nothing is hidden, and the rules that move it on.
///
/// A turn is [`begin_turn`](Self::begin_turn), and then an order from each
/// [`mover`](Self::mover) until there is none. A side that alone has [`units`](Self::units) wins at
/// once. After the last turn, or if neither has any, the side with more [`points`](Self::points) wins.
///
/// All chance must come from the [`Table`], or a battle will not replay.
///
/// # Panics
/// Playing panics if the game breaks its own word: if a mover has no orders, `regular` gives one
/// that is not among them, a turn does not end within 100,000 orders, or a side has more `units`
/// than it was set up with, or more `idle` than `units`.
pub trait Wargame: Clone + Send + Sync + 'static {
    /// Small letters, digits and hyphens. It names the system, its scenario and a study of it, and
    /// hides any built-in system or study of that name.
    const NAME: &str;
    /// The game in a line, with its author.
    const CREDIT: &str;
    /// What studies and results call the two sides.
    const SIDES: [&str; 2];
    /// From 1 to 1,000. A study can change it, as `scenario.turns`.
    const TURNS: u16;
    /// Every number that a study can change.
    const RULES: &[Rule];
    /// Up to 32 things that command points are spent on.
    const PURCHASES: &[&str] = &[];

    /// One choice of a player's. It displays as a replay is to show it.
    type Order: Copy + PartialEq + Display;

    /// The battle before its first turn. Every battle of a variant starts as a clone of it.
    fn set_up(setup: &Setup) -> Self;

    /// Does whatever comes before the turn's first order, such as dicing for who gives it.
    fn begin_turn(&mut self, table: &mut Table<'_>);

    /// Who gives the next order, or nobody once the turn is over.
    fn mover(&self) -> Option<Side>;

    /// Every order that the mover may give. The `random` player picks one. The `expert` tries them
    /// all, or 64 at random if there are more.
    fn orders(&self, side: Side) -> impl Iterator<Item = Self::Order>;

    /// The one that a club player would give.
    fn regular(&self, side: Side) -> Self::Order;

    /// Carries out one of the mover's orders, with all that follows from it.
    fn carry_out(&mut self, side: Side, order: Self::Order, table: &mut Table<'_>);

    /// How many the side has left, with those that have yet to arrive.
    fn units(&self, side: Side) -> usize;

    /// How many of those have done nothing in this turn.
    fn idle(&self, side: Side) -> usize;

    /// The side's victory points.
    fn points(&self, side: Side) -> u32;
}
