//! The story that each command leaves for its report.

use crate::analysis::{Role, examples, practice};
use crate::batch::Venue;
use crate::output::practice::with_practice;
use crate::output::report::{Example, Film, Finding, Story};
use crate::study::{Arena, Study};
use crate::words::counted;

/// The game whose battles a report shows, and how many of them were played.
pub struct Stage<'a> {
    pub variant: &'a str,
    pub arena: &'a Arena,
    /// Who plays, if the arena's own players go by names.
    pub players: Option<String>,
    pub battles: u64,
}

pub fn story(
    study: &Study,
    Stage { variant, arena, players, battles }: Stage<'_>,
    findings: Vec<Finding>,
    venue: &impl Venue,
) -> Story {
    let fixture = practice::fixture_of(study, arena, venue);
    let players = players.unwrap_or_else(|| arena.describe(&arena.players));
    let film = |battle| Film::new(&fixture.contest.narrate(study.seed, battle));
    let example = |(role, battle)| Example {
        title: match role {
            Role::TypicalWin(side) => format!("A typical win for {}", arena.sides[side]),
            Role::Upset(side) => format!("An upset, a wide win for {}", arena.sides[side]),
        },
        battle,
        about: format!("Under “{variant}”. Players: {players}."),
        film: film(battle),
    };
    let examples: Vec<_> =
        examples(&fixture, study.seed, battles).into_iter().map(example).collect();
    let battle = examples.first().map_or(1, |first| first.battle);
    let set_up = Film::new(&fixture.contest.set_up(study.seed, battle).0).set_up().to_vec();
    let played = format!("{} under “{variant}”. Players: {players}.", counted(battles, "battle"));
    Story {
        played: with_practice(study, &played),
        findings,
        amendments: Vec::new(),
        set_up,
        examples,
    }
}
