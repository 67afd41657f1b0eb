//! One module for each command.

mod check;
mod collide;
mod combine;
mod convert;
mod diff;
mod explain;
mod find;
mod git;
mod identify;
mod judge;
mod manual;
mod patterns;
mod predecessor;
mod render;
mod run;
mod search;
mod soup;
mod tally;
mod trace;
mod transform;
mod view;

use super::output::Result;

pub(super) use combine::without_leading_hyphen;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Diff(diff::Diff),
    Check(check::Check),
    GitSetup(git::Setup),
    #[command(hide = true)]
    GitTextconv(git::Textconv),
    #[command(hide = true)]
    GitDifftool(git::Difftool),
    Judge(judge::Judge),
    Explain(explain::Explain),
    Identify(identify::Identify),
    Trace(trace::Trace),
    Soup(soup::Soup),
    Search(search::Search),
    Tally(tally::Tally),
    Transform(transform::Transform),
    Combine(combine::Combine),
    Find(find::Find),
    Collide(collide::Collide),
    Predecessor(predecessor::Predecessor),
    Render(render::Render),
    View(view::View),
    Patterns(patterns::Patterns),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(super) fn execute(self) -> Result {
        match self {
            Self::Run(command) => command.execute(),
            Self::Convert(command) => command.execute(),
            Self::Diff(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::GitSetup(command) => command.execute(),
            Self::GitTextconv(command) => command.execute(),
            Self::GitDifftool(command) => command.execute(),
            Self::Judge(command) => command.execute(),
            Self::Explain(command) => command.execute(),
            Self::Identify(command) => command.execute(),
            Self::Trace(command) => command.execute(),
            Self::Soup(command) => command.execute(),
            Self::Search(command) => command.execute(),
            Self::Tally(command) => command.execute(),
            Self::Transform(command) => command.execute(),
            Self::Combine(command) => command.execute(),
            Self::Find(command) => command.execute(),
            Self::Collide(command) => command.execute(),
            Self::Predecessor(command) => command.execute(),
            Self::Render(command) => command.execute(),
            Self::View(command) => command.execute(),
            Self::Patterns(command) => command.execute(),
            Self::Completions(command) => command.execute(),
            Self::Man(command) => command.execute(),
        }
    }
}
