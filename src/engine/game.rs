//! One variant's rules, as the engine sees them.

use super::{Axis, Flow, Notes, Observer, Side};
use crate::dice::{Dice, Stream};

/// One variant, compiled: rules, scenario and who plays. It never changes, so threads share it.
pub trait Game: Send + Sync {
    /// Everything that changes in a battle, hidden information included.
    type State: Clone;
    type Player: Player;

    fn outline(&self) -> Outline;

    fn notes(&self) -> Notes;

    /// Room for a battle. Nothing after this may allocate.
    fn new_state(&self) -> Self::State;

    fn new_player(&self, side: Side) -> Self::Player;

    /// Sets the table, whatever `state` held before.
    fn start(&self, state: &mut Self::State, dice: &mut impl Dice, observer: &mut impl Observer);

    /// Plays the next card or phase. A battle must end within a bounded number of steps.
    fn step(
        &self,
        state: &mut Self::State,
        players: &mut [Self::Player; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Outcome>;
}

/// What the engine asks of any player. Each system adds its own decisions.
pub trait Player {
    /// Forgets the last battle, and takes the only dice that it may roll in the next.
    fn prepare(&mut self, dice: Stream);
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    /// A position in [`Vocabulary::reasons`].
    pub reason: u8,
    /// A part-played turn counts.
    pub turns: u16,
    pub points: [u32; 2],
}

/// The words in which a system's results are written. Facts refer to them by position.
#[derive(Debug)]
pub struct Vocabulary {
    /// The name of the ledger's CSV file.
    pub ledger: &'static str,
    pub purchases: &'static [&'static str],
    /// For each purchase, what it is bought for: "hits", "levels".
    pub gains: &'static [&'static str],
    pub reasons: &'static [&'static str],
    /// Things counted for each side in each battle. Each is a measure.
    pub counts: &'static [&'static str],
    /// What the morale curves are drawn against.
    pub axes: &'static [Axis],
}

impl Vocabulary {
    /// The ledger's items after the opening, each with its name.
    pub fn flows(&self) -> impl Iterator<Item = (&'static str, Flow)> + use<> {
        let purchases = self
            .purchases
            .iter()
            .enumerate()
            .map(|(position, &name)| (name, Flow::Spent(position)));
        [("received", Flow::Received)]
            .into_iter()
            .chain(purchases)
            .chain([("forfeited", Flow::Forfeited), ("unspent", Flow::Unspent)])
    }
}

/// The shape of a game's results, for the layers that do not know which game it is.
#[derive(Clone, Debug)]
pub struct Outline {
    pub vocabulary: &'static Vocabulary,
    pub sides: [String; 2],
    pub units: [usize; 2],
    /// The parts of each side that can have knobs of their own.
    pub brigades: [Vec<String>; 2],
    pub turns: usize,
    pub accounts: Vec<Account>,
}

/// Whoever holds command points: a brigade, or a whole army.
#[derive(Clone, Debug)]
pub struct Account {
    pub side: Side,
    pub name: String,
}
