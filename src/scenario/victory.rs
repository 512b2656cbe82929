//! A scenario's length, objectives and other terms, in sentences for a real table.

use sandtable_ground::{Cells, Length};
use sandtable_language::Parts;

use super::Board;
use crate::game::Side;
use crate::words::{counted, when};

impl Board<'_> {
    /// `more` are the rulebook's own sentences on victory.
    pub fn terms(self, has: Parts, more: Vec<String>) -> Vec<String> {
        let (scenario, layout) = (self.scenario, &self.field.layout);
        let (size, measure) = match scenario.grid {
            Some(grid) => (
                [grid.columns, grid.rows].map(|own| own.to_string()),
                if grid.cells == Cells::Hexes { "hexes" } else { "squares" },
            ),
            None => (
                [scenario.table.max.x, scenario.table.max.y].map(|own| Length(own).to_string()),
                "inches",
            ),
        };
        let first_move = match layout.first_move {
            Some(side) => format!(" The first move goes to {}.", scenario.sides[side]),
            None => " Dice for the first move.".to_owned(),
        };
        let mut terms = vec![format!(
            "The battle lasts {}, on a table of {} by {} {measure} with north at the top of the map.{}",
            counted(scenario.turns, "turn"),
            size[0],
            size[1],
            when(has.initiative, first_move)
        )];
        terms.extend(layout.retreat.map(|retreat| {
            format!(
                "Until turn {}, {} may not move towards its own edge. It wins as soon as {} have left by that edge, counting a battery as one.",
                retreat.from,
                scenario.sides[retreat.side],
                counted(self.field.to_save(scenario), "stand")
            )
        }));
        terms.extend(more);
        terms.extend(layout.objectives.iter().zip(&scenario.objective_names).map(
            |(objective, name)| {
                format!(
                    "{name}, {}{}, is worth {} to its owner{}.{}",
                    if has.placed_objectives {
                        "placed as the rules say".to_owned()
                    } else {
                        format!("at {}", scenario.in_words(objective.at))
                    },
                    when(
                        objective.radius != Length::ZERO,
                        format_args!(" with a ring {} {measure} out", objective.radius)
                    ),
                    objective.value,
                    objective
                        .owner
                        .map(|side| format!(", at first {}", scenario.sides[side]))
                        .unwrap_or_default(),
                    objective
                        .wins_for
                        .map(|side| format!(
                            " Owning it wins the battle for {}.",
                            scenario.sides[side]
                        ))
                        .unwrap_or_default(),
                )
            },
        ));
        for side in Side::BOTH.into_iter().filter(|&side| layout.head_starts[side] > 0) {
            terms.push(format!(
                "At the start, {} has {}.",
                scenario.sides[side],
                counted(layout.head_starts[side], "point")
            ));
        }
        terms
    }
}
