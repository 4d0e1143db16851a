//! Signatures as the manual writes them.

use std::fmt;

use super::{Builtin, DefaultValue, Parameter, Shape};

impl Builtin {
    /// `filled(w: int, h: int, cell: C) -> grid[C]`.
    pub fn signature(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(Parameter::to_string).collect();
        let call = format!("{}({})", self.name, parameters.join(", "));
        match self.result {
            Shape::Unit => call,
            result => format!("{call} -> {result}"),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            Shape::Rest => write!(f, "{}…", self.name)?,
            shape => write!(f, "{}: {shape}", self.name)?,
        }
        match self.default {
            None => Ok(()),
            Some(DefaultValue::Int(int)) => write!(f, " = {int}"),
            Some(DefaultValue::Text(text)) => write!(f, " = {text:?}"),
            Some(DefaultValue::Orthogonal) => write!(f, " = orthogonal"),
            Some(DefaultValue::Compass) => write!(f, " = compass"),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Unit => write!(f, "nothing"),
            Shape::Int => write!(f, "int"),
            Shape::Bool => write!(f, "bool"),
            Shape::Char => write!(f, "char"),
            Shape::Text => write!(f, "text"),
            Shape::Point => write!(f, "point"),
            Shape::Piece => write!(f, "piece"),
            Shape::T => write!(f, "T"),
            Shape::U => write!(f, "U"),
            Shape::K => write!(f, "K"),
            Shape::C => write!(f, "C"),
            Shape::Cells => write!(f, "cells"),
            Shape::Rest => write!(f, "…"),
            Shape::Items(item) => write!(f, "items[{item}]"),
            Shape::List(item) => write!(f, "[{item}]"),
            Shape::Set(item) => write!(f, "set[{item}]"),
            Shape::Map(key, value) => write!(f, "map[{key}, {value}]"),
            Shape::Grid(Shape::Char) => write!(f, "grid"),
            Shape::Grid(cell) => write!(f, "grid[{cell}]"),
            Shape::Tuple(fields) => {
                let field = |&(name, shape): &(&str, Shape)| match name {
                    "" => shape.to_string(),
                    _ => format!("{name}: {shape}"),
                };
                write!(f, "({})", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
