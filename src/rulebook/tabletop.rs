//! A variant's table, for one who edits it.

use std::f64::consts::TAU;

use sandtable_ground::{Length, Point, Ray};

use super::{Game, form, price_list};
use crate::game::{Spot, Surroundings, Tabletop};

/// The names that rulebooks give a troop's column for one move.
const PACES: [&str; 3] = ["pace", "movement", "speed"];
/// Lines of sight about a unit on an open table, and the places that are tried along each.
const RAYS: u16 = 360;
const PLACES: u16 = 120;

pub fn tabletop(game: &Game) -> Tabletop {
    let (rules, scenario) = (game.rules, &game.scenario);
    let key = rules.inventory.facing_key.clone().unwrap_or_else(|| "facing".to_owned());
    let step = scenario.grid.map_or(45, |grid| grid.facing_step() as u16);
    Tabletop {
        facing: (rules.has.facing || rules.has.lines).then_some((key, step)),
        troop_key: scenario.troop_key,
        troops: price_list::price_list(game).troops.into_iter().map(|own| own.name).collect(),
        letters: form::legend(rules).into_iter().map(|own| (own.kind, own.letter)).collect(),
        is_a_grid: scenario.grid.is_some(),
    }
}

pub fn surroundings(game: &Game, seed: u64, unit: usize) -> Option<Surroundings> {
    let (scenario, field) = (&game.scenario, game.set_table(seed, 1, &mut ()));
    let from = field.layout.postings.get(unit).filter(|own| own.start != Point::AWAY)?.start;
    let side = scenario.side_of(unit);
    let number = |name: &str| {
        let position = game.rules.attributes.iter().position(|own| own.name == name)?;
        Some(game.program.setup.units[unit].attributes[position].number()?.to_f64())
            .filter(|own| *own > 0.0)
    };
    let (ground, sights) = (&field.layout.grounds[side], scenario.sights(&field.layout));
    let sees = |to: Point| match scenario.grid.zip(sights.as_ref()) {
        Some((grid, sights)) => {
            sights[side].bears(grid.block(from), grid.block(to), grid.columns + grid.rows)
        }
        None => ground.in_sight(from, to),
    };
    let within = |reach: Option<f64>, holds: &dyn Fn(Point) -> bool| -> Vec<Vec<Spot>> {
        let drawn =
            |corners: Vec<Point>| corners.into_iter().map(|own| scenario.corner(own)).collect();
        match (reach, scenario.grid) {
            (None, _) => Vec::new(),
            (Some(steps), Some(grid)) => {
                let cells = grid
                    .centres()
                    .filter(|&own| grid.steps(from, own) as f64 <= steps && holds(own));
                cells.map(|own| drawn(grid.outline(own).corners)).collect()
            }
            (Some(inches), None) => {
                let length = inches.min(Length::MOST_INCHES) * f64::from(Length::INCH.0);
                let end = |ray: u16| {
                    let (east, north) = libm::sincos(TAU * f64::from(ray) / f64::from(RAYS));
                    let to = Point {
                        x: from.x + (east * length) as i32,
                        y: from.y + (north * length) as i32,
                    };
                    let places = (1..=PLACES).map(|own| {
                        Ray::between(from, to).at(length * f64::from(own) / f64::from(PLACES))
                    });
                    places
                        .take_while(|&own| scenario.table.contains(own) && holds(own))
                        .last()
                        .unwrap_or(from)
                };
                vec![drawn((0..RAYS).map(end).collect())]
            }
        }
    };
    let (pace, range) = (PACES.into_iter().find_map(number), number("range"));
    Some(Surroundings {
        pace,
        range,
        within_a_move: within(pace, &|_| true),
        in_range: within(range, &|_| true),
        in_sight: within(range, &sees),
    })
}
