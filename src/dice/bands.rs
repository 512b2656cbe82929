//! Band tables: "1-33 this, 34-66 that, 67-100 the other".

use super::D100;
use crate::input::{Cursor, KeyPath, Move, Node, Problem, Setting, up_and_down};

const MOST_ROWS: usize = 100;
const USUAL_ROLLS: usize = 256;
const FURTHEST_BOUND: i32 = 1_000_000;

/// What one row of a band table gives.
pub trait Band: Sized {
    /// The row's keys, besides `up_to`.
    const KEYS: &[&str];
    /// Those that may hold decimals.
    const DECIMAL_KEYS: &[&str] = &[];
    fn read(row: &Cursor<'_>) -> Result<Self, Problem>;
}

/// Rows whose `up_to` rises and covers the d100. The last also takes any modified roll above it.
#[derive(Clone, Debug)]
pub struct Bands<T> {
    rows: Vec<(i32, T)>,
    /// The row that takes each of the usual rolls, which saves searching for it.
    by_roll: [u8; USUAL_ROLLS],
}

#[cold]
fn row_for<T>(rows: &[(i32, T)], roll: i32) -> usize {
    rows.partition_point(|(up_to, _)| *up_to < roll).min(rows.len() - 1)
}

impl<T> Bands<T> {
    #[inline]
    pub fn look_up(&self, roll: i32) -> &T {
        let known = self.by_roll.get(roll as usize).map(|&row| row.into());
        &self.rows[known.unwrap_or_else(|| row_for(&self.rows, roll))].1
    }

    /// Each row, with how many faces of a d100 reach it once `modifier` is added.
    pub fn faces(&self, modifier: i32) -> impl Iterator<Item = (&T, i32)> {
        let mut below = 0;
        self.rows.iter().enumerate().map(move |(position, (up_to, row))| {
            let through = if position + 1 == self.rows.len() {
                D100
            } else {
                (up_to - modifier).clamp(0, D100)
            };
            (row, through - std::mem::replace(&mut below, through))
        })
    }
}

impl<T: Copy + Into<i64>> Bands<T> {
    /// Of the numbers that its rows give.
    pub fn mean(&self, modifier: i32) -> f32 {
        let total = self.faces(modifier).map(|(&row, faces)| row.into() * i64::from(faces));
        total.sum::<i64>() as f32 / D100 as f32
    }
}

impl<T: Band> Setting for Bands<T> {
    type Limits = ();

    fn read(cursor: &Cursor<'_>, (): ()) -> Result<Self, Problem> {
        let rows = read_bands(cursor, (T::KEYS, true), T::read)?;
        Ok(Self { by_roll: std::array::from_fn(|roll| row_for(&rows, roll as i32) as u8), rows })
    }

    fn allowed((): ()) -> String {
        band_limits(T::KEYS, true)
    }

    fn moves(table: &Node) -> Vec<Move> {
        band_moves(table, T::DECIMAL_KEYS)
    }
}

/// Each row's `up_to`, and what `read` makes of its other `keys`.
pub fn read_bands<T>(
    cursor: &Cursor<'_>,
    (keys, is_for_a_d100): (&[&str], bool),
    read: impl Fn(&Cursor<'_>) -> Result<T, Problem>,
) -> Result<Vec<(i32, T)>, Problem> {
    let keys = [&["up_to"], keys].concat();
    let mut rows = Vec::new();
    let mut previous: Option<(i32, Cursor<'_>)> = None;
    for row in cursor.list_of(1..=MOST_ROWS, "rows")? {
        row.only(&keys)?;
        let bound = row.require("up_to")?;
        let up_to =
            bound.whole(if is_for_a_d100 { 1 } else { -FURTHEST_BOUND }..=FURTHEST_BOUND)?;
        if let Some((below, earlier)) = previous.filter(|(below, _)| up_to <= *below) {
            return Err(bound
                .problem(format!("is {up_to}, but the row before it already goes up to {below}"))
                .at(&earlier.node.origin)
                .help("make each row's `up_to` higher than the one before")
                .clash());
        }
        rows.push((up_to, read(&row)?));
        previous = Some((up_to, bound));
    }
    match previous {
        Some((last, bound)) if is_for_a_d100 && last < D100 => Err(bound
            .problem(format!("leaves a gap: no row takes a roll of {} to {D100}", last + 1))
            .help(format!("end the table with `up_to = {D100}`"))
            .clash()),
        _ => Ok(rows),
    }
}

pub fn band_limits(keys: &[&str], is_for_a_d100: bool) -> String {
    let end = crate::words::when(is_for_a_d100, format_args!(" to {D100} or more"));
    format!("rows of up_to, {}; up_to rises{end}", keys.join(", "))
}

/// Each cell in turn, but for the last row's bound, which means nothing.
pub fn band_moves(table: &Node, decimal_keys: &[&str]) -> Vec<Move> {
    let (rows, mut moves) = (table.items(), Vec::new());
    for (row, number) in rows.iter().zip(1..) {
        for cell in row.entries().iter().filter(|cell| cell.key != "up_to" || number < rows.len()) {
            let places = if decimal_keys.contains(&cell.key.as_str()) { 3 } else { 0 };
            let path = KeyPath::of([&number.to_string(), &cell.key]);
            moves.extend(up_and_down(&cell.node, places).into_iter().map(|to| (path.clone(), to)));
        }
    }
    moves
}
