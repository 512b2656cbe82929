//! What the table is like for a unit where it stands: its enemies, its friends and the objectives.
//!
//! Each figure is of things within a fixed distance, so leaving out units that are too far off in
//! every lane changes nothing.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use sandtable_engine::{
    AWAY, Area, Bounds, Field, Floats, GROUPS, Lanes, Places, Points, Program, each_group,
    each_lane, in_group, lanes_of,
};

use crate::extras::Stance;
use crate::interest::Interest;
use crate::vector::{Count, INCH, capped, only, square};

/// The figures of a situation, in order.
pub const NAMES: [&str; 15] = [
    "distance to the enemy",
    "enemies in range of it",
    "enemies close",
    "friends close",
    "has advantage",
    "has cover",
    "distance home",
    "is at its edge",
    "objective under it",
    "objective that turns on it",
    "distance to an objective to take",
    "distance to an objective to keep",
    "objectives held",
    "objectives about to pass",
    "enemies near its objective",
];

pub const CLOSE: f32 = 12.0 * INCH;
/// A unit within this of an objective counts as near it.
const NEAR: f32 = 20.0 * INCH;
/// An enemy further from an objective than this is no threat to it.
const FAR: f32 = 48.0 * INCH;
/// A unit weighs the two nearest objectives, and the nearest other that its side does not hold.
pub const MOST_AIMS: usize = 3;

/// One side's units round one objective.
#[derive(Clone, Default)]
pub struct Presence {
    pub inside: Floats,
    pub near: Floats,
    /// The distance of the nearest, up to [`FAR`].
    pub nearest: Floats,
}

/// An objective that a unit weighs, in each lane.
#[derive(Clone, Default)]
pub struct Aim {
    pub at: Places,
    pub radius: Floats,
    pub worth: Floats,
    pub interest: Interest,
    /// 1 if the unit's side holds it, -1 if the enemy does, and otherwise 0.
    pub held: Floats,
    pub friends: Presence,
    pub enemies: Presence,
}

/// Who is at each objective. It is worked out again when a side has moved.
#[derive(Default)]
pub struct Objectives {
    pub sides: [Vec<Presence>; 2],
    pub interests: Vec<Interest>,
    versions: [[u64; 2]; GROUPS],
}

#[derive(Default)]
pub struct Situation {
    /// Those of [`NAMES`], and then any extras.
    pub figures: Vec<Floats>,
    pub nearest_enemy: Places,
    /// Its front and the nearest enemy's, if the rules have facing.
    fronts: [Places; 2],
    range: f32,
    pub aims: Vec<Aim>,
    /// For each aim, what it is worth that the unit be on it.
    pub stakes: [Floats; MOST_AIMS],
    pub bounds: Option<Bounds>,
    /// For each group: the unit and the field that it is of, and in which lanes.
    known: [Option<(usize, [u64; 2], Lanes)>; GROUPS],
    near: Vec<usize>,
}

#[inline(always)]
pub fn is_in_any<'a, S: Simd>(
    areas: impl IntoIterator<Item = &'a Area>,
    group: usize,
    at: Points<S>,
) -> mask32x16<S> {
    let mut is_in = mask32x16::splat(at.0.simd, false);
    for area in areas {
        is_in |= area.contains(group, at);
    }
    is_in
}

impl Presence {
    /// From 1 with a unit at the objective to 0 with none in sight of it.
    #[inline(always)]
    pub fn threat<S: Simd>(&self, simd: S, group: usize) -> f32x16<S> {
        self.nearest.get(simd, group) * (-1.0 / FAR) + 1.0
    }
}

/// How far it is to the objective that most needs keeping. One that is safe counts as further off.
pub struct Keeping<S: Simd> {
    least: f32x16<S>,
    least_safety: f32x16<S>,
}

impl<S: Simd> Keeping<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let away = f32x16::splat(simd, AWAY);
        Self { least: away + away, least_safety: away }
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        is_held: mask32x16<S>,
        distance: f32x16<S>,
        (enemies, interest): (&Presence, &Interest),
        group: usize,
    ) {
        let simd = distance.simd;
        let safety = enemies.nearest.get(simd, group) * 1.5 + interest.further.get(simd, group);
        let distance = interest.distance(distance.max(0.0), group);
        self.least = is_held.select(self.least.min(distance + safety), self.least);
        self.least_safety = is_held.select(self.least_safety.min(safety), self.least_safety);
    }

    #[inline(always)]
    pub fn distance(&self) -> f32x16<S> {
        self.least - self.least_safety
    }
}

impl Objectives {
    /// In some `lanes` at least.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, (program, field): (&Program, &Field), lanes: Lanes) {
        self.interests.resize_with(field.objectives.len(), Interest::default);
        for side in 0..2 {
            self.sides[side].resize_with(field.objectives.len(), Presence::default);
            for group in each_group(lanes) {
                let version = field.versions[group][side];
                if std::mem::replace(&mut self.versions[group][side], version) == version {
                    continue;
                }
                for (goal, interest) in field.objectives.iter().zip(&mut self.interests) {
                    // Where the rules have another use for objectives, their values say little.
                    let worth = match program.setup.book.has.objectives_only_score {
                        true => goal.worth.get(simd, group),
                        false => f32x16::splat(simd, 1.0),
                    };
                    interest.set(group, worth);
                }
                for (goal, own) in field.objectives.iter().zip(&mut self.sides[side]) {
                    let (at, radius) = (goal.at.get(simd, group), goal.radius.get(simd, group));
                    let (mut inside, mut near) = (Count::new(simd), Count::new(simd));
                    let mut nearest = f32x16::splat(simd, FAR * FAR);
                    for &unit in &program.setup.sequence[side] {
                        let square = square(field.units[unit].get(simd, group), at);
                        inside.add(square.simd_le(radius * radius));
                        near.add(square.simd_le(NEAR * NEAR));
                        nearest = nearest.min(square);
                    }
                    own.inside.set(group, inside.total());
                    own.near.set(group, near.total());
                    own.nearest.set(group, nearest.sqrt());
                }
            }
        }
    }

    /// For a side: the worth of what it holds less what the enemy does, and how that would change
    /// if the turn ended now.
    #[inline(always)]
    pub fn balance<S: Simd>(
        &self,
        simd: S,
        field: &Field,
        side: usize,
        group: usize,
    ) -> [f32x16<S>; 2] {
        let (mut held, mut passing) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        for (position, goal) in field.objectives.iter().enumerate() {
            let (worth, own) =
                (goal.worth.get(simd, group), holding(goal.owner.get(simd, group), side));
            let friends = self.sides[side][position].inside.get(simd, group).min(1.0);
            let alone = friends - self.sides[1 - side][position].inside.get(simd, group).min(1.0);
            held += worth * own;
            passing += only(alone.simd_ne(0.0), worth * (alone - own));
        }
        [held, passing]
    }
}

#[inline(always)]
fn holding<S: Simd>(owner: f32x16<S>, side: usize) -> f32x16<S> {
    only(owner.simd_eq(side as f32), 1.0) - only(owner.simd_eq((1 - side) as f32), 1.0)
}

impl Situation {
    #[inline(always)]
    pub fn stance<'a, S: Simd>(
        &self,
        simd: S,
        (program, field): (&'a Program, &'a Field),
        side: usize,
        group: usize,
    ) -> Stance<'a, S> {
        let enemy = [self.nearest_enemy.get(simd, group), self.fronts[1].get(simd, group)];
        Stance {
            program,
            field,
            side,
            group,
            range: self.range,
            front: self.fronts[0].get(simd, group),
            enemy,
        }
    }

    /// For a unit of a `side`, which is the same `unit` in every lane if that is given.
    #[inline(always)]
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        (program, field, objectives): (&Program, &Field, &Objectives),
        (side, unit, [place, front]): (usize, Option<usize>, [&Places; 2]),
        asked: Lanes,
    ) {
        let bounds = place.bounds(simd, asked).0;
        (self.bounds, self.range) = (Some(bounds), unit.map_or(CLOSE, |unit| program.ranges[unit]));
        let mut lanes = 0;
        for group in each_group(asked) {
            let (own, now) = (in_group(asked, group), field.versions[group]);
            let is_known = self.known[group].is_some_and(|(known, versions, covered)| {
                (Some(known), versions, own & !covered) == (unit, now, 0)
            });
            if !is_known {
                (lanes, self.known[group]) = (lanes | own, unit.map(|unit| (unit, now, own)));
            }
        }
        if lanes == 0 {
            return;
        }
        if !field.fronts.is_empty() {
            self.fronts[0] = *front;
        }
        self.figures.resize_with(self.figures.len().max(NAMES.len()), Floats::default);
        self.find_nearest_enemy(
            simd,
            (field, &program.setup.sequence[1 - side]),
            (place, &bounds),
            lanes,
        );
        self.choose_aims(simd, (field, objectives), (side, place), lanes);
        self.near.clear();
        for (other, own) in program.setup.units.iter().enumerate() {
            let reach = if own.side == side {
                CLOSE
            } else {
                program.ranges[other].max(CLOSE).max(self.range)
            };
            self.near.extend(field.bounds[other].is_within(reach, &bounds).then_some(other));
        }
        let (first, second) = self
            .near
            .split_at(self.near.partition_point(|&other| program.setup.units[other].side == 0));
        let (friends, enemies) = if side == 0 { (first, second) } else { (second, first) };

        for group in each_group(lanes) {
            let (here, zero) = (place.get(simd, group), f32x16::splat(simd, 0.0));
            let [mut threats, mut close, mut company] = [Count::new(simd); 3];
            for &enemy in enemies {
                let square = square(here, field.units[enemy].get(simd, group));
                threats.add(square.simd_le(program.ranges[enemy] * program.ranges[enemy]));
                close.add(square.simd_le(CLOSE * CLOSE));
            }
            for &friend in friends {
                company
                    .add(square(here, field.units[friend].get(simd, group)).simd_le(CLOSE * CLOSE));
            }
            let (threats, close, company) = (threats.total(), close.total(), company.total() - 1.0);
            let (mut under, mut turning, mut besiegers, mut to_take, mut to_keep) =
                (zero, zero, zero, zero + AWAY, Keeping::new(simd));
            for (aim, stakes) in self.aims.iter().zip(&mut self.stakes) {
                let distance =
                    square(here, aim.at.get(simd, group)).sqrt() - aim.radius.get(simd, group);
                let (is_on, is_held, worth) = (
                    distance.simd_le(0.0),
                    aim.held.get(simd, group).simd_gt(0.0),
                    aim.worth.get(simd, group),
                );
                let is_alone =
                    (aim.friends.inside.get(simd, group) - only(is_on, 1.0)).simd_lt(0.5);
                // It keeps an objective only against an enemy there, and takes one only with none.
                let stake = only(
                    is_alone & !(is_held ^ aim.enemies.inside.get(simd, group).simd_gt(0.0)),
                    worth,
                );
                stakes.set(group, stake);
                under += only(is_on, worth * aim.enemies.threat(simd, group));
                turning += only(is_on, stake);
                besiegers += only(
                    is_on,
                    aim.enemies.near.get(simd, group) * aim.interest.share.get(simd, group),
                );
                to_keep.add(is_held, distance, (&aim.enemies, &aim.interest), group);
                to_take =
                    is_held.select(to_take, to_take.min(aim.interest.distance(distance, group)));
            }
            let (terrain, home) = (&field.terrain[side], field.distance_home(side, group, here));
            let [held, passing] = objectives.balance(simd, field, side, group);
            let figures = [
                capped(square(here, self.nearest_enemy.get(simd, group)).sqrt(), 12.0 * INCH, 4.0)
                    - 1.5,
                (threats * 0.5).min(4.0) - 1.0,
                (close * 0.7).min(4.0),
                (company * 0.5).min(4.0) - 1.0,
                only(is_in_any(terrain.advantage(), group, here), 1.0),
                only(is_in_any(terrain.cover(), group, here), 1.0),
                capped(home, 15.0 * INCH, 3.0) - 1.5,
                only(home.simd_lt(1.0), 2.0),
                under * 1.5,
                turning * 2.0,
                capped(to_take.max(0.0), 15.0 * INCH, 4.0) - 2.0,
                capped(to_keep.distance(), 15.0 * INCH, 4.0) - 2.0,
                held.max(-4.0).min(4.0) * 0.7,
                passing.max(-4.0).min(4.0),
                (besiegers * 0.4).min(4.0),
            ];
            for (own, values) in self.figures.iter_mut().zip(figures) {
                own.set(group, values);
            }
            let mut next = NAMES.len();
            self.stance(simd, (program, field), side, group).at(
                here,
                enemies.iter().copied(),
                #[inline(always)]
                |values| {
                    if next == self.figures.len() {
                        self.figures.push(Floats::default());
                    }
                    self.figures[next].set(group, values);
                    next += 1;
                },
            );
        }
    }

    /// Looks ever further, until each lane has an enemy within the distance that was looked at.
    #[inline(always)]
    fn find_nearest_enemy<S: Simd>(
        &mut self,
        simd: S,
        (field, enemies): (&Field, &[usize]),
        (place, bounds): (&Places, &Bounds),
        lanes: Lanes,
    ) {
        let (mut reach, mut unsettled) = (40.0 * INCH, lanes);
        while unsettled != 0 {
            self.near.clear();
            self.near.extend(
                enemies.iter().filter(|&&enemy| field.bounds[enemy].is_within(reach, bounds)),
            );
            for group in each_group(unsettled) {
                let (here, away) = (place.get(simd, group), f32x16::splat(simd, AWAY));
                let (mut nearest, mut front, mut least) =
                    ((away, away), (away * 0.0, away * 0.0), away * 1e6);
                for &enemy in &self.near {
                    let at = field.units[enemy].get(simd, group);
                    let own = square(here, at);
                    let is_nearer = own.simd_lt(least);
                    (nearest, least) = (
                        (is_nearer.select(at.0, nearest.0), is_nearer.select(at.1, nearest.1)),
                        least.min(own),
                    );
                    if let Some(own) = field.fronts.get(enemy) {
                        let own = own.get(simd, group);
                        front =
                            (is_nearer.select(own.0, front.0), is_nearer.select(own.1, front.1));
                    }
                }
                self.fronts[1].set(group, front);
                self.nearest_enemy.set(group, nearest);
                unsettled &= !lanes_of(least.simd_lt(reach * reach), group);
            }
            if reach > field.corner[0] + field.corner[1] {
                break;
            }
            reach *= 3.0;
        }
    }

    #[inline(always)]
    fn choose_aims<S: Simd>(
        &mut self,
        simd: S,
        (field, objectives): (&Field, &Objectives),
        (side, place): (usize, &Places),
        lanes: Lanes,
    ) {
        let (goals, [friends, enemies]) =
            (&field.objectives, [side, 1 - side].map(|side| &objectives.sides[side]));
        self.aims.resize_with(goals.len().min(MOST_AIMS), Aim::default);
        if goals.len() <= MOST_AIMS {
            for (position, (aim, goal)) in self.aims.iter_mut().zip(goals).enumerate() {
                let (friends, enemies) = (&friends[position], &enemies[position]);
                let interest = &objectives.interests[position];
                for group in each_group(lanes) {
                    aim.at.set(group, goal.at.get(simd, group));
                    aim.radius.set(group, goal.radius.get(simd, group));
                    aim.worth.set(group, goal.worth.get(simd, group));
                    aim.interest.share.set(group, interest.share.get(simd, group));
                    aim.interest.further.set(group, interest.further.get(simd, group));
                    aim.held.set(group, holding(goal.owner.get(simd, group), side));
                    for (own, all) in [(&mut aim.friends, friends), (&mut aim.enemies, enemies)] {
                        own.inside.set(group, all.inside.get(simd, group));
                        own.near.set(group, all.near.get(simd, group));
                        own.nearest.set(group, all.nearest.get(simd, group));
                    }
                }
            }
            return;
        }
        let mut chosen = [Floats::filled(-1.0); MOST_AIMS];
        for group in each_group(lanes) {
            for rank in 0..MOST_AIMS {
                let (mut best, mut least) =
                    (f32x16::splat(simd, 0.0), f32x16::splat(simd, f32::MAX));
                for (position, goal) in goals.iter().enumerate() {
                    let mut cost = square(place.get(simd, group), goal.at.get(simd, group));
                    let further = objectives.interests[position].further.get(simd, group);
                    cost += further * (further + cost.sqrt() * 2.0);
                    if rank + 1 == MOST_AIMS {
                        let is_held = goal.owner.get(simd, group).simd_eq(side as f32);
                        cost *= only(is_held | further.simd_ge(AWAY), 1e6) + 1.0;
                    }
                    let is_taken = chosen[0].get(simd, group).simd_eq(position as f32)
                        | chosen[1].get(simd, group).simd_eq(position as f32);
                    let is_better = cost.simd_lt(least) & !is_taken;
                    (best, least) = (
                        is_better.select(f32x16::splat(simd, position as f32), best),
                        is_better.select(cost, least),
                    );
                }
                chosen[rank].set(group, best);
            }
        }
        for (aim, chosen) in self.aims.iter_mut().zip(&chosen) {
            for lane in each_lane(lanes) {
                let position = chosen[lane] as usize;
                let goal = &goals[position];
                (aim.at.x[lane], aim.at.y[lane]) = (goal.at.x[lane], goal.at.y[lane]);
                (aim.radius[lane], aim.worth[lane]) = (goal.radius[lane], goal.worth[lane]);
                let interest = &objectives.interests[position];
                (aim.interest.share[lane], aim.interest.further[lane]) =
                    (interest.share[lane], interest.further[lane]);
                aim.held[lane] = f32::from(goal.owner[lane] == side as f32)
                    - f32::from(goal.owner[lane] == (1 - side) as f32);
                for (own, all) in
                    [(&mut aim.friends, &friends[position]), (&mut aim.enemies, &enemies[position])]
                {
                    (own.inside[lane], own.near[lane], own.nearest[lane]) =
                        (all.inside[lane], all.near[lane], all.nearest[lane]);
                }
            }
        }
    }
}
