//! Where units fight, fall and rout.

use sandtable_engine::{self as engine, Event, Fact, Finished, Gait, Options, Start};

use super::Game;
use super::facts::LOSSES;
use crate::game::{Incident, Incidents, Loss, Spot};
use crate::stats::pair_of;

/// Battles in play. Their events take several times the memory of a plain battle.
const AT_ONCE: usize = 256;

/// An expert plays as `regular` here, or this would take far longer than the run.
pub fn incidents(game: &Game, seed: u64, battles: u64, each: &mut dyn FnMut(&Incidents)) {
    let (models, usual) = (game.models(), Options::default());
    let options = Options { keeps_facts: false, keeps_events: true, only_positions: true, ..usual };
    for (pair, model) in models.iter().enumerate() {
        let own = Vec::from_iter((1..=battles).filter(|&own| pair_of(own, models.len()) == pair));
        game.with_agent(model, options, |mut agent| {
            for some in own.chunks(AT_ONCE) {
                let starts = game.starts(seed, some.iter().copied());
                let mut starts = starts.map(|start| Start { hears_wants: false, ..start });
                engine::play(&game.program, &mut starts, &mut agent, options, &mut |battle| {
                    each(&of_battle(game, battle))
                });
            }
        });
    }
}

fn of_battle(game: &Game, battle: &Finished<'_>) -> Vec<(Incident, Spot)> {
    let mut places =
        Vec::from_iter(battle.layout.postings.iter().map(|own| Some(own.as_ref()?.start)));
    let mut found = Vec::new();
    for event in battle.events {
        match *event {
            Event::Moved { unit, to, gait, .. } => {
                places[unit] = Some(to);
                found.extend(matches!(gait, Gait::Charge(_)).then_some((Incident::Fight, to)));
            }
            Event::Shot { from, to, .. } => {
                found.extend([from, to].map(|at| (Incident::Fight, at)))
            }
            Event::Fact(Fact::Lost { unit, how }) => {
                let incident = match LOSSES[usize::from(how)] {
                    Loss::Routed => Some(Incident::Rout),
                    Loss::Destroyed => Some(Incident::Fall),
                    Loss::Withdrawn => None,
                };
                found.extend(incident.zip(places[usize::from(unit)]));
            }
            _ => {}
        }
    }
    found.into_iter().map(|(incident, at)| (incident, game.scenario.spot(at))).collect()
}
