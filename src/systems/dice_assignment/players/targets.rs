//! Which enemies matter most. Every unit shares one ranking, and that is what concentrates their
//! fire on a brigade that is going under.

use std::ops::Range;

use super::knobs::Doctrine;
use super::odds_tables::OddsTables;
use crate::open_table::{BrigadeId, UnitId};
use crate::systems::dice_assignment::view::View;
use sandtable_ground::{Best, Point, Slots, Subset};

/// How many times more a hit is worth on a brigade that the look-ahead has picked.
const PICKED: f32 = 4.0;

/// How many times more a volley is worth as canister.
const CANISTER: f32 = 1.15;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Target {
    /// What an EP of its brigade's is worth.
    pub weight: f32,
    /// What rides on its place, in volleys.
    pub stake: f32,
    /// The chance that it would fail a test.
    failing: f32,
    /// The worth of a volley at it, but for the test.
    volley: f32,
    /// The same with the test, if it has yet to be hit in this phase.
    worth: f32,
    /// Where it was when that was last looked up.
    seen_at: Point,
}

pub struct Targets {
    pub by_unit: Slots<Target>,
    pub picked: Option<BrigadeId>,
    enemies: Range<UnitId>,
    own: Range<UnitId>,
    /// For each own unit: a place, and enemies that it cannot see from there. Terrain only ever
    /// appears, so they stay hidden until they move.
    blind_spots: Slots<(Point, Subset)>,
    /// Room for the enemies that one unit might fire at.
    candidates: Slots<(f32, u32)>,
}

impl Targets {
    pub fn new(own: Range<UnitId>, enemies: Range<UnitId>) -> Self {
        Self {
            by_unit: Slots::default(),
            picked: None,
            enemies,
            own,
            blind_spots: Slots::default(),
            candidates: Slots::default(),
        }
    }

    pub fn forget(&mut self) {
        self.by_unit[self.enemies.clone()]
            .iter_mut()
            .for_each(|target| target.seen_at = Point::AWAY);
    }

    #[inline(never)]
    pub fn revise(&mut self, view: View<'_>, odds_tables: &OddsTables, doctrine: &Doctrine) {
        let (board, enemy_side) = (view.board(), view.side.enemy());
        let times = view.rules_of(enemy_side).morale.times as f32;
        let mut moved = Subset::EMPTY;
        for brigade in board.scenario.brigades_of(enemy_side) {
            let record = view.record(brigade);
            let pending = odds_tables.volley
                * (odds_tables.big * record.big as f32 + odds_tables.little * record.little as f32);
            let picked = if self.picked == Some(brigade) { PICKED } else { 1.0 };
            let weight = picked
                * (1.0 + doctrine.focus * (record.lost as f32 + pending) / odds_tables.grade);
            let failing =
                (1.0 - times * (odds_tables.grade - record.lost as f32) / 100.0).clamp(0.0, 1.0);
            for &enemy in &board.scenario.brigades[brigade].units {
                let (target, place) = (&mut self.by_unit[enemy], board.place(enemy));
                // Terrain never appears under a unit, so its cover changes only when it moves.
                if target.seen_at != place {
                    moved.insert(enemy - self.enemies.start);
                    let in_cover = board.field.ground(view.side).gives_cover(place);
                    (target.seen_at, target.volley) =
                        (place, odds_tables.volleys[usize::from(in_cover)]);
                }
                (target.weight, target.stake, target.failing) = (weight, 0.0, failing);
                target.worth = weight * (target.volley + failing * odds_tables.failure);
            }
        }
        self.blind_spots[self.own.clone()]
            .iter_mut()
            .for_each(|(_, hidden)| hidden.remove_all(&moved));
        board.each_stake(enemy_side, view.halves_left() as f32 / 2.0, |enemy, stake| {
            let target = &mut self.by_unit[enemy];
            target.stake += doctrine.storm * stake;
            target.worth += target.failing * doctrine.storm * stake;
        });
    }

    /// It must now test anyway, so another may be worth more.
    #[inline(always)]
    pub fn note_hit(&mut self, enemy: UnitId) {
        let target = &mut self.by_unit[enemy];
        target.worth = target.weight * target.volley;
    }

    /// With the worth of a volley at it.
    #[inline(never)]
    pub fn best_for(&mut self, view: View<'_>, unit: UnitId) -> Option<(UnitId, f32)> {
        let (board, outfit) = (view.board(), view.board().outfit(unit));
        if board.status(unit).limbered {
            return None;
        }
        let (from, rules, mut count) = (board.place(unit), view.rules(), 0);
        let (looked_from, hidden) = &mut self.blind_spots[unit];
        if *looked_from != from {
            (*looked_from, *hidden) = (from, Subset::EMPTY);
        }
        let enemies = board.field.formation(view.side.enemy());
        enemies.each_near_but(from, outfit.range, hidden, |enemy| {
            self.candidates[count] = (self.by_unit[enemy].worth, enemy as u32);
            count += 1;
        });
        if count == 0 {
            return None;
        }
        let candidates = &mut self.candidates[0..count];
        if outfit.is_gun
            && rules.fire.canister > 0
            && enemies.any_near(from, rules.artillery.canister_range)
        {
            for (worth, enemy) in &mut *candidates {
                *worth *= if view.fires_canister(unit, *enemy as UnitId) { CANISTER } else { 1.0 };
            }
        }
        loop {
            let mut best = Best::NONE;
            candidates.iter().enumerate().for_each(|(place, own)| best.offer(place, own.0));
            let (place, worth) = best.found().filter(|&(_, worth)| worth > 0.0)?;
            let enemy = std::mem::take(&mut candidates[place]).1 as UnitId;
            let at = board.place(enemy);
            if !(from.is_within(outfit.range, at)
                && board.field.ground(view.side).in_sight(from, at))
            {
                hidden.insert(enemy - self.enemies.start);
            } else if board.has_a_clear_shot(unit, enemy, rules.fire.into_contact) {
                return Some((enemy, worth));
            }
        }
    }
}
