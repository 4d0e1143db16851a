//! Types as programs write them.

use super::checker::Checker;
use super::habits;
use super::survey::Wanted;
use super::ty::Ty;
use super::wording::{name_error, type_error};
use crate::ir::CellType;
use crate::source::limits::TYPE_SIZE;
use crate::source::{Diagnostic, Span, closest, did_you_mean, with_room};
use crate::syntax::tree::{self, Name, TypeKind};

/// Each built-in type's name, and an example of its use.
pub(super) const TYPES: [(&str, &str); 8] = [
    ("int", "int"),
    ("bool", "bool"),
    ("char", "char"),
    ("text", "text"),
    ("point", "point"),
    ("grid", "grid[int]"),
    ("set", "set[point]"),
    ("map", "map[char, int]"),
];

impl<'a> Checker<'a> {
    pub fn annotation(&mut self, written: &'a tree::Type) -> Ty {
        let ty = with_room(|| match &written.kind {
            TypeKind::List(item) => Ty::list(self.annotation(item)),
            TypeKind::Named(name, arguments) => self.named_type(name, arguments, written.span),
            TypeKind::Tuple(fields) => self.tuple_type(fields, Self::annotation),
        });
        if ty.is_oversized() {
            self.refuse(written.span, TYPE_SIZE.refusal("this type")).ty
        } else {
            ty
        }
    }

    fn named_type(&mut self, name: &'a Name, arguments: &'a [tree::Type], span: Span) -> Ty {
        self.note_cursor(&name.text, || Wanted::Type);
        if let Some(kind) = self.kind_named(&name.text, name.span).filter(|_| arguments.is_empty())
        {
            return Ty::Piece(kind);
        }
        let arguments: Vec<Ty> = arguments.iter().map(|each| self.annotation(each)).collect();
        match (name.text.as_str(), &arguments[..]) {
            _ if arguments.iter().any(Ty::is_unsure) => Ty::Unsure,
            ("int", []) => Ty::Int,
            ("bool", []) => Ty::Bool,
            ("char", []) => Ty::Char,
            ("text", []) => Ty::Text,
            ("point", []) => Ty::point(),
            ("grid", [] | [Ty::Char]) => Ty::Grid(CellType::Char),
            ("grid", [Ty::Int]) => Ty::Grid(CellType::Int),
            ("grid", [other]) => {
                let message = format!("a grid's cells are chars or ints, not {}", self.a(other));
                self.refuse(span, type_error(message).with_help("write `grid` or `grid[int]`")).ty
            }
            ("set", [item]) => Ty::set(self.without_pieces(item.clone(), "a set", span)),
            ("map", [key, value]) => self.map_type(key.clone(), value.clone(), span),
            _ => self.refuse(span, self.no_such_type(name, span)).ty,
        }
    }

    fn no_such_type(&self, name: &Name, span: Span) -> Diagnostic {
        let text = name.text.as_str();
        if let Some((_, example)) = TYPES.iter().find(|(known, _)| *known == text) {
            return type_error(format!("`{}` is not a whole type", self.quote(span, "this")))
                .with_help(format!("write it as in `{example}`"));
        }
        let kinds = self.program.kinds.iter().map(|kind| &*kind.name);
        let help = habits::type_name(text)
            .map(String::from)
            .or_else(|| closest(text, kinds.chain(TYPES.map(|(name, _)| name))).map(did_you_mean));
        let error = name_error(format!("no type is named `{text}`"));
        let all = "the types are `int`, `bool`, `char`, `text`, `point`, `grid`, `[T]`, `set[T]`, \
            `map[K, V]`, tuples and kinds of piece";
        error.label(name.span, "not a type").with_help(help.unwrap_or(all.into()))
    }
}
