//! The order in which a player takes its units. It follows from where they stand, so the order of
//! a scenario's list changes nothing, and mirrored armies are taken alike.

use sandtable_engine::Unit;
use sandtable_ground::{Edge, Point};

use crate::game::Side;
use crate::scenario::Scenario;

/// Those in front go first, as they would otherwise stand in the way; and then from the middle
/// outwards. A generator has yet to place its units, so they go by what they are.
pub fn chosen(scenario: &Scenario, units: &[Unit], side: Side) -> Vec<usize> {
    let (layout, table, mut order) =
        (&scenario.layout, &scenario.table, Vec::from_iter(scenario.army(side)));
    let edge = layout.edges[side];
    let middle = |unit: usize| scenario.middle(layout.postings[unit].start);
    // Doubled, and to the right of one who looks from the side's edge.
    let across = |at: Point| {
        let (east, north) = (i64::from(2 * at.x - table.max.x), i64::from(2 * at.y - table.max.y));
        match edge {
            Edge::South => east,
            Edge::North => -east,
            Edge::East => north,
            Edge::West => -north,
        }
    };
    // Of two hands that are otherwise alike, the first is that on which there is more.
    let leanings = [
        order.iter().map(|&unit| across(middle(unit))).sum::<i64>(),
        layout.objectives.iter().filter(|own| own.value > 0).map(|own| across(own.at)).sum(),
        layout.terrain.iter().map(|piece| across(piece.area.min) + across(piece.area.max)).sum(),
    ];
    let hand = leanings.into_iter().find(|&leaning| leaning != 0).unwrap_or(1).signum();
    order.sort_by_key(|&unit| {
        let (posting, own, brigade) =
            (layout.postings[unit], &units[unit], &scenario.brigades[units[unit].brigade]);
        let place = (!scenario.is_generated()).then(|| {
            let (depth, across) = (
                middle(unit).distance_squared(edge.foot(table, middle(unit))),
                across(middle(unit)),
            );
            (posting.arrives, -depth, across.abs(), -across * hand)
        });
        (
            place,
            (own.troop, &own.troop_name),
            &own.attributes,
            brigade.units.len(),
            &brigade.name,
            &own.name,
        )
    });
    order
}
