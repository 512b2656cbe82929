//! Answers the engine's questions for both sides, each by its own tactics.

use fearless_simd::{Level, Simd};
use sandtable_engine::{
    Answer, Column, Floats, InstructionSet, Lanes, Player, Question, each_lane, with_simd,
};

use crate::candidates::{Candidates, Kind};
use crate::model::{Chunk, Model};
use crate::pick::Picks;
use crate::policy::{MANOEUVRE, SIMPLE};
use crate::scorer::Scorer;
use crate::{Deviation, Policy};

/// What a careless player multiplies every score by.
const CARE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// Takes the candidate with the best score.
    Best,
    /// Draws one, at odds that rise with its score.
    Drawn,
    /// The same, but it tells good from bad less well.
    Careless,
    /// Moves and aims by chance alone, and makes its other choices by their scores.
    Random,
}

pub struct Agent<'a> {
    /// For each side: how a model plays the program, and that model's weights.
    pub(crate) sides: [(&'a Policy, &'a [Chunk]); 2],
    pub(crate) tactics: [Tactics; 2],
    pub(crate) level: Level,
    pub(crate) candidates: Candidates,
    pub(crate) scorer: Scorer,
    /// The scorer keeps what training needs.
    pub(crate) traces: bool,
    pub(crate) picks: Picks,
    luck: Floats,
    /// For each seat, an odd number that makes its draws unlike those of a battle with the same dice.
    pub(crate) salts: Vec<u32>,
}

impl<'a> Agent<'a> {
    pub fn new(
        sides: [(&'a Policy, &'a Model); 2],
        tactics: [Tactics; 2],
        instructions: InstructionSet,
    ) -> Self {
        let (candidates, scorer, picks, luck) = Default::default();
        let sides = sides.map(|(policy, model)| (policy, &model.weights[..]));
        Self {
            sides,
            tactics,
            level: instructions.level(),
            candidates,
            scorer,
            traces: false,
            picks,
            luck,
            salts: Vec::new(),
        }
    }

    fn is_random(&self, question: &Question<'_>) -> bool {
        self.tactics[question.decision.player] == Tactics::Random && question.decision.is_manoeuvre
    }

    fn draws(&self, question: &Question<'_>) -> bool {
        matches!(self.tactics[question.decision.player], Tactics::Drawn | Tactics::Careless)
            || self.is_random(question)
    }

    fn score(&mut self, question: &Question<'_>) {
        self.candidates.list(question);
        // One option that is forced needs no score, but a place has to be worked out even so.
        let asked = match (question.offers, question.decision.is_manoeuvre) {
            ([only], false) => question.lanes & !only.forced,
            _ => question.lanes,
        };
        let Self { sides, level, candidates, scorer, traces, .. } = self;
        let (side, own) = (sides[question.decision.player], (candidates, asked, *traces));
        with_simd!(*level, simd => match question.decision.is_manoeuvre {
            _ if asked == 0 => {}
            true => scorer.score::<_, MANOEUVRE>(simd, question, side, own),
            false => scorer.score::<_, SIMPLE>(simd, question, side, own),
        });
        let is_random = self.is_random(question);
        for (candidate, scores) in
            self.candidates.list.iter().zip(&mut self.candidates.scores).skip(1)
        {
            if is_random || asked == 0 {
                *scores = Floats::default();
            }
            if self.tactics[question.decision.player] == Tactics::Careless {
                each_lane(candidate.lanes & asked).for_each(|lane| scores[lane] *= CARE);
            }
            if let Some(keenness) = &question.offers[candidate.option].keenness {
                each_lane(candidate.lanes & asked)
                    .for_each(|lane| scores[lane] += libm::logf(keenness[lane].max(1e-6)));
            }
        }
        if self.draws(question) {
            let [mut bits, _] = with_simd!(self.level, simd => simd.vectorize(
                #[inline(always)]
                || question.dice.0.all_bits(question.dice.1, question.lanes)
            ));
            if !self.salts.is_empty() {
                for lane in each_lane(question.lanes) {
                    bits[lane] = bits[lane].wrapping_mul(self.salts[question.seats[lane]]);
                }
            }
            self.luck = Column(bits.map(|bits| (bits >> 8) as i32 as f32 / (1 << 24) as f32));
        }
    }

    fn pick(&mut self, question: &Question<'_>, lanes: Lanes) {
        let (draws, Self { candidates, picks, luck, level, .. }) =
            (self.draws(question), &mut *self);
        with_simd!(*level, simd => simd.vectorize(
            #[inline(always)]
            || match draws {
                true => picks.draw(simd, candidates, luck, lanes),
                false => picks.best(simd, candidates, question.coins, lanes),
            }
        ));
    }

    /// Takes something other than its first choice in some lanes.
    pub(crate) fn deviate(
        &mut self,
        question: &Question<'_>,
        deviation: Deviation,
        lanes: Lanes,
        answer: &mut Answer,
    ) {
        if deviation == Deviation::OtherOption {
            let same = self
                .candidates
                .list
                .iter()
                .map(|own| if own.kind == Kind::Pass { 0 } else { answer.taken[own.option] });
            self.picks.taken.iter_mut().zip(same).for_each(|(taken, same)| *taken |= same & lanes);
        }
        for _ in 0..if deviation == Deviation::ThirdBest { 2 } else { 1 } {
            if question.decision.is_compulsory {
                self.picks.spare(lanes);
            }
            self.reconsider(question, lanes, answer);
        }
    }
}

impl Player for Agent<'_> {
    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.score(question);
        let too_dear = question.offers.iter().fold(0, |dear, offer| dear | offer.too_dear);
        if too_dear != 0 {
            self.picks.narrow(&self.candidates, question, |offer| offer.open | offer.too_dear);
            self.pick(question, too_dear);
            for (candidate, taken) in self.candidates.list.iter().zip(&self.picks.taken).skip(1) {
                answer.wanted[candidate.option] |=
                    taken & question.offers[candidate.option].too_dear;
            }
        }
        self.candidates.write_alternatives(question, answer);
        self.picks.narrow(&self.candidates, question, |offer| offer.open);
        self.picks.taken.fill(0);
        self.pick(question, question.lanes);
        self.picks.write(&self.candidates, question.lanes, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.picks.strike(lanes);
        // The low bits of the luck had next to no say in the last pick, and so make a fresh draw.
        each_lane(lanes).for_each(|lane| self.luck[lane] = (self.luck[lane] * 257.0).fract());
        self.pick(question, lanes);
        self.picks.write(&self.candidates, lanes, answer);
    }
}
