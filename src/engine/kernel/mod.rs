//! The vector kernel: the next state of eight rows of 32 cells at once, shared by the tile engine
//! and HashLife. Bit x of a row is column x, and each generation spoils one more bit at each end.
//!
//! Everything below [`Kernel::run`] is `#[inline(always)]`. That is what lets it be compiled for
//! the CPU's own instructions; a function left out stays correct but becomes many times slower.

mod circuit;
mod shuffle;

use fearless_simd::{Level, Simd, dispatch};

use crate::rule::Rule;
use circuit::{Life, Lookup, Totalistic};

pub(crate) use circuit::Circuit;
pub(crate) use shuffle::{pair, transpose};

/// Work to be compiled for each instruction set and each kind of circuit.
pub(crate) trait Job {
    type Output;

    /// `circuits` holds the step from an even generation, then the step from an odd one.
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output;
}

/// A rule, made ready for one CPU.
#[derive(Clone)]
pub(crate) struct Kernel {
    level: Level,
    circuits: Circuits,
}

#[derive(Clone)]
enum Circuits {
    Life,
    Totalistic(Box<[Totalistic; 2]>),
    Lookup(Box<[Lookup; 2]>),
}

impl Kernel {
    pub(crate) fn new(rule: &Rule, level: Level) -> Self {
        let phases = [false, true].map(|odd| rule.phase(odd));
        let circuits = match phases.each_ref().map(Rule::moore_counts) {
            _ if phases == [Rule::LIFE; 2] => Circuits::Life,
            [Some(even), Some(odd)] => {
                Circuits::Totalistic([even, odd].map(Totalistic::new).into())
            }
            _ => Circuits::Lookup(phases.each_ref().map(Lookup::new).into()),
        };
        Self { level, circuits }
    }

    /// About how many nanoseconds one generation of 32x32 cells takes.
    pub(crate) fn cost(&self) -> u64 {
        match self.circuits {
            Circuits::Life => 9,
            Circuits::Totalistic(_) => 16,
            Circuits::Lookup(_) => 70,
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.circuits {
            Circuits::Life => dispatch!(self.level, simd => job.run(simd, &[Life, Life])),
            Circuits::Totalistic(pair) => dispatch!(self.level, simd => job.run(simd, pair)),
            Circuits::Lookup(pair) => dispatch!(self.level, simd => job.run(simd, pair)),
        }
    }
}
