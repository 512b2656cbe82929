//! The suite that every system passes.

use proptest::prelude::*;
use proptest::sample::select;

use super::super::players::Commander;
use super::super::view::View;
use super::*;
use crate::conformance::{AskedOutOfTurn, Subject, conforms};

impl Subject for DeadlyDivisor {
    const MIRRORED: &[&str] = &["village-green"];
    const SIDES: [&str; 2] = ["red", "blue"];
    const ACTS_ON_SECRETS: bool = false;
    const ROLLOUTS: i32 = 20;
    const REVEALING: &[&str] = &["card_lost"];
    const PRIVATE: &[&str] = &[];

    /// Each unit has a column and a half of the map to itself, so that none overlaps.
    fn any_scenario() -> BoxedStrategy<String> {
        const KEYS: &[&str] = &[
            "",
            "",
            "men = 1",
            "men = 6",
            "arrives = 2",
            "brigade = 'B'",
            "brigade = 'B'",
            "hold = 'City'",
            "arm = 'artillery'",
        ];

        let spots = prop::sample::subsequence((0..28).collect::<Vec<i32>>(), 4..16).prop_shuffle();
        let (keys, rows) =
            (prop::collection::vec(select(KEYS), 16), prop::collection::vec("[...wh]{14}", 23));
        (spots, keys, rows, select(&["", ", takes = 'City'"][..])).prop_map(|(spots, keys, rows, takes)| {
            // The first two of each side are regiments, or its deck would start beaten.
            let row = |(number, spot): (usize, &i32)| format!("{{ side = '{}', name = 'u{number}', x = {}, y = {}, {} }}", Self::SIDES[number % 2], 1 + spot % 14, 6 + spot / 14 * 12, if number < 4 { "" } else { keys[number] });
            format!(
                "scenario.turns = 5\nscenario.map = {:?}\nscenario.places = [{{ name = 'City', letter = 'C', kind = 'town' }}]\nscenario.units = [{}]
                 scenario.sides = [{{ name = 'red', edge = 'west', nation = 'british'{takes} }}, {{ name = 'blue', edge = 'east', nation = 'american' }}]\n",
                [&rows[..], &[".....CC.......".to_owned()]].concat(), spots.iter().enumerate().map(row).collect::<Vec<_>>().join(", ")
            )
        }).boxed()
    }

    fn most_steps(game: &Variant) -> usize {
        6 * usize::from(game.board.turns)
    }

    fn check(game: &Variant, state: &State, books: &[i64]) {
        let mut taken = [0; 64];
        for unit in (0..game.units.len()).filter(|&unit| state.is_on_map(unit)) {
            let (place, start) = (state.places[unit], game.units[unit].start);
            assert!(
                game.board.map.holds(place) && place.squares().count() == start.squares().count()
            );
            assert!(place.min.x == place.max.x || place.min.y == place.max.y);
            for Square { x, y } in place.squares() {
                assert!(taken[y as usize] & 1_u64 << x == 0, "two men share a square");
                taken[y as usize] |= 1 << x;
            }
        }
        assert_eq!(taken, state.taken);
        for side in Side::BOTH {
            let view = View::new(game, state, side);
            assert!(
                view.cards_to_spare() > 0 && books[side as usize] == i64::from(view.draw().moves)
            );
        }
    }

    fn meddle(_: &Variant, state: &mut State, owner: Side) {
        state.decks[owner].mark(1);
    }
}

impl AskedOutOfTurn for DeadlyDivisor {
    fn asides(game: &Variant, state: &State) -> String {
        let (mut player, view) =
            (game.new_player(Side::First), View::new(game, state, Side::First));
        player.take_aim(view);
        format!("{:?}", view.units().map(|unit| player.target(view, unit)).collect::<Vec<_>>())
    }
}

conforms!(DeadlyDivisor);
conforms!(DeadlyDivisor: no_player_peeks_when_asked_out_of_turn);
