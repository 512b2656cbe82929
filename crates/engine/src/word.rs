//! What a lane holds, and the operations on columns of it.
//!
//! A result may hold anything outside the `lanes` that it is for.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x4, i32x16};

use crate::lanes::{
    BLOCK, Block, Column, Floats, GROUPS, Lanes, each_lane, for_groups, lanes_of, lanes_where,
    mask, transpose,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Less,
    LessOrEqual,
    Equal,
    Unequal,
}

impl Test {
    #[inline(always)]
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
        }
    }
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

/// Battles are played in `i32`, and again in `i64` if a number outgrows that.
pub trait Word: Copy + Default + Into<i64> + Send + 'static {
    fn narrowed(value: i64) -> Option<Self>;

    /// The same columns, if they are of 32 bits.
    fn as_narrow(columns: &[Column<Self>]) -> Option<&[Column<i32>]>;

    /// Writes the first of three columns from the others. With `is_masked`, the last counts as 0
    /// outside `lanes`. It returns whether any result may be one that [`Self::narrowed`] refuses.
    fn arithmetic<S: Simd>(
        simd: S,
        operation: (Arithmetic, bool),
        columns: (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    ) -> bool;

    fn compare<S: Simd>(simd: S, test: Test, operands: [&Column<Self>; 2], lanes: Lanes) -> Lanes;

    /// Writes the first of three columns from the second `when` a lane is set, and else from the third.
    fn select<S: Simd>(
        simd: S,
        when: Lanes,
        columns: (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    );

    /// Writes the first of two columns from the second, which picks the last of the `bands` that it is
    /// no more than. Each band has that limit and a value.
    fn look_up<S: Simd>(
        simd: S,
        bands: &[[Self; 2]],
        columns: (&mut [Column<Self>], [usize; 2]),
        lanes: Lanes,
    );

    fn float_group<S: Simd>(simd: S, column: &Column<Self>, group: usize) -> f32x16<S>;

    fn set_group<S: Simd>(column: &mut Column<Self>, group: usize, values: i32x16<S>);

    #[inline(always)]
    fn floats<S: Simd>(simd: S, column: &Column<Self>) -> Floats {
        let mut floats = Floats::filled(0.0);
        for group in 0..GROUPS {
            floats.set(group, Self::float_group(simd, column, group));
        }
        floats
    }

    /// Turns eight blocks of eight battles into eight numbers in eight lanes, or back.
    fn transpose<S: Simd>(simd: S, blocks: [&Block<Self>; BLOCK]) -> [Block<Self>; BLOCK];
}

/// A narrow number is at least minus this and under it, so no sum of two wraps.
const NARROW: i32 = 1 << 30;

impl Column<i32> {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S, group: usize) -> i32x16<S> {
        i32x16::load_array_ref(simd, self.group(group))
    }
}

impl Word for i32 {
    #[inline(always)]
    fn narrowed(value: i64) -> Option<Self> {
        (-i64::from(NARROW)..NARROW.into()).contains(&value).then_some(value as Self)
    }

    #[inline(always)]
    fn as_narrow(columns: &[Column<Self>]) -> Option<&[Column<i32>]> {
        Some(columns)
    }

    #[inline(always)]
    fn arithmetic<S: Simd>(
        simd: S,
        (operation, is_masked): (Arithmetic, bool),
        (columns, [to, a, b]): (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    ) -> bool {
        assert!(to.max(a).max(b) < columns.len());
        // A lane that is out of range leaves its sign here.
        let mut signs = i32x16::splat(simd, 0);
        macro_rules! each {
            (|$a:ident, $b:ident| $value:expr) => {
                for_groups(
                    lanes,
                    #[inline(always)]
                    |group| {
                        let ($a, mut $b) =
                            (columns[a].get(simd, group), columns[b].get(simd, group));
                        if is_masked {
                            $b &= mask(simd, lanes, group).to_vector();
                        }
                        let result = $value;
                        signs |= result + NARROW;
                        Self::set_group(&mut columns[to], group, result);
                    },
                )
            };
        }
        match operation {
            Arithmetic::Add => each!(|a, b| a + b),
            Arithmetic::Subtract => each!(|a, b| a - b),
            Arithmetic::Multiply => each!(|a, b| {
                let size = (a.to_float::<f32x16<S>>() * b.to_float::<f32x16<S>>()).abs();
                size.simd_gt(1.1e9).select(i32x16::splat(simd, NARROW), a * b)
            }),
            Arithmetic::Min => each!(|a, b| a.min(b)),
            Arithmetic::Max => each!(|a, b| a.max(b)),
        }
        signs.simd_lt(0).any_true()
    }

    #[inline(always)]
    fn compare<S: Simd>(simd: S, test: Test, [a, b]: [&Column<Self>; 2], lanes: Lanes) -> Lanes {
        let (a, b) = if test == Test::LessOrEqual { (b, a) } else { (a, b) };
        let mut holds = 0;
        if matches!(test, Test::Less | Test::LessOrEqual) {
            for_groups(
                lanes,
                #[inline(always)]
                |group| holds |= lanes_of(a.get(simd, group).simd_lt(b.get(simd, group)), group),
            );
        } else {
            for_groups(
                lanes,
                #[inline(always)]
                |group| holds |= lanes_of(a.get(simd, group).simd_eq(b.get(simd, group)), group),
            );
        }
        if matches!(test, Test::Less | Test::Equal) { holds } else { !holds }
    }

    #[inline(always)]
    fn select<S: Simd>(
        simd: S,
        when: Lanes,
        (columns, [to, a, b]): (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    ) {
        assert!(to.max(a).max(b) < columns.len());
        for_groups(
            lanes,
            #[inline(always)]
            |group| {
                let (a, b) = (columns[a].get(simd, group), columns[b].get(simd, group));
                Self::set_group(&mut columns[to], group, mask(simd, when, group).select(a, b));
            },
        );
    }

    #[inline(always)]
    fn look_up<S: Simd>(
        simd: S,
        bands: &[[Self; 2]],
        (columns, [to, roll]): (&mut [Column<Self>], [usize; 2]),
        lanes: Lanes,
    ) {
        for group in crate::each_group(lanes) {
            let (roll, mut picked) =
                (columns[roll].get(simd, group), i32x16::splat(simd, bands[0][1]));
            for &[limit, value] in &bands[1..] {
                picked = roll.simd_gt(limit).select(picked, i32x16::splat(simd, value));
            }
            Self::set_group(&mut columns[to], group, picked);
        }
    }

    #[inline(always)]
    fn float_group<S: Simd>(simd: S, column: &Column<Self>, group: usize) -> f32x16<S> {
        column.get(simd, group).to_float()
    }

    #[inline(always)]
    fn set_group<S: Simd>(column: &mut Column<Self>, group: usize, values: i32x16<S>) {
        values.store_array(column.group_mut(group));
    }

    #[inline(always)]
    fn transpose<S: Simd>(simd: S, blocks: [&Block<Self>; BLOCK]) -> [Block<Self>; BLOCK] {
        let rows = transpose(
            #[inline(always)]
            |block, half| i32x4::load_array_ref(simd, &blocks[block].as_chunks().0[half]),
        );
        let mut turned = [[0; BLOCK]; BLOCK];
        for (row, turned) in rows.into_iter().zip(&mut turned) {
            row.store_array(turned);
        }
        turned
    }
}

impl Word for i64 {
    fn narrowed(value: i64) -> Option<Self> {
        Some(value)
    }

    fn as_narrow(_: &[Column<Self>]) -> Option<&[Column<i32>]> {
        None
    }

    fn arithmetic<S: Simd>(
        _: S,
        (operation, _): (Arithmetic, bool),
        (columns, [to, a, b]): (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    ) -> bool {
        for lane in each_lane(lanes) {
            columns[to][lane] = operation.apply(columns[a][lane], columns[b][lane]);
        }
        false
    }

    fn compare<S: Simd>(_: S, test: Test, [a, b]: [&Column<Self>; 2], lanes: Lanes) -> Lanes {
        lanes_where(lanes, |lane| test.holds(a[lane], b[lane]))
    }

    fn select<S: Simd>(
        _: S,
        when: Lanes,
        (columns, [to, a, b]): (&mut [Column<Self>], [usize; 3]),
        lanes: Lanes,
    ) {
        for lane in each_lane(lanes) {
            columns[to][lane] = columns[if when >> lane & 1 == 1 { a } else { b }][lane];
        }
    }

    fn look_up<S: Simd>(
        _: S,
        bands: &[[Self; 2]],
        (columns, [to, roll]): (&mut [Column<Self>], [usize; 2]),
        lanes: Lanes,
    ) {
        for lane in each_lane(lanes) {
            let fits = bands[1..].iter().rfind(|band| columns[roll][lane] <= band[0]);
            columns[to][lane] = fits.unwrap_or(&bands[0])[1];
        }
    }

    fn float_group<S: Simd>(simd: S, column: &Column<Self>, group: usize) -> f32x16<S> {
        f32x16::load_array(simd, column.group(group).map(|value| value as f32))
    }

    fn set_group<S: Simd>(column: &mut Column<Self>, group: usize, values: i32x16<S>) {
        let mut narrow = [0; _];
        values.store_array(&mut narrow);
        *column.group_mut(group) = narrow.map(Self::from);
    }

    fn transpose<S: Simd>(_: S, blocks: [&Block<Self>; BLOCK]) -> [Block<Self>; BLOCK] {
        std::array::from_fn(|column| blocks.map(|block| block[column]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::lanes::{LANES, baseline};

    /// Small, about the square root of the limit, or at the limit.
    fn column() -> impl Strategy<Value = Column<i32>> {
        let number = prop_oneof![
            -9..9,
            32_760..33_200,
            -33_200..-32_760,
            NARROW - 9..NARROW,
            -NARROW..9 - NARROW
        ];
        prop::collection::vec(number, LANES).prop_map(|own| Column(own.try_into().unwrap()))
    }

    fn lanes() -> impl Strategy<Value = Lanes> {
        prop_oneof![
            any::<u64>(),
            any::<u32>().prop_map(u64::from),
            (0..LANES).prop_map(|own| 1 << own)
        ]
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1990), failure_persistence: None, ..Config::default() })]

        #[test]
        fn narrow_arithmetic_is_exact_or_else_shows_that_it_is_out_of_range(a in column(), b in column(), lanes in lanes()) {
            use Arithmetic::*;

            for operation in [Add, Subtract, Multiply, Min, Max] {
                let mut columns = [Column::default(), a, b];
                let is_suspect = i32::arithmetic(baseline(), (operation, false), (&mut columns, [0, 1, 2]), lanes);
                for lane in each_lane(lanes) {
                    let exact = i32::narrowed(operation.apply(a[lane].into(), b[lane].into()));
                    prop_assert_eq!(i32::narrowed(columns[0][lane].into()), exact);
                    prop_assert!(is_suspect || exact.is_some());
                }
            }
        }

        #[test]
        fn a_masked_sum_leaves_the_other_lanes_alone(a in column(), b in column(), lanes in lanes()) {
            let mut columns = [a, b];
            i32::arithmetic(baseline(), (Arithmetic::Add, true), (&mut columns, [0, 0, 1]), lanes);
            for lane in 0..LANES {
                prop_assert_eq!(columns[0][lane], a[lane] + b[lane] * (lanes >> lane & 1) as i32);
            }
        }
    }

    #[test]
    fn a_roll_picks_the_first_band_that_reaches_it_or_else_the_last() {
        fn picked<W: Word>() -> Vec<i64> {
            let word = |number: i64| W::narrowed(number).unwrap();
            let bands = [[0, 30], [5, 20], [2, 10]].map(|band| band.map(word));
            let mut columns =
                [Column::default(), Column(std::array::from_fn(|lane| word(lane as i64)))];
            W::look_up(baseline(), &bands, (&mut columns, [0, 1]), Lanes::MAX);
            columns[0][..8].iter().map(|&own| own.into()).collect()
        }

        assert_eq!(picked::<i32>(), [10, 10, 10, 20, 20, 20, 30, 30]);
        assert_eq!(picked::<i64>(), picked::<i32>());
    }
}
