//! A rulebook as it was written, before its names are resolved.

use crate::{
    Change, Domain, Effect, Ending, Given, Parameter, Piece, Policy, Preset, RouteKind, Setting,
    Span, Type, Value,
};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub term: Term,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Term {
    Literal(Value),
    Name(String),
    Field(Box<Expression>, Name),
    /// A function, a rule or an operator.
    Call(Name, Vec<Expression>),
    /// The condition comes first.
    If(Box<[Expression; 3]>),
    For(Box<[Expression; 2]>),
    Query(Name, Box<Set>),
}

#[derive(Clone, Debug)]
pub struct Set {
    pub ty: Type,
    pub name: Name,
    pub owner: Option<Expression>,
    pub is_listed: bool,
    pub within: Option<[Expression; 2]>,
    pub condition: Option<Expression>,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub enum Statement {
    Let(Vec<Name>, Expression),
    Change(Change, Expression, Expression),
    If(Expression, Block, Block),
    Each(Box<Set>, Block),
    EachContact([Name; 2], Option<Expression>, Block),
    Repeat(Expression, Option<Expression>, Block),
    Choose(Box<Choice>),
    Effect(Span, Effect, &'static [Type], Vec<Expression>),
    /// With whether it is a heading.
    Say(Name, bool, Vec<SayLine>),
    Answer(Span, Vec<Expression>),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: Name,
    pub unit: Expression,
    pub condition: Option<Expression>,
    pub repeats: bool,
    pub preamble: Block,
    pub options: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: Name,
    pub needs: Vec<Expression>,
    /// How far off it may be, and what else must hold.
    pub target: Option<(Expression, Option<Expression>)>,
    pub route: Option<(RouteKind, Expression)>,
    pub costs: Vec<(Name, Option<Expression>)>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum SayLine {
    Clause(Vec<Piece<Expression>>, Option<Expression>),
    With(Name, Option<Expression>),
}

#[derive(Clone, Debug)]
pub enum Step {
    Play(Name, Option<Expression>),
    EachCard(Span, Option<Expression>, Vec<Step>),
    PlayCard(Span),
}

/// A rule or a phase.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub owner: Type,
    pub initial: Expression,
    pub is_secret: bool,
    pub is_on_sheet: bool,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub key: Name,
    pub attribute: Name,
    pub domain: Domain,
    pub is_secret: bool,
}

#[derive(Clone, Debug)]
pub struct Purchase {
    pub name: Name,
    pub price: Expression,
    pub called: String,
    pub brings: String,
    pub keenness: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Mechanic {
    pub routine: Routine,
    pub outcome: String,
    pub words: Vec<String>,
    pub example: String,
    pub givens: Vec<Given>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub policy: usize,
    pub is_always: bool,
    /// It names purchases, and none for any; otherwise it names options.
    pub is_on_buying: bool,
    pub names: Vec<Name>,
    pub condition: Option<Expression>,
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Of the version line, for faults of the whole.
    pub head: Span,
    pub system: Option<String>,
    pub credit: String,
    pub ground: Option<Vec<Setting>>,
    pub parameters: Vec<Parameter>,
    pub requirements: Vec<(Expression, String)>,
    pub presets: Vec<Preset>,
    pub troops: Vec<Name>,
    pub attributes: Vec<(Name, Vec<Expression>)>,
    pub keys: Vec<Key>,
    pub entries: Vec<Entry>,
    pub facts: Vec<Routine>,
    /// Its name, the ledger's, and when it is pooled.
    pub points: Option<(String, Name, Option<Expression>)>,
    pub purchases: Vec<Purchase>,
    pub tallies: Vec<Name>,
    pub curves: Vec<Name>,
    pub endings: Vec<Ending>,
    pub at_turn_limit: Option<Name>,
    /// Each card's name, copies and phase.
    pub deck: Vec<(String, Expression, Name)>,
    pub start: Block,
    pub turn: Vec<Step>,
    pub phases: Vec<Routine>,
    pub rules: Vec<Routine>,
    pub mechanics: Vec<Mechanic>,
    pub knobs: Vec<Parameter>,
    pub policies: Vec<Policy>,
    pub limits: Vec<Limit>,
    pub strategies: Vec<Preset>,
}
