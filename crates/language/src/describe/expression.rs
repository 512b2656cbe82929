//! Says values and tests in words.

use super::{Describer, literal, named, spaced};
use crate::syntax::{Expression, Name, Set, Term};
use crate::{Type, Value};

impl Describer<'_> {
    pub(super) fn clause(&self, word: &str, condition: &Option<Expression>) -> String {
        condition.as_ref().map(|own| format!(" {word} {}", self.test(own))).unwrap_or_default()
    }

    pub(super) fn set(
        &self,
        Set { ty, name, owner, is_listed, within, condition }: &Set,
    ) -> String {
        let owner =
            owner.as_ref().map(|own| format!(" of {}", self.value(own))).unwrap_or_default();
        let within = within.as_ref().map(|[distance, place]| {
            format!(" within {} of {}", self.value(distance), self.value(place))
        });
        let listed = if *is_listed && *ty == Type::Unit { " (on the table or not)" } else { "" };
        format!(
            "{}{listed}{owner}{}{}",
            spaced(&name.text),
            within.unwrap_or_default(),
            self.clause("for which", condition)
        )
    }

    pub(super) fn test(&self, test: &Expression) -> String {
        self.claim(test, true)
    }

    /// That a test holds, or that it does not.
    pub(super) fn claim(&self, test: &Expression, holds: bool) -> String {
        let (is, does) = if holds { ("is", "") } else { ("is not", "does not ") };
        let verb = |verb: &str| if holds { format!("{verb}s") } else { format!("{does}{verb}") };
        let Term::Call(name, parts) = &test.term else {
            return match &test.term {
                Term::Query(_, set) => {
                    format!("there is {} {}", if holds { "a" } else { "no" }, self.set(set))
                }
                Term::Path(path) => format!(
                    "there is {} path{} from {} to a cell for which {}{}",
                    if holds { "a" } else { "no" },
                    String::from_iter(
                        path.within
                            .iter()
                            .map(|own| format!(" of at most {} steps", self.value(own)))
                    ),
                    self.value(&path.from),
                    self.test(&path.goal),
                    self.clause("by steps for which", &path.through)
                ),
                Term::Field(owner, field) if self.parameter(test).is_none() => {
                    let name = spaced(&field.text);
                    let rest = name.strip_prefix("is ").or(["on ", "in "]
                        .iter()
                        .any(|own| name.starts_with(own))
                        .then_some(&name));
                    match rest {
                        Some(rest) => format!("{} {is} {rest}", self.value(owner)),
                        None => format!(
                            "{} {} `{}`",
                            self.value(owner),
                            if holds { "has" } else { "does not have" },
                            field.text
                        ),
                    }
                }
                _ => format!("{} {}", self.value(test), verb("hold")),
            };
        };
        let part =
            |position: usize| parts.get(position).map(|own| self.value(own)).unwrap_or_default();
        let compare = |words: &str| format!("{} {is} {words}{}", part(0), part(1));
        match name.text.as_str() {
            "not" => self.claim(&parts[0], !holds),
            joiner @ ("and" | "or") => {
                let [left, right] = [0, 1].map(|side| match &parts[side].term {
                    Term::Call(own, _)
                        if ["and", "or"].contains(&own.text.as_str()) && own.text != joiner =>
                    {
                        format!("({})", self.test(&parts[side]))
                    }
                    _ => self.test(&parts[side]),
                });
                if holds {
                    format!("{left} {joiner} {right}")
                } else {
                    format!("it is not so that ({left} {joiner} {right})")
                }
            }
            "is" => compare(""),
            "is in" => compare("in "),
            "<" => compare("under "),
            "<=" => compare("at most "),
            ">" => compare("over "),
            ">=" => compare("at least "),
            "within" => format!("{} {is} within {} of {}", part(0), part(1), part(2)),
            "sees" => format!("{} {} {}", part(0), verb("see"), part(1)),
            "crosses" => {
                format!(
                    "the line from {} to {} {} {}",
                    part(0),
                    part(1),
                    if holds { "crosses" } else { "does not cross" },
                    part(2)
                )
            }
            "attacks" => format!("{} {is} attacking {}", part(0), part(1)),
            "owns" => format!("{} {} {}", part(0), verb("own"), part(1)),
            "faces" => {
                format!("{} {is} within {} degrees of the front of {}", part(1), part(2), part(0))
            }
            "masked_by" => format!(
                "{} unit of {} stands between {} and {}",
                if holds { "a" } else { "no" },
                part(0),
                part(1),
                part(2)
            ),
            _ => format!("{} {}", self.call(name, parts), verb("hold")),
        }
    }

    /// Among the parameters, with its path.
    pub(super) fn position(&self, value: &Expression) -> Option<(usize, String)> {
        let path =
            if let Term::Parameter(path) = &value.term { path.clone() } else { value.path()? };
        Some((self.library.parameters().iter().position(|own| own.path == path)?, path))
    }

    /// Its value, and its path.
    pub(super) fn parameter(&self, value: &Expression) -> Option<String> {
        let (position, path) = self.position(value)?;
        Some(match (self.values.get(position), &value.term) {
            (None, _) => path,
            (Some(Value::Bands(_)), _) => format!("the table {}", self.path(&path)),
            (Some(own), Term::Parameter(_)) => literal(own),
            (Some(own), _) if self.is_for_players => literal(own),
            (Some(own), _) => format!("{} ({path})", literal(own)),
        })
    }

    pub(super) fn call(&self, name: &Name, parts: &[Expression]) -> String {
        let parts: Vec<_> = parts.iter().map(|own| self.value(own)).collect();
        if parts.is_empty() {
            format!("`{}`", name.text)
        } else {
            format!("`{}` (for {})", name.text, parts.join(", "))
        }
    }

    pub(super) fn value(&self, value: &Expression) -> String {
        if let Some(parameter) = self.parameter(value) {
            return parameter;
        }
        let (name, parts) = match &value.term {
            Term::Literal(value) => return literal(value),
            Term::Name(name) | Term::Parameter(name) => return named(name),
            Term::Field(owner, field) if owner.path().is_some() => {
                return format!("{}'s {}", self.value(owner), spaced(&field.text));
            }
            Term::Field(owner, field) => {
                return format!("the {} of {}", spaced(&field.text), self.value(owner));
            }
            Term::If(parts) if let Some(holds) = self.settled(&parts[0]) => {
                return self.value(&parts[if holds { 1 } else { 2 }]);
            }
            Term::If(parts) => {
                return format!(
                    "({} if {}, and otherwise {})",
                    self.value(&parts[1]),
                    self.test(&parts[0]),
                    self.value(&parts[2])
                );
            }
            Term::For(parts) => {
                return format!("{} as it is for {}", self.value(&parts[0]), self.value(&parts[1]));
            }
            Term::Query(name, set) if name.text == "count" => {
                return format!("the count of each {}", self.set(set));
            }
            Term::Query(..) | Term::Path(_) => return format!("whether {}", self.test(value)),
            Term::Summary(name, set, value) => {
                return format!(
                    "the {} of {}, over each {}",
                    name.text,
                    self.value(value),
                    self.set(set)
                );
            }
            Term::Modified(base, modifiers) => {
                return modifiers.iter().fold(self.value(base), |all, own| {
                    format!("{all}, which {}", self.modifier(own))
                });
            }
            Term::Call(name, parts) => (name, parts),
        };
        let part =
            |position: usize| parts.get(position).map(|own| self.value(own)).unwrap_or_default();
        let bracketed = |position: usize| match &parts[position].term {
            Term::Call(own, _) if ["+", "-"].contains(&own.text.as_str()) => {
                format!("({})", part(position))
            }
            _ => part(position),
        };
        let dice = || format!("{} d{}", bracketed(0), part(1));
        match name.text.as_str() {
            "+" => format!("{} plus {}", part(0), part(1)),
            "-" if part(0) == "0" => format!("minus {}", bracketed(1)),
            "-" => format!("{} less {}", part(0), bracketed(1)),
            "x" => format!("{} times {}", bracketed(0), bracketed(1)),
            way @ ("rounded up" | "rounded down") if part(1) == "1" => {
                format!("({}, {way})", part(0))
            }
            way @ ("rounded up" | "rounded down") => {
                format!("({} divided by {}, {way})", bracketed(0), bracketed(1))
            }
            "min" => format!("(the lesser of {} and {})", part(0), part(1)),
            "max" => format!("(the greater of {} and {})", part(0), part(1)),
            "d" => format!("a roll of d{}", part(0)),
            "dice total" => format!("the total of {}", dice()),
            "dice sorted" => format!("a roll of {}, highest first", dice()),
            "dice or more" => format!("how many of {} show {} or more", dice(), part(2)),
            "dice or less" => format!("how many of {} show {} or less", dice(), part(2)),
            "distance" => format!("the distance from {} to {}", part(0), part(1)),
            "look_up" if parts.len() == 2 => format!("what {} gives for {}", part(0), part(1)),
            "look_up" => format!("what {} gives for {} and {}", part(0), part(1), part(2)),
            "not" | "and" | "or" | "is" | "is in" | "<" | "<=" | ">" | ">=" | "within" | "sees"
            | "faces" | "masked_by" => {
                format!("whether {}", self.test(value))
            }
            _ => self.call(name, parts),
        }
    }
}
