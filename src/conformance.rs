//! The suite that every system must pass. A system's tests implement [`Subject`], and call
//! [`conforms`].

use std::collections::HashSet;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::batch::{self, DynGame, Measure, Wave};
use crate::catalog::Entry;
use crate::dice::Streams;
use crate::engine::{
    DRAW, Event, Fact, Facts, Flow, Game, Imagination, Observer, Recorder, Session, Side, System,
};
use crate::stats::Confidence;
use crate::study;

pub type State<S> = <<S as System>::Game as Game>::State;

pub trait Subject: System {
    /// Built-in scenarios that favour neither seat.
    const MIRRORED: &[&str];
    /// The sides of those, and of [`Self::any_scenario`].
    const SIDES: [&str; 2] = ["union", "confederate"];
    /// Whether a side has secrets that its own choices turn on.
    const ACTS_ON_SECRETS: bool = true;
    /// The fewest with which its expert has ideas.
    const ROLLOUTS: i32 = 3;
    /// Events that show what the enemy had hidden, after which a player may fairly choose otherwise.
    const REVEALING: &[&str];
    /// Events that are written only on a hidden sheet.
    const PRIVATE: &[&str];

    /// Lines of a study that give any small scenario.
    fn any_scenario() -> BoxedStrategy<String>;

    /// No battle of this game may take more steps.
    fn most_steps(game: &Self::Game) -> usize;

    /// Panics unless the state is legal, and agrees with what the ledger says each account holds.
    fn check(game: &Self::Game, state: &State<Self>, books: &[i64]);

    /// Changes all that `owner` keeps from its enemy.
    fn meddle(game: &Self::Game, state: &mut State<Self>, owner: Side);
}

/// A system whose players are asked questions outside their own steps. The naval game's are not.
pub trait AskedOutOfTurn: Subject {
    /// What a new player of the first side would answer, to the questions that the rules put to it
    /// after something has been revealed or in the enemy's step.
    fn asides(game: &Self::Game, state: &State<Self>) -> String;
}

macro_rules! conforms {
    ($system:ty) => {
        $crate::conformance::conforms!($system:
            any_battle_stays_legal_balances_its_books_and_ends,
            threads_change_no_tally,
            a_replay_ends_as_the_batch_did,
            no_player_peeks,
            a_mirrored_scenario_favours_neither_seat,
            a_battle_allocates_nothing,
            the_benchmarks_floor_rolls_as_many_dice_as_a_battle
        );
    };
    ($system:ty: $($test:ident),*) => {$(
        #[test]
        fn $test() {
            $crate::conformance::$test::<$system>();
        }
    )*};
}
pub(crate) use conforms;

/// In the lines, `FIRST` stands for the first side's name.
pub fn try_game<S: Subject>(lines: &str) -> Result<S::Game, String> {
    let study = study::from_text(
        &format!("system = '{}'\n{}", S::NAME, lines.replace("FIRST", S::SIDES[0])),
        &[],
    );
    study.map(|study| study.resolved(0).typed_game::<S>()).map_err(|problem| problem.to_string())
}

/// The baseline of a study whose system is a rulebook.
pub fn rulebook_game(study: &str, edits: &[&str]) -> Result<crate::rulebook::Game, String> {
    let study = study::from_text(study, edits).map_err(|problem| problem.to_string())?;
    Ok(*(study.compile(0) as Box<dyn std::any::Any>).downcast().expect("it is a rulebook"))
}

pub fn system(name: &str) -> &'static Entry {
    Entry::find(name).unwrap()
}

/// On the first mirrored scenario.
fn game<S: Subject>(lines: &str) -> S::Game {
    try_game::<S>(&format!("scenario = '{}'\n{lines}", S::MIRRORED[0])).unwrap()
}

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
            Fact::Booked { flow: Flow::Noted(_), .. } => {}
            Fact::Booked { account, flow: Flow::Opening | Flow::Received, points } => {
                self.0[account] += points as i64
            }
            Fact::Booked { account, points, .. } => self.0[account] -= points as i64,
            _ => {}
        }
    }
}

/// Some of the rules, each at an end of its range, at 1, or at one of its words.
pub fn any_rules(system: &Entry) -> impl Strategy<Value = Vec<String>> + use<> {
    let simple = system.parameters().iter().filter(|parameter| {
        !parameter.allowed.contains("list") && !parameter.allowed.contains("rows")
    });
    let choices = simple.map(|parameter| {
        let words = parameter.allowed.split([' ', ',']).filter(|word| {
            word.starts_with('"') || word.parse::<f64>().is_ok() || word.parse::<bool>().is_ok()
        });
        let tables = &["rules", "rules_for.FIRST"][..if parameter.shared { 1 } else { 2 }];
        let values = words.chain(parameter.allowed.starts_with("0 to").then_some("1"));
        values
            .flat_map(|value| {
                tables.iter().map(move |table| format!("{table}.{} = {value}\n", parameter.path))
            })
            .collect::<Vec<_>>()
    });
    prop::sample::subsequence(choices.collect::<Vec<_>>(), 0..25)
        .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>())
}

/// Any tactics and policy, with some knobs at an end of their range.
pub fn any_player(system: &Entry, side: &'static str) -> impl Strategy<Value = String> + use<> {
    let knobs = system.knobs().filter(|knob| knob.name != "rollouts");
    let ends = knobs.map(|knob| {
        [knob.limits.start(), knob.limits.end()]
            .map(|end| format!(", {} = {end}", knob.name))
            .to_vec()
    });
    let turned = prop::sample::subsequence(ends.collect::<Vec<_>>(), 0..12)
        .prop_flat_map(|chosen| chosen.into_iter().map(select).collect::<Vec<_>>());
    // Random play reaches corners of the rules that no other would.
    let tactics =
        prop_oneof![2 => select(system.tactics).prop_map(|(name, _)| name), 1 => Just("random")];
    (tactics, select(system.spending), turned).prop_map(move |(tactics, (spending, _), turned)| {
        format!("players.{side} = {{ tactics = '{tactics}', spending = '{spending}', rollouts = 1{} }}\n", turned.concat())
    })
}

/// Some rules limit others. This leaves out each chapter that a refusal names, until none does.
pub fn with_valid_rules<G>(
    mut rules: Vec<String>,
    rest: &str,
    try_game: fn(&str) -> Result<G, String>,
) -> G {
    loop {
        let refusal = match try_game(&(rules.concat() + rest)) {
            Ok(game) => return game,
            Err(refusal) => refusal,
        };
        let is_named = |line: &String| {
            let chapter = line
                .trim_start_matches("rules_for.FIRST.")
                .trim_start_matches("rules.")
                .split(['.', ' '])
                .next();
            chapter.is_some_and(|chapter| refusal.contains(&format!(".{chapter}")))
        };
        let before = rules.len();
        rules.retain(|line| !is_named(line));
        assert!(rules.len() < before, "{refusal}");
    }
}

pub fn any_battle_stays_legal_balances_its_books_and_ends<S: Subject>() {
    let system = Entry::find(S::NAME).unwrap();
    let cases = (
        any_rules(system),
        S::any_scenario(),
        any_player(system, S::SIDES[0]),
        any_player(system, S::SIDES[1]),
        any::<u64>(),
    );
    let played = TestRunner::new(crate::seeded_cases(1000)).run(
        &cases,
        |(rules, scenario, first, second, seed)| {
            let game = with_valid_rules(rules, &(scenario + &first + &second), try_game::<S>);
            let (mut session, mut books) =
                (Session::new(&game), Accountant(vec![0; Game::outline(&game).accounts.len()]));
            let mut dice = session.start(seed, 1, &mut books);
            let ends = (0..S::most_steps(&game)).any(|_| {
                S::check(&game, &session.state, &books.0);
                session.step(&mut dice, &mut books).is_some()
            });
            prop_assert!(ends, "it did not end");
            prop_assert!(
                books.0.iter().all(|&points| points == 0),
                "the ledger is out by {:?}",
                books.0
            );
            Ok(())
        },
    );
    played.unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn threads_change_no_tally<S: Subject>() {
    let game = batch::CompiledVariant::nameless(game::<S>("players.FIRST = 'random'"));
    let [one, several] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let wave = Wave { first: 1, count: 700 };
        pool.install(|| (batch::play(&game, 7, wave, &()).0, batch::outcomes(&game, 7, wave, &())))
    });
    assert!(one == several && one.0.battles == 700);
}

/// A replay has fresh players, and a batch's have played the battles before.
pub fn a_replay_ends_as_the_batch_did<S: Subject>() {
    let experts = "players.FIRST = { tactics = 'expert', rollouts = 1 }";
    for (scenario, players) in S::MIRRORED.iter().flat_map(|scenario| {
        ["", "players.FIRST = 'random'", experts].map(|players| (scenario, players))
    }) {
        let game = try_game::<S>(&format!("scenario = '{scenario}'\n{players}")).unwrap();
        let (outline, mut outcomes) = (
            Game::outline(&game),
            vec![Default::default(); if players == experts { 3 } else { 20 }],
        );
        game.play_block(7, 1, &mut outcomes, None);
        for (outcome, battle) in outcomes.iter().zip(1..) {
            let last = game.replay(7, battle).pop().unwrap().data;
            let expected = serde_json::json!([
                outcome.winner.map_or(DRAW, |side| &outline.sides[side]),
                outline.vocabulary.reasons[usize::from(outcome.reason)],
                outcome.turns,
                outcome.points,
            ]);
            assert_eq!(
                Value::from(
                    ["winner", "reason", "turns", "points"].map(|key| last[key].clone()).to_vec()
                ),
                expected,
                "{scenario}, battle {battle}"
            );
        }
    }
}

/// The events of one step.
#[derive(Debug)]
struct Choices {
    events: Vec<Value>,
    /// It was cut short on purpose, at an event after which a player may fairly choose otherwise.
    is_cut: bool,
}

impl Choices {
    /// One may be shorter than the other only if it was cut.
    fn agrees_with(&self, other: &Self) -> bool {
        let starts =
            |whole: &Self, part: &Self| part.is_cut && whole.events.starts_with(&part.events);
        self.events == other.events || starts(self, other) || starts(other, self)
    }
}

#[test]
fn choices_that_stop_early_for_no_reason_do_not_agree() {
    let choices = |events: &[i32], is_cut| Choices {
        events: events.iter().map(|&own| own.into()).collect(),
        is_cut,
    };
    let whole = choices(&[1, 2], false);
    let others =
        [choices(&[1, 2], false), choices(&[1], true), choices(&[1], false), choices(&[2], true)];
    assert_eq!(others.each_ref().map(|other| whole.agrees_with(other)), [true, true, false, false]);
    assert_eq!(
        others.each_ref().map(|other| other.agrees_with(&whole)),
        [true, true, false, false]
    );
}

/// What happens in the first side's step after so many `steps`, on other dice if they are given, with a
/// side's secrets changed. It stops at the first event for which `stops` is true.
fn choices<S: Subject>(
    game: &S::Game,
    (battle, steps): (u64, usize),
    (dice_seed, owner): (u64, Option<Side>),
    stops: fn(&Value) -> bool,
) -> Option<Choices> {
    let (mut session, mut log) = (Session::new(game), Recorder::default());
    let mut dice = session.start(1, battle, &mut ());
    let is_over = (0..steps).any(|_| session.step(&mut dice, &mut ()).is_some());
    game.chooser(&session.state).filter(|&side| side == Side::First && !is_over)?;
    owner.into_iter().for_each(|owner| S::meddle(game, &mut session.state, owner));
    session.step(&mut Streams::for_battle(dice_seed, 1), &mut log);
    let is_among = |names: &[&str], event: &Value| names.iter().any(|&name| event["event"] == name);
    let all = log.log.into_iter().map(|entry| entry.data);
    let mut events: Vec<_> = all.filter(|event| !is_among(S::PRIVATE, event)).collect();
    let cut = events.iter().position(|event| stops(event) || is_among(S::REVEALING, event));
    events.truncate(cut.unwrap_or(usize::MAX));
    Some(Choices { events, is_cut: cut.is_some() })
}

pub fn no_player_peeks<S: Subject>() {
    let has_a_roll = |event: &Value| {
        event.as_object().unwrap().keys().any(|key| key.contains("roll") || key == "cards")
    };
    for (tactics, _) in S::TACTICS {
        let game = game::<S>(&format!(
            "players.FIRST = {{ tactics = '{tactics}', rollouts = {} }}",
            S::ROLLOUTS
        ));
        let (mut seen, mut swayed_by_its_own) = (String::new(), 0);
        for moment @ (battle, steps) in
            (1..=2).flat_map(|battle| (0..42).map(move |steps| (battle, steps)))
        {
            let Some(honest) = choices::<S>(&game, moment, (2, None), |_| false) else { continue };
            let other = |change, stops| choices::<S>(&game, moment, change, stops).unwrap();
            assert!(
                honest.agrees_with(&other((2, Some(Side::Second)), |_| false)),
                "{tactics} saw a secret at step {steps} of battle {battle}"
            );
            assert!(
                honest.agrees_with(&other((3, None), has_a_roll)),
                "{tactics} saw the dice at step {steps} of battle {battle}"
            );
            swayed_by_its_own +=
                usize::from(!honest.agrees_with(&other((2, Some(Side::First)), |_| false)));
            honest.events.iter().for_each(|event| writeln!(seen, "{}", event["event"]).unwrap());
        }
        if ["regular", "expert"].contains(tactics) {
            assert!(seen.lines().count() > 40, "{tactics} made too few choices to tell");
            assert_eq!(swayed_by_its_own > 0, S::ACTS_ON_SECRETS, "{tactics}");
        }
        assert_eq!(seen.contains("idea"), *tactics == "expert");
    }
}

pub fn no_player_peeks_when_asked_out_of_turn<S: AskedOutOfTurn>() {
    let game = game::<S>("");
    let (mut session, mut swayed_by_its_own) = (Session::new(&game), 0);
    let mut answers = HashSet::new();
    let mut dice = session.start(7, 1, &mut ());
    while session.step(&mut dice, &mut ()).is_none() {
        let [own, enemy] = Side::BOTH.map(|owner| {
            let mut state = session.state.clone();
            S::meddle(&game, &mut state, owner);
            S::asides(&game, &state)
        });
        let honest = S::asides(&game, &session.state);
        assert_eq!(honest, enemy);
        swayed_by_its_own += usize::from(honest != own);
        answers.insert(honest);
    }
    assert!(answers.len() > 1, "the answers never change");
    assert_eq!(swayed_by_its_own > 0, S::ACTS_ON_SECRETS, "the questions are too few to tell");
}

pub fn a_mirrored_scenario_favours_neither_seat<S: Subject>() {
    for scenario in S::MIRRORED {
        let game = try_game::<S>(&format!("scenario = '{scenario}'")).unwrap();
        let (tally, _) = batch::play(
            &batch::CompiledVariant::nameless(game),
            7,
            Wave { first: 1, count: 8000 },
            &(),
        );
        let score =
            tally.estimate(Measure::score(Side::First), Confidence::standard_errors(4.5)).unwrap();
        assert!(!score.rules_out(0.5), "{scenario}: {score:?}");
    }
}

pub fn a_battle_allocates_nothing<S: Subject>() {
    for (scenario, tactics) in S::MIRRORED
        .iter()
        .flat_map(|scenario| S::TACTICS.iter().map(move |(tactics, _)| (scenario, tactics)))
    {
        let game = try_game::<S>(&format!(
            "scenario = '{scenario}'\nplayers.FIRST = {{ tactics = '{tactics}', rollouts = 1 }}"
        ))
        .unwrap();
        let mut session = Session::new(&game);
        let counted = allocation_counter::measure(|| {
            (1..=6).for_each(|battle| _ = session.play(7, battle, &mut ()))
        });
        assert_eq!(counted.count_total, 0, "{scenario}, {tactics}");
    }
}

pub fn the_benchmarks_floor_rolls_as_many_dice_as_a_battle<S: Subject>() {
    const BATTLES: u64 = 1000;

    let rows =
        include_str!("../benches/dice.csv").lines().skip(1).filter_map(|row| row.split_once(','));
    let mut studies =
        rows.map(|(name, dice)| (study::open(name.as_ref(), &["variants=[]"]).unwrap(), dice));
    let (study, listed) =
        studies.find(|(study, _)| study.system.name == S::NAME).expect("it has a row");
    let game = study.resolved(0).typed_game::<S>();
    let mut session = Session::new(&game);
    let rolled = |battle| {
        let mut dice = session.start(study.seed, battle, &mut ());
        while session.step(&mut dice, &mut ()).is_none() {}
        dice.rolled_since(Streams::for_battle(study.seed, battle))
    };
    let mean = (1..=BATTLES).map(rolled).sum::<usize>() as f64 / BATTLES as f64;
    let is_near = (mean / listed.parse::<f64>().unwrap() - 1.0).abs() < 0.02;
    assert!(is_near, "benches/dice.csv should say {},{mean:.0}", study.name);
}

/// What every system's tests use.
impl Recorder {
    pub fn events(&self, kind: &str) -> Vec<&Value> {
        self.log.iter().map(|entry| &entry.data).filter(|data| data["event"] == kind).collect()
    }
}
