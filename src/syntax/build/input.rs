//! `input` declarations: of all the types that can be written, only a few can be read.

use super::{Builder, Node, Rule, mistake};
use crate::source::{Result, Span, closest, did_you_mean};
use crate::syntax::tree::{Field, Input, InputField, InputShape, Type, TypeKind};

const SHAPES: &str = "an input is `int`, `[int]`, `line`, `[line]`, `text`, `[text]`, `grid`, \
    `grid[int]`, like `[(char, int)]`, or a template like `\"{w: int}x{h: int}\"`";

impl<'a> Builder<'a> {
    pub(super) fn input(&self, node: &Node<'a>) -> Result<Input> {
        let (name, written) = (self.name(&node.get(Rule::name)), node.get(Rule::input_shape));
        let range = self.expr_after(&written, Rule::IN)?;
        let of = self.optional(written.after(Rule::OF), Self::fixed_text)?;
        let listed = written.has(Rule::OPEN_BRACKET);
        let shape = match self.optional(written.find(Rule::annotation), Self::annotation)? {
            Some(item) => shape(&item, listed, self.span(&written))?,
            None if listed => InputShape::Templates(self.template(&written.get(Rule::text))?),
            None => InputShape::Template(self.template(&written.get(Rule::text))?),
        };
        if let Some(range) = &range
            && !matches!(shape, InputShape::Int | InputShape::Ints)
        {
            let help = "to limit the chars of a `text` or a `grid`, write `of \"#.\"`";
            return Err(mistake(range.span, "only an `int` input takes `in`", help));
        }
        if let Some(of) = &of
            && !matches!(shape, InputShape::Text | InputShape::Grid)
        {
            let help = "to limit an `int`, write `in 0..=9`";
            return Err(mistake(of.span, "only a `text` or a `grid` of chars takes `of`", help));
        }
        Ok(Input { name, shape, range, of, default: self.expr_after(node, Rule::EQUALS)? })
    }
}

fn shape(item: &Type, listed: bool, span: Span) -> Result<InputShape> {
    Ok(match (listed, &item.kind, spelling(item).as_str()) {
        (false, _, "int") => InputShape::Int,
        (true, _, "int") => InputShape::Ints,
        (false, _, "line") => InputShape::Line,
        (true, _, "line") => InputShape::Lines,
        (false, _, "text") => InputShape::Text,
        (true, _, "text") => InputShape::Paragraphs,
        (false, _, "grid" | "grid[char]") => InputShape::Grid,
        (false, _, "grid[int]") => InputShape::IntGrid,
        (true, TypeKind::Tuple(fields), _) => {
            InputShape::Records(fields.iter().map(record_field).collect::<Result<_>>()?)
        }
        (.., spelt) => {
            let help = instead(listed, spelt).map_or(SHAPES.to_owned(), did_you_mean);
            return Err(mistake(span, "this type cannot be read from the input", help));
        }
    })
}

fn record_field(Field { name, value: ty }: &Field<Type>) -> Result<Field<InputField>> {
    let value = match spelling(ty).as_str() {
        "int" => InputField::Int,
        "char" => InputField::Char,
        "word" => InputField::Word,
        _ => {
            let help = "a line's fields are `int`, `char` or `word`, which gives a text";
            return Err(mistake(ty.span, "this field cannot be read from the input", help));
        }
    };
    Ok(Field { name: name.clone(), value })
}

pub(super) fn spelling(written: &Type) -> String {
    match &written.kind {
        TypeKind::Named(name, arguments) if arguments.is_empty() => name.text.clone(),
        TypeKind::Named(name, arguments) => {
            let arguments: Vec<String> = arguments.iter().map(spelling).collect();
            format!("{}[{}]", name.text, arguments.join(", "))
        }
        TypeKind::List(item) => format!("[{}]", spelling(item)),
        TypeKind::Tuple(_) => "(…)".to_owned(),
    }
}

/// The shape that reads what its author was probably after.
fn instead(listed: bool, spelt: &str) -> Option<&'static str> {
    match (listed, spelt) {
        (false, "str" | "string" | "String") | (true, "char") => Some("text"),
        (true, "str" | "string" | "String") => Some("[line]"),
        (true, "[char]") => Some("grid"),
        (true, "[int]") => Some("grid[int]"),
        (true, "point") => Some("[(int, int)]"),
        (false, "point") => Some("\"{p: point}\""),
        (false, "list[int]") => Some("[int]"),
        (false, "lines") => Some("[line]"),
        (false, _) => closest(spelt, ["int", "line", "text", "grid"]),
        (true, _) => None,
    }
}
