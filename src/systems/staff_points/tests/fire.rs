use super::*;

fn hits(changes: &str, roll: i32, rapid: bool) -> i32 {
    let mut table = Tabletop::new(&format!("rules.supply.opening = 2\n{changes}"));
    assert!(command!(table, [d100(roll)], |orders| orders.fire(GREY, rapid)));
    table.state.troops[GREY].hits
}

#[test]
fn ten_men_add_thirty_and_the_bands_end_at_60_and_120() {
    assert_eq!([30, 31, 90, 91].map(|roll| hits("", roll, false)), [0, 1, 1, 3]);
}

#[test]
fn rapid_fire_adds_ten_a_man_instead() {
    assert_eq!([1, 20, 21, 100].map(|roll| hits("", roll, true)), [1, 1, 3, 3]);
}

#[test]
fn the_last_band_takes_any_roll_above_it() {
    assert_eq!(hits("rules.fire.rapid = 50", 100, true), 3);
}

#[test]
fn a_gun_fires_as_ten_men_at_36_inches() {
    let gun = units(&[('u', 24.0, 46.0, "arm = 'artillery'"), ('c', 24.0, 10.0, "")]);
    assert_eq!([30, 31].map(|roll| hits(&gun, roll, false)), [0, 1]);
}

#[test]
fn cover_changes_nothing_as_written_and_is_the_firers_rule() {
    let wall = "scenario.terrain = [{ name = 'w', kind = 'wall', x = 20, y = 18, width = 8, depth = 2 }]\n";
    assert_eq!(hits(wall, 31, false), 1);
    assert_eq!(
        [50, 51].map(|roll| hits(&format!("{wall}union_rules.fire.cover = -20"), roll, false)),
        [0, 1]
    );
    assert_eq!(hits("rules.fire.cover = -20", 31, false), 1);
}

#[test]
fn every_five_hits_remove_a_figure_and_each_marks_a_pip() {
    let mut table = Tabletop::new("rules.free_actions = 4");
    let figures = command!(table, [100, 50, 50, 100].map(d100), |orders| {
        [(); 4].map(|()| orders.fire(GREY, false).then(|| orders.view().troops(GREY).figures))
    });
    assert_eq!(figures, [10, 10, 9, 9].map(Some));
    assert_eq!(
        (table.state.troops[GREY].hits, table.level_and_pips(GREY), table.state.field.scored),
        (8, (80, 8), [1, 0])
    );
}

#[test]
fn a_unit_with_no_figures_is_removed_and_the_battle_stops() {
    let mut table = Tabletop::new("scenario.units.311th.figures = 1\nrules.free_actions = 3");
    let fired =
        command!(table, [100, 100].map(d100), |orders| [(); 3].map(|()| orders.fire(GREY, false)));
    assert_eq!(fired, [true, true, false]);
    assert!(!table.is_on_table(GREY) && table.state.field.is_cut_short);
    assert_eq!(table.events("removed")[0]["how"], "destroyed");
}

#[test]
fn exactly_at_range_is_in_range() {
    let can_fire = |y| {
        Tabletop::new(&format!("scenario.units.99th = {{ x = 33, y = {y} }}"))
            .view(UNION)
            .can_fire_at(BLUE, GREY)
    };
    assert_eq!([31.0, 31.01].map(can_fire), [true, false]);
}

#[test]
fn hills_woods_and_towns_block_sight_and_walls_and_roads_do_not() {
    let can_fire = |kind| {
        let between = format!(
            "scenario.terrain = [{{ name = 't', kind = '{kind}', x = 20, y = 22, width = 8, depth = 4 }}]"
        );
        Tabletop::new(&between).view(UNION).can_fire_at(BLUE, GREY)
    };
    assert_eq!(
        ["hill", "woods", "town", "wall", "road"].map(can_fire),
        [false, false, false, true, true]
    );
}

#[test]
fn a_unit_in_the_way_blocks_a_volley_only_if_switched() {
    let can_fire = |(blocks, x)| {
        let rows = [('u', 24.0, 29.0, ""), ('u', x, 24.0, ""), ('c', 24.0, 19.0, "")];
        Tabletop::new(&format!("{}rules.fire.units_block = {blocks}", units(&rows)))
            .view(UNION)
            .can_fire_at(0, 2)
    };
    assert_eq!([(false, 24.0), (true, 25.4), (true, 25.5)].map(can_fire), [true, false, true]);
}

#[test]
fn nobody_fires_at_a_friend() {
    let mut table = Tabletop::new(&units(&[
        ('u', 24.0, 29.0, ""),
        ('u', 30.0, 29.0, ""),
        ('c', 24.0, 19.0, ""),
    ]));
    assert!(!command!(table, [], |orders| orders.fire(1, false)));
}

const PASS_THROUGH: &str =
    "rules.fire.pass_through = true\nrules.free_actions = 2\nscenario.units.99th.x = 20\n";

#[test]
fn a_unit_that_is_moved_past_fires_on_passing_a_roll_once_a_card() {
    let mut table = Tabletop::new(PASS_THROUGH);
    assert!(command!(table, [d100(80), d100(91)], |orders| orders.march(at(28, 29))
        && orders.march(at(20, 29))));
    assert_eq!(table.state.troops[BLUE].hits, 3);

    assert!(
        command!(table, [d100(81)], |orders| orders.march(at(28, 29)) && orders.march(at(20, 29)))
    );
    assert_eq!(table.state.troops[BLUE].hits, 3);
}

#[test]
fn moving_up_to_a_unit_or_past_it_out_of_range_draws_no_fire() {
    assert!(command!(Tabletop::new(PASS_THROUGH), [], |orders| orders.march(at(22, 24))));
    assert!(command!(
        Tabletop::new(&format!("{PASS_THROUGH}scenario.units.311th.y = 13")),
        [],
        |orders| orders.march(at(28, 29))
    ));
}
