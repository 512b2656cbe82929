//! The suite that every system passes.

use proptest::strategy::BoxedStrategy;

use super::*;
use crate::conformance::{AskedOutOfTurn, Subject, conforms};
use crate::engine::Game;

impl Subject for Brigadier {
    const MIRRORED: &[&str] = &["crossroads", "generated"];
    const REVEALING: &[&str] = &["removed", "brigadier_lost", "card"];
    const PRIVATE: &[&str] = &["crossed", "spent"];

    fn any_scenario() -> BoxedStrategy<String> {
        testing::any_scenario(&["roster = 12", "roster = '9-1-1-1-1-2'"])
    }

    fn most_steps(game: &Variant) -> usize {
        usize::from(game.scenario.turns) * (1 + 2 * game.shared_rules().sequence.phases as usize)
    }

    fn check(game: &Variant, state: &State, books: &[i64]) {
        state.board(game).check();
        for unit in game.scenario.units.iter().filter(|unit| state.field.is_on_table(unit.id)) {
            let (sheet, rules) = (state.sheets[unit.id], &game.rules[unit.side]);
            assert!(
                sheet.circles > 0 && (rules.roster.last..=rules.roster.top).contains(&sheet.factor)
            );
            assert!((1..=rules.stands).contains(&state.troops[unit.id].stands));
        }
        for (brigade, &points) in books.iter().enumerate() {
            assert!(points >= 0 && points == i64::from(state.factors[brigade]));
            assert!(game.scenario.table.contains(state.leaders[brigade].place));
        }
    }

    fn meddle(game: &Variant, state: &mut State, owner: Side) {
        for unit in game.scenario.army(owner) {
            let roster = game.stocks[owner].start + unit % game.stocks[owner].len();
            state.write_sheet(
                game,
                unit,
                roster,
                game.rosters[roster].circles() - unit as i32 % 3 * 2,
            );
        }
        for brigade in
            game.scenario.brigades_of(owner).filter(|&brigade| !state.leaders[brigade].is_lost)
        {
            state.factors[brigade] = 3 + brigade as i32;
        }
    }
}

impl AskedOutOfTurn for Brigadier {
    fn asides(game: &Variant, state: &State) -> String {
        let (mut player, view) = (game.new_player(UNION), View::new(game, state, UNION));
        let (board, mut answers) = (view.board(), Vec::new());
        answers.push(format!("{:?}", player.advances(view, game.scenario.brigades_of(UNION))));
        for (unit, enemy) in board.units(UNION).zip(board.units(CONFEDERATE)) {
            let losses = [2, 6].map(|loss| player.absorbs(view, unit, loss));
            let (test, backing) =
                (player.wants_tested(view, enemy), player.backs(view, unit, enemy, false));
            answers.push(format!(
                "{losses:?} {test} {backing} {:?}",
                player.free_move(view, unit, Pace::Own)
            ));
        }
        answers.concat()
    }
}

conforms!(Brigadier);
conforms!(Brigadier: no_player_peeks_when_asked_out_of_turn);
