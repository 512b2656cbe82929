//! Phases, the deck, the turn, and the rules that wait in a queue.

use super::expression::constant;
use super::{Checker, find};
use crate::error::Result;
use crate::syntax::{self, Name, Routine};
use crate::{
    Card, Entry, Ground, Phase, Queued, Rule, Span, Statement, Step, Type, UseKind, Value,
};

const MOST_CARD_KINDS: usize = 32;
const MOST_QUEUED: usize = 16;

/// What a step of the turn is inside.
#[derive(Clone, Copy, Default)]
struct Inside {
    sides: bool,
    cards: bool,
    repeat: bool,
}

impl Checker<'_> {
    pub(super) fn sequence(&mut self, deployment: &Routine) -> Result<()> {
        let document = self.document;
        for phase in &document.phases {
            let phase = self.phase(phase)?;
            self.book.phases.push(phase);
        }
        if self.book.ground != Ground::None && !self.book.has.lines {
            // It places units before any can have been lost.
            let returns = self.book.has.returns;
            self.book.deployment = Some(self.phase(deployment)?);
            self.book.has.returns = returns;
        }
        let start =
            Routine::new(Name::new("start", document.head), Vec::new(), document.start.clone());
        self.book.start = self.without_answers(&start, &[])?.body;
        for (name, copies, phase) in &document.deck {
            if self.book.deck.len() == MOST_CARD_KINDS {
                let message = format!("the deck has more than {MOST_CARD_KINDS} kinds of card");
                return Err(phase.span.error(message, "use fewer"));
            }
            let (copies, phase) = (self.pure_as(copies, Type::Whole)?, self.find_phase(phase)?);
            self.book.deck.push(Card { name: name.clone(), copies, phase });
        }
        self.book.turn = self.steps(&document.turn, Inside::default())?;
        Ok(())
    }

    fn phase(&mut self, written: &Routine) -> Result<Phase> {
        let (types, span) = (vec![Type::Side; written.arguments.len()], written.name.span);
        let Rule { name, arguments, mut body, after, .. } =
            self.without_answers(written, &types)?;
        if self.library.house_rule_at(span).is_some() {
            body.insert(
                0,
                Statement::Used(self.use_of(UseKind::Rule, name.clone(), span)?, Vec::new()),
            );
        }
        Ok(Phase { name, side: arguments.first().copied(), body, after, span })
    }

    fn find_phase(&self, name: &Name) -> Result<usize> {
        find("phase", name, self.document.phases.iter().map(|phase| &phase.name.text))
    }

    fn steps(&mut self, steps: &[syntax::Step], inside: Inside) -> Result<Vec<Step>> {
        steps.iter().map(|step| self.step(step, inside)).collect()
    }

    fn step(&mut self, step: &syntax::Step, inside: Inside) -> Result<Step> {
        use syntax::Step as Written;

        let refuse = |message: &str, help: &str| Err(step.span().error(message, help));
        match step {
            &Written::Play(ref name, is_for_enemy, ref condition) => {
                let phase = self.find_phase(name)?;
                let is_sided = self.book.phases[phase].side.is_some();
                if is_for_enemy && !(is_sided && inside.sides) {
                    return refuse(
                        "no enemy is meant here",
                        "put a phase `for side` under `for each side:`",
                    );
                }
                if is_sided && !inside.sides {
                    return self.step(&Written::EachSide(name.span, vec![step.clone()]), inside);
                }
                Ok(Step::Play {
                    phase,
                    is_for_enemy,
                    condition: self.condition(condition.as_ref())?,
                })
            }
            Written::EachSide(..) if inside.sides => {
                refuse("the sides are already taking turns", "remove this line")
            }
            Written::EachSide(span, steps) => self.scoped(true, |checker| {
                checker.book.has.initiative = true;
                let local = checker.bind(&Name::new("side", *span), Type::Side)?;
                Ok(Step::EachSide {
                    local,
                    steps: checker.steps(steps, Inside { sides: true, ..inside })?,
                })
            }),
            Written::EachCard(..) | Written::Repeat(..) if inside.cards || inside.repeat => {
                refuse("this part of the turn is already being repeated", "move this out of it")
            }
            Written::Repeat(_, condition, steps) => Ok(Step::Repeat {
                condition: self.pure_as(condition, Type::Switch)?,
                steps: self.steps(steps, Inside { repeat: true, ..inside })?,
            }),
            Written::EachCard(..) if self.book.deck.is_empty() => {
                refuse("there is no deck", "add a `deck:` table")
            }
            Written::EachCard(_, _, steps)
                if !steps.iter().any(|step| matches!(step, Written::PlayCard(_))) =>
            {
                refuse("the cards are turned, but never played", "add `play the card`")
            }
            Written::EachCard(_, condition, steps) => Ok(Step::EachCard {
                condition: self.condition(condition.as_ref())?,
                steps: self.steps(steps, Inside { cards: true, ..inside })?,
            }),
            Written::PlayCard(_) if inside.cards => Ok(Step::PlayCard),
            Written::PlayCard(_) => {
                refuse("no card has been turned", "put this under `for each card:`")
            }
        }
    }

    /// The position that a rule will have among those that are queued.
    pub(super) fn queue(&mut self, name: &Name) -> Result<usize> {
        find("rule", name, self.document.rules.iter().map(|rule| &rule.name.text))?;
        let position = self.queued.iter().position(|known| known.text == name.text);
        Ok(self.document.triggers.len()
            + position.unwrap_or_else(|| {
                self.queued.push(name.clone());
                self.queued.len() - 1
            }))
    }

    pub(super) fn queued_rules(&mut self) -> Result<()> {
        let document = self.document;
        for syntax::Trigger { losses, routine } in &document.triggers {
            let mut rule = self.without_answers(routine, &[Type::Unit])?;
            let own =
                self.use_of(UseKind::Trigger, self.text(routine.name.span), routine.name.span)?;
            rule.body = vec![Statement::Used(own, rule.body)];
            self.book.rules.push(rule);
            self.add_queued(self.book.rules.len() - 1, losses, routine.name.span)?;
        }
        while let Some(name) =
            self.queued.get(self.book.queued.len() - document.triggers.len()).cloned()
        {
            let routine =
                document.rules.iter().find(|own| own.name.text == name.text).expect("it was found");
            let rule = (routine.arguments.len() == 1)
                .then(|| self.rule(routine, &name, &[Type::Unit]))
                .transpose()?;
            let takes_a_unit = |&rule: &usize| {
                self.book.locals[self.book.rules[rule].arguments[0]].ty == Type::Unit
            };
            let Some(rule) = rule.filter(takes_a_unit) else {
                let help = "keep anything else that it needs in a marker";
                return Err(name
                    .span
                    .error("a rule that is queued takes one unit, and nothing else", help));
            };
            self.add_queued(rule, &[], name.span)?;
        }
        Ok(())
    }

    fn add_queued(&mut self, rule: usize, losses: &'static [usize], span: Span) -> Result<()> {
        if self.book.queued.len() == MOST_QUEUED {
            let message = format!("more than {MOST_QUEUED} rules are queued, or set off by `when`");
            return Err(span.error(message, "join some of them"));
        }
        self.book.queued.push(Queued { rule, entry: self.book.entries.len(), losses, span });
        self.book.entries.push(Entry {
            name: self.book.rules[rule].name.clone(),
            owner: Type::Unit,
            ty: Type::Switch,
            initial: constant(Value::Switch(false), span),
            words: Vec::new(),
            is_hidden: true,
            is_secret: false,
            is_unseen: false,
            is_on_sheet: false,
        });
        Ok(())
    }
}
