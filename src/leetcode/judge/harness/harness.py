"""Loads solution.py as LeetCode would, and gives it one board for each line of input."""

import ast
import builtins
import importlib
import io
import json
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from functools import partial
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


def report(error: BaseException) -> None:
    """The error, and the solution's own frames, the innermost first."""
    frames = traceback.extract_tb(error.__traceback__, limit=-FRAMES_SHOWN)
    lines = [frame.lineno for frame in reversed(frames) if frame.filename == "solution.py"]
    message = str(error)
    if isinstance(error, SyntaxError):
        lines, message = [error.lineno], error.msg
    print(f"\n{type(error).__name__}: {message}", file=sys.stderr)
    sys.stderr.writelines(f"    at solution.py:{line}\n" for line in lines)


def load(names: dict[str, Any]) -> list[BaseException]:
    """Runs the file without its own main program. Gives the errors of what could not be run."""
    with open("solution.py", encoding="utf-8") as file:
        source = file.read()
    tree = python2.translated(source, names) or ast.parse(source, "solution.py")
    errors: list[BaseException] = []
    for statement in tree.body:
        if is_main_program(statement) and solutions(names):
            continue
        try:
            exec(compile(ast.Module([statement], []), "solution.py", "exec"), names)  # noqa: S102
        except (Exception, SystemExit) as error:  # noqa: BLE001
            errors.append(error)
    return errors


def is_main_program(statement: ast.stmt) -> bool:
    """Whether a statement at the top of a file may never end: a loop, or a call of some `main`."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return ast.unparse(statement.value.func).endswith("main")
    return isinstance(statement, ast.While)


def solutions(scope: Mapping[str, Any], owner: Any = None) -> dict[str, Callable[[Any], Any]]:
    """The functions and methods named gameOfLife, in any case, by their classes' names."""
    found: dict[str, Callable[[Any], Any]] = {}
    for name, value in scope.items():
        if isinstance(value, type):
            if value.__module__ == "solution" and value is not owner and name == value.__name__:
                found.update(solutions(vars(value), value))
        elif name.replace("_", "").lower() == "gameoflife":
            found[owner.__name__ if owner else name] = partial(call, owner, name) if owner else value
    return found


def call(owner: Any, method: str, board: Any) -> None:
    getattr(owner(), method)(board)


def serve(errors: list[BaseException]) -> bool:
    names = preloaded()
    boards, sys.stdin = sys.stdin, io.StringIO()
    sys.path.append(sys.argv[1])
    errors.extend(load(names))
    found = solutions(names)
    if "Solution" not in found and len(found) != 1:
        if found:
            say(f"several {' '.join(found)}")
        elif errors:
            report(errors[0])
        return False
    solution = found.get("Solution") or found.popitem()[1]
    say("ready")
    for line in boards:
        board = json.loads(line)
        solution(board)
        say(json.dumps(board, default=lambda value: getattr(value, "tolist", value.__repr__)()))
    return True


def main() -> None:
    successes = []

    def run() -> None:
        load_errors: list[BaseException] = []
        try:
            successes.append(serve(load_errors))
        except Exception as error:  # noqa: BLE001
            # A name may be missing because the statement that defines it failed.
            errors = [*load_errors, error] if isinstance(error, NameError) else [error]
            if isinstance(errors[0], ModuleNotFoundError):
                say(f"lacks the Python module {errors[0].name}; install it with pip")
            for each in errors:
                report(each)

    sys.setrecursionlimit(MAX_RECURSION)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    sys.exit(0 if any(successes) else 1)


if __name__ == "__main__":
    main()
