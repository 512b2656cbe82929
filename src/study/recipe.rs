//! A game written out as text, by which a checkpoint knows it and a worker sets it up again.
//!
//! Rules and players are given by how they differ from the defaults, so that a new parameter or
//! knob in a later version leaves a recipe as it was.

use super::{Player, ResolvedVariant};
use crate::batch::{CompiledVariant, Label};
use crate::catalog::{self, StoredTexts};
use crate::game::{Side, read_side_names};
use crate::input::{Cursor, Node, Problem, differences, merge, patch_of};

impl ResolvedVariant {
    /// With its own players.
    pub fn compiled(&self) -> CompiledVariant {
        self.compiled_for(self.players.each_ref())
    }

    /// With others, whose brigades have been checked.
    pub fn compiled_for(&self, players: [&Player; 2]) -> CompiledVariant {
        let label = Label {
            variant: self.name.clone(),
            sides: self.sides.clone(),
            players: players.map(Player::in_full),
        };
        let game = self.seat(players).expect("the brigades were checked");
        CompiledVariant::new(game, self.recipe(players), label)
    }

    pub fn recipe(&self, players: [&Player; 2]) -> Vec<String> {
        // The order of a table's keys changes nothing in play, so it must change nothing here.
        let json = |node: &Node| {
            let mut json = serde_json::json!(node);
            json.sort_all_objects();
            json.to_string()
        };
        let rules = Side::BOTH.map(|side| {
            let changes = differences(self.system.default_rules(), self.rules(side));
            let patch = patch_of(changes.into_iter().map(|change| (change.path, change.to)));
            json(&patch.expect("no two changes clash"))
        });
        let usual = Player::usual(self.system).node;
        let knobs = players.map(|player| {
            let entries = player.node.entries().iter();
            let own = entries.filter(|entry| usual.get(&entry.key) != Some(&entry.node));
            json(&Node::table(own.map(|entry| (&entry.key, entry.node.clone()))))
        });
        let scenario = self.tree.get("scenario").expect("a variant has a scenario");
        // A worker has no files, so a rulebook that is not built in goes whole, as do house rules.
        let own_book = (!self.system.is_listed()).then_some(self.system.book);
        let system = own_book.map_or(self.system.name.to_owned(), |book| {
            serde_json::json!(book.texts.stored()).to_string()
        });
        [[system, json(scenario)], rules, knobs].concat()
    }
}

pub fn follow_recipe(recipe: &[String]) -> Result<CompiledVariant, Problem> {
    let [system, scenario, first_rules, second_rules, first, second] = recipe else {
        return Err(Problem::new("a recipe has six parts"));
    };
    let read = |json: &str| {
        serde_json::from_str::<Node>(json).map_err(|error| Problem::new(error.to_string()))
    };
    let system = match serde_json::from_str::<StoredTexts>(system).ok().and_then(|own| own.texts())
    {
        Some(texts) => catalog::rulebook(texts)?,
        None => catalog::Entry::find(system)?,
    };
    let scenario = read(scenario)?;
    let rules = |patch: &str| {
        let mut rules = system.default_rules().clone();
        merge(&mut rules, &read(patch)?).map(|()| rules)
    };
    let sides = read_side_names(&Cursor::new(&scenario, "scenario"))?;
    let tree = Node::table([
        ("scenario", scenario),
        ("rules_for", Node::table(sides.iter().zip([rules(first_rules)?, rules(second_rules)?]))),
        ("players", Node::table(sides.iter().zip([read(first)?, read(second)?]))),
    ]);
    let game = ResolvedVariant::new(system, tree)?.compile(&mut Vec::new())?;
    Ok(CompiledVariant::new(game, recipe.to_vec(), Label::default()))
}
