//! Random rules and players for any game.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

/// Some of the rules, each at an end of its range, at 1, or at one of its words.
pub fn any_rules(system: &Entry, first: &str) -> impl Strategy<Value = Vec<String>> + use<> {
    let simple = system.parameters().iter().filter(|parameter| {
        !parameter.allowed.contains("list") && !parameter.allowed.contains("rows")
    });
    let choices = simple.map(|parameter| {
        let words = parameter.allowed.split([' ', ',']).filter(|word| {
            word.starts_with('"') || word.parse::<f64>().is_ok() || word.parse::<bool>().is_ok()
        });
        let tables = ["rules".to_owned(), format!("rules_for.{first}")];
        let tables = &tables[..if parameter.shared { 1 } else { 2 }];
        let values = words.chain(parameter.allowed.starts_with("0 to").then_some("1"));
        values
            .flat_map(|value| {
                tables.iter().map(move |table| format!("{table}.{} = {value}\n", parameter.path))
            })
            .collect::<Vec<_>>()
    });
    let choices = Vec::from_iter(choices);
    let count = choices.len();
    prop::sample::subsequence(choices, 0..25.min(count))
        .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>())
}

/// Any tactics and policy, with some knobs at an end of their range.
pub fn any_player(system: &Entry, side: &str) -> impl Strategy<Value = String> + use<> {
    let side = side.to_owned();
    let knobs = system.knobs().filter(|knob| knob.name != "rollouts");
    let ends = knobs.map(|knob| {
        [knob.limits.start(), knob.limits.end()]
            .map(|end| format!(", {} = {end}", knob.name))
            .to_vec()
    });
    let ends = Vec::from_iter(ends);
    let turned = prop::sample::subsequence(ends.clone(), 0..=ends.len().min(11))
        .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>());
    // Random play reaches corners of the rules that no other would.
    let tactics =
        prop_oneof![2 => select(system.tactics).prop_map(|(name, _)| name), 1 => Just("random")];
    (tactics, select(system.spending), turned).prop_map(move |(tactics, (spending, _), turned)| {
        format!("players.{side} = {{ tactics = '{tactics}', spending = '{spending}', rollouts = 1{} }}\n", turned.concat())
    })
}

/// Some rules limit others. This leaves out one after another until the rest are accepted.
pub fn with_valid_rules(system: &str, mut rules: Vec<String>, rest: &str) -> Game {
    loop {
        let refusal =
            match rulebook_game(&format!("system = '{system}'\n{}{rest}", rules.concat()), &[]) {
                Ok(game) => return game,
                Err(refusal) => refusal,
            };
        let is_quoted = rules.iter().position(|line| refusal.contains(line.trim_end()));
        assert!(refusal.contains("help:") && !rules.is_empty(), "{refusal}");
        rules.remove(is_quoted.unwrap_or(0));
    }
}
