//! Players adapt to a variant before it is measured, and every range allows for them.

use super::background::{COMMANDS, DUEL, practised_duel};
use super::*;

/// A defender with a hole: it never moves, and makes up for that with three volleys a card. The
/// shipped player has never met one like it.
const STILL: &str =
    "system = 'staff-points'\nscenario = 'bilbos-hill'\nbattles = 1000\npractice = 0\npairs = 4
    players.confederate = 'stand/buyoff-only'
    rules_for.confederate = { free_actions = 3, supply.opening = 40, morale.fall_back = 0 }";

fn union<'t>(table: &'t Table, variant: &str) -> &'t Row {
    table.row(&[("variant", variant), ("side", "union")])
}

fn with_neighbours() -> TestDir {
    TestDir::with_study(
        &practised_duel().replace("costs.rapid_fire = [1, 3, 4, 5]", "morale.level = [60, 62, 78]"),
    )
}

fn with_cache(dir: &TestDir, arguments: &[&str]) {
    let ran = TestDir::outcome(dir.command(arguments).env("SANDTABLE_CACHE", "cache"));
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
#[ignore = "slow"]
fn players_adapt_to_rules_that_they_have_never_met() {
    let dir = TestDir::with_study(STILL);
    dir.ok(&["run", "study.toml", "--out=shipped"]);
    dir.ok(&["run", "study.toml", "--practice=2000", "--pairs=8", "--out=practised"]);
    let [shipped, practised] =
        ["shipped", "practised"].map(|own| dir.table(&format!("{own}/win_rates.csv")));
    let (before, after) = (union(&shipped, "baseline"), union(&practised, "baseline"));
    assert!(after.number("score_low") > before.number("score_high") + 0.1, "{before:?}\n{after:?}");
}

/// If short practice keeps the noise of its steps, a best reply here gains about 9.
#[test]
#[ignore = "slow"]
fn practice_opens_no_hole_for_a_best_reply() {
    let dir = TestDir::with_study(
        "system = 'staff-points'\nscenario = 'meeting'\nbattles = 8000\npractice = 2000\npairs = 4
         variants = [
           { name = 'union', players.union.best_reply = 20_000 },
           { name = 'confederate', players.confederate.best_reply = 20_000 },
         ]",
    );
    dir.ok(&["run", "study.toml", "--out=out", "--no-report"]);
    let rates = dir.table("out/win_rates.csv");
    let gain = |side| rates.row(&[("variant", side), ("side", side)]).number("score_change");
    let mean = (gain("union") + gain("confederate")) / 2.0;
    assert!((0.0..0.065).contains(&mean), "{mean}");
}

#[test]
#[ignore = "slow"]
fn train_finds_the_hole_in_a_player_that_was_weakened_on_purpose() {
    let dir = TestDir::with_study(STILL);
    let printed = unwrapped(&dir.ok(&["train", "study.toml", "--budget=8000", "--out=out"]));
    assert!(
        printed.contains("Trained a best reply") && printed.contains("That is a gain of"),
        "{printed}"
    );

    let scores = dir.table("out/training.csv");
    assert!(scores.row(&[("player", "trained")]).number("gain_low") > 0.1, "{printed}");
    dir.ok(&["run", "study.toml", "--set=players.union=out/player.toml", "--out=run"]);
    for heading in ["score", "score_low"] {
        let trained = scores.row(&[("player", "trained")]).text(heading);
        assert_eq!(union(&dir.table("run/win_rates.csv"), "baseline").text(heading), trained);
    }
    let from_folder =
        dir.ok(&["replay", "out", "--battle=13", "--player=union=trained", "--format=jsonl"]);
    assert!(from_folder == dir.ok(&["replay", "run", "--battle=13", "--format=jsonl"]));
}

#[test]
#[ignore = "slow"]
fn every_command_gives_the_same_bytes_on_any_threads_and_from_the_cache() {
    for command in COMMANDS.into_iter().chain([&["train", "study.toml"][..]]) {
        let dir = TestDir::with_study(&practised_duel());
        dir.finish(command, &["--threads=1", "--out=out"]);
        for out in ["first", "second"] {
            let mut run = dir.command(&[command, &["--threads=3", "--out", out]].concat());
            assert!(matches!(TestDir::outcome(run.env("SANDTABLE_CACHE", "cache")).code, 0 | 3));
            dir.assert_same_files("out", out);
        }
        assert!(dir.path("out/players.zip").exists(), "{command:?}");
    }
}

#[test]
fn a_second_run_plays_only_what_the_cache_lacks_or_has_damaged() {
    let (dir, run) = (with_neighbours(), ["run", "study.toml", "--out"]);
    with_cache(&dir, &[&run[..], &["first"]].concat());
    // The baseline and a level of 60 have pairs of their own, which the other two variants share.
    for (kind, count) in [("sandtable-pair", 2 * 4), ("sandtable-battles", 4)] {
        let names = dir.names_in("cache").into_iter().filter(|name| name.ends_with(kind));
        let files: Vec<_> = names.map(|name| dir.path("cache").join(name)).collect();
        assert_eq!(files.len(), count);
        let time = |file: &PathBuf| file.metadata().unwrap().modified().unwrap();
        let times = || Vec::from_iter(files[2..].iter().map(time));
        let (sound, before) = (fs::read(&files[0]).unwrap(), times());
        let (last, rest) = sound.split_last().unwrap();
        fs::write(&files[0], [rest, &[!last]].concat()).unwrap();
        fs::copy(&files[2], &files[1]).unwrap();
        with_cache(&dir, &[&run[..], &[kind]].concat());
        dir.assert_same_files("first", kind);
        assert!(fs::read(&files[0]).unwrap() == sound && times() == before, "{kind}");
    }
}

#[test]
fn after_an_edit_only_the_variant_that_changed_is_played_again() {
    let study = |level| {
        let variants = format!("variants = [{{ name = 'other', rules.morale.level = {level} }}]");
        format!("practice = 0\n{variants}\n{}", DUEL.replace("sweep.", "# "))
    };
    let (dir, run) = (TestDir::with_study(&study(60)), ["run", "study.toml", "--battles=1000"]);
    let written = || {
        let time = |name: &String| dir.path("cache").join(name).metadata().unwrap().modified();
        Vec::from_iter(dir.names_in("cache").into_iter().map(|name| (time(&name).unwrap(), name)))
    };
    with_cache(&dir, &[&run[..], &["--out=first"]].concat());
    let before = written();
    dir.write("study.toml", study(50));
    with_cache(&dir, &[&run[..], &["--out=second"]].concat());
    let after = written();
    assert!((before.len(), after.len()) == (2, 3) && before.iter().all(|own| after.contains(own)));
    dir.ok(&[&run[..], &["--out=plain"]].concat());
    dir.assert_same_files("plain", "second");

    // Its checkpoint holds the battles that came from the cache, so none is played or cached again.
    fs::remove_dir_all(dir.path("cache")).unwrap();
    with_cache(&dir, &[&run[..], &["--out=second", "--resume"]].concat());
    assert!(!dir.path("cache").exists());
}

#[test]
#[cfg(unix)]
fn another_build_takes_nothing_from_the_cache() {
    let dir = TestDir::with_study(&format!("practice = 0\n{}", DUEL.replace("sweep.", "# ")));
    let run = ["run", "study.toml", "--battles=1000", "--out=out"];
    with_cache(&dir, &run);
    // Another process writes the copy, as one that is open here could not be started.
    let script = r#"(cat "$0"; echo) > other && chmod +x other && ./other "$@""#;
    let mut other = Command::new("sh");
    other.args(["-c", script]).arg(dir.command(&run).get_program()).args(run);
    assert_eq!(
        TestDir::outcome(other.current_dir(dir.path("")).env("SANDTABLE_CACHE", "cache")).code,
        0
    );
    assert_eq!(dir.names_in("cache").len(), 2);
}

#[test]
#[ignore = "slow"]
fn shards_merge_to_the_same_bytes() {
    let dir = TestDir::with_study(&practised_duel());
    for command in &COMMANDS[..3] {
        let [whole, one, two, merged] =
            ["whole", "1", "2", "merged"].map(|own| format!("{}-{own}", command[0]));
        dir.finish(command, &["--out", &whole]);
        dir.finish(command, &["--shard=1/2", "--out", &one]);
        dir.finish(command, &["--shard=2/2", "--out", &two]);
        dir.ok(&["merge", &one, &two, "--out", &merged]);
        dir.assert_same_files(&whole, &merged);
    }
}

#[test]
fn a_folder_replays_any_battle_with_the_players_that_it_holds() {
    let dir = with_neighbours();
    dir.ok(&["run", "study.toml", "--battles=64", "--battles-csv", "--out=out"]);
    let (battles, variant) = (dir.table("out/battles.csv"), "baseline; rules.morale.level=62");
    let replay = |source: &str, battle: &str| {
        let arguments =
            ["replay", source, "--battle", battle, "--variant", variant, "--format=jsonl"];
        TestDir::outcome(dir.command(&arguments).env("SANDTABLE_CACHE", "cache")).out
    };
    for battle in (1..=64).step_by(5).map(|battle| battle.to_string()) {
        let (end, row) = (
            events(&replay("out", &battle)).pop().unwrap(),
            battles.row(&[("variant", variant), ("battle", &battle)]),
        );
        assert_eq!(end["winner"].as_str().unwrap_or("draw"), row.text("winner"));
    }
    assert!(!dir.path("cache").exists(), "a pair practised again");
    let stored = replay("out", "20");
    dir.write("out/players.zip", "damaged");
    assert!(replay("out", "20") == stored && dir.names_in("cache").len() == 1);
    assert!(replay("study.toml", "20") == stored);
    assert!(dir.ok(&["replay", "out", "--battle=20"]).contains("pair 3 of 4"));
    dir.refused(&["replay", "out", "--battle=1", "--practice=7"], &["its own practice"]);
}

#[test]
#[ignore = "slow"]
fn a_change_that_cannot_affect_play_changes_no_battle() {
    let changes = [
        "rules.supply.cap = 1000000",
        "rules.morale.cap = 10000",
        "rules.melee.refights = 9",
        "rules.costs.rally = 7",
        "rules.fire.table.3.up_to = 900",
    ];
    let variants = changes.map(|change| format!("{{ name = '{change}', {change} }}")).join(", ");
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 200\npractice = 200\npairs = 4\nvariants = [{variants}]"
    ));
    dir.ok(&["run", "study.toml", "--out=out"]);
    let measures = dir.table("out/measures.csv");
    let values = |variant| {
        Vec::from_iter(measures.rows(&[("variant", variant)]).iter().map(|row| row.text("value")))
    };
    changes.iter().for_each(|change| assert_eq!(values(change), values("baseline"), "{change}"));
}

#[test]
#[ignore = "slow"]
fn the_findings_say_where_the_doubt_comes_from_and_how_play_changed() {
    let variant = "variants = [{ name = 'dear', rules_for.union.costs.pip_buyoff = 50 }]";
    let dir = TestDir::with_study(&format!("{STILL}\n{variant}"));
    let printed =
        unwrapped(&dir.ok(&["run", "study.toml", "--practice=600", "--battles=4000", "--out=out"]));
    for words in [
        "4 pairs of players",
        "The dice alone would leave",
        "union spends next to nothing on pip buyoff",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
    assert!(dir.read("out/report.html").contains("next to nothing on pip buyoff"));
    let rates = dir.table("out/win_rates.csv");
    for (row, figure) in
        [(union(&rates, "baseline"), "score"), (union(&rates, "dear"), "score_change")]
    {
        let part = |name| row.number(&format!("{figure}_{name}"));
        assert!(part("players") > 0.0, "{row:?}");
        assert!(
            (part("high") - part("low") - 2.0 * part("dice").hypot(part("players"))).abs() < 1e-6
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_precision_that_the_players_spread_rules_out_ends_and_says_what_would_do() {
    let dir = TestDir::with_study(STILL);
    let ran =
        dir.attempt(&["run", "study.toml", "--practice=600", "--precision=0.025", "--out=out"]);
    assert!(ran.code == 0 && ran.err.contains("raise --pairs"), "{}", ran.err);
}

#[test]
#[ignore = "slow"]
fn a_quick_try_has_no_practice_says_so_and_can_be_extended_to_a_run_that_has() {
    let dir = TestDir::with_study(
        &practised_duel().replace("practice = 200", "# Usual practice.").replace("sweep.", "# "),
    );
    let printed = unwrapped(&dir.ok(&["run", "study.toml", "--battles=999", "--out=out"]));
    assert!(
        printed.contains("This is a quick try") && !dir.path("out/players.zip").exists(),
        "{printed}"
    );
    let printed =
        unwrapped(&dir.ok(&["run", "study.toml", "--battles=1000", "--out=out", "--resume"]));
    assert!(printed.contains("battles of practice") && !printed.contains("quick try"), "{printed}");
    dir.ok(&["run", "study.toml", "--battles=1000", "--out=fresh"]);
    dir.assert_same_files("out", "fresh");
    let other = ["run", "study.toml", "--battles=1000", "--out=out", "--resume", "--practice=5"];
    dir.refused(&other, &["the practice is 5, not"]);
}

#[test]
fn players_with_no_freedom_never_practise() {
    let dir = TestDir::with_study(&format!("practice = 100_000_000\n{}", firefight()));
    let printed = dir.ok(&["run", "study.toml", "--battles=1000", "--out=out"]);
    assert!(!printed.contains("practice") && !dir.path("out/players.zip").exists(), "{printed}");
}

#[test]
#[ignore = "slow"]
fn the_ladder_shows_what_skill_is_worth_and_how_novices_fare() {
    let dir = TestDir::with_study(&format!("{HEAD}battles = 1000"));
    let printed = dir.ok(&["run", "study.toml", "--ladder", "--skill-check=1", "--out=out"]);
    assert!(printed.contains("How much skill counts"), "{printed}");
    let ladder = dir.table("out/ladder.csv");
    assert!(
        ladder.row(&[("player", "regular"), ("opponent", "novice")]).number("score_low") > 0.65
    );
    assert_eq!(ladder.row(&[("player", "expert"), ("opponent", "regular")]).text("battles"), "2");
    let novices = "--set=players={ union = 'novice', confederate = 'novice' }";
    dir.ok(&["run", "study.toml", novices, "--out=novices"]);
    let (among, rates) = (ladder.row(&[("player", "novice")]), dir.table("novices/win_rates.csv"));
    assert_eq!(among.text("score"), union(&rates, "baseline").text("score"));
    dir.refused(&["run", "sorted-dice", "--ladder"], &["sorted-dice has no novice"]);
}

#[test]
fn a_study_keeps_a_novice_of_its_own() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}strategies.novice = 'stand/none'\nplayers.union = 'novice'"
    ));
    assert!(dir.ok(&["replay", "study.toml", "--battle=1"]).contains("union stand/none"));
}

#[test]
fn practice_and_pairs_out_of_range_are_refused() {
    let dir = TestDir::with_study(HEAD);
    dir.refused(&["run", "study.toml", "--set=practice=-1"], &["`practice`", "100000000"]);
    dir.refused(&["run", "study.toml", "--set=pairs=1"], &["`pairs`", "4"]);
    dir.refused(&["run", "study.toml", "--pairs=1"], &["--pairs"]);
    dir.write("mine/players.zip", "my own");
    dir.refused(&["run", "study.toml", "--out=mine"], &["players.zip", "would be lost"]);
}

#[test]
#[ignore = "slow"]
fn a_quick_tune_says_so_and_leaves_its_tuned_study_to_practise() {
    let dir = TestDir::with_study(&format!("# Usual practice.{DUEL}"));
    let flags = ["--battles=900", "--budget=30000", "--out=out"];
    let printed = dir.attempt(&[&["tune", "study.toml"], &flags[..]].concat()).out;
    assert!(printed.contains("This is a quick try"), "{printed}");
    assert!(!dir.read("out/tuned.toml").contains("practice ="));
    let replay = dir.ok(&["replay", "out", "--battle=1", "--variant=tuned"]);
    assert!(!replay.contains("of practice"), "{replay}");
}

#[test]
fn a_folder_that_asked_for_no_practice_keeps_to_that() {
    let dir = TestDir::with_study(&format!("practice = 0{DUEL}"));
    assert!(!dir.ok(&["run", "study.toml", "--battles=64", "--out=out"]).contains("quick try"));
    dir.ok(&["run", "out", "--battles=1000", "--out=longer"]);
    assert!(!dir.path("longer/players.zip").exists());
}

#[test]
#[ignore = "slow"]
fn variants_that_share_a_tournament_replay_the_same_battle() {
    let dir = TestDir::with_study(
        "system = 'staff-points'\nscenario = 'raid'\nbattles = 8\npractice = 200\npairs = 4
         compare.spending = ['balanced', 'hoard']
         sweep = { 'players.union.reserve' = [0, 3], 'rules.morale.level' = [78, 90] }",
    );
    dir.ok(&["compare", "study.toml", "--out=out"]);
    let [one, other] = [0, 3].map(|reserve| {
        let variant =
            format!("--variant=baseline; players.union.reserve={reserve}; rules.morale.level=78");
        let players = ["--player=union=regular/balanced", "--player=confederate=regular/hoard"];
        let replay =
            dir.ok(&[&["replay", "out", "--battle=1", "--format=jsonl", &variant], &players[..]]
                .concat());
        events(&replay).split_off(1)
    });
    assert!(one == other);
}

#[test]
#[ignore = "slow"]
fn the_ranges_by_kind_of_scenario_are_those_of_the_file() {
    let dir = TestDir::with_study(
        "system = 'staff-points'\nscenario = 'generated'\nbattles = 3000\npractice = 300\npairs = 4",
    );
    let printed = dir.ok(&["run", "study.toml", "--out=out"]);
    for row in dir.table("out/scenarios.csv").rows(&[("side", "union")]) {
        let (low, high) = (
            (1000.0 * row.number("score_low")).floor(),
            (1000.0 * row.number("score_high")).ceil(),
        );
        assert!(
            printed.contains(&format!("{:.1} to {:.1}", low / 10.0, high / 10.0)),
            "{row:?}\n{printed}"
        );
    }
}
