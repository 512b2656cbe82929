//! What a side loses without each purchase, and what it gains from more points or more men.

use super::{Response, Sensitivity};
use crate::game::{Currency, Flow, Side};
use crate::input::choices;
use crate::stats::Estimate;
use crate::study::Purpose;

/// A loss of score that a designer would not miss, and one that would decide many a battle.
const TRIFLING: f64 = 0.02;
const HEAVY: f64 = 0.1;

choices! {
    pub enum Rating {
        /// Forbidding it changed no battle.
        Unused = "never bought",
        /// It was too seldom bought for a small loss to mean that it is worth little.
        HardlyTried = "hardly tried",
        /// The side surely does better without it, so its player misjudges it.
        Harmful = "harmful",
        /// The side surely loses less than a trifle without it.
        Worthless = "worthless",
        Unclear = "unclear",
        Useful = "useful",
        /// The loss is surely heavy, and larger than those of all the side's other purchases
        /// together.
        Dominant = "dominant",
    }
}

#[derive(Debug)]
pub struct Purchase {
    pub side: Side,
    pub name: &'static str,
    /// In the baseline, a battle.
    pub points_spent: f64,
    /// Of score, when it is forbidden.
    pub loss: Estimate,
    pub rating: Rating,
}

#[derive(Debug)]
pub struct ExchangeRate {
    pub side: Side,
    pub currency: &'static Currency,
    /// How many more the side was given.
    pub amount: usize,
    /// The score that each brought.
    pub worth: Estimate,
    /// How many of it are worth as much as one of the side's first currency, if both surely help.
    pub for_one: Option<(Estimate, &'static Currency)>,
}

impl Sensitivity<'_> {
    /// For each side, the most missed first.
    pub fn purchases(&self) -> Vec<Purchase> {
        let ban = |response: &Response<'_>| match response.probe.purpose {
            Purpose::Ban { side, purchase } => {
                Some((side, purchase, response.gain(side)?.times(-1.0), response.contrast.changed))
            }
            _ => None,
        };
        let bans: Vec<_> = self.responses.iter().filter_map(ban).collect();
        let rate = |&(side, purchase, loss, changed): &(Side, usize, Estimate, u64)| {
            let others = bans.iter().filter(|other| other.0 == side && other.1 != purchase);
            let rating = match loss {
                _ if changed == 0 => Rating::Unused,
                Estimate { high, .. } if high < 0.0 => Rating::Harmful,
                Estimate { low, high, .. }
                    if (high < TRIFLING || low <= 0.0)
                        && self.baseline.hardly_tried(&self.outline, side, purchase) =>
                {
                    Rating::HardlyTried
                }
                Estimate { high, .. } if high < TRIFLING => Rating::Worthless,
                Estimate { low, .. }
                    if low > HEAVY.max(others.map(|other| other.2.value.max(0.0)).sum()) =>
                {
                    Rating::Dominant
                }
                Estimate { low, .. } if low > 0.0 => Rating::Useful,
                _ => Rating::Unclear,
            };
            let spent = self.baseline.ledger.side_total(&self.outline, side, Flow::Spent(purchase));
            let name = self.outline.vocabulary.purchases[purchase];
            Purchase {
                side,
                name,
                points_spent: spent as f64 / self.baseline.battles as f64,
                loss,
                rating,
            }
        };
        let mut purchases: Vec<_> = bans.iter().map(rate).collect();
        purchases.sort_by(|a, b| a.side.cmp(&b.side).then(b.loss.value.total_cmp(&a.loss.value)));
        purchases
    }

    pub fn exchange_rates(&self) -> Vec<ExchangeRate> {
        let mut rates: Vec<ExchangeRate> = Vec::new();
        for response in &self.responses {
            if let Purpose::Grant { side, currency, amount } = response.probe.purpose
                && let Some(gain) = response.gain(side)
            {
                let worth = gain.times(1.0 / amount as f64);
                let first = rates.iter().find(|rate| rate.side == side);
                let for_one =
                    first.and_then(|first| Some((first.worth.over(worth)?, first.currency)));
                rates.push(ExchangeRate { side, currency, amount, worth, for_one });
            }
        }
        rates
    }
}
