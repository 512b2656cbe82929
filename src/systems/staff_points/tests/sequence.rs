use super::*;
use crate::engine::{Loss, Outcome};
use crate::open_table::Ending;

// Cards, by the numbers that `Card::kind` gives them.
const UNION_ACTS: u8 = 0;
const REBEL_ACTS: u8 = 1;
const UNION_TESTS: u8 = 2;
const REBEL_TESTS: u8 = 3;
const RESUPPLY: u8 = 4;

/// A deck of the move-or-fire cards alone, so that a quiet turn needs no dice but its shuffle.
const SHORT_DECK: &str = "rules.sequence = { move_or_fire = 1, morale = 0, resupply = 0 }\n";

fn turn_card(
    table: &mut Tabletop,
    union: Puppet,
    dice: impl IntoIterator<Item = Step>,
) -> Option<Outcome> {
    table.play(dice, |battle| {
        let players = &mut [union, PASSIVE];
        if !battle.state.is_mid_turn {
            battle.step(players);
        }
        battle.step(players)
    })
}

fn quiet_turn(table: &mut Tabletop) -> Option<Outcome> {
    turn_card(table, PASSIVE, [cards(&[UNION_ACTS, REBEL_ACTS])])
        .or_else(|| turn_card(table, PASSIVE, []))
}

fn ending(outcome: Option<Outcome>) -> (Option<Side>, Ending, u16, [u32; 2]) {
    let Outcome { winner, reason, turns, points, .. } = outcome.expect("the battle is over");
    (winner, Ending::ALL[usize::from(reason)], turns, points)
}

/// Three cards each, and the attacker takes every round.
fn won_melee() -> Vec<Step> {
    [[4; 3], [4; 3], [1; 3], [1; 3]].map(|hand| cards(&hand)).into()
}

fn charging(changes: &str) -> (Tabletop, Puppet) {
    let close =
        "scenario.units.99th.y = 27\nrules.supply.opening = 2\nrules.melee.hand = 'quick'\n";
    (
        Tabletop::before_the_first_turn(&format!("{SHORT_DECK}{close}{changes}")),
        Puppet { charges: Some(GREY), ..PASSIVE },
    )
}

#[test]
fn a_turn_is_one_pass_through_a_fresh_deck_of_seven() {
    let mut table = Tabletop::before_the_first_turn("");
    let deck = [REBEL_TESTS, UNION_ACTS, REBEL_ACTS, UNION_ACTS, UNION_TESTS, REBEL_ACTS, RESUPPLY];
    for _turn in 0..2 {
        turn_card(&mut table, PASSIVE, [cards(&deck)]);
        (0..5).for_each(|_| assert_eq!(turn_card(&mut table, PASSIVE, []), None));
        turn_card(&mut table, PASSIVE, [d100(50), d100(50)]);
    }
    assert_eq!(
        (table.events("turn_end").len(), table.events("card").len(), table.state.purses[0]),
        (2, 14, 2)
    );
    assert_eq!(
        (&table.events("card")[7]["side"], &table.events("card")[7]["card"]),
        (&"confederate".into(), &"morale test".into())
    );
}

#[test]
fn a_melee_waits_until_one_more_card_has_been_played() {
    let (mut table, union) = charging("");
    turn_card(&mut table, union, [cards(&[UNION_ACTS, REBEL_ACTS])]);
    assert_eq!(table.state.field.contacts.len(), 1);
    turn_card(&mut table, union, won_melee());
    assert_eq!(table.state.troops[GREY].hits, 5);
}

#[test]
fn a_melee_waits_across_the_turns_end() {
    let (mut table, union) = charging("");
    turn_card(&mut table, union, [cards(&[REBEL_ACTS, UNION_ACTS])]);
    turn_card(&mut table, union, []);
    assert_eq!((table.events("turn_end").len(), table.state.field.contacts.len()), (1, 1));
    turn_card(&mut table, union, [vec![cards(&[REBEL_ACTS, UNION_ACTS])], won_melee()].concat());
    assert_eq!(table.state.troops[GREY].hits, 5);
}

#[test]
fn contacts_open_when_the_last_turn_ends_are_fought_out_before_objectives_pass() {
    let objective = "scenario.objectives = [{ name = 'o', x = 24, y = 19, radius = 6, value = 15, owner = 'confederate' }]";
    let (mut table, union) = charging(&format!("scenario.turns = 1\n{objective}"));
    turn_card(&mut table, union, [cards(&[REBEL_ACTS, UNION_ACTS])]);
    assert_eq!(
        ending(turn_card(&mut table, union, won_melee())),
        (Some(UNION), Ending::Tactical, 1, [15 + 1, 0])
    );
}

#[test]
fn an_objective_passes_only_to_a_side_that_is_alone_within_its_radius() {
    let objective = |name, y, owner| {
        format!("{{ name = '{name}', x = 24, y = {y}, radius = 5, value = 1, owner = '{owner}' }}")
    };
    let all = [
        objective("taken", 34.0, "confederate"),
        objective("contested", 24.0, "confederate"),
        objective("empty", 34.01, "none"),
    ];
    let mut table = Tabletop::before_the_first_turn(&format!(
        "{SHORT_DECK}scenario.objectives = [{}]",
        all.join(", ")
    ));
    quiet_turn(&mut table);
    let owners = table.state.field.objectives().iter().map(|objective| objective.owner);
    assert_eq!(owners.collect::<Vec<_>>(), [Some(UNION), Some(CONFEDERATE), None]);
}

#[test]
fn equal_points_at_the_turn_limit_draw() {
    let mut table = Tabletop::before_the_first_turn(&format!("{SHORT_DECK}scenario.turns = 2"));
    assert_eq!(quiet_turn(&mut table), None);
    assert_eq!(ending(quiet_turn(&mut table)), (None, Ending::EqualPoints, 2, [0, 0]));
}

#[test]
fn a_side_left_alone_wins_at_once_whatever_the_points() {
    let objective = "scenario.objectives = [{ name = 'o', x = 1, y = 1, radius = 1, value = 99, owner = 'union' }]";
    let mut table = Tabletop::before_the_first_turn(objective);
    table.mark(BLUE, 1, 1);
    let deck = cards(&[
        UNION_TESTS,
        REBEL_TESTS,
        UNION_ACTS,
        REBEL_ACTS,
        UNION_ACTS,
        REBEL_ACTS,
        RESUPPLY,
    ]);
    assert_eq!(
        ending(turn_card(&mut table, PASSIVE, [deck, cards(&[1]), d100(1)])),
        (Some(CONFEDERATE), Ending::Strategic, 1, [99, 10])
    );
}

#[test]
fn a_unit_still_to_arrive_keeps_its_side_in_the_battle_and_comes_on_beside_whoever_is_in_its_place()
{
    let rows = [('u', 24.0, 40.0, "arrives = 2"), ('c', 24.0, 40.0, "")];
    let mut table = Tabletop::before_the_first_turn(&(units(&rows) + SHORT_DECK));
    assert_eq!((quiet_turn(&mut table), table.is_on_table(0)), (None, false));
    quiet_turn(&mut table);
    assert_eq!(table.place(0).distance(at(24, 40)).0, 302);
}

#[test]
fn a_scenarios_own_way_to_win_comes_first() {
    let objective = "scenario.objectives = [{ name = 'o', x = 24, y = 30, radius = 2, value = 0, wins_for = 'union' }]";
    let mut table = Tabletop::before_the_first_turn(&format!("{SHORT_DECK}{objective}"));
    assert_eq!(ending(quiet_turn(&mut table)), (Some(UNION), Ending::Objective, 1, [0, 0]));
}

#[test]
fn stands_score_by_arm_and_a_battery_only_when_it_is_removed() {
    let rows = [
        ('u', 5.0, 40.0, ""),
        ('c', 5.0, 5.0, ""),
        ('c', 15.0, 5.0, "arm = 'cavalry'"),
        ('c', 25.0, 5.0, "arm = 'artillery'"),
    ];
    let mut table = Tabletop::new(&units(&rows));
    let hit = |table: &mut Tabletop, unit: UnitId, hits| {
        table.play([], |battle| battle.take_hits(&battle.game.scenario.units[unit], hits));
        table.state.field.scored[UNION]
    };
    assert_eq!(
        [
            hit(&mut table, 1, 20),
            hit(&mut table, 2, 10),
            hit(&mut table, 3, 24),
            hit(&mut table, 3, 9)
        ],
        [4, 8, 8, 13]
    );
    let units = table.game.scenario.units.clone();
    table.play([], |battle| battle.umpire().remove(&units[2], Loss::Routed));
    table.play([], |battle| battle.umpire().remove(&units[1], Loss::Withdrawn));
    assert_eq!(table.state.field.scored[UNION], 4 + 20 + 5);
}
