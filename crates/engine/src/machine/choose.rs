//! Puts a choice to the player, with a list of what is open.

use fearless_simd::prelude::*;
use sandtable_language::RouteKind;

use super::Machine;
use super::measure::length;
use super::trials::Ends;
use crate::dice::mix;
use crate::lanes::{Column, Floats, LANES, Lanes, each_group, each_lane, lanes_where};
use crate::program::{Decision, DecisionOption, HEARS_WANTS, Who};
use crate::word::Word;
use crate::{Answer, Offer, Ordered, Places, Player, Program, Question};

/// What a question and its answer are written in.
pub struct Scratch {
    absent: Lanes,
    place: Places,
    previous: Places,
    front: Places,
    offers: Vec<Offer>,
    ends: Ends,
    answer: Answer,
    /// For each option, the lanes in which a place has been looked for.
    searched: Vec<Lanes>,
}

impl Scratch {
    pub fn new(program: &Program) -> Self {
        let options = program.decisions.iter().map(|own| own.options.len()).max().unwrap_or(0);
        Self {
            absent: 0,
            searched: vec![0; options],
            place: Places::default(),
            previous: Places::default(),
            front: Places::default(),
            offers: vec![Offer::default(); options],
            ends: [const { Vec::new() }; LANES],
            answer: Answer {
                taken: vec![0; options],
                wanted: vec![0; options],
                target: [0; LANES],
                goal: Places::default(),
                leeway: Floats::default(),
                alternatives: Vec::new(),
            },
        }
    }
}

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    #[inline(never)]
    pub(super) fn choose(&mut self, number: usize, lanes: Lanes, player: &mut dyn Player) {
        let (decision, units) = (&self.program.decisions[number], &self.program.setup.units);
        for option in &decision.options {
            let flags = [option.taken, option.wanted, option.offered]
                .into_iter()
                .chain(option.stop.map(|own| own.1));
            flags.for_each(|flag| self.set_flag(flag, 0));
        }
        // A unit's order does not bind its enemy.
        if decision.player != decision.side {
            return self.choose_under(number, (lanes, None), player);
        }
        if let Who::Cursor(cursor) = decision.unit {
            return self.choose_under(number, (lanes, Some(self.cursor(cursor))), player);
        }
        // A question has room for one order, so the lanes of each unit that has one are asked apart.
        let mut rest = lanes;
        for unit in
            (0..units.len()).filter(|&own| decision.is_manoeuvre && units[own].order.is_some())
        {
            let own = lanes_where(rest, |lane| self.member(decision.unit, lane) == unit);
            rest &= !own;
            if own != 0 {
                self.choose_under(number, (own, Some(unit)), player);
            }
        }
        self.choose_under(number, (rest, None), player);
    }

    /// With any order that a unit has.
    fn choose_under(
        &mut self,
        number: usize,
        (lanes, ordered): (Lanes, Option<usize>),
        player: &mut dyn Player,
    ) {
        let decision = &self.program.decisions[number];
        let mut scratch = self.scratch.take().expect("no choice is put inside the test of another");
        let (present, mut asked) =
            (if decision.is_of_a_side { lanes } else { self.on_table(decision.unit, lanes) }, 0);
        for (option, offer) in decision.options.iter().zip(&mut scratch.offers) {
            let own = if option.is_open_to_the_absent { lanes } else { present };
            self.offer(decision, option, own, (offer, &mut scratch.ends), player);
            asked |= offer.open | offer.too_dear;
        }
        scratch.absent = asked & !present;
        scratch.searched.fill(0);
        scratch.answer.taken.fill(0);
        scratch.answer.wanted.fill(0);
        if decision.is_automatic {
            scratch.answer.taken[0] = scratch.offers[0].open;
        } else if asked != 0 {
            self.vectorized(
                #[inline(always)]
                |machine| machine.describe(decision, asked, &mut scratch),
            );
            self.ask(number, (asked, ordered), &mut scratch, player);
        }
        for (position, option) in decision.options.iter().enumerate() {
            let taken = scratch.answer.taken[position];
            self.set_flag(option.taken, self.flag(option.taken) | taken);
            self.set_flag(
                option.wanted,
                self.flag(option.wanted) | scratch.answer.wanted[position],
            );
            self.set_flag(
                option.offered,
                self.flag(option.offered) | scratch.offers[position].open,
            );
            if let Some((within, has_stopped)) = option.stop.filter(|_| taken != 0) {
                let lanes = self.any_within(1 - decision.side, (decision.end, within), taken);
                self.set_flag(has_stopped, self.flag(has_stopped) | lanes);
            }
            if option.has_target {
                let target = self.index(decision.target);
                each_lane(taken)
                    .for_each(|lane| self.set(target, lane, scratch.answer.target[lane].into()));
            }
        }
        self.scratch = Some(scratch);
    }

    fn offer(
        &mut self,
        decision: &Decision,
        option: &'p DecisionOption,
        lanes: Lanes,
        (offer, ends): (&mut Offer, &mut Ends),
        player: &mut dyn Player,
    ) {
        let affordable = self.flag(option.affordable);
        let mut lanes = lanes & self.flag(option.open) & (affordable | self.flag(HEARS_WANTS));
        offer.targets.clear();
        offer.cells.clear();
        if lanes == 0 {
            (offer.open, offer.too_dear, offer.forced) = (0, 0, 0);
            return;
        }
        if option.has_target {
            lanes = self.list_targets(decision, option, lanes, offer, player);
        } else if let Some(grid) = self.field.grid.filter(|_| option.route.is_some()) {
            self.price_steps(grid, (decision, option), lanes, player);
            self.list_cells(grid, (decision, option), (lanes, ends));
            lanes = self.try_cells((decision, option), (lanes, ends), offer, player);
        } else if option.route.is_none() {
            lanes = self.passes_test(option, lanes, player);
        }
        if !option.has_target && !option.route.is_some_and(RouteKind::is_listed) {
            offer.make_room(option.weighed.len());
            self.weigh(option, lanes, &mut offer.weighed, player);
        }
        (offer.open, offer.too_dear, offer.forced) =
            (lanes & affordable, lanes & !affordable, lanes & self.flag(option.forced));
    }

    /// Those of `lanes` in which the target or the end of the route that has been set out will do.
    pub(super) fn passes_test(
        &mut self,
        option: &'p DecisionOption,
        lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        self.run_if_any(&option.test.code, lanes, player);
        lanes & self.flag(option.test.result)
    }

    /// Writes the values of what an option weighs, for the target or the place that has been set out.
    pub(super) fn weigh(
        &mut self,
        option: &'p DecisionOption,
        lanes: Lanes,
        weighed: &mut [Floats],
        player: &mut dyn Player,
    ) {
        /// No value counts for more than this either way.
        const FURTHEST: f32 = 6.0;
        if option.weighed.is_empty() {
            return;
        }
        self.run_if_any(&option.test.weighing, lanes, player);
        self.vectorized(
            #[inline(always)]
            |machine| {
                for (&(slot, scale), values) in option.weighed.iter().zip(weighed) {
                    let column = machine.column(slot);
                    for group in each_group(lanes) {
                        let own = W::float_group(machine.simd, column, group) * scale;
                        values.set(group, own.max(-FURTHEST).min(FURTHEST));
                    }
                }
            },
        );
    }

    /// Returns the lanes that have any.
    fn list_targets(
        &mut self,
        decision: &Decision,
        option: &'p DecisionOption,
        lanes: Lanes,
        offer: &mut Offer,
        player: &mut dyn Player,
    ) -> Lanes {
        let (program, mut any) = (self.program, 0);
        let mut circle = self.circle(decision.place, option.within, lanes);
        // A step may cost next to nothing.
        let is_unbounded =
            option.lists_all || option.steps.as_ref().is_some_and(|own| own.cost.is_some());
        // A road may carry a unit further than its move.
        if let Some(fastest) =
            self.field.fastest[decision.side].as_ref().filter(|_| option.route.is_some())
        {
            circle.radius = Column(std::array::from_fn(|lane| circle.radius[lane] * fastest[lane]));
            circle.greatest *= fastest.iter().copied().fold(0.0, f32::max);
        }
        // On a grid, a charge ends a step short of its target.
        let step = self.field.grid.map(|_| length(100).0 as f32);
        if let Some(step) = step.filter(|_| option.route.is_some()) {
            circle.radius = Column(circle.radius.map(|radius| radius + step));
            circle.greatest += step * program.setup.inches_a_step();
        }
        // Units in contact are within any distance of each other.
        let touching = step.unwrap_or(self.field.frontage + 5.0);
        let is_any_short = circle.radius.iter().fold(false, |any, &own| any | (own < touching));
        let short = lanes_where(if is_any_short { lanes } else { 0 }, |lane| {
            circle.radius[lane] < touching
        });
        for &enemy in &program.setup.sequence[option.target_side] {
            let present = match option.lists_all {
                true => lanes_where(lanes, |lane| self.layouts[lane].postings[enemy].is_some()),
                false => lanes & self.field.on_table[enemy],
            };
            let attacks = |attacker, defender, lane| {
                self.entry(program.row.units.defender, attacker, lane) == defender as i64
            };
            let touching = lanes_where(short & present, |lane| {
                let unit = self.member(decision.unit, lane);
                attacks(unit, enemy, lane) || attacks(enemy, unit, lane)
            });
            let mut own = if is_unbounded {
                present
            } else {
                self.is_in_circle(&circle, enemy, present) | touching
            };
            if own != 0 {
                self.cursors[usize::from(option.test.cursor)] = enemy as u32;
                own = self.passes_test(option, own, player);
            }
            if own != 0 {
                let first = offer.targets.len() * option.weighed.len();
                offer.targets.push((enemy, own));
                offer.make_room(first + option.weighed.len());
                self.weigh(option, own, &mut offer.weighed[first..], player);
            }
            any |= own;
        }
        self.circles.push(circle);
        any
    }

    #[inline(always)]
    fn describe(&self, decision: &Decision, lanes: Lanes, scratch: &mut Scratch) {
        (scratch.place, scratch.previous) =
            (self.places(decision.place), self.places(decision.previous));
        for lane in each_lane(scratch.absent) {
            let setup = &self.program.setup;
            let edge = || self.home(decision.side, setup.table.centre(), lane);
            let middle = setup.zones[decision.side].map_or_else(edge, |own| own.centre());
            scratch.place.put(lane, middle);
            scratch.previous.put(lane, middle);
        }
        if !self.field.fronts.is_empty() {
            scratch.front = match decision.unit {
                Who::Cursor(cursor) => self.field.fronts[self.cursor(cursor)],
                Who::ByLane(_) => self.fronts(decision.unit, lanes),
            };
        }
        for (option, offer) in decision
            .options
            .iter()
            .zip(&mut scratch.offers)
            .filter(|(_, offer)| offer.open | offer.too_dear != 0)
        {
            (offer.price, offer.within) = (self.floats(option.price), self.floats(option.within));
            if option.route.is_some_and(RouteKind::is_a_placement) {
                offer.within = Floats::filled(self.field.corner[0] + self.field.corner[1]);
            } else if self.field.grid.is_some() {
                offer.within =
                    Column(offer.within.map(|steps| steps * self.program.setup.inches_a_step()));
            }
            offer.keenness = None;
            if let Some(keenness) = option.keenness {
                offer.keenness =
                    Some(Column(self.floats(keenness).map(|millionths| millionths / 1e6)));
            }
        }
    }

    fn ask(
        &mut self,
        number: usize,
        (lanes, ordered): (Lanes, Option<usize>),
        scratch: &mut Scratch,
        player: &mut dyn Player,
    ) {
        let (program, Scratch { absent, place, previous, front, offers, answer, searched, .. }) =
            (self.program, scratch);
        let decision = &program.decisions[number];
        let unit =
            if let Who::Cursor(cursor) = decision.unit { Some(self.cursor(cursor)) } else { None };
        let order = ordered.and_then(|unit| {
            let order = program.setup.units[unit].order?;
            Some(Ordered {
                order,
                lanes: lanes_where(lanes, |lane| {
                    self.entry(program.row.units.is_ordered, unit, lane) != 0
                }),
            })
        });
        let mut unchecked = None;
        self.show(lanes);
        loop {
            let question = Question {
                program,
                number,
                decision,
                lanes,
                seats: &self.seats,
                unit,
                absent: *absent,
                place,
                previous,
                front,
                order,
                inputs: self.inputs(Some(decision.player)),
                offers: &offers[..decision.options.len()],
                field: &self.field,
                dice: (&self.dice, mix(self.salt, decision.dice)),
                coins: self.coins,
            };
            match unchecked {
                None => player.choose(&question, answer),
                Some(0) => return player.confirm(&question),
                Some(failed) => player.reconsider(&question, failed, answer),
            }
            let (chosen, mut failed) = (unchecked.unwrap_or(lanes), 0);
            for (position, (option, offer)) in decision.options.iter().zip(&*offers).enumerate() {
                // Rules enforce, whatever a player says.
                answer.taken[position] &= offer.open;
                let lanes = answer.taken[position] & chosen;
                if lanes != 0 && option.route.is_some() {
                    let choice = (decision, option, offer);
                    let refused = self.plot_route(choice, lanes, answer, player);
                    let unsearched = refused & !searched[position];
                    searched[position] |= refused;
                    failed |=
                        refused & !self.find_place(choice, position, unsearched, answer, player);
                }
            }
            unchecked = Some(failed);
        }
    }
}
