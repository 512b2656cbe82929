//! Lowers a rulebook to instructions, for one set of parameters and one pair of armies.
//!
//! Each phase is compiled once for each side, so a side is always known and its parameters are
//! constants. Loops over units stay loops, so a program does not grow with the armies.

mod builtins;
mod choice;
mod effect;
mod expression;
mod operand;
mod registers;
mod sequence;
mod statement;
mod usage;

use std::collections::HashMap;
use std::sync::Arc;

use sandtable_language::{Error, Rulebook, Span, Type, Value};

pub use self::usage::{Cause, Unused};

use self::operand::{Member, Operand};
use self::registers::Registers;
use self::statement::Frame;
use self::usage::Usage;
use crate::Setup;
use crate::program::{
    CardKind, Decision, Each, Flag, Input, MOST_CURSORS, NO, Op, Program, Segment, Slot, Supply,
    Who, YES, header,
};

type Result<T> = std::result::Result<T, Error>;

/// Rules that call others several times over can expand without end.
const MOST_INSTRUCTIONS: usize = 50_000;

struct Compiler<'b> {
    setup: &'b Setup,
    book: &'b Rulebook,
    registers: Registers,
    /// The block that is being written.
    code: Vec<Op>,
    instructions: usize,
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
    /// The number of the segment, and whether it has asked where to move.
    segment: usize,
    has_routes: bool,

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
    let Compiler {
        registers, decisions, unit_inputs, battle_inputs, on_sale, words, supplies, ..
    } = compiler;
    let Registers { row, tables, columns, most, .. } = registers;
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
        row,
        tables,
        columns,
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

/// What turns a count of parts with so many decimal places into its number.
fn scale(places: u32) -> f32 {
    1.0 / 10_i64.pow(places) as f32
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
            locals: vec![None; book.locals.len()],
            secrets: 0,
            subject: Operand::Battle,
            frame: Frame::default(),
            depth: 0,
            cursor: 0,
            path: 0,
            rolls,
            paying,
            segment: 0,
            has_routes: false,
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

    fn list_unit_inputs(&mut self) -> Vec<Input> {
        let (book, row) = (self.book, self.registers.row.clone());
        let input = |name: &str, table, is_secret| Input {
            is_secret,
            is_of_a_unit: true,
            ..Input::new(name.to_owned(), Slot { table, cursor: 0 })
        };
        let entries =
            book.entries.iter().zip(&row.entries).filter(|(entry, _)| entry.owner == Type::Unit);
        let mut inputs: Vec<_> =
            entries.map(|(entry, &table)| input(&entry.name, table, entry.is_secret)).collect();
        inputs.push(input("in_contact", row.units.contacts, false));
        inputs.extend(book.points.is_some().then(|| input(Input::POINTS, row.units.points, true)));
        for (position, attribute) in book.attributes.iter().enumerate() {
            let values: Vec<_> =
                self.setup.units.iter().map(|unit| unit.attributes[position].clone()).collect();
            let (table, places) = self.fixed_table(&values);
            inputs.push(Input {
                is_fixed: true,
                scale: scale(places),
                ..input(&attribute.name, table, attribute.is_secret)
            });
        }
        inputs
    }

    fn list_battle_inputs(&mut self, side: usize) -> Vec<Input> {
        let (book, row) = (self.book, self.registers.row.clone());
        let input =
            |name, column: usize| Input::new(name, Slot { table: column as u32, cursor: 0 });
        let whose =
            |own: Option<usize>| own.map_or("", |own| if own == side { "own " } else { "enemy " });
        let turns = self.registers.constant(self.setup.turns.into());
        let mut inputs = vec![
            Input { less: Some(header::TURN), ..Input::new(Input::TURNS_LEFT.to_owned(), turns) },
            Input {
                less: Some(row.sides[1 - side].score),
                ..input("lead".to_owned(), row.sides[side].score)
            },
        ];
        // Each side lists them in the same order, so that the two lists have the same names.
        for own in [Some(side), Some(1 - side), None] {
            let cards = row.deck.iter().filter(|kind| kind.side == own);
            inputs.extend(cards.map(|kind| {
                input(format!("{}{} cards", whose(own), book.deck[kind.card].name), kind.left)
            }));
            inputs.extend(
                own.map(|own| {
                    input(format!("{}retires", whose(Some(own))), row.sides[own].retires)
                }),
            );
            let owner = if own.is_some() { Type::Side } else { Type::Battle };
            for (entry, &table) in
                book.entries.iter().zip(&row.entries).filter(|(entry, _)| entry.owner == owner)
            {
                let column = self.registers.tables[table as usize + own.unwrap_or(0)] as usize;
                let is_secret = entry.is_secret && own != Some(side);
                inputs.push(Input {
                    is_secret,
                    ..input(format!("{}{}", whose(own), entry.name), column)
                });
            }
        }
        inputs
    }

    /// For each unit, the furthest that it may have a target without moving, where that is fixed.
    fn ranges(&self) -> Vec<f32> {
        let Registers { tables, columns, row, .. } = &self.registers;
        let range = |(unit, own): (usize, &crate::Unit)| {
            let options = self
                .decisions
                .iter()
                .filter(|decision| decision.side == own.side)
                .flat_map(|decision| &decision.options);
            let slots = options
                .filter(|option| option.has_target && option.route.is_none())
                .map(|option| option.range);
            let column = |slot: Slot| {
                tables[slot.table as usize + if slot.cursor == 0 { 0 } else { unit }] as usize
            };
            slots
                .flatten()
                .filter_map(|(slot, places)| {
                    Some(
                        *columns.get(column(slot).checked_sub(row.len)?)? as f32
                            * 100.0
                            * scale(places),
                    )
                })
                .fold(0.0, f32::max)
        };
        self.setup.units.iter().enumerate().map(range).collect()
    }

    fn segments(&mut self) -> Result<Vec<Segment>> {
        let book = self.book;
        let mut segments = vec![self.segment("start", None, |compiler| {
            compiler.first_entries()?;
            compiler.routine("start", &book.start, Vec::new()).map(drop)
        })?];
        for (position, side) in sequence::phases(self.setup) {
            let (phase, subject) = (
                &book.phases[position],
                side.map_or(Operand::Battle, |side| Operand::Known(Value::Side(side))),
            );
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
            segments.push(self.segment(&phase.name, side, |compiler| {
                compiler
                    .with_subject(subject, |compiler| {
                        compiler.routine(&phase.name, &phase.body, Vec::new())
                    })
                    .map(drop)
            })?);
            self.usage.listen(true);
        }
        Ok(segments)
    }

    fn segment(
        &mut self,
        name: &str,
        side: Option<usize>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Segment> {
        let (in_use, row) = (self.registers.in_use, self.registers.row.clone());
        // All that is not a unit's comes first, and every segment may change some of it.
        self.registers.touch(0, 0..row.sides[0].counts.start, true);
        row.units
            .place
            .into_iter()
            .for_each(|table| self.registers.touch(table, 0..self.setup.units.len(), false));
        let (code, ()) = self.capture(|compiler| {
            body(compiler)?;
            compiler.registers.in_use = in_use;
            compiler.advance()
        })?;
        let [reads, writes] = [&mut self.registers.reads, &mut self.registers.writes]
            .map(|blocks| std::mem::take(blocks).into_iter().collect());
        Ok(Segment {
            name: name.to_owned(),
            side,
            has_routes: std::mem::take(&mut self.has_routes),
            code,
            reads,
            writes,
        })
    }

    /// Gives every entry its first value.
    fn first_entries(&mut self) -> Result<()> {
        let book = self.book;
        for (position, entry) in book.entries.iter().enumerate() {
            for side in 0..if entry.owner == Type::Battle { 1 } else { 2 } {
                if entry.owner != Type::Unit {
                    let owner = if entry.owner == Type::Side {
                        Operand::Known(Value::Side(side))
                    } else {
                        Operand::Battle
                    };
                    let to = self.plain_entry(position, &owner, true);
                    let from =
                        self.with_subject(owner, |compiler| compiler.number(&entry.initial, 0))?;
                    self.emit(Op::Store { to, from });
                    continue;
                }
                let unit = Member { ty: Type::Unit, side, who: Who::Cursor(1) };
                self.locals[book.own_unit] = Some((Operand::Member(unit), 0));
                let (body, ()) = self.in_loop(entry.initial.span, |compiler| {
                    let first = compiler.with_subject(Operand::Member(unit), |compiler| {
                        compiler.number(&entry.initial, 0)
                    })?;
                    compiler.change_unit(unit, position, true, first);
                    Ok(())
                })?;
                let lists = self.lists(unit, false);
                self.emit(Op::Each(
                    Each {
                        cursor: 1,
                        lists,
                        list_cursor: 0,
                        needs_presence: false,
                        within: None,
                        body,
                    }
                    .into(),
                ));
            }
        }
        Ok(())
    }

    fn emit(&mut self, op: Op) {
        self.instructions += 1;
        self.code.push(op);
    }

    /// Counts one expansion of a rule.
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
        let outer = std::mem::take(&mut self.code);
        let value = inner(self)?;
        Ok((std::mem::replace(&mut self.code, outer).into(), value))
    }

    /// The same for a block that only some lanes enter, or enter several times.
    fn branch<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Box<[Op]>, T)> {
        self.depth += 1;
        let captured = self.capture(inner);
        (self.depth, self.frame.has_left) = (self.depth - 1, false);
        captured
    }

    /// The same for the body of a loop, which has the next cursor.
    fn in_loop<T>(
        &mut self,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Box<[Op]>, T)> {
        self.cursor += 1;
        self.check_cursor(span)?;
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
        let in_use = self.registers.in_use;
        let (then, ()) = self.branch(inner)?;
        self.registers.in_use = in_use;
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
