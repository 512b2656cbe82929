//! Lowers the functions and properties that the language has built in.

use sandtable_ground::Point;
use sandtable_language::{
    Expression, Function, HIGHEST_CARD, MOST_CARDS, MOST_DICE, Number, Property, Span, Type, Value,
    not_a_number,
};

use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::program::{
    Cards, Feature, Measure, NO, Op, Pool, Reading, Slot, Spot, Who, YES, header,
};
use crate::word::{Arithmetic, Test};

/// Decimal places of a distance on the table.
pub const HUNDREDTHS: u32 = 2;

impl Compiler<'_> {
    pub(super) fn function(
        &mut self,
        function: Function,
        arguments: &[Operand],
        written: &[Expression],
        span: Span,
    ) -> Result<Operand> {
        let known = arguments
            .iter()
            .map(|own| if let Operand::Known(value) = own { Some(value.clone()) } else { None });
        if let Some(known) = known.collect::<Option<Vec<_>>>().filter(|_| !function.is_chance()) {
            return function.apply(&known).map(Operand::Known).ok_or_else(|| not_a_number(span));
        }
        let slot = |compiler: &mut Self, position: usize, places| {
            compiler.slot(
                &arguments[position],
                (written[position].ty, written[position].span),
                places,
            )
        };
        let pack = |position: usize| arguments[position].pack(written[position].span);
        let member = |position: usize| arguments[position].member(written[position].span);
        // A side key that is a place is no word.
        if function == Function::Equal && written[0].ty == Type::Place {
            return Ok(Operand::switch(NO));
        }
        let places = arguments
            .iter()
            .zip(written)
            .filter(|(_, own)| own.ty == Type::Place || own.ty == Type::Nobody);
        let spots =
            places.map(|(own, written)| own.spot(written.span)).collect::<Result<Vec<_>>>()?;
        Ok(match function {
            Function::Not => Operand::switch(self.mux(arguments[0].flag(), NO, YES)),
            Function::LookUp => {
                let (Operand::Known(Value::Bands(bands)), roll) =
                    (&arguments[0], self.settle(arguments[1].clone()))
                else {
                    unreachable!("a band table is a parameter");
                };
                Operand::Row(bands.clone(), self.slot(&roll, (Type::Whole, span), 0)?)
            }
            Function::Roll => {
                let (faces, to, name) =
                    (slot(self, 0, 0)?, self.registers.temporary(), self.dice_name());
                self.emit(Op::Roll { to, faces, name });
                Operand::settled(to, 0)
            }
            _ if function.is_pool() => {
                let is_sorted = function == Function::RollSorted;
                let most = [
                    if is_sorted { MOST_CARDS as i64 } else { MOST_DICE },
                    if is_sorted { HIGHEST_CARD.into() } else { i64::MAX },
                ];
                let is_past = |(own, most): (&Operand, i64)| matches!(own, Operand::Known(Value::Number(own)) if own.digits() > most);
                if arguments.iter().zip(most).any(is_past) {
                    let help = format!(
                        "roll at most {MOST_DICE}, or {MOST_CARDS} of up to {HIGHEST_CARD} faces if they are sorted"
                    );
                    return Err(span.error("these are too many dice", help));
                }
                let (count, faces, to) =
                    (slot(self, 0, 0)?, slot(self, 1, 0)?, self.registers.temporary());
                let reading = match function {
                    Function::RollSorted => Reading::Sorted(self.registers.hand()),
                    Function::RollTotal => Reading::Total(to),
                    _ => Reading::Count {
                        to,
                        number: slot(self, 2, 0)?,
                        is_or_more: function == Function::RollAtLeast,
                    },
                };
                let name = self.dice_name();
                self.emit(Op::Pool(Pool { count, faces, reading, name, span }.into()));
                if let Reading::Sorted(hand) = reading {
                    Operand::Hand(hand)
                } else {
                    Operand::settled(to, 0)
                }
            }
            Function::Draw
            | Function::Shuffle
            | Function::Best
            | Function::Without
            | Function::Plus => {
                let to = self.registers.hand();
                let cards = match function {
                    Function::Draw => Cards::Draw {
                        to,
                        count: slot(self, 0, 0)?,
                        from: pack(1)?,
                        name: self.dice_name(),
                    },
                    Function::Shuffle => {
                        Cards::Shuffle { to, from: pack(0)?, name: self.dice_name() }
                    }
                    Function::Best => Cards::Best { to, count: slot(self, 0, 0)?, from: pack(1)? },
                    Function::Plus => Cards::Plus { to, from: pack(0)?, card: slot(self, 1, 0)? },
                    _ => Cards::Without { to, from: pack(0)?, gone: pack(1)? },
                };
                self.emit(Op::Cards(cards.into()));
                Operand::Hand(to)
            }
            Function::Size | Function::Total | Function::Beats | Function::Reaching => {
                let (to, of) = (self.registers.temporary(), pack(0)?);
                let cards = match function {
                    Function::Size => Cards::Size { to, of },
                    Function::Total => Cards::Total { to, of },
                    Function::Reaching => Cards::Reaching { to, of, least: slot(self, 1, 0)? },
                    _ => Cards::Beats { to, own: of, other: pack(1)? },
                };
                self.emit(Op::Cards(cards.into()));
                Operand::settled(to, 0)
            }
            _ if !spots.is_empty() || matches!(function, Function::Centre | Function::Slowed) => {
                return self.measure(function, (arguments, written), &spots, span);
            }
            Function::Attacks => {
                let (own, other) = (
                    self.column_for(self.registers.row.units.defender, member(0)?),
                    self.index_of(member(1)?),
                );
                Operand::Flag(self.compare(Test::Equal, own, other))
            }
            Function::Owns | Function::WinsFor => {
                let tables = &self.registers.row.objectives;
                let (table, objective) = if function == Function::Owns {
                    (tables.owner, 1)
                } else {
                    (tables.wins_for, 0)
                };
                let (own, side) =
                    (self.column_for(table, member(objective)?), arguments[1 - objective].side());
                Operand::Flag(self.compare_with(
                    Test::Equal,
                    own,
                    side.expect("it was checked") as i64,
                ))
            }
            Function::Equal if matches!(written[0].ty, Type::Unit | Type::Brigade) => {
                let (a, b) = (self.index_of(member(0)?), self.index_of(member(1)?));
                Operand::Flag(self.compare(Test::Equal, a, b))
            }
            _ => self.reckon(function, [&arguments[0], &arguments[1]], slot, span)?,
        })
    }

    /// Arithmetic and comparison, where at least one of the two is not known.
    fn reckon(
        &mut self,
        function: Function,
        [left, right]: [&Operand; 2],
        slot: impl Fn(&mut Self, usize, u32) -> Result<Slot>,
        span: Span,
    ) -> Result<Operand> {
        let is = |operand: &Operand, number: i64| matches!(operand, Operand::Known(value) if *value == Value::whole(number));
        match function {
            Function::Add | Function::Subtract if is(right, 0) => return Ok(left.clone()),
            Function::Add if is(left, 0) => return Ok(right.clone()),
            Function::Multiply if is(right, 1) || is(left, 0) => return Ok(left.clone()),
            Function::Multiply if is(left, 1) || is(right, 0) => return Ok(right.clone()),
            Function::Multiply if left.places() + right.places() > Number::MOST_PLACES => {
                return Err(not_a_number(span));
            }
            Function::Multiply => {
                let (a, b) = (slot(self, 0, left.places())?, slot(self, 1, right.places())?);
                return Ok(Operand::settled(
                    self.arithmetic(Arithmetic::Multiply, a, b),
                    left.places() + right.places(),
                ));
            }
            _ => {}
        }
        let places = left.places().max(right.places());
        let (a, b) = (slot(self, 0, places)?, slot(self, 1, places)?);
        let mut number = |operation| Operand::settled(self.arithmetic(operation, a, b), places);
        Ok(match function {
            Function::Add => number(Arithmetic::Add),
            Function::Subtract => number(Arithmetic::Subtract),
            Function::Min => number(Arithmetic::Min),
            Function::Max => number(Arithmetic::Max),
            Function::Less => Operand::Flag(self.compare(Test::Less, a, b)),
            Function::LessOrEqual => Operand::Flag(self.compare(Test::LessOrEqual, a, b)),
            Function::Equal => Operand::Flag(self.compare(Test::Equal, a, b)),
            _ => Operand::settled(self.divide(a, b, function == Function::DivideUp), 0),
        })
    }

    pub(super) fn place_of(&mut self, member: Member) -> Spot {
        let row = &self.registers.row;
        let tables = if member.ty == Type::Unit { row.units.place } else { row.objectives.place };
        tables.map(|table| self.column_for(table, member))
    }

    /// What the rules take for its place: a unit that has gone is where it left the table.
    pub(super) fn last_place_of(&mut self, member: Member) -> Spot {
        if member.ty != Type::Unit {
            return self.place_of(member);
        }
        self.registers.row.units.last_place.map(|table| self.column_for(table, member))
    }

    pub(super) fn property(
        &mut self,
        owner: &Operand,
        property: Property,
        span: Span,
    ) -> Result<Operand> {
        let (setup, row) = (self.setup, &self.registers.row);
        let side = &row.sides[owner.side().unwrap_or(0)];
        let (units, accounts, radius) = (row.units.clone(), row.accounts, row.objectives.radius);
        let column = match property {
            Property::Score => side.score,
            Property::UnitsOnTable => side.on_table,
            Property::UnitsToArrive => side.to_arrive,
            Property::UnitsLost => side.lost,
            Property::MustSave => side.must_save,
            Property::Turn => header::TURN,
            Property::CardsTurned => header::CARDS,
            Property::Contacts => header::CONTACTS,
            Property::Retires => {
                let retires = self.registers.own(side.retires, false);
                return Ok(Operand::Flag(self.compare_with(Test::Unequal, retires, 0)));
            }
            Property::GoesFirst => {
                let (first, own) = (
                    self.registers.own(header::INITIATIVE, false),
                    owner.side().expect("it was checked"),
                );
                return Ok(Operand::Flag(self.compare_with(Test::Equal, first, own as i64)));
            }
            Property::Forward => {
                let side = owner.side().expect("it was checked");
                let to = self.column(|to| Op::Measure(Measure::Forward { to, side }.into()));
                return Ok(Operand::settled(to, 0));
            }
            Property::BrigadeOf => {
                let side =
                    owner.side().ok_or_else(|| owner.member(span).expect_err("it has no side"))?;
                let index = match *owner {
                    Operand::Member(unit) => self.column_for(units.brigade, unit),
                    _ => self
                        .registers
                        .constant(setup.brigades.partition_point(|own| own.side < side) as i64),
                };
                return Ok(Operand::Member(Member {
                    ty: Type::Brigade,
                    side,
                    who: Who::ByLane(index),
                }));
            }
            Property::Turns => return Ok(Operand::Known(Value::whole(setup.turns))),
            Property::Enemy => {
                return Ok(Operand::Known(Value::Side(1 - owner.side().expect("it was checked"))));
            }
            Property::Cover | Property::Advantage => {
                let (side, place) = (self.subject_side(span)?, owner.spot(span)?);
                self.usage.read_terrain(property);
                let feature =
                    if property == Property::Cover { Feature::Cover } else { Feature::Advantage };
                return Ok(self.test(|to| Measure::IsIn { to, side, feature, place }));
            }
            _ => {
                let member = owner.member(span)?;
                if (member.ty, property) == (Type::Objective, Property::OnTable) {
                    let ([x, _], zero) = (self.place_of(member), self.registers.constant(0));
                    let is_in_the_layout = self.compare(Test::LessOrEqual, zero, x);
                    let is_put = self.compare_with(Test::Unequal, x, Point::AWAY.x.into());
                    return Ok(Operand::switch(self.both(is_in_the_layout, is_put)));
                }
                let mut differs = |table, from| {
                    let own = self.column_for(table, member);
                    Operand::Flag(self.compare_with(Test::Unequal, own, from))
                };
                return Ok(match property {
                    Property::OnTable => differs(units.place[0], Point::AWAY.x.into()),
                    Property::InContact => differs(units.contacts, 0),
                    Property::Attacking => differs(units.defender, -1),
                    Property::StartsLimbered => differs(units.starts_limbered, 0),
                    Property::IsToArrive => {
                        let (zero, due) =
                            (self.registers.constant(0), self.column_for(units.arrives, member));
                        Operand::Flag(self.compare(Test::Less, zero, due))
                    }
                    Property::Facing => self.look_up(units.facing, member, 0),
                    Property::HasBrigade => self.fixed(
                        &Vec::from_iter(
                            setup.units.iter().map(|unit| Value::Switch(unit.has_brigade)),
                        ),
                        member,
                    ),
                    Property::WaitUntil => self.look_up(units.wait_until, member, 0),
                    Property::Radius => self.look_up(radius, member, HUNDREDTHS),
                    Property::SideOf => Operand::Known(Value::Side(member.side)),
                    Property::PlaceOf => {
                        let is_volatile = matches!(member.who, Who::Cursor(_));
                        Operand::Place { spot: self.last_place_of(member), is_volatile }
                    }
                    Property::Deploys => self.fixed(
                        &Vec::from_iter(setup.units.iter().map(|unit| Value::Switch(unit.deploys))),
                        member,
                    ),
                    Property::HoldsPoints => {
                        let first_of =
                            |account| setup.brigades.iter().position(|own| own.account == account);
                        let each = setup.brigades.iter().enumerate();
                        self.fixed(
                            &Vec::from_iter(each.map(|(position, own)| {
                                Value::Switch(first_of(own.account) == Some(position))
                            })),
                            member,
                        )
                    }
                    Property::FromHome => {
                        let place = self.last_place_of(member);
                        self.length(|to| Measure::FromHome { to, side: member.side, place })
                    }
                    Property::Points => {
                        self.secrets |= 1 << member.side;
                        let of_brigades: Vec<_> =
                            setup.brigades.iter().map(|own| accounts + own.account).collect();
                        let table = if member.ty == Type::Unit {
                            units.points
                        } else {
                            self.registers.table(&of_brigades)
                        };
                        self.look_up(table, member, 0)
                    }
                    Property::Troop => {
                        let troops = setup
                            .units
                            .iter()
                            .map(|unit| Value::Word(unit.troop_name.as_str().into()));
                        self.fixed(&troops.collect::<Vec<_>>(), member)
                    }
                    _ => {
                        let first_of =
                            |brigade| setup.units.iter().position(|unit| unit.brigade == brigade);
                        let are_first = setup.units.iter().enumerate().map(|(position, unit)| {
                            Value::Switch(first_of(unit.brigade) == Some(position))
                        });
                        self.fixed(&are_first.collect::<Vec<_>>(), member)
                    }
                });
            }
        };
        Ok(Operand::volatile(self.registers.own(column, false), 0))
    }
}
