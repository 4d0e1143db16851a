//! Prints and verifies routines. Both go through the arguments that each instruction declares, so
//! neither can miss a new one.

use std::fmt::{self, Debug};

use super::{Op, Operand, Routine, Target};
use crate::ir::Program;

pub(in crate::vm) enum Argument<'a> {
    Register(Operand),
    Target(Target),
    Other(&'a dyn Debug),
}

/// Declares an enum of instructions, with `describe`, which visits the arguments of one and gives
/// its name. A field's type, as it is spelt here, says what sort of argument it is.
macro_rules! instructions {
    ($(#[$meta:meta])* enum $enum:ident {
        $($(#[$doc:meta])* $name:ident $({ $($field:ident: $ty:ident $(<$of:ty>)?),* })?,)*
    }) => {
        $(#[$meta])*
        pub(in crate::vm) enum $enum {
            $($(#[$doc])* $name $({ $($field: $ty $(<$of>)?),* })?,)*
        }

        impl $enum {
            pub fn describe(&self, visit: &mut dyn FnMut(Argument)) -> &'static str {
                match self {$(
                    Self::$name $({ $($field),* })? => {
                        $($(argument!(visit, $ty, $field);)*)?
                        stringify!($name)
                    }
                )*}
            }
        }
    };
}

#[rustfmt::skip]
macro_rules! argument {
    ($visit:ident, Word, $it:ident) => { $visit(Argument::Register(Operand::Word(*$it))) };
    ($visit:ident, Pair, $it:ident) => { $visit(Argument::Register(Operand::Pair(*$it))) };
    ($visit:ident, Boxed, $it:ident) => { $visit(Argument::Register(Operand::Boxed(*$it))) };
    ($visit:ident, Operand, $it:ident) => { $visit(Argument::Register(*$it)) };
    ($visit:ident, Operands, $it:ident) => { for it in $it { $visit(Argument::Register(*it)) } };
    ($visit:ident, Target, $it:ident) => { $visit(Argument::Target(*$it)) };
    ($visit:ident, Container, $it:ident) => {
        for it in $it.registers() { $visit(Argument::Register(it)) }
    };
    ($visit:ident, Box, $it:ident) => { _ = $it.describe($visit) };
    ($visit:ident, Declared, $it:ident) => { $visit(Argument::Other(&$it.name)) };
    ($visit:ident, Arc, $it:ident) => { $visit(Argument::Other(&$it.steps)) };
    ($visit:ident, Diagnostic, $it:ident) => { $visit(Argument::Other(&$it.message())) };
    // Types and places in the source would only clutter a listing.
    ($visit:ident, Vec, $it:ident) => { _ = $it };
    ($visit:ident, Span, $it:ident) => { _ = $it };
    ($visit:ident, $other:ident, $it:ident) => { $visit(Argument::Other($it)) };
}

impl Routine {
    /// The loop in `execute` reads ops and words without bounds checks. This is why it may.
    pub fn verify(&self, program: &Program) {
        let (size, ops) = (self.size, self.ops.len() as Target);
        let mut check = |argument: Argument| {
            let fits = match argument {
                Argument::Register(Operand::Word(word)) => word < size.words,
                Argument::Register(Operand::Pair(first)) => first + 1 < size.words,
                Argument::Register(Operand::Boxed(boxed)) => boxed < size.values,
                Argument::Target(target) => target < ops,
                Argument::Register(Operand::Var(_) | Operand::Constant(_)) | Argument::Other(_) => {
                    true
                }
            };
            assert!(fits, "this goes beyond its {size:?} or its ops:\n{}", self.listing(program));
        };
        self.ops.iter().for_each(|op| _ = op.describe(&mut check));
        check(Argument::Target(self.unchecked_entry));
        assert!(
            matches!(self.ops.last(), Some(Op::Return)),
            "this has no end:\n{}",
            self.listing(program)
        );
    }

    /// A line for each op, such as `  3  IfLess w1 w2 ->7`.
    pub fn listing(&self, program: &Program) -> String {
        let heading =
            format!("{} {:?} -> {:?}\n", program[self.owner].name, self.parameters, self.result);
        let lines = (0..)
            .zip(&self.ops)
            .map(|(index, op)| format!("{index:>4}  {}\n", op.spelled(index, program)));
        heading + &lines.collect::<String>()
    }
}

impl Op {
    fn spelled(&self, index: Target, program: &Program) -> String {
        let (mut arguments, mut jump) = (String::new(), String::new());
        let name = self.describe(&mut |argument| match argument {
            Argument::Register(operand) => arguments += &format!(" {operand:?}"),
            Argument::Other(other) => arguments += &format!(" {other:?}"),
            Argument::Target(next) if next == index + 1 => {}
            Argument::Target(target) => jump = format!(" ->{target}"),
        });
        match *self {
            Op::Task { ref task, .. } => format!("{}{arguments}{jump}", task.describe(&mut |_| {})),
            Op::IfWithin { a, low, span, .. } => {
                format!("{name} w{a} {low}..={}{jump}", low.wrapping_add_unsigned(span))
            }
            Op::Call { function, window, .. } => format!(
                "{name} {} from w{} v{}",
                program[function].name, window.words, window.values
            ),
            _ => format!("{name}{arguments}{jump}"),
        }
    }
}

impl Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Operand::Word(word) => write!(f, "w{word}"),
            Operand::Pair(first) => write!(f, "w{first}:{}", first + 1),
            Operand::Boxed(boxed) => write!(f, "v{boxed}"),
            Operand::Var(var) => write!(f, "var{var}"),
            Operand::Constant(index) => write!(f, "const{index}"),
        }
    }
}
