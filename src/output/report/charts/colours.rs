//! The colours of the two sides.

use maud::{Markup, html};

const SWAPPED: &str = ".first { --hue: var(--second); } .second { --hue: var(--first); } \
    .map text.first { fill: #000; } .map text.second { fill: var(--on-first); } \
    .first .badge { color: #000; } .second .badge { color: var(--on-first); }";

/// The class that gives a side its colour.
pub fn side_colour(side: usize) -> &'static str {
    if side == 0 { "first" } else { "second" }
}

/// The position of the side that is drawn in blue: the first, unless their names say otherwise.
pub fn blue_side(sides: &[String; 2]) -> usize {
    let warmth = |name: &String| {
        let has = |colour| {
            name.split(|own: char| !own.is_alphabetic()).any(|own| own.eq_ignore_ascii_case(colour))
        };
        i32::from(has("red") || has("orange")) - i32::from(has("blue"))
    };
    usize::from(warmth(&sides[0]) > warmth(&sides[1]))
}

/// What gives the sides their colours, wherever it stands in a page.
pub fn colour_style(sides: &[String; 2]) -> Markup {
    html! { @if blue_side(sides) == 1 { style { (SWAPPED) } } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_that_is_called_blue_is_drawn_in_blue_and_one_called_red_is_not() {
        for (sides, blue) in [
            (["union", "confederate"], 0),
            (["blue", "red"], 0),
            (["red", "blue"], 1),
            (["Red Army", "germans"], 1),
            (["rebels", "blue-force"], 1),
            (["alfred", "danes"], 0),
        ] {
            let sides = sides.map(String::from);
            assert_eq!(blue_side(&sides), blue, "{sides:?}");
            assert_eq!(colour_style(&sides).0.is_empty(), blue == 0, "{sides:?}");
        }
    }
}
