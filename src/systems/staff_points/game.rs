//! One variant, compiled: both sides' rules, the scenario, and what follows from them for each
//! unit.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::battle::Battle;
use super::events::VOCABULARY;
use super::melee_odds::MeleeOdds;
use super::players::{General, Lore, Strategy};
use super::rules::{MOST_FIGURES, MOST_LEVEL, Pool, Rules};
use super::sequence::Card;
use super::state::State;
use crate::dice::Dice;
use crate::engine::{Account, Game, Notes, Observer, Outcome, Outline, Setup, Side};
use crate::ground::{Ground, Length, Slots};
use crate::input::{Cursor, Group, Problem};
use crate::open_table::{Arm, Scenario, Unit, UnitId};

/// The ledger's name for a pool that a whole side shares.
const ARMY_POOL: &str = "army";

#[derive(Debug)]
pub struct Variant {
    pub scenario: Arc<Scenario>,
    pub armies: [Army; 2],
    pub strategies: [Strategy; 2],
    pub brigades: Vec<Brigade>,
    pub accounts: Vec<Account>,
    /// The sequence deck, unshuffled.
    pub deck: Vec<Card>,
    /// The scale against which the expert weighs a lead in victory points.
    pub clear_lead: f32,
    /// For each unit, whether the scenario says how many figures it has.
    pub gives_its_figures: Vec<bool>,
}

/// All that is fixed for one side, and open to its player, behind one pointer.
#[derive(Debug)]
pub struct Army {
    pub side: Side,
    pub rules: Rules,
    pub enemy_rules: Rules,
    pub scenario: Arc<Scenario>,
    /// The table as it affects this side.
    pub ground: Ground,
    pub friends: Range<UnitId>,
    pub enemies: Range<UnitId>,
    pub accounts: Range<usize>,
    /// For the units of both sides.
    pub profiles: Slots<Profile>,
    pub lore: Lore,
    melee_odds: OnceLock<MeleeOdds>,
}

impl Army {
    /// The victory points for destroying an enemy unit.
    pub fn points_for(&self, enemy: UnitId) -> f32 {
        let profile = &self.profiles[enemy];
        let stands = if profile.is_gun { 1 } else { profile.figures };
        self.rules.victory.stand_value(self.scenario.units[enemy].arm) as f32 * stands as f32
    }

    /// For its own charges. They take longer to work out than all the rest of a variant, so
    /// checking a large sweep leaves them until a player asks.
    pub fn melee_odds(&self) -> &MeleeOdds {
        self.melee_odds.get_or_init(|| MeleeOdds::new(&self.rules.melee, &self.enemy_rules.melee))
    }
}

/// A unit's fixed numbers under the rules in force.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Profile {
    pub figures: i32,
    pub level: i32,
    pub movement: Length,
    pub limbered_movement: Length,
    pub range: Length,
    pub men_per_figure: i32,
    pub charges: bool,
    pub is_gun: bool,
    /// The first turn in which it may move.
    pub wait_until: u16,
    /// Its extra move is a purchase of its own, as cavalry's is when it has a price of its own.
    pub moves_at_cavalry_price: bool,
    /// The account that pays for it.
    account: u16,
}

#[derive(Clone, Debug)]
pub struct Brigade {
    pub side: Side,
    pub name: String,
    pub units: Vec<UnitId>,
    pub account: usize,
}

impl Variant {
    pub fn read(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let rules =
            [Rules::read_playable(&setup.rules[0])?, Rules::read_playable(&setup.rules[1])?];
        let (scenario, rows) = Scenario::read(
            &setup.scenario,
            [&rules[0].terrain, &rules[1].terrain],
            &["figures", "morale"],
        )?;
        for side in Side::BOTH {
            scenario.check_unused_kinds(
                &rules[side].terrain,
                &setup.rules[side].require("terrain")?,
                warnings,
            )?;
        }
        warnings.extend(scenario.doubtful_units(&rows, rules[0].table.frontage));

        let (brigades, accounts) = muster(&scenario, &rules);
        let profile = |(unit, row): (&Unit, &Cursor<'_>)| {
            let brigade = brigades.iter().find(|brigade| brigade.units.contains(&unit.id));
            Profile::read(
                row,
                unit,
                &rules[unit.side],
                brigade.expect("every unit is mustered").account,
            )
        };
        let profiles =
            scenario.units.iter().zip(&rows).map(profile).collect::<Result<Slots<_>, _>>()?;
        let mut strategy = |side| Strategy::read(&setup.players[side], side, &brigades, warnings);
        let strategies = [strategy(Side::First)?, strategy(Side::Second)?];
        let scenario = Arc::new(scenario);
        let army = |side: Side| Army {
            side,
            rules: rules[side].clone(),
            enemy_rules: rules[side.enemy()].clone(),
            scenario: Arc::clone(&scenario),
            ground: scenario.grounds[side].clone(),
            friends: scenario.army(side),
            enemies: scenario.army(side.enemy()),
            accounts: accounts.partition_point(|account| account.side < side)
                ..accounts.partition_point(|account| account.side <= side),
            profiles: profiles.clone(),
            lore: Lore::new(&rules, &scenario, &profiles, side),
            melee_odds: OnceLock::new(),
        };
        let armies = [army(Side::First), army(Side::Second)];
        Ok(Self {
            clear_lead: super::outlook::clear_lead(&armies),
            gives_its_figures: rows.iter().map(|row| row.get("figures").is_some()).collect(),
            armies,
            strategies,
            deck: Card::deck(&rules),
            scenario,
            brigades,
            accounts,
        })
    }

    #[inline(always)]
    pub fn rules(&self, side: Side) -> &Rules {
        &self.armies[side].rules
    }

    #[inline(always)]
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.armies[Side::First].profiles[unit]
    }

    /// For the parameters marked `shared`, which are the same for both sides.
    #[inline]
    pub fn shared_rules(&self) -> &Rules {
        self.rules(Side::First)
    }
}

impl Rules {
    /// Reads the rules, and checks those that depend on each other.
    pub fn read_playable(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        let rules = Self::read(cursor)?;
        rules.melee.check(&cursor.require("melee")?)?;
        Ok(rules)
    }
}

/// Groups the units into brigades, in the order that they first appear, and opens their accounts.
fn muster(scenario: &Scenario, rules: &[Rules; 2]) -> (Vec<Brigade>, Vec<Account>) {
    let (mut brigades, mut accounts) = (Vec::<Brigade>::new(), Vec::<Account>::new());
    for unit in &scenario.units {
        let side = unit.side;
        if let Some(brigade) =
            brigades.iter_mut().find(|brigade| brigade.side == side && brigade.name == unit.brigade)
        {
            brigade.units.push(unit.id);
            continue;
        }
        match rules[side].supply.pool {
            Pool::Brigade => accounts.push(Account { side, name: unit.brigade.clone() }),
            Pool::Army if accounts.last().is_some_and(|account| account.side == side) => {}
            Pool::Army => accounts.push(Account { side, name: ARMY_POOL.to_owned() }),
        }
        brigades.push(Brigade {
            side,
            name: unit.brigade.clone(),
            units: vec![unit.id],
            account: accounts.len() - 1,
        });
    }
    (brigades, accounts)
}

impl Profile {
    #[inline(always)]
    pub fn account(&self) -> usize {
        self.account.into()
    }

    fn read(row: &Cursor<'_>, unit: &Unit, rules: &Rules, account: usize) -> Result<Self, Problem> {
        let Rules { infantry, cavalry, artillery, .. } = rules;
        let (figures, movement, range, men_per_figure) = match unit.arm {
            Arm::Infantry => {
                (infantry.figures, infantry.movement, infantry.range, infantry.men_per_figure)
            }
            Arm::Cavalry => {
                (cavalry.figures, cavalry.movement, cavalry.range, cavalry.men_per_figure)
            }
            Arm::Artillery => {
                (artillery.figures, artillery.movement, artillery.range, artillery.men_per_figure)
            }
        };
        Ok(Self {
            figures: row
                .optional("figures", |figures| figures.whole(1..=MOST_FIGURES))?
                .unwrap_or(figures),
            level: row
                .optional("morale", |level| level.whole(0..=MOST_LEVEL))?
                .unwrap_or(rules.morale.level),
            movement,
            limbered_movement: artillery.limbered_movement,
            range,
            men_per_figure,
            charges: unit.arm != Arm::Artillery || artillery.charges,
            is_gun: unit.arm == Arm::Artillery,
            wait_until: unit.wait_until,
            moves_at_cavalry_price: unit.arm == Arm::Cavalry
                && rules.costs.cavalry_extra_move.is_some(),
            account: account as u16,
        })
    }
}

impl Game for Variant {
    type State = State;
    type Player = General;

    fn outline(&self) -> Outline {
        Outline {
            vocabulary: &VOCABULARY,
            sides: self.scenario.sides.clone(),
            units: Side::BOTH.map(|side| self.scenario.army(side).len()),
            brigades: Side::BOTH.map(|side| {
                let own = self.brigades.iter().filter(|brigade| brigade.side == side);
                own.map(|brigade| brigade.name.clone()).collect()
            }),
            turns: self.scenario.turns.into(),
            accounts: self.accounts.clone(),
        }
    }

    fn notes(&self) -> Notes {
        super::notes::notes(self)
    }

    fn new_state(&self) -> State {
        State::new(self)
    }

    fn new_player(&self, side: Side) -> General {
        General::new(&self.armies[side], &self.strategies[side])
    }

    fn start(&self, state: &mut State, _: &mut impl Dice, observer: &mut impl Observer) {
        state.reset(self);
        super::sequence::announce_set_up(self, state, observer);
    }

    #[inline]
    fn step(
        &self,
        state: &mut State,
        players: &mut [General; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        Battle { game: self, state, dice, observer }.step(players)
    }
}
