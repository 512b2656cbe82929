//! Scenarios for tests.

use proptest::prelude::*;
use proptest::sample::select;
use sandtable_ground::Point;

use crate::game::Setup;
use crate::input::{Cursor, Group, KeyPath, Node, Source, defaults, merge, parse_toml};

use super::{GeneratorRules, TerrainKinds};

const DUEL: &str = r#"
    [scenario]
    turns = 6
    table = { width = 48, depth = 48 }
    sides = [{ name = "union", edge = "north" }, { name = "confederate", edge = "south" }]
    units = [{ side = "union", name = "99th", x = 24, y = 29 }, { side = "confederate", name = "311th", x = 24, y = 19 }]
    [players]
    union = { tactics = "regular", spending = "balanced" }
    confederate = { tactics = "regular", spending = "balanced" }"#;

fn tree(text: &str) -> Node {
    parse_toml(&Source::new("test", text, "")).unwrap()
}

/// Two regiments ten inches apart, with `changes` to the `scenario`, the `players` or the `rules`.
pub fn with_setup<T>(changes: &str, read: impl FnOnce(&Setup<'_>) -> T) -> T {
    let mut parameters = Vec::new();
    TerrainKinds::describe(&KeyPath::of(["rules", "terrain"]), &mut parameters);
    GeneratorRules::describe(&KeyPath::of(["rules", "generator"]), &mut parameters);
    let mut all = defaults(&parameters);
    [DUEL, changes].iter().for_each(|layer| merge(&mut all, &tree(layer)).unwrap());
    let at = |key| Cursor::new(&all, "").require(key).unwrap();
    read(&Setup {
        scenario: at("scenario"),
        rules: [at("rules"), at("rules")],
        players: ["union", "confederate"].map(|side| at("players").require(side).unwrap()),
    })
}

/// A `scenario.units` line, from each unit's side (`u` or `c`), place and further keys.
fn units(rows: &[(char, f64, f64, &str)]) -> String {
    let row = |(number, (side, x, y, more)): (usize, &(char, f64, f64, &str))| {
        let side = if *side == 'u' { "union" } else { "confederate" };
        format!(r#"{{ side = "{side}", name = "unit {number}", x = {x}, y = {y}, {more} }}"#)
    };
    format!(
        "scenario.units = [{}]\n",
        rows.iter().enumerate().map(row).collect::<Vec<_>>().join(", ")
    )
}

pub fn at(x: i32, y: i32) -> Point {
    Point { x: x * 100, y: y * 100 }
}

/// The `scenario` of a study: a small and crowded table, or now and then a generated one. A unit
/// may have any of `own_keys`.
pub fn any_scenario(own_keys: &'static [&'static str]) -> BoxedStrategy<String> {
    const KEYS: &[&str] = &[
        "",
        "",
        "arm = 'cavalry'",
        "arm = 'artillery'",
        "arm = 'artillery', limbered = true",
        "arrives = 2",
        "wait_until = 3",
        "hold = 'o'",
        "take = 'o'",
        "hold = 'woods'",
        "take = 'hill'",
        "brigade = 'B'",
    ];
    const TERMS: &[&str] = &["", "", ", retires_from = 2, escapes_with = 0.5", ", head_start = 3"];

    // Units start on a grid, its edges included, so that none overlaps.
    let spots = prop::sample::subsequence((0..49).collect::<Vec<i32>>(), 2..24).prop_shuffle();
    let keys = prop::collection::vec(select([KEYS, own_keys].concat()), 24);
    let fixed = (spots, keys, select(&["north", "east", "west"][..]), select(TERMS)).prop_map(|(spots, keys, edge, terms)| {
        let row = |(number, spot): (usize, &i32)| (if number % 2 == 0 { 'u' } else { 'c' }, f64::from(spot % 7 * 8), f64::from(spot / 7 * 8), keys[number]);
        let feature = |(kind, x, y)| format!("{{ name = '{kind}', kind = '{kind}', x = {x}, y = {y}, width = 11, depth = 7 }}");
        let terrain = [("woods", 3, 20), ("hill", 20, 18), ("wall", 30, 30), ("road", 9, 22), ("town", 35, 3)].map(feature).join(", ");
        let objectives = "{ name = 'o', x = 24, y = 24, radius = 6, value = 9 }, { name = 'p', x = 0, y = 48, radius = 9, value = 4, owner = 'union' }";
        format!(
            "{}scenario.turns = 6\nscenario.table = {{ width = 48, depth = 48 }}\nscenario.terrain = [{terrain}]\nscenario.objectives = [{objectives}]
             scenario.sides = [{{ name = 'union', edge = '{edge}'{terms} }}, {{ name = 'confederate', edge = 'south' }}]\n",
            units(&spots.iter().enumerate().map(row).collect::<Vec<_>>())
        )
    });
    let generated = "scenario = { base = 'generated', turns = 5, units = { 1st.variation = 'a', 2nd.variation = 'b', 9th.arm = 'cavalry' } }\n";
    prop_oneof![3 => fixed, 1 => Just(generated.to_owned())].boxed()
}
