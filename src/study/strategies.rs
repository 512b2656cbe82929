//! `[players]` and `[strategies]`: each entry is a name, or a table of changes to its `base`.

use super::file::read_named;
use super::migration::{mention, retired_knobs};
use super::player::{DEFAULT_TACTICS, EXPERT, Player};
use crate::catalog;
use crate::game::{ANY_APPROACH, NOVICE, USUAL_SPENDING};
use crate::input::{Cursor, Entry, Node, Problem, Value, merge, nearest, suggest};
use crate::words::listed;

/// Far more than any designer would stack up, so a longer chain is a loop.
const MOST_BASES: usize = 32;
const OWN_KEYS: &[&str] = &["base", "about", "tactics", "spending", "brigades"];
const MOST_WEIGHT: f64 = 1000.0;

/// Lays one table of players over another. A name replaces a player, and a table changes it.
pub fn overlay(players: &mut Node, edit: &Cursor<'_>) -> Result<(), Problem> {
    for ((key, player), entry) in edit.entries()?.into_iter().zip(edit.node.entries()) {
        let mut entry = entry.clone();
        match player.node.value {
            Value::Table(_) => {}
            Value::Text(_) => {
                players.remove(key);
                let origin = entry.node.origin.clone();
                entry.node = Node { origin, ..Node::table([("base", entry.node)]) };
            }
            _ => return Err(player.mismatch("the name of a strategy, or a table of knobs")),
        }
        merge(players, &Value::Table(vec![entry]).into())?;
    }
    Ok(())
}

/// A player that needs no study: `tactics/spending`, either of them alone, or a cheap trick. An
/// approach may follow any of those, or stand alone.
pub fn built_in(system: &'static catalog::Entry, name: &str) -> Option<Player> {
    if let Some(trick) = system.tricks().get(name) {
        let book = Strategies { system, written: &Node::empty_table() };
        let player = book.read(&Cursor::new(trick, name), &mut Vec::new());
        return Some(player.expect("the built-in strategies are valid"));
    }
    let has = |names: &[(&str, &str)], name| names.iter().any(|&(known, _)| known == name);
    let (rest, approach) = name.rsplit_once('/').unwrap_or((DEFAULT_TACTICS, name));
    if has(system.approaches, approach) {
        let mut player = built_in(system, rest).filter(|player| player.approach().is_none())?;
        player.put(None, "approach", Node::text(approach));
        return Some(player);
    }
    let pairs = [name.split_once('/'), Some((name, USUAL_SPENDING)), Some((DEFAULT_TACTICS, name))];
    let is_known =
        |&(tactics, spending): &_| has(system.tactics, tactics) && has(system.spending, spending);
    let (tactics, spending) = pairs.into_iter().flatten().find(is_known)?;
    Some(Player::new(system, tactics, spending))
}

/// For a `name` that is neither built in nor among the study's `own` strategies.
pub fn unknown(system: &catalog::Entry, name: &str, own: &Node) -> Problem {
    let names = |names: &'static [(&str, &str)]| names.iter().map(|&(name, _)| name.to_owned());
    let pairs = || {
        names(system.tactics).flat_map(|tactics| {
            names(system.spending).map(move |spending| format!("{tactics}/{spending}"))
        })
    };
    let written = own.entries().iter().chain(system.tricks().entries());
    let singles = written
        .map(|entry| entry.key.clone())
        .chain(names(system.tactics))
        .chain(names(system.spending))
        .chain(names(system.approaches));
    Problem::new(format!("there is no strategy called `{name}`"))
        .note("a strategy is a name from [strategies] or from `sandtable list`, or tactics/spending, like regular/hoard")
        .help(match name.split_once('/') {
            Some((tactics, base)) if own.get(base).is_some() => format!("write {{ base = \"{base}\", tactics = \"{tactics}\" }}"),
            Some((_, rest)) if rest.contains('/') => "give the name of the file, which ends in .toml".to_owned(),
            Some(_) => suggest(name, pairs()),
            None => suggest(name, singles),
        })
}

fn whole_side_only(written: &Cursor<'_>) -> Problem {
    written
        .problem("cannot differ from one brigade to another")
        .help("set it for the whole side, outside `brigades`")
}

/// The strategies that a study has written, from which players are read.
pub struct Strategies<'a> {
    pub system: &'static catalog::Entry,
    pub written: &'a Node,
}

impl Strategies<'_> {
    /// Every strategy, resolved, by its name.
    pub fn read_all(&self, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        let all = Cursor::new(self.written, "strategies").entries()?;
        let read = |((name, table), entry): ((&str, Cursor<'_>), &Entry)| {
            let key = Node { origin: entry.key_origin.clone(), ..Node::text(name) };
            Cursor::new(&key, &table.path).name()?;
            // A study may have had a `novice` of its own before there was a built-in one.
            if name != NOVICE && built_in(self.system, name).is_some() {
                return Err(Problem::new(format!("`{name}` is the name of a built-in player"))
                    .at(&key.origin)
                    .help(format!(
                        "give yours another name, and start it with base = \"{name}\""
                    )));
            }
            Ok((name.to_owned(), self.read(&table, warnings)?.node))
        };
        let read = all.into_iter().zip(self.written.entries()).map(read);
        read.collect::<Result<Vec<_>, _>>().map(Node::table)
    }

    /// A slip in a strategy's name in a sweep, a variant or `--set` would make a new strategy that
    /// nobody plays, and so seem to show that the change does nothing.
    pub fn check_newcomers(
        &self,
        declared: &[String],
        players: &Node,
        warnings: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let all = || players.entries().iter().chain(self.written.entries());
        let is_played = |name: &str| {
            all().any(|entry| entry.node.get("base").is_some_and(|base| base.plain() == name))
        };
        for Entry { key, key_origin, .. } in self.written.entries() {
            if !declared.contains(key) && !is_played(key) {
                let problem =
                    Problem::new(format!("nobody plays the strategy `{key}`")).at(key_origin);
                if nearest(key, declared).is_some() {
                    return Err(problem.help(suggest(key, declared)));
                }
                warnings.push(
                    problem.help(format!(
                        "to use it, set a side's entry under `players` to \"{key}\""
                    )),
                );
            }
        }
        Ok(())
    }

    /// Warns of knobs in `table` itself that the player would never read.
    pub fn read(&self, table: &Cursor<'_>, warnings: &mut Vec<Problem>) -> Result<Player, Problem> {
        let player = self.read_over_bases(table, 0, warnings)?;
        let brigades = table.optional("brigades", Cursor::entries)?.unwrap_or_default();
        for table in [table].into_iter().chain(brigades.iter().map(|(_, table)| table)) {
            for knob in self.system.knobs().filter(|knob| !player.uses(knob)) {
                warnings.extend(table.get(knob.name).map(|written| {
                    let checks =
                        if knob.used_by.contains(&EXPERT) { ", as in a --skill-check" } else { "" };
                    written
                        .problem(format!("does nothing for {}", player.label()))
                        .help(format!("it is read only by {}{checks}", listed(knob.used_by)))
                }));
            }
        }
        Ok(player)
    }

    fn read_over_bases(
        &self,
        table: &Cursor<'_>,
        depth: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Player, Problem> {
        let knobs: Vec<_> = self.system.knobs().map(|knob| knob.name).collect();
        let approach: &[_] = if self.system.approaches.is_empty() { &[] } else { &["approach"] };
        self.only(table, &[OWN_KEYS, approach, &knobs].concat(), warnings)?;
        table.optional("about", Cursor::text)?;
        let mut player = match table.get("base") {
            Some(base) if depth == MOST_BASES => {
                return Err(base
                    .problem("leads round in a loop")
                    .help("start one of the strategies from a built-in player"));
            }
            Some(base) => self.open(&base, depth + 1, warnings)?,
            None => Player::usual(self.system),
        };
        for (key, thing, known) in [
            ("tactics", "kind of tactics", self.system.tactics),
            ("spending", "spending policy", self.system.spending),
        ] {
            if let Some(written) = table.get(key) {
                let names: Vec<_> = known.iter().map(|&(name, _)| name).collect();
                written
                    .one_of(thing, &names)
                    .map_err(|problem| self.if_strategy(&written, problem))?;
                player.put(None, key, written.node.clone());
            }
        }
        if let Some(approach) = table.optional("approach", |written| self.read_approach(written))? {
            player.put(None, "approach", approach);
        }
        self.turn_knobs(&mut player, None, table)?;

        let Some(brigades) = table.get("brigades") else { return Ok(player) };
        for ((name, own), entry) in brigades.entries()?.into_iter().zip(brigades.node.entries()) {
            if let Some(written) = own.get("tactics").or_else(|| own.get("spending")) {
                return Err(whole_side_only(&written).note(
                    "a brigade's own knobs, such as hoard_until or boost = 0, can do much the same",
                ));
            }
            self.only(&own, &knobs, warnings)?;
            let name = Node { origin: entry.key_origin.clone(), ..Node::text(name) };
            self.turn_knobs(&mut player, Some(&name), &own)?;
        }
        Ok(player)
    }

    /// A table of weights is given a 0 for each that it leaves out, since a patch cannot remove a
    /// key.
    fn read_approach(&self, written: &Cursor<'_>) -> Result<Node, Problem> {
        let names: Vec<_> = self.system.approaches.iter().map(|&(name, _)| name).collect();
        if !matches!(written.node.value, Value::Table(_)) {
            let known = written.one_of("approach", &[&names[..], &[ANY_APPROACH]].concat());
            return known.map(|_| written.node.clone()).map_err(|problem| {
                problem.note("weights would also do, like { attack = 2, defend = 1 }")
            });
        }
        written.only(&names)?;
        let weights = names.iter().map(|&name| {
            Ok((
                name,
                written
                    .optional(name, |weight| weight.decimal(0.0..=MOST_WEIGHT, 3))?
                    .map_or(Node::whole(0), Node::from),
            ))
        });
        let weights = Node::table(weights.collect::<Result<Vec<_>, Problem>>()?);
        if weights.entries().iter().all(|weight| weight.node == Node::whole(0)) {
            return Err(written
                .problem("gives every approach a weight of 0")
                .help("raise at least one"));
        }
        Ok(Node { origin: written.node.origin.clone(), ..weights })
    }

    fn only(
        &self,
        table: &Cursor<'_>,
        keys: &[&str],
        warnings: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let mut rest = table.node.clone();
        let retired = retired_knobs(self.system).filter(|knob| rest.remove(knob).is_some());
        warnings.extend(retired.map(mention));
        let note = format!("`sandtable knobs {}` shows every knob", self.system.argument());
        Cursor::new(&rest, &table.path).only(keys).map_err(|problem| problem.note(note))
    }

    /// A strategy is a whole player, which is easily forgotten.
    fn if_strategy(&self, written: &Cursor<'_>, problem: Problem) -> Problem {
        let name = written.node.plain();
        match self.written.get(&name).or(self.system.tricks().get(&name)) {
            Some(_) => problem.help(format!("that is a strategy: write base = \"{name}\" instead")),
            None => problem,
        }
    }

    fn turn_knobs(
        &self,
        player: &mut Player,
        brigade: Option<&Node>,
        table: &Cursor<'_>,
    ) -> Result<(), Problem> {
        for knob in self.system.knobs() {
            let Some(written) = table.get(knob.name) else { continue };
            if brigade.is_some() && !knob.by_brigade {
                return Err(whole_side_only(&written));
            }
            knob.read(&written).map_err(|problem| problem.note(knob.meaning))?;
            player.put(brigade, knob.name, written.node.clone());
        }
        Ok(())
    }

    fn open(
        &self,
        base: &Cursor<'_>,
        depth: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Player, Problem> {
        let name = base.text()?;
        let own = Cursor::new(self.written, "strategies").get(name);
        if let Some(player) =
            built_in(self.system, name).filter(|_| name != NOVICE || own.is_none())
        {
            return Ok(player);
        }
        if let Some(own) = own {
            return self.read_over_bases(&own, depth, warnings);
        }
        if !name.to_lowercase().ends_with(".toml") {
            return Err(unknown(self.system, name, self.written).at(&base.node.origin));
        }
        // The only names in it are of brigades, and one that is misread is refused.
        let file = read_named(base, &mut Vec::new())?;
        self.read_over_bases(&Cursor::new(&file, ""), depth, warnings)
    }
}
