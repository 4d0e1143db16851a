//! Signatures as the manual writes them.

use std::fmt;

use super::{Builtin, DefaultValue, Parameter, Scheme};

impl Builtin {
    /// `filled(w: int, h: int, cell: C) -> grid[C]`.
    pub fn signature(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(Parameter::to_string).collect();
        let call = format!("{}({})", self.name, parameters.join(", "));
        match self.result {
            Scheme::Unit => call,
            result => format!("{call} -> {result}"),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scheme {
            Scheme::Rest => write!(f, "{}…", self.name)?,
            scheme => write!(f, "{}: {scheme}", self.name)?,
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

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scheme::Unit => write!(f, "nothing"),
            Scheme::Int => write!(f, "int"),
            Scheme::Bool => write!(f, "bool"),
            Scheme::Char => write!(f, "char"),
            Scheme::Text => write!(f, "text"),
            Scheme::Point => write!(f, "point"),
            Scheme::Piece => write!(f, "piece"),
            Scheme::T | Scheme::U | Scheme::K | Scheme::C | Scheme::V => write!(f, "{self:?}"),
            Scheme::Cells => write!(f, "cells"),
            Scheme::Rest => write!(f, "…"),
            Scheme::Items(item) | Scheme::Walked(item) => write!(f, "items[{item}]"),
            Scheme::List(item) => write!(f, "[{item}]"),
            Scheme::Set(item) => write!(f, "set[{item}]"),
            Scheme::Map(key, value) => write!(f, "map[{key}, {value}]"),
            Scheme::Grid(Scheme::Char) => write!(f, "grid"),
            Scheme::Grid(cell) => write!(f, "grid[{cell}]"),
            Scheme::Tuple(fields) => {
                let field = |&(name, scheme): &(&str, Scheme)| match name {
                    "" => scheme.to_string(),
                    _ => format!("{name}: {scheme}"),
                };
                write!(f, "({})", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
