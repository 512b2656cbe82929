//! Where each unit of a `regular` player wants to be, and why. Its system decides what that is
//! worth beside a volley.

use super::{Duties, Errand, Mission};
use crate::engine::Side;
use crate::open_table::{Board, Manoeuvre, Objective, Outfit, Pace, Scenario, UnitId};
use sandtable_ground::{Handicaps, Length, Point, Slots};

/// How one unit moves: its brigade's knobs of the same names.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub advance_from: i32,
    pub stand_off: f32,
    pub gun_stand_off: f32,
    pub detour: f32,
    pub leash: f32,
    pub depth: f32,
}

/// A [`Manner`], measured out for one unit.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    /// The distance from the enemy at which it stops.
    stand_off: Length,
    /// How far it goes out of its way for cover.
    detour: Length,
    /// How far from an objective's rim it goes to fight when its side is ahead.
    leash: Length,
    /// How far inside the rim a keeper goes, as a share of the radius.
    depth: f32,
}

impl Manner {
    fn bounds(self, outfit: &Outfit) -> Bounds {
        let stand_off = if outfit.is_gun { self.gun_stand_off } else { self.stand_off };
        Bounds {
            stand_off: outfit.range.scaled(stand_off),
            detour: outfit.movement.scaled(self.detour),
            leash: outfit.movement.scaled(self.leash),
            depth: self.depth,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// An errand, an escape that wins, or a step back from the table's edge.
    Vital,
    /// It is spent, and is making for home.
    Save,
    /// An objective, or the scenario's orders.
    Claim,
    /// It has nobody to fire at.
    Seek,
    /// It has a target, but further off than it likes.
    Close,
    Shelter,
    Unlimber,
}

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub motive: Motive,
    pub manoeuvre: Manoeuvre,
}

#[derive(Clone, Debug)]
pub struct Pilot {
    side: Side,
    bounds: Slots<Bounds>,
    pub duties: Duties,
    errands: Slots<Option<Errand>>,
    /// Counts against going after an enemy that is far from every objective, by so much.
    remoteness: Handicaps,
    pull: f32,
    /// The side is retiring, and can still win by it.
    is_escaping: bool,
}

impl Pilot {
    /// An objective gets so many `keepers` if an enemy is within a musket shot of it.
    pub fn new(
        scenario: &Scenario,
        side: Side,
        keepers: i32,
        pull: f32,
        manner: impl Fn(UnitId) -> Manner,
    ) -> Self {
        let mut bounds = Slots::default();
        scenario
            .army(side)
            .for_each(|unit| bounds[unit] = manner(unit).bounds(&scenario.outfits[unit]));
        let muskets = scenario
            .army(side.enemy())
            .map(|unit| scenario.outfits[unit])
            .filter(|outfit| !outfit.is_gun);
        let threat = muskets.map(|outfit| outfit.range).max().unwrap_or_default();
        Self {
            side,
            duties: Duties::new(scenario, side, (keepers, threat), |unit| {
                manner(unit).advance_from
            }),
            bounds,
            errands: Slots::default(),
            remoteness: Handicaps::new(scenario.army(side.enemy())),
            pull,
            is_escaping: false,
        }
    }

    #[inline(always)]
    pub fn errand(&self, unit: UnitId) -> Option<Errand> {
        self.errands[unit]
    }

    /// Starts afresh, but for what `original` remembers of its units' orders.
    pub fn take_over(&mut self, original: Option<&Self>) {
        self.duties.take_over(original.map(|original| &original.duties));
    }

    /// Drops its last missions and takes up these. The scenario's orders bind an expert too.
    pub fn brief(&mut self, scenario: &Scenario, missions: impl Iterator<Item = Mission>) {
        let mut send = |unit, errand| {
            self.errands[unit] = errand;
            self.duties.send(
                unit,
                if let Some(Errand::Seize(position)) = errand { Some(position) } else { None },
            );
        };
        scenario.army(self.side).for_each(|unit| send(unit, None));
        for mission in missions {
            let free = mission.units(scenario).filter(|&unit| scenario.units[unit].order.is_none());
            free.for_each(|unit| send(unit, Some(mission.errand)));
        }
    }

    /// Makes its plans afresh.
    #[inline]
    pub fn take_stock(&mut self, board: Board<'_>, is_spent: impl Fn(UnitId) -> bool) {
        self.duties.revise(board, |unit| !is_spent(unit));
        self.is_escaping = board.can_escape(self.side);
        let objectives = board.field.objectives().iter().map(|objective| objective.at);
        self.remoteness.by_distance(
            board.field.formation(self.side.enemy()),
            objectives,
            self.pull,
        );
    }

    /// For a unit that could fire at `target` from where it stands.
    #[inline(always)]
    pub fn aim(
        &self,
        board: Board<'_>,
        unit: UnitId,
        target: Option<UnitId>,
        is_spent: bool,
    ) -> Option<Aim> {
        let wish =
            if board.may_move(unit) { self.wish(board, unit, target, is_spent) } else { None };
        if !board.outfit(unit).is_gun {
            return wish;
        }
        let (outfit, limbered) = (board.outfit(unit), board.status(unit).limbered);
        match wish {
            Some(Aim { motive, manoeuvre: Manoeuvre::March(goal, _) })
                if !limbered && motive != Motive::Close =>
            {
                let is_far = outfit.is_quicker_limbered(board.place(unit).distance(goal));
                if is_far { Some(Aim { motive, manoeuvre: Manoeuvre::Limber }) } else { wish }
            }
            None if limbered => {
                Some(Aim { motive: Motive::Unlimber, manoeuvre: Manoeuvre::Limber })
            }
            _ => wish,
        }
    }

    /// The first of these that applies: run its errand, get away, obey its orders, keep an
    /// objective, find a fight, find a better place in it.
    #[inline(never)]
    fn wish(
        &self,
        board: Board<'_>,
        unit: UnitId,
        target: Option<UnitId>,
        is_spent: bool,
    ) -> Option<Aim> {
        let (duty, here, field) = (&self.duties.by_unit[unit], board.place(unit), board.field);
        if let Some(errand) = self.errands[unit].filter(|_| field.turn >= duty.advances_from) {
            return self.run_errand(board, unit, errand);
        }
        if self.is_escaping {
            return self.go_home(board, unit, Motive::Vital, true);
        }
        if is_spent {
            // The last unit to leave would hand over the battle.
            return self.go_home(board, unit, Motive::Save, field.on_table(self.side) > 1);
        }
        if field.turn < duty.advances_from {
            return None;
        }
        if let Some(post) = duty.post {
            let area = &field.layout.terrain[usize::from(post)].area;
            return go(Motive::Claim, area.well_inside().nearest(here), Length::ZERO)
                .filter(|_| !area.contains(here));
        }
        if let Some(objective) =
            duty.keeps.map(|position| &field.objectives()[usize::from(position)])
        {
            let is_safe =
                objective.owner == Some(self.side) && !self.duties.is_threatened(board, objective);
            if duty.is_ordered || self.duties.is_ahead || !is_safe {
                return self.keep(board, unit, objective, Motive::Claim);
            }
        }
        if field.is_held_back(self.side) {
            return self
                .shelter(board, unit, here)
                .and_then(|spot| go(Motive::Shelter, spot, Length::ZERO));
        }
        self.fight(board, unit, target)
    }

    #[cold]
    fn run_errand(&self, board: Board<'_>, unit: UnitId, errand: Errand) -> Option<Aim> {
        match errand {
            Errand::Stand => None,
            Errand::Seize(position) => self.keep(
                board,
                unit,
                &board.field.objectives()[usize::from(position)],
                Motive::Vital,
            ),
            Errand::Retire => self.go_home(board, unit, Motive::Vital, false),
            Errand::Close | Errand::Charge => {
                let (quarry, frontage) = (self.quarry(board, unit)?, board.scenario.frontage());
                let charge = Manoeuvre::Charge(quarry);
                if errand == Errand::Charge && board.end_of(unit, charge, Pace::Own).is_some() {
                    return Some(Aim { motive: Motive::Vital, manoeuvre: charge });
                }
                let is_there = board.place(unit).is_within(frontage * 2, board.place(quarry));
                go(Motive::Vital, board.place(quarry), frontage * 2).filter(|_| !is_there)
            }
        }
    }

    fn go_home(
        &self,
        board: Board<'_>,
        unit: UnitId,
        motive: Motive,
        may_leave: bool,
    ) -> Option<Aim> {
        if may_leave && board.mover(unit, Pace::Own).exit().is_some() {
            return Some(Aim { motive, manoeuvre: Manoeuvre::Withdraw });
        }
        // It stops an inch short: on the edge itself, one more fall-back would lose it.
        let (here, home) = (board.place(unit), board.home(unit));
        go(motive, home.towards(here, Length::INCH), Length::INCH)
            .filter(|_| !here.is_within(Length::INCH * 2, home))
    }

    #[inline]
    fn keep(
        &self,
        board: Board<'_>,
        unit: UnitId,
        objective: &Objective,
        motive: Motive,
    ) -> Option<Aim> {
        let here = board.place(unit);
        if objective.holds(here) {
            let spot = self.shelter(board, unit, here).filter(|&spot| objective.holds(spot))?;
            return go(Motive::Shelter, spot, Length::ZERO);
        }
        let depth = objective.radius.scaled(self.bounds[unit].depth);
        go(motive, objective.at.towards(here, objective.radius - depth), depth)
    }

    /// A near enemy, favouring those about the objectives.
    #[inline(always)]
    fn quarry(&self, board: Board<'_>, unit: UnitId) -> Option<UnitId> {
        board.field.formation(self.side.enemy()).nearest(board.place(unit), &self.remoteness)
    }

    #[inline(always)]
    fn fight(&self, board: Board<'_>, unit: UnitId, target: Option<UnitId>) -> Option<Aim> {
        let (here, bounds, frontage) =
            (board.place(unit), &self.bounds[unit], board.scenario.frontage());
        if board.status(unit).limbered && board.sees_an_enemy(unit, bounds.stand_off + Length::INCH)
        {
            return None;
        }
        let quarry = board.place(if target.is_some() { target } else { self.quarry(board, unit) }?);
        let allowance = board.allowance(unit);
        // Half a move is the least that is worth making, for a unit that can fire as it is.
        let slack = if target.is_some() { Length(allowance.0 / 2) } else { Length::INCH };
        let stays = || go(Motive::Shelter, self.shelter(board, unit, here)?, Length::ZERO);
        let mut spot = match (target, here.is_within(bounds.stand_off + slack, quarry)) {
            (Some(_), true) => return stays(),
            // It is near enough, but something is in the way.
            (None, true) if here.is_within(frontage * 2, quarry) => return None,
            (None, true) => quarry.towards(here, Length(here.distance(quarry).0 / 2).max(frontage)),
            (_, false) => quarry.towards(here, bounds.stand_off),
        };
        if self.duties.is_ahead {
            // A side that is ahead lets the enemy come to it.
            let nearest = board.nearest_objective(spot, |_| true);
            if let Some(objective) = nearest
                .filter(|objective| !spot.is_within(objective.radius + bounds.leash, objective.at))
            {
                spot = objective.at.towards(spot, objective.radius + bounds.leash);
                if target.is_some() || here.is_within(allowance, spot) {
                    return stays();
                }
            }
        }
        let motive = if target.is_some() { Motive::Close } else { Motive::Seek };
        let end =
            if here.is_within(allowance, spot) { spot } else { here.towards(spot, allowance) };
        let is_under_fire = end.is_within(board.outfit(unit).range, quarry);
        let is_on_the_way = |&shelter: &Point| {
            shelter.is_within(allowance, here)
                && shelter.distance(quarry) + frontage < here.distance(quarry)
        };
        let shelter =
            if is_under_fire { self.shelter(board, unit, end).filter(is_on_the_way) } else { None };
        go(motive, shelter.unwrap_or(spot), frontage)
    }

    /// Cover that is a short way from `spot`, if `spot` has none.
    #[inline(always)]
    fn shelter(&self, board: Board<'_>, unit: UnitId, spot: Point) -> Option<Point> {
        board.field.ground(self.side.enemy()).cover_near(spot, self.bounds[unit].detour)
    }
}

#[inline(always)]
fn go(motive: Motive, place: Point, leeway: Length) -> Option<Aim> {
    Some(Aim { motive, manoeuvre: Manoeuvre::March(place, leeway) })
}
