"""Long calls: progress, other threads, Ctrl-C and limits."""

import signal
import threading

import pytest

from life_sparse import load, search

# Seeds explodes, so none of these would ever finish.
SEEDS = load("lwss").with_rule("B2/S")
ENDLESS = {
    "run": lambda **limits: SEEDS.run(10**12, **limits),
    "frames": lambda **limits: list(SEEDS.frames(10**12, 10**11, **limits)),
    "render": lambda **limits: SEEDS.render(10**12, **limits),
    "animate": lambda **limits: SEEDS.animate(10**12, **limits),
    "search": lambda **limits: search(10**12, **limits),
}


@pytest.fixture
def _ctrl_c():
    """A shell's background job starts with it ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_and_its_ctrl_c_stops_the_call(name):
    has_started = threading.Event()

    def interrupt():
        has_started.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name](progress=lambda done: done and has_started.set(), timeout=60)


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout(name):
    with pytest.raises(TimeoutError):
        ENDLESS[name](timeout=0.01)


def test_memory_is_limited():
    with pytest.raises(MemoryError):
        SEEDS.run(10**12, memory=200_000)


@pytest.mark.parametrize("generations", [1, 10**30])
def test_progress_ends_with_the_last_generation(generations):
    seen = []
    load("acorn").run(generations, progress=seen.append)
    assert seen == sorted(seen) and seen[-1] == generations


def test_frames_go_on_after_an_interruption():
    failures = [KeyboardInterrupt]

    def fail_once(generation):
        if generation and failures:
            raise failures.pop()

    frames = load("acorn").frames(2000, 1000, progress=fail_once)
    next(frames)
    with pytest.raises(KeyboardInterrupt):
        next(frames)
    assert [frame.generation for frame in frames] == [1000, 2000]
