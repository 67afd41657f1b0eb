"""NumPy, in and out."""

import subprocess
import sys

import numpy as np
import pytest

from life_sparse import Error, Pattern, from_numpy, load, step_board

CELLS = np.random.default_rng(289).integers(0, 2, (131, 70))


def live_cells(array):
    return {(x, y) for y, x in np.argwhere(array).tolist()}


def torus_step(cells):
    nines = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return ((nines == 3) | (cells == 1) & (nines == 4)).astype(int)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "<i2", ">u2", "i4", "u8"])
def test_any_type_and_strides(dtype):
    cells = CELLS.astype(dtype)
    for view in (cells, cells.T, cells[::-1, ::3], np.broadcast_to(cells[0], (5, 70))):
        assert set(from_numpy(view)) == live_cells(view)


def test_any_value_but_0_is_live():
    assert set(from_numpy([[256, 0, -1, 2**32]])) == {(0, 0), (2, 0), (3, 0)}


def test_the_window_is_the_viewport_or_the_grid_or_the_bounds():
    gun = load("gosper-glider-gun")
    assert gun.to_numpy().shape == (9, 36) and from_numpy(gun.to_numpy()) == gun
    assert np.array_equal(np.asarray(gun.moved(10**30, -7)), gun.to_numpy())
    assert np.array_equal(gun.to_numpy((-1, -2, 38, 13)), np.pad(gun.to_numpy(), ((2, 2), (1, 1))))
    assert gun.bounded(20, 50).to_numpy().shape == (20, 50)
    assert Pattern().to_numpy().shape == (0, 0) and not from_numpy(np.zeros((3, 0), int))


def test_an_array_is_the_callers_own():
    block = load("block")
    block.to_numpy()[:] = 0
    assert block.to_numpy().all()


def test_frames_of_a_torus_are_those_of_numpy():
    expected = [CELLS]
    for _ in range(13):
        expected.append(torus_step(expected[-1]))
    torus = from_numpy(CELLS, edges="torus")
    assert np.array_equal(list(torus.frames(13).arrays()), expected)
    assert np.array_equal(torus.frames(13, 5).to_numpy(), [expected[i] for i in (0, 5, 10, 13)])


def test_frames_on_the_plane_share_one_window():
    frames = load("glider").frames(40, 20).to_numpy()
    assert frames.shape == (3, 13, 13) and frames.sum(axis=(1, 2)).tolist() == [5, 5, 5]


def test_walls_are_those_of_a_board():
    assert from_numpy(CELLS, edges="walls").run().to_numpy().tolist() == step_board(CELLS)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load("gosper-glider-gun").run(10**18).to_numpy(), "viewport="),
        (lambda: load("glider").frames(10**18).to_numpy(), "too large"),
        (lambda: load("glider").frames(2000).to_numpy((0, 0, 1000, 1000)), "2001 frames"),
        (lambda: load("glider").to_numpy((0, 0, -1, 1)), "negative"),
        (lambda: from_numpy(np.zeros(3, int)), "2 dimensions"),
        (lambda: from_numpy(np.zeros((3, 3))), "float64"),
        (lambda: from_numpy([[0], [0, 1]]), "not an array"),
        (lambda: from_numpy(np.broadcast_to(0, (10**6, 10**6))), "too large"),
        (lambda: from_numpy(CELLS, edges="wrap"), "torus"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(Error, match=message):
        call()


def test_only_these_calls_need_numpy():
    script = """
import sys
sys.modules["numpy"] = None
import life_sparse
print(life_sparse.step_board([[1, 1], [1, 0]]))
life_sparse.load("glider").to_numpy()
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert done.stdout == "[[1, 1], [1, 1]]\n" and "this call needs NumPy" in done.stderr


def test_numpys_own_integers_do_not_wrap():
    glider = load("glider").at(9, 9)
    assert glider.at(*np.array([3, 3], "u4")).bounds == (3, 3, 3, 3)
    assert glider.to_board(np.array([0, 0, 20, 20], "u1")) == glider.to_board((0, 0, 20, 20))


def test_a_masked_cell_is_not_guessed():
    with pytest.raises(Error, match="masked"):
        from_numpy(np.ma.array([[1, 1]], mask=[[0, 1]]))


def test_an_array_of_objects_holds_the_patterns():
    patterns = [load("glider"), load("block")]
    assert all(a is b for a, b in zip(np.array(patterns, dtype=object), patterns, strict=True))
