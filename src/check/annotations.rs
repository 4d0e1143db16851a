//! Types as programs write them.

use super::checker::{Checker, type_error};
use super::habits;
use super::ty::{Field, Ty};
use crate::ir::CellType;
use crate::source::limits::TYPE_SIZE;
use crate::source::with_room;
use crate::source::{Code, Diagnostic, Span, closest};
use crate::syntax::tree::{self, Name, TypeKind};

/// Each built-in type's name, and an example of its use.
const TYPES: [(&str, &str); 8] = [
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
            TypeKind::Tuple(fields) => {
                self.distinct(fields.iter().filter_map(|field| field.name.as_ref()), "fields");
                Ty::tuple(fields.iter().map(|field| Field {
                    name: field.name.as_ref().map(|name| name.text.as_str().into()),
                    ty: self.annotation(&field.value),
                }))
            }
        });
        if ty.is_oversized() {
            self.refuse(written.span, TYPE_SIZE.refusal("this type")).ty
        } else {
            ty
        }
    }

    fn named_type(&mut self, name: &'a Name, arguments: &'a [tree::Type], span: Span) -> Ty {
        if let Some(kind) = self.kind_named(&name.text).filter(|_| arguments.is_empty()) {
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
            ("map", [key, value]) => {
                let [key, value] =
                    [key, value].map(|ty| self.without_pieces(ty.clone(), "a map", span));
                Ty::map(key, value)
            }
            _ => {
                let error = self.no_such_type(name, span);
                self.refuse(span, error).ty
            }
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
            .or_else(|| closest(text, kinds.chain(TYPES.map(|(name, _)| name))).map(habits::meant));
        let error = Diagnostic::new(Code::Name, format!("no type is named `{text}`"));
        let all = "the types are `int`, `bool`, `char`, `text`, `point`, `grid`, `[T]`, `set[T]`, \
            `map[K, V]`, tuples and kinds of piece";
        error.label(name.span, "not a type").with_help(help.unwrap_or(all.into()))
    }
}
