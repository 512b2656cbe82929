//! What a comparison found, in plain words, up to the verdict.

use super::Named;
use crate::analysis::{Call, Comparison, Seats};
use crate::game::{Currency, Flow};
use crate::output::preamble;
use crate::output::prose::{columns, headings, paragraph, percent, range, sections};
use crate::words::{counted, listed};

/// With more tournaments than this, only the baseline's is told in full.
const MOST_IN_FULL: usize = 4;
/// With more players, the table of each against each is too wide to print.
const MOST_IN_A_TABLE: usize = 12;
const MOST_CYCLES: usize = 3;

pub fn findings(comparison: &Comparison<'_>) -> String {
    let (study, all) = (comparison.study, &comparison.held);
    let in_full = if all.len() <= MOST_IN_FULL { &all[..] } else { &all[..1] };
    let told = in_full.iter().map(|held| {
        let named = Named::new(comparison, held);
        let under = match all.len() {
            1 => String::new(),
            _ => format!(" under \"{}\"", study.variants[held.variant].name),
        };
        sections([
            format!("Standings{under}\n{}", named.standings()),
            named.structure(),
            match study.compares_approaches() {
                true => format!("Each approach against each{under}\n{}", named.approaches()),
                false if held.tournament.outline.vocabulary.purchases.is_empty() => String::new(),
                false => format!(
                    "What a {} bought{under}\n{}",
                    held.tournament.outline.vocabulary.currency.one,
                    named.purchases()
                ),
            },
        ])
    });
    let rest = match all.len() - in_full.len() {
        0 => String::new(),
        others => format!("The files have the same for the {others} other tournaments.\n"),
    };
    sections([heading(comparison)].into_iter().chain(told).chain([rest]))
}

fn heading(comparison: &Comparison<'_>) -> String {
    let (study, all) = (comparison.study, &comparison.held);
    let most = comparison.battles();
    let up_to = if all.iter().any(|held| held.tournament.battles < most) { "up to " } else { "" };
    let variants = match (all.len(), study.variants.len()) {
        (1, 1) => String::new(),
        (held, variants) if held == variants => format!(", under each of {variants} variants"),
        (held, variants) => format!(
            ", in {} for {variants} variants, since some are the same but for who plays",
            counted(held, "tournament")
        ),
    };
    let played = format!(
        "{}. Each pair plays {up_to}{} and then the same again with the seats swapped{variants} (seed {}). A score is the share of battles won, counting a draw as half.{}",
        counted(study.entrants.len(), "player"),
        counted(most, "battle"),
        study.seed,
        preamble::why_stopped(&study.plan, comparison.stop())
    );
    preamble::heading(study, &played)
}

impl Named<'_> {
    fn standings(&self) -> String {
        let tournament = &self.held.tournament;
        let ranking = tournament.ranking();
        let opponents = if ranking.len() <= MOST_IN_A_TABLE { &ranking[..] } else { &[] };
        let mut top = headings(["", "score", "very likely"]);
        top.extend((1..=opponents.len()).map(|rank| format!("v {rank}")));
        let row = |(&player, rank): (&usize, usize)| {
            let standing = tournament.standing(player);
            let mut row = vec![
                format!("{rank}. {}", self.names[player]),
                percent(standing.value),
                range(standing),
            ];
            row.extend(opponents.iter().map(|&opponent| match opponent == player {
                true => "-".to_owned(),
                false => format!("{:.1}", 100.0 * tournament.head_to_head(player, opponent).value),
            }));
            row
        };
        columns(1, [top].into_iter().chain(ranking.iter().zip(1..).map(row)))
    }

    /// The mix, the dominated and the rings. Between two players they add nothing to the verdict.
    fn structure(&self) -> String {
        let (tournament, names) = (&self.held.tournament, self.names);
        if names.len() == 2 {
            return String::new();
        }
        let luck = match tournament.call() {
            Call::TooClose { .. } => " With a call this close, its shares owe much to luck.",
            _ => "",
        };
        let mix = format!(
            "The mix that none of these can beat is {} of the time.{luck}",
            self.shares(tournament.mix())
        );

        let dominated = tournament.ranking().into_iter().filter_map(|player| {
            Some(format!("{} (by {})", names[player], names[tournament.dominator(player)?]))
        });
        let dominated = match &dominated.collect::<Vec<_>>()[..] {
            [] => {
                "No player is known to be dominated: beaten by one that does about as well or better against everyone else."
                    .to_owned()
            }
            some => format!(
                "Dominated, that is, beaten by one that does about as well or better against everyone else: {}.",
                listed(some)
            ),
        };
        let cycles: Vec<_> =
            tournament.cycles().iter().take(MOST_CYCLES).map(|cycle| self.ring(cycle)).collect();
        let cycles = match cycles[..] {
            [] => "No ring like rock, paper and scissors was found.".to_owned(),
            _ => format!("Like rock, paper and scissors: {}.", cycles.join("; ")),
        };
        [mix, dominated, cycles].iter().map(|text| paragraph(2, text)).collect()
    }

    fn purchases(&self) -> String {
        /// Points a battle under which a purchase is not worth a line.
        const LEAST_TOLD: f64 = 0.05;

        let (tournament, vocabulary) =
            (&self.held.tournament, self.held.tournament.outline.vocabulary);
        let Currency { one, many } = vocabulary.currency;
        let mut rows = vec![headings([
            "",
            "purchase",
            &format!("a {one} bought"),
            &format!("{many} a battle"),
        ])];
        for player in tournament.ranking().into_iter().take(MOST_IN_A_TABLE) {
            let mut name = Some(self.names[player].clone());
            for (purchase, item) in vocabulary.purchases.iter().enumerate() {
                let points = tournament.booked(player, Seats::Both, Flow::Spent(purchase));
                let (gained, gain) =
                    (tournament.gained(player, Seats::Both, purchase), vocabulary.gains[purchase]);
                if points >= LEAST_TOLD || (points == 0.0 && gained >= LEAST_TOLD) {
                    let bought = match points > 0.0 {
                        true => format!("{:.2} {gain}", gained / points),
                        false => format!("free: {gained:.1} {gain} a battle"),
                    };
                    rows.push(vec![
                        name.take().unwrap_or_default(),
                        (*item).to_owned(),
                        bought,
                        format!("{points:.1}"),
                    ]);
                }
            }
            rows.extend(name.map(|name| vec![name, "nothing".to_owned()]));
        }
        columns(3, rows)
    }
}
