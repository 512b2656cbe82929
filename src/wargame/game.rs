//! Plays a [`Wargame`] for the engine: its turns, its players and its ending.

use super::events::{Ending, Event, Words};
use super::rule::Values;
use super::{Setup, Side, Table, Wargame};
use crate::dice::{Dice, Roll, Stream};
use crate::engine::{
    self, Account, Axis, Currency, DRAW, Encounter, Game, Imagination, Knobs, Named, Notes,
    Observer, Outcome, Outline, Player, Side as Seat, Vocabulary, knobs, read_side_names,
};
use crate::input::{Cursor, Group, Problem, Setting, choices};

const MOST_TURNS: u16 = 1000;
/// A turn that goes on longer is taken to be one that never ends.
const MOST_ORDERS_A_TURN: u32 = 100_000;

choices! {
    pub enum Style {
        /// Gives the order that the game says a club player would.
        Regular = "regular",
        /// As regular, but first it plays the battle out many times after each other order.
        Expert = "expert",
        /// Picks among the legal orders by chance.
        Random = "random",
    }
}

knobs! {
    pub struct Doctrine for side {
        /// Imagined battles for each order that it might give. More play better, and slower.
        [&["expert"]] rollouts: i32 = 200, in 1..=10_000, step 0;
    }
}

pub struct Variant<W> {
    opening: W,
    sides: [String; 2],
    turns: u16,
    players: [(Style, Doctrine); 2],
}

#[derive(Clone)]
pub struct State<W> {
    battle: W,
    turn: u16,
    /// Those given in this turn; none between turns.
    orders: Option<u32>,
    held: [u64; 2],
}

pub struct General<W: Wargame> {
    style: Style,
    dice: Stream,
    idea: Option<W::Order>,
}

/// Its sides and its turns.
pub fn read_scenario(scenario: &Cursor<'_>) -> Result<([String; 2], u16), Problem> {
    scenario.only(&["title", "turns", "sides"])?;
    let sides = read_side_names(scenario)?;
    scenario.list_at("sides")?.iter().try_for_each(|side| side.only(&["name"]))?;
    Ok((sides, scenario.require("turns")?.whole(1..=MOST_TURNS)?))
}

impl<W: Wargame> Variant<W> {
    const VOCABULARY: Vocabulary = Vocabulary {
        ledger: Some("command_points.csv"),
        currency: Currency { one: "point", many: "points" },
        received: Some("received"),
        forfeited: None,
        unspent: Some("unspent"),
        has_supply: false,
        journal: None,
        purchases: W::PURCHASES,
        gains: W::PURCHASES,
        reasons: Ending::NAMES,
        counts: &[],
        highlights: &[],
        axes: &[Axis::Turn],
    };

    pub fn read(setup: &engine::Setup<'_>) -> Result<Self, Problem> {
        let (sides, turns) = read_scenario(&setup.scenario)?;
        let values = [Values::<W>::read(&setup.rules[0])?.0, Values::<W>::read(&setup.rules[1])?.0];
        let player = |written: &Cursor<'_>| {
            Ok((Style::read(&written.require("tactics")?, ())?, Doctrine::read(&[written])?))
        };
        Ok(Self {
            opening: W::set_up(&Setup { rules: W::RULES, values, turns }),
            players: [player(&setup.players[0])?, player(&setup.players[1])?],
            sides,
            turns,
        })
    }

    fn named(&self, side: Side) -> Named<'_> {
        Named { side: side.seat(), name: &self.sides[side] }
    }

    fn fielded(&self) -> [usize; 2] {
        Side::BOTH.map(|side| self.opening.units(side))
    }

    /// Has the game's own rules act on the battle.
    fn at_the_table(
        &self,
        state: &mut State<W>,
        mut umpire: (&mut impl Dice, &mut impl Observer),
        act: impl FnOnce(&mut W, &mut Table<'_>),
    ) {
        let mut table = Table {
            umpire: &mut umpire,
            sides: &self.sides,
            fielded: self.fielded(),
            purchases: W::PURCHASES,
            held: &mut state.held,
        };
        act(&mut state.battle, &mut table);
    }

    fn end_turn(&self, state: &mut State<W>, observer: &mut impl Observer) -> Option<Outcome> {
        state.orders = None;
        let State { battle, turn, held, .. } = &*state;
        let units = Side::BOTH.map(|side| battle.units(side));
        let points = Side::BOTH.map(|side| battle.points(side));
        observer.observe(&Event::TurnEnd { turn: *turn });
        for side in Side::BOTH {
            let (units, idle) = (units[side], battle.idle(side));
            assert!(units <= self.opening.units(side), "{} has gained units", self.sides[side]);
            assert!(idle <= units, "{} has more idle units than units", self.sides[side]);
            let (held, points) = (held[side], points[side]);
            observer.observe(&Event::Standing {
                side: self.named(side),
                units,
                idle,
                held,
                points,
            });
        }
        let (winner, reason) = match (units, Seat::with_more(points)) {
            ([0, 0], leader) => (leader, Ending::NoneLeft),
            ([0, _] | [_, 0], _) => (Seat::with_more(units), Ending::Strategic),
            _ if *turn < self.turns => return None,
            (_, None) => (None, Ending::EqualPoints),
            (_, leader) => (leader, Ending::Tactical),
        };
        for side in Side::BOTH.into_iter().filter(|&side| held[side] > 0) {
            observer.observe(&Event::Unspent { side: self.named(side), points: held[side] });
        }
        let (sides, turns) = (&self.sides, *turn);
        let name = winner.map_or(DRAW, |seat| &sides[seat]);
        observer.observe(&Event::Result { winner: name, reason, turns, sides, points });
        Some(Outcome { winner, reason: reason as u8, turns, points, kind: 0 })
    }
}

impl<W: Wargame> State<W> {
    fn mover(&self) -> Option<Side> {
        let is_on = Side::BOTH.iter().all(|&side| self.battle.units(side) > 0);
        self.orders.filter(|_| is_on).and_then(|_| self.battle.mover())
    }
}

impl<W: Wargame> General<W> {
    fn new(style: Style) -> Self {
        Self { style, dice: Stream::from_seed(0), idea: None }
    }

    fn choose(&mut self, battle: &W, side: Side) -> W::Order {
        if self.style == Style::Random {
            return self.dice.pick(battle.orders(side)).expect("a mover has at least one order");
        }
        let order = self.idea.take().unwrap_or_else(|| battle.regular(side));
        assert!(battle.orders(side).any(|own| own == order), "`{order}` is not among the orders");
        order
    }
}

impl<W: Wargame> Player for General<W> {
    type Idea = W::Order;

    fn prepare(&mut self, dice: Stream) {
        (self.dice, self.idea) = (dice, None);
    }

    fn brief(&mut self, ideas: impl IntoIterator<Item = W::Order>) {
        self.idea = ideas.into_iter().next();
    }
}

impl<W: Wargame> Game for Variant<W> {
    type State = State<W>;
    type Player = General<W>;

    fn outline(&self) -> Outline {
        Outline {
            uses: Default::default(),
            vocabulary: &Self::VOCABULARY,
            sides: self.sides.clone(),
            units: self.fielded(),
            brigades: Default::default(),
            turns: self.turns.into(),
            accounts: Seat::BOTH.map(|side| Account { side, name: "army".to_owned() }).into(),
            kinds: Encounter::FIXED,
        }
    }

    fn notes(&self) -> Notes {
        Notes::with_turns_as_a_ruling()
    }

    fn new_state(&self) -> State<W> {
        State { battle: self.opening.clone(), turn: 0, orders: None, held: [0; 2] }
    }

    fn new_player(&self, side: Seat) -> General<W> {
        General::new(self.players[side].0)
    }

    fn start(&self, state: &mut State<W>, _: &mut impl Dice, observer: &mut impl Observer) {
        *state = self.new_state();
        for side in Side::BOTH {
            let (tactics, units) = (self.players[side].0.name(), self.opening.units(side));
            observer.observe(&Event::Army { side: self.named(side), tactics, units });
        }
    }

    fn step(
        &self,
        state: &mut State<W>,
        players: &mut [General<W>; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        let Some(orders) = state.orders else {
            (state.turn, state.orders) = (state.turn + 1, Some(0));
            observer.observe(&Event::Turn { turn: state.turn });
            self.at_the_table(state, (dice, observer), W::begin_turn);
            return None;
        };
        let Some(side) = state.mover() else { return self.end_turn(state, observer) };
        assert!(orders < MOST_ORDERS_A_TURN, "turn {} of {} never ends", state.turn, W::NAME);
        state.orders = Some(orders + 1);
        let is_an_idea = players[side].idea.is_some();
        let order = players[side].choose(&state.battle, side);
        observer.observe(&Event::Order {
            side: self.named(side),
            order: Words(&order),
            is_an_idea,
        });
        self.at_the_table(state, (dice, observer), |battle, table| {
            battle.carry_out(side, order, table)
        });
        None
    }
}

/// Nothing is known of what makes a position good, so every rollout is played to its end.
impl<W: Wargame> Imagination for Variant<W> {
    const SIFTS_IDEAS: bool = false;

    fn rollouts(&self, side: Seat) -> usize {
        let (style, doctrine) = self.players[side];
        if style == Style::Expert { doctrine.rollouts as usize } else { 0 }
    }

    fn horizon(&self) -> usize {
        usize::MAX
    }

    fn chooser(&self, state: &State<W>) -> Option<Seat> {
        state.mover().map(Side::seat)
    }

    fn imagine(&self, state: &State<W>, _: Seat, _: &mut impl Roll, world: &mut State<W>) {
        world.clone_from(state);
    }

    fn ideas(&self, world: &State<W>, side: Seat, mut offer: impl FnMut(usize, W::Order)) {
        let (battle, side) = (&world.battle, Side::of(side));
        let usual = battle.regular(side);
        battle.orders(side).filter(|&order| order != usual).for_each(|order| offer(0, order));
    }

    fn usual_player(&self, _: Seat) -> General<W> {
        General::new(Style::Regular)
    }

    fn worth(&self, outcome: &Outcome, side: Seat) -> f32 {
        outcome.sign(side)
    }

    fn evaluate(&self, _: &State<W>, _: Seat) -> f32 {
        0.0
    }
}
