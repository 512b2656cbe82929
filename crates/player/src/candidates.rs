//! Lists the candidates of a question: to pass, or an option with a target or a place.

use sandtable_engine::{Alternative, Answer, Floats, Lanes, Offer, Places, Question, each_lane};
use sandtable_language::RouteKind;

use crate::places;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pass,
    Plain,
    Target(usize),
    /// A position in [`Candidates::goals`].
    Place(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub option: usize,
    pub kind: Kind,
    /// Where it can be taken, or could be but for its price.
    pub lanes: Lanes,
    /// Its position among its option's targets or cells, by which what it weighs is found.
    pub aim: usize,
}

#[derive(Default)]
pub struct Candidates {
    /// The first is to pass.
    pub list: Vec<Candidate>,
    /// For each in the list, and perhaps more. To pass scores 0.
    pub scores: Vec<Floats>,
    /// Each place to head for, and how far short of it will do.
    pub goals: Vec<(Places, Floats)>,
}

/// The lanes in which it is open, or would be but for its price.
fn offered(offer: &Offer) -> Lanes {
    offer.open | offer.too_dear
}

impl Candidates {
    pub fn list(&mut self, question: &Question<'_>) {
        let (decision, mut places) = (question.decision, 0);
        self.list.clear();
        let mut add =
            |option, kind, lanes, aim| self.list.push(Candidate { option, kind, lanes, aim });
        add(0, Kind::Pass, question.lanes, 0);
        // An order keeps a unit from going anywhere else.
        let is_free = question.order.map_or(Lanes::MAX, |order| !order.lanes);
        for (position, (option, offer)) in decision.options.iter().zip(question.offers).enumerate()
        {
            let own = offered(offer)
                & if option.route == Some(RouteKind::Contact) { is_free } else { Lanes::MAX };
            match (option.has_target, option.route) {
                _ if own == 0 => {}
                (true, _) if decision.aims_at_nearest && option.target_side != decision.side => {
                    nearest_targets(question, offer, |aim, lanes| {
                        add(position, Kind::Target(offer.targets[aim].0), lanes & own, aim)
                    });
                }
                (true, _) => {
                    offer.targets.iter().enumerate().for_each(|(aim, &(target, lanes))| {
                        add(position, Kind::Target(target), lanes & own, aim)
                    })
                }
                (_, Some(route)) if route.has_goal() => {
                    for aim in 0..places::count(question, position) {
                        add(
                            position,
                            Kind::Place(places),
                            own,
                            if route.is_listed() { aim } else { 0 },
                        );
                        places += 1;
                    }
                }
                _ => add(position, Kind::Plain, own, 0),
            }
        }
        if self.goals.len() < places {
            self.goals.resize_with(places, Default::default);
        }
        if self.scores.len() < self.list.len() {
            self.scores.resize_with(self.list.len(), Default::default);
        }
    }

    pub fn write_alternatives(&self, question: &Question<'_>, answer: &mut Answer) {
        answer.alternatives.clear();
        for &Candidate { option, kind, lanes, .. } in &self.list {
            if let Kind::Place(goal) = kind
                && question.decision.options[option].end_test.is_some()
                && question.program.setup.grid.is_none()
            {
                answer.alternatives.push(Alternative { option, lanes, goal: self.goals[goal] });
            }
        }
    }
}

/// Of enemies that are equally near, the first in the scenario's list. To a side, all are.
fn nearest_targets(question: &Question<'_>, offer: &Offer, mut add: impl FnMut(usize, Lanes)) {
    let mut nearest = vec![0; offer.targets.len()];
    for lane in each_lane(offered(offer)) {
        let own = offer.targets.iter().enumerate().filter(|(_, (_, lanes))| lanes >> lane & 1 == 1);
        let distance = |target: usize| {
            let (from, to) = (question.place.point(lane), question.field.units[target].point(lane));
            match question.program.setup.grid {
                _ if question.decision.is_of_a_side => 0,
                Some(grid) => grid.steps(from, to),
                None => from.distance_squared(to),
            }
        };
        if let Some((position, _)) = own.min_by_key(|&(_, &(target, _))| (distance(target), target))
        {
            nearest[position] |= 1 << lane;
        }
    }
    nearest
        .into_iter()
        .enumerate()
        .filter(|(_, lanes)| *lanes != 0)
        .for_each(|(aim, lanes)| add(aim, lanes));
}
