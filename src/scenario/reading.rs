//! Reads a scenario: the table, its terrain and objectives, and the two armies.

use std::ops::Range;
use std::sync::Arc;

use super::generator::Generator;
use super::layout::{Kind, Layout, Piece, Retreat};
use super::lists::{FORM, OBJECTIVES};
use super::places::{
    MOST_OBJECTIVE_POINTS, MOST_OUTLINES, Table, grid_of, named_rows, read_objective,
};
use super::terms::SIDE_KEYS;
use super::units::{Muster, unbrigaded, unused_keys};
use super::{
    Brigade, BrigadeId, GroundRules, Letter, Map, Outfit, Place, TerrainKinds, Unit, UnitId,
};
use crate::game::columns::Form;
use crate::game::{
    Account, Encounter, Named, Outline, Setup, Shape, Side, Vocabulary, read_side_names,
};
use crate::input::{Cursor, Decimal, Node, Problem, gather, nearest};
use sandtable_ground::{Effects, Grid, Length, Rect};
use sandtable_language::{Ground, Parts};

pub(super) const MOST_TURNS: u16 = 1000;
/// The keys of a side that a generator decides.
pub(super) const POSTING_KEYS: &[&str] = &["edge", "head_start", "retires_from", "escapes_with"];

#[derive(Clone, Debug)]
pub struct Scenario {
    pub turns: u16,
    pub sides: [String; 2],
    pub table: Rect,
    pub grid: Option<Grid>,
    /// Where a side's player may deploy the units that have no place.
    pub zones: [Option<Rect>; 2],
    /// The share of its units whose loss makes a side break off.
    pub breaks_at: [Option<Decimal>; 2],
    pub frontage: Length,
    /// Those that can be on the table.
    pub kinds: Vec<Kind>,
    /// In the order of a battle's layout. Terrain that appears later has no name here.
    pub terrain_names: Vec<String>,
    pub objective_names: Vec<String>,
    pub units: Vec<Unit>,
    /// For each unit.
    pub outfits: Vec<Outfit>,
    /// The first side's come first.
    pub brigades: Vec<Brigade>,
    /// What a generator starts from, if there is one.
    pub layout: Layout,
    /// What it calls a unit's troop.
    pub troop_key: &'static str,
    pub(super) generator: Option<Generator>,
    armies: [Range<UnitId>; 2],
}

/// What a rulebook makes of a scenario.
#[derive(Clone, Copy)]
pub struct Needs<'a> {
    pub system: &'a str,
    pub form: &'static Form,
    pub ground: Ground,
    pub rules: [&'a GroundRules; 2],
    /// If it has any letters, the ground is drawn with them.
    pub legend: &'a [Letter],
    /// The first is that of a unit that does not say.
    pub troops: &'a [(String, Shape)],
    pub troop_key: &'static str,
    pub facing_key: &'a str,
    /// The keys that are its own, of a unit and of a side.
    pub unit_keys: &'a [&'a str],
    pub side_keys: &'a [&'a str],
    pub has: Parts,
    /// Its rules say something of objectives.
    pub has_objectives: bool,
    /// The kinds of terrain that may appear in a battle.
    pub appearing: &'a [String],
}

impl Needs<'_> {
    pub(super) fn cannot_retire(&self, written: &Cursor<'_>, cure: &str) -> Problem {
        self.has_no_rule(written, ("a side that retires", "side.retires"), cure)
    }

    /// For a key that does nothing unless some rule `reads` it.
    pub(super) fn has_no_rule(
        &self,
        written: &Cursor<'_>,
        (thing, reads): (&str, &str),
        cure: &str,
    ) -> Problem {
        written
            .problem(format!("cannot be played, as {} has no rule for {thing}", self.system))
            .help(format!("{cure}, or write a rule that reads `{reads}`"))
    }
}

impl Scenario {
    /// The rows come back in the order of the units, for the system to read its own keys.
    pub fn read<'a>(
        setup: &Setup<'a>,
        needs: &Needs<'_>,
        outfit: impl Fn(&Unit, &Cursor<'_>) -> Result<Outfit, Problem>,
        warnings: &mut Vec<Problem>,
    ) -> Result<(Self, Vec<Cursor<'a>>), Problem> {
        let (cursor, ground) = (&setup.scenario, needs.ground);
        // One with no ground was checked before it was given a table.
        cursor.only(&if ground == Ground::None { &FORM } else { needs.form }.resolved_keys())?;
        let grid = grid_of(ground).filter(|_| !needs.legend.is_empty());
        let map = grid.map(|grid| Map::read(cursor, needs.legend, grid)).transpose()?;
        let table = match &map {
            Some(Map { grid, .. }) => {
                let (width, depth) = (cursor.require("map")?, cursor.require("map")?);
                Table { bounds: grid.table(), grid: Some(*grid), width, depth }
            }
            None => Table::read(&cursor.require("table")?, ground)?,
        };
        let mut scenario = Self {
            turns: cursor.require("turns")?.whole(1..=MOST_TURNS)?,
            sides: read_side_names(cursor)?,
            table: table.bounds,
            grid: table.grid,
            zones: [None; 2],
            breaks_at: [None; 2],
            frontage: needs.rules[Side::First].frontage,
            kinds: Vec::new(),
            terrain_names: Vec::new(),
            objective_names: Vec::new(),
            units: Vec::new(),
            outfits: Vec::new(),
            brigades: Vec::new(),
            layout: Layout::bare(table.bounds),
            troop_key: needs.troop_key,
            generator: None,
            armies: [0..0, 0..0],
        };
        let generator = Generator::asked_for(cursor);
        scenario.read_sides(cursor, needs, generator.is_some())?;
        map.map(|map| scenario.lay_map(map, needs)).transpose()?;
        for own in Side::BOTH.into_iter().zip(&cursor.list_at("sides")?) {
            scenario.read_terms(own, &table, generator.is_some())?;
        }

        let places = scenario.read_places(cursor, &table, needs)?;

        let muster = Muster {
            sides: &scenario.sides,
            table: &table,
            places: &places,
            needs,
            is_generated: generator.is_some(),
        };
        let (units, brigades, rows);
        (units, brigades, scenario.layout.postings, rows) =
            muster.read(&cursor.require("units")?)?;
        scenario.outfits = gather(units.iter().zip(&rows).map(|(unit, row)| outfit(unit, row)))?;

        let first_army = units.partition_point(|unit| unit.side == Side::First);
        scenario.armies = [0..first_army, first_army..units.len()];
        (scenario.units, scenario.brigades) = (units, brigades);

        match &generator {
            Some(_) => {
                scenario.generator = Some(Generator::read(&mut scenario, setup, &table, needs)?)
            }
            None => {
                scenario.deploy(&rows)?;
                if let Some(stacked) =
                    scenario.doubtful_units(&rows).next().filter(|_| table.grid.is_some())
                {
                    return Err(stacked);
                }
                warnings.extend(
                    scenario.doubtful_units(&rows).chain(Generator::idle_approaches(setup)),
                );
            }
        }
        warnings.extend(scenario.too_short_to_retire(setup, needs));
        for kind in needs.appearing {
            scenario.add_kind(kind, needs)?;
        }
        for side in Side::BOTH.into_iter().filter(|_| ground != Ground::None) {
            scenario.check_unused_kinds(
                &needs.rules[side].terrain,
                &setup.rules[side].require("terrain")?,
                warnings,
            )?;
        }
        let strays = Side::BOTH.map(|side| unbrigaded(&rows[scenario.army(side)]));
        warnings.extend(strays.into_iter().flatten().filter(|_| !needs.has.unattached));
        warnings.extend(unused_keys(&rows, needs, generator.is_some()));
        warnings.extend(unused_terms(cursor, needs, generator.is_some()));
        Ok((scenario, rows))
    }

    fn too_short_to_retire(&self, setup: &Setup<'_>, needs: &Needs<'_>) -> Option<Problem> {
        let (from, key) = match self.generator {
            Some(_) if needs.has.retreat => {
                (needs.rules[Side::First].generator.retires_from, "rules.generator.retires_from")
            }
            _ => (self.layout.retreat?.from.into(), "retires_from"),
        };
        let turns = setup.scenario.get("turns").filter(|_| from > self.turns.into())?;
        Some(turns.problem(format!("ends the battle before turn {from}, when a retiring side may first head for its edge")).help(format!("play more turns, or lower `{key}`")))
    }

    fn read_sides(
        &mut self,
        scenario: &Cursor<'_>,
        needs: &Needs<'_>,
        is_generated: bool,
    ) -> Result<(), Problem> {
        let rows = scenario.require("sides")?.list_of(2..=2, "sides")?;
        let layout = &mut self.layout;
        for (row, side) in rows.iter().zip(Side::BOTH) {
            row.only(&[&["name"], POSTING_KEYS, SIDE_KEYS, needs.side_keys].concat())?;
            if is_generated {
                continue;
            }
            layout.edges[side] = row.require("edge")?.edge()?;
            layout.head_starts[side] = row
                .optional("head_start", |points| points.whole(0..=MOST_OBJECTIVE_POINTS))?
                .unwrap_or(0);
            if let Some(written) =
                row.get_unless_none("retires_from").or_else(|| row.get_unless_none("escapes_with"))
            {
                if !needs.has.retreat {
                    return Err(needs.cannot_retire(&written, "remove it"));
                }
                let from = row.require("retires_from")?.whole(1..=MOST_TURNS)?;
                let share = row.require("escapes_with")?.decimal(0.01..=1.0, Decimal::PLACES)?;
                if layout.retreat.replace(Retreat { side, from, share }).is_some() {
                    return Err(written
                        .problem("makes both sides retire")
                        .help("remove it from one"));
                }
            }
        }
        if layout.edges[0] == layout.edges[1] {
            return Err(rows[1]
                .require("edge")?
                .problem("is also the other side's home edge")
                .help("give each side an edge of its own"));
        }
        let first_move = scenario.get_unless_none("first_move");
        layout.first_move = first_move.map(|side| Side::read(&side, &self.sides)).transpose()?;
        Ok(())
    }

    /// Reads the terrain and the objectives, and returns them as orders name them.
    fn read_places(
        &mut self,
        cursor: &Cursor<'_>,
        table: &Table<'_>,
        needs: &Needs<'_>,
    ) -> Result<Vec<(String, Place)>, Problem> {
        for (name, row) in named_rows(cursor, "terrain", &needs.form.keys_of("terrain"))? {
            let ((area, outlines), kind) =
                (table.shape(&row, &name)?, self.read_kind(&row.require("kind")?, needs)?);
            self.layout.lay(Piece { kind, area }, outlines, &self.kinds);
            self.terrain_names.push(name);
            if self.layout.outlines.iter().map(Vec::len).sum::<usize>() > MOST_OUTLINES {
                return Err(row
                    .problem(format!("takes the terrain past {MOST_OUTLINES} cells"))
                    .help("leave the commonest kind out, as open ground"));
            }
        }
        for (name, row) in named_rows(cursor, "objectives", &OBJECTIVES.keys())? {
            if let Some(written) =
                row.get_unless_none("wins_for").filter(|_| !needs.has.winning_objectives)
            {
                let lacking = ("an objective that wins the battle", "wins_for(objective, side)");
                return Err(needs.has_no_rule(&written, lacking, "remove it"));
            }
            self.layout.objectives.push(read_objective(&name, &row, &self.sides, table)?);
            self.objective_names.push(name);
        }
        // An objective comes first, so that an order means it and not terrain of the same name.
        let objectives = self.objective_names.iter().cloned().zip((0..).map(Place::Objective));
        Ok(objectives
            .chain(self.terrain_names.iter().cloned().zip((0..).map(Place::Terrain)))
            .collect())
    }

    /// Its position in `kinds`, to which it is added if it is new.
    pub(super) fn read_kind(
        &mut self,
        written: &Cursor<'_>,
        needs: &Needs<'_>,
    ) -> Result<usize, Problem> {
        let effects =
            [needs.rules[0].terrain.effects(written)?, needs.rules[1].terrain.effects(written)?];
        let name = written.name()?;
        Ok(self.find_kind(&name).unwrap_or_else(|| {
            let kind = self.kinds.len() as u16;
            self.kinds.push(Kind { name, effects: effects.map(|own| Effects { kind, ..own }) });
            self.kinds.len() - 1
        }))
    }

    /// The same for one that the rules name.
    pub(super) fn add_kind(&mut self, name: &str, needs: &Needs<'_>) -> Result<usize, Problem> {
        self.read_kind(&Cursor::new(&Node::text(name), "rules.terrain"), needs)
    }

    pub fn find_kind(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name)
    }

    /// Of the piece at `position` in a battle's layout.
    pub fn terrain_name(&self, position: usize, piece: &Piece) -> String {
        let numbered = || format!("{} {}", self.kinds[piece.kind].name, position + 1);
        self.terrain_names.get(position).cloned().unwrap_or_else(numbered)
    }

    pub fn place_name(&self, place: Place) -> &str {
        match place {
            Place::Objective(position) => &self.objective_names[position],
            Place::Terrain(position) => &self.terrain_names[position],
        }
    }

    pub fn army(&self, side: Side) -> Range<UnitId> {
        self.armies[side].clone()
    }

    pub fn brigades_of(&self, side: Side) -> Range<BrigadeId> {
        let second = self.units[self.armies[Side::Second].start].brigade;
        if side == Side::First { 0..second } else { second..self.brigades.len() }
    }

    pub fn side_of(&self, unit: UnitId) -> Side {
        if unit < self.armies[Side::First].end { Side::First } else { Side::Second }
    }

    pub fn named(&self, side: Side) -> Named<'_> {
        Named { side, name: &self.sides[side] }
    }

    pub fn is_generated(&self) -> bool {
        self.generator.is_some()
    }

    pub fn outline(&self, vocabulary: &'static Vocabulary, accounts: Vec<Account>) -> Outline {
        Outline {
            vocabulary,
            sides: self.sides.clone(),
            units: Side::BOTH.map(|side| self.army(side).len()),
            brigades: Side::BOTH.map(|side| {
                self.brigades[self.brigades_of(side)]
                    .iter()
                    .map(|brigade| brigade.name.clone())
                    .collect()
            }),
            turns: self.turns.into(),
            accounts,
            uses: Arc::default(),
            kinds: if self.is_generated() { Generator::KINDS } else { Encounter::FIXED },
        }
    }

    /// Units that start on top of each other.
    fn doubtful_units(&self, rows: &[Cursor<'_>]) -> impl Iterator<Item = Problem> {
        let (postings, frontage) = (&self.layout.postings, self.frontage);
        let doubt = move |(unit, row): (usize, &Cursor<'_>)| {
            let own = &postings[unit];
            let other = postings[..unit].iter().position(|other| {
                !other.is_late()
                    && !own.is_late()
                    && match self.grid {
                        Some(grid) => grid.steps(other.start, own.start) == 0,
                        None => other.start.distance_squared(own.start) < frontage.squared(),
                    }
            })?;
            let help = match self.grid {
                Some(_) if self.outfits[unit].line.max(self.outfits[other].line) > 1 => {
                    "move one of them; `x` and `y` are the middle of a line".to_owned()
                }
                Some(_) => "give each a cell of its own".to_owned(),
                None => format!(
                    "set them at least {frontage} inches apart, which is `rules.table.frontage`"
                ),
            };
            Some(row.problem(format!("starts on top of {}", self.units[other])).help(help))
        };
        rows.iter().enumerate().filter_map(doubt)
    }

    /// A kind of terrain that a study added and no terrain has does nothing. If its name is close
    /// to a known kind's, it is a misspelling, and is refused.
    fn check_unused_kinds(
        &self,
        kinds: &TerrainKinds,
        written: &Cursor<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let is_known = |kind: &&str| kinds.is_declared(kind) || self.find_kind(kind).is_some();
        for unused in kinds.names().filter(|kind| !is_known(kind)) {
            let problem = written
                .require(unused)?
                .problem("adds a kind of terrain that nothing on the table has");
            match nearest(unused, kinds.names().filter(is_known)) {
                Some(meant) => return Err(problem.help(format!("did you mean `{meant}`?"))),
                None => warnings.push(
                    problem.help(format!("give a piece of `scenario.terrain` kind = \"{unused}\"")),
                ),
            }
        }
        Ok(())
    }
}

/// The first of the scenario's own keys that the system or the generator passes over.
fn unused_terms(scenario: &Cursor<'_>, needs: &Needs<'_>, is_generated: bool) -> Option<Problem> {
    let first_move = scenario.get_unless_none("first_move");
    if !is_generated {
        let why = format!("is not used, as {} has no first move", needs.system);
        return first_move
            .filter(|_| !needs.has.initiative)
            .map(|written| written.problem(why).help("the other systems can use it"));
    }
    let sides = scenario.list_at("sides").ok()?;
    let written =
        sides.iter().flat_map(|row| POSTING_KEYS.iter().filter_map(|key| row.get_unless_none(key)));
    let written = written.chain(first_move).next()?;
    Some(written.problem("is not used, as the generator decides that").help("remove it"))
}
