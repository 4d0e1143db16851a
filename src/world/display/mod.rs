//! Values as `print` writes them.

mod picture;

use std::fmt::Write;

use picture::Picture;
pub(super) use picture::grid_text;

use super::{Bounds, Grid, HOLE, Piece, Point, Position, Value};
use crate::ir::{CellType, KindId, Program, Type, VOID};
use crate::source::pace::{STEP, pace};
use crate::source::{Result, limits};

/// `void` prints as a space.
#[inline]
pub(crate) fn to_char(code: i64) -> char {
    let letter = u32::try_from(code).ok().and_then(char::from_u32);
    if code == VOID { ' ' } else { letter.unwrap_or(char::REPLACEMENT_CHARACTER) }
}

/// The language's `text(x)`.
pub(crate) fn to_text(value: &Value, ty: &Type) -> Result<String> {
    let mut printer = Printer::default();
    printer.bare(value, ty)?;
    Ok(printer.text)
}

/// A value as it would be written in a program.
pub(crate) fn literal(value: &Value, ty: &Type) -> Result<String> {
    let mut printer = Printer::default();
    printer.literal(value, ty)?;
    Ok(printer.text)
}

pub(crate) fn cell_literal(cell_type: CellType, cell: i64) -> String {
    let cell = if cell == HOLE { return "void".into() } else { Value::Int(cell) };
    literal(&cell, &cell_type.ty()).unwrap_or_default()
}

#[derive(Default)]
pub(crate) struct Printer<'a> {
    pub text: String,
    /// Without these, a piece cannot say what and where it is.
    pub pieces: Option<(&'a Program, &'a Position)>,
}

impl Printer<'_> {
    /// A char or text without quotes, a grid as its rows, anything else as its literal.
    pub fn bare(&mut self, value: &Value, ty: &Type) -> Result<()> {
        pace(STEP + if let Value::Text(text) = value { text.as_str().len() } else { 0 });
        match ty {
            Type::Char => self.text.push(to_char(value.int())),
            Type::Text => {
                limits::TEXT_LENGTH.check(self.text.len() + value.str().len(), "this text")?;
                self.text.push_str(value.str());
            }
            Type::Grid(_) => {
                grid_text(&mut self.text, value.grid().sound()?, value.grid().bounds(), &|_| None)?
            }
            _ => self.literal(value, ty)?,
        }
        Ok(())
    }

    pub fn literal(&mut self, value: &Value, ty: &Type) -> Result<()> {
        limits::TEXT_LENGTH.check(self.text.len(), "this text")?;
        pace(STEP);
        match ty {
            Type::Unit | Type::Never => self.text.push_str("()"),
            Type::Int => self.text.push_str(itoa::Buffer::new().format(value.int())),
            Type::Bool => self.write(value.bool()),
            Type::Char if value.int() == VOID => self.text.push_str("void"),
            Type::Char => self.quoted([to_char(value.int())], '\''),
            Type::Text => self.quoted(value.str().chars(), '"'),
            Type::Piece(kind) => self.piece(*kind, Piece::from_int(value.int())),
            Type::Tuple(fields) => {
                self.each("(", fields.iter().enumerate(), ")", |p, (i, field)| {
                    field.name.iter().for_each(|name| p.write(format_args!("{name}: ")));
                    p.literal(&value.field(i), &field.ty)
                })?
            }
            Type::List(item) => {
                value.list().check_length()?;
                self.each("[", value.items(), "]", |p, value| p.literal(&value, item))?;
            }
            Type::Set(item) => {
                self.each("set([", value.items(), "])", |p, v| p.literal(&v, item))?
            }
            Type::Map(..) if value.len() == 0 => self.text.push_str("[:]"),
            Type::Map(keys, values) => self.each("[", value.map().sorted(), "]", |p, (k, v)| {
                p.literal(&k, keys)?;
                p.text.push_str(": ");
                p.literal(v, values)
            })?,
            Type::Grid(_) => self.grid_literal(value.grid().sound()?)?,
        }
        Ok(())
    }

    fn write(&mut self, shown: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{shown}");
    }

    fn each<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.text.push_str(open);
        for (index, item) in items.into_iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            write(self, item)?;
        }
        self.text.push_str(close);
        Ok(())
    }

    fn quoted(&mut self, letters: impl IntoIterator<Item = char>, quote: char) {
        self.text.push(quote);
        for letter in letters {
            match letter {
                '\n' | '\t' | '\r' | '\0' | '\\' => self.write(letter.escape_debug()),
                '{' | '}' if quote == '"' => self.text.extend([letter, letter]),
                _ if letter == quote => self.text.extend(['\\', quote]),
                _ if letter.is_control() => self.write(letter.escape_unicode()),
                _ => self.text.push(letter),
            }
        }
        self.text.push(quote);
    }

    fn piece(&mut self, kind: KindId, piece: Piece) {
        let Some((program, position)) = self.pieces else { return self.text.push_str("a piece") };
        let (name, pieces) = (&program[kind].name, &position.pieces[kind.0]);
        if !pieces.holds(piece) {
            return self.write(format_args!("a removed {name}"));
        }
        let (pos, dir) = (pieces.pos(piece.slot), pieces.dir(piece.slot));
        let dir = dir.direction_name().map_or_else(|| dir.to_string(), str::to_owned);
        self.write(format_args!("{name} at {pos} facing {dir}"));
    }

    fn grid_literal(&mut self, grid: &Grid) -> Result<()> {
        self.text.push_str(if grid.is_hex() { "hex(" } else { "" });
        self.square_literal(grid)?;
        self.text.extend(grid.is_hex().then_some(')'));
        Ok(())
    }

    fn square_literal(&mut self, grid: &Grid) -> Result<()> {
        let Bounds { min, max } = grid.bounds();
        if grid.cell_type() == CellType::Char {
            let mut rows = String::new();
            Picture::new(grid, grid.bounds(), &|_| None)?.square(&mut rows)?;
            self.text.push_str("grid(");
            self.quoted(rows.chars(), '"');
            self.text.push(')');
            return Ok(());
        }
        Grid::checked_area(grid.width(), grid.height())?;
        self.each("grid([", min.y..=max.y, "])", |p, y| {
            p.each("[", min.x..=max.x, "]", |p, x| {
                let cell = grid.get(Point::new(x, y));
                p.literal(&Value::Int(if cell == HOLE { 0 } else { cell }), &Type::Int)
            })
        })
    }
}
