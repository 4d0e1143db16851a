//! Runs a network of gates over a window, one gate at a time on all of its rows.
//!
//! Each gate is one short loop that the compiler widens to vectors, so looking up the next gate
//! costs little beside it.

use super::gates::{Logic, Network, Wire};
use super::window::{Change, Window};

/// Where a gate's rows are kept, and how many rows further down a reader starts.
#[derive(Clone, Copy, Debug, Default)]
struct Operand {
    register: usize,
    down: isize,
}

#[derive(Debug)]
struct Instruction {
    logic: Logic,
    inputs: [Operand; 3],
    register: usize,
    /// Whether it is also needed for the rows within reach above and below the window.
    tall: bool,
}

#[derive(Debug)]
pub(super) struct Circuit {
    instructions: Vec<Instruction>,
    planes: Vec<Operand>,
    failure: Option<Operand>,
    registers: usize,
    reach: usize,
}

impl Circuit {
    pub fn new(network: &Network, reach: usize) -> Circuit {
        let Network { gates, planes, failure } = network;
        let outputs: Vec<Wire> = planes.iter().chain(failure).copied().collect();
        let order = in_order_of_need(network, &outputs);
        let (mut readers, mut tall) = (vec![0; gates.len()], vec![false; gates.len()]);
        for wire in &outputs {
            readers[wire.gate] += 1;
            tall[wire.gate] |= wire.down != 0;
        }
        for &gate in order.iter().rev() {
            for wire in &gates[gate].inputs {
                readers[wire.gate] += 1;
                tall[wire.gate] |= tall[gate] || wire.down != 0;
            }
        }

        let (mut register_of, mut free, mut registers) = (vec![0; gates.len()], Vec::new(), 0);
        let operand = |register_of: &[usize], wire: &Wire| Operand {
            register: register_of[wire.gate],
            down: wire.down.into(),
        };
        let mut instructions = Vec::new();
        for gate in order {
            let register = free.pop().unwrap_or(registers);
            (register_of[gate], registers) = (register, registers.max(register + 1));
            let mut inputs = [Operand::default(); 3];
            for (input, wire) in inputs.iter_mut().zip(&gates[gate].inputs) {
                *input = operand(&register_of, wire);
                readers[wire.gate] -= 1;
                if readers[wire.gate] == 0 {
                    free.push(input.register);
                }
            }
            let (logic, tall) = (gates[gate].logic, tall[gate]);
            instructions.push(Instruction { logic, inputs, register, tall });
        }
        let planes = planes.iter().map(|wire| operand(&register_of, wire)).collect();
        let failure = failure.map(|wire| operand(&register_of, &wire));
        Circuit { instructions, planes, failure, registers, reach }
    }

    pub fn gates(&self) -> usize {
        self.instructions.len()
    }

    pub fn can_fail(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes the window's next generation into the same rows of the strip `out`.
    #[inline(always)]
    pub fn step(&self, window: &Window, scratch: &mut Vec<Line>, out: &mut [u64]) -> Change {
        let rows = window.rows;
        // Whole lines, so that no gate's loop has a remainder. The rows too many are never used.
        let (margin, body) = (self.reach.div_ceil(LINE), rows.div_ceil(LINE));
        let size = body + 2 * margin;
        if scratch.len() < self.registers * size {
            scratch.resize(self.registers * size, [0; LINE]);
        }
        let start = |operand: Operand| {
            ((operand.register * size + margin) * LINE).wrapping_add_signed(operand.down)
        };
        for instruction in &self.instructions {
            let extra = if instruction.tall { margin } else { 0 };
            let (before, rest) = scratch.split_at_mut(instruction.register * size + margin - extra);
            let (result, after) = rest.split_at_mut(body + 2 * extra);
            let (before, after) = (before.as_flattened(), after.as_flattened());
            let (words, first_after) = (result.len() * LINE, before.len() + result.len() * LINE);
            let input = |index: usize| {
                let start = start(instruction.inputs[index]) - extra * LINE;
                let from = if start < before.len() {
                    &before[start..]
                } else {
                    &after[start - first_after..]
                };
                from[..words].as_chunks().0
            };
            match instruction.logic {
                Logic::Constant(on) => result.fill([u64::from(on).wrapping_neg(); LINE]),
                Logic::Cell { plane, east } => {
                    let reach = if instruction.tall { self.reach } else { 0 };
                    let result = &mut result.as_flattened_mut()[extra * LINE - reach..];
                    read_cells(window, plane.into(), east, reach, result);
                }
                Logic::Not => apply(result, [input(0); 3], |a, _, _| !a),
                Logic::And => apply(result, [input(0), input(1), input(1)], |a, b, _| a & b),
                Logic::AndNot => apply(result, [input(0), input(1), input(1)], |a, b, _| a & !b),
                Logic::Or => apply(result, [input(0), input(1), input(1)], |a, b, _| a | b),
                Logic::OrNot => apply(result, [input(0), input(1), input(1)], |a, b, _| a | !b),
                Logic::Xor => apply(result, [input(0), input(1), input(1)], |a, b, _| a ^ b),
                Logic::Odd => apply(result, [input(0), input(1), input(2)], |a, b, c| a ^ b ^ c),
                Logic::Most => {
                    apply(result, [input(0), input(1), input(2)], |a, b, c| a & b | (a ^ b) & c);
                }
                Logic::Choose => {
                    apply(result, [input(0), input(1), input(2)], |a, b, c| a & b | !a & c);
                }
            }
        }

        let rows_of = |operand| &scratch.as_flattened()[start(operand)..][..rows];
        let mut change = Change::default();
        for (plane, &operand) in self.planes.iter().enumerate() {
            let (next, out) =
                (rows_of(operand), &mut out[plane * window.pitch + window.first..][..rows]);
            for near in 0..self.reach.min(rows) {
                change.top |= (next[near] ^ out[near]) & window.columns;
                change.bottom |= (next[rows - 1 - near] ^ out[rows - 1 - near]) & window.columns;
            }
            for (old, next) in out.iter_mut().zip(next) {
                change.anywhere |= *old ^ next & window.columns;
                *old = next & window.columns;
            }
        }
        if let Some(operand) = self.failure {
            change.failed =
                rows_of(operand).iter().fold(0, |all, row| all | row) & window.columns != 0;
        }
        change
    }
}

/// The words that a gate handles at a time: the widest vector.
const LINE: usize = 8;
pub(super) type Line = [u64; LINE];

#[inline(always)]
fn apply(result: &mut [Line], [a, b, c]: [&[Line]; 3], logic: impl Fn(u64, u64, u64) -> u64) {
    for (((result, &a), &b), &c) in result.iter_mut().zip(a).zip(b).zip(c) {
        for word in 0..LINE {
            result[word] = logic(a[word], b[word], c[word]);
        }
    }
}

/// Copies one plane of the window and `reach` rows at each end, as seen from `east` columns away.
#[inline(always)]
fn read_cells(window: &Window, plane: usize, east: i8, reach: usize, result: &mut [u64]) {
    // The word wanted straddles two of the three strips, unless `east` is 0.
    let (side, shift) = (usize::from(east >= 0), (east & 63) as u32);
    let join = |low: u64, high: u64| low >> shift | high << 1 << (63 - shift);
    for distance in 1..=reach {
        let (above, below) = (window.row_above(plane, distance), window.row_below(plane, distance));
        result[reach - distance] = join(above[side], above[side + 1]);
        result[reach + window.rows - 1 + distance] = join(below[side], below[side + 1]);
    }
    let body = window.body(plane);
    for ((result, &low), &high) in result[reach..].iter_mut().zip(body[side]).zip(body[side + 1]) {
        *result = join(low, high);
    }
}

/// The gates that `outputs` need, each just before its first reader, so that few are held at once.
fn in_order_of_need(network: &Network, outputs: &[Wire]) -> Vec<usize> {
    let (mut order, mut placed) = (Vec::new(), vec![false; network.gates.len()]);
    let mut waiting: Vec<usize> = outputs.iter().map(|wire| wire.gate).collect();
    while let Some(&gate) = waiting.last() {
        match network.gates[gate].inputs.iter().find(|wire| !placed[wire.gate]) {
            Some(wire) => waiting.push(wire.gate),
            None if std::mem::replace(&mut placed[gate], true) => drop(waiting.pop()),
            None => order.extend(waiting.pop()),
        }
    }
    order
}
