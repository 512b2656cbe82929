//! Turns the engine's events into a replay: words, data, and cues for the map.

mod places;
mod sayings;
mod set_up;

use sandtable_engine::{Datum, Event, Fact, Flow, Gait, Layout};
use sandtable_ground::Point;
use sandtable_language::{Ground, Type, UseKind};
use sandtable_player::{Deviation, Idea};
use serde_json::{Value as Json, json};

pub use self::sayings::value_in_words;
pub use self::set_up::bearing;
use super::Game;
use super::facts::LOSSES;
use crate::game::{Cue, Entries, LogEntry, Observer, Outcome, Recorder, Side};
use crate::input::Origin;
use crate::scenario::{Board, Field, Points, TableEvent, result_in_words};
use crate::words::{counted, when};

/// The event of a saying that tells how a battle is won, for a rolled scenario.
pub const TERMS: &str = "terms";

pub struct Narration {
    pub log: Vec<LogEntry>,
    /// How much of the log comes before the first turn.
    pub set_up: usize,
    pub remarks: Vec<Remark>,
}

/// What the rules say of the scenario, and not of the battle: terms, a refusal or a warning.
pub struct Remark {
    pub event: &'static str,
    pub text: String,
    /// Of the first unit, brigade or side that it names; and for a side, of its army too.
    pub origins: [Option<Origin>; 2],
}

/// Follows a battle, so as to tell where each side stands.
pub struct Narrator<'a> {
    game: &'a Game,
    board: Board<'a>,
    layout: &'a Layout,
    recorder: Recorder,
    /// For each unit: its place if it is on the table, and each of the rulebook's entries.
    places: Vec<Option<Point>>,
    entries: Vec<Vec<i64>>,
    owners: Vec<Option<Side>>,
    held: Vec<i64>,
    turn: u16,
    remarks: Vec<Remark>,
    /// Each entry of a brigade that has been given a place, with its brigade and that place.
    markers: Vec<((usize, usize), Point)>,
    pieces: usize,
    /// Those of events that have no words, for the next that has.
    cues: Vec<Cue>,
    /// The dice, each with its faces, and the uses that have yet to be told.
    rolled: Vec<(u32, Vec<u32>)>,
    used: Vec<(usize, Option<Datum>)>,
    is_set_up: bool,
    /// For some moments, the share of battles that each side goes on to win.
    pub chances: Vec<(u32, [f64; 2])>,
}

impl<'a> Narrator<'a> {
    pub fn new(
        game: &'a Game,
        (field, layout): (&'a Field, &'a Layout),
        recorder: Recorder,
    ) -> Self {
        let units = 0..game.scenario.units.len();
        Self {
            game,
            board: Board { scenario: &game.scenario, field },
            layout,
            rolled: Vec::new(),
            used: Vec::new(),
            is_set_up: false,
            chances: Vec::new(),
            recorder,
            places: field
                .layout
                .postings
                .iter()
                .map(|own| (own.takes_part && !own.is_late()).then_some(own.start))
                .collect(),
            entries: vec![vec![0; game.rules.entries.len()]; units.len()],
            owners: field.objectives().iter().map(|objective| objective.owner).collect(),
            held: vec![0; game.accounts.len()],
            turn: 0,
            remarks: Vec::new(),
            markers: Vec::new(),
            pieces: field.layout.terrain.len(),
            cues: Vec::new(),
        }
    }

    pub fn tell(mut self, events: &[Event], ideas: &[(u32, Idea)], outcome: &Outcome) -> Narration {
        // A battle starts by filling in every record sheet, and setting each account's opening.
        let first_turn = events
            .iter()
            .position(|event| *event == Event::Fact(Fact::TurnBegan))
            .unwrap_or(events.len());
        let (start, turns) = events.split_at(first_turn);
        let entries = &self.game.rules.entries;
        let is_of_a_sheet = |event: &&Event| matches!(event, Event::Marked { entry, .. } if entries[*entry].owner == Type::Unit);
        let (sheets, others): (Vec<_>, Vec<_>) = start.iter().partition(is_of_a_sheet);
        sheets.iter().for_each(|event| self.event(event));
        self.cues.clear();
        self.set_up();
        self.is_set_up = true;
        others.iter().for_each(|event| self.event(event));
        for account in (0..self.held.len()).filter(|_| self.keeps_points()).collect::<Vec<_>>() {
            self.balance("opening", account, "starts with", "");
        }
        let set_up = self.recorder.log.len();

        for event in turns {
            self.event(event);
            let own = ideas.iter().filter(|(moment, _)| *event == Event::Began(*moment));
            own.for_each(|(_, idea)| self.idea(idea));
        }
        let (sides, ending) =
            (&self.game.scenario.sides, &self.game.rules.endings[usize::from(outcome.reason)]);
        let (winner, turns, points) = (
            outcome.winner.map_or(crate::game::DRAW, |side| &sides[side]),
            outcome.turns,
            outcome.points,
        );
        let data = json!({ "event": "result", "winner": winner, "reason": ending.name, "turns": turns, "sides": sides, "points": points });
        self.tell_untold();
        self.cues.push(Cue::Result { winner: winner.to_owned() });
        let points = self.has_scores().then_some(points);
        self.log(result_in_words(winner, &ending.in_words, turns, sides, points), data);
        Narration { log: self.recorder.log, set_up, remarks: self.remarks }
    }

    /// Whether victory points are any part of the game.
    fn has_scores(&self) -> bool {
        self.game.rules.has.score || !self.layout.objectives.is_empty()
    }

    fn log(&mut self, text: String, data: Json) {
        self.tell_untold();
        let data = if self.recorder.omits_data { Json::Null } else { data };
        self.recorder.log.push(LogEntry { text, data, cues: std::mem::take(&mut self.cues) });
    }

    fn announce(&mut self, event: TableEvent<'_>) {
        self.tell_untold();
        self.recorder.observe(&event);
        let entry = self.recorder.log.last_mut().expect("it was just added");
        entry.cues.splice(..0, self.cues.drain(..));
    }

    /// The cue belongs with what has just been said.
    fn add_to_last(&mut self, cue: Cue) {
        self.last().cues.push(cue);
    }

    fn last(&mut self) -> &mut LogEntry {
        self.recorder.log.last_mut().expect("the set-up comes first")
    }

    fn sheet(&self, unit: usize) -> Vec<(&'static str, i32)> {
        let all = self.game.rules.entries.iter().zip(&self.entries[unit]);
        all.filter(|(own, _)| {
            own.is_on_sheet
                && own.words.is_empty()
                && own.owner == Type::Unit
                && own.ty != Type::Place
        })
        .map(|(entry, &value)| (entry.name.as_str(), shown(value)))
        .collect()
    }

    /// The entries of a sheet that are `yes` or `no`.
    fn switches(&self) -> Vec<&'static str> {
        let entries = self.game.rules.entries.iter();
        let own = entries.filter(|own| (own.owner, own.ty) == (Type::Unit, Type::Switch));
        own.map(|own| own.name.as_str()).collect()
    }

    /// Whether points last from one turn to the next.
    fn keeps_points(&self) -> bool {
        self.game.book.vocabulary.unspent.is_some()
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
            self.game.book.points.counted(points)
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
        // What stopped a move, or let it be made, is told on its line.
        let is_a_move = matches!(event, Event::Moved { from, to, .. } if from != to);
        let uses =
            if is_a_move && self.rolled.is_empty() { self.take_uses() } else { String::new() };
        self.narrate(event);
        if !uses.is_empty() {
            self.last().text += &format!(" [{uses}]");
        }
    }

    fn narrate(&mut self, event: &Event) {
        let (Game { scenario, accounts, .. }, book) = (self.game, self.game.rules);
        match *event {
            Event::Fact(fact) => self.fact(fact),
            Event::Said(saying, ref values) => self.say(&book.sayings[saying], values),
            Event::Card { number, card, side } => {
                let (card, side) = (&book.deck[card].name, side.map(|side| &scenario.sides[side]));
                let whose = side.map(|side| format!("{side}, ")).unwrap_or_default();
                self.cues.push(Cue::Step);
                self.log(
                    format!("  Card {number}: {whose}{card}"),
                    json!({ "event": "card", "number": number, "side": side, "card": card }),
                );
            }
            Event::Moved { from, to, gait: Gait::March, .. } if from == to => {}
            Event::Moved { unit, from, to, gait }
                if book.ground != Ground::Inches || self.turn == 0 =>
            {
                self.places[unit] = Some(to);
                self.step(unit, [from, to], gait);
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
            Event::Shot { from, to, hits } => self.add_to_last(Cue::Shot {
                from: self.game.scenario.spot(from),
                to: self.game.scenario.spot(to),
                hits: shown(hits),
            }),
            Event::Marked { owner, entry, value } if book.entries[entry].owner == Type::Unit => {
                self.mark(owner, entry, value)
            }
            Event::Marked { owner, entry, value } => {
                let (side, holder) = match &book.entries[entry] {
                    own if own.owner == Type::Side => (owner, own.name.clone()),
                    _ => (
                        scenario.brigades[owner].side.into(),
                        scenario.brigades[owner].name.clone(),
                    ),
                };
                self.cues.push(Cue::Purse { side, holder, points: value });
            }
            Event::Placed { owner, entry, at } => self.move_marker((entry, owner), at),
            Event::Laid { kind, area } => self.lay(kind, area),
            Event::Put { objective, at } => self.put(objective, at),
            Event::Reserved(unit) => self.reserve(unit),
            Event::Began(moment) => {
                if let Some(&(_, wins)) = self.chances.iter().find(|own| own.0 == moment) {
                    self.add_to_last(Cue::Chances { wins });
                }
            }
            Event::Turned { unit, facing } => {
                self.cues.push(Cue::Face { unit, facing });
                let unit = &scenario.units[unit];
                let data = json!({ "event": "turned", "unit": unit, "facing": facing });
                self.log(format!("    {unit} turns to face {}", set_up::bearing(facing)), data);
            }
            Event::Rolled { faces, ref rolls } => self.rolled.push((faces, rolls.clone())),
            Event::Used(own, _) if book.uses[own].kind == UseKind::Rule => {
                let used = std::mem::take(&mut self.used);
                self.tell_untold();
                self.used = used;
            }
            Event::Used(own, ref amount) => self.used.push((own, amount.clone())),
            Event::Initiative { side, rolls } => {
                let (side, rolls) = (
                    scenario.named(Side::BOTH[side]),
                    rolls.map(|own| own.map(|roll| roll as i32)),
                );
                self.announce(TableEvent::FirstMove { side, rolls });
            }
            Event::Awaited { unit, roll } => {
                let (needs, unit) =
                    (self.game.program.setup.units[unit].arrives_on, &scenario.units[unit]);
                let data =
                    json!({ "event": "awaited", "unit": unit, "roll": roll, "needs": needs });
                self.log(
                    format!("  {unit} needs {needs} to arrive, and its brigade rolls d6 {roll}"),
                    data,
                );
            }
            Event::Held { account, points } => {
                self.held[account] = points;
                let (side, holder) =
                    (accounts[account].side.into(), accounts[account].name.clone());
                self.cues.extend(self.keeps_points().then_some(Cue::Purse {
                    side,
                    holder,
                    points,
                }));
            }
            Event::Bought { unit, is_for_it, purchase, points } => {
                let (account, purchase, unit) =
                    (self.account_of(unit), &book.purchases[purchase], &scenario.units[unit]);
                let (brigade, left) = (&accounts[account].name, self.held[account]);
                let whom = when(is_for_it, format_args!(" for {unit}"));
                let data = json!({ "event": "purchase", "unit": is_for_it.then_some(unit), "brigade": brigade, "item": purchase.name, "count": 1, "points": points, "left": left });
                // One that is called nothing is left to the rulebook's own words.
                let text = format!(
                    "    {brigade} pays {points} for {}{whom}; holds {left}",
                    purchase.called
                );
                self.log(when(!purchase.called.is_empty(), text), data);
            }
            Event::Captured { objective, side } => {
                self.owners[objective] = side.map(|own| Side::BOTH[own]);
                let (owner, objective) =
                    (self.owners[objective], &scenario.objective_names[objective]);
                match owner {
                    Some(side) => self
                        .announce(TableEvent::Captured { objective, side: scenario.named(side) }),
                    None => {
                        self.cues.push(Cue::Release { objective: objective.clone() });
                        self.log(
                            format!("    {objective} becomes neutral"),
                            json!({ "event": "neutral", "objective": objective }),
                        );
                    }
                }
            }
            Event::TurnEnded => self.announce(TableEvent::TurnEnd { turn: self.turn }),
        }
    }

    /// A change of state is always told. A number is left to the rulebook's own words, if it has any.
    fn mark(&mut self, unit: usize, entry: usize, value: i64) {
        let (own, before) = (
            &self.game.rules.entries[entry],
            std::mem::replace(&mut self.entries[unit][entry], value),
        );
        let state = usize::try_from(value).ok().and_then(|position| own.words.get(position));
        if state.is_none() {
            self.cues.push(Cue::Set { unit, entry: own.name.clone(), to: shown(value) });
        }
        if self.is_set_up
            && before != value
            && (state.is_some() || self.game.rules.sayings.is_empty())
        {
            let (unit, name) = (&self.game.scenario.units[unit], &own.name);
            let (words, to) = match state {
                Some(state) => (format!("is now {state}"), json!(state)),
                None if own.ty == Type::Switch => (
                    format!("now has {name} {}", if value == 0 { "no" } else { "yes" }),
                    json!(value),
                ),
                None => (format!("now has {name} {value}"), json!(value)),
            };
            self.log(
                format!("      {unit} {words}"),
                json!({ "event": "marked", "unit": unit, "entry": name, "to": to }),
            );
        }
    }

    /// Each state but the first of its list, like ", shaken".
    fn states(&self, unit: usize) -> String {
        let entries = self.game.rules.entries.iter().zip(&self.entries[unit]);
        let words = entries
            .filter(|&(own, &value)| own.owner == Type::Unit && value > 0)
            .filter_map(|(own, &value)| own.words.get(value as usize));
        words.flat_map(|word| [", ", word]).collect()
    }

    fn fact(&mut self, fact: Fact) {
        let Game { scenario, accounts, rules, .. } = self.game;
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
                    &rules.purchases[usize::from(purchase)],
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
            Fact::Booked { account, flow: Flow::Unspent, .. } if self.keeps_points() => {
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
                let named = scenario.named(side);
                let in_hand = match rules.points.as_ref().and_then(|own| own.word("held")) {
                    Some(word) => counted(held, word),
                    None => self.game.book.points.counted(held),
                };
                self.announce(TableEvent::Standing {
                    side: named,
                    units,
                    idle,
                    held,
                    in_hand: &in_hand,
                    points,
                });
                if self.layout.objectives.is_empty() && scenario.has_a_map() {
                    let text = format!(
                        "    {named}: {}, {in_hand} in hand",
                        counted(score, "victory point")
                    );
                    self.last().text = text;
                }
                if rules.points.is_none() {
                    let has_scores = self.has_scores();
                    let parts = [
                        (!rules.troops.is_empty()).then(|| counted(units, "unit")),
                        has_scores.then(|| counted(score, "victory point")),
                    ];
                    let parts: Vec<_> = parts.into_iter().flatten().collect();
                    let last = self.last();
                    last.text =
                        when(!parts.is_empty(), format_args!("    {named}: {}", parts.join(", ")));
                    last.cues.retain(|cue| has_scores || !matches!(cue, Cue::Score { .. }));
                }
                for unit in scenario.army(side).filter(|_| !rules.troops.is_empty()) {
                    let Some(at) = self.places[unit] else { continue };
                    let (sheet, own) = (self.sheet(unit), &scenario.units[unit]);
                    self.announce(TableEvent::Sheet {
                        unit: own,
                        at: self.game.scenario.place(at),
                        sheet: Entries(&sheet),
                        switches: &self.switches(),
                    });
                    let (place, ending) = (
                        format!(" at {}", self.game.scenario.place(at)),
                        self.at(at) + &self.states(unit),
                    );
                    let text = &mut self.last().text;
                    text.replace_range(text.len() - place.len().., &ending);
                }
            }
            _ => {}
        }
    }
}

/// A map's cues hold 32 bits.
fn shown(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
