//! `grid doc`.

use crate::source::Result;

pub(super) fn page(_name: Option<&str>) -> Result<String> {
    Ok(String::new())
}
