//! JavaScript, on Node.js.

use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    signs: &["gameOfLife=function(board)", "gameOfLife=(board)", "gameOfLife(board){"],
    signature: "var gameOfLife = function(board)",
    tools: "Node.js",
    build,
};

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    builder.write_solution("solution.js", &builder.source.clone())?;
    launch(builder)
}

/// Starts the `solution.js` that has been written.
pub(super) fn launch(builder: &Builder) -> Result<Launch, JudgeError> {
    builder.write("harness.cjs", include_str!("../harness/harness.cjs"))?;
    let node = builder.run(&["node", "nodejs"], &["--version"])?;
    let here = std::env::current_dir().unwrap_or_default();
    Ok(builder
        .launch(node, &["harness.cjs", &builder.home.to_string_lossy(), &here.to_string_lossy()]))
}
