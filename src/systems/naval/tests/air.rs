//! Air strikes and flak.

use super::*;

/// On blue's first ship.
fn attack(battle: &mut Battle<'_, Scripted, Recorder>, squadrons: usize, blue: &mut General) {
    let hits = battle.flak(1);
    battle.bomb(1, squadrons, hits, blue);
}

#[test]
fn a_4_to_6_flies_a_squadron_5_areas_and_two_fly_it_9_so_three_is_the_most_at_long_range() {
    let squadrons = |distance: i32, rolls: [i32; 6]| {
        let mut table = Tabletop::new(
            &[('r', "carrier", 1, 5), ('b', "battleship", 1 + distance, 5)],
            "rules.classes.battleship.flak = 0",
        );
        let flying = rolls.iter().filter(|&&roll| roll > 3).count()
            / [1, 2, 99][usize::from(distance > 5) + usize::from(distance > 9)];
        table.play(&[&rolls[..], &vec![1; flying]].concat(), |battle, players| {
            battle.air_phase(RED, players)
        });
        (35 - table.hull(1)) / 3
    };
    assert_eq!([5, 6, 9, 10].map(|distance| squadrons(distance, [4, 5, 6, 4, 5, 6])), [6, 3, 3, 0]);
    assert_eq!([5, 6].map(|distance| squadrons(distance, [1, 2, 3, 4, 5, 6])), [3, 1]);
}

#[test]
fn a_side_with_no_airbase_or_carrier_rolls_nothing() {
    let mut table = Tabletop::new(&[('r', "cruiser", 1, 5), ('b', "carrier", 3, 5)], "");
    table.play(&[], |battle, players| battle.air_phase(RED, players));
    assert!(table.log.log.is_empty());
}

/// Three destroyers are within an area of the first, and a cruiser is not.
const SCREEN: [Row; 5] = [
    ('r', "carrier", 1, 1),
    ('b', "destroyer", 5, 5),
    ('b', "destroyer", 6, 6),
    ('b', "destroyer", 5, 4),
    ('b', "cruiser", 7, 5),
];
const FOUR_HITS: [i32; 9] = [4, 5, 6, 4, 1, 2, 3, 3, 3];

#[test]
fn three_destroyers_roll_9_dice_and_with_4_hits_a_1_to_4_turns_the_squadron_back() {
    for (roll, hull) in [(4, 15), (5, 12)] {
        let mut table = Tabletop::new(&SCREEN, "");
        table.play(&[&FOUR_HITS[..], &[roll]].concat(), |battle, players| {
            attack(battle, 1, &mut players[BLUE])
        });
        assert_eq!(table.hull(1), hull);
    }
}

#[test]
fn four_hits_shared_between_two_squadrons_turn_each_back_on_a_1_or_2() {
    for (policy, rolls, hull) in
        [("spread-flak", [2, 2], 15), ("spread-flak", [3, 2], 12), ("mass-flak", [4, 1], 12)]
    {
        let mut table = Tabletop::new(&SCREEN, &format!("players.blue = '{policy}'"));
        table.play(&[&FOUR_HITS[..], &rolls].concat(), |battle, players| {
            attack(battle, 2, &mut players[BLUE])
        });
        assert_eq!(table.hull(1), hull, "{policy}");
    }
}

#[test]
fn a_squadron_does_8_to_a_carrier_and_a_ship_may_be_held_to_one_burst_of_flak() {
    for (changes, flak) in [("", 4), ("rules.flak.once_a_phase = true", 0)] {
        let mut table = Tabletop::new(&[('r', "carrier", 1, 1), ('b', "carrier", 5, 5)], changes);
        table.play(&vec![1; 4 + 1 + flak + 1], |battle, players| {
            (0..2).for_each(|_| attack(battle, 1, &mut players[BLUE]))
        });
        assert_eq!(table.hull(1), 9);
    }
}

#[test]
fn massed_flak_goes_on_to_the_next_squadron_once_the_first_is_sure_to_turn_back() {
    let mut table = Tabletop::new(&SCREEN, "players.blue = 'mass-flak'");
    table.play(&[&[6; 9][..], &[6, 3]].concat(), |battle, players| {
        attack(battle, 2, &mut players[BLUE])
    });
    assert_eq!(table.hull(1), 15);
}

#[test]
fn a_ship_that_is_about_to_sink_still_fires_for_its_neighbour() {
    let ships = [
        ('r', "carrier", 1, 5),
        ('b', "destroyer", 4, 5),
        ('b', "destroyer", 4, 6),
        ('b', "battleship", 12, 1),
    ];
    let mut table = Tabletop::new(&ships, "rules.classes.destroyer.hull = 3");
    [1, 2].into_iter().for_each(|ship| table.state.ships[ship].tally.squadrons = 1);
    // No more squadrons fly. Each strike draws six dice, which miss, and then gets through.
    table.play(&[1; 6 + 2 * 6 + 2], |battle, players| battle.air_phase(RED, players));
    assert_eq!([table.hull(1), table.hull(2)], [0, 0]);
}
