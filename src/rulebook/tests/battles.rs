//! What holds of any battle, under any rules, armies and players.

use proptest::prelude::*;
use sandtable_engine::{Fact, Flow};
use sandtable_ground::Point;

use super::*;
use crate::conformance::{any_player, any_rules, system, with_valid_rules};
use crate::open_table::testing::any_scenario;

/// Follows a battle's events, and panics at the first that is not legal.
fn audit(game: &Game, start: &Start, events: &[Event]) {
    let setup = &game.program.setup;
    let postings = start.layout.postings.iter();
    let mut places: Vec<Option<Point>> =
        postings.map(|own| own.filter(|own| own.arrives == 1).map(|own| own.start)).collect();
    let (mut books, mut turns) = (vec![0; setup.accounts.len()], 0);
    for (position, event) in events.iter().enumerate() {
        match *event {
            Event::Fact(Fact::TurnBegan) => turns += 1,
            Event::Fact(Fact::Booked { account, flow, points }) => {
                let held = &mut books[usize::from(account)];
                *held +=
                    if matches!(flow, Flow::Opening | Flow::Received) { points } else { -points };
                assert!(points >= 0 && *held >= 0, "{event:?}");
            }
            Event::Held { account, points } => assert_eq!(books[account], points),
            Event::Fact(Fact::Lost { unit, .. }) => {
                assert!(places[usize::from(unit)].take().is_some(), "{event:?} twice");
            }
            Event::Moved { unit, from, to, .. } => {
                assert_eq!(places[unit].take().unwrap_or(Point::AWAY), from, "{event:?}");
                // A charge from where it stands leaves a unit as close to others as it started.
                let is_clear =
                    |other: &Point| other.distance_squared(to) >= setup.frontage.squared();
                assert!(setup.table.contains(to), "{event:?}");
                let home = start.layout.edges[setup.units[unit].side].foot(&setup.table, to);
                // One that goes on off the table needs no room at its edge.
                let leaves = events[position + 1..]
                    .iter()
                    .take_while(|own| !matches!(own, Event::Moved { .. }))
                    .any(|own| matches!(*own, Event::Fact(Fact::Lost { unit: lost, .. }) if usize::from(lost) == unit) && to == home);
                assert!(from == to || leaves || places.iter().flatten().all(is_clear), "{event:?}");
                places[unit] = Some(to);
            }
            Event::Bought { unit, .. } => assert!(places[unit].is_some(), "{event:?}"),
            _ => {}
        }
    }
    assert!((1..=setup.turns).contains(&turns), "{turns} turns");
    assert!(books.iter().all(|&points| points == 0), "the ledger is out by {books:?}");
}

proptest! {
    #![proptest_config(crate::seeded_cases(250))]

    #[test]
    fn any_battle_stays_legal_balances_its_books_and_ends(
        rules in any_rules(system(SYSTEM)),
        scenario in any_scenario(&["figures = 1", "morale = 5"]),
        first in any_player(system(SYSTEM), "union"),
        second in any_player(system(SYSTEM), "confederate"),
        seed: u64,
    ) {
        let game = with_valid_rules(rules, &(scenario + &first + &second), try_game);
        let starts: Vec<_> = game.starts(seed, 1..2).collect();
        let events = events(&game, starts.iter().cloned(), Options::default());
        audit(&game, &starts[0], &events[0]);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn a_mangled_rulebook_is_refused_with_a_cure_or_plays_to_the_end(line: prop::sample::Index, words: [prop::sample::Index; 3], way in 0..4) {
        let mut lines: Vec<_> = system(SYSTEM).book.unwrap().texts.rulebook.text.lines().map(str::to_owned).collect();
        let all: Vec<_> = lines.iter().flat_map(|line| line.split_whitespace()).map(str::to_owned).collect();
        let at = line.index(lines.len());
        let mut own: Vec<_> = lines[at].split(' ').collect();
        let [word, other] = [0, 1].map(|which| words[which].index(own.len()));
        match way {
            0 => own.clear(),
            1 => drop(own.remove(word)),
            2 => own.swap(word, other),
            _ => own[word] = &all[words[2].index(all.len())],
        }
        lines[at] = own.join(" ");
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mangled.rules");
        std::fs::write(&path, lines.join("\n")).unwrap();
        match rulebook_game(&format!("system = '{}'\nscenario = 'raid'", path.display()), &[]) {
            Ok(game) => prop_assert_eq!(&crate::batch::DynGame::replay(&game, 1, 1).pop().unwrap().data["event"], "result"),
            Err(refusal) => prop_assert!(refusal.contains("help:"), "{}", refusal),
        }
    }
}
