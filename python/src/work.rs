//! Doing work without the GIL, so that it can be watched and stopped.
//!
//! Python notices Ctrl-C only on its main thread, with the GIL. So a run goes in short slices. Other
//! long work goes to another thread, while the caller looks for signals and reports progress.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use life_sparse::{Count, Monitor, Options, Simulation, SimulationError};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{refused, stopped};
use crate::values::Int;

const TICK: Duration = Duration::from_millis(50);
/// Engines and saving stop well within this. Reading and comparing cannot be cancelled, so after it
/// they are left to finish unheeded.
const GRACE: Duration = Duration::from_millis(500);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
/// Work on fewer cells than this is over before a thread could start.
const FEW_CELLS: u64 = 1 << 18;

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Limits {
    pub(crate) options: Options,
    monitor: Monitor,
    timeout: Option<Duration>,
    progress: Option<Py<PyAny>>,
}

impl Default for Limits {
    fn default() -> Self {
        let monitor = Monitor::default();
        let options = Options::default().monitor(&monitor);
        Self { options, monitor, timeout: None, progress: None }
    }
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (*, progress=None, timeout=None, memory=None, threads=None))]
    fn new(
        progress: Option<Py<PyAny>>,
        timeout: Option<f64>,
        memory: Option<Int>,
        threads: Option<Int>,
    ) -> PyResult<Self> {
        let Self { mut options, monitor, .. } = Self::default();
        if let Some(bytes) = memory {
            options = options.memory(bytes.within("memory")?);
        }
        match threads.map(|threads| threads.within("threads")).transpose()? {
            Some(0) => return Err(refused("threads must be 1 or more")),
            Some(threads) => options = options.threads(threads),
            None => {}
        }
        let timeout = timeout.map(Duration::try_from_secs_f64).transpose();
        let timeout = timeout.map_err(|_| refused("timeout must be a number of seconds"))?;
        Ok(Self { options, monitor, timeout, progress })
    }
}

impl Limits {
    /// Runs to a generation in slices, between which Ctrl-C, the timeout and progress are seen to.
    pub(crate) fn advance(
        &self,
        py: Python,
        simulation: &mut Simulation,
        target: &Count,
    ) -> PyResult<()> {
        self.monitor.clear();
        let start = Instant::now();
        while !py.detach(|| simulation.advance_for(target, TICK)).map_err(stopped)? {
            self.check(py, start)?;
        }
        self.report(py)
    }

    /// Does work that ends early on Ctrl-C, on the timeout, or if the progress callback raises.
    pub(crate) fn watch<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        self.monitor.clear();
        let outcome = self.on_a_thread(py, work)?;
        self.report(py).map(|()| outcome)
    }

    fn on_a_thread<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        let start = Instant::now();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work()))?;
        loop {
            match receive(py, &mut receiver, TICK) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => {}
                Err(_) => return Err(PyRuntimeError::new_err("life-sparse has panicked")),
            }
            if let Err(reason) = self.check(py, start) {
                self.monitor.cancel();
                let _ = receive(py, &mut receiver, GRACE);
                return Err(reason);
            }
        }
    }

    fn check(&self, py: Python, start: Instant) -> PyResult<()> {
        py.check_signals()?;
        if self.timeout.is_some_and(|timeout| start.elapsed() >= timeout) {
            return Err(stopped(SimulationError::TimedOut));
        }
        self.report(py)
    }

    fn report(&self, py: Python) -> PyResult<()> {
        match &self.progress {
            Some(callback) => callback.call1(py, (Int::from(self.monitor.generation()),)).map(drop),
            None => Ok(()),
        }
    }
}

/// A receiver can be lent to other threads only by `&mut`.
fn receive<T: Send>(
    py: Python,
    receiver: &mut Receiver<T>,
    wait: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(wait))
}

/// Work on cells that runs no engine.
pub(crate) fn on_cells<T: Send + 'static>(
    py: Python,
    cells: Count,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    if cells <= FEW_CELLS.into() { py.detach(work) } else { Limits::default().watch(py, work) }
}
