//! Band tables: a row for each stretch of a roll.

use super::Parser;
use super::lines::Line;
use super::parameter::Brackets;
use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::{Cells, Name};
use crate::{Bands, Column, Domain, Kind, Number, Span, Value};

/// A heading: its name, the number that it is in a two-way table, and its brackets.
type Heading = (Name, Option<Number>, Option<Brackets>);

impl Parser<'_> {
    fn cells_and_headings(self, head: Span, lines: &[&Line]) -> Result<(Cells, Vec<Heading>)> {
        let table = self.table(head, lines.iter().copied(), &["up_to"], true)?;
        let heading = |&span: &Span| {
            self.cell(span, |tokens| {
                let is_named = tokens.kind() == Some(Token::Word);
                let up_to = (!is_named).then(|| tokens.number()).transpose()?;
                let name = match up_to {
                    Some(number) => Name::new(format!("to_{number}"), span),
                    None => tokens.name()?,
                };
                Ok((name, up_to, tokens.brackets()?))
            })
        };
        let headings = table.headings[1..].iter().map(heading).collect::<Result<Vec<_>>>()?;
        let cell = |&span: &Span| {
            let value = (span.start < span.end).then(|| self.cell(span, Tokens::literal));
            Ok((value.transpose()?, span))
        };
        let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
        let names = headings.iter().map(|(name, ..)| name.clone()).collect();
        Ok((Cells { headings: names, rows: rows.collect::<Result<_>>()? }, headings))
    }

    /// Of a table that replaces another, and so has its columns.
    pub fn band_cells(self, head: Span, lines: &[&Line]) -> Result<Cells> {
        self.cells_and_headings(head, lines).map(|(cells, _)| cells)
    }

    /// `usual` are the brackets of each column that has none.
    pub fn bands(
        self,
        head: Span,
        lines: &[&Line],
        usual: Option<Brackets>,
    ) -> Result<(Value, Domain)> {
        let (cells, headings) = self.cells_and_headings(head, lines)?;
        let mut columns = Vec::<Column>::new();
        for (position, (name, up_to, brackets)) in headings.into_iter().enumerate() {
            // The columns of a two-way table are alike.
            let own = if up_to.is_some() {
                1..cells.headings.len() + 1
            } else {
                position + 1..position + 2
            };
            let values = cells.rows.iter().flat_map(|row| &row[own.clone()]).flat_map(|own| &own.0);
            let found = Brackets::around(values);
            let Brackets { domain, otherwise, .. } =
                brackets.as_ref().or(usual.as_ref()).unwrap_or(&found);
            let is_plain = match domain.kind {
                Some(Kind::Whole(_) | Kind::Decimal(_)) => domain.words.is_empty(),
                None => !domain.words.is_empty() && otherwise.is_none(),
                _ => false,
            };
            if !is_plain {
                let help = "give its range, like `hits (0 to 100)`, or put every cell in quotes";
                return Err(name
                    .span
                    .error("a column of a band table holds numbers, or else words", help));
            }
            let follows = |last: &Column| match (last.up_to, up_to) {
                (Some(last), Some(own)) => last < own,
                (last, own) => last == own,
            };
            if !columns.last().is_none_or(follows)
                || up_to.is_some_and(|own| own.places() > 0)
                || name.text == "up_to"
                || columns.iter().any(|other| other.name == name.text)
            {
                let help =
                    "give each column a name of its own, or all of them whole numbers that rise";
                return Err(name.span.error("this heading does not fit those before it", help));
            }
            columns.push(Column {
                name: name.text,
                domain: domain.clone(),
                otherwise: *otherwise,
                up_to,
            });
        }
        let bands = cells.under(&columns, head)?;
        Ok((bands, Domain { kind: Some(Kind::Bands(columns)), words: Vec::new() }))
    }
}

impl Cells {
    /// As a table that has these `columns`.
    pub fn under(&self, columns: &[Column], head: Span) -> Result<Value> {
        let names = || columns.iter().map(|column| column.name.as_str());
        if let Some(stray) = self.headings.iter().find(|own| names().all(|name| name != own.text)) {
            return Err(stray.span.unknown("column of this table", &stray.text, names()));
        }
        let mut rows = Vec::<Vec<Number>>::new();
        for cells in &self.rows {
            let rises = |up_to: &Number| {
                up_to.places() == 0 && rows.last().is_none_or(|last| last[0] < *up_to)
            };
            let Some(up_to) = cells[0].0.as_ref().and_then(Value::number).filter(rises) else {
                let help = "make each `up_to` a whole number, higher than the one before";
                return Err(cells[0].1.error("the bands do not rise", help));
            };
            let cell = |column: &Column| {
                let own = self.headings.iter().position(|own| own.text == column.name);
                let (value, span) =
                    own.map_or((&None, head), |own| (&cells[own + 1].0, cells[own + 1].1));
                let value =
                    value.clone().or(column.otherwise.map(Value::Number)).ok_or_else(|| {
                        span.error(format!("a row has no `{}`", column.name), "fill in its cell")
                    })?;
                column.domain.check(&value, span).map(|()| column.cell(&value))
            };
            rows.push(
                [Ok(up_to)].into_iter().chain(columns.iter().map(cell)).collect::<Result<_>>()?,
            );
        }
        Ok(Value::Bands(Bands(rows).into()))
    }
}
