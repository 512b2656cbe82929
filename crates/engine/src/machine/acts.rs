//! What the rules do to the table and the ledger, and what is told of it.

use fearless_simd::Simd;
use sandtable_ground::{Crowd, Length, Point, Ray};
use sandtable_language::{Number, Value};

use super::Machine;
use super::measure::length;
use crate::facing::{direction, turned};
use crate::lanes::{Lanes, each_lane};
use crate::program::{Act, CardKind, Said, Slot, Spot, Table, Who, header};
use crate::word::Word;
use crate::{Datum, Event, Fact, Flow, Gait, Player, Script};

impl<S: Simd, W: Word> Machine<'_, S, W> {
    #[inline(always)]
    pub(super) fn note(&mut self, lane: usize, fact: Fact) {
        self.logs[self.seats[lane]].note((self.options, self.program.most_records), fact);
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, lane: usize, event: impl FnOnce(&Self) -> Event) {
        if self.options.keeps_events {
            let event = event(self);
            self.logs[self.seats[lane]].tell(self.options, event);
        }
    }

    #[inline(always)]
    fn by_lane(&mut self, who: Who, lanes: Lanes, mut each: impl FnMut(&mut Self, usize, usize)) {
        each_lane(lanes).for_each(|lane| each(self, self.member(who, lane), lane));
    }

    #[inline(never)]
    pub(super) fn act(&mut self, act: &Act, lanes: Lanes, player: &mut dyn Player) {
        let program = self.program;
        let (row, units) = (&program.row, &program.setup.units);
        match *act {
            Act::Move { unit, to, charges } => {
                self.by_lane(unit, self.on_table(unit, lanes), |machine, unit, lane| {
                    let gait = charges
                        .map_or(Gait::March, |target| Gait::Charge(machine.member(target, lane)));
                    let to = program.setup.table.nearest(machine.point(to, lane));
                    machine.shift(unit, lane, to, gait);
                    if let (Gait::Charge(target), true) = (gait, program.setup.book.has.facing) {
                        machine.turn(unit, lane, machine.field.units[target].point(lane), 180);
                    }
                })
            }
            Act::Turn { unit, to, most } => {
                self.by_lane(unit, self.on_table(unit, lanes), |machine, unit, lane| {
                    let (place, enemies) = (
                        |unit: usize| machine.field.units[unit].point(lane),
                        &program.setup.sequence[1 - units[unit].side],
                    );
                    let nearest = || {
                        enemies
                            .iter()
                            .map(|&enemy| place(enemy))
                            .min_by_key(|own| own.distance_squared(place(unit)))
                    };
                    let to = to
                        .map(|to| machine.point(to, lane))
                        .or_else(nearest)
                        .unwrap_or(Point::AWAY);
                    machine.turn(unit, lane, to, machine.number(most, lane));
                })
            }
            Act::TurnBy { unit, degrees } => {
                self.by_lane(unit, self.on_table(unit, lanes), |machine, unit, lane| {
                    let step = program.setup.grid.map_or(1, |grid| grid.facing_step());
                    let degrees = machine.number(degrees, lane) % 360 / step * step;
                    machine.face(
                        unit,
                        lane,
                        (machine.entry(row.units.facing, unit, lane) + degrees).rem_euclid(360),
                    );
                })
            }
            Act::Lay { kind, at, size } => each_lane(lanes).for_each(|lane| {
                self.lay(
                    lane,
                    &program.words[self.number(kind, lane) as usize],
                    self.square(at, size, lane),
                )
            }),
            Act::Initiative(side, name) => {
                let mut script = player.script();
                each_lane(lanes)
                    .for_each(|lane| self.give_initiative(side, name, lane, &mut script));
            }
            Act::FirstMove => {
                let mut script = player.script();
                each_lane(lanes).for_each(|lane| {
                    self.give_initiative(self.layouts[lane].first_move, 0, lane, &mut script)
                });
            }
            Act::MakeContact { attacker, defender } => {
                let lanes = self.on_table(defender, self.on_table(attacker, lanes));
                self.by_lane(attacker, lanes, |machine, attacker, lane| {
                    machine.end_attack(attacker, lane);
                    let (defender, number) = (
                        machine.member(defender, lane),
                        machine.add(header::CONTACTS_MADE, lane, 1),
                    );
                    machine.set_entry(row.units.defender, attacker, lane, defender as i64);
                    machine.set_entry(row.units.contact_number, attacker, lane, number);
                    machine.count_contact([attacker, defender], lane, 1);
                });
            }
            Act::EndAttack(unit) => self.by_lane(unit, lanes, Self::end_attack),
            Act::FallBack { unit, distance, from, is_reversed } => {
                self.fall_back(unit, (distance, from, is_reversed), self.on_table(unit, lanes))
            }
            Act::Remove { unit, how } => {
                self.by_lane(unit, lanes, |machine, unit, lane| machine.remove(unit, lane, how))
            }
            Act::Enter { unit, at } => self.by_lane(unit, lanes, |machine, unit, lane| {
                machine.enter(unit, lane, at.map(|own| machine.point(own, lane)))
            }),
            Act::Reserve(unit) => self.by_lane(unit, lanes, Self::reserve),
            Act::Put { objective, at } => self.put_objective(objective, at, lanes),
            Act::Arrive(side) => {
                let mut script = player.script();
                for lane in each_lane(lanes) {
                    if row.sides.iter().any(|side| self.get(side.to_arrive, lane) > 0) {
                        self.arrivals((side, lane), &mut script);
                    }
                }
            }
            Act::Capture { objective, side } => {
                self.by_lane(objective, lanes, |machine, objective, lane| {
                    let Some(value) = machine.layouts[lane]
                        .objectives
                        .get(objective)
                        .filter(|own| own.at.x != Point::AWAY.x)
                        .map(|own| i64::from(own.value))
                    else {
                        return;
                    };
                    let owner =
                        usize::try_from(machine.entry(row.objectives.owner, objective, lane)).ok();
                    if owner == side {
                        return;
                    }
                    for (own, value) in [(owner, -value), (side, value)] {
                        if let Some(own) = own {
                            machine.add(row.sides[own].score, lane, value);
                        }
                    }
                    let number = side.map_or(-1, |own| own as i64);
                    machine.set_entry(row.objectives.owner, objective, lane, number);
                    machine.field.objectives[objective].owner[lane] = number as f32;
                    machine.field.note_change(side.unwrap_or(0), lane);
                    machine.tell(lane, |_| Event::Captured { objective, side });
                })
            }
            Act::Book { brigade, flow, points } => {
                self.by_lane(brigade, lanes, |machine, brigade, lane| {
                    machine.book(
                        program.setup.brigades[brigade].account,
                        flow,
                        machine.number(points, lane),
                        lane,
                    );
                })
            }
            Act::Supplied { source, argument, points } => {
                for lane in each_lane(lanes) {
                    if let Ok(argument) = self.number(argument, lane).try_into() {
                        self.note(
                            lane,
                            Fact::Supplied {
                                source,
                                argument,
                                points: self.number(points, lane).max(0),
                            },
                        );
                    }
                }
            }
            Act::Pay { unit, is_for_it, purchase, price } => {
                self.by_lane(unit, lanes, |machine, unit, lane| {
                    let (account, points) = (
                        program.setup.brigades[units[unit].brigade].account,
                        machine.number(price, lane),
                    );
                    machine.book(account, Flow::Spent(purchase), points, lane);
                    machine.tell(lane, |_| Event::Bought {
                        unit,
                        is_for_it,
                        purchase: purchase.into(),
                        points,
                    });
                })
            }
            Act::Want { unit, purchase } => self.by_lane(unit, lanes, |machine, unit, lane| {
                let held = machine.entry(row.units.points, unit, lane);
                machine.note(lane, Fact::Wanted { unit: unit as u16, purchase, held });
            }),
            Act::Test { unit, failed, places } => {
                self.by_lane(unit, lanes, |machine, unit, lane| {
                    let places = places.map(|place| {
                        machine.number(place, lane).clamp(i32::MIN.into(), i32::MAX.into()) as i32
                    });
                    machine.note(
                        lane,
                        Fact::Tested {
                            unit: unit as u16,
                            failed: machine.flag(failed) >> lane & 1 == 1,
                            places,
                        },
                    );
                })
            }
            Act::TakeStock { side, idle, held } => each_lane(lanes).for_each(|lane| {
                self.take_stock(
                    side,
                    (self.number(idle, lane), held.map(|own| self.number(own, lane))),
                    lane,
                )
            }),
            Act::CloseTurn => self.close_turn(lanes),
            Act::CutShort(excess, span) => self.cut_short(excess, span, lanes),
            Act::BeginTurn => each_lane(lanes).for_each(|lane| self.note(lane, Fact::TurnBegan)),
            Act::TurnCard => self.turn_card(lanes, player.script()),
            Act::Finish { winner, ending } => self.finish(winner, ending, lanes),
            ref told => each_lane(lanes)
                .for_each(|lane| self.tell(lane, |machine| machine.event(told, lane))),
        }
    }

    #[inline(never)]
    fn turn_card(&mut self, lanes: Lanes, mut script: Option<&mut dyn Script>) {
        /// No roll of a rulebook's has this name.
        const DECK: u64 = 0;

        for lane in each_lane(lanes) {
            self.add(header::CARDS, lane, 1);
            self.add(header::CARD_NUMBER, lane, 1);
            self.set(header::PLAYS, lane, 0);
            self.dice.set_moment(lane, self.moment(lane));
        }
        // Whatever was played since the last card, the order of the cards stays the same.
        let (deck, salt) = (&self.program.row.deck, std::mem::take(&mut self.salt));
        self.with_rolls(DECK, lanes, |machine, lane, mut rolls| {
            let left = |kind: &CardKind| machine.get(kind.left, lane);
            let (mut roll, mut so_far) =
                (rolls.below(deck.iter().map(left).sum::<i64>() as u64) as i64, 0);
            if let Some(script) = &mut script {
                let each =
                    deck.iter().flat_map(|kind| (0..left(kind)).map(|_| (kind.card, kind.side)));
                roll = script.turn_card(&each.collect::<Vec<_>>()) as i64;
            }
            let before = deck.iter().map(|kind| {
                so_far += left(kind);
                usize::from(so_far <= roll)
            });
            let &CardKind { card, side, segment, left, .. } = &deck[before.sum::<usize>()];
            machine.add(left, lane, -1);
            machine.set(header::CARD, lane, segment as i64);
            machine.tell(lane, |machine| Event::Card {
                number: machine.get(header::CARD_NUMBER, lane) as usize,
                card,
                side,
            });
        });
        self.salt = salt;
    }

    #[cold]
    fn event(&self, act: &Act, lane: usize) -> Event {
        match *act {
            Act::Say(saying, ref values) => {
                Event::Said(saying, values.iter().map(|said| self.datum(said, lane)).collect())
            }
            Act::Used(own, ref amount) => {
                Event::Used(own, amount.as_ref().map(|said| self.datum(said, lane)))
            }
            Act::Mark { owner, entry } => {
                let (owner, row) = (self.member(owner, lane), &self.program.row);
                let value = self.entry(row.entries[entry], owner, lane);
                if self.program.setup.book.entries[entry].ty != sandtable_language::Type::Place {
                    return Event::Marked { owner, entry, value };
                }
                let y = self.entry(row.northings[entry], owner, lane) as i32;
                Event::Placed { owner, entry, at: Point { x: value as i32, y } }
            }
            Act::Shot { from, to, hits } => Event::Shot {
                from: self.point(from, lane),
                to: self.point(to, lane),
                hits: self.number(hits, lane),
            },
            _ => Event::TurnEnded,
        }
    }

    fn datum(&self, said: &Said, lane: usize) -> Datum {
        Datum::Plain(match *said {
            Said::Known(ref value) => value.clone(),
            Said::Number(slot, places) => Value::Number(
                Number::new(self.number(slot, lane), places).expect("places are limited"),
            ),
            Said::Switch(flag) => Value::Switch(self.flag(flag) >> lane & 1 == 1),
            Said::Word(slot) => {
                Value::Word(self.program.words[self.number(slot, lane) as usize].clone())
            }
            Said::Cards(hand) => Value::Cards(self.hands[usize::from(hand)][lane].to_vec()),
            Said::Unit(who) => return Datum::Unit(self.member(who, lane)),
            Said::Brigade(who) => return Datum::Brigade(self.member(who, lane)),
            Said::Objective(who) => return Datum::Objective(self.member(who, lane)),
            Said::Place(spot) => return Datum::Place(self.point(spot, lane)),
        })
    }

    /// No account goes below nothing, so the ledger always adds up.
    #[inline(always)]
    fn book(&mut self, account: usize, flow: Flow, points: i64, lane: usize) {
        if let Flow::Noted(_) = flow {
            return self
                .note(lane, Fact::Booked { account: account as u16, flow, points: points.max(0) });
        }
        let (column, comes_in) =
            (self.program.row.accounts + account, matches!(flow, Flow::Opening | Flow::Received));
        let points = points.max(0).min(if comes_in { i64::MAX } else { self.get(column, lane) });
        let held = self.add(column, lane, if comes_in { points } else { -points });
        self.note(lane, Fact::Booked { account: account as u16, flow, points });
        self.tell(lane, |_| Event::Held { account, points: held });
    }

    #[inline(always)]
    pub(super) fn put(&mut self, unit: usize, lane: usize, place: Point) {
        self.set_place(self.program.row.units.place, (unit, lane), place);
        self.field.put(unit, lane, place);
        self.field.note_change(self.program.setup.units[unit].side, lane);
    }

    #[inline(always)]
    fn set_place(&mut self, [x, y]: [Table; 2], (unit, lane): (usize, usize), place: Point) {
        self.set_entry(x, unit, lane, place.x.into());
        self.set_entry(y, unit, lane, place.y.into());
    }

    /// Towards a place, by at `most` so many degrees.
    fn turn(&mut self, unit: usize, lane: usize, to: Point, most: i64) {
        let old = self.entry(self.program.row.units.facing, unit, lane);
        let step = self.program.setup.grid.map_or(1, |grid| grid.facing_step());
        if to != Point::AWAY {
            self.face(
                unit,
                lane,
                turned(old, (self.field.units[unit].point(lane), to), most, step),
            );
        }
    }

    fn face(&mut self, unit: usize, lane: usize, facing: i64) {
        let table = self.program.row.units.facing;
        if facing != self.entry(table, unit, lane) {
            self.set_entry(table, unit, lane, facing);
            let front = &mut self.field.fronts[unit];
            [front.x[lane], front.y[lane]] = direction(facing);
            self.field.note_change(self.program.setup.units[unit].side, lane);
            self.tell(lane, |_| Event::Turned { unit, facing: facing as u16 });
        }
    }

    /// Moves a unit. One that leaves its place leaves no melee to fight.
    #[inline(always)]
    pub(super) fn shift(&mut self, unit: usize, lane: usize, to: Point, gait: Gait) {
        let (tables, from) = (&self.program.row.units, self.field.units[unit].point(lane));
        self.break_off(unit, lane);
        self.put(unit, lane, to);
        self.field.bounds[unit].include(to);
        // A deployment is no march, which a later one could turn back from.
        let is_a_march = gait == Gait::March && self.get(header::TURN, lane) > 0;
        self.set_place(tables.previous, (unit, lane), if is_a_march { from } else { to });
        self.set_place(tables.last_place, (unit, lane), to);
        if let Some(order) = self.program.setup.units[unit].order
            && !order.holds
            && order.area.nearest(to).is_within(order.radius, to)
        {
            self.set_entry(tables.is_ordered, unit, lane, 0);
        }
        self.tell(lane, |_| Event::Moved { unit, from, to, gait });
    }

    #[inline(never)]
    fn fall_back(
        &mut self,
        unit: Who,
        (distance, away_from, is_reversed): (Slot, Option<Spot>, bool),
        lanes: Lanes,
    ) {
        self.by_lane(unit, lanes, Self::break_off);
        if let Some(grid) = self.field.grid.filter(|_| self.program.setup.book.has.lines) {
            return self.by_lane(unit, lanes, |machine, unit, lane| {
                let (from, squares) = (
                    machine.field.units[unit].point(lane),
                    length(machine.number(distance, lane)).0 / 100,
                );
                let to =
                    machine.room_behind(grid, (unit, lane), from, squares).filter(|&to| to != from);
                to.into_iter().for_each(|to| machine.shift(unit, lane, to, Gait::FallBack));
            });
        }
        let furthest =
            each_lane(lanes).map(|lane| length(self.number(distance, lane)).0).max().unwrap_or(0);
        let plot = |machine: &Self, crowd: Crowd<'_>, lane: usize| {
            let (from, distance) = (crowd.start, length(machine.number(distance, lane)));
            let mover = machine.member(unit, lane);
            let (side, table) = (machine.program.setup.units[mover].side, &crowd.ground.table);
            let home = machine.home(side, from, lane);
            let threat = away_from
                .map(|own| machine.point(own, lane))
                .filter(|&own| own != from && own != Point::AWAY);
            let away = |own| from.towards(own, Length(-distance.0.max(Length::INCH.0)));
            let way =
                Ray::between(from, if is_reversed { threat? } else { threat.map_or(home, away) });
            let distance = match (is_reversed, machine.program.setup.grid) {
                (false, _) | (_, None) => distance,
                (true, Some(grid)) => {
                    let is_taken = machine.field.units.iter().any(|own| own.point(lane) == way.end);
                    distance.min(length(100 * (grid.steps(from, way.end) - i64::from(is_taken))))
                }
            };
            let to = match machine.program.setup.grid {
                _ if distance == Length::ZERO || way.length == 0.0 => from,
                Some(grid) => {
                    machine.fall_back_on_grid(grid, (mover, lane), &way, distance.0.into())
                }
                None if threat.is_none() => {
                    crowd.fall_back(machine.layouts[lane].edges[side], distance)
                }
                None => {
                    let room = way.stretch_within(table).map_or(0.0, |(_, leaves)| leaves);
                    crowd
                        .advance(
                            &way,
                            room.min(distance.0.into())
                                .min(if is_reversed { way.length } else { f64::MAX })
                                .min(crowd.ground.run_to_barrier(&way)),
                        )
                        .to
                }
            };
            (to != from).then_some(to)
        };
        // It may shift as far sideways as it goes back.
        let radius = furthest as f32 + 3.0 * self.field.frontage;
        let gait = if is_reversed { Gait::March } else { Gait::FallBack };
        self.among_neighbours((unit, lanes), radius, plot, |machine, lane, to| {
            to.into_iter().for_each(|to| machine.shift(machine.member(unit, lane), lane, to, gait));
        });
    }

    fn count_contact(&mut self, units: [usize; 2], lane: usize, change: i64) {
        self.add(header::CONTACTS, lane, change);
        for unit in units {
            self.add(self.program.column(self.program.row.units.contacts, unit), lane, change);
        }
    }

    fn end_attack(&mut self, attacker: usize, lane: usize) {
        let table = self.program.row.units.defender;
        if let Ok(defender) = usize::try_from(self.entry(table, attacker, lane)) {
            self.set_entry(table, attacker, lane, -1);
            self.count_contact([attacker, defender], lane, -1);
        }
    }

    #[inline(always)]
    pub(super) fn break_off(&mut self, unit: usize, lane: usize) {
        let tables = &self.program.row.units;
        if self.entry(tables.contacts, unit, lane) > 0 {
            for attacker in 0..self.program.setup.units.len() {
                if attacker == unit || self.entry(tables.defender, attacker, lane) == unit as i64 {
                    self.end_attack(attacker, lane);
                }
            }
        }
    }
}
