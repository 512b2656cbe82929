//! Judges who is winning a battle, from all of it. Training uses it to share out the credit for a
//! result, and the expert to judge where a rollout ends.
//!
//! Each unit goes through one small layer, and each army is the sum of its units, so it has no
//! weight for any place in a list. The battle is judged from each side in turn, and the value is
//! the difference, so it favours neither seat.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};
use sandtable_engine::{
    AWAY, Field, Floats, Input, LANES, Overview, Position, Program, Scale, each_group, mask, mix,
    with_simd,
};

use crate::model::{CHUNK, Chunk};
use crate::network::{Rows, add_row, forward, read, row, through_units};
use crate::situation::{Keeping, Objectives, is_in_any};
use crate::vector::{INCH, capped, only, square};

const UNIT: usize = 3;
const UNIT_WIDTH: usize = UNIT * CHUNK;
const BATTLE: usize = 4;
const BATTLE_WIDTH: usize = BATTLE * CHUNK;

const OF_UNITS: [&str; 15] = [
    "bias",
    "urgency",
    "turns to come",
    "distance to the enemy",
    "enemies in range of it",
    "enemies in its range",
    "is at its edge",
    "has advantage",
    "objective under it",
    "distance to an objective to take",
    "distance to an objective to keep",
    "share of an objective held",
    "share of an objective not held",
    "enemies on its objective",
    "distance home",
];
const OF_BATTLES: [&str; 11] = [
    "bias",
    "urgency",
    "objectives held",
    "objectives about to pass",
    "objectives contested",
    "lead if the turn ended",
    "late lead if the turn ended",
    "late objectives about to pass",
    "late objectives contested",
    "garrisons",
    "late garrisons",
];

pub fn is_the_critics(table: &str) -> bool {
    table.starts_with("critic: ") || table.starts_with("guess: ")
}

/// A model's rows for judging one program's battles.
#[derive(Clone, Debug)]
pub struct Critic {
    /// The ground's features, and then the program's unit inputs.
    unit_rows: Vec<usize>,
    unit_scales: Vec<Scale>,
    /// The two armies' sums, the ground's features, and then the program's battle inputs.
    battle_rows: Vec<usize>,
    battle_scales: Vec<Scale>,
    /// For each segment and side, the row that says that it is about to be played.
    segment_rows: Vec<[usize; 2]>,
    value_row: usize,
    /// For each secret entry: its position among a unit's inputs, and the position and the row of
    /// each that the enemy can see. The first weight of each row makes a linear guess at it.
    guesses: Vec<(usize, Vec<(usize, usize)>)>,
    /// What one unit counts for in its army's sum.
    share: f32,
}

/// The critic's work on a batch, which training goes back through.
#[derive(Default)]
pub struct Judgement {
    /// For the first side.
    pub values: Floats,
    /// For each unit, and then for each side: its inputs, and then its layer.
    units: Vec<Vec<Floats>>,
    sides: [Vec<Floats>; 2],
    objectives: Objectives,
}

impl Critic {
    pub fn find(program: &Program, rows: &mut impl Rows) -> Self {
        let names =
            |inputs: &[Input]| inputs.iter().map(|input| input.name.clone()).collect::<Vec<_>>();
        let (unit_names, battle_names) =
            (names(&program.unit_inputs), names(&program.battle_inputs[0]));
        let [unit_scales, battle_scales] = [&unit_names, &battle_names]
            .map(|names| names.iter().map(|name| rows.scale(name)).collect());
        let sums = ["own", "enemy"]
            .into_iter()
            .flat_map(|army| (0..UNIT_WIDTH).map(move |unit| format!("{army} army {unit:02}")));
        let mut row =
            |table, name: String, chunks| rows.row(table, &name, chunks, true).unwrap_or(0);
        let unit_rows = OF_UNITS
            .map(String::from)
            .into_iter()
            .chain(unit_names)
            .map(|name| row("critic: unit", name, UNIT))
            .collect();
        let battle_rows = sums
            .chain(OF_BATTLES.map(String::from))
            .chain(battle_names)
            .map(|name| row("critic: battle", name, BATTLE))
            .collect();
        let segment_rows = program.segments.iter().map(|segment| {
            let whose =
                |side| segment.side.map_or("", |own| if own == side { "own " } else { "enemy " });
            [0, 1].map(|side| {
                row("critic: battle", format!("next is {}{}", whose(side), segment.name), BATTLE)
            })
        });
        Self {
            unit_rows,
            unit_scales,
            battle_rows,
            battle_scales,
            segment_rows: segment_rows.collect(),
            value_row: rows.row("critic: value", "value", BATTLE, false).unwrap_or(0),
            guesses: guesses(program, rows),
            share: 5.0 / program.setup.units.len() as f32,
        }
    }

    pub fn judge(
        &self,
        level: Level,
        program: &Program,
        weights: &[Chunk],
        overview: &dyn Overview,
        judgement: &mut Judgement,
    ) {
        with_simd!(level, simd => simd.vectorize(
            #[inline(always)]
            || self.judge_in_lanes(simd, program, weights, overview, judgement)
        ));
    }

    #[inline(always)]
    fn judge_in_lanes<S: Simd>(
        &self,
        simd: S,
        program: &Program,
        weights: &[Chunk],
        overview: &dyn Overview,
        judgement: &mut Judgement,
    ) {
        let (Judgement { values, units, sides, objectives }, field) = (judgement, overview.field());
        let (zero, mut turns) = (f32x16::splat(simd, 0.0), Floats::default());
        let (inputs, lanes) = (overview.inputs(), overview.lanes());
        objectives.update(simd, (program, field), lanes);
        units.resize_with(program.setup.units.len(), || {
            vec![Floats::default(); self.unit_rows.len() + UNIT_WIDTH]
        });
        for side in sides.iter_mut() {
            side.resize_with(self.battle_rows.len() + BATTLE_WIDTH, Floats::default);
            side[..2 * UNIT_WIDTH].fill(Floats::default());
        }
        inputs.own(simd, &program.battle_inputs[0][0].reader(Scale::NONE), lanes, &mut turns);
        let mut is_live = vec![true; self.unit_rows.len()];
        for (unit, own) in units.iter_mut().enumerate() {
            let (side, (own, layer)) =
                (program.setup.units[unit].side, own.split_at_mut(self.unit_rows.len()));
            let (ground, kept) = own.split_at_mut(OF_UNITS.len());
            for (position, (input, values)) in program.unit_inputs.iter().zip(kept).enumerate() {
                let reading = inputs.of_unit(&input.reader(self.unit_scales[position]), unit);
                is_live[OF_UNITS.len() + position] =
                    reading.expect("a critic sees all").fill(simd, lanes, values);
            }
            for group in each_group(field.on_table[unit]) {
                ground
                    .iter_mut()
                    .zip(of_unit(
                        simd,
                        program,
                        (field, objectives),
                        unit,
                        turns.get(simd, group),
                        group,
                    ))
                    .for_each(|(own, values)| own.set(group, values));
            }
            let live =
                self.unit_rows.iter().zip(&*own).zip(&is_live).filter(|(_, is_live)| **is_live);
            let inputs: Vec<_> =
                live.map(|((&own, values), _)| (row::<UNIT>(weights, own), values)).collect();
            layer[UNIT_WIDTH - 1] = Floats::default();
            forward(simd, &[Chunk::default(); UNIT], &inputs, (field.on_table[unit], layer));
            for group in each_group(field.on_table[unit]) {
                for (own, total) in layer.iter_mut().zip(&mut sides[side]) {
                    let sum = only(mask(simd, field.on_table[unit], group), own.get(simd, group));
                    own.set(group, sum);
                    total.set(group, total.get(simd, group) + sum * self.share);
                }
            }
        }
        let [first, second] = sides;
        first[UNIT_WIDTH..2 * UNIT_WIDTH].copy_from_slice(&second[..UNIT_WIDTH]);
        second[UNIT_WIDTH..2 * UNIT_WIDTH].copy_from_slice(&first[..UNIT_WIDTH]);
        *values = Floats::default();
        for (side, own) in sides.iter_mut().enumerate() {
            let (own, layer) = own.split_at_mut(self.battle_rows.len());
            let (ground, raw) = own[2 * UNIT_WIDTH..].split_at_mut(OF_BATTLES.len());
            for ((input, values), &scale) in
                program.battle_inputs[side].iter().zip(raw).zip(&self.battle_scales)
            {
                inputs.own(simd, &input.reader(scale), lanes, values);
            }
            let mut leads = Floats::default();
            inputs.own(
                simd,
                &program.battle_inputs[side][1].reader(Scale::NONE),
                lanes,
                &mut leads,
            );
            for group in each_group(overview.lanes()) {
                let (turns, lead) = (turns.get(simd, group) + 1.0, leads.get(simd, group));
                let ([held, passing], urgency) =
                    (objectives.balance(simd, field, side, group), (zero + 1.0) / (turns * turns));
                let (mut contested, mut garrisons) = (zero, zero);
                for (position, goal) in field.objectives.iter().enumerate() {
                    let [friends, enemies] =
                        [side, 1 - side].map(|side| &objectives.sides[side][position]);
                    let (inside, is_held) = (
                        friends.inside.get(simd, group),
                        goal.owner.get(simd, group).simd_eq(side as f32),
                    );
                    let worth = only(is_held, goal.worth.get(simd, group));
                    contested += worth * inside.min(enemies.inside.get(simd, group)).min(1.0);
                    // What it stands to lose: each unit on an objective makes that less likely.
                    garrisons += worth * enemies.threat(simd, group) * 3.0 / (inside + 1.0);
                }
                let soon = lead + passing * field.dearest.get(simd, group);
                let features = [
                    zero + 1.0,
                    urgency * 3.0,
                    held * 0.7,
                    passing,
                    contested,
                    soon * 0.05,
                    (soon * 0.2).max(-1.0).min(1.0) * urgency * 3.0,
                    passing * urgency * 2.0,
                    contested * urgency * 2.0,
                    garrisons,
                    garrisons * urgency * 2.0,
                ];
                for (own, values) in ground.iter_mut().zip(features) {
                    own.set(group, values.max(-4.0).min(4.0));
                }
            }
            let inputs: Vec<_> = self
                .battle_rows
                .iter()
                .zip(&*own)
                .map(|(&own, values)| (row::<BATTLE>(weights, own), values))
                .collect();
            let start = &weights[self.segment_rows[overview.segment()][side]..];
            forward(simd, start, &inputs, (lanes, layer));
            for group in each_group(lanes) {
                let own = read(simd, weights[self.value_row..].as_flattened(), layer, group);
                values.set(group, values.get(simd, group) + own * [1.0, -1.0][side]);
            }
        }
    }

    /// Keeps one lane's part of a judgement, for [`Self::learn`].
    pub fn keep(judgement: &Judgement, lane: usize, kept: &mut Vec<f32>) {
        for part in judgement.sides.iter().chain(&judgement.units) {
            kept.extend(part.iter().map(|values| values[lane % LANES]));
        }
    }

    /// Adds the gradient of the value, times `error`, and that of its guesses at secrets if it
    /// `guesses`.
    #[inline(always)]
    pub fn learn<S: Simd>(
        &self,
        (simd, program): (S, &Program),
        weights: &[Chunk],
        (segment, kept): (usize, &[f32]),
        (error, guesses): (f32, bool),
        gradient: &mut [Chunk],
    ) {
        let (mut rest, mut at_armies) = (kept, [[Chunk::default(); UNIT]; 2]);
        let mut take = |count| rest.split_off(..count).expect("it was kept whole");
        for (side, error) in [error, -error].into_iter().enumerate() {
            let (inputs, layer) =
                (take(self.battle_rows.len()), row::<BATTLE>(take(BATTLE_WIDTH).as_chunks().0, 0));
            let mut at_layer = [Chunk::default(); BATTLE];
            add_row(simd, &mut gradient[self.value_row..], error, layer);
            add_row(simd, &mut at_layer, error, row::<BATTLE>(weights, self.value_row));
            through_units(&mut at_layer, layer);
            add_row(simd, &mut gradient[self.segment_rows[segment][side]..], 1.0, &at_layer);
            for (position, (&input, &row)) in inputs.iter().zip(&self.battle_rows).enumerate() {
                add_row(simd, &mut gradient[row..], input, &at_layer);
                if position < 2 * UNIT_WIDTH {
                    let mut sums = Chunk::default();
                    for (own, weights) in at_layer.iter().zip(&weights[row..][..BATTLE]) {
                        (0..CHUNK).for_each(|unit| sums[unit] += own[unit] * weights[unit]);
                    }
                    at_armies[side ^ (position / UNIT_WIDTH)].as_flattened_mut()
                        [position % UNIT_WIDTH] += sums.iter().sum::<f32>() * self.share;
                }
            }
        }
        for unit in &program.setup.units {
            let (inputs, layer) = (take(self.unit_rows.len()), take(UNIT_WIDTH).as_chunks().0);
            // A unit that is not on the table has nothing in its layer, not even the bias.
            if layer[UNIT - 1][CHUNK - 1] != 0.0 {
                let mut at_layer = at_armies[unit.side];
                through_units(&mut at_layer, layer);
                for (&input, &row) in inputs.iter().zip(&self.unit_rows) {
                    add_row(simd, &mut gradient[row..], input, &at_layer);
                }
                for (secret, rows) in self.guesses.iter().filter(|_| guesses) {
                    let miss = inputs[*secret]
                        - rows
                            .iter()
                            .map(|&(input, row)| inputs[input] * weights[row][0])
                            .sum::<f32>();
                    rows.iter().for_each(|&(input, row)| {
                        gradient[row][0] += miss * inputs[input] * self.share
                    });
                }
            }
        }
    }

    /// Replaces the numbers that only a `side` knows of its units with a guess from what is on the table.
    /// No guess is under 0, and each is rounded up or down by lot.
    pub fn guess_secrets(
        &self,
        program: &Program,
        weights: &[Chunk],
        (judgement, lane): (&Judgement, usize),
        (side, key): (usize, u64),
        position: &mut Position,
    ) {
        // Units that share points share a guess. Those on the table come last, and so give it.
        let mut units = program.setup.sequence[side].clone();
        let is_on_table =
            |unit: usize| judgement.units[unit][self.unit_rows.len() + UNIT_WIDTH - 1][lane] != 0.0;
        units.sort_by_key(|&unit| is_on_table(unit));
        for (order, unit) in units.into_iter().enumerate() {
            for (secret, rows) in &self.guesses {
                let (input, seen) = (secret - OF_UNITS.len(), &judgement.units[unit]);
                let guess: f32 = rows
                    .iter()
                    .filter(|_| is_on_table(unit))
                    .map(|&(input, row)| seen[input][lane] * weights[row][0])
                    .sum();
                let lot = (mix(key, (order << 16 | input) as u64) >> 40) as f32 / (1 << 24) as f32;
                let (Scale { centre, factor, .. }, entry) = (
                    self.unit_scales[input],
                    position.entry(program, &program.unit_inputs[input], unit),
                );
                entry
                    .into_iter()
                    .for_each(|entry| *entry = (centre + guess / factor + lot).max(0.0) as i64);
            }
        }
    }
}

fn guesses(program: &Program, rows: &mut impl Rows) -> Vec<(usize, Vec<(usize, usize)>)> {
    let inputs = || (OF_UNITS.len()..).zip(&program.unit_inputs);
    let guess = |(secret, own): (usize, &Input)| {
        let seen = (0..).zip(OF_UNITS).chain(
            inputs()
                .filter(|(_, input)| !input.is_secret)
                .map(|(position, input)| (position, input.name.as_str())),
        );
        let table = format!("guess: {}", own.name);
        (
            secret,
            seen.filter_map(|(position, name)| Some((position, rows.row(&table, name, 1, false)?)))
                .collect(),
        )
    };
    inputs().filter(|(_, input)| input.is_secret && !input.is_fixed).map(guess).collect()
}

#[inline(always)]
fn of_unit<S: Simd>(
    simd: S,
    program: &Program,
    (field, objectives): (&Field, &Objectives),
    unit: usize,
    turns: f32x16<S>,
    group: usize,
) -> [f32x16<S>; OF_UNITS.len()] {
    const FAR: f32 = 36.0 * INCH;

    let (side, zero) = (program.setup.units[unit].side, f32x16::splat(simd, 0.0));
    let (here, range) = (field.units[unit].get(simd, group), program.ranges[unit]);
    let (mut least, mut threats, mut targets) = (zero + FAR * FAR, zero, zero);
    for &enemy in &program.setup.sequence[1 - side] {
        if field.bounds[enemy]
            .is_within(FAR.max(range).max(program.ranges[enemy]), &field.bounds[unit])
        {
            let square = square(here, field.units[enemy].get(simd, group));
            least = least.min(square);
            threats += only(square.simd_le(program.ranges[enemy] * program.ranges[enemy]), 0.5);
            targets += only(square.simd_le(range * range), 0.5);
        }
    }
    let (mut under, mut to_take, mut to_keep) = (zero, zero + AWAY, Keeping::new(simd));
    let (mut held, mut not_held, mut rivals) = (zero, zero, zero);
    for (position, goal) in field.objectives.iter().enumerate() {
        let distance =
            (square(here, goal.at.get(simd, group)).sqrt() - goal.radius.get(simd, group)).max(0.0);
        let [friends, enemies] = [side, 1 - side].map(|side| &objectives.sides[side][position]);
        let is_held = goal.owner.get(simd, group).simd_eq(side as f32);
        let worth = only(distance.simd_eq(0.0), goal.worth.get(simd, group));
        let share = worth * 2.0 / friends.inside.get(simd, group).max(1.0);
        under += worth * enemies.threat(simd, group);
        held += only(is_held, share * enemies.threat(simd, group));
        not_held += only(!is_held, share);
        rivals += worth * enemies.inside.get(simd, group).min(4.0) * 0.6;
        let interest = &objectives.interests[position];
        to_keep.add(is_held, distance, (enemies, interest), group);
        to_take = is_held.select(to_take, to_take.min(interest.distance(distance, group)));
    }
    [
        zero + 1.0,
        (zero + 3.0) / ((turns + 1.0) * (turns + 1.0)),
        (turns * 0.4).min(4.0) - 1.5,
        least.sqrt() * (1.0 / (12.0 * INCH)) - 1.5,
        threats.min(4.0) - 1.0,
        targets.min(3.0) - 0.7,
        only(field.distance_home(side, group, here).simd_lt(1.0), 2.0),
        only(is_in_any(field.terrain[side].advantage(), group, here), 1.0),
        under * 1.5,
        capped(to_take, 12.0 * INCH, 4.0) - 2.0,
        capped(to_keep.distance(), 12.0 * INCH, 4.0) - 2.0,
        held,
        not_held,
        rivals,
        capped(field.distance_home(side, group, here), 12.0 * INCH, 3.0) - 2.0,
    ]
}
