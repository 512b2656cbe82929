//! `train`: the search for the best reply to the other side.
//!
//! A player that can learn goes on learning against an enemy that has stopped. Otherwise, or if
//! knobs are asked for, the search is of those: it scouts for large changes and cheap tricks, and
//! then climbs by small ones. Whatever it finds has been picked for its luck as well, so it is
//! confirmed on fresh dice.

mod climb;
mod gym;
mod regimen;
mod scout;

pub use regimen::{Regimen, Request};

use self::gym::Gym;
use crate::batch::Venue;
use crate::stats::Estimate;
use crate::study::{Player, Study};

// Shares of the budget. Scouting gets what a climb cannot use, and the rest goes on the finalists.
const SCOUTING: f64 = 0.3;
const CLIMBING: f64 = 0.6;
/// A knob that has climbed by fewer steps than one of these may only have wandered.
const DRIFTS: [f64; 2] = [1.25, 0.5];

#[derive(Debug)]
pub struct Training {
    pub regimen: Regimen,
    pub sides: [String; 2],
    /// Who it played against, under the first of the variants.
    pub opponent: Player,
    /// The battles that the search took.
    pub searched: u64,
    pub untrained: Showing,
    pub trained: Showing,
    /// Each cheap trick, played by the untrained player.
    pub tricks: Vec<Showing>,
}

/// How a player did on fresh dice.
#[derive(Clone, Debug)]
pub struct Showing {
    pub name: String,
    pub player: Player,
    pub score: Estimate,
    /// Over the untrained player, battle by battle.
    pub gain: Estimate,
}

pub fn train(study: &Study, regimen: Regimen, venue: &impl Venue) -> Training {
    let mut gym = Gym::new(study, &regimen, venue);
    let (start, tricks) = (regimen.start.clone(), regimen.tricks(study));
    let confirmations = (2 + tricks.len() as u64) * gym.fixtures * study.battles;
    let (best, searched) = search(&mut gym, &regimen, &tricks, (confirmations, venue));

    let named = [("untrained".to_owned(), start), ("trained".to_owned(), best)];
    let players: Vec<_> = named.into_iter().chain(tricks).collect();
    gym.prepare(&Vec::from_iter(players.iter().map(|(_, player)| player)));
    venue.expects(confirmations);
    let mut showings = gym.confirm(players, study.battles);
    let tricks = showings.split_off(2);
    let [untrained, trained] = showings.try_into().expect("those two are left");
    let arena = study.arena(regimen.variants[0]);
    let opponent = arena.players[regimen.trainee_side().enemy()].clone();
    Training { searched, regimen, sides: arena.sides, opponent, untrained, trained, tricks }
}

/// The search alone, for a caller that will try the player on fresh dice itself.
pub(super) fn search_for_player(study: &Study, regimen: &Regimen, venue: &impl Venue) -> Player {
    search(&mut Gym::new(study, regimen, venue), regimen, &regimen.tricks(study), (0, venue)).0
}

/// The player, and the battles of the search. The venue is to expect so many `later` ones too.
fn search<V: Venue>(
    gym: &mut Gym<'_, V>,
    regimen: &Regimen,
    tricks: &[(String, Player)],
    (later, venue): (u64, &V),
) -> (Player, u64) {
    // It learns when it is first seated.
    if let Some(pairs) = regimen.learning_pairs {
        let each = (regimen.budget / gym.fixtures / pairs).max(1);
        return (regimen.start.replying(each), each * gym.fixtures * pairs);
    }
    gym.practise_for_search(&regimen.start);
    venue.expects(regimen.budget + later);
    let share = |share: f64| (regimen.budget as f64 * share) as u64;
    let climbing = climb::battles_used(regimen, share(CLIMBING));
    let scouting = share(SCOUTING + CLIMBING) - climbing;
    let scouted = scout::scout(gym, regimen, tricks, scouting);
    let climbed = climb::climb(gym, regimen, &scouted, climbing);
    let [plain, fairly_plain] =
        DRIFTS.map(|steps| regimen.without_drift(&climbed, &scouted, steps));
    // The plainer of two that do as well comes first, and so wins.
    let finalists = vec![regimen.start.clone(), scouted, plain, fairly_plain, climbed];
    (gym.race(finalists, 1, share(1.0 - SCOUTING - CLIMBING)).swap_remove(0), gym.played())
}

impl Training {
    /// "union", or "both".
    pub fn seats(&self) -> &str {
        self.regimen.seats.name(&self.sides)
    }
}
