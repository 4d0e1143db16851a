//! A value of a known type, written as in a program. Quotes and the outer brackets may be left out.

use crate::formats::integers;
use crate::formats::scan::{Part, quote};
use crate::ir::{CellType, TupleField, Type};
use crate::source::{Code, Diagnostic, FileId, Result, Span};
use crate::world::{Grid, IntRange, List, Map, Point, Set, Value};

pub(crate) fn read_literal(name: &str, ty: &Type, text: &str, file: FileId) -> Result<Value> {
    let mut literal = Literal { name, file, rest: Part::whole(text) };
    let mut letters = text.chars();
    match (ty, letters.next(), letters.next()) {
        (Type::Char, Some(letter), None) => Ok(letter.into()),
        (Type::Text, Some('"'), _) => literal.whole(ty).or_else(|_| Ok(text.into())),
        (Type::Text, ..) => Ok(text.into()),
        _ => literal.whole(ty),
    }
}

struct Literal<'a> {
    name: &'a str,
    file: FileId,
    rest: Part<'a>,
}

impl<'a> Literal<'a> {
    fn whole(&mut self, ty: &Type) -> Result<Value> {
        let value = self.value(ty)?;
        if self.rest.is_blank() { Ok(value) } else { Err(self.expected("nothing more")) }
    }

    fn value(&mut self, ty: &Type) -> Result<Value> {
        match ty {
            Type::Int => {
                self.word("an integer", |word| integers::parse(word).ok()).map(Value::from)
            }
            Type::Bool => self.word("`true` or `false`", |it| it.parse().ok()).map(bool::into),
            Type::Char => self.char().map(Value::from),
            Type::Text => self.text('"', "a text").map(Value::from),
            Type::Tuple(fields) => self.tuple(fields, ty.is_point()),
            Type::List(item) => self.list(item).map(Value::from),
            Type::Set(item) => {
                let mut list = self.called("set", |literal| literal.list(item))?;
                list.store()?;
                Ok(list.iter().collect::<Set>().into())
            }
            Type::Map(key, value) => self.map(key, value),
            Type::Grid(cells) => Ok(self.called("grid", |literal| literal.grid(*cells))?.into()),
            Type::Unit | Type::Never | Type::Piece(_) => Err(self.expected("no value")),
        }
    }

    fn char(&mut self) -> Result<char> {
        let start = self.rest;
        let text = self.text('\'', "one char")?;
        text.parse().map_err(|_| {
            self.rest = start;
            self.expected("one char")
        })
    }

    /// What stands between two of these quote marks, or a bare word.
    fn text(&mut self, mark: char, what: &str) -> Result<String> {
        if !self.take(&mark.to_string()) {
            return self.word(what, |word| Some(word.into()));
        }
        let (mut text, mut letters) = (String::new(), self.rest.text.chars());
        loop {
            let letter = match letters.next() {
                Some(letter) if letter == mark => break,
                Some('\\') => unescape(&mut letters),
                Some(brace @ ('{' | '}')) if mark == '"' && letters.as_str().starts_with(brace) => {
                    letters.next()
                }
                other => other,
            };
            text.push(letter.ok_or_else(|| self.expected("known escapes and a closing quote"))?);
        }
        self.rest = self.rest.part(letters.as_str());
        Ok(text)
    }

    fn tuple(&mut self, fields: &[TupleField], is_point: bool) -> Result<Value> {
        let word = self.next_word().text;
        let direction = Point::COMPASS.iter().find(|(_, name)| is_point && *name == word);
        if let Some(&(point, _)) = direction.filter(|_| self.take(word)) {
            return Ok(point.into());
        }
        let is_open = self.take("(");
        let mut values = vec![];
        for field in fields {
            if let Some(name) = &field.name {
                self.take(&format!("{name}:"));
            }
            values.push(self.value(&field.ty)?);
            if is_open || values.len() < fields.len() {
                self.take(",");
            }
        }
        self.close(is_open, ")")?;
        Ok(Value::tuple(values))
    }

    fn list(&mut self, item: &Type) -> Result<List> {
        let (is_open, mut list) = (self.take("["), List::default());
        while !self.is_at_close() {
            let value = self.value(item)?;
            let may_be_range =
                !is_open && list.is_empty() && matches!(item, Type::Int | Type::Char);
            if may_be_range && self.take("..") {
                let inclusive = self.take("=");
                let end = self.value(item)?.int();
                return Ok(List::Range(IntRange::new(value.int(), end, inclusive)));
            }
            list.push(value)?;
            self.take(",");
        }
        self.close(is_open, "]")?;
        Ok(list)
    }

    fn map(&mut self, keys: &Type, values: &Type) -> Result<Value> {
        let (is_open, mut map) = (self.take("["), Map::default());
        self.take(":");
        while !self.is_at_close() {
            let key = self.value(keys)?;
            self.close(true, ":")?;
            map.insert(key, self.value(values)?);
            self.take(",");
        }
        self.close(is_open, "]")?;
        Ok(map.into())
    }

    fn grid(&mut self, cells: CellType) -> Result<Grid> {
        let start = self.rest;
        let is_picture = cells == CellType::Char && is_quoted_picture(start.text);
        let codes = |row: &str| row.chars().map(|letter| letter as i64).collect();
        let rows: Vec<Vec<i64>> = if is_picture && start.text.trim_start().starts_with('"') {
            self.text('"', "a text")?.lines().map(codes).collect()
        } else if is_picture {
            self.list(&Type::Text)?.iter().map(|row| codes(row.str())).collect()
        } else {
            let row = |row: Value| {
                let mut row = row.list().clone();
                row.store()?;
                row.iter().map(|cell| Grid::check_cell(cells, cell.int())).collect()
            };
            self.list(&Type::list(cells.ty()))?.iter().map(row).collect::<Result<_>>()?
        };
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if !is_picture && rows.iter().any(|row| row.len() < width) {
            self.rest = start;
            return Err(self.expected("rows of one length"));
        }
        let cell =
            |p: Point| rows[p.y as usize].get(p.x as usize).copied().unwrap_or(cells.blank());
        Grid::from_fn(cells, width, rows.len(), cell)
    }

    /// `name(…)`, or the argument alone.
    fn called<T>(&mut self, name: &str, argument: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let is_open = self.take(&format!("{name}("));
        let value = argument(self)?;
        self.close(is_open, ")").map(|()| value)
    }

    fn next_word(&self) -> Part<'a> {
        let rest = self.rest.text.trim_start();
        let word = rest.split(|c| integers::separates(c) || c == ':').next().unwrap_or(rest);
        self.rest.part(&word[..word.find("..").unwrap_or(word.len())])
    }

    fn word<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let word = self.next_word();
        let value = parse(word.text).filter(|_| !word.text.is_empty());
        let value = value.ok_or_else(|| self.expected(what))?;
        self.rest = self.rest.from(word.end());
        Ok(value)
    }

    fn take(&mut self, token: &str) -> bool {
        let after = self.rest.text.trim_start().strip_prefix(token);
        after.inspect(|after| self.rest = self.rest.part(after)).is_some()
    }

    fn is_at_close(&self) -> bool {
        matches!(self.rest.text.trim_start().chars().next(), None | Some(']' | ')'))
    }

    fn close(&mut self, is_open: bool, token: &str) -> Result<()> {
        if !is_open || self.take(token) { Ok(()) } else { Err(self.expected(&quote(token))) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let place =
            Some(self.next_word()).filter(|word| !word.is_blank()).unwrap_or(self.rest.trim());
        let found = if place.is_blank() { "nothing".into() } else { quote(place.text) };
        let message = format!("expected {what} for `{}`, found {found}", self.name);
        Diagnostic::new(Code::Usage, message).at(Span::new(self.file, place.bytes()))
    }
}

/// Whether this starts as a text or a list of texts does.
fn is_quoted_picture(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('"')
}

/// The char that the escape after a backslash stands for.
fn unescape(letters: &mut std::str::Chars) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        't' => Some('\t'),
        'r' => Some('\r'),
        '0' => Some('\0'),
        'u' => {
            let (code, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
            *letters = rest.chars();
            char::from_u32(u32::from_str_radix(code, 16).ok()?)
        }
        letter => "\\'\"".contains(letter).then_some(letter),
    }
}
