//! What terrain does to sight, cover and movement.

use std::sync::Arc;

use super::buckets::Buckets;
use super::geometry::lesser;
use super::spatial_index::{INDEXED, SpatialIndex};
use super::{Length, Point, Polygon, Ray, Rect};

/// What a feature does to those in it, and to sight across it.
#[derive(Clone, Copy, Debug)]
pub struct Effects {
    pub cover: bool,
    pub advantage: bool,
    pub blocks_sight: bool,
    /// Inches covered inside it for each inch of move spent.
    pub movement: f64,
    /// Its kind, by the caller's own numbers.
    pub kind: u16,
}

/// Where a feature lies: all of a rectangle, or a polygon inside that.
#[derive(Clone, Copy)]
struct Shape<'g> {
    bounds: &'g Rect,
    outline: Option<&'g Polygon>,
}

impl<'g> Shape<'g> {
    #[inline(always)]
    fn contains(self, point: Point) -> bool {
        self.bounds.contains(point) && self.outline.is_none_or(|own| own.contains(point))
    }

    #[inline(always)]
    fn is_crossed_by(self, a: Point, b: Point) -> bool {
        self.bounds.is_crossed_by(a, b) && self.outline.is_none_or(|own| own.is_crossed_by(a, b))
    }

    #[inline(always)]
    fn lies_between(self, a: Point, b: Point) -> bool {
        match self.outline {
            None => self.bounds.lies_between(a, b),
            Some(own) => own.is_crossed_by(a, b) && !own.contains(a) && !own.contains(b),
        }
    }

    /// The first stretch of a line inside it, but that a polygon's ends more than so far along.
    #[inline(always)]
    fn stretch(self, ray: &Ray, covered: f64) -> Option<(f64, f64)> {
        self.outline
            .map_or_else(|| ray.stretch_within(self.bounds), |own| own.stretch_beyond(ray, covered))
    }

    fn is_a_border(self) -> bool {
        self.outline.is_some_and(|own| own.between.is_some())
    }

    #[inline(always)]
    fn inner(self) -> &'g Rect {
        self.outline.map_or(self.bounds, |own| &own.inner)
    }
}

#[derive(Clone, Copy, Debug)]
enum Effect {
    Cover,
    Advantage,
    Screen,
    Going,
    Barrier,
}

impl Effect {
    const ALL: [Self; 5] = [Self::Cover, Self::Advantage, Self::Screen, Self::Going, Self::Barrier];

    #[inline(always)]
    fn is_in(self, effects: &Effects) -> bool {
        match self {
            Self::Cover => effects.cover,
            Self::Advantage => effects.advantage,
            Self::Screen => effects.blocks_sight,
            Self::Going => effects.movement != 1.0,
            Self::Barrier => effects.movement == 0.0,
        }
    }
}

/// The table and its terrain, indexed so that each question looks only at what matters.
#[derive(Clone, Debug)]
pub struct Ground {
    pub table: Rect,
    features: Vec<(Rect, Effects)>,
    /// For each feature as far as the last that is a polygon.
    outlines: Vec<Option<Arc<Polygon>>>,
    spatial_index: SpatialIndex,
    /// Once there are more features than that tells apart.
    buckets: Option<Box<Buckets>>,
    /// For each [`Effect`], the spatial index's bits of the features that have it.
    having: [u64; Effect::ALL.len()],
    fastest: f64,
    /// Some feature lies between two cells, and on neither.
    has_borders: bool,
}

impl Ground {
    /// Bare, with room for so many features.
    pub fn new(table: Rect, room: usize) -> Self {
        Self {
            table,
            features: Vec::with_capacity(room),
            outlines: Vec::new(),
            spatial_index: SpatialIndex::new(&table),
            buckets: None,
            having: [0; 5],
            fastest: 1.0,
            has_borders: false,
        }
    }

    pub fn add(&mut self, area: Rect, effects: Effects) {
        // The last bit stands for all the features from there on.
        let bit = 1 << self.features.len().min(INDEXED - 1);
        self.spatial_index.add(bit, &self.clipped(&area));
        for effect in Effect::ALL.into_iter().filter(|effect| effect.is_in(&effects)) {
            self.having[effect as usize] |= bit;
        }
        if self.features.len() == INDEXED {
            let buckets = self.buckets.insert(Buckets::new(self.table).into());
            self.features
                .iter()
                .enumerate()
                .for_each(|(position, own)| buckets.add(position, &own.0));
        }
        self.buckets.iter_mut().for_each(|own| own.add(self.features.len(), &area));
        self.features.push((area, effects));
        self.fastest = self.fastest.max(effects.movement);
    }

    pub fn add_polygon(&mut self, outline: Arc<Polygon>, effects: Effects) {
        self.outlines.resize(self.features.len(), None);
        self.add(outline.bounds, effects);
        self.has_borders |= outline.between.is_some();
        self.outlines.push(Some(outline));
    }

    /// The same, for a unit that multiplies the movement of each kind by its `factor`.
    pub fn with_going(&self, factor: impl Fn(u16) -> f64) -> Self {
        let mut ground = Self::new(self.table, self.features.len());
        for &(area, effects) in &self.features {
            ground.add(
                area,
                Effects { movement: effects.movement * factor(effects.kind), ..effects },
            );
        }
        Self { outlines: self.outlines.clone(), has_borders: self.has_borders, ..ground }
    }

    #[inline(always)]
    pub fn outline(&self, feature: usize) -> Option<&Polygon> {
        self.outlines.get(feature)?.as_deref()
    }

    pub fn has_polygons(&self) -> bool {
        !self.outlines.is_empty()
    }

    /// The part of an area that is on the table, or the nearest part of the table's edge.
    #[inline(always)]
    fn clipped(&self, area: &Rect) -> Rect {
        Rect { min: self.table.nearest(area.min), max: self.table.nearest(area.max) }
    }

    /// The same for an area that has some part on the table, which is less work.
    #[inline(always)]
    fn trimmed(&self, Rect { min, max }: Rect) -> Rect {
        let far = self.table.max;
        Rect {
            min: Point { x: min.x.max(0), y: min.y.max(0) },
            max: Point { x: max.x.min(far.x), y: max.y.min(far.y) },
        }
    }

    /// Whether `test` holds for a feature with an `effect`. It is tried in order on all that touch
    /// `span`, which is on the table, and perhaps on others.
    #[inline(always)]
    fn any_near(
        &self,
        effect: Effect,
        span: &Rect,
        mut test: impl FnMut(Shape<'_>, &Effects) -> bool,
    ) -> bool {
        let mut bits = self.having[effect as usize];
        if bits != 0 {
            bits &= self.spatial_index.near(span);
        }
        let mut position = bits.trailing_zeros() as usize;
        while bits != 0 {
            let Some((area, effects)) = self.features.get(position) else { break };
            let area = Shape { bounds: area, outline: self.outline(position) };
            if position < INDEXED - 1 {
                bits &= bits - 1;
                position = bits.trailing_zeros() as usize;
            } else {
                position += 1;
                if !effect.is_in(effects) {
                    continue;
                }
            }
            if test(area, effects) {
                return true;
            }
        }
        false
    }

    /// The same in no order, and of features with any effect unless one is named. It is quicker among many.
    #[inline(always)]
    fn any_about(
        &self,
        effect: Option<Effect>,
        span: &Rect,
        mut test: impl FnMut(Shape<'_>, &Effects) -> bool,
    ) -> bool {
        /// Past this, a span has more buckets than a table has features.
        const WIDEST: i32 = 2000;

        let is_small = || (span.max.x - span.min.x).max(span.max.y - span.min.y) <= WIDEST;
        match (&self.buckets, effect) {
            (Some(buckets), _) if is_small() => buckets.any(span, |position| {
                let (bounds, effects) = &self.features[position];
                effect.is_none_or(|own| own.is_in(effects))
                    && test(Shape { bounds, outline: self.outline(position) }, effects)
            }),
            (_, Some(effect)) => self.any_near(effect, span, test),
            (_, None) => self.shapes().any(|(area, effects)| test(area, effects)),
        }
    }

    pub fn features(&self) -> &[(Rect, Effects)] {
        &self.features
    }

    fn shapes(&self) -> impl Iterator<Item = (Shape<'_>, &Effects)> {
        let each = self.features.iter().enumerate();
        each.map(|(position, (bounds, effects))| {
            (Shape { bounds, outline: self.outline(position) }, effects)
        })
    }

    fn all_with(&self, effect: Effect) -> impl Iterator<Item = Shape<'_>> {
        self.shapes().filter(move |(_, effects)| effect.is_in(effects)).map(|(area, _)| area)
    }

    pub fn is_in(&self, kind: u16, at: Point) -> bool {
        self.any_about(None, &Rect { min: at, max: at }, |area, own| {
            own.kind == kind && area.contains(at)
        })
    }

    /// Whether any of a line is in a kind, its ends included.
    pub fn crosses(&self, kind: u16, from: Point, to: Point) -> bool {
        self.any_about(None, &Rect::spanning(from, to), |area, own| {
            own.kind == kind
                && (area.contains(from) || area.contains(to) || area.is_crossed_by(from, to))
        })
    }

    /// Inches covered at a place for each inch of move.
    #[inline]
    pub fn movement_at(&self, at: Point) -> f64 {
        self.slowest(&Rect { min: at, max: at }, |area| area.contains(at))
    }

    /// The same for a step between the centres of two cells, which any border between them governs too.
    #[inline]
    pub fn movement_into(&self, from: Point, to: Point) -> f64 {
        if !self.has_borders {
            return self.movement_at(to);
        }
        self.slowest(&Rect::spanning(from, to), |area| {
            area.contains(to) || area.is_a_border() && area.is_crossed_by(from, to)
        })
    }

    /// The movement of the worst going that `governs` a `span`.
    #[inline(always)]
    fn slowest(&self, span: &Rect, governs: impl Fn(Shape<'_>) -> bool) -> f64 {
        let mut slowest = None::<f64>;
        self.any_about(Some(Effect::Going), span, |area, own| {
            if governs(area) {
                slowest = Some(slowest.map_or(own.movement, |other| other.min(own.movement)));
            }
            false
        });
        slowest.unwrap_or(1.0)
    }

    /// Whether a border that cannot be crossed lies between the centres of two cells.
    #[inline]
    pub fn is_parted(&self, from: Point, to: Point) -> bool {
        self.has_borders
            && self.any_about(Some(Effect::Barrier), &Rect::spanning(from, to), |area, _| {
                area.is_a_border() && area.is_crossed_by(from, to)
            })
    }

    #[inline]
    pub fn gives_cover(&self, at: Point) -> bool {
        self.any_about(Some(Effect::Cover), &Rect { min: at, max: at }, |area, _| area.contains(at))
    }

    pub fn gives_advantage(&self, at: Point) -> bool {
        self.any_about(Some(Effect::Advantage), &Rect { min: at, max: at }, |area, _| {
            area.contains(at)
        })
    }

    pub fn cover(&self) -> impl Iterator<Item = &Rect> {
        self.all_with(Effect::Cover).map(Shape::inner)
    }

    /// A feature blocks sight across it, but a unit inside sees out and is seen.
    #[inline(always)]
    pub fn in_sight(&self, a: Point, b: Point) -> bool {
        debug_assert!(self.table.contains(a) && self.table.contains(b));
        !self.any_near(Effect::Screen, &Rect::spanning(a, b), |area, _| area.lies_between(a, b))
    }

    /// The same from a `flank`, perhaps off the table, of a unit that sees out of any feature that its `centre` is in.
    #[inline]
    pub fn in_sight_from(&self, centre: Point, flank: Point, target: Point) -> bool {
        let span = self.trimmed(Rect::spanning(flank, target));
        !self.any_near(Effect::Screen, &span, |area, _| {
            area.lies_between(flank, target) && !area.contains(centre)
        })
    }

    /// Whether anything that blocks sight may lie within `margin` of a line, and at neither end.
    #[inline(always)]
    pub fn has_screens_near(&self, a: Point, b: Point, margin: Length) -> bool {
        self.any_near(
            Effect::Screen,
            &self.trimmed(Rect::spanning(a, b).grown(margin)),
            |area, _| {
                !area.contains(a)
                    && !area.contains(b)
                    && area.bounds.grown(margin).is_crossed_by(a, b)
            },
        )
    }

    /// Inches covered for each inch of move, over the best going on the table.
    pub fn fastest(&self) -> f64 {
        self.fastest
    }

    /// The furthest that `allowance` could take a unit over the best going on the table.
    pub fn furthest(&self, allowance: Length) -> Length {
        Length((f64::from(allowance.0) * self.fastest) as i32 + 1)
    }

    /// Whether impassable ground lies on the straight way between two places.
    #[inline]
    pub fn is_barred(&self, from: Point, to: Point) -> bool {
        self.has_barriers() && self.meets_a_barrier(from, to)
    }

    #[inline(always)]
    pub fn has_barriers(&self) -> bool {
        self.having[Effect::Barrier as usize] != 0
    }

    /// Whether all of an area is as quick to cross as open ground.
    #[inline]
    pub fn is_even_in(&self, area: &Rect) -> bool {
        !self.any_near(Effect::Going, &self.trimmed(*area), |own, _| own.bounds.overlaps(area))
    }

    #[cold]
    fn meets_a_barrier(&self, from: Point, to: Point) -> bool {
        self.all_with(Effect::Barrier).any(|area| area.contains(to) || area.is_crossed_by(from, to))
    }

    /// How far along `ray` it is to just short of impassable ground, or else to its end.
    pub fn run_to_barrier(&self, ray: &Ray) -> f64 {
        self.all_with(Effect::Barrier)
            .filter_map(|area| area.stretch(ray, 0.0))
            .fold(ray.length, |run, (enters, _)| lesser(run, enters - 1.0))
    }

    /// Where to head for next: `goal`, or a corner of the first impassable feature in the way.
    #[inline(always)]
    pub fn way_towards(&self, from: Point, goal: Point) -> Point {
        if self.has_barriers() { self.way_round(from, goal) } else { goal }
    }

    fn way_round(&self, from: Point, goal: Point) -> Point {
        let in_the_way = self
            .all_with(Effect::Barrier)
            .filter(|area| area.is_crossed_by(from, goal) && !area.contains(goal));
        let Some(area) =
            in_the_way.min_by_key(|area| area.bounds.nearest(from).distance_squared(from))
        else {
            return goal;
        };
        let margin = Length::INCH.0;
        let (Rect { min, max }, middle) = (*area.bounds, area.bounds.centre());
        let corners = [min.x - margin, max.x + margin]
            .into_iter()
            .flat_map(|x| [min.y - margin, max.y + margin].map(|y| Point { x, y }));
        let own = area.outline.iter().flat_map(|own| &own.corners);
        let corners = corners.chain(
            own.map(|&own| own.towards(middle, Length(-margin))).filter(|&own| !area.contains(own)),
        );
        corners
            .filter(|&corner| {
                self.table.contains(corner)
                    && !area.is_crossed_by(from, corner)
                    && !corner.is_within(Length(margin / 2), from)
            })
            .min_by_key(|&corner| {
                (area.is_crossed_by(corner, goal), from.distance(corner) + corner.distance(goal))
            })
            .unwrap_or(goal)
    }

    /// How far along `ray` a move of `allowance` gets, each stretch at the speed of its own ground.
    /// Where features that alter speed overlap, the slowest governs.
    #[inline(always)]
    pub fn reach(&self, ray: &Ray, allowance: Length) -> f64 {
        let allowance = f64::from(allowance.0);
        // Nothing beyond the furthest that the move could go can slow it.
        let end = ray.at(lesser(ray.length, allowance * self.fastest));
        let span = self.trimmed(Rect::spanning(ray.start, end).grown(Length(2)));
        if self.any_near(Effect::Going, &span, |area, _| area.bounds.touches(&span)) {
            self.reach_over_terrain(ray, &span, allowance)
        } else {
            lesser(allowance, ray.length)
        }
    }

    #[inline(never)]
    fn reach_over_terrain(&self, ray: &Ray, span: &Rect, mut allowance: f64) -> f64 {
        let mut covered = 0.0;
        while covered < ray.length {
            let (mut speed, mut changes_at) = (None::<f64>, ray.length);
            self.any_near(Effect::Going, span, |area, Effects { movement, .. }| {
                match area.bounds.touches(span).then(|| area.stretch(ray, covered)).flatten() {
                    Some((enters, _)) if enters > covered => {
                        changes_at = lesser(changes_at, enters)
                    }
                    Some((_, leaves)) if leaves > covered => {
                        speed = Some(speed.map_or(*movement, |other| other.min(*movement)));
                        changes_at = lesser(changes_at, leaves);
                    }
                    _ => {}
                }
                false
            });
            let speed = speed.unwrap_or(1.0);
            if speed == 0.0 {
                // Stop just short, or the unit would stand in the feature and never move again.
                return (covered - 1.0).max(0.0);
            }
            if covered + allowance * speed <= changes_at {
                return covered + allowance * speed;
            }
            allowance -= (changes_at - covered) / speed;
            covered = changes_at;
        }
        ray.length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, y: i32) -> Point {
        Point { x: x * 100, y: y * 100 }
    }

    /// A screen from y = 10 to y = 20, right across a 40-inch table.
    fn belt(movement: f64) -> Ground {
        let area = Rect { min: at(0, 10), max: at(40, 20) };
        let mut ground = Ground::new(Rect { min: at(0, 0), max: at(40, 40) }, 1);
        ground.add(
            area,
            Effects { cover: true, advantage: false, blocks_sight: true, movement, kind: 0 },
        );
        ground
    }

    fn north_from(ground: &Ground, y: i32) -> f64 {
        ground.reach(&Ray::between(at(5, y), at(5, 40)), Length(800)) / 100.0
    }

    #[test]
    fn a_feature_blocks_sight_across_it_but_not_into_or_out_of_it() {
        let ground = belt(1.0);
        assert!(!ground.in_sight(at(5, 9), at(5, 21)));
        assert!(ground.in_sight(at(5, 9), at(5, 19)));
        assert!(ground.in_sight(at(5, 10), at(5, 30)));
    }

    #[test]
    fn among_many_features_each_place_has_those_that_it_is_in() {
        let mut ground = Ground::new(Rect { min: at(0, 0), max: at(40, 40) }, 0);
        let areas = Vec::from_iter((0..150).map(|own| {
            let (x, y) = (own * 7 % 37, own * 11 % 38);
            Rect { min: at(x, y), max: at(x + 1 + own % 3, y + 2) }
        }));
        for (&area, own) in areas.iter().zip(0..) {
            let (cover, kind) = (own % 2 == 0, own % 5);
            ground.add(
                area,
                Effects { cover, advantage: false, blocks_sight: false, movement: 1.0, kind },
            );
        }
        for place in (0..=40).flat_map(|x| (0..=40).map(move |y| at(x, y))) {
            let is_in_every = |step| areas.iter().step_by(step).any(|own| own.contains(place));
            assert_eq!(
                (ground.gives_cover(place), ground.is_in(0, place)),
                (is_in_every(2), is_in_every(5))
            );
        }
    }

    #[test]
    fn each_stretch_of_a_move_goes_at_its_own_speed() {
        assert_eq!([0, 6, 12, 19].map(|y| north_from(&belt(0.5), y)), [8.0, 6.0, 4.0, 7.0]);
        assert_eq!(north_from(&belt(2.0), 10), 13.0);
    }

    #[test]
    fn impassable_ground_stops_a_unit_outside_it() {
        assert_eq!(north_from(&belt(0.0), 6), 3.99);
    }

    #[test]
    fn the_way_round_impassable_ground_is_by_its_corners() {
        let ground = Ground { table: Rect { min: at(0, 0), max: at(60, 40) }, ..belt(0.0) };
        let goal = at(30, 30);
        let first = ground.way_towards(at(30, 5), goal);
        let second = ground.way_towards(first, goal);
        assert_eq!(
            [first, second, ground.way_towards(second, goal)],
            [at(41, 9), at(41, 21), goal]
        );
    }
}
