//! What happens on the table under any rules. Field names are the keys of a JSON replay.

use sandtable_ground::{Edge, Length, Point};
use serde::Serialize;

use super::units::Order;
use super::{Field, Scenario, Unit, UnitId};
use crate::game::{Cue, Entries, Event, Gait, Loss, Named, Observer, Side, Spot};

/// A scenario, as it has been set up for one battle.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub scenario: &'a Scenario,
    pub field: &'a Field,
}

/// A side's victory points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Points {
    pub stands: u32,
    pub objectives: u32,
}

impl Points {
    pub fn total(self) -> u32 {
        self.stands + self.objectives
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum TableEvent<'a> {
    // The set-up.
    Table { width: Length, depth: Length, turns: u16 },
    Terrain { name: &'a str, kind: &'a str, from: Point, to: Point, #[serde(skip_serializing_if = "<[_]>::is_empty")] corners: &'a [Point] },
    Objective { name: &'a str, at: Point, radius: Length, value: u32, owner: Option<Named<'a>>, wins_for: Option<Named<'a>> },
    Army { side: Named<'a>, edge: Edge, tactics: &'a str, spending: &'a str, units: usize, head_start: u32 },
    Retreat { side: Named<'a>, from_turn: u16, stands: i32 },
    Unit { unit: &'a Unit, brigade: &'a str, arm: &'a str, #[serde(skip)] is_late: bool, #[serde(flatten)] sheet: Entries<'a>, #[serde(skip)] switches: &'a [&'a str], at: Point, limbered: bool, arrives: u16, wait_until: u16, hold: Option<&'a str>, take: Option<&'a str> },

    // The turn.
    Turn { turn: u16 },
    FirstMove { side: Named<'a>, rolls: Option<[i32; 2]> },
    Arrival { unit: &'a Unit, at: Point },
    Idea { side: Named<'a>, idea: &'a str },
    TurnEnd { turn: u16 },
    Captured { objective: &'a str, side: Named<'a> },
    Standing { side: Named<'a>, units: usize, idle: usize, held: i64, #[serde(skip)] in_hand: &'a str, points: Points },
    Sheet { unit: &'a Unit, at: Point, #[serde(flatten)] sheet: Entries<'a>, #[serde(skip)] switches: &'a [&'a str] },

    // Movement.
    Move { unit: &'a Unit, from: Point, to: Point },
    Charge { unit: &'a Unit, target: &'a Unit, from: Point, to: Point },
    FallBack { unit: &'a Unit, from: Point, to: Point },
    Removed { unit: &'a Unit, how: Loss },
}

pub fn spot(point: Point) -> Spot {
    [point.x, point.y].map(|along| Length(along).inches())
}

pub fn unit_cue(unit: &Unit, brigade: &str, at: Point, is_late: bool) -> Cue {
    Cue::Unit {
        unit: unit.id,
        side: unit.side.into(),
        name: unit.name.clone(),
        group: brigade.to_owned(),
        shape: unit.shape,
        at: spot(at),
        is_late,
        squares: 0,
        facing: 0,
    }
}

pub fn sheet_cues(unit: &Unit, entries: &[(&'static str, i32)]) -> Vec<Cue> {
    Entries(entries).cues(unit.id).collect()
}

impl Event for TableEvent<'_> {
    fn cues(&self) -> Vec<Cue> {
        let moves = |unit: &Unit, to, gait| Cue::Move { unit: unit.id, to: spot(to), gait };
        let position = |side: Named<'_>| usize::from(side.side);
        let cue = match *self {
            Self::Table { width, depth, .. } => {
                Cue::Table { width: width.inches(), depth: depth.inches() }
            }
            Self::Terrain { name, kind, from, to, corners } => Cue::Terrain {
                name: name.to_owned(),
                kind: kind.to_owned(),
                from: spot(from),
                to: spot(to),
                squares: Vec::new(),
                outlines: Vec::from_iter(
                    corners.first().map(|_| corners.iter().copied().map(spot).collect()),
                ),
            },
            Self::Objective { name, at, radius, value, owner, .. } => Cue::Objective {
                name: name.to_owned(),
                at: spot(at),
                radius: radius.inches(),
                value,
                owner: owner.map(position),
            },
            Self::Unit { unit, brigade, sheet, at, is_late, .. } => {
                return [vec![unit_cue(unit, brigade, at, is_late)], sheet_cues(unit, sheet.0)]
                    .concat();
            }
            Self::Turn { turn } => Cue::Turn { turn },
            Self::TurnEnd { .. } => Cue::Step,
            Self::Captured { objective, side } => {
                Cue::Capture { objective: objective.to_owned(), side: position(side) }
            }
            Self::Standing { side, points, .. } => {
                Cue::Score { side: position(side), points: points.total() }
            }

            Self::Arrival { unit, at } => moves(unit, at, Gait::Arrival),
            Self::Move { unit, to, .. } => moves(unit, to, Gait::March),
            Self::Charge { unit, to, .. } => moves(unit, to, Gait::Charge),
            Self::FallBack { unit, to, .. } => moves(unit, to, Gait::FallBack),
            Self::Removed { unit, how } => Cue::Remove { unit: unit.id, how: Some(how) },
            _ => return Vec::new(),
        };
        vec![cue]
    }
}

impl Board<'_> {
    /// The table as it stands before the first turn. `players` are each side's tactics and spending.
    pub fn announce_set_up<O: Observer, S: AsRef<[(&'static str, i32)]>>(
        self,
        players: [[&str; 2]; 2],
        (sheet, switches): (impl Fn(UnitId) -> S, &[&str]),
        observer: &mut O,
    ) {
        let Self { scenario, field } = self;
        self.announce_ground(observer);
        for side in Side::BOTH {
            let [tactics, spending] = players[side];
            observer.observe(&TableEvent::Army {
                side: scenario.named(side),
                edge: field.layout.edges[side],
                tactics,
                spending,
                units: scenario.army(side).filter(|&unit| field.takes_part(unit)).count(),
                head_start: field.layout.head_starts[side],
            });
            for unit in scenario.army(side).filter(|&unit| field.takes_part(unit)) {
                let (posting, unit) = (field.layout.postings[unit], &scenario.units[unit]);
                let [hold, take] = match unit.order {
                    Some(Order::Hold(place)) => [Some(scenario.place_name(place)), None],
                    Some(Order::Take(place)) => [None, Some(scenario.place_name(place))],
                    None => [None, None],
                };
                observer.observe(&TableEvent::Unit {
                    unit,
                    brigade: &scenario.brigades[unit.brigade].name,
                    arm: &unit.troop,
                    is_late: posting.is_late(),
                    sheet: Entries(sheet(unit.id).as_ref()),
                    switches,
                    at: posting.start,
                    limbered: posting.limbered,
                    arrives: posting.arrives,
                    wait_until: posting.wait_until,
                    hold,
                    take,
                });
            }
        }
        self.announce_retreat(observer);
    }

    pub fn announce_retreat(self, observer: &mut impl Observer) {
        let Self { scenario, field } = self;
        if let Some(retreat) = field.layout.retreat {
            let side = scenario.named(retreat.side);
            observer.observe(&TableEvent::Retreat {
                side,
                from_turn: retreat.from,
                stands: field.to_save(scenario),
            });
        }
    }

    fn announce_ground(self, observer: &mut impl Observer) {
        let (scenario, corner) = (self.scenario, self.scenario.table.max);
        observer.observe(&TableEvent::Table {
            width: Length(corner.x),
            depth: Length(corner.y),
            turns: scenario.turns,
        });
        (0..self.field.layout.terrain.len())
            .for_each(|position| self.announce_terrain(position, observer));
        for (objective, name) in self.field.objectives().iter().zip(&scenario.objective_names) {
            let [owner, wins_for] = [objective.owner, objective.wins_for]
                .map(|side| side.map(|side| scenario.named(side)));
            let (at, radius, value) = (objective.at, objective.radius, objective.value);
            observer.observe(&TableEvent::Objective { name, at, radius, value, owner, wins_for });
        }
    }

    fn announce_terrain(self, position: usize, observer: &mut impl Observer) {
        let piece = &self.field.layout.terrain[position];
        observer.observe(&TableEvent::Terrain {
            name: &self.scenario.terrain_name(position, piece),
            kind: &self.scenario.kinds[piece.kind].name,
            from: piece.area.min,
            to: piece.area.max,
            corners: self
                .field
                .layout
                .outlines
                .get(position)
                .and_then(|own| own.first())
                .map_or(&[], |own| &own.corners),
        });
    }
}
