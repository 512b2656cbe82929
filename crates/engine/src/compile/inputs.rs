//! Lists what a player may weigh: all that its side knows of a unit, of the battle, and of the rule
//! that is being played.

use sandtable_language::{Choice, Type, Value, WORTH};

use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::program::{Input, Slot, Who, header};

/// What turns a count of parts with so many decimal places into its number.
fn scale(places: u32) -> f32 {
    1.0 / 10_i64.pow(places) as f32
}

fn is_weighed(entry: &sandtable_language::Entry) -> bool {
    matches!(entry.ty, Type::Whole | Type::Switch) && !entry.is_hidden && !entry.is_unseen
}

impl<'b> Compiler<'b> {
    pub(super) fn list_unit_inputs(&mut self) -> Vec<Input> {
        let (book, row) = (self.book, self.registers.row.clone());
        let input = |name: &str, table, is_secret| Input {
            is_secret,
            is_of_a_unit: true,
            ..Input::new(name.to_owned(), Slot { table, cursor: 0 })
        };
        let entries = book.entries.iter().zip(&row.entries);
        let entries = entries.filter(|(entry, _)| is_weighed(entry)).filter_map(
            |(entry, &table)| match entry.owner {
                Type::Unit => Some(input(&entry.name, table, entry.is_secret)),
                Type::Brigade => Some(input(
                    &format!("brigade {}", entry.name),
                    self.registers.by_unit(self.setup, table),
                    entry.is_secret,
                )),
                _ => None,
            },
        );
        let mut inputs: Vec<_> = entries.collect();
        inputs.push(input("in_contact", row.units.contacts, false));
        inputs.extend(book.points.is_some().then(|| input(Input::POINTS, row.units.points, true)));
        for (position, attribute) in
            book.attributes.iter().enumerate().filter(|(_, own)| own.ty != Type::Word)
        {
            let values: Vec<_> =
                self.setup.units.iter().map(|unit| unit.attributes[position].clone()).collect();
            let (table, places) = self.fixed_table(&values);
            inputs.push(Input {
                is_fixed: true,
                scale: scale(places)
                    / if attribute.name == WORTH { self.setup.point() } else { 1.0 },
                ..input(&attribute.name, table, attribute.is_secret)
            });
        }
        inputs
    }

    pub(super) fn list_battle_inputs(&mut self, side: usize) -> Vec<Input> {
        let (book, row) = (self.book, self.registers.row.clone());
        let input =
            |name, column: usize| Input::new(name, Slot { table: column as u32, cursor: 0 });
        let whose =
            |own: Option<usize>| own.map_or("", |own| if own == side { "own " } else { "enemy " });
        let turns = self.registers.constant(self.setup.turns.into());
        let mut inputs = vec![
            Input { less: Some(header::TURN), ..Input::new(Input::TURNS_LEFT.to_owned(), turns) },
            Input {
                less: Some(row.sides[1 - side].score),
                scale: 1.0 / self.setup.point(),
                ..input("lead".to_owned(), row.sides[side].score)
            },
        ];
        // Each side lists them in the same order, so that the two lists have the same names.
        for own in [Some(side), Some(1 - side), None] {
            let cards = row.deck.iter().filter(|kind| kind.side == own);
            inputs.extend(cards.map(|kind| {
                input(format!("{}{} cards", whose(own), book.deck[kind.card].name), kind.left)
            }));
            inputs.extend(
                own.map(|own| {
                    input(format!("{}retires", whose(Some(own))), row.sides[own].retires)
                }),
            );
            let owner = if own.is_some() { Type::Side } else { Type::Battle };
            for (entry, &table) in book
                .entries
                .iter()
                .zip(&row.entries)
                .filter(|(entry, _)| entry.owner == owner && is_weighed(entry))
            {
                let column = self.registers.tables[table as usize + own.unwrap_or(0)] as usize;
                let is_secret = entry.is_secret && own != Some(side);
                inputs.push(Input {
                    is_secret,
                    ..input(format!("{}{}", whose(own), entry.name), column)
                });
            }
        }
        inputs
    }

    /// For each unit, the furthest that it may have a target without moving, where that is fixed.
    pub(super) fn ranges(&self) -> Vec<f32> {
        let super::Registers { tables, columns, row, .. } = &self.registers;
        let range = |(unit, own): (usize, &crate::Unit)| {
            let options = self
                .decisions
                .iter()
                .filter(|decision| decision.side == own.side)
                .flat_map(|decision| &decision.options);
            let slots = options
                .filter(|option| {
                    option.has_target && option.route.is_none() && option.target_side != own.side
                })
                .map(|option| option.range);
            let column = |slot: Slot| {
                tables[slot.table as usize + if slot.cursor == 0 { 0 } else { unit }] as usize
            };
            slots
                .flatten()
                .filter_map(|(slot, places)| {
                    Some(
                        *columns.get(column(slot).checked_sub(row.len)?)? as f32
                            * 100.0
                            * scale(places),
                    )
                })
                .fold(0.0, f32::max)
                * self.setup.inches_a_step()
        };
        self.setup.units.iter().enumerate().map(range).collect()
    }

    fn inputs_of(&mut self, unit: Member) -> Vec<Input> {
        let (mut inputs, members) = (self.unit_inputs.clone(), self.members(unit));
        for input in &mut inputs {
            self.registers.touch(input.table, members.clone(), false);
            (input.who, input.is_fixed) =
                (unit.who, input.is_fixed && matches!(unit.who, Who::Cursor(_)));
        }
        inputs
    }

    /// All that the side of a `player` knows of the unit, the battle and the rule that is being played.
    pub(super) fn inputs(
        &mut self,
        choice: &'b Choice,
        unit: Member,
        player: usize,
    ) -> Result<Vec<Input>> {
        let (book, was_heard) = (self.book, self.usage.listen(false));
        let mut inputs = self.battle_inputs[player].clone();
        inputs.retain(|input| !input.is_secret);
        let is_of_a_side = choice.chooser.ty == Type::Side;
        inputs.extend(
            self.inputs_of(unit)
                .into_iter()
                .filter(|own| !is_of_a_side || own.name == Input::POINTS)
                .filter(|own| player == unit.side || !own.is_secret),
        );
        let mut named = Vec::new();
        for &fact in book.facts.iter().filter(|_| !is_of_a_side) {
            self.secrets = 0;
            let value =
                self.call(fact, vec![Operand::Member(unit)], choice.chooser.span)?.swap_remove(0);
            named.push((
                book.rules[fact].name.clone(),
                book.rules[fact].answers[0],
                value,
                self.secrets,
            ));
        }
        for &local in &choice.known {
            let (value, secrets) = self.locals[local].clone().expect("it is in scope");
            named.push((
                format!("here {}", book.locals[local].name),
                book.locals[local].ty,
                value,
                secrets,
            ));
        }
        for (name, ty, value, _) in
            named.into_iter().filter(|(.., secrets)| secrets & 1 << (1 - player) == 0)
        {
            let plain =
                |name, slot, scale, is_fixed| Input { is_fixed, scale, ..Input::new(name, slot) };
            match (value, ty) {
                (Operand::Known(Value::Word(word)), _) => inputs.push(plain(
                    format!("{name} {word}"),
                    self.registers.constant(1),
                    1.0,
                    true,
                )),
                (Operand::Member(enemy), Type::Unit) if enemy.side != unit.side => {
                    let seen = self.inputs_of(enemy).into_iter().filter(|input| !input.is_secret);
                    inputs.extend(seen.map(|input| Input {
                        name: format!("{name} {}", input.name),
                        is_fixed: false,
                        ..input
                    }));
                }
                (value, Type::Whole | Type::Decimal | Type::Switch) => {
                    let (places, is_fixed) = (value.places(), matches!(value, Operand::Known(_)));
                    inputs.push(plain(
                        name,
                        self.slot(&value, (ty, choice.chooser.span), places)?,
                        scale(places),
                        is_fixed,
                    ));
                }
                _ => {}
            }
        }
        self.usage.listen(was_heard);
        Ok(inputs)
    }
}
