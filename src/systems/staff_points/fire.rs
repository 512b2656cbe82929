//! Volleys, and pass-through fire.

use super::battle::Battle;
use super::events::Event;
use super::rules::Fire;
use super::view::Price;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::Observer;
use crate::open_table::Unit;
use sandtable_ground::{Point, Ray};

impl Fire {
    #[inline]
    pub fn per_man(&self, rapid: bool) -> i32 {
        if rapid { self.rapid } else { self.regular }
    }

    /// What is added to a volley's d100.
    #[inline]
    pub fn modifier(&self, men: i32, rapid: bool, in_cover: bool) -> i32 {
        men * self.per_man(rapid) + if in_cover { self.cover } else { 0 }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// A volley at `target`, which is at `at`.
    #[inline(always)]
    pub fn volley(
        &mut self,
        unit: &Unit,
        target: &Unit,
        at: Point,
        rapid: bool,
        price: Price,
        purpose: Purpose,
    ) {
        let rules = &self.game.rules(unit.side).fire;
        let men = self.state.troops[unit.id].figures * self.game.profile(unit.id).men_per_figure;
        let in_cover = rules.cover != 0 && self.state.field.ground(unit.side).gives_cover(at);

        let roll = self.dice.for_unit(purpose, unit.side.into(), unit.id).roll(D100);
        let total = roll + rules.modifier(men, rapid, in_cover);
        let hits = rules.table.look_up(total).0;
        let hits_if_plain = if rapid {
            rules.table.look_up(roll + rules.modifier(men, false, in_cover)).0
        } else {
            hits
        };

        self.state.field.status[unit.id].has_acted = true;
        self.announce(Event::Volley {
            unit,
            target,
            from: self.state.field.place(unit.id),
            at,
            rapid,
            roll,
            men,
            per_man: rules.per_man(rapid),
            cover: if in_cover { rules.cover } else { 0 },
            total,
            hits,
            price,
            hits_if_plain,
        });
        self.take_hits(target, hits);
    }

    /// Lets enemies fire at a unit that has just moved. It has moved past one if it was nearest to
    /// it part-way along, and that nearest point is where range, sight and cover are judged.
    #[cold]
    pub fn pass_through_fire(&mut self, mover: &Unit, from: Point, to: Point) {
        let (game, side) = (self.game, mover.side.enemy());
        let rules = &game.rules(side).fire;

        let path = Ray::between(from, to);
        for unit in &game.scenario.units[game.scenario.army(side)] {
            let (along, _) = path.locate(self.state.field.place(unit.id));
            let is_passed = along >= 1.0 && along <= path.length - 1.0;
            let has_a_try =
                i32::from(self.state.troops[unit.id].reactions) < rules.pass_through_tries;
            if !(is_passed && has_a_try && self.state.field.is_on_table(mover.id)) {
                continue;
            }
            let nearest = path.at(along);
            if !self.view(side).can_react_at(unit.id, nearest) {
                continue;
            }
            let level = self.state.sheets[unit.id].level;
            let roll = self.dice.for_unit(Purpose::Reaction, side.into(), unit.id).roll(D100);
            let passed = roll <= level;
            self.state.troops[unit.id].reactions +=
                u8::from(passed || rules.pass_through_failures_count);
            self.announce(Event::Reaction { unit, target: mover, roll, level, passed });
            if passed {
                self.volley(unit, mover, nearest, false, Price::Free, Purpose::Reaction);
            }
        }
    }
}
