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
    life-sparse explain '[[1,1,1]]' --method sparse --changes
    life-sparse explain '2o$o1000000$o!' --method sparse
    life-sparse explain '[[0,1],[1,1],[1,1]]' --changes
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
    echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life-sparse run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' --expect -
    life-sparse run '[[0,0,0],[1,1,1],[0,0,0]]' --gens 2 --expect '[[0,0,0],[1,0,1],[0,0,1]]'
    life-sparse run '[[1,1,1]]' --expect '[[0],[1],[0]]'
    life-sparse run '[[1,1,1]]' --rule B3/S012 --expect '[[1,0,1]]'
    life-sparse run - --expect -
"#
);

transcript!(
    check,
    r#"
    mkdir -p a/b; life-sparse convert glider -o a/glider.rle; echo '[[1,1],[1,0]]' > a/b/board.json; echo '{}' > a/other.json
    life-sparse check a
    life-sparse check a --gens 8 --update; find a -name '*.life' | sort
    life-sparse check a a/glider.rle ./a/b --json
    life-sparse check a --gens 9 --json
    echo '3o!' > a/glider.rle; echo 'x = 1, y = 1 ?' > a/bad.rle; rm a/b/board.json; life-sparse check a
    rm a/bad.rle; life-sparse check a --update --json; grep '^#G' a/snapshots/*
    echo '<<<<<<<' > a/snapshots/glider.rle.life; life-sparse check a --update
    life-sparse check a --gens 2 --update
    life-sparse check . --snapshots kept --update; life-sparse check a/glider.rle --snapshots kept; find kept -type f
    mv a/glider.rle a/blinker.rle; life-sparse check . --snapshots kept --json
    mkdir none; life-sparse check none
    life-sparse check missing.rle
"#
);

transcript!(
    folders,
    r#"
    mkdir -p old/sub new/sub; for side in old new; do life-sparse convert glider -o $side/same.rle; done
    life-sparse diff old new
    echo '2o$o!' > old/sub/a.rle; printf '#C @all [see](http://www.example.org) `this`\n2o$2o!' > new/sub/a.rle
    echo 'o!' > old/gone.rle; echo '2o!' > 'new/<img src=x> *|*.rle'
    life-sparse diff old new
    life-sparse diff old new --json
    echo '?' > new/same.rle; life-sparse diff old new --markdown
    life-sparse diff '3o$o!' '2o$bo$bo!' --markdown
    life-sparse diff '3o$o!' '2o$bo$bo!' --json
    life-sparse convert gosper-glider-gun --at 5,4 --to life106 | { cat; printf '0 0\n1 0\n0 1\n1 1\n'; } > edited.lif
    life-sparse diff gosper-glider-gun edited.lif
    life-sparse diff gosper-glider-gun edited.lif --json --ignore-position
"#
);

transcript!(
    judge,
    r#"
    life-sparse judge -- cat
    life-sparse judge --json -- sh -c 'while read -r board; do echo "[[0],[0]]"; done'
    life-sparse judge -- sh -c 'while read -r board; do echo "[[false]]"; done'
    life-sparse judge -- no-such-program
    echo puts > solution.rb; life-sparse judge solution.rb
    life-sparse judge missing.py
    life-sparse judge --boards 1e9 -- cat
"#
);

transcript!(
    analysis,
    r#"
    life-sparse identify block pulsar lwss gosper-glider-gun diehard r-pentomino
    life-sparse identify glider missing.rle gosper-glider-gun pi-heptomino acorn --max-gens 500 --json
    life-sparse identify '3o!' '3o$bo!' --places
    life-sparse identify '3o$bo!' '2o$2o!' --places --json
    life-sparse identify 'Sir Robin' copperhead | cut -c-80
    life-sparse identify 'o!' --rule B12345678/S012345678 --max-gens 5000
    life-sparse identify acorn --max-gens 100
    life-sparse trace diehard --gens 130 --every 50
    life-sparse soup --size 3x8 --seed 1234567
    life-sparse soup --size 2x9 --seed 1 --density 0 --to board
    life-sparse patterns | grep eater
"#
);

transcript!(
    building,
    r#"
    life-sparse transform gosper-glider-gun --turn r90 --move -5,7
    life-sparse transform glider --crop -1,1,5,3 --to board
    life-sparse transform glider --rule B2/S34H --turn flip-x --to cells
    life-sparse transform glider --bounded 4x4 --move 2,0 --to board
    life-sparse combine gosper-glider-gun eater@33,19
    life-sparse combine block block@1,1 '[[1]]@5,0' --to life106
    life-sparse run block | life-sparse combine - -@1,1 --op xor --to cells
    life-sparse combine block 'x = 1, y = 1, rule = B36/S23 o!@4,0'
    life-sparse combine block glider@4,0,left
    life-sparse run gosper-glider-gun --gens 3e12 --to mc | life-sparse transform - --turn flip-y | life-sparse find glider - --max-matches 2
    life-sparse combine eater eater@9,-3,r270 | life-sparse find eater - --json
    life-sparse find lwss gosper-glider-gun
    life-sparse run acorn --gens 5206 | life-sparse find loaf - -o loaves.svg
    life-sparse render r-pentomino --gens 1103 -o ash.png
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
    life-sparse run glider --rule 345/02/4
    life-sparse run glider --rule Codd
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

transcript!(
    search,
    r#"
    life-sparse search --root k_test --soups 300
    life-sparse search --root k_test --first 234 --soups 1 --json
    life-sparse soup --id k_test234 | life-sparse identify -
    life-sparse soup --id 'a b' --symmetry D2_x --to cells | head -n 3
    for i in 0 2; do life-sparse search --root k --soups 9 --shard $i/4 -o $i.json > /dev/null; done
    life-sparse tally 0.json 2.json -o sum.json | tail -n 3
    life-sparse tally 0.json sum.json
    life-sparse tally 0.json -o sum.json
    life-sparse search --root k --soups 9 --shard 1/4 -o 0.json
    life-sparse search --root j --soups 9 -o 0.json
    life-sparse search --root k --soups 9 --rule B38/S23 -o 0.json
    echo 'notes' > notes.json; life-sparse search -o notes.json; cat notes.json
    life-sparse search --root k --rule B2/S
    life-sparse search --rule B3/S23:T9,9
    life-sparse search --root k --shard 4/4
    life-sparse search --root k --first 2^63 --soups 2^63
"#
);

transcript!(
    searching_for_parts,
    r#"
    life-sparse collide glider block --json
    life-sparse convert block | life-sparse collide glider - --makes honey-farm
    life-sparse collide glider glider --makes pulsar -o none.png
    life-sparse collide - glider --makes -
    life-sparse collide block beehive
    life-sparse collide glider gosper-glider-gun
    life-sparse collide glider block -o sheet.gif
    life-sparse predecessor '[[1,0,1]]' --json
    life-sparse predecessor 'o!' --margin 0
    life-sparse predecessor block --to cells --json
    life-sparse predecessor glider --gens 1000
    life-sparse find pulsar century --gens 200 --json
    life-sparse render century --follow block -o still.png
    life-sparse convert acorn --to apgcode
    life-sparse convert glider --rule B36/S23 --to apgcode -o code.txt
"#
);
