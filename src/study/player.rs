//! A player with nothing left to a default: its tactics, its spending policy and every knob.

use std::fmt;

use crate::catalog;
use crate::game::{ANY_APPROACH, BEST_REPLY, Knob, USUAL_SPENDING};
use crate::input::{Decimal, KeyPath, Node, Value};
use crate::words::{counted, listed};

pub const DEFAULT_TACTICS: &str = "regular";
/// The tactics that every system gets from the engine's look-ahead.
pub const EXPERT: &str = "expert";

#[derive(Clone, Debug)]
pub struct Player {
    system: &'static catalog::Entry,
    /// `brigades` is a list of tables with a `name`, because a variant's patch can replace a list
    /// but cannot remove a key.
    pub(super) node: Node,
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

/// A knob's value as a study writes it, to as many places as could matter.
fn written(value: f64) -> Node {
    let rounded = Decimal::from_f64((value * 1000.0).round() / 1000.0, 3);
    rounded.map_or_else(|| Value::Number(value).into(), Node::from)
}

impl Player {
    /// With every knob at its default.
    pub fn new(system: &'static catalog::Entry, tactics: &str, spending: &str) -> Self {
        let names = [("tactics", Node::text(tactics)), ("spending", Node::text(spending))];
        let approach = system.approaches.first().map(|_| ("approach", Node::text(ANY_APPROACH)));
        let knobs = system.knobs().map(|knob| (knob.name, written(knob.default)));
        let brigades = ("brigades", Value::List(Vec::new()).into());
        Self {
            system,
            node: Node::table(names.into_iter().chain(approach).chain(knobs).chain([brigades])),
        }
    }

    pub fn usual(system: &'static catalog::Entry) -> Self {
        Self::new(system, DEFAULT_TACTICS, USUAL_SPENDING)
    }

    /// From a resolved study. A knob that is newer than the study takes its default.
    pub(super) fn resolved(system: &'static catalog::Entry, node: &Node) -> Self {
        let mut player = Self::usual(system);
        node.entries().iter().for_each(|entry| player.put(None, &entry.key, entry.node.clone()));
        player
    }

    fn word(&self, key: &str) -> String {
        self.node.get(key).map(Node::plain).unwrap_or_default()
    }

    pub fn tactics(&self) -> String {
        self.word("tactics")
    }

    /// A name or a table of weights, unless it draws one at even odds.
    pub fn approach(&self) -> Option<&Node> {
        self.node.get("approach").filter(|approach| approach.plain() != ANY_APPROACH)
    }

    /// "regular/balanced".
    pub fn label(&self) -> String {
        format!("{}/{}", self.tactics(), self.word("spending"))
    }

    pub fn with_tactics(&self, tactics: &str) -> Self {
        let mut player = self.clone();
        player.put(None, "tactics", Node::text(tactics));
        player
    }

    /// With some knobs as they usually are.
    pub(super) fn with_default(mut self, names: &[&str]) -> Self {
        for knob in self.system.knobs().filter(|knob| names.contains(&knob.name)) {
            self.turn(None, knob, knob.default);
        }
        self
    }

    /// The battles in which it learns a best reply.
    pub fn best_reply(&self) -> u64 {
        let battles = self.node.get(BEST_REPLY).and_then(Node::as_number);
        battles.filter(|_| self.learns()).map_or(0, |battles| battles as u64)
    }

    /// With so many more of those.
    pub fn replying(&self, battles: u64) -> Self {
        let mut player = self.clone();
        for knob in self.system.knobs().filter(|knob| knob.name == BEST_REPLY) {
            player.turn(None, knob, (self.best_reply() + battles) as f64);
        }
        player
    }

    /// Whether its tactics or its spending policy read the knob.
    pub fn uses(&self, knob: &Knob) -> bool {
        ["tactics", "spending"].iter().any(|key| knob.used_by.contains(&self.word(key).as_str()))
    }

    pub(super) fn brigades(&self) -> &[Node] {
        self.node.get("brigades").map_or(&[], Node::items)
    }

    fn find_brigade(&self, name: &str) -> Option<usize> {
        let is_it = |own: &Node| own.get("name").is_some_and(|own| own.plain() == name);
        self.brigades().iter().position(is_it)
    }

    /// The value that holds for one brigade, or for those that have none of their own.
    pub fn knob(&self, brigade: Option<&str>, knob: &Knob) -> f64 {
        let own = brigade.and_then(|name| self.brigades()[self.find_brigade(name)?].get(knob.name));
        own.or(self.node.get(knob.name)).and_then(Node::as_number).unwrap_or(knob.default)
    }

    /// Sets a knob to the nearest value that it can take.
    pub fn turn(&mut self, brigade: Option<&str>, knob: &Knob, value: f64) {
        let value = written(knob.nearest(value));
        if value.as_number() != Some(self.knob(brigade, knob)) {
            self.put(brigade.map(Node::text).as_ref(), knob.name, value);
        }
    }

    /// Sets a key for the whole side, or for the brigade that `brigade` names.
    pub(super) fn put(&mut self, brigade: Option<&Node>, key: &str, value: Node) {
        let position = brigade.and_then(|name| self.find_brigade(&name.plain()));
        let table = match (brigade, self.node.get_mut("brigades").map(|list| &mut list.value)) {
            (Some(name), Some(Value::List(brigades))) => {
                if position.is_none() {
                    brigades.push(Node::table([("name", name.clone())]));
                }
                let last = brigades.len() - 1;
                &mut brigades[position.unwrap_or(last)]
            }
            _ => &mut self.node,
        };
        table.set(key, value);
    }

    /// Each knob that is not at its default, and each that a brigade has for itself.
    fn turned(&self) -> Vec<(KeyPath, &Node)> {
        let is_turned = |knob: &&Knob| self.uses(knob) && self.knob(None, knob) != knob.default;
        let for_all = self.system.knobs().filter(is_turned).filter_map(|knob| {
            Some((KeyPath::default().join(knob.name), self.node.get(knob.name)?))
        });
        let approach = self.approach().map(|approach| (KeyPath::of(["approach"]), approach));
        approach.into_iter().chain(for_all).chain(self.brigade_knobs()).collect()
    }

    fn brigade_knobs(&self) -> impl Iterator<Item = (KeyPath, &Node)> {
        self.brigades().iter().flat_map(|brigade| {
            let name = brigade.get("name").map(Node::plain).unwrap_or_default();
            let path = KeyPath::default().join("brigades").join(name);
            let knobs = brigade.entries().iter().filter(|entry| entry.key != "name");
            knobs.map(move |entry| (path.join(&entry.key), &entry.node))
        })
    }

    /// "regular/hoard; reserve=2", however many knobs are turned.
    pub(super) fn in_full(&self) -> String {
        let add = |text, (path, value): (KeyPath, &Node)| format!("{text}; {path}={value}");
        self.turned().into_iter().fold(self.label(), add)
    }

    /// A file that a study can name as a player. It gives every knob that is in use, so that it
    /// means the same when the defaults have moved on.
    pub fn to_toml(&self) -> String {
        let in_use = self.system.knobs().filter(|knob| self.uses(knob)).map(|knob| knob.name);
        let for_all = ["tactics", "spending"]
            .into_iter()
            .chain(self.approach().map(|_| "approach"))
            .chain(in_use);
        let for_all =
            for_all.filter_map(|key| Some((KeyPath::default().join(key), self.node.get(key)?)));
        let line = |(path, value): (KeyPath, _)| format!("{} = {value}\n", path.to_toml());
        for_all.chain(self.brigade_knobs()).map(line).collect()
    }
}

/// "regular/balanced", or "regular/hoard with reserve = 2".
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_TOLD: usize = 3;

        f.write_str(&self.label())?;
        let turned: Vec<_> =
            self.turned().iter().map(|(path, value)| format!("{path} = {value}")).collect();
        match turned.len() {
            0 => Ok(()),
            1..=MOST_TOLD => write!(f, " with {}", listed(&turned)),
            count => write!(f, " with {} of its own", counted(count, "knob")),
        }
    }
}
