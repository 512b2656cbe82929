//! What travels to a worker, and what comes back.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::batch::{Detail, Fixture, Order, Played, Wave};
use crate::input::Problem;

/// An order without its wave, in a form that can travel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    /// Nothing for a part that is the same as in the recipe that the workers were given.
    recipe: Vec<Option<String>>,
    seed: u64,
    detail: Detail,
}

/// For each piece of a task, its battles and the seconds that they took.
pub type Answer = Vec<(Played, f64)>;

impl Brief {
    pub fn new(order: Order<'_>, delivered: &[String]) -> Self {
        let parts = order.fixture.recipe.iter().zip(delivered);
        let recipe = parts.map(|(own, known)| (own != known).then(|| own.clone())).collect();
        Self { recipe, seed: order.seed, detail: order.detail.clone() }
    }
}

/// A worker's side: plays a task on this thread, and returns the bytes of its answer.
pub fn play_task(
    delivered: &str,
    task: &str,
    set_up: impl Fn(&[String]) -> Result<Fixture, Problem>,
) -> Result<Vec<u8>, Problem> {
    let garbled = |error| Problem::new(format!("this is not a task from --cluster: {error}"));
    let delivered: Vec<String> = serde_json::from_str(delivered).map_err(garbled)?;
    let pieces: Vec<(Brief, Wave)> = serde_json::from_str(task).map_err(garbled)?;
    let play = |(Brief { recipe, seed, detail }, wave): (Brief, Wave)| {
        let start = Instant::now();
        let parts = recipe.into_iter().zip(&delivered);
        let recipe: Vec<_> =
            parts.map(|(own, known)| own.unwrap_or_else(|| known.clone())).collect();
        let played = Order { fixture: &set_up(&recipe)?, seed, wave, detail: &detail }.play_alone();
        Ok((played, start.elapsed().as_secs_f64()))
    };
    let answer = pieces.into_iter().map(play).collect::<Result<Answer, Problem>>()?;
    Ok(postcard::to_stdvec(&answer).expect("it is plain data"))
}
