//! A model's rows, found for each decision of one program.

use sandtable_engine::{Decision, Input, Program, Reader, Scale};
use sandtable_language::RouteKind;

use crate::model::Model;
use crate::network::Rows;
use crate::{extras, places, score, situation, targets};

/// Chunks in the layer of a decision that has targets or routes, and in that of any other.
pub const MANOEUVRE: usize = 4;
pub const SIMPLE: usize = 2;
const MOST_COMRADES: usize = 5;

/// Where one of a network's inputs comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Bias,
    /// One of the decision's.
    Input(Reader),
    /// The one at that position, which is the same in every lane.
    Fixed(usize, Scale),
    Situation(usize),
    /// One of the program's unit inputs, added up over some others of the unit's brigade.
    Comrades(Reader),
    /// From the input that counts the turns left.
    Urgency(Reader),
    /// How many targets an option has.
    Targets(usize),
    /// Units of its brigade that are taken after it, and in all.
    Later,
    Brigade,
}

impl Source {
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Bias | Self::Fixed(..) | Self::Later | Self::Brigade)
    }
}

#[derive(Clone, Debug)]
pub struct Network {
    pub chunks: usize,
    /// Each with its row.
    pub inputs: Vec<(Source, usize)>,
    /// The same without those that are fixed for each unit.
    pub varying: Vec<(Source, usize)>,
    /// The row that weighs each feature, or 0 for one that is not weighed.
    pub outputs: Vec<usize>,
    /// For each option, where its features start among the outputs.
    pub options: Vec<usize>,
    /// Whether it weighs anything of the unit's situation.
    pub looks: bool,
}

/// How a model plays one program.
#[derive(Clone, Debug)]
pub struct Policy {
    pub(crate) networks: Vec<Network>,
    /// The unit inputs that a target shows and that vary: each with its feature.
    pub(crate) shown: Vec<(usize, Reader)>,
    /// For each unit, the feature and the value of each that is fixed.
    pub(crate) fixed: Vec<Vec<(usize, f32)>>,
    /// For each unit, its [`Source::Later`] and [`Source::Brigade`].
    pub(crate) turns: Vec<[f32; 2]>,
    /// For each unit, the next few of its brigade, going round. A large brigade must not cost more
    /// for each unit than a small one.
    pub(crate) comrades: Vec<Vec<usize>>,
}

impl Policy {
    pub fn new(program: &Program, mut model: &Model) -> Self {
        Self::find(program, &mut model)
    }

    /// The options that it has learnt nothing of, and so takes by lot.
    pub fn untaught<'p>(&self, program: &'p Program) -> impl Iterator<Item = &'p str> {
        let each = program.decisions.iter().zip(&self.networks).flat_map(|(decision, network)| {
            let options = decision.options.iter().enumerate().filter(|_| !decision.is_automatic);
            options.filter(|&(position, _)| network.rows(position).iter().all(|&row| row == 0))
        });
        each.map(|(_, option)| option.name.as_str())
    }

    pub(crate) fn find(program: &Program, rows: &mut impl Rows) -> Self {
        let (setup, public) = (
            &program.setup,
            program.unit_inputs.iter().enumerate().filter(|(_, input)| !input.is_secret),
        );
        let mut turns = vec![[0.0; 2]; setup.units.len()];
        for order in &setup.sequence {
            let mut counts = vec![0.0_f32; setup.brigades.len()];
            for &unit in order.iter().rev() {
                turns[unit][0] = (counts[setup.units[unit].brigade] * 0.6).min(4.0) - 1.0;
                counts[setup.units[unit].brigade] += 1.0;
            }
            order.iter().for_each(|&unit| {
                turns[unit][1] = (counts[setup.units[unit].brigade] * 0.5).min(5.0) - 2.0
            });
        }
        let comrades = |(unit, own): (usize, &sandtable_engine::Unit)| {
            let order = &setup.sequence[own.side];
            let round =
                order.iter().cycle().skip_while(|&&other| other != unit).take(order.len()).skip(1);
            round
                .copied()
                .filter(|&other| setup.units[other].brigade == own.brigade)
                .take(MOST_COMRADES)
                .collect()
        };
        let (fixed, shown): (Vec<_>, Vec<_>) =
            (score::PLAIN.len() + targets::FEATURES.len() + extras::of_targets(program).len()..)
                .zip(public)
                .map(|(feature, (position, input))| (feature, position, rows.scale(&input.name)))
                .partition(|&(_, position, _)| program.unit_inputs[position].is_fixed);
        let values = |unit| {
            let value = |&(feature, position, scale): &(usize, usize, Scale)| {
                (feature, program.fixed_value(&program.unit_inputs[position], unit, scale))
            };
            // Training finds a feature that is left out as 0.
            fixed.iter().map(value).filter(|own| own.1 != 0.0).collect()
        };
        Self {
            comrades: setup.units.iter().enumerate().map(comrades).collect(),
            networks: program
                .decisions
                .iter()
                .map(|decision| network(program, decision, rows))
                .collect(),
            shown: shown
                .into_iter()
                .map(|(feature, input, scale)| (feature, program.unit_inputs[input].reader(scale)))
                .collect(),
            fixed: (0..setup.units.len()).map(values).collect(),
            turns,
        }
    }
}

impl Network {
    #[inline(always)]
    pub fn rows(&self, option: usize) -> &[usize] {
        &self.outputs[self.options[option]
            ..self.options.get(option + 1).copied().unwrap_or(self.outputs.len())]
    }
}

fn network(program: &Program, decision: &Decision, rows: &mut impl Rows) -> Network {
    let chunks = if decision.is_manoeuvre { MANOEUVRE } else { SIMPLE };
    let choice = rows.model().table(decision.player, &decision.name);
    let mut sources = vec![("bias".to_owned(), Source::Bias)];
    for (position, input) in decision.inputs.iter().enumerate() {
        let scale = rows.scale(&input.name);
        let source = if input.is_fixed {
            Source::Fixed(position, scale)
        } else {
            Source::Input(input.reader(scale))
        };
        sources.push((input.name.clone(), source));
        sources.extend(
            (input.name == Input::TURNS_LEFT)
                .then(|| ("urgency".to_owned(), Source::Urgency(input.reader(Scale::NONE)))),
        );
    }
    let (of_places, of_targets) = (extras::of_places(program), extras::of_targets(program));
    let figures = situation::NAMES.map(String::from).into_iter().chain(of_places.iter().cloned());
    sources.extend(figures.enumerate().map(|(position, name)| (name, Source::Situation(position))));
    if decision.is_of_one_unit() {
        let secret = program
            .unit_inputs
            .iter()
            .filter(|input| input.is_secret && !input.is_fixed && input.name != Input::POINTS);
        sources.extend(secret.map(|input| {
            (
                format!("others' {}", input.name),
                Source::Comrades(input.reader(rows.scale(&input.name))),
            )
        }));
        sources.extend(
            [("later in its brigade", Source::Later), ("size of its brigade", Source::Brigade)]
                .map(|(name, source)| (name.to_owned(), source)),
        );
    }
    let (mut outputs, mut options) = (Vec::new(), Vec::new());
    for (position, option) in decision.options.iter().enumerate() {
        let mut features = score::PLAIN.to_vec();
        if option.has_target {
            sources.push((format!("targets of {}", option.name), Source::Targets(position)));
            features.extend(targets::FEATURES);
            features.extend(of_targets.iter().map(String::as_str));
            features.extend(
                program
                    .unit_inputs
                    .iter()
                    .filter(|input| !input.is_secret)
                    .map(|input| input.name.as_str()),
            );
        } else if option.route.is_some_and(RouteKind::has_goal) {
            features.extend(places::FEATURES);
            if program.setup.book.has.facing
                || option.may_stay
                || option.route.is_some_and(RouteKind::is_a_placement)
            {
                features.extend(places::FURTHER);
            }
            features.extend(of_places.iter().map(String::as_str));
        }
        let weighs = Vec::from_iter(option.weighs.iter().map(|name| format!("weighs {name}")));
        features.extend(weighs.iter().map(String::as_str));
        options.push(outputs.len());
        let table = format!("{choice}: {}", option.name);
        // What was learnt of an option that has no target or route says nothing of another.
        let like = option.like.as_ref().filter(|_| features.len() > score::PLAIN.len());
        let like = like.map(|like| format!("{choice}: {like}"));
        outputs.extend(features.into_iter().map(|feature| match &like {
            Some(like) => rows.row_like([&table, like], feature, chunks).unwrap_or(0),
            None => rows.row(&table, feature, chunks, false).unwrap_or(0),
        }));
    }
    let inputs = sources
        .into_iter()
        .filter_map(|(name, source)| Some((source, rows.row(&choice, &name, chunks, true)?)));
    let inputs: Vec<_> = inputs.collect();
    let looks = decision.is_manoeuvre
        || inputs.iter().any(|(source, _)| matches!(source, Source::Situation(_)));
    let varying = inputs.iter().copied().filter(|(source, _)| !source.is_fixed()).collect();
    Network { chunks, inputs, varying, outputs, options, looks }
}
