//! Grids whose cells depend on the open ones.

use std::rc::Rc;

use super::{Algebra, Flow, Item, Stop, Sym};
use crate::ir::{CellType, VOID};
use crate::logic::circuit::Bit;
use crate::world::{Grid, HOLE, Point, Value};

#[derive(Clone)]
pub(in crate::logic) struct SymGrid {
    /// Its size, its edges and its sure holes. It is no plane, and its cells mean nothing.
    pub shape: Rc<Grid>,
    /// In reading order. One that is not there is a hole.
    pub cells: Vec<Item>,
}

impl SymGrid {
    pub fn of(grid: &Rc<Grid>) -> SymGrid {
        let cell = |p| match grid.get(p) {
            HOLE => Item::maybe(Bit::FALSE, 0_i64),
            cell => Item::sure(cell),
        };
        SymGrid { shape: grid.clone(), cells: grid.bounds().points().map(cell).collect() }
    }

    /// `None` where it surely has no cell.
    pub fn index(&self, p: Point) -> Option<usize> {
        self.shape.index_of(self.shape.wrap(p)).filter(|&it| self.cells[it].is_there != Bit::FALSE)
    }

    pub fn point(&self, index: usize) -> Point {
        Point::new((index % self.shape.width()) as i64, (index / self.shape.width()) as i64)
    }

    pub fn cell(&self, p: Point) -> Option<&Item> {
        self.index(p).map(|index| &self.cells[index])
    }

    pub fn points(&self) -> impl Iterator<Item = (Point, &Item)> {
        self.shape.bounds().points().zip(&self.cells).filter(|it| it.1.is_there != Bit::FALSE)
    }

    /// Refuses a grid whose holes depend on the board.
    pub(super) fn with_sure_holes(&self) -> Flow<&SymGrid> {
        let is_sure = self.points().all(|(_, cell)| cell.is_there == Bit::TRUE);
        is_sure.then_some(self).ok_or(Stop::beyond(
            "takes a grid whose holes depend on open cells",
            "test the cells' values instead of making holes of them",
        ))
    }

    pub(super) fn assembled(&self, cells: impl Iterator<Item = Option<Value>>) -> Grid {
        let mut grid = Grid::clone(&self.shape);
        for (p, cell) in self.shape.bounds().points().zip(cells) {
            grid.set(p, cell.map_or(HOLE, |cell| cell.int()));
        }
        grid
    }

    pub fn into_sym(self) -> Sym {
        let known = |cell: &Item| match cell.is_there {
            Bit::FALSE => Some(None),
            Bit::TRUE => cell.value.known().cloned().map(Some),
            _ => None,
        };
        match self.cells.iter().map(known).collect::<Option<Vec<_>>>() {
            Some(cells) => self.assembled(cells.into_iter()).into(),
            None => Sym::Grid(Rc::new(self)),
        }
    }

    fn is_shaped_like(&self, other: &SymGrid) -> bool {
        let outline = |it: &Grid| (it.bounds(), it.topology(), it.is_hex());
        outline(&self.shape) == outline(&other.shape)
    }
}

impl Algebra {
    pub fn grid(&mut self, sym: &Sym) -> Flow<Rc<SymGrid>> {
        match sym {
            Sym::Grid(grid) => Ok(grid.clone()),
            Sym::Known(Value::Grid(grid)) if grid.background().is_none() => {
                self.spend(4 * grid.width() * grid.height())?;
                Ok(Rc::new(SymGrid::of(grid)))
            }
            Sym::Choice(cases) => {
                let branches = cases.iter().map(|(grid, is_it)| (*is_it, grid.clone().into()));
                let chosen = self.choose_grid(&branches.collect())?;
                self.grid(&chosen)
            }
            _ => Err(Stop::beyond("writes open cells to a plane", "use a grid with edges")),
        }
    }

    pub(super) fn choose_grid(&mut self, branches: &Vec<(Bit, Sym)>) -> Flow {
        let grids = self.each(branches, Algebra::grid)?;
        let mut chosen = SymGrid::clone(&grids[0].1);
        if !grids.iter().all(|(_, grid)| grid.is_shaped_like(&chosen)) {
            let help = "give the branches grids of one size";
            return Err(Stop::beyond("gives a grid whose size depends on open cells", help));
        }
        for (index, p) in chosen.shape.bounds().points().enumerate() {
            let cells = grids.iter().map(|(when, grid)| (*when, grid.cell(p)));
            if cells.clone().any(|(_, cell)| cell.is_some()) {
                chosen.cells[index] = self.choose_item(cells)?;
                if !chosen.shape.contains(p) {
                    Rc::make_mut(&mut chosen.shape).set(p, 0);
                }
            }
        }
        Ok(chosen.into_sym())
    }

    pub(super) fn equal_grids(&mut self, a: &Sym, b: &Sym) -> Flow<Bit> {
        let (a, b) = (self.grid(a)?, self.grid(b)?);
        if !a.is_shaped_like(&b) {
            return Ok(Bit::FALSE);
        }
        self.every(a.shape.bounds().points(), |this, p| this.equal_items(a.cell(p), b.cell(p)))
    }

    pub(super) fn is_on(&mut self, grid: &Sym, p: Point) -> Flow<Bit> {
        match grid {
            Sym::Known(grid) => Ok(Bit::constant(grid.contains(&p.into()))),
            _ => Ok(self.grid(grid)?.cell(p).map_or(Bit::FALSE, |cell| cell.is_there)),
        }
    }

    /// The language's `g[p]`.
    pub fn read(&mut self, grid: &SymGrid, p: Point) -> Flow {
        let void = (grid.shape.cell_type() == CellType::Char).then_some(Sym::from(VOID));
        match grid.cell(p) {
            Some(Item { is_there: Bit::TRUE, value }) => Ok(value.clone()),
            cell => self.or_else(cell.cloned(), void.as_ref()),
        }
    }

    pub fn write(&mut self, grid: &Sym, p: Point, value: Sym) -> Flow {
        let mut grid = Rc::unwrap_or_clone(self.grid(grid)?);
        self.spend(grid.cells.len())?;
        let Some(index) = grid.index(p) else { return self.fail() };
        self.fail_if(!grid.cells[index].is_there)?;
        if grid.shape.cell_type() == CellType::Char {
            let is_void = self.equal(&value, &VOID.into())?;
            self.fail_if(is_void)?;
        }
        grid.cells[index].value = value;
        Ok(grid.into_sym())
    }

    /// Whether there is a cell, and it holds such a value.
    pub fn holds(&mut self, cell: Option<&Item>, cells: &Sym) -> Flow<Bit> {
        let Some(cell) = cell else { return Ok(Bit::FALSE) };
        let is_among = self.is_among(&cell.value, cells)?;
        Ok(self.circuit.and(cell.is_there, is_among))
    }

    /// The points that hold such a value.
    pub fn points_of(&mut self, grid: &SymGrid, cells: &Sym) -> Flow<Vec<Item>> {
        self.spend(4 * grid.cells.len())?;
        grid.points().map(|(p, cell)| Ok(Item::maybe(self.holds(Some(cell), cells)?, p))).collect()
    }

    pub fn holes(&mut self, grid: &SymGrid, cells: &Sym) -> Flow {
        let mut holed = grid.clone();
        for (p, cell) in grid.shape.bounds().points().zip(&mut holed.cells) {
            let is_hole = self.is_among(&cell.value, cells)?;
            cell.is_there = self.circuit.and(cell.is_there, !is_hole);
            if cell.is_there == Bit::FALSE {
                Rc::make_mut(&mut holed.shape).set(p, HOLE);
            }
        }
        Ok(holed.into_sym())
    }

    /// Those of `points`, which its shape has, that are on `grid`. A ray ends at the first that is not.
    pub fn points_on(&mut self, grid: &SymGrid, points: &Value, is_ray: bool) -> Sym {
        let mut goes_on = Bit::TRUE;
        let point = |p: Value| {
            let is_there = grid.cell(p.point()).map_or(Bit::FALSE, |cell| cell.is_there);
            goes_on = if is_ray { self.circuit.and(goes_on, is_there) } else { is_there };
            Item::maybe(goes_on, p)
        };
        Sym::list(points.items().map(point).collect())
    }

    pub fn fits(&mut self, grid: &SymGrid, shape: &SymGrid, at: Point, cells: &Sym) -> Flow<Bit> {
        self.every(shape.points(), |this, (offset, part)| {
            let lies_well = this.holds(grid.cell(at + offset), cells)?;
            Ok(this.circuit.or(!part.is_there, lies_well))
        })
    }
}
