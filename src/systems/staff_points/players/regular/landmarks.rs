//! What the player notices about the table before the battle starts.

use crate::open_table::{Layout, Objective};
use crate::systems::staff_points::game::Army;
use sandtable_ground::{Length, Point, Rect, Slots};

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
        let Army { scenario, enemy_rules, .. } = army;
        let mut landmarks = Self {
            enemy_musketry: enemy_rules.infantry.range.max(enemy_rules.cavalry.range),
            shelters: Vec::with_capacity(2 * scenario.most_terrain),
            strongpoints: Vec::with_capacity(scenario.objective_names.len()),
            charge_reach: Slots::default(),
        };
        landmarks.survey(army, &scenario.layout);
        landmarks
    }

    #[inline(never)]
    pub fn survey(&mut self, army: &Army, layout: &Layout) {
        let ground = &layout.grounds[army.side];
        let cover = ground.cover().filter(|_| army.lore.cover_saving > 0.0);
        self.shelters.clear();
        self.shelters.extend(cover.chain(ground.advantage()).map(Rect::well_inside));

        let strongpoint = |objective: &Objective| {
            let mut spots = ground.advantage().map(|area| area.well_inside().nearest(objective.at));
            spots.find(|&spot| objective.holds(spot))
        };
        self.strongpoints.clear();
        self.strongpoints.extend(layout.objectives.iter().map(strongpoint));

        for unit in army.friends.clone() {
            let outfit = &army.scenario.outfits[unit];
            self.charge_reach[unit] =
                if outfit.charges { ground.furthest(outfit.movement) } else { Length::ZERO };
        }
    }
}
