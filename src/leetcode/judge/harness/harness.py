"""Loads solution.py as LeetCode would, and gives it one board for each line of input."""

import ast
import builtins
import importlib
import json
import sys
import threading
import traceback
from typing import Any

import python2

# LeetCode imports these modules, and every public name in them.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json typing"""
MAX_RECURSION = 100_000
STACK_BYTES = 256 << 20
FRAMES_SHOWN = 20


def say(text: str) -> None:
    print(f"\n@life-sparse {text}", file=sys.__stdout__, flush=True)


def preloaded() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in MODULES.split()}
    names: dict[str, Any] = {}
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names.update({name: getattr(module, name) for name in public if not hasattr(builtins, name)})
    return {**names, **modules, "__name__": "solution"}


def serve() -> None:
    names = preloaded()
    with open("solution.py", encoding="utf-8") as file:
        source = file.read()
    tree = python2.translated(source, names) or ast.parse(source, "solution.py")
    exec(compile(tree, "solution.py", "exec"), names)  # noqa: S102
    if not hasattr(names.get("Solution"), "gameOfLife"):
        raise TypeError("expected a class Solution with a method gameOfLife(self, board)")
    say("ready")
    for line in sys.stdin:
        board = json.loads(line)
        names["Solution"]().gameOfLife(board)
        say(json.dumps(board, default=lambda value: getattr(value, "tolist", value.__repr__)()))


def main() -> None:
    statuses = []

    def report() -> None:
        try:
            serve()
            statuses.append(0)
        except ModuleNotFoundError as error:
            say(f"lacks the Python module {error.name}; install it with pip")
        except Exception as error:  # noqa: BLE001
            frames = traceback.extract_tb(error.__traceback__, limit=-FRAMES_SHOWN)
            theirs = [frame for frame in frames if frame.filename == "solution.py"]
            lines = traceback.format_list(theirs) + traceback.format_exception_only(type(error), error)
            sys.stderr.writelines(lines)

    sys.setrecursionlimit(MAX_RECURSION)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=report)
    thread.start()
    thread.join()
    sys.exit(0 if statuses else 1)


if __name__ == "__main__":
    main()
