"""The tutorial's files and commands. `make docs` copies the files in from examples/plugin."""

import re

from tests.contract.checking import ROOT

PAGE, EXAMPLE = ROOT / "docs/add-a-game.md", ROOT / "examples/plugin"
_BLOCK = re.compile(r"^(?:\*\*`(\S+)`\*\*\n\n)?```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks():
    """Each has the path of its file if it is one, its language, and its text."""
    return _BLOCK.findall(PAGE.read_text("utf-8"))


def rewritten():
    def block(found):
        path, language, _ = found.groups()
        if not path:
            return found[0]
        return f"**`{path}`**\n\n```{language}\n{(EXAMPLE / path).read_text('utf-8')}```"

    return _BLOCK.sub(block, PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(rewritten(), "utf-8")
