//! Runs that are stopped short.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::shell::{PROGRAM, Shell};

/// Seeds explodes, so this would never finish.
const ENDLESS: &str = "lwss --rule B2/S --gens 1e12";

#[test]
fn a_stopped_run_leaves_its_output_alone_and_saves_a_whole_generation() {
    for limit in ["--timeout 50ms", "--timeout 50ms --engine hashlife", "--memory 200KiB"] {
        let shell = Shell::new();
        let (status, output) = shell
            .run(&format!("echo precious > out.rle; life-sparse run {ENDLESS} {limit} -o out.rle"));
        assert_eq!(status, 3, "{output}");
        let reached =
            output.split_once("at generation ").unwrap().1.split([':', '\n']).next().unwrap();
        assert_eq!(shell.ok("cat out.rle"), "precious\n");
        shell.ok(&format!("life-sparse run lwss --rule B2/S --gens {reached} --engine tile --expect out.partial.mc"));
        let resumed = shell.ok("life-sparse run out.partial.mc --gens 0 --json");
        assert!(resumed.starts_with(&format!("{{\"generation\":{reached},")), "{resumed}");
    }
}

#[test]
fn an_interrupt_reports_the_generation_reached() {
    let mut command = Command::new(PROGRAM);
    command.arg("trace").args(ENDLESS.split(' ')).args(["--every", "1e12"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The first row shows that the run is under way.
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    rows.read_line(&mut String::new()).unwrap();
    Shell::new().ok(&format!("kill -INT {}", child.id()));
    let mut said = String::new();
    child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(said.starts_with("error: interrupted at generation "), "{said}");
}
