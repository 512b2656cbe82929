//! A rulebook as it was written, before its names are resolved.

use crate::{
    Change, Domain, Effect, Ending, Ground, Operation, Parameter, Piece, Policy, Preset, Question,
    RouteKind, Setting, Span, Type, Value,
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
    /// The one that a number in a table has become.
    Parameter(String),
    Field(Box<Expression>, Name),
    /// A function, a rule or an operator.
    Call(Name, Vec<Expression>),
    /// The condition comes first.
    If(Box<[Expression; 3]>),
    For(Box<[Expression; 2]>),
    Query(Name, Box<Set>),
    /// `sum`, `least` or `most`, with the value of each member.
    Summary(Name, Box<Set>, Box<Expression>),
    Modified(Box<Expression>, Vec<Modifier>),
    Path(Box<Path>),
}

#[derive(Clone, Debug)]
pub struct Path {
    pub from: Expression,
    pub within: Option<Expression>,
    pub through: Option<Expression>,
    pub goal: Expression,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub operation: Operation,
    pub amount: Expression,
    pub condition: Option<Expression>,
    /// What a replay says that it is for.
    pub label: Option<String>,
    pub span: Span,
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
    /// Gives an argument the value that house rules make of it.
    Amend(Name, Expression),
    Change(Change, Expression, Expression),
    If(Expression, Block, Block),
    Each(Box<Set>, Block),
    /// The member that is nearest to a place.
    Nearest(Box<Set>, Expression, Block),
    EachContact([Name; 2], Option<Expression>, Block),
    Repeat(Expression, Option<Expression>, Block),
    Choose(Box<Choice>),
    /// With the phrase that it is written as.
    Effect(Span, Effect, (&'static str, &'static [Type]), Vec<Expression>),
    /// A rule, and the unit that it is for.
    Queue(Name, Expression),
    /// Steps that a house rule has put here, with its heading and its condition.
    Hook(Span, Option<Expression>, Block),
    /// With whether it is a heading.
    Say(Name, bool, Vec<SayLine>),
    Answer(Span, Vec<Expression>),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: Name,
    /// A unit or a side.
    pub chooser: Expression,
    /// The side whose player chooses for that unit, if the rule names one.
    pub player: Option<Expression>,
    pub condition: Option<Expression>,
    pub repeats: bool,
    pub is_purchase: bool,
    pub is_compulsory: bool,
    pub preamble: Block,
    pub options: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: Name,
    /// The option whose terms it has, where it gives none of its own.
    pub like: Option<Name>,
    pub terms: Terms,
    pub body: Block,
}

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub needs: Vec<Expression>,
    pub target: Option<Target>,
    pub route: Option<Route>,
    /// The line that stops a route so near an enemy, and how near.
    pub stop: Option<(Span, Expression)>,
    /// What each step of the route needs, and what it takes from the move.
    pub step_needs: Vec<Expression>,
    pub step_cost: Option<Expression>,
    pub costs: Vec<(Name, Option<Expression>)>,
    pub weighs: Vec<(Name, Expression)>,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub is_friend: bool,
    pub is_listed: bool,
    pub within: Option<Expression>,
    pub condition: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub kind: RouteKind,
    pub within: Expression,
    pub may_stay: bool,
    pub is_unhindered: bool,
    /// Of its place; or of its target, if it goes into contact.
    pub condition: Option<Expression>,
}

#[derive(Clone, Debug)]
pub enum SayLine {
    Clause(Vec<Piece<Expression>>, Option<Expression>),
    With(Name, Option<Expression>),
}

#[derive(Clone, Debug)]
pub enum Step {
    /// With whether it is for the enemy of the side whose turn it is.
    Play(Name, bool, Option<Expression>),
    EachSide(Span, Vec<Step>),
    EachCard(Span, Option<Expression>, Vec<Step>),
    PlayCard(Span),
    Repeat(Span, Expression, Vec<Step>),
}

/// A rule or a phase.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub body: Block,
    /// What house rules add, however the body is left.
    pub after: Block,
}

/// Steps for each unit that leaves the table in one of some ways.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub losses: &'static [usize],
    pub routine: Routine,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub owner: Type,
    pub initial: Expression,
    /// Its states, if it is a word.
    pub words: Vec<String>,
    pub is_secret: bool,
    pub is_unseen: bool,
    pub is_on_sheet: bool,
}

/// Of the table of troops, or of terrain.
#[derive(Clone, Debug)]
pub struct Row {
    pub name: Name,
    /// An earlier row, whose cells it has where it gives none.
    pub like: Option<Name>,
    /// By column. An empty one is 0, or no.
    pub cells: Vec<(Name, Option<Expression>)>,
}

/// A band table, before it is known what its columns allow.
#[derive(Clone, Debug)]
pub struct Cells {
    pub headings: Vec<Name>,
    pub rows: Vec<Vec<(Option<Value>, Span)>>,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub key: Name,
    pub attribute: Name,
    pub domain: Domain,
    pub is_secret: bool,
    pub has_parts: bool,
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
    pub question: Question,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub policy: usize,
    pub is_always: bool,
    /// It names purchases, and none for any; otherwise it names options.
    pub is_on_buying: bool,
    /// It is for every option that it does not name, but for a purchase that stands alone.
    pub is_on_others: bool,
    pub names: Vec<Name>,
    pub condition: Option<Expression>,
    /// The condition is of each target or place.
    pub is_on_aim: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Of the version line, for faults of the whole.
    pub head: Span,
    pub system: Option<String>,
    pub credit: String,
    pub ground: Option<Ground>,
    /// A rulebook's are defaults for the ground's parameters. A house rule's are of any parameter.
    pub settings: Vec<Setting>,
    pub sides: Vec<Name>,
    pub turns: Option<u16>,
    pub parameters: Vec<Parameter>,
    /// Those that the numbers in its tables have become.
    pub cells: Vec<Parameter>,
    pub requirements: Vec<(Expression, String)>,
    pub presets: Vec<Preset>,
    pub troops: Vec<Row>,
    pub terrain: Vec<Row>,
    pub keys: Vec<Key>,
    pub entries: Vec<Entry>,
    pub facts: Vec<Routine>,
    /// Its name, the ledger's, when it is pooled, and its own words.
    pub points: Option<(String, Name, Option<Expression>, Vec<Setting>)>,
    pub inventory: crate::Inventory,
    pub highlights: Vec<Name>,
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
    pub triggers: Vec<Trigger>,
    pub mechanics: Vec<Mechanic>,
    pub knobs: Vec<Parameter>,
    pub policies: Vec<Policy>,
    pub limits: Vec<Limit>,
    pub strategies: Vec<Preset>,
    pub summaries: Vec<(Name, Vec<SayLine>)>,
}

/// A file of differences from a rulebook.
#[derive(Clone, Debug)]
pub struct Amendments {
    pub system: Name,
    pub about: String,
    /// What it declares as a rulebook would.
    pub added: Document,
    pub tables: Vec<(Name, Cells)>,
    /// Each with its heading.
    pub changes: Vec<(Span, Amendment)>,
}

/// Where a house rule changes something.
#[derive(Clone, Debug)]
pub enum Site {
    /// A rule, a phase or a fact.
    Routine(Name),
    Options(Vec<Name>),
}

#[derive(Clone, Debug)]
pub enum Changed {
    Value(Name),
    Answer,
    /// How far off an option's target, or the end of its route, may be.
    Distance,
}

#[derive(Clone, Debug)]
pub enum Amendment {
    Rule(Routine),
    Phase(Routine),
    Turn(Vec<Step>),
    Modify(Site, Changed, Vec<Modifier>),
    /// Before or after the site, or each `step` of that name in it.
    Hook {
        site: Site,
        step: Option<Name>,
        is_after: bool,
        condition: Option<Expression>,
        body: Block,
    },
    /// For the choice of that name.
    Option(Name, Box<Action>),
    Terms(Vec<Name>, Box<Terms>),
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }
}

impl Expression {
    pub fn literal(value: Value, span: Span) -> Self {
        Self { term: Term::Literal(value), span }
    }

    pub fn named(name: &Name) -> Self {
        Self { term: Term::Name(name.text.clone()), span: name.span }
    }

    pub fn operation(operator: &str, span: Span, operands: impl Into<Vec<Self>>) -> Self {
        Self { term: Term::Call(Name::new(operator, span), operands.into()), span }
    }

    /// `a.b.c` as text, if it is nothing but names.
    pub fn path(&self) -> Option<String> {
        match &self.term {
            Term::Name(name) => Some(name.clone()),
            Term::Field(owner, field) => Some(format!("{}.{}", owner.path()?, field.text)),
            _ => None,
        }
    }

    pub fn calls(&self, rule: &str) -> bool {
        match &self.term {
            Term::Call(name, parts) => name.text == rule || parts.iter().any(|own| own.calls(rule)),
            Term::If(parts) => parts.iter().any(|part| part.calls(rule)),
            Term::For(parts) => parts[0].calls(rule),
            Term::Field(part, _) | Term::Modified(part, _) => part.calls(rule),
            _ => false,
        }
    }
}

impl Routine {
    pub fn new(name: Name, arguments: Vec<Name>, body: Block) -> Self {
        Self { name, arguments, body, after: Block::new() }
    }
}

impl Statement {
    /// The blocks directly inside it.
    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Each(_, body)
            | Self::Nearest(_, _, body)
            | Self::EachContact(_, _, body)
            | Self::Repeat(_, _, body)
            | Self::Hook(_, _, body) => vec![body],
            Self::Choose(choice) => {
                let bodies = choice.options.iter_mut().map(|action| &mut action.body);
                std::iter::once(&mut choice.preamble).chain(bodies).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Step {
    pub fn span(&self) -> Span {
        match *self {
            Self::Play(Name { span, .. }, ..)
            | Self::EachSide(span, _)
            | Self::EachCard(span, ..)
            | Self::PlayCard(span)
            | Self::Repeat(span, ..) => span,
        }
    }
}

impl Document {
    /// Of the table of troops, each where it is first met.
    pub fn columns(&self) -> Vec<&Name> {
        let mut seen = std::collections::HashSet::new();
        let all = self.troops.iter().flat_map(|row| &row.cells).map(|(column, _)| column);
        all.filter(|column| seen.insert(&column.text)).collect()
    }
}

impl Row {
    /// Nothing if it has no such column.
    pub fn cell(&self, column: &str) -> Option<&Option<Expression>> {
        self.cells.iter().find(|(name, _)| name.text == column).map(|(_, cell)| cell)
    }
}
