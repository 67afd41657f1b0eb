//! TypeScript, compiled to JavaScript.

use super::{Builder, Language, javascript};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "TypeScript",
    extensions: &["ts"],
    signs: &["(board:number[][])"],
    signature: "function gameOfLife(board: number[][]): void",
    tools: "Node.js, and then TypeScript with `npm install --global typescript`",
    build,
};

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    builder.write_solution("solution.ts", &builder.source.clone())?;
    let flags =
        "--target es2020 --module commonjs --sourceMap --skipLibCheck --noResolve solution.ts";
    match builder.run(&["tsc"], &flags.split(' ').collect::<Vec<_>>()) {
        // A file's imports and test framework are not here, so only errors of syntax count.
        Err(JudgeError::NotBuilt(said))
            if said.contains("error TS") && !has_syntax_error(&said) => {}
        outcome => _ = outcome?,
    }
    javascript::launch(builder)
}

/// Those are numbered from 1000 to 1999.
fn has_syntax_error(said: &str) -> bool {
    said.split("error TS1").skip(1).any(|rest| rest.find(':') == Some(3))
}
