//! What a scenario can say under a rulebook: zones, rolls to arrive, breaking off, polygons and grids.

use serde_json::{Value, json};

use super::*;

const TWO_LINES: &str = "system = 'fifteen-hits'\nbattles = 4000\n[scenario]\ntable = { width = 36, depth = 36 }\n\
    sides = [{ name = 'red', edge = 'south' }, { name = 'blue', edge = 'north' }]\n\
    objectives = [{ name = 'Farm', x = 18, y = 18, radius = 4, value = 1 }]\n\
    units = [{ side = 'red', name = 'R', count = 4 }, { side = 'blue', name = 'B', count = 4 }]";

fn replay(dir: &TestDir, battle: u32, edits: &[&str]) -> Vec<Value> {
    let battle = battle.to_string();
    let sets = edits.iter().flat_map(|edit| ["--set", edit]);
    events(&dir.ok(&Vec::from_iter(
        ["replay", "study.toml", "--format=jsonl", "--battle", &battle].into_iter().chain(sets),
    )))
}

fn all<'e>(events: &'e [Value], kind: &'e str) -> impl Iterator<Item = &'e Value> {
    events.iter().filter(move |own| own["event"] == kind)
}

fn place(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

#[test]
fn reinforcements_arrive_as_often_as_their_die_says_and_a_brigade_comes_together() {
    let dir = TestDir::with_study(
        "system = 'count.rules'\nbattles = 20000\nscenario.units = [{ side = 'red', name = 'R' }, { side = 'blue', name = 'B' }, \
         { side = 'blue', brigade = 'Late', name = 'L', count = 2, arrives = 2, arrives_on = 5 }]",
    );
    dir.write(
        "count.rules",
        "rulebook 1\nsystem \"count\"\nground none\nsides red, blue\nturns 3\ntroops:\n  troop | size\n  foot | 1\nturn: play go\nphase go:\n  \
         if blue.on_table is 2: red wins by \"time\"\n  if blue.on_table is 3: blue wins by \"time\"",
    );
    dir.ok(&["run", "study.toml", "--out=out"]);
    let rates = dir.table("out/win_rates.csv");
    assert_eq!(rates.row(&[("side", "red")]).number("wins"), 0.0);
    assert!((rates.row(&[("side", "blue")]).number("win_rate") - 5.0 / 9.0).abs() < 0.015);
}

#[test]
fn a_side_breaks_off_in_the_turn_that_it_has_lost_its_share() {
    let (dir, mut broke) = (TestDir::with_study(TWO_LINES), 0);
    for battle in 1..=12 {
        let events =
            replay(&dir, battle, &["scenario.sides.red.breaks_at=0.3", "scenario.units.B.count=6"]);
        let is_lost = |own: &&Value| {
            own["event"] == "removed" && own["unit"].as_str().unwrap().starts_with("red/")
        };
        let second = events.iter().enumerate().filter(|(_, own)| is_lost(own)).nth(1);
        let result = events.last().unwrap();
        assert!(
            second.is_none_or(|(at, _)| all(&events[at..], "turn").count() == 0),
            "battle {battle}"
        );
        assert!(
            result["reason"] != "broke-off" || (second.is_some() && result["winner"] == "blue")
        );
        broke += u32::from(result["reason"] == "broke-off");
    }
    assert!(broke > 0);
}

#[test]
fn players_deploy_in_their_zones_and_nowhere_else() {
    let dir = TestDir::with_study(TWO_LINES);
    let zones = [
        "scenario.sides.red.zone=9",
        "scenario.sides.blue.zone={ x = 0, y = 20, width = 10, depth = 16 }",
        "players.red.tactics=random",
    ];
    let mut chosen = 0;
    for battle in 1..=5 {
        let events = replay(&dir, battle, &zones);
        let starts = all(&events, "unit").map(|own| (own, &own["at"]));
        for (own, at) in starts.chain(all(&events, "deployment").map(|own| (own, &own["to"]))) {
            let [x, y] = place(at);
            assert!(
                if own["unit"].as_str().unwrap().starts_with("red/") {
                    y <= 9.0
                } else {
                    x <= 10.0 && y >= 20.0
                },
                "{own}"
            );
        }
        chosen += all(&events, "deployment").count();
    }
    assert!(chosen > 10);
}

#[test]
fn a_polygon_blocks_sight_where_it_is_and_not_across_its_hollow() {
    let dir = TestDir::with_study(firefight().split("[[variants]]").next().unwrap());
    let fires = |points: &str| {
        let terrain =
            format!("scenario.terrain=[{{ name = 'Wood', kind = 'woods', points = {points} }}]");
        all(&replay(&dir, 1, &[&terrain]), "volley").count() > 0
    };
    assert!(!fires("[[20, 22], [30, 22], [24, 26]]"));
    assert!(fires("'20 10; 28 10; 28 26; 26 26; 26 12; 22 12; 22 26; 20 26'"));
    let tangled = "--set=scenario.terrain=[{ name = 'Bow', kind = 'woods', points = [[0, 0], [4, 4], [4, 0], [0, 5]] }]";
    dir.refused(&["check", "study.toml", tangled], &["crosses itself", "in order"]);
}

#[test]
fn on_hexes_nobody_shares_a_cell_enters_barred_ground_or_ends_a_move_beside_the_enemy() {
    let dir = TestDir::with_study(
        "base = 'awi-hex'\nplayers = { british.tactics = 'random', american.tactics = 'random' }",
    );
    // Every second column lies half a hex further north.
    let steps = |a: [f64; 2], b: [f64; 2]| {
        let north = |[x, y]: [f64; 2]| y + (x - 1.0) % 2.0 / 2.0;
        let east = (a[0] - b[0]).abs();
        east.max((north(a) - north(b)).abs() + east / 2.0)
    };
    for battle in 1..=10 {
        let (mut places, mut arms) = (BTreeMap::new(), BTreeMap::new());
        for event in replay(&dir, battle, &[]) {
            let (kind, unit) = (
                event["event"].as_str().unwrap(),
                event["unit"].as_str().unwrap_or_default().to_owned(),
            );
            match kind {
                "unit" => drop((
                    places.insert(unit.clone(), place(&event["at"])),
                    arms.insert(unit, event["arm"].clone()),
                )),
                "removed" => drop(places.remove(&unit)),
                "move" | "charge" | "fall_back" => {
                    let (from, to) = (places.remove(&unit).unwrap(), place(&event["to"]));
                    let is_mounted = arms[&unit] == "light_horse";
                    assert!(steps(from, to) <= if is_mounted { 2.0 } else { 1.0 }, "{event}");
                    assert!(
                        arms[&unit] == "lights" || ![[1.0, 4.0], [6.0, 3.0]].contains(&to),
                        "{event}"
                    );
                    for (other, &at) in &places {
                        let least =
                            if kind == "move" && other[..2] != unit[..2] { 2.0 } else { 1.0 };
                        assert!(steps(at, to) >= least, "{event} and {other}");
                    }
                    places.insert(unit, to);
                }
                _ => {}
            }
        }
        assert_eq!(arms.values().filter(|arm| **arm == json!("line")).count(), 6);
    }
}

#[test]
fn what_a_ground_or_a_game_lacks_is_refused() {
    let dir = TestDir::new();
    for (study, edit, words) in [
        ("awi-hex", "scenario.units.Legion.x=7", ["off the table", "from 1 to 6"]),
        ("awi-hex", "scenario.units.Legion.facing=east", ["can face", "multiple of 60"]),
        ("awi-hex", "scenario.units.Legion.arm=hussars", ["hussars", "light_horse"]),
        ("fifteen-hits", "scenario.sides.red.breaks_at=50", ["breaks_at", "0.5 is half"]),
        ("sorted-dice", "scenario.table={ width = 4, depth = 4 }", ["unknown key", "table"]),
        (
            "sorted-dice",
            "scenario.sides=[{ name = 'a' }, { name = 'b' }]",
            ["not those of sorted-dice", "attacker and defender"],
        ),
    ] {
        dir.refused(&["check", study, "--set", edit], &words);
    }
}

#[test]
fn two_sides_that_break_in_the_last_turn_draw() {
    let dir = TestDir::with_study(
        "system = 'both.rules'\nscenario.sides = [{ name = 'red', breaks_at = 1 }, { name = 'blue', breaks_at = 1 }]\n\
         scenario.units = [{ side = 'red', name = 'R' }, { side = 'blue', name = 'B' }]",
    );
    dir.write(
        "both.rules",
        "rulebook 1\nsystem \"both\"\nground none\nsides red, blue\nturns 1\ntroops:\n  troop | size\n  foot | 1\nturn: play go\nphase go:\n  \
         for each unit: remove unit as \"routed\"\n  red wins by \"time\"",
    );
    let result = replay(&dir, 1, &[]).pop().unwrap();
    assert_eq!((&result["winner"], &result["reason"]), (&json!("draw"), &json!("broke-off")));
}

#[test]
fn a_key_that_no_rule_would_play_is_refused() {
    let dir = TestDir::with_study(TWO_LINES);
    for (edit, reads) in [
        ("scenario.units.R.wait_until=3", "`unit.wait_until`"),
        ("scenario.objectives.Farm.wins_for=red", "`wins_for(objective, side)`"),
    ] {
        dir.refused(&["check", "study.toml", "--set", edit], &["cannot be played", reads]);
    }
    let limbered = ["check", "study.toml", "--set=scenario.units.R={arm='guns',limbered=true}"];
    assert!(dir.attempt(&limbered).err.contains("does not use the units' `limbered`"));
}
