//! What holds of any battle, under any rules, armies and players.

use proptest::prelude::*;
use sandtable_engine::{Fact, Flow};
use sandtable_ground::Point;

use super::random::{any_player, any_rules, with_valid_rules};
use super::*;
use crate::scenario::testing::any_scenario;

/// Follows a battle's events, and panics at the first that is not legal.
pub fn audit(game: &Game, start: &Start, events: &[Event]) {
    let setup = &game.program.setup;
    let postings = start.layout.postings.iter();
    let is_there = |own: &sandtable_engine::Posting| own.arrives == 1;
    let mut places =
        Vec::from_iter(postings.clone().map(|own| own.filter(is_there).map(|own| own.start)));
    let mut is_lost = Vec::from_iter(postings.map(Option::is_none));
    let (mut books, mut turns) = (vec![0; setup.accounts.len()], 0);
    for (position, event) in events.iter().enumerate() {
        match *event {
            Event::Fact(Fact::TurnBegan) => turns += 1,
            Event::Fact(Fact::Booked { flow: Flow::Noted(_), .. }) => {}
            Event::Fact(Fact::Booked { account, flow, points }) => {
                let held = &mut books[usize::from(account)];
                *held +=
                    if matches!(flow, Flow::Opening | Flow::Received) { points } else { -points };
                assert!(points >= 0 && *held >= 0, "{event:?}");
            }
            Event::Held { account, points } => assert_eq!(books[account], points),
            Event::Fact(Fact::Lost { unit, .. }) => {
                assert!(
                    !std::mem::replace(&mut is_lost[usize::from(unit)], true),
                    "{event:?} twice"
                );
                places[usize::from(unit)] = None;
            }
            Event::Fact(Fact::Returned { unit }) => {
                assert!(std::mem::take(&mut is_lost[usize::from(unit)]), "{event:?} unlost")
            }
            Event::Reserved(unit) => places[unit] = None,
            Event::Moved { unit, from, to, .. } => {
                assert_eq!(places[unit].take().unwrap_or(Point::AWAY), from, "{event:?}");
                // A charge from where it stands leaves a unit as close to others as it started.
                let is_clear = |other: &Point| match setup.grid {
                    Some(grid) => grid.steps(*other, to) > 0,
                    None => other.distance_squared(to) >= setup.frontage.squared(),
                };
                assert!(
                    !is_lost[unit] && setup.grid.is_none_or(|grid| grid.has_all(grid.block(to))),
                    "{event:?}"
                );
                assert!(setup.table.contains(to), "{event:?}");
                let home = start.layout.edges[setup.units[unit].side].foot(&setup.table, to);
                // One that goes on off the table needs no room at its edge.
                let leaves = events[position + 1..]
                    .iter()
                    .take_while(|own| !matches!(own, Event::Moved { .. }))
                    .any(|own| matches!(*own, Event::Fact(Fact::Lost { unit: lost, .. }) if usize::from(lost) == unit) && (to == home || setup.grid.is_some()));
                assert!(from == to || leaves || places.iter().flatten().all(is_clear), "{event:?}");
                places[unit] = Some(to);
            }
            Event::Bought { unit, is_for_it: true, .. } => {
                assert!(places[unit].is_some(), "{event:?}")
            }
            _ => {}
        }
    }
    assert!((1..=setup.turns).contains(&turns), "{turns} turns");
    assert!(books.iter().all(|&points| points == 0), "the ledger is out by {books:?}");
}

proptest! {
    #![proptest_config(crate::seeded_cases(450))]

    #[test]
    #[ignore = "slow"]
    fn any_battle_on_a_crowded_table_stays_legal_balances_its_books_and_ends(
        (name, rules, first, second) in prop::sample::select(&[SYSTEM, SYSTEM, "brigadier", "dice-assignment"][..]).prop_flat_map(|name| {
            (Just(name), any_rules(system(name), "union"), any_player(system(name), "union"), any_player(system(name), "confederate"))
        }),
        scenario in any_scenario(&["figures = 1", "morale = 5", "roster = 12", "stands = 1"]),
        seed: u64,
    ) {
        let game = with_valid_rules(name, rules, &(scenario + &first + &second));
        let starts: Vec<_> = game.starts(seed, 1..2).collect();
        let events = events(&game, starts.iter().cloned(), Options::default());
        audit(&game, &starts[0], &events[0]);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    #[ignore = "slow"]
    fn a_mangled_rulebook_is_refused_with_a_cure_or_plays_to_the_end(line: prop::sample::Index, words: [prop::sample::Index; 3], way in 0..4) {
        let mut lines: Vec<_> = system(SYSTEM).book.texts.rulebook.text.lines().map(str::to_owned).collect();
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
