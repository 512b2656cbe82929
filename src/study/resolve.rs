//! Lays a study's presets, rules, scenario and players over the defaults, one layer after another.

use super::file::{LARGEST_FILE, beside_its_file, read_source};
use super::foreign;
use super::strategies::{Playbook, overlay};
use crate::catalog;
use crate::engine::read_side_names;
use crate::input::{
    Cursor, Entry, Node, Problem, Value, merge, nearest, parse_csv, parse_toml, suggest,
};

/// The keys that the study itself, a variant and a sweep can all set.
pub const LAYER_KEYS: &[&str] =
    &["presets", "rules", "rules_for", "scenario", "players", "strategies"];

/// Columns of a units file that hold names, such as 007 or 1.10.
const NAME_COLUMNS: &[&str] = &["side", "brigade", "name", "hold", "take", "class", "variation"];

/// The layers applied so far.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) system: &'static catalog::Entry,
    rules: Node,
    scenario_base: Node,
    /// Kept apart from the base, so that a later layer can change the base under them.
    scenario_edits: Vec<Node>,
    /// Kept until the end: they apply even over the rules of a later layer.
    rules_for: Vec<Node>,
    players: Vec<Node>,
    strategies: Node,
    /// The strategies that the study itself defines or enters in its tournament.
    declared: Option<Vec<String>>,
}

impl Draft {
    pub fn new(system: &'static catalog::Entry) -> Self {
        Self {
            system,
            rules: system.default_rules().clone(),
            scenario_base: Node::empty_table(),
            scenario_edits: Vec::new(),
            rules_for: Vec::new(),
            players: Vec::new(),
            strategies: Node::empty_table(),
            declared: None,
        }
    }

    /// Applies whichever of [`LAYER_KEYS`] the layer has. Its presets go under its own rules.
    pub fn apply(&mut self, layer: &Node) -> Result<(), Problem> {
        let layer = Cursor::new(layer, "");
        for rules in self.presets_of(&layer)? {
            merge(&mut self.rules, rules)?;
        }
        if let Some(rules) = layer.get("rules") {
            rules.entries()?;
            foreign::check_rules(self.system, &rules)?;
            merge(&mut self.rules, rules.node)?;
        }
        layer.optional("scenario", |scenario| self.apply_scenario(scenario))?;
        self.rules_for.extend(layer.node.get("rules_for").cloned());
        self.players.extend(layer.node.get("players").cloned());
        layer.optional("strategies", |strategies| overlay(&mut self.strategies, strategies))?;
        if self.declared.is_none() {
            let defined = self.strategies.entries().iter().map(|entry| entry.key.clone());
            let entered =
                layer.get("compare").and_then(|compare| compare.list_at("strategies").ok());
            let entered = entered.unwrap_or_default().into_iter().map(|name| name.node.plain());
            self.declared = Some(defined.chain(entered).collect());
        }
        Ok(())
    }

    /// The rules of each preset that a layer names.
    pub fn presets_of(&self, layer: &Cursor<'_>) -> Result<Vec<&'static Node>, Problem> {
        let presets = self.system.presets().entries();
        let names: Vec<_> = presets.iter().map(|preset| &preset.key).collect();
        let rules = |name: &Cursor<'_>| {
            foreign::check_preset(self.system, name.node)?;
            let preset = Cursor::new(&presets[name.one_of("preset", &names)?].node, "");
            Ok(preset.require("rules")?.node)
        };
        layer.list_at("presets")?.iter().map(rules).collect()
    }

    fn apply_scenario(&mut self, scenario: &Cursor<'_>) -> Result<(), Problem> {
        match scenario.node.value {
            Value::Text(_) => {
                self.scenario_base = self.open_scenario(scenario)?;
                self.scenario_edits.clear();
            }
            Value::Table(_) => {
                if let Some(base) = scenario.get("base") {
                    self.scenario_base = self.open_scenario(&base)?;
                } else if self.scenario_base.origin.is_none() {
                    self.scenario_base.origin.clone_from(&scenario.node.origin);
                }
                self.scenario_edits.push(own_part(scenario.node)?);
            }
            _ => {
                return Err(
                    scenario.mismatch("the name of a built-in scenario or of a file, or a table")
                );
            }
        }
        Ok(())
    }

    fn open_scenario(&self, name: &Cursor<'_>) -> Result<Node, Problem> {
        if let Some(built_in) = self.built_in_scenario(name)? {
            return own_part(&built_in);
        }
        let path = beside_its_file(name)?;
        if !path.exists() {
            return Err(name
                .problem("is neither a built-in scenario nor a file")
                .note(format!("looked for {}", path.display()))
                .help(suggest(
                    name.text()?,
                    self.system.scenarios.iter().map(|scenario| scenario.name),
                )));
        }
        let file = parse_toml(
            &read_source(&path, LARGEST_FILE).map_err(|problem| problem.at(&name.node.origin))?,
        )?;
        let mut scenario = match Cursor::new(&file, "scenario").get("base") {
            None => Node { origin: file.origin.clone(), ..Node::empty_table() },
            Some(base) => {
                let not_built_in = || {
                    base.problem("in a scenario file must be a built-in scenario").help(suggest(
                        &base.node.plain(),
                        self.system.scenarios.iter().map(|scenario| scenario.name),
                    ))
                };
                own_part(&self.built_in_scenario(&base)?.ok_or_else(not_built_in)?)?
            }
        };
        merge(&mut scenario, &own_part(&file)?).map(|()| scenario)
    }

    fn built_in_scenario(&self, name: &Cursor<'_>) -> Result<Option<Node>, Problem> {
        let name = name.text()?;
        Ok(self
            .system
            .scenarios
            .iter()
            .find(|scenario| scenario.name == name)
            .map(catalog::BuiltIn::tree))
    }

    /// The rules that both sides start from.
    pub fn rules(&self) -> Result<&Node, Problem> {
        (self.system.check_rules)(&Cursor::new(&self.rules, "rules")).map(|()| &self.rules)
    }

    /// The `scenario`, the `rules_for` each side, the `players` and the `strategies`, with nothing
    /// left to a default.
    pub fn resolve(&self, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        self.rules()?;
        self.resolve_unchecked(warnings)
    }

    /// The same, though the rules that both sides start from may be against themselves.
    pub fn resolve_unchecked(&self, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        let mut scenario = self.scenario_base.clone();
        self.scenario_edits.iter().try_for_each(|edit| merge(&mut scenario, edit))?;
        let sides = read_side_names(&Cursor::new(&scenario, "scenario"))
            .map_err(|problem| unknown_key_first(&scenario, problem))?;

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
        let playbook = Playbook { system: self.system, written: &self.strategies };
        playbook.check_newcomers(
            self.declared.as_deref().unwrap_or_default(),
            &players,
            warnings,
        )?;
        let strategies = playbook.read_all(warnings)?;
        let player = |side| {
            let written = Cursor::new(&players, "players").require(side)?;
            Ok((side, playbook.read(&written, warnings)?.node))
        };
        let players = sides.iter().map(String::as_str).map(player);
        Ok(Node::table([
            ("scenario", scenario),
            ("rules_for", rules_for),
            ("players", Node::table(players.collect::<Result<Vec<_>, Problem>>()?)),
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

/// A scenario table without the keys that only say where it comes from, and with its units read in
/// if they are in a file.
fn own_part(scenario: &Node) -> Result<Node, Problem> {
    Cursor::new(scenario, "scenario").optional("title", Cursor::text)?;
    let mut own = scenario.clone();
    own.remove("base");
    own.remove("title");
    if let Some(units) = own.get_mut("units").filter(|units| matches!(units.value, Value::Text(_)))
    {
        let path = beside_its_file(&Cursor::new(units, "scenario.units"))?;
        *units = parse_csv(
            &read_source(&path, LARGEST_FILE).map_err(|problem| problem.at(&units.origin))?,
            NAME_COLUMNS,
        )?;
    }
    Ok(own)
}
