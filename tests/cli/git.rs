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
        "as text: conflicted.rle (it has the markers",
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
fn the_recipe_of_release_1_still_works() {
    let shell = repository();
    shell.ok(r#"set -e
        echo '*.rle diff=life' >> .gitattributes
        git config diff.life.textconv 'life-sparse convert --to snapshot'
        git config difftool.life.cmd 'life-sparse diff "$LOCAL" "$REMOTE" || test $? = 1'
        life-sparse convert 'bo$2bo$3o!' -o g.rle && git add . && git commit -qm glider
        life-sparse convert 'bo$obo$3o!' -o g.rle"#);
    assert!(shell.ok("git diff").ends_with(" .*\n-..*\n+*.*\n ***\n"));
    assert!(shell.ok("git difftool -y -t life").contains("1 born, 0 died"));
}
