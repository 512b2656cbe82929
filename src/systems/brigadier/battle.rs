//! A battle in play, and how a unit or its brigadier takes a loss.

use super::events::{Event, Use};
use super::game::Variant;
use super::players::Commander;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{self, Loss, Observer, Side};
use crate::open_table::{BrigadeId, Command, Umpire, Unit};

pub type Battle<'a, D, O> = engine::Battle<'a, Variant, D, O>;

impl<'a, D: Dice, O: Observer> Battle<'a, D, O> {
    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(self.game, self.state, side)
    }

    #[inline(always)]
    pub fn umpire(&mut self) -> Umpire<'_, O> {
        Umpire {
            scenario: &self.game.scenario,
            field: &mut self.state.field,
            observer: self.observer,
        }
    }

    #[inline(always)]
    pub fn brigade(&self, brigade: BrigadeId) -> Command<'a> {
        self.game.scenario.command(brigade)
    }

    /// The owner says how much of the loss the brigadier takes, and the rest is crossed off the
    /// roster. A unit with no circles left is removed.
    #[inline]
    pub fn take_loss(&mut self, unit: &Unit, loss: i32, owner: &mut impl Commander) {
        if loss == 0 {
            return;
        }
        let rules = &self.game.rules[unit.side];
        let (each, mut crossed) = (rules.brigadier.circles_a_point, loss);
        if rules.brigadier.absorbs && self.state.factors[unit.brigade] > 0 {
            let wanted = owner.absorbs(self.view(unit.side), unit.id, loss);
            let points =
                wanted.clamp(0, self.state.factors[unit.brigade]).min((loss + each - 1) / each);
            crossed -= (points * each).min(loss);
            self.cross_off_factor(unit, Use::Absorbed, points, loss - crossed);
        }
        self.state.troops[unit.id].wounds += loss;
        if crossed > 0 {
            self.cross_out(unit, crossed);
        }
    }

    #[inline]
    fn cross_out(&mut self, unit: &Unit, crossed: i32) {
        let (game, sheet, rules) =
            (self.game, self.state.sheets[unit.id], &self.game.rules[unit.side]);
        let (roster, circles) = (usize::from(sheet.roster), (sheet.circles - crossed).max(0));
        self.state.write_sheet(game, unit.id, roster, circles);
        if rules.roster.stand_removal {
            let in_all = game.rosters[roster].circles();
            let stands = &mut self.state.troops[unit.id].stands;
            // A roster that an expert has only guessed at may call for more stands than are left.
            let lost = (*stands - (rules.stands * circles + in_all - 1) / in_all).max(0);
            *stands -= lost;
            self.umpire().lose_stands(unit, lost);
        }
        let (factor, stands) =
            (self.state.sheets[unit.id].factor, self.state.troops[unit.id].stands);
        self.announce(Event::Crossed { unit, crossed, circles, factor, stands });
        if circles == 0 {
            self.umpire().remove(unit, Loss::Destroyed);
        }
    }

    /// Spends BF on a unit, for so many circles `saved`. A brigadier with none left is lost.
    #[inline]
    pub fn cross_off_factor(&mut self, unit: &Unit, item: Use, points: i32, saved: i32) {
        if points == 0 {
            return;
        }
        self.state.factors[unit.brigade] -= points;
        let (brigade, left) = (self.brigade(unit.brigade), self.state.factors[unit.brigade]);
        self.announce(Event::Spent { brigade, unit, item, points, saved, left });
        if left == 0 {
            let enemy = unit.side.enemy();
            self.state.leaders[unit.brigade].is_lost = true;
            self.state.field.scored[enemy] +=
                self.game.rules[enemy].brigadier.victory_points as u32;
            self.announce(Event::BrigadierLost {
                brigade,
                marker: self.game.scenario.units.len() + unit.brigade,
            });
        }
    }
}
