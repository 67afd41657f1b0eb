"""Loads solution.py as LeetCode would, and gives it one board for each line of input."""

import builtins
import importlib
import json
import sys
import traceback
from typing import Any

# LeetCode imports these modules, and every public name in them.
MODULES = "string re collections heapq bisect copy math random itertools functools operator sys typing"


def say(text: str) -> None:
    print(f"\n@life-sparse {text}", file=sys.__stdout__, flush=True)


def preloaded() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in MODULES.split()}
    names: dict[str, Any] = {}
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names.update({name: getattr(module, name) for name in public if not hasattr(builtins, name)})
    return {**names, **modules, "__name__": "solution"}


def main() -> None:
    names = preloaded()
    with open("solution.py", encoding="utf-8") as source:
        exec(compile(source.read(), "solution.py", "exec"), names)  # noqa: S102
    if not hasattr(names.get("Solution"), "gameOfLife"):
        sys.exit("expected a class Solution with a method gameOfLife(self, board)")
    say("ready")
    for line in sys.stdin:
        board = json.loads(line)
        names["Solution"]().gameOfLife(board)
        say(json.dumps(board, default=lambda value: getattr(value, "tolist", value.__repr__)()))


if __name__ == "__main__":
    try:
        main()
    except Exception as error:  # noqa: BLE001
        # The first two frames are this file's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, frames and frames.tb_next)
        sys.exit(1)
