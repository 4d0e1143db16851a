//! A table compiled for stepping, and the choice of the vector instructions that step it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::block_sums;
use super::circuit::{Circuit, Line};
use super::fates::{FourStates, ThreeOrTwo, TwoStates};
use super::gates::Network;
#[cfg(target_arch = "x86_64")]
use super::lanes::x86::{EightRows, FourRows};
use super::lanes::{Lanes, TwoRows};
use super::strips::{WORD, depth_for};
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
    TwoStates(Box<TwoStates>),
    FourStates(Box<FourStates>),
    Circuit(Circuit),
}

impl Rule {
    pub fn new(table: &Table) -> Rule {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let reach = table.reach();
        let logic = match (TwoStates::of(table), FourStates::of(table)) {
            (Some(fate), _) if fate.is_three_or_two() => Logic::ThreeOrTwo,
            (Some(fate), _) => Logic::TwoStates(Box::new(fate)),
            (_, Some(fate)) => Logic::FourStates(Box::new(fate)),
            _ => Logic::Circuit(Circuit::new(&Network::of(table), reach)),
        };
        let (id, depth) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), depth_for(table.starts.len()));
        Rule { id, depth, reach, edge: table.edge, logic }
    }

    /// The work of stepping one word. Its unit, used for all work here, is about a nanosecond.
    pub(super) fn cost(&self) -> u64 {
        match &self.logic {
            Logic::Circuit(circuit) => 1 + circuit.gates() as u64 / 6,
            Logic::FourStates(_) => 2,
            Logic::ThreeOrTwo | Logic::TwoStates(_) => 1,
        }
    }

    /// The work of one generation of a bounded board, in which nothing is skipped.
    pub fn work_on(&self, width: usize, height: usize) -> u64 {
        (width.div_ceil(WORD) * height.next_multiple_of(8)) as u64 * self.cost()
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
    /// With the shifts that take in bits from a second word.
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2,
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
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512vbmi2").then_some(Level::Avx512Vbmi2),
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
    registers: Vec<Line>,
}

impl<'a> Stepper<'a> {
    pub fn new(rule: &'a Rule, simd: Simd) -> Self {
        Stepper { rule, simd, registers: Vec::new() }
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
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vbmi2 => unsafe { self.step_avx512_vbmi2(window, out) },
        }
    }

    #[inline(never)]
    fn step_baseline(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline::<TwoRows>(window, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn step_avx2(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline::<FourRows>(window, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f")]
    fn step_avx512(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline::<EightRows>(window, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512vbmi2")]
    fn step_avx512_vbmi2(&mut self, window: &Window, out: &mut [u64]) -> Change {
        self.step_inline::<EightRows>(window, out)
    }

    /// The one body, compiled anew inside each of its callers.
    #[inline(always)]
    fn step_inline<V: Lanes>(&mut self, window: &Window, out: &mut [u64]) -> Change {
        match &self.rule.logic {
            Logic::ThreeOrTwo => block_sums::step::<V, 1>(&ThreeOrTwo, window, out),
            // A copy on the stack cannot overlap `out`, so its terms may stay in registers.
            Logic::TwoStates(fate) => block_sums::step::<V, 1>(&{ **fate }, window, out),
            Logic::FourStates(fate) => block_sums::step::<V, 2>(&{ **fate }, window, out),
            Logic::Circuit(circuit) => circuit.step(window, &mut self.registers, out),
        }
    }
}
