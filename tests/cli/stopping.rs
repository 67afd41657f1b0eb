//! Runs that are stopped short.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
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
fn the_resume_command_works_as_printed() {
    for name in ["'it'\\''s $HOME.txt'", "./-dash.txt", "$'new\\nline.txt'"] {
        let shell = Shell::new();
        let in_bash = |line: &str| {
            fs::write(shell.path("script"), line).unwrap();
            shell.run("bash script")
        };
        let run = "life-sparse run lwss --rule B2/S --gens 300 --to life106 --engine tile";
        let (status, said) = in_bash(&format!("{run} --memory 20KiB --timeout 1h -o {name}"));
        assert_eq!(status, 3, "{said}");
        let command = said.split_once("to go on: ").unwrap().1;
        assert!(command.ends_with("--to life106 --engine tile\n"), "{command}");
        let (status, said) = in_bash(&format!("set -e\n{command}{run} | cmp - {name}"));
        assert_eq!(status, 0, "{said}");
    }
}

#[test]
fn a_partial_file_gives_way_only_to_its_own_continuation() {
    let shell = Shell::new();
    let stop = |input: &str, memory: &str| {
        let (status, said) = shell
            .run(&format!("life-sparse run {input} --engine tile --memory {memory} -o out.rle"));
        assert_eq!(status, 3, "{said}");
        (shell.ok("ls"), shell.ok("cat out.partial.mc"))
    };
    let (_, first) = stop(ENDLESS, "100KiB");
    assert_eq!(stop(ENDLESS, "20KiB").1, first);
    assert_eq!(stop("out.partial.mc --rule B2/S0 --gens 1e12", "200KiB").1, first);
    let (files, further) = stop("out.partial.mc --gens 1e12", "200KiB");
    assert_eq!(files, "out.2.partial.mc\nout.3.partial.mc\nout.partial.mc\n");
    assert_ne!(further, first);
}

#[test]
fn a_result_that_cannot_be_written_is_saved() {
    let shell = Shell::new();
    let run = "life-sparse run gosper-glider-gun --gens 1e18";
    let (status, said) = shell.run(&format!("{run} -o out.life"));
    assert!(status == 2 && said.contains("note: saved"), "{said}");
    assert_eq!(shell.ok("ls -A"), "out.partial.mc\n");
    shell.ok(&format!("{run} --expect out.partial.mc"));
}

#[test]
fn work_is_saved_beside_an_output_with_the_longest_name() {
    let shell = Shell::new();
    let (status, said) =
        shell.run(&format!("life-sparse run {ENDLESS} --memory 200KiB -o {}.rle", "n".repeat(251)));
    assert!(status == 3 && shell.ok("ls").ends_with("n.partial.mc\n"), "{said}");
}

#[test]
fn every_command_keeps_to_its_limits_while_it_reads() {
    let shell = Shell::new();
    shell.ok("mkfifo idle");
    for command in [
        "run",
        "convert",
        "diff glider",
        "explain",
        "identify",
        "transform",
        "combine",
        "find glider",
        "trace --gens 1",
        "render -o a.png",
    ] {
        let stalled =
            shell.run(&format!("exec 3<> idle; life-sparse {command} - --timeout 20ms <&3"));
        assert_eq!(stalled, (3, "error: stopped by --timeout while reading\n".into()), "{command}");
        let (status, said) =
            shell.run(&format!("life-sparse {command} - --memory 1MiB < /dev/zero"));
        assert!(
            status == 3 && said.starts_with("error: stopped while reading: "),
            "{command}: {said}"
        );
    }
    assert_eq!(shell.ok("ls -A"), "idle\n");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_no_abort() {
    let (status, said) = Shell::new().run("ulimit -v 200000; life-sparse run - < /dev/zero");
    assert!(status == 3 && said.starts_with("error: stopped while reading: "), "{status}: {said}");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored_and_none_leaves_a_file() {
    let shell = Shell::new();
    // Opening the pipe to write it waits until the program is reading, with its handlers in place.
    let signalled = |start: &str, signal: &str| {
        let trace = "life-sparse trace input --rule B2/S --gens 1e12 -o out.csv --timeout";
        let limit = if start.is_empty() { "1m" } else { "1s" };
        shell
            .run(&format!("{start} {trace} {limit} & echo 2o! > input; kill -{signal} $!; wait $!"))
            .0
    };
    shell.ok("mkfifo input");
    assert_eq!(signalled("trap '' HUP;", "HUP"), 3);
    assert_eq!(
        ["TERM", "USR1"].map(|signal| signalled("", signal)),
        [libc::SIGTERM, libc::SIGUSR1].map(|signal| 128 + signal)
    );
    assert_eq!(shell.ok("ls -A"), "input\n");
}

#[test]
fn an_interrupt_reports_the_generation_reached() {
    let mut command = Command::new(PROGRAM);
    command.arg("trace").args(ENDLESS.split(' ')).args(["--every", "1e12", "--timeout", "1m"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The first row shows that the run is under way.
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    rows.read_line(&mut String::new()).unwrap();
    // Not SIGINT, which is ignored if the tests are a shell's background job.
    Shell::new().ok(&format!("kill -TERM {}", child.id()));
    let mut said = String::new();
    child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    // A shell leaves its loop only if the program dies of the signal, and does not just exit.
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert!(said.starts_with("error: interrupted at generation "), "{said}");
}

#[test]
fn the_repeated_signal_of_a_cpu_limit_does_not_give_up_a_save() {
    let shell = Shell::new();
    // Nobody reads the report for a second, so the search is still saving when the signals come.
    let (_, said) = shell.run(
        "ulimit -c 0; mkfifo report; exec 3<> report; timeout 0.2 cat /dev/zero >&3
        life-sparse search --soups 1e12 --threads 1 -o a.json > report &
        until test -s a.json; do sleep 0.05; done
        for signal in 1 2 3 4; do kill -XCPU $!; sleep 0.25; done
        timeout 0.5 cat <&3 > /dev/null; wait",
    );
    assert!(said.contains("they are saved in a.json") && !said.contains("nothing was"), "{said}");
}
