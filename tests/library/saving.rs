//! A file that is written has the pattern's future, and takes the place of nothing that holds more.

use std::fs;

use life_sparse::file::{Destination, Origin, Refusal};
use life_sparse::format::{self, Format};
use life_sparse::search::Search;
use life_sparse::{CellSet, Metadata, Monitor, Options, Pattern, SimulationError};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{FORMATS, classic, oracle, pattern, read, seeded};

/// Comments that a reader could take for a rule, for cells or for a wrapping.
fn misleading_metadata() -> impl Strategy<Value = Metadata> {
    let line = || {
        select(&["B2/S", "Rule: B2/S", "x", "#", ".O.", "3o!", "[[1]]", "```", "[code]o!", "", "4"][..])
            .prop_map(String::from)
    };
    (prop::option::of(line()), prop::collection::vec(line(), 0..3)).prop_map(
        |(author, comments)| {
            let mut metadata = Metadata::default();
            (metadata.author, metadata.comments) = (author, comments);
            metadata
        },
    )
}

/// The next few generations, placed by where the cells started.
fn future(pattern: &Pattern) -> Vec<CellSet> {
    let [x, y] = pattern.cells().bounds().map(|at| [at.x, at.y]).unwrap_or_default();
    [0, 1, 2, 7].map(|generations| oracle(pattern, generations).translated(-&x, -&y)).into()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_saved_has_the_same_future_or_is_refused(
        pattern in pattern(),
        metadata in misleading_metadata(),
        format in select(&FORMATS),
    ) {
        let pattern = pattern.with_metadata(metadata);
        let folder = tempfile::tempdir().unwrap();
        let file = Destination::new(folder.path().join("saved")).unwrap();
        match file.save(&pattern, format) {
            Ok(()) => {
                let again = format::read(fs::read(file.path()).unwrap()).unwrap().pattern;
                prop_assert_eq!(again.universe(), pattern.universe());
                prop_assert_eq!(future(&again), future(&pattern));
            }
            Err(error) => {
                prop_assert!(matches!(error.cause, Refusal::Loss(_)) && !file.path().exists());
                prop_assert!(![Format::Rle, Format::Snapshot, Format::Macrocell].contains(&format));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_prefix_of_our_rle_is_refused_or_whole(pattern in pattern(), metadata in misleading_metadata()) {
        let text = format::write(&pattern.with_metadata(metadata), Format::Rle).unwrap();
        let whole = read(&text);
        for end in 0..text.len() {
            if let Ok(document) = format::read(&text[..end]) {
                prop_assert_eq!(&document.pattern, &whole, "{:?}", &text[..end]);
            }
        }
    }
}

/// Writes a file's own pattern over it.
fn rewritten(content: &[u8], format: Format) -> Result<String, Refusal> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, content).unwrap();
    let document = format::read(content).unwrap();
    let mut file = Destination::new(&path).unwrap();
    file.protect(&Origin::new(&path, &document));
    let saved = file.save(&document.pattern, format);
    assert!(saved.is_ok() || fs::read(&path).unwrap() == content);
    saved.map(|()| fs::read_to_string(&path).unwrap()).map_err(|error| error.cause)
}

#[test]
fn an_input_keeps_all_its_words_when_it_is_rewritten() {
    for (text, format) in [
        ("x = 3, y = 1\n3o! Found by\nAnn\n", Format::Rle),
        ("x = 3, y = 1, rule = B3/S23 # Found by Ann\n3o!\n", Format::Rle),
        ("[M2]\n#N Found by\n#O Ann\n*$\n", Format::Macrocell),
        ("[M2]\n# Found by\n#X Ann\n*$\n", Format::Macrocell),
        ("#Life 1.05\n# Found by\n#Q Ann\n*\n", Format::Snapshot),
    ] {
        let again = rewritten(text.as_bytes(), format).unwrap();
        assert!(again.contains("Found by") && again.contains("Ann"), "{again}");
    }
}

#[test]
fn an_input_is_not_replaced_by_less() {
    let unread: [(&[u8], Format); 7] = [
        (br#"{"by": "Ann", "board": [[1]]}"#, Format::Board),
        (b"# Notes\n```\n3o!\n```\n", Format::Rle),
        (b"My board\n0,1\n1,0\n", Format::Board),
        (b"// mine\n[[0,1]]", Format::Board),
        (b"#C caf\xe9\n3o!", Format::Rle),
        (b"x = 3, y = 1, colour = red\n3o!", Format::Rle),
        (b"3o!\n2o$2o!", Format::Rle),
    ];
    for (content, format) in unread {
        assert!(matches!(rewritten(content, format), Err(Refusal::Unread(_))), "{content:?}");
    }
    for (text, format, lost) in [
        ("#C mine\n3o!", Format::Life106, "name and comments"),
        ("#CXRLE Gen=4\n3o!", Format::Life106, "generation"),
        ("#CXRLE Pos=4,4\n3o!", Format::Plaintext, "position"),
    ] {
        let refusal = rewritten(text.as_bytes(), format);
        assert!(matches!(refusal, Err(Refusal::HoldsLess(_, what)) if what == lost), "{text}");
    }
}

#[test]
fn nothing_else_replaces_the_results_of_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soups.json");
    let json = Search::new("k").soups(1).run().unwrap().to_json();
    for content in [&json, &json[..99], &json.replace(r#""version":1"#, r#""version":9"#)] {
        fs::write(&path, content).unwrap();
        assert!(matches!(Destination::new(&path).unwrap_err().cause, Refusal::Results));
    }
}

#[test]
fn saving_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let monitor = Monitor::default();
    let options = Options::default().monitor(&monitor);
    let file = Destination::new(folder.path().join("a.rle")).unwrap().within(&options);
    monitor.cancel();
    let cause = file.save(&classic("glider"), Format::Rle).unwrap_err().cause;
    assert!(matches!(cause, Refusal::Stopped(SimulationError::Cancelled)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn no_line_is_too_long_for_golly() {
    let mut metadata = Metadata::default();
    metadata.comments.push("oé".repeat(20_000));
    let wordy = classic("glider").with_metadata(metadata);
    for format in [Format::Rle, Format::Plaintext, Format::Snapshot, Format::Macrocell] {
        let text = format::write(&wordy, format).unwrap();
        assert!(text.lines().all(|line| line.len() < 10_000));
        assert_eq!(read(&text).metadata().comments.concat(), wordy.metadata().comments[0]);
    }
    let folder = tempfile::tempdir().unwrap();
    let file = Destination::new(folder.path().join("wide.cells")).unwrap();
    let is_saved = |row: &str| file.save(&read(row), Format::Plaintext).is_ok();
    assert_eq!(["o19997bo!", "o19998bo!"].map(is_saved), [true, false]);
}
