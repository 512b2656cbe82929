//! What must hold after every card of any battle, under any rules and players.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::engine::{Event, Fact, Facts, Flow, Observer, Session};
use crate::systems::staff_points::players::{SpendingName, TacticsName, knobs};

/// Points in and out of each account.
struct Accountant(Vec<i64>);

impl Observer for Accountant {
    fn observe(&mut self, event: &impl Event) {
        event.facts(self);
    }
}

impl Facts for Accountant {
    fn note(&mut self, fact: Fact) {
        match fact {
            Fact::Booked { account, flow: Flow::Opening | Flow::Received, points } => {
                self.0[account] += points as i64
            }
            Fact::Booked { account, points, .. } => self.0[account] -= points as i64,
            _ => {}
        }
    }
}

/// Some of the rules, each at an end of its range, at a small number, or at one of its words.
fn rule_changes() -> impl Strategy<Value = String> {
    let mut parameters = Vec::new();
    Rules::describe(&KeyPath::default(), &mut parameters);
    let lines = parameters
        .iter()
        .filter(|parameter| {
            !parameter.allowed.contains("list") && !parameter.allowed.contains("rows")
        })
        .map(|parameter| {
            let words = parameter.allowed.split([' ', ',']).filter(|word| {
                word.starts_with('"') || word.parse::<f64>().is_ok() || word.parse::<bool>().is_ok()
            });
            let small = parameter.allowed.starts_with("0 to").then_some("1");
            let table = if parameter.shared { vec!["rules"] } else { vec!["rules", "union_rules"] };
            let values = words.chain(small).flat_map(|value| {
                table.iter().map(move |table| format!("{table}.{} = {value}\n", parameter.path))
            });
            values.collect::<Vec<_>>()
        });
    // A hand must have a card for each round, which is refused and tested elsewhere.
    let lines: Vec<_> = lines.filter(|values| !values[0].contains("melee.most_cards")).collect();
    prop::sample::subsequence(lines, 0..25)
        .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>())
        .prop_map(|lines| lines.concat())
}

fn scenario() -> impl Strategy<Value = String> {
    const KEYS: &[&str] = &[
        "",
        "",
        "arm = 'cavalry'",
        "arm = 'artillery'",
        "arm = 'artillery', limbered = true",
        "figures = 1",
        "morale = 5",
        "arrives = 2",
        "wait_until = 3",
        "hold = 'o'",
        "take = 'o'",
        "hold = 'woods'",
        "take = 'hill'",
        "brigade = 'B'",
    ];
    // Units start on a grid, its edges included, so that none overlaps.
    let spots = prop::sample::subsequence((0..49).collect::<Vec<i32>>(), 2..24).prop_shuffle();
    (spots, prop::collection::vec(select(KEYS), 24), select(&["north", "east", "west"][..])).prop_map(|(spots, keys, edge)| {
        let row = |(number, spot): (usize, &i32)| (if number % 2 == 0 { 'u' } else { 'c' }, f64::from(spot % 7 * 8), f64::from(spot / 7 * 8), keys[number]);
        let feature = |(kind, x, y)| format!("{{ name = '{kind}', kind = '{kind}', x = {x}, y = {y}, width = 11, depth = 7 }}");
        let terrain = [("woods", 3, 20), ("hill", 20, 18), ("wall", 30, 30), ("road", 9, 22), ("town", 35, 3)].map(feature).join(", ");
        let objectives = "{ name = 'o', x = 24, y = 24, radius = 6, value = 9 }, { name = 'p', x = 0, y = 48, radius = 9, value = 4, owner = 'union' }";
        let units = units(&spots.iter().enumerate().map(row).collect::<Vec<_>>());
        format!("{units}scenario.terrain = [{terrain}]\nscenario.objectives = [{objectives}]\nscenario.sides.union.edge = '{edge}'\n")
    })
}

/// Any tactics and policy, with some knobs at an end of their range.
fn players() -> impl Strategy<Value = String> {
    let player = |side| {
        let knobs: Vec<_> =
            knobs::ALL.iter().copied().flatten().filter(|knob| knob.name != "rollouts").collect();
        let ends = knobs.into_iter().map(|knob| {
            [knob.limits.start(), knob.limits.end()]
                .map(|end| format!(", {} = {end}", knob.name))
                .to_vec()
        });
        let turned = prop::sample::subsequence(ends.collect::<Vec<_>>(), 0..12)
            .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>());
        (select(TacticsName::NAMES), select(SpendingName::NAMES), turned).prop_map(
            move |(tactics, spending, turned)| {
                let names = format!("tactics = '{tactics}', spending = '{spending}'");
                format!("players.{side} = {{ {names}, rollouts = 1{} }}\n", turned.concat())
            },
        )
    };
    (player("union"), player("confederate")).prop_map(|(union, confederate)| union + &confederate)
}

fn check(game: &Variant, state: &State, books: &Accountant) -> Result<(), TestCaseError> {
    let (units, frontage) = (&game.scenario.units, game.shared_rules().table.frontage);
    for unit in units.iter().filter(|unit| state.field.is_on_table(unit.id)) {
        let (place, troops) = (state.field.place(unit.id), state.troops[unit.id]);
        prop_assert!(
            game.armies[unit.side].ground.table.contains(place),
            "{} is off the table",
            unit
        );
        prop_assert!(troops.figures > 0 && state.sheets[unit.id].pips >= 0);
        prop_assert_eq!(
            troops.figures,
            game.profile(unit.id).figures - troops.hits / game.rules(unit.side).hits_per_figure
        );
        let is_in_contact = state
            .contacts
            .iter()
            .any(|contact| [contact.attacker, contact.defender].contains(&unit.id));
        prop_assert_eq!(troops.in_contact, is_in_contact);
        for other in &units[..unit.id] {
            let never_moved = place == unit.start && state.field.place(other.id) == other.start;
            prop_assert!(
                never_moved
                    || place.distance_squared(state.field.place(other.id)) >= frontage.squared(),
                "{} is on top of {}",
                unit,
                other
            );
        }
    }
    prop_assert!(state.contacts.iter().all(|contact| state.field.is_on_table(contact.attacker)
        && state.field.is_on_table(contact.defender)));
    prop_assert_eq!(&books.0[..], &state.purses[0..books.0.len()]);
    prop_assert!(books.0.iter().all(|&points| points >= 0));
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]

    #[test]
    fn every_battle_stays_legal_balances_its_books_and_ends(rules in rule_changes(), scenario in scenario(), players in players(), seed in any::<u64>()) {
        let game = game(&(rules + &scenario + &players));
        let (mut session, mut books) = (Session::new(&game), Accountant(vec![0; game.accounts.len()]));
        let mut dice = session.start(seed, 1, &mut books);
        let mut steps = 0;
        while session.step(&mut dice, &mut books).is_none() {
            check(&game, &session.state, &books)?;
            steps += 1;
            // A turn has a step for its shuffle, and one even if it has no cards.
            prop_assert!(steps < usize::from(game.scenario.turns) * (1 + game.deck.len().max(1)));
        }
        prop_assert!(books.0.iter().all(|&points| points == 0), "the ledger is out by {:?}", books.0);
    }
}
