"""A turn report to paste into a forum."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from domain.campaign.text import listed
from projections.ledger.balances import Ledger
from projections.narrative.phrases import Names, spoken
from projections.narrative.quoting import named, one_line
from projections.narrative.story import Passage, Sentence
from projections.views import View

Markup: TypeAlias = Literal["markdown", "bbcode"]

_NO_BREAK = "\u2060"


def _inert(words: str) -> str:
    """One line, in which a forum will find no link and no mention."""
    return re.sub(r"(@|:(?=//)|(?<=www)\.)", rf"\1{_NO_BREAK}", " ".join(words.split()), flags=re.I)


def as_markdown(words: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|~&$#!])", r"\\\1", _inert(words))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def _as_bbcode(words: str) -> str:
    """BBCode has no escape that every forum knows, so brackets become their wide forms."""
    return _inert(words).translate(str.maketrans("[]<>", "\uff3b\uff3d\uff1c\uff1e"))


class _Style(NamedTuple):
    escape: Callable[[str], str]
    title: str
    heading: str
    item: str
    items: str


_STYLES: dict[Markup, _Style] = {
    "markdown": _Style(as_markdown, "# {}", "## {}", "- {}", "{}"),
    "bbcode": _Style(_as_bbcode, "[b][u]{}[/u][/b]", "[b]{}[/b]", "[*]{}", "[list]\n{}\n[/list]"),
}


def _ledger_rows(ledger: Ledger, who: Names) -> Iterator[str]:
    for row in ledger.rows:
        owner = f" ({who(row.owner)})" if row.owner else ""
        figures = [f"{amount:g} {name}" for name, amount in (row.stocks | row.values).items()]
        holdings = ", ".join([*figures, *map(spoken, row.facilities)]) or "unknown"
        yield f"{named(row.name)}{owner}: {holdings}"


def report(view: View, passages: Sequence[Passage], ledger: Ledger, markup: Markup) -> str:
    style, who = _STYLES[markup], Names({each.seat: each.name for each in view.seats})
    seen_by = who(view.viewer) if isinstance(view.viewer, int) else f"the {view.viewer}"
    waiting = f", waiting for {listed(list(map(who, view.awaiting)))}" if view.awaiting else ""
    sentences = [each for passage in passages for each in passage.sentences]
    if ledger.rows:
        sentences += [
            Sentence("turn", "Ledger"),
            *(Sentence("play", s) for s in _ledger_rows(ledger, who)),
        ]
    blocks = [
        style.title.format(style.escape(one_line(view.name))),
        style.escape(f"As {seen_by} knows it after record {view.seq}: {view.status}{waiting}."),
    ]
    for is_heading, group in groupby(sentences, key=lambda each: each.kind == "turn"):
        lines = [
            style.escape(
                f"{each.text}: {', '.join(map(str, each.faces))}" if each.faces else each.text
            )
            for each in group
        ]
        if is_heading:
            blocks += map(style.heading.format, lines)
        else:
            blocks.append(style.items.format("\n".join(map(style.item.format, lines))))
    return "\n\n".join(blocks) + "\n"
