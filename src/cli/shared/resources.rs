//! The flags that say what a command may use, and how a run does its work.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::ValueEnum;
use life_sparse::{Engine, Options, Pattern};

use super::messages::note;
use super::{Result, stop, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// The most memory for each stage of the work, such as 64MiB [default: half of the machine's
    /// for the engine]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub(crate) memory: Option<u64>,

    /// Stop after this long, such as 10s or 5m; `run -o` saves its work in NAME.partial.mc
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
    #[arg(long, default_value = "auto")]
    engine: EngineName,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EngineName {
    Auto,
    Sparse,
    Tile,
    Hashlife,
    Stream,
}

impl EngineChoice {
    pub(crate) fn apply(&self, options: &Options, pattern: &Pattern) -> Options {
        if matches!(self.engine, EngineName::Hashlife | EngineName::Stream)
            && !pattern.topology().is_plane()
        {
            note("HashLife needs the infinite plane, so the tile engine runs this grid");
        }
        let options = options.clone().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Sparse => Engine::Sparse,
            EngineName::Tile => Engine::Tile,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Stream => Engine::Stream,
        });
        match self.threads {
            Some(threads) => options.threads(threads.get()),
            None => options,
        }
    }

    /// The flags that make this choice again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let name = self.engine.to_possible_value().filter(|_| self.engine != EngineName::Auto);
        let engine = name.map(|name| format!("--engine {}", name.get_name()));
        engine.into_iter().chain(self.threads.map(|count| format!("--threads {count}"))).collect()
    }
}
