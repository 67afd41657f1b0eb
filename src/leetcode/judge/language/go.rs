//! Go.

use super::builder::{PROGRAM, without_lines};
use super::outline::Outline;
use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "Go",
    extensions: &["go"],
    signs: &["funcgameOfLife("],
    signature: "func gameOfLife(board [][]int)",
    tools: "Go",
    build,
};

/// The packages that a solution may use without importing them.
const PACKAGES: &str = "bytes cmp container/heap container/list fmt maps math math/bits os slices sort strconv strings";

/// Go refuses an import that is not used, so the compiler is asked which are missing.
fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let function =
        Outline::of(&builder.source).entry()?.map_or("gameOfLife".into(), |entry| entry.function);
    builder.write(
        "harness.go",
        &include_str!("../harness/harness.go").replace("SOLUTION", &function),
    )?;
    match compile(builder, "") {
        Err(JudgeError::NotBuilt(errors)) => compile(builder, &errors),
        first => first,
    }?;
    Ok(builder.built_program())
}

fn compile(builder: &mut Builder, earlier_errors: &str) -> Result<(), JudgeError> {
    let lacks = |name: &str| {
        let error = format!("undefined: {}", name.rsplit('/').next().unwrap_or(name));
        earlier_errors.lines().any(|line| line.ends_with(&error))
    };
    let missing = PACKAGES.split(' ').filter(|package| lacks(package));
    let imports: String = missing.map(|package| format!("import \"{package}\"; ")).collect();
    // These two are built in from Go 1.21.
    let missing = [("min", '<'), ("max", '>')].into_iter().filter(|(name, _)| lacks(name));
    let functions: String = missing.map(|(name, beats)| extreme(name, beats)).collect();
    // The user's `main` stays, without its name, so that its imports are still used.
    let source = without_lines(&builder.source, |line| line.starts_with("package "));
    let source = source.replace("func main()", "func _()");
    builder
        .write_solution("solution.go", &format!("package main; {imports}{source}{functions}"))?;
    builder
        .run(&["go"], &["build", "-gcflags=-e", "-o", PROGRAM, "solution.go", "harness.go"])
        .map(drop)
}

fn extreme(name: &str, beats: char) -> String {
    format!(
        "func {name}(best int, rest ...int) int {{ \
         for _, n := range rest {{ if n {beats} best {{ best = n }} }}; return best }}\n"
    )
}
