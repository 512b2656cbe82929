//! One resolved variant, into which any two players can be put.

use std::cell::LazyCell;

use super::changes::changes_between;
use super::{BASELINE, EXPERT, Player, strategies};
use crate::batch::DynGame;
use crate::catalog;
use crate::game::{Edit, Notes, Setup, Side, read_side_names};
use crate::input::{Cursor, KeyPath, Node, Problem, look_up, merge, patch_of, suggest};

#[derive(Clone, Debug)]
pub struct ResolvedVariant {
    pub(super) system: &'static catalog::Entry,
    /// Of its variant, or of the setting that the tuner is trying.
    pub(super) name: String,
    pub(super) tree: Node,
    pub sides: [String; 2],
    /// The variant's own.
    pub players: [Player; 2],
    /// Its armies stand for any that can be made of the troops, so there is more to learn.
    pub is_mixed: bool,
}

impl ResolvedVariant {
    pub(super) fn new(system: &'static catalog::Entry, tree: Node) -> Result<Self, Problem> {
        let top = Cursor::new(&tree, "");
        let sides = read_side_names(&top.require("scenario")?)?;
        let player = |side: Side| {
            Ok::<_, Problem>(Player::resolved(
                system,
                top.require("players")?.require(&sides[side])?.node,
            ))
        };
        let players = [player(Side::First)?, player(Side::Second)?];
        Ok(Self { system, name: BASELINE.to_owned(), tree, sides, players, is_mixed: false })
    }

    /// "union regular/hoard, confederate regular/balanced".
    pub fn describe(&self, players: &[Player; 2]) -> String {
        Side::BOTH.map(|side| format!("{} {}", self.sides[side], players[side])).join(", ")
    }

    /// The rules that a side plays by.
    pub fn rules(&self, side: Side) -> &Node {
        look_up(&self.tree, &KeyPath::of(["rules_for", &self.sides[side]]))
            .expect("a variant has rules")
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
        let own = Cursor::new(&self.tree, "").require("strategies")?.node;
        let written = own.get(name).map(|node| Player::resolved(self.system, node));
        written
            .or_else(|| strategies::built_in(self.system, name))
            .ok_or_else(|| strategies::unknown(self.system, name, own))
    }

    /// A variant is compared with the baseline side by side, so it must have the same `sides`.
    pub(super) fn check_sides(&self, sides: &[String; 2]) -> Result<(), Problem> {
        if self.sides == *sides {
            return Ok(());
        }
        Err(Cursor::new(&self.tree, "")
            .require("scenario")?
            .require("sides")?
            .problem("is not the same as the baseline's, so the two cannot be compared")
            .help(format!("call the sides {} and {}, in that order", sides[0], sides[1])))
    }

    /// What turns a resolved `baseline` into this.
    pub(super) fn as_patch_on(&self, baseline: &Node) -> Result<Node, Problem> {
        let changes = changes_between(baseline, &self.tree);
        patch_of(changes.into_iter().map(|change| (change.path, change.to)))
    }

    /// It fails if that is against the rules.
    pub fn edited(&self, edits: Vec<Edit>) -> Result<Self, Problem> {
        let mut tree = self.tree.clone();
        merge(&mut tree, &patch_of(edits)?)?;
        let resolved = Self::new(self.system, tree)?;
        resolved.check(&mut Vec::new()).map(|_| resolved)
    }

    /// With each of the rulebook's presets that would change something, by its name.
    pub fn under_each_preset(&self) -> Vec<Self> {
        let under = |preset: &crate::input::Entry| {
            let rules = preset.node.get("rules")?;
            let edits =
                self.sides.iter().map(|side| (KeyPath::of(["rules_for", side]), rules.clone()));
            let resolved = self.edited(edits.collect()).ok().filter(|own| own.tree != self.tree)?;
            Some(resolved.named(preset.key.clone()))
        };
        self.system.book.presets.entries().iter().filter_map(under).collect()
    }

    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same variant, with others as its own players.
    pub fn with_players(&self, players: [Player; 2]) -> Self {
        let mut tree = self.tree.clone();
        let seated =
            self.sides.iter().zip(&players).map(|(side, player)| (side, player.node.clone()));
        *tree.get_mut("players").expect("a variant has players") = Node::table(seated);
        Self {
            system: self.system,
            name: self.name.clone(),
            tree,
            sides: self.sides.clone(),
            players,
            is_mixed: self.is_mixed,
        }
    }

    pub fn with_experts(&self) -> Self {
        self.with_players(self.players.each_ref().map(|player| player.with_tactics(EXPERT)))
    }

    /// With its own players, once it is known to be playable.
    pub fn game(&self) -> Box<dyn DynGame> {
        self.compile(&mut Vec::new()).expect("it was checked when it was made")
    }

    /// Its system's notes, to which are added the knobs that its players never read.
    pub(super) fn notes(&self) -> Result<Notes, Problem> {
        let mut notes = self.compile(&mut Vec::new())?.notes();
        for (side, player) in self.sides.iter().zip(&self.players) {
            let unread = self.system.knobs().filter(|knob| !player.uses(knob));
            notes.dormant.extend(unread.map(|knob| {
                (
                    KeyPath::of(["players", side, knob.name]),
                    format!("{} does not read it", player.label()),
                )
            }));
            let retired = super::migration::retired_knobs(self.system);
            notes.dormant.extend(retired.map(|knob| {
                (KeyPath::of(["players", side, knob]), "that knob is retired".to_owned())
            }));
        }
        notes.dormant.push((KeyPath::of(["strategies"]), "no side plays that strategy".to_owned()));
        Ok(notes)
    }

    /// Those with its own players, and those with each of the `entrants` on both sides. Each is worked
    /// out when it is first read, as the first mostly settles a question.
    pub(super) fn notes_with_entrants(
        &self,
        entrants: &[String],
    ) -> Vec<LazyCell<Option<Notes>, impl FnOnce() -> Option<Notes>>> {
        let notes = |entrant: Option<String>| {
            LazyCell::new(move || {
                let Some(name) = entrant else { return self.notes().ok() };
                let player = self.strategy(&name).ok()?;
                self.with_players([player.clone(), player]).notes().ok()
            })
        };
        [None].into_iter().chain(entrants.iter().cloned().map(Some)).map(notes).collect()
    }

    /// Compiles it, and refuses it if it is no fit subject for a study. A results folder's variants
    /// are only compiled, so that it opens whatever it holds.
    pub(super) fn check(&self, warnings: &mut Vec<Problem>) -> Result<Box<dyn DynGame>, Problem> {
        let game = self.compile(warnings)?;
        game.check_scenario(warnings)?;
        if !self.system.is_shipped {
            game.try_out()?;
        }
        self.check_arrivals(warnings).map(|()| game)
    }

    /// Hands the variant to its system, with its own players.
    pub(super) fn compile(&self, warnings: &mut Vec<Problem>) -> Result<Box<dyn DynGame>, Problem> {
        self.compile_for(self.players.each_ref(), warnings)
    }

    /// The same with others. It fails only if one names a brigade that is not here.
    pub fn seat(&self, players: [&Player; 2]) -> Result<Box<dyn DynGame>, Problem> {
        self.compile_for(players, &mut Vec::new())
    }

    fn compile_for(
        &self,
        players: [&Player; 2],
        warnings: &mut Vec<Problem>,
    ) -> Result<Box<dyn DynGame>, Problem> {
        self.system.compile(&self.setup(players)?, warnings)
    }

    fn setup<'a>(&'a self, players: [&'a Player; 2]) -> Result<Setup<'a>, Problem> {
        let top = Cursor::new(&self.tree, "");
        let (scenario, rules_for) = (top.require("scenario")?, top.require("rules_for")?);
        let mut rules = [rules_for.require(&self.sides[0])?, rules_for.require(&self.sides[1])?];
        if rules[0].node == rules[1].node {
            rules.iter_mut().for_each(|rules| rules.path = "rules".to_owned());
        }
        let players = Side::BOTH.map(|side| {
            let path = KeyPath::of(["players", &self.sides[side]]);
            Cursor::new(&players[side].node, path.to_string())
        });
        Ok(Setup { scenario, rules, players })
    }
}
