"""Patterns as values."""

import copy
import doctest
import pathlib
import pickle
import random
import re

import pytest

import life_sparse
from life_sparse import Error, Pattern, PatternWarning, load


def random_cells(seed):
    numbers = random.Random(seed)
    return {(numbers.randrange(-12, 12), numbers.randrange(-12, 12)) for _ in range(200)}


def plain_step(cells):
    def neighbours(x, y):
        return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}

    near = {other for cell in cells for other in neighbours(*cell)}
    counts = {cell: len(neighbours(*cell) & cells) for cell in near}
    return {cell for cell, count in counts.items() if count == 3 or count == 2 and cell in cells}


def test_the_examples_in_docstrings():
    failed, attempted = doctest.testmod(life_sparse)
    assert failed == 0 and attempted > 10


def test_the_examples_in_the_readme(tmp_path, monkeypatch):
    readme = pathlib.Path(__file__).parent.parent / "README.md"
    monkeypatch.chdir(tmp_path)
    text = re.sub("(?m)^```.*", "", readme.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 and attempted > 10


@pytest.mark.parametrize("seed", range(5))
def test_running_agrees_with_plain_python(seed):
    cells = random_cells(seed)
    frames = Pattern(cells).frames(20)
    for generation, frame in enumerate(frames):
        assert (set(frame), frame.generation) == (cells, generation)
        cells = plain_step(cells)
    assert set(Pattern(random_cells(seed)).run(21)) == cells
    assert next(frames, None) is None


def test_numbers_are_exact():
    far = load("glider").run(4 * 10**100)
    assert (far.generation, far.bounds) == (4 * 10**100, (10**100, 10**100, 3, 3))
    assert far.moved(-(10**100), -(10**100)) == load("glider")
    assert (10**100 + 1, 10**100) in far and (10**100, 10**100) not in far


def test_operators_are_those_of_sets():
    a, b = random_cells(1), random_cells(2)
    p, q = Pattern(a), Pattern(b)
    assert [set(p | q), set(p & q), set(p ^ q), set(p - q)] == [a | b, a & b, a ^ b, a - b]
    assert p & q < p <= p | q and p >= Pattern(a) and not p < Pattern(a) and not p <= q
    assert len(p) == len(a) and p and not Pattern()
    with pytest.raises(Error, match="different rules"):
        p | q.with_rule("B36/S23")
    with pytest.raises(TypeError):
        p | b


def test_equality_is_of_cells_rule_and_grid():
    blinker = load("blinker")
    assert len({blinker, blinker.run(2), blinker.with_credit("other")}) == 1
    others = [blinker.run(1), blinker.with_rule("B3/S"), blinker.bounded(9, 9), "blinker"]
    assert all(blinker != other for other in others)
    with pytest.raises(AttributeError):
        blinker.rule = "B3/S"


@pytest.mark.parametrize(
    "pattern",
    [
        Pattern(),
        load("[]"),
        load("[[],[]]"),
        load("gosper-glider-gun").run(10**30).moved(-3, 5),
        load("glider").with_rule("B03/S23:K7*,9").run(3),
        load("block").with_credit(" odd\nname ", "", ["", "é"]),
    ],
    ids=repr,
)
def test_a_pickle_keeps_everything(pattern):
    for again in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
        assert again == pattern and hash(again) == hash(pattern)
        for name in ("generation", "name", "author", "comments"):
            assert getattr(again, name) == getattr(pattern, name)


def test_a_pickle_from_the_first_release_of_the_package_opens():
    path = pathlib.Path(__file__).with_name("version-1.pickle")
    glider, results = pickle.loads(path.read_bytes())
    assert glider == load("glider").bounded(5, 6, wrap=True).run(3)
    assert (glider.generation, glider.name) == (3, "Glider")
    assert results == life_sparse.search(2, "k_test")


def test_building():
    row = Pattern([(5, 5), (6, 5), (5, 6)])
    assert set(row.turned("r90")) == {(5, 5), (6, 5), (6, 6)}
    assert set(row.at(0, -1).cropped(0, 0, 9, 9)) == {(0, 0)}
    with pytest.raises(Error, match="2 live cells would be lost"):
        row.bounded(6, 6)
    with pytest.warns(PatternWarning, match="clipped 2 live cells") as caught:
        assert set(row.at(0, 0).bounded(1, 1)) == {(0, 0)}
    assert caught[0].filename == __file__


def test_boards():
    board = [[1, 1, 1]]
    assert life_sparse.step_board(board) == [[0, 1, 0]] and board == [[1, 1, 1]]
    assert life_sparse.step_board(((True, True, True),), 2) == [[0, 0, 0]]
    assert [life_sparse.step_board(empty) for empty in ([], [[], []])] == [[], [[], []]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load("glider").run(-1), "must not be negative"),
        (lambda: load("glider").run(2**1001), "too many generations"),
        (lambda: load("glider").run(10**5000), "too large"),
        (lambda: load("glider").run(threads=0), "1 or more"),
        (lambda: load("glider").run(timeout=-1), "seconds"),
        (lambda: load("glider").frames(5, 0), "1 or more"),
        (lambda: load("glider").turned("left"), "r90"),
        (lambda: load("glider").with_rule("345/2/400"), "256 states"),
        (lambda: load("glider").bounded(2**32, 1), "too large"),
        (lambda: list(load("gosper-glider-gun").run(10**18)), "too many cells"),
        (lambda: load("glider").to_board((0, 0, 10**6, 10**6)), "too large"),
        (lambda: Pattern("glider"), "load"),
        (lambda: Pattern([(2**63, 0)]), "64-bit"),
        (lambda: life_sparse.step_board([[0, 1], [0]]), "row 1 has length 1"),
        (lambda: life_sparse.step_board([[0, 2]]), "row 0, column 1 is 2"),
        (lambda: life_sparse.step_board([0, 1]), "row 0 is 0"),
        (lambda: life_sparse.soup(density=2, seed=1), "density"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(Error, match=message):
        call()


def test_only_pairs_of_integers_are_in_a_pattern():
    assert not any(item in load("block") for item in (None, "ab", (0,), (0, 0, 0), 7))


def test_no_cell_is_lost_past_an_edge():
    assert set(load("o!").bounded(4, 4, wrap=True).moved(-1, 5)) == {(3, 1)}
    for lossy in (lambda p: p.bounded(4, 4).moved(-1, 0), lambda p: p.at(9, 9).bounded(4, 4)):
        with pytest.raises(Error, match="outside"):
            lossy(load("block"))
