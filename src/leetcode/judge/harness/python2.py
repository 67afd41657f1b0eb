"""Runs a solution in LeetCode's "Python", which is Python 2, on Python 3."""

from __future__ import annotations

import ast
import itertools
import re
import sys
from typing import Any

# LeetCode's template for Python 2 starts with `class Solution(object)`.
SIGNS = re.compile(
    r"class Solution\s*\(object\)|\bxrange\(|\.iter(items|keys|values)\(|\.has_key\(|\bizip\(|^\s*print [^(=]",
    re.MULTILINE,
)
PRINT = re.compile(r"^([ \t]*(?:.*: )?print)[ \t]+([^(= \t].*?)[ \t]*(#[^'\"\n]*)?$", re.MULTILINE)
ONLY_IN_3 = (ast.AnnAssign, ast.JoinedStr, ast.NamedExpr, ast.Nonlocal)
METHODS = {"iteritems": "items", "iterkeys": "keys", "itervalues": "values", "has_key": "__contains__"}


def divide(top: Any, bottom: Any) -> Any:
    return top // bottom if isinstance(top, int) and isinstance(bottom, int) else top / bottom


NAMES = {
    "_divide": divide,
    "basestring": str,
    "cmp": lambda first, second: (first > second) - (first < second),
    "filter": lambda *arguments: list(filter(*arguments)),
    "ifilter": filter,
    "imap": map,
    "izip": zip,
    "long": int,
    "map": lambda *arguments: list(map(*arguments)),
    "range": lambda *arguments: list(range(*arguments)),
    "unichr": chr,
    "unicode": str,
    "xrange": range,
    "zip": lambda *arguments: list(zip(*arguments)),
}


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


class Translator(ast.NodeTransformer):
    def __init__(self, floors: bool) -> None:
        self.floors = floors

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.floors and isinstance(node.op, ast.Div):
            return ast.copy_location(call("_divide", node.left, node.right), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self.floors and isinstance(node.op, ast.Div):
            old = ast.parse(ast.unparse(node.target), mode="eval").body
            return ast.copy_location(ast.Assign([node.target], call("_divide", old, node.value)), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.func, ast.Attribute):
            return node
        if node.func.attr in ("items", "keys", "values") and not node.args:
            return ast.copy_location(call("list", node), node)
        node.func.attr = METHODS.get(node.func.attr, node.func.attr)
        return node


def translated(source: str, names: dict[str, Any]) -> ast.Module | None:
    """The solution as Python 3, if it is Python 2. The names that it then needs are added."""
    if not SIGNS.search(source):
        return None
    try:
        tree = ast.parse(source, "solution.py")
    except SyntaxError:
        # Python 2 also takes a tab for eight spaces.
        tree = ast.parse(PRINT.sub(r"\1(\2)", source.expandtabs()), "solution.py")
    is_annotated = any(isinstance(node, ast.arg) and node.annotation for node in ast.walk(tree))
    if is_annotated or any(isinstance(node, ONLY_IN_3) for node in ast.walk(tree)):
        return None
    names.update(NAMES)
    vars(sys)["maxint"] = sys.maxsize
    vars(itertools).update(ifilter=filter, imap=map, izip=zip)
    floors = not re.search(r"from __future__ import.*\bdivision\b", source)
    module: ast.Module = Translator(floors).visit(tree)
    return ast.fix_missing_locations(module)
