//! The public library. Whatever is here is promised to keep working, so it is kept small.

use crate::analysis::{self, Run};
use crate::batch::{InMemory, Measure};
use crate::error::Error;
use crate::stats::Estimate;
use crate::study;

/// A study, read and checked, with every variant resolved.
#[derive(Debug)]
pub struct Study(study::Study);

/// What came of running a [`Study`].
#[derive(Debug)]
pub struct Results<'a>(Run<'a>);

impl Study {
    /// Opens a study file, a built-in study by its name, or the study in a results folder.
    /// Each of `edits` is a `PATH=VALUE`, as for `--set`.
    ///
    /// # Errors
    /// If the study cannot be found, or anything in it or in any of its variants is wrong.
    ///
    /// ```
    /// let error = sandtable::Study::open("meeting", &["rules.costs.charg=3"]).unwrap_err();
    /// assert!(error.is_bad_input());
    /// assert!(error.to_string().contains("did you mean `charge`?"));
    /// ```
    pub fn open(name: &str, edits: &[&str]) -> Result<Self, Error> {
        study::open(name.as_ref(), edits).map(Self).map_err(Error::input)
    }

    /// The names of the variants, `baseline` first.
    ///
    /// ```
    /// let variants = "variants=[{ name = 'dear charges', rules.costs.charge = 6 }]";
    /// let study = sandtable::Study::open("meeting", &[variants])?;
    /// assert!(study.variants().eq(["baseline", "dear charges"]));
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    pub fn variants(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.variants.iter().map(|variant| variant.name.as_str())
    }

    /// Has the players practise and plays every variant, on the current rayon thread pool.
    /// Nothing is printed or written.
    pub fn run(&self) -> Results<'_> {
        Results(analysis::run(&self.0, None, &InMemory::default()))
    }
}

impl Results<'_> {
    /// A measure such as `win_rate.union` or `mean_turns`, with its 95% interval. It is `None` if
    /// there was nothing to measure, as for a failure rate when nobody tested.
    ///
    /// # Errors
    /// If the study has no such variant or measure.
    pub fn measure(&self, variant: &str, measure: &str) -> Result<Option<Estimate>, Error> {
        let result = &self.0.variants[self.0.study.find_variant(variant).map_err(Error::input)?];
        let measure = Measure::find(measure, &result.outline).map_err(Error::input)?;
        Ok(result.estimate(measure, result.confidence(1)))
    }
}
