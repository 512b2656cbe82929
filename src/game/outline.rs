//! The shape of a game's results.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Axis, Currency, Flow, Side};
use crate::input::Node;

/// How a battle ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    /// A position in [`Vocabulary::reasons`].
    pub reason: u8,
    /// A part-played turn counts.
    pub turns: u16,
    pub points: [u32; 2],
    /// A position in [`Outline::kinds`].
    pub kind: u8,
}

#[derive(Debug)]
pub struct RolledScenario {
    /// "a frontal attack by union".
    pub title: String,
    /// A fixed scenario that sets the same table.
    pub keys: Node,
    /// Its places are columns and rows, and not inches.
    pub has_cells: bool,
    /// How it is won, a sentence each.
    pub victory: Vec<String>,
}

/// The words in which a system's results are written. Facts refer to them by position.
#[derive(Debug)]
pub struct Vocabulary {
    /// The name of the ledger's CSV file, if the game has points.
    pub ledger: Option<&'static str>,
    /// What the ledger counts, one and many: "point" and "points".
    pub currency: Currency,
    /// The ledger's names for those of its fixed items that the system has.
    pub received: Option<&'static str>,
    pub forfeited: Option<&'static str>,
    pub unspent: Option<&'static str>,
    /// Whether points come in by luck, and players may want more than they can pay for.
    pub has_supply: bool,
    /// Whether a unit may be lost, and be a survivor too.
    pub has_returns: bool,
    pub journal: Option<Journal>,
    pub purchases: &'static [&'static str],
    /// For each purchase, what it is bought for: "hits", "levels".
    pub gains: &'static [&'static str],
    pub reasons: &'static [&'static str],
    /// Things counted for each side in each battle. Each is a measure.
    pub counts: &'static [&'static str],
    /// The positions of the counts that the findings show.
    pub highlights: &'static [usize],
    /// What the morale curves are drawn against.
    pub axes: &'static [Axis],
}

/// Things that are counted by account and turn as the ledger's items are, but are not its points.
#[derive(Debug)]
pub struct Journal {
    pub file: &'static str,
    pub title: &'static str,
    pub items: &'static [&'static str],
}

impl Vocabulary {
    pub fn has_morale(&self) -> bool {
        !self.axes.is_empty()
    }

    /// The ledger's items after the opening, each with its name.
    pub fn flows(&self) -> impl Iterator<Item = (&'static str, Flow)> + use<> {
        let purchases = self.purchases.iter().copied().zip((0..).map(Flow::Spent));
        (self.received.zip(Some(Flow::Received)).into_iter())
            .chain(purchases)
            .chain(self.forfeited.zip(Some(Flow::Forfeited)))
            .chain(self.unspent.zip(Some(Flow::Unspent)))
    }

    /// The opening, and then the flows.
    pub fn ledger_items(&self) -> impl Iterator<Item = (&'static str, Flow)> + use<> {
        [("opening", Flow::Opening)].into_iter().chain(self.flows())
    }

    /// The journal's items, each with its name.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, Flow)> + use<> {
        let items = self.journal.as_ref().map_or(&[][..], |journal| journal.items);
        items.iter().copied().zip((0..).map(Flow::Noted))
    }
}

/// The shape of a game's results, for the layers that do not know which game it is.
#[derive(Clone, Debug)]
pub struct Outline {
    pub vocabulary: &'static Vocabulary,
    pub sides: [String; 2],
    /// All that may take part.
    pub units: [usize; 2],
    /// The parts of each side that can have knobs of their own.
    pub brigades: [Vec<String>; 2],
    pub turns: usize,
    pub accounts: Vec<Account>,
    pub kinds: &'static [Encounter],
    pub uses: Arc<[RuleUse]>,
}

/// A part of the rules whose coming into play is counted.
#[derive(Clone, Debug)]
pub struct RuleUse {
    /// The house rule that it is a part of, if any.
    pub house_rule: Option<String>,
    /// "rule", "trigger", "modifier", "term" or "option".
    pub kind: &'static str,
    pub name: String,
    /// Its position in a tally's; and for an option, that of its being open.
    pub count: usize,
    pub offers: Option<usize>,
    /// Whether it can come into play for each side, and for neither.
    pub reachable: [bool; 3],
}

impl Outline {
    /// Whether the scenario is drawn afresh for each battle.
    pub fn is_generated(&self) -> bool {
        self.kinds.len() > 1
    }
}

/// A kind of scenario that a battle may turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub name: &'static str,
    pub attacker: Option<Side>,
}

impl Encounter {
    pub const FIXED: &[Self] = &[Self { name: "fixed", attacker: None }];
}

/// Whoever holds command points: a brigade, or a whole army.
#[derive(Clone, Debug)]
pub struct Account {
    pub side: Side,
    pub name: String,
}
