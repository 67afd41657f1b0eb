//! The flags that say how a run does its work.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use life_sparse::{Engine, Options, Pattern};

use super::messages::note;
use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct Resources {
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto")]
    engine: EngineName,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The most memory that the engine may hold, such as 64MiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,

    /// Stop after this long, such as 10s or 5m; with -o, save the work in NAME.partial.mc
    #[arg(long, value_name = "T", value_parser = values::duration)]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineName {
    Auto,
    Sparse,
    Tile,
    Hashlife,
    Stream,
}

impl Resources {
    /// When the time allowed runs out, if it starts now.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    pub(crate) fn options(&self, pattern: &Pattern) -> Options {
        if matches!(self.engine, EngineName::Hashlife | EngineName::Stream)
            && !pattern.topology().is_plane()
        {
            note("HashLife needs the infinite plane, so the tile engine runs this grid");
        }
        let mut options = Options::default().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Sparse => Engine::Sparse,
            EngineName::Tile => Engine::Tile,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Stream => Engine::Stream,
        });
        if let Some(threads) = self.threads {
            options = options.threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        options
    }
}
