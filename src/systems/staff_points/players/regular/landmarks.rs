//! What the player notices about the table before the battle starts.

use crate::ground::{Length, Point, Rect, Slots};
use crate::open_table::Objective;
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::view::View;

#[derive(Clone, Debug)]
pub struct Landmarks {
    /// The furthest that the enemy fires, guns apart.
    pub enemy_musketry: Length,
    /// Terrain that is worth standing in under the rules in force.
    pub shelters: Vec<Rect>,
    /// By objective: a spot on it that gives the advantage in melee.
    pub strongpoints: Vec<Option<Point>>,
    /// By unit: the furthest that it could charge, over the best going.
    pub charge_reach: Slots<Length>,
}

impl Landmarks {
    pub fn new(army: &Army) -> Self {
        let Army { scenario, ground, enemy_rules, profiles, .. } = army;
        let strongpoint = |objective: &Objective| {
            let mut spots =
                ground.advantage().iter().map(|area| well_inside(area).nearest(objective.at));
            spots.find(|spot| spot.is_within(objective.radius, objective.at))
        };
        let charge_reach = |unit: usize| {
            if profiles[unit].charges {
                ground.furthest(profiles[unit].movement)
            } else {
                Length::ZERO
            }
        };
        let cover = if army.lore.cover_saving > 0.0 { ground.cover() } else { &[] };
        Self {
            enemy_musketry: enemy_rules.infantry.range.max(enemy_rules.cavalry.range),
            shelters: cover.iter().chain(ground.advantage()).map(well_inside).collect(),
            strongpoints: scenario.objectives.iter().map(strongpoint).collect(),
            charge_reach: (0..scenario.units.len()).map(charge_reach).collect(),
        }
    }

    /// Whether an enemy is within a musket shot of the objective's rim.
    #[inline(always)]
    pub fn is_threatened(&self, view: View<'_>, objective: &Objective) -> bool {
        view.enemy_formation().any_near(objective.at, objective.radius + self.enemy_musketry)
    }
}

/// `area`, a tenth of an inch smaller all round, so that rounding cannot leave a unit outside it.
pub fn well_inside(area: &Rect) -> Rect {
    const MARGIN: i32 = 10;

    let centre = area.centre();
    Rect {
        min: Point {
            x: (area.min.x + MARGIN).min(centre.x),
            y: (area.min.y + MARGIN).min(centre.y),
        },
        max: Point {
            x: (area.max.x - MARGIN).max(centre.x),
            y: (area.max.y - MARGIN).max(centre.y),
        },
    }
}
