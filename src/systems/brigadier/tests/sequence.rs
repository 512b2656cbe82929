use super::*;
use crate::engine::{Game, Session};

const FAR: &str = "scenario.units.99th.y = 46\nscenario.units.311th.y = 2\n";

fn doing(deeds: &'static [Deed]) -> Puppet {
    Puppet { gambles: true, deeds, ..PASSIVE }
}

#[test]
fn the_higher_d6_goes_first_and_the_phases_alternate_with_a_card_after_each() {
    let mut table = Tabletop::new("");
    table.state.field.turn = 0;
    let dice = [d6(3), d6(3), d6(2), d6(5)].into_iter().chain([(); 4].map(|()| cards(&[3])));
    table
        .play(dice, |battle| (0..5).for_each(|_| assert_eq!(battle.step(&mut [PASSIVE; 2]), None)));
    let events = table
        .log
        .log
        .iter()
        .map(|entry| &entry.data)
        .filter(|data| data["event"] == "phase" || data["event"] == "card");
    let order: Vec<_> = events.map(|data| data["side"].as_str().unwrap_or("card")).collect();
    assert_eq!(
        order,
        ["confederate", "card", "union", "card", "confederate", "card", "union", "card"]
    );
    assert_eq!(table.log.events("turn_end").len(), 1);
}

#[test]
fn each_twelve_cards_are_two_tests_for_each_side_two_for_both_and_six_melees() {
    let game = testing::game::<Brigadier>(
        "players = { union.tactics = 'stand', confederate.tactics = 'stand' }\nrules = { infantry.reach = 0, brigadier.factor = 50 }",
    );
    let mut log = Recorder::default();
    Session::new(&game).play(1, 1, &mut log);
    assert_eq!(log.events("card").len(), 4 * game.outline().turns);
    for deck in log.events("card").chunks(12) {
        let count = |card: &str, side: Option<&str>| {
            deck.iter().filter(|data| data["card"] == card && data["side"].as_str() == side).count()
        };
        assert_eq!(
            [
                count("morale", Some("union")),
                count("morale", Some("confederate")),
                count("morale", None),
                count("melee", None)
            ],
            [2, 2, 2, 6]
        );
    }
}

#[test]
fn one_action_is_one_move_at_the_speed_of_the_arm() {
    let moved = |keys: &str| {
        let mut table = Tabletop::new(&units(&[('u', 24.0, 46.0, keys), ('c', 24.0, 2.0, "")]));
        table.phase([], Puppet { deeds: &[SOUTH, SOUTH], ..PASSIVE });
        46 - table.place(BLUE).y / 100
    };
    assert_eq!(
        ["", "arm = 'cavalry'", "arm = 'artillery'", "arm = 'artillery', limbered = true"]
            .map(moved),
        [8, 12, 4, 12]
    );
}

#[test]
fn a_second_action_is_ten_times_bf_less_the_furthest_unit_and_failing_loses_the_first() {
    let after = |roll| {
        let mut table = Tabletop::new(FAR);
        (table.state.factors[0], table.state.leaders[0].place) = (8, at(31, 46));
        table.phase(
            [d100(roll)],
            Puppet { station: Some(at(31, 0)), ..doing(&[SOUTH, SOUTH, SOUTH]) },
        );
        (table.place(BLUE), table.state.leaders[0].place)
    };
    assert_eq!([73, 74].map(after), [(at(24, 30), at(31, 22)), (at(24, 46), at(31, 46))]);
}

#[test]
fn two_actions_never_give_two_volleys_but_standing_adds_ten() {
    let circles = |deeds, dice: &[Step]| {
        let mut table = Tabletop::new("");
        table.phase([d100(1)].into_iter().chain(dice.to_vec()), doing(deeds));
        (18 - table.circles(GREY), table.place(BLUE).y / 100)
    };
    assert_eq!(circles(&[Deed::Fire(GREY), Deed::Fire(GREY)], &[d10(5), d100(57)]), (4, 29));
    assert_eq!(circles(&[Deed::StandAndFire(GREY), SOUTH], &[d10(5), d100(57)]), (6, 29));
    assert_eq!(
        circles(&[SOUTH, Deed::StandAndFire(GREY), Deed::Fire(GREY)], &[d10(2), d100(57)]),
        (4, 22)
    );
}

#[test]
fn a_brigadier_starts_among_those_of_his_units_that_are_there() {
    let rows = [
        ('u', 10.0, 40.0, ""),
        ('u', 20.0, 40.0, ""),
        ('u', 48.0, 48.0, "arrives = 3"),
        ('c', 24.0, 5.0, ""),
    ];
    assert_eq!(Tabletop::new(&units(&rows)).state.leaders[0].place, at(15, 40));
}
