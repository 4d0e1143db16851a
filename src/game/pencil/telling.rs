//! What the page of a logic puzzle tells the player.

use super::Pencil;
use super::form::{Entry, drawn_values};
use crate::game::page::{KeyHelp, Message, key_help};
use crate::logic::{Hint, Rule};
use crate::source::{Sources, plural};
use crate::world::Point;

/// A longer row of values is shown by its ends.
const LISTED_VALUES: usize = 4;

impl Pencil {
    pub fn cursor(&self) -> Point {
        self.cursor.at
    }

    pub fn facts(&self) -> impl Iterator<Item = String> {
        let (left, broken) = (self.form.unfilled_count(), self.advice.broken.len());
        let left = (left > 0).then(|| format!("{left} to fill"));
        left.into_iter().chain((broken > 0).then(|| format!("{} broken", plural(broken, "rule"))))
    }

    /// What a click on each enters at the cursor.
    pub fn palette(&self) -> Vec<String> {
        let label = |entry: Entry| match entry {
            Some(value) if value == self.form.fill(self.cursor.at).blank => "×".to_owned(),
            Some(value) => self.form.name(value),
            None => "erase".to_owned(),
        };
        self.form.choices(self.cursor.at).into_iter().map(label).collect()
    }

    /// The cells of the rules that force the hint.
    pub fn lit_cells(&self) -> Vec<Point> {
        let Some(Hint::Forced { rules, .. }) = &self.advice.hint else { return vec![] };
        rules.iter().flat_map(|rule| rule.cells.iter().copied()).collect()
    }

    /// The answer to the last input, if it needs words.
    pub fn note(&self) -> Option<Message> {
        self.note.clone()
    }

    /// The hint, or else a broken rule: one that the cursor is in, if there is any.
    pub fn news(&self, hint_key: &str, sources: &Sources) -> Option<Message> {
        let is_elsewhere = |rule: &&Rule| !rule.cells.contains(&self.cursor.at);
        Some(match &self.advice.hint {
            _ if !self.typed.is_empty() && self.advice.broken.is_empty() => {
                Message::Note(format!("{}…", self.typed))
            }
            Some(Hint::Forced { cell, value, rules }) => {
                let is_blank = *value == self.form.fill(*cell).blank;
                let value = if is_blank { "blank".to_owned() } else { self.form.name(*value) };
                let reason = match &rules[..] {
                    [] => String::new(),
                    [rule] => format!(", by {}", location(rule, sources)),
                    rules => format!(", by {}", plural(rules.len(), "rule")),
                };
                Message::Note(format!(
                    "hint: {cell} is {value}{reason}; {hint_key} again enters it"
                ))
            }
            Some(Hint::Wrong(cell)) => Message::Bad(format!(
                "hint: the entry at {cell} is wrong; {hint_key} again erases it"
            )),
            Some(Hint::NothingForced) => {
                Message::Note("no cell is forced: there are several solutions from here".into())
            }
            Some(Hint::Unsolvable) => Message::Bad("this puzzle has no solution".into()),
            None if let Some(reason) = self.advice.failure() => {
                Message::Note(format!("entries are not checked: {reason}"))
            }
            None => {
                Message::Bad(breach(self.advice.broken.iter().min_by_key(is_elsewhere)?, sources))
            }
        })
    }

    /// `ways` are the keys that move the cursor.
    pub fn key_help(&self, ways: &str) -> Vec<KeyHelp> {
        let fill = self.form.fill(self.cursor.at);
        let names = Vec::from_iter(drawn_values(fill).map(|value| self.form.name(value)));
        let own = match &names[..] {
            [first, .., last] if names.len() > LISTED_VALUES => format!("{first}…{last}"),
            names => names.join("/"),
        };
        let mut help =
            vec![key_help(ways, "cursor"), key_help(&format!("{own}/click/enter"), "fill")];
        help.extend(fill.may_stay_blank().then(|| key_help("right-click/space", "mark blank")));
        help.push(key_help("del", "erase"));
        help
    }
}

/// `breaks sudoku:9: distinct(line), for corner = (3, 0)`.
fn breach(rule: &Rule, sources: &Sources) -> String {
    let text = Vec::from_iter(sources.text(rule.span).split_whitespace()).join(" ");
    let values = if rule.loop_values.is_empty() { "" } else { ", for " };
    format!("breaks {}: {text}{values}{}", location(rule, sources), rule.loop_values)
}

/// The file, less its folders, and the line.
fn location(rule: &Rule, sources: &Sources) -> String {
    let source = &sources[rule.span.file];
    let name = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("{name}:{}", source.place(rule.span.bytes().start).line)
}
