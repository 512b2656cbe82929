//! Who goes where: the scenario's orders first, then keepers for the objectives.

use super::Doctrine;
use super::landmarks::Landmarks;
use crate::ground::{Handicaps, Slots};
use crate::open_table::{Objective, Order, Place, UnitId};
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::players::{Errand, Strategy};
use crate::systems::staff_points::view::View;

#[derive(Clone, Copy, Debug, Default)]
pub struct Duty {
    /// The objective that the unit has been sent to stand on.
    pub keeps: Option<u8>,
    /// The piece of terrain that its orders send it to.
    pub post: Option<u8>,
    /// What the look-ahead has told it to do, which comes before all else.
    pub errand: Option<Errand>,
    /// The first turn in which both the scenario and its strategy let it advance.
    pub advances_from: u16,
    /// It was told to, so the player cannot let it off.
    pub is_ordered: bool,
    /// It has reached the place that it was ordered to take.
    has_arrived: bool,
}

#[derive(Clone, Debug)]
pub struct Duties {
    pub by_unit: Slots<Duty>,
    /// Whether the side led on points when these were given out.
    pub is_ahead: bool,
    /// Its guns, and its units that have orders or must wait.
    special: Vec<UnitId>,
    /// How many units have an errand.
    errands: usize,
    /// By objective: how many units have been sent to it.
    keepers: Vec<i32>,
    unavailable: Handicaps,
}

impl Duties {
    pub fn new(army: &Army, strategy: &Strategy) -> Self {
        let mut by_unit = Slots::<Duty>::default();
        for (unit, brief) in strategy.by_unit() {
            by_unit[unit].advances_from =
                army.profiles[unit].wait_until.max(brief.style.advance_from as u16);
        }
        let is_special = |&unit: &UnitId| {
            army.profiles[unit].is_gun
                || by_unit[unit].advances_from > 1
                || army.scenario.units[unit].order.is_some()
        };
        Self {
            special: army.friends.clone().filter(is_special).collect(),
            by_unit,
            is_ahead: false,
            errands: 0,
            keepers: vec![0; army.scenario.objectives.len()],
            unavailable: Handicaps::new(army.friends.clone()),
        }
    }

    pub fn forget(&mut self) {
        self.special.iter().for_each(|&unit| self.by_unit[unit].has_arrived = false);
    }

    pub fn recall(&mut self, original: &Self) {
        for &unit in &self.special {
            self.by_unit[unit].has_arrived = original.by_unit[unit].has_arrived;
        }
    }

    pub fn send(&mut self, unit: UnitId, errand: Option<Errand>) {
        let before = std::mem::replace(&mut self.by_unit[unit].errand, errand);
        self.errands = self.errands + usize::from(errand.is_some()) - usize::from(before.is_some());
    }

    #[inline(never)]
    pub fn revise(
        &mut self,
        view: View<'_>,
        doctrine: &Doctrine,
        landmarks: &Landmarks,
        is_steady: impl Fn(UnitId) -> bool,
    ) {
        self.is_ahead = view.lead() > 0;
        self.unavailable.clear();
        self.keepers.fill(0);
        self.by_unit[view.friends.clone()].iter_mut().for_each(|duty| duty.keeps = None);
        self.follow_orders(view, &is_steady);
        if self.errands > 0 {
            self.allow_for_errands(view);
        }

        // Each objective gets the nearest free unit, and then more if the enemy is near it.
        for wanted in 1..doctrine.keepers + 1 {
            for (position, objective) in view.scenario.objectives.iter().enumerate() {
                if self.keepers[position] >= wanted
                    || !is_worth_keeping(objective)
                    || (wanted > 1 && !landmarks.is_threatened(view, objective))
                {
                    continue;
                }
                while let Some(unit) =
                    view.field().formation(view.side).nearest(objective.at, &self.unavailable)
                {
                    self.unavailable.exclude(unit);
                    if is_steady(unit) {
                        self.by_unit[unit].keeps = Some(position as u8);
                        self.keepers[position] += 1;
                        break;
                    }
                }
            }
        }
    }

    /// A unit that has been sent to an objective is one of its keepers.
    #[cold]
    fn allow_for_errands(&mut self, view: View<'_>) {
        for unit in view.friends.clone().filter(|&unit| view.field().is_on_table(unit)) {
            if let Some(Errand::Seize(objective) | Errand::Approach(objective)) =
                self.by_unit[unit].errand
            {
                self.by_unit[unit].keeps = Some(objective);
                self.keepers[usize::from(objective)] += 1;
                self.unavailable.exclude(unit);
            }
        }
    }

    #[inline]
    fn follow_orders(&mut self, view: View<'_>, is_steady: impl Fn(UnitId) -> bool) {
        for &unit in self.special.iter().filter(|&&unit| view.field().is_on_table(unit)) {
            let (duty, profile) = (&mut self.by_unit[unit], &view.profiles[unit]);
            let goal = view.unit(unit).order.and_then(|order| match order {
                Order::Hold(place) => Some(place),
                Order::Take(place) => {
                    duty.has_arrived |= match place {
                        Place::Objective(objective) => {
                            view.field().owners()[objective] == Some(view.side)
                        }
                        Place::Terrain(terrain) => {
                            view.scenario.terrain[terrain].area.contains(view.place(unit))
                        }
                    };
                    (!duty.has_arrived).then_some(place)
                }
            });
            (duty.is_ordered, duty.post) = (goal.is_some(), None);
            match goal {
                Some(Place::Terrain(terrain)) => duty.post = Some(terrain as u8),
                Some(Place::Objective(objective)) if is_steady(unit) => {
                    duty.keeps = Some(objective as u8);
                    self.keepers[objective] += 1;
                }
                _ => {}
            }
            let has_better_uses = profile.is_gun && view.field().on_table(view.side) > 1;
            if goal.is_some() || has_better_uses || view.turn() < duty.advances_from {
                self.unavailable.exclude(unit);
            }
        }
    }
}

#[inline]
pub fn is_worth_keeping(objective: &Objective) -> bool {
    objective.value > 0 || objective.wins_for.is_some()
}
