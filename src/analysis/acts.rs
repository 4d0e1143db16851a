//! The one place that says what each form of expression does.

use crate::ir::*;

/// One thing that evaluating an expression may do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Act<'e> {
    Read(Part),
    Write(Part),
    /// Reads an input, a `param` or a `let`.
    Constant(GlobalId),
    Declare(LocalId),
    ReadLocal(LocalId),
    WriteLocal(LocalId),
    Call(FunctionId),
    /// Calls the function, and then puts the position back.
    Try(FunctionId),
    /// Puts the position back after its parts, or after what it tries.
    Suppose,
    Print,
    /// Draws a random number.
    Draw,
    Require,
    Pay,
    UseKeys,
    /// `break`, `continue` or `return`.
    Jump,
    Fail(Hazard<'e>),
}

/// A part of the position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Board,
    Var(GlobalId),
    /// Which pieces of the kind there are.
    Roster(KindId),
    Attribute(KindId, Attribute),
}

/// A way to end in an error, or not to end. Limits on size do not count.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hazard<'e> {
    Overflow,
    /// The piece that the expression gives may have been removed.
    Gone(&'e Expr),
    /// The collection may lack the key.
    Missing(&'e Expr, &'e Expr),
    Other,
}

/// Visits the acts of `expr` and of all its parts.
pub(crate) fn acts<'e>(program: &Program, expr: &'e Expr, mut visit: impl FnMut(Act<'e>)) {
    expr.traverse(&mut |part| own_acts(program, part, &mut visit));
}

pub(crate) fn any_act(program: &Program, expr: &Expr, test: impl Fn(Act) -> bool) -> bool {
    let mut is_found = false;
    acts(program, expr, |act| is_found |= test(act));
    is_found
}

/// Visits what `expr` does itself, apart from evaluating its parts.
pub(crate) fn own_acts<'e>(program: &Program, expr: &'e Expr, visit: impl FnMut(Act<'e>)) {
    Classifier { program, visit }.expr(expr);
}

struct Classifier<'p, V> {
    program: &'p Program,
    visit: V,
}

const MAY_FAIL: Act = Act::Fail(Hazard::Other);
const MAY_OVERFLOW: Act = Act::Fail(Hazard::Overflow);

impl<'e, V: FnMut(Act<'e>)> Classifier<'_, V> {
    fn does(&mut self, acts: impl IntoIterator<Item = Act<'e>>) {
        acts.into_iter().for_each(&mut self.visit);
    }

    fn expr(&mut self, expr: &'e Expr) {
        use ExprKind::*;
        let program = self.program;
        match &expr.kind {
            Scalar(_) | Text(_) | Tuple(_) | List(_) | Map(_) | Range { .. } | Item(..) => {}
            Not(_) | Compare(..) | In(..) | And(..) | Or(..) | Block(_) | If { .. } => {}
            Format(parts) => self.shows(parts),
            Local(local) => self.does([Act::ReadLocal(*local)]),
            Global(id) if program[*id].role == GlobalRole::Var => {
                self.does([Act::Read(Part::Var(*id))]);
            }
            Global(id) => self.does([Act::Constant(*id)]),
            Board => self.does([Act::Read(Part::Board)]),
            OnlyPiece(kind) => self.does([Act::Read(Part::Roster(*kind)), MAY_FAIL]),
            Every { kind, .. } => self.looks_for(*kind),
            Attribute(piece, attribute) => self.attribute(piece, *attribute, &[Act::Read]),
            Index(grid, _) if grid.ty == Type::Grid(CellType::Char) => self.looks_at(grid),
            Match { cases, .. } => {
                let locals = cases.iter().flat_map(|(case, _)| case.locals());
                self.does(locals.map(Act::Declare).chain([MAY_FAIL]));
            }
            Index(items, key) => self.does([Act::Fail(Hazard::Missing(items, key))]),
            Slice(..) | While { .. } | Rounds(_) | Fail { .. } => {
                self.does([MAY_FAIL]);
            }
            Negate(_) => self.does([MAY_OVERFLOW]),
            Arithmetic(operator, _, by) => self.arithmetic(*operator, by),
            Let(binding, _) | For { binding, .. } => self.declares(binding),
            Comprehension { clauses, .. } => {
                for clause in clauses {
                    if let Clause::For(binding, _) = clause {
                        self.declares(binding);
                    }
                }
            }
            Assign(target, _) => {
                target.places().into_iter().for_each(|it| self.changes(it, !it.path.is_empty()));
            }
            Update(place, ..) | Mutate(place, ..) => self.changes(place, true),
            Suppose(_) => self.does([Act::Suppose]),
            Break | Continue | Return(_) => self.does([Act::Jump]),
            Require(_) => self.does([Act::Require]),
            Spawn { kind, .. } => {
                self.does([Act::Write(Part::Roster(*kind))]);
                self.does(program[*kind].fields.iter().map(|field| Act::Call(field.value)));
            }
            Call(function, _) => self.does([Act::Call(*function)]),
            Builtin(id, args) if matches!(id.special, Some(Special::Width | Special::Height)) => {
                self.looks_at(&args[0])
            }
            Builtin(id, _) => self.builtin(id.special),
            Intrinsic(intrinsic, args) => self.intrinsic(*intrinsic, args),
            Rule(arms) => arms.iter().for_each(|arm| self.arm(arm)),
            Score(arms) => arms.iter().for_each(|arm| self.pattern(&arm.pattern)),
            Find { pattern, .. } => self.pattern(pattern),
        }
    }

    fn declares(&mut self, binding: &Binding) {
        self.does(binding.locals().into_iter().map(Act::Declare));
        self.does(binding.may_misfit().then_some(MAY_FAIL));
    }

    fn looks_at(&mut self, grid: &Expr) {
        self.does((self.program.has_faulty_grids && !grid.is_board()).then_some(MAY_FAIL));
    }

    fn looks_for(&mut self, kind: KindId) {
        self.does([Part::Roster(kind), Part::Attribute(kind, Attribute::Pos)].map(Act::Read));
    }

    fn looks_for_all(&mut self) {
        (0..self.program.kinds.len()).for_each(|kind| self.looks_for(KindId(kind)));
    }

    /// A piece prints as its place and direction.
    fn shows(&mut self, values: &[Expr]) {
        for kind in values.iter().flat_map(|value| value.ty.kinds()) {
            let shown = [Attribute::Pos, Attribute::Dir];
            self.does(shown.map(|attribute| Act::Read(Part::Attribute(kind, attribute))));
        }
    }

    fn attribute(&mut self, piece: &'e Expr, attribute: Attribute, how: &[fn(Part) -> Act<'e>]) {
        let Some(kind) = piece.piece_kind() else { return };
        self.does(how.iter().map(|act| act(Part::Attribute(kind, attribute))));
        self.does([Act::Fail(Hazard::Gone(piece))]);
    }

    fn changes(&mut self, place: &'e Place, is_read: bool) {
        let how = &[Act::Write, Act::Read][..=usize::from(is_read)];
        match &place.root {
            Root::Local(local) => self.does([Act::WriteLocal(*local)]),
            Root::Var(var) => self.does(how.iter().map(|act| act(Part::Var(*var)))),
            Root::Board => self.does(how.iter().map(|act| act(Part::Board))),
            Root::Piece(piece, attribute) => self.attribute(piece, *attribute, how),
        }
        self.does(is_read.then_some(MAY_FAIL));
    }

    fn arithmetic(&mut self, operator: Operator, by: &Expr) {
        match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => self.does([MAY_OVERFLOW]),
            Operator::Divide | Operator::Remainder if matches!(by.kind, ExprKind::Scalar(1..)) => {}
            Operator::Divide | Operator::Remainder => self.does([MAY_FAIL]),
        }
    }

    fn builtin(&mut self, special: Option<Special>) {
        use Special::*;
        match special {
            Some(Any | All | Min | Max | Sign | IntOfBool | Get) => {}
            Some(BitAnd | BitOr | BitXor) => {}
            Some(Len | Count | Sum | Abs | Manhattan | Turned) => self.does([MAY_OVERFLOW]),
            _ => self.does([MAY_FAIL]),
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        self.does(pattern.locals().map(Act::Declare).chain([MAY_FAIL]));
        // Even a pattern of pieces alone depends on whether the board wraps.
        self.does(self.program.board.map(|_| Act::Read(Part::Board)));
        for element in pattern.elements() {
            element.absent.iter().for_each(|&kind| self.looks_for(kind));
            match element.occupant {
                Occupant::Any => {}
                Occupant::None => self.looks_for_all(),
                Occupant::Piece(kind) => self.looks_for(kind),
            }
        }
    }

    fn arm(&mut self, arm: &'e Arm) {
        self.pattern(&arm.pattern);
        for item in arm.items() {
            let moved = |kind: Option<KindId>| {
                kind.map_or(Part::Board, |it| Part::Attribute(it, Attribute::Pos))
            };
            let part = match item {
                Item::Keep | Item::Fill(_, None) => continue,
                Item::Write(_) | Item::Text(_) | Item::Fill(..) => Part::Board,
                Item::Move(piece) => moved(piece.piece_kind()),
                Item::Run(element) => moved(arm.pattern.elements()[*element].kind()),
                Item::Spawn(kind, _) => Part::Roster(*kind),
            };
            self.does([Act::Write(part)]);
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, args: &'e [Expr]) {
        let program = self.program;
        let moves = || program.moves.iter().map(|each| each.function);
        let endings = || program.win.into_iter().chain(program.lose);
        let blanks =
            || program.fills.iter().flat_map(|&it| [Act::Constant(it), Act::Read(Part::Board)]);
        match intrinsic {
            Intrinsic::Print => {
                self.does([Act::Print]);
                self.shows(args);
            }
            Intrinsic::Random => self.does([Act::Draw, MAY_FAIL]),
            Intrinsic::Play => {
                self.does(moves().chain(endings()).map(Act::Call).chain([Act::UseKeys, MAY_FAIL]));
            }
            Intrinsic::Solve => {
                let costs = program.moves.iter().filter_map(|each| each.cost);
                let tried = moves().chain(endings()).chain(costs).chain(program.estimate);
                self.does(tried.map(Act::Try).chain([Act::Suppose, Act::UseKeys]));
            }
            Intrinsic::Reachable | Intrinsic::OnCheapest | Intrinsic::Ways => {
                let costs = program.moves.iter().filter_map(|each| each.cost);
                let tried = moves().chain(endings()).chain(costs).chain(program.estimate);
                self.does(tried.map(Act::Try).chain([Act::Suppose, MAY_FAIL]));
            }
            Intrinsic::Pay => self.does([Act::Pay, Act::Require, MAY_FAIL]),
            Intrinsic::Load => {
                let rosters = (0..program.kinds.len()).map(|kind| Part::Roster(KindId(kind)));
                self.does(rosters.chain([Part::Board]).map(Act::Write).chain([MAY_FAIL]));
                let fields = program.legend.iter().flat_map(|entry| &program[entry.kind].fields);
                self.does(fields.map(|field| Act::Call(field.value)));
            }
            Intrinsic::Stuck => self.does(moves().map(Act::Try).chain([Act::Suppose])),
            Intrinsic::Won => self.does(endings().map(Act::Call).chain(blanks())),
            Intrinsic::Put => self.does(blanks()),
            Intrinsic::Solutions => {
                self.does(endings().map(Act::Try).chain(blanks()).chain([Act::Suppose, MAY_FAIL]));
            }
            Intrinsic::Guess => {
                self.intrinsic(Intrinsic::Solutions, args);
                self.does([Act::Draw, Act::Write(Part::Board)]);
            }
            Intrinsic::Lost => self.does(program.lose.map(Act::Call)),
            Intrinsic::View => {
                for entry in &program.legend {
                    let fields = entry.fields.iter().map(|&(index, _)| Attribute::Field(index));
                    let stated = fields.chain([Attribute::Dir]);
                    self.does(stated.map(|it| Act::Read(Part::Attribute(entry.kind, it))));
                }
                self.does([Act::Read(Part::Board)]);
                self.looks_for_all();
            }
            Intrinsic::Forward => {
                self.attribute(&args[0], Attribute::Dir, &[Act::Read]);
                self.attribute(&args[0], Attribute::Pos, &[Act::Read, Act::Write]);
            }
            Intrinsic::Turn => self.attribute(&args[0], Attribute::Dir, &[Act::Read, Act::Write]),
            Intrinsic::Remove => self.does(args[0].piece_kind().map(Part::Roster).map(Act::Write)),
            Intrinsic::Around => self.does([Act::Read(Part::Board)]),
        }
    }
}
