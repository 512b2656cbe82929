//! Where each side may deploy, and the ranks and files in which it does.
//!
//! Zones are worked out as their owner sees the table: x from his left, and y from his own edge.

use super::GeneratorRules;
use super::approach::{Approach, Clash};
use super::frame::Frame;
use crate::game::Side;
use crate::input::choices;
use sandtable_ground::{Edge, Point, Rect};

choices! {
    pub enum Role {
        Line = "line",
        Flank = "flank march",
        Rearguard = "rearguard",
        Column = "march column",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub role: Role,
    pub area: Rect,
    /// The side of it that the first rank stands on, as if the owner's edge were the south.
    front: Edge,
    /// Where along that side the middle of the line is wanted.
    middle: i32,
}

/// All that decides a side's zones.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub clash: Clash,
    pub side: Side,
    pub approach: Approach,
    /// It attacks, and has surprised the enemy.
    pub has_surprise: bool,
}

impl Stance {
    /// Its main zone, and one for a part of its army if it has that too.
    pub fn zones(self, rules: &GeneratorRules, frame: Frame) -> (Zone, Option<Zone>) {
        let (main, other) = self.rough_zones(rules, frame);
        let trimmed = |zone: Zone| Zone { area: frame.trimmed(zone.area), ..zone };
        (trimmed(main), other.map(trimmed))
    }

    fn rough_zones(
        self,
        rules: &GeneratorRules,
        Frame { length, depth, .. }: Frame,
    ) -> (Zone, Option<Zone>) {
        let (attacks, centre) = (self.clash.attacker() == Some(self.side), depth / 2);
        let gap = match self.clash {
            Clash::Flank(_) => rules.wide_end_gap.0,
            Clash::Frontal(_) if attacks => rules.wide_end_gap.0,
            _ => rules.end_gap.0,
        };
        let front = if self.has_surprise { centre } else { centre - rules.centre_gap.0 };
        let (left, right) = match (self.approach, self.clash, self.has_surprise) {
            (Approach::Left, Clash::Meeting2, _) | (Approach::Left, Clash::Flank(_), true) => {
                (0, length - gap)
            }
            (Approach::Right, Clash::Meeting2, _) | (Approach::Right, Clash::Flank(_), true) => {
                (gap, length)
            }
            (_, _, true) => (0, length),
            _ => (gap, length - gap),
        };
        let band = |role, back, front_line, front| Zone {
            role,
            area: Rect { min: Point { x: left, y: back }, max: Point { x: right, y: front_line } },
            front,
            middle: length / 2,
        };
        let line = band(Role::Line, 0, front, Edge::North);
        match (self.clash, self.approach) {
            (Clash::Meeting2, Approach::Left) => (Zone { middle: left, ..line }, None),
            (Clash::Meeting2, Approach::Right) => (Zone { middle: right, ..line }, None),
            (Clash::Flank(_), hand) if attacks => {
                let (from, front) = if hand == Approach::Left {
                    (0, Edge::East)
                } else {
                    (length - rules.flank_strip.0, Edge::West)
                };
                let area = Rect {
                    min: Point { x: from, y: 0 },
                    max: Point { x: from + rules.flank_strip.0, y: depth },
                };
                // Level with the defender's line.
                (
                    line,
                    Some(Zone {
                        role: Role::Flank,
                        area,
                        front,
                        middle: centre + rules.centre_gap.0,
                    }),
                )
            }
            (Clash::Rearguard(_), _) if !attacks => {
                // The rearguard keeps as far from the enemy as it may.
                let back = centre - rules.rearguard_depth.0;
                (
                    band(Role::Column, 0, back, Edge::North),
                    Some(band(Role::Rearguard, back, centre, Edge::South)),
                )
            }
            _ => (line, None),
        }
    }
}

impl Zone {
    /// The ends of the first rank, and how far the zone runs back from it.
    fn extent(&self) -> (i32, i32, i32) {
        let Rect { min, max } = self.area;
        match self.front {
            Edge::North | Edge::South => (min.x, max.x, max.y - min.y),
            Edge::East | Edge::West => (min.y, max.y, max.x - min.x),
        }
    }

    /// From one of its files to the next, and from one rank to the next.
    fn steps(&self, Point { x, y }: Point) -> (i32, i32) {
        if matches!(self.front, Edge::North | Edge::South) { (x, y) } else { (y, x) }
    }

    /// How many files and ranks it has room for.
    pub fn room(&self, spacing: Point) -> (i32, i32) {
        let ((start, end, depth), (to_file, to_rank)) = (self.extent(), self.steps(spacing));
        let places = |span: i32, step: i32| if span < 0 { 0 } else { span / step + 1 };
        (places(end - start, to_file), places(depth, to_rank))
    }

    /// Places for `count` units, from left to right, in as few ranks as may be or else in column.
    /// After those come all the zone's other places, for units that found no room.
    pub fn places(self, count: i32, spacing: Point) -> impl Iterator<Item = Point> {
        /// The depth of a march column, in units.
        const COLUMN: i32 = 4;

        let ((start, end, _), (most_files, most_ranks)) = (self.extent(), self.room(spacing));
        let (to_file, to_rank) = self.steps(spacing);
        let share_out = |among: i32| (count + among - 1) / among;
        let wanted = if self.role == Role::Column { COLUMN } else { 1 };
        let ranks = share_out(most_files).max(wanted).min(most_ranks);
        let files = share_out(ranks).clamp(1, most_files);
        let width = (files - 1) * to_file;
        let first = (self.middle - width / 2).clamp(start, end - width);
        // A column starts a rank back, behind the rearguard.
        let skipped = i32::from(self.role == Role::Column && ranks < most_ranks);

        let block = (0..files * ranks)
            .map(move |place| (first + place / ranks * to_file, skipped + place % ranks));
        let rest = (0..most_ranks)
            .flat_map(move |rank| (0..most_files).map(move |file| (start + file * to_file, rank)));
        let Rect { min, max } = self.area;
        block.chain(rest).map(move |(along, rank)| match (self.front, rank * to_rank) {
            (Edge::North, back) => Point { x: along, y: max.y - back },
            (Edge::South, back) => Point { x: along, y: min.y + back },
            (Edge::East, back) => Point { x: max.x - back, y: along },
            (Edge::West, back) => Point { x: min.x + back, y: along },
        })
    }
}
