//! `[compare]`: who plays in the tournament.

use super::ResolvedVariant;
use super::player::DEFAULT_TACTICS;
use crate::catalog;
use crate::game::USUAL_SPENDING;
use crate::input::{Cursor, Problem};

/// They make 780 pairings.
const MOST_ENTRANTS: usize = 40;

/// Every tactics with every spending policy and every approach, and then each strategy.
pub fn read(
    compare: &Cursor<'_>,
    system: &catalog::Entry,
    baseline: &ResolvedVariant,
) -> Result<Vec<String>, Problem> {
    compare.only(&["tactics", "spending", "approaches", "strategies"])?;
    let names = |key, thing, known: &[(&'static str, &str)]| {
        let known: Vec<_> = known.iter().map(|&(name, _)| name).collect();
        let name = |written: &Cursor<'_>| {
            written.one_of(thing, &known).map(|position| known[position]).map_err(|problem| {
                problem.note("a strategy of your own goes in the list `compare.strategies`")
            })
        };
        compare.list_at(key)?.iter().map(name).collect::<Result<Vec<_>, _>>()
    };
    let mut tactics = names("tactics", "kind of tactics", system.tactics)?;
    let mut spending = names("spending", "spending policy", system.spending)?;
    match (tactics.is_empty(), spending.is_empty()) {
        (true, false) => tactics.push(DEFAULT_TACTICS),
        (false, true) => spending.push(USUAL_SPENDING),
        _ => {}
    }
    let pairs = |tactics| spending.iter().map(move |spending| format!("{tactics}/{spending}"));
    let mut entrants: Vec<_> = tactics.iter().flat_map(pairs).take(MOST_ENTRANTS + 1).collect();

    let approaches = names("approaches", "approach", system.approaches)?;
    if !approaches.is_empty() {
        if !baseline.game().outline().is_generated() {
            return Err(compare
                .require("approaches")?
                .problem("needs a scenario with a generator")
                .help(r#"try scenario = "generated""#));
        }
        entrants = match entrants[..] {
            [] => approaches.iter().map(|&approach| approach.to_owned()).collect(),
            _ => entrants
                .iter()
                .flat_map(|player| {
                    approaches.iter().map(move |approach| format!("{player}/{approach}"))
                })
                .collect(),
        };
    }
    for written in compare.list_at("strategies")?.iter().take(MOST_ENTRANTS + 1) {
        let name = written.text()?;
        baseline.strategy(name).map_err(|problem| {
            match name.ends_with(".toml") {
                true => problem.help(format!(
                    "give the file a name first: under [strategies], write mine = {}",
                    written.node
                )),
                false => problem,
            }
            .at(&written.node.origin)
        })?;
        entrants.push(name.to_owned());
    }
    let lists = compare.node.entries();
    let origin = lists.last().map_or(&compare.node.origin, |list| &list.node.origin);
    check(&entrants).map(|()| entrants).map_err(|problem| problem.at(origin))
}

pub fn check(entrants: &[String]) -> Result<(), Problem> {
    let is_repeated = |&(place, name): &(usize, &String)| entrants[..place].contains(name);
    if let Some((_, twice)) = entrants.iter().enumerate().find(is_repeated) {
        return Err(Problem::new(format!("`compare` enters {twice} twice")).help("remove one"));
    }
    let found = match entrants {
        [] => "this study enters none".to_owned(),
        [only] => format!("this study enters only {only}"),
        _ if entrants.len() > MOST_ENTRANTS => {
            return Err(Problem::new(format!(
                "`compare` enters more than {MOST_ENTRANTS} players"
            ))
            .help("enter fewer, or split them between two studies"));
        }
        _ => return Ok(()),
    };
    Err(Problem::new(format!("a tournament needs at least two players, and {found}")).help(
        r#"under [compare], list two or more, like spending = ["pip-buyoff", "morale-boost"]"#,
    ))
}

/// Whether each can play under a variant, whose brigades may not be the baseline's.
pub fn check_fit(entrants: &[String], resolved: &ResolvedVariant) -> Result<(), Problem> {
    for name in entrants {
        let player = resolved.strategy(name)?;
        if !player.brigades().is_empty() {
            resolved.seat([&player; 2])?;
        }
    }
    Ok(())
}
