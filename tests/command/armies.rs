//! Counts, brigades, and units that are given no place.

use serde_json::Value;

use super::sheets::samples;
use super::*;

fn units(dir: &TestDir, arguments: &[&str]) -> Vec<Value> {
    let mut all =
        events(&dir.ok(&[&["replay", "--battle=1", "--format=jsonl"], arguments].concat()));
    all.retain(|event| event["event"] == "unit");
    all
}

fn find<'a>(units: &'a [Value], name: &str) -> &'a Value {
    units
        .iter()
        .find(|unit| unit["unit"] == name)
        .unwrap_or_else(|| panic!("no {name} in {units:?}"))
}

fn place(unit: &Value) -> [f64; 2] {
    let at = unit["at"].get("from").unwrap_or(&unit["at"]);
    [0, 1].map(|axis| at[axis].as_f64().unwrap())
}

#[test]
fn a_count_is_so_many_rows_and_a_brigade_fills_in_what_they_leave_out() {
    let dir = samples();
    let short = dir.ok(&["replay", "ford.toml", "--battle=1"]);
    dir.write(
        "army.csv",
        "side,brigade,name,arm,figures,morale,x,y,limbered,arrives,take
        union,Hale,7th Maine,,10,80,30.5,38,,,Ford
        union,Hale,Zouaves d'Orléans,,8,90,36,38,,,Ford
        union,Hale,Battery A,artillery,,,42,40.25,true,,Ford
        union,Horse,Dragoons 1,cavalry,6,70,,,,2,
        union,Horse,Dragoons 2,cavalry,6,70,,,,2,
        confederate,Pryor,3rd Texas,,10,85,34,12,,,Ford
        confederate,Pryor,Militia 1,,7,60,40,12,,,Ford
        confederate,Pryor,Militia 2,,7,60,44,12,,,Ford
        confederate,Pryor,Battery B,artillery,,,28,9.5,,,Ford
        confederate,Reserve,Reserve 1,,,75,,,,3,
        confederate,Reserve,Reserve 2,,,75,,,,3,",
    );
    dir.write("long.toml", dir.read("ford.toml").replace("brigades =", "# "));
    assert_eq!(dir.ok(&["replay", "long.toml", BASELINE_ONLY, "--battle=1"]), short);
}

#[test]
fn a_path_picks_a_counted_row_or_one_of_its_units() {
    let dir = samples();
    let figures = |edit| {
        let all = units(&dir, &["ford.toml", BASELINE_ONLY, edit]);
        ["confederate/Militia 1", "confederate/Militia 2"]
            .map(|name| find(&all, name)["figures"].as_i64().unwrap())
    };
    assert_eq!(figures("--set=scenario.units.Militia.figures=3"), [3, 3]);
    assert_eq!(figures("--set=scenario.units.Militia 2.figures=3"), [7, 3]);
    let count = |arguments: &[&str]| units(&dir, &[&["ford.toml"], arguments].concat()).len();
    assert_eq!(
        [
            count(&[]),
            count(&["--variant=one more regiment"]),
            count(&["--set=scenario.brigades.Reserve.count=0"])
        ],
        [11, 12, 9]
    );
}

#[test]
fn a_slip_between_the_two_lists_is_not_silent() {
    let dir = samples();
    let warned = |edit, words| {
        let ran = dir.attempt(&["check", "ford.toml", edit]);
        assert!(ran.code == 0 && ran.err.contains(words), "{}", ran.err);
    };
    warned("--set=scenario.units.Dragoons.brigade=Hors", "did you mean `Horse`?");
    warned("--set=scenario.units.Dragoons.brigade=Hale", "has no units");
    dir.write("army.csv", dir.read("army.csv").replace("Hale,Battery", ",Battery"));
    warned("--quiet", "an empty cell does not repeat the one above");
    dir.refused(
        &["check", "ford.toml", "--set=scenario.brigades.Horse.name=Hale"],
        &["listed twice"],
    );
    dir.refused(
        &["check", "ford.toml", "--set=scenario.units.Dragoons.beside=Nobody"],
        &["not a known earlier unit"],
    );
}

#[test]
fn like_armies_with_no_places_mirror_each_other_in_their_zones_and_on_firm_ground() {
    for (edges, axis, depth) in [(["south", "north"], 1, 48.0), (["west", "east"], 0, 60.0)] {
        for count in [1, 4, 16] {
            let army = |side| {
                format!(
                    "{{ side = '{side}', name = 'A', count = {count} }}, {{ side = '{side}', name = 'B', count = {count} }}"
                )
            };
            let dir = TestDir::with_study(&format!(
                "system = 'staff-points'\nrules.terrain.lake.movement = 0\n[scenario]\nturns = 1\ntable = {{ width = 60, depth = 48 }}
                sides = [{{ name = 'a', edge = '{}' }}, {{ name = 'b', edge = '{}' }}]
                terrain = [{{ name = 'Lake', kind = 'lake', x = 27, y = 0, width = 6, depth = 48 }}]
                brigades = [{}, {}]", edges[0], edges[1], army("a"), army("b")
            ));
            let places: Vec<_> = units(&dir, &["study.toml"]).iter().map(place).collect();
            let (near, far) = places.split_at(2 * count);
            assert_eq!(far.len(), 2 * count);
            for (unit, (own, twin)) in near.iter().zip(far).enumerate() {
                assert!(own[axis] <= depth / 3.0 && !(27.0..=33.0).contains(&own[0]), "{own:?}");
                assert_eq!([twin[axis], twin[1 - axis]], [depth - own[axis], own[1 - axis]]);
                assert!(
                    near[..unit]
                        .iter()
                        .all(|other| (own[0] - other[0]).hypot(own[1] - other[1]) > 3.0)
                );
            }
        }
    }
}

#[test]
fn regiments_and_ships_are_deployed_on_a_grid() {
    let dir = samples();
    let brigades = "--set=scenario.brigades=[{side='red',name='A',count=3},{side='red',name='B',count=3},{side='blue',name='C',count=6}]";
    dir.write(
        "green.toml",
        "system = 'deadly-divisor'\nscenario = { base = 'village-green', units = [] }",
    );
    let ran = dir.attempt(&["check", "green.toml", brigades]);
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (0, ""),
        "none overlaps, or is out of touch with its brigade"
    );
    let columns: Vec<_> =
        units(&dir, &["green.toml", brigades]).iter().map(|unit| place(unit)[0]).collect();
    assert!(
        columns[..6].iter().all(|&x| x <= 12.0) && columns[6..].iter().all(|&x| x >= 25.0),
        "{columns:?}"
    );

    let ships = units(&dir, &["patrol.toml"]);
    let at = |name| place(find(&ships, name));
    assert_eq!([at("convoy/Trader 1")[0], at("convoy/Escort 1")[0]], [1.0, 2.0]);
    assert_eq!(
        [at("raiders/Wolf 1"), at("raiders/Wolf 2"), at("raiders/Wolf 3")],
        [[11.0, 6.0], [11.0, 7.0], [11.0, 5.0]]
    );
    dir.refused(
        &["check", "patrol.toml", "--set=scenario.units.Escort.count=50"],
        &["fleet.csv:3:", "no room", "third of the table"],
    );
}

#[test]
fn check_draws_the_map_and_replaces_no_file_of_the_designers() {
    let dir = samples();
    for _ in 0..2 {
        assert!(
            dir.ok(&["check", "ford.toml", "--map=map.html"])
                .contains("Militia 2 (Pryor): infantry")
        );
    }
    assert!(
        ["<svg", "Dragoons 2", "Pine Wood"].iter().all(|part| dir.read("map.html").contains(part))
    );
    dir.refused(&["check", "ford.toml", "--map=army.csv"], &["would be lost"]);
    dir.refused(&["check", "ford.toml", "--map=maps/ford.html"], &["no folder"]);
}

#[test]
fn check_warns_of_a_setting_that_does_nothing_here() {
    let warnings = |lines: &str| {
        TestDir::with_study(&format!("{HEAD}{lines}")).attempt(&["check", "study.toml"]).err
    };
    let rally = "rules.costs.rally = 3\n";
    let idle = warnings(rally);
    assert!(
        idle.contains("`costs.rally` does nothing here: `morale.needs_rally` is off")
            && idle.contains("study.toml:3:"),
        "{idle}"
    );
    assert_eq!(
        warnings(&format!("{rally}[[variants]]\nname = 'v'\nrules.morale.needs_rally = true")),
        ""
    );
    assert!(warnings("rules_for.confederate.cavalry.figures = 3").contains("does nothing here"));
    assert_eq!(warnings("rules.cavalry.figures = 3"), "");
    assert!(
        warnings("[[variants]]\nname = 'v'\nrules.costs.charge = 2")
            .contains("the same game as the baseline")
    );
}
