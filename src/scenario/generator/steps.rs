//! The generator's steps, in the article's order.

use super::Generator;
use super::approach::{Approach, Clash};
use super::events::{Generated, Step};
use super::frame::long_edges;
use super::rules::Theatre;
use super::zones::Stance;
use crate::dice::{D6, Dice, Roll};
use crate::game::{Observer, Side};
use crate::scenario::layout::Retreat;
use crate::scenario::{BrigadeId, Field, Scenario, UnitId};
use sandtable_ground::{Edge, Rect};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The faces of the die that shuffles an army.
pub const LOTS: i32 = 1 << 30;

/// The generator at work on one battle.
pub struct Rolling<'a, D, O> {
    pub generator: &'a Generator,
    pub scenario: &'a Scenario,
    pub field: &'a mut Field,
    pub observer: &'a mut O,
    pub dice: &'a mut D,
    /// For each side: its brigades from left to right, each with its units that take part.
    pub order: [Vec<(BrigadeId, Vec<UnitId>)>; 2],
}

impl Generator {
    /// Fills in the layout of a field that has nobody on it.
    pub fn set_up(
        &self,
        (scenario, field): (&Scenario, &mut Field),
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) {
        Rolling { generator: self, scenario, field, observer, dice, order: Default::default() }
            .roll_up();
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
        Side::BOTH.into_iter().for_each(|side| self.draw_order(side));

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
            self.order.concat().iter().for_each(|(brigade, units)| self.scatter(*brigade, units));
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

    /// Dice decide where each unit stands in its brigade, and each brigade in the line. They go by
    /// names, so the order of the scenario's list changes nothing.
    fn draw_order(&mut self, side: Side) {
        let (scenario, key) = (self.scenario, self.roll(side, LOTS) as u64);
        let lot = |name: &str| xxh3_64_with_seed(name.as_bytes(), key);
        let formed = |brigade: BrigadeId| {
            let mut units = scenario.brigades[brigade].units.clone();
            units.retain(|&unit| self.field.takes_part(unit));
            units.sort_by_key(|&unit| lot(scenario.units[unit].name()));
            (brigade, units)
        };
        let mut order = Vec::from_iter(scenario.brigades_of(side).map(formed));
        order.sort_by_key(|own| lot(&scenario.brigades[own.0].name));
        self.order[side] = order;
    }

    /// The higher d6 takes the long edge whose half of the table has more cover.
    fn pick_edges(&mut self) {
        let scenario = self.scenario;
        let (side, rolls) = Side::dice_off(self.dice);
        let cover = |edge: &Edge| {
            let table = &scenario.table;
            let corners =
                [edge.foot(table, table.min), edge.foot(table, table.max), table.centre()];
            let half = Rect::around(corners.into_iter()).expect("there are three");
            let within = |area: &Rect| {
                let (min, max) = (half.nearest(area.min), half.nearest(area.max));
                i64::from(max.x - min.x) * i64::from(max.y - min.y)
            };
            self.field.ground(side).cover().map(within).sum::<i64>()
        };
        let edge = long_edges(scenario).into_iter().max_by_key(cover).expect("there are two");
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
