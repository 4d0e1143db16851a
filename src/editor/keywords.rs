//! What `grid doc` and an editor say of the words of the language, from `keywords.txt`.

/// An entry is a line `# NAME…`, then its text, then its example, indented.
const ENTRIES: &str = include_str!("keywords.txt");

pub(crate) struct Entry {
    pub names: Vec<&'static str>,
    pub text: &'static str,
    pub example: &'static str,
}

pub(crate) fn all() -> impl Iterator<Item = Entry> {
    ENTRIES.trim_end().split("\n\n").filter_map(|entry| {
        let (names, rest) = entry.strip_prefix("# ")?.split_once('\n')?;
        let (text, example) = rest.split_at(rest.find("\n    ")?);
        Some(Entry { names: names.split(' ').collect(), text, example: &example[1..] })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;
    use crate::syntax::parse_entry;
    use crate::syntax::tokens::{DECLARING, JOINING, RESERVED};

    #[test]
    fn every_keyword_has_one_entry() {
        for keyword in RESERVED.iter().chain(&DECLARING).chain(&JOINING) {
            let entries = all().filter(|entry| entry.names.contains(keyword));
            assert_eq!(entries.count(), 1, "`{keyword}`");
        }
    }

    #[test]
    fn every_example_parses() {
        assert_eq!(all().count(), ENTRIES.lines().filter(|line| line.starts_with('#')).count());
        for Entry { example, .. } in all() {
            let parsed = parse_entry(FileId::default(), &format!("{example}\n"));
            assert!(parsed.is_ok(), "{example}\n{:?}", parsed.err());
        }
    }
}
