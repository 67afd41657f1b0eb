//! A scratch folder, and a shell in it with the program on its path.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_life-sparse");

pub(crate) struct Shell(tempfile::TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The exit status, and both streams as one.
    pub(crate) fn run(&self, line: &str) -> (i32, String) {
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1\n{line}")])
            .current_dir(&self.0)
            .env_clear()
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
            .envs([("HOME", self.0.path().to_str().unwrap()), ("GIT_CONFIG_NOSYSTEM", "1")])
            .envs(toolchain())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        (status(output.status), String::from_utf8(output.stdout).unwrap())
    }

    /// The output of a command that must succeed.
    pub(crate) fn ok(&self, line: &str) -> String {
        let (status, output) = self.run(line);
        assert_eq!(status, 0, "{line}\n{output}");
        output
    }

    /// Each line with what it prints, and its status unless that is 0.
    pub(crate) fn transcript(&self, lines: &str) -> String {
        let entry = |line: &str| match self.run(line) {
            (0, output) => format!("$ {line}\n{output}"),
            (status, output) => format!("$ {line}\n{output}[exit {status}]\n"),
        };
        lines.trim().lines().map(|line| entry(line.trim())).collect::<Vec<_>>().join("\n")
    }
}

/// As a shell gives it: 128 more than the number of a signal.
pub(crate) fn status(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap()
}

/// What rustup needs in order to find `rustc`, since the home folder is another.
fn toolchain() -> impl Iterator<Item = (String, String)> {
    std::env::vars().filter(|(name, _)| name.starts_with("RUSTUP_"))
}
