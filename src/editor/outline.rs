//! The declarations of a program, as a table of contents.

use std::ops::Range;

use super::analysis::Analysis;
use crate::check::Role;
use crate::source::{Span, escape};
use crate::syntax::tree::{Declaration, DeclarationKind as Kind, Line, Name};

pub(crate) struct Heading {
    pub name: String,
    /// Its types, if it has any.
    pub detail: Option<String>,
    pub role: Role,
    pub bytes: Range<usize>,
    pub name_bytes: Range<usize>,
    /// A kind's fields, or the marks.
    pub parts: Vec<Heading>,
}

impl Analysis {
    pub fn outline(&self) -> Vec<Heading> {
        // `let (w, h) = …` also declares the whole, under a name that is not written.
        let is_written = |each: &&Declaration| !each.key().name().starts_with('(');
        let mut tests = 0;
        let heading = |declaration: &Declaration| {
            let name = declaration.name().unwrap_or(&declaration.keyword);
            let mut heading = self.heading(name, declaration.span, Role::Keyword);
            let part = |name: &Name, end| self.heading(name, name.span.to(end), Role::Field);
            match &declaration.kind {
                Kind::Puzzle(text) | Kind::Extends(text) => heading.entitle(&text.value),
                Kind::Level(level) => heading.entitle(&level.title.value),
                Kind::Fill(fill) => heading.name = escape(&fill.heading).into_owned(),
                Kind::Test(_) => {
                    tests += 1;
                    heading.name = format!("test {tests}");
                }
                Kind::Piece(piece) => {
                    heading
                        .parts
                        .extend(piece.fields.iter().map(|it| part(&it.name, it.value.span)));
                }
                Kind::Marks(lines) => {
                    heading.parts.extend(lines.iter().filter_map(|line| match line {
                        Line::Own(mark) => Some(part(&mark.name, mark.value.span)),
                        Line::Base(_) => None,
                    }))
                }
                _ => {}
            }
            heading
        };
        let mut all: Vec<_> = self.declarations().filter(is_written).map(heading).collect();
        // A name that is yet to be typed has no bytes.
        all.retain(|heading| !heading.name_bytes.is_empty());
        all
    }

    fn heading(&self, name: &Name, whole: Span, role: Role) -> Heading {
        let name_bytes = self.bytes(name.span);
        let about = self.mention_at(name_bytes.start).map(|mention| &mention.about);
        Heading {
            name: name.text.clone(),
            detail: about.filter(|it| it.heading != name.text).map(|it| it.heading.clone()),
            role: about.map_or(role, |about| about.role),
            bytes: self.bytes(whole),
            name_bytes,
            parts: vec![],
        }
    }
}

impl Heading {
    fn entitle(&mut self, title: &str) {
        self.name += &format!(" \"{}\"", escape(title));
    }
}
