//! The last words of a comparison: any warnings about skill, and the verdict in a sentence.

use super::Named;
use crate::analysis::{Call, Comparison, Needed, SkillCheck};
use crate::output::prose::{bound, paragraph, percent, range, sections};
use crate::words::{counted, listed};

/// Past this many tournaments, `verdicts.csv` has the rest.
const MOST_TOLD: usize = 30;

pub fn verdict(comparison: &Comparison<'_>) -> String {
    let named: Vec<_> = comparison.held.iter().map(|held| Named::new(comparison, held)).collect();
    let under = |named: &Named<'_>| &comparison.study.variants[named.held.variant].name;
    let skill = skill(comparison, &named);
    if let [only] = &named[..] {
        return sections([skill, format!("Verdict\n{}", paragraph(2, &only.call()))]);
    }
    let each = named
        .iter()
        .take(MOST_TOLD)
        .map(|named| paragraph(2, under(named)) + &paragraph(6, &named.call()));
    let each = format!("Under each variant\n{}", each.collect::<String>());
    sections([each, skill, format!("Verdict\n{}", paragraph(2, &overall(&named)))])
}

fn overall(all: &[Named<'_>]) -> String {
    let (names, calls): (_, Vec<_>) =
        (all[0].names, all.iter().map(|named| named.held.tournament.call()).collect());
    let count = |is_it: &dyn Fn(&Call) -> bool| calls.iter().filter(|call| is_it(call)).count();
    let mut parts = Vec::new();
    for (entrant, name) in names.iter().enumerate() {
        match count(&|call| matches!(call, Call::Best { player, .. } if *player == entrant)) {
            0 => {}
            wins if wins == all.len() => {
                return format!("{name} is the best under all {wins} variants.");
            }
            wins => parts.push(format!("{name} is the best under {wins}")),
        }
    }
    match count(&|call| *call == Call::NoBest) {
        0 => {}
        rings => parts.push(format!("no player is best under {rings}")),
    }
    let needed = calls.iter().filter_map(|call| match call {
        Call::TooClose { needed, .. } => Some(*needed),
        _ => None,
    });
    if let Some(most) = needed.clone().max_by_key(|needed| needed.battles) {
        parts.push(format!(
            "it is too close to call under {}, where {}",
            needed.count(),
            to_settle(most)
        ));
    }
    format!("Of the {} variants, {}.", all.len(), listed(&parts))
}

fn to_settle(needed: Needed) -> String {
    let battles = counted(needed.battles, "battle");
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
                format!(
                    "Too close to call: neither {} nor {} scores more than {}% against the other, and {}.",
                    names[player],
                    names[rival],
                    bound(score.high.max(1.0 - score.low), f64::ceil),
                    to_settle(needed)
                )
            }
        }
    }

    fn skill_check(&self, SkillCheck { pair, battles, score, expert_score }: SkillCheck) -> String {
        let [player, rival] = pair.map(|player| &self.names[player]);
        let figures = format!(
            "With expert tactics on both sides, {player} scores {} against {rival} (very likely {}%)",
            percent(expert_score.value),
            range(expert_score)
        );
        match (score.low > 0.5, expert_score.low > 0.5, expert_score.high < 0.5) {
            (_, _, true) => {
                format!("Warning: this answer depends on skill. {figures}, and so loses.")
            }
            (false, true, _) => {
                format!("Warning: this answer depends on skill. {figures}, and so wins.")
            }
            (true, true, _) if expert_score.high < score.low || score.high < expert_score.low => {
                format!("{figures}. It still wins, but by how much depends on skill.")
            }
            (true, true, _) => format!("{figures}. It still wins."),
            (true, false, _) if expert_score.high < score.low => {
                format!(
                    "Warning: this answer depends on skill. {figures}, which is less than before."
                )
            }
            (_, false, _) => format!(
                "{figures}. {} in each seat are too few to tell more.",
                counted(battles, "battle")
            ),
        }
    }
}

fn skill(comparison: &Comparison<'_>, all: &[Named<'_>]) -> String {
    let mut lines = Vec::new();
    for named in all {
        let reversals = named.held.reversals.iter().map(|pairs| {
            let [[a, b], [c, d]] = pairs.map(|pair| pair.map(|player| &named.names[player]));
            format!("Warning: this answer depends on skill. {a} beats {b}, but {c} loses to {d}.")
        });
        let under = match all.len() {
            1 => String::new(),
            _ => format!("{}: ", comparison.study.variants[named.held.variant].name),
        };
        let check = named.held.skill_check.map(|check| named.skill_check(check));
        lines.extend(reversals.chain(check).map(|line| paragraph(2, &format!("{under}{line}"))));
    }
    if comparison.study.plan.skill_check.is_none() && lines.is_empty() {
        lines.push(paragraph(2, "A score measures the players as well as the rules. Add --skill-check 200 to have experts play the deciding pair."));
    } else if lines.is_empty() {
        lines.push(paragraph(
            2,
            "There was no deciding pair whose spending or knobs experts could try.",
        ));
    }
    format!("Skill\n{}", lines.concat())
}
