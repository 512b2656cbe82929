//! What each side is told before a game at a real table.

use sandtable_language::{Entry, Exact, Ground, Library, Term, Type};

use super::Game;
use super::narration::{Narration, TERMS, bearing, value_in_words};
use super::reference::reference;
use super::summary::whose;
use crate::game::{Briefing, Chapter, Cue, Force, Item, Record, Shape, Side, Track};
use crate::scenario::{Board, Field, Order};
use crate::words::{counted, when};

/// Nothing that a die decides is in it, since the players will roll their own.
pub fn briefing(
    game: &Game,
    (told, field): (Narration, &Field),
    original: Option<&Library>,
) -> Briefing {
    let (scenario, rules) = (&game.scenario, game.rules);
    let is_seen = |cue: &Cue| match *cue {
        Cue::Unit { shape: Shape::Leader, .. } => false,
        Cue::Unit { unit, is_late, .. } => !is_late && !field.layout.postings[unit].deploys,
        Cue::Table { .. }
        | Cue::Grid
        | Cue::Cells { .. }
        | Cue::Terrain { .. }
        | Cue::Zone { .. }
        | Cue::Face { .. } => true,
        Cue::Objective { .. } => !rules.has.placed_objectives,
        _ => false,
    };
    let own_terms = told.remarks.into_iter().filter(|own| own.event == TERMS).map(|own| own.text);
    let mut terms = Board { scenario, field }.terms(rules.has, own_terms.collect());
    if rules.ground == Ground::None {
        terms[0] = format!("The battle lasts at most {}.", counted(scenario.turns, "turn"));
    }
    let (reference, covered) = reference(game, original);
    let cues = told.log.into_iter().take(told.set_up).flat_map(|own| own.cues);
    let mut map = Vec::from_iter(cues.filter(is_seen));
    // A gap in the numbers would show that a unit is missing.
    let seen = Vec::from_iter(
        map.iter()
            .filter_map(|cue| if let Cue::Unit { unit, .. } = cue { Some(*unit) } else { None }),
    );
    map.retain_mut(|cue| match cue {
        Cue::Unit { unit, .. } | Cue::Face { unit, .. } => {
            seen.iter().position(|own| own == unit).map(|own| *unit = own).is_some()
        }
        _ => true,
    });
    Briefing {
        map,
        terms,
        forces: Side::BOTH.map(|side| Force {
            orders: [orders(game, field, side), own_rules(&reference, &scenario.sides[side])]
                .concat(),
            records: records(game, field, side, &seen),
        }),
        reference,
        covered,
    }
}

/// The lines of the reference that are for one side alone.
fn own_rules(reference: &[Chapter], side: &str) -> Vec<String> {
    let line = |title: &str, item: &Item| match item {
        Item::Line(_, phrases) if phrases.len() > 1 && phrases[0] == whose(side) => Some(format!(
            "{title}, for your side: {}",
            String::from_iter(phrases[1..].iter().map(|own| own.text.as_str()))
        )),
        _ => None,
    };
    reference
        .iter()
        .flat_map(|own| own.items.iter().filter_map(|item| line(&own.title, item)))
        .collect()
}

fn orders(game: &Game, field: &Field, side: Side) -> Vec<String> {
    let (scenario, layout) = (&game.scenario, &field.layout);
    let mut orders = Vec::from_iter(
        (game.rules.ground != Ground::None)
            .then(|| format!("Your edge of the table is the {}.", layout.edges[side])),
    );
    for (objective, name) in layout.objectives.iter().zip(&scenario.objective_names) {
        let verb = if objective.owner == Some(side) { "Keep" } else { "Take" };
        let stake = match objective.wins_for {
            Some(own) if own == side => ": it wins you the battle".to_owned(),
            Some(_) => ": the enemy wins with it".to_owned(),
            None => format!(", which is worth {}", counted(objective.value, "point")),
        };
        orders.push(format!("{verb} {name}{stake}."));
    }
    let deploys = scenario.army(side).any(|unit| layout.postings[unit].deploys);
    orders.extend(deploys.then(|| {
        "Deploy the units that have no place in your zone, which the map shows.".to_owned()
    }));
    let units = scenario.army(side).filter(|&unit| field.takes_part(unit)).count();
    orders.extend(scenario.breaks_at[side].map(|share| {
        format!(
            "You break off, and lose, when you have lost {}.",
            counted(share.times_rounded_up(units as i64), "unit")
        )
    }));
    orders
}

/// The units that are `seen` are numbered first. Each side's others go on from those.
fn records(game: &Game, field: &Field, side: Side, seen: &[usize]) -> Vec<Record> {
    let (scenario, rules) = (&game.scenario, game.rules);
    let unseen =
        scenario.army(side).filter(|&unit| field.takes_part(unit) && !seen.contains(&unit));
    let numbered = Vec::from_iter(seen.iter().copied().chain(unseen));
    let of = |owner, unit| {
        rules
            .entries
            .iter()
            .filter(move |own| own.is_on_sheet && own.owner == owner)
            .filter_map(move |own| track(game, own, side, unit))
    };
    let accounts = || {
        game.accounts
            .iter()
            .filter(|own| own.side == side && game.book.vocabulary.unspent.is_some())
    };
    let purse = |name: &str| {
        let points = game.book.points.many.to_owned();
        accounts()
            .any(|own| own.name == name && rules.points.is_some())
            .then(|| Track::Number { name: points, parts: Vec::new() })
    };
    let brigades = &scenario.brigades[scenario.brigades_of(side)];
    let pooled = accounts()
        .filter(|own| brigades.iter().all(|brigade| brigade.name != own.name))
        .filter_map(|own| purse(&own.name));
    let whole = Record {
        number: None,
        name: "The whole force".to_owned(),
        about: String::new(),
        tracks: of(Type::Side, None).chain(pooled).collect(),
    };
    let mut records = Vec::from_iter((!whole.tracks.is_empty()).then_some(whole));
    for brigade in brigades.iter().filter(|_| !rules.troops.is_empty()) {
        let tracks = Vec::from_iter(of(Type::Brigade, None).chain(purse(&brigade.name)));
        let units =
            Vec::from_iter(brigade.units.iter().copied().filter(|&unit| field.takes_part(unit)));
        let is_shown = !units.is_empty() && (brigades.len() > 1 || !tracks.is_empty());
        records.extend(is_shown.then(|| Record {
            number: None,
            name: brigade.name.clone(),
            about: String::new(),
            tracks,
        }));
        records.extend(units.into_iter().map(|unit| Record {
            number: numbered.iter().position(|&own| own == unit).map(|own| own + 1),
            name: scenario.units[unit].name().to_owned(),
            about: about(game, field, unit),
            tracks: of(Type::Unit, Some(unit)).collect(),
        }));
    }
    records
}

fn track(game: &Game, entry: &Entry, side: Side, unit: Option<usize>) -> Option<Track> {
    if !entry.words.is_empty() {
        return Some(Track::States(entry.words[1..].to_vec()));
    }
    if entry.ty == Type::Switch {
        return Some(Track::States(vec![entry.name.clone()]));
    }
    if entry.ty != Type::Whole {
        return None;
    }
    let (setup, name) = (&game.program.setup, entry.name.clone());
    let mut exact =
        Exact::new(game.rules, setup.settings.each_ref().map(Vec::as_slice), side.into());
    if let Some(own) = unit.map(|own| &setup.units[own]) {
        exact.equip(own.troop, &Vec::from_iter(own.attributes.iter().cloned().map(Some))).ok()?;
        let given = own.parts.iter().find(
            |own| matches!(entry.initial.term, Term::Attribute(_, attribute) if attribute == own.0),
        );
        if let Some((_, parts)) = given {
            return Some(Track::Number { name, parts: parts.clone() });
        }
    }
    let start = exact.constant(&entry.initial).ok().and_then(|own| own.number());
    // Such as the torpedoes of a ship that has none.
    let is_lacking = start.is_some_and(|own| own.digits() == 0)
        && matches!(entry.initial.term, Term::Attribute(..));
    (!is_lacking)
        .then(|| Track::Number { name, parts: start.map(|own| own.digits()).into_iter().collect() })
}

/// Its troop, what the scenario has changed of that, its place and its orders.
fn about(game: &Game, field: &Field, id: usize) -> String {
    let (scenario, rules) = (&game.scenario, game.rules);
    let (unit, posting) = (&scenario.units[id], field.layout.postings[id]);
    let mut parts = vec![unit.troop.replace('_', " ") + &when(posting.limbered, ", limbered")];
    let own = rules.attributes.iter().zip(&game.program.setup.units[id].attributes);
    let own = own.filter_map(|(attribute, value)| {
        Some((attribute.key.as_ref().filter(|key| unit.gives(&key.name))?, value))
    });
    parts.extend(own.map(|(key, value)| {
        format!("{} {}", key.name.replace('_', " "), value_in_words(value, None, false))
    }));
    let place = when(
        rules.ground != Ground::None && !posting.deploys,
        format_args!("at {}", scenario.in_words(posting.start)),
    );
    parts.push(match (posting.arrives, posting.arrives_on) {
        (1, 1) => place,
        (turn, 1) => format!("arrives on turn {turn} {place}"),
        (turn, roll) => {
            format!("arrives {place} on its brigade's d6 of {roll} or more, from turn {turn}")
        }
    });
    parts.extend(
        posting.facing.filter(|_| rules.has.facing).map(|own| format!("facing {}", bearing(own))),
    );
    parts.extend(
        (posting.wait_until > 1).then(|| format!("may not move until turn {}", posting.wait_until)),
    );
    parts.extend(unit.order.map(|order| match order {
        Order::Hold(place) => format!("ordered to hold {}", scenario.place_name(place)),
        Order::Take(place) => format!("ordered to take {}", scenario.place_name(place)),
    }));
    parts.retain(|own| !own.is_empty());
    parts.join("; ")
}
