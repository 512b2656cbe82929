//! The Staff Points rulebook against release 0.1, and against what should change nothing.

use super::*;

#[test]
#[ignore = "slow"]
fn players_with_no_freedom_count_what_release_0_1_did() {
    let (dir, study) = (TestDir::new(), repository("tests/reference/no-freedom.toml"));
    dir.ok(&["run", study.to_str().unwrap(), "--no-report", "--out=out"]);
    let reference = Table::parse(&fs::read_to_string(study.with_extension("csv")).unwrap());
    let (now, error) = (dir.table("out/measures.csv"), |row: &Row| {
        (row.number("high") - row.number("low")) / 2.0 / 1.96
    });
    assert_eq!(reference.0.len(), 416);
    for then in &reference.0 {
        let now = now.row(&["variant", "measure"].map(|heading| (heading, then.text(heading))));
        let gap = (now.number("value") - then.number("value")).abs();
        assert!(gap <= 4.5 * error(now).hypot(error(then)), "{now:?}\n{then:?}");
    }
}

/// The first side's score under each variant of a study.
fn scores(dir: &TestDir, arguments: &[&str]) -> Vec<f64> {
    dir.ok(&[&["run", "--no-report", "--out=out"], arguments].concat());
    dir.table("out/win_rates.csv").0.iter().step_by(2).map(|row| row.number("score")).collect()
}

#[test]
#[ignore = "slow"]
fn the_order_of_objectives_and_a_cap_that_is_never_reached_change_no_score() {
    let (dir, case) =
        (TestDir::new(), |name| format!("{}/{name}", repository("tests/cases").display()));
    let mirrored = scores(&dir, &[&case("objective-order.toml"), "--battles=40000"]);
    assert!(mirrored.iter().all(|score| (score - 0.5).abs() <= 0.015), "{mirrored:?}");
    let hill = scores(&dir, &[&case("objective-order-bilbo.toml"), "--battles=3000"]);
    assert!((hill[0] - hill[1]).abs() <= 0.015, "{hill:?}");
    let capped = scores(&dir, &[&case("idle-cap.toml"), "--battles=3000"]);
    assert_eq!(capped[0], capped[1]);
}

/// Bilbo's Hill, and a variant with a third objective for each of the `values`.
fn with_a_farm(values: &[u32]) -> TestDir {
    let variant = |value| {
        format!(
            "[[variants]]\nname = 'worth {value}'\nscenario.objectives = [
              {{ name = 'Farm', x = 80, y = 35, radius = 6, value = {value} }},
              {{ name = 'Hill', x = 41, y = 26, radius = 6, value = 15, owner = 'confederate' }},
              {{ name = 'Headquarters', x = 50, y = 11, radius = 6, value = 15, owner = 'confederate' }},
            ]\n"
        )
    };
    TestDir::with_study(&format!("{HEAD}{}", String::from_iter(values.iter().map(variant))))
}

#[test]
fn an_objective_that_is_worth_nothing_changes_no_battle() {
    let both =
        scores(&with_a_farm(&[0]), &["study.toml", "--battles=300", "--practice=50", "--pairs=4"]);
    assert_eq!(both[0], both[1]);
}

#[test]
#[ignore = "slow"]
fn an_objective_that_is_worth_one_point_moves_the_score_little() {
    let both = scores(&with_a_farm(&[1]), &["study.toml", "--battles=4000", "--practice=0"]);
    assert!((both[0] - both[1]).abs() <= 0.04, "{both:?}");
}

#[test]
#[ignore = "slow"]
fn the_order_of_units_changes_no_score() {
    let scenario = fs::read_to_string(repository("configs/scenarios/bilbos-hill.toml")).unwrap();
    let units: Vec<_> = scenario.lines().filter(|line| line.contains("{ side =")).rev().collect();
    let dir = TestDir::with_study(&format!(
        "{HEAD}[[variants]]\nname = 'reversed'\nscenario.units = [{}]",
        units.concat()
    ));
    let both = scores(&dir, &["study.toml", "--battles=3000"]);
    assert!((both[0] - both[1]).abs() <= 0.015, "{both:?}");
}

#[test]
fn doubling_every_victory_point_changes_no_battle() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}[[variants]]\nname = 'doubled'\nrules.victory = {{ infantry = 2, cavalry = 4, artillery = 10 }}\n\
         scenario.objectives = {{ Hill.value = 30, Headquarters.value = 30 }}"
    ));
    let both = scores(&dir, &["study.toml", "--battles=300"]);
    assert_eq!(both[0], both[1]);
}

#[test]
#[ignore = "slow"]
fn a_trifle_for_cover_moves_the_score_by_a_trifle() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}variants = [{{ name = 'both', rules.fire.cover = -1 }}, {{ name = 'one', rules_for.confederate.fire.cover = -1 }}]"
    ));
    let all = scores(&dir, &["study.toml", "--battles=4000"]);
    assert!(all.iter().all(|own| (own - all[0]).abs() <= 0.025), "{all:?}");
}
