//! House rules: named, combined, swept, tuned and told back.

use super::background::{COMMANDS, DUEL};
use super::*;

const FIRST_LINE: &str = "house rules 1 for \"staff-points\"\n";
const STEADY: &str = "stated steady.bonus = 10\nin chance_to_pass, change level: + steady.bonus";

/// A firefight with no variants, and files of house rules.
fn with_rules(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::with_study(
        &firefight().split("[[variants]]").next().unwrap().replace("200_000", "500"),
    );
    files.iter().for_each(|(name, text)| dir.write(name, format!("{FIRST_LINE}{text}")));
    dir
}

fn all_presets() -> Vec<String> {
    let files = fs::read_dir(repository("configs/house-rules")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names =
        Vec::from_iter(names.filter_map(|name| name.strip_suffix(".rules").map(str::to_owned)));
    names.sort();
    names
}

fn chance(dir: &TestDir, question: &str, outcome: &str) -> f64 {
    let odds = dir.ok(&Vec::from_iter(["odds", "--csv"].into_iter().chain(question.split(' '))));
    Table::parse(&odds).sum("probability", &[("outcome", outcome)])
}

#[test]
#[ignore = "slow"]
fn every_two_presets_combine_and_all_play_alike_in_any_order() {
    let names = all_presets();
    let pairs = names
        .iter()
        .enumerate()
        .flat_map(|(own, one)| names[..own].iter().map(move |other| [one, other]));
    let variants: String = pairs
        .map(|pair| {
            format!("{{ name = '{}', presets = {pair:?} }},", pair.map(String::as_str).join(" "))
        })
        .collect();
    let dir = TestDir::with_study(&format!("{HEAD}battles = 8\nvariants = [{variants}]"));
    dir.ok(&["run", "study.toml", "--no-report", "--out=pairs"]);
    assert_eq!(dir.table("pairs/endings.csv").sum("battles", &[("reason", "cut-short")]), 0.0);
    for (out, names) in
        [("forwards", names.clone()), ("backwards", names.iter().rev().cloned().collect())]
    {
        dir.ok(&[
            "run",
            "study.toml",
            BASELINE_ONLY,
            "--battles=100",
            &format!("--set=presets={names:?}"),
            "--out",
            out,
        ]);
    }
    dir.assert_same_files("forwards", "backwards");
}

#[test]
#[ignore = "slow"]
fn a_house_rule_of_another_variant_changes_no_battle_of_the_baseline() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 300\npractice = 64\npairs = 4\nvariants = [{{ name = 'all', presets = {:?} }}]",
        all_presets()
    ));
    let battles = |more: &[&str], out: &str| {
        dir.ok(
            &[&["run", "study.toml", "--battles-csv", "--no-report", "--out", out], more].concat()
        );
        dir.read(&format!("{out}/battles.csv"))
            .lines()
            .filter(|line| line.starts_with("baseline"))
            .collect::<String>()
    };
    assert!(battles(&[], "with") == battles(&[BASELINE_ONLY], "without"));
}

#[test]
fn a_copy_of_a_preset_plays_as_the_preset_does_however_it_is_saved() {
    let dir = with_rules(&[]);
    dir.write(
        "club/Two Dice.rules.txt",
        format!("\u{feff}{}", dir.ok(&["rulebook", "two-dice-fire"]).replace('\n', "\r\n")),
    );
    dir.ok(&["run", "study.toml", "--set=presets=['two-dice-fire']", "--out=preset"]);
    dir.ok(&["run", "study.toml", "--set=house_rules=['club/Two Dice.rules.txt']", "--out=copy"]);
    assert_eq!(dir.read("preset/measures.csv"), dir.read("copy/measures.csv"));
}

#[test]
fn a_clash_names_both_rules_and_both_places() {
    for (one, other, why) in [
        ("in volley, replace roll = 2d6", "in volley, replace roll = 3d6", "`roll`"),
        (
            "replace rule must_test(unit): answer yes",
            "replace rule must_test(unit): answer no",
            "replace `must_test`",
        ),
        ("fire.rapid = 5", "fire.rapid = 6", "set `fire.rapid`"),
        (
            "deck:\n  card | copies | phase\n  \"resupply\" | 2 | resupply",
            "deck:\n  card | copies | phase\n  \"resupply\" | 3 | resupply",
            "the card \"resupply\"",
        ),
        (
            "markers: tired = no\nafter march: set unit.tired to yes",
            "markers: tired = 0\nafter march: add 1 to unit.tired",
            "tired",
        ),
    ] {
        let dir = with_rules(&[("a.rules", one), ("b.rules", other)]);
        let line = if one.starts_with("deck") { 4 } else { 2 };
        dir.refused(
            &["run", "study.toml", "--set=house_rules=['a.rules', 'b.rules']"],
            &["clash", &format!("a.rules:{line}"), &format!("b.rules:{line}"), why],
        );
        dir.ok(&["check", "study.toml", "--set=variants=[{ name = 'a', house_rules = ['a.rules'] }, { name = 'b', house_rules = ['b.rules'] }]"]);
    }
}

#[test]
fn a_slip_gets_its_place_and_its_cure() {
    let dir = with_rules(&[
        ("site.rules", "in voley, change total: + 1"),
        ("key.rules", "fire.rapd = 3"),
        ("steady.rules", STEADY),
        ("copy.rules", STEADY),
        ("column.rules", "troops:\n  troop | rnge\n  cavalry | 9"),
        ("side.rules", "in volley, change total: + 5 if unit.side is \"union\""),
    ]);
    dir.write("other.rules", "house rules 1 for \"naval\"\nfire.rapid = 3");
    for (edit, words) in [
        ("house_rules=['site.rules']", ["site.rules:2", "did you mean `volley`?"]),
        ("house_rules=['key.rules']", ["key.rules:2", "did you mean `fire.rapid`?"]),
        ("house_rules=['other.rules']", ["other.rules:1", "are for naval"]),
        ("house_rules=['stedy.rules']", ["could not read", "did you mean `steady.rules`?"]),
        ("house_rules=['steady']", ["in full", "steady.rules"]),
        ("house_rules=['column.rules']", ["column.rules:3", "did you mean `range`?"]),
        ("house_rules=['side.rules']", ["side.rules:2", "rules_for"]),
        ("house_rules=['steady.rules', 'copy.rules']", ["clash", "the same rule"]),
        ("presets=['steady.rules']", ["is a file", "house_rules = ["]),
        ("presets=['panik']", ["panik", "did you mean `panic`?"]),
        ("rules.panic.reach=3", ["belongs to the preset `panic`", "presets = [\"panic\"]"]),
        ("rules.house_rules.panic=true", ["cannot be set", "name a house rule"]),
        ("system='steady.rules'", ["holds house rules", "house_rules = ["]),
        ("scenario.units.99th.arm=sharpshooters", ["sharpshooters", "infantry"]),
    ] {
        dir.refused(&["run", "study.toml", "--set", edit], &words);
    }
    dir.refused(
        &["run", "convoy", "--set=house_rules=['steady.rules']"],
        &["are for staff-points, but the game is naval"],
    );
}

#[test]
fn check_says_a_rule_back_with_its_odds_before_and_after() {
    let dir = with_rules(&[("steady.rules", STEADY)]);
    let told = unwrapped(&dir.ok(&[
        "check",
        "study.toml",
        "--set=house_rules=['steady.rules']",
        "--set=rules.steady.bonus=15",
    ]));
    for words in
        ["`level` goes up by 15 (steady.bonus)", "before: pass in 65.0%", "after: pass in 80.0%"]
    {
        assert!(told.contains(words), "{told}");
    }
    assert!(!told.contains("odds of fire"), "{told}");
}

#[test]
fn odds_follow_the_house_rules_and_ask_where_only_a_battle_could_tell() {
    let dir = TestDir::new();
    // 2d6 + 2 is 13 or more on 11 or 12.
    assert_close(
        chance(&dir, "staff-points fire men=10 --set=presets=['two-dice-fire']", "3"),
        3.0 / 36.0,
    );
    let test = "staff-points morale level=60 pips=0 --set=presets=['flanks','stubborn']";
    for (applies, expected) in
        [("false", 0.6), ("['flanks']", 0.4), ("['stubborn']", 0.84), ("true", 0.64)]
    {
        assert_close(chance(&dir, &format!("{test} applies={applies}"), "pass"), expected);
    }
    dir.refused(
        &Vec::from_iter(["odds"].into_iter().chain(test.split(' '))),
        &["only a battle can tell", "applies=true"],
    );
    let canister = "staff-points fire men=10 --set=presets=['canister']";
    assert_close(
        chance(&dir, &format!("{canister} applies=['canister.close']"), "0"),
        chance(&dir, "staff-points fire men=20", "0"),
    );
    dir.refused(
        &Vec::from_iter(["odds"].into_iter().chain(canister.split(' ')).chain(["applies=true"])),
        &["more than one way", "canister.long"],
    );
}

#[test]
#[ignore = "slow"]
fn every_command_plays_and_counts_a_house_rule_and_its_folder_needs_no_other_file() {
    for command in COMMANDS {
        let dir = TestDir::with_study(&format!("house_rules = ['club/steady.rules']\n{DUEL}"));
        dir.write("club/steady.rules", format!("{FIRST_LINE}{STEADY}"));
        dir.finish(command, &["--out=out"]);
        if command[0] == "tune" {
            assert!(dir.ok(&["check", "out/tuned.toml"]).contains("The house rule steady.rules"));
        }
        fs::remove_dir_all(dir.path("club")).unwrap();
        let seats = ["--player=union=regular/none", "--player=confederate=regular/none"];
        let seats = if command[0] == "compare" { &seats[..] } else { &[] };
        let replay = dir.ok(&[&["replay", "out", "--battle=1"], seats].concat());
        assert!(replay.contains("[level + 10 for steady.rules]"), "{command:?}");
        if command[0] != "train" {
            assert!(
                dir.table("out/rules_used.csv").sum("times", &[("house_rule", "steady.rules")])
                    > 0.0
            );
        }
    }
}

#[test]
fn shards_add_up_to_the_same_counts_and_an_edited_rule_is_never_resumed() {
    let dir = with_rules(&[("steady.rules", STEADY)]);
    let run = ["run", "study.toml", "--set=house_rules=['steady.rules']"];
    dir.ok(&[&run[..], &["--out=whole"]].concat());
    for shard in ["1/2", "2/2"] {
        dir.ok(&[&run[..], &["--shard", shard, "--out", &shard[..1]]].concat());
    }
    dir.ok(&["merge", "1", "2", "--out=merged"]);
    dir.assert_same_files("whole", "merged");
    dir.write("steady.rules", dir.read("steady.rules").replace("+ steady", "- steady"));
    dir.refused(&[&run[..], &["--out=whole", "--resume"]].concat(), &["different"]);
}

#[test]
fn sweeps_sensitivity_and_tune_reach_its_numbers_and_the_rule_itself() {
    let dir = with_rules(&[("steady.rules", STEADY)]);
    dir.ok(&["run", "study.toml", "--set=sweep={ house_rules = [['steady.rules']], 'rules_for.union.steady.bonus' = [10, 60] }", "--out=sweep"]);
    let rates = dir.table("sweep/win_rates.csv");
    let score = |bonus| {
        rates.row(&[("rules_for.union.steady.bonus", bonus), ("side", "union")]).number("score")
    };
    assert!(score("60") > score("10") + 0.1);

    dir.ok(&[
        "sensitivity",
        "study.toml",
        "--set=house_rules=['steady.rules']",
        "--only=rules.steady",
        "--skill-check=0",
        "--out=moved",
    ]);
    assert!(dir.read("moved/sensitivity.csv").contains("steady.bonus"));

    dir.write(
        "bold.rules",
        format!("{FIRST_LINE}in chance_to_pass, change level: + 50 if unit.morale is 81"),
    );
    let tune = "--set=tune={ goals = [{ measure = 'score.union', at_least = 0.6 }], knobs = { house_rules = [[], ['bold.rules']] }, skill_check = 0 }";
    dir.ok(&["tune", "study.toml", "--set=scenario.units.99th.morale=81", tune, "--out=tuned"]);
    dir.ok(&["run", "tuned/tuned.toml", "--out=again"]);
    assert!(dir.table("again/win_rates.csv").row(&[("side", "union")]).number("score") > 0.6);
}

#[test]
fn the_counts_are_those_of_the_battles_and_what_never_happened_is_called_out() {
    let rules = "in chance_to_pass, change level:\n  + 1\n  + 5 if unit.hits > 1000\nin orders, add option idle:\n  needs has_action\n  stop\nlimits: always fire";
    let dir = with_rules(&[("idle.rules", rules)]);
    let told = unwrapped(&dir.ok(&[
        "run",
        "study.toml",
        "--set=house_rules=['idle.rules']",
        "--set=rules.extra_actions=0",
        "--set=players={ union.tactics = 'regular', confederate.tactics = 'regular' }",
        "--out=out",
    ]));
    let tests =
        dir.table("out/morale_curves.csv").sum("tests", &[("side", "union"), ("by", "turn")]);
    assert_eq!(
        dir.table("out/rules_used.csv").sum("times", &[("rule", "level + 1"), ("side", "union")]),
        tests
    );
    assert!(
        told.contains("Never came into play: `level + 5 if unit.hits > 1000` of idle.rules"),
        "{told}"
    );
    assert!(told.contains("no player ever took it: `idle` of idle.rules"), "{told}");
}

#[test]
#[ignore = "slow"]
fn players_buy_re_rolls_when_they_are_cheap_and_not_when_they_are_dear() {
    let dir = TestDir::with_study(
        "system = 'staff-points'\nscenario = 'raid'\npresets = ['second-chance']\nbattles = 1000\npractice = 2000\npairs = 4\n\
         rules.costs.re_roll = 1\nrules.supply.opening = 10\nvariants = [{ name = 'dear', rules.costs.re_roll = 8 }]",
    );
    dir.ok(&["run", "study.toml", "--out=out"]);
    let uses = dir.table("out/rules_used.csv");
    let [cheap, dear] = ["baseline", "dear"].map(|variant| {
        let [taken, offered] = ["times", "offered"]
            .map(|own| uses.sum(own, &[("variant", variant), ("rule", "re_roll")]));
        taken / offered
    });
    assert!(cheap > 0.5 && dear < cheap / 2.0, "{cheap} {dear}");
}

#[test]
fn a_replay_names_a_house_rules_choice_only_when_it_is_taken() {
    let dir = TestDir::new();
    let replay = |price: &str| {
        let preset = "--set=presets=['second-chance']";
        dir.ok(&["replay", "bilbos-hill", "--battle=2", "--practice=0", preset, "--set", price])
    };
    let (free, dear) = (replay("rules.costs.re_roll=0"), replay("rules.costs.re_roll=1000"));
    let [named, taken] = ["by the house rule second-chance", "rolls again"];
    assert!(free.contains(taken));
    assert_eq!(free.matches(named).count(), free.matches(taken).count());
    assert!(dear.contains("fails") && !dear.contains(named), "{dear}");
}

#[test]
fn troops_and_terrain_come_from_a_sheet_as_people_save_it() {
    let dir = with_rules(&[(
        "typed.rules",
        "troops:\n  troop | like | size | range\n  home_guard | infantry | 8 | 12.5",
    )]);
    dir.write("troops.csv", "\u{feff}Our troops\r\nTroop Type;Like;Size;Range;Notes\r\nHome Guard;Infantry;8;12,5;old men\r\n");
    for (file, out) in [("typed.rules", "typed"), ("troops.csv", "sheet")] {
        let named = format!("--set=house_rules=['{file}']");
        dir.ok(&[
            "run",
            "study.toml",
            &named,
            "--set=scenario.units.99th.arm='Home Guard'",
            "--out",
            out,
        ]);
    }
    assert_eq!(dir.read("typed/measures.csv"), dir.read("sheet/measures.csv"));
    assert!(dir.ok(&["replay", "sheet", "--battle=1"]).contains("home_guard, figures 10"));

    dir.write("terrain.csv", "terrain,blocks sight,movement\nsmoke,yes,1\n");
    let smoke = "--set=scenario.terrain=[{ name = 'Smoke', kind = 'smoke', x = 0, y = 23, width = 48, depth = 2 }]";
    assert!(
        !dir.ok(&[
            "replay",
            "study.toml",
            "--battle=1",
            "--set=house_rules=['terrain.csv']",
            smoke
        ])
        .contains("fires")
    );
    dir.write("bad.csv", "troop,like\n=1+1,infantry\n");
    dir.refused(
        &["check", "study.toml", "--set=house_rules=['bad.csv']"],
        &["bad.csv", "cannot be a name"],
    );
}

#[test]
fn hits_that_a_house_rule_adds_are_not_credited_to_rapid_fire() {
    let dir = TestDir::with_study(
        "system = 'staff-points'\nbattles = 200\nplayers.union = 'stand/rapid-only'\nplayers.confederate = 'stand/none'\n\
         rules = { supply.opening = 10, pips_per_hit = 0, hits_per_figure = 100 }\n\
         variants = [{ name = 'more', house_rules = ['more.rules'] }]\n[compare]\ntactics = ['stand']\nspending = ['rapid-only', 'none']\n\
         [scenario]\nturns = 1\ntable = { width = 48, depth = 48 }\n\
         sides = [{ name = 'union', edge = 'north' }, { name = 'confederate', edge = 'south' }]\n\
         units = [{ side = 'union', name = 'U', x = 10, y = 30 }, { side = 'confederate', name = 'C', x = 10, y = 20 }]",
    );
    dir.write("more.rules", format!("{FIRST_LINE}in volley, change hits: + 1"));
    dir.ok(&["compare", "study.toml", "--out=out"]);
    let spending = dir.table("out/spending.csv");
    let gain =
        |variant| spending.sum("gain_per_battle", &[("variant", variant), ("item", "rapid_fire")]);
    assert!(gain("baseline") > 0.0);
    assert_close(gain("more"), gain("baseline"));
}
