//! What would be a wrong result or a loss is made right, or is refused with its cause.

use std::fs;

use crate::shell::Shell;

const TWO_PATTERNS: &str = "x = 2, y = 2\n2o$2o!\n\nx = 3, y = 1\n3o!\n";

fn assert_refused(shell: &Shell, line: &str, cause: &str) {
    let (status, said) = shell.run(line);
    assert!(status == 2 && said.contains(cause), "{line}\n{status}: {said}");
}

#[test]
fn cells_that_would_fit_a_board_are_not_dropped() {
    let shell = Shell::new();
    let far = "life-sparse run glider --gens 100 | life-sparse run - --bounded 10x10";
    assert_refused(&shell, far, "--at center");
    assert!(shell.ok(&format!("{far} --at center --json")).contains(r#""population":5"#));
    assert_refused(&shell, "life-sparse transform '[[1,1]]' --move 1,0", "transform --crop");
    assert_eq!(shell.ok("life-sparse transform '[[1,1]]' --move 1,0 --crop 0,0,2,1"), "[[0,1]]\n");
    assert_eq!(shell.ok("life-sparse transform '[[1,1,0]]' --turn r90"), "[[1],[1],[0]]\n");
    let back = "life-sparse run glider --gens 8 | life-sparse transform - --move -2,-2";
    assert_eq!(
        shell.ok(&format!("{back} --bounded 3x3 --to board")),
        "[[0,1,0],[0,0,1],[1,1,1]]\n"
    );
}

#[test]
fn a_torus_wraps_in_every_command() {
    let shell = Shell::new();
    shell.ok("echo 'x = 0, y = 0, rule = B3/S23:T4,4 o2bo!' > split.rle");
    for command in [
        "convert 2o! --rule B3/S23:T4,4 --at 3,0",
        "transform 2o! --rule B3/S23:T4,4 --move -1,8",
        "combine o! o!@-1,4 --rule B3/S23:T4,4",
    ] {
        shell.ok(&format!("life-sparse {command} | life-sparse diff split.rle -"));
    }
    assert_eq!(shell.ok("life-sparse find 2o! split.rle"), "1 match\n  @3,0\n");
    assert_refused(&shell, "life-sparse convert 2o! --rule B3/S23:K4,4 --at 3,0", "Klein");
    assert_refused(&shell, "life-sparse find 2o! split.rle --rule B3/S23:K4,4", "edges");
}

#[test]
fn a_verdict_is_never_on_just_the_first_of_several_patterns() {
    let shell = Shell::new();
    fs::write(shell.path("two.rle"), TWO_PATTERNS).unwrap();
    for command in
        ["diff two.rle block", "check two.rle", "find block two.rle", "run block --expect two.rle"]
    {
        assert_refused(&shell, &format!("life-sparse {command}"), "two.rle:4:1: a second pattern");
    }
    let converted = shell.ok("life-sparse convert two.rle");
    assert!(converted.contains("at line 4") && converted.contains("#C 3o!\n"), "{converted}");
}

#[test]
fn patterns_with_other_futures_or_marks_differ() {
    let shell = Shell::new();
    let high_life = "'x = 3, y = 1, rule = B36/S23 3o!'";
    let marked = |body: &str| format!("'x = 3, y = 1, rule = LifeHistory {body}!'");
    for (old, new, why) in [
        (high_life.into(), "'!\nOOO'".into(), "the rule differs"),
        (r#"'{"rule": "B36/S23", "board": [[1]]}'"#.into(), "[[1]]".into(), "the rule differs"),
        ("[[1,1,1]]".into(), "'!\nOOO'".into(), "the grid differs"),
        ("'#r B03/S23\n3o!'".into(), "'#CXRLE Gen=1\n#r B03/S23\n3o!'".into(), "background"),
        (marked("ABA"), marked("ADA"), "1 changed state"),
    ] {
        let (status, said) = shell.run(&format!("life-sparse diff {old} {new}"));
        assert!(status == 1 && said.contains(why), "{old} {new}: {said}");
    }
    shell.ok(&format!("life-sparse diff {} {}", marked("CDo"), marked("CDA")));
    // An expected result is held only to what it states.
    shell.ok(&format!("life-sparse run {high_life} --gens 2 --expect '!\nOOO'"));
    assert_eq!(
        shell.run(&format!("life-sparse run {high_life} --gens 2 --expect '!Rule: Life\nOOO'")).0,
        1
    );

    shell.ok(&format!("echo {} > a.rle; life-sparse check a.rle --update", marked("ABA")));
    assert_eq!(shell.run(&format!("echo {} > a.rle; life-sparse check a.rle", marked("ADA"))).0, 1);
}

#[test]
fn a_folder_diff_reads_every_board_and_counts_the_rest() {
    let shell = Shell::new();
    shell.ok(r#"mkdir -p old/.hidden new/.hidden
        for side in old:0 new:1; do
            cd ${side%:*}; bit=${side#*:}
            echo "1,0,$bit" > a.csv; echo "{\"board\": [[$bit]]}" > b.json; echo "${bit}1" > .hidden/c.txt
            echo '{"name": "other"}' > package.json; echo Hello > README.md; cd ..
        done"#);
    let summary = shell.run("life-sparse diff old new | tail -n 1").1;
    assert_eq!(
        summary,
        "3 files: 0 same, 3 changed, 0 added, 0 deleted; 2 other files passed over\n"
    );
}

#[test]
fn markdown_fits_a_comment_on_github() {
    let shell = Shell::new();
    shell.ok("mkdir old new; life-sparse soup --seed 1 --size 40x90 -o soup.rle
        for name in $(seq 60); do cp soup.rle new/$name.rle; done");
    let report = shell.run("life-sparse diff old new --markdown").1;
    assert!((50_000..65_536).contains(&report.len()) && report.ends_with("would not fit.\n"));
}

#[test]
fn an_output_that_would_change_the_future_is_refused_before_the_work() {
    let shell = Shell::new();
    let endless = "life-sparse run lwss --gens 1e12 --timeout 1m";
    assert_refused(&shell, &format!("{endless} --rule B2/S -o a.json"), "rule");
    assert_refused(&shell, "life-sparse convert blinker -o a.json", "--bounded");
    assert_refused(&shell, "life-sparse convert glider --bounded 9x9 -o a.cells", "write .rle");
    assert_refused(&shell, "life-sparse run glider --rule B03/S23 -o a.cells", "odd generation");
    assert_refused(
        &shell,
        "echo 0,1,0 > b.csv; life-sparse trace b.csv --gens 1 -o b.csv",
        "an input",
    );
    assert_eq!(shell.ok("ls; cat b.csv"), "b.csv\n0,1,0\n");
}

#[test]
fn a_missing_file_is_made_up_for_only_where_nothing_can_be_mistaken() {
    let shell = Shell::new();
    assert_refused(&shell, "life-sparse diff glider glider.rle", "glider.rle: no such file");
    assert_refused(
        &shell,
        "life-sparse run glider.rle -o ./glider.rle",
        "glider.rle: no such file",
    );
    assert_eq!(shell.ok("life-sparse run glider.rle -o other.rle 2> /dev/null; ls"), "other.rle\n");
}

#[test]
fn no_flag_is_accepted_and_ignored() {
    let shell = Shell::new();
    for (arguments, flag) in [
        ("soup --symmetry D8_1 --seed 3", "--symmetry"),
        ("render glider --step 2 -o a.png", "--step"),
        ("render glider --fps 2 -o a.svg", "--fps"),
        ("diff glider lwss --theme dark", "--output"),
        ("find glider lwss --counter", "--output"),
        ("diff . . --from board", "--from"),
        ("run glider --json --to cells", "--to"),
    ] {
        assert_refused(&shell, &format!("life-sparse {arguments}"), flag);
    }
}

#[test]
fn a_new_golden_file_runs_as_far_as_its_siblings() {
    let shell = Shell::new();
    shell.ok("echo 3o! > a.rle; life-sparse check . --gens 120 --update; echo 4o! > b.rle");
    assert!(
        shell.ok("life-sparse check . --update").starts_with("new: ./b.rle, at generation 120")
    );
    shell.ok("echo o! > c.rle; life-sparse check c.rle --gens 7 --update");
    assert!(shell.ok("life-sparse check .").contains("run for 7 or 120 generations\n"));
    assert_refused(&shell, "echo o! > d.rle; life-sparse check . --update", "--gens");
}

#[test]
fn check_says_which_snapshots_it_wrote_and_which_it_did_not() {
    let shell = Shell::new();
    shell.ok("echo 3o! > a.rle; echo 'x = 2, y = 1, rule = B2/S 2o$o!' > b.rle; echo o! > c.rle");
    let (status, said) = shell.run("life-sparse check . --gens 1e9 --update --json --timeout 1s");
    let lists = r#""written":["./snapshots/a.rle.life"],"unchecked":["./b.rle","./c.rle"]"#;
    assert!(status == 3 && said.contains(lists) && said.contains("the same command"), "{said}");

    let unwritable = "mkdir d; echo o! > d/e.rle; ulimit -f 0; life-sparse check d --update --json";
    let (status, said) = shell.run(unwritable);
    assert!(
        status == 2
            && said.contains(r#""new":[],"renamed":[],"failed":["d/snapshots/e.rle.life"]"#),
        "{said}"
    );
}

#[test]
fn identify_gives_what_it_learned_before_its_time_ran_out() {
    let line = "life-sparse identify lwss glider --rule B2/S --max-gens 1e9 --json --timeout 1ms";
    let (status, said) = Shell::new().run(line);
    let report = said.lines().next().unwrap();
    assert!(status == 3 && report.contains(r#""kind":"unknown""#), "{said}");
    assert!(report.contains(r#""reason":"timeout""#) && !said.contains("glider"), "{said}");
}

#[test]
fn hints_point_the_right_way() {
    let shell = Shell::new();
    assert_refused(&shell, "echo 'class Solution: pass' > a.py; life-sparse explain a.py", "judge");
    assert_refused(&shell, "life-sparse run .", "this is a folder");
    assert!(!shell.run("life-sparse run b-heptomino").1.contains("pi-heptomino"));
    assert!(!shell.run("life-sparse run glider --nonsense").1.contains("-- --nonsense"));
    shell.ok("life-sparse diff eater eater1 && life-sparse diff lwss 'Lightweight spaceship'");
    let (status, said) = shell.run("life-sparse run '[[1,1,1]]' --expect '[[1,3,1]]'");
    assert!(status == 1 && said.contains("markers left in"), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    assert_refused(&Shell::new(), "life-sparse --help > /dev/full", "cannot write");
}
