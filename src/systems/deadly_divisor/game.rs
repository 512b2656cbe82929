//! One variant, compiled: both sides' rules, the map and the armies.

use super::battle::Battle;
use super::deck::Deck;
use super::events::VOCABULARY;
use super::muster::{Arm, NEEDS, Unit, read_nation, read_units};
use super::players::{General, OddsTables, Strategy};
use super::rules::{Nation, Rules};
use super::state::State;
use crate::dice::Dice;
use crate::engine::{Game, Notes, Observer, Outcome, Outline, Setup, Side};
use crate::grid::{Area, Board};
use crate::input::Problem;
use crate::words::counted;

#[derive(Debug)]
pub struct Variant {
    pub board: Board,
    pub rules: [Rules; 2],
    pub nations: [Nation; 2],
    pub units: Vec<Unit>,
    /// As they start.
    pub decks: [Deck; 2],
    /// The place by which each side can win, and its name.
    pub cities: [Option<(Area, String)>; 2],
    pub strategies: [Strategy; 2],
    pub odds_tables: OddsTables,
}

impl Variant {
    pub fn read(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let rules =
            [Rules::read_playable(&setup.rules[0])?, Rules::read_playable(&setup.rules[1])?];
        let (board, rows) = Board::read(&setup.scenario, &NEEDS)?;
        let nations = [read_nation(&rows.sides[0])?, read_nation(&rows.sides[1])?];
        let units = read_units(&board, &rows, &rules, nations)?;

        let deck = |side: Side| {
            let (rules, army) = (&rules[side], &units[board.army(side)]);
            let regiments = army
                .iter()
                .filter(|unit| unit.arm == Arm::Infantry || rules.artillery.brings_a_card)
                .count();
            let deck = Deck::new(&rules.deck, regiments as i32 + rules.deck.extra);
            if deck.len() > rules.deck.beaten_at {
                return Ok(deck);
            }
            Err(setup
                .scenario
                .require("units")?
                .problem(format!(
                    "gives {} {}, so its deck of {} starts beaten",
                    board.sides[side],
                    counted(regiments, "regiment"),
                    counted(deck.len(), "card")
                ))
                .at(&setup.rules[side].require("deck")?.require("beaten_at")?.node.origin)
                .note(format!(
                    "a side with {} or fewer has lost",
                    counted(rules.deck.beaten_at, "card")
                ))
                .help("give it more regiments, or lower `rules.deck.beaten_at`")
                .clash())
        };
        let city = |side: Side| {
            rows.sides[side]
                .get_unless_none("takes")
                .map(|place| Ok::<_, Problem>((board.map.read_place(&place)?, place.node.plain())))
                .transpose()
        };
        for (id, unit) in units.iter().enumerate() {
            let gap = unit
                .sisters
                .iter()
                .map(|&sister| units[sister].start.distance(unit.start) - 1)
                .min();
            if gap > Some(rules[board.side_of(id)].regiment.brigade_gap) {
                warnings.push(rows.units[id].problem("starts out of touch with the rest of its brigade").help("it is played as written, and may move only towards them; move it, or leave out its `brigade`"));
            }
        }
        Ok(Self {
            decks: [deck(Side::First)?, deck(Side::Second)?],
            cities: [city(Side::First)?, city(Side::Second)?],
            strategies: [Strategy::read(&setup.players[0])?, Strategy::read(&setup.players[1])?],
            odds_tables: OddsTables::new(&units, rules[Side::First].melee.duel()),
            board,
            rules,
            nations,
            units,
        })
    }
}

impl Game for Variant {
    type State = State;
    type Player = General;

    fn outline(&self) -> Outline {
        self.board.outline(&VOCABULARY, "army")
    }

    fn notes(&self) -> Notes {
        super::notes::notes(self)
    }

    fn new_state(&self) -> State {
        State::new(self)
    }

    fn new_player(&self, side: Side) -> General {
        General::new(self, self.strategies[side])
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
