//! Lowers the turn: the code that ends every segment, and finds each battle's next.

use sandtable_language::{Exact, Expression, Phase, Span, Step, Value};

use super::operand::Operand;
use super::{Compiler, Result};
use crate::program::{Act, CardKind, Op, YES, header};
use crate::word::{Arithmetic, Test};
use crate::{Excess, Setup};

/// Cards of one kind in a deck, phases in a turn, and rounds of a part of it. A battle's moments are
/// numbered within these.
const MOST_COPIES: i64 = 100;
const MOST_STEPS: usize = 200;
const MOST_ROUNDS: i64 = 1000;

/// A condition, and the side whose turn it is, with the local that holds that.
type Condition<'b> = (Option<&'b Expression>, Option<(usize, usize)>);

/// One step of the turn. Unless it says otherwise, the next follows it.
enum Node<'b> {
    NewTurn,
    Play(usize, Condition<'b>),
    Shuffle,
    /// Turns a card, or else leaves for that step.
    TurnCard(Condition<'b>, usize),
    PlayCard,
    /// Begins a round, or else leaves for that step.
    Round(Condition<'b>, usize),
    /// The sides begin to take turns. A change of initiative then waits until they have done.
    NoteLeader,
    /// Leaves for that step, unless this side leads.
    IfLeader(usize, usize),
    Go(usize),
}

/// Each phase with its position, and each side that it is played for. A segment is a position in
/// this, plus 1.
pub fn phases(setup: &Setup) -> Vec<(usize, &Phase, Option<usize>)> {
    let sides = |is_sided| if is_sided { vec![Some(0), Some(1)] } else { vec![None] };
    let deployment = setup.book.deployment.iter().filter(|_| setup.zones != [None; 2]);
    let each = setup.book.phases.iter().chain(deployment).enumerate();
    each.flat_map(|(position, phase)| {
        sides(phase.side.is_some()).into_iter().map(move |side| (position, phase, side))
    })
    .collect()
}

fn segments_of(setup: &Setup, phase: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
    let own = phases(setup).into_iter().zip(1..).filter(move |((own, ..), _)| *own == phase);
    own.map(|((.., side), segment)| (segment, side))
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

/// Adds what `inner` does for the side that leads, and then for the other.
fn by_sides<'b>(nodes: &mut Vec<Node<'b>>, mut inner: impl FnMut(&mut Vec<Node<'b>>, usize)) {
    nodes.push(Node::NoteLeader);
    for leader in 0..2 {
        let head = nodes.len();
        nodes.push(Node::NoteLeader);
        inner(nodes, 0);
        nodes[head] = Node::IfLeader(leader, nodes.len());
        if leader == 0 {
            inner(nodes, 1);
        }
    }
}

impl<'b> Compiler<'b> {
    fn flatten(&self, steps: &'b [Step], side: Option<(usize, usize)>, nodes: &mut Vec<Node<'b>>) {
        for step in steps {
            match *step {
                Step::Play { phase, is_for_enemy, ref condition } => {
                    let wanted = side.map(|(_, side)| side ^ usize::from(is_for_enemy));
                    let own = segments_of(self.setup, phase)
                        .filter(|(_, own)| own.is_none() || *own == wanted);
                    nodes.extend(
                        own.map(|(segment, _)| Node::Play(segment, (condition.as_ref(), side))),
                    );
                }
                Step::PlayCard => nodes.push(Node::PlayCard),
                Step::EachSide { local, ref steps } => {
                    by_sides(nodes, |nodes, own| self.flatten(steps, Some((local, own)), nodes))
                }
                Step::EachCard { ref condition, ref steps } => {
                    let head = nodes.len() + 1;
                    nodes.extend([Node::Shuffle, Node::Shuffle]);
                    self.flatten(steps, side, nodes);
                    nodes.push(Node::Go(head));
                    nodes[head] = Node::TurnCard((condition.as_ref(), side), nodes.len());
                }
                Step::Repeat { ref condition, ref steps } => {
                    let head = nodes.len();
                    nodes.push(Node::NoteLeader);
                    self.flatten(steps, side, nodes);
                    nodes.push(Node::Go(head));
                    nodes[head] = Node::Round((Some(condition), side), nodes.len());
                }
            }
        }
    }

    fn set_header(&mut self, column: usize, value: usize) {
        let (to, from) = (self.registers.own(column, true), self.registers.constant(value as i64));
        self.emit(Op::Store { to, from });
    }

    fn add_to_header(&mut self, column: usize) {
        let (to, amount) = (self.registers.own(column, true), self.registers.constant(1));
        self.emit(Op::Accumulate { to, amount });
    }

    /// Takes steps of the turn until each battle has a segment to play, or has ended.
    pub(super) fn advance(&mut self) -> Result<()> {
        let (mut nodes, book) = (Vec::new(), self.book);
        let deployments: Vec<_> = segments_of(self.setup, book.phases.len()).collect();
        if !deployments.is_empty() {
            by_sides(&mut nodes, |nodes, side| {
                nodes.push(Node::Play(deployments[side].0, (None, None)))
            });
        }
        let first = nodes.len();
        nodes.push(Node::NewTurn);
        self.flatten(&book.turn, None, &mut nodes);
        nodes.push(Node::Go(first));
        if nodes.len() > MOST_STEPS {
            let message =
                format!("with each side's written out, the turn has more than {MOST_STEPS} steps");
            return Err(Span::default().error(message, "join some of its phases"));
        }
        let turns_cards = nodes.iter().any(|node| matches!(node, Node::TurnCard(..)));
        let step = self.registers.own(header::STEP, true);
        let (body, ()) = self.repeated(|compiler| {
            for (position, node) in nodes.iter().enumerate() {
                let in_use = compiler.registers.in_use();
                let is_here = compiler.compare_with(Test::Equal, step, position as i64);
                compiler.when(is_here, |compiler| {
                    compiler.set_header(
                        header::STEP,
                        if let Node::Go(next) = node { *next } else { position + 1 },
                    );
                    compiler.node(node, turns_cards)
                })?;
                compiler.release(in_use);
            }
            Ok(())
        })?;
        self.emit(Op::Repeat { again: YES, body, charge: None });
        Ok(())
    }

    fn holds_in_turn(&mut self, (condition, side): Condition<'b>) -> Result<crate::program::Flag> {
        let Some((local, side)) = side else { return self.holds(condition) };
        self.locals[local] = Some((Operand::Known(Value::Side(side)), 0));
        self.with_subject(Operand::Known(Value::Side(side)), |compiler| compiler.holds(condition))
    }

    /// Emits `then` where a flag is set, and elsewhere leaves for the step `exit`.
    fn or_leave(
        &mut self,
        when: crate::program::Flag,
        exit: usize,
        then: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (then, ()) = self.capture(then)?;
        let (otherwise, ()) = self.capture(|compiler| {
            compiler.set_header(header::STEP, exit);
            Ok(())
        })?;
        self.emit(Op::If { when, then, otherwise });
        Ok(())
    }

    fn new_turn(&mut self) -> Result<()> {
        let turn = self.registers.own(header::TURN, true);
        let is_last = self.compare_with(Test::Equal, turn, self.setup.turns.into());
        self.when(is_last, |compiler| {
            compiler.act(Act::Finish { winner: None, ending: compiler.book.at_turn_limit });
            Ok(())
        })?;
        self.act(Act::CloseTurn);
        self.add_to_header(header::TURN);
        for column in
            [header::CARD_NUMBER, header::PLAYS, header::WORK, header::ROUNDS, header::STOCK]
        {
            self.set_header(column, 0);
        }
        self.act(Act::BeginTurn);
        if self.setup.has_arrivals && !self.book.has.arrivals {
            let arrivals = self.arrivals(None);
            self.act(arrivals);
        }
        Ok(())
    }

    fn node(&mut self, node: &Node<'b>, turns_cards: bool) -> Result<()> {
        let deck = self.registers.row.deck.clone();
        let play = |compiler: &mut Self, from| {
            let to = compiler.registers.own(header::NEXT, true);
            compiler.add_to_header(header::PLAYS);
            compiler.emit(Op::Store { to, from });
            compiler.emit(Op::Stop);
            Ok(())
        };
        match *node {
            Node::NewTurn => self.new_turn()?,
            Node::Play(segment, condition) => {
                // Rules that wait so many cards must go on where a house rule has put the deck aside.
                let is_a_card = !turns_cards && deck.iter().any(|kind| kind.segment == segment);
                let (holds, segment) =
                    (self.holds_in_turn(condition)?, self.registers.constant(segment as i64));
                self.when(holds, |compiler| {
                    if is_a_card {
                        compiler.add_to_header(header::CARDS);
                    }
                    play(compiler, segment)
                })?;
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
                    (self.compare(Test::Less, zero, left), self.holds_in_turn(condition)?);
                let when = self.both(has_cards, holds);
                self.or_leave(when, exit, |compiler| {
                    compiler.act(Act::TurnCard);
                    Ok(())
                })?;
            }
            Node::PlayCard => {
                let card = self.registers.own(header::CARD, false);
                play(self, card)?;
            }
            Node::Round(condition, exit) => {
                let (holds, rounds) =
                    (self.holds_in_turn(condition)?, self.registers.own(header::ROUNDS, true));
                self.or_leave(holds, exit, |compiler| {
                    let goes_on = compiler.compare_with(Test::Less, rounds, MOST_ROUNDS);
                    compiler.cut_short_unless(
                        goes_on,
                        Excess::Rounds,
                        condition.0.map(|own| own.span).unwrap_or_default(),
                    )?;
                    // A round has moments of its own, as a card does.
                    [header::ROUNDS, header::CARD_NUMBER]
                        .into_iter()
                        .for_each(|column| compiler.add_to_header(column));
                    compiler.set_header(header::PLAYS, 0);
                    Ok(())
                })?;
            }
            Node::NoteLeader => {
                let [to, from] = [header::LEADER, header::INITIATIVE]
                    .map(|column| self.registers.own(column, true));
                self.emit(Op::Store { to, from });
            }
            Node::IfLeader(side, exit) => {
                let leader = self.registers.own(header::LEADER, false);
                let leads = self.compare_with(Test::Equal, leader, side as i64);
                self.or_leave(leads, exit, |_| Ok(()))?;
            }
            Node::Go(_) => {}
        }
        Ok(())
    }
}
