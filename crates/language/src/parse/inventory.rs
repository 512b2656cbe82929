//! Keys of a scenario, ledgers and grants.

use super::lines::Line;
use super::tokens::Tokens;
use super::{Parser, switch, whole, words};
use crate::error::Result;
use crate::syntax::{Document, Key, Name};
use crate::{Domain, Grant, Journal, NONE, Parameter, Points, SideKey, SideValue, Type, Value};

/// What follows `key`.
pub fn key(tokens: &mut Tokens<'_>, document: &mut Document) -> Result<()> {
    let key = tokens.name()?;
    tokens.expect("gives")?;
    let (is_secret, attribute) = (tokens.eat("secret"), tokens.name()?);
    let domain = tokens.brackets()?.map_or_else(switch, |own| own.domain);
    let has_parts = tokens.eat("in parts");
    let headings = tokens.after(", also", Tokens::quoted)?;
    document.inventory.headings.extend(headings.map(|own| (key.text.clone(), own.text)));
    match attribute.text.as_str() {
        "troop" => document.inventory.troop_key = Some(key.text),
        "facing" => document.inventory.facing_key = Some(key.text),
        _ => document.keys.push(Key { key, attribute, domain, is_secret, has_parts }),
    }
    Ok(())
}

impl Parser<'_> {
    /// What follows `side key`.
    pub fn side_key(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let Name { text: name, span } = tokens.name()?;
        let (holds, words) = match () {
            () if tokens.eat("( troops )") => (SideValue::Troop, vec![NONE.to_owned()]),
            () if tokens.eat("( place )") => (SideValue::Place, vec![NONE.to_owned()]),
            () => (SideValue::Word, words(tokens)?),
        };
        let Some(default) = words.first().filter(|_| !self.amends) else {
            let help =
                "in a rulebook, follow it with `(troops)`, `(place)` or some words in brackets";
            return Err(span.error("a side cannot have this key", help));
        };
        document.parameters.push(Parameter {
            path: name.clone(),
            span,
            meaning: self.prose(line.descendants()),
            default: Value::Word(default.as_str().into()),
            domain: Domain { kind: None, words },
            is_stated: true,
            is_shared: false,
            tries: Vec::new(),
            step: Default::default(),
        });
        document.inventory.side_keys.push(SideKey { name, holds });
        Ok(())
    }

    /// What follows `points`.
    pub fn points(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let name = tokens.quoted()?.text;
        tokens.expect("in")?;
        let ledger = tokens.quoted()?;
        let is_pooled = tokens.after(", pooled if", Tokens::expression)?;
        let lines = (!tokens.is_done()).then(|| self.under(tokens, line)).transpose()?;
        let word = |line: &Line| match self.tokens(line)?.setting()? {
            own if !Points::WORDS.contains(&own.path.as_str()) => {
                Err(own.span.unknown("word of a ledger", &own.path, Points::WORDS))
            }
            own if matches!(own.value, Value::Word(_)) => Ok(own),
            own => Err(own.value_span.error("this is no word", "write one in quotes")),
        };
        let words = lines.iter().flat_map(|lines| lines.iter()).map(word).collect::<Result<_>>()?;
        document.points = Some((name, ledger, is_pooled, words));
        Ok(())
    }

    /// What follows `journal`.
    pub fn journal(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let title = tokens.quoted()?.text;
        tokens.expect("in")?;
        let file = tokens.quoted()?;
        let items = self.listed(tokens, line)?.into_iter().map(|own| own.text).collect();
        document.inventory.journal = Some(Journal { title, file: (file.text, file.span), items });
        Ok(())
    }

    /// What follows `grant`.
    pub fn grant(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let amount = whole(tokens, 1..=1_000_000, "so many cannot be granted")?;
        let one = tokens.quoted()?.text;
        let many = tokens.after(",", Tokens::quoted)?.map_or_else(|| one.clone(), |own| own.text);
        let holders = [("to each brigade", Type::Brigade), ("to each unit", Type::Unit)];
        let each =
            holders.into_iter().find(|own| tokens.eat(own.0)).map_or(Type::Side, |own| own.1);
        let paths =
            self.listed(tokens, line)?.into_iter().map(|own| (own.text, own.span)).collect();
        document.inventory.grants.push(Grant { amount, names: [one, many], each, paths });
        Ok(())
    }

    /// The paths that follow a colon.
    fn listed(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Vec<Name>> {
        let paths = |line: &Line| self.cell(line.span, |own| own.list(Tokens::path));
        Ok(self.under(tokens, line)?.iter().map(paths).collect::<Result<Vec<_>>>()?.concat())
    }
}
