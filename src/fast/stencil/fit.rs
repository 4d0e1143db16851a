//! Whether what code makes of a cell follows from the values in a *window* of other cells, wherever
//! the cell is. It does if `here` is used only to say which cells to read:
//!
//! | the code reads | its window is |
//! |---|---|
//! | `board[here + (dx, dy)]` | the same offsets from every cell, to be learnt by running it |
//! | `board[q] for q in sights[here]` | for each cell, the places that `sights[here]` lists |

use hashbrown::HashMap;

use crate::analysis::{Locals, is_steady, own_effects};
use crate::fast::one_cell::{only_cell, written_by};
use crate::ir::*;
use crate::source::with_room;

/// Calls are followed for so many expressions in all, which also ends a recursion.
const MOST_VISITS: usize = 1 << 12;

pub(super) enum Window<'p> {
    Offsets,
    /// Each expression, in its function, gives a point or a list of them. Its locals are all `here`.
    Listed(Vec<(FunctionId, &'p Expr)>),
}

/// How a value depends on `here`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tie {
    Free,
    Here,
    /// It is `here` plus something free, or a list of such points.
    Near,
    /// The `x` or the `y` of such a point.
    Axis(usize),
    /// It is a place of a listed window, or a list of them.
    Listed,
}

/// `None` if the rule has no window, or reads the board only by `around`.
pub(super) fn window_of(program: &Program, rule: FunctionId) -> Option<Window<'_>> {
    let ExprKind::Rule(arms) = &program[rule].body.kind else { return None };
    let mut reader = Reader {
        program,
        owner: rule,
        ties: HashMap::new(),
        lists: vec![],
        reads_near: false,
        reads_cells: false,
        visits: 0,
    };
    for arm @ Arm { pattern, .. } in arms {
        let result = written_by(arm, program).ok()?;
        only_cell(pattern).ok()?.0.iter().all(|it| is_steady(program, it)).then_some(())?;
        reader.ties.insert(pattern.here, Tie::Here);
        pattern.guard.iter().chain(result).try_for_each(|expr| reader.free(expr))?;
    }
    match (reader.reads_cells, reader.reads_near, reader.lists.is_empty()) {
        (true, _, true) => Some(Window::Offsets),
        (true, false, false) => Some(Window::Listed(reader.lists)),
        _ => None,
    }
}

struct Reader<'p> {
    program: &'p Program,
    /// The function in hand, and those of its locals that are not free.
    owner: FunctionId,
    ties: HashMap<LocalId, Tie>,
    lists: Vec<(FunctionId, &'p Expr)>,
    /// Whether any cell is read at an offset, and whether any is read other than by `around`.
    reads_near: bool,
    reads_cells: bool,
    visits: usize,
}

impl<'p> Reader<'p> {
    fn free(&mut self, expr: &'p Expr) -> Option<()> {
        (self.tie(expr)? == Tie::Free).then_some(())
    }

    fn tie(&mut self, expr: &'p Expr) -> Option<Tie> {
        self.visits += 1;
        let known = self.lists.len();
        let tie = (self.visits < MOST_VISITS).then(|| with_room(|| self.by_parts(expr)))?;
        if tie.is_some() || !self.lists_places(expr) {
            return tie;
        }
        self.lists.truncate(known);
        if !self.lists.iter().any(|(_, list)| list.id == expr.id) {
            self.lists.push((self.owner, expr));
        }
        Some(Tie::Listed)
    }

    /// True if `expr` gives places that follow from `here` alone.
    fn lists_places(&self, expr: &Expr) -> bool {
        let is_here = |local| self.ties.get(&local) == Some(&Tie::Here);
        (expr.ty.is_point() || matches!(&expr.ty, Type::List(item) if item.is_point()))
            && is_steady(self.program, expr)
            && Locals::of(self.program, [expr]).all().all(is_here)
    }

    fn by_parts(&mut self, expr: &'p Expr) -> Option<Tie> {
        use Tie::*;
        let effects = own_effects(self.program, expr);
        if effects.random || effects.supposes || effects.prints || effects.requires {
            return None;
        }
        Some(match &expr.kind {
            ExprKind::Local(local) => self.ties.get(local).copied().unwrap_or(Free),
            ExprKind::Index(board, at) | ExprKind::In(at, board) if board.is_board() => {
                let at = self.tie(at).filter(|at| matches!(at, Here | Near | Listed))?;
                self.reads_near |= at == Near;
                self.reads_cells = true;
                Free
            }
            ExprKind::Intrinsic(Intrinsic::Around, args) => {
                self.tie(&args[0]).filter(|at| matches!(at, Here | Near))?;
                self.reads_near = true;
                args[1..].iter().try_for_each(|arg| self.free(arg)).map(|()| Free)?
            }
            ExprKind::Call(callee, args) => self.call(*callee, args)?,
            ExprKind::Arithmetic(operator, a, b) if expr.ty.item().is_none() => {
                moved(*operator, self.tie(a)?, self.tie(b)?)?
            }
            ExprKind::Item(tuple, index) => match self.tie(tuple)? {
                Free => Free,
                Here | Near => Axis(*index),
                Axis(_) | Listed => return None,
            },
            ExprKind::Tuple(fields) => match self.all(fields)?[..] {
                [Axis(0), Axis(1)] => Near,
                ref ties => ties.iter().all(|&tie| tie == Free).then_some(Free)?,
            },
            ExprKind::List(points) => {
                alike(&self.all(points)?).filter(|&it| is_in_list(it, expr))?
            }
            ExprKind::Builtin(BuiltinId { special: Some(Special::Box), .. }, corners) => {
                alike(&self.all(corners)?).filter(|it| matches!(it, Free | Near))?
            }
            ExprKind::Builtin(
                BuiltinId { special: Some(Special::Len | Special::Count), .. },
                args,
            ) if let [items] = &args[..] => self.tie(items).map(|_| Free)?,
            ExprKind::Comprehension { clauses, item } => {
                for clause in clauses {
                    match clause {
                        Clause::For(binding, items) => self.bind(binding, items)?,
                        Clause::If(test) => self.free(test)?,
                    }
                }
                alike(&[self.tie(item)?]).filter(|&it| is_in_list(it, expr))?
            }
            ExprKind::Let(binding, value) => self.bind(binding, value).map(|()| Free)?,
            ExprKind::For { binding, items, body } => {
                self.bind(binding, items)?;
                self.tie(body).map(|_| Free)?
            }
            ExprKind::Block(statements) => {
                let last = self.all(statements)?.pop();
                last.filter(|_| expr.ty != Type::Unit).unwrap_or(Free)
            }
            ExprKind::Update(Place { root: Root::Local(local), path, .. }, operator, by)
                if path.is_empty() && by.ty.item().is_none() =>
            {
                let tie = self.ties.get(local).copied().unwrap_or(Free);
                (moved(*operator, tie, self.tie(by)?)? == tie).then_some(Free)?
            }
            _ => {
                let is_tied = |place: &&Place| !matches!(place.root, Root::Local(local) if !self.ties.contains_key(&local));
                let mut is_free = !effects.reads.board
                    && effects.reads.kinds().is_empty()
                    && effects.writes.is_empty()
                    && !expr.places().iter().any(is_tied);
                expr.children(&mut |part| is_free = is_free && self.free(part).is_some());
                is_free.then_some(Free)?
            }
        })
    }

    fn all(&mut self, exprs: &'p [Expr]) -> Option<Vec<Tie>> {
        exprs.iter().map(|expr| self.tie(expr)).collect()
    }

    /// Names a value, or each item of a list.
    fn bind(&mut self, binding: &Binding, value: &'p Expr) -> Option<()> {
        match (binding, self.tie(value)?) {
            (_, Tie::Free) | (Binding::Ignore, _) => {}
            (&Binding::Local(local), Tie::Here) if self.program[self.owner][local].mutable => {
                self.ties.insert(local, Tie::Near);
            }
            (&Binding::Local(local), tie) => _ = self.ties.insert(local, tie),
            (Binding::Tuple(axes), Tie::Here | Tie::Near) => {
                for (index, axis) in axes.iter().enumerate() {
                    self.ties.extend(axis.locals().into_iter().map(|it| (it, Tie::Axis(index))));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn call(&mut self, callee: FunctionId, args: &'p [Expr]) -> Option<Tie> {
        let (function, ties) = (&self.program[callee], self.all(args)?);
        if !function.effects.reads.kinds().is_empty() || !function.effects.writes.is_empty() {
            return None;
        } else if !function.effects.reads.board && ties.iter().all(|&tie| tie == Tie::Free) {
            return Some(Tie::Free);
        }
        let ties = (0..).map(LocalId).zip(ties).filter(|&(_, tie)| tie != Tie::Free).collect();
        let outer = (std::mem::replace(&mut self.ties, ties), self.owner);
        self.owner = callee;
        // What `return` gives is free, so it would not agree with any other result.
        let returns = function.body.search(|it| matches!(it.kind, ExprKind::Return(_))).is_some();
        let tie = self.tie(&function.body).filter(|&tie| tie == Tie::Free || !returns);
        (self.ties, self.owner) = outer;
        tie
    }
}

/// The tie of a sum or a difference.
fn moved(operator: Operator, a: Tie, b: Tie) -> Option<Tie> {
    match (operator, a, b) {
        (_, Tie::Free, Tie::Free) => Some(Tie::Free),
        (Operator::Add | Operator::Subtract, tie, Tie::Free) | (Operator::Add, Tie::Free, tie) => {
            alike(&[tie]).filter(|&tie| tie != Tie::Listed)
        }
        _ => None,
    }
}

/// The tie that all have, where `here` is just one of the points near it.
fn alike(ties: &[Tie]) -> Option<Tie> {
    let mut ties = ties.iter().map(|&tie| if tie == Tie::Here { Tie::Near } else { tie });
    let first = ties.next().unwrap_or(Tie::Free);
    ties.all(|tie| tie == first).then_some(first)
}

/// Whether a list of items with this tie has it too.
fn is_in_list(tie: Tie, list: &Expr) -> bool {
    tie == Tie::Free || list.ty.item().is_some_and(Type::is_point)
}
