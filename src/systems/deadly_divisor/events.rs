//! What happens in a battle. Field names are the keys of a JSON replay.

use serde::Serialize;

use super::blow::Blow;
use super::muster::Arm;
use crate::engine::{
    self, Axis, Cue, Currency, Entries, Fact, Flow, Gait, Journal, Loss, Named, Shape, Side,
    Vocabulary,
};
use crate::grid::{Area, Token};
use crate::input::choices;

pub static VOCABULARY: Vocabulary = Vocabulary {
    ledger: Some("moves.csv"),
    currency: Currency { one: "move", many: "moves" },
    received: Some("granted"),
    forfeited: Some("unused"),
    unspent: None,
    has_supply: false,
    journal: Some(Journal { file: "cards.csv", title: "Cards lost", items: Cause::NAMES }),
    purchases: Use::NAMES,
    gains: &["squares", "enemy volleys escaped"],
    reasons: Ending::NAMES,
    counts: Count::NAMES,
    highlights: &[Count::Volleys as usize, Count::Melees as usize, Count::MeleesWon as usize],
    axes: &[Axis::Turn, Axis::Hits, Axis::Level],
};

choices! {
    pub enum Use {
        Used = "used",
        KeptBack = "kept_back",
    }
}

choices! {
    /// Why a side loses a card.
    pub enum Cause {
        FailedTest = "failed_test",
        LostMelee = "lost_melee",
    }
}

choices! {
    pub enum Ending {
        /// the enemy has too few cards, or no units.
        Beaten = "beaten",
        /// both sides were beaten at once.
        BothBeaten = "both-beaten",
        /// by reaching the city, with no enemy near it.
        City = "city",
        /// the turn limit.
        TurnLimit = "turn-limit",
    }
}

choices! {
    pub enum Count {
        Volleys = "volleys",
        BoxesScored = "boxes_scored",
        Charges = "charges",
        Melees = "melees",
        MeleesWon = "melees_won",
        CardsLost = "cards_lost",
        Recycles = "recycles",
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Unit { unit: &'a Token, brigade: Option<&'a str>, arm: Arm, men: i32, level: i32, at: Area, arrives: u16, hold: Option<&'a str> },
    Deck { side: Named<'a>, numbers: &'a [u8], takes: Option<&'a str> },

    // Moving.
    Draw { side: Named<'a>, recycled: bool, moves: i32, roll: i32, pace: i32 },
    Arrival { unit: &'a Token, at: Area },
    Move { unit: &'a Token, from: Area, to: Area, squares: i32, is_a_charge: bool },
    /// So many enemy units had a target.
    KeptBack { side: Named<'a>, silenced: usize },
    Unused { side: Named<'a>, moves: i32 },

    // Fighting. `in_all` is the boxes on the target's sheet afterwards.
    Volley { unit: &'a Token, target: &'a Token, from: Area, at: Area, #[serde(flatten)] blow: Blow, roll: i32, boxes: i32, in_all: i32 },
    Melee { attacker: &'a Token, defender: &'a Token },
    Blow { unit: &'a Token, target: &'a Token, #[serde(flatten)] blow: Blow, roll: i32, boxes: i32, in_all: i32 },
    Throw { strengths: [i32; 2], rolls: [i32; 2] },
    MeleeResult { winner: &'a Token, loser: &'a Token },

    // Setbacks.
    Test { unit: &'a Token, boxes: i32, level: i32, roll: i32, passed: bool },
    FallBack { unit: &'a Token, from: Area, to: Area },
    Removed { unit: &'a Token },
    CardLost { side: Named<'a>, cause: Cause, card: i32, left: i32 },
}

impl engine::Event for Event<'_> {
    // Inlined where each event is made, the match folds away and the event is never built.
    #[inline(always)]
    fn facts(&self, observer: &mut impl engine::Facts) {
        let counted = |side, count: Count, by: i32| Fact::Counted {
            side,
            count: count as usize,
            by: by as u64,
        };
        let booked = |side: Side, flow, points: i32| Fact::Booked {
            account: side.into(),
            flow,
            points: points as u64,
        };
        let mut spend = |side, item: Use, amount: u64| {
            observer.note(booked(side, Flow::Spent(item as usize), 1));
            observer.note(Fact::Gained { side, purchase: item as usize, amount });
        };
        match *self {
            Self::Draw { side, recycled, moves, .. } => {
                observer.note(booked(side.side, Flow::Received, moves));
                observer.note(counted(side.side, Count::Recycles, recycled.into()));
            }
            Self::Move { unit, squares, is_a_charge, .. } => {
                spend(unit.side, Use::Used, squares as u64);
                observer.note(counted(unit.side, Count::Charges, is_a_charge.into()));
            }
            Self::KeptBack { side, silenced } => spend(side.side, Use::KeptBack, silenced as u64),
            Self::Unused { side, moves } => {
                observer.note(booked(side.side, Flow::Forfeited, moves))
            }
            Self::Volley { unit, boxes, .. } => {
                observer.note(counted(unit.side, Count::Volleys, 1));
                observer.note(counted(unit.side, Count::BoxesScored, boxes));
            }
            Self::Blow { unit, boxes, .. } => {
                observer.note(counted(unit.side, Count::Melees, 1));
                observer.note(counted(unit.side, Count::BoxesScored, boxes));
            }
            Self::MeleeResult { winner, .. } => {
                observer.note(counted(winner.side, Count::MeleesWon, 1))
            }
            Self::Test { unit, boxes, level, passed, .. } => observer.note(Fact::Tested {
                side: unit.side,
                unit: unit.id,
                failed: !passed,
                pips: 0,
                hits: boxes,
                level,
            }),
            Self::Removed { unit } => {
                observer.note(Fact::Lost { side: unit.side, how: Loss::Routed })
            }
            Self::CardLost { side, cause, .. } => {
                observer.note(booked(side.side, Flow::Noted(cause as usize), 1));
                observer.note(counted(side.side, Count::CardsLost, 1));
            }
            _ => {}
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let facing = |area: Area| if area.min.y == area.max.y { 0 } else { 90 };
        let moves = |unit: &Token, to: Area, gait| {
            vec![
                Cue::Move { unit: unit.id, to: to.centre(), gait },
                Cue::Face { unit: unit.id, facing: facing(to) },
            ]
        };
        let cards = |side: Named<'_>, left: i64| {
            vec![Cue::Purse { side: side.side.into(), holder: "cards".to_owned(), points: left }]
        };
        let marks =
            |unit: &Token, boxes| Entries(&[("boxes", boxes)]).cues(unit.id).collect::<Vec<_>>();
        match *self {
            Self::Unit { unit, brigade, arm, men, at, arrives, .. } => {
                let placed = Cue::Unit {
                    unit: unit.id,
                    side: unit.side.into(),
                    name: unit.name.clone(),
                    group: brigade.unwrap_or("Unattached").to_owned(),
                    shape: if arm == Arm::Artillery { Shape::Gun } else { Shape::Foot },
                    at: at.centre(),
                    is_late: arrives > 1,
                    squares: if arm == Arm::Artillery { 0 } else { men as u8 },
                    facing: facing(at),
                };
                [placed]
                    .into_iter()
                    .chain(Entries(&[("men", men), ("boxes", 0)]).cues(unit.id))
                    .collect()
            }
            Self::Deck { side, numbers, .. } => cards(side, numbers.len() as i64 + 1),
            Self::CardLost { side, left, .. } => cards(side, left.into()),
            Self::Draw { .. } | Self::Melee { .. } => vec![Cue::Step],
            Self::Arrival { unit, at } => moves(unit, at, Gait::Arrival),
            Self::Move { unit, to, is_a_charge, .. } => {
                moves(unit, to, if is_a_charge { Gait::Charge } else { Gait::March })
            }
            Self::FallBack { unit, to, .. } => moves(unit, to, Gait::FallBack),
            Self::Volley { target, from, at, boxes, in_all, .. } => [
                vec![Cue::Shot { from: from.centre(), to: at.centre(), hits: boxes }],
                marks(target, in_all),
            ]
            .concat(),
            Self::Blow { target, in_all, .. } => marks(target, in_all),
            Self::Removed { unit } => vec![Cue::Remove { unit: unit.id }],
            _ => Vec::new(),
        }
    }
}
