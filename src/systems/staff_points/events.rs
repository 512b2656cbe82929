//! Everything that the rules announce, and what each event adds to the statistics.
//! Field names are the keys of a JSON replay.

use serde::Serialize;

use super::rules::{Pips, Purchase};
use super::view::Price;
use crate::engine::{self, Axis, Currency, Fact, Flow, Named, Vocabulary};
use crate::input::choices;
use crate::open_table::{Arm, Ending, Unit};
use sandtable_ground::Point;

pub static VOCABULARY: Vocabulary = Vocabulary {
    ledger: "staff_points.csv",
    currency: Currency { one: "point", many: "points" },
    received: Some("received"),
    forfeited: Some("forfeited"),
    unspent: Some("unspent"),
    has_supply: true,
    journal: None,
    purchases: Purchase::NAMES,
    gains: &["more hits", "melees won", "inches", "inches", "hits", "levels", "pips", "units"],
    reasons: Ending::NAMES,
    counts: Count::NAMES,
    highlights: &[],
    axes: &[Axis::Turn, Axis::Pips, Axis::Hits, Axis::Level],
};

choices! {
    pub enum Count {
        Volleys = "volleys",
        Charges = "charges",
        Melees = "melees",
        MeleesWon = "melees_won",
        CavalryAttacks = "cavalry_attacks",
        HitsScored = "hits_scored",
        LevelsDrawn = "levels_drawn",
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Advantage {
    pub faces: i32,
    pub roll: i32,
    pub times: i32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Card { number: usize, side: Option<Named<'a>>, card: &'a str },

    // Staff points.
    Opening { side: Named<'a>, brigade: &'a str, #[serde(skip)] account: usize, points: i64 },
    Supply {
        side: Named<'a>, brigade: &'a str, #[serde(skip)] account: usize,
        roll: i32, units: usize, per_unit: f64, plus: i32, received: i64, forfeited: i64, held: i64,
        #[serde(skip)] income: (f64, f64), #[serde(skip)] holder: &'a str,
    },
    Purchase { unit: &'a Unit, brigade: &'a str, #[serde(skip)] account: usize, item: Purchase, count: i32, points: i64, left: i64 },
    Unaffordable { unit: &'a Unit, brigade: &'a str, item: Purchase, held: i64 },
    Unspent { side: Named<'a>, brigade: &'a str, #[serde(skip)] account: usize, points: i64 },

    // Moves, which may be purchases.
    Move { unit: &'a Unit, from: Point, to: Point, #[serde(skip)] price: Price },
    Charge { unit: &'a Unit, target: &'a Unit, from: Point, to: Point },

    // Fire.
    Reaction { unit: &'a Unit, target: &'a Unit, roll: i32, level: i32, passed: bool },
    Volley {
        unit: &'a Unit, target: &'a Unit, from: Point, at: Point,
        rapid: bool, roll: i32, men: i32, per_man: i32, cover: i32, total: i32, hits: i32,
        #[serde(skip)] price: Price, #[serde(skip)] hits_if_plain: i32,
    },
    Hit { unit: &'a Unit, count: i32, hits: i32, pips: i32, figures: i32 },

    // Morale.
    BuyOff { unit: &'a Unit, from: i32, to: i32 },
    Excused { unit: &'a Unit },
    PipCards { unit: &'a Unit, pips: i32, whole_decks: i32, cards: &'a [u8], total: i64, from: i32, to: i32, reading: Pips },
    Boost { unit: &'a Unit, from: i32, to: i32 },
    Test { unit: &'a Unit, pips: i32, hits: i32, level: i32, roll: i32, passed: bool },
    Shaken { unit: &'a Unit, pips: i32, level: i32, awaits_rally: bool },
    Rally { unit: &'a Unit },

    // Melee.
    Melee { attacker: &'a Unit, defender: &'a Unit },
    Strength { unit: &'a Unit, figures: i32, per_figure: i32, level: i32, advantage: Option<Advantage>, points: i32, cards: usize },
    QuickStrength { unit: &'a Unit, figures: i32, level: i32, advantage: bool, cards: usize },
    Hand { unit: &'a Unit, drawn: &'a [u8], played: &'a [u8] },
    Rounds { attacker: &'a Unit, defender: &'a Unit, attacker_cards: &'a [u8], defender_cards: &'a [u8], taken: [i32; 2] },
    MeleeResult { winner: &'a Unit, loser: &'a Unit, level: bool, #[serde(skip)] charge_won: bool },
}

impl engine::Event for Event<'_> {
    fn cues(&self) -> Vec<engine::Cue> {
        super::cues::cues(self)
    }

    // Inlined where each event is made, the match folds away and the event is never built.
    #[inline(always)]
    fn facts(&self, observer: &mut impl engine::Facts) {
        let counted_by = |unit: &Unit, count: Count, by: i64| Fact::Counted {
            side: unit.side,
            count: count as usize,
            by: by as u64,
        };
        let counted = |unit, count| counted_by(unit, count, 1);
        // A fire table may give fewer hits for a higher roll, which is counted as no gain.
        let gained = |unit: &Unit, purchase: Purchase, amount: i32| Fact::Gained {
            side: unit.side,
            purchase: purchase as usize,
            amount: amount.max(0) as u64,
        };
        let booked =
            |account, flow, points: i64| Fact::Booked { account, flow, points: points as u64 };
        match *self {
            Self::Opening { account, points, .. } => {
                observer.note(booked(account, Flow::Opening, points))
            }
            Self::Unaffordable { unit, .. } => observer.note(Fact::Wanted { side: unit.side }),
            Self::Supply {
                side, account, received, forfeited, income: (mean, variance), ..
            } => {
                observer.note(Fact::Supplied {
                    side: side.side,
                    surplus: received as f64 - mean,
                    variance,
                });
                observer.note(booked(account, Flow::Received, received));
                observer.note(booked(account, Flow::Forfeited, forfeited));
            }
            Self::Purchase { account, item, points, .. } => {
                observer.note(booked(account, Flow::Spent(item as usize), points))
            }
            Self::Unspent { account, points, .. } => {
                observer.note(booked(account, Flow::Unspent, points))
            }
            Self::Test { unit, pips, hits, level, passed, .. } => {
                observer.note(Fact::Tested {
                    side: unit.side,
                    unit: unit.id,
                    failed: !passed,
                    pips,
                    hits,
                    level,
                });
            }
            Self::Volley { unit, rapid, hits, price, hits_if_plain, .. } => {
                observer.note(counted(unit, Count::Volleys));
                observer.note(counted_by(unit, Count::HitsScored, hits.into()));
                if unit.arm == Arm::Cavalry {
                    observer.note(counted(unit, Count::CavalryAttacks));
                }
                if rapid {
                    observer.note(gained(unit, Purchase::RapidFire, hits - hits_if_plain));
                }
                if let Price::Bought { purchase, .. } = price {
                    observer.note(gained(unit, purchase, hits_if_plain));
                }
            }
            Self::Charge { unit, .. } => {
                observer.note(counted(unit, Count::Charges));
                if unit.arm == Arm::Cavalry {
                    observer.note(counted(unit, Count::CavalryAttacks));
                }
            }
            Self::Move { unit, from, to, price: Price::Bought { purchase, .. } } => {
                observer.note(gained(unit, purchase, (from.distance(to).inches() + 0.5) as i32))
            }
            Self::BuyOff { unit, from, to } => {
                observer.note(gained(unit, Purchase::PipBuyoff, from - to))
            }
            Self::Boost { unit, from, to } => {
                observer.note(gained(unit, Purchase::MoraleBoost, to - from))
            }
            Self::Rally { unit } => observer.note(gained(unit, Purchase::Rally, 1)),
            Self::PipCards { unit, total, .. } => {
                observer.note(counted_by(unit, Count::LevelsDrawn, total))
            }
            Self::MeleeResult { winner, loser, charge_won, .. } => {
                observer.note(gained(winner, Purchase::Charge, charge_won.into()));
                observer.note(counted(winner, Count::Melees));
                observer.note(counted(loser, Count::Melees));
                observer.note(counted(winner, Count::MeleesWon));
            }
            _ => {}
        }
    }
}
