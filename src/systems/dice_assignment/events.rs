//! Everything that the rules announce, and what each event adds to the statistics and the map.
//! Field names are the keys of a JSON replay.

use serde::Serialize;

use super::rules::Activation;
use crate::engine::{self, Axis, Cue, Currency, Fact, Flow, Journal, Named, Side, Vocabulary};
use crate::input::choices;
use crate::open_table::{Arm, Command, Ending, Unit, spot};
use sandtable_ground::Point;

pub static VOCABULARY: Vocabulary = Vocabulary {
    ledger: Some("dice.csv"),
    currency: Currency { one: "die or pip", many: "dice or pips" },
    received: Some("rolled"),
    forfeited: Some("wasted"),
    unspent: None,
    has_supply: false,
    journal: Some(Journal {
        file: "efficiency.csv",
        title: "EP lost and reserve spent",
        items: &["lost_to_markers", "lost_to_failures", "reserve_spent"],
    }),
    purchases: Use::NAMES,
    gains: &["inches", "melees won", "big D", "big D"],
    reasons: Ending::NAMES,
    counts: Count::NAMES,
    highlights: &[
        Count::Moves as usize,
        Count::Volleys as usize,
        Count::Melees as usize,
        Count::BrigadesBroken as usize,
    ],
    axes: &[Axis::Turn, Axis::Level],
};

/// The journal's item after those of [`Cause`].
const RESERVE_SPENT: Flow = Flow::Noted(Cause::ALL.len());

choices! {
    /// What a die is used for.
    pub enum Use {
        Move = "move",
        Charge = "charge",
        Fire = "fire",
        Reply = "reply",
    }
}

choices! {
    pub enum Cause {
        Markers = "markers",
        Failure = "failure",
    }
}

choices! {
    pub enum Count {
        Moves = "moves",
        Volleys = "volleys",
        CanisterVolleys = "canister_volleys",
        Charges = "charges",
        Melees = "melees",
        MeleesWon = "melees_won",
        CavalryBeatenByGuns = "cavalry_beaten_by_guns",
        EfficiencyLost = "efficiency_lost",
        BrigadesBroken = "brigades_broken",
        ReserveSpent = "reserve_spent",
        SavedByReserve = "saved_by_reserve",
        TerrainFound = "terrain_found",
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Graded { brigade: Command<'a>, roll: i32, points: i32 },
    HalfBound { side: Named<'a> },
    Reply { side: Named<'a> },
    Explored { brigade: Command<'a>, roll: i32, kind: Option<&'a str> },
    Efficiency { side: Named<'a>, points: i32 },

    // Dice.
    Rolled { brigade: Command<'a>, by: Activation, rolls: &'a [i32], moves: i32, fires: i32, points: i32 },
    Assigned { unit: &'a Unit, by: Activation, item: Use, points: i32, #[serde(skip)] gained: i32 },
    Wasted { brigade: Command<'a>, by: Activation, points: i32 },

    // Fighting.
    Volley { unit: &'a Unit, target: &'a Unit, from: Point, at: Point, cover: bool, canister: bool, chance: i32, roll: i32, big: i32, little: i32 },
    Melee { attacker: &'a Unit, defender: &'a Unit, stands: [i32; 2], rolls: [i32; 2] },
    MeleeResult { winner: &'a Unit, loser: &'a Unit, big: i32, attacker_wins: bool },

    // Losses.
    Test { unit: &'a Unit, efficiency: i32, added: i32, reserve: i32, level: i32, roll: i32, passed: bool, #[serde(skip)] was_saved: bool },
    Filter { brigade: Command<'a>, little_rolls: &'a [i32], grown: i32, big_rolls: &'a [i32], telling: i32 },
    Lost { brigade: Command<'a>, cause: Cause, points: i32, left: i32 },
}

impl engine::Event for Event<'_> {
    // Inlined where each event is made, the match folds away and the event is never built.
    #[inline(always)]
    fn facts(&self, observer: &mut impl engine::Facts) {
        let mut count = |side: Side, count: Count, by: i32| {
            observer.note(Fact::Counted { side, count: count as usize, by: by as u64 })
        };
        let booked = |unit: &Unit, flow, points: i32| Fact::Booked {
            account: unit.brigade,
            flow,
            points: points as u64,
        };
        match *self {
            Self::Explored { brigade, kind, .. } => {
                count(brigade.side.side, Count::TerrainFound, kind.is_some().into())
            }
            Self::Rolled { brigade, points, .. } => {
                observer.note(brigade.booked(Flow::Received, points))
            }
            Self::Wasted { brigade, points, .. } => {
                observer.note(brigade.booked(Flow::Forfeited, points))
            }
            Self::Assigned { unit, item, points, gained, .. } => {
                let counted = match item {
                    Use::Move => Count::Moves,
                    Use::Charge => Count::Charges,
                    Use::Fire | Use::Reply => Count::Volleys,
                };
                count(unit.side, counted, 1);
                observer.note(booked(unit, Flow::Spent(item as usize), points));
                observer.note(Fact::Gained {
                    side: unit.side,
                    purchase: item as usize,
                    amount: gained as u64,
                });
            }
            Self::Volley { unit, canister, .. } => {
                count(unit.side, Count::CanisterVolleys, canister.into())
            }
            Self::MeleeResult { winner, loser, attacker_wins, .. } => {
                count(winner.side, Count::Melees, 1);
                count(loser.side, Count::Melees, 1);
                count(winner.side, Count::MeleesWon, 1);
                let is_the_upset = (winner.arm, loser.arm) == (Arm::Artillery, Arm::Cavalry);
                count(loser.side, Count::CavalryBeatenByGuns, is_the_upset.into());
                observer.note(Fact::Gained {
                    side: winner.side,
                    purchase: Use::Charge as usize,
                    amount: attacker_wins.into(),
                });
            }
            Self::Test { unit, added, level, passed, was_saved, .. } => {
                if added > 0 {
                    count(unit.side, Count::ReserveSpent, added);
                    count(unit.side, Count::SavedByReserve, was_saved.into());
                    observer.note(booked(unit, RESERVE_SPENT, added));
                }
                observer.note(Fact::Tested {
                    side: unit.side,
                    unit: unit.id,
                    failed: !passed,
                    pips: 0,
                    hits: 0,
                    level,
                });
            }
            Self::Lost { brigade, cause, points, left } => {
                count(brigade.side.side, Count::EfficiencyLost, points);
                count(brigade.side.side, Count::BrigadesBroken, (left == 0).into());
                observer.note(brigade.booked(Flow::Noted(cause as usize), points));
            }
            _ => {}
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let cue = match *self {
            Self::Graded { brigade, points, .. } | Self::Lost { brigade, left: points, .. } => {
                brigade.purse(points)
            }
            Self::HalfBound { .. } | Self::Reply { .. } => Cue::Step,
            Self::Volley { from, at, big, little, .. } => {
                Cue::Shot { from: spot(from), to: spot(at), hits: big + little }
            }
            _ => return Vec::new(),
        };
        vec![cue]
    }
}
