//! How an army takes up its zones, and how far scatter then puts it out.

use super::approach::{Approach, Clash};
use super::events::Step;
use super::frame::{CELL, Frame};
use super::steps::Rolling;
use super::zones::{Role, Stance, Zone};
use crate::dice::{D6, Dice};
use crate::game::{Observer, Side};
use crate::input::Decimal;
use crate::scenario::{BrigadeId, Objective, UnitId};
use sandtable_ground::{Length, Point, Rect};

impl<D: Dice, O: Observer> Rolling<'_, D, O> {
    fn frame(&self, side: Side) -> Frame {
        Frame::new(self.scenario, self.field.layout.edges[side])
    }

    /// Those that take part, from left to right.
    fn army(&self, side: Side) -> Vec<UnitId> {
        self.order[side].iter().flat_map(|own| own.1.iter().copied()).collect()
    }

    /// Its place with its middle `at` a point or a cell, if it has room there.
    fn room_at(&self, unit: UnitId, at: Point) -> Option<Point> {
        let place = self.field.standing(self.scenario, unit, at);
        self.field.has_room(self.scenario, unit, place).then_some(place)
    }

    fn post(&mut self, unit: UnitId, place: Point) {
        self.field.layout.postings[unit].start = place;
        self.field.put(unit, place);
    }

    /// A fixed scenario on a grid must give it a place that it can enter, so a rolled scenario must too.
    fn delay(&mut self, unit: UnitId, wanted: Point, turn: i32) {
        let room =
            self.scenario.grid.and_then(|_| self.field.nearest_room(self.scenario, unit, wanted));
        let posting = &mut self.field.layout.postings[unit];
        (posting.start, posting.arrives) = (room.unwrap_or(wanted), turn.min(1000) as u16);
    }

    fn limber(&mut self, unit: UnitId) {
        self.field.layout.postings[unit].limbered =
            self.generator.has.limbers && self.scenario.outfits[unit].is_gun;
    }

    pub fn deploy(&mut self, stance: Stance) {
        let side = stance.side;
        let (main, other) = stance.zones(&self.generator.rules, self.frame(side));
        let mut units = self.army(side);
        if let Some(other) = other {
            let picked = self.detach(stance, &other);
            let detached = Vec::from_iter(units.extract_if(.., |unit| picked.contains(unit)));
            self.fill(side, other, &detached);
        }
        let defends = matches!(stance.clash, Clash::Flank(attacker) | Clash::Frontal(attacker) if attacker != side);
        if defends {
            self.send_away_reserve(side, &main, &mut units);
        }
        self.fill(side, main, &units);

        if defends {
            self.mark_key_ground(side, &main);
            units.into_iter().for_each(|unit| self.take_cover(side, unit, &main.area));
        }
    }

    /// The reserve will come on in the middle of the zone's back. Some unit is always left.
    fn send_away_reserve(&mut self, side: Side, zone: &Zone, units: &mut Vec<UnitId>) {
        let rules = &self.generator.rules;
        let start = self.frame(side).on_table(Point { y: 0, ..zone.area.centre() });
        let mut wanted = rules.reserve_share.times_rounded_up(self.stands(units));
        for unit in self.in_order_of_call(units.iter().rev(), rules.reserve_share) {
            if wanted > 0 && units.len() > 1 {
                units.retain(|&own| own != unit);
                wanted -= self.stands(&[unit]);
                self.delay(unit, start, rules.reserve_arrives);
                self.limber(unit);
            }
        }
    }

    /// For a part of an army: its `share` of the guns, to the nearest; then the other units; and then
    /// the rest of the guns. A battery is one stand, so by stands alone its going would be left to luck.
    fn in_order_of_call<'u>(
        &self,
        units: impl Iterator<Item = &'u UnitId>,
        share: Decimal,
    ) -> Vec<UnitId> {
        let (guns, others): (Vec<UnitId>, Vec<_>) =
            units.partition(|&&unit| self.scenario.outfits[unit].is_gun);
        let (first, last) = guns.split_at((share.to_f64() * guns.len() as f64).round() as usize);
        [first, &others, last].concat()
    }

    fn stands(&self, units: &[UnitId]) -> i64 {
        units.iter().map(|&unit| i64::from(self.scenario.outfits[unit].stands)).sum()
    }

    /// Picks whole brigades from that flank for a flank march, or units from the left for a
    /// rearguard, until they have their share of the stands.
    fn detach(&self, Stance { side, approach, .. }: Stance, zone: &Zone) -> Vec<UnitId> {
        let rules = &self.generator.rules;
        let army = self.army(side);
        let singly = self.in_order_of_call(army.iter(), rules.rearguard_share);
        let (share, mut parts): (_, Vec<_>) = match zone.role {
            Role::Flank => {
                (rules.flank_share, self.order[side].iter().map(|own| &own.1[..]).collect())
            }
            _ => (rules.rearguard_share, singly.chunks(1).collect()),
        };
        if approach == Approach::Right {
            parts.reverse();
        }
        let mut wanted = share.times_rounded_up(self.stands(&army));
        let (files, ranks) = zone.room(self.generator.spacing);
        let mut detached = Vec::new();
        for part in parts {
            if wanted > 0 && detached.len() + part.len() <= files as usize * ranks as usize {
                detached.extend(part);
                wanted -= self.stands(part);
            }
        }
        detached
    }

    /// Puts units in a zone from left to right.
    fn fill(&mut self, side: Side, zone: Zone, units: &[UnitId]) {
        let (scenario, frame) = (self.scenario, self.frame(side));
        let ends = [zone.area.min, zone.area.max].map(|own| frame.on_table(own));
        let Rect { min: from, max: to } =
            Rect::spanning(scenario.place(ends[0]), scenario.place(ends[1]));
        let corners = scenario.zone_corners(&Rect::spanning(ends[0], ends[1]));
        self.announce(Step::Zone {
            side: scenario.named(side),
            role: zone.role,
            from,
            to,
            corners,
        });

        let mut places = zone.places(units.len() as i32, self.generator.spacing);
        for &unit in units {
            if zone.role == Role::Column {
                self.limber(unit);
            }
            match places.find_map(|place| self.room_at(unit, frame.on_table(place))) {
                Some(place) => self.post(unit, place),
                // Impassable ground has filled the zone, so it comes on wherever there is room.
                None => self.delay(unit, frame.on_table(zone.area.centre()), 2),
            }
        }
    }

    /// Spreads the objectives along the front of the zone, each on terrain if any is near.
    fn mark_key_ground(&mut self, defender: Side, zone: &Zone) {
        let (rules, frame, scenario) = (&self.generator.rules, self.frame(defender), self.scenario);
        let (Rect { min, max }, radius) = (zone.area, rules.objective_radius);
        let boundary = |stretches: i32| min.x + (max.x - min.x) * stretches / rules.objectives;
        for number in 0..rules.objectives {
            let stretch = Rect {
                min: Point { x: boundary(number), ..min },
                max: Point { x: boundary(number + 1), ..max },
            };
            let plain = stretch.nearest(Point { y: max.y - radius.0 / 2, ..stretch.centre() });
            let layout = &mut self.field.layout;
            let is_strong = |kind: usize| {
                let effects = scenario.kinds[kind].effects[defender];
                (effects.cover || effects.advantage) && effects.movement > 0.0
            };
            let strong = layout
                .terrain
                .iter()
                .filter(|piece| is_strong(piece.kind))
                .map(|piece| frame.as_seen(piece.area.centre()));
            let near = strong.filter(|&at| stretch.contains(at) && at.is_within(radius * 2, plain));
            let at =
                frame.on_table(near.min_by_key(|at| at.distance_squared(plain)).unwrap_or(plain));
            let value = rules.objective_value as u32;
            layout.objectives.push(Objective {
                at,
                radius,
                value,
                owner: Some(defender),
                wins_for: None,
            });
        }
    }

    /// A defender shifts into cover that is close by and in its zone. A line of squares keeps its place.
    fn take_cover(&mut self, side: Side, unit: UnitId, zone: &Rect) {
        let (here, ground, frame) =
            (self.field.place(unit), self.field.ground(side), self.frame(side));
        let reach = Length(2 * self.generator.spacing.y);
        let shelters: Vec<_> = match self.scenario.grid {
            _ if here == Point::AWAY || self.scenario.outfits[unit].line > 1 => return,
            Some(grid) => {
                let near = grid.whole().within(reach.0 / CELL, grid.block(here));
                near.squares().map(|own| grid.place(own.into())).collect()
            }
            None => ground.cover().map(|area| area.well_inside().nearest(here)).collect(),
        };
        let handy = shelters.into_iter().filter(|&place| {
            frame.as_seen(place).is_within(reach, frame.as_seen(here))
                && zone.contains(frame.as_seen(place))
                && ground.gives_cover(place)
                && self.room_at(unit, place).is_some()
        });
        if let Some(place) = handy.min_by_key(|place| place.distance_squared(here)) {
            self.post(unit, place);
        }
    }

    pub fn scatter(&mut self, brigade: BrigadeId, units: &[UnitId]) {
        let (scenario, rules) = (self.scenario, &self.generator.rules);
        let brigade = &scenario.brigades[brigade];
        let (side, frame) = (brigade.side, self.frame(brigade.side));
        // A reserve is not there to be put out.
        let deployed = units.iter().map(|&unit| (unit, self.field.place(unit)));
        let deployed = deployed.filter(|own| own.1 != Point::AWAY);
        let deployed = Vec::from_iter(deployed.map(|(unit, place)| (unit, frame.as_seen(place))));
        let Some(block) = Rect::around(deployed.iter().map(|own| own.1)) else { return };
        let roll = self.roll(side, D6);
        let steps = if roll > rules.scatter_stays { (self.roll(side, D6) + 1) / 2 } else { 0 };
        let distance = rules.scatter_step * steps;
        // It keeps its shape, and stops at the table's ends.
        let (way, x, y) = match roll - rules.scatter_stays {
            ..=0 => (None, 0, 0),
            1 => (Some("left"), -distance.0.min(block.min.x - frame.margin).max(0), 0),
            2 => {
                (Some("right"), distance.0.min(frame.length - frame.margin - block.max.x).max(0), 0)
            }
            _ => (Some("back"), 0, -distance.0.min(block.min.y)),
        };
        let past_its_edge = if way == Some("back") { distance.0 + y } else { 0 };
        let late = (past_its_edge + rules.late_for_each.0 - 1) / rules.late_for_each.0;
        let moved = if way == Some("back") { distance } else { Length(x.abs()) };
        self.announce(Step::Scatter {
            side: scenario.named(side),
            brigade: &brigade.name,
            roll,
            way,
            distance: moved,
            late,
            is_in_cells: scenario.grid.is_some(),
        });

        deployed.iter().for_each(|own| self.field.put(own.0, Point::AWAY));
        for (unit, seen) in deployed {
            let wanted = frame.on_table(Point { x: seen.x + x, y: seen.y + y });
            match self.field.nearest_room(scenario, unit, wanted).filter(|_| late == 0) {
                Some(place) => self.post(unit, place),
                None => self.delay(unit, wanted, 1 + late.max(1)),
            }
        }
    }
}
