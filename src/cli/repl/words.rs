//! A command's argument as words, much as a shell would read it.

use std::path::MAIN_SEPARATOR;

/// Quotes hold spaces, as does a backslash where it separates no paths. `~/` is the home folder.
pub(super) fn split(argument: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (vec![], None::<String>, None);
    let mut chars = argument.chars();
    while let Some(char) = chars.next() {
        match (char, quote) {
            ('"' | '\'', None) if word.is_none() => {
                (word, quote) = (Some(String::new()), Some(char))
            }
            _ if Some(char) == quote => quote = None,
            ('\\', None) if MAIN_SEPARATOR != '\\' => {
                word.get_or_insert_default().extend(chars.next())
            }
            (_, None) if char.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(char),
        }
    }
    words.into_iter().chain(word).map(at_home).collect()
}

fn at_home(word: String) -> String {
    match word.strip_prefix("~/").zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest).to_string_lossy().into_owned(),
        None => word,
    }
}
