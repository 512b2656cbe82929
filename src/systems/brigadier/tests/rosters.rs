use super::*;
use crate::engine::Session;

fn rows(changes: &str) -> Vec<usize> {
    Tabletop::new(changes).game.rosters[BLUE].rows()
}

#[test]
fn the_stock_rosters_are_spread_evenly_with_the_spares_at_the_top() {
    let table = Tabletop::new("");
    let stock: Vec<_> = table.game.rosters[table.game.stocks[UNION].clone()]
        .iter()
        .map(|roster| roster.rows())
        .collect();
    assert_eq!(
        stock,
        [
            [2, 2, 2, 2, 2, 2],
            [3, 3, 3, 2, 2, 2],
            [3, 3, 3, 3, 3, 3],
            [4, 4, 4, 3, 3, 3],
            [5, 4, 4, 4, 4, 4]
        ]
    );
    assert_eq!(rows("rules.roster = { usual = 14, spares_at_top = false }"), [2, 2, 2, 2, 3, 3]);
}

#[test]
fn a_unit_may_have_its_own_in_any_of_three_forms() {
    for own in ["15", "[3, 3, 3, 2, 2, 2]", "'3-3-3-2-2-2'"] {
        assert_eq!(rows(&format!("scenario.units.99th.roster = {own}")), [3, 3, 3, 2, 2, 2]);
    }
}

#[test]
fn cf_drops_as_each_row_is_crossed_out_and_after_the_last_the_unit_goes() {
    let mut table = Tabletop::new("scenario.units.99th.roster = '4-3-2-1-1-1'");
    let factors = [3, 1, 3, 4].map(|circles| {
        table.wound(BLUE, circles, PASSIVE);
        table.state.sheets[BLUE].factor
    });
    assert_eq!(
        (factors, table.state.troops[BLUE].stands, table.state.field.scored),
        ([10, 9, 8, 5], 4, [0, 0])
    );
    table.wound(BLUE, 6, PASSIVE);
    assert_eq!((table.state.field.is_on_table(BLUE), table.state.field.scored), (false, [0, 4]));
}

#[test]
fn a_loss_may_be_taken_on_the_brigadier_in_any_split_and_at_0_he_is_lost() {
    let mut table = Tabletop::new("");
    table.wound(BLUE, 6, Puppet { absorbs: 2, ..PASSIVE });
    assert_eq!((table.circles(BLUE), table.state.factors[0]), (14, 8));
    table.wound(BLUE, 4, Puppet { absorbs: 99, ..PASSIVE });
    assert_eq!(
        (table.circles(BLUE), table.state.factors[0], table.state.field.scored),
        (14, 4, [0, 0])
    );
    table.wound(BLUE, 6, Puppet { absorbs: 99, ..PASSIVE });
    assert_eq!(
        (table.circles(BLUE), table.state.factors[0], table.state.field.scored),
        (12, 0, [0, 5])
    );
}

#[test]
fn with_stand_removal_stands_go_as_circles_do_and_are_scored_once() {
    let mut table = Tabletop::new("rules.roster = { stand_removal = true, usual = 12 }");
    let stands = [2, 1, 6, 3].map(|circles| {
        table.wound(BLUE, circles, PASSIVE);
        (table.state.troops[BLUE].stands, table.state.field.scored[CONFEDERATE])
    });
    assert_eq!(stands, [(4, 0), (3, 1), (1, 3), (0, 4)]);
}

#[test]
fn blind_rosters_are_dealt_evenly_from_the_stock() {
    let game =
        testing::game::<Brigadier>("rules.roster.blind = true\nscenario.units.99th.roster = 13");
    let (mut session, mut dealt) = (Session::new(&game), std::collections::BTreeMap::new());
    for battle in 1..=1000 {
        session.start(1, battle, &mut ());
        *dealt.entry(session.state.sheets[BLUE].circles).or_insert(0) += 1;
    }
    assert!(
        dealt.keys().eq(&[12, 15, 18, 21, 25])
            && dealt.values().all(|count| (150..250).contains(count))
    );
}
