//! Brings a batch of battles into lanes, plays a segment, and puts them back.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Machine;
use crate::dice::mix;
use crate::facing::direction;
use crate::lanes::{BLOCK, Block, LANES, Lanes, each_lane};
use crate::program::{HEARS_WANTS, header};
use crate::word::Word;
use crate::{Dice, Field, Inputs, Layout, Overview, Player, Position, Start};

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Returns the lanes that the player dropped, or nothing if a number outgrew its lane.
    pub fn play(
        &mut self,
        segment: usize,
        batch: &[usize],
        rows: &mut [Block<W>],
        starts: &[Option<Start>],
        player: &mut dyn Player,
    ) -> Option<Lanes> {
        let (own, surveys) = (&self.program.segments[segment], player.surveys(segment));
        (self.segment, self.active, self.ended) = (segment, Lanes::MAX >> (LANES - batch.len()), 0);
        // Spare lanes are never active, and need only some seat to read.
        self.seats = std::array::from_fn(|lane| *batch.get(lane).unwrap_or(&batch[0]));
        let all = surveys.then(|| Vec::from_iter(0..self.program.row.len / BLOCK));
        self.load(rows, all.as_ref().unwrap_or(&own.reads), batch.len());
        self.look(starts);

        let dropped = if surveys {
            self.show(self.active);
            player.survey(self)
        } else {
            0
        };
        let lanes = self.charge(own.charge, self.active & !dropped);
        for lane in each_lane(if self.options.keeps_events { lanes } else { 0 }) {
            self.tell(lane, |machine| crate::Event::Began(machine.moment(lane)));
        }
        self.run_if_any(&own.code, lanes, player);
        self.store(rows, &own.writes, batch);
        (!self.has_overflowed).then_some(dropped)
    }

    /// The segment that a lane needs next.
    pub fn next(&self, lane: usize) -> i64 {
        self.get(header::NEXT, lane)
    }

    /// Eight battles at a time, so that each one's row is read in order.
    #[inline(never)]
    fn load(&mut self, rows: &[Block<W>], blocks: &[usize], battles: usize) {
        self.vectorized(
            #[inline(always)]
            |machine| {
                let (stride, seats) = (machine.program.row.len / BLOCK, machine.seats);
                let parts = seats.as_chunks::<BLOCK>().0.iter().take(battles.div_ceil(BLOCK));
                for (part, seats) in parts.enumerate() {
                    let own = seats.map(|seat| &rows[seat * stride..][..stride]);
                    for &block in blocks {
                        let mut blocks = [&rows[0]; BLOCK];
                        for (to, row) in blocks.iter_mut().zip(own) {
                            *to = &row[block];
                        }
                        let turned = W::transpose(machine.simd, blocks);
                        let columns = &mut machine.columns[block * BLOCK..][..BLOCK];
                        for (column, numbers) in columns.iter_mut().zip(turned) {
                            column.blocks_mut()[part] = numbers;
                        }
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn store(&mut self, rows: &mut [Block<W>], blocks: &[usize], batch: &[usize]) {
        self.vectorized(
            #[inline(always)]
            |machine| {
                let stride = machine.program.row.len / BLOCK;
                for &block in blocks {
                    let columns = &machine.columns[block * BLOCK..][..BLOCK];
                    for (part, seats) in batch.chunks(BLOCK).enumerate() {
                        let mut blocks = [&columns[0].blocks()[0]; BLOCK];
                        for (own, column) in blocks.iter_mut().zip(columns) {
                            *own = &column.blocks()[part];
                        }
                        let turned = W::transpose(machine.simd, blocks);
                        for (&seat, numbers) in seats.iter().zip(turned) {
                            rows[seat * stride + block] = numbers;
                        }
                    }
                }
            },
        );
    }

    /// Works out the dice and the field from the columns that have been loaded.
    #[inline(never)]
    fn look(&mut self, starts: &[Option<Start>]) {
        let starts = self.seats.map(|seat| starts[seat].as_ref().expect("a queued seat is taken"));
        let logs = std::mem::take(&mut self.logs);
        let layout =
            |lane: usize| logs[self.seats[lane]].layout.as_ref().unwrap_or(&starts[lane].layout);
        self.set_layouts(std::array::from_fn(layout));
        self.logs = logs;
        let (mut hears_wants, mut coins, mut held_back) = (0, 0, [0; 2]);
        for (lane, start) in starts.into_iter().enumerate() {
            let (turn, moment) = (self.get(header::TURN, lane), self.moment(lane));
            self.dice.set(lane, start.key, moment);
            coins |= (mix(start.key, moment.into()) & 1) << lane;
            hears_wants |= Lanes::from(start.hears_wants) << lane;
            if let Some(retreat) = start.layout.retreat {
                held_back[retreat.side] |= Lanes::from(turn < retreat.from.into()) << lane;
            }
        }
        self.set_flag(HEARS_WANTS, hears_wants);
        (self.coins, self.field.held_back) = (coins, held_back);
        self.read_field();
    }

    pub(super) fn set_layouts(&mut self, layouts: [&Arc<Layout>; LANES]) {
        let is_laid = self.layouts.len() == LANES
            && self.layouts.iter().zip(layouts).all(|(own, other)| Arc::ptr_eq(own, other));
        if !is_laid {
            self.layouts.clear();
            self.layouts.extend(layouts.map(Arc::clone));
            self.field.lay(&self.program.asks_of_kinds, |lane| layouts[lane]);
        }
    }

    /// Works out the field from the columns.
    pub(super) fn read_field(&mut self) {
        for (unit, front) in self.field.fronts.iter_mut().enumerate() {
            let facings = &self.columns[self.program.column(self.program.row.units.facing, unit)];
            each_lane(self.active)
                .for_each(|lane| [front.x[lane], front.y[lane]] = direction(facings[lane].into()));
        }
        self.field.extents.iter_mut().for_each(|own| own.1 = self.active);
        self.field.note_all_changed();
        self.vectorized(
            #[inline(always)]
            |machine| {
                let Self { simd, program, columns, field, active, .. } = machine;
                let floats = |table, member| &columns[program.column(table, member)];
                for (unit, places) in field.units.iter_mut().enumerate() {
                    places.x = W::floats(*simd, floats(program.row.units.place[0], unit));
                    places.y = W::floats(*simd, floats(program.row.units.place[1], unit));
                    (field.bounds[unit], field.on_table[unit]) = places.bounds(*simd, *active);
                }
                for (objective, goal) in field.objectives.iter_mut().enumerate() {
                    goal.owner = W::floats(*simd, floats(program.row.objectives.owner, objective));
                }
            },
        );
    }

    /// No two phases of a battle have the same.
    #[inline(always)]
    pub(super) fn moment(&self, lane: usize) -> u32 {
        let [turn, card, plays] =
            [header::TURN, header::CARD_NUMBER, header::PLAYS].map(|column| self.get(column, lane));
        (turn << 22 ^ card << 8 ^ plays) as u32
    }
}

impl<S: Simd, W: Word> Overview for Machine<'_, S, W> {
    fn segment(&self) -> usize {
        self.segment
    }

    fn lanes(&self) -> Lanes {
        self.active
    }

    fn seat(&self, lane: usize) -> usize {
        self.seats[lane]
    }

    fn field(&self) -> &Field {
        &self.field
    }

    fn inputs(&self) -> Inputs<'_> {
        Machine::inputs(self, None)
    }

    fn layout(&self, lane: usize) -> &Arc<Layout> {
        &self.layouts[lane]
    }

    fn position(&self, lane: usize) -> Position {
        Position((0..self.program.row.len).map(|column| self.get(column, lane)).collect())
    }

    fn moment(&self, lane: usize) -> u32 {
        Machine::moment(self, lane)
    }

    fn dice(&self) -> &Dice {
        &self.dice
    }
}
