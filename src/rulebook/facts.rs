//! Counts a battle that the engine has played.

use std::collections::BTreeMap;

use sandtable_engine::{self as engine, Finished};

use super::Game;
use crate::batch::{Counter, DynGame, Tally, UseTally};
use crate::game::{Fact, Flow, Loss, Outcome, Side, Vocabulary};
use crate::stats::Reading;

/// In the order of the language's list.
pub const LOSSES: [Loss; 3] = [Loss::Routed, Loss::Destroyed, Loss::Withdrawn];

pub struct Tallier<'g> {
    game: &'g Game,
    pub counter: Counter,
    uses: Vec<UseTally>,
    /// The program keeps these too, but behind a lock.
    supply_odds: BTreeMap<(u16, i32), Option<(f64, f64)>>,
}

impl<'g> Tallier<'g> {
    pub fn new(game: &'g Game) -> Self {
        let uses = vec![UseTally::default(); game.rules.uses.len()];
        Self { game, counter: Counter::new(&game.outline()), uses, supply_odds: BTreeMap::new() }
    }

    pub fn into_tally(self) -> Tally {
        let mut tally = self.counter.into_tally();
        tally.counts.uses = self.uses;
        tally
    }

    /// Returns the battle's readings.
    pub fn count(&mut self, battle: &Finished<'_>, outcome: &Outcome) -> &[Reading] {
        let (Game { scenario, program, .. }, counter, mut turn) = (self.game, &mut self.counter, 0);
        // The units of a game with no troops are the engine's own.
        let of_troops =
            |units: u16| if program.setup.book.troops.is_empty() { 0 } else { u64::from(units) };
        let side_of = |unit: u16| scenario.side_of(unit.into());
        counter.open_battle(battle.number);
        for (total, own) in self.uses.iter_mut().zip(battle.uses) {
            *total += &UseTally {
                times: own.map(|times| times as u64),
                battles: own.map(|times| (times > 0).into()),
            };
        }
        for side in Side::BOTH {
            counter.note(Fact::Fielded {
                side,
                units: battle.layout.postings[scenario.army(side)].iter().flatten().count() as u64,
            });
            let (tallies, gains) = battle.counts[side].split_at(program.setup.book.tallies.len());
            tallies.iter().enumerate().for_each(|(count, &by)| {
                counter.note(Fact::Counted { side, count, by: by as u64 })
            });
            gains.iter().enumerate().for_each(|(purchase, &amount)| {
                counter.note(Fact::Gained { side, purchase, amount: amount as u64 })
            });
        }
        for &fact in battle.facts {
            counter.note(match fact {
                engine::Fact::TurnBegan => {
                    turn += 1;
                    Fact::TurnBegan { turn }
                }
                engine::Fact::Booked { account, flow, points } => Fact::Booked {
                    account: account.into(),
                    flow: flow_of(flow, &self.game.book.vocabulary),
                    points: points as u64,
                },
                // Only the ledger has a place for what comes before the first turn.
                _ if turn == 0 => continue,
                engine::Fact::Tested { unit, failed, places: [pips, hits, level] } => {
                    Fact::Tested {
                        side: side_of(unit),
                        unit: unit.into(),
                        failed,
                        pips,
                        hits,
                        level,
                    }
                }
                engine::Fact::Lost { unit, how } => {
                    Fact::Lost { side: side_of(unit), how: LOSSES[usize::from(how)] }
                }
                engine::Fact::Returned { unit } => Fact::Returned { side: side_of(unit) },
                engine::Fact::Wanted { .. } | engine::Fact::Supplied { .. }
                    if !self.game.book.vocabulary.has_supply =>
                {
                    continue;
                }
                engine::Fact::Wanted { unit, .. } => Fact::Wanted { side: side_of(unit) },
                engine::Fact::Supplied { source, argument, points } => {
                    let odds = self
                        .supply_odds
                        .entry((source, argument))
                        .or_insert_with(|| program.supply_odds(source, argument));
                    let Some((mean, variance)) = *odds else { continue };
                    Fact::Supplied {
                        side: Side::BOTH[program.supply_side(source)],
                        surplus: points as f64 - mean,
                        variance,
                    }
                }
                engine::Fact::Standing { side, units, idle, score, held } => {
                    let (side, units, idle) =
                        (Side::BOTH[usize::from(side)], of_troops(units), of_troops(idle));
                    Fact::TurnEnded {
                        side,
                        units,
                        idle,
                        points_held: held as u64,
                        victory_points: score,
                    }
                }
            });
        }
        counter.close_battle(battle.number, outcome)
    }
}

fn flow_of(flow: engine::Flow, vocabulary: &Vocabulary) -> Flow {
    match flow {
        engine::Flow::Opening => Flow::Opening,
        engine::Flow::Received => Flow::Received,
        engine::Flow::Spent(purchase) => Flow::Spent(purchase.into()),
        engine::Flow::Forfeited => Flow::Forfeited,
        engine::Flow::Unspent if vocabulary.unspent.is_some() => Flow::Unspent,
        engine::Flow::Unspent => Flow::Forfeited,
        engine::Flow::Noted(item) => Flow::Noted(item.into()),
    }
}
