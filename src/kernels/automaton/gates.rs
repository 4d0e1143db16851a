//! Turns any table into logic gates: adders for its counters, and choices for its entries.

use std::collections::{BTreeMap, VecDeque};

use hashbrown::HashMap;

use super::strips::depth_for;
use super::table::{Counter, Entry, Table};

/// The output of a gate, `down` rows below the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wire {
    pub gate: usize,
    pub down: i8,
}

const OFF: Wire = Wire { gate: 0, down: 0 };
const ON: Wire = Wire { gate: 1, down: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Logic {
    Constant(bool),
    /// One plane of the cell that is `east` columns to the east.
    Cell {
        plane: u8,
        east: i8,
    },
    Not,
    And,
    /// The first and not the second.
    AndNot,
    Or,
    OrNot,
    Xor,
    /// Whether an odd number of three are on.
    Odd,
    /// Whether two or more of three are on.
    Most,
    /// The second where the first is on, else the third.
    Choose,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gate {
    pub logic: Logic,
    pub inputs: Vec<Wire>,
}

/// Gates that come after their inputs. Some may lead to no output.
pub(super) struct Network {
    pub gates: Vec<Gate>,
    /// Each plane of the next state.
    pub planes: Vec<Wire>,
    /// On where a cell meets an entry that fails, if any can.
    pub failure: Option<Wire>,
}

impl Network {
    pub fn of(table: &Table) -> Network {
        let depth = depth_for(table.starts.len());
        let mut builder = Builder { gates: Vec::new(), known: HashMap::new() };
        builder.gate(Logic::Constant(false), &[]);
        builder.gate(Logic::Constant(true), &[]);
        let count = |counter| builder.count(counter, table.starts.len());
        let counts: Vec<_> = table.counters.iter().map(count).collect();
        let state = builder.cell(depth, 0);
        // Where a cell fails, its next state does not matter.
        let mut output = |of_outcome: &dyn Fn(Option<u8>) -> bool| {
            let mut wires = Vec::with_capacity(table.entries.len());
            for entry in &table.entries {
                wires.push(match entry {
                    Entry::Becomes(next) => constant(of_outcome(Some(*next))),
                    Entry::Fails => constant(of_outcome(None)),
                    Entry::Asks { counter, by_count } => {
                        builder.select(&counts[*counter], &pick(&wires, by_count))
                    }
                });
            }
            builder.select(&state, &pick(&wires, &table.starts))
        };
        let planes = (0..depth)
            .map(|plane| output(&|next| next.is_some_and(|next| next >> plane & 1 == 1)))
            .collect();
        let failure = Some(output(&|next| next.is_none())).filter(|&wire| wire != OFF);
        Network { gates: builder.gates, planes, failure }
    }
}

fn constant(on: bool) -> Wire {
    if on { ON } else { OFF }
}

fn pick(wires: &[Wire], indexes: &[usize]) -> Vec<Wire> {
    indexes.iter().map(|&index| wires[index]).collect()
}

/// Makes each distinct gate once, so that like parts of a table share their logic.
struct Builder {
    gates: Vec<Gate>,
    known: HashMap<Gate, usize>,
}

impl Builder {
    fn gate(&mut self, logic: Logic, inputs: &[Wire]) -> Wire {
        let gate = Gate { logic, inputs: inputs.to_vec() };
        let gate = *self.known.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            self.gates.len() - 1
        });
        Wire { gate, down: 0 }
    }

    /// The bits of the state of the cell that is `east` columns to the east.
    fn cell(&mut self, depth: usize, east: i8) -> Vec<Wire> {
        (0..depth as u8).map(|plane| self.gate(Logic::Cell { plane, east }, &[])).collect()
    }

    fn choose(&mut self, test: Wire, then: Wire, otherwise: Wire) -> Wire {
        match (test, then, otherwise) {
            (ON, ..) => then,
            _ if test == OFF || then == otherwise => otherwise,
            (_, ON, OFF) => test,
            (_, OFF, ON) => self.gate(Logic::Not, &[test]),
            (_, _, OFF) => self.gate(Logic::And, &[test, then]),
            (_, OFF, _) => self.gate(Logic::AndNot, &[otherwise, test]),
            (_, ON, _) => self.gate(Logic::Or, &[test, otherwise]),
            (_, _, ON) => self.gate(Logic::OrNot, &[then, test]),
            _ => self.gate(Logic::Choose, &[test, then, otherwise]),
        }
    }

    /// `options[n]`, where `n` is the number that `bits` spell, lowest first.
    fn select(&mut self, bits: &[Wire], options: &[Wire]) -> Wire {
        let Some((&highest, lower)) = bits.split_last() else { return options[0] };
        let half = 1 << lower.len();
        if options.len() <= half {
            return self.select(lower, options);
        }
        let (low, high) =
            (self.select(lower, &options[..half]), self.select(lower, &options[half..]));
        self.choose(highest, high, low)
    }

    /// The bits of a counter's count. Each row is summed first, since rows of one shape share the sum.
    fn count(&mut self, counter: &Counter, states: usize) -> Vec<Wire> {
        let counted: Vec<_> =
            (0..states).map(|state| constant(counter.states.contains(&(state as u8)))).collect();
        let mut rows = BTreeMap::<i8, Vec<Wire>>::new();
        for &(east, down) in &counter.offsets {
            let cell = self.cell(depth_for(states), east);
            rows.entry(down).or_default().push(self.select(&cell, &counted));
        }
        let mut sums = Vec::new();
        for (down, mut row) in rows {
            row.sort_by_key(|wire| wire.gate);
            let sum = self.sum(row.into_iter().map(|wire| vec![wire]).collect());
            let moved = |wire| if wire == OFF { OFF } else { Wire { down, ..wire } };
            sums.push(sum.into_iter().map(moved).collect());
        }
        self.sum(sums)
    }

    /// Adds numbers that are given as bits, lowest first.
    fn sum(&mut self, numbers: Vec<Vec<Wire>>) -> Vec<Wire> {
        let (mut total, mut carries) = (Vec::new(), Vec::new());
        while !carries.is_empty() || numbers.iter().any(|bits| bits.len() > total.len()) {
            let digits = numbers.iter().filter_map(|bits| bits.get(total.len()).copied());
            let mut column: VecDeque<_> =
                digits.chain(carries.drain(..)).filter(|&wire| wire != OFF).collect();
            while column.len() > 1 {
                let added: Vec<_> = column.drain(..column.len().min(3)).collect();
                let (digit, carry) = match added.len() {
                    3 => (Logic::Odd, Logic::Most),
                    _ => (Logic::Xor, Logic::And),
                };
                column.push_back(self.gate(digit, &added));
                carries.push(self.gate(carry, &added));
            }
            total.push(column.pop_front().unwrap_or(OFF));
        }
        total
    }
}
