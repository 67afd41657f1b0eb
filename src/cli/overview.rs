//! What `--help` shows: the commands in groups, and for each the flags that matter to it.

use std::fmt::Write;

use clap::{Arg, Command};

const GROUPS: [(&str, &[&str]); 6] = [
    ("Run and look", &["run", "view", "render", "trace", "convert", "patterns"]),
    ("LeetCode 289", &["judge", "explain"]),
    ("Review", &["diff", "check", "git-setup"]),
    ("Build", &["transform", "combine", "find", "collide", "predecessor"]),
    ("Identify and search", &["identify", "soup", "search", "tally"]),
    ("Help", &["help", "man", "completions"]),
];
/// Shared flags that a command takes, but that its users seldom want. The manual page lists them.
const SELDOM_WANTED: [(&str, &[&str]); 15] = [
    ("view", &["at", "memory", "timeout"]),
    ("render", &["at"]),
    ("trace", &["at"]),
    ("convert", &["memory", "timeout"]),
    ("judge", &["memory", "timeout"]),
    ("explain", &["rule", "memory", "timeout"]),
    ("diff", &["grid_lines", "no_grid_lines", "memory"]),
    ("transform", &["at", "memory", "timeout"]),
    ("combine", &["memory", "timeout"]),
    ("find", &["at", "bounded", "unbounded", "counter", "grid_lines", "no_grid_lines", "memory"]),
    ("collide", &["at", "bounded", "viewport", "grid_lines", "no_grid_lines", "memory"]),
    ("predecessor", &["at", "memory"]),
    ("identify", &["at"]),
    ("soup", &["memory", "timeout"]),
    ("tally", &["memory", "timeout"]),
];
const HELP_ABOUT: &str = "Print this, or one command's flags and examples";

pub(super) fn arranged(mut program: Command) -> Command {
    // Commands have no flags until they are built. `help` keeps its plain form if it is added after.
    program = program.mut_subcommands(|mut command| {
        command.build();
        command
    });
    with_groups(with_flags_that_matter(program))
}

fn with_groups(program: Command) -> Command {
    let heading = program.get_styles().get_header();
    let name_style = program.get_styles().get_literal();
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for name in names {
            let about = program.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or(HELP_ABOUT.into(), ToString::to_string);
            // What follows a semicolon is left for the command's own help.
            let summary = about.split(';').next().unwrap_or_default();
            let _ = writeln!(template, "  {name_style}{name:12}{name_style:#} {summary}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}

fn with_flags_that_matter(program: Command) -> Command {
    SELDOM_WANTED.into_iter().fold(program, |program, (name, flags)| {
        program.mut_subcommand(name, |command| {
            let is_listed = |flag: &Arg| flags.contains(&flag.get_id().as_str());
            command.mut_args(|flag| if is_listed(&flag) { flag.hide(true) } else { flag })
        })
    })
}

#[test]
fn every_command_is_in_one_group() {
    let mut program = <super::Cli as clap::CommandFactory>::command();
    program.build();
    let shown = program.get_subcommands().filter(|command| !command.is_hide_set());
    let mut commands: Vec<_> = shown.map(Command::get_name).collect();
    let mut grouped = GROUPS.map(|(_, names)| names).concat();
    commands.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(grouped, commands);
}

#[test]
fn every_flag_that_is_seldom_wanted_exists_and_is_hidden() {
    let program = arranged(<super::Cli as clap::CommandFactory>::command());
    for (name, flags) in SELDOM_WANTED {
        let command = program.find_subcommand(name).unwrap();
        for id in flags {
            let flag = command.get_arguments().find(|flag| flag.get_id() == id);
            assert!(flag.is_some_and(Arg::is_hide_set), "{name} {id}");
        }
    }
}
