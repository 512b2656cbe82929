//! What must hold of every rulebook in `configs/`.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sandtable_engine::{
    Answer, Fact, InstructionSet, Lanes, Overview, Player, Position, Question, each_lane, play,
};
use sandtable_player::{Agent, Policy, Tactics};

use super::battles::audit;
use super::generated::{GENERATED, generated};
use super::random::{any_player, any_rules, with_valid_rules};
use super::*;
use crate::batch::DynGame;
use crate::game::{DRAW, Outcome};
use crate::input::Node;

/// For each rulebook: its name, the line that gives its own study's scenario, and its sides.
fn subjects() -> Vec<(String, String, [String; 2])> {
    let subject = |name: String| {
        let studies = studies().into_iter().map(|study| study.tree());
        let is_its_own = |study: &Node| study.get("system").is_some_and(|own| own.plain() == name);
        let study = studies.filter(is_its_own).min_by_key(|own| own.get("scenario").is_none());
        let scenario =
            study.expect("it has a study").get("scenario").map(|own| format!("scenario = {own}\n"));
        let scenario = scenario.unwrap_or_default();
        let sides = of(&name, &scenario).scenario.sides.clone();
        (name, scenario, sides)
    };
    rulebooks().into_iter().map(subject).collect()
}

pub fn of(system: &str, lines: &str) -> Game {
    let game = rulebook_game(&format!("system = '{system}'\n{lines}"), &[]);
    game.unwrap_or_else(|refusal| panic!("{refusal}"))
}

#[test]
fn any_battle_stays_legal_balances_its_books_and_ends() {
    for (name, scenario, [first, second]) in subjects() {
        let system = system(&name);
        let cases = (
            any_rules(system, &first),
            any_player(system, &first),
            any_player(system, &second),
            any::<u64>(),
        );
        let played =
            TestRunner::new(crate::seeded_cases(30)).run(&cases, |(rules, first, second, seed)| {
                let players = (first + &second).replace("'expert'", "'regular'");
                let game = with_valid_rules(&name, rules, &(scenario.clone() + &players));
                let starts: Vec<_> = game.starts(seed, 1..5).collect();
                let events = events(&game, starts.iter().cloned(), Options::default());
                starts.iter().zip(events).for_each(|(start, own)| audit(&game, start, &own));
                Ok(())
            });
        played.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

pub fn is_the_same_at_every_width(game: &Game, name: &str) {
    const BATTLES: usize = 70;

    let usual = Options::default();
    let others = [
        Options { width: 1, ..usual },
        Options { width: 13, ..usual },
        Options { instructions: InstructionSet::WithoutAvx512, ..usual },
        Options { instructions: InstructionSet::Baseline, ..usual },
        Options { is_wide: true, ..usual },
    ];
    let play = |options| {
        let mut outcomes = [Outcome::default(); BATTLES];
        let tally = game.tally(7, 1, &mut outcomes, None, options);
        (tally, outcomes, events(game, game.starts(7, 1..21), options))
    };
    let expected = play(usual);
    assert!(expected.1.iter().any(|outcome| *outcome != expected.1[0]), "{name}");
    others
        .into_iter()
        .for_each(|options| assert!(play(options) == expected, "{name}\n{options:?}"));
}

#[test]
#[ignore = "slow"]
fn every_width_instruction_set_and_word_gives_the_same_events_and_tally() {
    for (name, scenario, _) in subjects() {
        is_the_same_at_every_width(&of(&name, &scenario), &name);
    }
}

pub fn replays_as_it_was_played(game: &Game, battles: usize, name: &str) {
    let mut outcomes = vec![Outcome::default(); battles];
    game.play_block(7, 1, &mut outcomes, None);
    for (outcome, battle) in outcomes.iter().zip(1..) {
        let last = game.replay(7, battle).pop().unwrap().data;
        let winner = outcome.winner.map_or(DRAW, |side| &game.scenario.sides[side]);
        assert_eq!(
            serde_json::json!([last["winner"], last["turns"], last["points"]]),
            serde_json::json!([winner, outcome.turns, outcome.points]),
            "{name}, battle {battle}"
        );
    }
}

#[test]
fn a_replay_ends_as_the_batch_did() {
    for (name, scenario, [first, _]) in subjects() {
        for (player, battles) in
            [("'regular'", 8), ("'random'", 8), ("{ tactics = 'expert', rollouts = 1 }", 1)]
        {
            replays_as_it_was_played(
                &of(&name, &format!("{scenario}players.{first} = {player}")),
                battles,
                &name,
            );
        }
    }
}

/// Plays as usual, and keeps the position before each of the first side's phases.
struct Watcher<'a>(Agent<'a>, &'a Game, Vec<Position>);

impl Player for Watcher<'_> {
    fn surveys(&self, segment: usize) -> bool {
        self.1.program.segments[segment].side == Some(0)
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        self.2.extend(each_lane(overview.lanes()).map(|lane| overview.position(lane)));
        0
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.0.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.0.reconsider(question, lanes, answer);
    }
}

/// Changes all that a side keeps from its enemy.
fn with_other_secrets(game: &Game, mut position: Position, side: usize) -> Position {
    let program = &game.program;
    for input in program.unit_inputs.iter().filter(|input| input.is_secret) {
        for (&unit, value) in
            program.setup.sequence[side].iter().zip([1, 0, 15, 99].into_iter().cycle())
        {
            position.entry(program, input, unit).into_iter().for_each(|entry| *entry = value);
        }
    }
    for input in program.battle_inputs[1 - side].iter().filter(|input| input.is_secret) {
        position.entry(program, input, 0).into_iter().for_each(|entry| *entry = 3);
    }
    position
}

/// What the first side does from a position, until its phase ends or a melee or a loss shows what the
/// enemy had hidden.
fn choices(game: &Game, start: &Start, position: Position) -> Vec<Event> {
    let start = Start { position: Some(position.into()), ..start.clone() };
    let events = events(game, [start].into_iter(), Options::default()).remove(0);
    let has_secret_losses = game.rules.system != SYSTEM;
    let (mut phases, mut chosen) = (0, Vec::new());
    for event in events {
        phases += usize::from(matches!(event, Event::Began(_)));
        match event {
            _ if phases > 1 => break,
            Event::Said(saying, _) if game.rules.sayings[saying].event == "melee" => break,
            Event::Shot { hits: 1.., .. } if has_secret_losses => {
                return [chosen, vec![event]].concat();
            }
            Event::Fact(Fact::Tested { .. }) if has_secret_losses => break,
            Event::Moved { .. }
            | Event::Shot { .. }
            | Event::Bought { .. }
            | Event::Fact(Fact::Wanted { .. }) => chosen.push(event),
            _ => {}
        }
    }
    chosen
}

#[test]
fn no_player_peeks() {
    let has_secrets = |(name, ..): &(String, _, _)| {
        system(name).book.rules.entries.iter().any(|own| own.is_secret)
    };
    for (name, ..) in subjects().into_iter().filter(has_secrets) {
        for tactics in ["regular", "random", "expert"] {
            // With few turns left to play, a position is soon played out.
            let opening = if name == SYSTEM { "rules.supply.opening = 4" } else { "" };
            let game = of(
                &name,
                &format!(
                    "scenario = {{ base = 'raid', turns = 3 }}\n{opening}\nplayers.union = {{ tactics = '{tactics}', rollouts = 3 }}"
                ),
            );
            let (policy, model) = (Policy::new(&game.program, game.model()), game.model());
            let agent = Agent::new([(&policy, model); 2], [Tactics::Best; 2], Default::default());
            let (mut watcher, mut seen, mut swayed_by_its_own) =
                (Watcher(agent, &game, Vec::new()), 0, 0);
            for start in game.starts(7, 1..3) {
                play(
                    &game.program,
                    &mut [start.clone()].into_iter(),
                    &mut watcher,
                    Options::default(),
                    &mut |_| {},
                );
                for position in watcher.2.drain(..) {
                    let with_those_of = |side| {
                        choices(&game, &start, with_other_secrets(&game, position.clone(), side))
                    };
                    let honest = choices(&game, &start, position.clone());
                    assert_eq!(honest, with_those_of(1), "{name}, {tactics}");
                    swayed_by_its_own += usize::from(honest != with_those_of(0));
                    seen += honest.len();
                }
            }
            assert!(
                seen > 20 && (swayed_by_its_own > 0 || tactics == "random"),
                "{name}, {tactics} made too few choices to tell"
            );
        }
    }
}

#[test]
fn the_order_of_the_units_changes_no_battle() {
    let mut reversed = 0;
    let fixed = subjects().into_iter().map(|(name, scenario, _)| (name, scenario));
    for (name, scenario) in fixed.chain(generated()) {
        let is_it = |own: &&BuiltIn| scenario.contains(&format!("\"{}\"", own.name));
        let Some(units) = system(&name)
            .scenarios
            .iter()
            .find(is_it)
            .and_then(|own| own.tree().get("units").cloned())
        else {
            continue;
        };
        // In a fixed scenario, a unit that has no place is given the next that is free.
        if !scenario.contains(GENERATED) && units.items().iter().any(|own| own.get("x").is_none()) {
            continue;
        }
        let edit = format!("scenario.units={}", Node::list(units.items().iter().rev().cloned()));
        let [usual, other] = [&[][..], &[edit.as_str()]].map(|edits| {
            let (game, mut outcomes) = (
                rulebook_game(&format!("system = '{name}'\n{scenario}"), edits).unwrap(),
                [Outcome::default(); 64],
            );
            game.play_block(7, 1, &mut outcomes, None);
            outcomes
        });
        let alike = usual.iter().zip(&other).filter(|(a, b)| a == b).count();
        assert_eq!(alike, usual.len(), "{name}");
        reversed += 1;
    }
    assert!(reversed >= 13);
}
