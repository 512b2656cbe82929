use super::*;
use crate::open_table::Ending;

#[test]
fn a_brigadier_is_graded_at_45_40_or_30() {
    let mut table = Tabletop::new("");
    let grades = [[33, 34], [66, 67]].map(|rolls| {
        table.play(rolls.map(d100), |battle| battle.set_up());
        [0, 1].map(|brigade| table.state.efficiency(brigade))
    });
    assert_eq!(grades, [[45, 40], [40, 30]]);
}

#[test]
fn a_little_d_may_become_a_big_one_and_a_big_one_may_cost_two() {
    let mut table = Tabletop::new("");
    (table.state.records[1].big, table.state.records[1].little) = (2, 2);
    table.play([50, 51, 50, 51, 1].map(d100), |battle| battle.filter_damage());
    assert_eq!((table.state.efficiency(1), table.markers(1)), (36, [0, 0]));
}

#[test]
fn a_unit_that_was_hit_tests_once_at_twice_the_ep_with_any_reserve_and_a_failure_costs_two() {
    let after = |added, roll| {
        let mut table = Tabletop::new("");
        table.state.hands[GREY].hits = 3;
        table.play([d100(roll)], |battle| battle.test_those_hit(CONFEDERATE, &mut Puppet(added)));
        (table.state.efficiency(1), table.place(GREY).y / 100, table.state.reserves[CONFEDERATE])
    };
    assert_eq!([after(0, 80), after(0, 81)], [(40, 19, 50), (38, 9, 50)]);
    assert_eq!(
        [after(15, 95), after(15, 96), after(70, 100)],
        [(40, 19, 35), (38, 9, 35), (40, 19, 0)]
    );
}

/// The points are those of the scenario generator's example.
#[test]
fn at_0_the_brigade_leaves_and_four_foot_two_horse_a_gun_and_a_commander_give_eighteen() {
    let rows = [
        ('u', 24.0, 40.0, ""),
        ('c', 10.0, 19.0, "stands = 4"),
        ('c', 20.0, 19.0, "arm = 'cavalry', stands = 2, arrives = 3"),
        ('c', 30.0, 19.0, "arm = 'artillery'"),
        ('c', 40.0, 19.0, "brigade = 'other'"),
    ];
    let mut table = Tabletop::new(&units(&rows));
    (table.state.records[1].lost, table.state.records[1].big) = (39, 1);
    table.play([d100(1)], |battle| battle.filter_damage());
    let field = &table.state.field;
    assert_eq!(
        (
            field.scored,
            field.on_table(CONFEDERATE),
            field.to_arrive(CONFEDERATE),
            table.state.efficiency(1)
        ),
        ([18, 0], 1, 0, 0)
    );
}

#[test]
fn equal_points_go_to_the_side_with_more_ep() {
    let ending = |changes: &str, lost| {
        let mut table =
            Tabletop::new(&format!("scenario.turns = 1\nrules.reply = false\n{changes}"));
        (table.state.first, table.state.records[0].lost) = (CONFEDERATE, lost);
        table
            .play([], |battle| battle.step(&mut [Puppet(0); 2]))
            .map(|outcome| (outcome.winner, Ending::ALL[usize::from(outcome.reason)]))
    };
    assert_eq!(ending("", 1), Some((Some(CONFEDERATE), Ending::TieBreak)));
    assert_eq!(
        [ending("", 0), ending("rules.efficiency.breaks_ties = false", 1)],
        [Some((None, Ending::EqualPoints)); 2]
    );
}
