//! The ships' dice, moves and fire, and how a battle ends.

use super::super::events::Ending;
use super::*;

const FAR: Row = ('b', "cruiser", 12, 10);

#[test]
fn n_ships_roll_n_plus_1_dice_of_which_1_to_3_move_and_4_to_6_fire() {
    let rows = [
        ('r', "destroyer", 1, 1),
        ('r', "cruiser", 1, 2),
        ('r', "transport", 1, 3),
        ('b', "cruiser", 7, 3),
    ];
    let made = Tabletop::new(&rows, "").assign(&[3, 1, 4, 4], |orders| {
        [
            orders.steam(0, 6),
            orders.steam(0, 5),
            orders.steam(1, 4),
            orders.steam(1, 3),
            orders.steam(2, 1),
            orders.fire(0, 3, Weapon::Guns),
            orders.fire(0, 3, Weapon::Guns),
            orders.fire(1, 3, Weapon::Guns),
        ]
    });
    assert_eq!(made, [false, true, false, true, false, true, false, true]);
}

#[test]
fn a_ship_takes_one_die_to_move_and_one_to_turn_90_degrees_and_none_once_anyone_has_fired() {
    let mut table = Tabletop::new(
        &[('r', "destroyer", 1, 1), ('r', "destroyer", 2, 7), ('b', "cruiser", 4, 7)],
        "rules.dice.extra = 4",
    );
    let made = table.assign(&[1, 1, 1, 1, 1, 6], |orders| {
        [
            orders.turn(0, Edge::West),
            orders.turn(0, Edge::North),
            orders.turn(0, Edge::East),
            orders.steam(0, 2),
            orders.steam(0, 1),
            orders.fire(1, 2, Weapon::Guns),
            orders.steam(1, 1),
        ]
    });
    assert_eq!((made, table.place(0)), ([false, true, false, true, false, true, false], (1, 3)));
}

#[test]
fn a_ship_passes_a_friend_but_not_an_enemy_or_land_and_stays_on_the_map() {
    let runs = |other: Row, changes: &str| {
        Tabletop::new(&[('r', "destroyer", 8, 10), other, ('b', "cruiser", 1, 1)], changes)
            .play(&[], |battle, _| {
                battle.view(RED).runs(0, Edge::East).map(|run| run.0).collect::<Vec<_>>()
            })
    };
    assert_eq!(runs(('r', "cruiser", 10, 10), ""), [1, 3, 4]);
    assert_eq!(runs(('r', "cruiser", 10, 10), "rules.movement.passes_friends = false"), [1]);
    assert_eq!(runs(('b', "cruiser", 10, 10), ""), [1]);
    assert_eq!(runs(('b', "cruiser", 5, 5), "scenario.map.1 = '..........#.'"), [1, 2]);
}

#[test]
fn damage_is_read_from_the_chart_with_guns_to_3_areas_and_two_torpedoes_to_1() {
    let damage = |firer, target, distance: i32, weapon, changes: &str| {
        let mut table =
            Tabletop::new(&[('r', firer, 1, 10), ('b', target, 1 + distance, 10)], changes);
        let before = table.hull(1);
        table.assign(&[6, 6], |orders| orders.fire(0, 1, weapon));
        (before - table.hull(1), table.state.ships[0].torpedoes)
    };
    assert_eq!(
        [3, 4].map(|distance| damage("destroyer", "destroyer", distance, Weapon::Guns, "")),
        [(3, 2), (0, 2)]
    );
    assert_eq!(
        [1, 2].map(|distance| damage("destroyer", "cruiser", distance, Weapon::Torpedo, "")),
        [(8, 1), (0, 2)]
    );
    assert_eq!(
        [Weapon::Guns, Weapon::Torpedo].map(|weapon| damage(
            "battleship",
            "destroyer",
            1,
            weapon,
            ""
        )
        .0),
        [5, 0]
    );
    assert_eq!(
        damage("cruiser", "cruiser", 2, Weapon::Guns, "scenario.map.1 = '.#..........'").0,
        0
    );
    let corvette = "rules.classes.corvette = { hull = 9, speed = 4 }\nrules.damage = { corvette.cruiser = 2, cruiser.corvette = 20 }";
    assert_eq!(
        [
            damage("corvette", "cruiser", 1, Weapon::Guns, corvette).0,
            damage("cruiser", "corvette", 1, Weapon::Guns, corvette).0
        ],
        [2, 9]
    );
}

#[test]
fn by_class_a_die_moves_a_destroyer_on_1_to_5_and_those_left_over_fire() {
    let rows = [
        ('r', "destroyer", 1, 1),
        ('r', "cruiser", 1, 2),
        ('r', "carrier", 1, 3),
        ('b', "cruiser", 4, 4),
    ];
    let made = |rolls| {
        Tabletop::new(&rows, "presets = ['class-dice']").assign(rolls, |orders| {
            [
                orders.steam(2, 1),
                orders.steam(1, 1),
                orders.steam(0, 1),
                orders.fire(1, 3, Weapon::Guns),
                orders.fire(0, 3, Weapon::Guns),
            ]
        })
    };
    assert_eq!(made(&[2, 3, 5, 4]), [true, true, true, false, true]);
    assert_eq!(made(&[3, 3, 6, 5]), [false, true, true, true, false]);
}

#[test]
fn a_side_wins_by_getting_a_transport_off_the_far_edge_or_sinking_the_last_vital_ship() {
    let ending = |table: &mut Tabletop| {
        let outcome = table.play(&[], |battle, players| battle.step(players)).unwrap();
        (outcome.winner, Ending::ALL[usize::from(outcome.reason)], outcome.points)
    };
    let convoy = "scenario.sides = { red = { protects = 'transport', escapes_by = 'east' }, blue.protects = 'carrier' }";
    let mut table = Tabletop::new(
        &[('r', "transport", 11, 1), ('r', "destroyer", 12, 2), ('b', "carrier", 12, 3), FAR],
        convoy,
    );
    assert_eq!(
        table.assign(&[1, 1, 6], |orders| [
            orders.steam(1, 1),
            orders.steam(0, 2),
            orders.fire(1, 2, Weapon::Guns)
        ]),
        [false, true, false]
    );
    assert_eq!(ending(&mut table), (Some(RED), Ending::Escaped, [0, 0]));

    let mut table = Tabletop::new(
        &[('r', "transport", 1, 1), ('r', "destroyer", 12, 2), ('b', "carrier", 12, 3), FAR],
        convoy,
    );
    table.state.ships[2].hull = 8;
    table.assign(&[6, 6, 6], |orders| orders.fire(1, 2, Weapon::Torpedo));
    assert_eq!(
        (ending(&mut table), table.state.ships[2].at),
        ((Some(RED), Ending::Sunk, [25, 0]), Square::AWAY)
    );
}
