//! Patterns as people have them. Each must give the cells of its clean form.

use life_sparse::format::{self, Cause, Format, Reader, Warning};
use life_sparse::{Point, Topology, Universe};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{points, read, seeded};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const CLEAN: [&str; 7] = [
    "#C A glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "bo$2bo$3o!",
    ".O.\n..O\nOOO",
    ".#.\n..#\n###",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[[0,1,0],\n [0,0,1],\n [1,1,1]]",
    "0 1 0\n0 0 1\n1 1 1",
];

const ON_THE_PLANE: &[&str] = &[
    "Here is a glider:\n\nx = 3, y = 3\nbo$2bo$3o!\nEnjoy!",
    "Ann wrote:\n> x = 3, y = 3\n> bo$2bo$3o!\nThanks.",
    "Run\n```sh\nlife-sparse view -\n```\non\n```\nbo$2bo$3o!\n```",
    "```bo$2bo$3o!```",
    "x = -3, y = -3\nbo$2bo$3o!",
    "-x-\n--x\nxxx",
    "_@\n__@\n@@@",
    " #\n  #\n###",
    " 1\n  1\n111",
    ".1.\n..1\n111",
    "·█·\n··█\n███",
    ". X .\n. . X\nX X X",
    ".\to\t.\n.\t.\to\no\to\to",
    ".0.\n..0\n000",
    ",X,\n,,X\nX,X,X",
    "Generation 4:\n_x_\n__x\nxxx\n\n// the end",
    "#\n# a glider\n#\n.x.\n..x\nxxx",
    "# a glider\n.#.\n..#\n###",
    ".O.\r\r\n..O\r\r\nOOO\r\r\n",
    "x\u{a0}=\u{a0}3,\u{a0}y = 3\nbo$2bo$3o!",
    "My cells\n1 0\n2 1\n0 2\n1 2\n2 2",
    "!Name: Glider\n    .*.\n    ..*\n    ***",
    "\t *\n\t  *\n\t***",
    "1 0\n2 1\n0 2\n1 2\n2 2",
    "1,0\n2,1\n0,2\n1,2\n2,2",
    "(1, 0),\n(2, 1),\n(0, 2),\n(1, 2),\n(2, 2)",
    "\"x\";\"y\"\n1;0\n2;1\n0;2\n1;2\n2;2",
    "row,col\n0,1\n1,2\n2,0\n2,1\n2.0,2e0",
    "glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
    "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
    r#"{"name": "[[0]]", "size": [3, 3], "cells": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#,
    "#N Glider\n#P 1 0\n*\n#P 0 1\n..*\n***",
    "! dblife\n.O\n2.O\n3O",
];

const BOARDS: &[&str] = &[
    "[[False, True, False], [false, false, TRUE], [true, true, true]]",
    "[['0', '1', '0'], [\"0\", \"0\", \"1\"], [1.0, 1., 1.000e+00]]",
    "board := [][]int{{0, 1, 0}, {0, 0, 1}, []int{1, 1, 1}}",
    "let mut b: Vec<Vec<i32>> = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];",
    "int[][] grid = new int[][] {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};",
    "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
    "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
    "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
    "Example 1:\n\nInput: board = [[0,1,0],[0,0,1],[1,1,1]]\nOutput: [[0,0,0],[1,0,1],[0,1,1]]",
    r#"{"rows": 3, "state": {"grid": [[0,1,0],[0,0,1],[1,1,1]]}}"#,
    "3\n.O.\n..O\nOOO",
    "3\n3\n-#\n--#\n###",
    "Generation 7:\n3x3\n- # -\n- - #\n# # #\n\n# kept for the tests",
    "\t1\t\n\t\t1\n1\t1\t1\n",
    ",1\n,,1\n1,1,1",
    ",,,,\n,0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,",
    "0 1 0\n\n0 0 1\n1 1 1",
    "// exported\n[[0,1,0], // top\n [0,0,1],\n [1,1,1]]",
    "x = [[0,1,0],[0,0,1],[1,1,1]]",
    "3 3\n010\n001\n111",
    "3\n0,1,0\n0,0,1\n1,1,1",
    "sep=;\n\"0\";\"1\";\"0\"\n0;0;1\n1;1;1\n;;",
    "Board 1,,\n,,\nA,B,C\n0,1,0,,\n0,0,1,,\n1,1,1,,",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "FALSE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE",
    "P1\n# a glider\n3 3\n010 001\n1 1 1",
];

/// Each way of wrapping a text, with the lines and columns that it adds above and to the left.
fn wrapped(text: &str) -> [(String, usize, usize); 6] {
    let quoted = |mark: &str, text: &str| {
        text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>()
    };
    [
        (format!("```text\n{text}\n```\n"), 1, 0),
        (format!("# Look\n\nAt this:\n\n~~~\n{text}\n~~~\n\nNice."), 5, 0),
        (format!("Hi,\n[CODE]\n{text}[/code] bye"), 2, 0),
        (format!("Code: Select all\n\n{text}"), 2, 0),
        (quoted("> ", text), 0, 2),
        (quoted("> > ", &format!("```\n{text}\n```")), 1, 4),
    ]
}

fn document(text: &str) -> format::Document {
    format::read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn every_form_of_a_glider_is_the_glider() {
    for (texts, grid) in [(ON_THE_PLANE, Topology::PLANE), (BOARDS, Topology::walled(3, 3))] {
        for text in texts {
            let pattern = document(text).pattern;
            assert_eq!(
                (&points(pattern.cells())[..], *pattern.topology()),
                (&GLIDER[..], grid),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_wrapping_changes_no_format() {
    for clean in CLEAN {
        for (text, ..) in wrapped(clean) {
            let found = document(&text);
            assert_eq!((found.pattern, found.warnings), (read(clean), vec![]), "{text:?}");
        }
    }
}

#[test]
fn a_fault_keeps_its_place_in_the_users_text() {
    for (text, down, right) in wrapped("x = 3, y = 2\nobo$\nb?o!") {
        let error = format::read(&text).unwrap_err();
        let place = error.location().unwrap();
        assert_eq!((place.line, place.column), (3 + down, 2 + right), "{text:?}");
    }
    let error = format::read("A title\n#C and a comment\nx = 3, y = 2\nb?o!").unwrap_err();
    assert!(error.to_string().starts_with("line 4, column 2: unexpected"), "{error}");
}

#[test]
fn binary_files_keep_their_bytes() {
    // Its pixels are a carriage return, a line feed and a control character. Spare bits are ignored.
    let image = format::read(b"P4\n7 3\n\x0d\x0a\x1a").unwrap().pattern;
    assert_eq!(image, read("0000110\n0000101\n0001101"));
    assert!(format::read(b"P4\n9 2\n\xff\xff\xff").is_err());
    let members = [crate::support::gzip("bo$2bo$"), crate::support::gzip("3o!")].concat();
    assert_eq!(points(format::read(&members).unwrap().pattern.cells()), GLIDER);
    assert_eq!(*format::read([members, vec![7]].concat()).unwrap_err().cause(), Cause::BadGzip);
}

#[test]
fn blank_fields_keep_their_places() {
    assert_eq!(read("\t1\t1\t\n1\t\t\t1\n\t1\t1\t\n"), read("[[0,1,1,0],[1,0,0,1],[0,1,1,0]]"));
    assert_eq!(read(",,\n1,1,1\n,,\n"), read("[[0,0,0],[1,1,1],[0,0,0]]"));
    assert_eq!(read(",1,\n,1,\n"), read("[[0,1,0],[0,1,0]]"));
    for (text, row, column) in [(",1,0\n0,0,1", 0, 0), ("0,1\n,\n1,1", 1, 0), ("0,1,1\n1,0,", 1, 2)]
    {
        assert_eq!(
            *format::read(text).unwrap_err().cause(),
            Cause::Blank { row, column },
            "{text:?}"
        );
    }
}

#[test]
fn rle_ends_at_its_end_and_says_where_a_second_pattern_starts() {
    let files = [
        ("x = 1, y = 1\no!\n\n#C Next\nx = 2, y = 1\n2o!", 5),
        ("o!\nand\n3o$\n2o!", 3),
        ("> x = 1, y = 1\n> o!\n> x = 2, y = 1\n> 2o!", 3),
        ("[code]o![/code] or\n[code]x = 2, y = 1\n2o![/code]", 2),
    ];
    for (text, line) in files {
        let found = document(text);
        assert_eq!(found.warnings, [Warning::SecondPattern(line)], "{text:?}");
        assert_eq!(found.pattern.cells().population(), 1);
        let refusal = Reader::default().only_one().read(text).unwrap_err();
        assert_eq!(refusal.location().unwrap().line, line, "{text:?}");
    }
    for text in ["10\n\n00\n\n11", "x = 1, y = 1\no!\nFound by Bob in 1971!"] {
        assert_eq!(document(text).warnings, [], "{text:?}");
    }
}

#[test]
fn a_second_pattern_in_any_other_format_is_refused_by_its_line() {
    let files = [
        ("```\n.O\n```\n```\nOO\n```", 5),
        ("[[1,0]]\n\n[[1,1]]", 3),
        ("{\"board\": [[1]]}\n{\"board\": [[0]]}", 2),
        ("10\n00\n\n111\n111", 4),
        ("10\n00\n\n11\n11", 4),
        ("-x\n--\n\nxx\nx-", 4),
        ("!Name: a\nO\n!Name: b\nOO", 3),
        ("#Life 1.05\n*\n#Life 1.05\n**", 3),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1", 3),
        ("[M2]\n*$\n[M2]\n**$", 3),
        ("P1 1 1 1\nP1 1 1 0", 2),
    ];
    for (text, line) in files {
        let error = format::read(text).expect_err(text);
        assert_eq!(
            (error.cause(), error.location().unwrap().line),
            (&Cause::SecondPattern, line),
            "{text:?}"
        );
    }
}

#[test]
fn a_timeline_is_read_as_the_node_that_its_last_frame_names() {
    let found = document("[M2]\n#FRAMES 3 0 2^0\n*$\n#FRAME 0 1\n**$\n#FRAME 1 2\n#FRAME 2 1");
    assert_eq!((found.warnings, found.pattern), (vec![Warning::Timeline], read("[M2]\n*$")));
}

#[test]
fn each_pattern_of_a_collection_is_read_with_its_own_rule_and_line() {
    let text =
        "Our best\n#N One\nx = 1, y = 1\no! Then:\n\n```\nx = 2, y = 1\n2?!\n```\n#r 23/36\n3o!";
    let mut seen = Vec::new();
    Reader::default().read_each(text.as_bytes(), |entry| {
        let outcome = match entry.document {
            Ok(file) => format!("{} in {}", file.pattern.cells().population(), file.pattern.rule()),
            Err(error) => error.to_string(),
        };
        seen.push(format!("{}: {outcome}", entry.line.unwrap()));
        true
    });
    assert_eq!(
        seen,
        ["3: 1 in B3/S23", "7: line 8, column 2: unexpected character '?'", "11: 3 in B36/S23"]
    );
}

#[test]
fn two_readings_are_named_and_a_format_settles_them() {
    let told = |text: &str, format| {
        points(Reader::default().format(format).read(text).unwrap().pattern.cells())
    };
    for text in
        ["[(0, 1), (1, 1)]", "2 2\n0 1\n1 1", "[[4,7],[5,7]]", r#"{"cells": [[0,1],[1,1]]}"#]
    {
        assert_eq!(*format::read(text).unwrap_err().cause(), Cause::BoardOrCoordinates, "{text:?}");
    }
    assert_eq!(*format::read("O O\nO O").unwrap_err().cause(), Cause::SpacedOrLone);
    for text in
        ["[(0, 1), (1, 1)]", "[[0,1],[1,1]]", "0 1\n1 1", "0,1\n1,1", r#"{"a": [[0,1],[1,1]]}"#]
    {
        assert_eq!(told(text, Format::Life106), [(0, 1), (1, 1)], "{text:?}");
        assert_eq!(told(text, Format::Board), [(1, 0), (0, 1), (1, 1)], "{text:?}");
    }
    assert_eq!(told("O O", Format::Plaintext), [(0, 0), (2, 0)]);
    for format in
        [Format::Macrocell, Format::Board, Format::Life106, Format::Snapshot, Format::Plaintext]
    {
        assert!(Reader::default().format(format).read(CLEAN[0]).is_err(), "{format}");
    }
}

#[test]
fn no_cells_are_guessed_out_of_prose_or_damage() {
    let files = [
        ("Dear all,\nwe meet at 10 on 4 May.", "line 1, column 1: unknown format"),
        ("Total\n1", "line 1, column 1: unknown format"),
        ("I think [[1,0],[0,1]] is neat", "line 1, column 1: unknown format"),
        ("---\n---", "line 1, column 1: unknown format"),
        (".#.\n.x.", "line 2, column 2: expected one symbol"),
        ("OXO\nOOX\nXXX", "line 1, column 2: expected one symbol"),
        ("-x-\n--x\nxx?x", "line 3, column 3: unexpected character '?'"),
        ("O,O,1\n0,1,0\n1,1,1", "line 1, column 1: the value at row 0, column 0"),
        ("0,1,2\n0,1,0\n1,1,1", "line 1, column 5: the value at row 0, column 2"),
        ("#N/A,1,0\n0,1,0\n1,1,1", "line 1, column 1: the value at row 0, column 0"),
        ("０,１\n0,1\n1,1", "line 1, column 1: the value at row 0, column 0"),
        ("x,y\nNaN,0\n2,1\n0,2", "line 2, column 1: expected coordinates"),
        ("Mine,,\n,,\n1,,1\n,1,", "line 2, column 1: expected 0 for dead cells"),
        ("0,1,0;0,0,1", "line 1, column 1: expected one separator"),
        ("1,0;0,0\n0,0;1,0", "line 1, column 1: expected one separator"),
        ("4 3\n25\n.o..\n..oo", "line 2, column 1: expected a grid after its size"),
        ("x = 3, y = 3\nboboo!", "line 2, column 1: expected the header's rows"),
        ("Rule: B2/S\nRule: B3/S\n01\n10", "line 2, column 7: expected one rule"),
        (r#"{"rule": {"b": [3]}, "board": [[1]]}"#, "line 1, column 10: expected the rule as text"),
        (r#"{"board": [[null,1]]}"#, "line 1, column 13: the value at row 0, column 0"),
        (
            "def f():\n  steps = [(-1, 0), (0, 2)]\n  g(steps)",
            "line 3, column 3: expected nothing after",
        ),
        ("P5\n1 1\n255\nx", "line 1, column 1: a grey image"),
        ("bo$2b?o!\nx = 1, y = 1\no!", "line 1, column 6: unexpected character"),
        ("2\n.O.\n..O\nOOO", "line 1, column 1: expected the size of the grid"),
        ("4 4\n0 1 0\n0 0 1", "line 1, column 1: expected the size of the grid"),
        ("  .O\n O.", "line 2, column 1: expected every row indented alike"),
        ("0,O,1\n0,1,1\n1,1,1", "line 1, column 3: the value at row 0, column 1"),
        ("A title\n0,1\n1,0.5", "line 3, column 3: the value at row 1, column 1"),
        ("[[1, 0.999999999999999999999]]", "line 1, column 6: the value at row 0, column 1"),
        ("4 7\n5 7\n6", "line 3, column 1: expected coordinates"),
        ("x,y,live\n1,0,1\n0,1,0", "line 1, column 1: expected only the columns x and y"),
        ("11\n1", "line 2, column 1: row 1 has length 1"),
        (r#"{"a": [[0,1]], "b": [[1,1]]}"#, "line 1, column 21: a second pattern"),
        (r#"{"a": [[0,1]], "#, "line 1, column 15: expected valid JSON"),
        ("P1 2 2 1 0 1", "line 1, column 13: the file is cut short"),
        ("#C\n#P 0 0\n*\n#I other 5 5", "line 4, column 1: XLife with #I"),
    ];
    for (text, expected) in files {
        let message = format::read(text).expect_err(text).to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn rules_are_known_by_name_and_in_other_families_notations() {
    let rules = [
        ("Conway", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("tlife", "B3/S2-i34q"),
        ("seeds:T9,8", "B2/S:T9,8"),
        ("23/3/2", "B3/S23"),
        ("B36/S23/C2", "B36/S23"),
        ("R1,C2,S2-3,B3,6", "B36/S23"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C2,S1,B2,NN", "B2/S1V"),
        ("B2-a2-c/S", "B2-ac/S"),
        ("B3 / S23", "B3/S23"),
        ("Life:K6*+6,4", "B3/S23:K6*,4"),
    ];
    for (spelling, canonical) in rules {
        assert_eq!(spelling.parse::<Universe>().unwrap().to_string(), canonical);
        let file = read(&format!("x = 1, y = 1, rule = {spelling}\no!"));
        assert_eq!(file.universe().to_string(), canonical);
    }
    for spelling in ["Conway--", "23/3/1", "R1,C2,S2-9,B3"] {
        assert!(spelling.parse::<Universe>().is_err(), "{spelling}");
    }
}

#[test]
fn settings_are_found_wherever_they_are_put() {
    let files = [
        "#r23/36\n#G7\nx = 1, y = 1\no!",
        "#RB36/S23\n#G 7\nx = 1, y = 1\no!",
        "#CXRLE Gen=7\nA title\n#r HighLife\nx = 1, y = 1\no!",
        "[M2]\n#RB36/S23\n#G7\n*$",
        "#r 23/36\n#G 7\n#N A name\n#P 0 0\n*",
    ];
    for text in files {
        let pattern = read(text);
        assert_eq!(
            (pattern.rule().to_string(), pattern.generation().to_u64()),
            ("B36/S23".into(), Some(7)),
            "{text:?}"
        );
    }
    for text in [
        "#Life 1.05\n#r 23/36\n#N Replicator\n*",
        "#Life 1.06\n#r 23/36\n0 0",
        "x = 1, y = 1, rules = B36/S23\no!",
        "rule = B36/S23\nx = 1, y = 1\no!",
        "#rule: B36/S23\no!",
        "In\nB36/S23\n```\no!\n```",
        "!Rule: HighLife\nO",
        "! B36/S23\nO",
        "Rule,B36/S23,\n0,1,0\n1,1,1",
        "# HighLife\n0 1\n1 1",
        "// rule = B36/S23\n[[1]]",
        "// B36/S23\n{\"board\": [[1]]}",
        r#"{"Rule": "B36\/S23", "board": [[1]]}"#,
    ] {
        assert_eq!(read(text).rule().to_string(), "B36/S23", "{text:?}");
    }
    assert_eq!(read("12/31\nA,B\n0,1\n1,1"), read("[[0,1],[1,1]]"));
    assert_eq!(read("#rabbits\n#Golly\no!").metadata().comments, ["rabbits", "Golly"]);
    let object = read("https://catagolue.hatsya.com/object/xp2_7/b36s23?x=1");
    assert_eq!(object, read("x = 1, y = 3, rule = B36/S23\no$o$o!"));
    let board = read(r#"{"rule": "B36/S23", "board": [[0,0,1]]}"#);
    assert_eq!(board, read("001").with_rule("B36/S23".parse().unwrap()));
    assert!(board.cells().contains(Point::new(2, 0)));
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_damaged_form_is_read_or_refused_at_a_place_in_the_text(
        text in select([ON_THE_PLANE, BOARDS, &CLEAN, &["P4 9 1 ab", "xq4_153"]].concat()),
        wrapping in 0..12usize,
        edits in prop::collection::vec((any::<Index>(), 0..4usize, r#"[-0-9 \n\t$!*.#,;:>`"\\\[\](){}=a-zOé█]{0,2}|9{18,21}"#), 0..4),
        told in prop::option::of(select(&[Format::Rle, Format::Plaintext, Format::Life106, Format::Board])),
    ) {
        let mut bytes = wrapped(text).get(wrapping).map_or(text, |(text, ..)| text).as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        let reader = told.into_iter().fold(Reader::default(), Reader::format);
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        let mut outcomes = vec![reader.read(&bytes)];
        reader.read_each(&bytes[..], |entry| {
            outcomes.push(entry.document);
            true
        });
        for error in outcomes.into_iter().filter_map(Result::err) {
            let is_placed = error.location().is_some_and(|place| place.line <= lines);
            prop_assert!(is_placed || matches!(error.cause(), Cause::Empty | Cause::OutsideGrid(_)), "{}", error);
        }
    }
}
