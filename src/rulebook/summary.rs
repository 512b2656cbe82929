//! A rulebook's summaries, with a variant's numbers in them.

use sandtable_language::{
    Error, Exact, Expression, Ground, Kind, Number, Piece, Rulebook, Summary, Term, Value,
};

use super::narration::value_in_words;
use crate::game::{Item, Phrase, Side};
use crate::scenario::Scenario;

/// Each side's values for the parameters.
pub type Values<'a> = [&'a [Value]; 2];

pub struct Writer<'a> {
    pub rules: &'a Rulebook,
    pub scenario: &'a Scenario,
    pub values: Values<'a>,
    /// As the rulebook has them.
    pub usual: Values<'a>,
    /// The words for the cells of a column of terrain.
    pub terrain: &'a [Vec<String>; 2],
}

/// Refuses one that needs a battle.
pub fn check(rules: &Rulebook, values: &[Value]) -> Result<(), Error> {
    let clauses = rules.summaries.iter().flat_map(|own| &own.clauses);
    let mut all = clauses.flat_map(|(condition, pieces)| condition.iter().chain(values_in(pieces)));
    all.try_for_each(|own| Exact::new(rules, [values; 2], 0).constant(own).map(drop))
}

pub fn values_in(pieces: &[Piece<Expression>]) -> impl Iterator<Item = &Expression> {
    pieces
        .iter()
        .filter_map(|piece| if let Piece::Value(value, _) = piece { Some(value) } else { None })
}

/// What begins a line that is for one side.
pub fn whose(side: &str) -> Phrase {
    Phrase::plain(format!("For {side}: "))
}

impl Writer<'_> {
    /// What the sides have alike is said once.
    pub fn items(&self, summary: &Summary) -> Vec<Item> {
        let goes_on = |clause: &(_, Vec<Piece<Expression>>)| matches!(clause.1.first(), Some(Piece::Text(own)) if own.starts_with([' ', ',', ';', '.']));
        let lines = summary.clauses.chunk_by(|_, next| goes_on(next));
        lines.flat_map(|line| self.for_each_side(|side| self.item(line, side))).collect()
    }

    pub fn for_each_side(&self, item: impl Fn(Side) -> Option<Item>) -> Vec<Item> {
        let [first, second] = Side::BOTH.map(item);
        if first == second {
            return first.into_iter().collect();
        }
        let named = |(side, item): (Side, Option<Item>)| {
            let whose = whose(&self.scenario.sides[side]);
            match item {
                Some(Item::Line(depth, phrases)) => {
                    vec![Item::Line(depth, [vec![whose], phrases].concat())]
                }
                Some(table) => vec![Item::Line(0, vec![whose]), table],
                None => Vec::new(),
            }
        };
        Side::BOTH.into_iter().zip([first, second]).flat_map(named).collect()
    }

    /// Nothing if its first clause is not printed.
    fn item(
        &self,
        line: &[(Option<Expression>, Vec<Piece<Expression>>)],
        side: Side,
    ) -> Option<Item> {
        let value = |values, own: &Expression| {
            Exact::new(self.rules, values, side.into()).constant(own).ok()
        };
        let holds = |values, condition: &Option<Expression>| {
            condition.as_ref().is_none_or(|own| value(values, own).is_some_and(|own| own.is_yes()))
        };
        if !holds(self.values, &line[0].0) {
            return None;
        }
        let mut phrases = Vec::new();
        for (condition, pieces) in line.iter().filter(|own| holds(self.values, &own.0)) {
            let is_new = !holds(self.usual, condition) || !holds(self.usual, &line[0].0);
            for piece in pieces {
                phrases.push(match piece {
                    Piece::Value(own, style) => {
                        let found = value(self.values, own)?;
                        if let (Term::Parameter(table), Value::Bands(_)) = (&own.term, &found) {
                            return self.table(*table, side);
                        }
                        let is_changed = is_new || value(self.usual, own).as_ref() != Some(&found);
                        Phrase { text: self.in_words(&found, style.as_deref()), is_changed }
                    }
                    Piece::Text(text) => Phrase { text: text.clone(), is_changed: is_new },
                    Piece::Dice | Piece::Modifiers(_) => continue,
                });
            }
        }
        Some(Item::Line(0, phrases))
    }

    pub fn in_words(&self, value: &Value, style: Option<&str>) -> String {
        let scenario = self.scenario;
        match *value {
            Value::Side(side) => scenario.sides[side].clone(),
            Value::Place([x, y]) => {
                let at = sandtable_ground::Point { x, y };
                let middle = scenario.middle(at);
                let mut pieces = scenario.layout.terrain.iter().zip(&scenario.terrain_names);
                pieces
                    .find(|own| own.0.area.centre() == middle)
                    .map_or_else(|| scenario.in_words(at), |own| own.1.clone())
            }
            _ => {
                value_in_words(value, style, self.rules.ground != Ground::Inches).replace('_', " ")
            }
        }
    }

    /// A band table, by its position among the parameters.
    pub fn table(&self, parameter: usize, side: Side) -> Option<Item> {
        let [Value::Bands(bands), Value::Bands(usual)] =
            [self.values, self.usual].map(|own| &own[side][parameter])
        else {
            return None;
        };
        let Some(Kind::Bands(columns)) = &self.rules.parameters[parameter].domain.kind else {
            return None;
        };
        // A column that every row leaves out says nothing.
        let shown = Vec::from_iter(
            (1..)
                .zip(columns)
                .filter(|(cell, own)| bands.0.iter().any(|row| Some(row[*cell]) != own.otherwise)),
        );
        let headings = ["roll".to_owned()]
            .into_iter()
            .chain(shown.iter().map(|own| own.1.name.replace('_', " ")));
        let bounds = Vec::from_iter(bands.0.iter().map(|row| row[0].digits()));
        let row = |(position, row): (usize, &Vec<Number>)| {
            let roll = crate::dice::band_rolls(&bounds, position);
            let is_changed = |position: usize, cell: usize| {
                usual.0.get(position).is_none_or(|own| own[cell] != bands.0[position][cell])
            };
            let cells = shown.iter().map(|&(cell, column)| {
                let kind = self.terrain[side]
                    .get(row[cell].digits() as usize)
                    .filter(|_| column.domain.words == sandtable_language::terrain_words());
                Phrase {
                    text: kind
                        .cloned()
                        .unwrap_or_else(|| self.in_words(&column.value(row[cell]), None)),
                    is_changed: is_changed(position, cell),
                }
            });
            let is_changed = is_changed(position, 0) || is_changed(position.saturating_sub(1), 0);
            [Phrase { text: roll, is_changed }].into_iter().chain(cells).collect()
        };
        Some(Item::Table(
            [headings.map(Phrase::plain).collect()]
                .into_iter()
                .chain(bands.0.iter().enumerate().map(row))
                .collect(),
        ))
    }
}
