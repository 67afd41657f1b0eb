//! What stays the same for a whole simulation, whichever engine is running.

use fearless_simd::Level;

use super::costs::Costs;
use super::interrupt::Interrupt;
use super::kernel::Kernel;
use super::machine;
use super::states::StateKernel;
use super::threads::{Helpers, Team};
use crate::pattern::rule::{BinaryRule, Family, Rule};

const MAX_THREADS: usize = 256;
/// About what a thread keeps for itself, which no engine counts.
const BYTES_PER_THREAD: u64 = 2 << 20;

/// What a simulation may use. `None` leaves it to the machine, which is asked only if it matters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resources {
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
}

impl Resources {
    pub(crate) fn threads(&self) -> usize {
        let affordable = self.memory.unwrap_or(u64::MAX) / BYTES_PER_THREAD;
        let by_default = || (machine::default_threads() as u64).min(affordable) as usize;
        self.threads.unwrap_or_else(by_default).clamp(1, MAX_THREADS)
    }
}

pub(super) struct Context {
    /// For the rule, or for the two-state rule that it is built on.
    pub(super) kernel: Kernel,
    /// For a rule with more states or a longer range.
    pub(super) states: Option<StateKernel>,
    pub(super) costs: Costs,
    pub(super) interrupt: Interrupt,
    resources: Resources,
    helpers: Helpers,
}

impl Context {
    pub(super) fn new(rule: &Rule, resources: Resources, interrupt: Interrupt) -> Self {
        let (kernel, states, costs) = prepare(rule, Level::new());
        Self { kernel, states, costs, interrupt, resources, helpers: Helpers::default() }
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        (self.kernel, self.states, self.costs) = prepare(rule, self.kernel.level());
    }

    /// The most bytes that an engine may hold.
    pub(super) fn memory(&self) -> u64 {
        machine::engine_memory(self.resources.memory)
    }

    pub(super) fn threads(&self) -> usize {
        self.resources.threads()
    }

    /// Up to so many threads. `None` if that comes to one.
    pub(super) fn team(&self, wanted: usize) -> Option<Team<'_>> {
        self.helpers.team(wanted.min(self.threads()))
    }
}

fn prepare(rule: &Rule, level: Level) -> (Kernel, Option<StateKernel>, Costs) {
    let base = match &rule.0 {
        Family::Binary(rule) => rule,
        Family::Generations(rule) => &rule.base,
        Family::Marked(rule) => &rule.table,
        Family::Ranged(_) | Family::Tree(_) => &BinaryRule::LIFE,
    };
    let kernel = Kernel::new(base, level);
    let states = StateKernel::new(rule);
    let costs = Costs::new(kernel.family(), kernel.native_lanes());
    let costs = states.as_ref().map_or(costs, |states| costs.for_states(states.cell_cost()));
    (kernel, states, costs)
}

#[test]
fn little_memory_means_few_threads_unless_they_were_asked_for() {
    let threads = |threads, memory| Resources { threads, memory: Some(memory) }.threads();
    assert_eq!([0, 3 << 20].map(|memory| threads(None, memory)), [1, 1]);
    assert_eq!(threads(None, 4 << 20), machine::default_threads().min(2));
    assert_eq!(threads(Some(5), 0), 5);
}
