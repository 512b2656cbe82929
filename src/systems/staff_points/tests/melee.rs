use super::*;
use crate::systems::staff_points::melee::Fighter;

/// The 99th, having charged the 311th.
fn in_contact(changes: &str) -> Tabletop {
    let mut table =
        Tabletop::new(&format!("rules.supply.opening = 4\nscenario.units.99th.y = 27\n{changes}"));
    assert!(command!(table, [], |orders| orders.charge(GREY)));
    table
}

fn fight(table: &mut Tabletop, dice: impl IntoIterator<Item = Step>) {
    table.play(dice, |battle| battle.fight_melees_due_by(u32::MAX, &mut [PASSIVE; 2]));
}

/// A hand of `size` whose best three are `played`, in that order. The rest are as low as can be.
fn hand(size: usize, played: [u8; 3]) -> [Step; 2] {
    let filler = [1, 1, 1, 1, 2, 2, 2, 2];
    [cards(&[&played, &filler[..size - 3]].concat()), cards(&played)]
}

fn hands(attacker: [u8; 3], defender: [u8; 3]) -> Vec<Step> {
    [hand(8, attacker), hand(8, defender)].concat()
}

fn hits(table: &Tabletop) -> [i32; 2] {
    [BLUE, GREY].map(|unit| table.state.troops[unit].hits)
}

#[test]
fn more_rounds_win_and_the_loser_takes_two_more_hits_and_falls_back() {
    let mut table = in_contact("");
    fight(&mut table, hands([4, 4, 2], [3, 3, 4]));
    assert_eq!(
        (hits(&table), table.place(GREY), table.place(BLUE).y),
        ([1, 2 + 2], at(24, 7), 2202)
    );
    assert_eq!([BLUE, GREY].map(|unit| table.level_and_pips(unit)), [(80, 1), (80, 4)]);
    assert!(table.state.field.contacts.is_empty() && !table.state.field.status[BLUE].in_contact);
}

#[test]
fn one_round_to_none_wins_by_most_but_is_level_by_the_letter() {
    for (win, expected) in [("most", [0, 1 + 2]), ("two", [2, 1])] {
        let mut table = in_contact(&format!("rules.melee.win = '{win}'"));
        fight(&mut table, hands([4, 4, 3], [4, 3, 3]));
        assert_eq!(hits(&table), expected);
    }
}

#[test]
fn a_switch_has_both_play_their_highest_first() {
    let mut table = in_contact("rules.melee.random_order = false");
    fight(&mut table, [&hand(8, [2, 4, 4])[..1], &hand(8, [4, 3, 3])[..1]].concat());
    assert_eq!(table.events("rounds")[0]["attacker_cards"], serde_json::json!([4, 4, 2]));
    assert_eq!(hits(&table), [1 + 2, 1]);
}

#[test]
fn a_level_melee_goes_to_the_defender() {
    let mut table = in_contact("");
    fight(&mut table, hands([4, 3, 3], [3, 4, 3]));
    assert_eq!(
        (hits(&table), table.place(GREY), table.place(BLUE).y),
        ([1 + 2, 1], at(24, 19), 3402)
    );
}

#[test]
fn under_refight_a_level_melee_is_fought_up_to_three_more_times() {
    let level = || hands([4, 4, 4], [4, 4, 4]);
    let mut table = in_contact("rules.melee.level = 'refight'");
    fight(&mut table, [level(), level(), level(), level()].concat());
    assert_eq!(hits(&table), [2, 0]);

    let mut table = in_contact("rules.melee.level = 'refight'");
    fight(&mut table, [hands([4, 3, 3], [3, 4, 3]), hands([4, 4, 4], [4, 4, 3])].concat());
    assert_eq!(hits(&table), [1, 1 + 1 + 2]);
}

#[test]
fn the_fighting_15th_at_its_wall_draws_by_figures_level_and_a_d10() {
    let wall = "scenario.terrain = [{ name = 'w', kind = 'wall', x = 20, y = 18, width = 8, depth = 5 }]\n";
    // 3 x 5 + 110 + 5 x 3 = 140, just enough for seven more cards. The attacker is at the wall too,
    // and gains nothing.
    let mut table =
        in_contact(&format!("{wall}scenario.units.311th = {{ figures = 5, morale = 110 }}"));
    fight(&mut table, [&[d10(3)][..], &hand(8, [3, 3, 3]), &hand(10, [4, 4, 4])].concat());
    let points: Vec<_> =
        table.events("strength").iter().map(|event| event["points"].clone()).collect();
    assert_eq!((points, hits(&table)), (vec![110.into(), 140.into()], [3 + 2, 0]));
}

#[test]
fn both_units_draw_for_their_pips_first_but_do_not_roll() {
    let mut table = in_contact("");
    table.mark(BLUE, 80, 3);
    table.mark(GREY, 80, 1);
    // 30 + 69 is one short of a fifth card.
    fight(
        &mut table,
        [&[cards(&[4, 4, 3]), cards(&[1])][..], &hand(7, [4, 4, 4]), &hand(8, [3, 3, 3])].concat(),
    );
    assert_eq!([BLUE, GREY].map(|unit| table.level_and_pips(unit)), [(69, 3), (79, 1 + 5)]);
}

#[test]
fn a_hand_is_never_under_three_cards_or_over_sixteen() {
    let rules = &game("").armies[UNION].rules.melee;
    let fighter = |level| Fighter { figures: 10, level, advantage: false };
    assert_eq!(
        [-500, -11, -10, 229, 230, 900].map(|level| rules.hand_size(
            fighter(level),
            fighter(80),
            0
        )),
        [3, 3, 4, 15, 16, 16]
    );
}

#[test]
fn quick_melee_gives_a_card_each_for_figures_level_and_advantage() {
    let rules = &game("rules.melee.hand = 'quick'").armies[UNION].rules.melee;
    let (weak, strong) = (
        Fighter { figures: 9, level: 79, advantage: false },
        Fighter { figures: 10, level: 80, advantage: true },
    );
    assert_eq!(
        [(weak, weak), (weak, strong), (strong, strong), (strong, weak)]
            .map(|(own, enemy)| rules.hand_size(own, enemy, 0)),
        [3, 3, 4, 6]
    );
    assert!(!rules.rolls_advantage_die(strong));
}

#[test]
fn several_attackers_fight_one_after_the_other_until_the_defender_gives_way() {
    let rows = [('u', 24.0, 27.0, ""), ('u', 31.0, 19.0, ""), ('c', 24.0, 19.0, "")];
    let charged = || {
        let mut table = Tabletop::new(&(units(&rows) + "rules.supply.opening = 4"));
        table.play([], |battle| {
            Puppet { charges: Some(2), ..PASSIVE }.command(&mut battle.move_or_fire(UNION))
        });
        assert_eq!(table.state.field.contacts.len(), 2);
        table
    };
    let mut table = charged();
    fight(&mut table, [hands([3, 3, 3], [4, 4, 4]), hands([3, 3, 3], [4, 4, 4])].concat());
    assert_eq!([0, 1, 2].map(|unit| table.state.troops[unit].hits), [5, 5, 0]);

    let mut table = charged();
    fight(&mut table, hands([4, 4, 4], [3, 3, 3]));
    assert!(table.state.field.contacts.is_empty() && !table.state.field.status[1].in_contact);
}

#[test]
fn an_attacker_shot_away_before_the_melee_leaves_none_to_fight() {
    let mut table = in_contact("scenario.units.99th.figures = 1\nrules.hits_per_figure = 1");
    assert!(command!(table, CONFEDERATE, [d100(50)], |orders| orders.fire(BLUE, false)));
    assert!(table.state.field.contacts.is_empty() && !table.state.field.status[GREY].in_contact);
}

#[test]
fn between_fresh_regiments_nobody_takes_two_rounds_71_times_in_100_and_32_finish_level() {
    use crate::systems::staff_points::melee_odds::MeleeOdds;
    let level = |win| {
        let rules = &game(&format!("rules.melee.win = '{win}'")).armies[UNION].rules.melee;
        (100.0 * MeleeOdds::new(rules, rules).with_hands(8, 8).level).round()
    };
    assert_eq!(["two", "most"].map(level), [71.0, 32.0]);
}
