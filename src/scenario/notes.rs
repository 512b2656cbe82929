//! What `tune` and `sensitivity` need to know of a scenario.

use super::{Scenario, TerrainKinds};
use crate::game::{InactiveRules, Notes, Side, rule_path};
use crate::input::{Basis, KeyPath, Node};

impl Scenario {
    /// `kinds` are each side's.
    pub fn notes(&self, kinds: [&TerrainKinds; 2]) -> Notes {
        let mut notes = Notes::default();
        for (unit, posting) in self.units.iter().zip(&self.layout.postings) {
            let own = [
                (self.troop_key, Node::text(&unit.troop)),
                ("limbered", Node::switch(posting.limbered)),
                ("arrives", Node::whole(posting.arrives)),
                ("wait_until", Node::whole(posting.wait_until)),
            ];
            notes.implied.extend(own.map(|(key, value)| (unit.path(key), value)));
        }
        let turns =
            if self.is_generated() || self.has_a_map() { Basis::Ruling } else { Basis::Stated };
        notes.scenario_rules.push((KeyPath::of(["scenario", "turns"]), turns));
        for name in &self.objective_names[..self.layout.objectives.len()] {
            let path = KeyPath::of(["scenario", "objectives", name]);
            notes
                .scenario_rules
                .extend(["value", "radius"].map(|key| (path.join(key), Basis::Ruling)));
        }
        for side in Side::BOTH {
            self.find_inactive_rules(&mut self.inactive(side, &mut notes));
            for kind in kinds[side].names().filter(|kind| self.find_kind(kind).is_none()) {
                let why = format!("no terrain on the table is of the kind `{kind}`");
                notes.dormant.push((rule_path(&self.sides[side], "terrain").join(kind), why));
            }
        }
        notes
    }

    pub fn inactive<'a>(&'a self, side: Side, notes: &'a mut Notes) -> InactiveRules<'a> {
        InactiveRules { side: &self.sides[side], found: &mut notes.dormant }
    }

    fn find_inactive_rules(&self, inactive: &mut InactiveRules<'_>) {
        match &self.generator {
            Some(generator) => generator.find_inactive_rules(inactive),
            None => {
                inactive.add(true, &["generator"], "the scenario has no generator");
                let are_punctual = self.layout.postings.iter().all(|posting| !posting.is_late());
                inactive.add(are_punctual, &["victory.arrivals_count"], "no unit arrives late");
            }
        }
    }

    /// The rules that say which kinds have an `effect`, such as "cover".
    pub fn effect_paths(&self, side: Side, effect: &str) -> impl Iterator<Item = KeyPath> {
        let terrain = rule_path(&self.sides[side], "terrain");
        self.kinds.iter().map(move |kind| terrain.join(&kind.name).join(effect))
    }
}
