//! The four games that ship as rulebooks alone.

use super::*;

/// Each with its sides.
const WITH_CHOICES: [(&str, [&str; 2]); 3] = [
    ("fifteen-hits", ["red", "blue"]),
    ("awi-hex", ["british", "american"]),
    ("book-of-war", ["red", "blue"]),
];

#[test]
fn sorted_dice_gives_osbornes_chances_sampled_and_exact() {
    let dir = TestDir::new();
    dir.ok(&["run", "sorted-dice", "--out=out"]);
    let rates = dir.table("out/win_rates.csv");
    for (attackers, defenders, chance) in
        [(1, 1, 0.417), (3, 3, 0.470), (5, 3, 0.769), (10, 6, 0.861), (10, 10, 0.568)]
    {
        let [attacking, defending] =
            [format!("attacking={attackers}"), format!("defending={defenders}")];
        let odds = Table::parse(&dir.ok(&[
            "odds",
            "sorted-dice",
            "battle",
            &attacking,
            &defending,
            "--csv",
        ]));
        let exact = odds.row(&[("outcome", "attacker")]).number("probability");
        assert!((exact - chance).abs() < 0.0005, "{attackers} against {defenders}: {exact}");
        let variant = if defenders == 10 {
            "baseline".to_owned()
        } else {
            format!("{attackers} against {defenders}")
        };
        let row = rates.row(&[("variant", &variant), ("side", "attacker")]);
        let error = (exact * (1.0 - exact) / row.number("battles")).sqrt();
        assert!((row.number("win_rate") - exact).abs() < 4.0 * error, "{row:?}");
    }
}

#[test]
fn a_game_with_no_map_morale_or_points_is_told_without_them() {
    let dir = TestDir::new();
    let told = dir.ok(&["run", "sorted-dice", "--battles=2000", "--out=out"])
        + &dir.ok(&["replay", "out", "--battle=1"]);
    for word in ["morale", "in hand", "victory point", "inches", "unit", "practice"] {
        assert!(!told.contains(word), "{word} in {told}");
    }
    let page = dir.read("out/report.html");
    assert!(page.contains("mapless") && !page.contains("Attrition of"));
    assert!(dir.results_in("out").iter().all(|name| !name.ends_with("_points.csv")));
    dir.refused(&["check", "sorted-dice", "--map=map.html"], &["has no map"]);
}

#[test]
fn fifteen_hits_fits_on_a_page() {
    assert!(TestDir::new().ok(&["rulebook", "fifteen-hits"]).lines().count() <= 80);
}

#[test]
fn exact_odds_agree_with_sums_done_by_hand() {
    for (question, outcome, chance) in [
        // It would have to lose a hundred rounds running.
        ("sorted-dice battle attacking=100 defending=1", "attacker", 1.0),
        // A 1 or a 2.
        ("fifteen-hits fire firer=skirmishers cover=true", "0", 2.0 / 6.0),
        ("fifteen-hits fire firer=skirmishers cover=true", "2", 2.0 / 6.0),
        ("awi-hex fire firer=guns hexes=3 cover=true", "2", 0.20 / 6.0),
        // With 1 more, it needs to beat the other die by 2.
        ("awi-hex melee attacker=heavy_horse defender=line", "2", 10.0 / 36.0),
        // Five figures roll two dice each, for 4 or more.
        ("book-of-war melee attacker=heavy_horse target=light_foot", "0", 0.5_f64.powi(10)),
        ("book-of-war shooting firer=crossbows target=heavy_foot long=true", "0", 1.0),
        // 2d6 + 1 + 2 is under 9 on 5 or less.
        ("book-of-war morale unit=light_foot survivors=7 losses=3", "routs", 10.0 / 36.0),
    ] {
        let odds = TestDir::new()
            .ok(&Vec::from_iter(["odds", "--csv"].into_iter().chain(question.split(' '))));
        assert_close(
            Table::parse(&odds).row(&[("outcome", outcome)]).number("probability"),
            chance,
        );
    }
}

/// The lower of its win rates from the two seats.
fn against_random(study: &str, [first, second]: [&str; 2], edit: impl Fn(&TestDir)) -> f64 {
    let dir = TestDir::with_study(&format!(
        "{study}\nbattles = 1000\nvariants = [{{ name = '{first}', players.{second}.tactics = 'random' }}, \
         {{ name = '{second}', players.{first}.tactics = 'random' }}]"
    ));
    edit(&dir);
    dir.ok(&["run", "study.toml", "--out=out"]);
    let rates = dir.table("out/win_rates.csv");
    [first, second]
        .map(|side| rates.row(&[("variant", side), ("side", side)]).number("win_rate"))
        .into_iter()
        .fold(1.0, f64::min)
}

#[test]
#[ignore = "slow"]
fn each_shipped_player_beats_random_play_nineteen_times_in_twenty() {
    for (game, sides) in WITH_CHOICES {
        let rate = against_random(&format!("base = '{game}'"), sides, |_| {});
        assert!(rate >= 0.95, "{game}: {rate}");
    }
}

#[test]
fn the_armies_of_book_of_war_fight_even_if_one_starts_ahead_on_points() {
    let dir = TestDir::with_study(
        "base = 'book-of-war'\nvariants = []\nscenario.units.Longbows = { arm = 'archers', figures = 13 }",
    );
    dir.ok(&["run", "study.toml", "--battles=200", "--no-report", "--out=out"]);
    assert!(dir.table("out/endings.csv").sum("battles", &[("reason", "last-standing")]) > 180.0);
}

#[test]
#[ignore = "slow"]
fn a_player_that_practises_a_new_game_beats_random_play_nineteen_times_in_twenty() {
    let study = "system = 'new.rules'\npractice = 2000\npairs = 4";
    let rate =
        against_random(&format!("{study}\nscenario = 'the-hill.toml'"), WITH_CHOICES[0].1, |dir| {
            let names =
                ["fifteen-hits", "orders", "volley", "shock", "wound", "pace", "range", "is_at"];
            let rename = |text: String, name: &str| text.replace(name, &format!("own_{name}"));
            dir.write(
                "new.rules",
                names.into_iter().fold(dir.ok(&["rulebook", "fifteen-hits"]), rename),
            );
            dir.write(
                "the-hill.toml",
                fs::read(repository("configs/scenarios/the-hill.toml")).unwrap(),
            );
            let warning = dir.attempt(&["check", "study.toml", "--practice=0"]).err;
            assert!(warning.contains("has not learnt"), "{warning}");
        });
    assert!(rate >= 0.95, "{rate}");
}

#[test]
#[ignore = "slow"]
fn each_game_gives_the_same_bytes_on_any_threads_and_replays_from_its_folder() {
    for (game, _) in WITH_CHOICES {
        let dir = TestDir::new();
        dir.ok_on_any_threads(&["run", game, "--battles=200", "--battles-csv"]);
        for row in dir.table("out/battles.csv").0.iter().step_by(97) {
            let arguments =
                ["out", "--battle", row.text("battle"), "--variant", row.text("variant")];
            assert_eq!(dir.winner(&arguments), row.text("winner"), "{game}: {row:?}");
        }
        assert!(dir.read("out/report.html").contains("class=\"map"), "{game}");
    }
}
