//! The threads that play battles.

use std::io;

use rayon::ThreadPool;

use crate::error::Error;

/// For 0, one for each core.
pub fn start_threads(threads: usize) -> Result<ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::machine("start the threads", io::Error::other(error)))
}
