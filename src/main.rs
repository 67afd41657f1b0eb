//! The `life-sparse` program.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let status = cli::Cli::parse().execute().unwrap_or_else(|failure| failure.report());
    ExitCode::from(status as u8)
}
