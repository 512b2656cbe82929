//! Units that come too late to play, in any system.

use super::{ResolvedVariant, Study};
use crate::input::{Cursor, Node, Problem, gather};

const CURE: &str = "bring it on sooner, or play more `turns`";

impl ResolvedVariant {
    /// Warns of each unit that never arrives, and refuses an army of them, which could not lose.
    /// Its system has already checked the values.
    pub(super) fn check_arrivals(&self, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        let scenario = Cursor::new(&self.tree, "").require("scenario")?;
        // A generator deploys the units itself.
        let (Some(turns), None) =
            (scenario.node.get("turns"), scenario.get_unless_none("generator"))
        else {
            return Ok(());
        };
        let units = scenario.list_at("units")?;
        let check_side = |side: &String| {
            let army = units
                .iter()
                .filter(|row| row.node.get("side").map(Node::plain).as_ref() == Some(side));
            let arrivals: Vec<_> = army
                .map(|row| {
                    (
                        row,
                        row.node.get("arrives").filter(|turn| turn.as_number() > turns.as_number()),
                    )
                })
                .collect();
            if let Some((_, Some(turn))) = arrivals.first()
                && arrivals.iter().all(|(_, late)| late.is_some())
            {
                return Err(Problem::new(format!(
                    "no unit of {side} arrives before the battle ends, on turn {turns}"
                ))
                .at(&turn.origin)
                .at(&turns.origin)
                .note("an army that never arrives cannot lose")
                .help(CURE)
                .clash());
            }
            warnings.extend(arrivals.into_iter().filter_map(|(row, late)| {
                let problem =
                    row.problem(format!("arrives on turn {}, after the battle has ended", late?));
                Some(problem.note("until then it counts as a part of its army").help(CURE))
            }));
            Ok(())
        };
        gather(self.sides.iter().map(check_side)).map(drop)
    }
}

impl Study {
    /// A study file is checked as it is read, but a results folder only when it is played again.
    pub fn check_arrivals(&self) -> Result<(), Problem> {
        let mut recorded = self.recorded.iter().flat_map(|_| 0..self.variants.len());
        recorded.try_for_each(|variant| self.resolved(variant).check_arrivals(&mut Vec::new()))
    }
}
