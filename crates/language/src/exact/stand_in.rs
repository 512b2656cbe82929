//! Units and places outside a battle. What they have is what was given, or what a fresh unit has.

use super::{Chances, Exact, Held, Locals, needs_a_battle, not_a_number};
use crate::builtins::PROPERTIES;
use crate::error::Result;
use crate::{Expression, Mechanic, Property, Span, Term, Type, Value};

impl<'r> Exact<'r> {
    /// The attributes of a unit of a `troop`, where `own` gives any that the scenario has set.
    /// From then on `nobody` stands for that unit.
    pub fn equip(&mut self, troop: usize, own: &[Option<Value>]) -> Result<Vec<Value>> {
        self.equipped = Some((troop, Vec::new()));
        for (attribute, own) in self.book.attributes.iter().zip(own) {
            let cell = &attribute.by_troop[troop];
            let value = own.clone().map_or_else(|| self.constant(cell), Ok)?;
            if matches!(value, Value::Word(_)) && attribute.ty != Type::Word {
                return Err(not_a_number(cell.span));
            }
            self.equipped.iter_mut().for_each(|(_, attributes)| attributes.push(value.clone()));
        }
        Ok(self.equipped.iter().flat_map(|(_, attributes)| attributes).cloned().collect())
    }

    /// The chance of each outcome of a question, with a value for each of its givens.
    pub fn ask(&mut self, mechanic: &'r Mechanic, values: &[Value]) -> Result<Chances<Value>> {
        let givens = mechanic.question.givens.iter().zip(values).enumerate();
        self.givens = Vec::from_iter(givens.map(|(position, (given, value))| {
            let is_it = |(troop, _): &(String, Span)| *value == Value::Word(troop.as_str().into());
            let troop = self.book.troops.iter().position(is_it).filter(|_| given.is_unit);
            (
                given.name.as_str(),
                troop.map_or(value.clone(), |troop| Value::Fresh(position, troop)),
            )
        }));
        self.counted_odds(
            mechanic.rule,
            &Vec::from_iter(self.givens.iter().map(|(_, value)| value.clone())),
            &mechanic.question.counting,
        )
    }

    /// `target_figures` is given for the unit called `target`, and `figures` for any.
    fn given(&self, owner: &Value, part: &str, ty: Type) -> Option<Value> {
        let own = if let Value::Fresh(own, _) = owner {
            Some(format!("{}_{part}", self.givens[*own].0))
        } else {
            None
        };
        let named = |wanted: &str| self.givens.iter().find(|(name, _)| *name == wanted);
        let (_, value) = own.and_then(|own| named(&own)).or_else(|| named(part))?;
        let fits = match value {
            Value::Number(number) => {
                ty == Type::Decimal || (ty, number.places()) == (Type::Whole, 0)
            }
            Value::Switch(_) => ty == Type::Switch,
            Value::Word(_) => ty == Type::Word,
            _ => false,
        };
        fits.then(|| value.clone())
    }

    pub(super) fn given_fact(&self, rule: usize, arguments: &[Held]) -> Option<Value> {
        let ([Held::Known(unit)], own) = (arguments, &self.book.rules[rule]) else { return None };
        let is_given = self.book.facts.contains(&rule) && !self.context.is_stale;
        is_given.then(|| self.given(unit, &own.name, own.answers[0]))?
    }

    pub(super) fn is_in(&self, kind: &Expression, span: Span) -> Result<Value> {
        match (self.given(&Value::Nobody, "terrain", Type::Word), &kind.term) {
            (Some(given), Term::Constant(kind)) => Ok(Value::Switch(given == *kind)),
            _ => Err(needs_a_battle(span)),
        }
    }

    /// An attribute, an entry or a property of an `owner`.
    pub(super) fn part(&mut self, owner: Value, part: &Expression) -> Result<Value> {
        let (book, unknown) = (self.book, || needs_a_battle(part.span));
        let troop = match owner {
            Value::Fresh(_, troop) => Some(troop),
            Value::Nobody => self.equipped.as_ref().map(|own| own.0),
            Value::Side(side) if matches!(part.term, Term::Property(_, Property::Enemy)) => {
                return Ok(Value::Side(1 - side));
            }
            _ => return Err(unknown()),
        };
        let (given, usual) = match part.term {
            Term::Attribute(_, own) => match (&self.equipped, &book.attributes[own]) {
                (Some((_, attributes)), _) => {
                    return attributes.get(own).cloned().ok_or_else(unknown);
                }
                (None, own) => (
                    self.given(&owner, &own.name, part.ty),
                    troop.map(|troop| &own.by_troop[troop]),
                ),
            },
            Term::Property(_, Property::Troop) => {
                return troop
                    .map(|troop| Value::Word(book.troops[troop].0.as_str().into()))
                    .ok_or_else(unknown);
            }
            _ if self.equipped.is_some() => return Err(unknown()),
            _ if self.context.is_stale => {
                let help = "exact odds pass over a step that changes a unit, so read this before any such step, and keep count in a name";
                return Err(part.span.error(super::NEEDS_A_BATTLE, help));
            }
            Term::Property(_, Property::PlaceOf) => return Ok(owner),
            Term::Property(_, own) => {
                let name = PROPERTIES.iter().find(|row| row.2 == own).map_or("", |row| row.1);
                (self.given(&owner, name, part.ty), None)
            }
            Term::Entry(_, own) => {
                let own = &book.entries[own];
                let state = |word| {
                    own.words.iter().position(|own| word == Value::Word(own.as_str().into()))
                };
                let given = match own.words.is_empty() {
                    true => self.given(&owner, &own.name, part.ty),
                    false => self
                        .given(&owner, &own.name, Type::Word)
                        .and_then(state)
                        .map(|own| Value::whole(own as i64)),
                };
                (given, troop.map(|_| &own.initial))
            }
            _ => unreachable!("nothing else is a part"),
        };
        given.map_or_else(
            || {
                self.spend(1, part.span)?;
                let locals = Locals::from([(book.own_unit, Held::Known(owner))]);
                let mut values = self.known(usual.ok_or_else(unknown)?, &locals)?;
                Ok(values.pop_first().expect("there is an outcome").0)
            },
            Ok,
        )
    }
}
