//! `price`, on games whose fair prices are known.

use super::background::Running;
use super::*;

/// Every figure shoots once a turn at a unit that its player picks, and one hit removes a figure.
const VOLLEYS: &str = r#"rulebook 1
system "volleys"
ground none
turns 30
troops:
  troop   | price | size | skill
  line    | 10    | 10   | 10
  twins   | 10    | 10   | 10
  guards  | 10    | 10   | 40
  militia | 10    | 10   | 5
sheet:
  figures = unit.size
endings:
  ending | in_words
  last   | "the last side standing"
turn:
  for each side: play fire
phase fire for side:
  for each unit of side:
    unit must choose target:
      option fire:
        target where target.figures > 0
        take min(target.figures, unit.figures d100 needing unit.skill or less) from target.figures
        if target.figures is 0: remove target as "destroyed"
  if side.enemy.on_table is 0: side wins by "last"
"#;

const STUDY: &str = r#"
system = "volleys.rules"
battles = 3000
players = { red = "random", blue = "random" }
scenario.units = [{ side = "red", name = "A" }, { side = "blue", name = "B" }]
"#;

fn volleys() -> TestDir {
    let dir = TestDir::with_study(STUDY);
    dir.write("volleys.rules", VOLLEYS);
    dir
}

#[test]
#[ignore = "slow"]
fn twins_cost_the_same_a_better_type_costs_more_and_fresh_armies_are_even() {
    let dir = volleys();
    let printed = unwrapped(&dir.ok(&["price", "study.toml", "--out=out"]));
    let prices = dir.table("out/prices.csv");
    let [line, twins, guards, militia] = ["line", "twins", "guards", "militia"]
        .map(|item| prices.row(&[("kind", "troop"), ("item", item)]));
    let reach = |row: &Row| row.number("price_high") - row.number("price");
    assert!(
        (line.number("price") - twins.number("price")).abs() < reach(line) + reach(twins),
        "{line:?} {twins:?}"
    );
    assert!(reach(line) < 0.5, "{line:?}");
    assert!(
        militia.number("price_high") < line.number("price_low")
            && line.number("price_high") < guards.number("price_low")
    );
    // By Lanchester's square law, four times the fire is worth twice the men.
    assert!((1.7..2.4).contains(&(guards.number("price") / line.number("price"))), "{guards:?}");
    assert_eq!([guards, militia].map(|row| row.text("judgement")), ["too cheap", "too dear"]);
    assert!((prices.sum("price", &[]) - 40.0).abs() < 1e-6);
    assert!(printed.contains("Too cheap: guards (costs 10, worth"), "{printed}");
    for row in dir.table("out/troop_matchups.csv").rows(&[("against", "")]) {
        assert!((0.45..=0.55).contains(&row.number("score")), "{row:?}");
    }

    dir.write("priced.toml", format!("house_rules = [\"out/troops.csv\"]{STUDY}"));
    dir.ok(&["price", "priced.toml", "--battles=1", "--out=again"]);
    let again = dir.table("again/prices.csv");
    assert_eq!(again.row(&[("item", "guards")]).text("listed"), guards.text("rounded"));
}

#[test]
#[ignore = "slow"]
fn a_type_whose_worth_turns_on_the_enemy_is_named() {
    let dir = volleys();
    let counter = "needing (60 if unit.troop is \"twins\" and target.troop is \"guards\" else unit.skill) or less";
    dir.write(
        "volleys.rules",
        dir.read("volleys.rules").replace("needing unit.skill or less", counter),
    );
    let printed = unwrapped(&dir.ok(&["price", "study.toml", "--out=out"]));
    let told = printed.split_once("No one price is fair against every enemy.").expect(&printed).1;
    assert!(
        told.split_once("on twins scores ").unwrap().1[2..].starts_with("% against guards"),
        "{told}"
    );
}

#[test]
#[ignore = "slow"]
fn any_threads_and_a_resumed_run_give_the_same_bytes_and_every_battle_replays() {
    let (dir, command) =
        (TestDir::new(), ["price", "fifteen-hits", "--battles=100", "--practice=16", "--pairs=4"]);
    dir.ok_on_any_threads(&command);
    let mut stopped = Running::start(
        &mut dir.command(&[&command[..], &["--out=resumed", "--threads=1"]].concat()),
    );
    stopped.until(|| dir.path("resumed/checkpoint.bin").exists());
    drop(stopped);
    dir.ok(&[&command[..], &["--out=resumed", "--resume"]].concat());
    dir.assert_same_files("out", "resumed");
    dir.ok(&["price", "out", "--practice=16", "--out=repeated"]);
    dir.assert_same_files("out", "repeated");

    let armies = dir.table("out/armies.csv");
    let row = armies
        .0
        .iter()
        .skip(5)
        .find(|row| (0.2..0.8).contains(&row.number("score_as_second")))
        .unwrap();
    let half_points = |battle: u64| match &*dir.winner(&[
        "out",
        "--variant=mixed armies",
        "--practice=16",
        &format!("--battle={battle}"),
    ]) {
        "blue" => 2.0,
        "draw" => 1.0,
        _ => 0.0,
    };
    let first = row.number("battle_as_second") as u64;
    assert_close(
        (first..first + 32).map(half_points).sum::<f64>() / 64.0,
        row.number("score_as_second"),
    );
    dir.refused(
        &["replay", "out", "--variant=mixed armies", "--practice=16", "--battle=999999"],
        &["fought no battle"],
    );
}

/// Each side gets three points a turn, and the higher score wins. A small gain is 1 and a large one 3.
const MARKET: &str = r#"rulebook 1
system "market"
ground none
turns 4
stated income = 3 (0 to 100) "Points a turn."
stated costs.small = 1 (0 to 1000) "A price."
stated costs.large = 1 (0 to 1000) "A price."
stated costs.useless = 50 (0 to 1000) "A price."
points "point" in "points.csv"
purchases:
  purchase | price         | called | brings
  small    | costs.small   | "less" | "gains"
  large    | costs.large   | "more" | "gains"
  useless  | costs.useless | "none" | "gains"
grant 1 "point a turn", "points a turn": income
endings:
  ending | in_words
  ahead  | "ahead"
turn:
  for each side: play buying
  play counting
phase buying for side:
  side receives income
  add d(30) to side.score
  side must buy large:
    add 3 to side.score
  repeat 10 times:
    side must buy small:
      add 1 to side.score
  side must buy useless:
    add 0 to side.score
phase counting:
  for each side where battle.turn is battle.turns and side.score > side.enemy.score:
    side wins by "ahead"
"#;

#[test]
#[ignore = "slow"]
fn a_purchase_is_priced_by_what_it_brings() {
    let dir = TestDir::with_study("system = \"market.rules\"\nbattles = 200_000");
    dir.write("market.rules", MARKET);
    let printed = unwrapped(&dir.ok(&["price", "study.toml", "--out=out"]));
    // A turn's three points bring 3 + 1 + 1, so the average point brings five thirds.
    let prices = dir.table("out/prices.csv");
    for (item, worth, judgement) in [("small", 0.6, "fair"), ("large", 1.8, "too cheap")] {
        let row = prices.row(&[("kind", "purchase"), ("item", item)]);
        assert!((row.number("price") - worth).abs() < 0.08, "{row:?}");
        assert_eq!(row.text("judgement"), judgement);
    }
    assert_eq!(prices.row(&[("item", "useless")]).text("judgement"), "too dear");
    assert!(printed.contains("that it can be paid for: small and large."), "{printed}");
    assert!(printed.contains("under one battle in four: useless."), "{printed}");
}

#[test]
fn a_purchase_is_forbidden_even_if_its_highest_price_can_be_paid() {
    let dir = TestDir::with_study("system = \"market.rules\"\nbattles = 100");
    dir.write("market.rules", MARKET.replace("large = 1 (0 to 1000)", "large = 1 (0 to 2)"));
    dir.ok(&["price", "study.toml", "--out=out"]);
    let bought = |variant: &str| {
        dir.ok(&["replay", "out", "--battle=1", "--variant", variant]).matches("for more").count()
    };
    assert_eq!([bought("baseline"), bought("red without large")], [8, 4]);
    dir.refused(&["run", "study.toml", "--set=rules.costs.large=3"], &["0 to 2"]);
}

#[test]
fn a_purchase_that_cannot_be_forbidden_is_named_and_its_points_are_counted() {
    let dir = TestDir::with_study("system = \"market.rules\"\nbattles = 100");
    dir.write("market.rules", MARKET.replace("| costs.small  ", "| 1 x costs.small"));
    let printed = unwrapped(&dir.ok(&["price", "study.toml", "--out=out"]));
    assert!(printed.contains("no `ban` line by which to forbid them: small."), "{printed}");
    let worth = dir.table("out/purchase_worth.csv");
    let share = worth.row(&[("purchase", "large")]).number("share_of_points");
    assert!((share - 1.0 / 3.0).abs() < 1e-6, "{share}");
}

#[test]
#[ignore = "slow"]
fn every_system_can_be_priced_and_one_with_nothing_to_price_is_refused() {
    let dir = TestDir::new();
    for (_, study) in SYSTEMS.into_iter().chain([("", "awi-hex"), ("", "approaches")]) {
        dir.ok(&["price", study, "--battles=16", "--out", study]);
        let prices = dir.table(&format!("{study}/prices.csv"));
        assert!(
            prices.rows(&[("kind", "troop"), ("judgement", "not listed")]).len() >= 2,
            "{study}"
        );
    }
    dir.refused(&["price", "sorted-dice"], &["nothing to price"]);
    dir.refused(&["price", "book-of-war", "--only=purchases"], &["no purchase on sale"]);
    dir.refused(&["price", "book-of-war", "--shard=1/2"], &["cannot be cut into shards"]);
    dir.refused(&["price", "book-of-war", "--battles=1000000"], &["at most --battles 160000"]);
}
