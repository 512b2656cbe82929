//! The change in any rate or mean between two variants that played on the same dice.

use std::ops::AddAssign;

use super::{Confidence, Estimate, Reading, allowance_for_unseen};

/// The sums and cross-products of each battle's two readings: part and whole before, then after.
#[derive(Clone, Debug, Default)]
pub struct Paired {
    sums: [u128; 4],
    products: [[u128; 4]; 4],
    /// The battles whose two ratios differed.
    changed: u64,
}

impl Paired {
    pub fn record(&mut self, before: Reading, after: Reading) {
        let terms = [before.part, before.whole, after.part, after.whole].map(u128::from);
        self.changed += u64::from(terms[0] * terms[3] != terms[2] * terms[1]);
        for ((sum, products), term) in self.sums.iter_mut().zip(&mut self.products).zip(terms) {
            *sum += term;
            products.iter_mut().zip(terms).for_each(|(product, other)| *product += term * other);
        }
    }

    /// The difference of two ratios, by the delta method with the battle as the unit. Nothing if
    /// either had nothing to measure.
    pub fn change(&self, Confidence { z, .. }: Confidence) -> Option<Estimate> {
        let [part_before, whole_before, part_after, whole_after] = self.sums.map(|sum| sum as f64);
        if whole_before == 0.0 || whole_after == 0.0 {
            return None;
        }
        let (before, after) = (part_before / whole_before, part_after / whole_after);
        let weights =
            [-1.0 / whole_before, before / whole_before, 1.0 / whole_after, -after / whole_after];
        let weighed =
            |row: [f64; 4]| row.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        let variance: f64 =
            weighed(self.products.map(|row| weighed(row.map(|product| product as f64))));

        // How many battles of equal weight would say as much, under whichever variant has fewer.
        let battles = (whole_before.powi(2) / self.products[1][1] as f64)
            .min(whole_after.powi(2) / self.products[3][3] as f64);
        // Room for a few more changes like those that were seen. While they are few, there is also
        // room for any change at all, so that none in n battles gives a bound of about 3/n.
        let (variance, changed) = (variance.max(0.0), self.changed as f64);
        let unseen = z
            * z
            * (variance / changed.max(1.0)
                + allowance_for_unseen(changed) / (2.0 * battles * battles));
        // Student's allowance for a variance that is itself measured.
        let freedom = (battles - 1.0).max(0.0);
        let student = (battles / freedom).sqrt() * (1.0 + (z * z + 1.0) / (4.0 * freedom));
        let (value, half_width) = (after - before, student * z * (variance + unseen).sqrt());
        Some(Estimate { value, low: value - half_width, high: value + half_width })
    }
}

impl AddAssign<&Self> for Paired {
    fn add_assign(&mut self, other: &Self) {
        self.changed += other.changed;
        let totals = self.sums.iter_mut().chain(self.products.as_flattened_mut());
        totals
            .zip(other.sums.iter().chain(other.products.as_flattened()))
            .for_each(|(total, part)| *total += part);
    }
}

/// The mean of per-battle differences between -1 and 1, given as (difference, how many battles).
///
/// One imagined battle is added at each extreme (Bonett and Price's adjustment), so that seeing
/// no difference in n battles gives a bound of about 3/n, not certainty. A few changes are skewed, and
/// need half a battle more.
pub fn paired_change(
    differences: impl IntoIterator<Item = (f64, u64)>,
    Confidence { z, .. }: Confidence,
) -> Option<Estimate> {
    const FEW: std::ops::Range<u64> = 1..30;

    let (mut battles, mut sum, mut squares, mut changed) = (0.0, 0.0, 0.0, 0);
    for (difference, count) in differences {
        battles += count as f64;
        sum += count as f64 * difference;
        squares += count as f64 * difference * difference;
        changed += if difference == 0.0 { 0 } else { count };
    }
    let imagined = if FEW.contains(&changed) { 2.5 } else { 2.0 };
    let padded = battles + imagined;
    let centre = sum / padded;
    let half_width = z * (((squares + imagined) / padded - centre * centre) / padded).sqrt();
    let (low, high) = (centre - half_width, centre + half_width);
    (battles > 0.0).then(|| Estimate { value: sum / battles, low, high }.clamped(-1.0, 1.0))
}
