use super::*;

/// A Union brigade of three regiments and a gun, another of three regiments, and one Confederate
/// regiment.
fn two_brigades(changes: &str) -> Tabletop {
    let first = ["", "", "", "arm = 'artillery',"].map(|arm| format!("{arm} brigade = 'First'"));
    let keys = first.iter().map(String::as_str).chain(["brigade = 'Second'"; 3]);
    let rows: Vec<_> = keys
        .zip(1..)
        .map(|(keys, file)| ('u', f64::from(5 * file), 40.0, keys))
        .chain([('c', 24.0, 5.0, "")])
        .collect();
    Tabletop::new(&(units(&rows) + changes))
}

fn resupply(table: &mut Tabletop, rolls: [i32; 3]) -> Vec<i64> {
    table.play(rolls.map(d100), |battle| battle.resupply(&mut [PASSIVE; 2]));
    table.state.purses[0..table.game.accounts.len()].to_vec()
}

#[test]
fn four_units_get_two_four_or_six_and_three_get_two_three_or_five() {
    let points = [33, 34, 66, 67].map(|roll| resupply(&mut two_brigades(""), [roll; 3]));
    assert_eq!(points, [[2, 2, 1], [4, 3, 1], [4, 3, 1], [6, 5, 2]]);
}

#[test]
fn points_carry_over() {
    let mut table = two_brigades("rules.supply.opening = 1");
    resupply(&mut table, [100; 3]);
    assert_eq!(resupply(&mut table, [1; 3]), [9, 8, 4]);
}

#[test]
fn only_units_on_the_table_count_unless_switched() {
    for (counts, points) in [("on-table", 3), ("starting", 4)] {
        let mut table = two_brigades(&format!("rules.supply.counts = '{counts}'"));
        let first = table.game.scenario.units[0].clone();
        table.play([], |battle| battle.umpire().remove(&first, crate::engine::Loss::Routed));
        assert_eq!(resupply(&mut table, [50; 3])[0], points);
    }
}

#[test]
fn decimals_are_exact_and_plus_is_added_after_rounding() {
    let mut table =
        two_brigades("rules.supply.table = [{ up_to = 100, per_unit = 1.1, plus = 2 }]");
    assert_eq!(resupply(&mut table, [50; 3]), [7, 6, 4]);
    let supply = &table.game.rules(UNION).supply;
    assert_eq!([10, 0].map(|units| supply.points(supply.table.look_up(1), units)), [13, 0]);
}

#[test]
fn what_a_resupply_brings_above_the_cap_is_forfeited() {
    let mut table =
        two_brigades("rules.supply = { cap = 5, opening = 2 }\nunion_rules.supply.cap = 7");
    assert_eq!(resupply(&mut table, [100; 3]), [7, 7, 4]);
    let forfeits: Vec<_> =
        table.events("supply").iter().map(|event| event["forfeited"].clone()).collect();
    assert_eq!(forfeits, [1, 0, 0]);
}

#[test]
fn an_opening_above_the_cap_is_kept() {
    assert_eq!(
        resupply(&mut two_brigades("rules.supply = { cap = 3, opening = 5 }"), [100; 3]),
        [5, 5, 5]
    );
}

#[test]
fn under_an_army_pool_each_brigade_still_rolls_and_brings_its_opening() {
    let mut table = two_brigades("rules.supply = { pool = 'army', opening = 1 }");
    assert_eq!(resupply(&mut table, [100, 1, 50]), [2 + 6 + 2, 1 + 1]);
}

#[test]
fn the_mean_and_variance_of_a_roll_are_exact() {
    // Four units get 2, 4 or 6 points, on 33, 33 and 34 faces.
    let (mean, variance) = game("").rules(UNION).supply.mean_and_variance(4);
    assert_eq!((mean, variance), (4.02, 2.6796));
}
