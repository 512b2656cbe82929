//! Bad input exits 2 with the place and the cure, and writes nothing.

use super::*;

/// `body` starts on line 3 of the study, and the fault is on its last line.
#[track_caller]
pub fn refused(body: &str, words: &[&str]) {
    let (dir, place) = (
        TestDir::with_study(&format!("{HEAD}{body}\n")),
        format!("study.toml:{}:", 2 + body.lines().count()),
    );
    for command in ["run", "check"] {
        dir.refused(&[command, "study.toml"], &[words, &[&place, "help:"]].concat());
    }
}

#[test]
fn a_message_shows_the_line_and_the_cure() {
    let dir = TestDir::with_study(&format!("{HEAD}\n[rules]\ncosts.chrage = 3\n"));
    insta::assert_snapshot!(dir.attempt(&["run", "study.toml"]).err);
}

#[test]
fn a_misspelt_key() {
    refused("batles = 5", &["unknown key `batles`", "did you mean `battles`?"]);
    refused("[rules]\nmoral.boost = 3", &["`rules.moral`", "did you mean `morale`?"]);
    refused(
        "[rules_for.union]\ncosts.rapid = 3",
        &["`rules_for.union.costs.rapid`", "did you mean `rapid_fire`?"],
    );
    refused("rules_for.confedrate.costs.charge = 3", &["did you mean `confederate`?"]);
    refused("players.union.spend = 'none'", &["did you mean `spending`?"]);
    refused("rules.terrain.wood.movement = 1", &["did you mean `woods`?"]);
    refused(
        "[[variants]]\nname = 'v'\nscenario.units.15th.figurs = 3",
        &["did you mean `figures`?", "in the variant \"v\""],
    );
    refused("[sweep]\n'rules.costs.chrage' = [1, 2]", &["did you mean `charge`?"]);
}

#[test]
fn a_misspelt_name() {
    refused("rules.morale.pips = 'hant'", &["did you mean `haunt`?"]);
    refused("compare.spending = ['horde']", &["did you mean `hoard`?"]);
    refused("presets = ['quick-mele']", &["did you mean `quick-melee`?"]);
    refused(
        "players.union.tactics = 'genius'",
        &["choose from `regular`, `expert`, `novice`, `stand`, `random`"],
    );
    refused("[[variants]]\nname = 'v'\nscenario = 'meting'", &["did you mean `meeting`?"]);
    refused("[[variants]]\nname = 'v'\nscenario.units.15ht.x = 3", &["did you mean `15th`?"]);
    refused("[[variants]]\nname = 'v'\nscenario.units.15th.brigade = 'fougle'", &["\"Fougle\""]);
    refused(
        "[[expect]]\nat_least = 0.5\nmeasure = 'winrate.union'",
        &["did you mean `win_rate.union`?"],
    );
}

#[test]
fn a_wrong_type_or_range() {
    refused("battles = 'many'", &["a whole number from 1"]);
    refused("battles = 0", &["a whole number from 1"]);
    refused("rules.costs.charge = '3'", &["without quotes"]);
    refused("rules.costs.charge = 2.5", &["a whole number"]);
    refused("rules.costs = 2", &["a table"]);
    refused("rules.infantry.range = -0.5", &["a number from 0 to 2000"]);
    refused("rules.infantry.range = nan", &["write an ordinary number"]);
    // A knob's values are not tried until `tune`, but a run's manifest has to hold them.
    refused("tune.knobs.'rules.costs.charge' = [1, 2, inf]", &["write an ordinary number"]);
    refused("rules.supply.cap = 'no'", &["\"none\" would also do"]);
    refused("rules.melee.deck = [1, 2]", &["must hold a card for each of melee.rounds"]);
    refused("presets = 'quick-melee'", &["square brackets"]);
    refused("format = 2", &["newer sandtable"]);
    refused("[[expect]]\nmeasure = 'draw_rate'\nbetween = [45, 55]", &["45% is 0.45"]);
}

#[test]
fn a_band_table_that_does_not_rise_or_cover_the_die() {
    refused(
        "rules.supply.table = [\n{ up_to = 33, per_unit = 1 },\n{ up_to = 90, per_unit = 2 }]",
        &["gap", "91 to 100", "up_to = 100"],
    );
    refused("rules.supply.table.2.up_to = 20", &["already goes up to 33"]);
    refused("rules.supply.table.1.up_to = 70", &["already goes up to 70"]);
    refused("rules.supply.table.4.per_unit = 2", &["from 1 to 3"]);
}

#[test]
fn something_off_the_table() {
    let variant = |change| format!("[[variants]]\nname = 'v'\nscenario.{change}");
    refused(&variant("units.99th.y = 61"), &["puts 99th off the table", "from 0 to 60"]);
    refused(&variant("units.99th.x = -1"), &["off the table"]);
    refused(
        &variant("table.width = 100"),
        &["puts 5th Cavalry off the table", "make the table larger"],
    );
    refused(&variant("terrain.'The Pike'.width = 70"), &["off the table", "room for 50 inches"]);
}

#[test]
fn a_rule_that_both_sides_must_share() {
    refused("rules_for.union.melee.win = 'two'", &["both sides must share", "`rules.melee.win`"]);
}

#[test]
fn variants_and_sweeps_that_cannot_be_played() {
    refused("[[variants]]\nname = 'baseline'", &["two variants are called"]);
    refused("[[variants]]\nname = 'v'\nseed = 2", &["a variant cannot set `seed`"]);
    refused("[sweep]\n'costs.charge' = [1]", &["must start at the top"]);
    refused("[sweep]\n'rules.costs.charge' = []", &["from 1 to"]);
    refused("[sweep]\n'rules.costs.charge' = { from = 3, to = 1, step = 1 }", &["is empty"]);
    refused("[sweep]\n'rules.costs.charge' = { from = 1, to = 3, step = 0 }", &["step"]);
    refused(
        "[sweep]\n'rules.costs.charge' = { from = 0, to = 1000000, step = 1 }",
        &["more than 100000 variants"],
    );
    refused("[sweep]\n'rules.costs.charge' = [1, -1]", &["baseline; rules.costs.charge=-1"]);
}

#[test]
fn text_that_is_not_toml() {
    refused("title = Bilbo", &["not valid TOML", "double quotes"]);
    refused("seed = 1\nseed = 2", &["only once"]);
}

#[test]
fn a_bad_command_line() {
    let dir = TestDir::new();
    dir.refused(&["run", "bilbo-hill"], &["did you mean `bilbos-hill`?"]);
    dir.refused(
        &["run", "meeting", "--set", "rules.costs.chrage=1"],
        &["--set", "did you mean `charge`?"],
    );
    dir.refused(&["run", "meeting", "--set", "costs.charge=1"], &["starts at the top"]);
    dir.refused(&["run", "meeting", "--set", "rules.costs.charge"], &["no `=`"]);
    dir.refused(&["run", "meeting", "--battles=0"], &["from 1"]);
    dir.refused(&["run", "meeting", "--threads=0"], &["--threads"]);
    dir.refused(&["rules", "staf-points"], &["did you mean `staff-points`?"]);
    dir.refused(&["odds", "staff-points", "mele"], &["did you mean `melee`?"]);
    dir.refused(&["odds", "staff-points", "fire"], &["no `men`", "for example"]);
    dir.refused(&["odds", "staff-points", "fire", "men=ten"], &["a whole number"]);
    dir.refused(&["odds", "staff-points", "fire", "men=1", "men=2"], &["twice"]);
    dir.refused(
        &["odds", "staff-points", "fire", "men=1", "rapd=true"],
        &["did you mean `rapid`?"],
    );
}
