//! The suite that every system passes.

use proptest::strategy::BoxedStrategy;

use super::*;
use crate::conformance::{AskedOutOfTurn, Subject, conforms};
use crate::dice::Streams;
use crate::engine::Game;

impl Subject for DiceAssignment {
    const MIRRORED: &[&str] = &["two-towns", "generated"];
    const REVEALING: &[&str] = &["test", "reply"];
    const PRIVATE: &[&str] = &[];

    fn any_scenario() -> BoxedStrategy<String> {
        testing::any_scenario(&["stands = 1", "stands = 30"])
    }

    fn most_steps(game: &Variant) -> usize {
        4 * usize::from(game.scenario.turns)
    }

    fn check(game: &Variant, state: &State, books: &[i64]) {
        let board = state.board(game);
        board.check();
        for (id, brigade) in game.scenario.brigades.iter().enumerate() {
            let pips: i32 = brigade.units.iter().map(|&unit| state.hands[unit].pips).sum();
            assert_eq!(books[id], i64::from(state.trays[id].moves + state.trays[id].fires + pips));
            assert!(
                state.efficiency(id) > 0
                    || (state.efficiency(id) == 0 && board.members(id).next().is_none())
            );
        }
        assert!(
            state.reserves.iter().all(|&reserve| reserve >= 0) && state.field.contacts.is_empty()
        );
    }

    fn meddle(game: &Variant, state: &mut State, owner: Side) {
        for brigade in
            game.scenario.brigades_of(owner).filter(|&brigade| !state.records[brigade].is_broken)
        {
            state.grades[brigade] = state.records[brigade].lost + [1, 90][brigade % 2];
        }
        state.reserves[owner] = 1000;
    }
}

impl AskedOutOfTurn for DiceAssignment {
    fn asides(game: &Variant, state: &State) -> String {
        let (mut players, mut state, mut log) =
            (Side::BOTH.map(|side| game.new_player(side)), state.clone(), Recorder::default());
        let view = View::new(game, &state, UNION);
        let added: Vec<_> =
            view.board().units(UNION).map(|unit| players[UNION].adds(view, unit, 50)).collect();

        state.active = CONFEDERATE;
        let mut battle = Battle {
            game,
            state: &mut state,
            dice: &mut Streams::for_battle(1, 1),
            observer: &mut log,
        };
        battle.roll_dice(UNION);
        battle.assign_dice(UNION, &mut players);
        format!("{added:?} {:?}", log.events("volley"))
    }
}

conforms!(DiceAssignment);
conforms!(DiceAssignment: no_player_peeks_when_asked_out_of_turn);
