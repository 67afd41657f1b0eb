//! `view`: watch and draw patterns in the terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use life_sparse::Pattern;
use life_sparse::input::Input;

use crate::cli::args::input::{self, Reading};
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::output::Result;
use crate::cli::output::messages::Failure;
use crate::cli::viewer;

/// Watch, explore and draw patterns in the terminal; ? lists the keys
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse view
  life-sparse view gosper-glider-gun
  life-sparse view glider --rule B3/S23:T20,12")]
pub(crate) struct View {
    #[arg(help = format!("{} [default: an empty plane]", input::HELP))]
    input: Option<OsString>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl View {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        if !io::stdout().is_terminal() {
            return Err(
                Failure::new("view needs a terminal").help("`life-sparse render` draws to a file")
            );
        }
        let (title, pattern, rules) = match &self.input {
            Some(argument) => {
                let input = self.reading.load(argument)?;
                (input.title().to_owned(), input.document.pattern, input.rules)
            }
            None => (
                "life-sparse".into(),
                Pattern::default(),
                self.reading.rules.for_input(Input::Standard),
            ),
        };
        viewer::show(&title, self.setup.apply_to(&pattern, &rules)?, rules, options)
    }
}
