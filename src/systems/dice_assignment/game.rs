//! One variant, compiled: both sides' rules, the scenario, and what follows from them.

use std::sync::Arc;

use super::DiceAssignment;
use super::battle::Battle;
use super::events::VOCABULARY;
use super::players::{General, Strategy};
use super::rules::{MOST_STANDS, NOTHING, Rules};
use super::state::State;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Game, HandOut, Notes, Observer, Outcome, Outline, Setup, Side, System};
use crate::input::{Cursor, Group, Problem};
use crate::open_table::tactics::clear_lead;
use crate::open_table::{Arm, CommonRules, Needs, Outfit, Scenario, Unit, UnitId};
use sandtable_ground::Slots;

#[derive(Debug)]
pub struct Variant {
    pub scenario: Arc<Scenario>,
    pub rules: [Rules; 2],
    pub strategies: [Strategy; 2],
    /// The stands that each unit counts in a melee.
    pub strengths: Slots<i32>,
    /// For each side and each face of a d100, the kind of terrain on the card.
    pub cards: [Vec<Option<usize>>; 2],
    /// The scale against which the expert weighs a lead in victory points.
    pub clear_lead: f32,
}

impl Rules {
    pub fn usual_stands(&self, arm: Arm) -> i32 {
        match arm {
            Arm::Infantry => self.infantry.stands,
            Arm::Cavalry => self.cavalry.stands,
            Arm::Artillery => self.artillery.stands,
        }
    }

    pub fn bonus(&self, arm: Arm) -> i32 {
        if arm == Arm::Cavalry { self.cavalry.bonus } else { 0 }
    }

    fn stands(&self, unit: &Unit, row: &Cursor<'_>) -> Result<i32, Problem> {
        Ok(row
            .optional("stands", |stands| stands.whole(1..=MOST_STANDS))?
            .unwrap_or(self.usual_stands(unit.arm)))
    }

    fn outfit(&self, unit: &Unit, row: &Cursor<'_>) -> Result<Outfit, Problem> {
        let (is_gun, artillery) = (unit.arm == Arm::Artillery, &self.artillery);
        let (movement, range) = match unit.arm {
            Arm::Infantry => (self.infantry.movement, self.infantry.range),
            Arm::Cavalry => (self.cavalry.movement, self.cavalry.range),
            Arm::Artillery => (artillery.movement, artillery.range),
        };
        Ok(Outfit {
            stands: if is_gun { 1 } else { self.stands(unit, row)? },
            movement,
            limbered_movement: artillery.limbered_movement,
            range,
            charges: if is_gun { artillery.charges } else { self.melee.charges },
            is_gun,
        })
    }
}

impl Variant {
    pub fn read(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let rules = [Rules::read(&setup.rules[0])?, Rules::read(&setup.rules[1])?];
        let mut appearing = Vec::new();
        for written in &setup.rules {
            let cards = written.require("exploring")?.require("cards")?.list()?;
            appearing.extend(
                cards
                    .iter()
                    .filter_map(|card| card.get("kind"))
                    .filter(|kind| kind.node.plain() != NOTHING),
            );
        }
        let needs = Needs {
            extension: None,
            system: DiceAssignment::NAME,
            rules: rules.each_ref().map(|Rules { table, victory, terrain, generator, .. }| {
                CommonRules { table, victory, terrain, generator }
            }),
            unit_keys: &["stands"],
            has_first_move: true,
            appearing: &appearing,
        };
        let (scenario, rows) = Scenario::read(
            setup,
            &needs,
            |unit, row| rules[unit.side].outfit(unit, row),
            warnings,
        )?;
        let strength = |(unit, row): (&Unit, _)| {
            Ok(rules[unit.side].stands(unit, row)? + rules[unit.side].bonus(unit.arm))
        };
        let cards = rules.each_ref().map(|rules| {
            let kind = |roll| {
                rules
                    .exploring
                    .cards
                    .look_up(roll)
                    .0
                    .as_ref()
                    .and_then(|name| scenario.find_kind(name))
            };
            (1..=100).map(kind).collect()
        });
        let mut strategy = |side| Strategy::read(&setup.players[side], side, &scenario, warnings);
        Ok(Self {
            strategies: [strategy(Side::First)?, strategy(Side::Second)?],
            strengths: scenario
                .units
                .iter()
                .zip(&rows)
                .map(strength)
                .collect::<Result<_, Problem>>()?,
            clear_lead: clear_lead(&scenario),
            scenario: Arc::new(scenario),
            rules,
            cards,
        })
    }

    /// A unit's record sheet, as a replay shows it.
    pub fn entries(&self, unit: UnitId) -> [(&'static str, i32); 1] {
        let Unit { side, arm, .. } = self.scenario.units[unit];
        [("stands", self.strengths[unit] - self.rules[side].bonus(arm))]
    }

    /// For the parameters marked `shared`, which are the same for both sides.
    #[inline]
    pub fn shared_rules(&self) -> &Rules {
        &self.rules[Side::First]
    }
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
        let rules = &self.shared_rules().efficiency;
        let broken = format!(
            "A brigade at 0 EP is lost whole, and its brigadier {} more.",
            state
                .board(self)
                .bounties(self.rules.each_ref().map(|rules| rules.efficiency.victory_points))
        );
        let ties =
            rules.breaks_ties.then(|| "Equal points go to the side with more EP.".to_owned());
        state.board(self).hand_out(true, [broken].into_iter().chain(ties))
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
