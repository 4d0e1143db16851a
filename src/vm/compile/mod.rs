//! Compiles one function, when it is first called. By then its constants have their values, so they
//! go into the code.
//!
//! Registers are handed out like a stack. Whatever computes into a register writes it last, so an
//! assignment can compute straight into the local that it reads.

mod assignment;
mod builtins;
mod condition;
mod constant;
mod control;
mod expression;
mod iteration;
mod patterns;
mod reach;
mod rounds;

use super::Machine;
use super::vm::{Boxed, Class, Code, Extent, Op, Operand, ScopeTask, Target, Task, Word};
use crate::ir::{Expr, ExprKind, Function, FunctionId, LocalId, Program, Role, Type};
use crate::plan::Plan;
use crate::source::Span;
use crate::world::{Value, World};

#[derive(Clone, Copy)]
struct Label(Target);

/// What `break`, `continue` and `return` may have to leave.
#[derive(Clone, Copy)]
enum Enclosing {
    Loop {
        next: Label,
        exit: Label,
    },
    /// One that `ScopeTask::Leave` closes.
    Scope,
}

pub(super) struct Compiler<'c> {
    program: &'c Program,
    plan: &'c Plan,
    world: &'c World,
    fast_paths: bool,
    constants: &'c mut Vec<Value>,
    function: &'c Function,
    code: Code,
    /// Of the expression in hand.
    span: Span,
    labels: Vec<Target>,
    locals: Vec<Option<Operand>>,
    /// Parts of a fragment that are given, told by address.
    holes: Vec<(&'c Expr, Operand)>,
    in_use: Extent,
    enclosing: Vec<Enclosing>,
    /// The locals whose edits the enclosing rounds have to know of.
    logged: Vec<Boxed>,
}

impl<'c> Compiler<'c> {
    pub fn new(machine: &'c mut Machine<'_>, owner: FunctionId, result: &Type) -> Compiler<'c> {
        let function = &machine.program[owner];
        let mut compiler = Compiler {
            program: machine.program,
            plan: &machine.plan,
            world: &machine.world,
            fast_paths: machine.settings.fast_paths,
            constants: &mut machine.stack.constants,
            function,
            code: Code {
                owner,
                ops: vec![],
                spans: vec![],
                size: Extent::default(),
                result: Operand::Word(0),
                parameters: vec![],
                unchecked_entry: 0,
                lone: None,
            },
            span: function.span,
            labels: vec![],
            locals: vec![None; function.locals.len()],
            holes: vec![],
            in_use: Extent::default(),
            enclosing: vec![],
            logged: vec![],
        };
        compiler.code.result = compiler.reserve_for(result);
        compiler
    }

    pub fn function(mut self) -> Code {
        let function = self.function;
        self.code.parameters = (0..function.parameters).map(|i| self.declare(LocalId(i))).collect();
        match &function.role {
            Role::Move { choices } => self.move_body(choices),
            _ => self.result(&function.body, &function.result),
        }
        self.finish()
    }

    pub fn fragment(mut self, expr: &Expr, locals: &[LocalId], holes: &[&'c Expr]) -> Code {
        self.code.parameters = locals.iter().map(|&local| self.declare(local)).collect();
        for &hole in holes {
            let given = self.reserve_for(&hole.ty);
            self.holes.push((hole, given));
            self.code.parameters.push(given);
        }
        self.result(expr, &expr.ty);
        self.finish()
    }

    fn result(&mut self, expr: &Expr, ty: &Type) {
        match ty {
            Type::Unit => {
                self.discard(expr);
                self.emit(Op::Load { to: 0, value: 0 });
            }
            _ => self.compute(expr, self.code.result),
        }
    }

    fn move_body(&mut self, choices: &[FunctionId]) {
        let [body, illegal] = [self.label(), self.label()];
        let parameters = self.code.parameters.clone();
        for (index, &listing) in choices.iter().enumerate() {
            self.scoped(|c| {
                let items = c.reserve(Class::Boxed);
                c.call(listing, Some(items), |c, i, to| c.copy(to, parameters[i]));
                c.emit(Op::Contains { to: 0, items, item: parameters[index] });
            });
            self.jump_on(0, false, illegal);
        }
        self.code.unchecked_entry = self.here();
        self.task_or_jump(Task::Scope(ScopeTask::EnterMove), body);
        self.place(illegal);
        self.emit(Op::Load { to: 0, value: 0 });
        self.emit(Op::Return);
        self.place(body);
        self.within(Enclosing::Scope, |c| c.discard(&c.function.body));
        self.task(Task::Scope(ScopeTask::Leave));
        self.emit(Op::Load { to: 0, value: 1 });
    }

    fn finish(mut self) -> Code {
        // Returning lets go of every value anyway.
        let end = self.here();
        if let Some(last @ Op::Clear { .. }) = self.code.ops.last_mut() {
            *last = Op::Return;
        }
        self.emit(Op::Return);
        for target in self.code.ops.iter_mut().filter_map(Op::target_mut) {
            *target = self.labels.get(*target as usize).copied().unwrap_or(end);
        }
        self.code
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.spans.push(self.span);
    }

    fn task(&mut self, task: Task) {
        self.task_or_jump(task, Label(Target::MAX));
    }

    fn task_or_jump(&mut self, task: Task, label: Label) {
        self.emit(Op::Task { task: Box::new(task), target: label.0 });
    }

    fn here(&self) -> Target {
        self.code.ops.len() as Target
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
        self.code.size.words = self.code.size.words.max(self.in_use.words);
        self.in_use.words - count
    }

    fn boxed(&mut self) -> Boxed {
        self.in_use.values += 1;
        self.code.size.values = self.code.size.values.max(self.in_use.values);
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
        crate::source::with_room(|| self.scoped(compile));
        self.span = outer;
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
        self.emit(Op::Call { routine: callee.into(), window, wanted: to.is_some() });
        match (to, result) {
            (Some(to), _) => self.hand_over(to, result),
            (None, Operand::Boxed(first)) => self.emit(Op::Clear { first, count: 1 }),
            (None, _) => {}
        }
        self.in_use = window;
    }

    /// Whether evaluating `expr` may change a local or the position.
    fn disturbs(&self, expr: &Expr) -> bool {
        use crate::ir::Intrinsic::{Forward, Play, Remove, Turn};
        let changes = |part: &Expr| match &part.kind {
            ExprKind::Assign(..) | ExprKind::Update(..) | ExprKind::Mutate(..) => true,
            ExprKind::Call(callee, _) => !self.program[*callee].effects.writes.is_empty(),
            ExprKind::Intrinsic(Forward | Play | Remove | Turn, _) | ExprKind::Spawn { .. } => true,
            _ => false,
        };
        expr.search(changes).is_some()
    }
}
