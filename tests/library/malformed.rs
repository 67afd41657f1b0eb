//! Bad files are refused with a place and a cause, and never bring the reader down.

use std::io::{self, Read};

use life_sparse::format::{self, Cause, Format};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{pattern, read, seeded};

#[test]
fn each_fault_is_named_and_placed() {
    let files = [
        (" \n", "the file is empty"),
        ("<!DOCTYPE html>\n<html>404</html>", "line 1, column 1: HTML"),
        ("Not Found", "line 1, column 1: unknown format"),
        ("#C only a comment", "line 1, column 1: unknown format"),
        ("x = 3, y = 3\nbo$2bo", "line 2, column 7: the file is cut short"),
        ("[M2]\n*$\n4 0 0 0 1\n**$\n", "line 4, column 4: the file is cut short"),
        ("xs7_25", "line 1, column 3: the file is cut short"),
        ("x = 5, y = 1, rule = B3/S23:T3,3\n5o!", "the file has 2 live cells outside its own grid"),
        ("!dblife\n36.3O7", "line 2, column 6: bad run count"),
        (
            "x = 3, y = 1\n<<<<<<< HEAD\n3o!\n=======\nobo!\n>>>>>>> topic\n",
            "line 2, column 1: merge-conflict",
        ),
        ("x = 3, y = 2\nobo$\nb?o!", "line 3, column 2: unexpected character '?'"),
        ("x = 3\n3o!", "line 1, column 6: expected a header"),
        (
            "x = 3, y = 1, rule = B3 and S23\n3o!",
            "line 1, column 25: expected the end of the header",
        ),
        ("x = 1, y = 1\n0o!", "line 2, column 1: bad run count"),
        ("x = 1, y = 1\no3 o!", "line 2, column 2: bad run count"),
        ("x = 1, y = 1\no12\n", "line 2, column 2: the file is cut short"),
        ("x = 1, y = 1\n18446744073709551617o!", "line 2, column 1: too large"),
        ("x = 1, y = 1\n4611686018427387904b2o!", "line 2, column 21: too large"),
        ("x = 1, y = 1\noC!", "line 2, column 2: state 3"),
        ("x = 1, y = 1\npA!", "line 2, column 1: state 25"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "line 2, column 1: state 7"),
        ("x = 1, y = 1, rule = Banana\no!", "line 1, column 22: unknown rule"),
        ("x = 1, y = 1, rule = B39/S23\no!", "line 1, column 22: bad rule"),
        ("x = 1, y = 1, rule = B3/S23:S4,4\no!", "line 1, column 29: bad grid"),
        ("#CXRLE Pos=1,two\nx = 1, y = 1\no!", "line 1, column 14: expected a whole number"),
        ("#CXRLE Gen=-4\nx = 1, y = 1\no!", "line 1, column 12: expected a generation"),
        ("!plain\n.O O", "line 2, column 3: the cell at row 0, column 2 is blank"),
        ("#Life 1.05\n#P 0 0\n.*O", "line 3, column 3: unexpected character 'O'"),
        ("#Life 1.05\n#P 9223372036854775807 0\n**", "line 3, column 1: too large"),
        ("#Life 1.06\n0 0\n1 banana\n", "line 3, column 3: expected a whole number"),
        ("#Life 1.06\n0 0 1\n", "line 2, column 5: expected nothing after"),
        ("#Life 1.06\n9223372036854775808 0\n", "line 2, column 1: too large"),
        ("[M2]\n*$\n4 0 0 0 2\n", "line 3, column 9: node 2 is used before"),
        ("[M2]\n*$\n6 0 0 0 1\n", "line 3, column 9: this child is of level 3"),
        ("[M2]\n........*$\n", "line 2, column 9: expected no live cell outside"),
        ("[M2]\n*$\n4 0 0 1\n", "line 3, column 8: expected five numbers"),
        ("[M2]\n*o$\n", "line 2, column 2: unexpected character"),
        ("[[0,1,0],[0,1]]", "line 1, column 10: row 1 has length 2"),
        ("[[0,2,0]]", "line 1, column 5: the value at row 0, column 1 must be 0 or 1"),
        ("[[0,,1]]", "line 1, column 5: the value at row 0, column 1"),
        ("[[0,1],[1,0]", "line 1, column 13: expected a matching closing bracket"),
        ("0,1\nNaN,0", "line 2, column 1: the value at row 1, column 0"),
        ("0 1 1\n1 10 1", "line 2, column 3: the value at row 1, column 1"),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            "line 1, column 1: expected an xs, xp or xq code",
        ),
        ("xs4_33y", "line 1, column 7: expected a count"),
        ("xp2_7_7", "line 1, column 6: a multi-state apgcode"),
    ];
    for (text, expected) in files {
        let message = format::read(text).expect_err(text).to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn damaged_containers_are_refused() {
    let zipped = crate::support::gzip("x = 3, y = 3\nbo$2bo$3o!");
    for length in 2..zipped.len() {
        assert_eq!(*format::read(&zipped[..length]).unwrap_err().cause(), Cause::BadGzip);
    }
    assert!(format::read(b"\xff\xfeo\0!").is_err());
}

#[test]
fn an_endless_stream_is_given_up_on() {
    let error = format::read_from(b"x = 1, y = 1\n".chain(io::repeat(b'b'))).unwrap_err();
    assert!(matches!(error.cause(), Cause::TooLarge(_)));
}

#[test]
fn what_would_cost_far_more_than_its_text_is_refused() {
    let is_too_large = |text: String| {
        format::read(text).err().is_some_and(|error| matches!(error.cause(), Cause::TooLarge(_)))
    };
    for mark in ["!", "#C "] {
        let comments = |count: usize| {
            format!("{}o", format!("{mark}x\n").repeat(count)) + if mark == "!" { "" } else { "!" }
        };
        assert_eq!([1 << 18, (1 << 18) + 1].map(comments).map(is_too_large), [false, true]);
    }
    let stairs =
        |count: u64| (0..count).map(|row| format!("{}o$", (1 << 25) + row)).collect::<String>();
    assert_eq!([8192, 8193].map(stairs).map(is_too_large), [false, true]);
    assert!(!is_too_large("99999999o$".repeat(9000)));
}

#[test]
fn macrocell_depth_is_limited_and_never_overflows_the_stack() {
    let tower = |levels: u32| {
        "[M2]\n*$\n".to_owned()
            + &(4..=levels).map(|l| format!("{l} 0 {0} {0} 0\n", l - 3)).collect::<String>()
    };
    let deep = read(&tower(1023));
    assert_eq!(deep.cells().population(), life_sparse::Count::power_of_two(1020));
    assert_eq!(read(&format::write(&deep, Format::Macrocell).unwrap()), deep);
    assert_eq!(format::read(tower(200_000)).unwrap_err().location().unwrap().line, 1024);
}

#[test]
fn excerpts_are_short_and_safe_to_print() {
    let text = format!("x = 1, y = 1\n{}\u{1b}[2J{}!", "bo".repeat(5000), "é".repeat(5000));
    let error = format::read(text).unwrap_err();
    let place = error.location().unwrap();
    assert_eq!((place.line, place.column), (2, 10_001));
    assert_eq!(place.excerpt.chars().nth(place.caret), Some('\u{fffd}'));
    assert!(place.excerpt.chars().count() < 110);
    assert!(!format!("{error}{}", place.excerpt).contains(char::is_control));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_file_is_refused_or_means_something_definite(
        pattern in pattern(),
        format in select(&[Format::Rle, Format::Plaintext, Format::Snapshot, Format::Life106, Format::Macrocell, Format::Board]),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, "[-0-9 \n$!*.#,\\]a-zA-Z\u{0}é]?|9{18,21}"), 0..4),
        cut in prop::option::of(any::<Index>()),
    ) {
        let mut bytes = format::write(&pattern, format).unwrap().into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        match format::read(&bytes) {
            Ok(document) => {
                let again = read(&format::write(&document.pattern, Format::Macrocell).unwrap());
                prop_assert_eq!(again.cells(), document.pattern.cells());
            }
            Err(error) => prop_assert!(error.location().is_some() || matches!(error.cause(), Cause::Empty | Cause::OutsideGrid(_)), "{}", error),
        }
    }

    #[test]
    fn numbers_of_any_length_are_exact_or_refused(digits in "[1-9][0-9]{0,40}") {
        let files = [format!("x = 1, y = 1\n{digits}bo!"), format!("#CXRLE Pos={digits},0\no!"), format!("#Life 1.06\n{digits} 0"), format!("#Life 1.05\n#P {digits} 0\n*")];
        for text in files {
            match format::read(&text) {
                Ok(document) => prop_assert_eq!(&document.pattern.cells().bounds().unwrap().x.to_string(), &digits),
                Err(error) => prop_assert!(matches!(error.cause(), Cause::TooLarge(_)) && digits.len() > 18),
            }
        }
    }
}
