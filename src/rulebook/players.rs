//! Who can play a rulebook: the tactics, spending policies and knobs that a study can name.

use sandtable_language::{Kind, Policy, PolicyKind, Rulebook};

use super::{Book, forever, parameters};
use crate::game::{BEST_REPLY, Knob, NOVICE, Side, TacticsName, USUAL_SPENDING};
use crate::input::{Choice, Cursor, Node, Problem, suggest};
use crate::scenario::{Brigade, Scenario};

pub const ROLLOUTS: Knob = Knob {
    name: "rollouts",
    meaning: "Imagined battles for each of its best ideas on a card. More play better, and slower.",
    default: 20.0,
    limits: 1.0..=10_000.0,
    is_whole: true,
    step: 0.0,
    by_brigade: false,
    used_by: &["expert"],
};

const BEST_REPLY_KNOB: Knob = Knob {
    name: BEST_REPLY,
    meaning: "Battles after practice in which it alone goes on learning, against an enemy that no longer does.",
    default: 0.0,
    limits: 0.0..=100_000_000.0,
    is_whole: true,
    step: 0.0,
    by_brigade: false,
    used_by: &["regular", "expert", NOVICE],
};

type Meanings = &'static [(&'static str, &'static str)];

fn policies(rules: &Rulebook, kind: PolicyKind) -> impl Iterator<Item = &Policy> {
    rules.policies.iter().filter(move |policy| policy.kind == kind)
}

fn meanings(
    rules: &Rulebook,
    kind: PolicyKind,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    policies(rules, kind).map(|policy| (forever(&policy.name), forever(&policy.about)))
}

/// `regular`, `expert`, `novice`, the rulebook's own, and `random`.
pub fn tactics(Book { rules, .. }: &Book) -> Meanings {
    let built_in = |tactics: TacticsName| TacticsName::MEANINGS[tactics as usize];
    let thinkers = [TacticsName::Regular, TacticsName::Expert].map(built_in);
    let all = thinkers
        .into_iter()
        .chain([(
            NOVICE,
            "Knows what regular knows, but often takes a worse choice than the best.",
        )])
        .chain(meanings(rules, PolicyKind::Tactics))
        .chain([built_in(TacticsName::Random)]);
    all.collect::<Vec<_>>().leak()
}

/// The rulebook's own. The usual one needs no limits, so a rulebook need not have it.
pub fn spending(Book { rules, .. }: &Book) -> Meanings {
    let is_lacking =
        policies(rules, PolicyKind::Spending).all(|policy| policy.name != USUAL_SPENDING);
    let usual = is_lacking
        .then_some((USUAL_SPENDING, "Buys whatever it has learnt to be worth its price."));
    usual.into_iter().chain(meanings(rules, PolicyKind::Spending)).collect::<Vec<_>>().leak()
}

pub fn knobs(book: &Book) -> &'static [Knob] {
    let rules = &book.rules;
    let knob = |(knob, bears_on): (&sandtable_language::Parameter, &Vec<Option<usize>>)| {
        let (Some(Kind::Whole(limits) | Kind::Decimal(limits)), Some(default)) =
            (&knob.domain.kind, knob.default.number())
        else {
            unreachable!("a knob was checked to be a number");
        };
        // A policy that rules out every purchase that the knob bears on never reads it.
        let reads_it = |name: &&str| {
            let policy = policies(rules, PolicyKind::Spending).find(|policy| policy.name == *name);
            bears_on
                .iter()
                .flatten()
                .any(|purchase| policy.is_none_or(|policy| !policy.rules_out.contains(purchase)))
        };
        let choosers =
            [TacticsName::Regular, TacticsName::Expert, TacticsName::Random].map(TacticsName::name);
        let choosers = choosers.into_iter().chain([NOVICE]).filter(|_| bears_on.contains(&None));
        Knob {
            name: forever(&knob.path),
            meaning: forever(&knob.meaning),
            default: default.to_f64(),
            limits: f64::from(*limits.start())..=f64::from(*limits.end()),
            is_whole: matches!(knob.domain.kind, Some(Kind::Whole(_))),
            step: knob.step.to_f64(),
            by_brigade: true,
            used_by: choosers
                .chain(spending(book).iter().map(|&(name, _)| name).filter(reads_it))
                .collect::<Vec<_>>()
                .leak(),
        }
    };
    rules
        .knobs
        .iter()
        .zip(&rules.knobs_bear_on)
        .map(knob)
        .chain([ROLLOUTS, BEST_REPLY_KNOB])
        .collect::<Vec<_>>()
        .leak()
}

/// A table by name, of tables that each have an `about` and knobs.
pub fn strategies(book: &Book) -> Result<Node, Problem> {
    parameters::tables(&book.rules.strategies, None, &book.texts)
}

/// The positions of the policies that limit a player, in the order that they are heeded.
pub fn policies_of(rules: &Rulebook, tactics: &str, spending: &str) -> Vec<usize> {
    let named = [
        (PolicyKind::Tactics, tactics),
        (PolicyKind::Spending, spending),
        (PolicyKind::General, ""),
    ];
    let own = |(kind, name)| {
        (0..rules.policies.len()).filter(move |&own| {
            (rules.policies[own].kind, rules.policies[own].name.as_str()) == (kind, name)
        })
    };
    named.into_iter().flat_map(own).collect()
}

/// For each of a side's brigades, the tables that give its knobs, with its own first. One strategy
/// may be meant for either seat, so it may name the enemy's brigades too.
pub fn knobs_by_brigade<'a>(
    player: &Cursor<'a>,
    side: Side,
    scenario: &Scenario,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Vec<Cursor<'a>>>, Problem> {
    let (own_brigades, mut special) = (&scenario.brigades[scenario.brigades_of(side)], Vec::new());
    for knobs in player.list_at("brigades")? {
        let written = knobs.require("name")?;
        let name = written.name()?;
        if own_brigades.iter().all(|brigade| brigade.name != name) {
            let cure = suggest(&name, own_brigades.iter().map(|brigade| &brigade.name));
            let problem = |why| Problem::new(why).at(&written.node.origin).help(cure);
            if scenario.brigades.iter().all(|brigade| brigade.name != name) {
                return Err(problem(format!("there is no brigade called `{name}`")));
            }
            warnings.push(problem(format!(
                "`{}` does nothing, as that is a brigade of the other side",
                knobs.path
            )));
        }
        special.push((name, knobs));
    }
    let tables = |brigade: &Brigade| {
        let own = special.iter().find(|(name, _)| *name == brigade.name);
        own.map(|(_, knobs)| knobs).into_iter().chain([player]).cloned().collect()
    };
    Ok(own_brigades.iter().map(tables).collect())
}
