//! Where a unit might move to, and what each such place is like beside where it stands.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use sandtable_engine::{AWAY, Area, Bounds, Floats, Offer, Places, Question};

use crate::scorer::{PLAIN, Score};
use crate::situation::{CLOSE, Keeping, MOST_AIMS, Situation, is_in_any};
use crate::vector::{INCH, Point, capped, mask, only, square};

/// The first say which kind of place it is. The last are of the objective that it heads for.
pub const FEATURES: [&str; 27] = [
    "closes with the enemy",
    "keeps at range",
    "backs away",
    "seeks terrain",
    "follows its order",
    "heads for an objective",
    "distance to the enemy",
    "enemies in range of it",
    "enemies close",
    "can fire",
    "has advantage",
    "has cover",
    "distance home",
    "objective under it",
    "objective that turns on it",
    "distance to an objective to take",
    "distance to an objective to keep",
    "length",
    "turns back",
    "worth of the objective",
    "the objective is held",
    "enemies on the objective",
    "enemies near the objective",
    "friends on the objective",
    "distance to the objective",
    "a friend is nearer the objective",
    "threat to the objective",
];

const CLOSES: usize = 0;
const AT_RANGE: usize = 1;
const BACKS_AWAY: usize = 2;
const TERRAIN: usize = 3;
const ORDER: usize = 4;
const OBJECTIVE: usize = 5;
const OF_PLACES: usize = 6;
const OF_OBJECTIVES: usize = 19;

/// Terrain further off than this is not sought.
const SOUGHT: f32 = 16.0 * INCH;
/// A unit that turns back more sharply than this from its last move would be dithering.
const REVERSAL: f32 = -0.7;

/// How many places it weighs: one of each kind, and one for each objective.
pub fn count(question: &Question<'_>) -> usize {
    OBJECTIVE + question.field.objectives.len().min(MOST_AIMS)
}

/// What could matter anywhere that the unit can get to, in any lane.
pub struct Near<'a> {
    /// Each with the square of its range.
    enemies: Vec<(&'a Places, f32)>,
    screens: Vec<&'a Area>,
    advantage: Vec<&'a Area>,
    cover: Vec<&'a Area>,
    sought: Vec<&'a Area>,
    /// The unit's own.
    range: f32,
}

impl<'a> Near<'a> {
    pub fn new(question: &Question<'a>, situation: &Situation, offer: &Offer) -> Self {
        let Question { program, field, decision, .. } = *question;
        let pace = offer.within.iter().map(|&pace| pace as i32).max().unwrap_or(0) as f32;
        let (bounds, terrain) =
            (situation.bounds.unwrap_or(Bounds::EMPTY), &field.terrain[decision.side]);
        let range = question.unit.map_or(CLOSE, |unit| program.ranges[unit]);
        let within = |areas: &'a [Area], distance| {
            areas.iter().filter(move |area| area.bounds.is_within(distance, &bounds))
        };
        let enemies = program.setup.sequence[1 - decision.side]
            .iter()
            .map(|&enemy| (enemy, program.ranges[enemy]));
        let enemies = enemies.filter(|&(enemy, range)| {
            field.bounds[enemy].is_within(range.max(CLOSE) + pace, &bounds)
        });
        Self {
            enemies: enemies.map(|(enemy, range)| (&field.units[enemy], range * range)).collect(),
            screens: within(&terrain.screens, pace + range).collect(),
            advantage: within(terrain.advantage(), pace).collect(),
            cover: within(terrain.cover(), pace).collect(),
            sought: within(terrain.advantage(), SOUGHT)
                .chain(within(terrain.cover(), SOUGHT))
                .collect(),
            range,
        }
    }
}

/// A unit's surroundings, in one group of lanes.
pub struct Ground<'a, S: Simd> {
    question: &'a Question<'a>,
    situation: &'a Situation,
    near: &'a Near<'a>,
    group: usize,
    here: Point<S>,
    pace: f32x8<S>,
    enemy: Point<S>,
    /// The way that it last moved, as a unit vector, if it has not been pushed since.
    heading: Point<S>,
    standing: [f32x8<S>; 11],
}

impl<'a, S: Simd> Ground<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        question: &'a Question<'a>,
        (situation, near): (&'a Situation, &'a Near<'a>),
        offer: &Offer,
        group: usize,
    ) -> Self {
        let (here, previous) =
            (question.place.get(simd, group), question.previous.get(simd, group));
        let run = square(here, previous).sqrt().max(1.0);
        let mut ground = Self {
            question,
            situation,
            near,
            group,
            here,
            pace: offer.within.get(simd, group),
            enemy: situation.nearest_enemy.get(simd, group),
            heading: ((here.0 - previous.0) / run, (here.1 - previous.1) / run),
            standing: [here.0; 11],
        };
        ground.standing = ground.survey(here);
        ground
    }

    #[inline(always)]
    fn survey(&self, at: Point<S>) -> [f32x8<S>; 11] {
        let (Question { field, decision, .. }, simd, group) =
            (*self.question, at.0.simd, self.group);
        let (zero, near) = (f32x8::splat(simd, 0.0), self.near);
        let (mut threats, mut close) = (zero, zero);
        for &(enemy, range) in &near.enemies {
            let square = square(at, enemy.get(simd, group));
            threats += only(square.simd_le(range), 1.0);
            close += only(square.simd_le(CLOSE * CLOSE), 1.0);
        }
        // Sight is costly, so it is judged only to the enemy that is nearest now.
        let distance = square(at, self.enemy).sqrt();
        let mut can_fire = distance.simd_le(near.range);
        if can_fire.any_true() {
            for screen in &near.screens {
                can_fire &= !screen.lies_between(group, at, self.enemy).0;
            }
        }
        let (mut under, mut turning, mut to_take, mut to_keep) =
            (zero, zero, zero + AWAY, Keeping::new(simd));
        for (aim, stake) in self.situation.aims.iter().zip(&self.situation.stakes) {
            let distance = square(at, aim.at.get(simd, group)).sqrt() - aim.radius.get(simd, group);
            let (is_on, is_held) = (distance.simd_le(0.0), aim.held.get(simd, group).simd_gt(0.0));
            under += only(is_on, aim.worth.get(simd, group) * aim.enemies.threat(simd, group));
            turning += only(is_on, stake.get(simd, group));
            to_keep.add(is_held, distance, &aim.enemies, group);
            to_take = is_held.select(to_take, to_take.min(distance));
        }
        [
            capped(distance, 8.0 * INCH, 300.0),
            threats.min(8.0) * 0.6,
            close.min(6.0) * 0.8,
            only(can_fire, 1.5),
            only(is_in_any(near.advantage.iter().copied(), group, at), 1.5),
            only(is_in_any(near.cover.iter().copied(), group, at), 1.5),
            capped(field.distance_home(decision.side, group, at), 8.0 * INCH, 300.0),
            under * 1.5,
            turning * 2.0,
            capped(to_take.max(0.0), 8.0 * INCH, 300.0),
            capped(to_keep.distance(), 8.0 * INCH, 300.0),
        ]
    }

    /// The point so far from the nearest enemy, on the unit's side of it.
    #[inline(always)]
    fn off_the_enemy(&self, distance: f32x8<S>) -> Point<S> {
        let share = distance / square(self.here, self.enemy).sqrt().max(1.0);
        (
            self.enemy.0 + (self.here.0 - self.enemy.0) * share,
            self.enemy.1 + (self.here.1 - self.enemy.1) * share,
        )
    }

    /// The nearest point of a rectangle, far enough in that rounding cannot leave a unit outside.
    #[inline(always)]
    fn inside(&self, min: Point<S>, max: Point<S>) -> Point<S> {
        let (margin_x, margin_y) =
            (((max.0 - min.0) * 0.5).min(20.0), ((max.1 - min.1) * 0.5).min(20.0));
        (
            self.here.0.max(min.0 + margin_x).min(max.0 - margin_x),
            self.here.1.max(min.1 + margin_y).min(max.1 - margin_y),
        )
    }

    /// Where to head for, how far short will do, and whether there is such a place.
    #[inline(always)]
    fn goal(&self, kind: usize) -> (Point<S>, f32x8<S>, mask32x8<S>) {
        let (field, simd, group) = (self.question.field, self.here.0.simd, self.group);
        let (zero, has_enemy) = (f32x8::splat(simd, 0.0), self.enemy.0.simd_lt(AWAY));
        match kind {
            CLOSES => (self.off_the_enemy(zero + field.frontage + 20.0), zero + INCH, has_enemy),
            AT_RANGE => (
                self.off_the_enemy(zero + (self.near.range - 30.0).max(2.0 * field.frontage)),
                zero + 25.0,
                has_enemy,
            ),
            BACKS_AWAY => (
                self.off_the_enemy(square(self.here, self.enemy).sqrt() + self.pace),
                zero + INCH,
                has_enemy,
            ),
            TERRAIN => {
                let (mut best, mut least) = (self.here, zero + SOUGHT * SOUGHT);
                for area in &self.near.sought {
                    let spot = self.inside(area.min.get(simd, group), area.max.get(simd, group));
                    let is_nearer = square(spot, self.here).simd_lt(least);
                    best = (is_nearer.select(spot.0, best.0), is_nearer.select(spot.1, best.1));
                    least = least.min(square(spot, self.here));
                }
                (best, zero, least.simd_lt(SOUGHT * SOUGHT))
            }
            ORDER => match self.question.order {
                Some(own) => {
                    let [min, max] = [own.order.area.min, own.order.area.max]
                        .map(|corner| [corner.x as f32, corner.y as f32]);
                    let spot =
                        self.inside((zero + min[0], zero + min[1]), (zero + max[0], zero + max[1]));
                    (
                        spot,
                        zero + own.order.radius.0 as f32 * 0.9,
                        mask(simd, own.lanes, group) & !self.obeys(self.here),
                    )
                }
                None => (self.here, zero, mask(simd, 0, group)),
            },
            _ => {
                let aim = &self.situation.aims[kind - OBJECTIVE];
                (
                    aim.at.get(simd, group),
                    aim.radius.get(simd, group) * 0.95,
                    aim.at.x.get(simd, group).simd_lt(AWAY),
                )
            }
        }
    }

    /// Whether a place is where the unit has been ordered to.
    #[inline(always)]
    fn obeys(&self, at: Point<S>) -> mask32x8<S> {
        let Some(own) = self.question.order else { return mask32x8::splat(at.0.simd, false) };
        let (area, radius) = (own.order.area, own.order.radius.0 as f32);
        let nearest = (
            at.0.max(area.min.x as f32).min(area.max.x as f32),
            at.1.max(area.min.y as f32).min(area.max.y as f32),
        );
        square(at, nearest).simd_le(radius * radius)
    }

    /// Scores the place of a kind, and returns where it may be chosen.
    #[inline(always)]
    pub fn weigh<const TRACES: bool>(
        &self,
        kind: usize,
        score: &mut Score<'_, S, TRACES>,
        (goals, leeways): &mut (Places, Floats),
    ) -> mask32x8<S> {
        let (simd, group, here, corner) =
            (self.here.0.simd, self.group, self.here, self.question.field.corner);
        let (goal, leeway, mut is_open) = self.goal(kind);
        if !is_open.any_true() {
            return is_open;
        }
        // A step inside the edge, a unit can still fall back once.
        let goal = (
            goal.0.max(1.0).min(corner[0] - 1.0).round_ties_even(),
            goal.1.max(1.0).min(corner[1] - 1.0).round_ties_even(),
        );
        let (east, north) = (goal.0 - here.0, goal.1 - here.1);
        let distance = (east * east + north * north).sqrt().max(1.0);
        let (length, inverse) = (distance.min(self.pace), f32x8::splat(simd, 1.0) / distance);
        let end = (here.0 + east * inverse * length, here.1 + north * inverse * length);
        let turn = (east * self.heading.0 + north * self.heading.1) * inverse;
        is_open &= distance.simd_gt(if kind == ORDER { 1.0 } else { INCH }) & length.simd_gt(0.0);
        if let Some(order) = self.question.order.filter(|_| kind != ORDER) {
            is_open &= !mask(simd, order.lanes, group) | self.obeys(here) & self.obeys(end);
        }
        if !is_open.any_true() {
            return is_open;
        }
        goals.x.set(group, goal.0);
        goals.y.set(group, goal.1);
        leeways.set(group, leeway);

        let (first, one) = (PLAIN.len(), f32x8::splat(simd, 1.0));
        score.add(first + kind.min(OBJECTIVE), [one]);
        let mut changes = self.survey(end);
        for (there, here) in changes.iter_mut().zip(self.standing) {
            *there = (*there - here).max(-4.0).min(4.0);
        }
        score.add(first + OF_PLACES, changes);
        score.add(
            first + OF_PLACES + changes.len(),
            [capped(length, 8.0 * INCH, 3.0), only(turn.simd_lt(REVERSAL), 2.0)],
        );
        if let Some(aim) = kind.checked_sub(OBJECTIVE).map(|aim| &self.situation.aims[aim]) {
            let is_on = distance.simd_le(aim.radius.get(simd, group));
            let features = [
                aim.worth.get(simd, group),
                aim.held.get(simd, group),
                aim.enemies.inside.get(simd, group).min(3.0),
                (aim.enemies.near.get(simd, group) * 0.4).min(4.0),
                (aim.friends.inside.get(simd, group) - only(is_on, 1.0)).min(3.0),
                capped(distance / self.pace.max(1.0), 2.0, 5.0) - 1.0,
                capped((distance - aim.friends.nearest.get(simd, group)).max(0.0), 8.0 * INCH, 2.0),
                aim.enemies.threat(simd, group) * 4.0 - 2.5,
            ];
            score.add(first + OF_OBJECTIVES, features);
        }
        is_open
    }
}

/// The position of the place that follows an order, among an option's.
pub const ORDERED: usize = ORDER;
