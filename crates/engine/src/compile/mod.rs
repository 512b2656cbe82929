//! Lowers a rulebook to instructions, for one set of parameters and one pair of armies.
//!
//! Each phase is compiled once for each side, so a side is always known and its parameters are
//! constants. Loops over units stay loops, so a program does not grow with the armies.

mod builtins;
mod choice;
mod effect;
mod entries;
mod expression;
mod ground;
mod inputs;
mod operand;
mod paths;
mod queue;
mod registers;
mod reuse;
mod sequence;
mod statement;
mod trial;
mod usage;
mod uses;
mod work;

use std::collections::HashMap;
use std::sync::Arc;

use sandtable_language::{Error, Phase, Rulebook, Span, Value};

pub use self::usage::{Cause, Unused};

use self::operand::Operand;
use self::registers::Registers;
use self::reuse::Known;
use self::statement::Frame;
use self::usage::Usage;
use crate::Setup;
use crate::program::{
    Act, CardKind, Decision, Flag, Input, MOST_CURSORS, NO, Op, Program, Segment, Supply, YES,
};

type Result<T> = std::result::Result<T, Error>;

/// Some instructions, and the values that they leave in registers.
type Block = (Box<[Op]>, Vec<Known>);

/// Rules that call others several times over can expand without end.
const MOST_INSTRUCTIONS: usize = 50_000;

struct Compiler<'b> {
    setup: &'b Setup,
    book: &'b Rulebook,
    registers: Registers,
    /// The block that is being written.
    code: Vec<Op>,
    instructions: usize,
    known: Vec<Known>,
    /// Each local's value, and a bit for each side whose secrets went into it.
    locals: Vec<Option<(Operand, u8)>>,
    secrets: u8,
    /// Whose parameters are meant.
    subject: Operand,
    frame: Frame,
    /// How many branches and loops are round the block, and the innermost loop's cursor.
    depth: usize,
    cursor: u8,
    /// The names of the rules and locals that lead here, as a key for dice; and how many rolls
    /// have had each.
    path: u64,
    rolls: HashMap<u64, u64>,
    /// Inside an option: each side and purchase that may have paid for it, and where it did.
    paying: Vec<(usize, usize, Flag)>,
    /// Where the routes end, of the choices whose options are being compiled.
    routed: Vec<crate::program::Spot>,
    /// The last of those is a placement.
    is_placing: bool,
    /// The number of the segment, and whether it has asked where to move.
    segment: usize,
    has_routes: bool,
    /// How many rules are being expanded, and whether the step of the phase may have queued one.
    calls: usize,
    has_queued: bool,
    /// It is working out what is open to a player, of which a replay says nothing.
    is_offering: bool,

    asks_of_kinds: Vec<u16>,
    reachable: Vec<[bool; 3]>,
    decisions: Vec<Decision>,
    unit_inputs: Vec<Input>,
    battle_inputs: [Vec<Input>; 2],
    on_sale: [Vec<bool>; 2],
    words: Vec<Arc<str>>,
    supplies: Vec<Supply>,
    usage: Usage<'b>,
}

pub fn compile(setup: Setup) -> Result<Program> {
    let mut compiler = Compiler::new(&setup)?;
    let segments = compiler.segments()?;
    let (ranges, asks_of_terrain) = (compiler.ranges(), compiler.usage.terrain);
    let (most_work, most_records) = (work::most_work(&setup), work::most_records(&setup));
    let Compiler {
        registers,
        decisions,
        unit_inputs,
        battle_inputs,
        on_sale,
        words,
        supplies,
        asks_of_kinds,
        reachable,
        ..
    } = compiler;
    let Registers { row, tables, columns, bands, most, .. } = registers;
    let (flags, hands, supply_odds) = (most.flags, most.hands, Default::default());
    Ok(Program {
        setup,
        segments,
        decisions,
        unit_inputs,
        battle_inputs,
        ranges,
        on_sale,
        asks_of_terrain,
        asks_of_kinds,
        reachable,
        most_work,
        most_records,
        row,
        tables,
        columns,
        bands,
        flags,
        hands,
        words,
        supplies,
        supply_odds,
    })
}

/// Those that can have no effect, whatever the dice.
pub fn unused_parameters(program: &Program) -> Vec<Unused> {
    let mut compiler = Compiler::new(&program.setup).expect("it has compiled once");
    compiler.segments().expect("it has compiled once");
    compiler.usage.unused(&program.setup)
}

impl<'b> Compiler<'b> {
    fn new(setup: &'b Setup) -> Result<Self> {
        let book = &*setup.book;
        let (rolls, paying, decisions, unit_inputs, battle_inputs, words, supplies) =
            Default::default();
        let mut compiler = Self {
            setup,
            book,
            registers: Registers::new(setup, sequence::deck(setup)?),
            code: Vec::new(),
            instructions: 0,
            known: Vec::new(),
            locals: vec![None; book.locals.len()],
            secrets: 0,
            subject: Operand::Battle,
            frame: Frame::default(),
            depth: 0,
            cursor: 0,
            path: 0,
            rolls,
            paying,
            routed: Vec::new(),
            is_placing: false,
            segment: 0,
            has_routes: false,
            calls: 0,
            has_queued: false,
            is_offering: false,
            asks_of_kinds: Vec::new(),
            reachable: vec![[false; 3]; book.uses.len()],
            decisions,
            unit_inputs,
            battle_inputs,
            on_sale: [(); 2].map(|()| vec![false; book.purchases.len()]),
            words,
            supplies,
            usage: Usage::new(book),
        };
        compiler.unit_inputs = compiler.list_unit_inputs();
        compiler.battle_inputs = [0, 1].map(|side| compiler.list_battle_inputs(side));
        Ok(compiler)
    }

    fn segments(&mut self) -> Result<Vec<Segment>> {
        let book = self.book;
        let mut segments = vec![self.segment(("start", Span::default()), None, |compiler| {
            compiler.first_entries()?;
            if book.has.initiative || compiler.setup.zones != [None; 2] {
                compiler.act(Act::FirstMove);
            }
            compiler.routine("start", &book.start, Vec::new()).map(drop)
        })?];
        for (position, phase, side) in sequence::phases(self.setup) {
            let Phase { name, body, after, span, .. } = phase;
            let subject = side.map_or(Operand::Battle, |side| Operand::Known(Value::Side(side)));
            phase.side.iter().for_each(|&local| self.locals[local] = Some((subject.clone(), 0)));
            (self.segment, self.path) = (segments.len(), side.map_or(0, |side| side as u64 + 1));
            let is_own = |kind: &&CardKind| kind.segment == segments.len();
            let card = self.registers.row.deck.iter().filter(is_own).map(|kind| kind.copies).max();
            let is_played = card != Some(0) || book.plays_outside_cards(position);
            if !is_played {
                self.usage.set_cause(Cause::Scenario("the deck has no card for it"));
                self.usage.skip(usage::Skipped::Block(&phase.body));
            }
            self.usage.listen(is_played);
            segments.push(self.segment((name, *span), side, |compiler| {
                compiler.with_subject(subject, |compiler| {
                    compiler.routine(name, body, Vec::new())?;
                    compiler.after(name, after)
                })
            })?);
            self.usage.listen(true);
        }
        Ok(segments)
    }

    fn segment(
        &mut self,
        (name, span): (&str, Span),
        side: Option<usize>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Segment> {
        let (in_use, row) = (self.registers.in_use(), self.registers.row.clone());
        // All that is not a unit's comes first, and every segment may change some of it.
        self.registers.touch(0, 0..row.sides[0].counts.start, true);
        row.units
            .place
            .into_iter()
            .for_each(|table| self.registers.touch(table, 0..self.setup.units.len(), false));
        let units = 0..self.setup.units.len();
        // The engine reads these without a step that says so.
        for (table, is_kept) in
            [(row.units.facing, self.book.has.facing), (row.units.acted, !self.book.has.stock)]
        {
            self.registers.touch(table, if is_kept { units.clone() } else { 0..0 }, true);
        }
        let (code, ()) = self.capture(|compiler| {
            body(compiler)?;
            compiler.release(in_use);
            compiler.advance()
        })?;
        let [reads, writes] = self.registers.take_touched();
        Ok(Segment {
            name: name.to_owned(),
            side,
            has_routes: std::mem::take(&mut self.has_routes),
            charge: self.charge(&code, 1, span)?,
            code,
            reads,
            writes,
        })
    }

    fn emit(&mut self, op: Op) {
        self.instructions += 1;
        self.forget_for(&op);
        self.code.push(op);
    }

    /// Counts one expansion of a rule or a loop.
    fn spend(&mut self, span: Span) -> Result<()> {
        self.instructions += 1;
        if self.instructions <= MOST_INSTRUCTIONS && self.registers.most.flags < Flag::MAX.into() {
            return Ok(());
        }
        Err(span.error(
            format!(
                "with each call written out, the rules come to more than {MOST_INSTRUCTIONS} steps"
            ),
            "call the longer rules from fewer places",
        ))
    }

    /// Gives the instructions that `inner` emits, apart from those of the block.
    fn capture<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Box<[Op]>, T)> {
        self.capture_known(inner).map(|((code, _), value)| (code, value))
    }

    /// The same, with what they work out, for a caller that may put them in the block after all.
    fn capture_known<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Block, T)> {
        let (outer, start) = (std::mem::take(&mut self.code), self.instructions);
        let value = inner(self)?;
        Ok(((std::mem::replace(&mut self.code, outer).into(), self.known_since(start)), value))
    }

    /// Adds the block that was last captured to this one.
    fn inline(&mut self, (code, known): Block) {
        self.code.extend(code);
        self.known.extend(known);
    }

    /// Captures a block that only some lanes enter, or enter several times.
    fn branch<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Box<[Op]>, T)> {
        self.depth += 1;
        let captured = self.capture(inner);
        (self.depth, self.frame.has_left) = (self.depth - 1, false);
        captured
    }

    /// The same for one that is entered again after it may have changed the battle.
    fn repeated<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Box<[Op]>, T)> {
        self.forget_all();
        self.branch(inner)
    }

    /// A branch that is the body of a loop, and has the next cursor.
    fn in_loop<T>(
        &mut self,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Box<[Op]>, T)> {
        self.cursor += 1;
        self.check_cursor(span)?;
        self.spend(span)?;
        let captured = self.branch(inner);
        self.cursor -= 1;
        captured
    }

    fn check_cursor(&self, span: Span) -> Result<()> {
        if usize::from(self.cursor) < MOST_CURSORS {
            return Ok(());
        }
        Err(span.error(format!("this is inside more than {} loops", MOST_CURSORS - 1), "use fewer"))
    }

    /// Emits `inner` for the lanes in which a flag is set.
    fn when(&mut self, when: Flag, inner: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if when == NO {
            return Ok(());
        }
        let in_use = self.registers.in_use();
        let (then, ()) = self.branch(inner)?;
        self.release(in_use);
        if when == YES {
            self.code.extend(then);
        } else if !then.is_empty() {
            self.emit(Op::If { when, then, otherwise: Box::default() });
        }
        Ok(())
    }

    /// An operand with no side leaves the subject as it is.
    fn with_subject<T>(
        &mut self,
        subject: Operand,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let subject = if subject.side().is_some() { subject } else { self.subject.clone() };
        let outer = std::mem::replace(&mut self.subject, subject);
        let value = inner(self);
        self.subject = outer;
        value
    }

    fn subject_side(&self, span: Span) -> Result<usize> {
        self.subject.side().ok_or_else(|| {
            span.error(
                "this can differ by side, and no side is meant here",
                "add `for` and a side, or declare the parameter `shared`",
            )
        })
    }

    /// Adds a name to those of the rolls that `inner` makes.
    fn named<T>(&mut self, name: &str, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.path;
        self.path = crate::dice::named(outer, name);
        let value = inner(self);
        self.path = outer;
        value
    }

    /// For one roll. Two under the same names are told apart by their order.
    fn dice_name(&mut self) -> u64 {
        let earlier = self.rolls.entry(self.path).or_default();
        *earlier += 1;
        crate::dice::mix(self.path, *earlier)
    }
}
