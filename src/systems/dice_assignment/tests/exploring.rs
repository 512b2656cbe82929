use super::*;
use sandtable_ground::Rect;

const APART: &str = "scenario.units.99th.y = 44\nscenario.units.311th.y = 4\n";

fn found(table: &Tabletop) -> Vec<(&str, Rect)> {
    table
        .state
        .field
        .layout()
        .terrain
        .iter()
        .map(|piece| (table.game.scenario.kinds[piece.kind].name.as_str(), piece.area))
        .collect()
}

#[test]
fn a_card_is_a_town_one_time_in_five_and_woods_three_and_lies_ten_inches_ahead() {
    let square = Rect { min: at(21, 31), max: at(27, 37) };
    for (roll, kind) in [(20, Some("town")), (21, Some("woods")), (80, Some("woods")), (81, None)] {
        let mut table = Tabletop::new(APART);
        table.play([d100(roll)], |battle| battle.explore(UNION));
        assert_eq!(found(&table), Vec::from_iter(kind.map(|kind| (kind, square))));
        assert_eq!(table.state.field.ground(CONFEDERATE).gives_cover(at(24, 34)), kind.is_some());
        // Even a blank is not drawn for twice.
        table.play([], |battle| battle.explore(UNION));
    }
}

#[test]
fn there_is_no_card_for_ground_with_a_unit_on_it_or_off_the_table() {
    for changes in ["", "scenario.units.99th = { x = 2, y = 44 }", "rules.exploring.draws = false"]
    {
        let mut table = Tabletop::new(changes);
        table.play([], |battle| battle.explore(UNION));
        assert_eq!(found(&table), []);
    }
}
