//! What a setting changes, with each table and the list of prices taken whole.

use super::Space;
use crate::input::{Change, KeyPath, Parameter, look_up};
use crate::lists::distinct;
use crate::study::{ResolvedVariant, Study, shared_once};

impl Space {
    /// Each change, with the parameter that it is a change of, if it is just one.
    pub fn amendments<'s>(
        &self,
        study: &'s Study,
        resolved: &ResolvedVariant,
    ) -> Vec<(Change, Option<&'s Parameter>)> {
        let purchases = resolved.game().outline().vocabulary.purchases;
        let parameter = |path: &KeyPath| study.system.parameter_at(path);
        let whole = |part: &Change| {
            let rule = match parameter(&part.path)?.path.0.split_last()? {
                (last, list) if purchases.contains(&last.as_str()) => list.len(),
                (_, group) => group.len() + 1,
            };
            let path = KeyPath::of(&part.path.0[..2 + rule]);
            let (from, to) = (look_up(&self.baseline.tree, &path), look_up(&resolved.tree, &path)?);
            Some(Change { from: from.cloned(), to: to.clone(), path })
        };
        // A strategy shows through the players who play it.
        let parts = self
            .effects(resolved)
            .expect("it was resolved")
            .into_iter()
            .filter(|part| part.path.0[0] != "strategies");
        let wholes = distinct(parts.map(|part| whole(&part).unwrap_or(part)));
        let with_parameter = |change: Change| {
            let parameter = parameter(&change.path);
            (change, parameter)
        };
        shared_once(wholes).into_iter().map(with_parameter).collect()
    }
}
