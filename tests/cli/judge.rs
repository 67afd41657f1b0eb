//! `judge`, on a right solution in each language and on each classic way of spoiling it.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

/// For each mistake, some text of the right solution and what replaces it.
struct Edits {
    in_place: (&'static str, &'static str),
    wrapping: (&'static str, &'static str),
    itself: (&'static str, &'static str),
    swapped: (&'static str, &'static str),
    markers: (&'static str, &'static str),
    new_board: (&'static str, &'static str),
}

const C_LIKE: Edits = Edits {
    in_place: ("count += old", "count += board"),
    wrapping: ("r = i + di, c = j + dj", "r = (i + di + m) % m, c = (j + dj + n) % n"),
    itself: ("(di != 0 || dj != 0) && ", ""),
    swapped: ("r < m && c >= 0 && c < n", "r < n && c >= 0 && c < m"),
    markers: ("? 1 : 0", "? 2 : 0"),
    new_board: ("", ""),
};

pub(crate) fn right(extension: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/solutions");
    fs::read_to_string(format!("{folder}/solution.{extension}")).unwrap()
}

fn judge(extension: &str, source: &str, flags: &str) -> (i32, String) {
    let shell = Shell::new();
    fs::write(shell.path(&format!("my answer.{extension}")), source).unwrap();
    shell.run(&format!("life-sparse judge 'my answer.{extension}' {flags}"))
}

fn edited(extension: &str, (old, new): (&str, &str)) -> String {
    let source = right(extension);
    assert_eq!(source.matches(old).count(), 1, "{old}");
    source.replace(old, new)
}

fn names_each_mistake(extension: &str, edits: Edits) {
    assert_eq!(
        judge(extension, &right(extension), ""),
        (0, "passed: right on all 10448 boards\n".into())
    );
    for (edit, name) in [
        (edits.in_place, "updating in place without markers"),
        (edits.wrapping, "wrapping round an edge"),
        (edits.itself, "counting the cell itself"),
        (edits.swapped, "swapping rows and columns"),
        (edits.markers, "markers left in"),
        (edits.new_board, "returning a new board"),
    ] {
        let (status, output) = judge(extension, &edited(extension, edit), "");
        assert!(status == 1 && output.contains(&format!("mistake: {name}.")), "{name}\n{output}");
    }
    let broken = right(extension).replacen("count", "count ) (", 1);
    let (status, output) = judge(extension, &broken, "");
    assert!(
        status == 2 && output.contains("my answer.") && output.contains("count ) ("),
        "{output}"
    );
    assert!(!output.to_lowercase().contains("harness"), "{output}");
    let unnamed = right(extension).replace("ameOfLife", "o2").replace("game_of_life", "step");
    let (status, output) = judge(extension, &unnamed, "");
    assert!(
        status == 2 && output.contains(&format!("my answer.{extension}: expected")),
        "{output}"
    );

    let shell = Shell::new();
    fs::write(shell.path("pasted"), format!("```\n{}```\n", right(extension))).unwrap();
    let output = shell.ok("life-sparse judge - --board '[[1,1],[1,0]]' --board '[[1]]' < pasted");
    assert_eq!(output, "passed: right on all 2 boards\n");
}

#[test]
fn rust() {
    let edits = Edits {
        wrapping: ("(i + di, j + dj)", "((i + di + m) % m, (j + dj + n) % n)"),
        markers: ("{ 1 }", "{ 2 }"),
        new_board: ("let old =", "let mut board = board.clone(); let old ="),
        ..C_LIKE
    };
    names_each_mistake("rs", edits);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let edits = Edits {
        // Only the top and left edges wrap, through the index -1.
        wrapping: ("0 <= r < m and 0 <= c < n", "r < m and c < n"),
        itself: ("(di != 0 or dj != 0) and ", ""),
        swapped: ("m, n = len", "n, m = len"),
        markers: ("1 if lives", "2 if lives"),
        new_board: ("old = deepcopy", "old, board = board, deepcopy"),
        ..C_LIKE
    };
    names_each_mistake("py", edits);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let new_board = ("console.log(board);", "board = old.map((row) => [...row]);");
    names_each_mistake("js", Edits { new_board, ..C_LIKE });
}

#[test]
#[ignore = "needs TypeScript"]
fn typescript() {
    let new_board = ("console.log(board);", "board = old.map((row) => [...row]);");
    names_each_mistake("ts", Edits { new_board, ..C_LIKE });
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    names_each_mistake(
        "c",
        Edits { new_board: ("board[i][j] = count", "int next = count"), ..C_LIKE },
    );
}

#[test]
#[ignore = "needs .NET or Mono"]
fn csharp() {
    let new_board = ("Console.Write(m);", "board = old.Select(row => row.ToArray()).ToArray();");
    names_each_mistake("cs", Edits { new_board, ..C_LIKE });
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    names_each_mistake("cpp", Edits { new_board: (">& board", "> board"), ..C_LIKE });
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let new_board = ("System.out", "board = new int[m][n]; System.out");
    names_each_mistake("java", Edits { new_board, ..C_LIKE });
}

#[test]
#[ignore = "needs Go"]
fn go() {
    let edits = Edits {
        wrapping: ("i+di, j+dj", "(i+di+m)%m, (j+dj+n)%n"),
        markers: ("board[i][j] = 1", "board[i][j] = 2"),
        new_board: ("fmt.Println(board, max(m, n))", "board, old = old, board"),
        ..C_LIKE
    };
    names_each_mistake("go", edits);
}

#[test]
fn a_crash_or_hang_on_large_boards_is_shrunk_and_shown() {
    let crash =
        edited("rs", ("let old =", r#"assert!(m < 7 || n < 5, "too \x1b big"); let old ="#));
    let (status, output) = judge("rs", &crash, "");
    assert!(
        status == 1 && output.starts_with("crash") && output.contains("too \u{fffd} big"),
        "{output}"
    );
    assert!(
        output.contains("this 7x5: [[0,0,0,0,0],[0,0,0,0,0],")
            && output.contains("4 | assert!(m < 7"),
        "{output}"
    );

    let hang = edited(
        "rs",
        ("let old =", r#"while *board == [[1], [1]] { println!("again") } let old ="#),
    );
    let (status, output) = judge("rs", &hang, "--time-limit 1s --json");
    let found: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (status, &found["failure"], &found["board"]),
        (1, &json!("hang"), &json!([[1], [1]]))
    );
    assert_eq!((&found["expected"], &found["got"]), (&json!([[0], [0]]), &Value::Null));
}

/// Shell code that reads boards of up to two cells, and answers rightly that they are empty.
const ECHO_EMPTY: &str =
    r#"while read -r b; do test "$b" = "[[1,1]]" && STOP; echo "$b" | tr 1 0; done"#;

#[test]
fn a_command_may_print_other_lines_or_hold_its_answers_back() {
    let shell = Shell::new();
    for (start, end) in
        [("echo starting; echo '[note]';", ""), ("", "| sed -n p"), ("cat > all;", "< all")]
    {
        let script = ECHO_EMPTY.replace("STOP", "{ echo broken >&2; exit 7; }");
        fs::write(shell.path("answer.sh"), format!("{start} {script} {end}")).unwrap();
        let (status, output) = shell.run("life-sparse judge -- sh answer.sh");
        assert!(
            status == 1 && output.starts_with("crash") && output.contains("broken"),
            "{output}"
        );
        assert!(output.ends_with("[[1,1]]\n"), "{output}");
    }
}

#[test]
fn a_command_is_started_once_and_does_not_outlive_the_judge() {
    let shell = Shell::new();
    let (status, output) =
        shell.run("life-sparse judge --time-limit 9s -- sh -c 'echo x >> starts; exec cat'");
    assert!(status == 1 && output.contains("returning a new board"), "{output}");
    assert!(shell.ok("cat starts").lines().count() <= 2, "only a slow start can need a second");

    let (status, _) =
        shell.run("life-sparse judge --timeout 1s -- sh -c 'echo $$ > pid; exec sleep 60'");
    assert_eq!(status, 3);
    assert_ne!(shell.run("kill -0 $(cat pid)").0, 0);
}

fn passes(extension: &str, source: &str) {
    let (status, output) = judge(extension, source, "--boards 20");
    assert_eq!(status, 0, "{source}\n{output}");
}

#[test]
#[ignore = "needs Python"]
fn python_is_given_what_leetcode_gives_it() {
    let old_style = "class Solution(object):
    def gameOfLife(self, board):
        m, n = len(board), len(board[0])
        live = {(i / n, i % n): board[i / n][i % n] for i in xrange(m * n)}
        steps = map(lambda k: k - 1, range(2) + [2])
        print 'size', m, n
        for (i, j), old in live.iteritems():
            total = sum(live.get((i + y, j + x), 0) for y in steps for x in steps)
            board[i][j] = int(total == 3 or total == 4 and old)
";
    passes("py", old_style);
    let first = |line: &str| edited("py", ("old = deepcopy", &format!("{line}; old = deepcopy")));
    passes("py", &first("json.dumps(statistics.mean([1])), io.StringIO(), datetime.date.today()"));
    passes("py", &first("f = lambda k: k and f(k - 1); f(m * n * 4)"));
    let (status, output) = judge("py", &first("import no_such_module"), "");
    assert!(status == 2 && output.contains("lacks the Python module no_such_module"), "{output}");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_finds_lodash_or_says_how_to_get_it() {
    let shell = Shell::new();
    fs::write(shell.path("a.js"), edited("js", ("console.log(board);", "_.noop();"))).unwrap();
    let (status, output) = shell.run("life-sparse judge a.js");
    assert!(status == 0 || (status == 2 && output.contains("npm install lodash")), "{output}");
    shell.ok("mkdir -p node_modules/lodash; echo 'exports.noop = () => {}' > node_modules/lodash/index.js");
    shell.ok("life-sparse judge a.js");
}

#[test]
#[ignore = "needs a C++ compiler with AddressSanitizer"]
fn cpp_is_built_as_leetcode_builds_it() {
    let first = |line: &str| edited("cpp", ("auto old", &format!("{line} auto old")));
    passes(
        "cpp",
        &first("ios::sync_with_stdio(false); ofstream log; for (auto _ : views::iota(0uz, 1uz));"),
    );
    let overflowing = first("int padded[26][26]; padded[board.size() + 1][0] = 0;");
    let (status, output) = judge("cpp", &overflowing, "");
    assert!(status == 1 && output.contains("stack-buffer-overflow"), "{output}");
}

#[test]
#[ignore = "needs Java"]
fn java_has_pair() {
    passes("java", &edited("java", ("System.out", "new Pair<>(m, n).getKey(); System.out")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_does_not_outlive_a_judge_that_is_killed() {
    Shell::new().ok(
        "life-sparse judge --time-limit 1m -- sh -c 'echo $$ > pid; exec sleep 60' > /dev/null 2>&1 &
        until test -s pid; do sleep 0.05; done; kill -9 $!
        timeout 30 sh -c 'while grep -qs sleeping /proc/$(cat pid)/status; do sleep 0.05; done'",
    );
}

#[test]
fn a_board_of_ones_own_is_tried_alone_and_not_shrunk() {
    let in_place = edited("rs", C_LIKE.in_place);
    let (status, output) = judge("rs", &in_place, "--board '[[0,0,0],[1,1,1],[0,0,0]]' --json");
    let found: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((status, &found["board"]), (1, &json!([[0, 0, 0], [1, 1, 1], [0, 0, 0]])));
    assert_eq!(judge("rs", &in_place, "--board '[[1,1],[1,1]]'").0, 0);
}

#[test]
fn a_missing_compiler_and_a_doubtful_file_are_not_blamed_on_the_solution() {
    let shell = Shell::new();
    fs::write(shell.path("a.cs"), right("cs")).unwrap();
    let (status, output) = shell.run(&format!("PATH= {} judge a.cs", crate::shell::PROGRAM));
    assert!(status == 2 && output.contains("install the .NET SDK"), "{output}");
    let both = ["First", "Second"].map(|name| right("rs").replace("Solution", name)).concat();
    let (status, output) = judge("rs", &both, "");
    assert!(
        status == 2 && output.contains("First.game_of_life and Second.game_of_life"),
        "{output}"
    );
}

#[test]
#[ignore = "needs every language"]
fn solutions_pass_as_repositories_keep_them() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/solutions/kept");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 9);
    for file in files {
        Shell::new().ok(&format!("life-sparse judge {file:?} --boards 20"));
    }
}
