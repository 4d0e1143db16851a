//! `region`, `regions`, `distances` and `connected`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Algebra, Entries, Flow, Form, Item, Items, Stop, Sym, SymGrid};
use crate::logic::circuit::{self, Bit, Graph, Node, Term};
use crate::world::{Point, Value};

/// A grid as a graph, whose vertices are its cells in reading order.
#[derive(Clone)]
pub(super) struct Coloring {
    grid: Rc<SymGrid>,
    graph: u32,
    colors: Rc<[Term]>,
    /// By source, the circuit's index of each region that has been asked for.
    regions: Rc<[OnceCell<u32>]>,
}

#[derive(Clone)]
pub(super) struct Region {
    grid: Rc<SymGrid>,
    index: u32,
    source: usize,
    /// It matters only where no earlier cell is in it: it is one of `regions`.
    starts_at_source: bool,
}

/// A search from one cell.
pub(super) struct Spreading {
    region: Region,
    /// By vertex.
    distances: OnceCell<Vec<Sym>>,
}

impl Algebra {
    /// Each step may be taken either way.
    fn graph(
        &mut self,
        places: &[Point],
        dirs: &[Point],
        find: impl Fn(Point) -> Option<usize>,
    ) -> Flow<u32> {
        self.spend(places.len().saturating_mul(2 * dirs.len() + 4))?;
        let neighbours = |(own, &p): (usize, &Point)| {
            let next = dirs.iter().flat_map(|&d| [p + d, p - d]).filter_map(&find);
            let mut next: smallvec::SmallVec<[u32; 4]> =
                next.filter(|&it| it != own && find(p).is_some()).map(|it| it as u32).collect();
            next.sort_unstable();
            next.dedup();
            next.shrink_to_fit();
            next
        };
        self.circuit.graphs.push(places.iter().enumerate().map(neighbours).collect::<Graph>());
        Ok(self.circuit.graphs.len() as u32 - 1)
    }

    fn graph_of(&mut self, grid: &SymGrid, dirs: &[Point]) -> Flow<u32> {
        self.graph(&grid.shape.bounds().points().collect::<Vec<_>>(), dirs, |p| grid.index(p))
    }

    /// Its colours are its cells' values.
    fn coloring(&mut self, grid: &Rc<SymGrid>, dirs: &[Point]) -> Flow<Coloring> {
        let key = (Rc::as_ptr(grid), dirs.to_vec());
        if let Some(coloring) = self.maps.get(&key) {
            return Ok(coloring.clone());
        }
        let colors = |cell: &Item| {
            let values = self.term(&cell.value)?;
            let colors = values.iter().map(|&(it, bit)| (it, self.circuit.and(cell.is_there, bit)));
            Ok(colors.filter(|color| color.1 != Bit::FALSE).collect())
        };
        let colors = grid.cells.iter().map(colors).collect::<Flow<_>>()?;
        let coloring = self.colored(grid, dirs, colors)?;
        Ok(self.maps.entry(key).or_insert(coloring).clone())
    }

    fn colored(
        &mut self,
        grid: &Rc<SymGrid>,
        dirs: &[Point],
        colors: Rc<[Term]>,
    ) -> Flow<Coloring> {
        if !dirs.iter().all(|&d| dirs.contains(&-d)) {
            let help = "list each direction with its opposite";
            return Err(Stop::beyond("spreads in directions that do not lead back", help));
        }
        let regions = grid.cells.iter().map(|_| OnceCell::new()).collect();
        Ok(Coloring { grid: grid.clone(), graph: self.graph_of(grid, dirs)?, colors, regions })
    }

    fn region_from(&mut self, coloring: &Coloring, source: usize) -> Region {
        let index = *coloring.regions[source].get_or_init(|| {
            let (graph, colors) = (coloring.graph, coloring.colors.clone());
            self.circuit.regions.push(circuit::Region { graph, colors, source: source as u32 });
            self.circuit.regions.len() as u32 - 1
        });
        Region { grid: coloring.grid.clone(), index, source, starts_at_source: false }
    }

    /// The vertex of a point that a search starts from.
    fn source(&mut self, grid: &SymGrid, p: Point) -> Flow<usize> {
        let Some(source) = grid.index(p) else { return self.fail() };
        self.fail_if(!grid.cells[source].is_there).map(|()| source)
    }

    pub fn region(&mut self, grid: &Rc<SymGrid>, p: Point, dirs: &[Point]) -> Flow {
        let (source, coloring) = (self.source(grid, p)?, self.coloring(grid, dirs)?);
        Ok(Algebra::later(Form::Region(self.region_from(&coloring, source))))
    }

    pub fn regions(&mut self, grid: &Rc<SymGrid>, dirs: &[Point]) -> Flow {
        let (coloring, mut regions) = (self.coloring(grid, dirs)?, vec![]);
        for source in (0..grid.cells.len()).filter(|&it| grid.cells[it].is_there != Bit::FALSE) {
            let region = self.region_from(&coloring, source);
            let leads = self.circuit.add(Node::Leads { region: region.index });
            regions.push((region, self.circuit.and(grid.cells[source].is_there, leads)));
        }
        Ok(Algebra::later(Form::Regions(regions)))
    }

    /// The items of a list, in any order and perhaps several times each.
    pub fn with_repeats(&mut self, whole: &Sym) -> Flow<Items> {
        let Some(Form::Regions(all)) = whole.form() else { return self.unordered(whole) };
        let item = |(region, _): &(Region, Bit)| {
            let is_there = region.grid.cells[region.source].is_there;
            Item { is_there, value: Algebra::later(Form::Region(region.clone())) }
        };
        Ok(Rc::new(all.iter().map(item).collect()))
    }

    /// `whole[0]`, if that is the start of a region.
    pub fn start_of(whole: &Sym) -> Option<Sym> {
        let Some(Form::Region(region)) = whole.form() else { return None };
        Some(match region.starts_at_source {
            true => region.grid.point(region.source).into(),
            false => Algebra::later(Form::RegionStart(region.clone())),
        })
    }

    /// `grid[p]`, if `p` is the start of one of its regions: all of that has one value.
    pub fn value_at_start(grid: &Sym, p: &Sym) -> Option<Sym> {
        let (Sym::Grid(grid), Some(Form::RegionStart(region))) = (grid, p.form()) else {
            return None;
        };
        Rc::ptr_eq(grid, &region.grid).then(|| grid.cells[region.source].value.clone())
    }

    /// The vertices that may be in it, in order.
    fn reach(&self, region: &Region) -> Vec<usize> {
        let circuit::Region { graph, colors, source } =
            &self.circuit.regions[region.index as usize];
        let (graph, own) = (&self.circuit.graphs[*graph as usize], &colors[*source as usize]);
        let may_be_alike = |it: usize| colors[it].iter().any(|a| own.iter().any(|b| a.0 == b.0));
        let (mut is_reached, mut waiting) = (vec![false; graph.len()], vec![*source as usize]);
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[vertex], true) {
                let next = graph[vertex].iter().map(|&next| next as usize);
                waiting.extend(next.filter(|&it| !is_reached[it] && may_be_alike(it)));
            }
        }
        (0..graph.len()).filter(|&vertex| is_reached[vertex]).collect()
    }

    fn has_vertex(&mut self, region: &Region, vertex: usize) -> Bit {
        match region.source == vertex {
            true => Bit::TRUE,
            false => {
                self.circuit.add(Node::InRegion { region: region.index, vertex: vertex as u32 })
            }
        }
    }

    pub(super) fn in_region(&mut self, region: &Region, p: Point) -> Bit {
        let vertex = region.grid.shape.index_of(p);
        vertex.map_or(Bit::FALSE, |vertex| self.has_vertex(region, vertex))
    }

    pub(super) fn region_points(&mut self, region: &Region) -> Sym {
        let first = if region.starts_at_source { region.source } else { 0 };
        let vertices = self.reach(region).into_iter().filter(|&vertex| vertex >= first);
        let item = |it| Item::maybe(self.has_vertex(region, it), region.grid.point(it));
        Sym::list(vertices.map(item).collect())
    }

    pub(super) fn region_size_within(&mut self, region: &Region, least: i64, most: i64) -> Bit {
        let mut at_least = |size: i64| match size {
            ..=1 => Bit::TRUE,
            _ if size > region.grid.cells.len() as i64 => Bit::FALSE,
            _ => self.circuit.add(Node::RegionAtLeast { region: region.index, size: size as u32 }),
        };
        let (enough, too_many) = (at_least(least), at_least(most.saturating_add(1)));
        self.circuit.and(enough, !too_many)
    }

    /// Its keys are a region, in which the start and all that may be entered have one colour.
    pub fn distances(&mut self, grid: &Rc<SymGrid>, p: Point, cells: &Sym, dirs: &[Point]) -> Flow {
        let source = self.source(grid, p)?;
        let color = |(vertex, cell): (usize, &Item)| {
            let is_open = if vertex == source { Bit::TRUE } else { self.holds(Some(cell), cells)? };
            Ok([(0, is_open)].into_iter().filter(|color| color.1 != Bit::FALSE).collect())
        };
        let colors = grid.cells.iter().enumerate().map(color).collect::<Flow<_>>()?;
        let coloring = self.colored(grid, dirs, colors)?;
        let region = self.region_from(&coloring, source);
        let spreading = Rc::new(Spreading { region: region.clone(), distances: OnceCell::new() });
        let vertices = self.reach(&region);
        let entry = |vertex: usize| {
            let value = Algebra::later(Form::Distance(spreading.clone(), vertex));
            (grid.point(vertex).into(), Item { is_there: self.has_vertex(&region, vertex), value })
        };
        Ok(Sym::map(vertices.into_iter().map(entry).collect::<Entries>()))
    }

    pub(super) fn distance(&mut self, spreading: &Spreading, vertex: usize) -> Flow {
        if spreading.distances.get().is_none() {
            let all = self.spread(&spreading.region)?;
            spreading.distances.get_or_init(|| all);
        }
        Ok(spreading.distances.get().map_or(Sym::NOTHING, |all| all[vertex].clone()))
    }

    /// Ring by ring. What is not reached is at 0.
    fn spread(&mut self, region: &Region) -> Flow<Vec<Sym>> {
        let circuit::Region { graph, colors, source } =
            &self.circuit.regions[region.index as usize];
        let (graph, colors) = (self.circuit.graphs[*graph as usize].clone(), colors.clone());
        let mut is_reached = vec![Bit::FALSE; graph.len()];
        is_reached[*source as usize] = Bit::TRUE;
        let mut cases: Vec<Vec<(Value, Bit)>> = vec![vec![]; graph.len()];
        let vertices = self.reach(region);
        for steps in 1..vertices.len() {
            self.spend(8 * vertices.len())?;
            let before = is_reached.clone();
            for &vertex in vertices.iter().filter(|&&vertex| before[vertex] != Bit::TRUE) {
                let is_near = self.circuit.any(graph[vertex].iter().map(|&it| before[it as usize]));
                is_reached[vertex] = self.circuit.and(colors[vertex][0].1, is_near);
                let is_new = self.circuit.and(is_reached[vertex], !before[vertex]);
                cases[vertex].push((steps.into(), is_new));
            }
        }
        let distance = |mut cases: Vec<(Value, Bit)>| {
            cases.push((Value::NOTHING, !self.circuit.any(cases.iter().map(|case| case.1))));
            self.one_of(cases)
        };
        cases.into_iter().map(distance).collect()
    }

    pub fn connected(&mut self, points: &[Item], dirs: &[Point]) -> Flow<Bit> {
        let members = self.entries_of(points)?;
        let places: Vec<Point> = members.keys().map(Value::point).collect();
        let graph = self.graph(&places, dirs, |p| places.binary_search(&p).ok())?;
        let members = members.values().map(|member| member.is_there).collect();
        Ok(self.circuit.add(Node::Connected { graph, members }))
    }

    pub fn connected_cells(&mut self, grid: &SymGrid, cells: &Sym) -> Flow<Bit> {
        let graph = self.graph_of(grid, grid.shape.sides())?;
        let members = grid.cells.iter().map(|cell| self.holds(Some(cell), cells));
        let members = members.collect::<Flow<_>>()?;
        Ok(self.circuit.add(Node::Connected { graph, members }))
    }
}

/// The list that `regions` gives.
pub(super) fn each_once(all: &[(Region, Bit)]) -> Sym {
    let item = |(region, leads): &(Region, Bit)| {
        let region = Region { starts_at_source: true, ..region.clone() };
        Item { is_there: *leads, value: Algebra::later(Form::Region(region)) }
    };
    Sym::list(all.iter().map(item).collect())
}
