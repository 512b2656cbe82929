//! The last words of a comparison: any warnings about skill, and the verdict in a sentence.

use super::Named;
use crate::analysis::{Call, Comparison, Needed, SkillCheck};
use crate::output::prose::{bound, paragraph, percent, range, sections};
use crate::output::report::Finding;
use crate::output::{practice, reach};
use crate::study::MOST_PAIRS;
use crate::words::{counted, listed};

/// Past this many tournaments, `verdicts.csv` has the rest.
const MOST_TOLD: usize = 30;

pub fn verdict(comparison: &Comparison<'_>) -> String {
    let named: Vec<_> = comparison.held.iter().map(|held| Named::new(comparison, held)).collect();
    let under = |named: &Named<'_>| &comparison.study.variants[named.held.variant].name;
    let skill: String =
        on_skill(comparison, &named).iter().map(|line| paragraph(2, &line.text)).collect();
    let doubt = doubt(comparison).map(|own| format!("How sure this is\n{}", paragraph(2, &own)));
    let skill = sections([doubt.unwrap_or_default(), format!("Skill\n{skill}")]);
    if let [only] = &named[..] {
        return sections([skill, format!("Verdict\n{}", paragraph(2, &only.call()))]);
    }
    let each = named
        .iter()
        .take(MOST_TOLD)
        .map(|named| paragraph(2, under(named)) + &paragraph(6, &named.call()));
    let rest = (named.len() > MOST_TOLD).then(|| paragraph(2, "verdicts.csv has the rest."));
    let each = format!("Under each variant\n{}", each.chain(rest).collect::<String>());
    sections([each, skill, format!("Verdict\n{}", paragraph(2, &overall(&named)))])
}

/// The findings and warnings that head the report.
pub fn summary(comparison: &Comparison<'_>) -> Vec<Finding> {
    /// With more tournaments than this, only the first few that each player wins are told.
    const MOST_IN_A_REPORT: usize = 8;
    const FOR_A_WINNER: usize = 2;

    let named: Vec<_> = comparison.held.iter().map(|held| Named::new(comparison, held)).collect();
    let mut findings = Vec::from_iter((named.len() > 1).then(|| Finding::plain(overall(&named))));
    let winner = |one: &Named<'_>| match one.held.tournament.call() {
        Call::Best { player, .. } => Some(player),
        _ => None,
    };
    let is_told = |&(position, one): &(usize, &Named<'_>)| {
        named.len() <= MOST_IN_A_REPORT
            || named[..position]
                .iter()
                .filter(|earlier| winner(earlier) == winner(one))
                .nth(FOR_A_WINNER - 1)
                .is_none()
    };
    for (_, one) in named.iter().enumerate().filter(is_told) {
        let under = if named.len() > 1 {
            format!("“{}”: ", comparison.study.variants[one.held.variant].name)
        } else {
            String::new()
        };
        findings.push(Finding::plain(format!("{under}{}", one.call())));
        if comparison.study.compares_approaches() {
            findings.push(Finding::plain(under + &one.best_approaches()));
        }
    }
    if named.len() > MOST_IN_A_REPORT {
        findings.push(Finding::plain("The other variants are in the chart below.".to_owned()));
    }
    if named.iter().any(|one| matches!(one.held.tournament.call(), Call::TooClose { .. })) {
        findings.push(Finding::warning("Where it is too close to call, there were too few battles to tell. The players may still differ a little.".to_owned()));
    }
    findings.extend(on_skill(comparison, &named));
    let study = comparison.study;
    findings.extend(doubt(comparison).map(Finding::plain));
    findings.extend(practice::if_quick(study));
    findings.extend(reach::warnings(study, &reach::survey(study, &study.entrants)));
    let tournaments =
        comparison.held.iter().map(|held| (&held.tournament.outline, held.tournament.tally()));
    findings.extend(crate::output::uses::findings(comparison.study, tournaments));
    findings
}

/// That of the pairing which decided the baseline's tournament.
fn doubt(comparison: &Comparison<'_>) -> Option<String> {
    let (tournament, names) = (&comparison.under(0).tournament, &comparison.study.entrants);
    let [player, rival] = tournament.call().pair()?;
    let figure =
        format!("In the baseline, the score of {} against {}", names[player], names[rival]);
    practice::doubt(&figure, Some(tournament.sources(player, rival)), tournament.pairs_of_players())
}

fn overall(all: &[Named<'_>]) -> String {
    let (names, calls): (_, Vec<_>) =
        (all[0].names, all.iter().map(|named| named.held.tournament.call()).collect());
    let mut parts = Vec::new();
    for (entrant, name) in names.iter().enumerate() {
        let score = |(named, call): (&Named<'_>, &Call)| match *call {
            Call::Best { player, rival } if player == entrant => {
                Some(named.held.tournament.head_to_head(player, rival).value)
            }
            _ => None,
        };
        let scores: Vec<_> = all.iter().zip(&calls).filter_map(score).collect();
        let [least, most] =
            [f64::min, f64::max].map(|pick| scores.iter().copied().reduce(pick).map(percent));
        if let Some((least, most)) = least.zip(most) {
            let span = if least == most { least } else { format!("{least} to {most}") };
            parts.push(format!(
                "{name} is the best under {} (scoring {span} against its closest rival)",
                scores.len()
            ));
        }
    }
    match calls.iter().filter(|&&call| call == Call::NoBest).count() {
        0 => {}
        rings => parts.push(format!("no player is best under {rings}")),
    }
    let needed = calls.iter().filter_map(|call| match call {
        Call::TooClose { needed, .. } => Some(*needed),
        _ => None,
    });
    if let Some(most) = needed.clone().max_by_key(|needed| needed.battles) {
        parts.push(format!(
            "it is too close to call under {} (for the closest, {})",
            needed.count(),
            to_settle(most)
        ));
    }
    format!("Across the {} variants, {}.", all.len(), listed(&parts))
}

fn to_settle(needed: Needed) -> String {
    let pairs = needed.pairs.map(|pairs| match pairs > MOST_PAIRS.into() {
        true => format!(", and more than the {MOST_PAIRS} pairs of players that can be had,"),
        false => format!(", and {} of players,", counted(pairs, "pair")),
    });
    let battles = counted(needed.battles, "battle") + " in all" + &pairs.unwrap_or_default();
    match needed.is_a_floor {
        true => format!("it would take at least {battles} to settle"),
        false => format!("about {battles} would settle it, if the gap is as large as it looks"),
    }
}

impl Named<'_> {
    fn call(&self) -> String {
        let (tournament, names) = (&self.held.tournament, self.names);
        match tournament.call() {
            Call::Best { player, rival } => {
                let score = tournament.head_to_head(player, rival);
                let (player, rival) = (&names[player], &names[rival]);
                let figures = format!("{} (very likely {}%)", percent(score.value), range(score));
                match names.len() {
                    2 => format!("{player} beats {rival}, scoring {figures}."),
                    _ => format!(
                        "{player} beats every other player, and scores {figures} against {rival}, which comes closest."
                    ),
                }
            }
            Call::NoBest => {
                let ring = self.ring(&tournament.cycles()[0]);
                format!("No player is best, as each is beaten by another: {ring}.")
            }
            Call::TooClose { player, rival, needed } => {
                let score = tournament.head_to_head(player, rival);
                let alike = match tournament.always_level(player, rival) {
                    true => {
                        " They came out level in every pair of battles, so they may be playing alike."
                    }
                    false => "",
                };
                format!(
                    "Too close to call: neither {} nor {} scores more than {}% against the other, and {}.{alike}",
                    names[player],
                    names[rival],
                    bound(score.high.max(1.0 - score.low), f64::ceil),
                    to_settle(needed)
                )
            }
        }
    }

    fn skill_check(
        &self,
        SkillCheck { pair, battles, score, expert_score }: SkillCheck,
    ) -> Finding {
        let [player, rival] = pair.map(|player| &self.names[player]);
        let figures = format!(
            "With expert tactics on both sides, {player} scores {} against {rival} (very likely {}%)",
            percent(expert_score.value),
            range(expert_score)
        );
        let (wins, loses) = (expert_score.low > 0.5, expert_score.high < 0.5);
        Finding::plain(match (score.is_apart_from(expert_score), wins) {
            (true, true) if score.low > 0.5 => {
                format!("{figures}. It still wins, but by how much depends on skill.")
            }
            (true, _) => {
                return Finding::warning(format!(
                    "Warning: this answer depends on skill. {figures}, against {} without.",
                    percent(score.value)
                ));
            }
            (false, true) => format!("{figures}, so it wins among experts."),
            (false, false) if loses => format!("{figures}, so it loses among experts."),
            (false, false) => format!(
                "{figures}. With {} in each seat, that is all that can be said.",
                counted(battles, "battle")
            ),
        })
    }
}

fn on_skill(comparison: &Comparison<'_>, all: &[Named<'_>]) -> Vec<Finding> {
    let mut lines = Vec::new();
    for named in all {
        let reversals = named.held.reversals.iter().map(|pairs| {
            let [[a, b], [c, d]] = pairs.map(|pair| pair.map(|player| &named.names[player]));
            Finding::warning(format!(
                "Warning: this answer depends on skill. {a} beats {b}, but {c} loses to {d}."
            ))
        });
        let under = match all.len() {
            1 => String::new(),
            _ => format!("{}: ", comparison.study.variants[named.held.variant].name),
        };
        let check = named.held.skill_check.map(|check| named.skill_check(check));
        lines.extend(
            reversals
                .chain(check)
                .map(|line| Finding { text: format!("{under}{}", line.text), ..line }),
        );
    }
    if lines.is_empty() {
        let advice = match comparison.study.plan.skill_check {
            None => {
                "A score measures the players as well as the rules. Add --skill-check 200 to have experts play the deciding pair."
            }
            Some(_) => "There was no deciding pair whose spending or knobs experts could try.",
        };
        lines.push(Finding::plain(advice.to_owned()));
    }
    lines
}
