//! `find`, `score` and `around`: a pattern is laid on every place, and each way in which it may fit
//! gets a bit.

use std::iter;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Walker;
use super::expressions::{Order, Sink};
use crate::ir::{Along, CellTest, CellType, Expr, LocalId, Pattern, PatternForm, ScoreArm, VOID};
use crate::logic::algebra::{Flow, Item, Stop, Sym};
use crate::logic::circuit::Bit;
use crate::world::{Directions, Point, Topology};

/// An element, with its values evaluated.
struct Test {
    values: Vec<Sym>,
    negated: bool,
    void: bool,
    run: Option<usize>,
}

struct Stencil {
    tests: Vec<Test>,
    /// The cells to a row. A pattern of one row has as many as it takes.
    width: usize,
}

#[derive(Clone)]
struct Match {
    fits: Bit,
    here: Point,
    way: Point,
    cells: SmallVec<[Point; 4]>,
    /// For each element so far, where its cells end.
    ends: SmallVec<[usize; 4]>,
}

impl<'p> Walker<'_, 'p> {
    pub(super) fn around(&mut self, args: &'p [Expr]) -> Flow {
        let [here, cells, dirs] = &self.eval_all(args)?[..] else { unreachable!("it takes three") };
        let board = self.board.clone();
        let dirs = self.directions(dirs, board.shape.ring())?;
        let beyond = (board.shape.cell_type() == CellType::Char).then(|| Item::sure(VOID));
        self.split(here, |this, here| {
            let cells_around =
                dirs.iter().map(|&d| board.cell(here.point() + d).or(beyond.as_ref()));
            let counted = cells_around.map(|cell| this.algebra.holds(cell, cells));
            counted.collect::<Flow<Vec<_>>>().map(Sym::count)
        })
    }

    pub(super) fn directions(&mut self, dirs: &Sym, usual: &'static [Point]) -> Flow<Directions> {
        let help = "write a comprehension over all the directions, with an `if`";
        let dirs =
            dirs.known().ok_or(Stop::beyond("takes directions that depend on open cells", help))?;
        self.algebra.given(Directions::given_or(dirs, usual))
    }

    pub(super) fn find(&mut self, pattern: &'p Pattern, fields: &[LocalId]) -> Flow {
        let mut found = vec![];
        self.each_match(pattern, &mut |this, fits| {
            let fires = pattern.guard.as_ref().map_or(Ok(Bit::TRUE), |guard| this.truth(guard))?;
            let fields = fields.iter().map(|field| this.frame.locals[field.0].clone());
            found.push(Item::maybe(
                this.algebra.circuit.and(fits, fires),
                Sym::tuple(fields.collect()),
            ));
            Ok(())
        })?;
        Ok(Sym::list(found))
    }

    pub(super) fn score(&mut self, arms: &'p [ScoreArm]) -> Flow {
        let (mut parts, mut scored) = (vec![], HashMap::new());
        for ScoreArm { pattern, value } in arms {
            let by_earlier_arms = scored.clone();
            self.each_match(pattern, &mut |this, fits| {
                let place =
                    [pattern.here, pattern.way].map(|it| this.frame.locals[it.0].known().cloned());
                let is_free = !by_earlier_arms.get(&place).copied().unwrap_or(Bit::FALSE);
                this.only_if(is_free, |this| {
                    let fires =
                        pattern.guard.as_ref().map_or(Ok(Bit::TRUE), |it| this.truth(it))?;
                    let counts = this.algebra.circuit.all([fits, is_free, fires]);
                    let is_scored = scored.entry(place.clone()).or_insert(Bit::FALSE);
                    *is_scored = this.algebra.circuit.or(*is_scored, counts);
                    this.only_if(fires, |this| {
                        this.eval(value).map(|it| parts.push(Item::maybe(counts, it)))
                    })
                })
            })?;
        }
        self.algebra.total(&parts)
    }

    /// Gives `sink` each match in order, with the pattern's names bound. It does not ask the guard.
    pub(super) fn each_match(&mut self, pattern: &'p Pattern, sink: Sink<Self>) -> Flow<()> {
        for found in self.matches(pattern)? {
            self.round(|this| {
                this.only_if(found.fits, |this| {
                    this.bind_names(pattern, &found);
                    sink(this, found.fits)
                })
            })?;
        }
        Ok(())
    }

    fn matches(&mut self, pattern: &'p Pattern) -> Flow<Vec<Match>> {
        let (stencil, board) = (self.stencil(pattern)?, self.board.shape.clone());
        let mut starts: Vec<(Point, Bit)> = match &pattern.at {
            Some(at) => self.eval(at).and_then(|at| self.points(&at))?,
            None => board.bounds().points().map(|p| (p, Bit::TRUE)).collect(),
        };
        starts.iter_mut().for_each(|start| start.0 = board.wrap(start.0));
        let ways = match &pattern.along {
            Along::Given(ways) => self.ways(ways)?,
            Along::East | Along::FromMatch(_) => vec![vec![(Point::EAST, Bit::TRUE)]],
        };
        if pattern.has_several_rows() && board.is_hex() {
            return self.algebra.fail();
        } else if let Along::FromMatch(ways) = &pattern.along {
            return self.matches_from(&starts, &stencil, pattern, ways);
        }
        let mut found = vec![];
        for (way, is_taken) in ways.into_iter().flatten() {
            starts.sort_by_key(|start| match_order(start.0, way));
            for &(here, is_start) in &starts {
                let is_first = self.starts_its_run(&stencil, here, way)?;
                let fits = self.algebra.circuit.all([is_taken, is_start, is_first]);
                self.complete(&stencil, Match::new(fits, here, way), &mut found)?;
            }
        }
        Ok(found)
    }

    /// `along` uses the first element, and then the order is not mirrored.
    fn matches_from(
        &mut self,
        starts: &[(Point, Bit)],
        stencil: &Stencil,
        pattern: &'p Pattern,
        ways: &'p Expr,
    ) -> Flow<Vec<Match>> {
        let mut by_way: Vec<Vec<Match>> = vec![];
        for &(here, is_start) in starts {
            let head = Match::new(is_start, here, Point::EAST);
            let Some(mut head) = self.longer(stencil, &stencil.tests[0], &head)? else { continue };
            head.ends.push(1);
            self.only_if(head.fits, |this| {
                this.bind_names(pattern, &head);
                for (listed, cases) in this.ways(ways)?.into_iter().enumerate() {
                    by_way.resize_with(by_way.len().max(listed + 1), Vec::new);
                    for (way, is_taken) in cases {
                        let fits = this.algebra.circuit.and(head.fits, is_taken);
                        this.complete(
                            stencil,
                            Match { fits, way, ..head.clone() },
                            &mut by_way[listed],
                        )?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(by_way.into_iter().flatten().collect())
    }

    fn points(&mut self, point: &Sym) -> Flow<Vec<(Point, Bit)>> {
        Ok(self.algebra.cases(point)?.into_iter().map(|(p, is_it)| (p.point(), is_it)).collect())
    }

    /// For each place in the list of directions, those that may stand there.
    fn ways(&mut self, ways: &'p Expr) -> Flow<Vec<Vec<(Point, Bit)>>> {
        let ways = self.eval(ways)?;
        if ways.is_tuple() {
            return Ok(vec![self.points(&ways)?]);
        }
        let listed = self.algebra.items(&ways)?;
        let listed = self.algebra.closed_up(&listed, listed.len())?;
        let cases = |way: &Item| {
            let cases = self.points(&way.value)?.into_iter();
            Ok(cases.map(|(d, is_it)| (d, self.algebra.circuit.and(way.is_there, is_it))).collect())
        };
        listed.iter().map(cases).collect()
    }

    fn stencil(&mut self, pattern: &'p Pattern) -> Flow<Stencil> {
        let (elements, width) = match &pattern.form {
            PatternForm::Elements { elements, width } => (elements, *width),
            PatternForm::Text(text) => {
                let letter = |item: Item| match item.is_there {
                    Bit::TRUE => Ok(Test {
                        values: vec![item.value],
                        negated: false,
                        void: false,
                        run: None,
                    }),
                    _ => Err(Stop::beyond(
                        "looks for a text of no fixed length",
                        "use a run, such as `'#'+`",
                    )),
                };
                let tests = self.walked(text, Order::Matters)?.map(letter).collect::<Flow<_>>()?;
                return Ok(Stencil { tests, width: usize::MAX });
            }
        };
        let mut tests = vec![];
        for element in elements {
            let CellTest::Values { values, negated, void } = &element.cell else {
                unreachable!("a program with `fill` has no pieces")
            };
            let values = self.eval_all(values)?;
            tests.push(Test { values, negated: *negated, void: *void, run: element.run });
        }
        Ok(Stencil { tests, width: if width < elements.len() { width } else { usize::MAX } })
    }

    fn passes(&mut self, test: &Test, at: Point) -> Flow<Bit> {
        let Some(cell) = self.board.cell(at) else { return Ok(Bit::constant(test.void)) };
        let is_unlisted =
            |it: &mut crate::logic::algebra::Algebra, cells| Ok(!it.is_among(&cell.value, cells)?);
        Ok(self.algebra.every(&test.values, is_unlisted)?.signed(test.negated))
    }

    /// `partial` with one more cell, unless that cannot pass `test`. No match uses a cell twice.
    fn longer(&mut self, stencil: &Stencil, test: &Test, partial: &Match) -> Flow<Option<Match>> {
        self.algebra.spend(2 + partial.cells.len())?;
        let Match { here, way, ref cells, .. } = *partial;
        let (row, column) = (cells.len() / stencil.width, cells.len() % stencil.width);
        let at = self.board.shape.wrap(here + way * column as i64 + way.turned(1) * row as i64);
        let passes = if cells.contains(&at) { Bit::FALSE } else { self.passes(test, at)? };
        let fits = self.algebra.circuit.and(partial.fits, passes);
        Ok((fits != Bit::FALSE).then(|| {
            let mut longer = Match { fits, ..partial.clone() };
            longer.cells.push(at);
            longer
        }))
    }

    /// Adds each way to finish `partial`. At most one fits a board; it gives whether any does.
    fn complete(
        &mut self,
        stencil: &Stencil,
        mut partial: Match,
        found: &mut Vec<Match>,
    ) -> Flow<Bit> {
        let (test, least) = loop {
            match stencil.tests.get(partial.ends.len()) {
                _ if partial.fits == Bit::FALSE => return Ok(Bit::FALSE),
                None if partial.cells.is_empty() => return Ok(Bit::FALSE),
                None => {
                    let fits = partial.fits;
                    found.push(partial);
                    return Ok(fits);
                }
                Some(test @ Test { run: Some(least), .. }) => break (test, *least),
                Some(test) => match self.longer(stencil, test, &partial)? {
                    Some(longer) => partial = longer.ended(),
                    None => return Ok(Bit::FALSE),
                },
            }
        };
        let mut lengths = vec![partial];
        while let Some(longer) = self.longer(stencil, test, &lengths[lengths.len() - 1])? {
            if lengths.len() > self.board.cells.len() {
                return Err(Stop::beyond(
                    "has a run that may have no end",
                    "leave `void` out of the run",
                ));
            }
            lengths.push(longer);
        }
        // The longest run that lets the rest match.
        let (is_last, mut longer_fits) =
            (lengths[0].ends.len() + 1 == stencil.tests.len(), Bit::FALSE);
        for run in lengths.into_iter().skip(least).rev() {
            let first = found.len();
            let fits = self.complete(stencil, run.ended(), found)?;
            for each in &mut found[first..] {
                each.fits = self.algebra.circuit.and(each.fits, !longer_fits);
            }
            let implies_longer = is_last && fits != Bit::FALSE;
            longer_fits =
                if implies_longer { fits } else { self.algebra.circuit.or(longer_fits, fits) };
        }
        Ok(longer_fits)
    }

    /// A pattern that begins with a run does not match where the cell before would extend it, unless
    /// the run fills a ring and this is the ring's first cell.
    fn starts_its_run(&mut self, stencil: &Stencil, here: Point, way: Point) -> Flow<Bit> {
        let Some(first) = stencil.tests.first().filter(|test| test.run.is_some()) else {
            return Ok(Bit::TRUE);
        };
        let (board, extends) = (self.board.shape.clone(), self.passes(first, here - way)?);
        if board.topology() != Topology::Torus && way != Point::ZERO {
            return Ok(!extends);
        }
        let ring = iter::successors(Some(board.wrap(here + way)), |&p| Some(board.wrap(p + way)));
        let mut fills_ring = Bit::TRUE;
        for p in ring.take_while(|&p| p != here) {
            self.algebra.spend(1)?;
            let is_later = Bit::constant(match_order(p, way) > match_order(here, way));
            let passes = self.passes(first, p)?;
            fills_ring = self.algebra.circuit.all([fills_ring, is_later, passes]);
        }
        Ok(self.algebra.circuit.or(!extends, fills_ring))
    }

    fn bind_names(&mut self, pattern: &Pattern, found: &Match) {
        let locals = &mut self.frame.locals;
        (locals[pattern.here.0], locals[pattern.way.0]) = (found.here.into(), found.way.into());
        let value = |&p: &Point| self.board.cell(p).map_or(VOID.into(), |cell| cell.value.clone());
        let mut start = 0;
        for (element, &end) in pattern.elements().iter().zip(&found.ends) {
            let cells = &found.cells[std::mem::replace(&mut start, end)..end];
            if let Some(name) = element.value {
                locals[name.0] = match element.run {
                    Some(_) => Sym::list(cells.iter().map(value).map(Item::sure).collect()),
                    None => value(&cells[0]),
                };
            }
        }
    }
}

impl Match {
    fn new(fits: Bit, here: Point, way: Point) -> Match {
        Match { fits, here, way, cells: SmallVec::new(), ends: SmallVec::new() }
    }

    /// The cells so far finish an element.
    fn ended(mut self) -> Match {
        self.ends.push(self.cells.len());
        self
    }
}

/// Right to left if `way.x < 0`, bottom to top if `way.y < 0`.
fn match_order(p: Point, way: Point) -> (i64, i64) {
    (if way.y < 0 { !p.y } else { p.y }, if way.x < 0 { !p.x } else { p.x })
}
