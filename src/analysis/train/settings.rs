//! What is to be trained, where, and for how long.

use crate::analysis::Seats;
use crate::game::{BOTH, Knob, Side};
use crate::input::{Problem, suggest};
use crate::lists::distinct;
use crate::study::{Player, Practice, Study};
use crate::words::listed;

/// Battles of search for each battle of confirmation, if no budget is given.
const USUAL_BUDGET: u64 = 30;
/// The same for a reply that is learnt, for each battle of practice.
const TIMES_THE_PRACTICE: u64 = 10;

/// As the command line gives it.
#[derive(Debug, Default)]
pub struct Request<'a> {
    pub side: Option<&'a str>,
    pub variants: &'a [String],
    pub brigade: Option<&'a str>,
    pub knobs: &'a [String],
    pub fixed: &'a [String],
    pub budget: Option<u64>,
}

#[derive(Debug)]
pub struct TrainingSettings {
    pub variants: Vec<usize>,
    pub seats: Seats,
    /// The one brigade whose knobs are turned, or else the whole side's are.
    pub brigade: Option<String>,
    pub knobs: Vec<&'static Knob>,
    /// Battles for the search.
    pub budget: u64,
    pub start: Player,
    /// If the search is by learning and not of knobs: the pairs of players, each of which has one.
    pub learning_pairs: Option<u64>,
}

impl TrainingSettings {
    pub fn new(study: &Study, request: &Request<'_>) -> Result<Self, Problem> {
        let named = request.variants.iter().map(|name| study.find_variant(name));
        let mut variants = distinct(named.collect::<Result<Vec<_>, _>>()?);
        if variants.is_empty() {
            variants.push(0);
        }
        let resolved = study.resolved(variants[0]);
        let seats =
            match request.side {
                None => Seats::One(Side::First),
                Some(BOTH) => Seats::Both,
                Some(name) => Seats::One(resolved.find_side(name).map_err(|problem| {
                    problem.note("`both` trains one player for the two seats")
                })?),
            };
        let mut settings = Self {
            variants,
            seats,
            brigade: request.brigade.map(str::to_owned),
            knobs: Vec::new(),
            budget: request.budget.unwrap_or(USUAL_BUDGET * study.battles),
            start: Player::usual(study.system),
            learning_pairs: None,
        };
        settings.start = resolved.players[settings.trainee_side()].clone();
        let asks_for_knobs =
            request.brigade.is_some() || !request.knobs.is_empty() || !request.fixed.is_empty();
        let practice = study.practice().filter(|_| settings.start.learns() && !asks_for_knobs);
        settings.learning_pairs = practice.map(|practice| practice.pairs.into());
        // The second side always learns its reply last, so it would not be the enemy that was met.
        let enemy = &resolved.players[settings.trainee_side().enemy()];
        if practice.is_some() && enemy.best_reply() > 0 && seats != Seats::One(Side::Second) {
            return Err(Problem::new(format!(
                "{} learns a best reply of its own, to whoever it meets",
                resolved.sides[Side::Second]
            ))
            .help(format!("add --set players.{}.best_reply=0", resolved.sides[Side::Second])));
        }
        if let (Some(practice @ Practice { battles: 1.., .. }), None) = (practice, request.budget) {
            settings.budget = TIMES_THE_PRACTICE
                * practice.battles
                * u64::from(practice.pairs)
                * settings.compiled_variants();
        }
        settings.knobs = match settings.choose_knobs(study, request) {
            Err(_) if practice.is_some() => Vec::new(),
            knobs => knobs?,
        };
        settings.check_brigades(study).map(|()| settings)
    }

    /// How many variants and seats it plays in.
    pub fn compiled_variants(&self) -> u64 {
        (self.variants.len() * self.seats.sides().count()) as u64
    }

    /// The side whose player it starts from.
    pub fn trainee_side(&self) -> Side {
        self.seats.sides().next().unwrap_or(Side::First)
    }

    fn choose_knobs(
        &self,
        study: &Study,
        request: &Request<'_>,
    ) -> Result<Vec<&'static Knob>, Problem> {
        let can_turn = |knob: &&Knob| {
            self.start.uses(knob) && knob.step > 0.0 && (knob.by_brigade || self.brigade.is_none())
        };
        let open: Vec<_> = study.system.knobs().filter(can_turn).collect();
        let start = &self.start;
        if study.system.knobs().all(|knob| knob.step <= 0.0) {
            let why = format!("no player of {} has knobs to train", study.system.name);
            return Err(Problem::new(why).help("`sandtable compare` ranks its players as they are"));
        } else if open.is_empty() {
            return Err(Problem::new(format!("{start} has no knobs to train"))
                .help("train a player that uses judgement, such as regular/balanced"));
        }
        for name in request.knobs.iter().chain(request.fixed) {
            if open.iter().all(|knob| knob.name != name) {
                let why = match study.system.knobs().any(|knob| knob.name == name) {
                    true => format!(
                        "the knob `{name}` cannot be trained for {}{start}",
                        if self.brigade.is_some() { "one brigade of " } else { "" }
                    ),
                    false => format!("there is no knob called `{name}`"),
                };
                return Err(Problem::new(why)
                    .note(format!(
                        "`sandtable knobs {}` shows every knob, and which players read it",
                        study.system.argument()
                    ))
                    .help(suggest(name, open.iter().map(|knob| knob.name))));
            }
        }
        let is_in = |names: &[String], knob: &Knob| names.iter().any(|name| name == knob.name);
        let is_chosen = |knob: &&Knob| {
            (request.knobs.is_empty() || is_in(request.knobs, knob)) && !is_in(request.fixed, knob)
        };
        let chosen: Vec<_> = open.into_iter().filter(is_chosen).collect();
        match chosen[..] {
            [] => Err(Problem::new(format!(
                "with {} fixed, there is nothing to train",
                listed(request.fixed)
            ))
            .help("leave at least one knob out of --fixed")),
            _ => Ok(chosen),
        }
    }

    /// The player must fit every variant, and a brigade in training must be its own in each seat.
    fn check_brigades(&self, study: &Study) -> Result<(), Problem> {
        for &variant in &self.variants {
            let resolved = study.resolved(variant);
            let in_variant = |problem: Problem| {
                problem.note(format!("in the variant \"{}\"", study.variants[variant].name))
            };
            let outline = resolved.seat([&self.start; 2]).map_err(in_variant)?.outline();
            for (name, seat) in self
                .brigade
                .iter()
                .flat_map(|name| self.seats.sides().map(move |seat| (name, seat)))
            {
                if !outline.brigades[seat].contains(name) {
                    let problem = Problem::new(format!(
                        "{} has no brigade called `{name}`",
                        outline.sides[seat]
                    ));
                    return Err(in_variant(problem).help(suggest(name, &outline.brigades[seat])));
                }
            }
        }
        Ok(())
    }

    pub fn value(&self, player: &Player, knob: &Knob) -> f64 {
        player.knob(self.brigade.as_deref(), knob)
    }

    /// `player` with some knobs turned.
    pub(super) fn turned<'k>(
        &self,
        player: &Player,
        values: impl IntoIterator<Item = (&'k Knob, f64)>,
    ) -> Player {
        let mut player = player.clone();
        values
            .into_iter()
            .for_each(|(knob, value)| player.turn(self.brigade.as_deref(), knob, value));
        // A brigade whose knobs have all been turned back needs no entry of its own.
        if self.moves(&player).next().is_none() { self.start.clone() } else { player }
    }

    /// Each knob in training that `player` has moved from the start, and by how many steps.
    pub fn moves(&self, player: &Player) -> impl Iterator<Item = (&'static Knob, f64)> {
        let steps = |knob: &'static Knob| {
            (knob, (self.value(player, knob) - self.value(&self.start, knob)) / knob.step)
        };
        self.knobs.iter().copied().map(steps).filter(|&(_, steps)| steps != 0.0)
    }

    /// `player`, with each knob that is within so many `steps` of where it was `before` put back.
    /// Some matter most at a round value, such as 0, from which SPSA always strays.
    pub(super) fn without_drift(&self, player: &Player, before: &Player, steps: f64) -> Player {
        let values = self.knobs.iter().map(|&knob| (knob, self.value(before, knob)));
        let has_only_drifted = |&(knob, before): &(&Knob, f64)| {
            (self.value(player, knob) - before).abs() < steps * knob.step
        };
        self.turned(player, values.filter(has_only_drifted))
    }

    /// The untrained player with each built-in trick that turns only knobs in training.
    pub(super) fn tricks(&self, study: &Study) -> Vec<(String, Player)> {
        let tried = study.system.tricks().entries().iter().filter_map(|trick| {
            let value = |knob: &'static Knob| Some((knob, trick.node.get(knob.name)?.as_number()?));
            let used = study.system.knobs().filter(|knob| self.start.uses(knob));
            let values: Vec<_> = used.filter_map(value).collect();
            let is_open =
                values.iter().all(|(knob, _)| self.knobs.iter().any(|open| open.name == knob.name));
            let player = self.turned(&self.start, values);
            (is_open && player != self.start).then(|| (trick.key.clone(), player))
        });
        tried.collect()
    }
}
