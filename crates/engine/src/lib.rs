//! Plays any rulebook, with each instruction applied to 64 battles at once.
//!
//! [`compile`] lowers a rulebook and a [`Setup`] to a [`Program`], folding away whatever the
//! parameters settle. [`play`] keeps battles in a pool, queued by the phase that they need next,
//! and runs a phase for a batch of them in lanes. No lane reads another, so a battle is the same
//! in any company, at any width, and as a replay.

mod compile;
mod dice;
mod event;
mod extent;
mod facing;
mod field;
mod inputs;
mod lanes;
mod machine;
mod player;
mod pool;
mod position;
mod program;
mod setup;
mod word;

pub use compile::{Cause, Unused, compile, unused_parameters};
pub use dice::{Dice, battle_key, mix, named};
pub use event::{Datum, Event, Excess, Fact, Finished, Flow, Gait};
pub use field::{AWAY, Area, Bounds, Field, Goal, Places, Points, Terrain};
pub use inputs::{Inputs, Reader, Reading, Scale};
pub use lanes::{
    BLOCK, Column, Floats, GROUP, GROUPS, InstructionSet, LANES, Lanes, baseline, each_group,
    each_lane, for_groups, has_any, in_group, lanes_of, lanes_where, mask, transpose,
};
pub use player::{Alternative, Answer, Offer, Ordered, Overview, Player, Question, Script};
pub use pool::{Options, Start, play};
pub use position::Position;
pub use program::{Decision, DecisionOption, Input, Program, Segment, Supply};
pub use setup::{Brigade, Layout, Objective, Order, Posting, Retreat, Setup, Unit};

#[doc(hidden)]
pub use fearless_simd;
