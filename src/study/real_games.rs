//! Reads a sheet of games that were played on a real table.

use std::path::Path;

use super::file::{check_kind, read_bytes, split_sheet};
use crate::batch::{Measure, Quantity, Verdict};
use crate::game::{DRAW, Outline, Side};
use crate::input::{
    Column, Cursor, Holds, LARGEST_FILE, List, Node, Problem, Spreadsheet, both, gather, loosely,
    suggest,
};
use crate::words::counted;

const WINNER: &str = "winner";
const GAME: &str = "game";
const DRAWS: [&str; 9] =
    [DRAW, "drawn", "tie", "tied", "none", "nobody", "neither", "stalemate", "indecisive"];

/// Something that can be noted of a game.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Its heading, like "union losses".
    pub name: String,
    /// It is their sum.
    pub measures: Vec<Measure>,
    /// Other headings, between commas.
    also: String,
    /// The most that it can be, and why.
    limit: Option<(u64, String)>,
}

#[derive(Debug)]
pub struct RealGame {
    /// What the sheet calls it, or else its row.
    pub name: String,
    pub verdict: Verdict,
    /// For each of the figures, if it was noted.
    pub values: Vec<Option<u64>>,
}

impl RealGame {
    /// Each figure that it has, by its position, with its value.
    pub fn noted(&self) -> impl Iterator<Item = (usize, u64)> {
        self.values.iter().enumerate().filter_map(|(figure, value)| Some((figure, (*value)?)))
    }
}

#[derive(Debug)]
pub struct RealGames {
    /// Those that some game has.
    pub figures: Vec<Figure>,
    pub games: Vec<RealGame>,
}

/// Every figure that a game can have.
fn figures(outline: &Outline) -> Vec<Figure> {
    let limit = Some((outline.turns as u64, "the scenario's last turn".to_owned()));
    let also = "turn, turns played, length, last turn, ended on turn, rounds".to_owned();
    let mut all =
        vec![Figure { name: "turns".to_owned(), measures: vec![Measure::MEAN_TURNS], also, limit }];
    let usual = [
        (Quantity::Losses, "losses, units lost, lost, casualties"),
        (Quantity::Survivors, "survivors, units left, left"),
        (Quantity::Routs, "routs, routed, units routed"),
        (Quantity::Withdrawals, "withdrawals, withdrawn"),
        (Quantity::VictoryPoints, "victory points, points, vp, vps, score"),
    ];
    let usual = usual.map(|(of, words)| {
        let is_limited = match of {
            Quantity::VictoryPoints => false,
            Quantity::Survivors => true,
            // A unit that comes back can be lost again.
            _ => !outline.vocabulary.has_returns,
        };
        (Side::BOTH.map(|side| Measure::Of(side, of)), words.to_owned(), is_limited)
    });
    let counts = outline.vocabulary.counts.iter().enumerate();
    let counts = counts.map(|(count, name)| {
        (Side::BOTH.map(|side| Measure::Count(side, count)), name.replace('_', " "), false)
    });
    for (measures, words, is_limited) in usual
        .into_iter()
        .chain(counts)
        .filter(|own| Measure::all(outline).any(|known| known == own.0[0]))
    {
        let first = words.split(", ").next().unwrap_or_default();
        for sides in [Side::First.alone(), Side::Second.alone(), &Side::BOTH] {
            let (name, whose, forms) = match sides {
                [side] => {
                    let own = outline.sides[*side].replace(',', " ");
                    let forms = [
                        format!("{own} #"),
                        format!("{own}s #"),
                        format!("{} #", own.trim_end_matches('s')),
                        format!("# {own}"),
                        format!("# of {own}"),
                    ];
                    (format!("{own} {first}"), format!("{own} has"), forms.to_vec())
                }
                _ => (
                    first.to_owned(),
                    "both sides have".to_owned(),
                    vec!["#".to_owned(), "total #".to_owned()],
                ),
            };
            let also = words
                .split(", ")
                .flat_map(|word| forms.iter().map(move |form| form.replacen('#', word, 1)));
            let units = sides.iter().map(|&side| outline.units[side] as u64).sum();
            all.push(Figure {
                name,
                measures: sides.iter().map(|&side| measures[side]).collect(),
                also: Vec::from_iter(also).join(", "),
                limit: is_limited
                    .then(|| (units, format!("the units that {whose}; count units, not figures"))),
            });
        }
    }
    all
}

fn list(figures: &[Figure]) -> List {
    let usual = [
        Column::new(
            WINNER,
            Holds::Label,
            "won by, victor, result, who won, outcome, won, winning side",
            "",
        ),
        Column::new(
            GAME,
            Holds::Label,
            "name, battle, number, no, game no, game number, title",
            "",
        ),
        Column::new("date", Holds::Label, "day, played, played on, when", ""),
        Column::new("players", Holds::Label, "player, played by", ""),
    ];
    let own = figures.iter().map(|own| {
        Column::new(own.name.clone().leak(), Holds::LargeNumber, own.also.clone().leak(), "")
    });
    List {
        key: "games",
        columns: Vec::from_iter(usual.into_iter().chain(own)).leak(),
        marks: &[WINNER],
        identity: WINNER,
    }
}

impl RealGames {
    /// `file` may name one sheet of a workbook, after a `#`.
    pub fn read(
        file: &Path,
        outline: &Outline,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let (written, mut figures) = (file.to_string_lossy(), figures(outline));
        let (name, sheet) = split_sheet(Path::new(""), &written);
        let path = if sheet.is_some() { Path::new(name) } else { file };
        let bytes = &check_kind(path).and_then(|()| read_bytes(path, LARGEST_FILE))?;
        let rows =
            Spreadsheet { name, bytes, sheet, given: &[] }.read(&list(&figures), warnings)?;
        if rows.items().is_empty() {
            return Err(Problem::new(format!("{name} has headings, but no games"))
                .at(&rows.origin)
                .help("under them, give each game a row, with its winner"));
        }
        figures.retain(|own| rows.items().iter().any(|row| row.get(&own.name).is_some()));
        let games = gather(rows.items().iter().map(|row| read_game(row, &figures, outline)))?;
        Ok(Self { figures, games })
    }
}

fn read_game(row: &Node, figures: &[Figure], outline: &Outline) -> Result<RealGame, Problem> {
    let winner = row.get(WINNER).ok_or_else(|| {
        Problem::new("this game has no winner")
            .at(&row.origin)
            .help(format!("in a column headed `{WINNER}`, write a side or {DRAW}"))
    });
    let values = gather(
        figures
            .iter()
            .map(|figure| row.get(&figure.name).map(|cell| read_value(cell, figure)).transpose()),
    );
    let (verdict, values) =
        both(winner.and_then(|cell| read_winner(cell, &outline.sides)), values)?;
    check_together(row, figures, &values, outline)?;
    let place = || Some(row.origin.as_ref()?.label()?.split(',').next()?.to_owned());
    let name =
        [GAME, "date"].into_iter().find_map(|key| row.get(key)).map(Node::plain).or_else(place);
    Ok(RealGame { name: name.unwrap_or_default(), verdict, values })
}

/// "Confederates", "Union win" and "Conf" will all do, where they can mean only one thing.
fn read_winner(cell: &Node, sides: &[String; 2]) -> Result<Verdict, Problem> {
    let typed = cell.plain().to_lowercase();
    let is_filler = |word: &&str| ["the", "a", "win", "wins", "won", "victory"].contains(word);
    let bare =
        |name: &str| loosely(name).replace(['-', '_', '.'], "").trim_end_matches('s').to_owned();
    let short = bare(&String::from_iter(typed.split(' ').filter(|word| !is_filler(word))));
    let known = || {
        Side::BOTH
            .into_iter()
            .map(|side| (sides[side].as_str(), Some(side)))
            .chain(DRAWS.map(|word| (word, None)))
    };
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name.to_lowercase() == typed, &|name| bare(name) == short, &|name| {
            !short.is_empty()
                && (name == DRAW || !DRAWS.contains(&name))
                && bare(name).starts_with(&short)
        }];
    let meant = tests
        .iter()
        .map(|test| Vec::from_iter(known().filter(|own| test(own.0))))
        .find(|own| !own.is_empty());
    match meant.as_deref() {
        Some([(_, only)]) => Ok(Verdict(*only)),
        _ => {
            Err(Problem::new(format!("the winner is {cell}, which is not one side of this battle"))
                .at(&cell.origin)
                .help(suggest(&typed, [&sides[0], &sides[1], DRAW])))
        }
    }
}

fn read_value(cell: &Node, Figure { name, measures, limit, .. }: &Figure) -> Result<u64, Problem> {
    let least = i64::from(measures[..] == [Measure::MEAN_TURNS]);
    let most = limit.as_ref().map_or(i32::MAX.into(), |own| own.0 as i64);
    let read = Cursor::new(cell, name).whole(least..=most).map(|own| own as u64);
    read.map_err(|problem| match limit {
        Some((most, why)) => problem.note(format!("{most} is the most: {why}")),
        None => problem,
    })
}

/// Refuses figures that could each be true, but not together.
fn check_together(
    row: &Node,
    figures: &[Figure],
    values: &[Option<u64>],
    outline: &Outline,
) -> Result<(), Problem> {
    let noted = |measures: &[Measure]| {
        figures
            .iter()
            .zip(values)
            .find(|own| own.0.measures == measures)
            .and_then(|(figure, value)| Some((figure, (*value)?)))
    };
    let refuse = |parts: &[(&Figure, u64)], why: &str| {
        let told = Vec::from_iter(
            parts.iter().map(|(figure, value)| format!("`{}` is {value}", figure.name)),
        );
        let problem = Problem::new(format!("{}, {why}", told.join(" and ")))
            .help("mend one, or leave it empty");
        Err(parts
            .iter()
            .filter_map(|own| row.get(&own.0.name))
            .fold(problem, |problem, cell| problem.at(&cell.origin)))
    };
    for sides in [Side::First.alone(), Side::Second.alone(), &Side::BOTH] {
        let of = |quantity| {
            noted(&Vec::from_iter(sides.iter().map(|&side| Measure::Of(side, quantity))))
        };
        let units: u64 = sides.iter().map(|&side| outline.units[side] as u64).sum();
        if let Some((routs, losses)) = of(Quantity::Routs)
            .zip(of(Quantity::Losses))
            .filter(|(routs, losses)| routs.1 > losses.1)
        {
            return refuse(&[routs, losses], "but a unit that routs counts as lost");
        }
        let gone = of(Quantity::Losses)
            .or(of(Quantity::Routs))
            .filter(|_| !outline.vocabulary.has_returns);
        if let Some((gone, left)) =
            gone.zip(of(Quantity::Survivors)).filter(|(gone, left)| gone.1 + left.1 > units)
        {
            return refuse(
                &[gone, left],
                &format!("which is more than the {} in the battle", counted(units, "unit")),
            );
        }
    }
    for total in
        figures.iter().filter(|own| own.measures.len() > 1).filter_map(|own| noted(&own.measures))
    {
        let parts = Vec::from_iter(total.0.measures.chunks(1).filter_map(noted));
        let sum: u64 = parts.iter().map(|own| own.1).sum();
        if sum > total.1 || (parts.len() > 1 && sum != total.1) {
            return refuse(
                &[&parts[..], &[total]].concat(),
                "but the last is for both sides together",
            );
        }
    }
    Ok(())
}
