//! What a pair of players has learnt in practice, as changes to the model that it started from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::critic::is_the_critics;
use crate::model::{CHUNK, Chunk, Model, Usual, WIDEST};

/// Changes are whole numbers of this, which is far less than the noise of learning.
const GRAIN: f32 = 1.0 / 512.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adaptation {
    /// Of the inputs that the model had never met.
    scales: BTreeMap<String, Usual>,
    /// By table, and then by row. A row that is as it was is left out.
    changes: BTreeMap<String, BTreeMap<String, Vec<[i16; CHUNK]>>>,
}

impl Model {
    /// With the same weights, of which each side has its own copy.
    fn sided(&self) -> Self {
        let mut sided = Self { scales: self.scales.clone(), is_sided: true, ..Self::default() };
        for (table, rows) in &self.rows {
            let copies = match is_the_critics(table) {
                true => vec![table.clone()],
                false => vec![sided.table(0, table), sided.table(1, table)],
            };
            for copy in copies {
                for (name, &(start, chunks)) in rows {
                    sided.add_row(&copy, name, &self.weights[start..start + chunks]);
                }
            }
        }
        sided
    }

    pub fn adapted(&self, Adaptation { scales, changes }: &Adaptation) -> Self {
        let mut model = self.sided();
        model.scales.extend(scales.clone());
        for (table, rows) in changes {
            for (name, changes) in rows.iter().filter(|(_, changes)| changes.len() <= WIDEST) {
                let blank = &[Chunk::default(); WIDEST][..changes.len()];
                let start = model.row(table, name, changes.len());
                let start = start.unwrap_or_else(|| model.add_row(table, name, blank));
                let weights = model.weights[start..].as_flattened_mut();
                for (weight, &change) in weights.iter_mut().zip(changes.as_flattened()) {
                    *weight += f32::from(change) * GRAIN;
                }
            }
        }
        model
    }
}

impl Adaptation {
    /// Nothing if there are none.
    pub fn mean(all: &[Self]) -> Option<Self> {
        let mut sums = BTreeMap::<_, Vec<[i32; CHUNK]>>::new();
        for (table, rows) in all.iter().flat_map(|own| &own.changes) {
            for (name, changes) in rows {
                let sums = sums.entry((table, name)).or_insert(vec![[0; CHUNK]; changes.len()]);
                let each = sums.as_flattened_mut().iter_mut().zip(changes.as_flattened());
                each.for_each(|(sum, &change)| *sum += i32::from(change));
            }
        }
        let mut mean = Self { scales: all.first()?.scales.clone(), ..Self::default() };
        let share = |sum: i32| (sum as f32 / all.len() as f32).round() as i16;
        for ((table, name), sums) in sums {
            let changes = sums.into_iter().map(|sums| sums.map(share)).collect();
            mean.changes.entry(table.clone()).or_default().insert(name.clone(), changes);
        }
        Some(mean)
    }

    /// What turns a `shipped` model into one that was adapted from it.
    pub(crate) fn between(shipped: &Model, practised: &Model) -> Self {
        let (before, mut own) = (shipped.sided(), Self::default());
        own.scales.extend(practised.scales.clone());
        own.scales.retain(|name, _| !before.scales.contains_key(name));
        for (table, rows) in &practised.rows {
            for (name, &(start, chunks)) in rows {
                let old = &before.weights[before.row(table, name, chunks).unwrap_or(0)..];
                let change = |(new, old): (&Chunk, &Chunk)| {
                    std::array::from_fn(|unit| ((new[unit] - old[unit]) / GRAIN).round() as i16)
                };
                let new = &practised.weights[start..start + chunks];
                let changes: Vec<_> = new.iter().zip(old).map(change).collect();
                if changes.iter().any(|changes| *changes != [0; CHUNK]) {
                    own.changes.entry(table.clone()).or_default().insert(name.clone(), changes);
                }
            }
        }
        own
    }
}
