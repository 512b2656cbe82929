//! The notes that every game on the open table shares.

use super::{Arm, Scenario, TerrainKinds};
use crate::engine::{InactiveRules, Notes, Side, rule_path};
use crate::input::{Basis, KeyPath, Node};

impl Scenario {
    /// `kinds` are each side's.
    pub fn notes(&self, kinds: [&TerrainKinds; 2]) -> Notes {
        let mut notes = Notes::default();
        for (unit, posting) in self.units.iter().zip(&self.layout.postings) {
            let own = [
                ("arm", Node::text(&unit.troop)),
                ("limbered", Node::switch(posting.limbered)),
                ("arrives", Node::whole(posting.arrives)),
                ("wait_until", Node::whole(posting.wait_until)),
            ];
            notes.implied.extend(own.map(|(key, value)| (unit.path(key), value)));
        }
        let turns = if self.is_generated() { Basis::Ruling } else { Basis::Stated };
        notes.scenario_rules.push((KeyPath::of(["scenario", "turns"]), turns));
        for name in &self.objective_names[..self.layout.objectives.len()] {
            let path = KeyPath::of(["scenario", "objectives", name]);
            notes
                .scenario_rules
                .extend(["value", "radius"].map(|key| (path.join(key), Basis::Ruling)));
        }
        for side in Side::BOTH {
            self.find_inactive_rules(side, &mut self.inactive(side, &mut notes));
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

    fn find_inactive_rules(&self, side: Side, inactive: &mut InactiveRules<'_>) {
        match &self.generator {
            Some(generator) => generator.find_inactive_rules(inactive),
            None => {
                inactive.add(true, &["generator"], "the scenario has no generator");
                let are_punctual = self.layout.postings.iter().all(|posting| !posting.is_late());
                inactive.add(are_punctual, &["victory.arrivals_count"], "no unit arrives late");
            }
        }
        let has_only_arms = self.units.iter().all(|unit| unit.troop == unit.arm.name());
        for &arm in Arm::ALL.iter().filter(|_| has_only_arms) {
            inactive.add(
                !self.has(side, arm),
                &[&arm.to_string()],
                &format!("the side has no {arm}"),
            );
            inactive.add(
                !self.has(side.enemy(), arm),
                &[&format!("victory.{arm}")],
                &format!("the enemy has no {arm}"),
            );
        }
    }

    /// Notes the rule `key` of each arm, if the side has such units and each gives its own.
    pub fn find_overridden(&self, side: Side, key: &str, notes: &mut Notes) {
        for &arm in Arm::ALL.iter().filter(|&&arm| self.has(side, arm)) {
            let mut own = self.units[self.army(side)].iter().filter(|unit| unit.arm == arm);
            if own.all(|unit| unit.gives(key)) {
                notes.add_overridden(&self.sides[side], &format!("{arm}.{key}"), key);
            }
        }
    }

    /// The same for a `rule` that is for every arm.
    pub fn note_if_all_give(&self, side: Side, key: &str, rule: &str, notes: &mut Notes) {
        if self.units[self.army(side)].iter().all(|unit| unit.gives(key)) {
            notes.add_overridden(&self.sides[side], rule, key);
        }
    }

    /// The rules that say which kinds have an `effect`, such as "cover".
    pub fn effect_paths(&self, side: Side, effect: &str) -> impl Iterator<Item = KeyPath> {
        let terrain = rule_path(&self.sides[side], "terrain");
        self.kinds.iter().map(move |kind| terrain.join(&kind.name).join(effect))
    }

    pub fn has_cover(&self, side: Side) -> bool {
        self.kinds.iter().any(|kind| kind.effects[side].cover)
    }
}
