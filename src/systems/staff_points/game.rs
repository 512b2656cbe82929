//! One variant, compiled: both sides' rules, the scenario, and what follows from them for each
//! unit.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::StaffPoints;
use super::battle::Battle;
use super::events::VOCABULARY;
use super::melee_odds::MeleeOdds;
use super::players::{General, Lore, Strategy};
use super::rules::{MOST_FIGURES, MOST_LEVEL, Pool, Rules};
use super::sequence::Card;
use super::state::State;
use crate::dice::Dice;
use crate::engine::{
    Account, Game, HandOut, Notes, Observer, Outcome, Outline, Setup, Side, System,
};
use crate::input::{Cursor, Group, Problem};
use crate::open_table::tactics::clear_lead;
use crate::open_table::{Arm, CommonRules, Needs, Outfit, Scenario, Unit, UnitId};
use sandtable_ground::{Length, Slots};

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
}

/// All that is fixed for one side, and open to its player, behind one pointer.
#[derive(Debug)]
pub struct Army {
    pub side: Side,
    pub rules: Rules,
    pub enemy_rules: Rules,
    pub scenario: Arc<Scenario>,
    pub friends: Range<UnitId>,
    pub enemies: Range<UnitId>,
    pub accounts: Range<usize>,
    /// For the units of both sides.
    pub profiles: Slots<Profile>,
    pub lore: Lore,
    melee_odds: OnceLock<MeleeOdds>,
}

impl Army {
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
    pub range: Length,
    pub men_per_figure: i32,
    pub is_gun: bool,
    /// Its extra move is a purchase of its own, as cavalry's is when it has a price of its own.
    pub moves_at_cavalry_price: bool,
    /// The account that pays for it.
    account: u16,
}

#[derive(Clone, Debug)]
pub struct Brigade {
    pub side: Side,
    pub units: Vec<UnitId>,
    pub account: usize,
    /// By the units that it draws for: the mean and the variance of the points that a roll brings.
    pub incomes: Vec<(f64, f64)>,
}

impl Variant {
    pub fn read(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let rules =
            [Rules::read_playable(&setup.rules[0])?, Rules::read_playable(&setup.rules[1])?];
        let needs = Needs {
            system: StaffPoints::NAME,
            rules: rules.each_ref().map(|Rules { table, victory, terrain, generator, .. }| {
                CommonRules { table, victory, terrain, generator }
            }),
            unit_keys: &["figures", "morale"],
            has_first_move: false,
            appearing: &[],
        };
        let outfit = |unit: &Unit, row: &Cursor<'_>| Ok(rules[unit.side].equip(unit, row)?.0);
        let (scenario, rows) = Scenario::read(setup, &needs, outfit, warnings)?;

        let (brigades, accounts) = muster(&scenario, &rules);
        let profile = |(unit, row): (&Unit, &Cursor<'_>)| {
            let account = brigades[unit.brigade].account as u16;
            Ok(Profile { account, ..rules[unit.side].equip(unit, row)?.1 })
        };
        let profiles =
            scenario.units.iter().zip(&rows).map(profile).collect::<Result<Slots<_>, Problem>>()?;
        let mut strategy = |side| Strategy::read(&setup.players[side], side, &scenario, warnings);
        let strategies = [strategy(Side::First)?, strategy(Side::Second)?];
        let scenario = Arc::new(scenario);
        let army = |side: Side| Army {
            side,
            rules: rules[side].clone(),
            enemy_rules: rules[side.enemy()].clone(),
            scenario: Arc::clone(&scenario),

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
            clear_lead: clear_lead(&scenario),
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

    /// A unit's numbers, but for its account.
    fn equip(&self, unit: &Unit, row: &Cursor<'_>) -> Result<(Outfit, Profile), Problem> {
        let Self { infantry, cavalry, artillery, .. } = self;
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
        let figures =
            row.optional("figures", |own| own.whole(1..=MOST_FIGURES))?.unwrap_or(figures);
        let level =
            row.optional("morale", |own| own.whole(0..=MOST_LEVEL))?.unwrap_or(self.morale.level);
        let is_gun = unit.arm == Arm::Artillery;
        let outfit = Outfit {
            stands: if is_gun { 1 } else { figures },
            movement,
            limbered_movement: artillery.limbered_movement,
            range,
            charges: !is_gun || artillery.charges,
            is_gun,
        };
        let moves_at_cavalry_price =
            unit.arm == Arm::Cavalry && self.costs.cavalry_extra_move.is_some();
        Ok((
            outfit,
            Profile {
                figures,
                level,
                range,
                men_per_figure,
                is_gun,
                moves_at_cavalry_price,
                account: 0,
            },
        ))
    }
}

/// Opens an account for each brigade, or for each army.
fn muster(scenario: &Scenario, rules: &[Rules; 2]) -> (Vec<Brigade>, Vec<Account>) {
    let (mut brigades, mut accounts) = (Vec::new(), Vec::<Account>::new());
    for brigade in &scenario.brigades {
        let side = brigade.side;
        match rules[side].supply.pool {
            Pool::Brigade => accounts.push(Account { side, name: brigade.name.clone() }),
            Pool::Army if accounts.last().is_some_and(|account| account.side == side) => {}
            Pool::Army => accounts.push(Account { side, name: ARMY_POOL.to_owned() }),
        }
        let units = brigade.units.clone();
        let income = |units| rules[side].supply.mean_and_variance(units);
        let incomes = (0..=units.len() as i64).map(income).collect();
        brigades.push(Brigade { side, units, account: accounts.len() - 1, incomes });
    }
    (brigades, accounts)
}

impl Profile {
    #[inline(always)]
    pub fn account(&self) -> usize {
        self.account.into()
    }
}

impl Game for Variant {
    type State = State;
    type Player = General;

    fn outline(&self) -> Outline {
        self.scenario.outline(&VOCABULARY, self.accounts.clone())
    }

    fn hand_out(&self, state: &State) -> Option<HandOut> {
        state.board(self).hand_out(false, ["Each figure of a regiment is a stand.".to_owned()])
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

    fn start(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer) {
        Battle { game: self, state, dice, observer }.set_up();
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
