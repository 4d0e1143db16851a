//! Compiles one function, when it is first called. By then its constants have their values, so they
//! go into the code.
//!
//! Registers are handed out like a stack. Whatever computes into a register writes it last, so an
//! assignment can compute straight into the local that it reads.

mod assignment;
mod boxes;
mod builtins;
mod condition;
mod constant;
mod control;
mod expression;
mod hoisting;
mod in_place;
mod inline;
mod iteration;
mod patterns;
mod rounds;
mod tuples;
mod unpacking;
mod walks;

use hashbrown::HashSet;

use super::code::{Boxed, Class, Container, Extent, Op, Operand, Routine, Target, Task, Word};
use super::engines::Engines;
use super::state::State;
use super::{Calls, Settings};
use crate::analysis::{self, Locals};
use crate::ir::{Expr, ExprId, Function, FunctionId, LocalId, Program, Role, Type};
use crate::source::{Span, with_room};
use crate::world::{Map, Value, World};

#[derive(Clone, Copy)]
struct Label(Target);

/// What `break`, `continue` and `return` may have to leave.
#[derive(Clone, Copy)]
enum Enclosing {
    Loop {
        next: Label,
        exit: Label,
    },
    /// One that `Task::Leave` closes.
    Scope,
    /// The same, but only if this word holds a long count.
    LongRounds {
        count: Word,
    },
}

pub(super) struct Compiler<'c> {
    program: &'c Program,
    world: &'c World,
    engines: &'c Engines,
    /// Whether the matcher may take its shortcuts.
    shortcuts: bool,
    constants: &'c mut Vec<Value>,
    function: &'c Function,
    routine: Routine,
    /// Of the expression in hand.
    span: Span,
    labels: Vec<Target>,
    locals: Vec<Option<Operand>>,
    /// Parts of a fragment that are not evaluated, but given as parameters.
    holes: Vec<(ExprId, Operand)>,
    /// The conditions that a trial on a plane guesses.
    guessed: &'c [ExprId],
    in_use: Extent,
    enclosing: Vec<Enclosing>,
    /// The locals whose edits the enclosing rounds have to know of.
    logged: Vec<Boxed>,
    /// The reads of locals after which their values are not needed.
    last_uses: HashSet<ExprId>,
    loans: HashSet<ExprId>,
    /// The literals that were compared before the enclosing loops, each with the outcome.
    hoisted: Vec<(ExprId, Word)>,
    /// The map in which a `memo fn` keeps its results, and the key of this call.
    memo: Option<(Operand, Operand)>,
}

impl<'c> Compiler<'c> {
    pub fn new(
        state: &'c mut State,
        engines: &'c Engines,
        settings: &Settings,
        owner: FunctionId,
    ) -> Compiler<'c> {
        let function = &state.program[owner];
        Compiler {
            program: state.program,
            world: &state.world,
            engines,
            shortcuts: settings.fast_paths,
            constants: &mut state.stack.constants,
            function,
            routine: Routine {
                owner,
                ops: vec![],
                spans: vec![],
                size: Extent::default(),
                result: Operand::Word(0),
                parameters: vec![],
                unchecked_entry: 0,
                is_offered: false,
                tier: Default::default(),
            },
            span: function.span,
            labels: vec![],
            locals: vec![None; function.locals.len()],
            holes: vec![],
            guessed: &[],
            in_use: Extent::default(),
            enclosing: vec![],
            logged: vec![],
            last_uses: HashSet::new(),
            loans: HashSet::new(),
            hoisted: vec![],
            memo: None,
        }
    }

    pub fn guessing(self, guessed: &'c [ExprId]) -> Compiler<'c> {
        Compiler { guessed, ..self }
    }

    pub fn function(mut self) -> Routine {
        let function = self.function;
        self.last_uses = analysis::last_uses(self.program, function);
        self.loans = analysis::loans(self.program, function);
        self.routine.is_offered = self.engines.takers(self.routine.owner, Calls::Once) != 0;
        self.routine.result = self.reserve_for(&function.result);
        self.routine.parameters =
            (0..function.parameters).map(|i| self.declare(LocalId(i))).collect();
        match &function.role {
            Role::Move { choices } => self.move_body(choices),
            _ if function.is_memo => self.memo_body(),
            _ => self.result(&function.body, &function.result),
        }
        self.finish()
    }

    /// Compiles one expression on its own. Its parameters are the outer locals that it uses, which
    /// are given too, and then an int for each of `holes`.
    pub fn fragment(mut self, expr: &Expr, holes: &[ExprId]) -> (Routine, Vec<LocalId>) {
        let outer: Vec<_> = Locals::of(self.program, [expr]).all().collect();
        self.routine.result = self.reserve_for(&expr.ty);
        self.routine.parameters = outer.iter().map(|&local| self.declare(local)).collect();
        for &hole in holes {
            let given = self.reserve(Class::Word);
            self.holes.push((hole, given));
            self.routine.parameters.push(given);
        }
        self.result(expr, &expr.ty);
        (self.finish(), outer)
    }

    fn result(&mut self, expr: &Expr, ty: &Type) {
        match ty {
            Type::Unit => {
                self.discard(expr);
                self.emit(Op::Load { to: 0, value: 0 });
            }
            _ => self.compute(expr, self.routine.result),
        }
    }

    fn memo_body(&mut self) {
        let mut parts = self.routine.parameters.clone();
        let has_several = parts.len() > 1;
        for part in parts.iter_mut().filter(|it| has_several && matches!(it, Operand::Boxed(_))) {
            let (to, table) = (self.words(1), self.constants.len() as u32);
            self.constants.extend([Map::default().into(), Value::NOTHING, Value::NOTHING]);
            self.emit(Op::Intern { to, table, item: *part });
            *part = Operand::Word(to);
        }
        let (map, key) = (self.pooled(Map::default()), self.bundle(parts));
        let (to, [known, unknown]) = (self.routine.result, [self.label(), self.label()]);
        self.memo = Some((map, key));
        self.emit(Op::Lookup { to, map, key, target: known.0 });
        self.jump(unknown);
        self.place(known);
        self.emit(Op::Return);
        self.place(unknown);
        self.result(&self.function.body, &self.function.result);
        self.keep_result();
    }

    /// Due before each return.
    fn keep_result(&mut self) {
        let Some((map, key)) = self.memo else { return };
        self.emit(Op::StoreKey { map: Container::new(map, None), key, item: self.routine.result });
    }

    fn move_body(&mut self, choices: &[FunctionId]) {
        let [body, illegal] = [self.label(), self.label()];
        let parameters = self.routine.parameters.clone();
        for (index, &listing) in choices.iter().enumerate() {
            self.scoped(|c| {
                let items = c.reserve(Class::Boxed);
                c.call(listing, Some(items), |c, i, to| c.copy(to, parameters[i]));
                c.emit(Op::Contains { to: 0, items, item: parameters[index] });
            });
            self.jump_on(0, false, illegal);
        }
        self.routine.unchecked_entry = self.here();
        let (gates, rest) = analysis::split_gates(self.program, &self.function.body);
        let barred = self.label();
        gates.iter().for_each(|gate| self.branch(gate, false, barred));
        self.task_or_jump(Task::EnterMove, body);
        self.place(illegal);
        self.emit(Op::Load { to: 0, value: 0 });
        self.emit(Op::Return);
        self.place(barred);
        if !gates.is_empty() {
            self.task(Task::Bar);
            self.jump(illegal);
        }
        self.place(body);
        self.within(Enclosing::Scope, |c| c.scoped(|c| c.block(rest, None)));
        self.task(Task::Leave);
        self.emit(Op::Load { to: 0, value: 1 });
    }

    fn finish(mut self) -> Routine {
        // Returning lets go of every value anyway.
        if let Some(last @ Op::Clear { .. }) = self.routine.ops.last_mut() {
            *last = Op::Return;
        }
        self.emit(Op::Return);
        for target in self.routine.ops.iter_mut().filter_map(Op::target_mut) {
            *target = self.labels[*target as usize];
        }
        self.routine.verify(self.program);
        self.routine
    }

    fn emit(&mut self, op: Op) {
        self.routine.ops.push(op);
        self.routine.spans.push(self.span);
    }

    fn task(&mut self, task: Task) {
        let next = self.label();
        self.task_or_jump(task, next);
        self.place(next);
    }

    fn task_or_jump(&mut self, task: Task, label: Label) {
        self.emit(Op::Task { task: Box::new(task), target: label.0 });
    }

    fn here(&self) -> Target {
        self.routine.ops.len() as Target
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as Target - 1)
    }

    fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.here();
    }

    fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    fn jump(&mut self, label: Label) {
        self.emit(Op::Jump { target: label.0 });
    }

    fn words(&mut self, count: u32) -> Word {
        self.in_use.words += count;
        self.routine.size.words = self.routine.size.words.max(self.in_use.words);
        self.in_use.words - count
    }

    fn boxed(&mut self) -> Boxed {
        self.in_use.values += 1;
        self.routine.size.values = self.routine.size.values.max(self.in_use.values);
        self.in_use.values - 1
    }

    fn reserve(&mut self, class: Class) -> Operand {
        match class {
            Class::Word => Operand::Word(self.words(1)),
            Class::Pair => Operand::Pair(self.words(2)),
            Class::Boxed => Operand::Boxed(self.boxed()),
        }
    }

    fn reserve_for(&mut self, ty: &Type) -> Operand {
        self.reserve(Class::of(ty))
    }

    fn declare(&mut self, local: LocalId) -> Operand {
        let register = self.reserve_for(&self.function[local].ty);
        self.locals[local.0] = Some(register);
        register
    }

    fn local(&self, local: LocalId) -> Operand {
        self.locals[local.0].expect("a local is declared before it is used")
    }

    /// Gives back the registers that `compile` takes, and lets go of the values in them.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.in_use;
        let outcome = compile(self);
        if self.in_use.values > outer.values {
            self.emit(Op::Clear { first: outer.values, count: self.in_use.values - outer.values });
        }
        self.in_use = outer;
        outcome
    }

    /// The same, with errors pointing at `span`.
    fn scoped_at(&mut self, span: Span, compile: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.span, span);
        with_room(|| self.scoped(compile));
        self.span = outer;
    }

    /// Lets go of the values in the scopes that a jump has left, whose registers began at `first`.
    fn clear_from(&mut self, first: Boxed) {
        if self.routine.size.values > first {
            self.emit(Op::Clear { first, count: self.routine.size.values - first });
        }
    }

    fn within(&mut self, enclosing: Enclosing, compile: impl FnOnce(&mut Self)) {
        self.enclosing.push(enclosing);
        compile(self);
        self.enclosing.pop();
    }

    fn copy(&mut self, to: Operand, from: Operand) {
        match (to, from) {
            _ if to == from => {}
            (Operand::Word(to), Operand::Word(from)) => self.emit(Op::Copy { to, from }),
            (Operand::Pair(to), Operand::Pair(x)) => self.emit(Op::MakePair { to, x, y: x + 1 }),
            _ => self.emit(Op::Clone { to, from }),
        }
    }

    /// Copies from a register that is not read again.
    fn hand_over(&mut self, to: Operand, from: Operand) {
        match (to, from) {
            _ if to == from => {}
            (Operand::Boxed(to), Operand::Boxed(from)) => self.emit(Op::Move { to, from }),
            _ => self.copy(to, from),
        }
    }

    /// Calls a function, whose arguments `argument` puts in place one by one.
    fn call(
        &mut self,
        callee: FunctionId,
        to: Option<Operand>,
        mut argument: impl FnMut(&mut Self, usize, Operand),
    ) {
        let (window, function) = (self.in_use, &self.program[callee]);
        let result = self.reserve_for(&function.result);
        for (index, ty) in function.parameter_types().enumerate() {
            let parameter = self.reserve_for(ty);
            argument(self, index, parameter);
        }
        self.emit(Op::Call { function: callee, window, wanted: to.is_some() });
        match (to, result) {
            (Some(to), _) => self.hand_over(to, result),
            (None, Operand::Boxed(first)) => self.emit(Op::Clear { first, count: 1 }),
            (None, _) => {}
        }
        self.in_use = window;
    }

    fn disturbs(&self, expr: &Expr) -> bool {
        analysis::disturbs(self.program, expr)
    }
}
