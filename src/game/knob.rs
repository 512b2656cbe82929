//! Strategies are data: a player is its tactics, its spending policy and a number for each knob.
//! A knob is declared once, and that feeds the reader, the trainer and the reference page.

use std::ops::RangeInclusive;

use crate::input::{Cursor, Problem};

#[derive(Debug)]
pub struct Knob {
    pub name: &'static str,
    pub meaning: &'static str,
    pub default: f64,
    pub limits: RangeInclusive<f64>,
    pub is_whole: bool,
    /// A change that is just large enough to tell in play. Training leaves it alone if this is 0.
    pub step: f64,
    /// Whether one brigade can have a value of its own.
    pub by_brigade: bool,
    /// The tactics and the spending policies that read it.
    pub used_by: &'static [&'static str],
}

impl Knob {
    pub fn read(&self, cursor: &Cursor<'_>) -> Result<f64, Problem> {
        if self.is_whole {
            let (least, most) = self.limits.clone().into_inner();
            cursor.whole(least as i32..=most as i32).map(f64::from)
        } else {
            cursor.number(self.limits.clone())
        }
    }

    /// Its value in the first of `tables` that sets it.
    pub fn read_from(&self, tables: &[&Cursor<'_>]) -> Result<f64, Problem> {
        let written = tables.iter().find_map(|table| table.get(self.name));
        written.map_or(Ok(self.default), |written| self.read(&written))
    }

    /// The nearest value that it can take.
    pub fn nearest(&self, value: f64) -> f64 {
        let value = value.clamp(*self.limits.start(), *self.limits.end());
        if self.is_whole { value.round() } else { value }
    }

    /// The values that [`Self::read`] accepts, in words.
    pub fn allowed(&self) -> String {
        let decimals = if self.is_whole { "" } else { ", decimals too" };
        format!("{} to {}{decimals}", self.limits.start(), self.limits.end())
    }
}
