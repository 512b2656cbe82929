//! The mixed armies that `price` fields on a study's table, in place of the study's own.

use serde::{Deserialize, Serialize};

use super::{ResolvedVariant, Study};
use crate::dice::{Roll, Stream};
use crate::game::{BOTH, PriceList, Side};
use crate::input::{KeyPath, Node, Problem, look_up};
use crate::lists::distinct;

/// The variant in which the players practise. In a folder of prices, its battles are the matchups'.
pub const MIXED_ARMIES: &str = "mixed armies";

/// Units a side, in a round of practice.
const MOST_DEALT: usize = 8;

/// Two armies, which fight from one seat and then from the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Matchup {
    /// Each unit's position in the price list's troops, along the line.
    pub armies: [Vec<usize>; 2],
    /// The table has no terrain.
    pub is_bare: bool,
}

/// Like "0 0 3 v 1 2 bare", since a manifest holds thousands.
impl From<Matchup> for String {
    fn from(Matchup { armies, is_bare }: Matchup) -> Self {
        let armies = armies.map(|army| Vec::from_iter(army.iter().map(usize::to_string)).join(" "));
        armies.join(" v ") + if is_bare { " bare" } else { "" }
    }
}

impl TryFrom<String> for Matchup {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let army =
            |units: &str| units.split(' ').map(|unit| unit.parse().ok()).collect::<Option<_>>();
        let (armies, is_bare) =
            text.strip_suffix(" bare").map_or((&*text, false), |own| (own, true));
        let armies =
            armies.split_once(" v ").and_then(|(one, other)| Some([army(one)?, army(other)?]));
        armies.map(|armies| Self { armies, is_bare }).ok_or(format!("`{text}` is not two armies"))
    }
}

impl Matchup {
    /// From each seat. Armies differ far more than their dice do, so many short matchups say most.
    pub const BATTLES: u64 = 32;

    /// The first battle of the matchup with this number, in which its first army is in a `seat`.
    pub fn first_battle(number: usize, seat: Side) -> u64 {
        (2 * number as u64 + seat as u64) * Self::BATTLES + 1
    }
}

impl ResolvedVariant {
    pub fn has_terrain(&self) -> bool {
        look_up(&self.tree, &terrain()).is_some_and(|own| !own.items().is_empty())
    }

    /// Mixed armies, dealt afresh. Half of their units are alike, so that few deals are hopeless for a side.
    pub fn dealt_again(&self, seed: u64) -> Self {
        let (game, mut dice) = (self.game(), Stream::from_seed(seed));
        let (list, units) = (game.price_list(), game.outline().units[0].min(MOST_DEALT));
        let mut troop = || dice.index(list.troops.len());
        let pairs =
            (0..units).map(|unit| if unit % 2 == 0 { [troop(); 2] } else { [troop(), troop()] });
        let armies: (Vec<_>, Vec<_>) = pairs.map(<(_, _)>::from).unzip();
        let matchup = Matchup { armies: armies.into(), is_bare: false };
        self.fielding(&list, &matchup, Side::First).unwrap_or_else(|_| self.clone())
    }

    /// With the first army of a matchup in a `seat`. Each side keeps its brigades, and deploys by its
    /// own edge.
    pub fn fielding(
        &self,
        list: &PriceList,
        matchup: &Matchup,
        seat: Side,
    ) -> Result<Self, Problem> {
        let (path, mut rows) = (KeyPath::of(["scenario", "units"]), Vec::new());
        let written = look_up(&self.tree, &path).map_or(&[][..], Node::items);
        for (side, army) in [seat, seat.enemy()].into_iter().zip(&matchup.armies) {
            let name = &self.sides[side];
            let is_its_own = |row: &&Node| {
                row.get("side").is_some_and(|own| [name, BOTH].contains(&own.plain().as_str()))
            };
            let brigades =
                distinct(written.iter().filter(is_its_own).filter_map(|row| row.get("brigade")));
            for (position, &troop) in army.iter().enumerate() {
                let troop = &list
                    .troops
                    .get(troop)
                    .ok_or_else(|| Problem::new("an army has a troop that the rules lack"))?
                    .name;
                let called = format!("{name} {} {}", troop.replace('_', " "), position + 1);
                let cells = [("side", name), ("name", &called), (list.troop_key, troop)]
                    .map(|(key, cell)| (key, Node::text(cell)));
                let brigade = brigades.get(position * brigades.len() / army.len());
                rows.push(Node::table(
                    cells.into_iter().chain(brigade.map(|&own| ("brigade", own.clone()))),
                ));
            }
        }
        let bare = matchup.is_bare.then(|| (terrain(), Node::list([])));
        let edits = [(path, Node::list(rows))].into_iter().chain(bare);
        Ok(Self { name: MIXED_ARMIES.to_owned(), is_mixed: true, ..self.edited(edits.collect())? })
    }
}

fn terrain() -> KeyPath {
    KeyPath::of(["scenario", "terrain"])
}

impl Study {
    /// If a variant's battles are those of matchups: the number of the one that has a `battle`, and
    /// the game that was played in it.
    pub fn matchup_at(
        &self,
        variant: usize,
        battle: u64,
    ) -> Result<Option<(usize, ResolvedVariant)>, Problem> {
        if self.matchups.is_empty() || self.variants[variant].name != MIXED_ARMIES {
            return Ok(None);
        }
        let half = ((battle - 1) / Matchup::BATTLES) as usize;
        let matchup = self.matchups.get(half / 2).ok_or_else(|| {
            let last = Matchup::first_battle(self.matchups.len(), Side::First) - 1;
            Problem::new(format!("the mixed armies fought no battle {battle}"))
                .help(format!("choose one from 1 to {last}"))
        })?;
        let resolved = self.resolved(0).fielding(
            &self.compile(0).price_list(),
            matchup,
            Side::BOTH[half % 2],
        )?;
        Ok(Some((half / 2, resolved)))
    }
}
