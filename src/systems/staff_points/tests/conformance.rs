//! The suite that every system passes.

use proptest::strategy::BoxedStrategy;

use super::*;
use crate::conformance::{AskedOutOfTurn, Subject, conforms};
use crate::engine::Game;

impl Subject for StaffPoints {
    const MIRRORED: &[&str] = &["meeting", "generated"];
    const REVEALING: &[&str] = &["melee", "turn_end"];
    const PRIVATE: &[&str] = &["hit"];

    fn any_scenario() -> BoxedStrategy<String> {
        testing::any_scenario(&["figures = 1", "morale = 5"])
    }

    /// A turn has a step for its shuffle, and one even if it has no cards.
    fn most_steps(game: &Variant) -> usize {
        usize::from(game.scenario.turns) * (1 + game.deck.len().max(1))
    }

    fn check(game: &Variant, state: &State, books: &[i64]) {
        state.board(game).check();
        for unit in game.scenario.units.iter().filter(|unit| state.field.is_on_table(unit.id)) {
            let (troops, rules) = (state.troops[unit.id], game.rules(unit.side));
            assert!(troops.figures > 0 && state.sheets[unit.id].pips >= 0);
            assert_eq!(
                troops.figures,
                game.profile(unit.id).figures - troops.hits / rules.hits_per_figure
            );
        }
        assert_eq!(books, &state.purses[0..books.len()]);
        assert!(books.iter().all(|&points| points >= 0));
    }

    fn meddle(game: &Variant, state: &mut State, owner: Side) {
        state.deck.get_mut(state.cards_turned + 1..).unwrap_or_default().reverse();
        for (unit, level) in game.scenario.army(owner).zip([1, 200, 15, 99].into_iter().cycle()) {
            state.sheets[unit] = Sheet {
                level,
                pips: 30 - level / 7,
                hit_since_test: level < 50,
                ..Sheet::default()
            };
        }
        game.armies[owner]
            .accounts
            .clone()
            .for_each(|account| state.purses[account] = 40 * (account as i64 % 2));
    }
}

impl AskedOutOfTurn for StaffPoints {
    fn asides(game: &Variant, state: &State) -> String {
        let (mut player, view) = (game.new_player(UNION), View::new(&game.armies[UNION], state));
        let mending = |unit| {
            [Occasion::Melee, Occasion::Resupply].map(|occasion| {
                (player.buy_offs(view, unit, occasion), player.boosts(view, unit, 50, occasion))
            })
        };
        format!("{:?}", state.board(game).units(UNION).map(mending).collect::<Vec<_>>())
    }
}

conforms!(StaffPoints);
conforms!(StaffPoints: no_player_peeks_when_asked_out_of_turn);
