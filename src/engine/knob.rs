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

/// Some knobs, with their values.
pub trait Knobs: Sized {
    /// Each knob comes from the first of `tables` that sets it.
    fn read(tables: &[&Cursor<'_>]) -> Result<Self, Problem>;
}

impl<A: Knobs, B: Knobs> Knobs for (A, B) {
    fn read(tables: &[&Cursor<'_>]) -> Result<Self, Problem> {
        Ok((A::read(tables)?, B::read(tables)?))
    }
}

/// Declares a struct of knobs that are set `for side` or also `for brigade`. Each is a doc comment,
/// which users read as its meaning, and
/// `[who reads it] name: f32 or i32 = default, in limits, step for training;`.
macro_rules! knobs {
    (
        $(#[doc = $group_doc:literal])*
        pub struct $group:ident for $scope:ident {$(
            $(#[doc = $meaning:literal])+
            [$used_by:expr] $name:ident: $type:ident = $default:literal,
                in $least:literal..=$most:literal, step $step:literal;
        )*}
    ) => {
        $(#[doc = $group_doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $group {
            $($(#[doc = $meaning])+ pub $name: $type,)*
        }

        impl $group {
            pub const KNOBS: &[$crate::engine::Knob] = &[$($crate::engine::Knob {
                name: stringify!($name),
                meaning: concat!($($meaning),+).trim_ascii(),
                default: $default as f64,
                limits: $least as f64..=$most as f64,
                is_whole: $crate::engine::knobs!(@is $type),
                step: $step as f64,
                by_brigade: $crate::engine::knobs!(@is $scope),
                used_by: $used_by,
            }),*];
        }

        impl $crate::engine::Knobs for $group {
            fn read(
                tables: &[&$crate::input::Cursor<'_>],
            ) -> Result<Self, $crate::input::Problem> {
                let [$($name),*] = Self::KNOBS else { unreachable!("there is one for each field") };
                Ok(Self { $($name: $name.read_from(tables)? as $type),* })
            }
        }
    };
    (@is i32) => { true };
    (@is f32) => { false };
    (@is brigade) => { true };
    (@is side) => { false };
}
pub(crate) use knobs;
