//! Declares a rule parameter once: its type, default, range, meaning and whether it is a ruling.
//! The declaration feeds the reader, `sandtable rules` and the reference page.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{
    Cursor, Decimal, KeyPath, Move, Node, Problem, Source, Value, parse_toml, patch_of, to_each,
    up_and_down,
};

/// Whose word a parameter's default is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The article says so.
    Stated,
    /// The article is silent or contradicts itself, and we chose.
    Ruling,
}

/// What to try in place of a value.
pub type Moves = Arc<dyn Fn(&Node) -> Vec<Move> + Send + Sync>;

#[derive(Clone)]
pub struct Parameter {
    pub path: KeyPath,
    pub default: Node,
    pub meaning: String,
    pub allowed: String,
    /// The same for an editor, as JSON Schema.
    pub schema: Json,
    pub basis: Basis,
    /// Both sides must play by the same value, so `rules_for` cannot set it.
    pub shared: bool,
    /// Values to try in place of a default for which those of its type would not do, such as
    /// "none".
    pub tries: Node,
    pub moves_of_its_type: Moves,
}

impl Parameter {
    /// What `sensitivity` tries in place of `value`.
    pub fn moves(&self, value: &Node) -> Vec<Move> {
        match self.tries.items() {
            tries @ [_, ..] if *value == self.default => to_each(tries.to_vec()),
            _ => (self.moves_of_its_type)(value),
        }
    }

    /// Parses a default that is written in the source code as TOML.
    pub fn default_from(toml: &str) -> Node {
        fn forget_origins(node: &mut Node) {
            node.origin = None;
            match &mut node.value {
                Value::List(items) => items.iter_mut().for_each(forget_origins),
                Value::Table(entries) => entries.iter_mut().for_each(|entry| {
                    entry.key_origin = None;
                    forget_origins(&mut entry.node);
                }),
                _ => {}
            }
        }
        // A negative number is two tokens, so it is declared in brackets.
        let toml = toml.trim_start_matches('(').trim_end_matches(')').replace('\n', " ");
        let source = Source::new("default", format!("default = {toml}"), "");
        let mut table = parse_toml(&source).expect("declared defaults are valid TOML");
        forget_origins(&mut table);
        table.remove("default").expect("the key was written just above")
    }
}

/// The tree of every parameter at its default.
pub fn defaults(parameters: &[Parameter]) -> Node {
    patch_of(parameters.iter().map(|parameter| (parameter.path.clone(), parameter.default.clone())))
        .expect("tables always merge")
}

/// A type that one parameter can have.
pub trait Setting: Sized {
    type Limits;
    fn read(cursor: &Cursor<'_>, limits: Self::Limits) -> Result<Self, Problem>;
    /// The values that [`Self::read`] accepts, in words.
    fn allowed(limits: Self::Limits) -> String;
    /// Any list can also be changed by a table that picks its rows.
    fn schema(_: Self::Limits) -> Json {
        json!({ "type": ["array", "object"] })
    }
    fn moves(value: &Node) -> Vec<Move>;
}

/// A table of parameters.
pub trait Group: Sized {
    fn read(cursor: &Cursor<'_>) -> Result<Self, Problem>;
    fn describe(path: &KeyPath, parameters: &mut Vec<Parameter>);
}

impl Setting for bool {
    type Limits = ();
    fn read(cursor: &Cursor<'_>, (): ()) -> Result<Self, Problem> {
        cursor.switch()
    }
    fn allowed((): ()) -> String {
        "true or false".to_owned()
    }
    fn schema((): ()) -> Json {
        json!({ "type": "boolean" })
    }
    fn moves(_: &Node) -> Vec<Move> {
        to_each([true, false].map(|switch| Value::Switch(switch).into()))
    }
}

impl Setting for i32 {
    type Limits = RangeInclusive<i32>;
    fn read(cursor: &Cursor<'_>, limits: Self::Limits) -> Result<Self, Problem> {
        cursor.whole(limits)
    }
    fn allowed(limits: Self::Limits) -> String {
        format!("{} to {}", limits.start(), limits.end())
    }
    fn schema(limits: Self::Limits) -> Json {
        json!({ "type": "integer", "minimum": limits.start(), "maximum": limits.end() })
    }
    fn moves(value: &Node) -> Vec<Move> {
        to_each(up_and_down(value, 0))
    }
}

impl Setting for Decimal {
    type Limits = RangeInclusive<f64>;
    fn read(cursor: &Cursor<'_>, limits: Self::Limits) -> Result<Self, Problem> {
        cursor.decimal(limits, Self::PLACES)
    }
    fn allowed(limits: Self::Limits) -> String {
        format!("{} to {}, decimals too", limits.start(), limits.end())
    }
    fn schema(limits: Self::Limits) -> Json {
        json!({ "type": "number", "minimum": limits.start(), "maximum": limits.end() })
    }
    fn moves(value: &Node) -> Vec<Move> {
        to_each(up_and_down(value, 3))
    }
}

/// Declares a [`Group`]. Each parameter is a doc comment, which users read as its meaning, and
/// `[Stated or Ruling, and perhaps shared] name: Type = default as TOML, in limits, try [values];`.
macro_rules! parameters {
    (
        $(#[doc = $group_doc:literal])*
        pub struct $group:ident {$(
            $(#[doc = $meaning:literal])+
            [$basis:ident $(, $shared:ident)?] $name:ident: $type:ty = $default:tt $(, in $limits:expr)? $(, try $tries:tt)?;
        )*}
    ) => {
        $(#[doc = $group_doc])*
        #[derive(Clone, Debug)]
        pub struct $group {
            $($(#[doc = $meaning])+ pub $name: $type,)*
        }

        impl $crate::input::Group for $group {
            fn read(cursor: &$crate::input::Cursor<'_>) -> Result<Self, $crate::input::Problem> {
                let mut faults = $crate::input::Faults::default();
                faults.keep(cursor.only(&[$(stringify!($name),)*]));
                $(let $name = faults.keep(cursor.require(stringify!($name)).and_then(|written| {
                    $crate::input::Setting::read(&written, $crate::input::parameters!(@limits $($limits)?))
                }));)*
                let whole = || Some(Self { $($name: $name?,)* });
                faults.finish(whole())
            }

            fn describe(path: &$crate::input::KeyPath, parameters: &mut Vec<$crate::input::Parameter>) {
                $(parameters.push($crate::input::Parameter {
                    path: path.join(stringify!($name)),
                    default: $crate::input::Parameter::default_from(stringify!($default)),
                    meaning: concat!($($meaning),+).trim().to_owned(),
                    allowed: <$type as $crate::input::Setting>::allowed($crate::input::parameters!(@limits $($limits)?)),
                    schema: <$type as $crate::input::Setting>::schema($crate::input::parameters!(@limits $($limits)?)),
                    basis: $crate::input::Basis::$basis,
                    shared: $crate::input::parameters!(@is $($shared)?),
                    tries: $crate::input::Parameter::default_from($crate::input::parameters!(@tries $($tries)?)),
                    moves_of_its_type: std::sync::Arc::new(<$type as $crate::input::Setting>::moves),
                });)*
            }
        }
    };
    (@limits) => { () };
    (@limits $limits:expr) => { $limits };
    (@tries) => { "[]" };
    (@tries $tries:tt) => { stringify!($tries) };
    (@is) => { false };
    (@is shared) => { true };
}
pub(crate) use parameters;

/// Declares an enum that a study chooses from by name.
macro_rules! choices {
    (
        $(#[doc = $doc:literal])*
        pub enum $choice:ident { $($(#[doc = $meaning:literal])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub enum $choice { $($(#[doc = $meaning])* #[serde(rename = $name)] $variant,)+ }

        impl $choice {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const NAMES: &[&str] = &[$($name),+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl $crate::input::Choice for $choice {
            const MEANINGS: &[(&str, &str)] = &[$(($name, concat!($($meaning),*))),+];
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl $crate::input::Setting for $choice {
            type Limits = ();
            fn read(cursor: &$crate::input::Cursor<'_>, (): ()) -> Result<Self, $crate::input::Problem> {
                cursor.one_of("choice", Self::NAMES).map(|position| Self::ALL[position])
            }
            fn allowed((): ()) -> String {
                Self::NAMES.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
            }
            fn schema((): ()) -> serde_json::Value {
                serde_json::json!({ "enum": Self::NAMES })
            }
            fn moves(_: &$crate::input::Node) -> Vec<$crate::input::Move> {
                $crate::input::to_each(Self::NAMES.iter().copied().map($crate::input::Node::text))
            }
        }
    };
}
pub(crate) use choices;

/// An enum declared by [`choices`].
pub trait Choice {
    /// Each name, with its doc comment.
    const MEANINGS: &[(&str, &str)];
}
