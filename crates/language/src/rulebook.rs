//! A checked rulebook: what it declares. Its parts refer to each other by position.

use crate::{
    Block, Domain, Expression, Inventory, Local, Number, Operation, Piece, Rule, Saying, Span,
    Type, Value,
};

/// The ways in which a unit can leave the table.
pub const LOSSES: [&str; 3] = ["routed", "destroyed", "withdrawn"];
/// The kinds of terrain that every game with ground has, and the columns that every kind has.
pub const USUAL_TERRAIN: [&str; 5] = ["wall", "hill", "woods", "town", "road"];
pub const TERRAIN_EFFECTS: [&str; 4] = ["cover", "advantage", "blocks_sight", "movement"];

/// What the tests of morale can be drawn against, besides the turn.
pub const CURVES: [&str; 3] = ["pips", "hits", "level"];
/// Among kinds of terrain, none.
pub const NO_TERRAIN: &str = "nothing";
/// A side key that the scenario leaves out.
pub const NONE: &str = "none";
/// The events of the sayings that refuse a scenario, and that warn of one.
pub const REFUSAL: &str = "refusal";
pub const WARNING: &str = "warning";
/// The column of troops that gives the squares which a unit stands on.
pub const LINE: &str = "line";
/// The column of troops that gives the victory points for a stand.
pub const WORTH: &str = "worth";
/// The columns of troops that say what one figure costs, or one unit.
pub const PRICE: &str = "price";
pub const UNIT_PRICE: &str = "unit_price";

/// What a column of `(terrain)` holds. A study's own kinds follow these.
pub fn terrain_words() -> Vec<String> {
    [NO_TERRAIN].into_iter().chain(USUAL_TERRAIN).map(str::to_owned).collect()
}

/// What a game is played on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    None,
    #[default]
    Inches,
    Squares {
        has_diagonals: bool,
        /// How wide each is, which is the scale at which a player judges near and far.
        inches: i32,
    },
    Hexes,
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub system: String,
    pub credit: String,
    pub ground: Ground,
    /// Defaults for the ground's own parameters, where they are not the usual ones.
    pub ground_settings: Vec<Setting>,
    pub terrain: Vec<TerrainKind>,
    /// What a scenario has if it does not say. If the sides are named here, it can have no others.
    pub sides: Vec<String>,
    pub turns: Option<u16>,
    pub parameters: Vec<Parameter>,
    /// The positions of those that some rule names.
    pub parameters_read: std::collections::BTreeSet<usize>,
    pub requirements: Vec<Requirement>,
    pub presets: Vec<Preset>,

    /// A game that has none is played by its sides alone.
    pub troops: Vec<(String, Span)>,
    pub attributes: Vec<Attribute>,
    pub inventory: Inventory,
    pub entries: Vec<Entry>,
    /// The rules that a `facts` line makes, each of one unit.
    pub facts: Vec<usize>,
    /// The unit that attributes and entries are worked out for.
    pub own_unit: usize,
    pub own_brigade: usize,

    pub points: Option<Points>,
    pub purchases: Vec<Purchase>,
    pub tallies: Vec<String>,
    /// The positions of those that the findings show.
    pub highlights: Vec<usize>,
    /// The kinds of terrain that a step lays by name.
    pub laid: Vec<String>,
    pub curves: Vec<(String, Span)>,
    /// The last two are [`Self::broke_off`] and [`Self::cut_short`].
    pub endings: Vec<Ending>,
    /// The ending of a battle that nobody has won by the turn limit.
    pub at_turn_limit: usize,

    pub deck: Vec<Card>,
    pub start: Block,
    pub turn: Vec<Step>,
    pub phases: Vec<Phase>,
    /// It is played before the first turn, if a scenario has deployment zones.
    pub deployment: Option<Phase>,
    pub rules: Vec<Rule>,
    pub queued: Vec<Queued>,
    pub uses: Vec<Use>,
    pub has: Parts,
    pub locals: Vec<Local>,
    pub sayings: Vec<Saying>,
    pub mechanics: Vec<Mechanic>,

    pub knobs: Vec<Parameter>,
    /// For each knob, the purchases whose limits read it; and nothing for the limits of options.
    pub knobs_bear_on: Vec<Vec<Option<usize>>>,
    pub policies: Vec<Policy>,
    /// Named settings of the knobs.
    pub strategies: Vec<Preset>,
    pub summaries: Vec<Summary>,
}

/// A part of the rules in the author's own words, for a player at the table.
#[derive(Clone, Debug)]
pub struct Summary {
    pub title: String,
    pub span: Span,
    /// Each is printed if its condition holds.
    pub clauses: Vec<(Option<Expression>, Vec<Piece<Expression>>)>,
}

impl Rulebook {
    /// Whether the turn names a phase, apart from any card for it.
    pub fn plays_outside_cards(&self, phase: usize) -> bool {
        fn names(steps: &[Step], wanted: usize) -> bool {
            steps.iter().any(|step| match step {
                Step::Play { phase, .. } => *phase == wanted,
                Step::EachSide { steps, .. }
                | Step::EachCard { steps, .. }
                | Step::Repeat { steps, .. } => names(steps, wanted),
                Step::PlayCard => false,
            })
        }
        names(&self.turn, phase)
    }

    /// The ending of a battle in which a side has lost as much as its scenario lets it.
    pub fn broke_off(&self) -> usize {
        self.endings.len() - 2
    }

    /// The ending of one in which the rules went past a limit on their work.
    pub fn cut_short(&self) -> usize {
        self.endings.len() - 1
    }
}

/// The parts of a game that a rulebook may leave out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub facing: bool,
    pub choices: bool,
    /// It matters which side goes first.
    pub initiative: bool,
    pub morale_tests: bool,
    /// Units stand in lines of several squares.
    pub lines: bool,
    /// It asks whether a unit has a brigade, so some are meant to have none.
    pub unattached: bool,
    /// It changes a side's victory points.
    pub score: bool,
    /// It may bring a lost unit back.
    pub returns: bool,
    /// It asks whether a side retires, and whether a gun starts limbered.
    pub retreat: bool,
    pub limbers: bool,
    /// It asks how long a unit must wait, and whether an objective wins the battle.
    pub waiting: bool,
    pub winning_objectives: bool,
    /// It moves objectives.
    pub placed_objectives: bool,
    /// An objective does nothing but give its owner its value, or the battle.
    pub objectives_only_score: bool,
    /// It takes these steps itself. Otherwise the engine does, between turns.
    pub arrivals: bool,
    pub end_of_turn: bool,
    pub stock: bool,
}

#[derive(Clone, Debug)]
pub struct TerrainKind {
    pub name: String,
    /// What a unit multiplies the kind's `movement` by, if that differs from one to another.
    pub movement: Option<Expression>,
    /// What it is drawn with on a map, and what all of it there is called.
    pub letter: Option<(char, String)>,
}

/// A rule of one unit, which is played once the step of the phase that called for it is over.
#[derive(Clone, Debug)]
pub struct Queued {
    pub rule: usize,
    /// The entry that is set for a unit that waits for it.
    pub entry: usize,
    /// Leaving the table in one of these ways calls for it.
    pub losses: &'static [usize],
    pub span: Span,
}

/// Something whose coming into play is counted.
#[derive(Clone, Debug)]
pub struct Use {
    pub kind: UseKind,
    /// As the rulebook has it.
    pub name: String,
    /// The house rule that it is a part of.
    pub house_rule: Option<String>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UseKind {
    Rule,
    /// Steps that are added before or after others, or that an event sets off.
    Trigger,
    /// With the name of the value that it changes, and why: "for cover", or "if uphill".
    Modifier {
        operation: Operation,
        value: String,
        reason: String,
    },
    /// A term that stops a route.
    Term,
    /// An option is open, and is taken.
    Offer,
    Option,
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
    /// A scenario may list the parts that its number adds up from.
    pub has_parts: bool,
}

/// Something that changes in a battle.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// A unit, a brigade, a side or the battle.
    pub owner: Type,
    pub ty: Type,
    pub initial: Expression,
    /// If it is a state, it holds a position among these.
    pub words: Vec<String>,
    /// It is the engine's own, and no player weighs it.
    pub is_hidden: bool,
    /// Only its own side knows it.
    pub is_secret: bool,
    /// Neither side does.
    pub is_unseen: bool,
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
    /// Its own words, for some of [`Self::WORDS`]. If it has any, its ledger has no other items.
    pub words: Vec<Setting>,
}

impl Points {
    pub const WORDS: [&str; 6] = ["plural", "received", "forfeited", "unspent", "pool", "held"];

    pub fn word(&self, key: &str) -> Option<&str> {
        self.words.iter().find_map(|own| match &own.value {
            Value::Word(word) if own.path == key => Some(&**word),
            _ => None,
        })
    }

    /// What the ledger calls an item, if it has that.
    pub fn item<'p>(&'p self, usual: &'p str) -> Option<&'p str> {
        if self.words.is_empty() { Some(usual) } else { self.word(usual) }
    }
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
    /// A phase for a side is inside an [`Self::EachSide`], and is for that side or its enemy.
    Play {
        phase: usize,
        is_for_enemy: bool,
        condition: Option<Expression>,
    },
    /// The side that has the initiative goes first. A local holds the side.
    EachSide {
        local: usize,
        steps: Vec<Step>,
    },
    Repeat {
        condition: Expression,
        steps: Vec<Step>,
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
    pub after: Block,
    pub span: Span,
}

/// Something whose exact odds can be asked for.
#[derive(Clone, Debug)]
pub struct Mechanic {
    pub question: Question,
    /// The rule that takes the givens and answers the outcome.
    pub rule: usize,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub name: String,
    /// What the outcomes are, as a heading.
    pub outcome: String,
    /// The outcomes in order, if they are words.
    pub words: Vec<String>,
    /// If it answers several numbers, what each is of.
    pub counting: Vec<String>,
    pub example: String,
    pub givens: Vec<Given>,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub default: Option<Value>,
    pub domain: Domain,
    /// It is the name of a troop, and stands for a fresh unit of that.
    pub is_unit: bool,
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
