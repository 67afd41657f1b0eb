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
    let text = ["+<<<<<<< ours\n", "+CDA!\n", "+[M2]", "-***\n"];
    let shown = [cells, text].concat();
    assert_has(&shell.ok("git diff HEAD"), &shown);
    let verdicts = [
        "changed: -dash.rle\ndifferent: 0 born, 1 died",
        "added: added.mc\ndifferent: 5 born",
        "deleted: deleted.cells\n",
        "same: old name.rle → new name.rle\n",
        "as text: empty.rle",
        "as text: conflicted.rle (line 2, column 1: merge-conflict",
        "+CDA!\n",
        "changed: huge.mc\ndifferent: 10000000000000",
    ];
    assert_has(&shell.ok("git difftool -y -t life HEAD"), &verdicts);
    shell.ok("git commit -qam second");
    assert_has(&shell.ok("git log -p"), &shown);
    let blamed =
        shell.ok("git ls-files | while read -r file; do git blame -- \"$file\" || exit; done");
    assert_has(&blamed, &[") #P 128 64\n", ") CDA!\n", ") =======\n", ") [M2]"]);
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
