//! The generator's steps, in the article's order.

use super::Generator;
use super::approach::{Approach, Clash};
use super::events::{Generated, Step};
use super::rules::Theatre;
use super::zones::{Frame, Stance};
use crate::dice::{D6, Dice, Roll};
use crate::game::{Observer, Side};
use crate::scenario::layout::Retreat;
use crate::scenario::{Field, Piece, Scenario};
use sandtable_ground::{Length, Point, Rect};

/// The generator at work on one battle.
pub struct Rolling<'a, D, O> {
    pub generator: &'a Generator,
    pub scenario: &'a Scenario,
    pub field: &'a mut Field,
    pub observer: &'a mut O,
    pub dice: &'a mut D,
}

impl Generator {
    /// Fills in the layout of a field that has nobody on it.
    pub fn set_up(
        &self,
        (scenario, field): (&Scenario, &mut Field),
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) {
        Rolling { generator: self, scenario, field, observer, dice }.roll_up();
    }
}

impl<D: Dice, O: Observer> Rolling<'_, D, O> {
    #[inline(always)]
    pub fn announce(&mut self, step: Step<'_>) {
        self.observer.observe(&Generated { step });
    }

    pub fn roll(&mut self, side: Side, faces: i32) -> i32 {
        self.dice.of(side).roll(faces)
    }

    fn roll_up(&mut self) {
        // 1. Armies.
        Side::BOTH.into_iter().for_each(|side| self.draw_army(side));

        // 2. Terrain, and who has which edge.
        self.place_terrain();
        self.pick_edges();

        // 3 and 4. The approaches, and the scenario that they give.
        let (approaches, clash) = self.approach();
        self.set_terms(clash);

        // 5 and 6. Deployment, the defender first. The attacker's zone depends on surprise.
        let attacker = clash.attacker();
        let is_surprised =
            attacker.is_some_and(|attacker| self.is_surprised(attacker.enemy(), clash));
        let first = attacker.map_or(Side::First, Side::enemy);
        for side in [first, first.enemy()] {
            let has_surprise = is_surprised && attacker == Some(side);
            self.deploy(Stance { clash, side, approach: approaches[side], has_surprise });
        }

        // 7. Scatter.
        if self.generator.rules.scatter {
            (0..self.scenario.brigades.len()).for_each(|brigade| self.scatter(brigade));
        }
    }

    fn draw_army(&mut self, side: Side) {
        let (scenario, variations) = (self.scenario, &self.generator.variations[side]);
        if variations.is_empty() {
            return;
        }
        let variation = &variations[self.roll(side, variations.len() as i32) as usize - 1];
        for unit in &scenario.units[scenario.army(side)] {
            self.field.layout.postings[unit.id].takes_part =
                unit.variation.as_ref().is_none_or(|own| own == variation);
        }
        self.announce(Step::Army { side: scenario.named(side), variation });
    }

    /// Nobody knows yet whose half is whose, so each piece goes anywhere that is clear, on whole
    /// inches. On a crowded table it may overlap another after all.
    fn place_terrain(&mut self) {
        const TRIES: usize = 20;

        let (scenario, generator) = (self.scenario, self.generator);
        for (&(kind, size), side) in generator.pieces.iter().zip(Side::BOTH.into_iter().cycle()) {
            let mut area = scenario.table;
            for _ in 0..TRIES {
                let mut along =
                    |room: i32| (self.roll(side, room / Length::INCH.0 + 1) - 1) * Length::INCH.0;
                let min = Point {
                    x: along(scenario.table.max.x - size.x),
                    y: along(scenario.table.max.y - size.y),
                };
                area = Rect { min, max: Point { x: min.x + size.x, y: min.y + size.y } };
                if !self.field.layout.terrain.iter().any(|other| other.area.overlaps(&area)) {
                    break;
                }
            }
            let name = &scenario.terrain_names[self.field.layout.terrain.len()];
            self.field.layout.lay(Piece { kind, area }, &scenario.kinds);
            self.announce(Step::Terrain {
                side: scenario.named(side),
                name,
                from: area.min,
                to: area.max,
            });
        }
    }

    /// The higher d6 takes the long edge whose half of the table has more cover.
    fn pick_edges(&mut self) {
        let scenario = self.scenario;
        let (side, rolls) = Side::dice_off(self.dice);
        let cover = |&edge: &_| {
            let frame = Frame::new(&scenario.table, edge);
            let half = frame.area_on_table(&Rect {
                min: Point::default(),
                max: Point { x: frame.length, y: frame.depth / 2 },
            });
            let within = |area: &Rect| {
                let (min, max) = (half.nearest(area.min), half.nearest(area.max));
                i64::from(max.x - min.x) * i64::from(max.y - min.y)
            };
            self.field.ground(side).cover().map(within).sum::<i64>()
        };
        let edge = Frame::long_edges(&scenario.table)
            .into_iter()
            .max_by_key(cover)
            .expect("there are two");
        let edges = &mut self.field.layout.edges;
        (edges[side], edges[side.enemy()]) = (edge, edge.opposite());
        self.announce(Step::Edge {
            side: scenario.named(side),
            rolls: [rolls[side], rolls[side.enemy()]],
            edge,
        });
    }

    fn approach(&mut self) -> ([Approach; 2], Clash) {
        let generator = self.generator;
        for _ in 0..generator.rules.agains {
            let approaches = Side::BOTH.map(|side| generator.habits[side].draw(self.dice.of(side)));
            let clash = Clash::of(approaches, generator.rules.printed_table);
            self.announce(Step::Approaches {
                sides: &self.scenario.sides,
                approaches,
                again: clash.is_none(),
            });
            if let Some(clash) = clash {
                return (approaches, clash);
            }
        }
        ([Approach::Attack; 2], Clash::Meeting1)
    }

    fn set_terms(&mut self, clash: Clash) {
        let (rules, layout) = (&self.generator.rules, &mut self.field.layout);
        (layout.kind, layout.first_move) = (clash.position() as u8, clash.attacker());
        match clash {
            Clash::Rearguard(attacker) => {
                let from = rules.retires_from as u16;
                layout.retreat =
                    Some(Retreat { side: attacker.enemy(), from, share: rules.escapes_with });
            }
            Clash::Flank(attacker) | Clash::Frontal(attacker) => {
                layout.head_starts[attacker] = rules.attacker_points as u32
            }
            Clash::Meeting1 | Clash::Meeting2 => {}
        }
        let attacker = clash.attacker().map(|side| self.scenario.named(side));
        self.announce(Step::Scenario { kind: Generator::KINDS[clash.position()].name, attacker });
    }

    fn is_surprised(&mut self, defender: Side, clash: Clash) -> bool {
        let rules = &self.generator.rules;
        if matches!(clash, Clash::Rearguard(_)) && !rules.rearguard_surprise {
            return false;
        }
        let needed = match rules.theatre {
            Theatre::Eastern => rules.eastern_surprise,
            Theatre::Western => rules.western_surprise,
        };
        let roll = self.roll(defender, D6);
        self.announce(Step::Surprise { side: self.scenario.named(defender), roll, needed });
        roll >= needed
    }
}
