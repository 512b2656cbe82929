//! The players. Tactics choose what ships do, and a spending policy how they screen, share flak and
//! spend torpedoes. Any tactics go with any policy.

mod appraisal;
mod flak;
pub mod knobs;
mod regular;
mod simple;

use self::regular::Regular;
use super::actions::Orders;
use super::view::View;
use crate::dice::{Roll, Stream};
use crate::engine::{Player, TacticsName};
use crate::grid::{self, Board, UnitId};
use crate::input::choices;

pub type Strategy = grid::Strategy<SpendingName, knobs::Doctrine>;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// What it has thought of for the ships' phase, for a replay to show.
    fn ideas(&self, _board: &Board) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    /// A target and the squadrons to send at it, with so many `dice` left. It is asked until it has
    /// none.
    fn strike(&mut self, view: View<'_>, dice: i32) -> Option<(UnitId, i32)>;

    /// Shares the `hits` among the squadrons that are attacking one of its ships.
    fn share_flak(&mut self, view: View<'_>, target: UnitId, hits: i32, shares: &mut [i32]);

    /// Gives out the ships' dice.
    fn command(&mut self, orders: &mut impl Orders);
}

choices! {
    pub enum SpendingName {
        /// Screens a vital ship if that is worth it, shares flak so as to keep the target afloat, and
        /// spends a torpedo when it gains enough.
        Balanced = "balanced",
        /// As balanced, but keeps every escort beside a vital ship.
        Screen = "screen",
        /// As balanced, but gives no thought to that.
        NoScreen = "no-screen",
        /// As balanced, but puts all the flak hits on one squadron.
        MassFlak = "mass-flak",
        /// As balanced, but shares them evenly.
        SpreadFlak = "spread-flak",
        /// As balanced, but keeps torpedoes for vital ships.
        SaveTorpedoes = "save-torpedoes",
    }
}

/// What a ship is to do with its move dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    Stop,
    Ahead,
    FullAhead,
    /// To the first of its two new headings, or the second.
    Turn(u8),
}

impl Steering {
    /// Stopping comes first, because of two ideas that come to the same, the first is kept.
    pub const ALL: [Self; 5] =
        [Self::Stop, Self::Ahead, Self::FullAhead, Self::Turn(0), Self::Turn(1)];
}

/// An order that `expert` weighs against what `regular` would do. It holds for one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Steer(UnitId, Steering),
    /// Go for this enemy.
    Focus(UnitId),
}

/// A shipped player.
pub struct General {
    strategy: Strategy,
    regular: Box<Regular>,
    ideas: Vec<Idea>,
    dice: Stream,
}

impl General {
    pub fn new(view: View<'_>, strategy: Strategy) -> Self {
        Self {
            strategy,
            regular: Box::new(Regular::new(view, strategy)),
            ideas: Vec::with_capacity(view.board().tokens.len()),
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
            Idea::Steer(ship, steering) => {
                let words = match steering {
                    Steering::Stop => "stay where it is",
                    Steering::Ahead => "go ahead",
                    Steering::FullAhead => "go full ahead",
                    Steering::Turn(_) => "turn",
                };
                format!("{} is to {words}", board.tokens[ship])
            }
            Idea::Focus(enemy) => format!("all are to go for {}", board.tokens[enemy]),
        })
    }

    fn strike(&mut self, view: View<'_>, dice: i32) -> Option<(UnitId, i32)> {
        let in_reach = view
            .as_enemy()
            .ships()
            .filter(|&enemy| view.sortie(enemy).is_some_and(|(price, _)| price <= dice));
        let distance = |&enemy: &UnitId| {
            view.decks().map(|deck| deck.distance(view.status(enemy).at.into())).min()
        };
        match self.strategy.tactics {
            TacticsName::Stand => Some((in_reach.min_by_key(distance)?, dice)),
            TacticsName::Random => Some((self.dice.pick(in_reach)?, 1)),
            TacticsName::Regular | TacticsName::Expert => self.regular.strike(view, dice),
        }
    }

    fn share_flak(&mut self, view: View<'_>, target: UnitId, hits: i32, shares: &mut [i32]) {
        match (self.strategy.spending, self.strategy.tactics) {
            (SpendingName::MassFlak, _) => flak::share(hits, 1, shares),
            (SpendingName::SpreadFlak, _) => flak::share(hits, shares.len(), shares),
            (_, TacticsName::Random) => (0..hits)
                .for_each(|_| shares[self.dice.roll(shares.len() as i32) as usize - 1] += 1),
            _ => flak::share(hits, flak::to_stop(view, target, shares.len()), shares),
        }
    }

    #[inline]
    fn command(&mut self, orders: &mut impl Orders) {
        match self.strategy.tactics {
            TacticsName::Stand => simple::stand(orders),
            TacticsName::Random => simple::assign_at_random(orders, &mut self.dice),
            TacticsName::Regular | TacticsName::Expert => self.regular.command(orders, &self.ideas),
        }
        self.ideas.clear();
    }
}
