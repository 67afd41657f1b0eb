//! C#, on .NET or on Mono.

use super::builder::{PROGRAM, without_lines};
use super::outline::{Entry, Outline};
use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "C#",
    extensions: &["cs"],
    signs: &["GameOfLife(int[][]"],
    signature: "public void GameOfLife(int[][] board), in a class Solution",
    tools: "the .NET SDK, or Mono",
    build,
};

const USINGS: &str =
    "using System; using System.Collections.Generic; using System.Linq; using System.Text; ";
const TEST_MARKS: [&str; 3] = ["[Test", "[Fact", "[Theory"];

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let outline = Outline::of(&builder.source);
    let entry = outline.entry()?.unwrap_or(Entry::method("GameOfLife"));
    // The rest of the user's project is not here, and a namespace for the whole file changes nothing.
    let is_foreign = |line: &str| {
        let is_using =
            line.starts_with("using ") && !line.contains("System") && !line.contains(['=', '(']);
        is_using || (line.starts_with("namespace ") && line.trim_end().ends_with(';'))
    };
    let source = without_lines(&outline.without_main_and(&TEST_MARKS), is_foreign);
    builder.write_solution("solution.cs", &(USINGS.to_owned() + &source))?;
    builder.write("Harness.cs", include_str!("../harness/Harness.cs"))?;
    let [class, method] = [entry.class().unwrap_or_default(), &entry.function];
    if builder.run(&["dotnet", "mcs"], &["--version"])? == "mcs" {
        let output = format!("-out:{PROGRAM}");
        builder.run(&["mcs"], &["-debug", "-warn:0", &output, "solution.cs", "Harness.cs"])?;
        return Ok(builder.launch("mono", &["--debug", PROGRAM, class, method]));
    }
    builder.write("built.csproj", include_str!("../harness/built.csproj"))?;
    builder
        .run(&["dotnet"], &["build", "--nologo", "--disable-build-servers", "-v:q", "-o", "out"])?;
    Ok(builder.launch("dotnet", &["out/built.dll", class, method]))
}
