//! A search that is stopped in any way goes on to the same results.

use crate::shell::Shell;

#[test]
fn a_killed_search_goes_on_from_its_file() {
    let shell = Shell::new();
    shell.ok("life-sparse search --soups 1e12 --threads 1 -o found.json >/dev/null 2>&1 & \
        until grep -q xs4_33 found.json 2>/dev/null; do sleep 0.05; done; kill -9 $!; wait");
    let (status, said) = shell.run("life-sparse search --soups 1e12 -o found.json --timeout 300ms");
    assert!(
        status == 3 && said.contains("going on from") && said.contains("the same command"),
        "{said}"
    );

    let part: serde_json::Value = serde_json::from_str(&shell.ok("cat found.json")).unwrap();
    let last = part["ranges"][0]["done"].as_array().unwrap().last().unwrap()[1].as_u64().unwrap();
    let soups = format!("life-sparse search --soups {}", last + 50);
    shell.ok(&format!("{soups} -o found.json && {soups} --root {} -o whole.json", part["root"]));
    assert_eq!(shell.ok("cmp found.json whole.json && ls -A"), "found.json\nwhole.json\n");
}

#[test]
fn a_second_search_cannot_write_the_same_file() {
    let (status, said) = Shell::new().run(
        "life-sparse search --root a --soups 1e12 --threads 1 --timeout 1m -o a.json >/dev/null 2>&1 &
        until test -s a.json; do sleep 0.05; done
        life-sparse search --root a --soups 1e12 --timeout 1m -o a.json; status=$?; kill $!; wait; exit $status",
    );
    assert!(status == 2 && said.contains("another search"), "{said}");
}

#[test]
fn a_tally_says_what_is_missing_and_replaces_only_its_own_parts() {
    let shell = Shell::new();
    shell.ok(
        "for i in 0 1 2; do life-sparse search --root k --soups 9 --shard $i/3 -o $i.json; done",
    );
    let (status, said) = shell.run("life-sparse tally 0.json 2.json --soups 9");
    assert!(status == 1 && said.lines().next().unwrap().contains("3 missing"), "{said}");
    shell.ok("life-sparse tally ?.json --soups 9; cp 1.json again.json; echo notes > notes.json");
    let (status, said) = shell.run("life-sparse tally 0.json 1.json 2.json again.json");
    assert!(status == 2 && said.contains("again.json: with 1.json, the soup k3"), "{said}");
    for line in ["tally 0.json -o notes.json", "tally 0.json -o 1.json", "convert [[1]] -o 1.json"]
    {
        assert_eq!(shell.run(&format!("life-sparse {line}")).0, 2, "{line}");
    }
    assert_eq!(shell.ok("cmp 1.json again.json; cat notes.json"), "notes\n");
}
