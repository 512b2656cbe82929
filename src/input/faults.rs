//! Collects problems, so that a designer hears of several mistakes at once.

use super::Problem;

#[derive(Debug, Default)]
pub struct Faults(Option<Problem>);

impl Faults {
    pub fn add(&mut self, problem: Problem) {
        match &mut self.0 {
            Some(earlier) => earlier.append(problem),
            None => self.0 = Some(problem),
        }
    }

    /// The value, or else nothing, and the problem is kept.
    pub fn keep<T>(&mut self, read: Result<T, Problem>) -> Option<T> {
        read.map_err(|problem| self.add(problem)).ok()
    }

    /// For a value that the reading cannot go on without.
    pub fn need<T>(&mut self, read: Result<T, Problem>) -> Result<T, Problem> {
        self.keep(read).ok_or_else(|| self.0.take().expect("one has just been added"))
    }

    /// Whether there are as many as will be shown.
    pub fn is_full(&self) -> bool {
        self.0.as_ref().is_some_and(Problem::is_full)
    }

    /// `whole` is made of what was kept.
    pub fn finish<T>(self, whole: Option<T>) -> Result<T, Problem> {
        self.0.map_or_else(|| Ok(whole.expect("a part is missing only after a problem")), Err)
    }
}

/// As `collect`, but it goes on after a problem.
pub fn gather<T>(reads: impl IntoIterator<Item = Result<T, Problem>>) -> Result<Vec<T>, Problem> {
    let (mut faults, mut values) = (Faults::default(), Vec::new());
    for read in reads {
        values.extend(faults.keep(read));
        if faults.is_full() {
            break;
        }
    }
    faults.finish(Some(values))
}

pub fn both<A, B>(a: Result<A, Problem>, b: Result<B, Problem>) -> Result<(A, B), Problem> {
    let mut faults = Faults::default();
    let pair = faults.keep(a).zip(faults.keep(b));
    faults.finish(pair)
}
