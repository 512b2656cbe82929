use super::*;

const FIRE: Puppet = Puppet { deeds: &[Deed::Fire(GREY)], ..PASSIVE };

/// The circles that the Union's first unit costs the Confederates' first.
fn volley(changes: &str, dice: impl IntoIterator<Item = Step>) -> i32 {
    let mut table = Tabletop::new(changes);
    table.phase(dice, FIRE);
    18 - table.circles(GREY)
}

#[test]
fn a_volley_reaches_twice_the_die_and_exactly_that_is_enough() {
    assert_eq!(volley("", [d10(4)]), 0);
    assert_eq!(volley("", [d10(5), d100(1)]), 2);
    assert_eq!(volley("scenario.units.311th.y = 9", [d10(10), d100(1)]), 2);
    assert_eq!(volley("scenario.units.311th.y = 8.99", []), 0);
}

#[test]
fn the_casualty_table_has_bands_of_33_66_and_100() {
    assert_eq!(
        [33, 34, 66, 67, 100].map(|roll| volley("", [d10(10), d100(roll)])),
        [2, 4, 4, 6, 6]
    );
}

/// As happened to Hank Martin.
#[test]
fn a_battery_can_miss_at_six_inches_unless_canister_is_sure() {
    let guns = "scenario.units.99th = { arm = 'artillery', y = 25 }\n";
    assert_eq!(volley(guns, [d10(1)]), 0);
    assert_eq!(volley(guns, [d10(2), d100(50)]), 4);
    let canister = format!("{guns}rules.artillery.canister_least = 2");
    assert_eq!([volley(&canister, [d10(1)]), volley(&canister, [d10(2), d100(50)])], [2, 4]);
    assert_eq!(volley(&canister.replace("25", "29.01"), [d10(1)]), 0);
    assert_eq!(volley("rules.artillery.canister_least = 2", [d10(1)]), 0);
    assert_eq!(volley("scenario.units.99th = { arm = 'artillery', limbered = true }", []), 0);
}

#[test]
fn masked_stands_come_off_first_and_then_cover_halves_rounding_up() {
    let wall = "scenario.terrain = [{ name = 'w', kind = 'wall', x = 20, y = 18, width = 8, depth = 2 }]\n";
    let circles = |friend_x, more: &str| {
        let mut table = Tabletop::new(
            &(units(&[('u', 24.0, 29.0, ""), ('u', friend_x, 26.0, ""), ('c', 24.0, 19.0, "")])
                + more),
        );
        let able = table.view(UNION).shot(BLUE, 2)?.able();
        table.play([d10(10), d100(50)], |battle| {
            let shot = battle.view(UNION).shot(BLUE, 2).unwrap();
            battle.volley(&battle.game.scenario.units[BLUE], shot, false, &mut PASSIVE.clone())
        });
        Some((able, 18 - table.circles(2)))
    };
    assert_eq!(
        [27.0, 26.0, 25.5, 25.0, 24.0].map(|x| circles(x, "")),
        [Some((4, 4)), Some((3, 3)), Some((2, 2)), Some((1, 1)), None]
    );
    assert_eq!(
        [27.0, 26.0, 25.5].map(|x| circles(x, wall)),
        [Some((4, 2)), Some((3, 2)), Some((2, 1))]
    );
    assert_eq!(circles(26.0, &format!("{wall}rules.fire.halves_last = false")), Some((3, 1)));
    assert_eq!(circles(24.0, "rules.fire.masking = false"), Some((4, 4)));
}

#[test]
fn the_corner_of_a_wood_masks_some_stands_and_its_middle_blocks_the_volley() {
    let able = |x: f64, y: f64| {
        let table = Tabletop::new(&format!(
            "scenario.terrain = [{{ name = 'w', kind = 'woods', x = {x}, y = {y}, width = 6, depth = 3 }}]"
        ));
        table.view(UNION).shot(BLUE, GREY).map(|shot| shot.able())
    };
    assert_eq!(
        [able(26.0, 24.0), able(24.5, 24.0), able(24.1, 24.0), able(22.0, 24.0), able(23.9, 27.0)],
        [Some(4), Some(3), Some(2), None, Some(4)]
    );
}

#[test]
fn a_unit_in_contact_fires_only_at_its_opponent_and_no_other_fires_at_either() {
    let mut table = Tabletop::new(&units(&[
        ('u', 24.0, 26.0, ""),
        ('u', 34.0, 26.0, ""),
        ('c', 24.0, 19.0, ""),
        ('c', 34.0, 19.0, ""),
    ]));
    table.engage(0, 2);
    let can_fire = |(side, unit, target)| table.view(side).shot(unit, target).is_some();
    let shots = [
        (UNION, 0, 2),
        (CONFEDERATE, 2, 0),
        (UNION, 1, 3),
        (UNION, 0, 3),
        (UNION, 1, 2),
        (UNION, 1, 0),
    ];
    assert_eq!(shots.map(can_fire), [true, true, true, false, false, false]);
}
