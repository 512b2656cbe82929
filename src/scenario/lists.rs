//! What an open-table scenario may say.

use crate::game::columns::{
    A_SIDE, ARRIVES, ARTILLERY, BESIDE, BRIGADE, BRIGADE_COUNT, BRIGADE_NAME, CAVALRY, COUNT,
    FIRST_MOVE, Form, INFANTRY, NAME, SIDE, SIDES, TURNS, X, Y, arm,
};
use crate::input::Holds::{
    self, LargeNumber, Name, NameFrom, Number, Percentage, Series, Switch, Word,
};
use crate::input::{Column, List};

pub const GENERATOR: (&str, &str) =
    ("generator", "Draws the battle afresh each time, with these pieces of terrain.");

pub const FORM: Form = Form {
    keys: &[TURNS, ("table", "Its width and depth, in inches."), SIDES, FIRST_MOVE, GENERATOR],
    lists: &[&TERRAIN, &OBJECTIVES, &BRIGADES, &UNITS],
};

const A_PLACE: Holds = NameFrom(&["scenario.objectives", "scenario.terrain"]);
const ARM: Column = arm(Word(&[INFANTRY, CAVALRY, ARTILLERY]));
const FIGURES: Column =
    Column::new("figures", Number, "men, figs, strength", "In Staff Points, its starting figures.");
const MORALE: Column = Column::new(
    "morale",
    Percentage,
    "morale level, level",
    "In Staff Points, its starting level.",
);
const ROSTER: Column = Column::new(
    "roster",
    Series,
    "circles",
    "In Brigadier, its circles in all, or each row's, like 4-3-3-3-3-2.",
);
const STANDS: Column = Column::new("stands", Number, "bases", "In Dice Assignment, its stands.");
const VARIATION: Column =
    Column::new("variation", Name, "", "A generator fields it only if it draws this name.");
const WAIT_UNTIL: Column = Column::new(
    "wait_until",
    Number,
    "waits until",
    "The first turn in which it may move or charge.",
);
const HOLD: Column = Column::new(
    "hold",
    A_PLACE,
    "holds",
    "An objective or a piece of terrain to go to and stay at.",
);
const TAKE: Column =
    Column::new("take", A_PLACE, "takes", "An objective or a piece of terrain to go to first.");
const LIMBERED: Column = Column::new("limbered", Switch, "", "Whether artillery starts limbered.");

pub const UNITS: List = List {
    key: "units",
    columns: &[
        SIDE, BRIGADE, NAME, COUNT, ARM, FIGURES, MORALE, ROSTER, STANDS, VARIATION, X, Y, BESIDE,
        LIMBERED, ARRIVES, WAIT_UNTIL, HOLD, TAKE,
    ],
    marks: &["name", "side"],
    identity: "name",
};

pub const BRIGADES: List = List {
    key: "brigades",
    columns: &[
        SIDE,
        BRIGADE_NAME,
        BRIGADE_COUNT,
        ARM,
        FIGURES,
        MORALE,
        ROSTER,
        STANDS,
        VARIATION,
        ARRIVES,
        WAIT_UNTIL,
        HOLD,
        TAKE,
    ],
    marks: &["name", "side"],
    identity: "name",
};

pub const TERRAIN: List = List {
    key: "terrain",
    columns: &[
        Column::new("name", Name, "feature", "What orders call it."),
        Column::new(
            "kind",
            NameFrom(&["rules.terrain"]),
            "type, terrain, terrain type",
            "One of rules.terrain, such as woods.",
        ),
        X,
        Y,
        Column::new("width", Number, "w", "Inches east from x."),
        Column::new("depth", Number, "d", "Inches north from y."),
    ],
    marks: &["width", "depth"],
    identity: "name",
};

pub const OBJECTIVES: List = List {
    key: "objectives",
    columns: &[
        Column::new("name", Name, "objective", "What orders call it."),
        X,
        Y,
        Column::new("radius", Number, "", "How near a unit must be to hold it, in inches."),
        Column::new("value", LargeNumber, "points, victory points, vp", "Its victory points."),
        Column::new("owner", A_SIDE, "held by", "The side that starts with it."),
        Column::new("wins_for", A_SIDE, "", "The side that wins the battle by capturing it."),
    ],
    marks: &["radius"],
    identity: "name",
};
