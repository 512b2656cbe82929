//! The rules played on seeded dice agree with the exact odds.

use std::collections::BTreeMap;

use super::*;
use crate::dice::{Purpose, Streams};
use crate::engine::{Event, Observer};
use crate::input::{Cursor, Group, KeyPath, defaults};
use crate::open_table::testing::tree;
use crate::systems::staff_points::odds::MECHANICS;
use crate::systems::staff_points::rules::Rules;
use crate::systems::staff_points::view::Price;

const SAMPLES: u64 = 40_000;

struct Unwatched;

impl Observer for Unwatched {
    fn observe(&mut self, _: &impl Event) {}
}

/// Plays `sample` from the table's state again and again, and checks each outcome's share to 4.5
/// standard errors.
#[track_caller]
fn assert_agrees(
    table: &Tabletop,
    mechanic: &str,
    arguments: &str,
    sample: impl Fn(&mut Battle<'_, Streams, Unwatched>) -> String,
) {
    let mut counts = BTreeMap::<String, f64>::new();
    for battle in 1..=SAMPLES {
        let (state, dice) = (&mut table.state.clone(), &mut Streams::for_battle(3, battle));
        *counts
            .entry(sample(&mut Battle { game: &table.game, state, dice, observer: &mut Unwatched }))
            .or_default() += 1.0;
    }
    let mut parameters = Vec::new();
    Rules::describe(&KeyPath::default(), &mut parameters);
    let mechanic = MECHANICS.iter().find(|known| known.name == mechanic).unwrap();
    let exact = (mechanic.odds)(
        &Cursor::new(&defaults(&parameters), "rules"),
        &Cursor::new(&tree(&arguments.replace(' ', "\n")), ""),
    )
    .unwrap();

    for (outcome, chance) in exact {
        let share = counts.remove(&outcome).unwrap_or(0.0) / SAMPLES as f64;
        assert!(
            (share - chance).abs() <= 4.5 * (chance * (1.0 - chance) / SAMPLES as f64).sqrt(),
            "{outcome}: {share} against {chance}"
        );
    }
    assert!(counts.is_empty(), "the odds say that these never happen: {counts:?}");
}

#[test]
fn fire() {
    for (men, rapid) in [(10, false), (10, true), (5, false)] {
        let table = Tabletop::new(&format!("scenario.units.99th.figures = {men}"));
        assert_agrees(&table, "fire", &format!("men={men} rapid={rapid}"), |battle| {
            let units = &battle.game.scenario.units;
            battle.volley(
                &units[BLUE],
                &units[GREY],
                at(24, 19),
                rapid,
                Price::Free,
                Purpose::Fire,
            );
            battle.state.troops[GREY].hits.to_string()
        });
    }
}

#[test]
fn cards() {
    for pips in [2, 7, 17] {
        let mut table = Tabletop::new("");
        table.mark(BLUE, 80, pips);
        assert_agrees(&table, "cards", &format!("pips={pips}"), |battle| {
            (80 - battle.steel_for_melee(&battle.game.scenario.units[BLUE], &mut PASSIVE.clone()))
                .to_string()
        });
    }
}

#[test]
fn morale() {
    for (level, pips) in [(70, 2), (110, 5)] {
        let mut table = Tabletop::new("");
        table.mark(BLUE, level, pips);
        assert_agrees(&table, "morale", &format!("level={level} pips={pips}"), |battle| {
            battle.test_morale(UNION, &mut PASSIVE.clone());
            if battle.state.troops[BLUE].failures == 0 { "pass" } else { "fail" }.to_owned()
        });
    }
}

#[test]
fn supply() {
    let table = Tabletop::new(&units(&[
        ('u', 5.0, 40.0, ""),
        ('u', 10.0, 40.0, ""),
        ('u', 15.0, 40.0, ""),
        ('c', 5.0, 5.0, ""),
    ]));
    assert_agrees(&table, "supply", "units=3", |battle| {
        battle.resupply(&mut [PASSIVE; 2]);
        battle.state.purses[0].to_string()
    });
}

#[test]
fn melee() {
    let wall =
        "scenario.terrain = [{ name = 'w', kind = 'wall', x = 20, y = 18, width = 8, depth = 2 }]";
    let the_15th = format!("scenario.units.311th = {{ figures = 5, morale = 110 }}\n{wall}");
    for (changes, defender) in [
        ("", "defender_men=10 defender_level=80"),
        (&the_15th, "defender_men=5 defender_level=110 advantage='defender'"),
    ] {
        let mut table = Tabletop::new(&format!(
            "rules.supply.opening = 2\nrules.melee.loser_hits = 0\nscenario.units.99th.y = 27\n{changes}"
        ));
        assert!(command!(table, [], |orders| orders.charge(GREY)));
        assert_agrees(
            &table,
            "melee",
            &format!("attacker_men=10 attacker_level=80 {defender}"),
            |battle| {
                battle.fight_melees_due_by(u32::MAX, &mut [PASSIVE; 2]);
                // With no hits for losing, each unit's hits are the rounds that the other took.
                match battle.state.troops[GREY].hits.cmp(&battle.state.troops[BLUE].hits) {
                    std::cmp::Ordering::Greater => "attacker",
                    std::cmp::Ordering::Less => "defender",
                    std::cmp::Ordering::Equal => "level",
                }
                .to_owned()
            },
        );
    }
}
