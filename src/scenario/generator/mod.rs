//! The scenario generator of The Zouave, vol. X no. 3 (1996), which sets up each battle afresh.
//!
//! `steps` follows the article from the armies to the surprise, and `deployment` does the rest.

mod approach;
mod deployment;
mod events;
mod rules;
mod steps;
#[cfg(test)]
mod tests;
mod zones;

pub use approach::Approach;
pub use rules::GeneratorRules;

use self::approach::{Clash, Habit};
use self::rules::Theatre;
use self::zones::{Frame, Role, Stance};
use super::places::{Table, named_rows};
use super::{Needs, Scenario};
use crate::game::{Encounter, InactiveRules, Setup, Side};
use crate::input::{Cursor, Problem, Setting};
use crate::lists::distinct;
use crate::words::counted;
use sandtable_ground::{Length, Point};

#[derive(Clone, Debug)]
pub struct Generator {
    rules: GeneratorRules,
    /// The terrain that the sides place: each piece's kind, and its width and depth.
    pieces: Vec<(usize, Point)>,
    /// The names that each side draws one of.
    variations: [Vec<String>; 2],
    habits: [Habit; 2],
    spacing: Length,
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
        scenario.objective_names =
            (1..=rules.objectives).map(|number| format!("Key ground {number}")).collect();

        let mut pieces = Vec::new();
        for (name, row) in named_rows(&written, "pieces", &["name", "kind", "width", "depth"])? {
            if scenario.terrain_names.contains(&name) {
                return Err(row
                    .require("name")?
                    .problem("is also in `scenario.terrain`")
                    .help("give each a name of its own"));
            }
            let side = |key, most: i32| {
                let length = Length::read(&row.require(key)?, 0.01..=Length(most).inches());
                length
                    .map(|length| length.0)
                    .map_err(|problem| problem.note("a piece must fit on the table"))
            };
            let size = Point {
                x: side("width", table.bounds.max.x)?,
                y: side("depth", table.bounds.max.y)?,
            };
            pieces.push((scenario.read_kind(&row.require("kind")?, needs)?, size));
            scenario.terrain_names.push(name);
        }
        let generator = Self {
            rules: rules.clone(),
            pieces,
            variations: Side::BOTH.map(|side| {
                distinct(
                    scenario.units[scenario.army(side)]
                        .iter()
                        .filter_map(|unit| unit.variation.clone()),
                )
            }),
            habits: [Habit::read(&setup.players[0])?, Habit::read(&setup.players[1])?],
            spacing: rules.spacing.max(scenario.frontage),
        };
        generator.check_room(scenario, table).map(|()| generator)
    }

    /// Warnings for players that have chosen an approach, in a scenario with no use for one.
    pub fn idle_approaches(setup: &Setup<'_>) -> impl Iterator<Item = Problem> {
        let choosers = setup
            .players
            .iter()
            .filter(|player| Habit::read(player).is_ok_and(|habit| habit != Habit::EVEN));
        choosers.filter_map(|player| player.get("approach")).map(|approach| {
            approach
                .problem("does nothing, as the scenario has no generator")
                .help(r#"try scenario = "generated""#)
        })
    }

    /// Refuses a table on which some scenario would have a zone too small for its army.
    fn check_room(&self, scenario: &Scenario, table: &Table<'_>) -> Result<(), Problem> {
        let frame = Frame::new(&scenario.table, Frame::long_edges(&scenario.table)[0]);
        let clashes = Side::BOTH.map(|side| {
            [Clash::Meeting1, Clash::Flank(side), Clash::Frontal(side), Clash::Rearguard(side)]
        });
        for (&clash, side) in
            clashes.as_flattened().iter().flat_map(|clash| Side::BOTH.map(|side| (clash, side)))
        {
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
                    let is_wide = scenario.table.max.x >= scenario.table.max.y;
                    let size = if is_short == is_wide { &table.width } else { &table.depth };
                    return Err(size
                        .problem(format!(
                            "makes the table too small for a zone: in the scenario \"{}\", {}'s {} has room for {}, and must hold {needed}",
                            Self::KINDS[clash.position()].name, scenario.sides[side], zone.role, counted(room, "unit")
                        ))
                        .note(format!(
                            "zones stop {} inches short of the centre line and up to {} short of the ends, and units stand {} apart",
                            self.rules.centre_gap, self.rules.wide_end_gap.max(self.rules.end_gap), self.spacing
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
