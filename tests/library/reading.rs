//! Files as they are found in the wild, and the cells that they mean.

use life_sparse::format::{self, Format};
use life_sparse::{CellSet, Topology};
use proptest::prelude::*;

use crate::support::{bundled, points, read, seeded};

#[test]
fn oddities_are_read_exactly() {
    type Cells = &'static [(i64, i64)];
    let files: &[(&str, Format, Cells)] = &[
        ("X = 3, Y = 1, RULE = B3/S23\nOBO!", Format::Rle, &[(0, 0), (2, 0)]),
        ("x=1,y=1,rule=b3/s23,\no3$o!", Format::Rle, &[(0, 0), (0, 3)]),
        (
            "  #C pasted!\n  x = 3, y = 2\n  obo$\n  #C inside\n  bo!",
            Format::Rle,
            &[(0, 0), (2, 0), (1, 1)],
        ),
        ("2bo$o!", Format::Rle, &[(2, 0), (0, 1)]),
        ("x = 12, y = 1\n1\n1\nbo!", Format::Rle, &[(11, 0)]),
        ("x = 4, y = 1\nx.2y!", Format::Rle, &[(0, 0), (2, 0), (3, 0)]),
        ("x = 2, y = 1, rule = B3/S23, color = (1,2,3)\n$$1o 3b$2!", Format::Rle, &[(0, 2)]),
        ("x = 1, y = 1\no! found on 3 October, obo$\n", Format::Rle, &[(0, 0)]),
        ("x = 4000000000, y = 99999999999999999999999\no!", Format::Rle, &[(0, 0)]),
        ("x = 2, y = 2, rule = B3/S23 o$bo!", Format::Rle, &[(0, 0), (1, 1)]),
        ("#P 5 5\n#R 7 7\nx = 1, y = 1\no!", Format::Rle, &[(0, 0)]),
        ("#CXRLE Pos=-5,7\nx = 2, y = 1\nbo!", Format::Rle, &[(-4, 7)]),
        ("x = 2, y = 2, rule = B3/S23:T6,5\no!", Format::Rle, &[(2, 1)]),
        ("x = 9, y = 2, rule = B3/S23:T6,5\no!", Format::Rle, &[(0, 0)]),
        ("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:T0,5\no!", Format::Rle, &[(0, 2)]),
        ("!two cells\nO\n\n.*  \n", Format::Plaintext, &[(0, 0), (1, 2)]),
        ("\no.X", Format::Plaintext, &[(0, 1), (2, 1)]),
        (
            "#Life 1.05\n#N\n#P -1 -1\n.*\n\n#P\n*\n#P 10 0\n**\n",
            Format::Snapshot,
            &[(0, -1), (-1, 0), (10, 0), (11, 0)],
        ),
        ("#P 3 4\n.*\n", Format::Snapshot, &[(4, 4)]),
        ("#Life 1.06\n11 -7\n  10 -7\n\n11 -7\n", Format::Life106, &[(10, -7), (11, -7)]),
        ("[M2]\n*$\n4 0 0 0 1\n", Format::Macrocell, &[(0, 1)]),
        ("[M2]\n*$\n", Format::Macrocell, &[(-4, -3)]),
        ("[M2]\n1 0 1 0 0\n2 0 0 0 1\n", Format::Macrocell, &[(1, 1)]),
        ("[M2]\n#R B3/S23\n", Format::Macrocell, &[]),
        ("Input: board = [[0,1],[1,0]]\n", Format::Board, &[(1, 0), (0, 1)]),
        ("int[][] board = {\n  {0, 1},\n  {1, 0},\n};\n", Format::Board, &[(1, 0), (0, 1)]),
        ("0;1\n1;0;\n", Format::Board, &[(1, 0), (0, 1)]),
        ("01\n10", Format::Board, &[(1, 0), (0, 1)]),
        ("xs4_33\n", Format::Apgcode, &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("xs2_yz1zzwg", Format::Apgcode, &[(39, 0), (2, 14)]),
        ("xs0_0", Format::Apgcode, &[]),
    ];
    for &(text, format, cells) in files {
        let document = format::read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(
            (document.format, points(document.pattern.cells()).as_slice()),
            (format, cells),
            "{text:?}"
        );
    }
}

#[test]
fn encodings_and_line_ends_change_nothing_in_any_format() {
    let pattern = read("#N Café\nx = 3, y = 3\nbo$2bo$3o!");
    for format in crate::support::FORMATS {
        let text = format::write(&pattern, format).unwrap();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 6] = [
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            crate::support::gzip(&marked),
            marked.into(),
        ];
        for bytes in saved {
            assert_eq!(format::read_from(&bytes[..]).unwrap().pattern, read(&text), "{bytes:?}");
        }
        let latin_1: Vec<u8> = text.chars().map(|c| c as u8).collect();
        assert_eq!(format::read(latin_1).unwrap().pattern.cells(), pattern.cells());
    }
}

#[test]
fn the_rule_is_found_wherever_a_format_puts_it() {
    let files = [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r Codd\nx = 1, y = 1, rule = B36/S23\no!",
        "x = 1, y = 1, h = 3, rule = B36/S23\no!",
        "#Life 1.05\n#N\n#R 23/36\n*",
        "#Life 1.06\n#R B36/S23\n0 0",
        "[M2]\n#R B36/S23\n*$",
    ];
    for text in files {
        assert_eq!(read(text).rule().to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn a_run_of_billions_of_cells_is_read_exactly() {
    assert_eq!(read("x = 1, y = 1\n3b4294967299o$o300o!").cells().population(), 4_294_967_600);
    assert!(format::parse_rle("4294967299o!").is_err());
}

#[test]
fn boards_bring_their_walls_even_when_empty() {
    assert_eq!(*read("[[0,0,0],[0,0,0]]").topology(), Topology::walled(2, 3));
    for text in ["[]\n", "[[]]\n"] {
        assert_eq!(format::write(&read(text), Format::Board).unwrap(), text);
    }
}

#[test]
fn the_hash_set_parsers_read_the_bundled_patterns_as_the_tree_reader_does() {
    for (name, text) in bundled().into_iter().filter(|(_, text)| read(text).rule().states() == 2) {
        let live = if text.starts_with('!') {
            format::parse_plaintext(&text)
        } else {
            format::parse_rle(&text)
        }
        .unwrap();
        assert_eq!(
            (&CellSet::from(&live.cells), &live.metadata),
            (read(&text).cells(), read(&text).metadata()),
            "{name}"
        );
        assert!(live.metadata.name.is_some(), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Branches one space apart take a shortcut, and any others the grammar.
    #[test]
    fn macrocell_shortcuts_agree_with_the_grammar(numbers in prop::collection::vec("0{0,8}[012]|[0-9]{1,9}|[:/1]{1,2}", 3..6)) {
        let cells = |gap: &str| {
            let text = format!("[M2]\n*$\n.*$\n4{gap}{}\n", numbers.join(gap));
            format::read(text).map(|file| file.pattern).map_err(|error| error.cause().clone())
        };
        prop_assert_eq!(cells(" "), cells("  "));
    }

    /// The tree reader takes shortcuts through a body; the hash set's reader takes none.
    #[test]
    fn rle_shortcuts_agree_with_the_grammar(body in "(([1-9]?[bo]){0,120}([1-9][0-9]{1,2}[bo]|[2-9]?\\$|\n| |[1-9]\n[bo])){0,12}(0o|3 o|7|\\?)?!?") {
        let text = format!("#CXRLE Pos=-70,3\nx = 1, y = 1\n{body}");
        let by_grammar = format::parse_rle(&text).map(|live| CellSet::from(&live.cells));
        prop_assert_eq!(format::read(&text).map(|document| document.pattern.cells().clone()), by_grammar);
    }
}
