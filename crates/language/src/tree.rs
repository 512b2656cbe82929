//! The checked form of what a rulebook does: expressions and statements, with every name resolved.

use std::fmt;
use std::sync::Arc;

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
    /// How far down its parts go, through the rules that it calls.
    pub(crate) depth: usize,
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
    /// The sum, the least or the most of a value of each member, by the function that joins two.
    Summary(Function, Box<Set>, Box<Expression>),
    Path(Box<Path>),
    /// The cell of a chart for the troops of two units.
    Chart(usize, Box<[Expression; 2]>),
    /// The word at a position in a list.
    Word(Box<Expression>, Arc<[String]>),
    /// A value that is given to a local, and then one that reads it.
    With(usize, Box<[Expression; 2]>),
    /// The amount of a modifier, which is one of the rulebook's uses.
    Applied(usize, Box<Expression>),
    /// A part of a house rule's use. Exact odds may be told to assume what only a battle knows of it.
    Assumed(usize, Box<Expression>),
}

/// Whether steps from cell to cell lead from a place to some cell that will do.
#[derive(Clone, Debug)]
pub struct Path {
    pub from: Expression,
    pub within: Option<Expression>,
    pub steps: Steps,
    /// Of the cell that a step leads to.
    pub goal: Expression,
}

/// What the rules say of each step of a path or a route.
#[derive(Clone, Debug)]
pub struct Steps {
    /// The locals that hold where it starts, and where it leads.
    pub ends: [usize; 2],
    pub needs: Vec<Expression>,
    /// In place of what the terrain would take from a move.
    pub cost: Option<Expression>,
}

/// What a modifier does. They are applied in this order, but that a sum or a product has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
    RoundUp,
    RoundDown,
    AtLeast,
    AtMost,
}

impl Operation {
    pub const ALL: [Self; 9] = [
        Self::Set,
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::RoundUp,
        Self::RoundDown,
        Self::AtLeast,
        Self::AtMost,
    ];

    /// As it is written.
    pub fn sign(self) -> &'static str {
        ["becomes", "+", "-", "x", "/", "rounded up", "rounded down", "at least", "at most"]
            [self as usize]
    }

    /// The amount at which it changes nothing.
    pub fn neutral(self) -> Option<i64> {
        match self {
            Self::Add | Self::Subtract => Some(0),
            Self::Multiply | Self::Divide => Some(1),
            _ => None,
        }
    }

    pub fn rounds(self) -> bool {
        matches!(self, Self::RoundUp | Self::RoundDown)
    }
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
    /// Its members are only counted, so they do not take the place of the side that acts.
    pub is_a_query: bool,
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
    /// For the one member that is nearest to a place, if there is any.
    Nearest(Box<Set>, Expression, Block),
    /// Takes the oldest contact again and again, as its attacker and its defender.
    EachContact([usize; 2], Option<Expression>, Block),
    /// So many times, while the condition holds.
    Repeat(Expression, Option<Expression>, Block),
    Choose(Box<Choice>),
    Effect(Effect, Vec<Expression>),
    /// One of the rulebook's queued rules is to be played for a unit.
    Queue(usize, Expression),
    /// One of the rulebook's uses comes into play, with the steps that it adds.
    Used(usize, Block),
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
    /// Played once the body has been left. It changes no answer.
    pub after: Block,
    pub is_pure: bool,
    /// It can be left before its last statement.
    pub leaves_early: bool,
    pub(crate) changes_battle: bool,
    pub(crate) depth: usize,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub is_changed: bool,
    /// How often it is read outside what is said. A reading in a loop counts for many.
    pub uses: u32,
}

/// A player takes one of the options for a unit or a side, or passes.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    /// A unit, a brigade or a side.
    pub chooser: Expression,
    /// The side whose player chooses for that unit, if the rule names one.
    pub player: Option<Expression>,
    /// Holds the unit for the limits, which do not know what the rule calls it.
    pub unit: usize,
    pub condition: Option<Expression>,
    /// It is put again until the player passes.
    pub repeats: bool,
    /// The player may pass only if no option is open.
    pub is_compulsory: bool,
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
    /// Until a player has learnt of this option, it weighs it as that one.
    pub like: Option<String>,
    /// The uses that count how often it is open, and how often it is taken.
    pub uses: [usize; 2],
    pub needs: Vec<Expression>,
    pub target: Option<Target>,
    pub route: Option<Route>,
    /// The first whose condition holds is paid.
    pub costs: Vec<Cost>,
    pub limits: Vec<Limit>,
    /// Those that rule out some of its targets or places.
    pub aims: Vec<Limit>,
    /// What a player should think about, for each of its targets or places.
    pub weighs: Vec<(String, Expression)>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub local: usize,
    pub is_friend: bool,
    /// It need not be on the table.
    pub is_listed: bool,
    pub within: Option<Expression>,
    pub condition: Option<Expression>,
}

/// One move, which ends at the place that a local holds.
#[derive(Clone, Debug)]
pub struct Route {
    pub kind: RouteKind,
    pub place: usize,
    pub within: Expression,
    /// It may end where it begins.
    pub may_stay: bool,
    /// Terrain does not slow it.
    pub is_unhindered: bool,
    /// It ends on coming so near an enemy, and from there it can only lead away. With its use.
    pub stop: Option<(Expression, usize)>,
    pub steps: Option<Steps>,
    /// What must hold of its place.
    pub condition: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteKind {
    Anywhere,
    /// To the unit's own edge.
    Home,
    /// Into contact with the target.
    Contact,
    /// To any place in its side's deployment zone, whatever lies between.
    Zone,
    /// The same, to any place on the table.
    Table,
    /// On squares: along a row, a column or a diagonal, and a line may wheel as it ends.
    Straight,
    /// On squares: the way that it faces, at right angles to that, and ahead off the table.
    Ahead,
    Abeam,
    Off,
}

impl RouteKind {
    /// Whether the player says where it goes.
    pub fn has_goal(self) -> bool {
        self == Self::Anywhere || self.is_a_placement() || self.is_listed()
    }

    /// Whether it has no way to go, and so is open to a unit that is off the table.
    pub fn is_a_placement(self) -> bool {
        matches!(self, Self::Zone | Self::Table)
    }

    /// Whether rules can speak of each of its steps.
    pub fn has_steps(self) -> bool {
        matches!(self, Self::Anywhere | Self::Home | Self::Contact)
    }

    /// Whether it has so few places that a player weighs them all.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Straight | Self::Ahead | Self::Abeam)
    }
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
    pub span: Span,
    /// The rule or phase that it is in.
    pub rule: String,
    /// It begins something that a replay stops at.
    pub is_heading: bool,
    /// Each is given to a local, if it has one, for the later ones to read.
    pub values: Vec<(Option<usize>, Expression)>,
    pub fields: Vec<(String, usize)>,
    /// Each is said if its condition holds.
    pub clauses: Vec<(Option<usize>, Vec<Piece<usize>>)>,
}

impl Saying {
    pub fn lists_dice(&self) -> bool {
        self.clauses.iter().flat_map(|(_, pieces)| pieces).any(|piece| matches!(piece, Piece::Dice))
    }
}

#[derive(Clone, Debug)]
pub enum Piece<V> {
    Text(String),
    /// With how it is written: a noun to count, `+` or `,`.
    Value(V, Option<String>),
    /// Those that have been rolled since the last saying.
    Dice,
    /// Likewise, those that have been applied to the value of this name.
    Modifiers(String),
}

impl Expression {
    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.term {
            Term::Attribute(part, _)
            | Term::Entry(part, _)
            | Term::Property(part, _)
            | Term::Cell(part, _)
            | Term::Word(part, _)
            | Term::Applied(_, part)
            | Term::Assumed(_, part) => vec![part],
            Term::Function(_, parts) | Term::Call(_, parts) => parts.iter().collect(),
            Term::If(parts) => parts.iter().collect(),
            Term::For(parts) | Term::With(_, parts) | Term::Chart(_, parts) => {
                parts.iter().collect()
            }
            Term::Count(set) | Term::Any(set) => set.parts().collect(),
            Term::Summary(_, set, value) => set.parts().chain([&**value]).collect(),
            Term::Path(path) => {
                let ends = [&path.from, &path.goal].into_iter();
                ends.chain(&path.within).chain(path.steps.parts()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Steps {
    pub fn parts(&self) -> impl Iterator<Item = &Expression> {
        self.needs.iter().chain(&self.cost)
    }
}

impl Set {
    pub fn parts(&self) -> impl Iterator<Item = &Expression> {
        self.owner.iter().chain(self.within.iter().flatten()).chain(&self.condition)
    }
}

impl Action {
    /// Whether it places the unit that chooses, or brings it on and measures nothing from it.
    pub fn is_open_to_the_absent(&self, chooser: &Expression) -> bool {
        let brings_on = |step: &Statement| match (step, &chooser.term) {
            (Statement::Effect(Effect::Enter, values), Term::Local(own)) => {
                matches!(values[0].term, Term::Local(unit) if unit == *own)
            }
            _ => false,
        };
        match (&self.route, &self.target) {
            (Some(route), _) => route.kind.is_a_placement(),
            (_, Some(Target { within: Some(_), .. })) => false,
            _ => self.body.iter().any(|step| step.any(&brings_on)),
        }
    }

    /// The expressions of its terms.
    pub fn terms(&self) -> impl Iterator<Item = &Expression> {
        let target = self.target.iter().flat_map(|own| own.within.iter().chain(&own.condition));
        let route = self.route.iter().flat_map(|own| {
            let (stop, steps) =
                (own.stop.iter().map(|own| &own.0), own.steps.iter().flat_map(Steps::parts));
            [&own.within].into_iter().chain(stop).chain(steps).chain(&own.condition)
        });
        let costs = self.costs.iter().flat_map(|cost| &cost.condition);
        self.needs.iter().chain(target).chain(route).chain(costs)
    }
}

impl Statement {
    /// The expressions and the blocks directly inside it, but for what it says.
    pub fn parts(&self) -> (Vec<&Expression>, Vec<&Block>) {
        match self {
            Self::Let(_, value) | Self::Change(_, _, value) | Self::Queue(_, value) => {
                (vec![value], Vec::new())
            }
            Self::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Self::Each(set, body) => (set.parts().collect(), vec![body]),
            Self::Nearest(set, place, body) => (set.parts().chain([place]).collect(), vec![body]),
            Self::EachContact(_, condition, body) => (condition.iter().collect(), vec![body]),
            Self::Repeat(times, condition, body) => {
                ([times].into_iter().chain(condition).collect(), vec![body])
            }
            Self::Choose(choice) => {
                let (options, shared) = (choice.options.iter(), [&choice.preamble].into_iter());
                let terms = choice.condition.iter().chain(options.clone().flat_map(Action::terms));
                (terms.collect(), shared.chain(options.map(|action| &action.body)).collect())
            }
            Self::Effect(_, values) | Self::Answer(values) => (values.iter().collect(), Vec::new()),
            Self::Used(_, body) => (Vec::new(), vec![body]),
            Self::Say(_) => Default::default(),
        }
    }

    /// Whether the `test` holds of it, or of any step inside it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().1.into_iter().flatten().any(|inner| inner.any(test))
    }

    /// Whether it may change what a later step can read of the battle.
    pub(crate) fn changes_battle(&self, rules: &[Rule]) -> bool {
        fn calls_one(value: &Expression, rules: &[Rule]) -> bool {
            matches!(value.term, Term::Call(rule, _) if rules[rule].changes_battle)
                || value.parts().into_iter().any(|part| calls_one(part, rules))
        }
        self.any(&|own| match own {
            Self::Change(_, entry, _) if !matches!(entry.term, Term::Local(_)) => true,
            Self::Effect(effect, _) if !effect.only_tells() => true,
            Self::Choose(_) => true,
            _ => own.parts().0.into_iter().any(|value| calls_one(value, rules)),
        })
    }

    pub(crate) fn depth(&self) -> usize {
        let (values, blocks) = self.parts();
        let inner = blocks.into_iter().flatten().map(Self::depth);
        1 + values.into_iter().map(|value| value.depth).chain(inner).max().unwrap_or(0)
    }
}
