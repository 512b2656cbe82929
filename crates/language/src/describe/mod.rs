//! Says rules back in plain words, so that their author can see that they say what he meant.

mod expression;

use crate::syntax::{
    Action, Amendment, Block, Changed, Choice, Document, Expression, Modifier, Name, Routine, Row,
    Site, Statement, Step, Term, Terms,
};
use crate::{Change, Effect, Kind, Library, Operation, RouteKind, Type, Value};

/// A line, and how many others it is under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub depth: usize,
    pub text: String,
}

struct Describer<'l> {
    library: &'l Library,
    /// For each parameter.
    values: &'l [Value],
    /// A player at a table has no use for paths, or for steps that the parameters rule out.
    is_for_players: bool,
    told: Vec<Sentence>,
    depth: usize,
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// The language's own nouns read as words. Any other name is quoted, as it may be no noun.
fn named(name: &str) -> String {
    const NOUNS: [&str; 10] = [
        "unit",
        "target",
        "place",
        "side",
        "brigade",
        "objective",
        "battle",
        "attacker",
        "defender",
        "friend",
    ];

    if NOUNS.contains(&name) { format!("the {name}") } else { format!("`{name}`") }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Switch(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
        Value::Word(word) => format!("\"{word}\""),
        Value::Cards(cards) => format!("the cards {cards:?}"),
        Value::Bands(bands) => {
            let row = |row: &Vec<crate::Number>| {
                let cells: Vec<_> = row[1..].iter().map(ToString::to_string).collect();
                format!("up to {} gives {}", row[0], cells.join(" and "))
            };
            bands.0.iter().map(row).collect::<Vec<_>>().join("; ")
        }
        _ => "nobody".to_owned(),
    }
}

impl Library {
    /// The house rule at a position, or else the rulebook, with these `values` for the parameters.
    pub fn describe(
        &self,
        house_rule: Option<usize>,
        values: &[Value],
        is_for_players: bool,
    ) -> Vec<Sentence> {
        let mut describer =
            Describer { library: self, values, is_for_players, told: Vec::new(), depth: 0 };
        let Some(rule) = house_rule.map(|own| &self.house_rules[own]) else {
            describer.document(&self.base);
            return describer.told;
        };
        for setting in &rule.settings {
            let own = self.parameters().iter().position(|own| own.path == setting.path);
            describer.say(format!(
                "{} becomes: {}.",
                describer.path(&setting.path),
                literal(own.map_or(&setting.value, |own| &values[own]))
            ));
        }
        describer.document(&rule.own.added);
        for own in &rule.own.added.purchases {
            describer.say(format!(
                "A new purchase, {}, costs {}.",
                own.called,
                describer.value(&own.price)
            ));
        }
        rule.own.changes.iter().for_each(|(_, change)| describer.amendment(change));
        describer.told
    }

    /// For players: each of the rulebook's steps that is not as the `original` has it.
    pub fn describe_edits(&self, original: &Self, values: &[Value]) -> Vec<Sentence> {
        let parts = |library: &Self, values, is_for_players| {
            let mut describer =
                Describer { library, values, is_for_players, told: Vec::new(), depth: 0 };
            describer.sequence(&library.base);
            Vec::from_iter(describer.told.chunk_by(|_, next| next.depth > 0).map(<[_]>::to_vec))
        };
        // With no values, a parameter is told by its path, so a change of number is no edit.
        let (own, known) = (parts(self, &[], false), parts(original, &[], false));
        own.iter()
            .zip(parts(self, values, true))
            .filter(|(own, _)| !known.contains(own))
            .flat_map(|own| own.1)
            .collect()
    }
}

impl Describer<'_> {
    fn say(&mut self, mut text: String) {
        if self.is_for_players {
            text = text.replace('`', "").replace('_', " ");
        }
        // A path is a key to type, and keeps its small letter.
        let is_a_path =
            text.split(' ').next().is_some_and(|word| word.trim_end_matches('.').contains('.'));
        text.get_mut(..1).filter(|_| !is_a_path).into_iter().for_each(str::make_ascii_uppercase);
        self.told.push(Sentence { depth: self.depth, text });
    }

    fn under(&mut self, heading: String, inner: impl FnOnce(&mut Self)) {
        self.say(heading + ":");
        self.depth += 1;
        inner(self);
        self.depth -= 1;
    }

    fn document(&mut self, document: &Document) {
        let rows =
            document.troops.iter().filter(|_| !self.is_for_players).map(|row| ("The troop", row));
        let rows = Vec::from_iter(rows).into_iter();
        rows.chain(document.terrain.iter().map(|row| ("The terrain", row)))
            .for_each(|(kind, row)| self.row(kind, row));
        let is_told = std::ptr::eq(document, &self.library.base) && !self.is_for_players;
        for setting in document.settings.iter().filter(|_| is_told) {
            self.say(format!("{} is {}.", setting.path, literal(&setting.value)));
        }
        for own in &document.parameters {
            let position =
                self.library.parameters().iter().position(|known| known.path == own.path);
            if let (Some(Value::Bands(bands)), Some(Kind::Bands(columns))) =
                (position.map(|own| &self.values[own]), &own.domain.kind)
            {
                self.under(format!("The table {}", self.path(&own.path)), |describer| {
                    for row in &bands.0 {
                        let cells = columns.iter().zip(&row[1..]).map(|(column, &cell)| {
                            format!("{} {}", spaced(&column.name), literal(&column.value(cell)))
                        });
                        describer.say(format!(
                            "up to {} gives {}.",
                            row[0],
                            Vec::from_iter(cells).join(", ")
                        ));
                    }
                });
            }
        }
        for entry in &document.entries {
            let owner = if entry.owner == Type::Battle {
                "The battle"
            } else if entry.owner == Type::Brigade {
                "Each brigade"
            } else if entry.owner == Type::Side {
                "Each side"
            } else {
                "Each unit"
            };
            self.say(format!(
                "{owner} keeps `{}`, which starts as {}.",
                entry.name.text,
                self.value(&entry.initial)
            ));
        }
        for key in if self.is_for_players { &[][..] } else { &document.keys } {
            self.say(format!(
                "A unit's `{}` in a scenario takes the place of its troop's `{}`.",
                key.key.text, key.attribute.text
            ));
        }
        for (card, copies, phase) in &document.deck {
            let copies = self.value(copies);
            self.say(format!("The deck has {copies} of \"{card}\", which plays `{}`.", phase.text));
        }
        for ending in &document.endings {
            self.say(format!("A battle can end by \"{}\": {}.", ending.name, ending.in_words));
        }
        self.sequence(document);
    }

    fn path(&self, path: &str) -> String {
        if self.is_for_players {
            format!("“{}”", path.replace('.', " "))
        } else {
            path.to_owned()
        }
    }

    /// Whether a test holds, if the parameters alone settle that and it is told to players.
    fn settled(&self, test: &Expression) -> Option<bool> {
        let known = |own: &Expression| match &own.term {
            Term::Literal(value) => Some(value.clone()),
            _ => self.values.get(self.position(own)?.0).cloned(),
        };
        let Term::Call(name, parts) = &test.term else {
            return Some(known(test).filter(|_| self.is_for_players)?.is_yes());
        };
        match (name.text.as_str(), &parts[..]) {
            ("not", [own]) => Some(!self.settled(own)?),
            ("is", [left, right]) if self.is_for_players => Some(known(left)? == known(right)?),
            (joiner @ ("and" | "or"), [left, right]) => {
                match [left, right].map(|own| self.settled(own)) {
                    [Some(own), _] | [_, Some(own)] if own == (joiner == "or") => Some(own),
                    [left, right] => left.and(right),
                }
            }
            _ => None,
        }
    }

    fn sequence(&mut self, document: &Document) {
        if !document.turn.is_empty() {
            self.under("Each turn".to_owned(), |own| own.steps(&document.turn));
        }
        if !document.start.is_empty() {
            self.block("At the start".to_owned(), &document.start);
        }
        document.phases.iter().for_each(|own| self.routine("The phase", own));
        document.facts.iter().chain(&document.rules).for_each(|own| self.routine("The rule", own));
        for trigger in &document.triggers {
            self.block(
                format!("{}, once that step is over", trigger.routine.name.text),
                &trigger.routine.body,
            );
        }
    }

    fn row(&mut self, kind: &str, Row { name, like, cells }: &Row) {
        let cell = |(column, cell): &(Name, Option<Expression>)| {
            Some(format!("{} {}", spaced(&column.text), self.value(cell.as_ref()?)))
        };
        let like = like.iter().map(|like| format!("the rest as {}", spaced(&like.text)));
        let cells: Vec<_> = cells.iter().filter_map(cell).chain(like).collect();
        if !cells.is_empty() {
            self.say(format!("{kind} {} has {}.", spaced(&name.text), cells.join(", ")));
        }
    }

    fn routine(&mut self, kind: &str, Routine { name, arguments, body, .. }: &Routine) {
        let arguments: Vec<_> = arguments.iter().map(|own| named(&own.text)).collect();
        let given = if arguments.is_empty() {
            String::new()
        } else {
            format!(", for {}", arguments.join(", "))
        };
        self.block(format!("{kind} `{}`{given}", name.text), body);
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Play(name, is_for_enemy, condition) => {
                    let whose = if *is_for_enemy { " for its enemy" } else { "" };
                    self.say(format!(
                        "play `{}`{whose}{}.",
                        name.text,
                        self.clause("if", condition)
                    ));
                }
                Step::EachSide(_, steps) => self
                    .under("for each side, from the one with the initiative".to_owned(), |own| {
                        own.steps(steps)
                    }),
                Step::EachCard(_, condition, steps) => self.under(
                    format!(
                        "for each card of the shuffled deck{}",
                        self.clause("while", condition)
                    ),
                    |own| own.steps(steps),
                ),
                Step::PlayCard(_) => self.say("play the card.".to_owned()),
                Step::Repeat(_, condition, steps) => self
                    .under(format!("again and again, while {}", self.test(condition)), |own| {
                        own.steps(steps)
                    }),
            }
        }
    }

    fn amendment(&mut self, change: &Amendment) {
        let options = |names: &[Name]| {
            format!(
                "the option {}",
                Vec::from_iter(names.iter().map(|own| format!("`{}`", own.text))).join(" or ")
            )
        };
        let site = |site: &Site| match site {
            Site::Routine(name) => format!("`{}`", name.text),
            Site::Options(names) => options(names),
        };
        match change {
            Amendment::Rule(own) | Amendment::Phase(own) => self.routine("This replaces", own),
            Amendment::Turn(steps) => {
                self.under("This replaces the turn".to_owned(), |own| own.steps(steps))
            }
            Amendment::Modify(place, changed, modifiers) => {
                let value = match changed {
                    Changed::Value(name) => named(&name.text),
                    Changed::Answer => "the answer".to_owned(),
                    Changed::Distance => "the distance".to_owned(),
                };
                for modifier in modifiers {
                    self.say(format!("In {}, {value} {}.", site(place), self.modifier(modifier)));
                }
            }
            Amendment::Hook { site: place, step, is_after, condition, body } => {
                let when = if *is_after { "after" } else { "before" };
                let heading = match step {
                    Some(step) => format!("In {}, {when} `{}`", site(place), step.text),
                    None => format!("{when} {}", site(place)),
                };
                self.block(heading + &self.clause(", if", condition).replacen(" ,", ",", 1), body);
            }
            Amendment::Option(choice, action) => {
                self.action(&format!("The choice `{}` gains the option", choice.text), action)
            }
            Amendment::Terms(names, terms) => {
                self.under(format!("For {}", options(names)), |own| own.terms(terms))
            }
        }
    }

    fn modifier(&self, Modifier { operation, amount, condition, .. }: &Modifier) -> String {
        let amount = self.value(amount);
        let change = match operation {
            Operation::Set => format!("becomes {amount}"),
            Operation::Add => format!("goes up by {amount}"),
            Operation::Subtract => format!("goes down by {amount}"),
            Operation::Multiply => format!("is multiplied by {amount}"),
            Operation::Divide => format!("is divided by {amount}"),
            Operation::RoundUp | Operation::RoundDown => format!("is then {}", operation.sign()),
            Operation::AtLeast | Operation::AtMost => {
                format!("is in the end {} {amount}", operation.sign())
            }
        };
        change + &self.clause("if", condition)
    }

    fn block(&mut self, heading: String, block: &Block) {
        self.under(heading, |own| {
            let told = own.told.len();
            block.iter().for_each(|statement| own.statement(statement));
            if own.told.len() == told {
                own.say("it is only recorded.".to_owned());
            }
        });
    }

    /// A value, and then each of its modifiers on a line under it.
    fn formula(&mut self, start: String, value: &Expression) {
        let Term::Modified(base, modifiers) = &value.term else {
            return self.say(format!("{start} {}.", self.value(value)));
        };
        let mut modifiers: Vec<_> = modifiers.iter().collect();
        modifiers.sort_by_key(|own| own.operation);
        self.under(format!("{start} {}, and in this order", self.value(base)), |own| {
            modifiers
                .into_iter()
                .for_each(|modifier| own.say(format!("it {}.", own.modifier(modifier))))
        });
    }

    fn statement(&mut self, statement: &Statement) {
        let all = |values: &[Expression]| {
            Vec::from_iter(values.iter().map(|own| self.value(own))).join(" and ")
        };
        match statement {
            Statement::Let(names, value) if names.is_empty() => {
                self.say(format!("play {}.", self.value(value)))
            }
            Statement::Let(names, value) => self.formula(
                format!(
                    "{} {}",
                    Vec::from_iter(names.iter().map(|own| named(&own.text))).join(" and "),
                    if names.len() == 1 { "is" } else { "are" }
                ),
                value,
            ),
            Statement::Change(change, entry, amount) => {
                let verb = match change {
                    Change::Set => "becomes",
                    Change::Add => "goes up by",
                    Change::Take => "goes down by",
                };
                self.formula(format!("{} {verb}", self.value(entry)), amount);
            }
            Statement::If(condition, then, otherwise)
                if let Some(holds) = self.settled(condition) =>
            {
                (if holds { then } else { otherwise }).iter().for_each(|own| self.statement(own));
            }
            Statement::If(condition, then, otherwise) => {
                self.block(format!("if {}", self.test(condition)), then);
                if !otherwise.is_empty() {
                    self.block("otherwise".to_owned(), otherwise);
                }
            }
            Statement::Each(set, body) => self.block(format!("for each {}", self.set(set)), body),
            Statement::Nearest(set, place, body) => self.block(
                format!("for the one {} that is nearest to {}", self.set(set), self.value(place)),
                body,
            ),
            Statement::EachContact([attacker, defender], condition, body) => {
                let heading = format!(
                    "for each {} in contact with a {}, oldest first",
                    attacker.text, defender.text
                );
                self.block(heading + &self.clause("while", condition), body)
            }
            Statement::Repeat(times, condition, body) => self.block(
                format!("up to {} times{}", self.value(times), self.clause("while", condition)),
                body,
            ),
            Statement::Choose(choice) => self.choice(choice),
            Statement::Queue(rule, unit) => self.say(format!(
                "once this step is over, play `{}` for {}.",
                rule.text,
                self.value(unit)
            )),
            Statement::Answer(_, values) => match &values[..] {
                [] => self.say("stop there.".to_owned()),
                [value] => self.formula("the answer is".to_owned(), value),
                values => self.say(format!("the answers are {}.", all(values))),
            },
            Statement::Effect(_, effect, (form, _), values)
                if !effect.only_tells() || *effect == Effect::EndTurn =>
            {
                let mut values = values.iter().map(|own| self.value(own));
                let words: Vec<_> = form
                    .split(' ')
                    .map(|word| {
                        if word == "_" {
                            values.next().unwrap_or_default()
                        } else {
                            word.to_owned()
                        }
                    })
                    .collect();
                self.say(words.join(" ") + ".");
            }
            _ => {}
        }
    }

    fn choice(&mut self, choice: &Choice) {
        let (chooser, must) =
            (self.value(&choice.chooser), if choice.is_compulsory { "must" } else { "may" });
        let when = self.clause(
            if choice.repeats { "again and again, while" } else { "if" },
            &choice.condition,
        );
        if let ([action], true) = (&choice.options[..], choice.is_purchase) {
            let heading =
                format!("{chooser} {must} buy `{}`{when}, if it can pay. Then", action.name.text);
            return self.under(heading, |own| {
                own.terms(&Terms { costs: Vec::new(), ..action.terms.clone() });
                action.body.iter().for_each(|statement| own.statement(statement));
            });
        }
        let heading = match &choice.player {
            Some(side) => format!("for {chooser}, {} {must}", self.value(side)),
            None => format!("{chooser} {must}"),
        };
        self.under(format!("{heading} take one of these{when}"), |own| {
            choice.preamble.iter().for_each(|statement| own.statement(statement));
            choice.options.iter().for_each(|action| own.action("The option", action));
        });
    }

    fn action(&mut self, start: &str, Action { name, like, terms, body }: &Action) {
        let like =
            like.as_ref().map(|like| format!(", on the terms of `{}` but for these", like.text));
        self.under(format!("{start} `{}`{}", name.text, like.unwrap_or_default()), |own| {
            own.terms(terms);
            body.iter().for_each(|statement| own.statement(statement));
        });
    }

    fn terms(&mut self, terms: &Terms) {
        let Terms { needs, target, route, stop, step_needs, step_cost, costs, .. } = terms;
        needs.iter().for_each(|need| self.say(format!("it is open only if {}.", self.test(need))));
        if let Some(own) = target {
            let within = own
                .within
                .as_ref()
                .map(|own| format!(" within {}", self.value(own)))
                .unwrap_or_default();
            let whom = if own.is_friend { "a friend" } else { "an enemy" };
            self.say(format!(
                "its target is {whom}{}{within}{}.",
                if own.is_listed { " (on the table or not)" } else { "" },
                self.clause("for which", &own.condition)
            ));
        }
        if let Some(own) = route {
            let whither = match own.kind {
                RouteKind::Anywhere if own.may_stay => "where the unit stands, or anywhere",
                RouteKind::Anywhere => "anywhere",
                RouteKind::Zone => "anywhere in its side's zone",
                RouteKind::Table => "anywhere on the table",
                RouteKind::Home => "on its own edge",
                RouteKind::Straight => "along a row, a column or a diagonal",
                RouteKind::Ahead => "straight ahead",
                RouteKind::Abeam => "straight to its left or right",
                RouteKind::Off => "the last square before it leaves the table, straight ahead",
                RouteKind::Contact => "in contact with an enemy",
            };
            let within = match own.kind.is_a_placement() {
                true => String::new(),
                false => format!(" within {}", self.value(&own.within)),
            };
            self.say(format!(
                "its place is {whither}{within}{}{}.",
                if own.is_unhindered { ", whatever the going" } else { "" },
                self.clause("for which", &own.condition)
            ));
        }
        for need in step_needs {
            self.say(format!("a step from `here` to `there` needs that {}.", self.test(need)));
        }
        if let Some(cost) = step_cost {
            self.formula("a step from `here` to `there` costs".to_owned(), cost);
        }
        if let Some((_, own)) = stop {
            self.say(format!(
                "a move ends on coming within {} of an enemy, and from there can only lead away.",
                self.value(own)
            ));
        }
        for (purchase, condition) in costs {
            self.say(format!("it costs `{}`{}.", purchase.text, self.clause("if", condition)));
        }
    }
}
