//! Puts the rules' test to each cell at which a route can end, and works out what is weighed of it.
//!
//! Where few lanes are asked, each battle is copied into several lanes of another machine, which then
//! tries as many of its cells at once.

use fearless_simd::Simd;
use sandtable_ground::Point;
use sandtable_language::RouteKind;

use super::Machine;
use crate::lanes::{Column, Floats, LANES, Lanes, each_lane, lanes_where};
use crate::program::{Copied, Decision, DecisionOption};
use crate::word::Word;
use crate::{Offer, Places, Player};

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    /// Takes from an `offer` the cells that will not do, and returns the lanes that have any left.
    pub(super) fn try_cells(
        &mut self,
        choice @ (_, option): (&Decision, &'p DecisionOption),
        lanes: Lanes,
        offer: &mut Offer,
        player: &mut dyn Player,
    ) -> Lanes {
        let (copies, count) = (LANES / lanes.count_ones() as usize, offer.cells.len());
        match &option.test.copied {
            Some(copied) if count.div_ceil(copies) + 2 < count => {
                self.try_in_copies(choice, (copied, copies), lanes, offer, player)
            }
            _ => offer.cells.iter_mut().fold(0, |any, cells| {
                any | self.try_cell(choice, lanes, (cells, &mut offer.weighed), player)
            }),
        }
    }

    /// The same for one in each lane.
    fn try_cell(
        &mut self,
        (decision, option): (&Decision, &'p DecisionOption),
        lanes: Lanes,
        (cells, weighed): (&mut Places, &mut Vec<Floats>),
        player: &mut dyn Player,
    ) -> Lanes {
        let listed = lanes_where(lanes, |lane| cells.has(lane));
        each_lane(listed).for_each(|lane| self.set_point(decision.end, lane, cells.point(lane)));
        let allowed = self.passes_test(option, listed, player);
        each_lane(listed & !allowed).for_each(|lane| cells.put(lane, Point::AWAY));
        if option.route.is_some_and(RouteKind::is_listed) {
            self.weigh(option, allowed, weighed, player);
        }
        allowed
    }

    fn try_in_copies(
        &mut self,
        choice: (&Decision, &'p DecisionOption),
        (copied, copies): (&Copied, usize),
        lanes: Lanes,
        offer: &mut Offer,
        player: &mut dyn Player,
    ) -> Lanes {
        let mut originals = [lanes.trailing_zeros() as usize; LANES];
        for (own, lane) in originals.chunks_mut(copies).zip(each_lane(lanes)) {
            own.fill(lane);
        }
        let used = Lanes::MAX >> (LANES - copies * lanes.count_ones() as usize);
        let mut other = self.copied(copied, &originals, used);
        let (mut any, mut weighed, count) = (0, Vec::new(), offer.cells.len());
        for first in (0..count).step_by(copies) {
            let position = |lane: usize| first + lane % copies;
            let (mut cells, tried) =
                (Places::default(), lanes_where(used, |own| position(own) < count));
            for lane in each_lane(tried) {
                cells.put(lane, offer.cells[position(lane)].point(originals[lane]));
            }
            weighed.clear();
            let allowed = other.try_cell(choice, tried, (&mut cells, &mut weighed), player);
            offer.weighed.resize(count * weighed.len(), Floats::default());
            for lane in each_lane(tried & !allowed) {
                offer.cells[position(lane)].put(originals[lane], Point::AWAY);
            }
            for lane in each_lane(allowed) {
                let to = offer.weighed[position(lane) * weighed.len()..].iter_mut();
                to.zip(&weighed).for_each(|(to, values)| to[originals[lane]] = values[lane]);
                any |= 1 << originals[lane];
            }
        }
        for &column in &copied.counts {
            for lane in each_lane(lanes_where(used, |lane| other.get(column, lane) != 0)) {
                self.add(column, originals[lane], other.get(column, lane));
            }
        }
        self.has_overflowed |= other.has_overflowed;
        self.other = Some(other);
        any
    }

    /// The other machine, with the battles of some `originals` in its `lanes`.
    fn copied(&mut self, copied: &Copied, originals: &[usize; LANES], lanes: Lanes) -> Box<Self> {
        let (row, units) = (&self.program.row, 0..self.program.setup.units.len());
        let mut other = self.other.take().unwrap_or_else(|| {
            Self::new(self.simd, self.program, self.options).expect("it is like this one").into()
        });
        let facing = self.program.setup.book.has.facing.then_some(row.units.facing);
        let on_the_field = (row.units.place.into_iter().chain(facing))
            .flat_map(|table| units.clone().map(move |unit| (table, unit)))
            .map(|(table, unit)| self.program.column(table, unit));
        for column in on_the_field.chain(copied.columns.iter().copied()) {
            let from = &self.columns[column];
            other.columns[column]
                .iter_mut()
                .zip(originals)
                .for_each(|(to, own)| *to = from[own % LANES]);
        }
        copied.counts.iter().for_each(|&column| other.columns[column] = Column::default());
        let mut copies_of = [0; LANES];
        each_lane(lanes).for_each(|lane| copies_of[originals[lane]] |= 1 << lane);
        let asked = lanes_where(Lanes::MAX, |lane| copies_of[lane] != 0);
        for (to, from) in other.flags.iter_mut().zip(&self.flags[..copied.flags]) {
            *to = each_lane(from & asked).fold(0, |all, lane| all | copies_of[lane]);
        }
        (other.cursors, other.active) = (self.cursors, lanes);
        other.set_layouts(originals.map(|own| &self.layouts[own]));
        other.read_field();
        other
    }
}
