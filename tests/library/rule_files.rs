//! The spellings of rules with more states, and the files that define rules.

use life_sparse::format::{self, Cause, Reader};
use life_sparse::input::Input;
use life_sparse::{Engine, Options, ParseRuleError, Point, Rule, RuleFiles};

use crate::support::{advance, read};

const HEAD: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

#[test]
fn each_spelling_is_written_as_golly_writes_it() {
    for (typed, canonical) in [
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("star wars", "345/2/4"),
        ("b2ce/s12-a/5", "12-a/2ce/5"),
        ("34/2/5h", "34/2/5H"),
        ("23/3history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("LifeHInvestigator", "B3/S23HInvestigator"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c2,s9,3-4,5,b7,6,nm", "R2,C0,S3-5,9,B6-7"),
        ("r2,c3,s2,b3,n@891a91", "R2,C3,S2,B3,N@891A91"),
        ("w22", "W22"),
        ("jvn-32", "Nobili32"),
        ("wireworld", "WireWorld"),
    ] {
        assert_eq!(typed.parse::<Rule>().map(|rule| rule.to_string()).as_deref(), Ok(canonical));
    }
}

#[test]
fn a_rule_past_its_familys_limits_is_refused_with_the_reason() {
    for (text, reason) in [
        ("345/2/257", "2 to 256 states"),
        ("345/02/3", "B0 needs two states"),
        ("B03/S23History", "only with S8"),
        ("R501,C0,S1,B1", "from 1 to 500"),
        ("R2,C0,S25,B1", "25 neighbours"),
        ("R2,C0,S5-3,B1", "backwards"),
        ("R2,C0,S5,B1,NF", "no neighbourhood"),
        ("R2,C0,S5,B1,N@12", "r(r + 1) digits"),
        ("R2,C0,S5", "a form such as"),
        ("W23", "even numbers"),
        ("B2q/S2H", "not an arrangement"),
    ] {
        assert!(text.parse::<Rule>().unwrap_err().to_string().contains(reason), "{text}");
    }
}

#[test]
fn hexagonal_letters_part_each_count_into_three() {
    let same = |a: &str, b: &str| assert_eq!(a.parse::<Rule>(), b.parse::<Rule>());
    same("B2omp/S3omp4-oH", "B2/S34mpH");
    // North-west and north are adjacent, north-west and east have one between, and north and south
    // are opposite.
    let [o, x] = [false, true];
    let pairs = [
        [[x, x, o], [o; 3], [o; 3]],
        [[x, o, o], [o, o, x], [o; 3]],
        [[o, x, o], [o; 3], [o, x, o]],
    ];
    for (letter, expected) in [('o', [x, o, o]), ('m', [o, x, o]), ('p', [o, o, x])] {
        let rule: Rule = format!("B2{letter}/SH").parse().unwrap();
        assert_eq!(pairs.map(|pair| rule.next_state(pair)), expected);
    }
}

#[test]
fn a_bound_variable_is_tried_in_the_order_in_which_it_was_written() {
    for (values, winner) in [("1,2", 1), ("2,1", 2)] {
        for body in ["A.B", "B.A"] {
            let table = format!("{HEAD}var a={{{values}}}\nvar b={{1,2}}\n0,a,0,b,0,a\n");
            let pattern = read(&format!("x = 3, y = 1, rule = Made\n{body}!\n@RULE Made\n{table}"));
            let next = advance(&pattern, 1, &Options::default().engine(Engine::Sparse));
            assert_eq!(next.states().get(Point::new(1, 0)), winner);
        }
    }
}

#[test]
fn a_fault_in_a_rule_names_its_line() {
    let bound: String = "abcde"
        .chars()
        .map(|name| {
            format!(
                "var {name}={{{}}}\n",
                (1..99).map(|n| n.to_string()).collect::<Vec<_>>().join(",")
            )
        })
        .collect();
    let huge = format!(
        "@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:none\n{bound}a,a,b,b,c,c,d,d,e,e\n"
    );
    for (definition, line, problem) in [
        (format!("{HEAD}0,1,0,0,0,3\n"), 5, "no state 3"),
        (format!("{HEAD}\n0,1,0,x,0,1 # x\n"), 6, "`x` is neither"),
        (format!("{HEAD}0,1,0,1\n"), 5, "expected 6 states"),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a\n"), 6, "the result must be"),
        (format!("{HEAD}000001\n"), 1, "empty space comes alive"),
        (HEAD.replace("rotate4", "rotate8"), 4, "expected one of"),
        (
            "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1\n".into(),
            6,
            "not an earlier node",
        ),
        ("Just prose\n".into(), 0, "no @TABLE"),
        (huge, 10, "too many transitions"),
    ] {
        let error =
            format::read(format!("x = 1, y = 1, rule = Made\nA!\n@RULE Made\n{definition}"))
                .unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
        assert_eq!(error.location().unwrap().line, 3 + line, "{error}");
    }
}

#[test]
fn a_rule_is_found_inline_then_beside_the_pattern_then_in_the_folders() {
    let [own, shared] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let definition = |states: usize| HEAD.replace(":3", &format!(":{states}"));
    let path = own.path().join("pattern.rle");
    let states_of = |text: &str| {
        std::fs::write(&path, text).unwrap();
        let reader = Reader::default().rules(RuleFiles::default().folder(shared.path()));
        Input::File(&path).read(&reader).unwrap().pattern.rule().states()
    };
    let text = "x = 1, y = 1, rule = Maze\no!\n";
    assert_eq!(states_of(text), 2);
    std::fs::write(shared.path().join("Maze.rule"), definition(3)).unwrap();
    assert_eq!(states_of(text), 3);
    std::fs::write(own.path().join("Maze.rule"), definition(4).replace('\n', "\r\n")).unwrap();
    assert_eq!(states_of(text), 4);
    assert_eq!(states_of(&format!("{text}@RULE Maze\n{}", definition(5))), 5);
}

#[test]
fn a_name_that_is_a_path_leads_out_of_no_folder() {
    let top = tempfile::tempdir().unwrap();
    std::fs::create_dir(top.path().join("rules")).unwrap();
    std::fs::write(top.path().join("x.rule"), HEAD).unwrap();
    let rules = RuleFiles::default().folder(top.path().join("rules"));
    for name in ["../x".into(), top.path().join("x").display().to_string()] {
        assert_eq!(rules.rule(&name), Err(ParseRuleError::Unknown));
    }
    let error = format::read("x = 1, y = 1, rule = ../x\no!").unwrap_err();
    assert_eq!(error.cause(), &Cause::Rule(ParseRuleError::Unknown));
}

#[test]
fn colours_come_from_the_file_or_from_its_familys() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("Ant-1.rule", HEAD);
    write("Ant-2.rule", &format!("{HEAD}@COLORS\n0 0 0 0 0 200\n1 7 8 9 wall\n9 1 1 1\n"));
    write("Ant-shared.rule", "@COLORS\n0 255 255 255\n");
    let colours =
        |name| RuleFiles::default().folder(folder.path()).rule(name).unwrap().colours().unwrap();
    assert_eq!(colours("Ant-1"), [[255; 3], [255, 0, 0], [255, 255, 0]]);
    assert_eq!(colours("Ant-2"), [[48; 3], [7, 8, 9], [0, 0, 200]]);
}
