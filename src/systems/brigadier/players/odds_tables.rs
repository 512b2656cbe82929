//! What a player works out from the rules before the battle, and what it guesses of the enemy's
//! rosters from what it has done to them.

use super::spending::MOST_BACKING;
use crate::dice::D100;
use crate::open_table::UnitId;
use crate::systems::brigadier::melee::chance_of_winning;
use crate::systems::brigadier::rules::MOST_STANDS;
use crate::systems::brigadier::view::View;

/// An enemy unit, if it was dealt any stock roster that would have lasted so long.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub circles: f32,
    pub factor: i32,
}

pub struct OddsTables {
    /// The mean circles of a casualty roll, in which players reckon every worth.
    pub roll: f32,
    /// What a volley that reaches is worth, by stands missing; in the open, then against cover.
    volleys: [[f32; 2]; MOST_STANDS as usize + 1],
    /// How many times more it is worth if the unit stands to fire.
    pub standing: f32,
    /// What the winner of a melee loses for each of its stands, about half of which step back.
    pub wear: f32,
    /// By an enemy's wounds. The last serves for any more.
    pub guesses: Vec<Guess>,
    /// The chance of a pair-off, by the attacker's CF and then the defender's.
    pair_offs: Vec<f32>,
    factors: i32,
}

impl OddsTables {
    pub fn new(view: View<'_>) -> Self {
        let (rules, enemy, fire) = (view.rules(), view.enemy_rules(), &view.rules().fire);
        let roll = fire.table.mean(0).max(0.1);
        let volley = |missing: usize, in_cover| {
            let each = fire
                .table
                .faces(0)
                .map(|(circles, faces)| fire.modified(circles.0, missing as i32, in_cover) * faces);
            each.sum::<i32>() as f32 / D100 as f32 / roll
        };
        let stock: Vec<_> =
            enemy.roster.stock.0.iter().map(|&circles| enemy.roster.spread(circles)).collect();
        let guess = |wounds: i32| {
            let left = stock
                .iter()
                .map(|roster| (roster, roster.circles() - wounds))
                .filter(|&(_, left)| left > 0);
            let count = left.clone().count() as f32;
            let (circles, factor) = left
                .fold((0, 0), |sum, (roster, left)| (sum.0 + left, sum.1 + roster.factor(left)));
            (count > 0.0).then(|| Guess {
                circles: circles as f32 / count,
                factor: (factor as f32 / count + 0.5) as i32,
            })
        };
        let factors = 1
            + MOST_BACKING
            + [rules, enemy]
                .map(|rules| rules.roster.top + rules.melee.advantage)
                .into_iter()
                .max()
                .unwrap_or(0);
        let pair_off = |cell: i32| {
            rules.melee.duel().chance([cell / factors, cell % factors].map(|factor| factor.max(1)))
                as f32
        };
        Self {
            roll,
            volleys: std::array::from_fn(|missing| {
                [false, true].map(|in_cover| volley(missing, in_cover))
            }),
            standing: fire.table.mean(rules.second_action.standing_bonus) / roll,
            wear: rules.melee.winner_loss as f32 / 2.0 / roll,
            guesses: (0..).map_while(guess).collect(),
            pair_offs: (0..factors * factors).map(pair_off).collect(),
            factors,
        }
    }

    #[inline(always)]
    pub fn volley(&self, missing: i32, in_cover: bool) -> f32 {
        self.volleys[missing as usize][usize::from(in_cover)]
    }

    #[inline(always)]
    pub fn guess(&self, wounds: i32) -> Guess {
        self.guesses[(wounds as usize).min(self.guesses.len() - 1)]
    }

    /// That one of its own units, with so much `added`, beats an enemy.
    #[inline]
    pub fn melee_chance(
        &self,
        view: View<'_>,
        unit: UnitId,
        enemy: UnitId,
        attacks: bool,
        added: i32,
    ) -> f32 {
        let (board, defender) = (view.board(), if attacks { enemy } else { unit });
        let (side, rules) = if attacks {
            (view.side.enemy(), view.enemy_rules())
        } else {
            (view.side, view.rules())
        };
        let has_advantage = rules.melee.advantage > 0
            && board.field.ground(side).gives_advantage(board.place(defender));
        let mut fighters = [
            (view.sheet(unit).factor + added, view.troops(unit).stands),
            (self.guess(view.troops(enemy).wounds).factor, view.troops(enemy).stands),
        ];
        if !attacks {
            fighters.reverse();
        }
        let cell = fighters[0].0 * self.factors
            + fighters[1].0
            + if has_advantage { rules.melee.advantage } else { 0 };
        let chance = chance_of_winning(
            self.pair_offs[cell as usize].into(),
            fighters.map(|(_, stands)| stands),
        ) as f32;
        if attacks { chance } else { 1.0 - chance }
    }
}
