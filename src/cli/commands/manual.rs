//! `completions` and `man`: documents made from the argument definitions.

use clap::CommandFactory;

use crate::cli::Cli;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse completions bash > life-sparse.bash
  life-sparse completions zsh > _life-sparse")]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn execute(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "life-sparse", &mut script);
        stdout::print(script)?;
        Ok(Status::Done)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse man > life-sparse.1")]
pub(crate) struct Man;

impl Man {
    pub(super) fn execute(self) -> Result {
        stdout::print(page().map_err(Failure::new)?)?;
        Ok(Status::Done)
    }
}

/// One page for the whole program, with a section for each command.
fn page() -> std::io::Result<Vec<u8>> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    let mut section = |title: &str, text: String| {
        let lines = text.lines().map(|line| {
            format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
        });
        page.extend(format!(".SH {title}\n.nf\n{}.fi\n", lines.collect::<String>()).bytes());
    };
    section("DESCRIPTION", program.get_after_help().map(ToString::to_string).unwrap_or_default());
    for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
        section(
            &command.get_name().to_uppercase(),
            command.clone().term_width(72).render_long_help().to_string(),
        );
    }
    Ok(page)
}
