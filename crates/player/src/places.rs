//! Where a unit might move to, and what each such place is like beside where it stands.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use sandtable_engine::{AWAY, Area, Bounds, Floats, Places, Points, Question, mask};
use sandtable_ground::Rect;
use sandtable_language::RouteKind;

use crate::extras::Stance;
use crate::score::{PLAIN, Score};
use crate::situation::{CLOSE, Keeping, MOST_AIMS, Situation, is_in_any};
use crate::vector::{Count, INCH, capped, only, square};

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
/// Kinds that only some options have. They come after the objectives.
const FLANK: usize = 100;
const STAYS: usize = 101;
const WINGS: [usize; 2] = [102, 103];
/// Across the middle of the table: its wings, and its centre.
const MIDDLE: [usize; 3] = [104, 105, 106];

/// The features of those kinds, which come after [`FEATURES`] if an option has any.
pub const FURTHER: [&str; 3] = ["goes for a flank", "stays", "goes to a wing"];

/// Terrain further off than this is not sought.
const SOUGHT: f32 = 16.0 * INCH;
/// A unit that turns back more sharply than this from its last move would be dithering.
const REVERSAL: f32 = -0.7;

fn further_kinds(question: &Question<'_>, option: usize) -> impl Iterator<Item = usize> + use<> {
    let option = &question.decision.options[option];
    let is_placed = option.route.is_some_and(RouteKind::is_a_placement);
    let has = [!question.field.fronts.is_empty(), option.may_stay, is_placed, is_placed];
    let kinds = [FLANK, STAYS, WINGS[0], WINGS[1]].into_iter().zip(has);
    let middle = if option.route == Some(RouteKind::Table) { &MIDDLE[..] } else { &[] };
    kinds.filter(|own| own.1).map(|own| own.0).chain(middle.iter().copied())
}

fn usual_kinds(question: &Question<'_>) -> usize {
    OBJECTIVE + question.field.objectives.len().min(MOST_AIMS)
}

fn is_listed(question: &Question<'_>, option: usize) -> bool {
    question.decision.options[option].route.is_some_and(RouteKind::is_listed)
}

/// How many places it weighs for an option: all that are listed; or else one of each kind, and one for
/// each objective.
pub fn count(question: &Question<'_>, option: usize) -> usize {
    if is_listed(question, option) {
        return question.offers[option].cells.len();
    }

    usual_kinds(question) + further_kinds(question, option).count()
}

/// What could matter anywhere that the unit can get to, in any lane.
pub struct Near<'a> {
    /// Each with its place, and the square of its range.
    enemies: Vec<(usize, &'a Places, f32)>,
    screens: Vec<&'a Area>,
    advantage: Vec<&'a Area>,
    cover: Vec<&'a Area>,
    sought: Vec<&'a Area>,
    /// The unit's own.
    range: f32,
    /// Of the place at each position, unless the engine lists them.
    kinds: Vec<usize>,
    has_further_kinds: bool,
}

impl<'a> Near<'a> {
    pub fn new(question: &Question<'a>, situation: &Situation, option: usize) -> Self {
        let (Question { program, field, decision, .. }, offer) =
            (*question, &question.offers[option]);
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
        // With facing, it also weighs the enemies that are in its own range.
        let least = if field.fronts.is_empty() { CLOSE } else { CLOSE.max(range) };
        let enemies = enemies.filter(|&(enemy, range)| {
            field.bounds[enemy].is_within(range.max(least) + pace, &bounds)
        });
        Self {
            enemies: enemies
                .map(|(enemy, range)| (enemy, &field.units[enemy], range * range))
                .collect(),
            screens: within(&terrain.screens, pace + range).collect(),
            advantage: within(terrain.advantage(), pace).collect(),
            cover: within(terrain.cover(), pace).collect(),
            sought: within(terrain.advantage(), SOUGHT)
                .chain(within(terrain.cover(), SOUGHT))
                .chain(terrain.kinds.iter().flat_map(|areas| within(areas, SOUGHT)))
                .collect(),
            range,
            kinds: (0..usual_kinds(question)).chain(further_kinds(question, option)).collect(),
            has_further_kinds: further_kinds(question, option).next().is_some(),
        }
    }
}

/// A unit's surroundings, in one group of lanes.
pub struct Ground<'a, S: Simd> {
    question: &'a Question<'a>,
    situation: &'a Situation,
    near: &'a Near<'a>,
    group: usize,
    here: Points<S>,
    pace: f32x16<S>,
    enemy: Points<S>,
    /// The way that it last moved, as a unit vector, if it has not been pushed since.
    heading: Points<S>,
    standing: [f32x16<S>; 11],
    option: usize,
    stance: Stance<'a, S>,
    /// Where it must end, if it is deploying.
    zone: Option<Rect>,
}

impl<'a, S: Simd> Ground<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        question: &'a Question<'a>,
        (situation, near): (&'a Situation, &'a Near<'a>),
        option: usize,
        group: usize,
    ) -> Self {
        let (Question { program, field, decision, .. }, offer) =
            (*question, &question.offers[option]);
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
            option,
            stance: situation.stance(simd, (program, field), decision.side, group),
            zone: decision.options[option]
                .route
                .and_then(|own| program.setup.area_of(own, decision.side)),
        };
        ground.standing = ground.survey(here);
        ground
    }

    #[inline(always)]
    fn survey(&self, at: Points<S>) -> [f32x16<S>; 11] {
        let (Question { field, decision, .. }, simd, group) =
            (*self.question, at.0.simd, self.group);
        let (zero, near) = (f32x16::splat(simd, 0.0), self.near);
        let (mut threats, mut close) = (Count::new(simd), Count::new(simd));
        for &(_, enemy, range) in &near.enemies {
            let square = square(at, enemy.get(simd, group));
            threats.add(square.simd_le(range));
            close.add(square.simd_le(CLOSE * CLOSE));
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
            to_keep.add(is_held, distance, (&aim.enemies, &aim.interest), group);
            to_take = is_held.select(to_take, to_take.min(aim.interest.distance(distance, group)));
        }
        [
            capped(distance, 8.0 * INCH, 300.0),
            threats.total().min(8.0) * 0.6,
            close.total().min(6.0) * 0.8,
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
    fn off_the_enemy(&self, distance: f32x16<S>) -> Points<S> {
        let share = distance / square(self.here, self.enemy).sqrt().max(1.0);
        (
            self.enemy.0 + (self.here.0 - self.enemy.0) * share,
            self.enemy.1 + (self.here.1 - self.enemy.1) * share,
        )
    }

    /// The nearest point of a rectangle, far enough in that rounding cannot leave a unit outside.
    #[inline(always)]
    fn inside(&self, min: Points<S>, max: Points<S>) -> Points<S> {
        let (margin_x, margin_y) =
            (((max.0 - min.0) * 0.5).min(20.0), ((max.1 - min.1) * 0.5).min(20.0));
        (
            self.here.0.max(min.0 + margin_x).min(max.0 - margin_x),
            self.here.1.max(min.1 + margin_y).min(max.1 - margin_y),
        )
    }

    /// Where to head for, how far short will do, and whether there is such a place.
    #[inline(always)]
    fn goal(&self, kind: usize) -> (Points<S>, f32x16<S>, mask32x16<S>) {
        let (field, simd, group) = (self.question.field, self.here.0.simd, self.group);
        let (zero, has_enemy) = (f32x16::splat(simd, 0.0), self.enemy.0.simd_lt(AWAY));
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
            FLANK => {
                let distance = (self.near.range * 0.6).max(3.0 * field.frontage).min(CLOSE);
                (self.stance.flank(self.here, distance), zero + INCH, has_enemy)
            }
            STAYS => (self.here, zero, mask(simd, u64::MAX, group)),
            _ if let Some(Rect { min, max }) = self.zone.filter(|_| kind >= WINGS[0]) => {
                let share = [0.15, 0.85, 0.15, 0.85, 0.5][kind - WINGS[0]];
                let middle =
                    (zero + (min.x + max.x) as f32 / 2.0, zero + (min.y + max.y) as f32 / 2.0);
                let level = if kind >= MIDDLE[0] { middle } else { self.here };
                let along =
                    |least: i32, most: i32| zero + (least as f32 + (most - least) as f32 * share);
                let is_wide = max.x - min.x >= max.y - min.y;
                (
                    if is_wide {
                        (along(min.x, max.x), level.1)
                    } else {
                        (level.0, along(min.y, max.y))
                    },
                    zero,
                    mask(simd, u64::MAX, group),
                )
            }
            _ => {
                let aim = &self.situation.aims[kind - OBJECTIVE];
                (
                    aim.at.get(simd, group),
                    aim.radius.get(simd, group) * 0.95,
                    aim.at.x.get(simd, group).simd_lt(AWAY)
                        & aim.interest.share.get(simd, group).simd_gt(0.0),
                )
            }
        }
    }

    /// The square of how far a place is from the area that the unit has been ordered to.
    #[inline(always)]
    fn off_order(&self, at: Points<S>) -> f32x16<S> {
        let Some(own) = self.question.order else { return f32x16::splat(at.0.simd, f32::MAX) };
        let Rect { min, max } = own.order.area;
        square(
            at,
            (at.0.max(min.x as f32).min(max.x as f32), at.1.max(min.y as f32).min(max.y as f32)),
        )
    }

    /// Whether a place is where the unit has been ordered to.
    #[inline(always)]
    fn obeys(&self, at: Points<S>) -> mask32x16<S> {
        let radius = self.question.order.map_or(0.0, |own| own.order.radius.0 as f32);
        self.off_order(at).simd_le(radius * radius)
    }

    /// The place nearest to a goal at which the option can end, if it can end only at some. There
    /// may be none.
    #[inline(always)]
    fn allowed(&self, goal: Points<S>) -> Option<Points<S>> {
        if self.question.program.setup.grid.is_none() {
            let Rect { min, max } = self.zone?;
            return Some((
                goal.0.max(min.x as f32).min(max.x as f32),
                goal.1.max(min.y as f32).min(max.y as f32),
            ));
        }
        let away = f32x16::splat(goal.0.simd, AWAY);
        let (mut best, mut least) = ((away, away), away * 1e6);
        for cells in &self.question.offers[self.option].cells {
            let cell = cells.get(goal.0.simd, self.group);
            let is_nearer = square(cell, goal).simd_lt(least);
            (best, least) = (
                (is_nearer.select(cell.0, best.0), is_nearer.select(cell.1, best.1)),
                least.min(square(cell, goal)),
            );
        }
        Some(best)
    }

    /// Adds the features of a place at `end` that only some games or options have.
    #[inline(always)]
    fn weigh_extras<const TRACES: bool>(
        &self,
        kind: usize,
        end: Points<S>,
        score: &mut Score<'_, S, TRACES>,
    ) {
        let (mut next, one) = (PLAIN.len() + FEATURES.len(), f32x16::splat(end.0.simd, 1.0));
        if self.near.has_further_kinds {
            if kind >= FLANK {
                score.add(next + (kind - FLANK).min(FURTHER.len() - 1), [one]);
            }
            next += FURTHER.len();
        }
        let mut standing = self.situation.figures[crate::situation::NAMES.len()..].iter();
        self.stance.at(
            end,
            self.near.enemies.iter().map(|own| own.0),
            #[inline(always)]
            |there| {
                let here = standing.next().expect("the situation has the same extras");
                score.add(next, [there - here.get(end.0.simd, self.group)]);
                next += 1;
            },
        );
    }

    /// The same as [`Self::weigh`], for a cell that the engine has listed.
    #[inline(always)]
    fn weigh_cell<const TRACES: bool>(
        &self,
        position: usize,
        score: &mut Score<'_, S, TRACES>,
        (goals, leeways): &mut (Places, Floats),
    ) -> mask32x16<S> {
        let (simd, group) = (self.here.0.simd, self.group);
        let end = self.question.offers[self.option].cells[position].get(simd, group);
        let mut is_open = end.0.simd_lt(AWAY);
        if let Some(order) = self.question.order {
            is_open &= !mask(simd, order.lanes, group)
                | self.obeys(end)
                | self.off_order(end).simd_lt(self.off_order(self.here));
        }
        if is_open.any_true() {
            goals.set(group, end);
            leeways.set(group, f32x16::splat(simd, 0.0));
            let (east, north) = (end.0 - self.here.0, end.1 - self.here.1);
            let length = (east * east + north * north).sqrt().max(1.0);
            self.weigh_move(
                end,
                length,
                (east * self.heading.0 + north * self.heading.1) / length,
                score,
            );
        }
        is_open
    }

    /// Adds what changes by a move to `end`, which `turn`s from the last by an angle of that cosine.
    #[inline(always)]
    fn weigh_move<const TRACES: bool>(
        &self,
        end: Points<S>,
        length: f32x16<S>,
        turn: f32x16<S>,
        score: &mut Score<'_, S, TRACES>,
    ) {
        let (first, mut changes) = (PLAIN.len() + OF_PLACES, self.survey(end));
        for (there, here) in changes.iter_mut().zip(self.standing) {
            *there = (*there - here).max(-4.0).min(4.0);
        }
        score.add(first, changes);
        score.add(
            first + changes.len(),
            [capped(length, 8.0 * INCH, 3.0), only(turn.simd_lt(REVERSAL), 2.0)],
        );
    }

    /// Scores the place at a position among the option's, and returns where it may be chosen.
    #[inline(always)]
    pub fn weigh<const TRACES: bool>(
        &self,
        position: usize,
        score: &mut Score<'_, S, TRACES>,
        goal: &mut (Places, Floats),
    ) -> mask32x16<S> {
        if is_listed(self.question, self.option) {
            return self.weigh_cell(position, score, goal);
        }
        let (goals, leeways) = goal;
        let (simd, group, here, corner) =
            (self.here.0.simd, self.group, self.here, self.question.field.corner);
        let kind = self.near.kinds[position];
        let (goal, leeway, mut is_open) = self.goal(kind);
        if !is_open.any_true() {
            return is_open;
        }
        // A step inside the edge, a unit can still fall back once.
        let inside = (
            goal.0.max(1.0).min(corner[0] - 1.0).round_ties_even(),
            goal.1.max(1.0).min(corner[1] - 1.0).round_ties_even(),
        );
        let aimed_at = if kind == STAYS { goal } else { inside };
        let allowed = self.allowed(aimed_at);
        let goal = allowed.unwrap_or(aimed_at);
        let (east, north) = (goal.0 - here.0, goal.1 - here.1);
        let distance = (east * east + north * north).sqrt().max(1.0);
        let (length, inverse) = (distance.min(self.pace), f32x16::splat(simd, 1.0) / distance);
        let end = allowed
            .unwrap_or((here.0 + east * inverse * length, here.1 + north * inverse * length));
        let turn = (east * self.heading.0 + north * self.heading.1) * inverse;
        is_open &= goal.0.simd_lt(AWAY)
            & match kind {
                STAYS => distance.simd_le(1.0),
                // What is not yet on the table has no place to stay in.
                _ if self.zone.is_some() => {
                    let absent = if self.question.decision.is_of_a_side {
                        u64::MAX
                    } else {
                        self.question.absent
                    };
                    mask(simd, absent, group)
                        | distance.simd_gt(if kind == ORDER { 1.0 } else { INCH })
                }
                _ => distance.simd_gt(if kind == ORDER { 1.0 } else { INCH }) & length.simd_gt(0.0),
            };
        let distance = if allowed.is_some() { square(aimed_at, here).sqrt() } else { distance };
        if let Some(order) = self.question.order.filter(|_| kind != ORDER) {
            is_open &= !mask(simd, order.lanes, group) | self.obeys(here) & self.obeys(end);
        }
        if !is_open.any_true() {
            return is_open;
        }
        goals.set(group, goal);
        leeways.set(group, leeway);

        let (first, one) = (PLAIN.len(), f32x16::splat(simd, 1.0));
        if kind < FLANK {
            score.add(first + kind.min(OBJECTIVE), [one]);
        }
        self.weigh_move(end, length, turn, score);
        self.weigh_extras(kind, end, score);
        if let Some(aim) = kind.checked_sub(OBJECTIVE).and_then(|aim| self.situation.aims.get(aim))
        {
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
            score.sum -= aim.interest.reluctance(simd, group);
        }
        is_open
    }
}

/// The position of the place that follows an order, among an option's.
pub const ORDERED: usize = ORDER;
