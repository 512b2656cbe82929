//! What the expert imagines, and what it finds.

use super::*;
use crate::dice::Stream;
use crate::engine::{Game, Imagination, Session};

#[test]
fn an_imagined_world_keeps_what_is_known_and_varies_the_rest() {
    let mut table = Tabletop::new("");
    table.mark(BLUE, 61, 3);
    let state = &mut table.state;
    (state.is_mid_turn, state.purses[0], state.cards_to_come[4]) = (true, 7, 3);
    (state.troops[GREY].old_hits, state.troops[GREY].hits) = (1, 4);

    let imagine = |seed| {
        let mut world = table.game.new_state();
        table.game.imagine(&table.state, UNION, &mut Stream::from_seed(seed), &mut world);
        world
    };
    let worlds: Vec<_> = (0..20).map(imagine).collect();
    for world in &worlds {
        assert_eq!((world.sheets[BLUE], world.purses[0]), (table.state.sheets[BLUE], 7));
        assert_eq!(world.next_card(), table.state.next_card());
        // Three resupplies paid for the old pip, and the three new ones are still there.
        assert_eq!((world.sheets[GREY].pips, world.sheets[GREY].level), (3, 80));
        assert!((2..=6).contains(&world.purses[1]));
    }
    assert!(worlds.iter().any(|world| world.deck != worlds[0].deck));
    assert!(worlds.iter().any(|world| world.purses[1] != worlds[0].purses[1]));
}

/// `regular` sends its nearest unit to an objective, and here that one is too slow.
#[test]
fn it_finds_a_last_dash_for_an_objective_that_regular_misses() {
    let wins = |tactics| {
        let game = game(&format!(
            "{}scenario.turns = 1
             scenario.objectives = [{{ name = 'o', x = 24, y = 24, radius = 2, value = 9 }}]
             players = {{ union.tactics = '{tactics}', confederate.tactics = 'stand' }}
             rules.sequence.resupply = 0",
            units(&[
                ('u', 4.0, 24.0, ""),
                ('u', 47.0, 24.0, "arm = 'cavalry'"),
                ('c', 1.0, 1.0, "")
            ])
        ));
        let mut session = Session::new(&game);
        (1..=20).filter(|&battle| session.play(1, battle, &mut ()).winner == Some(UNION)).count()
    };
    assert!(matches!(["regular", "expert"].map(wins), [0, 18..=20]));
}

#[test]
fn it_keeps_to_its_spending_policy_and_its_battles_do_not_depend_on_the_last() {
    let game = game(
        "players.union = { tactics = 'expert', spending = 'pip-buyoff' }
         players.confederate = { tactics = 'expert', spending = 'none' }",
    );
    let play = |session: &mut Session<'_, Variant>, battle| {
        let mut log = Recorder::default();
        session.play(1, battle, &mut log);
        log.log.into_iter().map(|entry| entry.data).collect::<Vec<_>>()
    };
    let mut session = Session::new(&game);
    for battle in 1..=10 {
        let events = play(&mut session, battle);
        let purchases: Vec<_> =
            events.iter().filter(|event| event["event"] == "purchase").collect();
        assert!(!purchases.is_empty());
        assert!(
            purchases
                .iter()
                .all(|bought| bought["unit"] == "union/99th" && bought["item"] != "morale_boost")
        );
        assert_eq!(events, play(&mut Session::new(&game), battle));
    }
}

#[test]
fn it_does_not_advance_before_its_strategy_allows() {
    let game = game(
        "scenario.objectives = [{ name = 'o', x = 36, y = 29, radius = 2, value = 9 }]
         players.union = { tactics = 'expert', advance_from = 4 }
         players.confederate = { tactics = 'stand' }
         rules.infantry.range = 1",
    );
    let mut log = Recorder::default();
    Session::new(&game).play(1, 1, &mut log);
    let before_a_move = log.log.iter().take_while(|entry| entry.data["event"] != "move");
    assert_eq!(before_a_move.filter(|entry| entry.data["event"] == "turn").count(), 4);
}
