//! What each commander picks in secret, and the scenario that the pair gives.

use crate::dice::Roll;
use crate::game::{ANY_APPROACH, Side};
use crate::input::{Cursor, Problem, Setting, Value, choices};
use crate::scenario::Needs;

choices! {
    pub enum Approach {
        /// Goes straight at the enemy.
        Attack = "attack",
        /// Goes round by its own left.
        Left = "left",
        /// Goes round by its own right.
        Right = "right",
        /// Stands on its key ground.
        Defend = "defend",
        /// Tries to get away.
        Withdraw = "withdraw",
    }
}

/// A kind of scenario, with its attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    Meeting1,
    Meeting2,
    Flank(Side),
    Frontal(Side),
    Rearguard(Side),
}

impl Clash {
    /// Nothing if they go again. The first side's approach is the table's row.
    pub fn of(approaches: [Approach; 2], as_printed: bool) -> Option<Self> {
        use Approach::{Attack, Defend, Left, Right, Withdraw};

        let against = |own: Side| match (approaches[own], approaches[own.enemy()]) {
            (Attack, Defend) => Some(Self::Frontal(own)),
            (Left | Right, Defend) => Some(Self::Flank(own)),
            (Attack | Left | Right, Withdraw) => Some(Self::Rearguard(own)),
            _ => None,
        };
        match approaches {
            [Defend | Withdraw, _] | [_, Defend | Withdraw] => {
                Side::BOTH.into_iter().find_map(against)
            }
            [Attack, Attack] => Some(Self::Meeting1),
            [Left | Right, Attack] if as_printed => Some(Self::Flank(Side::First)),
            _ => Some(Self::Meeting2),
        }
    }

    pub fn attacker(self) -> Option<Side> {
        match self {
            Self::Meeting1 | Self::Meeting2 => None,
            Self::Flank(side) | Self::Frontal(side) | Self::Rearguard(side) => Some(side),
        }
    }

    /// Its position in [`super::Generator::KINDS`].
    pub fn position(self) -> usize {
        match self {
            Self::Meeting1 => 0,
            Self::Meeting2 => 1,
            Self::Flank(side) => 2 + side as usize,
            Self::Frontal(side) => 4 + side as usize,
            Self::Rearguard(side) => 6 + side as usize,
        }
    }
}

/// How often a commander picks each approach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit([i32; 5]);

impl Habit {
    pub const EVEN: Self = Self([1; 5]);

    /// A player's `approach`, unless that is any.
    pub fn written<'a>(player: &Cursor<'a>) -> Option<Cursor<'a>> {
        player.get("approach").filter(|own| own.node.plain() != ANY_APPROACH)
    }

    /// From a name, or a table of weights.
    pub fn read(player: &Cursor<'_>, needs: &Needs<'_>) -> Result<Self, Problem> {
        const WITHDRAW: usize = Approach::Withdraw as usize;

        let Some(written) = Self::written(player) else {
            let mut even = Self::EVEN;
            even.0[WITHDRAW] = needs.has.retreat.into();
            return Ok(even);
        };
        let mut weights = [0; 5];
        if let Value::Table(_) = written.node.value {
            for (weight, name) in weights.iter_mut().zip(Approach::NAMES) {
                *weight = (written.require(name)?.number(0.0..=1000.0)? * 1000.0).ceil() as i32;
            }
        } else {
            weights[Approach::read(&written, ())? as usize] = 1;
        }
        if weights[WITHDRAW] > 0 && !needs.has.retreat {
            return Err(needs.cannot_retire(&written, "do not have it withdraw"));
        }
        if weights == [0; 5] {
            return Err(written
                .problem("gives every approach a weight of 0")
                .help("raise at least one"));
        }
        Ok(Self(weights))
    }

    pub fn draw(self, dice: &mut impl Roll) -> Approach {
        let mut roll = dice.roll(self.0.iter().sum());
        let picked = self.0.iter().position(|weight| {
            roll -= weight;
            roll <= 0
        });
        Approach::ALL[picked.expect("the roll is no more than the sum")]
    }
}
