//! What a player has learnt: named rows of weights, and the usual size of each input.

use std::collections::BTreeMap;

use sandtable_engine::Scale;
use serde::{Deserialize, Serialize};

/// Weights are kept in chunks of this many, and a row is a whole number of them.
pub const CHUNK: usize = 8;
pub type Chunk = [f32; CHUNK];
/// Chunks in the widest row.
pub const WIDEST: usize = 4;

/// By name: where a row's chunks start, and how many it has.
pub type Rows = BTreeMap<String, (usize, usize)>;

/// What an input is usually like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usual {
    pub centre: f32,
    pub size: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Model {
    pub(crate) scales: BTreeMap<String, Usual>,
    /// By table.
    pub(crate) rows: BTreeMap<String, Rows>,
    /// It starts with a row of zeros, which stands for any that it lacks.
    pub(crate) weights: Vec<Chunk>,
    /// Each side has tables of its own for its choices, as it has after practice.
    pub(crate) is_sided: bool,
}

impl Default for Model {
    /// One that knows nothing.
    fn default() -> Self {
        Self {
            scales: BTreeMap::new(),
            rows: BTreeMap::new(),
            weights: vec![Chunk::default(); WIDEST],
            is_sided: false,
        }
    }
}

impl Model {
    pub(crate) fn scale(&self, input: &str) -> Scale {
        /// An input counts for no more than so many of its usual sizes either way.
        const FURTHEST: f32 = 6.0;

        let Usual { centre, size } =
            self.scales.get(input).copied().unwrap_or(Usual { centre: 0.0, size: 1.0 });
        Scale { centre, factor: 1.0 / size, furthest: FURTHEST }
    }

    /// The name of the table that a side uses for a choice.
    pub(crate) fn table(&self, side: usize, choice: &str) -> String {
        if self.is_sided { format!("side {}: {choice}", side + 1) } else { choice.to_owned() }
    }

    pub(crate) fn row(&self, table: &str, name: &str, chunks: usize) -> Option<usize> {
        self.rows.get(table)?.get(name).filter(|row| row.1 == chunks).map(|row| row.0)
    }

    pub(crate) fn add_row(&mut self, table: &str, name: &str, weights: &[Chunk]) -> usize {
        let row = (self.weights.len(), weights.len());
        self.weights.extend(weights);
        self.rows.entry(table.to_owned()).or_default().insert(name.to_owned(), row);
        row.0
    }
}

/// A model as a file has it.
#[derive(Serialize, Deserialize)]
struct Stored {
    scales: BTreeMap<String, Usual>,
    tables: BTreeMap<String, BTreeMap<String, Vec<f32>>>,
}

impl From<Model> for Stored {
    fn from(Model { scales, rows, weights, .. }: Model) -> Self {
        let row = |(name, (start, chunks))| (name, weights[start..start + chunks].concat());
        let tables =
            rows.into_iter().map(|(table, rows)| (table, rows.into_iter().map(row).collect()));
        Self { scales, tables: tables.collect() }
    }
}

impl TryFrom<Stored> for Model {
    type Error = String;

    fn try_from(Stored { scales, tables }: Stored) -> Result<Self, String> {
        let mut model = Self { scales, ..Self::default() };
        for (table, rows) in &tables {
            for (name, weights) in rows {
                match weights.as_chunks() {
                    (chunks, []) if chunks.len() <= WIDEST => model.add_row(table, name, chunks),
                    _ => {
                        return Err(format!(
                            "the row `{name}` of `{table}` has {} weights",
                            weights.len()
                        ));
                    }
                };
            }
        }
        Ok(model)
    }
}
