//! Which way a unit faces, in whole degrees clockwise from the north.

use std::sync::LazyLock;

use sandtable_ground::Point;

/// East and north, for each degree. `libm` gives the same bits on every platform.
static DIRECTIONS: LazyLock<[[f32; 2]; 360]> = LazyLock::new(|| {
    // From one quadrant, so that opposite ways are exactly opposite.
    let sine = |degrees: usize| libm::sin((degrees as f64).to_radians()) as f32;
    std::array::from_fn(|degrees| {
        let (east, north) = (sine(degrees % 90), sine(90 - degrees % 90));
        [[east, north], [north, -east], [-east, -north], [-north, east]][degrees / 90]
    })
});

/// A unit vector.
#[inline(always)]
pub fn direction(degrees: i64) -> [f32; 2] {
    DIRECTIONS[degrees.rem_euclid(360) as usize]
}

/// How a unit at `from` faces once it has turned towards `to` by at `most` so many degrees, in
/// whole `step`s. Half-way between two, it turns the less. Straight behind, it turns right.
pub fn turned(facing: i64, (from, to): (Point, Point), most: i64, step: i64) -> i64 {
    let [east, north] = direction(facing).map(f64::from);
    let (x, y) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    let (right, ahead) = (x * north - y * east, x * east + y * north);
    let off = libm::atan2(right.abs(), ahead).to_degrees();
    let steps = if from == to { 0 } else { (off / step as f64 + 0.49) as i64 };
    (facing + steps.min(most.max(0) / step) * if right < -1e-3 { -step } else { step })
        .rem_euclid(360)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_turns_the_shorter_way_as_far_as_it_may() {
        let to = |x, y, most, step| turned(0, (Point::default(), Point { x, y }), most, step);
        assert_eq!(
            [to(5, 5, 180, 1), to(-5, 0, 180, 1), to(0, -5, 180, 1), to(0, 0, 180, 1)],
            [45, 270, 180, 0]
        );
        assert_eq!(
            [to(-5, 0, 30, 1), to(520, -300, 60, 60), to(520, -300, 120, 60), to(5, 0, 180, 60)],
            [330, 60, 120, 60]
        );
    }
}
