//! `replay`: shows one battle, with the players that a run, a tournament or a training had.

use super::arguments::{ReplayArguments, ReplayFormat};
use super::{open, warn_of_battles};
use crate::engine::Side;
use crate::input::{Problem, suggest};
use crate::output::replay::Replay;
use crate::study::{Arena, EXPERT, Study};

pub fn replay(arguments: &ReplayArguments) -> Result<String, Problem> {
    let (study, battle) = (open(&arguments.study)?, arguments.battle);
    study.check_signature()?;
    if study.recorded.is_some() {
        if arguments.study.seed.or(arguments.study.battles).is_some() {
            return Err(Problem::new("a results folder has its own seed and number of battles")
                .help("leave out --seed and --battles, or give the study instead of the folder"));
        }
        if battle > study.battles.max(study.plan.skill_check.unwrap_or(0)) {
            return Err(Problem::new(format!("that run has no battle {battle}"))
                .help(format!("choose one from 1 to {}", study.battles)));
        }
    }
    warn_of_battles(&arguments.study);
    let variant = study.find_variant(&arguments.variant)?;
    let arena = study.arena(variant);
    let mut players = arena.players.clone();
    for (player, name) in players.iter_mut().zip(seating(&study, &arena, &arguments.player)?) {
        if let Some(name) = name {
            *player = arena.strategy(name)?;
        }
    }
    if arguments.experts {
        players = players.map(|player| player.with_tactics(EXPERT));
    }
    let log = arena.seat(players.each_ref())?.replay(study.seed, battle);
    let replay = Replay {
        study: &study,
        variant,
        battle,
        players: arena.describe(&players),
        sides: arena.sides,
        log,
    };
    Ok(match arguments.format {
        ReplayFormat::Text => replay.text(),
        ReplayFormat::Html => replay.page(),
        ReplayFormat::Jsonl => replay.json_lines(),
    })
}

/// The name that each side is given by `--player`, if any.
fn seating<'a>(
    study: &Study,
    arena: &Arena,
    flags: &'a [String],
) -> Result<[Option<&'a str>; 2], Problem> {
    let mut names = [None; 2];
    for flag in flags {
        let (side, name) = flag.split_once('=').ok_or_else(|| {
            Problem::new(format!("`{flag}` does not say who plays which side"))
                .help(format!("write it like --player {}=regular/hoard", arena.sides[0]))
        })?;
        if names[arena.find_side(side)?].replace(name).is_some() {
            return Err(Problem::new(format!("--player gives {side} twice")).help("remove one"));
        }
    }
    if study.recorded.as_ref().is_some_and(|recorded| recorded.command == "compare") {
        for side in Side::BOTH {
            let name = names[side].unwrap_or_default();
            if !study.entrants.iter().any(|entrant| entrant == name) {
                return Err(Problem::new(
                    "a battle of a tournament needs one of its entrants in each seat",
                )
                .note(format!("give --player {}=NAME", arena.sides[side]))
                .help(suggest(name, &study.entrants)));
            }
        }
    }
    Ok(names)
}
