//! Who goes where: the scenario's orders first, then keepers for the objectives.

use crate::engine::Side;
use crate::open_table::{Board, Objective, Order, Place, Scenario, UnitId};
use sandtable_ground::{Handicaps, Length, Slots};

#[derive(Clone, Copy, Debug, Default)]
pub struct Duty {
    /// The objective that the unit has been sent to stand on.
    pub keeps: Option<u8>,
    /// The piece of terrain that its orders send it to.
    pub post: Option<u8>,
    /// The first turn in which both the scenario and its strategy let it advance.
    pub advances_from: u16,
    /// It was told to, so the player cannot let it off.
    pub is_ordered: bool,
    /// The objective that the look-ahead has sent it to, which comes before all else.
    sent_to: Option<u8>,
    /// It has reached the place that it was ordered to take.
    has_arrived: bool,
}

#[derive(Clone, Debug)]
pub struct Duties {
    side: Side,
    pub by_unit: Slots<Duty>,
    /// Whether the side led on points when these were given out.
    pub is_ahead: bool,
    /// Its guns, and its units that have orders or must wait.
    special: Vec<UnitId>,
    /// How many units the look-ahead has sent.
    sent: usize,
    /// By objective: how many units have been sent to it.
    keepers: Vec<i32>,
    unavailable: Handicaps,
    /// For an objective with an enemy within `threat` of its rim.
    most_keepers: i32,
    threat: Length,
}

impl Duties {
    /// `advance_from` is the first turn in which the strategy lets a unit advance.
    pub fn new(
        scenario: &Scenario,
        side: Side,
        (most_keepers, threat): (i32, Length),
        advance_from: impl Fn(UnitId) -> i32,
    ) -> Self {
        let mut by_unit = Slots::<Duty>::default();
        for unit in scenario.army(side) {
            by_unit[unit].advances_from =
                scenario.layout.postings[unit].wait_until.max(advance_from(unit) as u16);
        }
        let is_special = |&unit: &UnitId| {
            scenario.outfits[unit].is_gun
                || by_unit[unit].advances_from > 1
                || scenario.units[unit].order.is_some()
        };
        Self {
            side,
            special: scenario.army(side).filter(is_special).collect(),
            by_unit,
            is_ahead: false,
            sent: 0,
            keepers: vec![0; scenario.objective_names.len()],
            unavailable: Handicaps::new(scenario.army(side)),
            most_keepers,
            threat,
        }
    }

    /// Remembers what `original` does of which orders have been carried out, or else nothing.
    pub fn take_over(&mut self, original: Option<&Self>) {
        for &unit in &self.special {
            self.by_unit[unit].has_arrived =
                original.is_some_and(|original| original.by_unit[unit].has_arrived);
        }
    }

    pub fn send(&mut self, unit: UnitId, objective: Option<u8>) {
        let before = std::mem::replace(&mut self.by_unit[unit].sent_to, objective);
        self.sent = self.sent + usize::from(objective.is_some()) - usize::from(before.is_some());
    }

    #[inline(always)]
    pub fn is_threatened(&self, board: Board<'_>, objective: &Objective) -> bool {
        board
            .field
            .formation(self.side.enemy())
            .any_near(objective.at, objective.radius + self.threat)
    }

    #[inline(never)]
    pub fn revise(&mut self, board: Board<'_>, is_steady: impl Fn(UnitId) -> bool) {
        self.is_ahead = board.lead(self.side) > 0;
        self.unavailable.clear();
        self.keepers.fill(0);
        self.by_unit[board.scenario.army(self.side)].iter_mut().for_each(|duty| duty.keeps = None);
        self.follow_orders(board, &is_steady);
        if self.sent > 0 {
            self.allow_for_those_sent(board);
        }

        // Each objective gets the nearest free unit, and then more if the enemy is near it.
        for wanted in 1..self.most_keepers + 1 {
            for (position, objective) in board.field.objectives().iter().enumerate() {
                if self.keepers[position] >= wanted
                    || !objective.is_worth_keeping()
                    || (wanted > 1 && !self.is_threatened(board, objective))
                {
                    continue;
                }
                while let Some(unit) =
                    board.field.formation(self.side).nearest(objective.at, &self.unavailable)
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

    #[cold]
    fn allow_for_those_sent(&mut self, board: Board<'_>) {
        for unit in board.units(self.side) {
            if let Some(objective) = self.by_unit[unit].sent_to {
                self.by_unit[unit].keeps = Some(objective);
                self.keepers[usize::from(objective)] += 1;
                self.unavailable.exclude(unit);
            }
        }
    }

    #[inline]
    fn follow_orders(&mut self, board: Board<'_>, is_steady: impl Fn(UnitId) -> bool) {
        let field = board.field;
        for &unit in self.special.iter().filter(|&&unit| field.is_on_table(unit)) {
            let duty = &mut self.by_unit[unit];
            let goal = board.scenario.units[unit].order.and_then(|order| match order {
                Order::Hold(place) => Some(place),
                Order::Take(place) => {
                    duty.has_arrived |= match place {
                        Place::Objective(objective) => {
                            field.objectives()[objective].owner == Some(self.side)
                        }
                        Place::Terrain(terrain) => {
                            field.layout.terrain[terrain].area.contains(field.place(unit))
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
            let has_better_uses = board.outfit(unit).is_gun && field.on_table(self.side) > 1;
            if goal.is_some() || has_better_uses || field.turn < duty.advances_from {
                self.unavailable.exclude(unit);
            }
        }
    }
}
