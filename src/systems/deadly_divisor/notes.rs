//! What `tune` and `sensitivity` need to know of the Deadly Divisor.

use super::events::Use;
use super::game::Variant;
use super::muster::Arm;
use super::rules::{Method, Nation};
use crate::engine::{Ban, Currency, Grant, InactiveRules, Notes, Side, rule_path};
use crate::input::Node;

const CARDS: Currency = Currency { one: "card", many: "cards" };
const MORALE: Currency = Currency { one: "point of morale", many: "points of morale" };
/// A grant that is large enough to measure.
const MORE_MORALE: i32 = 5;

pub fn notes(game: &Variant) -> Notes {
    let mut notes = Notes::with_turns_as_a_ruling();
    for (token, unit) in game.board.tokens.iter().zip(&game.units) {
        let own = [
            ("men", Node::whole(unit.men)),
            ("arm", Node::text(unit.arm.name())),
            ("arrives", Node::whole(unit.arrives)),
        ];
        notes.implied.extend(own.map(|(key, value)| (token.path(key), value)));
    }
    for side in Side::BOTH {
        let (rules, nation, name) =
            (&game.rules[side], game.nations[side], &game.board.sides[side]);
        let edit = |rule: &str, value| vec![(rule_path(name, rule), value)];
        notes.bans.extend(rules.keep_back.then(|| Ban {
            side,
            purchase: Use::KeptBack as usize,
            edits: edit("keep_back", Node::switch(false)),
        }));
        notes.grants.extend([
            Grant {
                side,
                currency: &CARDS,
                amount: 1,
                edits: edit("deck.extra", Node::whole(rules.deck.extra + 1)),
            },
            Grant {
                side,
                currency: &MORALE,
                amount: MORE_MORALE as usize,
                edits: edit(
                    &format!("{nation}.morale"),
                    Node::whole(rules.of(nation).morale + MORE_MORALE),
                ),
            },
        ]);

        let mut inactive = InactiveRules { side: name, found: &mut notes.dormant };
        let has_guns =
            game.units[game.board.army(side)].iter().any(|unit| unit.arm == Arm::Artillery);
        let divisors = [
            "british.fire_divisor",
            "british.melee_divisor",
            "american.fire_divisor",
            "american.melee_divisor",
            "impact",
        ];
        inactive.add(rules.method == Method::Handful, &divisors, "`method` is \"handful\"");
        inactive.add(rules.method == Method::Impact, &["handful"], "`method` is \"impact\"");
        inactive.add(nation == Nation::British, &["american"], "the side is British");
        inactive.add(
            nation == Nation::American,
            &["british.melee_divisor", "british.morale"],
            "the side is American",
        );
        inactive.add(nation == Nation::American && !has_guns, &["british"], "the side is American");
        inactive.add(!has_guns, &["artillery"], "the side has no artillery");
        inactive.add(game.cities[side].is_none(), &["city"], "the side has no city to take");
        for (arm, rule) in [(Arm::Infantry, "regiment.men"), (Arm::Artillery, "artillery.crew")] {
            let mut own = game.units[game.board.army(side)].iter().filter(|unit| unit.arm == arm);
            if own.clone().next().is_some() && own.all(|unit| unit.has_own_men) {
                notes.add_overridden(name, rule, "men");
            }
        }
    }
    notes
}
