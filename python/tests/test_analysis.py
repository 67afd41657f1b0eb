"""diff, identify, find and search."""

import functools
import itertools
import operator
import pickle

import pytest

from life_sparse import (
    Error,
    PatternWarning,
    SearchResults,
    diff,
    find,
    identify,
    load,
    search,
    tally,
)


def test_diff():
    glider = load("glider")
    later = diff(glider, glider.run(100))
    assert (later.equal, later.moved, later.died) == (False, (25, 25), glider)
    assert str(later).startswith("moved: the same shape of 5 cells")
    assert diff(glider, glider.run(100), ignore_position=True).equal
    assert diff(glider, glider.turned("flip-x")).turned == "flip-x"
    gun = load("gosper-glider-gun")
    assert diff(gun, gun.moved(5, 4) | load("block")).aligned == ((5, 4), 4, 0)


def test_identify_gives_every_kind():
    gun = load("gosper-glider-gun")
    kinds = {
        "still life": identify("block"),
        "oscillator": identify("pulsar"),
        "spaceship": identify("lwss"),
        "gun": identify(gun),
        "dies": identify("diehard"),
        "settles": identify("r-pentomino"),
        "unknown": identify("acorn", 100),
        "grows": identify(load("o!").with_rule("B12345678/S012345678"), 5000),
    }
    for kind, identity in kinds.items():
        assert identity.kind == kind and kind in repr(identity) and str(identity)
        assert {pickle.loads(pickle.dumps(identity))} == {identity}
    assert kinds["gun"].output == (("xq4_153", "south-east", 1),)
    assert (kinds["dies"].lifespan, kinds["dies"].period) == (130, None)
    assert kinds["settles"].census["xq4_153"] == 6 and len(kinds["settles"].objects) == 25


def test_each_match_says_how_to_place_the_needle():
    glider, ash = load("glider"), load("acorn").run(5206)
    matches = find(glider, ash)
    placed = [glider.run(phase).turned(turn).at(x, y) for x, y, turn, phase in matches]
    assert len(matches) == 13 and functools.reduce(operator.or_, placed) == matches.cells < ash
    assert not find("lwss", ash)


def test_matches_are_listed_as_they_are_asked_for():
    matches = find("glider", load("gosper-glider-gun").run(30 * 10**30))
    rows = [match.y for match in itertools.islice(matches, 1000)]
    assert matches.count == 10**30 and rows == sorted(set(rows)) and len(rows) == 1000


def test_a_samples_soup_has_its_object():
    results = search(50, "k_test", symmetry="D2_+1", rule="B36/S23")
    rarest = list(results.census)[-1]
    assert rarest in identify(results.soup(results.samples[rarest][0])).census
    assert (results.soups, results.root, results.missing) == (50, "k_test", [])


def test_shards_add_up(tmp_path):
    parts = [search(90, "k", shard=(index, 3)) for index in range(3)]
    parts[0].save(tmp_path / "0.json")
    assert tally([tmp_path / "0.json", pickle.loads(pickle.dumps(parts[1])), parts[2]]) == search(
        90, "k"
    )
    with pytest.warns(PatternWarning, match="soups 30 to 59"):
        tally(parts[::2])
    with pytest.raises(Error, match="counted twice"):
        parts[0] + parts[0]
    with pytest.raises(Error, match="holds soups that these results lack"):
        parts[1].save(tmp_path / "0.json")


def test_a_stopped_search_goes_on_from_its_checkpoint(tmp_path):
    path = tmp_path / "soups.json"

    def stop_once_started(soups):
        if soups:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(10**9, checkpoint=path, progress=stop_once_started, threads=1)
    earlier = SearchResults.load(path)
    assert earlier.soups > 0
    soups = earlier.missing[-1][1].start + 10
    assert search(soups, checkpoint=path).census == search(soups, earlier.root).census
    with pytest.raises(Error, match="another search"):
        search(10, "other", checkpoint=path)


def test_a_checkpoint_never_replaces_another_file(tmp_path):
    path = tmp_path / "notes.json"
    path.write_text("notes")
    with pytest.raises(Error, match="not the results of a search"):
        search(10, checkpoint=path)
    assert path.read_text() == "notes"
