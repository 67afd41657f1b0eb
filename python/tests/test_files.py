"""Reading, writing and drawing."""

import os
import pickle

import pytest

import life_sparse
from life_sparse import Error, NotFoundError, PatternWarning, load, loads

GUN = load("gosper-glider-gun")


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.life", "a.LIF", "a.mc", "a.mc.gz"])
def test_a_saved_file_loads(tmp_path, name):
    GUN.save(tmp_path / name)
    assert load(tmp_path / name) == load(str(tmp_path / name)) == GUN
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")
    assert os.listdir(tmp_path) == [name]


def test_text():
    assert loads(GUN.dumps("life106")) == loads(GUN.dumps().encode()) == GUN
    assert load("[[0,1],[1,1]]").dumps("board") == "[[0,1],[1,1]]\n"
    assert set(loads("[[0,1],[1,1]]", "coordinates")) == {(0, 1), (1, 1)}
    with pytest.warns(PatternWarning, match="no place for the grid"):
        GUN.bounded(50, 50).dumps("cells")
    assert loads(bytearray(b"3o!")) == loads("3o!")


def test_every_name_loads():
    assert all(load(name) for name in life_sparse.names()) and len(life_sparse.names()) > 300


def test_a_fault_has_its_line_and_column(tmp_path):
    path = tmp_path / "typo.rle"
    path.write_text("x = 3, y = 2\nobo$\nb?o!")
    with pytest.raises(ValueError, match="typo.rle: line 3, column 2") as caught:
        load(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.line, error.column) == (Error, 3, 2)


def test_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotFoundError, match="did you mean 'glider'"):
        load("glidr")
    for missing in ("glider.rle", tmp_path / "glider", "a\0b", "a" * 9999):
        with pytest.raises(FileNotFoundError):
            load(missing)
    with pytest.raises(Error):
        loads("glider")


def test_a_failed_save_leaves_the_file_alone(tmp_path):
    path = tmp_path / "gun.rle"
    path.write_text("precious")
    with pytest.raises(Error, match="too large"):
        GUN.run(10**18).save(path)
    with pytest.raises(Error, match="walls"):
        GUN.save(path, "board")
    with pytest.raises(FileNotFoundError, match="gun.rle"):
        GUN.save(tmp_path / "missing" / "gun.rle")
    assert (path.read_text(), os.listdir(tmp_path)) == ("precious", ["gun.rle"])


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_a_save_keeps_the_mode_and_the_link(tmp_path):
    path, link = tmp_path / "gun.rle", tmp_path / "link.rle"
    path.touch(0o600)
    link.symlink_to(path)
    GUN.save(link)
    assert link.is_symlink() and load(path) == GUN and path.stat().st_mode & 0o777 == 0o600


def test_a_file_that_was_loaded_is_not_replaced_by_less(tmp_path):
    path, text = tmp_path / "board.json", '{"by": "Ann", "board": [[1, 1]]}'
    path.write_text(text)
    with pytest.raises(Error, match="other keys"):
        load(path).run().save(path)
    assert path.read_text() == text
    life_sparse.search(5, "k", checkpoint=tmp_path / "soups.json")
    with pytest.raises(Error, match="results of a search"):
        load("[[1]]").save(tmp_path / "soups.json")


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_an_open_descriptor_is_written_as_a_stream(tmp_path):
    with open(tmp_path / "log", "w") as log:
        print("precious", file=log, flush=True)
        load("3o!").save(f"/dev/fd/{log.fileno()}", "cells")
    assert (tmp_path / "log").read_text() == "precious\nOOO\n"


def test_a_verdict_is_on_all_of_a_file():
    for call in (life_sparse.diff, life_sparse.find):
        with pytest.raises(Error, match="second pattern"):
            call("3o!", "3o!\n2o$2o!")
    marked = (f"x = 3, y = 1, rule = LifeHistory\nA{mark}A!" for mark in "BD")
    assert not life_sparse.diff(*marked).equal


def test_matches_and_pictures_pickle():
    matches, picture = life_sparse.find("block", GUN), GUN.render()
    assert list(pickle.loads(pickle.dumps(matches))) == list(matches)
    again = pickle.loads(pickle.dumps(picture))
    assert (again.png(), again.svg()) == (picture.png(), picture.svg())


def test_pictures(tmp_path):
    for name, start in [("a.png", b"\x89PNG"), ("a.svg", b"<svg"), ("a.gif", b"GIF89a")]:
        GUN.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert load("acorn").render(5206).left_out == 13
    assert load("acorn").render(5206, whole=True, timeout=60).left_out == 0
    assert "<script" not in GUN.with_credit("<script>").render().svg()
    for bad in (lambda: GUN.save(tmp_path / "a.jpg"), lambda: GUN.animate(fps=0)):
        with pytest.raises(Error):
            bad()
    with pytest.raises(TypeError, match="colour"):
        GUN.render(colour="red")


def test_a_notebook_is_given_pictures():
    for shown in (
        GUN,
        GUN.render(),
        life_sparse.diff(GUN, "block"),
        life_sparse.find("block", GUN),
    ):
        assert shown._repr_png_().startswith(b"\x89PNG")
    for shown in (GUN.animate(), GUN.frames(30), load("glider").frames(10**6)):
        assert 'src="data:image/gif;base64,R0lGODlh' in shown._repr_html_()
