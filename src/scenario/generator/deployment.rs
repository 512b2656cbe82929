//! How an army takes up its zones, and how far scatter then puts it out.

use super::approach::{Approach, Clash};
use super::events::Step;
use super::steps::Rolling;
use super::zones::{Frame, Role, Stance, Zone};
use crate::dice::{D6, Dice};
use crate::game::{Observer, Side};
use crate::scenario::{BrigadeId, Objective, UnitId};
use sandtable_ground::{Length, Point, Rect};

impl<D: Dice, O: Observer> Rolling<'_, D, O> {
    fn frame(&self, side: Side) -> Frame {
        Frame::new(&self.scenario.table, self.field.layout.edges[side])
    }

    fn has_room(&self, unit: UnitId, place: Point) -> bool {
        self.field.crowd(self.scenario, unit).has_room(place)
    }

    fn post(&mut self, unit: UnitId, place: Point) {
        self.field.layout.postings[unit].start = place;
        self.field.put(unit, place);
    }

    pub fn deploy(&mut self, stance: Stance) {
        let (side, scenario) = (stance.side, self.scenario);
        let (main, other) = stance.zones(&self.generator.rules, self.frame(side));
        let mut is_detached = vec![false; scenario.units.len()];
        if let Some(other) = other {
            self.detach(stance, &other, &mut is_detached);
            self.fill(side, other, |unit| is_detached[unit]);
        }
        let defends = matches!(stance.clash, Clash::Flank(attacker) | Clash::Frontal(attacker) if attacker != side);
        if defends {
            self.send_away_reserve(side, &main, &mut is_detached);
        }
        self.fill(side, main, |unit| !is_detached[unit]);

        if defends {
            let area = self.frame(side).area_on_table(&main.area);
            self.mark_key_ground(side, &main);
            scenario
                .army(side)
                .filter(|&unit| !is_detached[unit])
                .for_each(|unit| self.take_cover(side, unit, &area));
        }
    }

    /// The reserve will come on in the middle of the zone's back. The first unit is never in it.
    fn send_away_reserve(&mut self, side: Side, zone: &Zone, is_away: &mut [bool]) {
        let (scenario, rules) = (self.scenario, &self.generator.rules);
        let start = self.frame(side).on_table(Point { y: 0, ..zone.area.centre() });
        let mut wanted = rules.reserve_share.times_rounded_up(self.stands(scenario.army(side)));
        let first = scenario.army(side).find(|&unit| self.field.takes_part(unit));
        for unit in scenario.army(side).rev().take_while(|&unit| Some(unit) != first) {
            if wanted > 0 && self.field.takes_part(unit) {
                wanted -= self.stands([unit]);
                is_away[unit] = true;
                let posting = &mut self.field.layout.postings[unit];
                (posting.start, posting.arrives) = (start, rules.reserve_arrives as u16);
                posting.limbered = scenario.outfits[unit].is_gun;
            }
        }
    }

    /// Of those that take part.
    fn stands(&self, units: impl IntoIterator<Item = UnitId>) -> i64 {
        let present = units.into_iter().filter(|&unit| self.field.takes_part(unit));
        present.map(|unit| i64::from(self.scenario.outfits[unit].stands)).sum()
    }

    /// Picks whole brigades from that flank for a flank march, or the first units for a rearguard,
    /// until they have their share of the stands.
    fn detach(&self, Stance { side, approach, .. }: Stance, zone: &Zone, is_detached: &mut [bool]) {
        let (scenario, rules) = (self.scenario, &self.generator.rules);
        let share =
            if zone.role == Role::Flank { rules.flank_share } else { rules.rearguard_share };
        let mut wanted = share.times_rounded_up(self.stands(scenario.army(side)));
        let (files, ranks) = zone.room(self.generator.spacing);
        let mut room = files as usize * ranks as usize;

        let brigades = &scenario.brigades[scenario.brigades_of(side)];
        let parts = if zone.role == Role::Flank { usize::MAX } else { 1 };
        for position in 0..brigades.len() {
            let brigade = &brigades[if approach == Approach::Right {
                brigades.len() - 1 - position
            } else {
                position
            }];
            for part in brigade.units.chunks(parts) {
                if wanted > 0 && part.len() <= room {
                    part.iter().for_each(|&unit| is_detached[unit] = true);
                    wanted -= self.stands(part.iter().copied());
                    room -= part.len();
                }
            }
        }
    }

    /// Puts units in a zone from left to right, brigade by brigade.
    fn fill(&mut self, side: Side, zone: Zone, belongs: impl Fn(UnitId) -> bool) {
        let (scenario, frame) = (self.scenario, self.frame(side));
        let area = frame.area_on_table(&zone.area);
        self.announce(Step::Zone {
            side: scenario.named(side),
            role: zone.role,
            from: area.min,
            to: area.max,
        });

        let army =
            scenario.brigades[scenario.brigades_of(side)].iter().flat_map(|brigade| &brigade.units);
        let units = army.copied().filter(|&unit| belongs(unit));
        let count = units.clone().filter(|&unit| self.field.takes_part(unit)).count();
        let mut places =
            zone.places(count as i32, self.generator.spacing).map(|place| frame.on_table(place));
        for unit in units {
            if !self.field.takes_part(unit) {
                continue;
            }
            let place = places.find(|&place| self.has_room(unit, place));
            let posting = &mut self.field.layout.postings[unit];
            posting.limbered = zone.role == Role::Column && scenario.outfits[unit].is_gun;
            match place {
                Some(place) => self.post(unit, place),
                // Impassable ground has filled the zone, so it comes on wherever there is room.
                None => (posting.start, posting.arrives) = (area.centre(), 2),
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
            let plain = frame
                .on_table(stretch.nearest(Point { y: max.y - radius.0 / 2, ..stretch.centre() }));
            let (stretch, layout) = (frame.area_on_table(&stretch), &mut self.field.layout);
            let is_strong = |kind: usize| {
                let effects = scenario.kinds[kind].effects[defender];
                (effects.cover || effects.advantage) && effects.movement > 0.0
            };
            let strong = layout
                .terrain
                .iter()
                .filter(|piece| is_strong(piece.kind))
                .map(|piece| piece.area.centre());
            let near = strong.filter(|&at| stretch.contains(at) && at.is_within(radius * 2, plain));
            let at = near.min_by_key(|at| at.distance_squared(plain)).unwrap_or(plain);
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

    /// A defender shifts into cover that is close by and in its zone.
    fn take_cover(&mut self, side: Side, unit: UnitId, zone: &Rect) {
        let (here, ground) = (self.field.place(unit), self.field.ground(side));
        let shelters = ground.cover().map(|area| area.well_inside().nearest(here));
        let handy = shelters.filter(|&place| {
            place.is_within(self.generator.spacing * 2, here)
                && zone.contains(place)
                && self.has_room(unit, place)
        });
        if let Some(place) = handy.min_by_key(|place| place.distance_squared(here)) {
            self.post(unit, place);
        }
    }

    pub fn scatter(&mut self, brigade: BrigadeId) {
        let (scenario, rules) = (self.scenario, &self.generator.rules);
        let (brigade, frame) =
            (&scenario.brigades[brigade], self.frame(scenario.brigades[brigade].side));
        let (side, field) = (brigade.side, &*self.field);
        // A reserve is not there to be put out.
        let mut is_deployed = vec![false; scenario.units.len()];
        brigade.units.iter().for_each(|&unit| is_deployed[unit] = field.place(unit) != Point::AWAY);
        let places = brigade.units.iter().filter(|&&unit| is_deployed[unit]);
        let Some(block) =
            Rect::around(places.map(|&unit| frame.as_seen(field.layout.postings[unit].start)))
        else {
            return;
        };
        let roll = self.roll(side, D6);
        let steps = if roll > rules.scatter_stays { (self.roll(side, D6) + 1) / 2 } else { 0 };
        let distance = rules.scatter_step * steps;
        // It keeps its shape, and stops at the table's ends.
        let (way, x, y) = match roll - rules.scatter_stays {
            ..=0 => (None, 0, 0),
            1 => (Some("left"), -distance.0.min(block.min.x), 0),
            2 => (Some("right"), distance.0.min(frame.length - block.max.x), 0),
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
        });

        brigade.units.iter().for_each(|&unit| self.field.put(unit, Point::AWAY));
        for &unit in brigade.units.iter().filter(|&&unit| is_deployed[unit]) {
            let posting = &mut self.field.layout.postings[unit];
            let seen = frame.as_seen(posting.start);
            posting.start = frame.on_table(Point { x: seen.x + x, y: seen.y + y });
            posting.arrives = (i32::from(posting.arrives) + late).min(1000) as u16;
            let (wanted, is_punctual) = (posting.start, posting.arrives == 1);
            match self.field.crowd(self.scenario, unit).nearest_room(wanted) {
                _ if !is_punctual => {}
                Some(place) => self.post(unit, place),
                None => self.field.layout.postings[unit].arrives = 2,
            }
        }
    }
}
