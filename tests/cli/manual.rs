//! The examples in the README, the docs and `--help` work as typed.

use std::fs;

use crate::shell::Shell;

fn document(name: &str) -> String {
    fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn code_blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn console_examples_print_what_they_show() {
    for name in [
        "README.md",
        "docs/commands.md",
        "docs/boards.md",
        "docs/review.md",
        "docs/build.md",
        "docs/identify.md",
        "docs/search.md",
        "docs/formats.md",
        "docs/rules.md",
    ] {
        let (shell, text) = (Shell::new(), document(name));
        fs::write(
            shell.path("solution.rs"),
            crate::judge::right("rs").replace("+= old", "+= board").replace("print!", "format!"),
        )
        .unwrap();
        let blocks: Vec<_> =
            code_blocks(&text, "console").map(|block| format!("\n{block}")).collect();
        assert!(!blocks.is_empty(), "{name}");
        for example in blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
            // A command goes on over the lines that start with a second prompt.
            let example = example.replace("\n> ", "\r");
            let (command, shown) = example.split_once('\n').unwrap_or((&example, ""));
            let command = &command.replace('\r', "\n");
            assert_eq!(shell.run(command).1.trim_end(), shown.trim_end(), "{name}: {command}");
        }
    }
}

#[test]
fn the_readmes_first_command_moves_the_glider() {
    let readme = document("README.md");
    let arguments =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    assert!(Shell::new().ok(&format!("life-sparse {arguments}")).contains("Pos=25,25 Gen=100"));
}

#[test]
fn every_command_has_examples_that_work() {
    let shell = Shell::new();
    let (help, page) = (shell.ok("life-sparse --help"), shell.ok("life-sparse man"));
    let listed = help.split_once("Options:").unwrap().0;
    let commands: Vec<_> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| *name != "help")
        .collect();
    assert_eq!(commands.len(), 22);
    fs::write(shell.path("solution.rs"), crate::judge::right("rs")).unwrap();
    for command in commands {
        assert!(page.contains(&format!(".SH {}\n", command.to_uppercase())));
        let help = shell.ok(&format!("life-sparse {command} --help"));
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            let (status, output) = shell.run(example);
            let expected = match command {
                "diff" => 1,
                "judge" if example.ends_with("cat") => 1,
                // These need a terminal, and a repository.
                "view" | "git-setup" => 2,
                _ => 0,
            };
            assert_eq!(status, expected, "{example}\n{output}");
        }
    }
}

#[test]
fn every_file_in_patterns_is_bundled() {
    let shell = Shell::new();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let compare = |path: std::path::PathBuf| {
        shell.ok(&format!("life-sparse diff {:?} {path:?}", path.file_stem().unwrap()))
    };
    assert_eq!(files.map(compare).count(), life_sparse::bundled::all().len());
}
