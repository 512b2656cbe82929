//! Measures the usual size of each input, by playing at random.

use std::collections::BTreeMap;

use sandtable_engine::{
    Answer, Floats, InstructionSet, Lanes, Options, Overview, Player, Program, Question, Scale,
    Start, baseline, each_lane, play,
};

use crate::model::Usual;
use crate::{Agent, Model, Policy, Tactics};

/// By name: how many values there were, their sum, and the sum of their squares.
type Sums = BTreeMap<String, [f64; 3]>;

struct Meter<'a> {
    agent: Agent<'a>,
    program: &'a Program,
    sums: &'a mut Sums,
}

fn measure(sums: &mut Sums, name: &str, lanes: Lanes, read: impl FnOnce(&mut Floats) -> bool) {
    let (own, mut values) = (sums.entry(name.to_owned()).or_default(), Floats::default());
    read(&mut values);
    for value in each_lane(lanes).map(|lane| f64::from(values[lane])) {
        *own = [own[0] + 1.0, own[1] + value, own[2] + value * value];
    }
}

impl Player for Meter<'_> {
    fn surveys(&self, segment: usize) -> bool {
        segment > 0
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        let (inputs, all) = (overview.inputs(), overview.lanes());
        for input in self.program.battle_inputs.iter().flatten() {
            measure(self.sums, &input.name, all, |values| {
                inputs.own(baseline(), &input.reader(Scale::NONE), all, values)
            });
        }
        for (unit, &lanes) in overview.field().on_table.iter().enumerate() {
            for input in &self.program.unit_inputs {
                measure(self.sums, &input.name, lanes, |values| {
                    inputs
                        .of_unit(&input.reader(Scale::NONE), unit)
                        .is_some_and(|own| own.fill(baseline(), all, values))
                });
            }
        }
        0
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        for input in &question.decision.inputs {
            measure(self.sums, &input.name, question.lanes, |values| {
                question.inputs.own(baseline(), &input.reader(Scale::NONE), question.lanes, values)
            });
        }
        self.agent.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.agent.reconsider(question, lanes, answer);
    }
}

/// Gives the model a scale for each input that has none, from the way that it plays now.
pub fn calibrate<'p>(
    model: &mut Model,
    battles: impl IntoIterator<Item = (&'p Program, Vec<Start>)>,
) {
    let mut sums = Sums::new();
    for (program, starts) in battles {
        let policy = Policy::new(program, model);
        let agent =
            Agent::new([(&policy, &*model); 2], [Tactics::Drawn; 2], InstructionSet::Detected);
        let options = Options { keeps_facts: false, ..Options::default() };
        play(
            program,
            &mut starts.into_iter(),
            &mut Meter { agent, program, sums: &mut sums },
            options,
            &mut |_| {},
        );
    }
    for (name, [count, sum, squares]) in sums.into_iter().filter(|(_, sums)| sums[0] > 0.0) {
        let (mean, mean_square) = (sum / count, squares / count);
        let spread = (mean_square - mean * mean).max(0.0).sqrt();
        // One that is mostly 0 keeps that as its centre, so that it can be skipped.
        let (centre, size) = if mean.abs() > spread && spread > 0.0 {
            (mean, spread.max(mean.abs() / 4.0))
        } else {
            (0.0, 1.5 * mean_square.sqrt())
        };
        model
            .scales
            .entry(name)
            .or_insert(Usual { centre: centre as f32, size: size.max(0.5) as f32 });
    }
}
