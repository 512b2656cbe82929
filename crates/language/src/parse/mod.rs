//! The parser. Each line at the margin starts one declaration, and its first word says which.

mod expression;
mod lines;
mod parameter;
mod statement;
mod table;
mod tokens;

pub(crate) use expression::RESERVED;

use self::lines::Line;
use self::tokens::Tokens;
use crate::error::Result;
use crate::syntax::{Document, Entry, Key, Limit, Mechanic, Name, Purchase, Routine, Statement};
use crate::{Ending, Given, Policy, PolicyKind, Preset, Span, Type, VERSION};

/// In bytes. Staff Points takes a twenty-fifth of it.
const LARGEST: usize = 1 << 20;

/// The first word of each kind of declaration, and whether a rulebook may have several.
const DECLARATIONS: &[(&str, bool)] = &[
    ("system", false),
    ("credit", false),
    ("ground", false),
    ("stated", true),
    ("ruling", true),
    ("require", true),
    ("preset", true),
    ("troops", false),
    ("key", true),
    ("sheet", true),
    ("markers", true),
    ("side", true),
    ("battle", true),
    ("facts", true),
    ("points", false),
    ("purchases", false),
    ("tallies", true),
    ("curves", false),
    ("endings", false),
    ("at", false),
    ("deck", false),
    ("start", false),
    ("turn", false),
    ("phase", true),
    ("rule", true),
    ("odds", true),
    ("knob", true),
    ("tactics", true),
    ("spending", true),
    ("limits", true),
    ("strategy", true),
];

#[derive(Clone, Copy)]
struct Parser<'t> {
    text: &'t str,
}

pub fn parse(text: &str) -> Result<Document> {
    if text.len() > LARGEST {
        let message = format!("this rulebook has more than {LARGEST} bytes");
        return Err(Span::default().error(message, "check that it is the file that you meant"));
    }
    let (parser, lines) = (Parser { text }, lines::split(text)?);
    let mut document = Document { head: parser.version(lines.first())?, ..Document::default() };
    let mut seen = Vec::new();
    for line in &lines[1..] {
        let mut tokens = Tokens::new(text, line.span)?;
        let Name { text: word, span } = tokens.name()?;
        let Some(&(word, repeats)) = DECLARATIONS.iter().find(|(known, _)| *known == word) else {
            let known = DECLARATIONS.iter().map(|(known, _)| known);
            return Err(span.unknown("way to start a part of a rulebook", &word, known));
        };
        if !repeats && seen.contains(&word) {
            return Err(span.error(format!("`{word}` is here twice"), "keep only one of them"));
        }
        seen.push(word);
        parser.declaration(word, &mut tokens, line, &mut document)?;
        tokens.end()?;
        let has_prose = matches!(word, "stated" | "ruling" | "knob" | "require");
        if let Some(child) = line.children.first().filter(|_| !has_prose && !tokens.opens_block()) {
            let help = "move it to the margin, or end the line above with `:`";
            return Err(child.span.error("this line is indented, but belongs to nothing", help));
        }
    }
    Ok(document)
}

impl Parser<'_> {
    fn version(self, line: Option<&Line>) -> Result<Span> {
        let span = line.map(|line| line.span).unwrap_or_default();
        let words: Vec<_> = span.of(self.text).split_whitespace().collect();
        match words[..] {
            _ if line.is_some_and(|line| !line.children.is_empty()) => {
                Err(span.error("nothing belongs under this line", "move the next to the margin"))
            }
            ["rulebook", version] if version == VERSION.to_string() => Ok(span),
            ["rulebook", version] => Err(span.error(
                format!("this is version {version} of the rules language"),
                format!("this release reads version {VERSION}: install a later one"),
            )),
            _ => Err(span.error(
                "a rulebook starts with the version of its language",
                format!("make the first line `rulebook {VERSION}`"),
            )),
        }
    }

    fn declaration(
        self,
        word: &str,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        match word {
            "system" => document.system = Some(tokens.quoted()?.text),
            "credit" => document.credit = tokens.quoted()?.text,
            "ground" => {
                tokens.expect("inches")?;
                let lines = if tokens.is_done() { &[] } else { self.under(tokens, line)? };
                let settings = lines.iter().map(|line| self.tokens(line)?.setting());
                document.ground = Some(settings.collect::<Result<_>>()?);
            }
            "stated" | "ruling" => {
                document.parameters.push(self.parameter(tokens, line, word == "stated")?);
            }
            "knob" => document.knobs.push(self.knob(tokens, line)?),
            "require" => {
                document.requirements.push((tokens.expression()?, self.prose(line.descendants())));
            }
            "preset" => document.presets.push(self.preset(tokens, line)?),
            "strategy" => document.strategies.push(self.preset(tokens, line)?),
            "key" => {
                let key = tokens.name()?;
                tokens.expect("gives")?;
                let (is_secret, attribute) = (tokens.eat("secret"), tokens.name()?);
                document.keys.push(Key {
                    key,
                    attribute,
                    domain: tokens.terms()?.domain,
                    is_secret,
                });
            }
            "sheet" | "markers" | "side" | "battle" | "facts" => {
                self.entries(word, tokens, line, document)?;
            }
            "points" => {
                let name = tokens.quoted()?.text;
                tokens.expect("in")?;
                let ledger = tokens.quoted()?;
                let is_pooled = tokens.after(", pooled if", Tokens::expression)?;
                document.points = Some((name, ledger, is_pooled));
            }
            "troops" | "purchases" | "endings" | "deck" => {
                self.tabled(word, line.span, self.under(tokens, line)?, document)?;
            }
            "tallies" => document.tallies.extend(tokens.list(Tokens::name)?),
            "curves" => document.curves = tokens.list(Tokens::name)?,
            "at" => {
                tokens.expect("the turn limit , draw by")?;
                document.at_turn_limit = Some(tokens.quoted()?);
            }
            "start" => document.start = self.body(tokens, line)?,
            "turn" => document.turn = self.steps(self.under(tokens, line)?)?,
            "phase" => {
                let (name, side) = (tokens.name()?, tokens.after("for", Tokens::name)?);
                let (arguments, body) = (Vec::from_iter(side), self.body(tokens, line)?);
                document.phases.push(Routine { name, arguments, body });
            }
            "rule" => {
                let name = tokens.name()?;
                tokens.expect("(")?;
                let has_none = tokens.peek(0) == ")";
                let arguments = if has_none { Vec::new() } else { tokens.list(Tokens::name)? };
                tokens.expect(")")?;
                document.rules.push(Routine { name, arguments, body: self.body(tokens, line)? });
            }
            "odds" => document.mechanics.push(self.mechanic(tokens, line)?),
            "tactics" => self.policy(PolicyKind::Tactics, tokens, line, document)?,
            "spending" => self.policy(PolicyKind::Spending, tokens, line, document)?,
            _ => self.policy(PolicyKind::General, tokens, line, document)?,
        }
        Ok(())
    }

    fn preset(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Preset> {
        let (name, lines) = (tokens.quoted()?.text, self.under(tokens, line)?);
        let (settings, about): (Vec<_>, Vec<_>) =
            lines.iter().partition(|line| line.span.of(self.text).contains('='));
        let settings = settings.into_iter().map(|line| self.tokens(line)?.setting());
        Ok(Preset { name, about: self.prose(about), settings: settings.collect::<Result<_>>()? })
    }

    fn entries(
        self,
        word: &str,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let owner = match word {
            "side" => tokens.expect("markers").map(|()| Type::Side)?,
            "battle" => tokens.expect("markers").map(|()| Type::Battle)?,
            _ => Type::Unit,
        };
        for line in self.under(tokens, line)? {
            let mut tokens = self.tokens(line)?;
            let is_secret = word != "facts" && owner != Type::Battle && tokens.eat("secret");
            let name = tokens.name()?;
            tokens.expect("=")?;
            let initial = tokens.formula()?;
            tokens.end()?;
            if word == "facts" {
                let arguments = vec![Name { text: "unit".to_owned(), span: name.span }];
                let body = vec![Statement::Answer(name.span, vec![initial])];
                document.facts.push(Routine { name, arguments, body });
            } else {
                let is_on_sheet = word == "sheet";
                document.entries.push(Entry { name, owner, initial, is_secret, is_on_sheet });
            }
        }
        Ok(())
    }

    fn tabled(self, word: &str, head: Span, lines: &[Line], document: &mut Document) -> Result<()> {
        let name = |cell| self.cell(cell, Tokens::name);
        let value = |cell| self.cell(cell, Tokens::expression);
        let text = |cell| self.cell(cell, Tokens::quoted).map(|quoted| quoted.text);
        match word {
            "troops" => {
                let table = self.table(head, lines, &["troop"], true)?;
                document.troops =
                    table.rows.iter().map(|row| name(row[0])).collect::<Result<_>>()?;
                for (column, &heading) in table.headings.iter().enumerate().skip(1) {
                    let cells = table.rows.iter().map(|row| value(row[column]));
                    document.attributes.push((name(heading)?, cells.collect::<Result<_>>()?));
                }
            }
            "purchases" => {
                let headings = ["purchase", "price", "called", "brings", "keenness"];
                for row in self.table(head, lines, &headings, false)?.rows {
                    document.purchases.push(Purchase {
                        name: name(row[0])?,
                        price: value(row[1])?,
                        called: text(row[2])?,
                        brings: text(row[3])?,
                        keenness: (row[4].start < row[4].end).then(|| name(row[4])).transpose()?,
                    });
                }
            }
            "endings" => {
                for row in self.table(head, lines, &["ending", "in_words"], false)?.rows {
                    let name = row[0].of(self.text).to_owned();
                    document.endings.push(Ending { name, in_words: text(row[1])? });
                }
            }
            _ => {
                for row in self.table(head, lines, &["card", "copies", "phase"], false)?.rows {
                    document.deck.push((text(row[0])?, value(row[1])?, name(row[2])?));
                }
            }
        }
        Ok(())
    }

    fn mechanic(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Mechanic> {
        let name = tokens.name()?;
        tokens.expect(", of")?;
        let (outcome, words) = (tokens.quoted()?.text, tokens.terms()?.domain.words);
        tokens.expect(", such as")?;
        let example = tokens.quoted()?.text;
        let (mut lines, mut arguments, mut givens) =
            (self.under(tokens, line)?, Vec::new(), Vec::new());
        while let Some(line) = lines.first()
            && let mut tokens = self.tokens(line)?
            && let Some(name) = tokens.after("given", Tokens::name)?
        {
            let (default, domain) = (tokens.after("=", Tokens::literal)?, tokens.terms()?.domain);
            tokens.end()?;
            default.iter().try_for_each(|default| domain.check(default, line.span))?;
            givens.push(Given { name: name.text.clone(), default, domain });
            arguments.push(name);
            lines = &lines[1..];
        }
        let routine = Routine { name, arguments, body: self.block(lines)? };
        Ok(Mechanic { routine, outcome, words, example, givens })
    }

    /// Its description comes before its limits.
    fn policy(
        self,
        kind: PolicyKind,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        const STARTS: [&str; 3] = ["always", "never", "aim"];

        let name = if kind == PolicyKind::General { String::new() } else { tokens.quoted()?.text };
        let lines = self.under(tokens, line)?;
        // A description may run over several lines, and ends with a full stop.
        let described = lines.iter().rposition(|line| line.span.of(self.text).ends_with('.'));
        let (about, limits) = lines.split_at(described.map_or(0, |last| last + 1));
        let mut policy = Policy {
            kind,
            name,
            about: self.prose(about),
            aims_at_nearest: false,
            rules_out: Vec::new(),
        };
        for line in limits {
            let mut tokens = self.tokens(line)?;
            match tokens.name()? {
                word if !STARTS.contains(&word.text.as_str()) => {
                    return Err(word.span.unknown("way to start a limit", &word.text, STARTS));
                }
                word if word.text == "aim" => {
                    tokens.expect("at the nearest")?;
                    policy.aims_at_nearest = true;
                }
                word => {
                    let is_on_buying = tokens.eat("buy");
                    let is_on_all = is_on_buying && tokens.eat("anything");
                    document.limits.push(Limit {
                        policy: document.policies.len(),
                        is_always: word.text == "always",
                        is_on_buying,
                        names: if is_on_all { Vec::new() } else { tokens.list(Tokens::name)? },
                        condition: tokens.after("if", Tokens::expression)?,
                    });
                }
            }
            tokens.end()?;
        }
        document.policies.push(policy);
        Ok(())
    }
}
