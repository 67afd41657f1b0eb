//! Giving a solution what LeetCode gives it: the usual imports, and a `main` that calls it.
//!
//! What is added before a solution goes on its first line, so that messages keep its line numbers.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::JudgeError;
use super::process::{Event, Launch, Process, Protocol};
use crate::simulation::Options;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const MAX_BUILD_LINES: usize = 2000;

const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; import javafx.util.*; ";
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

/// The flags for C++, in order of preference. LeetCode builds C++23 with AddressSanitizer.
const CPP_FLAGS: [&[&str]; 4] = [
    &["-std=c++2b", "-fsanitize=address"],
    &["-std=c++2a", "-fsanitize=address"],
    &["-std=c++2b"],
    &["-std=c++2a"],
];
const CPP_COMPILERS: &[&str] = &["c++", "g++", "clang++"];

type Build = fn(&Builder, &str) -> Result<Launch, JudgeError>;

fn language_of(path: &Path) -> Option<Build> {
    Some(match path.extension().and_then(OsStr::to_str)?.to_ascii_lowercase().as_str() {
        "py" => Builder::python,
        "js" | "cjs" => Builder::javascript,
        "cpp" | "cc" | "cxx" => Builder::cpp,
        "java" => Builder::java,
        "go" => Builder::go,
        "rs" => Builder::rust,
        _ => return None,
    })
}

/// Whether a file is named as a solution in one of the judge's languages is.
pub fn is_solution(path: &Path) -> bool {
    language_of(path).is_some()
}

/// Builds a solution in `folder`, and says how to start it.
pub(super) fn build(path: &Path, folder: &Path, options: &Options) -> Result<Launch, JudgeError> {
    let build = language_of(path).ok_or_else(|| JudgeError::UnknownLanguage(path.into()))?;
    let failed = |error| JudgeError::Io(path.into(), error);
    let source = std::path::absolute(path).map_err(failed)?;
    let builder = Builder { source, folder: folder.into(), options: options.clone() };
    build(&builder, &encoding_rs::UTF_8.decode(&fs::read(path).map_err(failed)?).0)
}

struct Builder {
    /// Where the user keeps the solution.
    source: PathBuf,
    folder: PathBuf,
    options: Options,
}

impl Builder {
    fn python(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.py", source)?;
        self.write("harness.py", include_str!("harness/harness.py"))?;
        self.write("python2.py", include_str!("harness/python2.py"))?;
        let python = self.run(&["python3", "python"], &["--version"])?;
        Ok(self.launch(python, &["harness.py"]))
    }

    fn javascript(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.js", source)?;
        self.write("harness.cjs", include_str!("harness/harness.cjs"))?;
        let node = self.run(&["node", "nodejs"], &["--version"])?;
        let here = std::env::current_dir().unwrap_or_default();
        let arguments = [Path::new("harness.cjs"), &self.source, &here];
        Ok(self.launch(node, &arguments.map(Path::to_string_lossy).each_ref().map(AsRef::as_ref)))
    }

    fn cpp(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("solution.cpp", source)?;
        self.write("harness.cpp", include_str!("harness/harness.cpp"))?;
        let flags =
            [self.cpp_flags()?, &["-w", "-g", "harness.cpp", "-o", "solution.exe"]].concat();
        self.run(CPP_COMPILERS, &flags)?;
        Ok(self.built_program())
    }

    /// The first flags that give a program that runs here.
    fn cpp_flags(&self) -> Result<&'static [&'static str], JudgeError> {
        self.write("probe.cpp", include_str!("harness/probe.cpp"))?;
        let [preferred @ .., last] = CPP_FLAGS;
        for flags in preferred {
            let built =
                self.run(CPP_COMPILERS, &[flags, &["probe.cpp", "-o", "solution.exe"]].concat());
            match built.and_then(|_| self.finish(&self.built_program())) {
                Err(JudgeError::NotBuilt(_)) => {}
                outcome => return outcome.map(|()| flags),
            }
        }
        Ok(last)
    }

    fn java(&self, source: &str) -> Result<Launch, JudgeError> {
        self.write("Solution.java", &(JAVA_IMPORTS.to_owned() + &without_package(source)))?;
        self.write("Harness.java", include_str!("harness/Harness.java"))?;
        self.write("Pair.java", include_str!("harness/Pair.java"))?;
        let sources = ["Solution.java", "Harness.java", "Pair.java"];
        // Searching this folder for sources would find `Pair` outside its package.
        let flags = ["-encoding", "UTF-8", "-sourcepath", "none", "-cp", ".", "-d", "."];
        self.run(&["javac"], &[&flags[..], &sources].concat())?;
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
        launch.folder = Some(self.folder.clone());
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
            match self.finish(&self.launch(tool, arguments)) {
                Err(JudgeError::Io(_, error)) if error.kind() == ErrorKind::NotFound => {}
                outcome => return outcome.map(|()| *tool),
            }
        }
        Err(JudgeError::NoTool(tools))
    }

    /// Runs a program that must succeed.
    fn finish(&self, launch: &Launch) -> Result<(), JudgeError> {
        let mut process = Process::start(launch, MAX_BUILD_LINES, &self.options)?;
        process.close_input();
        match process.next(BUILD_LIMIT)? {
            Event::Exit(status) if status.success() => Ok(()),
            Event::Silence => Err(JudgeError::NotBuilt(format!("it took over {BUILD_LIMIT:?}"))),
            _ => Err(JudgeError::NotBuilt(process.take_printed().join("\n"))),
        }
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
