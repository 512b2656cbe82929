//! Each event as a line of a text replay, with every number that a player with a pencil needs.

use std::fmt::{self, Display};

use super::events::{Advantage, Event};
use super::rules::{Pips, Purchase};
use crate::open_table::TableEvent;
use crate::words::{counted, when};

fn joined(cards: &[u8], between: &str) -> String {
    cards.iter().map(u8::to_string).collect::<Vec<_>>().join(between)
}

fn signed(number: i32) -> String {
    format!("{} {}", if number < 0 { '-' } else { '+' }, number.abs())
}

fn purchase_in_words(purchase: Purchase, count: i32) -> String {
    match purchase {
        Purchase::RapidFire => "rapid fire".to_owned(),
        Purchase::Charge => "a charge".to_owned(),
        Purchase::ExtraMove | Purchase::CavalryExtraMove => "an extra move".to_owned(),
        Purchase::ExtraFire => "an extra volley".to_owned(),
        Purchase::MoraleBoost => counted(count, "boost"),
        Purchase::PipBuyoff => counted(count, "buy-off"),
        Purchase::Rally => "a rally".to_owned(),
    }
}

/// An empty line is left out of the replay.
impl Display for Event<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Card { number, side: Some(side), card } => write!(f, "  Card {number}: {side}, {card}"),
            Self::Card { number, side: None, card } => write!(f, "  Card {number}: {card}"),
            Self::Opening { points: 0, .. } | Self::Unspent { points: 0, .. } => Ok(()),
            Self::Opening { side, brigade, points, .. } => write!(f,
                "  {brigade} ({side}) starts with {}", counted(points, "staff point")),
            Self::Supply { side, brigade, roll, units, per_unit, plus, received, forfeited, held, .. } => write!(f,
                "    {brigade} ({side}) rolls d100 {roll}: {per_unit} x {}{} gives {}{}; holds {held}",
                counted(units, "unit"), when(plus != 0, format_args!(" {}", signed(plus))), counted(received, "point"),
                when(forfeited > 0, format_args!(", of which {forfeited} lost to the cap"))),
            Self::Purchase { unit, brigade, item, count, points, left, .. } => write!(f,
                "    {brigade} pays {points} for {} for {unit}; holds {left}",
                purchase_in_words(item, count)),
            Self::Unaffordable { unit, brigade, item, held } => write!(f,
                "    {unit} goes without {}: {brigade} holds only {held}", purchase_in_words(item, 1)),
            Self::Unspent { side, brigade, points, .. } => write!(f,
                "    {brigade} ({side}) ends with {} unspent", counted(points, "staff point")),

            Self::Move { unit, from, to, .. } => TableEvent::Move { unit, from, to }.fmt(f),
            Self::Charge { unit, target, from, to } => TableEvent::Charge { unit, target, from, to }.fmt(f),

            Self::Reaction { unit, target, roll, level, passed } => write!(f,
                "    {unit} sees {target} pass: d100 {roll} against level {level}, {}",
                if passed { "in time to fire" } else { "too slow" }),
            Self::Volley { unit, target, from, at, rapid, roll, men, per_man, cover, total, hits, .. } => write!(f,
                "    {unit} fires{} at {target}, {}\" away: d100 {roll} + {per_man} x {men} men{} = {total}, {}",
                when(rapid, " rapidly"), from.measured_to(at), when(cover != 0, format_args!(" {} for cover", signed(cover))),
                if hits == 0 { "no hit".to_owned() } else { counted(hits, "hit") }),
            Self::Hit { unit, count, hits, pips, figures } => write!(f,
                "      {unit} marks {count}: now {}, {}, {}",
                counted(hits, "hit"), counted(pips, "pip"), counted(figures, "figure")),

            Self::BuyOff { unit, from, to } => write!(f, "      {unit} goes from {} to {to}", counted(from, "pip")),
            Self::Excused { unit } => write!(f, "    {unit} has no pips left, and is excused its test"),
            Self::PipCards { unit, pips, whole_decks, cards, total, from, to, reading } => write!(f,
                "    {unit} draws for {}: {}{}{} = {total}, level {from} to {to}{}",
                counted(pips, "pip"), when(whole_decks > 0, counted(whole_decks, "whole deck")),
                when(whole_decks > 0 && !cards.is_empty(), " + "), joined(cards, " + "),
                match reading {
                    Pips::Haunt => "",
                    Pips::Once => "; the pips are gone",
                    Pips::Redraw => ", this time only",
                }),
            Self::Boost { unit, from, to } => write!(f, "      {unit} goes from level {from} to {to}"),
            Self::Test { unit, level, roll, passed, .. } => write!(f,
                "    {unit} tests: d100 {roll} against {level}, {}", if passed { "passes" } else { "fails" }),
            Self::Shaken { unit, pips, level, awaits_rally } => write!(f,
                "      {unit} now has {} and level {level}{}", counted(pips, "pip"), when(awaits_rally, ", and must be rallied")),
            Self::Rally { unit } => write!(f, "    {unit} rallies"),

            Self::Melee { attacker, defender } => write!(f, "  Melee: {attacker} against {defender}"),
            Self::Strength { unit, figures, per_figure, level, advantage, points, cards } => write!(f,
                "    {unit}: {per_figure} x {} + level {level}{} = {points}, for {}",
                counted(figures, "figure"),
                advantage.map_or_else(String::new, |Advantage { faces, roll, times }| format!(" + {times} x d{faces} {roll} for advantage")),
                counted(cards, "card")),
            Self::QuickStrength { unit, figures, level, advantage, cards } => write!(f,
                "    {unit}: {}, level {level}{}, for {}",
                counted(figures, "figure"), when(advantage, ", the advantage"), counted(cards, "card")),
            Self::Hand { unit, drawn, played } => write!(f,
                "    {unit} draws {} and plays {}", joined(drawn, " "), joined(played, ", ")),
            Self::Rounds { attacker, defender, attacker_cards, defender_cards, taken } => {
                let rounds: Vec<_> = attacker_cards.iter().zip(defender_cards).map(|(a, d)| format!("{a} v {d}")).collect();
                write!(f, "    Rounds {}: {attacker} takes {}, {defender} takes {}", rounds.join(", "), taken[0], taken[1])
            }
            Self::MeleeResult { winner, loser, level: true, .. } => write!(f, "    Level, so {winner} beats {loser} as the defender"),
            Self::MeleeResult { winner, loser, level: false, .. } => write!(f, "    {winner} beats {loser}"),
        }
    }
}
