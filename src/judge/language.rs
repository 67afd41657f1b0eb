//! Giving a solution what LeetCode gives it: the usual imports, and a `main` that calls it.
//!
//! What is added before a solution goes on its first line, so that messages keep its line numbers.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::JudgeError;
use super::process::{Event, Launch, Process, Protocol};
use crate::simulation::Monitor;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const MOST_BUILD_LINES: usize = 2000;

const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; ";
/// The packages that a Go solution may use without importing them.
const GO_PACKAGES: [&str; 13] = [
    "bytes",
    "cmp",
    "container/heap",
    "container/list",
    "fmt",
    "maps",
    "math",
    "math/bits",
    "os",
    "slices",
    "sort",
    "strconv",
    "strings",
];

/// Builds a solution in `folder`, and says how to start it.
pub(super) fn build(path: &Path, folder: &Path, monitor: &Monitor) -> Result<Launch, JudgeError> {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let builder = Builder { folder, monitor };
    let build = match extension.to_ascii_lowercase().as_str() {
        "py" => Builder::python,
        "js" | "cjs" => Builder::javascript,
        "cpp" | "cc" | "cxx" => Builder::cpp,
        "java" => Builder::java,
        "go" => Builder::go,
        "rs" => Builder::rust,
        _ => return Err(JudgeError::UnknownLanguage(path.into())),
    };
    let bytes = fs::read(path).map_err(|error| JudgeError::Io(path.into(), error))?;
    build(&builder, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
}

struct Builder<'a> {
    folder: &'a Path,
    monitor: &'a Monitor,
}

impl Builder<'_> {
    fn python(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.py", source)?;
        self.write("harness.py", include_str!("harness/harness.py"))?;
        let python = self.run(&["python3", "python"], &["--version"])?;
        Ok(self.launch(python, &["harness.py"]))
    }

    fn javascript(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.js", source)?;
        self.write("harness.cjs", include_str!("harness/harness.cjs"))?;
        let node = self.run(&["node", "nodejs"], &["--version"])?;
        Ok(self.launch(node, &["harness.cjs"]))
    }

    fn cpp(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.cpp", source)?;
        self.write("harness.cpp", include_str!("harness/harness.cpp"))?;
        self.run(
            &["c++", "g++", "clang++"],
            &["-std=c++2a", "-w", "harness.cpp", "-o", "solution.exe"],
        )?;
        Ok(self.built_program())
    }

    fn java(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("Solution.java", &(JAVA_IMPORTS.to_owned() + &without_package(source)))?;
        self.write("Harness.java", include_str!("harness/Harness.java"))?;
        self.run(&["javac"], &["-encoding", "UTF-8", "-cp", ".", "Solution.java", "Harness.java"])?;
        Ok(self.launch("java", &["-cp", ".", "Harness"]))
    }

    /// Go refuses an import that is not used, so the compiler is asked which are missing.
    fn go(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("harness.go", include_str!("harness/harness.go"))?;
        let compile = |complaints: &str| {
            let lacks = |name: &str| {
                let complaint = format!("undefined: {}", name.rsplit('/').next().unwrap_or(name));
                complaints.lines().any(|line| line.ends_with(&complaint))
            };
            let missing = GO_PACKAGES.into_iter().filter(|package| lacks(package));
            let imports: String =
                missing.map(|package| format!("import \"{package}\"; ")).collect();
            // These two are built in from Go 1.21.
            let missing = [("min", '<'), ("max", '>')].into_iter().filter(|(name, _)| lacks(name));
            let functions: String = missing.map(|(name, beats)| go_extreme(name, beats)).collect();
            let source = without_package(source);
            self.write("solution.go", &format!("package main; {imports}{source}\n{functions}"))?;
            self.run(
                &["go"],
                &["build", "-gcflags=-e", "-o", "solution.exe", "solution.go", "harness.go"],
            )
        };
        match compile("") {
            Err(JudgeError::NotBuilt(complaints)) => compile(&complaints),
            first => first,
        }?;
        Ok(self.built_program())
    }

    /// LeetCode builds without overflow checks, and some solutions count on that.
    fn rust(&self, source: &str) -> Result<Launch, JudgeError> {
        let declares =
            |line: &str| line.trim().trim_start_matches("pub ").starts_with("struct Solution");
        let declaration = if source.lines().any(declares) { "" } else { "pub struct Solution;" };
        let harness = include_str!("harness/harness.rs");
        self.write("solution.rs", &format!("{source}\n{declaration}\n{harness}"))?;
        let flags =
            ["--edition=2021", "-Awarnings", "-Cdebug-assertions=off", "-Coverflow-checks=off"];
        self.run(&["rustc"], &[&flags[..], &["solution.rs", "-o", "solution.exe"]].concat())?;
        Ok(self.built_program())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), JudgeError> {
        let path = self.folder.join(name);
        fs::write(&path, text).map_err(|error| JudgeError::Io(path, error))
    }

    fn launch(&self, program: impl Into<OsString>, arguments: &[&str]) -> Launch {
        let mut launch = Launch::new(program, arguments, Protocol::Marked);
        launch.folder = Some(self.folder.into());
        launch
    }

    fn built_program(&self) -> Launch {
        self.launch(self.folder.join("solution.exe"), &[])
    }

    /// Runs the first of the tools that is on the path, and says which that was.
    fn run(
        &self,
        tools: &'static [&'static str],
        arguments: &[&str],
    ) -> Result<&'static str, JudgeError> {
        for tool in tools {
            let mut process =
                match Process::start(&self.launch(tool, arguments), MOST_BUILD_LINES, self.monitor)
                {
                    Err(JudgeError::Io(_, error)) if error.kind() == ErrorKind::NotFound => {
                        continue;
                    }
                    started => started?,
                };
            process.close_input();
            return match process.next(BUILD_LIMIT)? {
                Event::Exit(status) if status.success() => Ok(tool),
                Event::Silence => {
                    Err(JudgeError::NotBuilt(format!("{tool} took over {BUILD_LIMIT:?}")))
                }
                _ => Err(JudgeError::NotBuilt(process.take_printed().join("\n"))),
            };
        }
        Err(JudgeError::NoTool(tools))
    }
}

/// A file from an editor may name a package, which LeetCode's do not.
fn without_package(source: &str) -> String {
    let kept = |line| if str::starts_with(line, "package ") { "" } else { line };
    source.lines().map(kept).collect::<Vec<_>>().join("\n")
}

fn go_extreme(name: &str, beats: char) -> String {
    format!(
        "func {name}(best int, rest ...int) int {{ \
         for _, n := range rest {{ if n {beats} best {{ best = n }} }}; return best }}\n"
    )
}
