//! `report.html` and `report`, as far as they can be checked without a browser.

use super::*;

/// Two sides, and then names for anything.
pub const AWKWARD: [&str; 5] =
    ["<script>", "A & B", "$5 to $10", "Zouaves d'Orléans", "=1+1</script>"];

/// For every command, with an awkward name wherever a name can go.
pub fn awkward_study() -> String {
    let ([first, second, dollars, zouaves, formula], long) = (AWKWARD, "N".repeat(200));
    format!(
        r#"title = "{dollars} {long}"
        system = "staff-points"
        battles = 150
        [scenario]
        turns = 5
        table = {{ width = 48, depth = 48 }}
        sides = [{{ name = "{first}", edge = "north" }}, {{ name = "{second}", edge = "south" }}]
        terrain = [{{ name = "{long}", kind = "woods", x = 2, y = 20, width = 8, depth = 8 }}]
        objectives = [{{ name = "{dollars}", x = 24, y = 24, radius = 6, value = 5 }}]
        units = [
          {{ side = "{first}", brigade = "{formula}", name = "{zouaves}", x = 20, y = 40 }},
          {{ side = "{first}", brigade = "{long}", name = "{formula}", x = 28, y = 40, arm = "cavalry", arrives = 2 }},
          {{ side = "{second}", brigade = "{zouaves}", name = "{long}", x = 20, y = 8 }},
          {{ side = "{second}", brigade = "{zouaves}", name = "{dollars}", x = 28, y = 8 }},
        ]
        [strategies]
        "{long}" = {{ reserve = 3 }}
        "{formula}" = {{ spending = "hoard" }}
        [compare]
        strategies = ["{long}", "{formula}", "regular"]
        [tune]
        skill_check = 0
        goals = [{{ measure = "mean_turns", at_most = 4.5 }}, {{ measure = "score.{first}", at_least = 0.05 }}]
        knobs."scenario.turns" = [3, 4]
        [[variants]]
        name = "{formula}"
        rules.fire.regular = 6
        [[variants]]
        name = "{long}"
        rules.morale.pips = "once""#
    )
}

/// The rows of its tables, with a bar between cells.
fn rows(page: &str) -> Vec<String> {
    let rows = page.split("<tr><td>").skip(1).filter_map(|rest| rest.split_once("</td></tr>"));
    rows.map(|(row, _)| row.replace("</td><td>", "|")).collect()
}

/// As the page gives a rate and its range: "38.2% (36.4 to 40.0)".
pub fn told(row: &Row, headings: [&str; 3], sign: bool) -> String {
    let [value, low, high] = headings.map(|heading| 100.0 * row.number(heading));
    let value = if sign { format!("{value:+.1}") } else { format!("{value:.1}%") };
    format!("{value} ({:.1} to {:.1})", (low * 10.0).floor() / 10.0, (high * 10.0).ceil() / 10.0)
}

pub fn rate(row: &Row, heading: &str) -> String {
    told(row, [heading, &format!("{heading}_low"), &format!("{heading}_high")], false)
}

#[track_caller]
fn assert_has_rows(page: &str, expected: impl IntoIterator<Item = String>) {
    let (rows, expected): (_, Vec<_>) = (rows(page), expected.into_iter().collect());
    assert!(expected.len() > 1);
    for cells in expected {
        assert!(rows.iter().any(|row| row.contains(&cells)), "no row has {cells}");
    }
}

#[test]
#[ignore = "slow"]
fn a_reports_figures_are_those_of_the_files() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 300\n[[variants]]\nname = 'long'\nscenario.turns = 9\n[compare]\nspending = ['balanced', 'hoard']"
    ));
    dir.ok(&["run", "study.toml", "--out=run"]);
    let (page, rates) = (dir.read("run/report.html"), dir.table("run/win_rates.csv"));
    let [union, confederate] = ["union", "confederate"].map(|side| rates.rows(&[("side", side)]));
    assert_has_rows(
        &page,
        union.iter().zip(confederate).map(|(union, confederate)| {
            let draws = union.number("draws") / 3.0;
            format!(
                "{}|300|{}|{draws:.1}%|{}",
                union.text("variant"),
                rate(union, "win_rate"),
                rate(confederate, "win_rate")
            )
        }),
    );
    assert!(rows(&page).contains(&format!(
        "long|{}|{}",
        rate(union[1], "score"),
        told(union[1], ["score_change", "joint_low", "joint_high"], true)
    )));
    let curves = dir.table("run/morale_curves.csv");
    let by_pips = curves
        .rows(&[("by", "pips")])
        .into_iter()
        .filter(|row| row.number("failure_rate_low") > 0.01);
    assert_has_rows(
        &page,
        by_pips.map(|row| {
            format!(
                "{}|{}|{}|{}",
                row.text("side"),
                row.text("value"),
                row.text("tests"),
                rate(row, "failure_rate")
            )
        }),
    );
    let ledger = dir.table("run/staff_points.csv");
    assert_has_rows(
        &page,
        ["First", "Griggle"].map(|brigade| {
            format!(
                "{brigade}|{:.2}|",
                ledger.sum(
                    "per_battle",
                    &[("variant", "long"), ("brigade", brigade), ("item", "rapid_fire")]
                )
            )
        }),
    );
    let attrition = dir.table("run/attrition.csv");
    assert_has_rows(
        &page,
        attrition.0.iter().map(|row| {
            format!(
                "{}|{:.1}%|{:.1}%|",
                row.text("turn"),
                100.0 * row.number("ever_failed"),
                100.0 * row.number("routed")
            )
        }),
    );

    dir.ok(&["compare", "study.toml", "--out=compare", "--battles=50"]);
    let matchups = dir.table("compare/matchups.csv");
    let pairings = matchups.rows(&[("side", "both")]).into_iter();
    assert_has_rows(
        &dir.read("compare/report.html"),
        pairings.map(|row| {
            format!("{}|{}|100|{}", row.text("player"), row.text("opponent"), rate(row, "score"))
        }),
    );

    dir.ok(&["sensitivity", "study.toml", "--out=moved", "--only=scenario.turns"]);
    let moves = dir.table("moved/sensitivity.csv");
    assert_has_rows(
        &dir.read("moved/report.html"),
        moves.0.iter().map(|row| {
            format!(
                "7 to {} (stated)|{}",
                row.text("to"),
                told(row, ["change", "change_low", "change_high"], true)
            )
        }),
    );

    dir.ok(&[
        "tune",
        "fair-bilbos-hill",
        "--out=tuned",
        "--budget=4000",
        "--skill-check=0",
        "--set=tune.goals=[{ measure = 'score.union', at_least = 0.5 }]",
    ]);
    let goals = dir.table("tuned/goals.csv");
    assert_has_rows(
        &dir.read("tuned/report.html"),
        goals.0.iter().map(|row| {
            format!(
                "{}|{}|{}",
                row.text("variant"),
                row.text("battles"),
                told(row, ["value", "low", "high"], false)
            )
        }),
    );
}

#[test]
fn a_report_is_rebuilt_from_the_folder_alone_even_by_a_build_that_plays_differently() {
    let dir = TestDir::with_study(&awkward_study());
    dir.ok(&["run", "study.toml", "--out=out"]);
    let page = dir.read("out/report.html");
    assert!(page.contains("&lt;script&gt; wins") && page.matches("</script>").count() == 4);

    dir.ok(&["run", "study.toml", "--out=out", "--no-report"]);
    assert!(!dir.path("out/report.html").exists());
    fs::remove_file(dir.path("study.toml")).unwrap();
    dir.write(
        "out/manifest.json",
        dir.read("out/manifest.json").replace("\"signature\": \"", "\"signature\": \"0"),
    );
    dir.ok(&["report", "out"]);
    assert!(dir.read("out/report.html") == page);
    dir.ok(&["run", "meeting", "--battles=1", "--out=out"]);
}

#[test]
#[ignore = "slow"]
fn a_report_warns_of_what_should_make_a_designer_wary() {
    let warnings = |study: &str, battles| {
        let dir =
            TestDir::with_study(&format!("system = 'staff-points'\nbattles = {battles}\n{study}"));
        dir.ok(&["run", "study.toml", "--out=out"]);
        let page = dir.read("out/report.html");
        page.split("<li class=\"warning\">")
            .skip(1)
            .map(|rest| rest.split('<').next().unwrap())
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert_eq!(warnings("scenario = 'meeting'", 1500), "");
    let stand_off =
        warnings("scenario = 'meeting'\nplayers = { union = 'stand', confederate = 'stand' }", 20);
    for words in [
        "With only 20 battles",
        "100.0% of the baseline's battles are drawn",
        "union never spent points on rapid fire",
    ] {
        assert!(stand_off.contains(words), "{stand_off}");
    }
    let handicap = "scenario = 'meeting'\nrules_for.union.morale.level = 74";
    let variant =
        |change| format!("{handicap}\n[[variants]]\nname = 'v'\nrules_for.union.{change}");
    assert!(warnings(&variant("cavalry.men_per_figure = 8"), 1000).contains("turns on a ruling"));
    assert!(!warnings(&variant("free_actions = 2"), 1000).contains("turns on a ruling"));
}

#[test]
#[ignore = "slow"]
fn two_runs_are_paired_only_if_both_have_their_battles_on_one_seed() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 600\n[[variants]]\nname = 'v'\nrules.morale.level = 60"
    ));
    dir.ok(&["run", "study.toml", "--out=old", "--battles-csv"]);
    let against = |flags: &[&str]| {
        dir.ok(&[
            &["run", "study.toml", BASELINE_ONLY, "--set=rules.morale.level=60", "--out=new"],
            flags,
        ]
        .concat());
        unwrapped(&dir.ok(&["report", "new", "--against=old"]))
    };
    for flags in [&[][..], &["--battles-csv", "--seed=2"]] {
        assert!(against(flags).contains("compared as wholes"));
    }
    let fewer = against(&["--battles-csv", "--battles=20", "--set=rules.morale.level=80"]);
    assert!(
        fewer.contains("stays at") && fewer.contains("on the 20 battles that both have"),
        "{fewer}"
    );
    assert!(fewer.contains("only one of the runs has them: 1 variant"), "{fewer}");
    let altered =
        against(&["--set=variants=[{ name = 'v', rules.fire.rapid = 5 }]", "--battles=20"]);
    assert!(altered.contains("differ too, for “v”"), "{altered}");
    let paired = against(&["--battles-csv"]);
    assert!(
        paired.contains("rules.morale.level = 60 (was 80)") && paired.contains("battle by battle"),
        "{paired}"
    );
    // The new baseline is the old run's variant, so the change is the one that it found.
    let rates = dir.table("old/win_rates.csv");
    let found = told(
        rates.row(&[("variant", "v"), ("side", "union")]),
        ["score_change", "score_change_low", "score_change_high"],
        true,
    );
    assert!(
        rows(&dir.read("new/report.html"))
            .iter()
            .any(|row| row.starts_with("baseline|") && row.ends_with(&found)),
        "{found}"
    );
}

#[test]
#[ignore = "slow"]
fn a_report_of_500_variants_draws_a_few_lists_them_all_and_is_under_5_mb() {
    let sweep = "'rules.morale.level' = { from = 51, to = 100, step = 1 }\n'rules.fire.rapid' = { from = 5, to = 14, step = 1 }";
    let dir = TestDir::with_study(&format!("{HEAD}battles = 4\n[sweep]\n{sweep}"));
    dir.ok(&["run", "study.toml", "--out=out"]);
    let page = dir.read("out/report.html");
    assert!(page.len() < 5_000_000, "{}", page.len());
    // Ten in each of two charts of the result, and seven in each side's chart of points.
    assert_eq!(page.matches("<span class=\"label\">baseline; ").count(), 2 * 10 + 2 * 7);
    assert_eq!(page.matches("style=\"--depth").count(), 500);
    assert!(rows(&page).iter().filter(|row| row.starts_with("baseline; ")).count() >= 2 * 500);
}

#[test]
#[ignore = "slow"]
fn a_damaged_or_foreign_folder_is_refused_by_the_name_of_the_file() {
    let dir = TestDir::with_study(&awkward_study());
    for command in ["run", "compare", "tune"] {
        dir.ok(&[command, "study.toml", "--out", command, "--battles=30"]);
    }
    dir.ok(&[
        "sensitivity",
        "study.toml",
        "--out=sensitivity",
        "--battles=30",
        "--only=scenario",
        "--only=purchase",
    ]);
    let files = "run/manifest.json run/story.json run/win_rates.csv run/endings.csv run/attrition.csv run/morale_curves.csv run/staff_points.csv \
                 run/measures.csv compare/matchups.csv compare/standings.csv compare/verdicts.csv compare/spending.csv tune/goals.csv \
                 sensitivity/sensitivity.csv sensitivity/purchases.csv";
    for file in files.split(' ') {
        let ((folder, name), whole) = (file.split_once('/').unwrap(), dir.read(file));
        let (page, lines) = (dir.read(&format!("{folder}/report.html")), whole.lines().count());
        let first_half = whole.lines().take(lines / 2).map(|line| format!("{line}\n")).collect();
        for damage in [String::new(), first_half, whole.replace(',', ";")] {
            dir.write(file, damage);
            dir.refused(&["report", folder], &[name]);
        }
        fs::remove_file(dir.path(file)).unwrap();
        dir.refused(&["report", folder], &[name]);
        assert!(dir.read(&format!("{folder}/report.html")) == page);
        dir.write(file, whole);
    }
    dir.write("run/win_rates.csv", dir.read("run/win_rates.csv").replacen(",30,", ",thirty,", 1));
    dir.refused(&["report", "run"], &["win_rates.csv", "`battles` on line 2 is not a number"]);
    dir.write("other/manifest.json", "{ \"name\": \"a web app\" }");
    dir.refused(&["report", "other"], &["manifest.json", "not sandtable's"]);
    dir.refused(
        &["report", "compare", "--against=tune"],
        &["manifest.json", "two folders of `run`"],
    );
    dir.write("mine/report.html", "my own");
    dir.refused(&["run", "study.toml", "--out=mine"], &["report.html", "would be lost"]);
    dir.write("tune/report.html", "my own");
    dir.refused(&["report", "tune"], &["report.html", "would be lost"]);
    dir.refused(
        &["tune", "study.toml", "--out=tune", "--no-report"],
        &["report.html", "would be lost"],
    );
}

#[test]
fn a_list_that_is_moved_is_told_by_its_mean() {
    let dir = TestDir::new();
    dir.ok(&[
        "sensitivity",
        "crossroads",
        "--only=rules.roster.stock",
        "--battles=20",
        "--out=out",
    ]);
    let page = dir.read("out/report.html");
    assert!(page.contains("roster: stock <small class=\"key\">rules.roster.stock</small>, mean 18.20 to 20.80 (ruling)"));
    assert!(!page.contains("other cards"));
}

#[test]
fn the_mean_of_one_battle_is_shown_though_its_range_has_no_end() {
    let dir = TestDir::with_study(HEAD);
    dir.ok(&["run", "study.toml", "--battles=1", "--out=out"]);
    let measures = dir.table("out/measures.csv");
    let changes = measures.row(&[("measure", "lead_changes")]);
    assert_eq!(changes.text("high"), "");
    let shown =
        format!("lead changes|{:.2} (too few battles for a range)", changes.number("value"));
    assert!(rows(&dir.read("out/report.html")).contains(&shown), "{shown}");
}

#[test]
fn a_side_whose_name_ends_in_s_takes_only_an_apostrophe() {
    let dir = TestDir::with_study(&super::background::DUEL.replace("union", "raiders"));
    let printed = dir.ok(&["run", "study.toml", "--battles=200", "--out=out"]);
    let page = dir.read("out/report.html");
    assert!(page.contains("The change in raiders' score") && page.contains("Where raiders' "));
    assert!(page.contains("Where confederate's "));
    assert!(!printed.contains("raiders's") && !page.contains("raiders's"));
}
