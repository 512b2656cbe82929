//! What the engine asks of a player, and what it lets a player see.

use std::sync::Arc;

use crate::lanes::{Floats, LANES, Lanes};
use crate::{Decision, Dice, Field, Finished, Inputs, Layout, Order, Places, Position, Program};

/// Plays both sides of every battle in the pool. A battle keeps its `seat` while it lasts.
pub trait Player {
    /// Whether it wants [`Self::survey`] before this segment of the program.
    fn surveys(&self, _segment: usize) -> bool {
        false
    }

    /// Sees whole battles, secrets too, as a critic in training must. Returns the lanes whose
    /// battles it has no more use for.
    fn survey(&mut self, _overview: &dyn Overview) -> Lanes {
        0
    }

    fn begin(&mut self, _seat: usize, _number: u64) {}

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer);

    /// Chooses again in `lanes`, where the route that it chose leads nowhere.
    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer);

    /// The last answer stands.
    fn confirm(&mut self, _question: &Question<'_>) {}

    fn end(&mut self, _seat: usize, _battle: &Finished<'_>) {}

    /// What takes the place of the dice, in a test of a rulebook.
    fn script(&mut self) -> Option<&mut dyn Script> {
        None
    }
}

/// Says how the dice and the cards fall, for a battle that is played alone.
pub trait Script {
    fn roll(&mut self, faces: u64) -> u64;

    /// Brings `count` cards to the front, in the order drawn.
    fn draw(&mut self, cards: &mut [u8], count: usize);

    /// Which of those that are `left` is turned. Each is its place in the rulebook's deck, and its side.
    fn turn_card(&mut self, left: &[(usize, Option<usize>)]) -> usize;
}

/// A choice for one unit in each of some lanes. It holds nothing that the side does not know.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub program: &'a Program,
    /// Its position in the program.
    pub number: usize,
    pub decision: &'a Decision,
    pub lanes: Lanes,
    pub seats: &'a [usize; LANES],
    /// If it is the same in every lane.
    pub unit: Option<usize>,
    /// Where it is off the table, and has the middle of its zone or its edge for a place.
    pub absent: Lanes,
    pub place: &'a Places,
    /// Where its last move began.
    pub previous: &'a Places,
    /// The way that it faces, as a unit vector, if the rules have facing.
    pub front: &'a Places,
    pub order: Option<Ordered>,
    pub inputs: Inputs<'a>,
    /// For each of the decision's options.
    pub offers: &'a [Offer],
    pub field: &'a Field,
    /// The player's own dice: the battle's, under a name that no rule has.
    pub dice: (&'a Dice, u64),
    /// A coin for each lane, tossed once a phase, to settle ties.
    pub coins: Lanes,
}

/// A scenario's order to the unit, and the lanes in which it still stands.
#[derive(Clone, Copy, Debug)]
pub struct Ordered {
    pub order: Order,
    pub lanes: Lanes,
}

#[derive(Clone, Debug, Default)]
pub struct Offer {
    /// Where it may be taken.
    pub open: Lanes,
    /// Where it could be but for its price, and the player is to say whether it wants it.
    pub too_dear: Lanes,
    /// Where a policy says to take it, and not to pass.
    pub forced: Lanes,
    pub price: Floats,
    /// What a policy multiplies the odds of taking it by.
    pub keenness: Option<Floats>,
    /// How far off its target, or the end of its route, may be, in hundredths of an inch.
    pub within: Floats,
    /// On a grid, the cells at which its route can end. A lane that has fewer has them far away.
    pub cells: Vec<Places>,
    /// Each unit that it may be aimed at, and in which lanes.
    pub targets: Vec<(usize, Lanes)>,
    /// The values of what the option weighs: all of them for each target or cell, or else once. What
    /// follows those is left from earlier questions, as clearing it would take longer than filling it.
    pub weighed: Vec<Floats>,
}

impl Offer {
    pub(crate) fn make_room(&mut self, values: usize) {
        self.weighed.resize_with(self.weighed.len().max(values), Floats::default);
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// For each option, the lanes in which it is taken.
    pub taken: Vec<Lanes>,
    /// And those in which it would have been, but for its price.
    pub wanted: Vec<Lanes>,
    pub target: [u16; LANES],
    /// For a route anywhere: the place to head for, and how far short of it will do.
    pub goal: Places,
    pub leeway: Floats,
    /// In inches, all that it has weighed for the options that test where they end. If none will do,
    /// the engine looks for the place nearest to its goal that will.
    pub alternatives: Vec<Alternative>,
}

/// A goal and its leeway that a player could give for an option, in some lanes.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub option: usize,
    pub lanes: Lanes,
    pub goal: (Places, Floats),
}

/// A batch of battles between two phases.
pub trait Overview {
    /// The segment that they are about to play.
    fn segment(&self) -> usize;

    fn lanes(&self) -> Lanes;

    fn seat(&self, lane: usize) -> usize;

    fn field(&self) -> &Field;

    /// They hold both sides' secrets.
    fn inputs(&self) -> Inputs<'_>;

    fn layout(&self, lane: usize) -> &Arc<Layout>;

    fn position(&self, lane: usize) -> Position;
    fn moment(&self, lane: usize) -> u32;

    fn dice(&self) -> &Dice;
}
