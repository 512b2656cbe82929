//! The names and types of expressions.

use super::{Checker, check_depth, find};
use crate::builtins::PROPERTIES;
use crate::error::Result;
use crate::syntax::{self, Name, Term as Written};
use crate::{Domain, Expression, Function, Kind, Property, Set, Span, Term, Type, Value};

/// Of the values of a domain, which is that of this `parameter` if it holds a table.
pub fn type_of(domain: &Domain, parameter: usize) -> Type {
    match domain.kind {
        None => Type::Word,
        Some(Kind::Whole(_)) => Type::Whole,
        Some(Kind::Decimal(_) | Kind::Inches) => Type::Decimal,
        Some(Kind::Switch) => Type::Switch,
        Some(Kind::Cards) => Type::Cards,
        Some(Kind::Bands(_)) => Type::Bands(parameter),
    }
}

/// The type that holds values of `ty`, and `other` too.
pub fn common_type(ty: Type, other: &Expression) -> Result<Type> {
    match (ty, other.ty) {
        (Type::Whole, Type::Decimal) | (Type::Decimal, Type::Whole) => Ok(Type::Decimal),
        (ty, own) if ty == own => Ok(ty),
        _ => Err(mismatch(other, ty)),
    }
}

pub fn mismatch(found: &Expression, wanted: Type) -> crate::Error {
    let help = match (found.ty, wanted) {
        (Type::Decimal, Type::Whole) => "add `rounded up` or `rounded down`".to_owned(),
        (Type::Whole | Type::Decimal, Type::Switch) => "compare it, like `hits > 0`".to_owned(),
        _ => format!("write {wanted} here"),
    };
    found.span.error(format!("this is {}, but {wanted} is needed", found.ty), help)
}

/// A unit or an objective stands for its place, and a whole number for one with decimals.
pub fn fit(value: Expression, wanted: Type) -> Result<Expression> {
    match (value.ty, wanted) {
        (Type::Unit | Type::Objective, Type::Place) => {
            let span = value.span;
            Ok(make(Term::Property(value.into(), Property::PlaceOf), Type::Place, span))
        }
        (Type::Whole, Type::Decimal) | (Type::Nobody, Type::Unit | Type::Brigade | Type::Place) => {
            Ok(value)
        }
        (ty, wanted) if ty == wanted => Ok(value),
        _ => Err(mismatch(&value, wanted)),
    }
}

pub fn make(term: Term, ty: Type, span: Span) -> Expression {
    let mut made = Expression { term, ty, span, is_pure: true, depth: 0 };
    let parts = made.parts();
    let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0);
    (made.is_pure, made.depth) = (parts.iter().all(|part| part.is_pure), depth + 1);
    made
}

pub fn constant(value: Value, span: Span) -> Expression {
    let ty = match &value {
        Value::Number(number) if number.places() == 0 => Type::Whole,
        Value::Number(_) => Type::Decimal,
        Value::Switch(_) => Type::Switch,
        Value::Word(_) => Type::Word,
        Value::Cards(_) => Type::Cards,
        Value::Side(_) => Type::Side,
        _ => Type::Nobody,
    };
    make(Term::Constant(value), ty, span)
}

impl Checker<'_> {
    pub(super) fn value_as(
        &mut self,
        written: &syntax::Expression,
        ty: Type,
    ) -> Result<Expression> {
        let value = self.value(written)?;
        self.fit(value, ty)
    }

    pub(super) fn fit(&self, value: Expression, ty: Type) -> Result<Expression> {
        if ty == Type::Place && value.ty != Type::Nobody {
            self.needs_ground(value.span)?;
        }
        fit(value, ty)
    }

    /// One that may be worked out any number of times, or never.
    pub(super) fn pure(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let value = self.value(written)?;
        if value.is_pure {
            return Ok(value);
        }
        Err(value.span.error(
            "this rolls dice or changes something, which cannot be done here",
            "do that in a step of its own, like `roll = d6`",
        ))
    }

    pub(super) fn pure_as(&mut self, written: &syntax::Expression, ty: Type) -> Result<Expression> {
        let value = self.pure(written)?;
        self.fit(value, ty)
    }

    pub(super) fn condition(
        &mut self,
        written: Option<&syntax::Expression>,
    ) -> Result<Option<Expression>> {
        written.map(|written| self.pure_as(written, Type::Switch)).transpose()
    }

    pub(super) fn value(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let value = self.nested(written.span, |checker| checker.term(written))?;
        check_depth(value.depth, written.span).map(|()| value)
    }

    fn term(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let span = written.span;
        let side = |name: &str| self.document.sides.iter().position(|own| own.text == name);
        if let Some(path) = written.path() {
            let root = path.split('.').next().unwrap_or_default();
            // A troop or a chapter may share its name with a value.
            let is_a_parameter =
                root != path && self.document.parameters.iter().any(|own| own.path == path);
            let is_a_value = self.local(root).is_some()
                || side(root).is_some()
                || ["battle", "enemy"].contains(&root);
            let has_parts = self.local(root).is_none_or(|(own, _)| {
                !matches!(
                    self.book.locals[own].ty,
                    Type::Whole | Type::Decimal | Type::Switch | Type::Word | Type::Cards
                )
            });
            if !is_a_value || (is_a_parameter && !has_parts) {
                return self.parameter(path, span);
            }
        }
        let (term, ty) = match &written.term {
            Written::Literal(value) => {
                self.words_made.extend(if let Value::Word(word) = value {
                    Some(word.clone())
                } else {
                    None
                });
                return Ok(constant(value.clone(), span));
            }
            Written::Parameter(path) => return self.parameter(path.clone(), span),
            Written::Modified(base, modifiers) => return self.modified(base, modifiers),
            Written::Name(name) => match self.local(name) {
                Some((local, loops)) => {
                    let uses = if loops < self.frame.loops { 2 } else { 1 };
                    self.book.locals[local].uses += if self.frame.is_saying { 0 } else { uses };
                    (Term::Local(local), self.book.locals[local].ty)
                }
                None if name == "battle" => (Term::Battle, Type::Battle),
                None => (
                    side(name).map_or(Term::Enemy, |side| Term::Constant(Value::Side(side))),
                    Type::Side,
                ),
            },
            Written::Field(owner, field) => return self.field(owner, field, span),
            Written::Call(name, arguments) => return self.call(name, arguments, span, 1),
            Written::If(parts) => {
                let condition = self.value_as(&parts[0], Type::Switch)?;
                let (then, otherwise) = (self.value(&parts[1])?, self.value(&parts[2])?);
                let ty = common_type(then.ty, &otherwise)?;
                if !matches!(
                    ty,
                    Type::Whole | Type::Decimal | Type::Switch | Type::Word | Type::Cards
                ) {
                    let message = format!("`if` cannot choose {ty}");
                    return Err(span.error(message, "put the whole step under an `if`"));
                }
                (Term::If([condition, then, otherwise].into()), ty)
            }
            Written::For(parts) => {
                let (value, subject) = (self.value(&parts[0])?, self.pure(&parts[1])?);
                if !matches!(subject.ty, Type::Side | Type::Unit | Type::Brigade) {
                    return Err(mismatch(&subject, Type::Side));
                }
                let ty = value.ty;
                (Term::For([value, subject].into()), ty)
            }
            Written::Summary(name, set, value) => {
                let function =
                    find("thing to make of a set's values", name, ["sum", "least", "most"])?;
                let (set, value) = self.scoped(true, |checker| {
                    Ok((checker.set(set)?, checker.pure_as(value, Type::Decimal)?))
                })?;
                let (set, ty) = (Set { is_a_query: true, ..set }.into(), value.ty);
                (
                    Term::Summary(
                        [Function::Add, Function::Min, Function::Max][function],
                        set,
                        value.into(),
                    ),
                    ty,
                )
            }
            Written::Path(path) => (Term::Path(self.path(path, span)?.into()), Type::Switch),
            Written::Query(name, set) => {
                let is_count = find("question about a set", name, ["any", "count"])? == 1;
                let set = self.scoped(true, |checker| checker.set(set))?;
                let set = Set { is_a_query: true, ..set }.into();
                if is_count {
                    (Term::Count(set), Type::Whole)
                } else {
                    (Term::Any(set), Type::Switch)
                }
            }
        };
        Ok(make(term, ty, span))
    }

    fn parameter(&mut self, path: String, span: Span) -> Result<Expression> {
        let syntax::Document { parameters, knobs, .. } = self.document;
        if let Some(position) = parameters.iter().position(|own| own.path == path) {
            let domain = &parameters[position].domain;
            self.words_made.extend(domain.words.iter().map(|word| word.as_str().into()));
            self.book.parameters_read.insert(position);
            let is_a_place =
                |own: &crate::SideKey| own.name == path && own.holds == crate::SideValue::Place;
            let ty = if self.book.inventory.side_keys.iter().any(is_a_place) {
                Type::Place
            } else {
                type_of(domain, position)
            };
            return Ok(make(Term::Parameter(position), ty, span));
        }
        match knobs.iter().position(|own| own.path == path) {
            Some(knob) if self.is_in_limit => {
                self.knobs_read.push(knob);
                Ok(make(Term::Knob(knob), type_of(&knobs[knob].domain, 0), span))
            }
            Some(_) => Err(span.error(
                format!("`{path}` is a player's knob, and no rule can depend on who plays"),
                "read it only in a limit",
            )),
            None if let Some(own @ ("target" | "place")) = path.split('.').next().filter(|own| self.local(own).is_none()) => {
                Err(span.error(
                    format!("there is no `{own}` here"),
                    match own {
                        "target" => "an option's `target` can be read after its `where`, and in the option's steps; not in `needs`",
                        _ => "a route's `place` can be read in the option's steps, and after `, where` unless it leads into contact",
                    },
                ))
            }
            None if let Some(own @ ("here" | "there")) = path.split('.').next() => Err(span.error(
                format!("there is no `{own}` here"),
                "a step leads from `here` to `there`, in `each step` and in a path's `through`; a path's `to` has only `there`",
            )),
            None => {
                let locals =
                    self.frame.scope.iter().map(|&(local, _)| &self.book.locals[local].name);
                let fields = path.find('.').map_or("", |dot| &path[dot..]);
                let knobs = knobs.iter().filter(|_| self.is_in_limit);
                let known = parameters.iter().chain(knobs).map(|own| own.path.clone());
                let locals = locals.map(String::as_str).chain(["battle"]);
                Err(span.unknown(
                    "name",
                    &path,
                    locals.map(|local| [local, fields].concat()).chain(known),
                ))
            }
        }
    }

    fn field(
        &mut self,
        written: &syntax::Expression,
        field: &Name,
        span: Span,
    ) -> Result<Expression> {
        let (document, name) = (self.document, field.text.as_str());
        let is_a_fact = document.facts.iter().any(|fact| fact.name.text == name);
        let owner = self.value(written)?;
        let of = owner.ty;
        self.columns_read.insert(name.to_owned());
        if of == Type::Unit && is_a_fact {
            return self.call_rule(field, vec![owner], span, 1);
        }
        let is_of_terrain = self.terrain_columns().any(|own| own == name);
        if (of, name) == (Type::Unit, "place") || (of == Type::Place && is_of_terrain) {
            let place = self.fit(owner, Type::Place)?;
            return if of == Type::Unit { Ok(place) } else { self.terrain_cell(place, name, span) };
        }
        if let Some(position) = self.columns(of).iter().position(|column| column.name == name) {
            return Ok(self.cell(owner, position, span));
        }
        let properties = PROPERTIES.iter().filter(|row| row.0 == of);
        let entries = self
            .book
            .entries
            .iter()
            .enumerate()
            .filter(|(_, own)| own.owner == of && !own.is_hidden);
        let attributes = self.book.attributes.iter().enumerate().filter(|_| of == Type::Unit);
        let (term, ty) = if let Some(&(.., property, ty, _)) =
            properties.clone().find(|row| row.1 == name)
        {
            self.book.has.initiative |= property == Property::GoesFirst;
            self.book.has.facing |= property == Property::Facing;
            self.book.has.retreat |= matches!(property, Property::Retires | Property::MustSave);
            self.book.has.limbers |= property == Property::StartsLimbered;
            self.book.has.waiting |= property == Property::WaitUntil;
            self.book.has.unattached |= property == Property::HasBrigade;
            if matches!(property, Property::FromHome | Property::Facing | Property::Forward) {
                self.needs_ground(span)?;
            }
            (Term::Property(owner.into(), property), ty)
        } else if let Some((position, entry)) = entries.clone().find(|(_, own)| own.name == name) {
            let (value, words) =
                (make(Term::Entry(owner.into(), position), entry.ty, span), entry.words.clone());
            return Ok(if words.is_empty() { value } else { self.word_at(value, &words) });
        } else if let Some((position, own)) = attributes.clone().find(|(_, own)| own.name == name) {
            (Term::Attribute(owner.into(), position), own.ty)
        } else if document.entries.iter().any(|own| own.owner == of && own.name.text == name) {
            return Err(field.span.error(
                format!("`{name}` is needed here before it has a value"),
                "a table cannot read an entry, even through a fact, and an entry starts only from earlier ones",
            ));
        } else {
            let facts = document.facts.iter().filter(|_| of == Type::Unit);
            let known = (entries.map(|(_, entry)| entry.name.as_str()))
                .chain(attributes.map(|(_, attribute)| attribute.name.as_str()))
                .chain(facts.map(|fact| fact.name.text.as_str()))
                .chain(self.columns(of).iter().map(|column| column.name.as_str()))
                .chain(self.terrain_columns().filter(|_| of == Type::Place))
                .chain(properties.map(|row| row.1));
            return Err(field.span.unknown(&format!("part of {of}"), name, known));
        };
        Ok(make(term, ty, span))
    }

    /// Leaves the set's local in scope.
    pub(super) fn set(&mut self, written: &syntax::Set) -> Result<Set> {
        let &syntax::Set { ty, is_listed, ref name, .. } = written;
        if ty == Type::Unit && self.book.troops.is_empty() {
            return Err(name
                .span
                .error("this game has no troops", "add a `troops:` table, or use sides"));
        }
        let owner = written.owner.as_ref().map(|owner| self.pure(owner)).transpose()?;
        match (&owner, ty) {
            (None, _) | (Some(Expression { ty: Type::Side, .. }), Type::Unit | Type::Brigade) => {}
            (Some(Expression { ty: Type::Brigade, .. }), Type::Unit) => {}
            (Some(owner), _) => {
                let message = format!("{ty} does not belong to {}", owner.ty);
                return Err(owner
                    .span
                    .error(message, "units are of a side or a brigade, and brigades of a side"));
            }
        }
        if ty != Type::Unit && (is_listed || written.within.is_some()) {
            return Err(name.span.error("only units can be `listed` or `within`", "use `where`"));
        }
        let within = match &written.within {
            Some([distance, place]) => {
                Some([self.pure_as(distance, Type::Decimal)?, self.pure_as(place, Type::Place)?])
            }
            None => None,
        };
        let local = self.bind(name, ty)?;
        if ty == Type::Objective && !self.frame.is_saying {
            self.objective_sets.insert(local);
        }
        let condition = self.condition(written.condition.as_ref())?;
        Ok(Set { ty, local, owner, is_listed, within, condition, is_a_query: false })
    }
}
