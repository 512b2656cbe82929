//! What `games` found, in plain words.

use super::Compared;
use crate::analysis::games::{Comparison, Fit, Kind, SURPRISING, Standing};
use crate::batch::Verdict;
use crate::game::Side;
use crate::output::prose::{columns, headings, paragraph, percent, sections};
use crate::output::report::Finding;
use crate::output::{files, practice, preamble};
use crate::stats::{Confidence, FOUR_IN_FIVE};
use crate::study::RealGame;
use crate::words::{counted, listed, possessive, when};

/// Games beyond these are left to the CSV file.
const MOST_LISTED: usize = 30;
const MOST_NAMED: usize = 5;

pub fn played(Compared { real, candidates, comparison, .. }: &Compared<'_>) -> String {
    let resolved = &candidates[0].resolved;
    format!(
        "{}, beside {}. Players: {}.",
        counted(real.games.len(), "real game"),
        counted(comparison.sample.count(), "simulated battle"),
        resolved.describe(&resolved.players)
    )
}

pub fn summary(compared: &Compared<'_>) -> Vec<Finding> {
    let fits = Kind::ALL.iter().filter_map(|&kind| best_fit(compared, kind));
    let sentences = [answer(compared), how_much_they_say(compared)]
        .into_iter()
        .chain(unusual(compared))
        .chain(fits);
    sentences.map(Finding::plain).chain(practice::if_quick(compared.study)).collect()
}

pub fn findings(compared: &Compared<'_>) -> String {
    let told = String::from_iter(
        summary(compared).iter().filter(|own| !own.is_warning).map(|own| paragraph(2, &own.text)),
    );
    sections([
        preamble::heading(compared.study, &played(compared)),
        format!("Do they match?\n{told}"),
        each_game(compared),
        fits(compared),
    ])
}

/// "about 1 in 40".
fn one_in(chance: f64) -> String {
    match chance {
        ..0.001 => "under 1 in 1,000".to_owned(),
        ..0.2 => format!("about 1 in {:.0}", 1.0 / chance),
        _ => format!("about {:.0} in 10", 10.0 * chance),
    }
}

fn answer(
    compared @ Compared { real, comparison: Comparison { sample, surprise, .. }, .. }: &Compared<
        '_,
    >,
) -> String {
    let games = &real.games;
    let odd = format!(
        "Of sheets like yours that are drawn from the simulated battles, {} are as odd.",
        one_in(surprise.chance)
    );
    if !surprise.is_surprising() {
        let is_unusual = surprise.chance <= 3.0 * SURPRISING;
        return format!(
            "Your games are {}. {odd}",
            if is_unusual { "a little unusual, but that could be luck" } else { "no surprise" }
        );
    }
    let expected = |verdict| sample.share(verdict) * games.len() as f64;
    let count = |verdict| games.iter().filter(|own| own.verdict == verdict).count();
    let each = Verdict::ALL.map(|own| {
        format!("{} {}, where {:.1} are expected", compared.winner(own), count(own), expected(own))
    });
    let winners = surprise.by_winners.then(|| format!("who won ({})", each.join("; ")));
    let figures = real.figures.iter().enumerate().filter(|own| surprise.by_figures[own.0]).map(
        |(position, figure)| {
            let noted = Vec::from_iter(games.iter().filter_map(|own| own.values[position]));
            let mean = noted.iter().sum::<u64>() as f64 / noted.len() as f64;
            format!("{} ({mean:.1} on average, against {:.1})", figure.name, sample.mean(position))
        },
    );
    format!(
        "Your games are surprising. {odd} What stands out: {}.",
        listed(&Vec::from_iter(winners.into_iter().chain(figures)))
    )
}

fn how_much_they_say(Compared { real, sides, comparison, .. }: &Compared<'_>) -> String {
    let counts = Verdict::ALL
        .map(|verdict| real.games.iter().filter(|own| own.verdict == verdict).count() as u64);
    let (confidence, simulated) = (Confidence::single(), comparison.sample.score(Side::First));
    let score =
        Verdict::score(Side::First, counts).estimate(confidence).expect("a sheet has games");
    // For a gap towards a half, which is the harder way to tell.
    let needed = |gap: f64| {
        let other = simulated + gap.copysign(0.5 - simulated);
        let [own, other] = [simulated, other].map(|score| (score * (1.0 - score)).sqrt());
        ((confidence.width() * own + FOUR_IN_FIVE * other) / gap).powi(2).ceil()
    };
    format!(
        "{} {} score at your table could be anything from {:.0} to {:.0}%, and is {:.0}% in the simulator. \
         By winners alone, it takes about {} games to show a gap of 20 in 100, and {} for one of 10.",
        if score.half_width() > 0.2 { "So few games say little:" } else { "By these games," },
        possessive(&sides[Side::First]),
        (100.0 * score.low).floor(),
        (100.0 * score.high).ceil(),
        100.0 * simulated,
        needed(0.2),
        needed(0.1),
    )
}

/// Figures that are rarer than luck would bring once in a sheet of this size.
fn unusual(
    Compared { real, comparison: Comparison { sample, .. }, .. }: &Compared<'_>,
) -> Option<String> {
    let noted = |game| RealGame::noted(game).map(move |(figure, value)| (game, figure, value));
    let all = Vec::from_iter(real.games.iter().flat_map(noted));
    let rare = all.iter().filter(|&&(_, figure, value)| {
        sample.place(figure, value).rarity() * all.len() as f64 <= SURPRISING
    });
    let mut told = Vec::from_iter(rare.map(|&(game, figure, value)| {
        format!("{} {value} in “{}”", real.figures[figure].name, game.name)
    }));
    let more = told.len().saturating_sub(MOST_NAMED);
    told.splice(told.len() - more.., (more > 0).then(|| format!("{more} more")));
    (!told.is_empty()).then(|| format!("Hardly any simulated battle is like these: {}. Check that they were counted as the simulator counts.", listed(&told)))
}

fn best_fit(compared: &Compared<'_>, kind: Kind) -> Option<String> {
    let fits = Vec::from_iter(compared.comparison.fits.iter().filter(|own| own.kind == kind));
    let (best, others) = fits.split_first()?;
    let name = |fit: &Fit| {
        if kind == Kind::Rules {
            format!("“{}”", compared.name(fit))
        } else {
            compared.name(fit)
        }
    };
    let with = |standing| {
        Vec::from_iter(others.iter().filter(|own| own.standing == standing).map(|own| name(own)))
    };
    let (possible, ruled_out) = (with(Standing::Possible), with(Standing::RuledOut));
    let nearest = others
        .iter()
        .filter(|own| own.standing == Standing::Possible)
        .filter_map(|own| Some((own.games_to_tell?, own)));
    let needed = nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(games, own)| {
        format!(" Telling the best from {} would take about {}.", name(own), counted(games, "game"))
    });
    Some(format!(
        "The {kind} that fit best: {}{}.{}{}{}",
        name(best),
        when(best.chance <= SURPRISING, ", though your games are surprising even so"),
        when(
            !possible.is_empty(),
            format_args!(" These games cannot rule out {}.", listed(&possible))
        ),
        when(!ruled_out.is_empty(), format_args!(" They rule out {}.", listed(&ruled_out))),
        needed.unwrap_or_default()
    ))
}

fn each_game(
    compared @ Compared { real, comparison: Comparison { sample, .. }, .. }: &Compared<'_>,
) -> String {
    let row = |game: &RealGame| {
        let cell = |(figure, value): (usize, &Option<u64>)| {
            let told = value.map(|own| (own, sample.place(figure, own)));
            told.map(|(value, own)| {
                format!("{value} ({:.0})", 100.0 * (own.below + own.same / 2.0))
            })
            .unwrap_or_default()
        };
        let winner = format!(
            "{} ({:.0}%)",
            compared.winner(game.verdict),
            100.0 * sample.share(game.verdict)
        );
        [game.name.clone(), winner]
            .into_iter()
            .chain(game.values.iter().enumerate().map(cell))
            .collect()
    };
    let headings = ["", "winner"]
        .into_iter()
        .chain(real.figures.iter().map(|own| own.name.as_str()))
        .map(str::to_owned);
    let key = format!(
        "After a winner is the share of simulated battles that end so.{}{}",
        when(
            !real.figures.is_empty(),
            " After a figure is its place among them, from 0 for the lowest to 100 for the highest."
        ),
        when(
            real.games.len() > MOST_LISTED,
            format_args!(" {} has the other games.", files::GAMES)
        )
    );
    let rows = [headings.collect()].into_iter().chain(real.games.iter().take(MOST_LISTED).map(row));
    format!("Where each game falls\n{}{}", columns(2, rows), paragraph(2, &key))
}

fn fits(compared @ Compared { comparison, sides, .. }: &Compared<'_>) -> String {
    let row = |fit: &Fit| {
        let needed = fit.games_to_tell.map_or(
            if fit.standing == Standing::Best { "" } else { "too alike" }.to_owned(),
            |own| own.to_string(),
        );
        vec![
            fit.kind.to_string(),
            compared.name(fit),
            fit.standing.to_string(),
            percent(fit.score),
            needed,
        ]
    };
    let headings =
        headings(["", "", "", &format!("{} scores", sides[0]), "games to tell it from the best"]);
    let table = columns(3, [headings].into_iter().chain(comparison.fits.iter().map(row)));
    when(!comparison.fits.is_empty(), format_args!("What fits best\n{table}"))
}
