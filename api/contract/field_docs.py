"""A field's description is the docstring under it, which Python does not keep."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from msgspec import Struct


@cache
def field_docs(cls: type[Struct]) -> dict[str, str]:
    """By the fields' Python names, inherited ones too."""
    docs: dict[str, str] = {}
    for base in reversed(cls.__mro__):
        if issubclass(base, Struct) and base is not Struct:
            docs |= _in_module(base.__module__).get(base.__name__, {})
    return docs


@cache
def _in_module(module: str) -> dict[str, dict[str, str]]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except OSError:
        return {}  # A plug-in can be installed without its source.
    return {each.name: _in_class(each) for each in tree.body if isinstance(each, ast.ClassDef)}


def _in_class(cls: ast.ClassDef) -> dict[str, str]:
    docs = {}
    for pair in pairwise(cls.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(doc))):
                docs[name] = " ".join(doc.split())
    return docs
