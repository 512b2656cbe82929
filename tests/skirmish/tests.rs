//! What a plugged-in game gets.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use sandtable::wargame::{Rule, Setup, Side, Table, Wargame};
use sandtable::{Estimate, Study, register};
use tempfile::TempDir;

use crate::game::Skirmish;

pub fn run() -> ExitCode {
    macro_rules! trials {
        ($($test:ident),* $(,)?) => {
            vec![$(Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })),*]
        };
    }
    register::<Skirmish>().unwrap();
    let trials = trials![
        one_volley_has_its_exact_odds,
        the_expert_beats_regular_which_beats_random,
        the_ledger_balances,
        a_run_is_the_same_on_any_threads_and_replays,
        it_can_be_compared_tuned_and_surveyed,
        bad_input_is_refused_by_name,
        a_game_with_unfit_constants_is_refused,
        a_game_hides_a_built_in_system_or_study_of_its_name,
        what_it_lacks_is_refused_plainly,
        a_turn_that_never_ends_is_stopped,
        the_page_quotes_the_game,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn measures<const N: usize>(edits: &[&str], names: [&str; N]) -> [Estimate; N] {
    let study = Study::open("skirmish", edits).unwrap();
    let results = study.run();
    names.map(|name| results.measure("baseline", name).unwrap().unwrap())
}

/// What the command printed, on either stream, when it ended with `code`.
#[track_caller]
fn printed(folder: &Path, arguments: &str, code: i32) -> String {
    let output = Command::new(std::env::current_exe().unwrap())
        .env("SKIRMISH", "1")
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{arguments}\n{text}");
    text
}

fn one_volley_has_its_exact_odds() {
    // Only north can hit, a third of the time. Then a 5 or a 6 with the one pip is over 5.
    let edits = [
        "battles=40000",
        "scenario.turns=1",
        "rules={regiments=1,nerve=5}",
        "rules_for.south.hit_on=7",
    ];
    let found = measures(&edits, ["win_rate.north", "morale_failure_rate.south", "routs.south"]);
    for (found, exact) in found.into_iter().zip([1.0 / 9.0, 1.0 / 3.0, 1.0 / 9.0]) {
        let half_width = (found.high - found.low) / 2.0;
        assert!(half_width < 0.01 && (found.value - exact).abs() < 2.0 * half_width, "{found:?}");
    }
}

fn the_expert_beats_regular_which_beats_random() {
    let [against_random] = measures(&["battles=2000", "players.south=random"], ["score.north"]);
    // As written, the rule of thumb is as good as the expert. With so little nerve it rallies too soon.
    let [expert] =
        measures(&["battles=1000", "players.north=expert", "rules.nerve=6"], ["score.north"]);
    assert!(against_random.low > 0.5 && expert.low > 0.5, "{against_random:?} {expert:?}");
}

fn the_ledger_balances() {
    let desk = TempDir::new().unwrap();
    printed(desk.path(), "run skirmish --battles 500 --set players.north=random --out out", 0);
    let mut reader = csv::Reader::from_path(desk.path().join("out/command_points.csv")).unwrap();
    let (mut balance, mut rallies) = (0.0, 0.0);
    for row in reader.deserialize::<std::collections::HashMap<String, String>>() {
        let row = row.unwrap();
        let points: f64 = row["total"].parse().unwrap();
        balance += if row["item"] == "received" { points } else { -points };
        rallies += if row["item"] == "rally" { points } else { 0.0 };
    }
    assert!(balance.abs() < 1e-6 && rallies > 1.0, "{balance} {rallies}");
}

fn a_run_is_the_same_on_any_threads_and_replays() {
    let desk = TempDir::new().unwrap();
    let read = |name: &str| fs::read_to_string(desk.path().join(name)).unwrap();
    for threads in [1, 3] {
        let run =
            format!("run skirmish --battles 600 --battles-csv --threads {threads} --out {threads}");
        printed(desk.path(), &run, 0);
    }
    for file in ["battles.csv", "morale_curves.csv", "report.html"] {
        assert!(read(&format!("1/{file}")) == read(&format!("3/{file}")), "{file}");
    }
    let battles = read("1/battles.csv");
    let mut rows = battles.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let winner = rows.next().unwrap().iter().position(|&heading| heading == "winner").unwrap();
    for (row, battle) in rows.zip(1..=10) {
        let replay = printed(desk.path(), &format!("replay 1 --battle {battle} --format jsonl"), 0);
        let last: serde_json::Value = serde_json::from_str(replay.lines().last().unwrap()).unwrap();
        assert_eq!(last["winner"], row[winner]);
    }
    insta::assert_snapshot!(printed(
        desk.path(),
        "replay skirmish --battle 2 --set scenario.turns=2",
        0
    ));
}

fn it_can_be_compared_tuned_and_surveyed() {
    let desk = TempDir::new().unwrap();
    let study = r#"
        base = "skirmish"
        battles = 10000
        rules_for.south.nerve = 12
        compare.tactics = ["random", "regular"]
        tune.goals = [{ measure = "score.north", target = 0.5, within = 0.01 }]
        tune.knobs."rules_for.north.nerve" = { from = 6, to = 16, step = 1 }"#;
    fs::write(desk.path().join("mine.toml"), study).unwrap();
    for (arguments, phrase) in [
        ("list", "A firefight between two columns"),
        ("rules skirmish", "nerve = 8  [ruling]"),
        ("check mine.toml", "nerve"),
        ("compare mine.toml", "regular/balanced beats"),
        ("tune mine.toml --skill-check 0", "1 change: rules_for.north.nerve = 12"),
        ("sensitivity mine.toml --skill-check 0", "rules.hit_on"),
    ] {
        let text =
            printed(desk.path(), arguments, 0).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains(&phrase.replace("  ", " ")), "{arguments}\n{text}");
    }
}

fn bad_input_is_refused_by_name() {
    for (edit, phrase) in [
        ("rules.nerv=3", "did you mean `nerve`?"),
        ("rules.hit_on=8", "from 1 to 7"),
        ("scenario.units=[]", "unknown key `scenario.units`"),
        ("players.north=stand", "stand"),
    ] {
        let refusal = Study::open("skirmish", &[edit]).unwrap_err().to_string();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

/// A game whose turn never ends, with one fault in its constants for each `FAULT` above 2.
#[derive(Clone)]
struct Faulty<const FAULT: usize>;

impl<const FAULT: usize> Wargame for Faulty<FAULT> {
    const NAME: &str = ["endless", "naval", "meeting", "My Game", "a", "b", "c", "d"][FAULT];
    const CREDIT: &str = "With \"quotes\"";
    const SIDES: [&str; 2] = ["north", if FAULT == 4 { "draw" } else { "south" }];
    const TURNS: u16 = if FAULT == 5 { 0 } else { 1 };
    const RULES: &[Rule] = &[Rule::stated("pace", if FAULT == 6 { 9 } else { 1 }, 1..=6, "")];
    const PURCHASES: &[&str] = if FAULT == 7 { &["unspent"] } else { &[] };
    type Order = u8;

    fn set_up(setup: &Setup) -> Self {
        assert_eq!(setup.turns(), 3);
        Self
    }
    fn begin_turn(&mut self, _: &mut Table<'_>) {}
    fn mover(&self) -> Option<Side> {
        Some(Side::First)
    }
    fn orders(&self, _: Side) -> impl Iterator<Item = u8> {
        0..1
    }
    fn regular(&self, _: Side) -> u8 {
        0
    }
    fn carry_out(&mut self, _: Side, _: u8, _: &mut Table<'_>) {}
    fn units(&self, _: Side) -> usize {
        1
    }
    fn idle(&self, _: Side) -> usize {
        0
    }
    fn points(&self, _: Side) -> u32 {
        0
    }
}

fn a_game_with_unfit_constants_is_refused() {
    for (registered, phrase) in [
        (register::<Skirmish>(), "already"),
        (register::<Faulty<3>>(), "unfit NAME"),
        (register::<Faulty<4>>(), "neither side"),
        (register::<Faulty<5>>(), "from 1 to 1000"),
        (register::<Faulty<6>>(), "outside its limits"),
        (register::<Faulty<7>>(), "unfit PURCHASES"),
    ] {
        let refusal = registered.unwrap_err().to_string();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

fn a_game_hides_a_built_in_system_or_study_of_its_name() {
    register::<Faulty<1>>().unwrap();
    register::<Faulty<2>>().unwrap();
    for name in ["naval", "meeting"] {
        Study::open(name, &["rules.pace=2", "scenario.turns=3"]).unwrap();
    }
}

fn what_it_lacks_is_refused_plainly() {
    let desk = TempDir::new().unwrap();
    for (arguments, phrase) in [
        ("check skirmish --map map.html", "skirmish has no map"),
        ("train skirmish", "no player of skirmish has knobs"),
        ("scenario skirmish", "has no generator"),
    ] {
        assert!(printed(desk.path(), arguments, 2).contains(phrase), "{arguments}");
    }
    printed(desk.path(), "run skirmish --battles 5 --out out", 0);
    let mut plain = assert_cmd::cargo::cargo_bin_cmd!();
    let refusal = plain.args(["report", "out"]).current_dir(desk.path()).output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("the program that wrote it"));
}

fn a_turn_that_never_ends_is_stopped() {
    register::<Faulty<0>>().unwrap();
    let play = || drop(Study::open("endless", &["battles=1", "scenario.turns=3"]).unwrap().run());
    let panic = std::panic::catch_unwind(play).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "turn 1 of endless never ends");
}

fn the_page_quotes_the_game() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let source = squeezed(concat!(include_str!("game.rs"), include_str!("main.rs")));
    let blocks = include_str!("../../docs/new-system.md").split("```rust\n").skip(1);
    let blocks: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 2);
    blocks.iter().for_each(|block| assert!(source.contains(&squeezed(block)), "{block}"));
}
