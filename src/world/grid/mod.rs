//! Grids: with hard edges, wrapping or unbounded, in whichever store suits what they hold.

mod blocks;
#[cfg(feature = "jit")]
mod layout;
mod order;
mod origin;
mod scanning;

use std::rc::Rc;

#[cfg(feature = "jit")]
pub(crate) use layout::{GridLayout, offset_in};
pub(crate) use origin::Origin;

use super::sparse::Sparse;
use super::{Bounds, Point};
use crate::ir::{CellType, VOID};
use crate::kernels::automaton::{Field, MOST_STATES};
use crate::source::pace::pace;
use crate::source::{Diagnostic, Result, limits};

/// What [`Grid::get`] gives for a place that is not on the grid, whatever the cell type.
pub(crate) const HOLE: i64 = i64::MIN;
/// A hole in [`Grid::bytes`].
pub(crate) const BYTE_HOLE: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct Grid {
    cell_type: CellType,
    topology: Topology,
    /// Both 0 on a plane.
    width: usize,
    height: usize,
    /// Whether cells have six sides. Each row then lies half a cell to the right of the one above.
    is_hex: bool,
    store: Store,
    pub origin: Option<Rc<Origin>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Topology {
    Edges,
    Torus,
    Plane { background: i64 },
}

#[derive(Clone, Debug)]
#[repr(u8)] // An explicit tag is quicker to test than one hidden in a field's niche.
enum Store {
    /// Row by row, while every value is below [`BYTE_HOLE`].
    Bytes(Vec<u8>),
    /// Row by row, for any values.
    Words(Vec<i64>),
    /// For a plane.
    Sparse(Box<Sparse>),
    /// The automaton kernel's own store, in which a cell is an index into `palette`.
    Field { field: Box<Field>, palette: Vec<i64> },
}

/// The size of a torus: all that it takes to wrap a point, for code that cannot hold the grid.
#[derive(Clone, Copy)]
pub(crate) struct Wrapping(Option<Point>);

impl Wrapping {
    #[inline(always)]
    pub fn wrap(self, p: Point) -> Point {
        let is_beyond = |size: &Point| p.x as u64 >= size.x as u64 || p.y as u64 >= size.y as u64;
        self.0.filter(is_beyond).map_or(p, |size| wrap_round(p, size))
    }
}

#[inline(never)]
fn wrap_round(p: Point, size: Point) -> Point {
    // Most points are at most a step beyond, and a division is slow.
    let wrap = |at: i64, size: i64| match at {
        0.. if at < size => at,
        0.. if at - size < size => at - size,
        ..0 if at + size >= 0 => at + size,
        _ => at.checked_rem_euclid(size).unwrap_or(at),
    };
    Point::new(wrap(p.x, size.x), wrap(p.y, size.y))
}

impl Clone for Grid {
    fn clone(&self) -> Grid {
        pace(self.weight() * if let Store::Words(_) = self.store { 128 } else { 16 });
        Grid { store: self.store.clone(), origin: self.origin.clone(), ..*self }
    }
}

/// The cell value that a byte of [`Grid::bytes`] stands for.
#[inline]
pub(crate) fn widen(byte: u8) -> i64 {
    if byte == BYTE_HOLE { HOLE } else { byte.into() }
}

#[inline]
fn narrow(cell: i64) -> Option<u8> {
    if cell == HOLE { Some(BYTE_HOLE) } else { u8::try_from(cell).ok().filter(|&b| b != BYTE_HOLE) }
}

impl Grid {
    fn bounded(cell_type: CellType, width: usize, height: usize, store: Store) -> Grid {
        let topology = Topology::Edges;
        Grid { cell_type, topology, width, height, is_hex: false, store, origin: None }
    }

    /// The number of cells, unless that is over the limit.
    pub fn checked_area(width: usize, height: usize) -> Result<usize> {
        let area = width.max(1) as u128 * height.max(1) as u128;
        match area <= limits::GRID_CELLS.most as u128 {
            true => Ok(width * height),
            false => Err(limits::GRID_CELLS.refusal(&format!("a grid of {width} x {height}"))),
        }
    }

    pub fn filled(cell_type: CellType, width: usize, height: usize, cell: i64) -> Result<Grid> {
        let area = Grid::checked_area(width, height)?;
        pace(area * narrow(cell).map_or(8, |_| 1));
        let store = match narrow(cell) {
            Some(byte) => Store::Bytes(vec![byte; area]),
            None => Store::Words(vec![cell; area]),
        };
        Ok(Grid::bounded(cell_type, width, height, store))
    }

    /// Asks for each cell in reading order; [`HOLE`] makes a hole.
    pub fn from_fn(
        cell_type: CellType,
        width: usize,
        height: usize,
        mut cell: impl FnMut(Point) -> i64,
    ) -> Result<Grid> {
        let mut grid = Grid::filled(cell_type, width, height, 0)?;
        for (index, p) in Bounds::of_size(width, height).points().enumerate() {
            pace(2);
            grid.set_at(index, cell(p));
        }
        Ok(grid)
    }

    /// Row by row; [`BYTE_HOLE`] makes a hole.
    pub fn from_bytes(cell_type: CellType, width: usize, height: usize, bytes: Vec<u8>) -> Grid {
        assert_eq!(bytes.len(), width * height);
        Grid::bounded(cell_type, width, height, Store::Bytes(bytes))
    }

    pub fn plane(cell_type: CellType, background: i64) -> Grid {
        let empty = Grid::bounded(cell_type, 0, 0, Store::Sparse(Sparse::new(background).into()));
        Grid { topology: Topology::Plane { background }, ..empty }
    }

    /// `size` is 0 x 0 for a plane, whose background must be `palette[0]`.
    pub fn from_field(
        cell_type: CellType,
        topology: Topology,
        (width, height): (usize, usize),
        field: Field,
        palette: Vec<i64>,
    ) -> Grid {
        let store = Store::Field { field: Box::new(field), palette };
        Grid { topology, ..Grid::bounded(cell_type, width, height, store) }
    }

    /// The same cells, with edges that wrap. A plane gives those within its bounds.
    pub fn to_torus(&self) -> Result<Grid> {
        let Bounds { min, .. } = self.bounds();
        let torus = match self.store {
            Store::Bytes(_) | Store::Words(_) => self.clone(),
            _ => Grid::from_fn(self.cell_type, self.width(), self.height(), |p| self.get(min + p))?,
        };
        Ok(torus.with_wrapping(true).with_hex(self.is_hex))
    }

    /// The same cells, as a torus or with hard edges. This must not be a plane.
    pub fn with_wrapping(self, wraps: bool) -> Grid {
        Grid { topology: if wraps { Topology::Torus } else { Topology::Edges }, ..self }
    }

    /// The same cells, with six sides or with four.
    pub fn with_hex(self, is_hex: bool) -> Grid {
        Grid { is_hex, ..self }
    }

    #[inline]
    pub fn is_hex(&self) -> bool {
        self.is_hex
    }

    /// The steps to the cells that share a side with a cell.
    pub fn sides(&self) -> &'static [Point] {
        if self.is_hex { &Point::HEXAGONAL } else { &Point::ORTHOGONAL }
    }

    /// The steps to the cells that share a side or a corner with a cell: what `around` counts.
    pub fn ring(&self) -> &'static [Point] {
        if self.is_hex { &Point::HEXAGONAL } else { &Point::RING }
    }

    /// Refuses `what`, which needs quarter turns, if this is a hex grid. `way_out` is the help.
    #[inline]
    pub fn check_square(&self, what: &str, way_out: &str) -> Result<()> {
        let refusal = || format!("{what} needs quarter turns, but a hex grid has six directions");
        if self.is_hex { Err(Diagnostic::run(refusal()).with_help(way_out)) } else { Ok(()) }
    }

    /// Refuses a piece's `turn`, if this is a hex board.
    #[inline]
    pub fn check_turn(&self) -> Result<()> {
        self.check_square("`turn`", "turn a piece by sixths: `p.dir = p.dir.hex_turned(1)`")
    }

    pub fn cell_type(&self) -> CellType {
        self.cell_type
    }

    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// `None` unless this is a plane.
    #[inline]
    pub fn background(&self) -> Option<i64> {
        if let Topology::Plane { background } = self.topology { Some(background) } else { None }
    }

    pub fn bounds(&self) -> Bounds {
        match &self.store {
            Store::Sparse(sparse) => sparse.bounds(),
            Store::Field { field, .. } if self.background().is_some() => {
                field.bounds().map_or(Bounds::EMPTY, |(min, max)| Bounds {
                    min: Point::new(min.0, min.1),
                    max: Point::new(max.0, max.1),
                })
            }
            _ => Bounds::of_size(self.width, self.height),
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        if self.background().is_some() { self.bounds().width() } else { self.width }
    }

    #[inline]
    pub fn height(&self) -> usize {
        if self.background().is_some() { self.bounds().height() } else { self.height }
    }

    /// On a torus, the point within the edges that `p` stands for. Elsewhere, `p` itself.
    #[inline(always)]
    pub fn wrap(&self, p: Point) -> Point {
        self.wrapping().wrap(p)
    }

    #[inline(always)]
    pub fn wrapping(&self) -> Wrapping {
        Wrapping(
            (self.topology == Topology::Torus)
                .then_some(Point::new(self.width as i64, self.height as i64)),
        )
    }

    /// The index of `p` in reading order, if it is within the edges. Always `None` on a plane.
    #[inline]
    pub fn index_of(&self, p: Point) -> Option<usize> {
        let is_inside = (p.x as u64) < self.width as u64 && (p.y as u64) < self.height as u64;
        is_inside.then(|| p.y as usize * self.width + p.x as usize)
    }

    /// The value at `p`, or [`HOLE`] if `p` is not on the grid.
    #[inline(always)]
    pub fn get(&self, p: Point) -> i64 {
        match (&self.store, self.index_of(p)) {
            (Store::Bytes(bytes), Some(index)) => widen(bytes[index]),
            (Store::Words(words), Some(index)) => words[index],
            _ => self.get_slowly(p),
        }
    }

    #[inline(never)]
    fn get_slowly(&self, p: Point) -> i64 {
        let p = self.wrap(p);
        match (&self.store, self.index_of(p)) {
            (Store::Sparse(sparse), _) => sparse.get(p),
            (_, None) if self.background().is_none() => HOLE,
            (Store::Field { field, palette }, _) => palette[field.get(p.x, p.y) as usize],
            _ => self.get(p),
        }
    }

    #[inline]
    pub fn contains(&self, p: Point) -> bool {
        self.get(p) != HOLE
    }

    /// `false` only if it is sure to have none.
    pub fn may_have_holes(&self) -> bool {
        match &self.store {
            Store::Bytes(bytes) => memchr::memchr(BYTE_HOLE, bytes).is_some(),
            Store::Words(words) => words.contains(&HOLE),
            _ => self.background().is_none(),
        }
    }

    /// The language's `g[p]`.
    #[inline]
    pub fn read(&self, p: Point) -> Result<i64> {
        match self.get(p) {
            HOLE if self.cell_type == CellType::Char => self.sound().map(|_| VOID),
            HOLE => Err(self.not_on_grid(p)),
            cell => Ok(cell),
        }
    }

    /// The value at a place that is about to be written, and so must be on the grid.
    #[inline]
    pub fn read_to_write(&self, p: Point) -> Result<i64> {
        match self.get(p) {
            HOLE => Err(self.not_on_grid(p)),
            cell => Ok(cell),
        }
    }

    #[cold]
    pub fn not_on_grid(&self, p: Point) -> Diagnostic {
        let size = format!("{} x {}", self.width, self.height);
        Diagnostic::run(match self.index_of(self.wrap(p)) {
            Some(_) => format!("{p} is a hole in the {size} grid"),
            None => format!("{p} is off the {size} grid"),
        })
        .with_help("`p in grid` tells whether a point is on a grid")
    }

    /// Refuses the two values that no cell can hold.
    #[inline]
    pub fn check_cell(cell_type: CellType, cell: i64) -> Result<i64> {
        match (cell_type, cell) {
            (CellType::Char, VOID) => Err(Diagnostic::run("`void` cannot be written to a cell")),
            (_, HOLE) => Err(Diagnostic::run(format!("a cell cannot hold {HOLE}"))),
            _ => Ok(cell),
        }
    }

    /// The language's `g[p] = cell`.
    pub fn write(&mut self, p: Point, cell: i64) -> Result<()> {
        self.read_to_write(p)?;
        self.set(self.wrap(p), Grid::check_cell(self.cell_type, cell)?);
        Ok(())
    }

    /// Stores a value or a [`HOLE`] at a point that is within the edges, without wrapping it.
    #[inline(always)]
    pub fn set(&mut self, p: Point, cell: i64) {
        match (&mut self.store, narrow(cell)) {
            (Store::Bytes(bytes), Some(byte)) => {
                bytes[p.y as usize * self.width + p.x as usize] = byte
            }
            _ => self.set_slowly(p, cell),
        }
    }

    #[inline(never)]
    fn set_slowly(&mut self, p: Point, cell: i64) {
        if let Store::Field { .. } = self.store {
            self.set_in_field(p, cell);
        } else if let Store::Sparse(sparse) = &mut self.store {
            sparse.set(p, cell);
        } else {
            self.set_at(p.y as usize * self.width + p.x as usize, cell);
        }
    }

    #[inline]
    fn set_at(&mut self, index: usize, cell: i64) {
        match (&mut self.store, narrow(cell)) {
            (Store::Bytes(bytes), Some(byte)) => bytes[index] = byte,
            (Store::Words(words), _) => words[index] = cell,
            _ => self.widen_to_set(index, cell),
        }
    }

    #[cold]
    fn widen_to_set(&mut self, index: usize, cell: i64) {
        pace(8 * self.width * self.height);
        let mut words: Vec<_> =
            self.bytes().unwrap_or_default().iter().map(|&b| widen(b)).collect();
        words[index] = cell;
        self.store = Store::Words(words);
    }

    #[inline(never)]
    fn set_in_field(&mut self, p: Point, cell: i64) {
        let is_plane = self.background().is_some();
        if let Store::Field { field, palette } = &mut self.store {
            // A plane may hold more cells than any other store could.
            if is_plane && palette.len() < MOST_STATES && !palette.contains(&cell) {
                palette.push(cell);
            }
            if let Some(state) = palette.iter().position(|&value| value == cell) {
                return field.set(p.x, p.y, state as u8);
            }
        }
        self.leave_field();
        self.set(p, cell);
    }

    /// Stores values from the start of row `y`, which must hold them, if the cells are bytes and stay
    /// so. Gives whether it has.
    #[inline]
    pub fn set_bytes(&mut self, y: usize, cells: impl Iterator<Item = i64> + Clone) -> bool {
        let Store::Bytes(bytes) = &mut self.store else { return false };
        let fit =
            cells.clone().fold(true, |fit, cell| fit & ((cell as u64) < u64::from(BYTE_HOLE)));
        if fit {
            bytes[y * self.width..]
                .iter_mut()
                .zip(cells)
                .for_each(|(byte, cell)| *byte = cell as u8);
        }
        fit
    }

    /// Takes the cells out of the automaton's store, into one that is quicker cell by cell.
    pub fn leave_field(&mut self) {
        let Store::Field { field, palette } = &self.store else { return };
        if let Some(background) = self.background() {
            let mut sparse = Sparse::new(background);
            self.for_each_live(|p, cell| sparse.set(p, cell));
            return self.store = Store::Sparse(sparse.into());
        }
        let mut states = vec![0; self.width * self.height];
        for (y, row) in states.chunks_mut(self.width.max(1)).enumerate() {
            field.read_row(0, y as i64, row);
        }
        self.store = match palette.iter().map(|&cell| narrow(cell)).collect::<Option<Vec<u8>>>() {
            Some(bytes) => Store::Bytes(states.into_iter().map(|s| bytes[s as usize]).collect()),
            None => Store::Words(states.into_iter().map(|s| palette[s as usize]).collect()),
        };
    }

    /// The cells row by row, if they are stored as bytes.
    #[inline]
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Store::Bytes(bytes) = &self.store { Some(bytes) } else { None }
    }

    /// Exchanges the cells, which must be stored as bytes, for as many others.
    pub fn swap_bytes(&mut self, cells: &mut Vec<u8>) {
        let Store::Bytes(bytes) = &mut self.store else { unreachable!("the cells are bytes") };
        assert_eq!(bytes.len(), cells.len());
        std::mem::swap(bytes, cells);
    }

    pub fn as_field(&self) -> Option<(&Field, &[i64])> {
        let Store::Field { field, palette } = &self.store else { return None };
        Some((field, palette))
    }

    pub fn as_field_mut(&mut self) -> Option<(&mut Field, &mut Vec<i64>)> {
        let Store::Field { field, palette } = &mut self.store else { return None };
        Some((field, palette))
    }

    /// Hands the cells to the automaton's store. On a plane, `palette[0]` must be the background.
    pub fn set_field(&mut self, field: Field, palette: Vec<i64>) {
        self.store = Store::Field { field: Box::new(field), palette };
    }

    /// Roughly the work of copying this, in the units of [`super::Value::weight`].
    pub fn weight(&self) -> usize {
        match &self.store {
            Store::Sparse(sparse) => sparse.live_count(),
            Store::Field { .. } if self.background().is_some() => 1 << 12,
            _ => self.width * self.height / 16,
        }
    }
}
