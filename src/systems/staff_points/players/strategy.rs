//! A side's player as the study gives it: tactics, a spending policy and every knob.

use super::knobs::{Doctrine, Style, Thrift};
use super::{SpendingName, TacticsName};
use crate::engine::Side;
use crate::input::{Cursor, Node, Problem, suggest};
use crate::open_table::UnitId;
use crate::systems::staff_points::game::Brigade;

#[derive(Clone, Debug)]
pub struct Strategy {
    pub tactics: TacticsName,
    pub spending: SpendingName,
    pub doctrine: Doctrine,
    /// For each of the side's brigades.
    pub briefs: Vec<Brief>,
}

#[derive(Clone, Debug)]
pub struct Brief {
    pub units: Vec<UnitId>,
    pub style: Style,
    pub thrift: Thrift,
}

impl Strategy {
    /// One strategy may be meant for either seat, so it may name the enemy's brigades too.
    pub fn read(
        cursor: &Cursor<'_>,
        side: Side,
        brigades: &[Brigade],
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let own_brigades = || brigades.iter().filter(|brigade| brigade.side == side);
        let mut special = Vec::new();
        for knobs in cursor.list_at("brigades")? {
            let written = knobs.require("name")?;
            let name = written.name()?;
            if own_brigades().all(|brigade| brigade.name != name) {
                let cure = suggest(&name, own_brigades().map(|brigade| &brigade.name));
                let problem = |why| Problem::new(why).at(&written.node.origin).help(cure);
                if brigades.iter().all(|brigade| brigade.name != name) {
                    return Err(problem(format!("there is no brigade called `{name}`")));
                }
                warnings.push(problem(format!(
                    "`{}` does nothing, as that is a brigade of the other side",
                    knobs.path
                )));
            }
            special.push((name, knobs));
        }
        let brief = |brigade: &Brigade| {
            let own = special.iter().find(|(name, _)| *name == brigade.name);
            let tables: Vec<_> = own.map(|(_, knobs)| knobs).into_iter().chain([cursor]).collect();
            let (style, thrift) = (Style::read(&tables)?, Thrift::read(&tables)?);
            Ok(Brief { units: brigade.units.clone(), style, thrift })
        };
        Ok(Self {
            tactics: TacticsName::ALL
                [cursor.require("tactics")?.one_of("kind of tactics", TacticsName::NAMES)?],
            spending: SpendingName::ALL
                [cursor.require("spending")?.one_of("spending policy", SpendingName::NAMES)?],
            doctrine: Doctrine::read(&[cursor])?,
            briefs: own_brigades().map(brief).collect::<Result<_, Problem>>()?,
        })
    }

    /// What a side is taken to play by an enemy who does not know: `regular/balanced`.
    pub fn usual(side: Side, brigades: &[Brigade]) -> Self {
        let player = Node::table([
            ("tactics", Node::text(TacticsName::Regular.to_string())),
            ("spending", Node::text(SpendingName::Balanced.to_string())),
        ]);
        Self::read(&Cursor::new(&player, ""), side, brigades, &mut Vec::new())
            .expect("every knob has a default")
    }

    /// Each of the side's units, with its brigade's knobs.
    pub fn by_unit(&self) -> impl Iterator<Item = (UnitId, &Brief)> {
        self.briefs.iter().flat_map(|brief| brief.units.iter().map(move |&unit| (unit, brief)))
    }
}
