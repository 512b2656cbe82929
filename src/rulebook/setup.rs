//! Reads one variant of a study into what the engine plays.

use std::sync::Arc;

use sandtable_engine as engine;
use sandtable_ground::{Effects, Length, Rect};
use sandtable_language::{Exact, Rulebook, Value};

use super::players::{knobs_by_brigade, policies_of};
use super::reading::read_value;
use super::scenario::Equipment;
use super::values::terrain_words;
use super::{Book, sequence};
use crate::game::{Account, Setup, Side, TacticsName, USUAL_SPENDING};
use crate::input::{Cursor, Node, Origin, Problem};
use crate::scenario::{Field, Order, Place, Scenario, TerrainKinds, Unit};

/// The ledger's name for points that a whole side shares.
const ARMY_POOL: &str = "army";

/// A variant's armies and table, and the engine's view of them.
pub struct Forces {
    pub scenario: Scenario,
    /// Where each unit was written, and each side.
    pub origins: [Vec<Option<Origin>>; 2],
    pub accounts: Vec<Account>,
    pub kinds: [TerrainKinds; 2],
    pub in_force: Vec<usize>,
    pub rules: &'static Rulebook,
    /// For each ground after the sides' own.
    pub goings: Vec<Going>,
    pub setup: engine::Setup,
}

/// A side, and what some of its units multiply the movement of each kind of terrain by.
pub type Going = (Side, Vec<f64>);

impl Book {
    pub(super) fn forces(
        &self,
        study: &Setup<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Forces, Problem> {
        let mut settings =
            [self.playable_settings(&study.rules[0])?, self.playable_settings(&study.rules[1])?];
        let (book, with_a_table) = (settings[0].rules, self.with_a_table(&study.scenario)?);
        let study = &Setup {
            scenario: with_a_table
                .as_ref()
                .map_or(study.scenario.clone(), |own| Cursor::new(own, &study.scenario.path)),
            rules: study.rules.clone(),
            players: study.players.clone(),
        };
        let (scenario, rows) = self.scenario(study, &mut settings, warnings)?;
        let values = settings.each_ref().map(|own| &own.values[..]);
        let pool = book.points.as_ref().and_then(|own| own.word("pool")).unwrap_or(ARMY_POOL);

        let (mut accounts, mut brigades) = (Vec::<Account>::new(), Vec::new());
        for side in Side::BOTH {
            let is_pooled = book.points.as_ref().and_then(|points| points.is_pooled.as_ref());
            let is_pooled = is_pooled
                .map(|own| Exact::new(book, values, side.into()).constant(own))
                .transpose();
            let is_pooled =
                is_pooled.map_err(|error| self.problem(error))?.is_some_and(|own| own.is_yes());
            accounts.extend(is_pooled.then(|| Account { side, name: pool.to_owned() }));
            let tables = knobs_by_brigade(&study.players[side], side, &scenario, warnings)?;
            for (brigade, tables) in
                scenario.brigades[scenario.brigades_of(side)].iter().zip(tables)
            {
                accounts.extend((!is_pooled).then(|| Account { side, name: brigade.name.clone() }));
                let knob = |knob: &sandtable_language::Parameter| match tables
                    .iter()
                    .find_map(|table| table.get(&knob.path))
                {
                    Some(written) => read_knob(knob, &written),
                    None => Ok(knob.default.clone()),
                };
                let knobs = book.knobs.iter().map(knob).collect::<Result<_, _>>()?;
                brigades.push(engine::Brigade {
                    name: brigade.name.clone(),
                    side: side.into(),
                    account: accounts.len() - 1,
                    knobs,
                });
            }
        }
        let mut goings = Vec::new();
        let unit = |(unit, row): (&Unit, &Cursor<'_>)| {
            let Equipment { troop, attributes, parts } = self.equip(&settings, unit, row)?;
            let going = going_of(
                book,
                Exact::new(book, values, unit.side.into()),
                (troop, &attributes),
                &scenario,
            );
            let going = (unit.side, going.map_err(|error| self.problem(error))?);
            let ground = if going.1.iter().all(|&factor| factor == 1.0) {
                unit.side.into()
            } else {
                goings.extend((!goings.contains(&going)).then(|| going.clone()));
                2 + goings.iter().position(|own| *own == going).expect("it is among them")
            };
            let posting = scenario.layout.postings[unit.id];
            let order = unit.order.map(|order| order_of(&scenario, order));
            Ok(engine::Unit {
                name: unit.name().to_owned(),
                side: unit.side.into(),
                brigade: unit.brigade,
                has_brigade: unit.has_brigade,
                troop,
                troop_name: unit.troop.clone(),
                attributes,
                parts,
                order,
                ground,
                deploys: posting.deploys,
                arrives_on: posting.arrives_on,
            })
        };
        let units =
            scenario.units.iter().zip(&rows).map(unit).collect::<Result<Vec<_>, Problem>>()?;
        let name = |side: Side, key| {
            study.players[side].node.get(key).map(Node::plain).unwrap_or_default()
        };
        let policies = Side::BOTH
            .map(|side| policies_of(book, &name(side, "tactics"), &name(side, "spending")));
        // Tactics that leave no freedom do not choose an order, and so keep that of the list.
        let sequence = Side::BOTH.map(|side| {
            match policies[side].iter().any(|&policy| book.policies[policy].aims_at_nearest) {
                true => scenario.army(side).collect(),
                false => sequence::chosen(&scenario, &units, side),
            }
        });
        let kinds = settings.each_ref().map(|own| own.ground.terrain.clone());
        let in_force = settings[0].in_force.clone();
        let setup = engine::Setup {
            book: Arc::clone(book),
            grid: scenario.grid,
            kinds: scenario.kinds.iter().map(|kind| kind.name.clone()).collect(),
            effects: effects_of(&scenario, &goings),
            terrain_words: study.rules.each_ref().map(terrain_words),
            added_cells: settings.each_ref().map(|own| own.added.cells.clone()),
            zones: scenario.zones,
            has_arrivals: scenario.is_generated()
                || scenario.layout.postings.iter().any(|own| own.is_late()),
            can_break_off: scenario.breaks_at.iter().any(Option::is_some),
            table: scenario.table,
            frontage: scenario.frontage,
            turns: scenario.turns,
            units,
            sequence,
            brigades,
            accounts: accounts.iter().map(|account| account.side.into()).collect(),
            objectives: scenario.objective_names.len(),
            policies,
            settings: settings.map(|own| own.values),
        };
        let origins = [rows, study.scenario.list_at("sides")?]
            .map(|rows| rows.iter().map(|row| row.node.origin.clone()).collect());
        Ok(Forces { origins, scenario, accounts, kinds, in_force, rules: book, goings, setup })
    }

    /// The game as a side takes it to be: the enemy plays as usual, and has its troops' usual
    /// secrets.
    pub(super) fn imagined_by(
        &self,
        side: usize,
        real: &engine::Setup,
    ) -> Result<engine::Setup, Problem> {
        let (book, mut setup, enemy) = (&*real.book, real.clone(), 1 - side);
        setup.policies[enemy] = policies_of(book, TacticsName::Regular.name(), USUAL_SPENDING);
        for brigade in setup.brigades.iter_mut().filter(|brigade| brigade.side == enemy) {
            brigade.knobs = book.knobs.iter().map(|knob| knob.default.clone()).collect();
        }
        for unit in setup.units.iter_mut().filter(|unit| unit.side == enemy) {
            let seen = book
                .attributes
                .iter()
                .zip(&unit.attributes)
                .map(|(own, value)| (!own.is_secret).then(|| value.clone()));
            let usual = Exact::new(book, real.settings.each_ref().map(Vec::as_slice), enemy)
                .equip(unit.troop, &seen.collect::<Vec<_>>());
            (unit.attributes, unit.order) = (usual.map_err(|error| self.problem(error))?, None);
            unit.parts.retain(|(attribute, _)| !book.attributes[*attribute].is_secret);
        }
        Ok(setup)
    }
}

/// For each ground, and each kind that can be on the table.
fn effects_of(scenario: &Scenario, goings: &[Going]) -> Vec<Vec<Effects>> {
    let usual = |side: Side| scenario.kinds.iter().map(move |kind| kind.effects[side]);
    let slowed = |(side, factors): &Going| {
        let each = usual(*side).zip(factors);
        each.map(|(own, factor)| Effects { movement: own.movement * factor, ..own }).collect()
    };
    Side::BOTH
        .map(|side| usual(side).collect())
        .into_iter()
        .chain(goings.iter().map(slowed))
        .collect()
}

/// For each kind on the table.
fn going_of(
    book: &Rulebook,
    mut exact: Exact<'_>,
    (troop, attributes): (usize, &[Value]),
    scenario: &Scenario,
) -> Result<Vec<f64>, sandtable_language::Error> {
    const MOST: f64 = 10.0;

    exact.equip(troop, &Vec::from_iter(attributes.iter().cloned().map(Some)))?;
    let factor = |name: &String| {
        let declared = book.terrain.iter().find(|own| own.name == *name);
        let Some(movement) = declared.and_then(|own| own.movement.as_ref()) else { return Ok(1.0) };
        let factor = exact.constant(movement)?.number().map(|own| own.to_f64());
        factor.filter(|own| (0.0..=MOST).contains(own)).ok_or_else(|| {
            let message = format!("this is not from 0 to {MOST} for every unit");
            movement
                .span
                .error(message, "0 cannot be entered, 0.5 costs double, and 1 is open ground")
        })
    };
    scenario.kinds.iter().map(|kind| &kind.name).map(factor).collect()
}

/// A knob may be written with more places than the engine keeps.
fn read_knob(knob: &sandtable_language::Parameter, written: &Cursor<'_>) -> Result<Value, Problem> {
    let rounded = written
        .node
        .as_number()
        .map(|number| crate::input::Value::Number((number * 1e6).round() / 1e6));
    let node = Node { value: rounded.unwrap_or_else(|| written.node.value.clone()), origin: None };
    read_value(&knob.domain, &Cursor::new(&node, &written.path))
}

fn order_of(scenario: &Scenario, order: Order) -> engine::Order {
    let (Order::Hold(place) | Order::Take(place)) = order;
    let (area, radius) = match place {
        Place::Terrain(piece) => (scenario.layout.terrain[piece].area, Length::ZERO),
        Place::Objective(objective) => {
            let own = scenario.layout.objectives[objective];
            (Rect { min: own.at, max: own.at }, own.radius)
        }
    };
    engine::Order { area, radius, holds: matches!(order, Order::Hold(_)) }
}

/// Away from its edge, or as near to that as a grid allows.
fn usual_facing(scenario: &Scenario, edge: sandtable_ground::Edge) -> u16 {
    let step = scenario.grid.map_or(1, |grid| grid.facing_step() as u16);
    edge.inwards() / step * step
}

/// Of a table that has been set up.
pub fn layout_of(field: &Field, scenario: &Scenario, goings: &[Going]) -> engine::Layout {
    let layout = &field.layout;
    let objective = |own: &crate::scenario::Objective| engine::Objective {
        at: own.at,
        radius: own.radius,
        value: own.value,
        owner: own.owner.map(usize::from),
        wins_for: own.wins_for.map(usize::from),
    };
    let postings = layout.postings.iter().zip(&scenario.units).map(|(own, unit)| {
        own.takes_part.then_some(engine::Posting {
            facing: own.facing.unwrap_or_else(|| usual_facing(scenario, layout.edges[unit.side])),
            start: own.start,
            limbered: own.limbered,
            arrives: own.arrives,
            wait_until: own.wait_until,
        })
    });
    let others = goings
        .iter()
        .map(|(side, factors)| layout.grounds[*side].with_going(|kind| factors[usize::from(kind)]));
    let breaks_at = |side: Side| {
        let units =
            layout.postings[scenario.army(side)].iter().filter(|own| own.takes_part).count();
        scenario.breaks_at[side].map(|share| share.times_rounded_up(units as i64) as u16)
    };
    engine::Layout {
        first_move: layout.first_move.map(usize::from),
        breaks_at: Side::BOTH.map(breaks_at),
        edges: layout.edges,
        sights: scenario.sights(layout),
        blanks: Vec::new(),
        grounds: layout.grounds.iter().cloned().chain(others).collect(),
        objectives: layout.objectives.iter().map(objective).collect(),
        postings: postings.collect(),
        retreat: layout.retreat.map(|own| engine::Retreat {
            side: own.side.into(),
            from: own.from,
            stands: field.to_save(scenario),
        }),
        head_starts: layout.head_starts,
        kind: layout.kind,
    }
}
