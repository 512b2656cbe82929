//! The exact chances of dice and cards.

use std::collections::BTreeMap;

use super::{Chances, Exact, Held, add, certainly, not_a_number};
use crate::error::Result;
use crate::value::at_most;
use crate::{Function, HIGHEST_CARD, MOST_CARDS, MOST_DICE, MOST_FACES, Span, Value};

impl Exact<'_> {
    pub(super) fn function(
        &mut self,
        function: Function,
        mut arguments: Vec<Held>,
        span: Span,
    ) -> Result<Chances<Held>> {
        use Held::{Known, Unseen};

        let values = match (function, &arguments[..]) {
            (Function::Roll, [Known(Value::Number(faces))]) => {
                let faces = faces.digits().clamp(1, MOST_FACES.into());
                self.spend(faces as usize, span)?;
                (1..=faces).map(|face| (Value::whole(face), 1.0 / faces as f64)).collect()
            }
            _ if function.is_pool() => {
                let number = |own: &Held| {
                    if let Known(Value::Number(own)) = own { Some(own.digits()) } else { None }
                };
                let numbers = arguments.iter().map(number).collect::<Option<Vec<_>>>();
                self.pool(function, &numbers.ok_or_else(|| not_a_number(span))?, span)?
            }
            (Function::Draw, [Known(Value::Number(count)), Known(Value::Cards(deck))]) => {
                return Ok(certainly(Unseen(at_most(*count, deck), deck.clone())));
            }
            (Function::Total, [Unseen(count, deck)]) => {
                let add = |total: &i64, card, copies| total + i64::from(card) * copies as i64;
                let totals = self.summaries(*count, deck, 0, add, span)?;
                totals.into_iter().map(|(total, chance)| (Value::whole(total), chance)).collect()
            }
            (Function::Best, [Known(Value::Number(kept)), Unseen(count, deck)]) => {
                self.best(at_most(*kept, deck), *count, deck, span)?
            }
            (Function::Shuffle, [Known(Value::Cards(cards))]) => self.orders(cards, span)?,
            _ if let Some(position) =
                arguments.iter().position(|own| matches!(own, Unseen(..))) =>
            {
                let mut outcomes = Chances::new();
                for (cards, chance) in self.reveal(arguments[position].clone(), span)? {
                    arguments[position] = Known(cards);
                    for (value, share) in self.function(function, arguments.clone(), span)? {
                        add(&mut outcomes, value, chance * share);
                    }
                }
                return Ok(outcomes);
            }
            _ => {
                let known = arguments
                    .into_iter()
                    .filter_map(|own| if let Known(value) = own { Some(value) } else { None });
                certainly(
                    function.apply(&known.collect::<Vec<_>>()).ok_or_else(|| not_a_number(span))?,
                )
            }
        };
        Ok(values.into_iter().map(|(value, chance)| (Known(value), chance)).collect())
    }

    /// The `numbers` are how many dice there are, their faces, and any that they need.
    fn pool(&mut self, function: Function, numbers: &[i64], span: Span) -> Result<Chances<Value>> {
        let (count, faces) = (numbers[0].max(0), numbers[1].clamp(1, MOST_FACES.into()));
        let is_sorted = function == Function::RollSorted;
        if count > if is_sorted { MOST_CARDS as i64 } else { MOST_DICE }
            || (is_sorted && faces > HIGHEST_CARD.into())
        {
            let help = format!(
                "roll at most {MOST_DICE}, or {MOST_CARDS} of up to {HIGHEST_CARD} faces if they are sorted"
            );
            return Err(span.error("these are too many dice", help));
        }
        let (mut one, mut all) = (Chances::new(), certainly(Vec::new()));
        self.spend(faces as usize, span)?;
        for face in 1..=faces {
            let worth = match function {
                Function::RollAtLeast => (face >= numbers[2]).into(),
                Function::RollAtMost => (face <= numbers[2]).into(),
                _ => face,
            };
            add(&mut one, worth, 1.0 / faces as f64);
        }
        for _ in 0..count {
            self.spend(all.len() * one.len(), span)?;
            for (earlier, chance) in std::mem::take(&mut all) {
                for (&own, share) in &one {
                    let mut dice: Vec<i64> = [&earlier[..], &[own]].concat();
                    dice.sort_unstable_by(|a, b| b.cmp(a));
                    add(
                        &mut all,
                        if is_sorted { dice } else { vec![dice.iter().sum()] },
                        chance * share,
                    );
                }
            }
        }
        let value = |dice: Vec<i64>| match is_sorted {
            true => Value::Cards(dice.into_iter().map(|die| die as u8).collect()),
            false => Value::whole(dice.iter().sum::<i64>()),
        };
        Ok(all.into_iter().map(|(dice, chance)| (value(dice), chance)).collect())
    }

    /// Drawn cards come highest first, here and in a battle.
    pub(super) fn reveal(&mut self, held: Held, span: Span) -> Result<Chances<Value>> {
        match held {
            Held::Known(value) => Ok(certainly(value)),
            Held::Unseen(count, deck) => self.best(count, count, &deck, span),
        }
    }

    fn best(
        &mut self,
        kept: usize,
        count: usize,
        deck: &[u8],
        span: Span,
    ) -> Result<Chances<Value>> {
        let add = |hand: &Vec<u8>, card, copies: usize| {
            hand.iter().copied().chain(std::iter::repeat_n(card, copies)).take(kept).collect()
        };
        let hands = self.summaries(count, deck, Vec::new(), add, span)?;
        Ok(hands.into_iter().map(|(hand, chance)| (Value::Cards(hand), chance)).collect())
    }

    /// The chance of each summary of a hand of `count` cards. `add` folds so many copies of a card
    /// into a summary, and the highest come first.
    fn summaries<S: Ord>(
        &mut self,
        count: usize,
        deck: &[u8],
        empty: S,
        add: impl Fn(&S, u8, usize) -> S,
        span: Span,
    ) -> Result<Chances<S>> {
        // Counting hands in whole numbers keeps the result exact: 64 choose 32 fits in a u64.
        let mut ways = BTreeMap::from([((0, empty), 1_u64)]);
        for (card, copies) in copies(deck).into_iter().rev() {
            let mut next = BTreeMap::new();
            self.spend(ways.len() * (copies + 1), span)?;
            for ((drawn, summary), hands) in &ways {
                for taken in 0..=copies.min(count - drawn) {
                    *next.entry((drawn + taken, add(summary, card, taken))).or_default() +=
                        hands * choose(copies, taken);
                }
            }
            ways = next;
        }
        let (all, full) = (
            choose(deck.len(), count) as f64,
            ways.into_iter().filter(|((drawn, _), _)| *drawn == count),
        );
        Ok(full.map(|((_, summary), hands)| (summary, hands as f64 / all)).collect())
    }

    /// Every order of some cards.
    fn orders(&mut self, cards: &[u8], span: Span) -> Result<Chances<Value>> {
        let mut starts = certainly((Vec::new(), copies(cards)));
        for left in (1..=cards.len()).rev() {
            let mut longer = Chances::new();
            for ((start, rest), chance) in starts {
                self.spend(rest.len(), span)?;
                for (&card, &copies) in rest.iter().filter(|(_, copies)| **copies > 0) {
                    let (mut start, mut rest) = (start.clone(), rest.clone());
                    start.push(card);
                    rest.insert(card, copies - 1);
                    add(&mut longer, (start, rest), chance * copies as f64 / left as f64);
                }
            }
            starts = longer;
        }
        Ok(starts.into_iter().map(|((order, _), chance)| (Value::Cards(order), chance)).collect())
    }
}

fn copies(cards: &[u8]) -> BTreeMap<u8, usize> {
    let mut copies = BTreeMap::new();
    cards.iter().for_each(|&card| *copies.entry(card).or_default() += 1);
    copies
}

fn choose(from: usize, taken: usize) -> u64 {
    (0..taken).fold(1_u128, |ways, own| ways * (from - own) as u128 / (own + 1) as u128) as u64
}
