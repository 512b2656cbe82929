//! Puts a choice to the player: lists what is open, and checks the route of what it takes.

use fearless_simd::Simd;
use sandtable_language::RouteKind;

use super::Machine;
use super::measure::lanes_where;
use crate::dice::mix;
use crate::lanes::{Column, Floats, LANES, Lanes, Word, each_lane};
use crate::program::{Decision, DecisionOption, HEARS_WANTS, Who};
use crate::{Answer, Offer, Ordered, Places, Player, Program, Question};

/// What a question and its answer are written in.
pub struct Scratch {
    place: Places,
    previous: Places,
    offers: Vec<Offer>,
    answer: Answer,
}

impl Scratch {
    pub fn new(program: &Program) -> Self {
        let options = program.decisions.iter().map(|own| own.options.len()).max().unwrap_or(0);
        Self {
            place: Places::default(),
            previous: Places::default(),
            offers: vec![Offer::default(); options],
            answer: Answer {
                taken: vec![0; options],
                wanted: vec![0; options],
                target: [0; LANES],
                goal: Places::default(),
                leeway: Floats::default(),
            },
        }
    }
}

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    #[inline(never)]
    pub(super) fn choose(&mut self, number: usize, lanes: Lanes, player: &mut dyn Player) {
        let decision = &self.program.decisions[number];
        self.choosing = decision.side;
        let mut scratch = self.scratch.take().expect("no choice is put inside the test of another");
        let (lanes, mut asked) = (self.on_table(decision.unit, lanes), 0);
        for (option, offer) in decision.options.iter().zip(&mut scratch.offers) {
            self.offer(decision, option, lanes, offer, player);
            asked |= offer.open | offer.too_dear;
        }
        scratch.answer.taken.fill(0);
        scratch.answer.wanted.fill(0);
        if asked != 0 {
            self.vectorized(
                #[inline(always)]
                |machine| machine.describe(decision, &mut scratch),
            );
            self.ask(number, asked, &mut scratch, player);
        }
        for (position, option) in decision.options.iter().enumerate() {
            let taken = scratch.answer.taken[position];
            self.set_flag(option.taken, taken);
            self.set_flag(option.wanted, scratch.answer.wanted[position]);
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
        offer: &mut Offer,
        player: &mut dyn Player,
    ) {
        let affordable = self.flag(option.affordable);
        let mut lanes = lanes & self.flag(option.open) & (affordable | self.flag(HEARS_WANTS));
        offer.targets.clear();
        if lanes != 0 && option.has_target {
            lanes = self.list_targets(decision, option, lanes, offer, player);
        }
        (offer.open, offer.too_dear, offer.forced) =
            (lanes & affordable, lanes & !affordable, lanes & self.flag(option.forced));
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
        let (program, (cursor, test, result), mut any) = (self.program, &option.test, 0);
        let mut circle = self.circle(decision.place, option.within, lanes);
        // A road may carry a unit further than its move.
        if let Some(fastest) =
            self.field.fastest[decision.side].as_ref().filter(|_| option.route.is_some())
        {
            circle.radius = Column(std::array::from_fn(|lane| circle.radius[lane] * fastest[lane]));
            circle.greatest = circle.radius.iter().copied().fold(0.0, f32::max);
        }
        // Units in contact are within any distance of each other.
        let (touching, shortest) = (self.field.frontage + 5.0, circle.radius.iter());
        let short = if shortest.fold(false, |any, &own| any | (own < touching)) {
            lanes_where(lanes, |lane| circle.radius[lane] < touching)
        } else {
            0
        };
        for &enemy in &program.setup.sequence[1 - decision.side] {
            let present = lanes & self.field.on_table[enemy];
            let attacks = |attacker, defender, lane| {
                self.entry(program.row.units.defender, attacker, lane) == defender as i64
            };
            let touching = lanes_where(short & present, |lane| {
                let unit = self.member(decision.unit, lane);
                attacks(unit, enemy, lane) || attacks(enemy, unit, lane)
            });
            let mut own = self.units_within(&circle, enemy, present) | touching;
            if own != 0 {
                self.cursors[usize::from(*cursor)] = enemy as u32;
                self.run_if_any(test, own, player);
                own &= self.flag(*result);
            }
            offer.targets.extend((own != 0).then_some((enemy, own)));
            any |= own;
        }
        any
    }

    #[inline(always)]
    fn describe(&self, decision: &Decision, scratch: &mut Scratch) {
        (scratch.place, scratch.previous) =
            (self.places(decision.place), self.places(decision.previous));
        for (option, offer) in decision
            .options
            .iter()
            .zip(&mut scratch.offers)
            .filter(|(_, offer)| offer.open | offer.too_dear != 0)
        {
            (offer.price, offer.within) = (self.floats(option.price), self.floats(option.within));
            offer.keenness = None;
            if let Some(keenness) = option.keenness {
                offer.keenness =
                    Some(Column(self.floats(keenness).map(|millionths| millionths / 1e6)));
            }
        }
    }

    fn ask(&mut self, number: usize, lanes: Lanes, scratch: &mut Scratch, player: &mut dyn Player) {
        let (program, Scratch { place, previous, offers, answer }) = (self.program, scratch);
        let decision = &program.decisions[number];
        let unit =
            if let Who::Cursor(cursor) = decision.unit { Some(self.cursor(cursor)) } else { None };
        let order = unit.and_then(|unit| {
            let order = program.setup.units[unit].order?;
            Some(Ordered {
                order,
                lanes: lanes_where(lanes, |lane| {
                    self.entry(program.row.units.is_ordered, unit, lane) != 0
                }),
            })
        });
        let mut unchecked = None;
        loop {
            let question = Question {
                program,
                number,
                decision,
                lanes,
                seats: &self.seats,
                unit,
                place,
                previous,
                order,
                inputs: &*self,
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
                let (who, move_) = (
                    (decision.unit, answer.taken[position] & chosen),
                    (&offer.within, decision.end),
                );
                failed |= match option.route {
                    _ if who.1 == 0 => 0,
                    Some(RouteKind::Anywhere) => self.plot_march(who, move_, answer),
                    Some(RouteKind::Home) => self.plot_home(who, move_),
                    Some(RouteKind::Contact) => self.plot_contact(who, move_, answer),
                    None => 0,
                };
            }
            unchecked = Some(failed);
        }
    }
}
