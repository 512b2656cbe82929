//! Lowers the turn: the code that ends every segment, and finds each battle's next.

use sandtable_language::{Exact, Expression, Step};

use super::{Compiler, Result};
use crate::Setup;
use crate::lanes::{Arithmetic, Test};
use crate::program::{Act, CardKind, Op, YES, header};

/// Cards of one kind in a deck, and phases in a turn. A battle's moments are numbered within these.
const MOST_COPIES: i64 = 100;
const MOST_STEPS: usize = 100;

/// One step of the turn. Unless it says otherwise, the next follows it.
enum Node<'b> {
    NewTurn,
    Play(usize, Option<&'b Expression>),
    Shuffle,
    /// Turns a card, or else leaves for that step.
    TurnCard(Option<&'b Expression>, usize),
    PlayCard,
    Go(usize),
}

/// Each phase, with each side that it is played for. A segment is a position in this, plus 1.
pub fn phases(setup: &Setup) -> Vec<(usize, Option<usize>)> {
    let sides = |is_sided| if is_sided { vec![Some(0), Some(1)] } else { vec![None] };
    let each = setup.book.phases.iter().enumerate();
    each.flat_map(|(position, phase)| {
        sides(phase.side.is_some()).into_iter().map(move |side| (position, side))
    })
    .collect()
}

fn segments_of(setup: &Setup, phase: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
    let own = phases(setup).into_iter().zip(1..).filter(move |((own, _), _)| *own == phase);
    own.map(|((_, side), segment)| (segment, side))
}

pub fn deck(setup: &Setup) -> Result<Vec<CardKind>> {
    let (mut kinds, [first, second]) = (Vec::new(), &setup.settings);
    for (card, own) in setup.book.deck.iter().enumerate() {
        for (segment, side) in segments_of(setup, own.phase) {
            let copies = Exact::new(&setup.book, [first, second], side.unwrap_or(0))
                .constant(&own.copies)?;
            let copies = copies
                .number()
                .map(|number| number.digits())
                .filter(|copies| (0..=MOST_COPIES).contains(copies));
            let help = format!("keep it from 0 to {MOST_COPIES}");
            let copies = copies.ok_or_else(|| {
                own.copies.span.error("the deck cannot have so many of a card", help)
            })?;
            kinds.push(CardKind { card, side, copies, segment, left: 0 });
        }
    }
    Ok(kinds)
}

impl<'b> Compiler<'b> {
    fn flatten(&self, steps: &'b [Step], nodes: &mut Vec<Node<'b>>) {
        for step in steps {
            match step {
                Step::Play { phase, condition } => {
                    nodes.extend(
                        segments_of(self.setup, *phase)
                            .map(|(segment, _)| Node::Play(segment, condition.as_ref())),
                    );
                }
                Step::PlayCard => nodes.push(Node::PlayCard),
                Step::EachCard { condition, steps } => {
                    let head = nodes.len() + 1;
                    nodes.extend([Node::Shuffle, Node::Shuffle]);
                    self.flatten(steps, nodes);
                    nodes.push(Node::Go(head));
                    nodes[head] = Node::TurnCard(condition.as_ref(), nodes.len());
                }
            }
        }
    }

    fn set_header(&mut self, column: usize, value: usize) {
        let (to, from) = (self.registers.own(column, true), self.registers.constant(value as i64));
        self.emit(Op::Store { to, from });
    }

    /// Takes steps of the turn until each battle has a segment to play, or has ended.
    pub(super) fn advance(&mut self) -> Result<()> {
        let mut nodes = vec![Node::NewTurn];
        self.flatten(&self.book.turn, &mut nodes);
        nodes.push(Node::Go(0));
        if nodes.len() > MOST_STEPS {
            let message = format!("the turn has more than {MOST_STEPS} steps");
            return Err(
                sandtable_language::Span::default().error(message, "join some of its phases")
            );
        }
        let step = self.registers.own(header::STEP, true);
        let (body, ()) = self.capture(|compiler| {
            for (position, node) in nodes.iter().enumerate() {
                let in_use = compiler.registers.in_use;
                let is_here = compiler.compare_with(Test::Equal, step, position as i64);
                compiler.when(is_here, |compiler| {
                    compiler.set_header(
                        header::STEP,
                        if let Node::Go(next) = node { *next } else { position + 1 },
                    );
                    compiler.node(node)
                })?;
                compiler.registers.in_use = in_use;
            }
            Ok(())
        })?;
        self.emit(Op::Repeat { again: YES, body });
        Ok(())
    }

    fn node(&mut self, node: &Node<'b>) -> Result<()> {
        let (one, deck) = (self.registers.constant(1), self.registers.row.deck.clone());
        let play = |compiler: &mut Self, from| {
            let [to, plays] =
                [header::NEXT, header::PLAYS].map(|column| compiler.registers.own(column, true));
            compiler.code.extend([
                Op::Store { to, from },
                Op::Accumulate { to: plays, amount: one },
                Op::Stop,
            ]);
            Ok(())
        };
        match *node {
            Node::NewTurn => {
                let turn = self.registers.own(header::TURN, true);
                let is_last = self.compare_with(Test::Equal, turn, self.setup.turns.into());
                self.when(is_last, |compiler| {
                    compiler.act(Act::Finish { winner: None, ending: compiler.book.at_turn_limit });
                    Ok(())
                })?;
                self.emit(Op::Accumulate { to: turn, amount: one });
                self.set_header(header::CARD_NUMBER, 0);
                self.set_header(header::PLAYS, 0);
                self.act(Act::BeginTurn);
            }
            Node::Play(segment, condition) => {
                let (holds, segment) =
                    (self.holds(condition)?, self.registers.constant(segment as i64));
                self.when(holds, |compiler| play(compiler, segment))?;
            }
            Node::Shuffle => {
                deck.iter().for_each(|kind| self.set_header(kind.left, kind.copies as usize))
            }
            Node::TurnCard(condition, exit) => {
                let zero = self.registers.constant(0);
                let left = deck.iter().fold(zero, |sum, kind| {
                    let own = self.registers.own(kind.left, true);
                    self.arithmetic(Arithmetic::Add, sum, own)
                });
                let (has_cards, holds) =
                    (self.compare(Test::Less, zero, left), self.holds(condition)?);
                let when = self.both(has_cards, holds);
                let (otherwise, ()) = self.capture(|compiler| {
                    compiler.set_header(header::STEP, exit);
                    Ok(())
                })?;
                self.emit(Op::If { when, then: [Op::Act(Act::TurnCard.into())].into(), otherwise });
            }
            Node::PlayCard => {
                let card = self.registers.own(header::CARD, false);
                play(self, card)?;
            }
            Node::Go(_) => {}
        }
        Ok(())
    }
}
