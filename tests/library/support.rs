//! Generators and helpers that the tests share.

use life_sparse::analysis::soup;
use life_sparse::{
    CellSet, LiveSet, Options, Pattern, Rule, Simulation, Topology, bounded, format,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn read(text: &str) -> Pattern {
    format::read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).pattern
}

/// The files in `patterns/`, by name.
pub(crate) fn bundled() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    let named = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().into(),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    let mut files: Vec<_> = folder.map(|entry| named(entry.unwrap().path())).collect();
    files.sort();
    assert!(files.len() >= 20);
    files
}

pub(crate) fn classic(name: &str) -> Pattern {
    read(&bundled().into_iter().find(|(file, _)| file == name).unwrap().1)
}

pub(crate) fn points(cells: &CellSet) -> Vec<(i64, i64)> {
    cells.points().unwrap().map(|cell| (cell.x, cell.y)).collect()
}

type Turn = fn((i64, i64)) -> (i64, i64);

/// Each TURN, with what it does to a cell. y grows downwards.
pub(crate) const TURNS: [(&str, Turn); 8] = [
    ("none", |(x, y)| (x, y)),
    ("r90", |(x, y)| (-y, x)),
    ("r180", |(x, y)| (-x, -y)),
    ("r270", |(x, y)| (y, -x)),
    ("flip-x", |(x, y)| (-x, y)),
    ("flip-y", |(x, y)| (x, -y)),
    ("transpose", |(x, y)| (y, x)),
    ("anti-transpose", |(x, y)| (-y, -x)),
];

/// Sorted, so that equal shapes list their cells alike.
pub(crate) fn turned(cells: &[(i64, i64)], turn: Turn) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.iter().copied().map(turn).collect();
    cells.sort_unstable();
    cells
}

pub(crate) fn advance(pattern: &Pattern, generations: u64, options: &Options) -> Pattern {
    let mut simulation = Simulation::with_options(pattern, options);
    simulation.advance(generations).unwrap();
    assert_eq!(simulation.population(), simulation.cells().population());
    assert_eq!(simulation.bounds(), simulation.cells().bounds());
    simulation.pattern()
}

/// The truth: the sparse stepper, through its bounded adapter.
pub(crate) fn oracle(pattern: &Pattern, generations: u64) -> CellSet {
    let first = pattern.generation().to_u64().unwrap();
    let last = (first..first + generations).fold(
        LiveSet::try_from(pattern.cells()).unwrap(),
        |cells, generation| {
            bounded::step(
                &cells,
                &life_sparse::Universe::new(pattern.rule().clone(), Topology::PLANE)
                    .after(generation)
                    .next_rule(),
                pattern.topology(),
            )
        },
    );
    CellSet::from(&last)
}

/// A soup, slid across tile edges and through negative coordinates.
pub(crate) fn cells() -> impl Strategy<Value = CellSet> {
    (1..36u32, 1..36u32, 0.05..0.7, any::<u64>(), -70..70i64, -70..70i64).prop_map(
        |(rows, columns, density, seed, x, y)| {
            soup(rows, columns, density, seed).unwrap().translated(x, y)
        },
    )
}

/// A rule of any family, B0 included, as a user might spell it.
pub(crate) fn rule_text() -> impl Strategy<Value = String> {
    let counts = |most: usize| {
        subsequence("012345678"[..=most].chars().collect::<Vec<_>>(), 0..=most)
            .prop_map(String::from_iter)
    };
    let totalistic = move |most, suffix| {
        (counts(most), counts(most)).prop_map(move |(b, s)| format!("B{b}/S{s}{suffix}"))
    };
    let lettered = || {
        let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
        let terms = (1..).zip(letters).map(|(count, letters)| {
            (subsequence(letters.chars().collect::<Vec<_>>(), 0..letters.len()), select(&["", "-"]))
                .prop_map(move |(chosen, sign)| match chosen.is_empty() {
                    true => String::new(),
                    false => format!("{count}{sign}{}", String::from_iter(chosen)),
                })
        });
        terms.collect::<Vec<_>>().prop_map(|terms| terms.concat())
    };
    prop_oneof![
        2 => Just("B3/S23".to_owned()),
        3 => totalistic(8, ""),
        1 => totalistic(6, "H"),
        1 => totalistic(4, "V"),
        2 => (select(&["", "", "0"]), lettered(), lettered()).prop_map(|(zero, b, s)| format!("B{zero}{b}/S{s}")),
        2 => "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})A",
    ]
}

pub(crate) fn rule() -> impl Strategy<Value = Rule> {
    rule_text().prop_map(|text| text.parse().unwrap())
}

/// A grid of any kind, from one cell up to several tiles across.
pub(crate) fn grid_text() -> impl Strategy<Value = String> {
    let side = || prop_oneof![2 => 1..6i32, 3 => 20..30i32, 3 => 6..80i32, 2 => 116..126i32];
    (0..14, side(), side(), -9..9i32).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!("P{w},{h}"),
        1 => format!("P0,{h}"),
        2 => format!("T{w},{h}"),
        3 => format!("T{w},0"),
        4 => format!("T0,{h}"),
        5 => format!("T{w}{:+},{h}", shift % w),
        6 => format!("T{w},{h}{:+}", shift % h),
        7 => format!("K{w}*,{h}"),
        8 => format!("K{w},{h}*"),
        9 => format!("K{w}*+1,{h}"),
        10 => format!("K{w},{h}*+1"),
        11 => format!("C{w},{h}"),
        _ => format!("S{w}"),
    })
}

pub(crate) fn on_plane() -> impl Strategy<Value = Pattern> {
    (cells(), rule(), 0..4u64).prop_map(|(cells, rule, generation)| {
        Pattern::new(cells).with_rule(rule).with_generation(generation)
    })
}

/// A pattern placed so that it often lies against an edge or in a corner.
pub(crate) fn on_grid() -> impl Strategy<Value = Pattern> {
    (on_plane(), grid_text(), -5..125i64, -5..125i64).prop_map(|(pattern, grid, x, y)| {
        let grid: Topology = grid.parse().unwrap();
        let fold =
            |at: i64, side: Option<u32>| side.map_or(at - 30, |side| at % i64::from(side) - 5);
        let cells = pattern.cells().placed_at(fold(x, grid.width()), fold(y, grid.height()));
        pattern.with_topology(grid).with_cells(cells)
    })
}

pub(crate) fn pattern() -> impl Strategy<Value = Pattern> {
    prop_oneof![on_plane(), on_grid()]
}

pub(crate) fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut encoder, content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Those that can be written.
pub(crate) const FORMATS: [format::Format; 6] = [
    format::Format::Rle,
    format::Format::Plaintext,
    format::Format::Snapshot,
    format::Format::Life106,
    format::Format::Macrocell,
    format::Format::Board,
];
