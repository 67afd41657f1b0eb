"""Rules with more states."""

import pickle

import numpy
import pytest

import life_sparse
from life_sparse import Error, load

HALO = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n"


def test_arrays_hold_states():
    wire = life_sparse.from_numpy([[2, 1, 3, 3]], rule="WireWorld")
    assert wire.run(1).to_numpy().tolist() == [[3, 2, 1, 3]]
    assert wire.frames(2).to_numpy()[2].tolist() == [[3, 3, 2, 1]]
    assert wire.states == {1: 1, 2: 1, 3: 2}
    assert wire != wire.run(1) and wire == wire.turned("r180").turned("flip-x")
    with pytest.raises(Error, match="from 0 to 3"):
        life_sparse.from_numpy(numpy.array([[260]]), rule="WireWorld")


def test_a_pickle_needs_no_rule_file(tmp_path):
    (tmp_path / "Halo.rule").write_text(HALO)
    text = "x = 1, y = 1, rule = Halo:T9,9\nA!"
    with pytest.raises(Error, match="unknown rule"):
        load(text)
    halo = load(text, rules=tmp_path).run(1)
    stored = pickle.dumps(halo)
    (tmp_path / "Halo.rule").unlink()
    assert pickle.loads(stored) == halo
    assert pickle.loads(stored).run(1).states == {1: 1, 2: 4}


def test_a_period_is_found_and_a_search_is_refused():
    ship = life_sparse.identify("brain-ship")
    assert (ship.kind, ship.period, ship.apgcode) == ("spaceship", 1, None)
    with pytest.raises(Error, match="two-state"):
        life_sparse.find("block", "brain-ship")
