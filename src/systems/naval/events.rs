//! What happens in a battle. Field names are the keys of a JSON replay.

use serde::Serialize;

use crate::engine::{
    self, Cue, Currency, Entries, Fact, Flow, Gait, Journal, Loss, Named, Shape, Side, Vocabulary,
};
use crate::grid::{Area, Square, Token};
use crate::input::choices;
use sandtable_ground::Edge;

pub static VOCABULARY: Vocabulary = Vocabulary {
    ledger: Some("dice.csv"),
    currency: Currency { one: "die", many: "dice" },
    received: Some("rolled"),
    forfeited: Some("wasted"),
    unspent: None,
    has_supply: false,
    journal: Some(Journal { file: "hull.csv", title: "Hull boxes lost", items: Cause::NAMES }),
    purchases: Use::NAMES,
    gains: &["areas", "turns", "boxes", "boxes", "boxes"],
    reasons: Ending::NAMES,
    counts: Count::NAMES,
    highlights: &[
        Count::ShipsLost as usize,
        Count::TorpedoesFired as usize,
        Count::SquadronsThrough as usize,
    ],
    axes: &[],
};

choices! {
    /// What a die is used for.
    pub enum Use {
        Move = "move",
        Turn = "turn",
        Guns = "guns",
        Torpedo = "torpedo",
        Air = "air",
    }
}

choices! {
    /// What a ship loses boxes to.
    pub enum Cause {
        Guns = "lost_to_guns",
        Torpedoes = "lost_to_torpedoes",
        Air = "lost_to_aircraft",
    }
}

choices! {
    pub enum Ending {
        /// by sinking the ships that the enemy had to keep afloat.
        Sunk = "sunk",
        /// by getting a ship away.
        Escaped = "escaped",
        /// the turn limit.
        TurnLimit = "turn-limit",
    }
}

choices! {
    pub enum Count {
        ShipsLost = "ships_lost",
        Salvoes = "salvoes",
        TorpedoesFired = "torpedoes_fired",
        SquadronsFlown = "squadrons_flown",
        SquadronsThrough = "squadrons_through",
        FlakHits = "flak_hits",
        AirDamage = "air_damage",
    }
}

/// A `die` is the face of the one that was spent.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Event<'a> {
    Terms { side: Named<'a>, protects: Option<&'a str>, escapes_by: Option<Edge>, airbase: Option<Area> },
    Unit { unit: &'a Token, class: &'a str, hull: i32, torpedoes: i32, at: Square, heading: Edge },

    // In the air.
    AirDice { side: Named<'a>, rolls: &'a [i32], flying: i32 },
    Strike { side: Named<'a>, target: &'a Token, from: Area, at: Square, squadrons: i32, dice: i32 },
    Grounded { side: Named<'a>, dice: i32 },
    Flak { target: &'a Token, rolls: &'a [i32], dice: i32, hits: i32 },
    Squadron { target: &'a Token, hits: i32, roll: i32, turns_back: bool },

    // On the water.
    ShipDice { side: Named<'a>, rolls: &'a [i32], dice: i32 },
    Turned { unit: &'a Token, die: i32, heading: Edge },
    Move { unit: &'a Token, die: i32, from: Square, to: Square, areas: i32 },
    Escaped { unit: &'a Token },
    /// It has so many `torpedoes` left.
    Shot { unit: &'a Token, target: &'a Token, die: i32, item: Use, from: Square, at: Square, boxes: i32, torpedoes: i32 },
    Wasted { side: Named<'a>, dice: i32 },
    Damage { unit: &'a Token, cause: Cause, boxes: i32, left: i32 },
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
        let gained = |side, item: Use, amount: i32| Fact::Gained {
            side,
            purchase: item as usize,
            amount: amount as u64,
        };
        let mut spend = |side, item: Use, amount| {
            observer.note(booked(side, Flow::Spent(item as usize), 1));
            observer.note(gained(side, item, amount));
        };
        match *self {
            Self::AirDice { side, rolls, .. } => {
                observer.note(booked(side.side, Flow::Received, rolls.len() as i32))
            }
            Self::ShipDice { side, dice, .. } => {
                observer.note(booked(side.side, Flow::Received, dice))
            }
            Self::Grounded { side, dice } | Self::Wasted { side, dice } => {
                observer.note(booked(side.side, Flow::Forfeited, dice))
            }
            Self::Strike { side, squadrons, dice, .. } => {
                observer.note(booked(side.side, Flow::Spent(Use::Air as usize), dice));
                observer.note(counted(side.side, Count::SquadronsFlown, squadrons));
            }
            Self::Flak { target, hits, .. } => {
                observer.note(counted(target.side, Count::FlakHits, hits))
            }
            Self::Squadron { target, turns_back, .. } => observer.note(counted(
                target.side.enemy(),
                Count::SquadronsThrough,
                (!turns_back).into(),
            )),
            Self::Turned { unit, .. } => spend(unit.side, Use::Turn, 1),
            Self::Move { unit, areas, .. } => spend(unit.side, Use::Move, areas),
            Self::Escaped { unit } => {
                observer.note(Fact::Lost { side: unit.side, how: Loss::Withdrawn })
            }
            Self::Shot { unit, item, boxes, .. } => {
                spend(unit.side, item, boxes);
                observer.note(counted(
                    unit.side,
                    if item == Use::Torpedo { Count::TorpedoesFired } else { Count::Salvoes },
                    1,
                ));
            }
            Self::Damage { unit, cause, boxes, left } => {
                observer.note(booked(unit.side, Flow::Noted(cause as usize), boxes));
                if cause == Cause::Air {
                    observer.note(gained(unit.side.enemy(), Use::Air, boxes));
                    observer.note(counted(unit.side.enemy(), Count::AirDamage, boxes));
                }
                if left == 0 {
                    observer.note(Fact::Lost { side: unit.side, how: Loss::Destroyed });
                    observer.note(counted(unit.side, Count::ShipsLost, 1));
                }
            }
            Self::Terms { .. } | Self::Unit { .. } => {}
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let facing = |heading| match heading {
            Edge::North => 0,
            Edge::East => 90,
            Edge::South => 180,
            Edge::West => 270,
        };
        let with_entries = |cue: Option<Cue>, unit: &Token, entries: &[(&'static str, i32)]| {
            cue.into_iter().chain(Entries(entries).cues(unit.id)).collect()
        };
        match *self {
            Self::Unit { unit, class, hull, torpedoes, at, heading } => {
                let (name, group) = (unit.name.clone(), class.to_owned());
                let placed = Cue::Unit {
                    unit: unit.id,
                    side: unit.side.into(),
                    name,
                    group,
                    shape: Shape::Ship,
                    at: at.spot(),
                    is_late: false,
                    squares: 0,
                    facing: facing(heading),
                };
                with_entries(Some(placed), unit, &[("hull", hull), ("torpedoes", torpedoes)])
            }
            Self::AirDice { .. } | Self::ShipDice { .. } => vec![Cue::Step],
            Self::Strike { from, at, squadrons, .. } => {
                vec![Cue::Shot { from: from.centre(), to: at.spot(), hits: squadrons }]
            }
            Self::Turned { unit, heading, .. } => {
                vec![Cue::Face { unit: unit.id, facing: facing(heading) }]
            }
            Self::Move { unit, to, .. } => {
                vec![Cue::Move { unit: unit.id, to: to.spot(), gait: Gait::March }]
            }
            Self::Escaped { unit } => vec![Cue::Remove { unit: unit.id }],
            Self::Shot { unit, from, at, boxes, torpedoes, .. } => with_entries(
                Some(Cue::Shot { from: from.spot(), to: at.spot(), hits: boxes }),
                unit,
                &[("torpedoes", torpedoes)],
            ),
            Self::Damage { unit, left, .. } => with_entries(
                (left == 0).then_some(Cue::Remove { unit: unit.id }),
                unit,
                &[("hull", left)],
            ),
            _ => Vec::new(),
        }
    }
}
