//! Rules with more states or a longer range: their engines, and patterns that have states.

use life_sparse::analysis::{Comparison, Diff, FindError, Identity, Side, find, identify};
use life_sparse::build::{Combiner, GridError, Piece, Placement, Setup, Transform};
use life_sparse::format::{self, Format, Loss};
use life_sparse::search::{Search, SearchError};
use life_sparse::{
    Bounds, Engine, Options, Pattern, Point, Rule, Simulation, States, Symmetry, Topology, Universe,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{TURNS, advance, classic, grid_text, read, rule_text, seeded};

/// Random states that a rule has, most of them 0 or 1.
pub(crate) fn soup_in(rule: Rule, side: usize) -> impl Strategy<Value = Pattern> {
    let state = prop_oneof![4 => Just(0u8), 3 => Just(1u8), 2 => (0..rule.states()).prop_map(|state| state as u8)];
    (1..side, vec(state, 1..side * side), -70..70i64, -70..70i64, 0..2u64).prop_map(
        move |(width, states, x, y, generation)| {
            let states = States::from_bitmap(states.chunks(width).take(side)).translated(x, y);
            Pattern::default()
                .with_rule(rule.clone())
                .with_states(states)
                .with_generation(generation)
        },
    )
}

fn parsed(text: impl Strategy<Value = String>) -> impl Strategy<Value = Rule> {
    text.prop_filter_map("the rule must be valid", |text| text.parse().ok())
}

pub(crate) fn generations() -> impl Strategy<Value = Rule> {
    parsed(
        (rule_text(), select(&[3, 4, 9, 17, 256]))
            .prop_map(|(base, states)| format!("{base}/{states}")),
    )
}

fn marked() -> impl Strategy<Value = Rule> {
    let word = select(&["History", "History", "Super", "Investigator"]);
    parsed((rule_text(), word).prop_map(|(base, word)| format!("{base}{word}")))
}

/// The text of a table whose transitions have sets, bound variables and a symmetry.
pub(crate) fn table_text() -> impl Strategy<Value = String> {
    let kinds = select(&[
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        (
            "Moore",
            8,
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ]);
    kinds.prop_flat_map(|(name, neighbours, symmetries)| {
        let symmetry = select(symmetries.split(' ').collect::<Vec<_>>());
        let line = (0..4, vec(0..9usize, neighbours - 1), 0..5usize).prop_map(|(centre, others, result)| {
            let word = |(at, kind): (usize, usize)| match kind {
                0..3 => kind.to_string(),
                3 => "b".into(),
                _ => format!("a{at}"),
            };
            let others: Vec<String> = others.into_iter().enumerate().map(word).collect();
            format!("{centre},b,{},{}\n", others.join(","), ["0", "1", "2", "3", "b"][result])
        });
        (symmetry, vec(line, 1..12)).prop_map(move |(symmetry, lines)| {
            let free: String = (0..7).map(|at| format!("var a{at}={{0,1,2,3}}\n")).collect();
            format!("@RULE Made\n@TABLE\nn_states:4\nneighborhood:{name}\nsymmetries:{symmetry}\nvar b={{2,1,3}}\n{free}{}", lines.concat())
        })
    })
}

pub(crate) fn inline(definition: &str) -> Rule {
    read(&format!("x = 0, y = 0, rule = Made\n!\n{definition}")).rule().clone()
}

fn trees() -> impl Strategy<Value = Rule> {
    let named =
        parsed(select(&["JvN29", "Nobili32", "Hutton32", "WireWorld"]).prop_map(String::from));
    prop_oneof![1 => named, 2 => table_text().prop_map(|text| inline(&text))]
}

fn ranged() -> impl Strategy<Value = Rule> {
    let named = "MNC2BD+X*#HA3LG".chars().map(String::from).collect::<Vec<_>>();
    let shape = prop_oneof![
        6 => (1..6u32, select(named)),
        1 => (Just(2), "@[0-9A-F]{6}[HL]?"),
        2 => (Just(1), "W[0-3]{4}[0-9A]{5}(,0[1-3]|,21|L)?"),
    ];
    let counts = (shape, select(&[0, 0, 3, 30]), 0..2u32, [0..12u32, 0..6, 0..9, 0..9]);
    parsed(counts.prop_map(|((range, shape), states, middle, [birth, more, survival, further])| {
        let [birth, more, survival, further] =
            [birth, more, survival, further].map(|count| count * range / 2);
        format!(
            "R{range},C{states},M{middle},S{survival}..{},B{birth}..{},N{shape}",
            survival + further,
            birth + more
        )
    }))
}

/// Each of 49 neighbours counts for 127 times 15.
fn heavily_weighted() -> Rule {
    format!("R3,C0,S40000-90000,B20000-80000,NW{},0F", "7F".repeat(49)).parse().unwrap()
}

/// A soup on the plane, or against an edge of any grid.
fn anywhere(rules: impl Strategy<Value = Rule>, side: usize) -> impl Strategy<Value = Pattern> {
    let soups = rules.prop_flat_map(move |rule| soup_in(rule, side));
    (soups, proptest::option::of(grid_text()), -5..125i64).prop_map(|(pattern, grid, at)| {
        let Some(grid) = grid.map(|grid| grid.parse::<Topology>().unwrap()) else { return pattern };
        let fold = |side: Option<u32>| side.map_or(at - 30, |side| at % i64::from(side) - 3);
        let states = pattern.states().placed_at(fold(grid.width()), fold(grid.height()));
        pattern.with_states(states).with_topology(grid)
    })
}

fn of_range_one() -> impl Strategy<Value = Pattern> {
    anywhere(prop_oneof![generations(), marked(), trees()], 14)
}

fn assert_engines_agree(pattern: &Pattern, stages: [u64; 2]) {
    let with = |engine| Options::default().engine(engine).threads(2);
    let expected = advance(pattern, stages[0] + stages[1], &with(Engine::Sparse));
    for engine in [Engine::Tile, Engine::HashLife, Engine::Auto] {
        let mut simulation = Simulation::with_options(pattern, &with(engine));
        for stage in stages {
            simulation.advance(stage).unwrap();
        }
        let part = Bounds::new(-20, 3, 61, 40);
        assert_eq!(simulation.states_within(&part), expected.states().clipped(&part), "{engine}");
        assert_eq!(simulation.bounds(), expected.cells().bounds(), "{engine}");
        assert_eq!(simulation.pattern(), expected, "{engine}");
    }
}

fn listed(states: &States) -> Vec<((i64, i64), u8)> {
    let mut cells: Vec<_> =
        states.points().unwrap().map(|(cell, state)| ((cell.x, cell.y), state)).collect();
    cells.sort_unstable();
    cells
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn generations_agree_with_the_sparse_stepper(pattern in anywhere(generations(), 36), stages in [0..9u64, 1..9]) {
        assert_engines_agree(&pattern, stages);
    }

    #[test]
    fn marked_rules_agree_with_the_sparse_stepper(pattern in anywhere(marked(), 20), stages in [0..9u64, 1..9], has_boundary: bool) {
        // Without the higher states, the vector kernel does the work.
        let low = pattern.states().within(&pattern.states().select(|state| has_boundary || state < 6));
        assert_engines_agree(&pattern.with_states(low), stages);
    }

    #[test]
    fn trees_agree_with_the_sparse_stepper(pattern in anywhere(trees(), 20), stages in [0..12u64, 1..12]) {
        assert_engines_agree(&pattern, stages);
    }

    #[test]
    fn long_ranges_agree_with_the_sparse_stepper(pattern in anywhere(ranged(), 14), stages in [0..3u64, 1..3]) {
        assert_engines_agree(&pattern, stages);
    }

    #[test]
    fn counts_past_sixteen_bits_agree_with_the_sparse_stepper(pattern in soup_in(heavily_weighted(), 9)) {
        assert_engines_agree(&pattern, [1, 2]);
    }

    #[test]
    fn files_keep_every_state(pattern in of_range_one(), format in select(&[Format::Rle, Format::Snapshot, Format::Macrocell])) {
        prop_assert_eq!(read(&format::write(&pattern, format).unwrap()), pattern);
    }

    #[test]
    fn a_rule_is_read_back_from_its_spelling(rule in prop_oneof![generations(), marked(), ranged()]) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn states_are_turned_counted_and_laid_over_as_lists_are(
        upper in soup_in("/2/256".parse().unwrap(), 12),
        lower in soup_in("/2/256".parse().unwrap(), 12),
        turn in 0..8usize,
    ) {
        let (upper, lower) = (upper.states().placed_at(0, 0), lower.states().placed_at(-3, 2));
        let (name, turn) = TURNS[turn];
        let mut turned: Vec<_> = listed(&upper).into_iter().map(|(cell, state)| (turn(cell), state)).collect();
        turned.sort_unstable();
        prop_assert_eq!(listed(&upper.transformed(name.parse().unwrap())), turned);

        let mut both = std::collections::BTreeMap::from_iter(listed(&lower));
        both.extend(listed(&upper));
        prop_assert_eq!(listed(&upper.over(&lower)), Vec::from_iter(both.clone()));
        let differing = both.keys().filter(|&&(x, y)| upper.get(Point::new(x, y)) != lower.get(Point::new(x, y)));
        prop_assert_eq!(upper.differences(&lower), differing.copied().collect());
        for (state, count) in upper.counts() {
            prop_assert_eq!(count, listed(&upper).iter().filter(|cell| cell.1 == state).count() as u64);
        }
        prop_assert_eq!(upper.translated(7, -9).fingerprint(), upper.fingerprint());
    }
}

#[test]
fn threads_share_a_large_field() {
    for rule in ["345/2/4:T200,150", "R2,C0,S5-9,B6-8:P200,150"] {
        let universe: Universe = rule.parse().unwrap();
        let cells = life_sparse::analysis::soup(150, 200, 0.3, 1).unwrap();
        let pattern = Pattern::new(cells)
            .with_rule(universe.rule().clone())
            .with_topology(*universe.topology());
        assert_engines_agree(&pattern, [1, 1]);
    }
}

#[test]
fn what_fits_in_the_memory_on_one_thread_fits_on_many() {
    let cells = life_sparse::analysis::soup(600, 600, 0.3, 1).unwrap();
    let pattern = Pattern::new(cells).with_rule("R2,C0,S5-9,B6-8".parse().unwrap());
    let fits = |threads: usize, kibibytes: u64| {
        let options = Options::default().engine(Engine::Tile).memory(kibibytes << 10);
        Simulation::with_options(&pattern, &options.threads(threads)).advance(1).is_ok()
    };
    let sizes: Vec<u64> = (0..1 << 16).collect();
    let least = sizes[sizes.partition_point(|&kibibytes| !fits(1, kibibytes))];
    assert!(fits(8, least) && !fits(8, least - 1));
}

#[test]
fn the_live_cells_of_history_follow_the_base_rule() {
    let life = classic("r-pentomino");
    let history =
        advance(&life.clone().with_rule("LifeHistory".parse().unwrap()), 1103, &Options::default());
    assert_eq!(history.live_cells().population(), 116);
    assert_eq!(history.with_rule(Rule::LIFE), advance(&life, 1103, &Options::default()));
}

#[test]
fn a_clock_is_run_for_longer_than_any_engine_but_hashlife_could() {
    let clock = classic("wireworld-clock");
    let period = identify(&clock, 100).periodic().unwrap().period;
    let later = advance(&clock, (1 << 50) * period + 3, &Options::default());
    assert_eq!(
        later.states(),
        advance(&clock, 3, &Options::default().engine(Engine::Sparse)).states()
    );
}

#[test]
fn a_period_counts_states_and_not_just_shapes() {
    let ship = identify(&read("x = 2, y = 2, rule = /2/3\n2A$2B!"), 10);
    assert_eq!(ship.periodic().map(|ship| (ship.period, ship.displacement)), Some((1, (0, -1))));
    let electron = read("x = 3, y = 3, rule = WireWorld\n.A$B.C$.C!");
    assert!(matches!(identify(&electron, 10), Identity::Oscillator(object) if object.period == 4));
    assert_eq!(identify(&read("x = 1, y = 1, rule = /2/5\nA!"), 10), Identity::Dies(4));
    // The head is a tail after one generation, and plain wire after two.
    let Identity::Settles(end) = identify(&read("x = 1, y = 1, rule = WireWorld\nA!"), 10) else {
        panic!("a lone electron fades");
    };
    assert_eq!((end.lifespan, end.whole.unwrap().period), (2, 1));
}

#[test]
fn what_needs_two_states_takes_history_and_refuses_the_rest() {
    let options = Options::default();
    let blinker = read("x = 3, y = 2, rule = LifeHistory\nACA$3B!");
    assert_eq!(identify(&blinker, 10).periodic().unwrap().apgcode, "xp2_7");
    assert_eq!(find(&classic("blinker"), &blinker, &options).unwrap().count(), 1);
    for text in ["x = 4, y = 1, rule = LifeHistory\n3AF!", "x = 3, y = 1, rule = /2/3\n3A!"] {
        let rule = read(text).rule().clone();
        assert_eq!(
            find(&blinker, &read(text), &options).err(),
            Some(FindError::NotTwoState(rule.clone()))
        );
        assert_eq!(Search::new("k").rule(rule.clone()).run(), Err(SearchError::NotTwoState(rule)));
        assert!(format::parse_rle(text).is_err());
    }
}

#[test]
fn no_state_is_lost_to_another_rule_or_format() {
    let wire = read("x = 3, y = 1, rule = WireWorld\nBAC!");
    let brain: Rule = "/2/3".parse().unwrap();
    assert_eq!(
        Setup::default().rule(brain.clone()).apply(&wire).err(),
        Some(GridError::NoSuchState(3, brain))
    );
    assert!(Setup::default().rule(Rule::LIFE).apply(&wire).is_err());
    assert_eq!(Format::Plaintext.losses(&wire), [Loss::States(Format::Plaintext)]);
    assert_eq!(format::write(&wire, Format::Life106).unwrap(), "#Life 1.06\n#R WireWorld\n1 0\n");
}

#[test]
fn a_grid_that_a_file_would_widen_is_refused() {
    let bug = classic("bosco-bug");
    let narrow = Topology::walled(9, 40);
    assert_eq!(
        Setup::default().grid(narrow).apply(&bug).err(),
        Some(GridError::TooNarrow(5, narrow))
    );
    assert_eq!(
        "5,34,45,34,58:T0,40".parse::<Universe>().unwrap().topology(),
        &Topology::torus(40, 10).unwrap()
    );
}

#[test]
fn building_moves_the_states_with_the_cells() {
    let wire = read("x = 3, y = 1, rule = WireWorld\nBAC!");
    let turned =
        Transform::default().turn(Symmetry::Clockwise).shift(1, 0).apply(&wire).unwrap().pattern;
    assert_eq!(turned, read("x = 2, y = 3, rule = WireWorld\n.B$.A$.C!"));
    let pieces = [Piece::new(wire), Piece::new(turned).placed(Placement::at(2, 0))];
    let whole = Combiner::default().combine(&pieces).unwrap().pattern;
    assert_eq!(whole, read("x = 3, y = 3, rule = WireWorld\nBAC$2.A$2.C!"));
}

#[test]
fn a_change_of_state_is_a_difference_of_one_line() {
    let [old, new] =
        ["BAC$3C", "BAC$CAC"].map(|body| read(&format!("x = 3, y = 2, rule = WireWorld\n{body}!")));
    assert_eq!(
        Diff::of_states(old.states(), new.states()).changed(),
        &[(1, 1)].into_iter().collect()
    );
    let comparison = Comparison::new(Side::new("old", &old), Side::new("new", &new));
    assert!(
        !comparison.is_equal()
            && comparison.report().to_string().contains("(1, 1): state 3, then 1")
    );
    assert_eq!(format::snapshot(&new).unwrap(), "#Life 1.05\n#R WireWorld\n#P 0 0\nBAC\nCAC\n");
}

#[test]
fn mcell_is_centred_on_its_board() {
    let text = "#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/30\r\n#BOARD 9x6\r\n#WRAP 1\r\n#D Two\r\n#L 2A$\r\n#L .aB\r\n";
    let pattern = read(text);
    assert_eq!(pattern.universe().to_string(), "345/2/30:T9,6");
    assert_eq!(listed(pattern.states()), [((4, 2), 1), ((5, 2), 1), ((5, 3), 26)]);
}
