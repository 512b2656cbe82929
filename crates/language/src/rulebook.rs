//! A checked rulebook: what it declares. Its parts refer to each other by position.

use std::ops::RangeInclusive;

use crate::{Block, Expression, Local, Number, Rule, Saying, Span, Type, Value};

/// The ways in which a unit can leave the table.
pub const LOSSES: [&str; 3] = ["routed", "destroyed", "withdrawn"];

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub system: String,
    pub credit: String,
    /// Defaults for the ground's own parameters, where they are not the usual ones.
    pub ground: Vec<Setting>,
    pub parameters: Vec<Parameter>,
    pub requirements: Vec<Requirement>,
    pub presets: Vec<Preset>,

    pub troops: Vec<(String, Span)>,
    pub attributes: Vec<Attribute>,
    pub entries: Vec<Entry>,
    /// The rules that a `facts` line makes, each of one unit.
    pub facts: Vec<usize>,
    /// The unit that attributes and entries are worked out for.
    pub own_unit: usize,

    pub points: Option<Points>,
    pub purchases: Vec<Purchase>,
    pub tallies: Vec<String>,
    pub curves: Vec<(String, Span)>,
    pub endings: Vec<Ending>,
    /// The ending of a battle that nobody has won by the turn limit.
    pub at_turn_limit: usize,

    pub deck: Vec<Card>,
    pub start: Block,
    pub turn: Vec<Step>,
    pub phases: Vec<Phase>,
    pub rules: Vec<Rule>,
    pub locals: Vec<Local>,
    pub sayings: Vec<Saying>,
    pub mechanics: Vec<Mechanic>,

    pub knobs: Vec<Parameter>,
    /// For each knob, the purchases whose limits read it; and nothing for the limits of options.
    pub knobs_bear_on: Vec<Vec<Option<usize>>>,
    pub policies: Vec<Policy>,
    /// Named settings of the knobs.
    pub strategies: Vec<Preset>,
}

impl Rulebook {
    /// Whether the turn names a phase, apart from any card for it.
    pub fn plays_outside_cards(&self, phase: usize) -> bool {
        fn names(steps: &[Step], wanted: usize) -> bool {
            steps.iter().any(|step| match step {
                Step::Play { phase, .. } => *phase == wanted,
                Step::EachCard { steps, .. } => names(steps, wanted),
                Step::PlayCard => false,
            })
        }
        names(&self.turn, phase)
    }
}

/// A number, table or switch that a study can change.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub path: String,
    pub span: Span,
    pub meaning: String,
    pub default: Value,
    pub domain: Domain,
    pub is_stated: bool,
    /// Both sides play by the same value.
    pub is_shared: bool,
    /// Values for a test of sensitivity, where the usual ones would not do.
    pub tries: Vec<Value>,
    /// For a knob: a change that is just large enough to tell in play.
    pub step: Number,
}

/// The values that something can have: those of a kind, and some words.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    pub kind: Option<Kind>,
    pub words: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Whole(RangeInclusive<i32>),
    Decimal(RangeInclusive<i32>),
    Inches,
    Switch,
    Cards,
    /// The columns after `up_to`.
    Bands(Vec<Column>),
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub domain: Domain,
    /// The value of a cell that is left out, if one may be.
    pub otherwise: Option<Number>,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub path: String,
    pub span: Span,
    pub value: Value,
    pub value_span: Span,
}

#[derive(Clone, Debug)]
pub struct Preset {
    pub name: String,
    pub about: String,
    pub settings: Vec<Setting>,
}

/// Something that must hold of the parameters together.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub condition: Expression,
    pub help: String,
}

/// A column of the troop table. It never changes in a battle.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub ty: Type,
    pub by_troop: Vec<Expression>,
    pub key: Option<Key>,
    pub is_secret: bool,
}

/// The key with which a scenario gives a unit an attribute of its own.
#[derive(Clone, Debug)]
pub struct Key {
    pub name: String,
    pub span: Span,
    pub domain: Domain,
}

/// Something that changes in a battle.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// A unit, a side or the battle.
    pub owner: Type,
    pub ty: Type,
    pub initial: Expression,
    /// Only its own side knows it.
    pub is_secret: bool,
    /// A replay shows it on the unit's record sheet.
    pub is_on_sheet: bool,
}

/// What brigades hold and spend.
#[derive(Clone, Debug)]
pub struct Points {
    pub name: String,
    pub ledger: (String, Span),
    /// Whether a side's brigades share theirs.
    pub is_pooled: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Purchase {
    pub name: String,
    pub price: Expression,
    pub called: String,
    /// What is credited to it.
    pub brings: String,
    /// The knob that makes a player more or less keen on it.
    pub keenness: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub name: String,
    pub in_words: String,
}

/// A kind of card in the deck of a turn. Each side has its own if the phase is for a side.
#[derive(Clone, Debug)]
pub struct Card {
    pub name: String,
    pub copies: Expression,
    pub phase: usize,
}

/// A part of the sequence of a turn.
#[derive(Clone, Debug)]
pub enum Step {
    /// A phase for a side is played for each in turn.
    Play {
        phase: usize,
        condition: Option<Expression>,
    },
    /// Shuffles the deck, and repeats the steps for each card while the condition holds.
    EachCard {
        condition: Option<Expression>,
        steps: Vec<Step>,
    },
    PlayCard,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    /// The local that holds its side, if it is for one.
    pub side: Option<usize>,
    pub body: Block,
}

/// Something whose exact odds can be asked for.
#[derive(Clone, Debug)]
pub struct Mechanic {
    pub name: String,
    /// What the outcomes are, as a heading.
    pub outcome: String,
    /// The outcomes in order, if they are words.
    pub words: Vec<String>,
    pub example: String,
    pub givens: Vec<Given>,
    /// The rule that takes the givens and answers the outcome.
    pub rule: usize,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub default: Option<Value>,
    pub domain: Domain,
}

/// Limits on what a player may choose. The limits themselves are kept with each choice.
#[derive(Clone, Debug)]
pub struct Policy {
    pub kind: PolicyKind,
    pub name: String,
    pub about: String,
    pub aims_at_nearest: bool,
    /// The purchases on which it leaves later policies no say.
    pub rules_out: Vec<usize>,
}

/// In the order in which they are heeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PolicyKind {
    Tactics,
    Spending,
    /// For every player.
    General,
}
