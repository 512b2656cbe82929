//! The checked form of what a rulebook does: expressions and statements, with every name resolved.

use std::fmt;

use crate::{Effect, Function, Property, Span, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Whole,
    /// A distance in inches is one too.
    Decimal,
    Switch,
    Word,
    Cards,
    /// The band table that is this parameter, and a row of it.
    Bands(usize),
    Row(usize),
    Unit,
    Brigade,
    Side,
    Objective,
    Place,
    Battle,
    Nobody,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Whole => "a whole number",
            Self::Decimal => "a number with decimals",
            Self::Switch => "a yes or no",
            Self::Word => "a word in quotes",
            Self::Cards => "some cards",
            Self::Bands(_) => "a band table",
            Self::Row(_) => "a row of a band table",
            Self::Unit => "a unit",
            Self::Brigade => "a brigade",
            Self::Side => "a side",
            Self::Objective => "an objective",
            Self::Place => "a place",
            Self::Battle => "the battle",
            Self::Nobody => "nobody",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub term: Term,
    pub ty: Type,
    pub span: Span,
    /// It rolls no dice and changes nothing.
    pub is_pure: bool,
}

#[derive(Clone, Debug)]
pub enum Term {
    Constant(Value),
    /// For the side of the subject: the first argument of the rule, or whatever the innermost
    /// `for each` has come to.
    Parameter(usize),
    /// For the subject's brigade.
    Knob(usize),
    /// The enemy of the subject's side.
    Enemy,
    Battle,
    Local(usize),
    Attribute(Box<Expression>, usize),
    Entry(Box<Expression>, usize),
    Property(Box<Expression>, Property),
    /// Of a row, counting `up_to` as 0.
    Cell(Box<Expression>, usize),
    Function(Function, Vec<Expression>),
    Call(usize, Vec<Expression>),
    /// A condition, and the value if it holds and if it does not. `and` and `or` become this.
    If(Box<[Expression; 3]>),
    /// A value, and the subject for which it is worked out.
    For(Box<[Expression; 2]>),
    Count(Box<Set>),
    Any(Box<Set>),
}

/// Sides, brigades, units or objectives.
#[derive(Clone, Debug)]
pub struct Set {
    pub ty: Type,
    pub local: usize,
    /// A side or a brigade.
    pub owner: Option<Expression>,
    /// It has every unit that takes part, and not only those on the table.
    pub is_listed: bool,
    /// A distance and a place.
    pub within: Option<[Expression; 2]>,
    pub condition: Option<Expression>,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub enum Statement {
    /// Several locals take the answers of one call. A call for its effects alone has none.
    Let(Vec<usize>, Expression),
    /// A local, an entry or a side's score.
    Change(Change, Expression, Expression),
    If(Expression, Block, Block),
    Each(Box<Set>, Block),
    /// Takes the oldest contact again and again, as its attacker and its defender.
    EachContact([usize; 2], Option<Expression>, Block),
    /// So many times, while the condition holds.
    Repeat(Expression, Option<Expression>, Block),
    Choose(Box<Choice>),
    Effect(Effect, Vec<Expression>),
    Say(usize),
    /// Leaves the rule, with its answers if it has any.
    Answer(Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Add,
    Take,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub arguments: Vec<usize>,
    pub answers: Vec<Type>,
    pub body: Block,
    pub is_pure: bool,
    /// It can be left before its last statement.
    pub leaves_early: bool,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub is_changed: bool,
    /// How often it is read outside what is said. A reading in a loop counts for many.
    pub uses: u32,
}

/// A unit's player takes one of the options, or passes.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub unit: Expression,
    /// Holds the unit for the limits, which do not know what the rule calls it.
    pub chooser: usize,
    pub condition: Option<Expression>,
    /// It is put again until the player passes.
    pub repeats: bool,
    /// Locals that the options share.
    pub preamble: Block,
    pub options: Vec<Action>,
    /// The locals in scope, which the player may weigh if its side knows them.
    pub known: Vec<usize>,
}

/// One option of a choice.
#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    pub needs: Vec<Expression>,
    pub target: Option<Target>,
    pub route: Option<Route>,
    /// The first whose condition holds is paid.
    pub costs: Vec<Cost>,
    pub limits: Vec<Limit>,
    pub body: Block,
}

/// An enemy on the table.
#[derive(Clone, Debug)]
pub struct Target {
    pub local: usize,
    pub within: Expression,
    pub condition: Option<Expression>,
}

/// One move, which ends at the place that a local holds.
#[derive(Clone, Debug)]
pub struct Route {
    pub kind: RouteKind,
    pub place: usize,
    pub within: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteKind {
    Anywhere,
    /// To the unit's own edge.
    Home,
    /// Into contact with the target.
    Contact,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub purchase: usize,
    pub condition: Option<Expression>,
    /// Holds the price for the limits.
    pub price: usize,
    pub limits: Vec<Limit>,
}

/// A line of a policy: always take it, or never.
#[derive(Clone, Debug)]
pub struct Limit {
    pub policy: usize,
    pub is_always: bool,
    pub condition: Option<Expression>,
}

/// One event of a replay. Its parts refer to `values` by position.
#[derive(Clone, Debug)]
pub struct Saying {
    pub event: String,
    /// It begins something that a replay stops at.
    pub is_heading: bool,
    /// Each is given to a local, if it has one, for the later ones to read.
    pub values: Vec<(Option<usize>, Expression)>,
    pub fields: Vec<(String, usize)>,
    /// Each is said if its condition holds.
    pub clauses: Vec<(Option<usize>, Vec<Piece<usize>>)>,
}

#[derive(Clone, Debug)]
pub enum Piece<V> {
    Text(String),
    /// With how it is written: a noun to count, `+` or `,`.
    Value(V, Option<String>),
}

impl Expression {
    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.term {
            Term::Attribute(part, _)
            | Term::Entry(part, _)
            | Term::Property(part, _)
            | Term::Cell(part, _) => vec![part],
            Term::Function(_, parts) | Term::Call(_, parts) => parts.iter().collect(),
            Term::If(parts) => parts.iter().collect(),
            Term::For(parts) => parts.iter().collect(),
            Term::Count(set) | Term::Any(set) => set.parts().collect(),
            _ => Vec::new(),
        }
    }
}

impl Set {
    pub fn parts(&self) -> impl Iterator<Item = &Expression> {
        self.owner.iter().chain(self.within.iter().flatten()).chain(&self.condition)
    }
}
