//! What is written can be read back, and snapshots make small diffs.

use life_sparse::format::{self, Format, WriteError};
use life_sparse::{CellSet, Metadata, Options, Pattern};
use proptest::prelude::*;

use crate::support::{advance, classic, pattern, read, seeded};

fn metadata() -> impl Strategy<Value = Metadata> {
    let (word, comment) =
        (|| prop::option::of("[!-~é]{1,9}"), "( {0,2}[!-~]{1,9}|XRLE Pos=4,4|Name: x|)");
    (word(), word(), prop::collection::vec(comment, 0..3)).prop_map(|(name, author, comments)| {
        let mut metadata = Metadata::default();
        (metadata.name, metadata.author, metadata.comments) = (name, author, comments);
        metadata
    })
}

/// How many lines must be removed and added to turn one text into the other, at most.
fn lines_changed(old: &str, new: &str) -> usize {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    old.len() + new.len() - 2 * (head + tail)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn writing_then_reading_loses_only_what_the_format_cannot_hold(pattern in pattern(), metadata in metadata()) {
        let pattern = pattern.with_metadata(metadata);
        let again = |format| read(&format::write(&pattern, format).unwrap());
        prop_assert_eq!(&again(Format::Rle), &pattern);
        prop_assert_eq!(&again(Format::Snapshot), &pattern);
        prop_assert_eq!(&again(Format::Macrocell).with_metadata(pattern.metadata().clone()), &pattern);
        for format in [Format::Life106, Format::Plaintext, Format::Board] {
            let place = |cells: &CellSet| if format.keeps_position(pattern.topology()) { cells.clone() } else { cells.placed_at(0, 0) };
            prop_assert_eq!(place(again(format).cells()), place(pattern.cells()), "{}", format);
        }
    }

    #[test]
    fn equal_patterns_are_written_alike_however_they_were_built(pattern in pattern()) {
        let rebuilt = pattern.clone().with_cells(pattern.cells().points().unwrap().collect());
        prop_assert_eq!(format::write(&pattern, Format::Macrocell), format::write(&rebuilt, Format::Macrocell));
    }
}

#[test]
fn rle_is_laid_out_as_golly_lays_it_out() {
    let rle = |pattern: &Pattern| format::write(pattern, Format::Rle).unwrap();
    assert_eq!(rle(&Pattern::default()), "x = 0, y = 0, rule = B3/S23\n!\n");
    assert_eq!(
        rle(&read("#CXRLE Gen=9\n$bboo3b$$$bo$$!")),
        "#CXRLE Pos=1,1 Gen=9\nx = 3, y = 4, rule = B3/S23\nb2o3$o!\n"
    );
    let row = "ob".repeat(34);
    assert_eq!(
        rle(&read(&format!("{row}12o!"))),
        format!("x = 80, y = 1, rule = B3/S23\n{row}\n12o!\n")
    );
}

#[test]
fn a_far_off_cell_adds_two_lines_to_a_snapshot() {
    let ash = advance(&classic("r-pentomino"), 1103, &Options::default());
    for cell in [(-5000, -5001), (9000, 31), (3, 1 << 50)] {
        let more = ash.clone().with_cells(ash.cells().union(&[cell].into_iter().collect()));
        assert_eq!(
            lines_changed(&format::snapshot(&ash).unwrap(), &format::snapshot(&more).unwrap()),
            2
        );
    }
}

#[test]
fn a_comment_cannot_leave_its_line() {
    let mut metadata = Metadata::default();
    metadata.name = Some("a\n3o!".into());
    metadata.comments.push("b\r***\r\nOOO\n#R B2/S\u{1b}[2J\u{85}5 5".into());
    let pattern = classic("glider").with_metadata(metadata);
    for format in [Format::Rle, Format::Plaintext, Format::Snapshot, Format::Macrocell] {
        let text = format::write(&pattern, format).unwrap();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!((read(&text).cells(), read(&text).rule()), (pattern.cells(), pattern.rule()));
    }
}

#[test]
fn what_is_too_large_for_a_format_is_refused() {
    let far = |name| advance(&classic(name), 1_000_000_000_000, &Options::default());
    let (stream, ash) = (far("gosper-glider-gun"), far("r-pentomino"));
    for (pattern, format) in [
        (&stream, Format::Rle),
        (&stream, Format::Snapshot),
        (&ash, Format::Plaintext),
        (&ash, Format::Board),
    ] {
        assert!(
            matches!(format::write(pattern, format), Err(WriteError::TooLarge(..))),
            "{format}"
        );
    }
    assert_eq!(read(&format::write(&ash, Format::Rle).unwrap()), ash);
    assert_eq!(read(&format::write(&stream, Format::Macrocell).unwrap()), stream);
}
