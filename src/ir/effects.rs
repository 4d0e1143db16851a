//! What code reads and writes. The checker's rules of purity and every fast path rest on this.

use std::collections::BTreeSet;

use super::*;

pub(crate) type KindSet = BTreeSet<KindId>;

/// Parts of the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub board: bool,
    pub vars: BTreeSet<GlobalId>,
    /// Kinds, as to which pieces there are: read by a kind's name, written by `spawn` and `remove`.
    pub rosters: KindSet,
    pub attributes: BTreeSet<(KindId, Attribute)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    pub reads: Parts,
    /// What may be different afterwards, so not what `suppose` puts back.
    pub writes: Parts,
    /// The inputs, params and `let`s read.
    pub constants: BTreeSet<GlobalId>,
    pub prints: bool,
    pub random: bool,
    /// It may make the move that is running illegal.
    pub requires: bool,
    /// It tries positions out: `suppose`, `stuck` or `solve`.
    pub supposes: bool,
    /// It reads or spells moves by their keys: `play` or `solve`.
    pub uses_keys: bool,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        !self.board && self.vars.is_empty() && self.kinds().is_empty()
    }

    /// The kinds of which anything is included.
    pub fn kinds(&self) -> KindSet {
        self.attributes.iter().map(|&(kind, _)| kind).chain(self.rosters.iter().copied()).collect()
    }

    pub fn include(&mut self, other: &Parts) {
        self.board |= other.board;
        self.vars.extend(&other.vars);
        self.rosters.extend(&other.rosters);
        self.attributes.extend(&other.attributes);
    }

    fn include_place(&mut self, place: &Place) {
        match &place.root {
            Root::Local(_) => {}
            Root::Var(var) => self.vars.extend([var]),
            Root::Board => self.board = true,
            Root::Piece(piece, attribute) => self.include_attribute(piece, *attribute),
        }
    }

    fn include_attribute(&mut self, piece: &Expr, attribute: Attribute) {
        self.attributes.extend(piece.piece_kind().map(|kind| (kind, attribute)));
    }

    fn include_places_of(&mut self, kind: KindId) {
        self.rosters.insert(kind);
        self.attributes.insert((kind, Attribute::Pos));
    }
}

impl Effects {
    /// Of an expression, given those of the program's functions.
    pub fn of(expr: &Expr, program: &Program) -> Effects {
        let mut effects = Effects::default();
        effects.add(expr, program);
        effects
    }

    /// Of making any move, and of testing `won` and `lost` after it.
    pub fn of_playing(program: &Program) -> Effects {
        let mut effects = Effects::default();
        effects.add_moves(program);
        effects.add_calls(program.win.into_iter().chain(program.lose), program);
        effects
    }

    pub fn include(&mut self, other: &Effects) {
        self.reads.include(&other.reads);
        self.writes.include(&other.writes);
        self.constants.extend(&other.constants);
        self.prints |= other.prints;
        self.random |= other.random;
        self.requires |= other.requires;
        self.supposes |= other.supposes;
        self.uses_keys |= other.uses_keys;
    }

    fn include_undone(&mut self, tried: Effects) {
        // Whether a write changed anything can be asked, and depends on what it overwrote.
        self.reads.include(&tried.writes);
        self.include(&Effects { writes: Parts::default(), supposes: true, ..tried });
    }

    fn add_calls(&mut self, functions: impl IntoIterator<Item = FunctionId>, program: &Program) {
        functions.into_iter().for_each(|function| self.include(&program[function].effects));
    }

    fn add_moves(&mut self, program: &Program) {
        self.add_calls(program.moves.iter().map(|each| each.function), program);
    }

    fn add(&mut self, expr: &Expr, program: &Program) {
        if let ExprKind::Suppose(body) = &expr.kind {
            return self.include_undone(Effects::of(body, program));
        }
        expr.children(&mut |child| self.add(child, program));
        for place in expr.places() {
            self.writes.include_place(place);
            if !(place.path.is_empty() && matches!(expr.kind, ExprKind::Assign(..))) {
                self.reads.include_place(place);
            }
        }
        expr.patterns().into_iter().for_each(|pattern| self.add_pattern(pattern, program));
        match &expr.kind {
            ExprKind::Global(id) if program[*id].role == GlobalRole::Var => {
                self.reads.vars.insert(*id);
            }
            ExprKind::Global(id) => self.constants.extend([id]),
            ExprKind::Board => self.reads.board = true,
            ExprKind::OnlyPiece(kind) => self.reads.rosters.extend([kind]),
            ExprKind::Every { kind, .. } => self.reads.include_places_of(*kind),
            ExprKind::Attribute(piece, name) => self.reads.include_attribute(piece, *name),
            ExprKind::Require(_) => self.requires = true,
            ExprKind::Spawn { kind, .. } => {
                self.writes.rosters.insert(*kind);
                self.add_calls(program[*kind].fields.iter().map(|field| field.value), program);
            }
            ExprKind::Call(function, _) => self.add_calls([*function], program),
            ExprKind::Intrinsic(intrinsic, args) => self.add_intrinsic(*intrinsic, args, program),
            ExprKind::Rule(arms) => arms.iter().for_each(|arm| self.add_replacement(arm)),
            _ => {}
        }
    }

    fn add_pattern(&mut self, pattern: &Pattern, program: &Program) {
        // Even a pattern of pieces alone depends on whether the board wraps.
        self.reads.board |= program.board.is_some();
        for element in pattern.elements() {
            match element.occupant {
                Occupant::Any => {}
                Occupant::None => self.read_all_places(program),
                Occupant::Piece(kind) => self.reads.include_places_of(kind),
            }
        }
    }

    fn read_all_places(&mut self, program: &Program) {
        (0..program.kinds.len()).for_each(|kind| self.reads.include_places_of(KindId(kind)));
    }

    fn add_replacement(&mut self, arm: &Arm) {
        for item in arm.items() {
            match item {
                Item::Keep => {}
                Item::Write(_) | Item::Text(_) => self.writes.board = true,
                Item::Move(piece) => self.writes.include_attribute(piece, Attribute::Pos),
                Item::Run(element) => match arm.pattern.elements()[*element].kind() {
                    Some(kind) => self.writes.attributes.extend([(kind, Attribute::Pos)]),
                    None => self.writes.board = true,
                },
            }
        }
    }

    fn add_intrinsic(&mut self, intrinsic: Intrinsic, args: &[Expr], program: &Program) {
        self.uses_keys |= matches!(intrinsic, Intrinsic::Play | Intrinsic::Solve);
        match intrinsic {
            Intrinsic::Print => self.prints = true,
            Intrinsic::Random => self.random = true,
            Intrinsic::Play => self.include(&Effects::of_playing(program)),
            Intrinsic::Solve => {
                let mut tried = Effects::of_playing(program);
                let costs = program.moves.iter().filter_map(|each| each.cost);
                tried.add_calls(costs.chain(program.estimate), program);
                self.include_undone(tried);
            }
            Intrinsic::Stuck => {
                let mut tried = Effects::default();
                tried.add_moves(program);
                self.include_undone(tried);
            }
            Intrinsic::View => {
                self.reads.board = true;
                self.read_all_places(program);
                let faced = program.legend.iter().map(|entry| (entry.kind, Attribute::Dir));
                self.reads.attributes.extend(faced);
            }
            Intrinsic::Won => self.add_calls(program.win.into_iter().chain(program.lose), program),
            Intrinsic::Lost => self.add_calls(program.lose, program),
            Intrinsic::Forward => {
                self.reads.include_attribute(&args[0], Attribute::Pos);
                self.reads.include_attribute(&args[0], Attribute::Dir);
                self.writes.include_attribute(&args[0], Attribute::Pos);
            }
            Intrinsic::Turn => {
                self.reads.include_attribute(&args[0], Attribute::Dir);
                self.writes.include_attribute(&args[0], Attribute::Dir);
            }
            Intrinsic::Remove => self.writes.rosters.extend(args[0].piece_kind()),
            Intrinsic::Around => self.reads.board = true,
        }
    }
}

impl Program {
    /// The functions that `function` may call directly.
    pub fn callees(&self, function: FunctionId) -> Vec<FunctionId> {
        let mut callees = self[function].choices().to_vec();
        let moves = || self.moves.iter().map(|each| each.function);
        let endings = || self.win.into_iter().chain(self.lose);
        self[function].body.traverse(&mut |expr| match &expr.kind {
            ExprKind::Call(callee, _) => callees.push(*callee),
            ExprKind::Spawn { kind, .. } => {
                callees.extend(self[*kind].fields.iter().map(|field| field.value));
            }
            ExprKind::Intrinsic(Intrinsic::Won, _) => callees.extend(endings()),
            ExprKind::Intrinsic(Intrinsic::Lost, _) => callees.extend(self.lose),
            ExprKind::Intrinsic(Intrinsic::Stuck, _) => callees.extend(moves()),
            ExprKind::Intrinsic(Intrinsic::Play, _) => callees.extend(moves().chain(endings())),
            ExprKind::Intrinsic(Intrinsic::Solve, _) => {
                let costs = self.moves.iter().filter_map(|each| each.cost);
                callees.extend(moves().chain(endings()).chain(costs).chain(self.estimate));
            }
            _ => {}
        });
        callees.sort();
        callees.dedup();
        callees
    }
}

/// Fills in every function's effects, going round recursive calls until nothing is added.
pub(crate) fn infer_effects(program: &mut Program) {
    let functions = (0..program.functions.len()).map(FunctionId);
    let callees: Vec<_> = functions.map(|function| program.callees(function)).collect();
    // In this order, only a recursive function is looked at twice.
    let order = callees_first(&callees);
    let mut callers = vec![vec![]; order.len()];
    for (rank, &caller) in order.iter().enumerate() {
        callees[caller].iter().for_each(|callee| callers[callee.0].push(rank));
    }
    let mut stale: BTreeSet<usize> = (0..order.len()).collect();
    while let Some(index) = stale.pop_first().map(|rank| order[rank]) {
        let function = &program.functions[index];
        let mut effects = Effects::of(&function.body, program);
        effects.add_calls(function.choices().iter().copied(), program);
        effects.requires &= !matches!(function.role, Role::Move { .. });
        if effects != function.effects {
            program.functions[index].effects = effects;
            stale.extend(&callers[index]);
        }
    }
}

/// The indices of the functions, each after those that it calls unless they call it back.
fn callees_first(callees: &[Vec<FunctionId>]) -> Vec<usize> {
    let (mut order, mut seen) = (vec![], vec![false; callees.len()]);
    let mut open: Vec<_> = (0..callees.len()).map(|index| (index, false)).collect();
    while let Some((index, is_finished)) = open.pop() {
        if is_finished {
            order.push(index);
        } else if !std::mem::replace(&mut seen[index], true) {
            open.push((index, true));
            open.extend(callees[index].iter().map(|callee| (callee.0, false)));
        }
    }
    order
}
