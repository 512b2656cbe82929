//! Which parameters the compiled rules depend on, and why they do not depend on the others.

use sandtable_language::{Action, Expression, Property, Rulebook, Statement, Term};

use crate::Setup;

/// Why a part of the rules can never be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The value of this parameter, for this side.
    Parameter(usize, usize),
    Policy(usize),
    /// In words.
    Scenario(&'static str),
}

/// A parameter of one side that can have no effect.
#[derive(Clone, Copy, Debug)]
pub struct Unused {
    pub side: usize,
    pub parameter: usize,
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy)]
pub enum Skipped<'b> {
    Block(&'b [Statement]),
    Expression(&'b Expression),
    Action(&'b Action),
}

pub struct Usage<'b> {
    book: &'b Rulebook,
    parameters: [Vec<bool>; 2],
    attributes: [Vec<bool>; 2],
    /// Whether the rules ask about cover, and about advantage.
    pub terrain: [bool; 2],
    /// What is only said, or only weighed by a player, is not heard.
    pub is_heard: bool,
    cause: Option<Cause>,
    skipped: Vec<(Skipped<'b>, Cause)>,
}

impl<'b> Usage<'b> {
    pub fn new(book: &'b Rulebook) -> Self {
        let none = |count| [vec![false; count], vec![false; count]];
        let (parameters, attributes) = (none(book.parameters.len()), none(book.attributes.len()));
        Self {
            book,
            parameters,
            attributes,
            terrain: Default::default(),
            is_heard: true,
            cause: None,
            skipped: Vec::new(),
        }
    }

    /// Returns whether it was listening.
    pub fn listen(&mut self, is_heard: bool) -> bool {
        std::mem::replace(&mut self.is_heard, is_heard)
    }

    /// For both sides, if there is no side.
    pub fn read(&mut self, parameter: usize, side: Option<usize>) {
        self.cause = Some(Cause::Parameter(parameter, side.unwrap_or(0)));
        for side in side.map_or(0..2, |side| side..side + 1) {
            self.parameters[side][parameter] |= self.is_heard;
        }
    }

    /// Every parameter in an expression that is worked out apart from the program.
    pub fn read_all(&mut self, expression: &Expression, side: usize) {
        match &expression.term {
            Term::Parameter(parameter) => self.read(
                *parameter,
                Some(side).filter(|_| !self.book.parameters[*parameter].is_shared),
            ),
            Term::Attribute(_, attribute) => self.read_attribute(*attribute, side),
            Term::For(parts) if matches!(parts[1].term, Term::Enemy) => {
                self.read_all(&parts[0], 1 - side)
            }
            _ => expression.parts().into_iter().for_each(|part| self.read_all(part, side)),
        }
    }

    pub fn read_attribute(&mut self, attribute: usize, side: usize) {
        self.attributes[side][attribute] |= self.is_heard;
    }

    pub fn read_terrain(&mut self, property: Property) {
        self.terrain[usize::from(property == Property::Advantage)] |= self.is_heard;
    }

    pub fn set_cause(&mut self, cause: Cause) {
        self.cause = Some(cause);
    }

    pub fn forget_cause(&mut self) {
        self.cause = None;
    }

    pub fn skip(&mut self, skipped: Skipped<'b>) {
        self.skipped.extend(self.cause.map(|cause| (skipped, cause)));
    }

    /// All that a rule may read.
    pub fn parameters_of(&self, rule: usize) -> Vec<usize> {
        Walk::through(self.book, Skipped::Block(&self.book.rules[rule].body))
    }

    pub fn unused(mut self, setup: &Setup) -> Vec<Unused> {
        let book = self.book;
        for side in 0..2 {
            let fixed = book
                .deck
                .iter()
                .map(|card| &card.copies)
                .chain(book.points.iter().flat_map(|points| &points.is_pooled))
                .chain(book.terrain.iter().flat_map(|kind| &kind.movement));
            fixed.for_each(|expression| self.read_all(expression, side));
            // An attribute is made only of those before it.
            for (position, attribute) in book.attributes.iter().enumerate().rev() {
                for unit in setup.units.iter().filter(|unit| unit.side == side) {
                    if self.attributes[side][position] {
                        self.read_all(&attribute.by_troop[unit.troop], side);
                    }
                }
            }
        }
        let mut causes = vec![None; book.parameters.len()];
        for &(skipped, cause) in &self.skipped {
            Walk::through(book, skipped)
                .into_iter()
                .for_each(|parameter| _ = causes[parameter].get_or_insert(cause));
        }
        let all = (0..2).flat_map(|side| {
            causes.iter().enumerate().map(move |(parameter, &cause)| Unused {
                side,
                parameter,
                cause,
            })
        });
        all.filter(|own| !self.parameters[own.side][own.parameter]).collect()
    }
}

/// Finds the parameters in a part of the rules, and in the rules that it calls.
struct Walk<'b> {
    book: &'b Rulebook,
    seen: Vec<bool>,
    found: Vec<usize>,
}

impl<'b> Walk<'b> {
    fn through(book: &'b Rulebook, part: Skipped<'b>) -> Vec<usize> {
        let mut walk = Self { book, seen: vec![false; book.rules.len()], found: Vec::new() };
        walk.skipped(part);
        walk.found
    }

    fn skipped(&mut self, skipped: Skipped<'b>) {
        match skipped {
            Skipped::Block(block) => block.iter().for_each(|statement| self.statement(statement)),
            Skipped::Expression(expression) => self.all([expression], &[]),
            Skipped::Action(action) => {
                let prices =
                    action.costs.iter().map(|cost| &self.book.purchases[cost.purchase].price);
                self.all(action.terms().chain(prices), &action.body);
            }
        }
    }

    fn all(
        &mut self,
        expressions: impl IntoIterator<Item = &'b Expression>,
        block: &'b [Statement],
    ) {
        for expression in expressions {
            match expression.term {
                Term::Parameter(parameter) => self.found.push(parameter),
                Term::Call(rule, _) if !std::mem::replace(&mut self.seen[rule], true) => {
                    self.skipped(Skipped::Block(&self.book.rules[rule].body));
                    self.skipped(Skipped::Block(&self.book.rules[rule].after));
                }
                _ => {}
            }
            self.all(expression.parts(), &[]);
        }
        self.skipped(Skipped::Block(block));
    }

    fn statement(&mut self, statement: &'b Statement) {
        if let Statement::Choose(choice) = statement {
            self.all(&choice.condition, &choice.preamble);
            return choice.options.iter().for_each(|action| self.skipped(Skipped::Action(action)));
        }
        let (values, blocks) = statement.parts();
        self.all(values, &[]);
        blocks.into_iter().for_each(|block| self.skipped(Skipped::Block(block)));
    }
}
