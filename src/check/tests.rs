use super::*;
use crate::builtins::bundled;

struct Bundled;

impl Loader for Bundled {
    fn load(&self, name: &str, _from: &Source) -> Result<Source> {
        Ok(Source::new(name, bundled::source(name).expect("a bundled program")))
    }
}

#[test]
fn every_bundled_program_is_clean() {
    let checked =
        bundled::PROGRAMS.iter().map(|(name, text)| compile(Source::new(name, *text), &Bundled));
    let reports: String =
        checked.flat_map(|each| each.diagnostics).map(|each| format!("{each}\n")).collect();
    assert!(reports.is_empty(), "{reports}");
}
