//! The divisor at work: how men become boxes, in fire and in melee alike.

use super::rules::{Method, Rules};
use crate::dice::{D100, Duel, Roll};

/// What one unit rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Blow {
    Impact {
        percentage: i32,
        #[serde(skip)]
        boxes: [i32; 2],
    },
    Handful {
        dice: i32,
        #[serde(skip)]
        faces: i32,
        divisor: i32,
    },
}

impl Rules {
    /// The handful has a divisor of its own.
    pub fn blow(&self, men: i32, divisor: i32, against_cover: bool) -> Blow {
        let (impact, handful) = (&self.impact, &self.handful);
        let rounded_up = |number: i32, step: i32| (number + step - 1) / step;
        match self.method {
            Method::Impact => Blow::Impact {
                percentage: rounded_up(men * impact.points, divisor * impact.round_to)
                    * impact.round_to,
                boxes: [impact.best, impact.middle],
            },
            Method::Handful => Blow::Handful {
                dice: rounded_up(men, handful.men_a_die),
                faces: handful.faces,
                divisor: handful.divisor + if against_cover { handful.cover } else { 0 },
            },
        }
    }
}

impl Blow {
    /// So many dice, and their faces.
    #[inline(always)]
    fn dice(self) -> (i32, i32) {
        match self {
            Self::Impact { .. } => (1, D100),
            Self::Handful { dice, faces, .. } => (dice, faces),
        }
    }

    #[inline(always)]
    fn boxes(self, roll: i32) -> i32 {
        match self {
            Self::Impact { percentage, boxes: [best, _] } if 2 * roll < percentage => best,
            Self::Impact { percentage, boxes: [_, middle] } if roll <= percentage => middle,
            Self::Impact { .. } => 0,
            Self::Handful { divisor, .. } => roll / divisor,
        }
    }

    /// The total of the dice, and the boxes.
    #[inline(always)]
    pub fn strike(self, dice: &mut impl Roll) -> (i32, i32) {
        let (count, faces) = self.dice();
        let roll = (0..count).map(|_| dice.roll(faces)).sum();
        (roll, self.boxes(roll))
    }

    /// Each number of boxes that it can score, from the least, with its chance.
    pub fn odds(self) -> Vec<(i32, f64)> {
        let (count, faces) = self.dice();
        let one_more = |totals: Vec<f64>, _| {
            let mut next = vec![0.0; totals.len() + faces as usize];
            for (total, chance) in totals.iter().enumerate() {
                next[total + 1..][..faces as usize]
                    .iter_mut()
                    .for_each(|sum| *sum += chance / f64::from(faces));
            }
            next
        };
        let mut odds = std::collections::BTreeMap::new();
        for (chance, roll) in (0..count)
            .fold(vec![1.0], one_more)
            .into_iter()
            .zip(0..)
            .filter(|&(chance, _)| chance > 0.0)
        {
            *odds.entry(self.boxes(roll)).or_insert(0.0) += chance;
        }
        odds.into_iter().collect()
    }
}

/// That the first of two fighters wins a melee, where each is its men and its blow.
pub fn melee_chance(duel: Duel, fighters: [(i32, Blow); 2]) -> f64 {
    let [own, enemy] = fighters.map(|(men, blow)| {
        blow.odds().into_iter().map(|(boxes, chance)| (men + boxes, chance)).collect::<Vec<_>>()
    });
    let against = |&(strength, chance): &(i32, f64)| {
        chance
            * enemy.iter().map(|&(other, odds)| odds * duel.chance([strength, other])).sum::<f64>()
    };
    own.iter().map(against).sum()
}
