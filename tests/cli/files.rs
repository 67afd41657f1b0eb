//! Output files and pipes.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::shell::Shell;

#[test]
fn every_extension_round_trips_with_and_without_gzip() {
    let shell = Shell::new();
    for extension in
        ["rle", "cells", "life", "lif", "mc", "json", "RLE", "rle.gz", "mc.gz", "json.gz"]
    {
        shell.ok(&format!(
            "life-sparse run acorn --gens 90 --bounded 40x50 --at center -o a.{extension}"
        ));
        shell.ok(&format!(
            "life-sparse run acorn --gens 90 --bounded 40x50 --at center --expect a.{extension}"
        ));
        let is_compressed =
            fs::read(shell.path(&format!("a.{extension}"))).unwrap().starts_with(&[0x1f, 0x8b]);
        assert_eq!(is_compressed, extension.ends_with(".gz"));
    }
}

#[test]
fn a_failure_prints_nothing_and_leaves_the_file_as_it_was() {
    let shell = Shell::new();
    shell.ok("echo precious > out.rle");
    for arguments in [
        "'bo$?!' -o out.rle",
        "gosper-glider-gun --gens 1e18 -o out.rle --json",
        "r-pentomino --gens 1e9 --to cells",
    ] {
        assert_eq!(
            shell.run(&format!("life-sparse run {arguments} 2> /dev/null")),
            (2, String::new())
        );
        assert_eq!(shell.ok("ls -A; cat out.rle"), "out.rle\nprecious\n");
    }
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let shell = Shell::new();
    shell.ok("umask 022; mkdir d; life-sparse convert glider -o d/a.rle; ln -s d/a.rle link.rle");
    let mode = || fs::metadata(shell.path("d/a.rle")).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o644);
    shell.ok("chmod 640 d/a.rle; life-sparse run link.rle --gens 4 -o link.rle; test -L link.rle");
    assert_eq!(mode(), 0o640);
    assert!(shell.ok("cat d/a.rle").starts_with("#CXRLE Pos=1,1 Gen=4"));
}

#[test]
fn a_real_file_comes_before_a_bundled_name() {
    assert_eq!(
        Shell::new().ok("echo '3o!' > glider.rle; life-sparse convert glider.rle --to cells"),
        "OOO\n"
    );
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let shell = Shell::new();
    for command in ["soup --size 900x900 --seed 1", "trace glider --gens 1e30"] {
        assert_eq!(
            shell.ok(&format!(
                "(life-sparse {command}; echo $? > status) | head -n 1 > /dev/null; cat status"
            )),
            "0\n"
        );
    }
}

#[test]
fn a_trace_goes_to_a_file_as_it_would_to_a_pipe() {
    let shell = Shell::new();
    let trace = "life-sparse trace acorn --gens 900";
    assert_eq!(shell.ok(&format!("{trace} -o t.csv.gz; gzip -dc t.csv.gz")), shell.ok(trace));
}

#[test]
fn a_soup_records_the_seed_that_makes_it_again() {
    let shell = Shell::new();
    let soup = shell.ok("life-sparse soup");
    assert_eq!(shell.ok(soup.lines().find_map(|line| line.strip_prefix("#C ")).unwrap()), soup);
}

#[test]
fn a_periodic_pattern_makes_one_loop() {
    let shell = Shell::new();
    for (arguments, expected) in [
        ("pulsar", 3),
        ("glider", 4),
        ("glider --rule B3/S23:T6,6", 24),
        ("pentadecathlon --step 5", 3),
        ("acorn --gens 9 --step 4", 4),
    ] {
        shell.ok(&format!("life-sparse render {arguments} -o a.gif"));
        let player = gif::Decoder::new(fs::File::open(shell.path("a.gif")).unwrap()).unwrap();
        assert_eq!(player.into_iter().count(), expected, "{arguments}");
    }
}

#[test]
fn colour_is_for_those_who_want_it() {
    let has_colour = |setting: &str| {
        Shell::new().run(&format!("{setting} life-sparse diff lwss mwss")).1.contains('\u{1b}')
    };
    assert_eq!(
        ["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(has_colour),
        [false, true, false]
    );
}
