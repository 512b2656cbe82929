//! Two rolls set against each other, each times a strength. The higher product wins.

#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub faces: i32,
    /// How often a tie is rolled again, before the defender has it.
    pub rerolls: i32,
}

impl Duel {
    /// Rolls until there is a winner, and returns whether it is the attacker. `roll` gives a die
    /// for each.
    #[inline]
    pub fn fight(self, [attacker, defender]: [i32; 2], mut roll: impl FnMut() -> [i32; 2]) -> bool {
        let mut products =
            (0..=self.rerolls).map(|_| roll()).map(|dice| (attacker * dice[0], defender * dice[1]));
        products.find(|(own, enemy)| own != enemy).is_some_and(|(own, enemy)| own > enemy)
    }

    /// The exact chance that the attacker wins.
    pub fn chance(self, [attacker, defender]: [i32; 2]) -> f64 {
        let (mut wins, mut ties) = (0, 0);
        for product in (1..=self.faces).map(|die| attacker * die) {
            let (matched, over) = (product / defender, product % defender);
            wins += (matched - i32::from(over == 0)).min(self.faces);
            ties += i32::from(over == 0 && matched <= self.faces);
        }
        let pairs = f64::from(self.faces * self.faces);
        let (win, tie) = (f64::from(wins) / pairs, f64::from(ties) / pairs);
        // Without a tie to roll again, the series has one term.
        (0..if ties > 0 { self.rerolls } else { 0 }).fold(win, |later, _| win + tie * later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_that_of_fighting_with_every_run_of_dice() {
        let duel = Duel { faces: 4, rerolls: 1 };
        for strengths in [[1, 1], [2, 3], [3, 2], [9, 2], [1, 4], [1, 5]] {
            let wins = (0..256).filter(|&run| {
                let mut dice = [0, 2, 4, 6].map(|shift| (run >> shift & 3) + 1).into_iter();
                duel.fight(strengths, || [(); 2].map(|()| dice.next().unwrap()))
            });
            assert_eq!(duel.chance(strengths), wins.count() as f64 / 256.0, "{strengths:?}");
        }
    }
}
