//! Reads one variant of a study into what the engine plays.

use sandtable_engine as engine;
use sandtable_ground::{Length, Rect};
use sandtable_language::{Exact, Value};

use super::parameters::{Settings, read_value};
use super::players::policies_of;
use super::{Book, sequence};
use crate::engine::{Account, Setup, Side, TacticsName, USUAL_SPENDING};
use crate::input::{Cursor, Group, Node, Problem, defaults};
use crate::open_table::tactics::knobs_by_brigade;
use crate::open_table::{
    CommonRules, Field, Needs, Order, Outfit, Place, Scenario, TableRules, TerrainKinds, Unit,
};

/// The ledger's name for points that a whole side shares.
const ARMY_POOL: &str = "army";

/// A variant's armies and table, and the engine's view of them.
pub struct Forces {
    pub scenario: Scenario,
    pub accounts: Vec<Account>,
    pub kinds: [TerrainKinds; 2],
    pub setup: engine::Setup,
}

/// A chapter of the open table's, as the rulebook has it or else as it usually is. The table's own
/// code reads these only to set a battle up and to describe it.
fn chapter<G: Group>(rules: &Cursor<'_>, name: &str) -> G {
    let mut usual = Vec::new();
    G::describe(&Default::default(), &mut usual);
    let own = rules.get(name).and_then(|written| G::read(&written).ok());
    own.unwrap_or_else(|| {
        G::read(&Cursor::new(&defaults(&usual), name)).expect("defaults are valid")
    })
}

impl Book {
    pub(super) fn forces(
        &self,
        study: &Setup<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Forces, Problem> {
        let (book, settings) = (
            &*self.rules,
            [self.playable_settings(&study.rules[0])?, self.playable_settings(&study.rules[1])?],
        );
        let values = settings.each_ref().map(|own| &own.values[..]);
        let (scenario, rows) = self.scenario(study, &settings, warnings)?;

        let (mut accounts, mut brigades) = (Vec::<Account>::new(), Vec::new());
        for side in Side::BOTH {
            let is_pooled = book.points.as_ref().and_then(|points| points.is_pooled.as_ref());
            let is_pooled = is_pooled
                .map(|own| Exact::new(book, values, side.into()).constant(own))
                .transpose();
            let is_pooled =
                is_pooled.map_err(|error| self.problem(error))?.is_some_and(|own| own.is_yes());
            accounts.extend(is_pooled.then(|| Account { side, name: ARMY_POOL.to_owned() }));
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
        let unit = |(unit, row): (&Unit, &Cursor<'_>)| {
            let (troop, attributes) = self.equip(values, unit, row)?;
            let order = unit.order.map(|order| order_of(&scenario, order));
            Ok(engine::Unit {
                name: unit.name().to_owned(),
                side: unit.side.into(),
                brigade: unit.brigade,
                troop,
                attributes,
                order,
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
        let kinds = settings.each_ref().map(|own| own.terrain.clone());
        let setup = engine::Setup {
            book: self.rules.clone(),
            table: scenario.table,
            frontage: scenario.frontage(),
            turns: scenario.turns,
            units,
            sequence,
            brigades,
            accounts: accounts.iter().map(|account| account.side.into()).collect(),
            objectives: scenario.objective_names.len(),
            policies,
            settings: settings.map(|own| own.values),
        };
        Ok(Forces { scenario, accounts, kinds, setup })
    }

    fn scenario<'a>(
        &self,
        study: &Setup<'a>,
        settings: &[Settings; 2],
        warnings: &mut Vec<Problem>,
    ) -> Result<(Scenario, Vec<Cursor<'a>>), Problem> {
        let (book, values) = (&*self.rules, settings.each_ref().map(|own| &own.values[..]));
        let tables = Side::BOTH.map(|side| TableRules {
            frontage: settings[side].frontage,
            ..chapter(&study.rules[side], "table")
        });
        let victory = study.rules.each_ref().map(|rules| chapter(rules, "victory"));
        let keys: Vec<_> = book
            .attributes
            .iter()
            .filter_map(|own| Some(own.key.as_ref()?.name.as_str()))
            .collect();
        let needs = Needs {
            system: &book.system,
            rules: Side::BOTH.map(|side| {
                let ground = &settings[side];
                CommonRules {
                    table: &tables[side],
                    victory: &victory[side],
                    terrain: &ground.terrain,
                    generator: &ground.generator,
                }
            }),
            unit_keys: &keys,
            has_first_move: false,
            appearing: &[],
        };
        // A generator limbers guns, and counts stands to make a retreat's terms.
        let outfit = |unit: &Unit, row: &Cursor<'_>| {
            let (_, attributes) = self.equip(values, unit, row)?;
            let own = |name| {
                book.attributes
                    .iter()
                    .zip(&attributes)
                    .find(|(own, _)| own.name == name)
                    .map(|(_, value)| value)
            };
            let stands = own("stands")
                .and_then(Value::number)
                .map_or(1, |stands| stands.digits().clamp(0, 10_000) as i32);
            Ok(Outfit {
                stands,
                is_gun: own("is_gun").is_some_and(Value::is_yes),
                ..Outfit::default()
            })
        };
        Scenario::read(study, &needs, outfit, warnings)
    }

    /// A unit's troop, and its attributes.
    fn equip(
        &self,
        values: [&[Value]; 2],
        unit: &Unit,
        row: &Cursor<'_>,
    ) -> Result<(usize, Vec<Value>), Problem> {
        let book = &*self.rules;
        let Some(troop) = book.troops.iter().position(|(troop, _)| troop == unit.arm.name()) else {
            return Err(row
                .problem(format!("is {}, which {} does not have", unit.arm, book.system))
                .help("add a row for it to the rulebook's `troops`"));
        };
        let own = book.attributes.iter().map(|attribute| match &attribute.key {
            Some(key) => row.optional(&key.name, |written| read_value(&key.domain, written)),
            None => Ok(None),
        });
        let attributes = Exact::new(book, values, unit.side.into())
            .equip(troop, &own.collect::<Result<Vec<_>, _>>()?);
        Ok((troop, attributes.map_err(|error| self.problem(error))?))
    }

    /// The game as a side takes it to be: the enemy plays as usual, and has its troops' usual
    /// secrets.
    pub(super) fn imagined_by(
        &self,
        side: usize,
        real: &engine::Setup,
    ) -> Result<engine::Setup, Problem> {
        let (book, mut setup, enemy) = (&*self.rules, real.clone(), 1 - side);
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
        }
        Ok(setup)
    }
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

/// Of a table that has been set up.
pub fn layout_of(field: &Field) -> engine::Layout {
    let layout = field.layout();
    let objective = |own: &crate::open_table::Objective| engine::Objective {
        at: own.at,
        radius: own.radius,
        value: own.value,
        owner: own.owner.map(usize::from),
        wins_for: own.wins_for.map(usize::from),
    };
    let postings = layout.postings.iter().map(|own| {
        own.takes_part.then_some(engine::Posting {
            start: own.start,
            limbered: own.limbered,
            arrives: own.arrives,
            wait_until: own.wait_until,
        })
    });
    engine::Layout {
        edges: layout.edges,
        grounds: layout.grounds.clone(),
        objectives: layout.objectives.iter().map(objective).collect(),
        postings: postings.collect(),
        retreat: layout.retreat.map(|own| engine::Retreat {
            side: own.side.into(),
            from: own.from,
            stands: field.to_save(),
        }),
        head_starts: layout.head_starts,
        kind: layout.kind,
    }
}
