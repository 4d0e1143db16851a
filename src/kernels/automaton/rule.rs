//! A table compiled for stepping, and the choice of the vector instructions that step it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::block_sums;
use super::blocks::{HexBlock, SquareBlock};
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
    evaluator: Evaluator,
}

/// How the next state is computed: by a formula that stays in registers, or else gate by gate.
#[derive(Debug)]
enum Evaluator {
    ThreeOrTwo,
    TwoStates(Box<TwoStates>),
    FourStates(Box<FourStates>),
    HexTwoStates(Box<TwoStates>),
    HexFourStates(Box<FourStates>),
    Circuit(Circuit),
}

impl Rule {
    pub fn new(table: &Table) -> Rule {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let reach = table.reach();
        let evaluator = match table {
            _ if let Some(fate) = TwoStates::of::<SquareBlock>(table) => {
                match fate.is_three_or_two() {
                    true => Evaluator::ThreeOrTwo,
                    false => Evaluator::TwoStates(fate.into()),
                }
            }
            _ if let Some(fate) = FourStates::of::<SquareBlock>(table) => {
                Evaluator::FourStates(fate.into())
            }
            _ if let Some(fate) = TwoStates::of::<HexBlock>(table) => {
                Evaluator::HexTwoStates(fate.into())
            }
            _ if let Some(fate) = FourStates::of::<HexBlock>(table) => {
                Evaluator::HexFourStates(fate.into())
            }
            _ => Evaluator::Circuit(Circuit::new(&Network::of(table), reach)),
        };
        let (id, depth) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), depth_for(table.starts.len()));
        Rule { id, depth, reach, edge: table.edge, evaluator }
    }

    /// The work of stepping one word. Its unit, used for all work here, is about a nanosecond.
    pub(super) fn cost(&self) -> u64 {
        match &self.evaluator {
            Evaluator::Circuit(circuit) => 1 + circuit.gates() as u64 / 6,
            Evaluator::FourStates(_) | Evaluator::HexFourStates(_) => 2,
            Evaluator::ThreeOrTwo | Evaluator::TwoStates(_) | Evaluator::HexTwoStates(_) => 1,
        }
    }

    /// The work of one generation of a bounded board, in which nothing is skipped.
    pub fn work_on(&self, width: usize, height: usize) -> u64 {
        (width.div_ceil(WORD) * height.next_multiple_of(8)) as u64 * self.cost()
    }

    pub(super) fn can_fail(&self) -> bool {
        matches!(&self.evaluator, Evaluator::Circuit(circuit) if circuit.can_fail())
    }
}

/// [`Stepper::step`] as compiled for one set of vector instructions. Only [`Simd::available`] makes
/// one, so this processor has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Simd(unsafe fn(&mut Stepper, &Window, &mut [u64]) -> Change);

impl Simd {
    /// From the narrowest to the widest.
    pub fn available() -> impl Iterator<Item = Simd> {
        let levels = [
            Some(Simd(step_baseline)),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Simd(step_avx2)),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Simd(step_avx512)),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512vbmi2").then_some(Simd(step_avx512_vbmi2)),
        ];
        levels.into_iter().flatten()
    }
}

/// With what every processor of the target has: SSE2 on x86-64, NEON on AArch64, else plain words.
#[inline(never)]
fn step_baseline(stepper: &mut Stepper, window: &Window, out: &mut [u64]) -> Change {
    stepper.step_inline::<TwoRows>(window, out)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn step_avx2(stepper: &mut Stepper, window: &Window, out: &mut [u64]) -> Change {
    stepper.step_inline::<FourRows>(window, out)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn step_avx512(stepper: &mut Stepper, window: &Window, out: &mut [u64]) -> Change {
    stepper.step_inline::<EightRows>(window, out)
}

/// VBMI2 adds shifts that take in bits from a second word.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi2")]
fn step_avx512_vbmi2(stepper: &mut Stepper, window: &Window, out: &mut [u64]) -> Change {
    stepper.step_inline::<EightRows>(window, out)
}

/// Steps windows under one rule. Each thread has its own.
pub(super) struct Stepper<'a> {
    pub rule: &'a Rule,
    pub simd: Simd,
    registers: Vec<Line>,
}

impl<'a> Stepper<'a> {
    pub fn new(rule: &'a Rule, simd: Simd) -> Self {
        Stepper { rule, simd, registers: Vec::new() }
    }

    /// Writes the window's next generation into the same rows of the strip `out`.
    #[inline]
    pub fn step(&mut self, window: &Window, out: &mut [u64]) -> Change {
        // SAFETY: a `Simd` holds only a function whose instructions this processor has.
        unsafe { (self.simd.0)(self, window, out) }
    }

    /// The one body, compiled anew inside each of its callers.
    #[inline(always)]
    fn step_inline<V: Lanes>(&mut self, window: &Window, out: &mut [u64]) -> Change {
        match &self.rule.evaluator {
            Evaluator::ThreeOrTwo => {
                block_sums::step::<V, SquareBlock, 1>(&ThreeOrTwo, window, out)
            }
            // A copy on the stack cannot overlap `out`, so its terms may stay in registers.
            Evaluator::TwoStates(fate) => {
                block_sums::step::<V, SquareBlock, 1>(&{ **fate }, window, out)
            }
            Evaluator::FourStates(fate) => {
                block_sums::step::<V, SquareBlock, 2>(&{ **fate }, window, out)
            }
            Evaluator::HexTwoStates(fate) => {
                block_sums::step::<V, HexBlock, 1>(&{ **fate }, window, out)
            }
            Evaluator::HexFourStates(fate) => {
                block_sums::step::<V, HexBlock, 2>(&{ **fate }, window, out)
            }
            Evaluator::Circuit(circuit) => circuit.step(window, &mut self.registers, out),
        }
    }
}
