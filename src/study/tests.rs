//! How a study's layers combine.

use super::*;

const HEAD: &str = "system = 'staff-points'\nscenario = 'bilbos-hill'\n";

fn study(body: &str, edits: &[&str]) -> Study {
    from_text(&format!("{HEAD}{body}"), edits).unwrap_or_else(|problem| panic!("{problem}"))
}

/// A value in a variant as it will be played. Lists are picked from by position.
fn value(study: &Study, variant: usize, path: &str) -> String {
    let resolved = serde_json::to_value(study.resolved(variant).tree).unwrap();
    resolved
        .pointer(&format!("/{}", path.replace('.', "/")))
        .unwrap_or_else(|| panic!("no {path}"))
        .to_string()
}

fn for_each_side(study: &Study, variant: usize, rule: &str) -> [String; 2] {
    ["union", "confederate"].map(|side| value(study, variant, &format!("rules_for.{side}.{rule}")))
}

#[test]
fn layers_apply_as_presets_rules_set_variant_sweep() {
    let body = "presets = ['gentle-supply', 'first-playtest']\n[rules]\nextra_actions = 3\ncosts = { charge = 3, rally = 3, extra_fire = 3, extra_move = 3 }\n\
                [[variants]]\nname = 'v'\nrules.costs = { extra_fire = 5, extra_move = 5 }\n[sweep]\n'rules.costs.extra_move' = [6]";
    let study = study(body, &["rules.costs.rally=4", "rules.costs.extra_fire=4"]);
    let rules = [
        "free_actions",
        "extra_actions",
        "costs.charge",
        "costs.rally",
        "costs.extra_fire",
        "costs.extra_move",
    ];
    assert_eq!(
        rules.map(|rule| value(&study, 2, &format!("rules_for.union.{rule}"))),
        ["0", "3", "3", "4", "5", "6"]
    );
}

#[test]
fn a_variants_presets_go_over_the_studys_rules_and_set_presets_go_under() {
    let body = "rules.supply.table.1.per_unit = 0.25\n[[variants]]\nname = 'v'\npresets = ['gentle-supply']";
    let study = study(body, &["presets=['gentle-supply']"]);
    assert_eq!(
        [0, 1].map(|variant| value(&study, variant, "rules_for.union.supply.table.0.per_unit")),
        ["0.25", "0.75"]
    );
}

#[test]
fn rules_for_a_side_apply_last_even_over_a_variants_rules() {
    let body = "rules_for.confederate.supply = { opening = 2, table.1.per_unit = 2 }\n[[variants]]\nname = 'v'\n\
                rules.supply = { opening = 9, table = [{ up_to = 50, per_unit = 0 }, { up_to = 100, per_unit = 3 }] }";
    let study = study(body, &[]);
    assert_eq!(for_each_side(&study, 1, "supply.opening"), ["9", "2"]);
    assert_eq!(for_each_side(&study, 1, "supply.table.0.per_unit"), ["0", "2"]);
    assert_eq!(for_each_side(&study, 1, "supply.table.1.per_unit"), ["3", "3"]);
}

#[test]
fn a_sweep_is_every_combination_for_the_baseline_and_each_variant() {
    let body = "[[variants]]\nname = 'v'\n[sweep]\n'rules.morale.pips' = ['once', 'redraw']\nscenario.units.15th.figures = { from = 5, to = 8, step = 2 }";
    let study = study(body, &[]);
    let cells = [
        "once; scenario.units.15th.figures=5",
        "once; scenario.units.15th.figures=7",
        "redraw; scenario.units.15th.figures=5",
        "redraw; scenario.units.15th.figures=7",
    ];
    let swept = ["baseline", "v"]
        .into_iter()
        .flat_map(|start| cells.map(|cell| format!("{start}; rules.morale.pips={cell}")));
    let names: Vec<_> = study.variants.iter().map(|variant| variant.name.clone()).collect();
    assert_eq!(names, ["baseline".to_owned()].into_iter().chain(swept).collect::<Vec<_>>());
    assert_eq!(value(&study, 8, "scenario.units.15.figures"), "7");
}

#[test]
fn one_swept_value_never_undoes_another() {
    let body = "[sweep]\n'scenario.turns' = [2]\n'rules.supply.table.1.per_unit' = [0.8]\nscenario = ['meeting']\npresets = [['gentle-supply']]";
    let study = study(body, &[]);
    assert_eq!(
        ["scenario.turns", "rules_for.union.supply.table.0.per_unit"]
            .map(|path| value(&study, 1, path)),
        ["2", "0.8"]
    );
}

#[test]
fn a_variant_can_change_an_order() {
    let study = study(
        "[[variants]]\nname = 'v'\nscenario.units.3rd = { hold = 'none', take = 'Headquarters' }",
        &[],
    );
    assert_eq!(study.changes(1).len(), 2);
}

#[test]
fn a_variant_can_swap_the_whole_scenario_even_for_one_with_no_terrain() {
    let body = "[[variants]]\nname = 'other'\nscenario = 'meeting'\n[[variants]]\nname = 'bare'\nscenario = { base = 'meeting', terrain = [], turns = 3 }";
    let study = study(body, &[]);
    assert_eq!([0, 1, 2].map(|variant| value(&study, variant, "scenario.turns")), ["7", "8", "3"]);
    assert_eq!(value(&study, 2, "scenario.terrain"), "[]");
    assert_eq!(study.compile(1).outline().units, [9, 9]);
}

#[test]
fn a_change_for_both_sides_is_told_once() {
    let study = study(
        "[[variants]]\nname = 'v'\nrules.costs.charge = 3\nrules_for.union.fire.rapid = 8\n[[variants]]\nname = 'same'\nrules.costs.charge = 2.0",
        &[],
    );
    let paths: Vec<_> = study.changes(1).iter().map(|change| change.path.to_string()).collect();
    assert_eq!(paths, ["rules.costs.charge", "rules_for.union.fire.rapid"]);
    assert!(study.variants[2].changes_nothing());
}

#[test]
fn a_study_can_add_a_kind_of_terrain() {
    let study = study(
        "rules.terrain.marsh = { movement = 0.25 }",
        &["scenario.terrain.The Pike.kind=marsh"],
    );
    assert!(study.warnings.is_empty());
    assert_eq!(value(&study, 0, "rules_for.union.terrain.marsh.movement"), "0.25");
}

#[test]
fn every_built_in_opens_without_a_warning() {
    for built_in in
        catalog::studies().into_iter().chain([&catalog::TEMPLATE]).chain([&catalog::PROBE])
    {
        assert!(from_text(built_in.text, &[]).unwrap().warnings.is_empty(), "{}", built_in.path);
    }
}

#[test]
fn more_battles_take_no_more_memory() {
    let game = study("", &["players.confederate.tactics=random", "scenario.turns=2"]).compile(0);
    let mut outcomes = vec![crate::game::Outcome::default(); 6000];
    let mut peak = |battles| {
        let play = || drop(game.play_block(1, 1, &mut outcomes[..battles], None));
        allocation_counter::measure(play).bytes_max
    };
    let (some, more) = (peak(2000), peak(6000));
    assert!(more < some + some / 4, "{some} bytes, and then {more}");
}

#[test]
fn heat_maps_take_no_more_memory_than_their_battles() {
    let game = study("", &[]).compile(0);
    let mut outcomes = vec![crate::game::Outcome::default(); 1000];
    let plain = allocation_counter::measure(|| drop(game.play_block(1, 1, &mut outcomes, None)));
    let mut found = 0;
    let mapped =
        allocation_counter::measure(|| game.incidents(1, 1000, &mut |own| found += own.len()));
    assert!(found > 1000);
    assert!(mapped.bytes_max < plain.bytes_max, "{plain:?}, and then {mapped:?}");
}

#[test]
#[ignore = "slow"]
fn memory_does_not_grow_with_battles_and_only_by_a_tally_with_each_variant() {
    let peak = |edits: &[&str]| {
        let study = from_text(
            include_str!("../../tests/acceptance/firefight.toml"),
            &[&["variants=[]"], edits].concat(),
        )
        .unwrap();
        // The counter sees one thread, so the batch must have no other.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let play = || {
            let mut totals = vec![None; study.variants.len()];
            for wave in crate::batch::Wave::covering(1, study.battles) {
                crate::batch::play_variants(
                    &mut totals,
                    |variant| study.resolved(variant).compiled(),
                    1,
                    wave,
                    None,
                    &(),
                );
            }
        };
        pool.install(|| allocation_counter::measure(play).bytes_max)
    };
    assert!(peak(&["battles=280000"]) < peak(&["battles=70000"]) + 50_000);
    let sweep = |cells| {
        peak(&[
            "battles=100",
            &format!("sweep.rules.costs.charge={{ from = 1, to = {cells}, step = 1 }}"),
        ])
    };
    assert!(sweep(110) - sweep(10) < 100 * 20_000);
}

fn players(body: &str, variant: usize) -> [String; 2] {
    study(body, &[]).resolved(variant).players.map(|player| player.to_string())
}

#[test]
fn a_strategy_builds_on_its_base_and_a_name_replaces_what_came_before() {
    let body = "[strategies]\nmiser = { base = 'hoard', reserve = 2 }\n\
                meaner = { base = 'miser', tactics = 'expert', brigades.Cavalry.reserve = 5 }\n\
                [players]\nunion = 'meaner'\nconfederate = { base = 'always-rapid', charge = 2 }\n\
                [[variants]]\nname = 'v'\nplayers = { union = 'miser', confederate.spending = 'hoard' }\n\
                strategies.miser.reserve = 3";
    assert_eq!(
        players(body, 0),
        [
            "expert/hoard with reserve = 2 and brigades.Cavalry.reserve = 5",
            "regular/balanced with rapid_fire = 100 and charge = 2"
        ]
    );
    assert_eq!(
        players(body, 1),
        ["regular/hoard with reserve = 3", "regular/hoard with rapid_fire = 100 and charge = 2"]
    );
}

#[test]
fn every_knob_can_be_swept_for_a_side_and_most_for_a_brigade() {
    for knob in catalog::systems()[0].knobs() {
        let (name, ends) = (knob.name, [*knob.limits.start(), *knob.limits.end()]);
        let mut paths =
            vec![(format!("players.union.{name}"), None), (format!("strategies.s.{name}"), None)];
        paths.extend(
            knob.by_brigade.then(|| (format!("strategies.s.brigades.First.{name}"), Some("First"))),
        );
        for (path, brigade) in paths {
            let study = study(
                &format!("strategies.s = 'expert'\nplayers.union = 's'\nsweep.'{path}' = {ends:?}"),
                &[],
            );
            assert_eq!(
                [1, 2].map(|cell| study.resolved(cell).players[0].knob(brigade, knob)),
                ends,
                "{path}"
            );
        }
    }
}
