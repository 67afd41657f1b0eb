//! C++.

use super::outline::{Entry, Outline};
use super::{Builder, Language, c};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "hpp", "hh"],
    signs: &["gameOfLife(vector<", "gameOfLife(std::vector<"],
    signature: "void gameOfLife(vector<vector<int>>& board), in a class Solution",
    tools: "a C++ compiler, such as GCC or Clang",
    build,
};

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let entry = Outline::of(&builder.source).entry()?.unwrap_or(Entry::method("gameOfLife"));
    let access = if entry.class().is_some() { "()." } else { "::" };
    let call = format!("{}{access}{}", entry.path("::"), entry.function);
    builder
        .write("harness.cpp", &include_str!("../harness/harness.cpp").replace("SOLUTION", &call))?;
    let standards = ["-std=c++2b", "-std=c++2a"];
    c::compile(builder, "cpp", &["c++", "g++", "clang++"], &standards, &["-fno-access-control"])
}
