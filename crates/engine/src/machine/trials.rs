//! Puts the rules' test to each cell at which a route can end, and works out what is weighed of it.
//!
//! Where few lanes are asked, each battle is copied into several lanes of another machine, which then
//! tries as many of its cells at once.

use fearless_simd::Simd;
use sandtable_ground::Point;
use sandtable_language::RouteKind;

use super::Machine;
use crate::lanes::{BLOCK, Column, Floats, LANES, Lanes, each_lane, lanes_where};
use crate::program::{Copied, Decision, DecisionOption, Spot};
use crate::word::Word;
use crate::{Offer, Places, Player};

/// For each battle that is asked, the cells at which its route can end.
pub type Ends = [Vec<Point>; LANES];

/// Which lanes try the cells of which battles.
struct Copies {
    /// Each battle's own lane, and the first of those that try its cells.
    battles: Vec<(usize, usize)>,
    /// How many each has.
    count: usize,
}

impl Copies {
    fn rounds(&self, ends: &Ends) -> usize {
        self.battles.iter().map(|own| ends[own.0].len()).max().unwrap_or(0).div_ceil(self.count)
    }

    /// Each battle's `value`, in the lanes that try its cells. Any other lane has some battle's.
    #[inline(always)]
    fn spread<T: Copy>(&self, value: impl Fn(usize) -> T) -> Column<T> {
        // Whole blocks are quicker to write, and the next battle writes over what is too much.
        let mut spread = [value(self.battles[0].0); LANES + BLOCK];
        for &(battle, first) in &self.battles[1..] {
            for lane in (first..first + self.count).step_by(BLOCK) {
                spread[lane..][..BLOCK].fill(value(battle));
            }
        }
        Column(*spread.first_chunk().expect("it is longer"))
    }

    /// For each cell of a round: its battle's own lane, its position there, and the lane that tries it.
    #[inline(always)]
    fn each(&self, ends: &Ends, round: usize, mut each: impl FnMut(usize, usize, usize)) {
        for &(battle, first) in &self.battles {
            let positions = round * self.count..ends[battle].len().min((round + 1) * self.count);
            positions.zip(first..).for_each(|(position, lane)| each(battle, position, lane));
        }
    }
}

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    /// Offers those of some `ends` that will do, and returns the lanes that have any.
    pub(super) fn try_cells(
        &mut self,
        choice @ (_, option): (&Decision, &'p DecisionOption),
        (lanes, ends): (Lanes, &mut Ends),
        offer: &mut Offer,
        player: &mut dyn Player,
    ) -> Lanes {
        let count = LANES / lanes.count_ones() as usize;
        let alone = Copies { battles: each_lane(lanes).map(|own| (own, own)).collect(), count: 1 };
        let most = alone.rounds(ends);
        let is_quicker = |_: &&Copied| most.div_ceil(count) + 2 < most;
        if let Some(copied) = option.test.copied.as_ref().filter(is_quicker) {
            let battles = each_lane(lanes).zip((0..).step_by(count)).collect();
            self.try_in_copies(choice, (copied, &Copies { battles, count }), (ends, offer), player);
        } else {
            self.test_cells(choice, (&alone, ends), player);
            self.weigh_cells(choice, (&alone, ends), offer, player);
        }
        offer.cells.resize(alone.rounds(ends), Places::default());
        for lane in each_lane(lanes) {
            offer.cells.iter_mut().zip(&ends[lane]).for_each(|(cells, &own)| cells.put(lane, own));
        }
        lanes_where(lanes, |lane| !ends[lane].is_empty())
    }

    /// Writes a round's cells as the end of the route, and returns the lanes that have one.
    fn set_out(&mut self, end: Spot, (copies, ends): (&Copies, &Ends), round: usize) -> Lanes {
        let ([x, y], mut lanes) = (end.map(|slot| self.index(slot)), 0);
        copies.each(ends, round, |battle, position, lane| {
            self.set(x, lane, ends[battle][position].x.into());
            self.set(y, lane, ends[battle][position].y.into());
            lanes |= 1 << lane;
        });
        lanes
    }

    /// Keeps those that pass, in their order.
    fn test_cells(
        &mut self,
        (decision, option): (&Decision, &'p DecisionOption),
        (copies, ends): (&Copies, &mut Ends),
        player: &mut dyn Player,
    ) {
        let allowed = Vec::from_iter((0..copies.rounds(ends)).map(|round| {
            let lanes = self.set_out(decision.end, (copies, ends), round);
            self.passes_test(option, lanes, player)
        }));
        for &(battle, first) in &copies.battles {
            let lanes = || first..first + copies.count;
            let mut passes =
                allowed.iter().flat_map(|own| lanes().map(move |lane| own >> lane & 1));
            ends[battle].retain(|_| passes.next() == Some(1));
        }
    }

    fn weigh_cells(
        &mut self,
        (decision, option): (&Decision, &'p DecisionOption),
        (copies, ends): (&Copies, &Ends),
        offer: &mut Offer,
        player: &mut dyn Player,
    ) {
        let weighs = option.weighed.len();
        if weighs == 0 || !option.route.is_some_and(RouteKind::is_listed) {
            return;
        }
        let (rounds, mut weighed) = (copies.rounds(ends), vec![Floats::default(); weighs]);
        offer.make_room(rounds * copies.count * weighs);
        for round in 0..rounds {
            let lanes = self.set_out(decision.end, (copies, ends), round);
            if copies.count == 1 {
                self.weigh(option, lanes, &mut offer.weighed[round * weighs..], player);
                continue;
            }
            self.weigh(option, lanes, &mut weighed, player);
            copies.each(ends, round, |battle, position, lane| {
                let to = offer.weighed[position * weighs..].iter_mut();
                to.zip(&weighed).for_each(|(to, values)| to[battle] = values[lane]);
            });
        }
    }

    fn try_in_copies(
        &mut self,
        choice: (&Decision, &'p DecisionOption),
        (copied, copies): (&Copied, &Copies),
        (ends, offer): (&mut Ends, &mut Offer),
        player: &mut dyn Player,
    ) {
        let originals = copies.spread(|battle| battle);
        let used = Lanes::MAX >> (LANES - copies.count * copies.battles.len());
        let mut other = self.copied(copied, copies, used);
        other.test_cells(choice, (copies, ends), player);
        other.weigh_cells(choice, (copies, ends), offer, player);
        for &column in &copied.counts {
            for lane in each_lane(lanes_where(used, |lane| other.get(column, lane) != 0)) {
                self.add(column, originals[lane], other.get(column, lane));
            }
        }
        self.has_overflowed |= other.has_overflowed;
        self.other = Some(other);
    }

    /// The other machine, with some `copies` in its `lanes`.
    fn copied(&mut self, copied: &Copied, copies: &Copies, lanes: Lanes) -> Box<Self> {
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
            other.columns[column] = copies.spread(|battle| from[battle % LANES]);
        }
        copied.counts.iter().for_each(|&column| other.columns[column] = Column::default());
        let run = Lanes::MAX >> (LANES - copies.count);
        for (to, from) in other.flags.iter_mut().zip(&self.flags[..copied.flags]) {
            let each =
                copies.battles.iter().map(|&(battle, first)| ((from >> battle & 1) * run) << first);
            *to = each.fold(0, |all, own| all | own);
        }
        (other.cursors, other.active) = (self.cursors, lanes);
        other.set_layouts(copies.spread(|battle| &self.layouts[battle]).0);
        other.read_field();
        other
    }
}
