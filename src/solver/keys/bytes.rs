//! Serialises values compactly, for loose states. Types are static, so there are no type tags.

use smallvec::SmallVec;

use crate::ir::{CellType, Type};
use crate::source::Result;
use crate::world::{Grid, IntRange, Items, List, Map, Point, PointBox, Set, Text, Topology, Value};

/// A longer range or box is written by its ends, since it may be too long to spell out.
const LONGEST_SPELLED_RANGE: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Writer {
    /// Hands over what was written, padded to whole words.
    pub fn finish(&mut self, words: &mut Vec<u64>) {
        self.0.extend_from_slice(&[0; 7]);
        words.clear();
        words.extend(self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)));
        self.0.clear();
    }

    /// Writes a varint: seven bits a byte, and the eighth says that more follow.
    #[inline]
    pub fn count(&mut self, count: usize) {
        self.unsigned(count as u64);
    }

    #[inline]
    fn unsigned(&mut self, mut rest: u64) {
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    #[inline]
    pub fn int(&mut self, int: i64) {
        self.unsigned((int << 1 ^ int >> 63) as u64);
    }

    #[inline]
    pub fn point(&mut self, p: Point) {
        self.int(p.x);
        self.int(p.y);
    }

    /// Most cells are ASCII or small, and few are negative.
    #[inline]
    pub fn cell(&mut self, cell: i64) {
        self.unsigned(cell as u64);
    }

    #[inline]
    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Int(int) => self.int(*int),
            Value::Point(p) => self.point(*p),
            _ => self.compound(value),
        }
    }

    fn compound(&mut self, value: &Value) {
        match value {
            Value::Int(_) | Value::Point(_) => self.value(value),
            Value::Packed(..) => value.for_each_leaf(&mut |leaf| self.int(leaf)),
            Value::Tuple(fields) => fields.iter().for_each(|field| self.value(field)),
            Value::Text(text) => {
                self.count(text.len());
                text.as_str().chars().for_each(|letter| self.cell(letter as i64));
            }
            Value::List(list) => self.list(list),
            Value::Set(set) => self.list(&set.listed(true)),
            Value::Map(map) => {
                self.count(map.len());
                for (key, item) in map.sorted() {
                    self.value(&key);
                    self.value(item);
                }
            }
            Value::Grid(grid) => self.grid(grid),
        }
    }

    fn list(&mut self, list: &List) {
        match list {
            List::Range(range) if list.len() > LONGEST_SPELLED_RANGE => {
                self.count(0);
                self.point(Point::new(range.start as i64, (range.end - 1) as i64));
            }
            List::Box(points) if list.len() > LONGEST_SPELLED_RANGE => {
                let (corner, width, part) = points.parts();
                self.count(0);
                self.point(corner);
                [width, part.start, part.end].into_iter().for_each(|count| self.count(count));
            }
            _ => {
                self.count(list.len() + 1);
                match list.items() {
                    Items::Ints(ints) => ints.iter().for_each(|&int| self.int(int)),
                    Items::Values(values) => values.iter().for_each(|value| self.compound(value)),
                    _ => list.iter().for_each(|item| self.value(&item)),
                }
            }
        }
    }

    pub fn grid(&mut self, grid: &Grid) {
        let hex_bit = usize::from(grid.is_hex()) << 2;
        if let Some(background) = grid.background() {
            let mut live = vec![];
            grid.for_each_live(|p, cell| live.push((p, cell)));
            live.sort_unstable();
            self.count(hex_bit);
            self.cell(background);
            self.count(live.len());
            for (p, cell) in live {
                self.point(p);
                self.cell(cell);
            }
        } else {
            self.count(hex_bit | if grid.topology() == Topology::Torus { 2 } else { 1 });
            self.count(grid.width());
            self.count(grid.height());
            grid.bounds().points().for_each(|p| self.cell(grid.get(p)));
        }
    }
}

/// Reads what a [`Writer`] wrote.
pub(super) struct Reader<'w> {
    words: &'w [u64],
    next: usize,
}

impl<'w> Reader<'w> {
    pub fn new(words: &'w [u64]) -> Reader<'w> {
        Reader { words, next: 0 }
    }

    #[inline]
    fn unsigned(&mut self) -> u64 {
        let (mut whole, mut shift) = (0, 0);
        loop {
            let byte = self.words[self.next / 8] >> (self.next % 8 * 8);
            self.next += 1;
            whole |= (byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return whole;
            }
            shift += 7;
        }
    }

    #[inline]
    pub fn count(&mut self) -> usize {
        self.unsigned() as usize
    }

    #[inline]
    pub fn int(&mut self) -> i64 {
        let folded = self.unsigned();
        (folded >> 1) as i64 ^ -((folded & 1) as i64)
    }

    #[inline]
    pub fn point(&mut self) -> Point {
        Point::new(self.int(), self.int())
    }

    #[inline]
    pub fn cell(&mut self) -> i64 {
        self.unsigned() as i64
    }

    #[inline(always)]
    pub fn value(&mut self, ty: &Type) -> Result<Value> {
        match ty {
            Type::Int | Type::Bool | Type::Char => Ok(self.int().into()),
            _ if ty.is_point() => Ok(self.point().into()),
            _ => self.compound(ty),
        }
    }

    fn compound(&mut self, ty: &Type) -> Result<Value> {
        Ok(match ty {
            Type::Tuple(fields) => {
                let fields = fields.iter().map(|field| self.value(&field.ty));
                Value::tuple(&fields.collect::<Result<SmallVec<[_; 4]>>>()?[..])
            }
            Type::Text => {
                let codes: SmallVec<[_; 32]> = (0..self.count()).map(|_| self.cell()).collect();
                Text::of_letters(&codes).into()
            }
            Type::List(item) => self.list(item)?.into(),
            Type::Set(item) => Set::of(&self.list(item)?).into(),
            Type::Map(key, item) => {
                let pairs = (0..self.count()).map(|_| Ok((self.value(key)?, self.value(item)?)));
                pairs.collect::<Result<Map>>()?.into()
            }
            Type::Grid(cell_type) => self.grid(*cell_type)?.into(),
            _ => self.int().into(),
        })
    }

    fn list(&mut self, item: &Type) -> Result<List> {
        match self.count().checked_sub(1) {
            Some(len) if matches!(item, Type::Int | Type::Bool | Type::Char) => {
                Ok(List::Ints((0..len).map(|_| self.int()).collect()))
            }
            Some(len) if item.is_point() => {
                Ok(List::Points((0..len).map(|_| self.point()).collect()))
            }
            Some(len) => {
                let mut list = List::default();
                (0..len).try_for_each(|_| list.push(self.compound(item)?)).map(|()| list)
            }
            None if item.is_point() => Ok(List::Box(PointBox::from_parts(
                self.point(),
                self.count(),
                self.count()..self.count(),
            ))),
            None => Ok(List::Range(IntRange::new(self.int(), self.int(), true))),
        }
    }

    pub fn grid(&mut self, cell_type: CellType) -> Result<Grid> {
        let first = self.count();
        let (form, is_hex) = (first & 3, first >> 2 == 1);
        if form == 0 {
            let mut plane = Grid::plane(cell_type, self.cell());
            (0..self.count()).for_each(|_| plane.set(self.point(), self.cell()));
            return Ok(plane.with_hex(is_hex));
        }
        let grid = Grid::from_fn(cell_type, self.count(), self.count(), |_| self.cell())?;
        Ok(grid.with_wrapping(form == 2).with_hex(is_hex))
    }
}
