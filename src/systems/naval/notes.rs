//! What `tune` and `sensitivity` need to know of the naval game.

use super::events::Use;
use super::game::Variant;
use super::rules::Activation;
use crate::engine::{Ban, Currency, Grant, InactiveRules, Notes, Side, rule_path};
use crate::input::Node;

const DICE: Currency = Currency { one: "die a turn", many: "dice a turn" };
const AIR_DICE: Currency = Currency { one: "air die", many: "air dice" };

impl Variant {
    fn has_aircraft(&self, side: Side) -> bool {
        self.fleets[side].airbase.is_some()
            || self.ships[self.board.army(side)].iter().any(|ship| ship.class.aircraft)
    }

    fn has_torpedoes(&self, side: Side) -> bool {
        self.ships[self.board.army(side)].iter().any(|ship| ship.class.torpedoes > 0)
    }

    fn has_a(&self, side: Side, class: &str) -> bool {
        self.ships[self.board.army(side)].iter().any(|ship| ship.class_name == class)
    }
}

pub fn notes(game: &Variant) -> Notes {
    let mut notes = Notes::with_turns_as_a_ruling();
    notes.implied.extend(
        game.board
            .tokens
            .iter()
            .zip(&game.ships)
            .map(|(token, ship)| (token.path("heading"), Node::text(ship.heading.to_string()))),
    );
    for side in Side::BOTH {
        let (rules, has_aircraft) = (&game.rules[side], game.has_aircraft(side));
        let edit =
            |rule, value: i32| vec![(rule_path(&game.board.sides[side], rule), Node::whole(value))];
        let on_sale = [
            (Use::Turn, "movement.turns", rules.movement.turns > 0),
            (Use::Torpedo, "torpedo.range", rules.torpedo.range > 0 && game.has_torpedoes(side)),
            (Use::Air, "air.dice", rules.air.dice > 0 && has_aircraft),
        ];
        for (purchase, rule, _) in on_sale.into_iter().filter(|&(.., is_on)| is_on) {
            notes.bans.push(Ban { side, purchase: purchase as usize, edits: edit(rule, 0) });
        }
        notes.grants.extend([
            Grant {
                side,
                currency: &DICE,
                amount: 1,
                edits: edit("dice.extra", rules.dice.extra + 1),
            },
            Grant {
                side,
                currency: &AIR_DICE,
                amount: has_aircraft.into(),
                edits: edit("air.dice", rules.air.dice + 1),
            },
        ]);
        find_inactive_rules(game, side, &mut notes);
    }
    notes
}

fn find_inactive_rules(game: &Variant, side: Side, notes: &mut Notes) {
    let (rules, name) = (&game.rules[side], &game.board.sides[side]);
    let mut inactive = InactiveRules { side: name, found: &mut notes.dormant };
    inactive.add(
        rules.activation == Activation::Class,
        &["dice.move_up_to"],
        "`activation` is \"class\"",
    );
    inactive.add(!game.has_aircraft(side), &["air"], "the side has no aircraft");
    inactive.add(!game.has_aircraft(side.enemy()), &["flak"], "the enemy has no aircraft");
    inactive.add(!game.has_torpedoes(side), &["torpedo"], "the side has no torpedoes");
    inactive.add(
        game.board.map.features.is_empty(),
        &["movement.land_blocks_fire"],
        "the map has no land",
    );
    // A class's name may have a dot in it, so these paths are joined key by key.
    let [classes, chart] = ["classes", "damage"].map(|group| rule_path(name, group));
    for class in rules.classes.names() {
        if !game.has_a(side, class) {
            notes.dormant.extend(
                [&classes, &chart]
                    .map(|group| (group.join(class), format!("the side has no {class}"))),
            );
        }
        if rules.activation == Activation::Piles {
            notes.dormant.extend(["moves_on", "fires_on"].map(|key| {
                (classes.join(class).join(key), "`activation` is \"piles\"".to_owned())
            }));
        }
        for target in rules.classes.names().filter(|target| !game.has_a(side.enemy(), target)) {
            notes
                .dormant
                .push((chart.join(class).join(target), format!("the enemy has no {target}")));
        }
    }
}
