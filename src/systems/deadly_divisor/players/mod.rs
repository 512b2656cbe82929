//! The players. Tactics choose what units do, and a spending policy whether a move is kept back. Any
//! tactics go with any policy.

pub mod knobs;
mod nerve;
mod odds_tables;
mod prospects;
mod random;
mod regular;
mod steering;

pub use self::odds_tables::OddsTables;
use self::regular::Regular;
use super::game::Variant;
use super::movement::Orders;
use super::view::View;
use crate::dice::{Roll, Stream};
use crate::engine::{Player, TacticsName};
use crate::grid::{self, Board, UnitId};
use crate::input::choices;

pub type Strategy = grid::Strategy<SpendingName, knobs::Doctrine>;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// What it has thought of for the draw, for a replay to show.
    fn ideas(&self, _board: &Board) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    /// Makes its moves, and returns whether it would keep one back.
    fn command(&mut self, orders: &mut impl Orders) -> bool;

    /// It is about to name its targets.
    fn take_aim(&mut self, _view: View<'_>) {}

    fn target(&mut self, view: View<'_>, unit: UnitId) -> Option<UnitId>;

    /// Which of the enemies that it touches a unit fights.
    fn opponent(
        &mut self,
        view: View<'_>,
        unit: UnitId,
        touching: impl Iterator<Item = UnitId>,
    ) -> Option<UnitId>;
}

choices! {
    pub enum SpendingName {
        /// Keeps a move back if the enemy's fire would cost more than its last move would gain.
        Balanced = "balanced",
        /// Always keeps one back.
        AlwaysKeep = "always-keep",
        /// Never does, so the enemy always fires too.
        NeverKeep = "never-keep",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Stand,
    Shoot,
    Charge,
    Advance,
    Retire,
    /// The same as `Shoot`, from as far to one flank as it can, or the other.
    ShootHigh,
    ShootLow,
}

impl Errand {
    /// Standing comes first, because of two ideas that come to the same, the first is kept.
    pub const ALL: [Self; 7] = [
        Self::Stand,
        Self::Shoot,
        Self::Charge,
        Self::Advance,
        Self::Retire,
        Self::ShootHigh,
        Self::ShootLow,
    ];
}

/// An order that `expert` weighs against what `regular` would do. It holds for one draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Send(UnitId, Errand),
    KeepBack(bool),
}

/// A shipped player.
pub struct General {
    strategy: Strategy,
    regular: Box<Regular>,
    ideas: Vec<Idea>,
    dice: Stream,
}

impl General {
    pub fn new(game: &Variant, strategy: Strategy) -> Self {
        Self {
            strategy,
            regular: Box::new(Regular::new(strategy.doctrine)),
            ideas: Vec::with_capacity(game.units.len() + 1),
            dice: Stream::from_seed(0),
        }
    }
}

impl Player for General {
    type Idea = Idea;

    fn prepare(&mut self, dice: Stream) {
        self.dice = dice;
        self.ideas.clear();
    }

    fn brief(&mut self, ideas: impl IntoIterator<Item = Idea>) {
        self.ideas.clear();
        self.ideas.extend(ideas);
    }
}

impl Commander for General {
    fn ideas(&self, board: &Board) -> impl Iterator<Item = String> {
        self.ideas.iter().map(|&idea| match idea {
            Idea::Send(unit, errand) => {
                let words = [
                    "stand",
                    "come into range",
                    "charge",
                    "advance",
                    "keep out of reach",
                    "fire from a flank",
                    "fire from a flank",
                ][errand as usize];
                format!("{} is to {words}", board.tokens[unit])
            }
            Idea::KeepBack(true) => "a move is to be kept back".to_owned(),
            Idea::KeepBack(false) => "every move is to be used".to_owned(),
        })
    }

    #[inline]
    fn command(&mut self, orders: &mut impl Orders) -> bool {
        let Strategy { tactics, spending, .. } = self.strategy;
        let told =
            [true, false].into_iter().find(|&keeps| self.ideas.contains(&Idea::KeepBack(keeps)));
        let keeps = match spending {
            _ if !orders.view().rules().keep_back => Some(false),
            SpendingName::AlwaysKeep => Some(true),
            SpendingName::NeverKeep => Some(false),
            SpendingName::Balanced => told,
        };
        match tactics {
            TacticsName::Stand => {}
            TacticsName::Random => {
                let kept = keeps.unwrap_or_else(|| self.dice.roll(2) == 1);
                random::march(orders, kept, &mut self.dice);
            }
            TacticsName::Regular | TacticsName::Expert => {
                self.regular.command(orders, &self.ideas, keeps)
            }
        }
        self.ideas.clear();
        spending != SpendingName::NeverKeep
    }

    #[inline]
    fn take_aim(&mut self, view: View<'_>) {
        self.regular.take_stock(view);
    }

    #[inline]
    fn target(&mut self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        match self.strategy.tactics {
            TacticsName::Stand => {
                view.targets(unit).min_by_key(|&enemy| view.place(enemy).distance(view.place(unit)))
            }
            TacticsName::Random => self.dice.pick(view.targets(unit)),
            TacticsName::Regular | TacticsName::Expert => self.regular.target(view, unit),
        }
    }

    fn opponent(
        &mut self,
        view: View<'_>,
        unit: UnitId,
        mut touching: impl Iterator<Item = UnitId>,
    ) -> Option<UnitId> {
        let chance = |enemy| view.odds_tables().melee_chance(unit, enemy);
        match self.strategy.tactics {
            TacticsName::Stand => touching.next(),
            TacticsName::Random => self.dice.pick(touching),
            TacticsName::Regular | TacticsName::Expert => {
                touching.max_by(|&a, &b| chance(a).total_cmp(&chance(b)))
            }
        }
    }
}
