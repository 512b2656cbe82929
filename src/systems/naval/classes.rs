//! Ship classes and the damage chart. A study may add to both.

use std::sync::LazyLock;

use super::rules::MOST_BOXES;
use crate::grid::MOST_SQUARES;
use crate::input::{
    Basis, Cursor, Group, KeyPath, Node, Parameter, Problem, Setting, defaults, merge, parameters,
    suggest,
};

parameters! {
    pub struct Class {
        /// Its hull boxes.
        [Ruling] hull: i32 = 1, in 1..=MOST_BOXES;
        /// How many areas it goes on a move die.
        [Ruling] speed: i32 = 2, in 0..=MOST_SQUARES;
        /// How many its guns reach.
        [Ruling] range: i32 = 3, in 0..=MOST_SQUARES;
        /// The torpedoes that it carries.
        [Ruling] torpedoes: i32 = 0, in 0..=100;
        /// Its flak dice.
        [Ruling] flak: i32 = 0, in 0..=100;
        /// It can launch air strikes.
        [Ruling] aircraft: bool = false;
        /// The boxes that a squadron crosses off it.
        [Ruling] air_damage: i32 = 3, in 0..=MOST_BOXES;
        /// Under activation by class, the highest die that moves it.
        [Ruling] moves_on: i32 = 2, in 0..=6;
        /// The same to fire.
        [Ruling] fires_on: i32 = 2, in 0..=6;
    }
}

/// What the article gives of each class, and what else we do. The rest is as declared above.
const STATED: &str = "{
    destroyer = { hull = 15, speed = 5, torpedoes = 2, flak = 3, moves_on = 5, fires_on = 4 },
    cruiser = { hull = 25, speed = 3, flak = 4, moves_on = 3, fires_on = 3 },
    carrier = { hull = 25, aircraft = true, moves_on = 2 },
    battleship = {},
    transport = { hull = 30 } }";
const RULED: &str = "{ carrier = { flak = 4, air_damage = 8 }, battleship = { hull = 35, flak = 4 }, transport = { flak = 1 } }";

/// What each class does to any ship, and the two cells that the article gives.
const GUNS: [(&str, i32); 5] =
    [("destroyer", 3), ("cruiser", 4), ("carrier", 1), ("battleship", 5), ("transport", 0)];
const STATED_GUNS: [[&str; 2]; 2] = [["destroyer", "destroyer"], ["battleship", "destroyer"]];

#[derive(Clone, Debug)]
pub struct Classes(Vec<(String, Class)>);

impl Classes {
    pub fn find(&self, name: &Cursor<'_>) -> Result<&(String, Class), Problem> {
        let position = name.one_of("class of ship", &self.names().collect::<Vec<_>>());
        Ok(&self.0[position.map_err(|problem| {
            problem.note(
                "a study can add a class, like rules.classes.corvette = { hull = 10, speed = 4 }",
            )
        })?])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

fn plain_class(path: &KeyPath) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    Class::describe(path, &mut parameters);
    parameters
}

impl Group for Classes {
    fn read(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        static PLAIN: LazyLock<Node> =
            LazyLock::new(|| defaults(&plain_class(&KeyPath::default())));
        let classes = cursor.entries()?.into_iter().map(|(name, written)| {
            let mut class = PLAIN.clone();
            merge(&mut class, written.node)?;
            let class = Class::read(&Cursor::new(&class, written.path.clone()))?;
            ["hull", "speed"].iter().try_for_each(|key| written.require(key).map(drop))?;
            Ok((name.to_owned(), class))
        });
        classes.collect::<Result<_, _>>().map(Self)
    }

    fn describe(path: &KeyPath, parameters: &mut Vec<Parameter>) {
        let [stated, ruled] = [STATED, RULED].map(Parameter::default_from);
        for class in stated.entries() {
            parameters.extend(plain_class(&path.join(&class.key)).into_iter().map(|plain| {
                let own = |table: &Node| table.get(&class.key)?.get(plain.path.0.last()?).cloned();
                let basis = if own(&stated).is_some() { Basis::Stated } else { Basis::Ruling };
                Parameter {
                    default: own(&stated).or(own(&ruled)).unwrap_or(plain.default.clone()),
                    basis,
                    ..plain
                }
            }));
        }
    }
}

/// By the firer's class, and then the target's.
#[derive(Clone, Debug)]
pub struct Chart(Vec<([String; 2], i32)>);

impl Chart {
    pub fn look_up(&self, pair: [&str; 2]) -> Option<i32> {
        self.0.iter().find(|(own, _)| *own == pair).map(|&(_, boxes)| boxes)
    }

    /// Refuses a row or a column for a class that neither side has.
    pub fn check(chart: &Cursor<'_>, classes: &[&str]) -> Result<(), Problem> {
        for (firer, row) in chart.entries()? {
            let mut names = [(firer, row.clone())].into_iter().chain(row.entries()?);
            if let Some((name, written)) = names.find(|(name, _)| !classes.contains(name)) {
                return Err(written
                    .problem(format!("is for the class `{name}`, which is not in `rules.classes`"))
                    .help(suggest(name, classes)));
            }
        }
        Ok(())
    }
}

impl Group for Chart {
    fn read(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        let mut cells = Vec::new();
        for (firer, row) in cursor.entries()? {
            for (target, boxes) in row.entries()? {
                cells.push(([firer, target].map(str::to_owned), boxes.whole(0..=MOST_BOXES)?));
            }
        }
        Ok(Self(cells))
    }

    fn describe(path: &KeyPath, parameters: &mut Vec<Parameter>) {
        for ((firer, boxes), (target, _)) in
            GUNS.into_iter().flat_map(|firer| GUNS.map(|target| (firer, target)))
        {
            parameters.push(Parameter {
                path: path.join(firer).join(target),
                default: Node::whole(boxes),
                meaning: format!("The boxes that a {firer}'s guns cross off a {target}."),
                allowed: i32::allowed(0..=MOST_BOXES),
                schema: i32::schema(0..=MOST_BOXES),
                basis: if STATED_GUNS.contains(&[firer, target]) {
                    Basis::Stated
                } else {
                    Basis::Ruling
                },
                shared: false,
                tries: Node::list([]),
                moves_of_its_type: std::sync::Arc::new(i32::moves),
            });
        }
    }
}
