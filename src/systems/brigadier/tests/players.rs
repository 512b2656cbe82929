//! `regular` really makes each of the game's decisions.

use super::*;
use crate::dice::Streams;
use crate::engine::Game;
use crate::systems::brigadier::players::General;

const TWO_EACH: [(char, f64, f64, &str); 4] =
    [('u', 22.0, 29.0, ""), ('u', 28.0, 29.0, ""), ('c', 22.0, 19.0, ""), ('c', 28.0, 19.0, "")];

fn union(changes: &str) -> (Tabletop, General) {
    let table = Tabletop::new(&(units(&TWO_EACH) + changes));
    let player = table.game.new_player(UNION);
    (table, player)
}

#[test]
fn balanced_spends_bf_to_save_a_unit_but_not_on_a_scratch_and_the_other_policies_differ() {
    let absorbs = |policy: &str, loss| {
        let (mut table, mut player) = union(&format!("players.union.spending = '{policy}'"));
        table.wound(BLUE, 14, PASSIVE);
        player.absorbs(table.view(UNION), BLUE, loss).max(0)
    };
    assert_eq!([2, 4, 16].map(|loss| absorbs("balanced", loss)), [0, 1, 0]);
    assert_eq!(["absorb", "melee", "none"].map(|policy| absorbs(policy, 4)), [10, 0, 0]);
}

#[test]
fn regular_gambles_at_good_odds_only_unless_its_policy_says_otherwise() {
    let gambles = |policy: &str| {
        let (table, mut player) = union(&format!("players.union.spending = '{policy}'"));
        [97, 20].map(|chance| player.gambles(table.view(UNION), 0, chance))
    };
    assert_eq!(
        ["balanced", "always-gamble", "never-gamble"].map(gambles),
        [[true, false], [true, true], [false, false]]
    );
}

#[test]
fn regular_fires_at_and_picks_for_a_test_the_enemy_that_it_has_hurt_most() {
    let (mut table, mut player) =
        union("players.union.charge_bar = 100\nrules.second_action.allowed = false");
    table.wound(3, 12, PASSIVE);
    let [fresh, hurt] = [2, 3].map(|enemy| player.wants_tested(table.view(UNION), enemy));
    assert!(hurt > 2.0 * fresh);
    let (game, players) = (&table.game, &mut [player, table.game.new_player(CONFEDERATE)]);
    Battle {
        game,
        state: &mut table.state,
        dice: &mut Streams::for_battle(1, 1),
        observer: &mut table.log,
    }
    .move_or_fire(UNION, players);
    assert_eq!(table.log.events("volley")[0]["target"], "confederate/unit 3");
}

#[test]
fn regular_backs_a_melee_on_which_an_objective_hangs_more_than_one_on_which_nothing_does() {
    let backs = |changes: &str| {
        let (mut table, mut player) = union(changes);
        (table.state.field.turn, table.state.phase) = (5, Some(2));
        player.backs(table.view(UNION), BLUE, 2, false)
    };
    let objective =
        "scenario.objectives = [{ name = 'o', x = 22, y = 29, radius = 2, value = 200 }]\n";
    assert!(backs(objective) > backs(""));
    assert_eq!(backs(&format!("{objective}players.union.spending = 'none'")), 0);
    assert!(backs("players.union.spending = 'melee'") > backs(""));
}
