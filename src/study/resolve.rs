//! Lays a study's presets, rules, scenario and players over the defaults, one layer after another.

use super::expand_units::expand_units;
use super::foreign;
use super::house_rules::{name_of, names_a_rulebook};
use super::scenario::ScenarioDraft;
use super::strategies::{Strategies, overlay};
use crate::catalog::{self, HOUSE_RULES};
use crate::game::read_side_names;
use crate::input::{Cursor, Entry, Faults, Node, Problem, both, gather, merge, nearest};

/// The keys that the study itself, a variant and a sweep can all set.
pub const LAYER_KEYS: &[&str] =
    &["presets", HOUSE_RULES, "rules", "rules_for", "scenario", "players", "strategies"];

/// The layers applied so far.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) system: &'static catalog::Entry,
    pub(super) rules: Node,
    pub(super) scenario: ScenarioDraft,
    /// Kept until the end: they apply even over the rules of a later layer.
    rules_for: Vec<Node>,
    players: Vec<Node>,
    strategies: Node,
    /// The strategies that the study itself defines or enters in its tournament.
    declared: Vec<String>,
}

impl Draft {
    pub fn new(system: &'static catalog::Entry) -> Self {
        Self {
            system,
            rules: system.default_rules().clone(),
            scenario: ScenarioDraft::new(system),
            rules_for: Vec::new(),
            players: Vec::new(),
            strategies: Node::empty_table(),
            declared: Vec::new(),
        }
    }

    /// Applies whichever of [`LAYER_KEYS`] the layer has. Its presets go under its own rules.
    pub fn apply(&mut self, layer: &Node) -> Result<(), Problem> {
        let (layer, mut faults) = (Cursor::new(layer, ""), Faults::default());
        for rules in faults.keep(self.presets_of(&layer)).unwrap_or_default() {
            merge(&mut self.rules, rules)?;
        }
        faults.keep(layer.optional("rules", |rules| {
            rules.entries()?;
            foreign::check_rules(self.system, rules)?;
            merge(&mut self.rules, rules.node)
        }));
        faults.keep(layer.optional("scenario", |scenario| self.scenario.apply(scenario)));
        self.rules_for.extend(layer.node.get("rules_for").cloned());
        self.players.extend(layer.node.get("players").cloned());
        faults.keep(
            layer.optional("strategies", |strategies| overlay(&mut self.strategies, strategies)),
        );
        faults.finish(Some(()))
    }

    /// Takes the strategies so far, and those that `top` enters in its tournament, as the study's own.
    pub fn declare_strategies(&mut self, top: &Cursor<'_>) {
        let defined = self.strategies.entries().iter().map(|entry| entry.key.clone());
        let entered = top.get("compare").and_then(|compare| compare.list_at("strategies").ok());
        let entered = entered.unwrap_or_default().into_iter().map(|name| name.node.plain());
        self.declared = defined.chain(entered).collect();
    }

    /// The rules of each preset and each house rule that a layer names.
    pub fn presets_of(&self, layer: &Cursor<'_>) -> Result<Vec<&'static Node>, Problem> {
        let presets = self.system.presets().entries();
        let names: Vec<_> = presets.iter().map(|preset| &preset.key).collect();
        let rules = |name: &Cursor<'_>| {
            foreign::check_preset(self.system, name.node)?;
            if names_a_rulebook(name.text()?) {
                let help = format!("write {HOUSE_RULES} = [{}]", name.node);
                return Err(name.problem("is a file, and not a preset").help(help));
            }
            let preset = Cursor::new(&presets[name.one_of("preset", &names)?].node, "");
            Ok(preset.require("rules")?.node)
        };
        let house_rule = |name: &Cursor<'_>| {
            let own = name_of(name.text()?);
            let found = self.system.book.house_rules.get(own).and_then(|own| own.get("rules"));
            found.ok_or_else(|| name.problem("is not a house rule").help("name a .rules file"))
        };
        let (presets, house_rules) = both(layer.list_at("presets"), layer.list_at(HOUSE_RULES))?;
        gather(presets.iter().map(rules).chain(house_rules.iter().map(house_rule)))
    }

    /// The rules that both sides start from.
    pub fn rules(&self) -> Result<&Node, Problem> {
        self.system.book.settings(&Cursor::new(&self.rules, "rules")).map(|_| &self.rules)
    }

    /// The `scenario`, the `rules_for` each side, the `players` and the `strategies`, with nothing
    /// left to a default.
    pub fn resolve(&self, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        both(self.rules(), self.resolve_unchecked(warnings)).map(|(_, resolved)| resolved)
    }

    /// The same, though the rules that both sides start from may be against themselves.
    pub fn resolve_unchecked(&self, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        warnings.extend(self.scenario.warnings.iter().cloned());
        let mut scenario = self.scenario.merged()?;
        let sides = read_side_names(&Cursor::new(&scenario, "scenario"))
            .map_err(|problem| unknown_key_first(&scenario, problem))?;
        expand_units(&mut scenario, &self.rules, self.system.form, warnings)?;

        let mut rules_for = Node::table(sides.iter().map(|side| (side, self.rules.clone())));
        for edit in &self.rules_for {
            check_sides(&Cursor::new(edit, "rules_for"), &sides)?.iter().try_for_each(|own| {
                foreign::check_rules(self.system, own).and_then(|()| self.refuse_shared(own))
            })?;
            merge(&mut rules_for, edit)?;
        }
        let mut players = Node::table(sides.iter().map(|side| (side, Node::empty_table())));
        for edit in &self.players {
            let edit = Cursor::new(edit, "players");
            check_sides(&edit, &sides)?;
            overlay(&mut players, &edit)?;
        }
        let written_strategies = Strategies { system: self.system, written: &self.strategies };
        written_strategies.check_newcomers(&self.declared, &players, warnings)?;
        let strategies = written_strategies.read_all(warnings)?;
        let player = |side| {
            let written = Cursor::new(&players, "players").require(side)?;
            Ok((side, written_strategies.read(&written, warnings)?.node))
        };
        let players = sides.iter().map(String::as_str).map(player);
        Ok(Node::table([
            ("scenario", scenario),
            ("rules_for", rules_for),
            ("players", Node::table(gather(players)?)),
            ("strategies", strategies),
        ]))
    }

    fn refuse_shared(&self, own_rules: &Cursor<'_>) -> Result<(), Problem> {
        for parameter in self.system.parameters().iter().filter(|parameter| parameter.shared) {
            if let Some(written) =
                parameter.path.0.iter().try_fold(own_rules.clone(), |table, key| table.get(key))
            {
                return Err(written
                    .problem("is a rule that both sides must share")
                    .help(format!("set it for both, as `rules.{}`", parameter.path)));
            }
        }
        Ok(())
    }
}

/// `sides` is read before the system sees the scenario, so a misspelling of that key is caught
/// here.
fn unknown_key_first(scenario: &Node, problem: Problem) -> Problem {
    let misspelt = |entry: &&Entry| {
        scenario.get("sides").is_none() && nearest(&entry.key, ["sides"]).is_some()
    };
    match scenario.entries().iter().find(misspelt) {
        Some(entry) => Problem::new(format!("unknown key `scenario.{}`", entry.key))
            .at(&entry.key_origin)
            .help("did you mean `sides`?"),
        None if scenario.get("sides").is_none() => {
            problem.note(r#"to change a built-in scenario, start from it with base = "its-name""#)
        }
        None => problem,
    }
}

/// Checks that a table's keys are the names of sides, and returns its values.
fn check_sides<'a>(table: &Cursor<'a>, sides: &[String; 2]) -> Result<Vec<Cursor<'a>>, Problem> {
    table.only(&[&sides[0], &sides[1]])?;
    Ok(table.entries()?.into_iter().map(|(_, own)| own).collect())
}
