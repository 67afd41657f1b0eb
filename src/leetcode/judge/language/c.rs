//! C, and what it shares with C++.

use std::fmt::Write;

use super::builder::PROGRAM;
use super::outline::Outline;
use super::{Builder, Language};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::Launch;

pub(super) const LANGUAGE: Language = Language {
    name: "C",
    extensions: &["c"],
    signs: &["gameOfLife(int**"],
    signature: "void gameOfLife(int** board, int boardSize, int* boardColSize)",
    tools: "a C compiler, such as GCC or Clang",
    build,
};

const TEST_MARKS: [&str; 4] = ["TEST(", "TEST_F(", "TEST_CASE(", "SCENARIO("];
/// LeetCode builds with this.
const SANITIZER: &str = "-fsanitize=address";

fn build(builder: &mut Builder) -> Result<Launch, JudgeError> {
    let function =
        Outline::of(&builder.source).entry()?.map_or("gameOfLife".into(), |entry| entry.function);
    builder
        .write("harness.c", &include_str!("../harness/harness.c").replace("SOLUTION", &function))?;
    compile(builder, "c", &["cc", "gcc", "clang"], &["-std=gnu11"], &["-lm"])
}

/// Builds the harness with the first standard that works here, and with the sanitizer if that does.
pub(super) fn compile(
    builder: &mut Builder,
    extension: &str,
    compilers: &[&str],
    standards: &[&str],
    flags: &[&str],
) -> Result<Launch, JudgeError> {
    let [solution, harness, probe] =
        ["solution", "harness", "probe"].map(|name| format!("{name}.{extension}"));
    let source = Outline::of(&builder.source).without_main_and(&TEST_MARKS);
    builder.write_solution(&solution, &with_optional_includes(&source))?;
    builder.write("harness.h", include_str!("../harness/harness.h"))?;
    builder.write(&probe, "#include \"harness.h\"\nint main(void) { return 0; }\n")?;
    let run = |choice: &[&str], rest: &[&str]| {
        builder.run(compilers, &[choice, rest, &["-o", PROGRAM]].concat())
    };
    let works = |choice: &Vec<&str>| {
        run(choice, &[&probe]).and_then(|_| builder.finish(&builder.built_program())).is_ok()
    };
    let sanitized = standards.iter().map(|&standard| vec![standard, SANITIZER]);
    let mut choices = sanitized.chain(standards.iter().map(|&standard| vec![standard]));
    let choice = choices.find(works).unwrap_or_default();
    let home = builder.home.to_string_lossy();
    run(&choice, &[&["-w", "-g1", "-iquote", &home, &harness], flags].concat())?;
    Ok(builder.built_program())
}

/// A header that is not here, such as a test framework's, is passed over.
fn with_optional_includes(source: &str) -> String {
    let mut text = String::new();
    for (line, next) in source.lines().zip(2..) {
        let header = line
            .trim_start()
            .strip_prefix("#include")
            .and_then(|rest| rest.split_whitespace().next());
        let _ = match header {
            Some(header) => {
                writeln!(text, "#if __has_include({header})\n{line}\n#endif\n#line {next}")
            }
            None => writeln!(text, "{line}"),
        };
    }
    text
}
