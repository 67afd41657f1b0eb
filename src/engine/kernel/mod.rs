//! The vector kernel, which all the fast engines share.
//!
//! A row is 32 cells, with column x in bit x, and a vector holds a row in each lane. `circuit`
//! turns four vectors of rows into the next states of the middle two, and `window` arranges rows so
//! that this is nearly all there is to do. It is written once, for any width of vector.
//!
//! Everything below [`Kernel::run`] is `#[inline(always)]`. That is what lets it be compiled for
//! the CPU's own instructions; a function left out stays correct but becomes many times slower.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod circuit;
mod letters;
mod life;
mod lookup;
mod rows;
mod square;
mod totalistic;
mod window;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x8, u32x16};

use crate::pattern::rule::BinaryRule;
use life::Life;
use lookup::Lookup;
use totalistic::Totalistic;

pub(crate) use circuit::Circuit;
pub(crate) use rows::{Rows, WideRows};
pub(crate) use square::{Square, square_of};
pub(crate) use window::{BAND, Slab, SlabStepper, step, step_between};

/// Work to be compiled for each instruction set and each kind of circuit.
pub(crate) trait Job {
    type Output;

    /// `circuits` holds the step from an even generation, then the step from an odd one.
    fn run<S: Simd, V: WideRows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output;
}

/// Work to be compiled for each instruction set, whatever the rule.
pub(crate) trait VectorJob {
    type Output;

    fn run<S: Simd, V: WideRows<S>>(self, simd: S) -> Self::Output;
}

struct WithCircuits<'a, J, C>(J, &'a [C; 2]);

impl<J: Job, C: Circuit> VectorJob for WithCircuits<'_, J, C> {
    type Output = J::Output;

    #[inline(always)]
    fn run<S: Simd, V: WideRows<S>>(self, simd: S) -> J::Output {
        self.0.run::<S, V, C>(simd, self.1)
    }
}

/// Which circuit a rule needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Life,
    Totalistic,
    Letters,
    Lookup,
}

/// A rule, made ready for one CPU.
#[derive(Clone)]
pub(crate) struct Kernel {
    level: Level,
    /// Tests set this to try 16 lanes on a CPU that has eight.
    #[cfg(test)]
    pub(crate) forces_wide: bool,
    circuits: Circuits,
}

#[derive(Clone)]
enum Circuits {
    Life,
    Totalistic(Box<[Totalistic; 2]>),
    Lookup(Box<[Lookup; 2]>),
}

impl Kernel {
    pub(crate) fn new(rule: &BinaryRule, level: Level) -> Self {
        let phases = [false, true].map(|odd| rule.phase(odd));
        let circuits = match phases.each_ref().map(BinaryRule::moore_counts) {
            _ if phases == [BinaryRule::LIFE; 2] => Circuits::Life,
            [Some(even), Some(odd)] => {
                Circuits::Totalistic([even, odd].map(Totalistic::new).into())
            }
            _ => Circuits::Lookup(phases.each_ref().map(Lookup::new).into()),
        };
        Self {
            level,
            #[cfg(test)]
            forces_wide: false,
            circuits,
        }
    }

    pub(crate) fn family(&self) -> Family {
        match &self.circuits {
            Circuits::Life => Family::Life,
            Circuits::Totalistic(_) => Family::Totalistic,
            Circuits::Lookup(pair) if pair.iter().all(Lookup::has_letters) => Family::Letters,
            Circuits::Lookup(_) => Family::Lookup,
        }
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    /// How many rows one of the CPU's own vectors holds.
    pub(crate) fn native_lanes(&self) -> usize {
        self.run_vectors(NativeLanes)
    }

    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.circuits {
            Circuits::Life => self.run_vectors(WithCircuits(job, &[Life, Life])),
            Circuits::Totalistic(pair) => self.run_vectors(WithCircuits(job, pair)),
            Circuits::Lookup(pair) => self.run_vectors(WithCircuits(job, pair)),
        }
    }

    /// Every instruction set adds a copy of the kernel to the build, so x86 has only three.
    #[inline(never)]
    pub(crate) fn run_vectors<J: VectorJob>(&self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.level.as_avx512() {
            self.run_on(simd, job)
        } else if let Some(simd) = self.level.as_avx2() {
            self.run_on(simd, job)
        } else {
            self.run_on(self.level.as_sse2().expect("every x86-64 CPU has SSE2"), job)
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(self.level, simd => self.run_on(simd, job))
    }

    /// A window is at least eight lanes tall, so narrower vectors are used in pairs.
    #[inline(always)]
    fn run_on<S: Simd, J: VectorJob>(&self, simd: S, job: J) -> J::Output {
        simd.vectorize(
            #[inline(always)]
            || {
                #[cfg(test)]
                if const { S::u32s::LEN == 8 } && self.forces_wide {
                    return job.run::<S, u32x16<S>>(simd);
                }
                if const { S::u32s::LEN >= 16 } {
                    job.run::<S, u32x16<S>>(simd)
                } else {
                    job.run::<S, u32x8<S>>(simd)
                }
            },
        )
    }
}

struct NativeLanes;

impl VectorJob for NativeLanes {
    type Output = usize;

    fn run<S: Simd, V: WideRows<S>>(self, _simd: S) -> usize {
        S::u32s::LEN
    }
}
