//! The notes that every game on the open table shares.

use super::Scenario;
use crate::engine::Notes;
use crate::input::{Basis, KeyPath, Node, Value};

impl Scenario {
    pub fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        for unit in &self.units {
            let own = [
                ("arm", Node::text(unit.arm.to_string())),
                ("limbered", Value::Switch(unit.limbered).into()),
                ("arrives", Value::Whole(unit.arrives.into()).into()),
                ("wait_until", Value::Whole(unit.wait_until.into()).into()),
            ];
            notes.implied.extend(own.map(|(key, value)| (unit.path(key), value)));
        }
        notes.scenario_rules.push((KeyPath::of(["scenario", "turns"]), Basis::Stated));
        for objective in &self.objectives {
            let path = KeyPath::of(["scenario", "objectives", &objective.name]);
            notes
                .scenario_rules
                .extend(["value", "radius"].map(|key| (path.join(key), Basis::Ruling)));
        }
        notes
    }
}
