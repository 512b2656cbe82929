//! `odds`: works out the exact chances of one mechanic.

use std::path::Path;

use super::arguments::OddsArguments;
use super::tell;
use crate::input::{Cursor, Node, Problem, differences, merge, parse_assignment, suggest};
use crate::output::listings;
use crate::study;

pub fn odds(arguments: &OddsArguments) -> Result<String, Problem> {
    let (system, rules) = match study::names_a_rulebook(&arguments.system) {
        true => study::open_rules(Path::new(&arguments.system), &arguments.set)?,
        false => study::rules_alone(study::open_system(&arguments.system)?, &arguments.set)?,
    };
    let mechanic = system
        .mechanics
        .iter()
        .find(|mechanic| mechanic.name == arguments.mechanic)
        .ok_or_else(|| {
            Problem::new(format!("{} has no mechanic called `{}`", system.name, arguments.mechanic))
                .help(suggest(
                    &arguments.mechanic,
                    system.mechanics.iter().map(|mechanic| mechanic.name),
                ))
        })?;
    let work_out = |rules: &Node| {
        let mut keys = Node::empty_table();
        for key in &arguments.keys {
            let given = parse_assignment(key, "the command line", Path::new(""))?;
            if let Some(twice) = given.entries().iter().find(|entry| keys.get(&entry.key).is_some())
            {
                return Err(Problem::new(format!("`{}` is given twice", twice.key))
                    .at(&twice.key_origin)
                    .help("remove one"));
            }
            merge(&mut keys, &given)?;
        }
        let keys = Cursor::new(&keys, mechanic.name);
        keys.only(mechanic.keys)?;
        (mechanic.odds)(&Cursor::new(rules, "rules"), &keys)
    };
    let odds = work_out(&rules).map_err(|problem| {
        problem.note(format!(
            "for example: sandtable odds {} {} {}",
            system.argument(),
            mechanic.name,
            mechanic.example
        ))
    })?;
    let (_, usual) = study::rules_alone(system, &[] as &[&str])?;
    if !differences(&usual, &rules).is_empty() && work_out(&usual).is_ok_and(|own| own == odds) {
        let help = format!(
            "a question plays only the steps under `odds {}` in the rulebook; `run` plays them all",
            mechanic.name
        );
        tell(&Problem::new("these odds are the same without your changes").help(help).as_warning());
    }
    Ok(if arguments.csv { listings::odds_csv(&odds) } else { listings::odds(mechanic, &odds) })
}
