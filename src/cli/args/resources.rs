//! The flags that say what a command may use, and how a run does its work.

use std::num::NonZeroUsize;
use std::time::Duration;

use life_sparse::{Engine, Options, Pattern};

use super::values;
use crate::cli::output::Result;
use crate::cli::output::messages::note;
use crate::cli::stop;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// The most memory to use, such as 64MiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub(crate) memory: Option<u64>,

    /// Stop after this long, such as 10s or 5m
    #[arg(long, value_name = "T", value_parser = values::duration)]
    timeout: Option<Duration>,
}

impl Limits {
    /// Starts the clock and listens for signals. Every long call is to be given the options.
    pub(crate) fn enforce(&self) -> Result<Options> {
        stop::start(self.timeout, self.memory)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineChoice {
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto", value_parser = values::one_of(ENGINES))]
    engine: Engine,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

const ENGINES: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("sparse", Engine::Sparse),
    ("tile", Engine::Tile),
    ("hashlife", Engine::HashLife),
    ("stream", Engine::Stream),
];

impl EngineChoice {
    pub(crate) fn apply(&self, options: &Options, pattern: &Pattern) -> Options {
        let stand_in = self.engine.stand_in(&pattern.universe());
        if self.engine != Engine::Auto && stand_in != self.engine {
            note(if pattern.topology().is_plane() {
                format!(
                    "the {} engine cannot run this rule, so the {stand_in} engine does",
                    self.engine
                )
            } else {
                "HashLife needs the infinite plane, so the tile engine runs this grid".into()
            });
        }
        let options = options.clone().engine(self.engine);
        match self.threads {
            Some(threads) => options.threads(threads.get()),
            None => options,
        }
    }

    /// The flags that make this choice again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let engine = (self.engine != Engine::Auto).then(|| format!("--engine {}", self.engine));
        engine.into_iter().chain(self.threads.map(|count| format!("--threads {count}"))).collect()
    }
}
