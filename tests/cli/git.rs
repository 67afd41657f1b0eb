//! Pattern files of every awkward kind, through git in a real repository.

use crate::shell::Shell;

fn repository() -> Shell {
    let shell = Shell::new();
    shell.ok("git init -q && git config user.name tests && git config user.email ''");
    shell
}

fn assert_has(output: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(output.contains(part), "no {part:?} in\n{output}"));
}

#[test]
#[ignore = "needs git"]
fn setting_up_twice_changes_nothing_and_keeps_what_was_there() {
    let shell = repository();
    shell.ok("printf '*.png binary' > .gitattributes; mkdir deep; cd deep; life-sparse git-setup");
    let state = || shell.ok("cat .gitattributes .git/config");
    let first = state();
    shell.ok("life-sparse git-setup");
    assert_eq!(state(), first);
    assert!(
        first.starts_with("*.png binary\n*.rle diff=life\n*.cells diff=life\n*.mc diff=life\n")
    );
    assert_eq!(Shell::new().run("GIT_CEILING_DIRECTORIES=$PWD/.. life-sparse git-setup").0, 2);
}

#[test]
#[ignore = "needs git"]
fn no_file_breaks_git() {
    let shell = repository();
    shell.ok(r"set -e
        life-sparse git-setup
        life-sparse convert pulsar --at 128,64 -o ./-dash.rle
        life-sparse convert gosper-glider-gun -o 'old name.rle'
        life-sparse convert boat -o deleted.cells
        for file in empty conflicted states; do echo '3o!' > $file.rle; done
        life-sparse convert glider -o huge.mc
        git add . && git commit -qm first
        life-sparse convert pulsar --at 128,64 --to snapshot | sed '$s/[*]/./' | life-sparse convert - -o ./-dash.rle
        git mv 'old name.rle' 'new name.rle'; git rm -q deleted.cells
        life-sparse convert 'bo$2bo$3o!' -o added.mc
        : > empty.rle
        printf '3o!\n<<<<<<< ours\n#C a\n=======\n#C b\n>>>>>>> theirs\n' > conflicted.rle
        printf 'x = 3, y = 1, rule = LifeHistory\nCDA!\n' > states.rle
        life-sparse run gosper-glider-gun --gens 6e15 -o huge.mc
        git add -N .");
    let cells =
        ["@@ #P 128 64\n", "+.*\n+..*\n+***\n", "-**\n-*.*\n-.*\n", "rename to new name.rle"];
    let text = ["+<<<<<<< ours\n", "+CDA\n", "+[M2]", "-***\n"];
    let shown = [cells, text].concat();
    assert_has(&shell.ok("git diff HEAD"), &shown);
    let verdicts = [
        "changed: -dash.rle\ndifferent: 0 born, 1 died",
        "added: added.mc\ndifferent: 5 born",
        "deleted: deleted.cells\n",
        "same: old name.rle → new name.rle\n",
        "as text: empty.rle",
        "as text: conflicted.rle (line 2, column 1: merge-conflict",
        "changed: states.rle\ndifferent: 0 born, 0 died, 2 changed",
        "changed: huge.mc\ndifferent: 10000000000000",
    ];
    assert_has(&shell.ok("git difftool -y -t life HEAD"), &verdicts);
    shell.ok("git commit -qam second");
    assert_has(&shell.ok("git log -p"), &shown);
    let blamed =
        shell.ok("git ls-files | while read -r file; do git blame -- \"$file\" || exit; done");
    assert_has(&blamed, &[") #P 128 64\n", ") CDA\n", ") =======\n", ") [M2]"]);
    assert_has(&shell.ok("git difftool -y -d -t life HEAD~ HEAD"), &["changed: -dash.rle"]);

    shell.ok("mkdir bin; for tool in git cat; do ln -s $(command -v $tool) bin; done");
    assert_has(&shell.ok("PATH=$PWD/bin git show"), &["+CDA!\n", "+[M2]"]);
}

#[test]
#[ignore = "needs git"]
fn files_that_differ_never_look_equal() {
    let shell = repository();
    let write = |word: &str| {
        shell.ok(&format!(
            r#"mkdir -p .config
            printf '3o!\nby {word}\n' > credit.rle
            printf '#C a\n{word}\n' | sed 's/Ann/3o!/; s/Bob/ooo!/' > spelling.rle
            printf '{word}\n```\n3o!\n```\n' > README.md
            printf '{{"owner": "{word}", "board": [[1]]}}' > .config/game.json
            printf '{word}' | sed 's/Ann/o!/; s/Bob/2o!/' | tee LOUD.RLE | gzip > small.rle.gz"#
        ))
    };
    write("Ann");
    shell.ok("life-sparse git-setup && git add . && git commit -qm first");
    write("Bob");
    for file in ["credit.rle", "spelling.rle"] {
        assert_has(&shell.ok(&format!("git diff {file}")), &["\n+#D "]);
        assert_eq!(shell.run(&format!("git diff --quiet {file}")).0, 1);
    }
    for file in ["LOUD.RLE", "small.rle.gz"] {
        assert_has(&shell.ok(&format!("git diff {file}")), &["\n+**\n"]);
    }
    for flags in ["", "-d"] {
        let verdicts = shell.ok(&format!("git difftool -y {flags} -t life"));
        assert_has(&verdicts, &["+by Bob", "+ooo!", "+Bob", "as text: .config/game.json"]);
        assert!(!verdicts.contains("same: "), "{verdicts}");
    }
    shell.ok("git diff --no-textconv credit.rle > change.patch; git apply -R change.patch");
}

#[test]
#[ignore = "needs git"]
fn a_setup_that_does_not_take_effect_is_a_failure() {
    let shell = repository();
    assert_eq!(shell.run("ulimit -f 0; life-sparse git-setup").0, 2);
    let (status, said) =
        shell.run("echo '*.mc binary' > .git/info/attributes; life-sparse git-setup");
    assert!(status == 2 && said.contains("overrides"), "{said}");
}

/// The docs' workflow, as a pull request for the present branch runs it: its status, and its report.
fn workflow(shell: &Shell) -> (i32, String) {
    let docs = include_str!("../../docs/review.md");
    let steps = docs.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
    let steps: Vec<&str> = steps.filter(|step| step.starts_with("life-sparse")).collect();
    assert_eq!(steps.len(), 2);
    let variables =
        "export GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=.git/summary; : > .git/summary";
    let (status, _) = shell.run(&format!("{variables}; set -e\n{}", steps.join("\n")));
    (status, shell.ok("cat .git/summary"))
}

#[test]
#[ignore = "needs git"]
fn the_workflow_reports_each_change_of_a_branch_once() {
    let shell = repository();
    shell.ok("set -e; mkdir ships far
        for name in glider lwss mwss toad block; do life-sparse convert $name -o ships/$name.rle; done
        life-sparse check --gens 40 --update
        git add . && git commit -qm first && git update-ref refs/remotes/origin/main HEAD");
    assert_eq!(workflow(&shell).0, 0);
    shell.ok("set -e
        git mv ships/lwss.rle 'ships/@light.rle'; git mv ships/toad.rle far; git rm -q ships/block.rle
        life-sparse transform ships/glider.rle --move 3,0 -o ships/glider.rle
        life-sparse combine mwss block@30,0 -o ships/mwss.rle
        life-sparse convert boat -o ships/boat.rle
        git add . && git commit -qm second");
    let (status, report) = workflow(&shell);
    assert_eq!(status, 1);
    assert_has(&report, &["0 same, 2 changed, 1 new, 2 renamed; 1 orphaned", "check --update"]);

    let updated =
        shell.ok("life-sparse check --update --prune && git add . && git commit -qm third");
    assert!(!updated.contains("only in"), "{updated}");
    let (status, report) = workflow(&shell);
    assert_eq!(status, 0);
    assert_has(
        &report,
        &["2 changed, 1 added, 1 deleted, 2 renamed; 6 snapshots", "moved by (3, 0)", "5 same"],
    );
    assert!(!report.contains(".life") && !report.contains('@'), "{report}");
}

#[test]
#[ignore = "needs git"]
fn a_revision_is_compared_with_the_work_tree_from_any_folder() {
    let shell = repository();
    shell.ok("set -e; mkdir a b; echo '3o!' > a/x.rle; echo '2o$2o!' > b/y.rle; echo ignored.rle > .gitignore
        git add . && git commit -qm first
        echo '4o!' > a/x.rle; echo 'o!' > b/new.rle; echo 'o!' > ignored.rle; git add a");
    let before = shell.ok("git status --short");
    let (status, report) = shell.run("cd b; life-sparse diff --git HEAD");
    assert_eq!(status, 1);
    assert_has(&report, &["changed: a/x.rle", "added: b/new.rle", "3 files: 1 same"]);
    shell.ok("cd b; life-sparse diff --git HEAD y.rle");
    shell.ok("life-sparse diff --git HEAD..HEAD");
    for arguments in ["--git nowhere", "--git=--all", "--git HEAD typo"] {
        assert_eq!(shell.run(&format!("life-sparse diff {arguments}")).0, 2, "{arguments}");
    }
    assert_eq!(shell.ok("git status --short"), before);
}
