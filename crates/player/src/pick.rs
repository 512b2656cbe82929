//! Takes one candidate in each lane: the best, or one drawn by the odds that the scores give.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use sandtable_engine::{
    Answer, Floats, Lanes, Question, each_group, each_lane, has_any, lanes_of, mask,
};

use crate::candidates::{Candidates, Kind};
use crate::places::ORDERED;
use crate::vector::{exp, only};

/// What a player makes of each candidate.
#[derive(Default)]
pub struct Picks {
    /// Where it may be taken.
    pub open: Vec<Lanes>,
    pub taken: Vec<Lanes>,
    /// Where it was open, and has been passed over only so as to try another.
    spared: Vec<Lanes>,
    /// If one was drawn.
    pub chances: Vec<Floats>,
}

impl Picks {
    /// Narrows the candidates to those that `is_open` in an offer, and then to any that are forced.
    pub fn narrow(
        &mut self,
        candidates: &Candidates,
        question: &Question<'_>,
        is_open: impl Fn(&sandtable_engine::Offer) -> Lanes,
    ) {
        let (mut forced, mut under_orders, mut first_place) = (0, 0, None);
        let mut obliged = 0;
        for own in &candidates.list[1..] {
            let offer = &question.offers[own.option];
            obliged |= if question.decision.is_compulsory { own.lanes & is_open(offer) } else { 0 };
            forced |= own.lanes & is_open(offer) & offer.forced;
            if let (Kind::Place(goal), Some(_)) = (own.kind, question.order)
                && question.decision.options[own.option].route.is_some_and(|own| !own.is_listed())
                && goal - *first_place.get_or_insert(goal) == ORDERED
            {
                under_orders |= each_lane(own.lanes & offer.open)
                    .fold(0, |free, lane| free | Lanes::from(offer.price[lane] == 0.0) << lane);
            }
        }
        self.open.clear();
        // A unit that can follow its order for nothing does not stand idle.
        self.open.push(question.lanes & !forced & !obliged & !under_orders);
        self.open.extend(candidates.list[1..].iter().map(|own| {
            let offer = &question.offers[own.option];
            own.lanes & is_open(offer) & (offer.forced | !forced)
        }));
        self.taken.resize(self.open.len(), 0);
        self.spared.clear();
    }

    /// The lanes that have more than one candidate.
    pub fn contested(&self) -> Lanes {
        self.open.iter().fold((0, 0), |(any, several), own| (any | own, several | any & own)).1
    }

    /// The lane's coin settles ties, so that the order of the list favours nobody.
    #[inline(always)]
    pub fn best<S: Simd>(&mut self, simd: S, candidates: &Candidates, coins: Lanes, asked: Lanes) {
        self.taken.iter_mut().for_each(|taken| *taken &= !asked);
        for group in each_group(asked) {
            let (mut top, mut best) = (f32x16::splat(simd, f32::MIN), i32x16::splat(simd, -1));
            let takes_ties = mask(simd, coins, group);
            for (position, (scores, &open)) in (0..).zip(candidates.scores.iter().zip(&self.open)) {
                if !has_any(open, group) {
                    continue;
                }
                let own = scores.get(simd, group);
                let is_better =
                    mask(simd, open, group) & (own.simd_gt(top) | own.simd_eq(top) & takes_ties);
                top = is_better.select(own, top);
                best = is_better.select(i32x16::splat(simd, position), best);
            }
            for (position, (taken, &open)) in (0..).zip(self.taken.iter_mut().zip(&self.open)) {
                if has_any(open, group) {
                    *taken |= lanes_of(best.simd_eq(position), group) & asked;
                }
            }
        }
    }

    /// `luck` is from 0 to 1 in each lane.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, candidates: &Candidates, luck: &Floats, asked: Lanes) {
        self.taken.iter_mut().for_each(|taken| *taken &= !asked);
        self.chances.resize_with(self.chances.len().max(self.open.len()), Floats::default);
        for group in each_group(asked) {
            let (mut top, mut total) = (f32x16::splat(simd, f32::MIN), f32x16::splat(simd, 1e-30));
            for (scores, &open) in candidates.scores.iter().zip(&self.open) {
                top = mask(simd, open, group).select(top.max(scores.get(simd, group)), top);
            }
            for ((scores, &open), chances) in
                candidates.scores.iter().zip(&self.open).zip(&mut self.chances)
            {
                let odds =
                    only(mask(simd, open, group), exp((scores.get(simd, group) - top).min(0.0)));
                chances.set(group, odds);
                total += odds;
            }
            let (mut below, inverse) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0) / total);
            for ((&open, chances), taken) in
                self.open.iter().zip(&mut self.chances).zip(&mut self.taken)
            {
                if has_any(open, group) {
                    *taken |= lanes_of(below.simd_le(luck.get(simd, group)), group) & open & asked;
                    chances.set(group, chances.get(simd, group) * inverse);
                    below += chances.get(simd, group);
                }
            }
        }
        let mut later = 0;
        for taken in self.taken.iter_mut().rev() {
            (*taken, later) = (*taken & !later, later | *taken & asked);
        }
    }

    /// Keeps what was taken in some lanes, for when nothing else is left.
    pub fn spare(&mut self, lanes: Lanes) {
        self.spared.resize(self.open.len(), 0);
        for ((spared, open), taken) in self.spared.iter_mut().zip(&self.open).zip(&self.taken) {
            *spared |= open & taken & lanes;
        }
    }

    /// Rules out what was taken in some lanes. A lane with nothing left has what was spared, or passes.
    pub fn strike(&mut self, struck: Lanes) {
        let any = |all: &[Lanes]| all.iter().fold(0, |any, own| any | own);
        self.open.iter_mut().zip(&self.taken).for_each(|(open, taken)| *open &= !(taken & struck));
        let empty = struck & !any(&self.open);
        for (open, spared) in self.open.iter_mut().zip(&mut self.spared) {
            (*open, *spared) = (*open | *spared & empty, *spared & !empty);
        }
        self.open[0] |= struck & !any(&self.open);
    }

    pub fn write(&self, candidates: &Candidates, asked: Lanes, answer: &mut Answer) {
        answer.taken.iter_mut().for_each(|taken| *taken &= !asked);
        for (candidate, taken) in candidates.list.iter().zip(&self.taken).skip(1) {
            answer.taken[candidate.option] |= taken & asked;
            match candidate.kind {
                Kind::Target(target) => {
                    each_lane(taken & asked).for_each(|lane| answer.target[lane] = target as u16)
                }
                Kind::Place(goal) => {
                    let (goals, leeways) = &candidates.goals[goal];
                    for lane in each_lane(taken & asked) {
                        (answer.goal.x[lane], answer.goal.y[lane], answer.leeway[lane]) =
                            (goals.x[lane], goals.y[lane], leeways[lane]);
                    }
                }
                _ => {}
            }
        }
    }
}
