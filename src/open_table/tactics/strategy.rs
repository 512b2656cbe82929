//! A side's player as the study gives it: tactics, a spending policy and every knob.

use crate::engine::{Knobs, Side, TacticsName, usual_player};
use crate::input::{Cursor, Problem, Setting, suggest};
use crate::open_table::{Brigade, Scenario, UnitId};
use sandtable_ground::Slots;

/// `Spending` names a policy, `Doctrine` has the knobs of the whole side, and `Brief` those of a
/// brigade.
#[derive(Clone, Debug)]
pub struct Strategy<Spending, Doctrine, Brief> {
    pub tactics: TacticsName,
    pub spending: Spending,
    pub doctrine: Doctrine,
    /// For each of the side's brigades, with its units.
    pub briefs: Vec<(Vec<UnitId>, Brief)>,
}

impl<S: Setting<Limits = ()>, D: Knobs, B: Knobs> Strategy<S, D, B> {
    pub fn read(
        player: &Cursor<'_>,
        side: Side,
        scenario: &Scenario,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        Ok(Self {
            briefs: read_briefs(player, side, scenario, warnings)?,
            tactics: Setting::read(&player.require("tactics")?, ())?,
            spending: Setting::read(&player.require("spending")?, ())?,
            doctrine: D::read(&[player])?,
        })
    }

    /// What a side is taken to play by an enemy who does not know: `regular/balanced`.
    pub fn usual(side: Side, scenario: &Scenario) -> Self {
        Self::read(&Cursor::new(&usual_player(), ""), side, scenario, &mut Vec::new())
            .expect("every knob has a default")
    }

    /// Each of the side's units, with its brigade's knobs.
    pub fn by_unit(&self) -> impl Iterator<Item = (UnitId, &B)> {
        self.briefs.iter().flat_map(|(units, brief)| units.iter().map(move |&unit| (unit, brief)))
    }

    /// Some of those knobs, for each unit.
    pub fn slots<T: Copy + Default>(&self, part: impl Fn(&B) -> T) -> Slots<T> {
        let mut slots = Slots::default();
        self.by_unit().for_each(|(unit, brief)| slots[unit] = part(brief));
        slots
    }
}

fn read_briefs<B: Knobs>(
    player: &Cursor<'_>,
    side: Side,
    scenario: &Scenario,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<(Vec<UnitId>, B)>, Problem> {
    let brigades = scenario.brigades[scenario.brigades_of(side)].iter();
    let brief = |(brigade, tables): (&Brigade, Vec<_>)| {
        Ok((brigade.units.clone(), B::read(&Vec::from_iter(&tables))?))
    };
    brigades.zip(knobs_by_brigade(player, side, scenario, warnings)?).map(brief).collect()
}

/// For each of a side's brigades, the tables that give its knobs, with its own first. One strategy
/// may be meant for either seat, so it may name the enemy's brigades too.
pub fn knobs_by_brigade<'a>(
    player: &Cursor<'a>,
    side: Side,
    scenario: &Scenario,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Vec<Cursor<'a>>>, Problem> {
    let (own_brigades, mut special) = (&scenario.brigades[scenario.brigades_of(side)], Vec::new());
    for knobs in player.list_at("brigades")? {
        let written = knobs.require("name")?;
        let name = written.name()?;
        if own_brigades.iter().all(|brigade| brigade.name != name) {
            let cure = suggest(&name, own_brigades.iter().map(|brigade| &brigade.name));
            let problem = |why| Problem::new(why).at(&written.node.origin).help(cure);
            if scenario.brigades.iter().all(|brigade| brigade.name != name) {
                return Err(problem(format!("there is no brigade called `{name}`")));
            }
            warnings.push(problem(format!(
                "`{}` does nothing, as that is a brigade of the other side",
                knobs.path
            )));
        }
        special.push((name, knobs));
    }
    let tables = |brigade: &Brigade| {
        let own = special.iter().find(|(name, _)| *name == brigade.name);
        own.map(|(_, knobs)| knobs).into_iter().chain([player]).cloned().collect()
    };
    Ok(own_brigades.iter().map(tables).collect())
}
