//! Volleys: the range die, and then the casualty table.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::rules::{Fire, Rules};
use super::view::View;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::{Arm, Unit, UnitId};
use sandtable_ground::{Length, Point, Ray, Rect, towards_zero};

/// A volley that has been measured, and found to be allowed. Only [`View::shot`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    unit: UnitId,
    target: UnitId,
    /// The firer's stands that can fire.
    able: i32,
    clock: u32,
}

impl Shot {
    #[inline(always)]
    pub fn target(self) -> UnitId {
        self.target
    }

    #[inline(always)]
    pub fn able(self) -> i32 {
        self.able
    }

    #[inline(always)]
    pub fn is_current_for(self, unit: UnitId, view: View<'_>) -> bool {
        self.unit == unit && self.clock == view.clock()
    }
}

impl Fire {
    /// What is left of the table's `circles`, with so many stands `missing`.
    #[inline]
    pub fn modified(&self, circles: i32, missing: i32, in_cover: bool) -> i32 {
        let halved =
            |circles: i32| if in_cover && self.cover_halves { (circles + 1) / 2 } else { circles };
        let weakened = |circles: i32| (circles - missing * self.per_stand).max(0);
        if self.halves_last { halved(weakened(circles)) } else { weakened(halved(circles)) }
    }
}

impl Rules {
    /// The fewest circles that a volley costs, if it is a gun's at point-blank range.
    #[inline]
    pub fn canister(&self, arm: Arm, distance_squared: i64) -> Option<i32> {
        let is_point_blank = distance_squared <= self.artillery.canister_range.squared();
        (arm == Arm::Artillery && is_point_blank).then_some(self.artillery.canister_least)
    }
}

impl View<'_> {
    /// A volley needs an enemy in sight that the range die could reach, and a stand that can fire.
    #[inline(never)]
    pub fn shot(self, unit: UnitId, target: UnitId) -> Option<Shot> {
        let (board, rules) = (self.board(), &self.rules().fire);
        let (from, at) = (board.place(unit), board.place(target));
        let is_allowed = board.scenario.side_of(target) != self.side
            && !board.status(unit).limbered
            && from.is_within(board.outfit(unit).range, at)
            && board.has_a_clear_shot(unit, target, rules.into_contact);
        // Most lines pass nowhere near anything that could block them.
        let (ground, margin) =
            (board.field.ground(self.side), Length(board.scenario.frontage().0 / 2 + 1));
        let has_screens = is_allowed && ground.has_screens_near(from, at, margin);
        if !is_allowed || (has_screens && !ground.in_sight(from, at)) {
            return None;
        }
        let stands = self.troops(unit).stands;
        let masked = if rules.masking && !board.status(unit).in_contact {
            self.masked(unit, stands, at, has_screens)
        } else {
            0
        };
        (masked < stands).then_some(Shot {
            unit,
            target,
            able: stands - masked,
            clock: self.clock(),
        })
    }

    /// The stands are spread across the unit's frontage, and each aims at the target's centre.
    #[inline(always)]
    fn masked(self, unit: UnitId, stands: i32, at: Point, has_screens: bool) -> i32 {
        let (board, mut masked) = (self.board(), 0_u32);
        let (from, ground, frontage) =
            (board.place(unit), board.field.ground(self.side), board.scenario.frontage());
        let (line, radius) = (Ray::between(from, at), f64::from(frontage.0) / 2.0);
        let half_a_stand = radius / f64::from(stands);
        let offset = |stand: i32| f64::from(2 * stand + 1 - stands) * half_a_stand;

        let middle = Rect { min: from, max: at }.centre();
        board.field.formation(self.side).each_near(
            middle,
            Length(towards_zero(line.length) / 2) + frontage,
            |friend| {
                let (along, left) = line.locate(board.place(friend));
                if (left.abs() < 2.0 * radius) & (along > radius) & (along < line.length - radius) {
                    let narrowing = 1.0 - along / line.length;
                    (0..stands).for_each(|stand| {
                        masked |=
                            u32::from((left - offset(stand) * narrowing).abs() < radius) << stand
                    });
                }
            },
        );
        if has_screens {
            // The unit sees out of the feature that its centre is in, whatever its flanks overhang.
            let is_screened =
                |stand| !ground.in_sight_from(from, line.beside(0.0, offset(stand)), at);
            (0..stands).for_each(|stand| masked |= u32::from(is_screened(stand)) << stand);
        }
        masked.count_ones() as i32
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn volley(&mut self, unit: &Unit, shot: Shot, stands: bool, enemy: &mut impl Commander) {
        let (game, rules, field) = (self.game, &self.game.rules[unit.side], &mut self.state.field);
        let (target, from, at) =
            (&game.scenario.units[shot.target], field.place(unit.id), field.place(shot.target));
        field.status[unit.id].has_acted = true;
        let dice = self.dice.for_unit(Purpose::Fire, unit.side.into(), unit.id);

        // 1. How far the volley reaches.
        let range_roll = dice.roll(rules.fire.range_die);
        let reach = game.reaches[unit.id] * range_roll;

        // 2. If that is far enough, the casualty table, less the stands that cannot fire, and cover.
        let bonus = if stands { rules.second_action.standing_bonus } else { 0 };
        let roll = from.is_within(reach, at).then(|| dice.roll(D100));
        let (missing, cover) =
            (rules.stands - shot.able, roll.is_some() && field.ground(unit.side).gives_cover(at));
        let table = roll.map_or(0, |roll| rules.fire.table.look_up(roll + bonus).0);
        let plain = rules.fire.modified(table, missing, cover);

        // 3. A gun at point-blank range may be sure of some.
        let canister = rules.canister(unit.arm, from.distance_squared(at));
        let circles = plain.max(canister.unwrap_or(0));
        self.announce(Event::Volley {
            unit,
            target,
            from,
            at,
            range_roll,
            reach,
            roll,
            bonus,
            table,
            missing,
            cover,
            plain,
            circles,
            is_point_blank: canister.is_some(),
        });
        self.take_loss(target, circles, enemy);
    }
}
