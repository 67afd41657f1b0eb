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
