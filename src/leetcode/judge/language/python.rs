//! Python 3, and Python 2.

use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "Python",
    extensions: &["py"],
    signs: &["defgameOfLife(", "defgame_of_life("],
    signature: "def gameOfLife(self, board), in a class Solution",
    tools: "Python 3",
    build,
};

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    builder.write_solution("solution.py", &builder.source.clone())?;
    builder.write("harness.py", include_str!("../harness/harness.py"))?;
    builder.write("python2.py", include_str!("../harness/python2.py"))?;
    let python = builder.run(&["python3", "python"], &["--version"])?;
    Ok(builder.launch(python, &["-B", "harness.py", &builder.home.to_string_lossy()]))
}
