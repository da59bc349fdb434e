"""The public Python API, read from its source. `make docs` writes docs/sdk.md with this."""

import ast
import inspect
import re
from importlib import import_module
from typing import NamedTuple

from tests.contract.checking import ROOT

PAGE = ROOT / "docs/sdk.md"
MODULES = ("starledger.sdk", "starledger.sdk.forms", "starledger.sdk.drawing", "starledger.testing")
INTRODUCTION = """\
# The SDK

These names are Starledger's whole public Python API. A game that keeps to them works in every later
release. [Add a game](add-a-game.md) shows them in use, and is the place to start. `make docs`
writes this page from the source, so your editor shows the same words. A field with no default is
required.
"""


class Part(NamedTuple):
    name: str
    signature: str
    doc: str
    members: list


def _tree(module):
    return ast.parse(inspect.getsource(import_module(module)))


def _doc_after(body, node):
    match body[body.index(node) + 1 :]:
        case [ast.Expr(ast.Constant(str(doc))), *_]:
            return inspect.cleandoc(doc)
    return ""


def _default(value):
    text = ast.unparse(value)
    if text.startswith("field(name="):
        return ""
    return (
        f" = {text}"
        if re.fullmatch(r"None|False|True|\d+|'.*'|\(\)|\{\}|[A-Z]+", text)
        else " = ..."
    )


def _parts(body, *, in_class=False):
    for node in body:
        match node:
            case ast.ClassDef(name):
                members = [
                    each
                    for each in _parts(node.body, in_class=True)
                    if not each.doc.startswith("Internal")
                ]
                by_keyword = "kw_only=True" in ast.unparse(node).partition(":\n")[0]
                signature = f"class {name}{' (by keyword)' * by_keyword}"
                yield Part(name, signature, ast.get_docstring(node) or "", members)
            case ast.FunctionDef(name) if ast.get_docstring(node) or not in_class:
                returns = ast.unparse(node.returns)
                arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args))
                is_field = any("property" in ast.unparse(each) for each in node.decorator_list)
                signature = (
                    f"{name}: {returns}" if is_field else f"{name}({arguments}) -> {returns}"
                )
                if not name.startswith("test_"):
                    yield Part(name, signature, ast.get_docstring(node) or "", [])
            case ast.AnnAssign(ast.Name(name), kind, value) if in_class:
                signature = f"{name}: {ast.unparse(kind)}{_default(value) if value else ''}"
                yield Part(name, signature, _doc_after(body, node), [])
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), value):
                yield Part(name, f"{name} = {ast.unparse(value)}", _doc_after(body, node), [])
            case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]) if not in_class:
                yield Part(name, name, _doc_after(body, node), [])


def origins(module):
    """The module that defines each of its public names."""
    imports = (each for each in _tree(module).body if isinstance(each, ast.ImportFrom))
    found = {name.name: each.module for each in imports for name in each.names}
    return {name: found[name] for name in sorted(import_module(module).__all__, key=str.lower)}


def parts_of(module):
    for name, origin in origins(module).items():
        yield next(each for each in _parts(_tree(origin).body) if each.name == name)


def surface():
    """One line for each thing that is promised."""
    for module in MODULES:
        for part in parts_of(module):
            yield f"{module}: {part.signature}"
            yield from (f"{module}: {part.name}.{each.signature}" for each in part.members)


def _prose(doc, between="\n\n"):
    return between.join(" ".join(each.split()) for each in doc.split("\n\n"))


def page():
    blocks = [INTRODUCTION.strip()]
    for module in MODULES:
        blocks += [f"## {module}", _prose(inspect.getdoc(import_module(module)))]
        for part in parts_of(module):
            blocks.append(f"### {part.name}")
            if part.signature not in (part.name, f"class {part.name}"):
                blocks.append(f"`{part.signature}`")
            blocks.append(_prose(part.doc))
            lines = (
                f"- `{each.signature}` {_prose(each.doc, ' ')}".strip() for each in part.members
            )
            blocks.append("\n".join(lines))
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
