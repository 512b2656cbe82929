//! Which enemies matter most. Every unit shares one ranking, and that is what concentrates their
//! fire on units that are thought to be near their last circle.

use super::knobs::Doctrine;
use super::odds_tables::OddsTables;
use crate::open_table::UnitId;
use crate::systems::brigadier::fire::Shot;
use crate::systems::brigadier::view::View;
use sandtable_ground::{Ranking, Slots};

/// An enemy, as it stood when the phase began.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Target {
    /// What a hit on it is worth, before its wounds are counted.
    bounty: f32,
    /// The same with them.
    priority: f32,
    /// What rides on its place.
    stake: f32,
    in_cover: bool,
}

/// A volley that has not been measured: its target, and the casualty rolls that it might score.
pub type Hope = (UnitId, f32);

pub struct Targets {
    by_unit: Slots<Target>,
    ranking: Ranking,
    /// By an enemy's wounds, how many times more a hit on it is worth. The last serves for any more.
    frailties: Vec<f32>,
    /// The most that rides on any enemy's place.
    pub highest_stake: f32,
}

impl Targets {
    pub fn new(view: View<'_>, odds_tables: &OddsTables, doctrine: &Doctrine) -> Self {
        let frailty = |left: f32| {
            1.0 + doctrine.focus
                * (odds_tables.guess(0).circles / left.max(odds_tables.roll) - 1.0).max(0.0)
        };
        Self {
            by_unit: Slots::default(),
            highest_stake: 0.0,
            ranking: Ranking::new(view.scenario().army(view.side.enemy())),
            frailties: odds_tables.guesses.iter().map(|guess| frailty(guess.circles)).collect(),
        }
    }

    #[inline(never)]
    pub fn revise(&mut self, view: View<'_>, odds_tables: &OddsTables, doctrine: &Doctrine) {
        let (board, enemy_side) = (view.board(), view.side.enemy());
        for enemy in board.units(enemy_side) {
            let bounty = 1.0 + if board.outfit(enemy).is_gun { doctrine.gun } else { 0.0 };
            let in_cover = board.field.ground(view.side).gives_cover(board.place(enemy));
            self.by_unit[enemy] = Target { bounty, priority: 0.0, stake: 0.0, in_cover };
            self.reweigh(view, odds_tables, enemy);
        }
        self.highest_stake = 0.0;
        board.each_stake(enemy_side, view.phases_left() as f32 / 2.0, |enemy, stake| {
            let target = &mut self.by_unit[enemy];
            target.stake += doctrine.storm * stake;
            target.bounty +=
                doctrine.storm * stake * odds_tables.roll / odds_tables.guess(0).circles;
            self.highest_stake = self.highest_stake.max(target.stake);
            self.reweigh(view, odds_tables, enemy);
        });
    }

    #[inline(always)]
    pub fn stake(&self, enemy: UnitId) -> f32 {
        self.by_unit[enemy].stake
    }

    /// Call when it has been hit.
    #[inline(always)]
    pub fn reweigh(&mut self, view: View<'_>, odds_tables: &OddsTables, enemy: UnitId) {
        let (target, wounds) = (&mut self.by_unit[enemy], view.troops(enemy).wounds as usize);
        target.priority = target.bounty * self.frailties[wounds.min(self.frailties.len() - 1)];
        self.ranking
            .weigh(enemy, target.priority * odds_tables.volley(0, target.in_cover).max(0.01));
    }

    /// Ranks the enemy for a unit, and returns its favourite.
    #[inline(always)]
    pub fn favourite(&mut self, view: View<'_>, unit: UnitId) -> Option<Hope> {
        let board = view.board();
        if board.status(unit).limbered {
            return None;
        }
        // At the longest range, one face of the die still reaches.
        let fading = 1.0 - 1.0 / view.rules().fire.range_die as f32;
        self.ranking.rank(
            board.field.formation(view.side.enemy()),
            board.place(unit),
            board.outfit(unit).range,
            fading,
        );
        self.next(view, unit).map(|(enemy, score)| (enemy, score / self.by_unit[enemy].priority))
    }

    /// The next best that contact leaves it free to fire at, with its score.
    #[inline(always)]
    fn next(&mut self, view: View<'_>, unit: UnitId) -> Option<(UnitId, f32)> {
        let is_open = |&(enemy, _): &_| {
            view.board().has_a_clear_shot(unit, enemy, view.rules().fire.into_contact)
        };
        std::iter::from_fn(|| self.ranking.take_best()).find(is_open)
    }

    /// Measures the unit's favourite, and then others for as long as they might well be better.
    #[inline(always)]
    pub fn best_shot(
        &mut self,
        view: View<'_>,
        odds_tables: &OddsTables,
        unit: UnitId,
        (favourite, rolls): Hope,
    ) -> Option<Shot> {
        /// How many times better another must look, to be worth measuring.
        const WORTH_A_LOOK: f32 = 1.2;

        let (mut best, mut most) = (None, -1.0);
        let mut candidate = Some((favourite, rolls * self.by_unit[favourite].priority));
        while let Some((enemy, score)) = candidate.filter(|&(_, score)| score > most * WORTH_A_LOOK)
        {
            if let Some(shot) = view.shot(unit, enemy) {
                let (missing, in_cover) =
                    (view.rules().stands - shot.able(), self.by_unit[enemy].in_cover);
                let worth = score * odds_tables.volley(missing, in_cover)
                    / odds_tables.volley(0, in_cover).max(0.01);
                if worth > most {
                    (best, most) = (Some(shot), worth);
                }
                if shot.able() == view.troops(unit).stands {
                    break;
                }
            }
            candidate = self.next(view, unit);
        }
        best
    }
}
