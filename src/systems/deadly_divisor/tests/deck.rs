//! The movement deck, and how a battle ends.

use super::super::events::Ending;
use super::*;

const APART: [(char, i32, i32, &str); 2] = [('b', 5, 10, ""), ('a', 25, 10, "")];
const IN_RANGE: [(char, i32, i32, &str); 2] = [('b', 10, 10, ""), ('a', 14, 10, "")];

fn ending(outcome: Option<Outcome>) -> Option<(Option<Side>, Ending)> {
    outcome.map(|outcome| (outcome.winner, Ending::ALL[usize::from(outcome.reason)]))
}

#[test]
fn at_philadelphia_the_british_have_9_cards_and_the_americans_12_spread_from_3_to_6() {
    let game = try_game::<DeadlyDivisor>("scenario = 'philadelphia'").unwrap();
    assert_eq!(game.decks.each_ref().map(|deck| deck.len()), [9, 12]);
    assert_eq!(game.decks[BRITISH].numbers().collect::<Vec<_>>(), [3, 3, 4, 4, 5, 5, 6, 6]);
}

#[test]
fn recycle_shuffles_the_drawn_cards_back_and_a_number_is_drawn_instead() {
    let mut deck = Tabletop::new(&APART, "").state.decks[BRITISH].clone();
    let mut draw =
        |script: &[u8]| deck.draw(&mut Scripted::new(script.iter().map(|&card| cards(&[card]))));
    assert_eq!(
        [draw(&[5]), draw(&[3]), draw(&[0, 5]), draw(&[0, 5])],
        [(5, false), (3, false), (5, true), (5, true)]
    );
}

#[test]
fn a_side_moves_4_on_a_d100_under_70_and_otherwise_3() {
    for (roll, pace) in [(69, 4), (70, 3)] {
        let mut table = Tabletop::new(&APART, "");
        table.play([cards(&[5]), d100(roll)], |battle, players| battle.step(players));
        assert_eq!(table.state.stage, Stage::Moving(Draw { moves: 5, pace }));
    }
}

#[test]
fn a_side_down_to_two_cards_has_lost_and_both_at_once_is_a_draw() {
    let last_card = "rules.deck.extra = 1\nrules.keep_back = false";
    let mut table = Tabletop::new(&IN_RANGE, last_card);
    let outcome = table.draw(4, [d100(90), d100(51), d100(79), lose_one_of(2)]);
    assert_eq!(
        (ending(outcome), table.cards(), outcome.unwrap().points),
        (Some((Some(BRITISH), Ending::Beaten)), [3, 2], [1, 0])
    );

    let dice = [d100(90), d100(50), d100(79), lose_one_of(2), d100(84), lose_one_of(2)];
    assert_eq!(
        ending(Tabletop::new(&IN_RANGE, last_card).draw(4, dice)),
        Some((None, Ending::BothBeaten))
    );
}

#[test]
fn a_side_that_fire_has_beaten_fights_no_melee() {
    let mut table = Tabletop::new(
        &[('b', 10, 10, ""), ('a', 11, 10, "")],
        "rules.deck.extra = 1\nrules.morale.fall_back = 0",
    );
    assert!(
        table.draw(4, [d100(90), d100(79), lose_one_of(2)]).is_some()
            && table.log.events("melee").is_empty()
    );
}

#[test]
fn the_city_falls_to_a_unit_within_2_with_no_enemy_within_4_and_the_turn_limit_is_a_draw() {
    let result = |british, american| {
        let mut map = vec![".".repeat(30); 20];
        map[10].replace_range(14..15, "t");
        let city = format!(
            "scenario.map = {map:?}\nscenario.sides = [{{ name = 'british', edge = 'west', takes = 'Towns' }}, {{ name = 'american', edge = 'east' }}]"
        );
        let mut table = Tabletop::new(&[('b', british, 10, ""), ('a', american, 10, "")], &city);
        [3, 4, 5]
            .into_iter()
            .find_map(|card| ending(table.draw(card, []).or_else(|| table.draw(card, []))))
            .map(|ending| (ending, table.state.turn))
    };
    assert_eq!(result(13, 20), Some(((Some(BRITISH), Ending::City), 1)));
    assert_eq!([result(12, 20), result(13, 19)], [Some(((None, Ending::TurnLimit), 3)); 2]);
}

#[test]
fn a_late_battery_arrives_on_its_turn_beside_its_place_if_that_is_taken() {
    let mut table = Tabletop::new(
        &[('b', 1, 10, ""), ('b', 1, 12, "arm = 'artillery', arrives = 2"), APART[1]],
        "",
    );
    [3, 3].into_iter().for_each(|card| _ = table.draw(card, []));
    assert!(!table.state.is_on_map(1));
    table.draw(4, []);
    assert_eq!(table.state.places[1], Square { x: 0, y: 12 }.into());
}
