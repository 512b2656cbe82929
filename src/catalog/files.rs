//! The files of `configs/` that are built into the binary.

use std::sync::{Arc, LazyLock};

use sandtable_player::Model;

use crate::input::{Node, Source, parse_toml};
use crate::rulebook::Weights;

/// A file of `configs/`, built into the binary.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($folder:literal, $name:literal) => {
        built_in!($folder, $name, ".toml")
    };
    ($folder:literal, $name:literal, $extension:literal) => {
        BuiltIn {
            name: $name,
            path: concat!("configs/", $folder, $name, $extension),
            text: include_str!(concat!("../../configs/", $folder, $name, $extension)),
        }
    };
}

pub static STUDIES: &[BuiltIn] = &[
    built_in!("", "bilbos-hill"),
    built_in!("", "meeting"),
    built_in!("", "buyoff-vs-boost"),
    built_in!("", "ladder"),
    built_in!("", "supply-tables"),
    built_in!("", "fair-bilbos-hill"),
    built_in!("", "crossroads"),
    built_in!("", "two-towns"),
    built_in!("", "approaches"),
    built_in!("", "philadelphia"),
    built_in!("", "convoy"),
    built_in!("", "carriers"),
    built_in!("", "sorted-dice"),
    built_in!("", "fifteen-hits"),
    built_in!("", "awi-hex"),
    built_in!("", "book-of-war"),
];

/// What `init` writes.
pub static TEMPLATE: BuiltIn = built_in!("templates/", "study");

/// Any system that is played in inches can play any of these.
pub static OPEN_TABLE_SCENARIOS: &[BuiltIn] = &[
    built_in!("scenarios/", "bilbos-hill"),
    built_in!("scenarios/", "meeting"),
    built_in!("scenarios/", "ridge"),
    built_in!("scenarios/", "raid"),
    built_in!("scenarios/", "wilderness"),
    built_in!("scenarios/", "crossroads"),
    built_in!("scenarios/", "two-towns"),
    built_in!("scenarios/", "generated"),
];

/// A rulebook, and what goes with it.
pub struct Shipped {
    pub rulebook: BuiltIn,
    pub house_rules: &'static [BuiltIn],
    pub scenarios: &'static [BuiltIn],
    pub weights: Weights,
}

macro_rules! weights {
    ($name:literal) => {
        weights!($name, 1.0)
    };
    ($name:literal, $rate:literal) => {{
        const TEXT: &str = built_in!("weights/", $name, ".json").text;
        let read = || serde_json::from_str(TEXT).expect("the shipped weights are valid");
        Weights { text: TEXT, model: LazyLock::new(read), practice_rate: $rate }
    }};
}

pub static RULEBOOKS: [Shipped; 9] = [
    Shipped {
        rulebook: built_in!("rulebooks/", "staff-points", ".rules"),
        house_rules: &[
            built_in!("house-rules/", "point-decay", ".rules"),
            built_in!("house-rules/", "two-dice-fire", ".rules"),
            built_in!("house-rules/", "officer-hits", ".rules"),
            built_in!("house-rules/", "stubborn", ".rules"),
            built_in!("house-rules/", "second-chance", ".rules"),
            built_in!("house-rules/", "flanks", ".rules"),
            built_in!("house-rules/", "panic", ".rules"),
            built_in!("house-rules/", "canister", ".rules"),
            built_in!("house-rules/", "sharpshooters", ".rules"),
            built_in!("house-rules/", "dismounting", ".rules"),
            built_in!("house-rules/", "sunken-road", ".rules"),
            built_in!("house-rules/", "masked-fire", ".rules"),
            built_in!("house-rules/", "zone-of-control", ".rules"),
        ],
        scenarios: OPEN_TABLE_SCENARIOS,
        weights: weights!("staff-points"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "brigadier", ".rules"),
        house_rules: &[],
        scenarios: OPEN_TABLE_SCENARIOS,
        weights: weights!("brigadier"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "dice-assignment", ".rules"),
        house_rules: &[],
        scenarios: OPEN_TABLE_SCENARIOS,
        weights: weights!("dice-assignment"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "deadly-divisor", ".rules"),
        house_rules: &[],
        scenarios: &[
            built_in!("scenarios/", "philadelphia"),
            built_in!("scenarios/", "village-green"),
            built_in!("scenarios/deadly-divisor/", "generated"),
        ],
        weights: weights!("deadly-divisor"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "naval", ".rules"),
        house_rules: &[],
        scenarios: &[
            built_in!("scenarios/", "convoy"),
            built_in!("scenarios/", "carriers"),
            built_in!("scenarios/naval/", "generated"),
        ],
        // At the usual rate, pairs that practised one convoy scored from 3 to 46 in 100.
        weights: weights!("naval", 0.3),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "sorted-dice", ".rules"),
        house_rules: &[],
        scenarios: &[],
        weights: Weights { text: "", model: LazyLock::new(Model::default), practice_rate: 1.0 },
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "fifteen-hits", ".rules"),
        house_rules: &[],
        scenarios: &[
            built_in!("scenarios/", "the-hill"),
            built_in!("scenarios/fifteen-hits/", "generated"),
        ],
        weights: weights!("fifteen-hits"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "awi-hex", ".rules"),
        house_rules: &[],
        scenarios: &[
            built_in!("scenarios/", "two-farms"),
            built_in!("scenarios/awi-hex/", "generated"),
        ],
        weights: weights!("awi-hex"),
    },
    Shipped {
        rulebook: built_in!("rulebooks/", "book-of-war", ".rules"),
        house_rules: &[],
        scenarios: &[
            built_in!("scenarios/", "open-field"),
            built_in!("scenarios/book-of-war/", "generated"),
        ],
        weights: weights!("book-of-war"),
    },
];

/// The study whose battles are the signature of the engine and the player, and that signature.
#[cfg(test)]
pub static PROBE: BuiltIn = built_in!("signatures/", "staff-points");
pub static SIGNATURE: BuiltIn = built_in!("signatures/", "staff-points", ".txt");

impl BuiltIn {
    /// What the name of its source ends with.
    pub const MARK: &str = " (built in)";

    pub fn source(&self) -> Arc<Source> {
        Source::new([self.path, Self::MARK].concat(), self.text, "")
    }

    pub fn tree(&self) -> Node {
        parse_toml(&self.source()).expect("built-in files are valid TOML")
    }

    pub fn title(&self) -> String {
        self.tree().get("title").map(Node::plain).unwrap_or_default()
    }
}
