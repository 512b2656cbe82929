//! The tables of troops and of terrain. A number in them becomes a parameter.

use super::Parser;
use super::lines::Line;
use super::parameter::Brackets;
use super::tokens::Tokens;
use crate::error::Result;
use crate::syntax::{Document, Expression, Name, Row, Term};
use crate::{Column, Domain, Kind, Parameter, Setting, Span, TERRAIN_EFFECTS, Value};

impl Parser<'_> {
    /// Its numbers are parameters of the `chapter`, if it has one, and so are its switches.
    pub fn troops(
        self,
        head: Span,
        lines: &[Line],
        chapter: Option<Name>,
        document: &mut Document,
    ) -> Result<()> {
        let prefix = chapter.as_ref().map(|own| format!("{}.", own.text)).unwrap_or_default();
        document.inventory.troop_chapter = chapter.map(|own| (own.text, Vec::new()));
        document.troops = self.rows(head, lines, "troop", &prefix, document)?;
        Ok(())
    }

    /// What follows `chart`.
    pub fn chart(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        document: &mut Document,
    ) -> Result<()> {
        let (name, brackets) = (tokens.name()?, tokens.brackets()?);
        let domain = brackets.unwrap_or_else(|| Brackets::around([&Value::whole(0)])).domain;
        if !matches!(domain.kind, Some(Kind::Whole(_))) || !domain.words.is_empty() {
            return Err(name
                .span
                .error("a chart holds whole numbers", "give their range, like `(0 to 100)`"));
        }
        let table = self.table(line.span, &*self.under(tokens, line)?, &["troop"], true)?;
        for row in &table.rows {
            for (&heading, &cell) in table.headings.iter().zip(row).skip(1) {
                let [own, other] =
                    [self.cell(row[0], Tokens::name)?, self.cell(heading, Tokens::name)?]
                        .map(|own| own.text);
                let (span, is_stated) = self.basis(cell);
                let default = self.cell(span, Tokens::literal)?;
                domain.check(&default, span)?;
                let meaning = format!("The {} of {own} against {other}.", name.text);
                let path = format!("{}.{own}.{other}", name.text);
                document.cells.push(parameter(
                    (path, meaning),
                    (span, is_stated),
                    default,
                    &domain,
                ));
            }
        }
        document.inventory.charts.push((name.text, domain));
        Ok(())
    }

    /// A cell without any mark of a ruling, and whether it has none.
    fn basis(self, cell: Span) -> (Span, bool) {
        match cell.of(self.text).strip_suffix("[R]") {
            Some(value) => (Span { end: cell.start + value.trim_end().len(), ..cell }, false),
            None => (cell, true),
        }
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
            let spans = || table.rows.iter().map(|row| self.basis(row[position]).0);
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
            let has_numbers = literals.iter().flatten().any(|own| own.number().is_some());
            let mut chapter =
                document.inventory.troop_chapter.as_mut().filter(|_| first == "troop");
            let is_a_switch = |own: &Option<Value>| matches!(own, Some(Value::Switch(_)));
            let has_switches = chapter.is_some() && literals.iter().all(is_a_switch);
            let values =
                literals.iter().flatten().filter(|own| has_switches || own.number().is_some());
            let Brackets { domain, otherwise, .. } =
                brackets.unwrap_or_else(|| Brackets::around(values));
            if let Some((_, columns)) = chapter.as_mut().filter(|_| has_numbers || has_switches) {
                columns.push(Column {
                    name: column.text.clone(),
                    domain: domain.clone(),
                    otherwise,
                    up_to: None,
                });
            }
            let cells = table.rows.iter().map(|row| self.basis(row[position]));
            for ((row, (span, is_stated)), literal) in rows.iter_mut().zip(cells).zip(literals) {
                let (path, is_empty) =
                    (format!("{prefix}{}.{}", row.name.text, column.text), span.start == span.end);
                let setting = |value| Setting { path: path.clone(), span, value, value_span: span };
                let is_an_effect =
                    first == "kind" && TERRAIN_EFFECTS.contains(&column.text.as_str());
                let is_zero = is_empty && has_numbers && !self.amends && row.like.is_none();
                let cell = match literal.or(is_zero.then_some(Value::whole(0))) {
                    _ if is_empty && (is_an_effect || self.amends) => continue,
                    Some(value) if is_an_effect => {
                        document.settings.push(setting(value));
                        continue;
                    }
                    Some(default) if has_switches || default.number().is_some() => {
                        domain.check(&default, span)?;
                        let meaning = format!("The {} of {}.", column.text, row.name.text);
                        document.cells.push(parameter(
                            (path.clone(), meaning),
                            (span, is_stated),
                            default,
                            &domain,
                        ));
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

fn parameter(
    (path, meaning): (String, String),
    (span, is_stated): (Span, bool),
    default: Value,
    domain: &Domain,
) -> Parameter {
    let (meaning, domain) = (meaning.replace('_', " "), domain.clone());
    Parameter {
        path,
        span,
        meaning,
        default,
        domain,
        is_stated,
        is_shared: false,
        tries: Vec::new(),
        step: Default::default(),
    }
}
