//! Has requests played on a Dask cluster. Dask chooses the workers, and plays again whatever is lost
//! with one; this only cuts the requests into tasks and hands each answer to whoever is waiting.

mod driver;
mod packing;
mod task;

pub use task::play_task;

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use sandtable_player::Adaptation;

use self::driver::{Reply, Sending};
use self::packing::{Pace, Packer};
use self::task::{Answer, Game, RequestHeader, Task};
use super::{BatchRequest, Played, PracticeRequest, Wave};
use crate::error::Error;

/// Requests come in bursts, and a burst is packed better if it is seen whole.
const LULL: Duration = Duration::from_millis(2);
const LONGEST_BURST: Duration = Duration::from_millis(50);
/// Dask is given so many tasks for each thread, so that none waits for its next.
const TASKS_A_THREAD: usize = 2;

pub struct Cluster {
    /// The workers' threads, when it was joined.
    pub threads: usize,
    delivered: Vec<String>,
    events: mpsc::Sender<Event>,
}

enum Event {
    Requested(Arc<Requester>, Pace, Wave),
    Practice(Task, mpsc::Sender<Adaptation>),
    Heard(Result<Reply, Error>),
    Done,
}

struct Requester {
    header: RequestHeader,
    waiting: mpsc::Sender<Played>,
}

/// Who is waiting for a task's answer.
enum InFlight {
    Battles(Vec<(Arc<Requester>, Pace, Wave)>),
    Practice(mpsc::Sender<Adaptation>),
}

impl Cluster {
    /// Sends the workers this executable and a `recipe` that the others will be like, and waits
    /// until there is one. `notify` is told of setbacks that the run survives. If the cluster fails
    /// later, `failed` is told.
    pub fn join(
        address: &str,
        recipe: Vec<String>,
        notify: fn(&str),
        failed: impl FnOnce(Error) + Send + 'static,
    ) -> Result<Self, Error> {
        let (sending, mut receiving) = driver::start(address, &recipe, notify)?;
        let threads = loop {
            if let Reply::Threads(count @ 1..) = receiving.receive()? {
                break count;
            }
        };
        let (events, inbox) = mpsc::channel();
        let heard = events.clone();
        thread::spawn(move || {
            loop {
                let reply = receiving.receive();
                let is_the_last = reply.is_err();
                if heard.send(Event::Heard(reply)).is_err() || is_the_last {
                    break;
                }
            }
        });
        let mut dispatcher = Dispatcher {
            address: address.to_owned(),
            sending,
            threads,
            packer: Packer::new(),
            sent: 0,
            in_flight: HashMap::new(),
        };
        thread::spawn(move || dispatcher.run(&inbox).unwrap_or_else(failed));
        Ok(Self { threads, delivered: recipe, events })
    }

    /// The battles of some waves of a request, as they come back. It ends early if the cluster fails.
    pub fn play(
        &self,
        request: BatchRequest<'_>,
        waves: &[Wave],
    ) -> impl Iterator<Item = Played> + use<> {
        let (waiting, answers) = mpsc::channel();
        let requester =
            Arc::new(Requester { header: RequestHeader::new(request, &self.delivered), waiting });
        let pace = if request.compiled.game.is_slow() { Pace::Slow } else { Pace::Quick };
        for &wave in waves {
            let _ = self.events.send(Event::Requested(Arc::clone(&requester), pace, wave));
        }
        answers.into_iter()
    }

    /// Nothing if the cluster fails.
    pub fn practise(&self, request: PracticeRequest<'_>) -> Option<Adaptation> {
        let ((waiting, answer), game) =
            (mpsc::channel(), Game::new(request.compiled, &self.delivered));
        let task = Task::Practice(game, request.round, request.from.clone());
        self.events.send(Event::Practice(task, waiting)).ok()?;
        answer.recv().ok()
    }

    pub fn leave(&self) {
        let _ = self.events.send(Event::Done);
    }
}

struct Dispatcher {
    address: String,
    sending: Sending,
    threads: usize,
    packer: Packer<Arc<Requester>>,
    sent: u64,
    in_flight: HashMap<u64, InFlight>,
}

impl Dispatcher {
    fn run(&mut self, inbox: &mpsc::Receiver<Event>) -> Result<(), Error> {
        while let Ok(first) = inbox.recv() {
            let start = Instant::now();
            let next =
                || (start.elapsed() < LONGEST_BURST).then(|| inbox.recv_timeout(LULL).ok())?;
            for event in [first].into_iter().chain(std::iter::from_fn(next)) {
                match event {
                    Event::Requested(requester, pace, wave) => {
                        self.packer.add(requester, pace, wave)
                    }
                    Event::Practice(task, waiting) => {
                        self.submit(&task, InFlight::Practice(waiting))
                    }
                    Event::Heard(reply) => self.hear(reply?)?,
                    Event::Done => return Ok(()),
                }
            }
            self.send();
        }
        Ok(())
    }

    fn send(&mut self) {
        let room = (TASKS_A_THREAD * self.threads).saturating_sub(self.in_flight.len());
        for task in self.packer.pack(self.threads, room) {
            let pieces = task.iter().map(|(requester, _, wave)| (requester.header.clone(), *wave));
            self.submit(&Task::Battles(pieces.collect()), InFlight::Battles(task));
        }
    }

    fn submit(&mut self, task: &Task, in_flight: InFlight) {
        self.sending.send(task);
        self.in_flight.insert(self.sent, in_flight);
        self.sent += 1;
    }

    fn hear(&mut self, reply: Reply) -> Result<(), Error> {
        let (task, answer) = match reply {
            Reply::Played { task, answer } => (task, answer),
            Reply::Threads(threads) => {
                self.threads = threads;
                return Ok(());
            }
        };
        match (self.in_flight.remove(&task), postcard::from_bytes(&answer)) {
            (Some(InFlight::Practice(waiting)), Ok(Answer::Practice(pair))) => {
                drop(waiting.send(pair))
            }
            (Some(InFlight::Battles(pieces)), Ok(Answer::Battles(answer)))
                if answer.iter().map(|own| own.0.wave()).eq(pieces.iter().map(|own| own.2)) =>
            {
                for ((requester, pace, wave), (played, seconds)) in pieces.into_iter().zip(answer) {
                    self.packer.learn(pace, wave.count, seconds);
                    let _ = requester.waiting.send(played);
                }
            }
            _ => {
                let why = "a worker sent back something other than the battles that it was given";
                return Err(driver::failure(&self.address, why, "see the logs of the workers"));
            }
        }
        Ok(())
    }
}
