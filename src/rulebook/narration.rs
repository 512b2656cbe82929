//! Turns the engine's events into a replay: words, data, and cues for the map.

use sandtable_engine::{Datum, Event, Fact, Flow, Gait};
use sandtable_ground::Point;
use sandtable_language::{Piece, Saying, Value};
use sandtable_player::{Deviation, Idea};
use serde_json::{Value as Json, json};

use super::Game;
use super::facts::LOSSES;
use super::parameters::node_of;
use crate::engine::{Cue, Entries, LogEntry, Observer, Outcome, Recorder, Side};
use crate::open_table::{Board, Field, Points, TableEvent, result_in_words, spot};
use crate::words::counted;

/// Follows a battle, so as to tell where each side stands.
pub struct Narrator<'a> {
    game: &'a Game,
    board: Board<'a>,
    recorder: Recorder,
    /// For each unit: its place if it is on the table, and each of the rulebook's entries.
    places: Vec<Option<Point>>,
    entries: Vec<Vec<i64>>,
    owners: Vec<Option<Side>>,
    held: Vec<i64>,
    turn: u16,
    cards: i64,
    /// Those of events that have no words, for the next that has.
    cues: Vec<Cue>,
}

impl<'a> Narrator<'a> {
    pub fn new(game: &'a Game, field: &'a Field, recorder: Recorder) -> Self {
        let units = 0..game.scenario.units.len();
        Self {
            game,
            board: Board { scenario: &game.scenario, field },
            recorder,
            places: units
                .clone()
                .map(|unit| field.is_on_table(unit).then(|| field.place(unit)))
                .collect(),
            entries: vec![vec![0; game.book.rules.entries.len()]; units.len()],
            owners: field.objectives().iter().map(|objective| objective.owner).collect(),
            held: vec![0; game.accounts.len()],
            turn: 0,
            cards: 0,
            cues: Vec::new(),
        }
    }

    /// The log, and how much of it comes before the first turn.
    pub fn tell(
        mut self,
        events: &[Event],
        ideas: &[(i64, Idea)],
        outcome: &Outcome,
    ) -> (Vec<LogEntry>, usize) {
        // A battle starts by filling in every record sheet, and setting each account's opening.
        let first_turn = events
            .iter()
            .position(|event| *event == Event::Fact(Fact::TurnBegan))
            .unwrap_or(events.len());
        let (start, turns) = events.split_at(first_turn);
        let (sheets, others) = start.split_at(
            start.iter().take_while(|event| matches!(event, Event::Marked { .. })).count(),
        );
        sheets.iter().for_each(|event| self.event(event));
        self.cues.clear();
        let players =
            self.game.players.each_ref().map(|player| player.each_ref().map(String::as_str));
        let sheets: Vec<_> = (0..self.places.len()).map(|unit| self.sheet(unit)).collect();
        self.board.announce_set_up(players, |unit| &sheets[unit], &mut self.recorder);
        others.iter().for_each(|event| self.event(event));
        (0..self.held.len())
            .for_each(|account| self.balance("opening", account, "starts with", ""));
        let set_up = self.recorder.log.len();

        for event in turns {
            self.event(event);
            let cards = self.cards;
            for (_, idea) in ideas
                .iter()
                .filter(|(when, _)| *when == cards && matches!(event, Event::Card { .. }))
            {
                self.idea(idea);
            }
        }
        let (sides, ending) =
            (&self.game.scenario.sides, &self.game.book.rules.endings[usize::from(outcome.reason)]);
        let (winner, turns, points) = (
            outcome.winner.map_or(crate::engine::DRAW, |side| &sides[side]),
            outcome.turns,
            outcome.points,
        );
        let data = json!({ "event": "result", "winner": winner, "reason": ending.name, "turns": turns, "sides": sides, "points": points });
        self.cues.push(Cue::Result { winner: winner.to_owned() });
        self.log(result_in_words(winner, &ending.in_words, turns, sides, points), data);
        (self.recorder.log, set_up)
    }

    fn log(&mut self, text: String, data: Json) {
        let data = if self.recorder.omits_data { Json::Null } else { data };
        self.recorder.log.push(LogEntry { text, data, cues: std::mem::take(&mut self.cues) });
    }

    fn announce(&mut self, event: TableEvent<'_>) {
        self.recorder.observe(&event);
        let entry = self.recorder.log.last_mut().expect("it was just added");
        entry.cues.splice(..0, self.cues.drain(..));
    }

    /// The cue belongs with what has just been said.
    fn add_to_last(&mut self, cue: Cue) {
        self.recorder.log.last_mut().expect("the set-up comes first").cues.push(cue);
    }

    fn sheet(&self, unit: usize) -> Vec<(&'static str, i32)> {
        let all = self.game.book.rules.entries.iter().zip(&self.entries[unit]);
        all.filter(|(entry, _)| entry.is_on_sheet)
            .map(|(entry, &value)| (entry.name.as_str(), shown(value)))
            .collect()
    }

    fn points_name(&self) -> &'static str {
        self.game.book.rules.points.as_ref().map_or("point", |points| &points.name)
    }

    fn account_of(&self, unit: usize) -> usize {
        let setup = &self.game.program.setup;
        setup.brigades[setup.units[unit].brigade].account
    }

    /// What an account starts or ends with. Nothing is said of nothing.
    fn balance(&mut self, event: &str, account: usize, verb: &str, after: &str) {
        let (holder, points) = (&self.game.accounts[account], self.held[account]);
        let (side, indent) =
            (&self.game.scenario.sides[holder.side], if self.turn == 0 { "  " } else { "    " });
        let text = format!(
            "{indent}{} ({side}) {verb} {}{after}",
            holder.name,
            counted(points, self.points_name())
        );
        self.cues.extend((self.turn == 0).then(|| Cue::Purse {
            side: holder.side.into(),
            holder: holder.name.clone(),
            points,
        }));
        self.log(
            if points == 0 { String::new() } else { text },
            json!({ "event": event, "side": side, "brigade": holder.name, "points": points }),
        );
    }

    fn idea(&mut self, &Idea { unit, deviation }: &Idea) {
        let (scenario, unit) = (&self.game.scenario, &self.game.scenario.units[unit]);
        let idea = match deviation {
            Deviation::SecondBest => format!("{unit} takes its second choice"),
            Deviation::ThirdBest => format!("{unit} takes its third choice"),
            Deviation::OtherOption => {
                format!("{unit} takes another kind of action than its first choice")
            }
        };
        self.announce(TableEvent::Idea { side: scenario.named(unit.side), idea: &idea });
    }

    fn event(&mut self, event: &Event) {
        let (Game { scenario, accounts, .. }, book) = (self.game, &self.game.book.rules);
        match *event {
            Event::Fact(fact) => self.fact(fact),
            Event::Said(saying, ref values) => self.say(&book.sayings[saying], values),
            Event::Card { number, card, side } => {
                let (card, side) = (&book.deck[card].name, side.map(|side| &scenario.sides[side]));
                let whose = side.map(|side| format!("{side}, ")).unwrap_or_default();
                self.cards += 1;
                self.cues.push(Cue::Step);
                self.log(
                    format!("  Card {number}: {whose}{card}"),
                    json!({ "event": "card", "number": number, "side": side, "card": card }),
                );
            }
            Event::Moved { unit, from, to, gait } => {
                self.places[unit] = Some(to);
                let unit = &scenario.units[unit];
                self.announce(match gait {
                    Gait::Arrival => TableEvent::Arrival { unit, at: to },
                    Gait::March => TableEvent::Move { unit, from, to },
                    Gait::Charge(target) => {
                        TableEvent::Charge { unit, target: &scenario.units[target], from, to }
                    }
                    Gait::FallBack => TableEvent::FallBack { unit, from, to },
                });
            }
            Event::Shot { from, to, hits } => {
                self.add_to_last(Cue::Shot { from: spot(from), to: spot(to), hits: shown(hits) })
            }
            Event::Marked { unit, entry, value } => {
                self.entries[unit][entry] = value;
                self.cues.push(Cue::Set {
                    unit,
                    entry: book.entries[entry].name.clone(),
                    to: shown(value),
                });
            }
            Event::Held { account, points } => {
                self.held[account] = points;
                let holder = &accounts[account];
                self.cues.push(Cue::Purse {
                    side: holder.side.into(),
                    holder: holder.name.clone(),
                    points,
                });
            }
            Event::Bought { unit, purchase, points } => {
                let (account, purchase, unit) =
                    (self.account_of(unit), &book.purchases[purchase], &scenario.units[unit]);
                let (brigade, left) = (&accounts[account].name, self.held[account]);
                let data = json!({ "event": "purchase", "unit": unit, "brigade": brigade, "item": purchase.name, "count": 1, "points": points, "left": left });
                self.log(
                    format!(
                        "    {brigade} pays {points} for {} for {unit}; holds {left}",
                        purchase.called
                    ),
                    data,
                );
            }
            Event::Captured { objective, side } => {
                let side = Side::BOTH[side];
                self.owners[objective] = Some(side);
                self.announce(TableEvent::Captured {
                    objective: &scenario.objective_names[objective],
                    side: scenario.named(side),
                });
            }
            Event::TurnEnded => self.announce(TableEvent::TurnEnd { turn: self.turn }),
        }
    }

    fn fact(&mut self, fact: Fact) {
        let Game { scenario, accounts, book, .. } = self.game;
        match fact {
            Fact::TurnBegan => {
                self.turn += 1;
                self.announce(TableEvent::Turn { turn: self.turn });
            }
            Fact::Lost { unit, how } => {
                self.places[usize::from(unit)] = None;
                self.announce(TableEvent::Removed {
                    unit: &scenario.units[usize::from(unit)],
                    how: LOSSES[usize::from(how)],
                });
            }
            Fact::Wanted { unit, purchase, held } => {
                let (brigade, purchase) = (
                    &accounts[self.account_of(unit.into())].name,
                    &book.rules.purchases[usize::from(purchase)],
                );
                let unit = &scenario.units[usize::from(unit)];
                let data = json!({ "event": "unaffordable", "unit": unit, "brigade": brigade, "item": purchase.name, "held": held });
                self.log(
                    format!(
                        "    {unit} goes without {}: {brigade} holds only {held}",
                        purchase.called
                    ),
                    data,
                );
            }
            Fact::Booked { account, flow: Flow::Unspent, .. } => {
                self.balance("unspent", account.into(), "ends with", " unspent")
            }
            Fact::Standing { side, units, idle, score, held } => {
                let side = Side::BOTH[usize::from(side)];
                let owned = self
                    .board
                    .field
                    .objectives()
                    .iter()
                    .zip(&self.owners)
                    .filter(|(_, owner)| **owner == Some(side));
                let objectives =
                    owned.map(|(objective, _)| objective.value).sum::<u32>().min(score);
                let (units, idle, points) =
                    (units.into(), idle.into(), Points { stands: score - objectives, objectives });
                self.announce(TableEvent::Standing {
                    side: scenario.named(side),
                    units,
                    idle,
                    held,
                    currency: self.points_name(),
                    points,
                });
                for unit in scenario.army(side) {
                    if let Some(at) = self.places[unit] {
                        self.announce(TableEvent::Sheet {
                            unit: &scenario.units[unit],
                            at,
                            sheet: Entries(&self.sheet(unit)),
                        });
                    }
                }
            }
            _ => {}
        }
    }

    fn say(&mut self, saying: &Saying, values: &[Datum]) {
        let is_said = |condition: &Option<usize>| {
            condition.is_none_or(|own| values[own] == Datum::Plain(Value::Switch(true)))
        };
        let pieces = saying
            .clauses
            .iter()
            .filter(|(condition, _)| is_said(condition))
            .flat_map(|(_, pieces)| pieces);
        let words: String = pieces
            .map(|piece| match piece {
                Piece::Text(text) => text.clone(),
                Piece::Value(value, style) => self.in_words(&values[*value], style.as_deref()),
            })
            .collect();
        let fields =
            saying.fields.iter().map(|(name, value)| (name.clone(), self.as_data(&values[*value])));
        let data = [("event".to_owned(), json!(saying.event))].into_iter().chain(fields).collect();
        self.cues.extend(saying.is_heading.then_some(Cue::Step));
        let indent = if saying.is_heading { "  " } else { "    " };
        self.log(
            if words.is_empty() { words } else { format!("{indent}{words}") },
            Json::Object(data),
        );
    }

    fn in_words(&self, datum: &Datum, style: Option<&str>) -> String {
        let scenario = &self.game.scenario;
        match (datum, style) {
            (Datum::Plain(Value::Number(number)), Some("+")) => {
                match number.to_string().strip_prefix('-') {
                    Some(size) => format!("- {size}"),
                    None => format!("+ {number}"),
                }
            }
            (Datum::Plain(Value::Number(number)), Some("inch")) => format!("{number}\""),
            (Datum::Plain(Value::Number(number)), Some(noun))
                if number.places() == 0 && number.digits() >= 0 =>
            {
                counted(number, noun)
            }
            (Datum::Plain(Value::Number(number)), Some(noun)) => format!("{number} {noun}s"),
            (Datum::Plain(Value::Cards(cards)), style) => {
                let between = match style {
                    Some("+") => " + ",
                    Some(",") => ", ",
                    _ => " ",
                };
                cards.iter().map(u8::to_string).collect::<Vec<_>>().join(between)
            }
            (Datum::Plain(Value::Switch(switch)), _) => {
                if *switch { "yes" } else { "no" }.to_owned()
            }
            (Datum::Unit(unit), _) => scenario.units[*unit].to_string(),
            (Datum::Place(place), _) => place.to_string(),
            _ => match self.as_data(datum) {
                Json::String(text) => text,
                other => other.to_string(),
            },
        }
    }

    fn as_data(&self, datum: &Datum) -> Json {
        let scenario = &self.game.scenario;
        match *datum {
            Datum::Plain(Value::Side(side)) => json!(scenario.sides[side]),
            Datum::Plain(ref value) => json!(node_of(value)),
            Datum::Unit(unit) => json!(scenario.units[unit]),
            Datum::Brigade(brigade) => json!(scenario.brigades[brigade].name),
            Datum::Objective(objective) => json!(scenario.objective_names[objective]),
            Datum::Place(place) => json!(place),
        }
    }
}

/// A map's cues hold 32 bits.
fn shown(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
