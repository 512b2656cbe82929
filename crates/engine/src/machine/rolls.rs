//! Rolls one die, or a pool of them, in each lane.

use fearless_simd::Simd;
use sandtable_language::{HIGHEST_CARD, MOST_CARDS, MOST_DICE, MOST_FACES};

use super::Machine;
use super::cards::Held;
use crate::dice::{Rolls, mix};
use crate::lanes::{Column, Lanes, each_lane, lanes_where};
use crate::program::{Pool, Reading, Slot};
use crate::word::Word;
use crate::{Event, Excess, Script};

#[inline(always)]
pub fn roll(faces: i64, rolls: &mut Rolls, script: &mut Option<&mut dyn Script>) -> u32 {
    let faces = faces.clamp(1, MOST_FACES.into()) as u64;
    script.as_mut().map_or_else(|| rolls.below(faces) + 1, |script| script.roll(faces)) as u32
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Calls `each` with 64 random bits for each lane.
    #[inline(always)]
    pub(super) fn with_rolls(
        &mut self,
        name: u64,
        lanes: Lanes,
        mut each: impl FnMut(&mut Self, usize, Rolls),
    ) {
        /// From so many lanes on, whole groups take less time.
        const MANY: u32 = 8;

        let name = mix(self.salt, name);
        let all = (lanes.count_ones() >= MANY).then(|| self.all_bits(name, lanes));
        for lane in each_lane(lanes) {
            let bits = match &all {
                Some([low, high]) => u64::from(high[lane]) << 32 | u64::from(low[lane]),
                None => self.dice.bits(lane, name),
            };
            each(self, lane, Rolls::new(bits));
        }
    }

    #[inline(never)]
    fn all_bits(&mut self, name: u64, lanes: Lanes) -> [Column<u32>; 2] {
        self.vectorized(
            #[inline(always)]
            |machine| machine.dice.all_bits(name, lanes),
        )
    }

    #[inline(never)]
    pub(super) fn roll(
        &mut self,
        to: Slot,
        faces: Slot,
        name: u64,
        lanes: Lanes,
        mut script: Option<&mut dyn Script>,
    ) {
        let (to, faces) = (self.index(to), self.index(faces));
        self.with_rolls(name, lanes, |machine, lane, mut rolls| {
            let faces = machine.get(faces, lane);
            let roll = roll(faces, &mut rolls, &mut script);
            machine.set(to, lane, roll.into());
            machine.tell(lane, |_| Event::Rolled { faces: faces as u32, rolls: vec![roll] });
        });
    }

    #[inline(never)]
    pub(super) fn roll_pool(
        &mut self,
        pool: &Pool,
        lanes: Lanes,
        mut script: Option<&mut dyn Script>,
    ) {
        let &Pool { count, faces, reading, name, span } = pool;
        let too_many = lanes_where(lanes, |lane| match reading {
            Reading::Sorted(_) => {
                self.number(count, lane) > MOST_CARDS as i64
                    || self.number(faces, lane) > HIGHEST_CARD.into()
            }
            _ => self.number(count, lane) > MOST_DICE,
        });
        self.cut_short(Excess::Dice, span, too_many);
        let mut dice = Vec::new();
        self.with_rolls(name, lanes & !too_many, |machine, lane, mut rolls| {
            let faces = machine.number(faces, lane);
            dice.clear();
            dice.extend(
                (0..machine.number(count, lane)).map(|_| roll(faces, &mut rolls, &mut script)),
            );
            match reading {
                Reading::Total(to) => {
                    machine.set(machine.index(to), lane, dice.iter().copied().map(i64::from).sum())
                }
                Reading::Count { to, number, is_or_more } => {
                    let number = machine.number(number, lane);
                    let succeeds = |die: &&u32| {
                        if is_or_more {
                            i64::from(**die) >= number
                        } else {
                            i64::from(**die) <= number
                        }
                    };
                    machine.set(
                        machine.index(to),
                        lane,
                        dice.iter().filter(succeeds).count() as i64,
                    );
                }
                Reading::Sorted(hand) => {
                    dice.sort_unstable_by(|a, b| b.cmp(a));
                    machine.hands[usize::from(hand)][lane] =
                        Held::from_iter(dice.iter().map(|&die| die as u8));
                }
            }
            machine.tell(lane, |_| Event::Rolled { faces: faces as u32, rolls: dice.clone() });
        });
    }
}
