//! No player's choice depends on what it may not see.

use super::*;
use crate::dice::Streams;
use crate::engine::{Session, TacticsName};
use crate::systems::staff_points::sequence::Card;

/// A fight for two objectives. No volley or pip card is left to chance, because a player may fairly
/// react to those in the middle of its card.
fn battle(tactics: &str) -> Variant {
    let line = |side, y| {
        [
            (10.0, "brigade = 'W'"),
            (16.0, "brigade = 'W'"),
            (30.0, "brigade = 'E'"),
            (36.0, "brigade = 'E', arm = 'cavalry'"),
        ]
        .map(|(x, more)| (side, x, y, more))
    };
    game(&format!(
        "{}scenario.objectives = [{{ name = 'w', x = 12, y = 24, radius = 5, value = 9 }}, {{ name = 'e', x = 34, y = 24, radius = 5, value = 9 }}]
         rules.fire = {{ rapid = 200, table = [{{ up_to = 130, hits = 1 }}, {{ up_to = 200, hits = 3 }}] }}
         rules.morale.deck = [2]
         rules.supply.opening = 4
         players.union = {{ tactics = '{tactics}', rollouts = 4 }}",
        units(&[line('u', 33.0), line('c', 19.0)].concat())
    ))
}

/// The Union's choices on the card that comes after so many `steps`, if it is one of its own.
fn choices(
    game: &Variant,
    battle: u64,
    steps: usize,
    dice_seed: u64,
    meddle: fn(&mut State),
) -> Option<Vec<String>> {
    let mut session = Session::new(game);
    let mut dice = session.start(1, battle, &mut ());
    if (0..steps).any(|_| session.step(&mut dice, &mut ()).is_some()) {
        return None;
    }
    session
        .state
        .next_card()
        .filter(|card| matches!(card, Card::MoveOrFire(UNION) | Card::Morale(UNION)))?;
    meddle(&mut session.state);
    let mut log = Recorder::default();
    session.step(&mut Streams::for_battle(dice_seed, battle), &mut log);

    // A melee lays both record sheets open.
    let events =
        log.log.into_iter().map(|entry| entry.data).take_while(|data| data["event"] != "melee");
    let choice = |data: serde_json::Value| match data["event"].as_str()? {
        "volley" => Some(format!("{} {} {}", data["unit"], data["target"], data["rapid"])),
        "idea" | "purchase" | "move" | "charge" | "limber" => Some(data.to_string()),
        _ => None,
    };
    Some(events.filter_map(choice).collect())
}

fn change_all_that_is_hidden(state: &mut State) {
    let undrawn = state.cards_turned + 1..;
    state.deck[undrawn].reverse();
    for (enemy, level) in (4..8).zip([1, 200, 15, 99]) {
        state.sheets[enemy] = Sheet {
            level,
            pips: 30 - level / 7,
            awaits_rally: true,
            hit_since_test: level < 50,
            cleared_since_test: true,
        };
    }
    (state.purses[2], state.purses[3]) = (0, 99);
}

#[test]
fn the_undrawn_cards_the_dice_to_come_and_the_enemys_sheets_change_no_choice() {
    for tactics in TacticsName::NAMES {
        let (game, mut seen, mut swayed_by_its_own) = (battle(tactics), Vec::new(), 0);
        for (battle, steps) in (1..=4).flat_map(|battle| (1..48).map(move |steps| (battle, steps)))
        {
            let Some(honest) = choices(&game, battle, steps, 2, |_| ()) else { continue };
            let meddled = choices(&game, battle, steps, 3, change_all_that_is_hidden);
            assert_eq!(Some(&honest), meddled.as_ref(), "{tactics}, battle {battle}, step {steps}");

            let poorer = choices(&game, battle, steps, 2, |state| state.purses[0..2].fill(0));
            swayed_by_its_own += usize::from(poorer.as_ref() != Some(&honest));
            seen.extend(honest);
        }
        assert!(
            seen.len() > 100 && swayed_by_its_own > 5,
            "{tactics} made too few choices to tell"
        );
        assert_eq!(seen.iter().any(|choice| choice.contains("idea")), *tactics == "expert");
    }
}
