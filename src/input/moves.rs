//! The other values that are tried for a parameter, to see how much it matters.

use super::{Decimal, KeyPath, Node};

/// How far a number is moved, as a share of itself.
const SHIFT: f64 = 0.25;

/// A new value for a parameter, or for the part of it that a path picks. Some may be out of range.
pub type Move = (KeyPath, Node);

/// Moves of the whole parameter.
pub fn to_each(values: impl IntoIterator<Item = Node>) -> Vec<Move> {
    values.into_iter().map(|value| (KeyPath::default(), value)).collect()
}

/// A number less a quarter and plus a quarter, to so many decimal `places`. A whole number moves by
/// at least 1, and 0 moves by 1. Nothing moves to 0, which would do away with a rule.
pub fn up_and_down(value: &Node, places: u32) -> Vec<Node> {
    let Some(value) = value.as_number() else { return Vec::new() };
    let scale = f64::from(10_u32.pow(places));
    let shift = if value == 0.0 { scale } else { (SHIFT * value.abs() * scale).round().max(1.0) };
    let moved = [-shift, shift].map(|shift| (value * scale + shift).round() / scale);
    let decimals = moved
        .into_iter()
        .filter(|&moved| moved != 0.0)
        .filter_map(|moved| Decimal::from_f64(moved, places));
    decimals.map(Node::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Value;

    #[test]
    fn a_number_moves_by_a_quarter_or_by_the_least_that_it_can() {
        let moved = |value, places| {
            Node::from(Value::List(up_and_down(&Value::Number(value).into(), places))).to_string()
        };
        assert_eq!(moved(80.0, 0), "[60, 100]");
        assert_eq!(moved(1.0, 0), "[2]");
        assert_eq!(moved(-20.0, 0), "[-25, -15]");
        assert_eq!(moved(0.5, 3), "[0.375, 0.625]");
        assert_eq!(moved(0.0, 3), "[-1, 1]");
    }
}
