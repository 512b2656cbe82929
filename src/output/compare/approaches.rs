//! A comparison of approaches: each against each, seat by seat, and the best mix.

use super::Named;
use crate::analysis::Seats;
use crate::game::Side;
use crate::output::prose::{columns, paragraph, percent, range};

/// With more players, the table is too wide to print.
const MOST_IN_A_TABLE: usize = 8;

impl Named<'_> {
    pub(super) fn approaches(&self) -> String {
        let (tournament, names) = (&self.held.tournament, self.names);
        let [first, second] = &tournament.outline.sides;
        let row = |own: usize| {
            let score =
                |other| tournament.score(own, other, Seats::One(Side::First), tournament.single());
            [names[own].clone()]
                .into_iter()
                .chain((0..names.len()).map(|other| percent(score(other).value)))
                .collect()
        };
        let table = if names.len() <= MOST_IN_A_TABLE {
            paragraph(
                2,
                &format!(
                    "The score of {first}, whose approach is down the side. That of {second} is across."
                ),
            ) + &columns(
                1,
                [[&[String::new()], names].concat()].into_iter().chain((0..names.len()).map(row)),
            )
        } else {
            paragraph(2, "approaches.csv has the table.")
        };
        table + &paragraph(2, &self.best_approaches())
    }

    pub(super) fn best_approaches(&self) -> String {
        let (tournament, names) = (&self.held.tournament, self.names);
        let sides = &tournament.outline.sides;
        let (unbeaten, beaten): (Vec<_>, Vec<_>) =
            (0..names.len()).partition(|&player| tournament.unbeaten().any(|own| own == player));
        let [unbeaten, beaten] = [unbeaten, beaten]
            .map(|players| players.into_iter().map(|player| &names[player]).collect::<Vec<_>>());
        let always_right = match (&unbeaten[..], &beaten[..]) {
            ([], _) => "No approach is always right: each is beaten by another.".to_owned(),
            (_, []) => "No approach is known to beat another.".to_owned(),
            _ => format!(
                "It is not always right to pick {}: something beats {}. Nothing is known to beat {}.",
                either(&beaten),
                if beaten.len() > 1 { "each" } else { "it" },
                either(&unbeaten)
            ),
        };
        let [first, second] = Side::BOTH.map(|seat| self.shares(tournament.mix_for(seat)));
        let value = tournament.value_of_first_seat();
        let seat = match value.rules_out(0.5) {
            true => format!("That favours {}.", sides[usize::from(value.value < 0.5)]),
            false => "That could be an even game.".to_owned(),
        };
        format!(
            "{always_right} The best mix is {first} for {}, and {second} for {}; where scores are close, those shares owe much to luck. With both mixing so, {} scores {} (very likely {}%). {seat}",
            sides[0],
            sides[1],
            sides[0],
            percent(value.value),
            range(value)
        )
    }
}

fn either(names: &[&String]) -> String {
    names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" or ")
}
