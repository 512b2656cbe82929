//! The games on squares: a designer's own maps and ships, and what is refused.

use super::*;

#[test]
#[ignore = "slow"]
fn few_of_the_shipped_battles_run_out_of_time() {
    for (study, scenario) in [
        ("philadelphia", "philadelphia"),
        ("philadelphia", "village-green"),
        ("convoy", "convoy"),
        ("carriers", "carriers"),
    ] {
        let dir = TestDir::new();
        dir.ok(&[
            "run",
            study,
            BASELINE_ONLY,
            "--set",
            &format!("scenario={scenario}"),
            "--set=tune.goals=[{ measure = 'mean_turns', at_least = 1 }]",
            "--battles=1000",
            "--out=out",
        ]);
        assert!(
            dir.table("out/endings.csv").sum("share", &[("reason", "turn-limit")]) < 0.1,
            "{scenario}"
        );
    }
}

#[test]
fn a_convoy_gains_nothing_by_staying_at_home() {
    let dir = TestDir::new();
    let home = "--set=variants=[{ name = 'home', players.convoy = 'stay-home' }]";
    dir.ok(&["run", "convoy", home, "--battles=300", "--no-report", "--out=out"]);
    let scores = dir.table("out/win_rates.csv");
    assert!(
        scores.row(&[("variant", "home"), ("side", "convoy")]).number("score_change_high") < 0.0
    );
}

#[test]
fn the_naval_report_has_losses_and_no_word_of_morale() {
    let dir = TestDir::new();
    let printed = dir.ok(&["run", "carriers", BASELINE_ONLY, "--battles=200", "--out=out"]);
    let page = dir.read("out/report.html");
    assert!(page.contains("Attrition of red") && page.contains("Hull boxes lost, for blue"));
    assert!(
        [page, printed, dir.read("out/measures.csv")]
            .iter()
            .all(|text| !text.to_lowercase().contains("morale") && !text.contains("failed"))
    );
}

#[test]
fn a_bad_map_is_refused_by_its_row() {
    let dir = TestDir::with_study(
        "system = 'naval'\n[scenario]\nbase = 'carriers'\nmap = [\n'....',\n'...',\n'....']",
    );
    dir.refused(
        &["run", "study.toml"],
        &[
            "`scenario.map.2` makes the map ragged",
            "3 letters, and the other rows have 4",
            "study.toml:6",
        ],
    );
    let refused = |edit, words| dir.refused(&["run", "convoy", "--set", edit], words);
    refused(
        "scenario.map.3='..w.........'",
        &["`scenario.map.3` has the unknown letter `w` in column 3", "`#` for land"],
    );
    refused(
        "scenario.map.1='............'",
        &["`scenario.places.Airbase.letter` is nowhere on the map"],
    );
    refused("scenario.units.Fox.x=13", &["puts Fox off the table", "from 1 to 12"]);
}

#[test]
fn ships_and_men_cannot_share_a_square() {
    let dir = TestDir::new();
    dir.refused(
        &["run", "convoy", "--set=scenario.units.Fox.y=3"],
        &["starts on top of Fox", "help:"],
    );
    dir.refused(
        &["run", "convoy", "--set=scenario.units.Fox={ x = 6, y = 10 }"],
        &["`scenario.units.Fox` would stand on ground that it cannot enter"],
    );
    dir.refused(
        &["run", "philadelphia", "--set=scenario.units.33rd.x=15"],
        &["starts on top of", "23rd"],
    );
    dir.refused(
        &["run", "philadelphia", "--set=scenario.units.23rd.y=30"],
        &["partly off the map"],
    );
}

#[test]
fn a_new_class_needs_its_hull_its_speed_and_its_cells_of_the_damage_chart() {
    let dir = TestDir::new();
    let with = |rules: &str| {
        dir.write("study.toml", format!("system = 'naval'\nbattles = 20\nscenario = {{ base = 'convoy', units.Tiger.class = 'raider' }}\n{rules}"));
    };
    let (class, row) = (
        "rules.classes.raider = { hull = 40, speed = 4 }\n",
        "rules.damage.raider = { destroyer = 6, cruiser = 6, transport = 6 }\n",
    );
    for (rules, words) in [
        (String::new(), "not a known troop type"),
        ("rules.classes.raider.hull = 40".to_owned(), "`rules.classes.raider` has no `speed`"),
        (format!("{class}{row}"), "has a hole: it has nothing for a cruiser against a raider"),
        (format!("{class}rules.damage.radier.cruiser = 1"), "did you mean `raider`?"),
    ] {
        with(&rules);
        dir.refused(&["run", "study.toml"], &[words, "study.toml:", "help:"]);
    }
    with(&format!(
        "{class}{row}rules.damage.destroyer.raider = 2\nrules.damage.cruiser.raider = 3\nrules.damage.transport.raider = 0"
    ));
    dir.ok(&["run", "study.toml", "--out=out"]);
    assert!(dir.ok(&["replay", "out", "--battle=1"]).contains("Tiger (raiders): raider, boxes 40"));
}

#[test]
fn an_army_whose_deck_starts_beaten_is_refused() {
    let units = "[{ side = 'red', name = 'a', x = 3, y = 9 }, { side = 'red', name = 'g', arm = 'artillery', x = 1, y = 9 }, { side = 'blue', name = 'b', x = 30, y = 9 }]";
    let dir = TestDir::with_study(&format!(
        "system = 'deadly-divisor'\nscenario.base = 'village-green'\nscenario.units = {units}"
    ));
    dir.refused(
        &["run", "study.toml"],
        &["red has 1 regiment, so its deck of 2 cards starts beaten", "study.toml:3", "help:"],
    );
}

#[test]
fn while_the_airbase_flies_a_convoy_wins_only_by_getting_through() {
    let dir = TestDir::new();
    dir.ok(&["run", "convoy", "--battles=300", "--out=out"]);
    let endings = dir.table("out/endings.csv");
    let wins = |variant, reason| {
        endings.sum("battles", &[("variant", variant), ("winner", "convoy"), ("reason", reason)])
    };
    assert!(wins("baseline", "escaped") > 0.0 && wins("no airbase", "sunk") > 0.0);
    assert_eq!(wins("baseline", "sunk"), 0.0);
}

const RED_STARTS: &str = "system = 'deadly-divisor'\nbattles = 20\n\
                          scenario = { base = 'village-green', first_move = 'red' }\n";

#[test]
fn a_variant_may_leave_out_the_first_move_that_its_baseline_gives() {
    let dir = TestDir::with_study(&format!(
        "{RED_STARTS}variants = [{{ name = 'diced', scenario = 'village-green' }}]"
    ));
    let printed = unwrapped(&dir.ok(&["run", "study.toml", "--out=out"]));
    assert!(printed.contains(r#"scenario.first_move = "none" (was "red")"#), "{printed}");
    dir.ok(&["run", "study.toml", BASELINE_ONLY, "--set=scenario=village-green", "--out=diced"]);
    let values = |folder: &str, variant| {
        let table = dir.table(&format!("{folder}/measures.csv"));
        let rows = table.rows(&[("variant", variant)]);
        rows.iter().map(|row| row.text("value").to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(values("out", "diced"), values("diced", "baseline"));
}

#[test]
fn a_key_that_a_later_run_leaves_out_is_told_as_a_change() {
    let dir = TestDir::with_study(RED_STARTS);
    dir.ok(&["run", "study.toml", "--out=old"]);
    let diced = ["run", "study.toml", "--set=scenario=village-green"];
    dir.ok(&[&diced[..], &["--out=new"]].concat());
    let told = unwrapped(&dir.ok(&["report", "new", "--against=old"]));
    assert!(told.contains(r#"scenario.first_move = "none" (was "red")"#), "{told}");
    dir.refused(
        &[&diced[..], &["--out=old", "--resume"]].concat(),
        &[r#"`scenario.first_move` is "none", not "red""#],
    );
}

#[test]
fn flak_is_shared_as_the_policy_says() {
    let shares = |policy: &str| {
        let (dir, players) =
            (TestDir::new(), format!("--set=players={{ red = '{policy}', blue = '{policy}' }}"));
        let replay = |battle: u8| {
            dir.ok(&[
                "replay",
                "carriers",
                &players,
                "--set=rules.air.range=12",
                &format!("--battle={battle}"),
            ])
        };
        let told = String::from_iter((1..=8).map(replay));
        // A strike is the squadrons of one phase that are over one ship.
        let squadrons = |phase: &str| {
            let each = phase.lines().filter_map(|line| {
                let (ship, rest) =
                    line.strip_prefix("    A squadron over ")?.split_once(" with ")?;
                Some((ship, rest.split(' ').next()?.parse::<u8>().ok()?))
            });
            let each = Vec::from_iter(each);
            let strikes = each.chunk_by(|a, b| a.0 == b.0);
            Vec::from_iter(strikes.filter_map(|own| Some([own[0].1, own.get(1)?.1])))
        };
        let pairs = told.split("for its aircraft").flat_map(squadrons);
        Vec::from_iter(pairs.filter(|own| own[0] > 0))
    };
    let (massed, spread) = (shares("mass-flak"), shares("spread-flak"));
    assert!(
        massed.len() > 5 && massed.iter().all(|&[first, second]| first == 6 || second == 0),
        "{massed:?}"
    );
    assert!(
        spread.len() > 5 && spread.iter().all(|&[first, second]| first <= second + 1),
        "{spread:?}"
    );
}
