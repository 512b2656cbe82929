//! The suite that every system passes.

use proptest::prelude::*;
use proptest::sample::select;

use super::super::pool::Pool;
use super::super::state::Water;
use super::*;
use crate::conformance::{Subject, conforms};

impl Subject for Naval {
    const MIRRORED: &[&str] = &["carriers"];
    const SIDES: [&str; 2] = ["red", "blue"];
    const ACTS_ON_SECRETS: bool = false;
    const ROLLOUTS: i32 = 20;
    const REVEALING: &[&str] = &[];
    const PRIVATE: &[&str] = &[];

    /// Ships start on the odd rows, and land is on the even ones.
    fn any_scenario() -> BoxedStrategy<String> {
        const CLASSES: &[&str] =
            &["destroyer", "destroyer", "cruiser", "carrier", "battleship", "transport"];
        const TERMS: &[&str] = &[
            "",
            ", protects = 'transport'",
            ", protects = 'transport', escapes_by = 'north'",
            ", escapes_by = 'east'",
            ", airbase = 'Land'",
        ];

        let spots = prop::sample::subsequence((0..28).collect::<Vec<i32>>(), 2..20).prop_shuffle();
        let (classes, rows) =
            (prop::collection::vec(select(CLASSES), 20), prop::collection::vec("[..#]{6}", 3));
        (spots, classes, rows, [select(TERMS), select(TERMS)]).prop_map(|(spots, classes, rows, [red, blue])| {
            let row = |(number, spot): (usize, &i32)| format!("{{ side = '{}', name = 's{number}', x = {}, y = {}, class = '{}' }}", Self::SIDES[number % 2], 1 + spot % 7, 1 + spot / 7 * 2, if number < 2 { "transport" } else { classes[number] });
            let map: Vec<_> = rows.iter().flat_map(|row| [".......".to_owned(), format!("{row}#")]).chain([".......".to_owned()]).collect();
            format!(
                "scenario.turns = 5\nscenario.map = {map:?}\nscenario.units = [{}]
                 scenario.sides = [{{ name = 'red', edge = 'west'{red} }}, {{ name = 'blue', edge = 'south'{blue} }}]\n",
                spots.iter().enumerate().map(row).collect::<Vec<_>>().join(", ")
            )
        }).boxed()
    }

    fn most_steps(game: &Variant) -> usize {
        4 * usize::from(game.board.turns)
    }

    fn check(game: &Variant, state: &State, books: &[i64]) {
        let mut waters = game.new_state().waters;
        for (token, ship) in game.board.tokens.iter().zip(&game.ships) {
            let status = state.ships[token.id];
            assert!(
                (0..=ship.class.hull).contains(&status.hull)
                    && (0..=ship.class.torpedoes).contains(&status.torpedoes)
            );
            assert_eq!(status.hull > 0, game.board.map.contains(status.at));
            if status.hull > 0 {
                assert_eq!(
                    std::mem::replace(
                        &mut waters[game.board.map.index(status.at)],
                        Water::Ship(token.side)
                    ),
                    Water::Open
                );
            }
        }
        assert_eq!(waters, state.waters);
        assert_eq!(
            [books[state.active as usize], books[state.active.enemy() as usize]],
            [state.pool.count(Pool::ANY).into(), 0]
        );
    }

    /// Nothing is hidden at sea, so only the dice that are to come could be peeked at.
    fn meddle(_: &Variant, _: &mut State, _: Side) {}
}

conforms!(Naval);
