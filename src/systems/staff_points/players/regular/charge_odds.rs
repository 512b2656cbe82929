//! What the player knows of a charge's chances.

use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::melee::Fighter;
use crate::systems::staff_points::melee_odds::MeleeOdds;
use crate::systems::staff_points::rules::{AdvantageFor, Hand, Melee};

#[derive(Clone, Debug)]
pub struct ChargeOdds {
    fights: MeleeOdds,
    /// How far a unit's P must lead the enemy's before a charge is anything like an even bet.
    pub fair_lead: i32,
}

impl ChargeOdds {
    pub fn new(army: &Army) -> Self {
        let mut odds = Self { fights: army.melee_odds().clone(), fair_lead: i32::MIN };
        odds.fair_lead = odds.find_fair_lead(&army.rules.melee, &army.enemy_rules.melee);
        odds
    }

    /// The chance that a charge wins, with the ruling on level melees applied. The advantage die is
    /// taken at its middle.
    pub fn chance(&self, [own, enemy]: [&Melee; 2], attacker: Fighter, defender: Fighter) -> f32 {
        let hand = |rules: &Melee, own, enemy| {
            let die = if rules.rolls_advantage_die(own) { rules.advantage_die / 2 + 1 } else { 0 };
            rules.hand_size(own, enemy, die)
        };
        self.with_hands(own, hand(own, attacker, defender), hand(enemy, defender, attacker))
    }

    fn with_hands(&self, rules: &Melee, own: usize, enemy: usize) -> f32 {
        let fight = self.fights.with_hands(own, enemy);
        (0..rules.most_fights()).fold(0.0, |later, _| fight.attacker + fight.level * later) as f32
    }

    /// The lead is only a sieve, to save working out hopeless charges. Where P does not tell the
    /// whole story, it lets everything through.
    fn find_fair_lead(&self, own: &Melee, enemy: &Melee) -> i32 {
        const WORTH_A_LOOK: f32 = 0.45;

        let terms = |rules: &Melee| {
            (rules.hand, rules.cards, rules.points_per_card, rules.loser_hits, rules.round_hits)
        };
        if own.hand != Hand::Points
            || own.advantage_for == AdvantageFor::Either
            || terms(own) != terms(enemy)
        {
            return i32::MIN;
        }
        let hands = |rules: &Melee| rules.rounds as usize..=rules.largest_hand();
        let pairs = hands(own)
            .flat_map(|own_hand| hands(enemy).map(move |enemy_hand| (own_hand, enemy_hand)));
        let fair = pairs.filter(|&(own_hand, enemy_hand)| {
            self.with_hands(own, own_hand, enemy_hand) >= WORTH_A_LOOK
        });
        match fair.map(|(own_hand, enemy_hand)| own_hand as i32 - enemy_hand as i32).min() {
            Some(cards @ 1..) => cards * own.points_per_card,
            Some(_) => i32::MIN,
            None => i32::MAX,
        }
    }
}
