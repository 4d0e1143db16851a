//! A table compiled for stepping, and the choice of the vector instructions that step it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::circuit::{Circuit, Line};
use super::gates::Network;
use super::lifelike::{self, Polynomial, RowSums, ThreeOrTwo};
use super::strips::depth_for;
use super::table::Table;
use super::window::{Change, Window};

#[derive(Debug)]
pub(crate) struct Rule {
    /// Tells a field whether what it remembers of earlier generations was under this rule. Never 0.
    pub(super) id: u64,
    pub(super) depth: usize,
    pub(super) reach: usize,
    pub(super) edge: u8,
    logic: Logic,
}

#[derive(Debug)]
enum Logic {
    ThreeOrTwo,
    Polynomial(Polynomial),
    Circuit(Circuit),
}

impl Rule {
    pub fn new(table: &Table) -> Rule {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let reach = table.reach();
        let logic = match Polynomial::of(table) {
            Some(polynomial) if polynomial.is_three_or_two() => Logic::ThreeOrTwo,
            Some(polynomial) => Logic::Polynomial(polynomial),
            None => Logic::Circuit(Circuit::new(&Network::of(table), reach)),
        };
        let (id, depth) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), depth_for(table.starts.len()));
        Rule { id, depth, reach, edge: table.edge, logic }
    }

    /// The work of stepping one word. Its unit, used for all work here, is about a nanosecond.
    pub(super) fn cost(&self) -> u64 {
        match &self.logic {
            Logic::Circuit(circuit) => 1 + circuit.gates() as u64 / 6,
            _ => 1,
        }
    }

    pub(super) fn can_fail(&self) -> bool {
        matches!(&self.logic, Logic::Circuit(circuit) if circuit.can_fail())
    }
}

/// Vector instructions that this processor has: only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Simd(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    /// What every processor of the target has: SSE2 on x86-64, NEON on AArch64, else plain words.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// From the narrowest to the widest.
    pub fn available() -> impl Iterator<Item = Simd> {
        let levels = [
            Some(Level::Baseline),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Simd)
    }

    pub fn widest() -> Simd {
        Simd::available().last().unwrap_or(Simd(Level::Baseline))
    }
}

/// Steps windows under one rule. Each thread has its own.
pub(super) struct Stepper<'a> {
    pub rule: &'a Rule,
    simd: Simd,
    sums: RowSums,
    registers: Vec<Line>,
}

impl<'a> Stepper<'a> {
    pub fn new(rule: &'a Rule, simd: Simd) -> Self {
        Stepper { rule, simd, sums: RowSums::new(), registers: Vec::new() }
    }

    /// Writes the window's next generation into the same rows of the strip `out`.
    #[inline]
    pub fn step(&mut self, window: &Window, out: &mut [u64]) -> Change {
        match self.simd.0 {
            Level::Baseline => self.step_baseline(window, out),
            // SAFETY: a `Simd` holds only a level that was detected on this processor.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { self.step_avx2(window, out) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { self.step_avx512(window, out) },
        }
    }

    #[inline(never)]
    fn step_baseline(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline(window, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn step_avx2(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline(window, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f")]
    fn step_avx512(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline(window, out)
    }

    /// The one body, compiled anew inside each of its callers.
    #[inline(always)]
    fn step_inline(&mut self, window: &Window, out: &mut [u64]) -> Change {
        let sums = &mut self.sums;
        match &self.rule.logic {
            Logic::ThreeOrTwo => lifelike::step(&ThreeOrTwo, window, sums, out),
            Logic::Polynomial(polynomial) => lifelike::step(&polynomial.clone(), window, sums, out),
            Logic::Circuit(circuit) => circuit.step(window, &mut self.registers, out),
        }
    }
}
