//! What an expert makes of the table, in victory points.

use crate::engine::{Outcome, Side, squashed};
use crate::open_table::{Board, Ending, Objective, Scenario, UnitId};

impl Scenario {
    /// What the enemy scores for destroying a unit.
    pub fn points_for(&self, unit: UnitId) -> f32 {
        let value = self.victory[self.side_of(unit).enemy()].stand_value(self.units[unit].arm);
        value as f32 * self.outfits[unit].stands as f32
    }
}

/// The lead at which a battle feels half won: a twelfth of all the points on the table.
pub fn clear_lead(scenario: &Scenario) -> f32 {
    let worth = |side| scenario.army(side).map(|unit| scenario.points_for(unit)).sum::<f32>();
    let objectives: u32 = scenario.layout.objectives.iter().map(|objective| objective.value).sum();
    ((worth(Side::Second) + worth(Side::First) + objectives as f32) / 12.0).max(1.0)
}

/// How good an ending is for `side`, from -1 to 1, where a lead of `worth_a_half` is half a win.
pub fn worth(outcome: &Outcome, side: Side, worth_a_half: f32) -> f32 {
    /// A win on the tie-break, as a share of `worth_a_half`.
    const NARROWEST: f32 = 0.5;

    let sign = outcome.sign(side);
    match Ending::ALL[usize::from(outcome.reason)] {
        Ending::Tactical => squashed(
            outcome.points[side] as f32 - outcome.points[side.enemy()] as f32,
            worth_a_half,
        ),
        Ending::TieBreak => squashed(sign * NARROWEST, 1.0),
        _ => sign,
    }
}

impl Board<'_> {
    /// The victory points that ride on a unit's keeping its place. Each other unit on the objective
    /// makes that less, and so does each of the `moves_left` in which it could be put right.
    #[inline(always)]
    pub fn stake_in(self, unit: UnitId, moves_left: f32) -> f32 {
        self.objective_under(unit).map_or(0.0, |objective| {
            self.share_of(objective, self.scenario.side_of(unit), moves_left)
        })
    }

    /// Visits each of a side's units that has any stake, with that stake.
    #[inline(always)]
    pub fn each_stake(self, side: Side, moves_left: f32, mut visit: impl FnMut(UnitId, f32)) {
        for objective in self.field.objectives() {
            let mut stake = None;
            self.field.formation(side).each_near(objective.at, objective.radius, |unit| {
                visit(
                    unit,
                    *stake.get_or_insert_with(|| self.share_of(objective, side, moves_left)),
                )
            });
        }
    }

    #[inline(never)]
    fn share_of(self, objective: &Objective, side: Side, moves_left: f32) -> f32 {
        let holders = self.field.formation(side).count_near(objective.at, objective.radius) as f32;
        let value = match objective.wins_for {
            Some(_) => self.scenario.army(side).map(|unit| self.scenario.points_for(unit)).sum(),
            None => objective.value as f32,
        };
        value / (holders * holders * (1.0 + moves_left))
    }

    /// The lead that the objectives look likely to give `side`, where `time` runs from 0 with no
    /// moves left towards 1.
    pub fn likely_objectives(self, side: Side, time: f32, clear_lead: f32) -> f32 {
        // The chance that a unit ends on an objective, if it is on it now, and if it is at the rim.
        const STAYS: f32 = 0.75;
        const ARRIVES: f32 = 0.4;

        let mut lead = 0.0;
        for objective in self.field.objectives() {
            let presence = |side| {
                let absence = |unit| {
                    let beyond =
                        (self.place(unit).distance(objective.at) - objective.radius).0.max(0);
                    let moves = beyond as f32 / self.allowance(unit).0.max(1) as f32;
                    1.0 - if beyond == 0 {
                        STAYS
                    } else {
                        ARRIVES * time.sqrt() / (1.0 + moves * moves)
                    }
                };
                1.0 - self.units(side).map(absence).product::<f32>()
            };
            let (ours, theirs) = (presence(side), presence(side.enemy()));
            let owner = objective.owner.map_or(0.0, |owner| if owner == side { 1.0 } else { -1.0 });
            let stays_put = ours * theirs + (1.0 - ours) * (1.0 - theirs);
            let decisive = if objective.wins_for.is_some() { 2.0 * clear_lead } else { 0.0 };
            lead += (objective.value as f32 + decisive)
                * (ours - theirs + owner * stays_put)
                * (1.0 - time);
        }
        lead
    }

    /// What a retreat adds to `side`'s lead: more the more stands the retiring side can spare, and
    /// the nearer they are to getting away.
    pub fn likely_escape(self, side: Side, clear_lead: f32) -> f32 {
        let Some(retreat) = self.field.layout.retreat else { return 0.0 };
        let spare = self.spare_stands(retreat.side);
        if spare < 0 {
            return 0.0;
        }
        let to_go = |unit| {
            let moves = self.place(unit).distance(self.home(unit)).0 as f32
                / self.allowance(unit).0.max(1) as f32;
            self.status(unit).stands as f32 * (1.0 + moves.min(8.0))
        };
        let stands = (spare + self.field.to_save).max(1) as f32;
        let moves = self.units(retreat.side).map(to_go).sum::<f32>() / stands;
        let lead = clear_lead * (1.0 + 8.0 * spare as f32 / stands) * 4.0 / (4.0 + moves);
        if retreat.side == side { lead } else { -lead }
    }
}
