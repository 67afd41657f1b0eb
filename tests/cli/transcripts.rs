//! What each command prints.

use crate::shell::Shell;

macro_rules! transcript {
    ($name:ident, $lines:literal) => {
        #[test]
        fn $name() {
            let transcript = Shell::new().transcript($lines);
            insta::assert_snapshot!(transcript);
        }
    };
}

transcript!(
    run,
    r#"
    life-sparse run glider.rle --gens 100
    life-sparse run 'bo$2bo$3o!' --gens 4 --json
    life-sparse run xq4_153 --gens 2^100 --json --engine hashlife
    life-sparse run 'bo$2bo$3o!' --gens 20 --bounded 4x3
    life-sparse run '5o!' --gens 0 --bounded 1x3 --to life106
    life-sparse run '3o!' --rule B36/S23:T5,5 --at center --to cells
    life-sparse run '3o!' --rule LifeHistory:T5,5 --at center | life-sparse run - --rule B3/S23:
    life-sparse run '3o!' --at -4,-4 --to snapshot | life-sparse run -
    life-sparse run '3o!' --rule B3/S23:T5,5 --engine hashlife --json
"#
);

transcript!(
    boards,
    r#"
    life-sparse run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
    life-sparse run 'board = [[1,1,1]]' | life-sparse run -
    life-sparse run '[[1,1,1]]' --unbounded
    life-sparse run '[[1,1,1]]' --rule B3/S012
    life-sparse run '[]'
    life-sparse convert glider --bounded 4x3 --to board
    life-sparse explain '[[0,1],[1,1],[1,1]]'
    life-sparse explain '[[1,1,1]]' --method markers
    life-sparse explain 'o!' --method copy
    life-sparse explain glider --rule B2/S
"#
);

transcript!(
    diffs,
    r#"
    life-sparse diff glider glider
    life-sparse run glider --gens 100 | life-sparse diff glider -
    life-sparse run glider --gens 100 | life-sparse diff glider - --ignore-position --json
    life-sparse run glider --gens 2 | life-sparse diff glider -
    life-sparse diff '2o$2o40$60b3o!' '2o$o40$60b4o!'
    life-sparse diff '2o$2o!' '2o$o40$60b4o!' --json
    life-sparse diff '2o$2o!' 'x = 2, y = 2, rule = B36/S23:P2,2 2o$2o!'
    life-sparse run '2o$2o!' --at 9,9 --rule B36/S23 | life-sparse diff block -
    life-sparse diff '[[0,0,0],[1,1,0]]' '[[0,0,1],[1,1,0]]'
    life-sparse diff /dev/null 'o!'
    life-sparse diff 'o9$o9$o9$o9$o9$o9$o9$o!' 'o!' | tail -n 1
"#
);

transcript!(
    expect,
    r#"
    echo '[[1,1],[1,1]]' > answer.json
    life-sparse run '[[1,1],[1,0]]' --expect answer.json
    life-sparse run '[[1,0],[1,0]]' --expect answer.json
    life-sparse run '[[1,0],[1,0]]' --expect answer.json -o out.json > /dev/null 2>&1; ls
    life-sparse run glider --gens 4 --expect glider
"#
);

transcript!(
    analysis,
    r#"
    life-sparse identify block pulsar lwss gosper-glider-gun diehard r-pentomino
    life-sparse identify glider missing.rle gosper-glider-gun pi-heptomino acorn --max-gens 500 --json
    life-sparse trace diehard --gens 130 --every 50
    life-sparse soup --size 3x8 --seed 1234567
    life-sparse soup --size 2x9 --seed 1 --density 0 --to board
    life-sparse patterns
"#
);

transcript!(
    errors,
    r#"
    printf 'x = 3, y = 2\nobo$\nb?o!' > typo.rle; life-sparse run typo.rle
    printf '<!DOCTYPE html>\n404' | life-sparse run -
    printf 'x = 1, y = 1, rule = \033[31m\no!' | life-sparse run -
    life-sparse run - < /dev/null
    life-sparse run '[[0,1],[0]]'
    life-sparse run glidr
    life-sparse run patterns/glider.rle
    life-sparse run glider --gens -1
    life-sparse run glider --rule 345/2/4
    life-sparse run glider --rule B3/S23:T9,9 --bounded 4x4
    life-sparse run glider -o out.txt
    life-sparse run glider -o missing/out.rle
    life-sparse run gosper-glider-gun --gens 1e18
    life-sparse render glider -o out.jpg
    life-sparse render glider --gens 1e6 --step 1 -o out.gif
    life-sparse soup --density 2
    life-sparse view glider
"#
);
