//! Lowers the questions that rules ask about the ground.

use sandtable_language::{Expression, Function, Span, Value};

use super::builtins::HUNDREDTHS;
use super::operand::Operand;
use super::{Cause, Compiler, Result};
use crate::program::{Feature, Flag, Measure, NO, Op, Slot, Spot};

impl Compiler<'_> {
    /// `spots` are those of the arguments that are places.
    pub(super) fn measure(
        &mut self,
        function: Function,
        (arguments, written): (&[Operand], &[Expression]),
        spots: &[Spot],
        span: Span,
    ) -> Result<Operand> {
        let slot = |compiler: &mut Self, position: usize, places| {
            compiler.slot(
                &arguments[position],
                (written[position].ty, written[position].span),
                places,
            )
        };
        let first = || arguments[0].member(written[0].span);
        Ok(match function {
            Function::Stride if self.book.has.lines => {
                self.length(|to| Measure::Stride { to, path: [spots[0], spots[1]] })
            }
            Function::Distance | Function::Stride => {
                self.length(|to| Measure::Distance { to, a: spots[0], b: spots[1] })
            }
            Function::Within => {
                let distance = slot(self, 1, HUNDREDTHS)?;
                self.test(|to| Measure::Within { to, a: spots[0], b: spots[1], distance })
            }
            Function::Sees => {
                let side = self.subject_side(span)?;
                self.test(|to| Measure::Sees { to, side, a: spots[0], b: spots[1] })
            }
            Function::Bears => {
                let (side, range) = (self.subject_side(span)?, slot(self, 2, HUNDREDTHS)?);
                self.test(|to| Measure::Bears { to, side, a: spots[0], b: spots[1], range })
            }
            Function::Masked | Function::MaskedBy => self.test(|to| Measure::Masked {
                to,
                side: arguments[0].side(),
                a: spots[0],
                b: spots[1],
            }),
            Function::Unmasked => {
                let (unit, points) = (first()?, slot(self, 2, 0)?);
                let (side, path) = (unit.side, [self.last_place_of(unit), spots[0]]);
                let op = |to| Op::Measure(Measure::Unmasked { to, side, path, points }.into());
                Operand::settled(self.column(op), 0)
            }
            Function::Faces => {
                let (unit, degrees) = (first()?, slot(self, 2, 0)?);
                let from = self.last_place_of(unit);
                self.test(|to| Measure::Faces {
                    to,
                    unit: unit.who,
                    from,
                    place: spots[0],
                    degrees,
                })
            }
            Function::IsIn | Function::Crosses => self.is_in(&arguments[spots.len()], spots),
            Function::IsBare => {
                let size = slot(self, 1, HUNDREDTHS)?;
                self.test(|to| Measure::IsBare { to, place: spots[0], size })
            }
            Function::Passes => {
                self.test(|to| Measure::Passes { to, path: [spots[0], spots[1]], place: spots[2] })
            }
            Function::NearestPoint => self.place(|to| Measure::NearestPoint {
                to,
                path: [spots[0], spots[1]],
                place: spots[2],
            }),
            Function::Centre => {
                let brigade = first()?.who;
                self.place(|to| Measure::Centre { to, brigade })
            }
            Function::Towards => {
                let distance = slot(self, 2, HUNDREDTHS)?;
                self.place(|to| Measure::Towards { to, path: [spots[0], spots[1]], distance })
            }
            Function::Beyond => {
                let (degrees, distance) = (slot(self, 1, 0)?, slot(self, 2, HUNDREDTHS)?);
                self.place(|to| Measure::Beyond { to, place: spots[0], degrees, distance })
            }
            Function::ToEdge => {
                let degrees = slot(self, 1, 0)?;
                self.length(|to| Measure::ToEdge { to, place: spots[0], degrees })
            }
            Function::Slowed => {
                let (unit, distance) = (first()?, slot(self, 1, HUNDREDTHS)?);
                let place = self.place_of(unit);
                self.length(|to| Measure::Slowed {
                    to,
                    unit: unit.who,
                    side: unit.side,
                    place,
                    distance,
                })
            }
            _ => {
                return Err(span
                    .error("this is `nobody`, who is in no battle", "use `nobody` only in odds"));
            }
        })
    }

    /// At one place, or anywhere between two.
    fn is_in(&mut self, kind: &Operand, spots: &[Spot]) -> Operand {
        let is_it =
            |own: &String| matches!(kind, Operand::Known(Value::Word(kind)) if **own == **kind);
        let Some(kind) = self.setup.kinds.iter().position(is_it).map(|own| own as u16) else {
            self.usage.set_cause(Cause::Scenario("no terrain on the table is of that kind"));
            return Operand::switch(NO);
        };
        let asked = &mut self.asks_of_kinds;
        asked.extend((!asked.contains(&kind)).then_some(kind));
        let feature =
            Feature::Kind(asked.iter().position(|&own| own == kind).expect("it was just added"));
        self.test(|to| match *spots {
            [from, end] => Measure::Crosses { to, path: [from, end], kind },
            _ => Measure::IsIn { to, side: 0, feature, place: spots[0] },
        })
    }

    pub(super) fn length(&mut self, measure: impl Fn(Slot) -> Measure) -> Operand {
        Operand::settled(self.column(|to| Op::Measure(measure(to).into())), HUNDREDTHS)
    }

    pub(super) fn test(&mut self, measure: impl Fn(Flag) -> Measure) -> Operand {
        Operand::Flag(self.flag(|to| Op::Measure(measure(to).into())))
    }

    fn place(&mut self, measure: impl FnOnce(Spot) -> Measure) -> Operand {
        let spot = [(); 2].map(|()| self.registers.temporary());
        self.emit(Op::Measure(measure(spot).into()));
        Operand::Place { spot, is_volatile: false }
    }
}
