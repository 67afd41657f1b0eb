//! Rust.

use super::builder::PROGRAM;
use super::outline::{Entry, Outline};
use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    signs: &["fngame_of_life("],
    signature: "pub fn game_of_life(board: &mut Vec<Vec<i32>>), in an impl Solution",
    tools: "Rust",
    build,
};

/// The solution is a module. A child of it can call what is private.
const ENDING: &str = r#"use crate::*; #[path = "harness_call.rs"] pub mod harness_call;"#;

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let entry = Outline::of(&builder.source).entry()?.unwrap_or(Entry::method("game_of_life"));
    let path = format!("super::{}::{}", entry.path("::"), entry.function).replace("::::", "::");
    let call = format!("pub fn call(board: &mut Vec<Vec<i32>>) {{ let _ = {path}(board); }}");
    builder.write_solution("solution.rs", &(builder.source.clone() + ENDING))?;
    builder.write("harness_call.rs", &call)?;
    builder.write("harness.rs", include_str!("../harness/harness.rs"))?;
    // LeetCode builds without overflow checks, and some solutions count on that.
    let flags = "--edition=2021 --error-format=short -Awarnings -Cdebug-assertions=off -Coverflow-checks=off";
    let arguments: Vec<&str> = flags.split(' ').chain(["harness.rs", "-o", PROGRAM]).collect();
    builder.run(&["rustc"], &arguments)?;
    Ok(builder.built_program())
}
