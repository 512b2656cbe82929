//! Decks and hands. Each lane holds a different number of cards, so these go lane by lane.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use sandtable_language::MOST_CARDS;

use super::Machine;
use crate::Script;
use crate::dice::Rolls;
use crate::lanes::{Lanes, each_lane};
use crate::program::{Cards, Hand, PACKED, Pack, Slot};
use crate::word::Word;

pub type Held = ArrayVec<u8, MOST_CARDS>;

/// Brings `count` random cards to the front, in the order drawn.
#[inline(always)]
fn draw(cards: &mut [u8], count: usize, mut rolls: Rolls, script: &mut Option<&mut dyn Script>) {
    if let Some(script) = script {
        return script.draw(cards, count.min(cards.len()));
    }
    for drawn in 0..count.min(cards.len().saturating_sub(1)) {
        cards.swap(drawn, drawn + rolls.below((cards.len() - drawn) as u64) as usize);
    }
}

fn highest_first(cards: &mut [u8]) {
    cards.sort_unstable_by(|a, b| b.cmp(a));
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    #[inline(always)]
    fn pack<'a>(&'a self, pack: &'a Pack, lane: usize) -> &'a [u8] {
        match pack {
            Pack::Fixed(cards) => cards,
            Pack::Held(hand) => &self.hands[usize::from(*hand)][lane],
        }
    }

    /// Puts a pack into a hand, and changes it there.
    #[inline(always)]
    fn deal(&mut self, to: Hand, from: &Pack, lane: usize, change: impl FnOnce(&mut Held)) {
        let mut cards = Held::try_from(self.pack(from, lane)).expect("no pack has more cards");
        change(&mut cards);
        self.hands[usize::from(to)][lane] = cards;
    }

    fn count_cards(&mut self, to: Slot, lanes: Lanes, count: impl Fn(&Self, usize) -> usize) {
        let to = self.index(to);
        each_lane(lanes).for_each(|lane| self.set(to, lane, count(self, lane) as i64));
    }

    #[inline(never)]
    pub(super) fn cards(
        &mut self,
        cards: &Cards,
        lanes: Lanes,
        mut script: Option<&mut dyn Script>,
    ) {
        let wanted = |machine: &Self, count, lane| {
            machine.number(count, lane).clamp(0, MOST_CARDS as i64) as usize
        };
        match *cards {
            Cards::Copy { to, ref from } => {
                each_lane(lanes).for_each(|lane| self.deal(to, from, lane, |_| {}))
            }
            Cards::Draw { to, count, ref from, name } => {
                self.with_rolls(name, lanes, |machine, lane, rolls| {
                    let count = wanted(machine, count, lane);
                    machine.deal(to, from, lane, |cards| {
                        draw(cards, count, rolls, &mut script);
                        cards.truncate(count);
                        highest_first(cards);
                    });
                })
            }
            Cards::Shuffle { to, ref from, name } => {
                self.with_rolls(name, lanes, |machine, lane, rolls| {
                    machine
                        .deal(to, from, lane, |cards| draw(cards, MOST_CARDS, rolls, &mut script));
                })
            }
            Cards::Best { to, count, ref from } => {
                for lane in each_lane(lanes) {
                    let count = wanted(self, count, lane);
                    self.deal(to, from, lane, |cards| {
                        highest_first(cards);
                        cards.truncate(count);
                    });
                }
            }
            Cards::Without { to, ref from, ref gone } => {
                for lane in each_lane(lanes) {
                    let gone =
                        Held::try_from(self.pack(gone, lane)).expect("no pack has more cards");
                    self.deal(to, from, lane, |cards| {
                        for card in gone {
                            cards
                                .iter()
                                .position(|&own| own == card)
                                .map(|position| cards.remove(position));
                        }
                    });
                }
            }
            Cards::Plus { to, ref from, card } => {
                for lane in each_lane(lanes) {
                    let card = self.number(card, lane).clamp(0, u8::MAX.into()) as u8;
                    self.deal(to, from, lane, |cards| _ = cards.try_push(card));
                }
            }
            Cards::Load { to, pile } => {
                for lane in each_lane(lanes) {
                    let card = |place: usize| {
                        (self.get(pile + 1 + place / PACKED, lane) >> (8 * (place % PACKED))) as u8
                    };
                    self.hands[usize::from(to)][lane] =
                        (0..self.get(pile, lane) as usize).map(card).collect();
                }
            }
            Cards::Store { pile, ref from } => {
                for lane in each_lane(lanes) {
                    let cards =
                        Held::try_from(self.pack(from, lane)).expect("no pack has more cards");
                    self.set(pile, lane, cards.len() as i64);
                    for (column, own) in (pile + 1..).zip(cards.chunks(PACKED)) {
                        self.set(
                            column,
                            lane,
                            own.iter().rev().fold(0, |all, &card| all << 8 | i64::from(card)),
                        );
                    }
                }
            }
            Cards::Size { to, ref of } => {
                self.count_cards(to, lanes, |machine, lane| machine.pack(of, lane).len())
            }
            Cards::Total { to, ref of } => self.count_cards(to, lanes, |machine, lane| {
                machine.pack(of, lane).iter().copied().map(usize::from).sum()
            }),
            Cards::Reaching { to, ref of, least } => {
                self.count_cards(to, lanes, |machine, lane| {
                    machine
                        .pack(of, lane)
                        .iter()
                        .filter(|&&card| i64::from(card) >= machine.number(least, lane))
                        .count()
                })
            }
            Cards::Beats { to, ref own, ref other } => {
                self.count_cards(to, lanes, |machine, lane| {
                    sandtable_language::beats(machine.pack(own, lane), machine.pack(other, lane))
                })
            }
        }
    }
}
