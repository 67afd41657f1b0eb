import pickle

import pytest

import life_sparse
from life_sparse import collide, find, load, predecessor


def test_two_gliders_meet_in_71_ways():
    found = collide("glider", "glider")
    assert len(found) == found.tried == 71
    assert sum(collision.census == {} for collision in found) == 28
    assert all(bool(each.pattern.run(each.lifespan)) == bool(each.census) for each in found)
    assert pickle.loads(pickle.dumps(list(found))) == list(found)
    assert found.sheet().population > 71 * 10
    assert found.render().png().startswith(b"\x89PNG")


def test_an_eater_survives_and_a_methuselah_is_refused():
    eaten = collide("glider", "eater", survives=True)[0]
    assert set(eaten.pattern.run(100)) == set(load("eater"))
    with pytest.raises(life_sparse.Error, match="first piece is not a still life"):
        collide("acorn", "glider")


def test_a_predecessor_becomes_the_pattern():
    assert set(predecessor("lwss", 2).pattern.run(2)) == set(load("lwss"))
    assert predecessor("[[1,0,1]]") == (None, True)
    with pytest.raises(TimeoutError):
        predecessor(life_sparse.soup(60, 60, seed=1), 2, timeout=0.1)


def test_an_object_is_found_when_it_appears_and_can_be_followed():
    seed, glider = load("b-heptomino"), load("glider")
    first = find(glider, seed, 200)
    assert find(glider, seed.run(first.generation))
    assert find(glider, seed, first.generation - 1).generation is None
    assert list(pickle.loads(pickle.dumps(first))) == list(first)
    assert seed.render(148, ring=glider).png() != seed.render(148).png()
    assert seed.animate(follow=glider, cell_size=2).gif().startswith(b"GIF89a")
