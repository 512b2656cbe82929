//! What an expert may know, in a game that is won by a guess.

use sandtable_player::Adaptation;

use super::conformance::of;
use crate::batch::{DynGame, Learner};
use crate::game::{Outcome, Side};

/// Each side is dealt a card, and wins if it alone moves just when the enemy's is a 2.
const GUESS: &str = r#"rulebook 1
system "guess"
ground inches
troops:
  troop | pace
  foot  | 4
side markers:
  MARK prize = []
  guess = 1
endings:
  ending  | in_words
  guessed | "by a guess"
start:
  for each side:
    set side.prize to draw(1, [1, 2])
turn:
  for each side: play guessing
  play judging
phase guessing for side:
  for each unit of side:
    unit chooses orders:
      option move:
        route anywhere within unit.pace
        set side.guess to 2
rule is_right(side):
  answer side.guess is total(side.enemy.prize)
phase judging:
  for each side where is_right(side) and not is_right(side.enemy):
    side wins by "guessed"
"#;

/// Of 200 battles against `regular`, those that it wins less those that it loses.
fn lead(mark: &str) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("guess.rules");
    std::fs::write(&rules, GUESS.replace("MARK ", mark)).unwrap();
    let lines = "scenario = { turns = 1, table = { width = 48, depth = 48 }, \
        sides = [{ name = 'a', edge = 'north' }, { name = 'b', edge = 'south' }], \
        units = [{ side = 'a', name = 'u' }, { side = 'b', name = 'v' }] }
        players.a = { tactics = 'expert', rollouts = 8 }";
    let (game, mut outcomes) = (of(rules.to_str().unwrap(), lines), [Outcome::default(); 200]);
    // Practised players take their best choice, as the expert imagines them to.
    game.adopt(&[Adaptation::default()]);
    game.play_block(7, 1, &mut outcomes, None);
    let sign = |winner| if winner == Side::First { 1 } else { -1 };
    outcomes.iter().filter_map(|own| own.winner).map(sign).sum()
}

#[test]
fn an_expert_gains_from_a_card_in_sight_and_nothing_from_one_that_is_hidden() {
    // Knowing it is worth 100, and the standard error is at most 10.
    let leads = ["", "secret ", "unseen "].map(lead);
    assert!(leads[0] > 65 && leads[1].abs() < 35 && leads[2].abs() < 35, "{leads:?}");
}
