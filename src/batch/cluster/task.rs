//! What is sent to a worker, and what comes back.

use std::time::Instant;

use sandtable_player::Adaptation;
use serde::{Deserialize, Serialize};

use crate::batch::{BatchRequest, CompiledVariant, Detail, Played, PracticeRequest, Round, Wave};
use crate::input::Problem;

/// A compiled variant, in a form that can be sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    /// Nothing for a part that is the same as in the recipe that the workers were given.
    recipe: Vec<Option<String>>,
    pairs: Vec<Adaptation>,
}

/// A request without its wave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RequestHeader {
    game: Game,
    seed: u64,
    detail: Detail,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Battles(Vec<(RequestHeader, Wave)>),
    Practice(Game, Round, Adaptation),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    /// For each piece of the task, its battles and the seconds that they took.
    Battles(Vec<(Played, f64)>),
    Practice(Adaptation),
}

impl Game {
    pub fn new(compiled: &CompiledVariant, delivered: &[String]) -> Self {
        let parts = compiled.recipe.iter().zip(delivered);
        let recipe = parts.map(|(own, known)| (own != known).then(|| own.clone())).collect();
        Self { recipe, pairs: compiled.pairs.to_vec() }
    }
}

impl RequestHeader {
    pub fn new(request: BatchRequest<'_>, delivered: &[String]) -> Self {
        let game = Game::new(request.compiled, delivered);
        Self { game, seed: request.seed, detail: request.detail.clone() }
    }
}

/// A worker's side: plays a task on this thread, and returns the bytes of its answer.
pub fn play_task(
    delivered: &str,
    task: &str,
    set_up: impl Fn(&[String]) -> Result<CompiledVariant, Problem>,
) -> Result<Vec<u8>, Problem> {
    let garbled = |error| Problem::new(format!("this is not a task from --cluster: {error}"));
    let delivered: Vec<String> = serde_json::from_str(delivered).map_err(garbled)?;
    // A worker keeps nothing, so it needs no keys.
    let key = 0;
    let compiled = |Game { recipe, pairs }| {
        let parts = recipe.into_iter().zip(&delivered);
        let recipe: Vec<_> =
            parts.map(|(own, known)| own.unwrap_or_else(|| known.clone())).collect();
        Ok::<_, Problem>(set_up(&recipe)?.with_pairs(key, pairs.into()))
    };
    let play = |(RequestHeader { game, seed, detail }, wave): (RequestHeader, Wave)| {
        let start = Instant::now();
        let played =
            BatchRequest { compiled: &compiled(game)?, seed, wave, detail: &detail }.play_alone();
        Ok((played, start.elapsed().as_secs_f64()))
    };
    let answer = match serde_json::from_str(task).map_err(garbled)? {
        Task::Battles(pieces) => {
            Answer::Battles(pieces.into_iter().map(play).collect::<Result<_, Problem>>()?)
        }
        Task::Practice(game, round, from) => {
            let request = PracticeRequest { key, compiled: &compiled(game)?, round, from: &from };
            Answer::Practice(request.play(&|_| {}))
        }
    };
    Ok(postcard::to_stdvec(&answer).expect("it is plain data"))
}
