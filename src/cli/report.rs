//! `report`: makes the page of a results folder again.

use std::path::Path;

use super::tell;
use crate::error::Error;
use crate::output::{replace_page, report};

/// Returns what to tell the user.
pub fn report(folder: &Path, against: Option<&Path>) -> Result<String, Error> {
    let report = report::build(folder, against).map_err(Error::input)?;
    let path = folder.join(report::REPORT_FILE);
    replace_page(&path, &report.page, tell)?;
    Ok(format!("{}Wrote {}.\n", report.changes, path.display()))
}
