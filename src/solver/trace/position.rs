//! The position as a trace sees it: a *draft* of its own writes, laid over the packed state.
//! Reading what is not in the draft asks the state a question.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{FAILS, Held, Locus, Stop, Traced, Tracer};
use crate::ir::{Attribute, Expr, ExprKind, GlobalId, GlobalRole, KindId};
use crate::pattern::CellTest;
use crate::solver::keys::{Roamer, Variable, attribute_of};
use crate::solver::questions::Question;
use crate::world::{Grid, HOLE, PieceState, Point, Value};

/// The new value of each location that differs from the state.
pub(super) type Draft = BTreeMap<Location, Value>;

/// Something that a trace can write. A piece is named by its index in [`Tracer::met`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Location {
    Cell(Point),
    Var(GlobalId),
    Attribute(usize, Attribute),
    IsPresent(usize),
    /// What the move has paid so far: no part of the position, but taken back with it.
    Paid,
    /// How often it has also paid the value of the cell at this stride from the roamer.
    Toll(i32),
}

impl Location {
    pub fn is_payment(self) -> bool {
        matches!(self, Location::Paid | Location::Toll(_))
    }
}

/// A piece that the trace has come across.
#[derive(PartialEq)]
pub(super) struct Met {
    pub kind: KindId,
    pub origin: Origin,
    /// What it held when it was met. For a listed piece, a variable in the state overrules this.
    pub first: PieceState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Its kind is no crowd, so it is always in this slot of the starting position.
    Listed(u32),
    /// It is of a crowd, and was found in the state.
    Found,
    Spawned,
}

impl Tracer<'_> {
    /// The board at the start: right in its shape, and in the cells that are never written.
    pub(super) fn first_board(&self) -> &Rc<Grid> {
        &self.grounds.layout.start.board
    }

    /// Whether the board is, and was, that of the start in every state.
    pub(super) fn is_board_fixed(&self) -> bool {
        self.grounds.layout.cells.len() == 0
    }

    pub(super) fn read(&mut self, location: Location) -> Traced<Value> {
        self.draft.get(&location).cloned().map_or_else(|| self.original(location), Ok)
    }

    pub(super) fn write(&mut self, location: Location, value: Value) -> Traced<()> {
        match self.original(location)? == value {
            true => self.draft.remove(&location),
            false => self.draft.insert(location, value),
        };
        Ok(())
    }

    fn original(&mut self, location: Location) -> Traced<Value> {
        let layout = &self.grounds.layout;
        Ok(match location {
            Location::Cell(p) => match layout.cells.field_at(p) {
                Some(field) => {
                    let code = self.ask(Question::Code(field))?;
                    self.grounds.layout.cell_values.values[code].into()
                }
                None => layout.start.board.get(p).into(),
            },
            _ if self.is_offset(location) => Point::ZERO.into(),
            Location::Var(var) => match self.look_up(Variable::Var(var))? {
                Some(value) => value,
                None => self.grounds.layout.start.globals[var.0].clone(),
            },

            Location::Attribute(piece, attribute) => {
                let stored = self.look_up(Variable::Of(self.met[piece].kind, attribute))?;
                stored.unwrap_or_else(|| attribute_of(&self.met[piece].first, attribute))
            }
            Location::IsPresent(piece) => (self.met[piece].origin != Origin::Spawned).into(),
            Location::Paid | Location::Toll(_) => 0_i64.into(),
        })
    }

    /// A variable's value, if the state holds it.
    fn look_up(&mut self, variable: Variable) -> Traced<Option<Value>> {
        if let Some(&Roamer { place, field, .. }) = self.roamer()
            && variable == place
        {
            let code = self.ask(Question::Code(field))?;
            return Ok(self.roamer().map(|roamer| roamer.decode(code).into()));
        }
        let field = self.grounds.layout.dictionary(variable).map(|each| each.field);
        let Some(field) = field else { return Ok(None) };
        let code = self.ask(Question::Code(field))?;
        Ok(self.grounds.layout.dictionary(variable).map(|each| each.codes.values[code].clone()))
    }

    pub(super) fn roamer(&self) -> Option<&Roamer> {
        self.grounds.layout.roamer.as_ref()
    }

    /// Whether a location holds an offset: it is the roamer's place, and that is not asked for.
    pub(super) fn is_offset(&self, location: Location) -> bool {
        let variable = match location {
            Location::Var(var) => Variable::Var(var),
            Location::Attribute(piece, attribute) => Variable::Of(self.met[piece].kind, attribute),
            _ => return false,
        };
        self.is_roaming && self.roamer().is_some_and(|roamer| roamer.place == variable)
    }

    pub(super) fn held_at(&mut self, location: Location) -> Traced<Held> {
        Ok(Held { value: self.read(location)?, is_offset: self.is_offset(location) })
    }

    pub(super) fn wrapped(&self, locus: Locus) -> Locus {
        Locus { p: self.first_board().wrap(locus.p), ..locus }
    }

    /// A cell's value, or [`HOLE`].
    pub(super) fn cell(&mut self, locus: Locus) -> Traced<i64> {
        if !locus.is_offset {
            return Ok(self.read(Location::Cell(self.wrapped(locus).p))?.int());
        }
        self.terrain(Question::Terrain(self.stride(locus.p)?))
    }

    pub(super) fn stride(&self, offset: Point) -> Traced<i32> {
        self.roamer().ok_or(Stop::Particular)?.stride(offset)?.ok_or(Stop::Particular)
    }

    fn terrain(&mut self, question: Question) -> Traced<i64> {
        let terrain = self.ask(question)?;
        self.roamer().and_then(|roamer| roamer.value_of(terrain)).ok_or(Stop::Particular)
    }

    /// An offset must also be to a cell whose exact place does not matter.
    pub(super) fn is_on_board(&mut self, locus: Locus) -> Traced<bool> {
        if !locus.is_offset {
            return Ok(self.first_board().contains(locus.p));
        }
        let stride = self.stride(locus.p)?;
        // Among few values, the terrain is likely to be asked for anyway.
        let asks_less = self.roamer().is_some_and(Roamer::is_varied)
            && !self.inquiry.known.contains_key(&Question::Terrain(stride));
        let question = if asks_less { Question::Footing } else { Question::Terrain };
        Ok(self.terrain(question(stride))? != HOLE)
    }

    /// True for `board`, and for a constant that holds the same grid while no move writes it.
    pub(super) fn names_board(&self, expr: &Expr) -> bool {
        let ExprKind::Global(id) = expr.kind else { return expr.is_board() };
        let held = &self.grounds.layout.start.globals[id.0];
        self.is_board_fixed()
            && self.program[id].role != GlobalRole::Var
            && matches!(held, Value::Grid(grid) if Rc::ptr_eq(grid, self.first_board()))
    }

    /// Whether a cell holds one of `cells`, asking no more than that.
    pub(super) fn cell_is(&mut self, locus: Locus, cells: &CellTest) -> Traced<bool> {
        if locus.is_offset
            && let Some(terrains) =
                self.roamer().and_then(|roamer| roamer.passing(|cell| cells.passes(cell)))
        {
            let stride = self.stride(locus.p)?;
            if !self.inquiry.known.contains_key(&Question::Terrain(stride)) {
                return match self.ask(Question::TerrainAmong { stride, terrains })? {
                    0 => Err(Stop::Particular),
                    answer => Ok(answer == 2),
                };
            }
        }
        let (layout, p) = (&self.grounds.layout, self.wrapped(locus).p);
        let is_in_state = !locus.is_offset && !self.draft.contains_key(&Location::Cell(p));
        if let Some(field) = layout.cells.field_at(p).filter(|_| is_in_state) {
            let values = &layout.cell_values.values;
            let wanted: Vec<_> =
                (0..values.len()).filter(|&code| cells.passes(values[code])).collect();
            match wanted[..] {
                [] => return Ok(false),
                _ if wanted.len() == values.len() => return Ok(true),
                _ if values.len() == 2 => {}
                [code] => return Ok(self.ask(Question::Is { field, code: code as u32 })? == 1),
                _ if values.len() <= 64 => {
                    let codes = wanted.iter().fold(0, |codes, code| codes | 1 << code);
                    return Ok(self.ask(Question::Among { field, codes })? == 1);
                }
                _ => {}
            }
        }
        Ok(cells.passes(self.cell(locus)?))
    }

    pub(super) fn write_cell(&mut self, locus: Locus, cell: i64) -> Traced<()> {
        let p = Held::from(self.wrapped(locus)).exact()?.point();
        let old = self.first_board().read_to_write(p)?;
        Grid::check_cell(self.first_board().cell_type(), cell)?;
        if cell != old {
            self.grounds.layout.encode_cell(p, cell)?;
        }
        self.write(Location::Cell(p), cell.into())
    }

    pub(super) fn check_edges(&self) -> Traced<()> {
        self.first_board().background().map_or(Ok(()), |_| Err(Stop::Beyond("searches a plane")))
    }

    /// The indices in a region at which a finder finds something.
    pub(super) fn find_all(&mut self, finder: u32) -> Traced<Vec<usize>> {
        let (mut found, mut from) = (vec![], 0);
        while from < self.grounds.finders[finder as usize].len {
            self.spend(1)?;
            match self.ask(Question::Next { finder, from: from as u32 })? {
                0 => break,
                next if next > from => from = next,
                _ => return Err(Stop::Beyond("looks all over the board")),
            }
            found.push(from - 1);
        }
        Ok(found)
    }

    /// The points that hold one of `cells`, in reading order.
    pub(super) fn points_holding(&mut self, cells: &CellTest) -> Traced<Vec<Point>> {
        self.check_edges()?;
        let sought = self.grounds.seek(cells);
        self.spend(sought.fixed.len())?;
        let mut points = sought.fixed.clone();
        for index in self.find_all(sought.finder)? {
            let region = &self.grounds.layout.cells;
            if let Some(code) = self.grounds.finders[sought.finder as usize].sole {
                self.inquiry.known.insert(Question::Code(region.field(index)), code);
            }
            points.push(region.places.values[index]);
        }
        points.retain(|&p| !self.draft.contains_key(&Location::Cell(p)));
        points.extend(self.draft.iter().filter_map(|(location, cell)| match location {
            Location::Cell(p) if cells.passes(cell.int()) => Some(*p),
            _ => None,
        }));
        points.sort_unstable_by_key(|p| p.reading_order());
        Ok(points)
    }

    pub(super) fn meet(&mut self, met: Met) -> usize {
        let known =
            self.met.iter().position(|other| met.origin != Origin::Spawned && *other == met);
        known.unwrap_or_else(|| {
            self.met.push(met);
            self.met.len() - 1
        })
    }

    /// Meets the piece of a crowd that the state has at a point, if it has one.
    fn meet_at(&mut self, kind: KindId, p: Point) -> Traced<()> {
        let field = self.grounds.layout.crowd(kind).and_then(|crowd| crowd.region.field_at(p));
        let Some(field) = field else { return Ok(()) };
        let code = self.ask(Question::Code(field))?;
        if let Some(first) = self.grounds.layout.crowd(kind).and_then(|it| it.decode(p, code)) {
            self.meet(Met { kind, origin: Origin::Found, first });
        }
        Ok(())
    }

    /// Meets the pieces of a kind that is no crowd: all, or those that can be at a point.
    fn meet_listed(&mut self, kind: KindId, at: Option<Point>) -> Traced<()> {
        let count = self.grounds.layout.start.pieces[kind.0].len();
        self.spend(count)?;
        let pieces = &self.grounds.layout.start.pieces[kind.0];
        let slots =
            pieces.slots().filter(|&slot| count == 1 || at.is_none_or(|p| pieces.pos(slot) == p));
        let met = |slot| Met { kind, origin: Origin::Listed(slot), first: pieces.state(slot) };
        for met in slots.map(met).collect::<Vec<_>>() {
            self.spend(self.met.len())?;
            self.meet(met);
        }
        Ok(())
    }

    fn present(&mut self, kind: KindId) -> Traced<Vec<usize>> {
        let mut pieces = vec![];
        for piece in 0..self.met.len() {
            if self.met[piece].kind == kind && self.read(Location::IsPresent(piece))?.bool() {
                pieces.push(piece);
            }
        }
        Ok(pieces)
    }

    /// The language's `every kind`.
    pub(super) fn every(&mut self, kind: KindId) -> Traced<Vec<usize>> {
        match self.grounds.layout.crowds.iter().position(|crowd| crowd.kind == kind) {
            None => self.meet_listed(kind, None)?,
            Some(crowd) => {
                for index in self.find_all(crowd as u32)? {
                    let region = &self.grounds.layout.crowds[crowd].region;
                    if let Some(code) = self.grounds.finders[crowd].sole {
                        self.inquiry.known.insert(Question::Code(region.field(index)), code);
                    }
                    self.meet_at(kind, region.places.values[index])?;
                }
            }
        }
        let pieces = self.present(kind)?;
        Ok(self.in_order(pieces))
    }

    /// The language's `every kind at p`.
    pub(super) fn every_at(&mut self, kind: KindId, locus: Locus) -> Traced<Vec<usize>> {
        let locus = self.wrapped(locus);
        if locus.is_offset && self.roamer().is_some_and(|roamer| !roamer.is_piece(kind)) {
            // The terrain is particular wherever another piece stands.
            return self.is_on_board(locus).map(|_| vec![]);
        }
        match self.grounds.layout.crowd(kind) {
            Some(_) => self.meet_at(kind, locus.p)?,
            None => self.meet_listed(kind, Some(locus.p))?,
        }
        let mut there = vec![];
        for piece in self.present(kind)? {
            if self.stands_at(piece, locus)? {
                there.push(piece);
            }
        }
        Ok(self.in_order(there))
    }

    /// Sorts pieces in the language's order. Where a kind has several, that needs no question.
    fn in_order(&self, mut pieces: Vec<usize>) -> Vec<usize> {
        pieces.sort_by_key(|&piece| {
            let PieceState { pos, dir, fields } = self.drafted(piece, &self.draft);
            (pos.reading_order(), dir, fields, self.met[piece].origin == Origin::Spawned)
        });
        pieces
    }

    /// What a piece of a crowd holds in a draft.
    pub(super) fn drafted(&self, piece: usize, draft: &Draft) -> PieceState {
        let mut state = self.met[piece].first.clone();
        for (location, value) in draft {
            match *location {
                Location::Attribute(other, _) if other != piece => {}
                Location::Attribute(_, Attribute::Pos) => state.pos = value.point(),
                Location::Attribute(_, Attribute::Dir) => state.dir = value.point(),
                Location::Attribute(_, Attribute::Field(at)) => state.fields[at] = value.clone(),
                _ => {}
            }
        }
        state
    }

    /// Whether a piece is at a point. It asks only that, and not where the piece is.
    pub(super) fn stands_at(&mut self, piece: usize, locus: Locus) -> Traced<bool> {
        let variable = Variable::Of(self.met[piece].kind, Attribute::Pos);
        if let Some(dictionary) = self.grounds.layout.dictionary(variable)
            && !self.inquiry.known.contains_key(&Question::Code(dictionary.field))
        {
            let (field, code) = (dictionary.field, dictionary.encode(locus.p.into())? as u32);
            return Ok(self.ask(Question::Is { field, code })? == 1);
        }
        let pos = self.attribute(piece, Attribute::Pos)?.locus();
        self.are_one(pos, locus)
    }

    /// Whether two points are equal.
    pub(super) fn are_one(&mut self, a: Locus, b: Locus) -> Traced<bool> {
        let is_mixed = a.is_offset != b.is_offset;
        let Some(roamer) = self.roamer().filter(|_| is_mixed) else { return Ok(a == b) };
        let (offset, exact) = if a.is_offset { (a.p, b.p) } else { (b.p, a.p) };
        let Ok(code) = roamer.encode(exact - offset) else { return Ok(false) };
        Ok(self.ask(Question::Is { field: roamer.field, code: code as u32 })? == 1)
    }

    pub(super) fn check_present(&mut self, piece: usize) -> Traced<()> {
        if self.read(Location::IsPresent(piece))?.bool() { Ok(()) } else { Err(FAILS) }
    }

    pub(super) fn attribute(&mut self, piece: usize, attribute: Attribute) -> Traced<Held> {
        self.check_present(piece)?;
        self.held_at(Location::Attribute(piece, attribute))
    }

    pub(super) fn set_attribute(
        &mut self,
        piece: usize,
        attribute: Attribute,
        held: Held,
    ) -> Traced<()> {
        self.check_present(piece)?;
        // While the tracer is roaming, only the roamer may move, and only by offsets.
        let is_pos = attribute == Attribute::Pos;
        let is_step = is_pos && self.is_roaming;
        if held.is_offset != is_step
            || is_step && !self.is_offset(Location::Attribute(piece, attribute))
        {
            return Err(Stop::Particular);
        }
        let value = if is_pos { self.wrapped(held.locus()).p.into() } else { held.value };
        self.write(Location::Attribute(piece, attribute), value)
    }
}
