//! The scenario generator of The Zouave, vol. X no. 3 (1996), which sets up each battle afresh.
//!
//! `steps` follows the article from the armies to the surprise, and `deployment` does the rest.

mod approach;
mod deployment;
mod events;
mod frame;
mod rules;
mod steps;
mod terrain;
#[cfg(test)]
mod tests;
mod zones;

pub use approach::Approach;
pub use rules::GeneratorRules;

use self::approach::{Clash, Habit};
use self::frame::{CELL, Frame, long_edges, longest_line};
use self::rules::Theatre;
use self::terrain::{Unplaced, read_pieces};
use self::zones::{Role, Stance};
use super::places::Table;
use super::{Needs, Scenario};
use crate::game::{Encounter, InactiveRules, Setup, Side};
use crate::input::{Cursor, Node, Problem};
use crate::lists::distinct;
use crate::words::counted;
use sandtable_ground::{Edge, Length, Point};
use sandtable_language::Parts;

#[derive(Clone, Debug)]
pub struct Generator {
    rules: GeneratorRules,
    has: Parts,
    /// Whether it can place any.
    has_objectives: bool,
    pieces: Vec<Unplaced>,
    /// The names that each side draws one of.
    variations: [Vec<String>; 2],
    habits: [Habit; 2],
    /// Between the middles of two units, as their side sees them.
    spacing: Point,
    /// The scenario as it was written, of which a rolled scenario keeps all that no die decides.
    pub(super) written: Node,
}

impl Generator {
    pub const KINDS: &[Encounter] = &[
        Encounter { name: "meeting 1", attacker: None },
        Encounter { name: "meeting 2", attacker: None },
        Encounter { name: "flank", attacker: Some(Side::First) },
        Encounter { name: "flank", attacker: Some(Side::Second) },
        Encounter { name: "frontal", attacker: Some(Side::First) },
        Encounter { name: "frontal", attacker: Some(Side::Second) },
        Encounter { name: "rearguard", attacker: Some(Side::First) },
        Encounter { name: "rearguard", attacker: Some(Side::Second) },
    ];

    /// A variant that goes back to a fixed scenario cannot remove the key, so it empties it.
    pub fn asked_for<'a>(scenario: &Cursor<'a>) -> Option<Cursor<'a>> {
        scenario.get_unless_none("generator").filter(|generator| generator.node.plain() != "[]")
    }

    /// Adds to the scenario the names of the terrain and the objectives that it will place.
    pub fn read(
        scenario: &mut Scenario,
        setup: &Setup<'_>,
        table: &Table<'_>,
        needs: &Needs<'_>,
    ) -> Result<Self, Problem> {
        let (written, rules) =
            (setup.scenario.require("generator")?, &needs.rules[Side::First].generator);
        written.only(&["pieces"])?;
        if !scenario.objective_names.is_empty() {
            return Err(setup
                .scenario
                .require("objectives")?
                .problem("cannot go with a generator, which sets objectives of its own")
                .help("write objectives = [], and see `rules.generator.objectives`"));
        }
        let has_objectives = needs.has_objectives && !scenario.has_a_map();
        let objectives = if has_objectives { rules.objectives } else { 0 };
        scenario.objective_names =
            (1..=objectives).map(|own| format!("Key ground {own}")).collect();
        let apart = rules.spacing.0.max(scenario.grid.map_or(scenario.frontage.0, |_| CELL));
        let line = Some(longest_line(scenario)).filter(|&own| own > 1).map_or(0, |own| own + 1);
        let generator = Self {
            rules: GeneratorRules { objectives, ..rules.clone() },
            has: needs.has,
            has_objectives,
            pieces: read_pieces(scenario, &written, needs)?,
            variations: Side::BOTH.map(|side| {
                distinct(
                    scenario.units[scenario.army(side)]
                        .iter()
                        .filter_map(|unit| unit.variation.clone()),
                )
            }),
            habits: [
                Habit::read(&setup.players[0], needs)?,
                Habit::read(&setup.players[1], needs)?,
            ],
            spacing: Point { x: apart.max(line * CELL), y: apart },
            written: setup.scenario.node.clone(),
        };
        generator.check_room(scenario, table).map(|()| generator)
    }

    /// Warnings for players that have chosen an approach, in a scenario with no use for one.
    pub fn idle_approaches(setup: &Setup<'_>) -> impl Iterator<Item = Problem> {
        setup.players.iter().filter_map(Habit::written).map(|approach| {
            approach
                .problem("does nothing, as the scenario has no generator")
                .help(r#"try scenario = "generated""#)
        })
    }

    /// Refuses a table on which some scenario would have a zone too small for its army.
    fn check_room(&self, scenario: &Scenario, table: &Table<'_>) -> Result<(), Problem> {
        let frame = Frame::new(scenario, long_edges(scenario)[0]);
        let clashes = Side::BOTH.map(|side| {
            [Clash::Meeting1, Clash::Flank(side), Clash::Frontal(side), Clash::Rearguard(side)]
        });
        let clashes = clashes.as_flattened().iter();
        let clashes = clashes.filter(|own| self.has.retreat || !matches!(own, Clash::Rearguard(_)));
        for (&clash, side) in clashes.flat_map(|clash| Side::BOTH.map(|side| (clash, side))) {
            let army = &scenario.units[scenario.army(side)];
            let with = |variation: Option<&String>| {
                army.iter().filter(|unit| unit.variation.as_ref() == variation).count()
            };
            let units = with(None)
                + self.variations[side].iter().map(|own| with(Some(own))).max().unwrap_or(0);
            let (main, other) =
                Stance { clash, side, approach: Approach::Left, has_surprise: false }
                    .zones(&self.rules, frame);
            for zone in [main].into_iter().chain(other) {
                let (files, ranks) = zone.room(self.spacing);
                let is_on_table = zone.area.min.y >= 0 && zone.area.max.x <= frame.length;
                let room = if is_on_table { files as usize * ranks as usize } else { 0 };
                // Those that do not fit in a side's second zone stay in its first.
                let needed = match zone.role {
                    Role::Flank => 1,
                    Role::Rearguard => {
                        self.rules.rearguard_share.times_rounded_up(units as i64) as usize
                    }
                    Role::Line | Role::Column => units,
                };
                if room < needed {
                    let is_short = zone.role == Role::Flank || files == 0;
                    let is_wide = frame.edge == Edge::South;
                    let size = if is_short == is_wide { &table.width } else { &table.depth };
                    return Err(size
                        .problem(format!(
                            "makes the table too small for a zone: in the scenario \"{}\", {}'s {} has room for {}, and must hold {needed}",
                            Self::KINDS[clash.position()].name, scenario.sides[side], zone.role, counted(room, "unit")
                        ))
                        .note(format!(
                            "zones stop {} {} short of the centre line and up to {} short of the ends, and units stand {} apart",
                            self.rules.centre_gap, scenario.grid.map_or("inches", |_| "cells"), self.rules.wide_end_gap.max(self.rules.end_gap), Length(self.spacing.x)
                        ))
                        .help("make the table larger, or lower those distances under `rules.generator`"));
                }
            }
        }
        Ok(())
    }

    pub fn find_inactive_rules(&self, inactive: &mut InactiveRules<'_>) {
        let rules = &self.rules;
        let scatter =
            ["generator.scatter_stays", "generator.scatter_step", "generator.late_for_each"];
        inactive.add(
            rules.reserve_share.times_rounded_up(1) == 0,
            &["generator.reserve_arrives"],
            "a defender has no reserve",
        );
        let retreat = [
            "generator.rearguard_share",
            "generator.rearguard_depth",
            "generator.rearguard_surprise",
            "generator.retires_from",
            "generator.escapes_with",
        ];
        inactive.add(!self.has.retreat, &retreat, "the rules have no side that retires");
        inactive.add(
            !self.has_objectives,
            &["generator.objectives", "generator.objective_value", "generator.objective_radius"],
            "the rules have no objectives",
        );
        inactive.add(!rules.scatter, &scatter, "`generator.scatter` is off");
        inactive.add(
            rules.theatre == Theatre::Eastern,
            &["generator.western_surprise"],
            "the theatre is the eastern",
        );
        inactive.add(
            rules.theatre == Theatre::Western,
            &["generator.eastern_surprise"],
            "the theatre is the western",
        );
    }
}
