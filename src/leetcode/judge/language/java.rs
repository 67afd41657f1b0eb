//! Java.

use super::builder::without_lines;
use super::outline::{Entry, Outline, code_only};
use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "Java",
    extensions: &["java"],
    signs: &["gameOfLife(int[][]"],
    signature: "public void gameOfLife(int[][] board), in a class Solution",
    tools: "a Java Development Kit",
    build,
};

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; import javafx.util.*; ";
const TEST_MARKS: [&str; 4] = ["@Test", "@Before", "@After", "@ParameterizedTest"];

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let outline = Outline::of(&builder.source);
    let entry = outline.entry()?.unwrap_or(Entry::method("gameOfLife"));
    // The rest of the user's project is not here.
    let is_foreign = |line: &str| {
        line.starts_with("package ") || (line.starts_with("import ") && !line.contains(" java"))
    };
    let source = without_lines(&outline.without_main_and(&TEST_MARKS), is_foreign);
    let file = format!("{}.java", public_class(&source).unwrap_or("Solution".into()));
    builder.write_solution(&file, &(IMPORTS.to_owned() + &source))?;
    builder.write("Harness.java", include_str!("../harness/Harness.java"))?;
    builder.write("Pair.java", include_str!("../harness/Pair.java"))?;
    // Searching this folder for sources would find `Pair` outside its package.
    let flags = ["-encoding", "UTF-8", "-sourcepath", "none", "-cp", ".", "-d", "."];
    builder.run(&["javac"], &[&flags[..], &[&file, "Harness.java", "Pair.java"]].concat())?;
    Ok(builder.launch("java", &["-cp", ".", "Harness", &entry.path("$"), &entry.function]))
}

/// A file must be named after its public class.
fn public_class(source: &str) -> Option<String> {
    let mut depth = 0;
    let is_outermost = |&symbol: &char| {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        depth == 0
    };
    let outermost: String = code_only(source).chars().filter(is_outermost).collect();
    let words = outermost.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    let mut after_public =
        words.filter(|word| !word.is_empty()).skip_while(|word| *word != "public");
    after_public.find(|word| *word == "class").and(after_public.next()).map(String::from)
}
