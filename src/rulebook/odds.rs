//! The exact odds that a rulebook offers.

use sandtable_language::{self as language, Exact, Given};

use super::Book;
use super::parameters::{node_of, read_value};
use crate::engine::{Mechanic, Odds};
use crate::input::{Cursor, Problem};

impl Book {
    pub fn mechanics(&'static self) -> &'static [Mechanic] {
        let mechanic = |own: &'static language::Mechanic| Mechanic {
            name: &own.name,
            keys: own.givens.iter().map(|given| given.name.as_str()).collect::<Vec<_>>().leak(),
            example: &own.example,
            outcome: &own.outcome,
            odds: Box::leak(Box::new(move |rules: &Cursor<'_>, keys: &Cursor<'_>| {
                self.odds(own, rules, keys)
            })),
        };
        self.rules.mechanics.iter().map(mechanic).collect::<Vec<_>>().leak()
    }

    fn odds(
        &self,
        mechanic: &language::Mechanic,
        rules: &Cursor<'_>,
        keys: &Cursor<'_>,
    ) -> Result<Odds, Problem> {
        let settings = self.playable_settings(rules)?.values;
        let given = |Given { name, default, domain }: &Given| match default
            .as_ref()
            .filter(|_| keys.get(name).is_none())
        {
            Some(default) => Ok(default.clone()),
            None => read_value(domain, &keys.require(name)?),
        };
        let arguments = mechanic.givens.iter().map(given).collect::<Result<Vec<_>, _>>()?;
        let odds = Exact::new(&self.rules, [&settings; 2], 0)
            .odds(mechanic.rule, &arguments)
            .map_err(|error| self.problem(error))?;
        // The words that the rulebook lists come in its order, even if they cannot happen.
        let mut rows: Odds = mechanic.words.iter().map(|word| (word.clone(), 0.0)).collect();
        for (outcome, chance) in odds {
            let (outcome, chance) = (node_of(&outcome).plain(), chance.min(1.0));
            match rows.iter_mut().find(|(known, _)| *known == outcome) {
                Some(row) => row.1 = chance,
                None => rows.push((outcome, chance)),
            }
        }
        Ok(rows)
    }
}
