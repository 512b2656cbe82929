use super::*;
use crate::dice::Streams;
use crate::systems::brigadier::melee::chance_of_winning;

fn engaged(changes: &str) -> Tabletop {
    let mut table = Tabletop::new(changes);
    table.engage(BLUE, GREY);
    table
}

/// The attacker's die and the defender's, for each pair-off.
fn pair_offs(rolls: &[[i32; 2]]) -> impl Iterator<Item = Step> {
    rolls.as_flattened().iter().copied().map(d10)
}

#[test]
fn the_winner_pays_for_its_lost_pair_offs_the_loser_rolls_and_a_breakthrough_may_follow() {
    let after = |breakthrough| {
        let mut table = engaged("");
        let rolls = [[9, 2], [5, 5], [1, 2], [7, 6], [3, 2], [10, 9]];
        let winner =
            Puppet { free_move: Some(Manoeuvre::March(at(24, 0), Length::ZERO)), ..PASSIVE };
        table.play(pair_offs(&rolls).chain([d100(50), d100(breakthrough)]), |battle| {
            battle.fight_melees(&mut [winner, PASSIVE])
        });
        assert_eq!(
            (table.circles(BLUE), table.circles(GREY), table.place(GREY)),
            (17, 14, at(24, 7))
        );
        table.place(BLUE).y
    };
    assert_eq!([60, 61].map(after), [1402, 2202]);
}

#[test]
fn a_brigadier_crosses_off_bf_to_add_it_to_cf_for_that_melee() {
    let mut table = engaged("");
    table.play(pair_offs(&[[5, 5]; 4]).chain([d100(1), d100(100)]), |battle| {
        battle.fight_melees(&mut [Puppet { backs: 1, ..PASSIVE }, Puppet { backs: 3, ..PASSIVE }])
    });
    assert_eq!(table.log.events("pair_off")[0]["factors"], serde_json::json!([11, 13]));
    assert_eq!(
        (&table.state.factors[0..2], table.state.sheets[GREY].factor, table.circles(BLUE)),
        (&[9, 7][..], 10, 16)
    );
}

#[test]
fn a_contact_waits_for_a_melee_card_unless_melee_is_guaranteed() {
    let (test, melee) =
        ([cards(&[0]), d100(1), d100(1)], || pair_offs(&[[9, 1]; 4]).chain([d100(1), d100(100)]));
    let mut table = engaged("");
    table.play(test.clone(), |battle| battle.turn_card(&mut [PASSIVE; 2]));
    assert!(table.state.field.status[BLUE].in_contact);
    table.play([cards(&[3])].into_iter().chain(melee()), |battle| {
        battle.turn_card(&mut [PASSIVE; 2])
    });
    assert!(!table.state.field.status[BLUE].in_contact);

    let mut table = engaged("rules.melee.guaranteed = true");
    table.play(test.into_iter().chain(melee()), |battle| battle.turn_card(&mut [PASSIVE; 2]));
    assert_eq!(table.circles(GREY), 16);
}

#[test]
fn until_then_a_unit_may_back_away_but_not_march() {
    let mut table = engaged("");
    table.phase([], Puppet { deeds: &[SOUTH, Deed::Do(Manoeuvre::BackAway)], ..PASSIVE });
    assert_eq!((table.place(BLUE).y, table.state.field.contacts.len()), (3002, 0));
}

#[test]
fn fought_melees_agree_with_the_exact_odds() {
    const MELEES: u64 = 20_000;

    let Tabletop { game, state: start, .. } = &mut engaged("rules.roster.stand_removal = true");
    start.troops[BLUE].stands = 3;
    start.write_sheet(game, GREY, GREY, 12);
    let (mut state, mut dice) = (start.clone(), Streams::for_battle(1, 1));
    let wins = (0..MELEES).filter(|_| {
        state.copy_from(start);
        Battle { game, state: &mut state, dice: &mut dice, observer: &mut () }
            .fight_melees(&mut [PASSIVE; 2]);
        state.field.place(GREY) != start.field.place(GREY)
    });
    let exact = chance_of_winning(game.shared_rules().melee.duel().chance([10, 8]), [3, 4]);
    assert!(
        (wins.count() as f64 / MELEES as f64 - exact).abs() < 4.5 * (0.25 / MELEES as f64).sqrt()
    );
}
