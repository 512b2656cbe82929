//! A [`Wargame`] as the catalogue sees it: a system, and the files that one comes with.

use std::marker::PhantomData;

use super::Wargame;
use super::game::{Doctrine, Style, Variant, read_scenario};
use super::rule::Values;
use crate::engine::columns::{Form, TURNS};
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{Choice, Cursor, Node, Problem, Source, parse_toml};
use crate::lists::distinct;

const MOST_PURCHASES: usize = 32;

pub struct Plugged<W>(PhantomData<W>);

impl<W: Wargame> System for Plugged<W> {
    const NAME: &str = W::NAME;
    const CREDIT: &str = W::CREDIT;
    const TACTICS: &[(&str, &str)] = Style::MEANINGS;
    const SPENDING: &[(&str, &str)] = &[("balanced", "Spends as its tactics choose.")];
    const KNOBS: &[&[Knob]] = &[Doctrine::KNOBS];
    const MECHANICS: &[Mechanic] = &[];
    const FORM: &Form =
        &Form { keys: &[TURNS, ("sides", "The two sides, each with a name.")], lists: &[] };

    type Rules = Values<W>;
    type Game = Variant<W>;

    fn compile(setup: &Setup<'_>, _: &mut Vec<Problem>) -> Result<Self::Game, Problem> {
        Variant::read(setup)
    }
}

/// As TOML, what a built-in system keeps in `configs/`.
pub struct Files {
    pub scenario: String,
    pub study: String,
    /// The study whose results are the signature of play.
    pub probe: String,
}

impl Files {
    /// Fails if the game's constants are not fit to go in a study.
    pub fn of<W: Wargame>() -> Result<Self, Problem> {
        check_constants::<W>()?;
        let [name, title, first, second] =
            [W::NAME, W::CREDIT, W::SIDES[0], W::SIDES[1]].map(Node::text);
        let study = format!("title = {title}\nsystem = {name}\nscenario = {name}\n");
        let scenario = format!(
            "title = {title}\nturns = {}\nsides = [{{ name = {first} }}, {{ name = {second} }}]\n",
            W::TURNS
        );
        read_scenario(&Cursor::new(&parse_toml(&Source::new(W::NAME, &scenario, ""))?, ""))?;
        let players =
            format!("{first} = 'random', {second} = {{ tactics = 'expert', rollouts = 1 }}");
        let probe = format!(
            "{study}battles = 50\nvariants = [{{ name = 'others', players = {{ {players} }} }}]"
        );
        let defaults = W::RULES.iter().map(|rule| format!("# {} = {}\n", rule.name, rule.default));
        let study = format!(
            "{study}\n[rules]\n# To change one, take away its #. `sandtable rules {}` explains them.\n{}",
            W::NAME,
            defaults.collect::<String>()
        );
        Ok(Self { scenario, study, probe })
    }
}

fn check_constants<W: Wargame>() -> Result<(), Problem> {
    let refuse = |fault: String, cure: &str| {
        Err(Problem::new(format!("the game `{}` {fault}", W::NAME)).help(cure))
    };
    let is_plain = |name: &str, joiner| {
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == joiner)
    };
    if !is_plain(W::NAME, '-') {
        return refuse(
            "has an unfit NAME".into(),
            "use small letters, then digits and hyphens too",
        );
    }
    for (position, rule) in W::RULES.iter().enumerate() {
        let has = |fault| format!("has a rule `{}` {fault}", rule.name);
        if !is_plain(rule.name, '_') {
            return refuse(has("with an unfit name"), "use small letters, then digits and `_` too");
        } else if W::RULES[..position].iter().any(|other| other.name == rule.name) {
            return refuse(has("twice"), "give each of the RULES a name of its own");
        } else if !rule.limits.contains(&rule.default) {
            return refuse(has("whose default is outside its limits"), "change one or the other");
        }
    }
    let ledger = || ["opening", "received", "unspent"].iter().chain(W::PURCHASES);
    if W::PURCHASES.len() > MOST_PURCHASES || distinct(ledger()).len() < ledger().count() {
        let cure = format!(
            "give up to {MOST_PURCHASES} different names, other than `opening`, `received` and `unspent`"
        );
        return refuse("has unfit PURCHASES".into(), &cure);
    }
    Ok(())
}
