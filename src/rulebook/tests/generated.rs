//! The scenario generator, under every rulebook that has ground.

use sandtable_engine::{Gait, Layout};
use sandtable_language::Ground;

use super::battles::audit;
use super::conformance::{is_the_same_at_every_width, of};
use super::*;
use crate::batch::DynGame;

pub const GENERATED: &str = "scenario = \"generated\"";

/// Each such rulebook, with the lines of a study that uses all of the generator.
pub fn generated() -> impl Iterator<Item = (String, String)> {
    let rules = "rules.generator = { scatter = true, reserve_share = 0.2, theatre = 'western' }";
    let grounded = |name: &String| system(name).book.rules.ground != Ground::None;
    rulebooks()
        .into_iter()
        .filter(grounded)
        .map(move |own| (own, format!("{GENERATED}\n{rules}\n")))
}

#[test]
fn a_generated_battle_stays_legal_on_any_ground() {
    for (name, lines) in generated() {
        let game = of(&name, &lines);
        let starts = Vec::from_iter(game.starts(7, 1..41));
        let played = events(&game, starts.iter().cloned(), Options::default());
        starts.iter().zip(&played).for_each(|(start, own)| audit(&game, start, own));
        let shots = played.iter().flatten().filter(|own| matches!(own, Event::Shot { .. }));
        assert!(shots.count() > starts.len(), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn a_generated_battle_is_the_same_at_every_width() {
    generated().for_each(|(name, lines)| is_the_same_at_every_width(&of(&name, &lines), &name));
}

#[test]
#[ignore = "slow"]
fn a_rolled_scenario_sets_the_table_that_was_generated() {
    // Units that take no part are left out of the one, and kinds of terrain are numbered as they come.
    let table = |layout: &Layout| {
        let terrain = layout.grounds[0].features().iter().map(|(area, own)| (area, own.movement));
        let mut terrain = Vec::from_iter(terrain.map(|own| format!("{own:?}")));
        terrain.sort();
        let postings = Vec::from_iter(layout.postings.iter().flatten());
        let Layout { edges, objectives, retreat, head_starts, breaks_at, .. } = layout;
        format!("{:?}", (terrain, postings, edges, objectives, retreat, head_starts, breaks_at))
    };
    for (name, lines) in generated() {
        let game = of(&name, &lines);
        for start in game.starts(7, 1..31) {
            let written = game.set_up(7, start.number).1.unwrap().keys;
            let fixed = of(&name, &format!("scenario = {written}"));
            let again = fixed.starts(7, 1..2).next().unwrap();
            assert_eq!(table(&again.layout), table(&start.layout), "{name}\n{written}");
            assert_eq!(fixed.program.setup.settings, game.program.setup.settings, "{name}");
        }
    }
}

#[test]
fn rules_with_no_retreat_or_objectives_are_dealt_neither() {
    for name in ["deadly-divisor", "naval", "book-of-war"] {
        let game = of(name, GENERATED);
        let layouts = Vec::from_iter(game.starts(7, 1..101).map(|own| own.layout));
        assert!(layouts.iter().all(|own| own.retreat.is_none() && own.objectives.is_empty()));
        let kinds = std::collections::BTreeSet::from_iter(layouts.iter().map(|own| own.kind));
        assert_eq!(Vec::from_iter(kinds), [0, 1, 2, 3, 4, 5], "{name}");

        let side = &game.scenario.sides[0];
        let study = format!("system = '{name}'\n{GENERATED}\nplayers.{side}.approach = 'withdraw'");
        let refusal = rulebook_game(&study, &[]).err().unwrap();
        assert!(refusal.contains("has no rule for a side that retires"), "{refusal}");
    }
}

#[test]
fn on_a_grid_the_generators_distances_are_whole_cells() {
    let centre_gap = |name: &str, edits| {
        let game = rulebook_game(&format!("system = '{name}'\n{GENERATED}"), edits)?;
        let (grid, meets) = (game.scenario.grid.unwrap(), |own: &Start| own.layout.kind == 0);
        let layout = game.starts(7, 1..).find(meets).unwrap().layout;
        let own = layout.postings[game.scenario.army(crate::game::Side::First)].iter().flatten();
        let front = own.map(|own| grid.steps_to(layout.edges[0], own.start)).max().unwrap();
        Ok::<_, String>(grid.rows / 2 - 1 - front)
    };
    assert_eq!(
        ["deadly-divisor", "naval", "awi-hex"].map(|own| centre_gap(own, &[])),
        [6, 3, 2].map(Ok)
    );
    assert_eq!(centre_gap("naval", &["rules.generator.centre_gap=1"]), Ok(1));
    let refusal = centre_gap("naval", &["rules.generator.centre_gap=1.5"]).unwrap_err();
    assert!(refusal.contains("whole number"), "{refusal}");
}

#[test]
fn on_a_grid_a_retiring_side_keeps_from_its_edge_until_its_turn() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("retreat.rules");
    let text = "rulebook 1\nsystem \"retreat\"\nground hexes\ntroops:\n  troop | pace\n  foot | 1\n\
        endings:\n  ending | in_words\n  away | \"by getting away\"\nturn:\n  for each side: play moving\n\
        phase moving for side:\n  for each unit of side where side.retires:\n    unit must choose orders:\n      \
        option move:\n        route anywhere within unit.pace\n        unit moves to place\n";
    std::fs::write(&rules, text).unwrap();
    let lines = "scenario = { turns = 6, table = { width = 12, depth = 10 }, generator = {}, \
        sides = [{ name = 'a' }, { name = 'b' }], units = [{ side = 'both', name = 'u', count = 4 }] }
        players = { a = { tactics = 'random', approach = 'withdraw' }, b.approach = 'attack' }";
    let game = of(rules.to_str().unwrap(), lines);
    let (grid, starts) = (game.scenario.grid.unwrap(), Vec::from_iter(game.starts(7, 1..21)));
    let mut first = usize::MAX;
    for (start, own) in starts.iter().zip(events(&game, starts.iter().cloned(), Options::default()))
    {
        let home = |at| grid.steps_to(start.layout.edges[0], at);
        let is_homeward = |own: &Event| matches!(*own, Event::Moved { from, to, gait: Gait::March, .. } if home(to) < home(from));
        let before = own.iter().take_while(|own| !is_homeward(own));
        first = first.min(
            before.filter(|own| **own == Event::Fact(sandtable_engine::Fact::TurnBegan)).count(),
        );
    }
    assert_eq!(first, 3);
}
