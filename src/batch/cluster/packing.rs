//! Cuts long waves and bundles short ones, into tasks that are worth the cost of sending.

use std::collections::VecDeque;

use crate::batch::Wave;

/// What it takes the driver to send a task and fetch its answer, which it does one at a time.
const SECONDS_TO_SEND: f64 = 0.004;
/// A task should be short enough to lose, unless the driver could then not keep up.
const LONGEST_SECONDS: f64 = 2.0;

/// Battles with an expert take about a thousand times as long as the rest.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    Quick,
    Slow,
}

/// The waves that are waiting. `T` says whose each is.
pub struct Packer<T> {
    waiting: VecDeque<(T, Pace, Wave)>,
    /// For each pace, seconds and battles so far, the latest counting most.
    timings: [(f64, f64); 2],
}

impl<T: Clone> Packer<T> {
    pub fn new() -> Self {
        Self { waiting: VecDeque::new(), timings: [(1e-4, 1.0), (0.1, 1.0)] }
    }

    pub fn add(&mut self, whose: T, pace: Pace, wave: Wave) {
        self.waiting.push_back((whose, pace, wave));
    }

    pub fn learn(&mut self, pace: Pace, battles: usize, seconds: f64) {
        const KEPT: f64 = 0.9;

        let (all_seconds, all_battles) = self.timings[pace as usize];
        self.timings[pace as usize] =
            (KEPT * all_seconds + seconds, KEPT * all_battles + battles as f64);
    }

    fn seconds_a_battle(&self, pace: Pace) -> f64 {
        let (seconds, battles) = self.timings[pace as usize];
        seconds / battles
    }

    /// No more than `most` tasks, of a size at which all that waits would keep so many `threads`
    /// busy for equally long.
    pub fn pack(&mut self, threads: usize, most: usize) -> Vec<Vec<(T, Pace, Wave)>> {
        let seconds =
            |&(_, pace, wave): &(T, Pace, Wave)| wave.count as f64 * self.seconds_a_battle(pace);
        let (all, threads) = (self.waiting.iter().map(seconds).sum::<f64>(), threads.max(1) as f64);
        let longest = LONGEST_SECONDS.max(2.0 * threads * SECONDS_TO_SEND);
        let even = all / threads / (all / threads / longest).ceil();
        // With any shorter tasks, sending them all would take longer than playing one.
        let seconds = even.max((all * SECONDS_TO_SEND).sqrt().min(longest));
        (0..most).map(|_| self.cut(seconds)).take_while(|task| !task.is_empty()).collect()
    }

    fn cut(&mut self, mut seconds: f64) -> Vec<(T, Pace, Wave)> {
        let mut task = Vec::new();
        while seconds > 0.0
            && let Some((whose, pace, wave)) = self.waiting.pop_front()
        {
            let each = self.seconds_a_battle(pace);
            let count = ((seconds / each).ceil() as usize).clamp(1, wave.count);
            if let Some(rest) = Wave::between(wave.first + count as u64, wave.last() + 1) {
                self.waiting.push_front((whose.clone(), pace, rest));
            }
            task.push((whose, pace, Wave { count, ..wave }));
            seconds -= count as f64 * each;
        }
        task
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(tasks: &[Vec<(u8, Pace, Wave)>]) -> Vec<usize> {
        tasks.iter().map(|task| task.iter().map(|(.., wave)| wave.count).sum()).collect()
    }

    fn taking_a_second_for_128() -> Packer<u8> {
        Packer { timings: [(1.0, 128.0); 2], ..Packer::new() }
    }

    #[test]
    fn a_long_wave_is_cut_evenly_and_what_is_not_taken_goes_on_waiting() {
        let mut packer = taking_a_second_for_128();
        packer.add(0, Pace::Quick, Wave { first: 1, count: 1200 });
        assert_eq!(sizes(&packer.pack(2, 4)), [200; 4]);
        let rest = packer.pack(2, 4);
        assert_eq!((sizes(&rest), rest[0][0].2.first), (vec![200; 2], 801));
        assert!(packer.pack(2, 4).is_empty());
    }

    #[test]
    fn short_waves_travel_together() {
        let mut packer = taking_a_second_for_128();
        (0..32).for_each(|whose| packer.add(whose, Pace::Quick, Wave { first: 1, count: 8 }));
        assert_eq!(packer.pack(2, 4).iter().map(Vec::len).collect::<Vec<_>>(), [16, 16]);
    }

    #[test]
    fn a_large_cluster_is_not_sent_more_tasks_than_are_worth_sending() {
        let tasks = |count| {
            let mut packer = taking_a_second_for_128();
            packer.add(0, Pace::Quick, Wave { first: 1, count });
            packer.pack(1000, usize::MAX).len()
        };
        assert_eq!([tasks(128 * 10), tasks(128 * 16_000)], [50, 2000]);
    }

    #[test]
    fn battles_that_turn_out_slow_go_one_at_a_time() {
        let mut packer = Packer::new();
        packer.learn(Pace::Slow, 1, 30.0);
        packer.add(0, Pace::Slow, Wave { first: 1, count: 50 });
        assert_eq!(sizes(&packer.pack(2, 3)), [1; 3]);
    }
}
