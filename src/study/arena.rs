//! One resolved variant, into which any two players can be put.

use super::{Player, strategies};
use crate::batch::Contest;
use crate::catalog;
use crate::engine::{Setup, Side, read_side_names};
use crate::input::{Cursor, KeyPath, Node, Problem, suggest};

#[derive(Debug)]
pub struct Arena {
    system: &'static catalog::Entry,
    pub(super) resolved: Node,
    pub sides: [String; 2],
    /// The variant's own.
    pub players: [Player; 2],
}

impl Arena {
    pub(super) fn new(system: &'static catalog::Entry, resolved: Node) -> Result<Self, Problem> {
        let top = Cursor::new(&resolved, "");
        let sides = read_side_names(&top.require("scenario")?)?;
        let player = |side: Side| {
            Ok::<_, Problem>(Player::resolved(
                system,
                top.require("players")?.require(&sides[side])?.node,
            ))
        };
        let players = [player(Side::First)?, player(Side::Second)?];
        Ok(Self { system, resolved, sides, players })
    }

    /// "union regular/hoard, confederate regular/balanced".
    pub fn describe(&self, players: &[Player; 2]) -> String {
        Side::BOTH.map(|side| format!("{} {}", self.sides[side], players[side])).join(", ")
    }

    pub fn find_side(&self, name: &str) -> Result<Side, Problem> {
        let unknown = || {
            Problem::new(format!("there is no side called `{name}`"))
                .help(suggest(name, &self.sides))
        };
        Side::BOTH.into_iter().find(|&side| self.sides[side] == name).ok_or_else(unknown)
    }

    /// One of the study's strategies, as it stands in this variant, or a built-in one.
    pub fn strategy(&self, name: &str) -> Result<Player, Problem> {
        let own = Cursor::new(&self.resolved, "").require("strategies")?.node;
        let written = own.get(name).map(|node| Player::resolved(self.system, node));
        written
            .or_else(|| strategies::built_in(self.system, name))
            .ok_or_else(|| strategies::unknown(self.system, name, own))
    }

    /// Hands the variant to its system, with its own players.
    pub(super) fn compile(&self, warnings: &mut Vec<Problem>) -> Result<Box<dyn Contest>, Problem> {
        self.compile_for(self.players.each_ref(), warnings)
    }

    /// The same with others. It fails only if one names a brigade that is not here.
    pub fn seat(&self, players: [&Player; 2]) -> Result<Box<dyn Contest>, Problem> {
        self.compile_for(players, &mut Vec::new())
    }

    fn compile_for(
        &self,
        players: [&Player; 2],
        warnings: &mut Vec<Problem>,
    ) -> Result<Box<dyn Contest>, Problem> {
        let top = Cursor::new(&self.resolved, "");
        let (scenario, rules_for) = (top.require("scenario")?, top.require("rules_for")?);
        let mut rules = [rules_for.require(&self.sides[0])?, rules_for.require(&self.sides[1])?];
        if rules[0].node == rules[1].node {
            rules.iter_mut().for_each(|rules| rules.path = "rules".to_owned());
        }
        let players = Side::BOTH.map(|side| {
            let path = KeyPath::default().join("players").join(&self.sides[side]);
            Cursor::new(&players[side].node, path.to_string())
        });
        (self.system.compile)(&Setup { scenario, rules, players }, warnings)
    }
}
