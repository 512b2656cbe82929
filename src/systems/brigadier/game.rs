//! One variant, compiled: both sides' rules, the scenario, and the rosters.

use std::ops::Range;
use std::sync::Arc;

use super::Brigadier;
use super::battle::Battle;
use super::events::VOCABULARY;
use super::players::{General, Strategy};
use super::roster::Roster;
use super::rules::Rules;
use super::state::State;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Game, HandOut, Notes, Observer, Outcome, Outline, Setup, Side, System};
use crate::input::{Cursor, Group, Problem};
use crate::open_table::tactics::clear_lead;
use crate::open_table::{Arm, Brigade, CommonRules, Needs, Outfit, Scenario, Unit};
use sandtable_ground::{Length, Slots};

#[derive(Debug)]
pub struct Variant {
    pub scenario: Arc<Scenario>,
    pub rules: [Rules; 2],
    pub strategies: [Strategy; 2],
    /// One for each unit, and then each side's stock.
    pub rosters: Vec<Roster>,
    pub stocks: [Range<usize>; 2],
    /// How far each unit's fire reaches for a spot on the range die.
    pub reaches: Slots<Length>,
    /// The scale against which the expert weighs a lead in victory points.
    pub clear_lead: f32,
}

impl Rules {
    /// Reads the rules, and checks those that depend on each other.
    pub fn read_playable(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        let rules = Self::read(cursor)?;
        rules.roster.check(&cursor.require("roster")?).map(|()| rules)
    }

    pub fn reach(&self, arm: Arm) -> Length {
        match arm {
            Arm::Infantry => self.infantry.reach,
            Arm::Cavalry => self.cavalry.reach,
            Arm::Artillery => self.artillery.reach,
        }
    }

    fn outfit(&self, arm: Arm) -> Outfit {
        let (is_gun, artillery) = (arm == Arm::Artillery, &self.artillery);
        let canister = if is_gun && artillery.canister_least > 0 {
            artillery.canister_range
        } else {
            Length::ZERO
        };
        Outfit {
            stands: if is_gun { 1 } else { self.stands },
            movement: match arm {
                Arm::Infantry => self.infantry.movement,
                Arm::Cavalry => self.cavalry.movement,
                Arm::Artillery => artillery.movement,
            },
            limbered_movement: artillery.limbered_movement,
            range: (self.reach(arm) * self.fire.range_die).max(canister),
            charges: !is_gun || artillery.charges,
            is_gun,
        }
    }
}

impl Variant {
    pub fn read(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let rules =
            [Rules::read_playable(&setup.rules[0])?, Rules::read_playable(&setup.rules[1])?];
        let needs = Needs {
            extension: None,
            system: Brigadier::NAME,
            rules: rules.each_ref().map(|Rules { table, victory, terrain, generator, .. }| {
                CommonRules { table, victory, terrain, generator }
            }),
            unit_keys: &["roster"],
            has_first_move: true,
            appearing: &[],
        };
        let (scenario, rows) = Scenario::read(
            setup,
            &needs,
            |unit, _| Ok(rules[unit.side].outfit(unit.arm)),
            warnings,
        )?;
        warnings.extend(large_brigades(&scenario, &rules, &rows));

        let roster = |(unit, row): (&Unit, &Cursor<'_>)| {
            let rules = &rules[unit.side].roster;
            row.get("roster")
                .map_or_else(|| Ok(rules.spread(rules.usual)), |own| rules.read_own(&own))
        };
        let mut rosters =
            scenario.units.iter().zip(&rows).map(roster).collect::<Result<Vec<_>, _>>()?;
        let stocks = rules.each_ref().map(|Rules { roster, .. }| {
            rosters.extend(roster.stock.0.iter().map(|&circles| roster.spread(circles)));
            rosters.len() - roster.stock.0.len()..rosters.len()
        });
        let mut strategy = |side| Strategy::read(&setup.players[side], side, &scenario, warnings);
        Ok(Self {
            strategies: [strategy(Side::First)?, strategy(Side::Second)?],
            reaches: scenario.units.iter().map(|unit| rules[unit.side].reach(unit.arm)).collect(),
            clear_lead: clear_lead(&scenario),
            scenario: Arc::new(scenario),
            rules,
            rosters,
            stocks,
        })
    }

    /// For the parameters marked `shared`, which are the same for both sides.
    #[inline]
    pub fn shared_rules(&self) -> &Rules {
        &self.rules[Side::First]
    }
}

fn large_brigades(scenario: &Scenario, rules: &[Rules; 2], rows: &[Cursor<'_>]) -> Vec<Problem> {
    let warning = |brigade: &Brigade| {
        let most = rules[brigade.side].brigadier.regiments;
        let mut regiments = brigade.units.iter().filter(|&&unit| !scenario.outfits[unit].is_gun);
        let problem = rows[*regiments.nth(most as usize)?]
            .problem(format!("gives {} more than {most} regiments", brigade.name));
        Some(problem.help(
            "it is played as written; split the brigade, or raise `rules.brigadier.regiments`",
        ))
    };
    scenario.brigades.iter().filter_map(warning).collect()
}

impl Game for Variant {
    type State = State;
    type Player = General;

    fn outline(&self) -> Outline {
        self.scenario.outline(&VOCABULARY, self.scenario.accounts())
    }

    fn notes(&self) -> Notes {
        super::notes::notes(self)
    }

    fn hand_out(&self, state: &State) -> Option<HandOut> {
        let board = state.board(self);
        let bounties =
            board.bounties(self.rules.each_ref().map(|rules| rules.brigadier.victory_points));
        board.hand_out(true, [format!("A brigadier whose BF reaches 0 {bounties}.")])
    }

    fn new_state(&self) -> State {
        State::new(self)
    }

    fn new_player(&self, side: Side) -> General {
        General::new(View::new(self, &self.new_state(), side), &self.strategies[side])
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
