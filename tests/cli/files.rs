//! Output files and pipes.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::shell::Shell;

#[test]
fn every_extension_round_trips_with_and_without_gzip() {
    let shell = Shell::new();
    for extension in
        ["rle", "cells", "life", "lif", "mc", "json", "RLE", "rle.gz", "mc.gz", "json.gz"]
    {
        let walls = if extension == "cells" { "" } else { "--bounded 40x50 --at center" };
        shell.ok(&format!("life-sparse run acorn --gens 90 {walls} -o a.{extension}"));
        shell.ok(&format!("life-sparse run acorn --gens 90 {walls} --expect a.{extension}"));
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
        "'4000000000o!' --gens 0 -o out.rle --json",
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
fn replacing_a_file_keeps_its_owner_where_that_is_allowed() {
    let shell = Shell::new();
    // Only root can give a file away; for anyone else it stays their own.
    shell.ok("echo old > a.rle; chown 1234:4321 a.rle; chmod 4750 a.rle");
    let owner_and_mode = || {
        let found = fs::metadata(shell.path("a.rle")).unwrap();
        (found.uid(), found.gid(), found.mode())
    };
    let before = owner_and_mode();
    shell.ok("life-sparse convert glider -o a.rle; grep -q 3o! a.rle");
    assert_eq!(owner_and_mode(), before);
}

#[test]
fn names_of_open_descriptors_are_streams() {
    let shell = Shell::new();
    let write = "life-sparse convert 3o! --to cells -o";
    shell.ok("ln -s /dev/stdout link");
    for (name, number) in [("/dev/stdout", 1), ("link", 1), ("/dev/stderr", 2), ("/dev/fd/5", 5)] {
        let line = format!(
            "{{ echo a >&{number}; {write} {name}; echo b >&{number}; }} {number}> log; cat log"
        );
        assert_eq!(shell.ok(&line), "a\nOOO\nb\n", "{name}");
    }
    assert_eq!(shell.run(&format!("{write} /dev/stdin < log 2> /dev/null")).0, 2);
    assert_eq!(shell.ok("cat log"), "a\nOOO\nb\n");
}

#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let shell = Shell::new();
    let (status, said) =
        shell.run("echo old > a.rle; ulimit -f 8; life-sparse soup --size 999x999 -o a.rle");
    assert_eq!((status, &said[..]), (2, "error: a.rle: cannot write: file too large\n"));
    assert_eq!(shell.ok("ls -A; cat a.rle"), "a.rle\nold\n");
}

#[test]
fn an_input_that_was_not_read_whole_is_never_overwritten() {
    for text in ["#MCell 4.20\n#SPEED 20\n#L 3A\n", "3o!\n\n2o$2o!\n"] {
        let shell = Shell::new();
        fs::write(shell.path("a.rle"), text).unwrap();
        shell.ok("ln -s a.rle link.rle; life-sparse convert a.rle -o b.rle");
        for command in
            ["convert a.rle -o a.rle", "run a.rle -o link.rle", "convert - -o a.rle < a.rle"]
        {
            let (status, said) = shell.run(&format!("life-sparse {command}"));
            assert!(status == 2 && said.contains("not overwritten"), "{command}: {said}");
        }
        assert_eq!(shell.ok("cat a.rle"), text);
    }
}

#[test]
fn bad_arguments_are_not_echoed_raw() {
    for arguments in ["run glider --gens", "run glider --rule", "run glider", ""] {
        let line =
            format!("CLICOLOR_FORCE=1 life-sparse {arguments} \"$(printf '\\033]0;T\\007')\"");
        let (status, said) = Shell::new().run(&line);
        assert!(
            status == 2 && said.contains("\u{fffd}]0;T") && !said.contains("\u{1b}]"),
            "{said:?}"
        );
    }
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

#[test]
#[ignore = "needs the right to mount"]
fn a_file_that_is_a_mount_point_is_refused_before_the_work() {
    let shell = Shell::new();
    let run = "life-sparse run lwss --rule B2/S --gens 1e12 --timeout 1m -o b.rle";
    let (status, said) = shell
        .run(&format!("touch a.rle b.rle; unshare -rm sh -c 'mount --bind a.rle b.rle && {run}'"));
    assert!(status == 2 && said.contains("mount point"), "{said}");
}

#[test]
fn only_prune_deletes_an_orphan_and_only_one_that_is_named_as_a_snapshot() {
    let shell = Shell::new();
    shell.ok("set -e; echo 'o!' > dies.rle; echo '3o!' > blinker.rle; life-sparse check --gens 4 --update
        cp snapshots/blinker.rle.life snapshots/notes.life; rm dies.rle; echo '2o!' > also-dies.rle");
    shell.ok("life-sparse check --update");
    assert_eq!(
        shell.ok("ls snapshots | xargs"),
        "also-dies.rle.life blinker.rle.life dies.rle.life notes.life\n"
    );
    shell.ok("rm snapshots/also-dies.rle.life also-dies.rle; mv blinker.rle other.rle");
    let (status, lists) = shell.run("life-sparse check --prune --json");
    assert!(
        status == 1 && lists.contains(r#""renamed":[["./blinker.rle","./other.rle"]]"#),
        "{lists}"
    );
    assert_eq!(shell.ok("ls snapshots | xargs"), "blinker.rle.life notes.life\n");
}

#[test]
fn a_folder_is_identified_with_each_files_own_name_and_no_long_code() {
    let shell = Shell::new();
    shell.ok("mkdir -p a/b; printf '#N Mine\\n3o!' > a/b/x.rle; life-sparse combine sir-robin block@100,100 -o a/y.rle");
    let report = shell.ok("echo words > a/notes.txt; life-sparse check a --update > /dev/null 2>&1; life-sparse identify a");
    assert!(report.starts_with("a/b/x.rle (Mine): oscillator (blinker)"), "{report}");
    assert!(report.contains("period 6 spaceship, 282 to") && !report.contains("xq6_"), "{report}");
    assert_eq!(shell.ok("life-sparse identify a --json").lines().count(), 2);
}
