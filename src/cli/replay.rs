//! `replay`: shows one battle, with the players that a run, a tournament or a training had.

use super::arguments::{ReplayArguments, ReplayFormat};
use super::cached_executor::CachedExecutor;
use super::{open, warn_of_battles};
use crate::analysis::practice::Schedule;
use crate::game::Side;
use crate::input::{Problem, suggest};
use crate::output::replay::Replay;
use crate::output::report::Film;
use crate::stats::pair_of;
use crate::study::{self, EXPERT, Practice, ResolvedVariant, Study};
use crate::words::{counted, when};

pub fn replay(arguments: &ReplayArguments) -> Result<String, Problem> {
    let (study, battle) = (open(&arguments.study)?, arguments.battle);
    study.check_signature()?;
    let variant = study.find_variant(&arguments.variant)?;
    let (matchup, fielded) = study.matchup_at(variant, battle)?.unzip();
    if study.recorded.is_some() {
        if arguments.study.seed.or(arguments.study.battles).is_some() {
            return Err(Problem::new("a results folder has its own seed and number of battles")
                .help("leave out --seed and --battles, or give the study instead of the folder"));
        }
        if arguments.study.practice.is_some() || arguments.study.pairs.is_some() {
            let own = study::open_folder(&arguments.study.study)?.practice();
            let sizes = |practice: Option<Practice>| practice.map(|own| (own.battles, own.pairs));
            if sizes(own) != sizes(study.practice()) {
                return Err(Problem::new(
                    "a results folder has its own practice and pairs of players",
                )
                .help(
                    "leave out --practice and --pairs, or give the study instead of the folder",
                ));
            }
        }
        if matchup.is_none() && battle > study.battles.max(study.plan.skill_check.unwrap_or(0)) {
            return Err(Problem::new(format!("that run has no battle {battle}"))
                .help(format!("choose one from 1 to {}", study.battles)));
        }
    }
    // Otherwise the number of battles says whether the players practised.
    if study.practice().is_none() || study.practice.is_some() {
        warn_of_battles(&arguments.study);
    }
    let resolved = fielded.unwrap_or_else(|| study.resolved(variant));
    let names = seating(&study, &resolved, &arguments.player)?;
    // Variants that differ only in their `players` share the first one's tournament.
    let is_entered =
        |name: Option<&str>| study.entrants.iter().any(|own| Some(own.as_str()) == name);
    let changes = study.variants[variant].changes_but_for_players();
    let first = study.variants.iter().position(|own| own.changes_but_for_players() == changes);
    let played = first.filter(|_| names.into_iter().all(is_entered)).unwrap_or(variant);
    let seat = |resolved: &ResolvedVariant| {
        let mut players = resolved.players.clone();
        for (player, name) in players.iter_mut().zip(names) {
            if let Some(name) = name {
                *player = resolved.strategy(name)?;
            }
        }
        if arguments.experts {
            players = players.map(|player| player.with_tactics(EXPERT));
        }
        resolved.seat(players.each_ref()).map(|_| resolved.with_players(players))
    };
    let (resolved, in_practice) =
        (seat(&resolved)?, seat(&study.resolved(study.practised_under(played)))?);
    let executor = CachedExecutor::new(&study, &arguments.study);
    let pairs = study.practice().unwrap_or(Practice::USUAL).pairs.into();
    let pair = matchup.map_or(pair_of(battle, pairs), |number| number % pairs);
    let practised =
        Schedule::new(&study, in_practice, study.seed).for_pair(pair).practised(&executor);
    executor.bar.finish_and_clear();
    let game = practised.at(&resolved).game;
    let log = match arguments.format {
        ReplayFormat::Html => game.narrate(study.seed, battle, Film::ROLLOUTS),
        _ => game.replay(study.seed, battle),
    };
    let replay = Replay {
        study: &study,
        variant,
        battle,
        players: resolved.describe(&resolved.players)
            + &when(practised.pairs() > 0, after_practice(&study, &resolved, pair + 1)),
        sides: resolved.sides,
        log,
    };
    Ok(match arguments.format {
        ReplayFormat::Text => replay.text(),
        ReplayFormat::Html => replay.page(),
        ReplayFormat::Jsonl => replay.json_lines(),
    })
}

fn after_practice(study: &Study, resolved: &ResolvedVariant, pair: usize) -> String {
    let practice = study.practice().unwrap_or(Practice::USUAL);
    let (battles, pairs) = (practice.battles_for(resolved), practice.pairs);
    format!("; pair {pair} of {pairs}, after {} of practice", counted(battles, "battle"))
}

/// The name that each side is given by `--player`, if any.
fn seating<'a>(
    study: &Study,
    resolved: &ResolvedVariant,
    flags: &'a [String],
) -> Result<[Option<&'a str>; 2], Problem> {
    let mut names = [None; 2];
    for flag in flags {
        let (side, name) = flag.split_once('=').ok_or_else(|| {
            Problem::new(format!("`{flag}` does not say who plays which side"))
                .help(format!("write it like --player {}=regular/hoard", resolved.sides[0]))
        })?;
        if names[resolved.find_side(side)?].replace(name).is_some() {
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
                .note(format!("give --player {}=NAME", resolved.sides[side]))
                .help(suggest(name, &study.entrants)));
            }
        }
    }
    Ok(names)
}
