//! The ground's parameters. The articles give none of this, so all are rulings.

use std::sync::{Arc, LazyLock};

use super::GeneratorRules;
use crate::input::{
    Basis, Cursor, Decimal, Group, KeyPath, Node, Parameter, Problem, Setting, defaults, merge,
    parameters,
};
use sandtable_ground::{Effects, Length};

pub const DISTANCES: std::ops::RangeInclusive<f64> = 0.0..=Length::MOST_INCHES;
pub const FRONTAGES: std::ops::RangeInclusive<f64> = 0.1..=100.0;

/// The chapters of one side's rules that are the ground's, and not its rulebook's.
#[derive(Clone, Debug)]
pub struct GroundRules {
    pub frontage: Length,
    pub terrain: TerrainKinds,
    pub generator: GeneratorRules,
}

/// Of every game that is played in inches.
pub fn frontage(path: KeyPath) -> Parameter {
    Parameter {
        path,
        default: Node::whole(3),
        meaning: "How much room a unit takes: no two centres end a move closer than this."
            .to_owned(),
        allowed: Length::allowed(FRONTAGES),
        schema: Length::schema(FRONTAGES),
        basis: Basis::Ruling,
        shared: true,
        tries: Node::list([]),
        moves_of_its_type: Arc::new(Length::moves),
    }
}

parameters! {
    pub struct TerrainKind {
        /// A unit in it has cover from fire.
        [Ruling] cover: bool = false;
        /// A unit in it has the advantage in melee.
        [Ruling] advantage: bool = false;
        /// Nobody sees across it, though a unit in it sees out and is seen.
        [Ruling] blocks_sight: bool = false;
        /// Inches covered in it for each inch of move; 0 cannot be entered.
        [Ruling] movement: Decimal = 1, in 0.0..=10.0;
    }
}

/// How each built-in kind differs from open ground.
const BUILT_IN_KINDS: &str = "{
    wall = { cover = true, advantage = true },
    hill = { advantage = true, blocks_sight = true },
    woods = { cover = true, blocks_sight = true, movement = 0.5 },
    town = { cover = true, advantage = true, blocks_sight = true },
    road = {} }";

/// The kinds of terrain by name. A study may add its own, which start as open ground.
#[derive(Clone, Debug)]
pub struct TerrainKinds {
    kinds: Vec<(String, TerrainKind)>,
    /// Those that a rulebook adds to the usual ones.
    pub declared: Vec<String>,
}

impl TerrainKinds {
    pub fn effects(&self, kind: &Cursor<'_>) -> Result<Effects, Problem> {
        let names: Vec<_> = self.kinds.iter().map(|(name, _)| name).collect();
        let position = kind.one_of("kind of terrain", &names).map_err(|problem| {
            problem.note("a study can add a kind, like rules.terrain.marsh = { movement = 0.5 }")
        })?;
        let TerrainKind { cover, advantage, blocks_sight, movement } = self.kinds[position].1;
        Ok(Effects { cover, advantage, blocks_sight, movement: movement.to_f64(), kind: 0 })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|(name, _)| name.as_str())
    }

    /// Whether the rules have it without a study's adding it.
    pub fn is_declared(&self, name: &str) -> bool {
        sandtable_language::USUAL_TERRAIN.contains(&name)
            || self.declared.iter().any(|own| own == name)
    }
}

/// The parameters of a kind that differs in nothing from open ground.
pub fn open_ground(path: &KeyPath) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    TerrainKind::describe(path, &mut parameters);
    parameters
}

impl Group for TerrainKinds {
    fn read(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        static OPEN_GROUND: LazyLock<Node> =
            LazyLock::new(|| defaults(&open_ground(&KeyPath::default())));
        let kinds = cursor.entries()?.into_iter().map(|(name, written)| {
            let mut kind = OPEN_GROUND.clone();
            merge(&mut kind, written.node)?;
            Ok((name.to_owned(), TerrainKind::read(&Cursor::new(&kind, written.path))?))
        });
        Ok(Self { kinds: kinds.collect::<Result<_, Problem>>()?, declared: Vec::new() })
    }

    fn describe(path: &KeyPath, parameters: &mut Vec<Parameter>) {
        for kind in Parameter::default_from(BUILT_IN_KINDS).entries() {
            parameters.extend(open_ground(&path.join(&kind.key)).into_iter().map(|open| {
                let own = open.path.0.last().and_then(|effect| kind.node.get(effect)).cloned();
                Parameter { default: own.unwrap_or(open.default), ..open }
            }));
        }
    }
}
