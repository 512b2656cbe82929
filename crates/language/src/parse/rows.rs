//! The tables of troops and of terrain. A number in them becomes a parameter.

use super::Parser;
use super::lines::Line;
use super::parameter::Brackets;
use super::tokens::Tokens;
use crate::error::Result;
use crate::syntax::{Document, Expression, Name, Row, Term};
use crate::{Parameter, Setting, Span, TERRAIN_EFFECTS, Value};

impl Parser<'_> {
    pub fn troops(self, head: Span, lines: &[Line], document: &mut Document) -> Result<()> {
        document.troops = self.rows(head, lines, "troop", "", document)?;
        Ok(())
    }

    pub fn terrain(self, head: Span, lines: &[Line], document: &mut Document) -> Result<()> {
        document.terrain = self.rows(head, lines, "kind", "terrain.", document)?;
        match document.terrain.iter().find_map(|row| row.like.as_ref()) {
            Some(like) => {
                Err(like.span.error("only troops can be `like` others", "fill in the row"))
            }
            None => Ok(()),
        }
    }

    /// The paths of its parameters start with the `prefix`.
    fn rows(
        self,
        head: Span,
        lines: &[Line],
        first: &str,
        prefix: &str,
        document: &mut Document,
    ) -> Result<Vec<Row>> {
        let table = self.table(head, lines, &[first], true)?;
        let row = |cells: &Vec<Span>| {
            let name = self.cell(cells[0], Tokens::name).map_err(|_| {
                let help = "use letters and digits, with `_` between words, like `light_horse`";
                cells[0].error("this cannot be a name", help)
            })?;
            Ok(Row { name, like: None, cells: Vec::new() })
        };
        let mut rows = table.rows.iter().map(row).collect::<Result<Vec<_>>>()?;
        for (position, &heading) in table.headings.iter().enumerate().skip(1) {
            let (column, brackets) =
                self.cell(heading, |own| Ok((own.name()?, own.brackets()?)))?;
            let spans = || table.rows.iter().map(|row| row[position]);
            if rows[0].cell(&column.text).is_some() {
                return Err(column.span.error("this column is here twice", "keep only one"));
            }
            if column.text == "like" {
                for (row, span) in
                    rows.iter_mut().zip(spans()).filter(|(_, own)| own.start < own.end)
                {
                    row.like = Some(self.cell(span, Tokens::name)?);
                }
                continue;
            }
            let literals: Vec<_> =
                spans().map(|span| self.cell(span, Tokens::literal).ok()).collect();
            let numbers = literals.iter().flatten().filter(|own| own.number().is_some());
            let has_numbers = numbers.clone().next().is_some();
            let domain = brackets.unwrap_or_else(|| Brackets::around(numbers)).domain;
            for ((row, span), literal) in rows.iter_mut().zip(spans()).zip(literals) {
                let (path, is_empty) =
                    (format!("{prefix}{}.{}", row.name.text, column.text), span.start == span.end);
                let setting = |value| Setting { path: path.clone(), span, value, value_span: span };
                let is_an_effect =
                    !prefix.is_empty() && TERRAIN_EFFECTS.contains(&column.text.as_str());
                let is_zero = is_empty && has_numbers && !self.amends && row.like.is_none();
                let cell = match literal.or(is_zero.then_some(Value::whole(0))) {
                    _ if is_empty && (is_an_effect || self.amends) => continue,
                    Some(value) if is_an_effect => {
                        document.settings.push(setting(value));
                        continue;
                    }
                    Some(default @ Value::Number(_)) => {
                        domain.check(&default, span)?;
                        let meaning = format!("The {} of {}.", column.text, row.name.text);
                        document.cells.push(Parameter {
                            path: path.clone(),
                            span,
                            meaning: meaning.replace('_', " "),
                            default,
                            domain: domain.clone(),
                            is_stated: true,
                            is_shared: false,
                            tries: Vec::new(),
                            step: Default::default(),
                        });
                        Some(Expression { term: Term::Parameter(path), span })
                    }
                    _ if is_an_effect && column.text != "movement" => {
                        return Err(
                            span.error("this is the same for every unit", "write `yes` or `no`")
                        );
                    }
                    _ if is_empty => None,
                    _ => {
                        document.settings.extend(is_an_effect.then(|| setting(Value::whole(1))));
                        Some(self.cell(span, Tokens::expression)?)
                    }
                };
                row.cells.push((Name::clone(&column), cell));
            }
        }
        Ok(rows)
    }
}
