//! Everything that the rules announce, and what each event adds to the statistics and the map.
//! Field names are the keys of a JSON replay.

use serde::Serialize;

use crate::engine::{
    self, Axis, Cue, Currency, Fact, Flow, Gait, Journal, Named, Shape, Side, Vocabulary,
};
use crate::input::choices;
use crate::open_table::{Command, Ending, Unit, sheet_cues, spot};
use sandtable_ground::{Length, Point};

pub static VOCABULARY: Vocabulary = Vocabulary {
    ledger: Some("brigadier_factor.csv"),
    currency: Currency { one: "BF point", many: "BF points" },
    received: None,
    forfeited: None,
    unspent: Some("left"),
    has_supply: false,
    journal: Some(Journal {
        file: "second_actions.csv",
        title: "Second actions",
        items: Gamble::NAMES,
    }),
    purchases: Use::NAMES,
    gains: &["circles", "melees won"],
    reasons: Ending::NAMES,
    counts: Count::NAMES,
    highlights: &[
        Count::PointBlankShots as usize,
        Count::PointBlankMisses as usize,
        Count::CanisterMinimums as usize,
        Count::Melees as usize,
        Count::MeleeWaits as usize,
        Count::MeleesGuaranteed as usize,
    ],
    axes: &[Axis::Turn, Axis::Hits, Axis::Level],
};

choices! {
    /// What BF is crossed off for.
    pub enum Use {
        Absorbed = "absorbed",
        Melee = "melee",
    }
}

choices! {
    pub enum Gamble {
        Tried = "tried",
        Won = "won",
        Lost = "lost",
    }
}

choices! {
    pub enum Count {
        Volleys = "volleys",
        CirclesScored = "circles_scored",
        MaskedVolleys = "masked_volleys",
        PointBlankShots = "point_blank_shots",
        PointBlankMisses = "point_blank_misses",
        CanisterMinimums = "canister_minimums",
        SecondActionsTried = "second_actions_tried",
        SecondActionsLost = "second_actions_lost",
        Advances = "advances",
        Charges = "charges",
        BackedAway = "backed_away",
        MeleeWaits = "melee_waits",
        MeleesGuaranteed = "melees_guaranteed",
        Melees = "melees",
        MeleesWon = "melees_won",
        Breakthroughs = "breakthroughs",
        BrigadiersLost = "brigadiers_lost",
    }
}

/// A `marker` is a brigadier's number on the map, which follows those of the units.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Brigadier { brigade: Command<'a>, at: Point, points: i32, #[serde(skip)] marker: usize },
    Roster { unit: &'a Unit, rows: &'a [usize] },
    Phase { side: Named<'a>, number: i32 },
    Card { card: &'a str, side: Option<Named<'a>> },
    Left { brigade: Command<'a>, points: i32 },

    // Actions.
    SecondAction { brigade: Command<'a>, factor: i32, inches: i32, chance: i32, roll: i32, actions: i32 },
    Ride { brigade: Command<'a>, to: Point, #[serde(skip)] marker: usize },
    Contact { unit: &'a Unit },
    BackedAway { unit: &'a Unit },
    Volley {
        unit: &'a Unit, target: &'a Unit, from: Point, at: Point, range_roll: i32, reach: Length, roll: Option<i32>,
        bonus: i32, table: i32, missing: i32, cover: bool, plain: i32, circles: i32, is_point_blank: bool,
    },

    // Losses.
    Casualties { unit: &'a Unit, roll: i32, table: i32, circles: i32 },
    Spent { brigade: Command<'a>, unit: &'a Unit, item: Use, points: i32, saved: i32, left: i32 },
    BrigadierLost { brigade: Command<'a>, #[serde(skip)] marker: usize },
    Crossed { unit: &'a Unit, crossed: i32, circles: i32, factor: i32, stands: i32 },

    // Morale.
    Testing { side: Named<'a>, roll: i32, percent: i32, units: i32, count: i32 },
    Test { unit: &'a Unit, factor: i32, brigadier: i32, inches: i32, level: i32, roll: i32, passed: bool, crossed: i32 },
    Advance { brigade: Command<'a>, chance: i32, roll: i32, passed: bool },

    // Melee.
    NoMeleeCard { attacker: &'a Unit, defender: &'a Unit, is_fought: bool },
    Melee { attacker: &'a Unit, defender: &'a Unit },
    PairOff { factors: [i32; 2], rolls: [i32; 2] },
    MeleeResult { winner: &'a Unit, loser: &'a Unit, pair_offs: [i32; 2], was_backed: bool },
    Breakthrough { unit: &'a Unit, chance: i32, roll: i32, passed: bool },
}

impl engine::Event for Event<'_> {
    // Inlined where each event is made, the match folds away and the event is never built.
    #[inline(always)]
    fn facts(&self, observer: &mut impl engine::Facts) {
        let mut count = |side: Side, count: Count, by: i32| {
            observer.note(Fact::Counted { side, count: count as usize, by: by as u64 })
        };
        match *self {
            Self::Brigadier { brigade, points, .. } => {
                observer.note(brigade.booked(Flow::Opening, points))
            }
            Self::Left { brigade, points } => observer.note(brigade.booked(Flow::Unspent, points)),
            Self::SecondAction { brigade, actions, .. } => {
                count(brigade.side.side, Count::SecondActionsTried, 1);
                count(brigade.side.side, Count::SecondActionsLost, (actions < 2).into());
                for entry in [Gamble::Tried, if actions < 2 { Gamble::Lost } else { Gamble::Won }] {
                    observer.note(brigade.booked(Flow::Noted(entry as usize), 1));
                }
            }
            Self::Contact { unit } => count(unit.side, Count::Charges, 1),
            Self::BackedAway { unit } => count(unit.side, Count::BackedAway, 1),
            Self::Volley { unit, missing, plain, circles, is_point_blank, .. } => {
                count(unit.side, Count::Volleys, 1);
                count(unit.side, Count::CirclesScored, circles);
                count(unit.side, Count::MaskedVolleys, (missing > 0).into());
                if is_point_blank {
                    count(unit.side, Count::PointBlankShots, 1);
                    count(unit.side, Count::PointBlankMisses, (circles == 0).into());
                    count(unit.side, Count::CanisterMinimums, (circles > plain).into());
                }
            }
            Self::Spent { brigade, unit, item, points, saved, .. } => {
                observer.note(brigade.booked(Flow::Spent(item as usize), points));
                observer.note(Fact::Gained {
                    side: unit.side,
                    purchase: item as usize,
                    amount: saved as u64,
                });
            }
            Self::BrigadierLost { brigade, .. } => {
                count(brigade.side.side, Count::BrigadiersLost, 1)
            }
            Self::Test { unit, level, passed, crossed, .. } => observer.note(Fact::Tested {
                side: unit.side,
                unit: unit.id,
                failed: !passed,
                pips: 0,
                hits: crossed,
                level,
            }),
            Self::Advance { brigade, passed, .. } => {
                count(brigade.side.side, Count::Advances, passed.into())
            }
            Self::NoMeleeCard { attacker, is_fought, .. } => count(
                attacker.side,
                if is_fought { Count::MeleesGuaranteed } else { Count::MeleeWaits },
                1,
            ),
            Self::MeleeResult { winner, loser, was_backed, .. } => {
                count(winner.side, Count::Melees, 1);
                count(loser.side, Count::Melees, 1);
                count(winner.side, Count::MeleesWon, 1);
                observer.note(Fact::Gained {
                    side: winner.side,
                    purchase: Use::Melee as usize,
                    amount: was_backed.into(),
                });
            }
            Self::Breakthrough { unit, passed, .. } => {
                count(unit.side, Count::Breakthroughs, passed.into())
            }
            _ => {}
        }
    }

    fn cues(&self) -> Vec<Cue> {
        match *self {
            Self::Brigadier { brigade, at, points, marker } => {
                let placed = Cue::Unit {
                    unit: marker,
                    side: brigade.side.side.into(),
                    name: "brigadier".to_owned(),
                    group: brigade.name.to_owned(),
                    shape: Shape::Leader,
                    at: spot(at),
                    is_late: false,
                    squares: 0,
                    facing: 0,
                };
                vec![placed, brigade.purse(points)]
            }
            Self::Phase { .. } | Self::Card { .. } => vec![Cue::Step],
            Self::Ride { to, marker, .. } => {
                vec![Cue::Move { unit: marker, to: spot(to), gait: Gait::March }]
            }
            Self::Volley { from, at, circles, .. } => {
                vec![Cue::Shot { from: spot(from), to: spot(at), hits: circles }]
            }
            Self::Spent { brigade, left, .. } => vec![brigade.purse(left)],
            Self::BrigadierLost { marker, .. } => vec![Cue::Remove { unit: marker }],
            Self::Crossed { unit, circles, factor, stands, .. } => {
                sheet_cues(unit, &[("stands", stands), ("circles", circles), ("CF", factor)])
            }
            _ => Vec::new(),
        }
    }
}
