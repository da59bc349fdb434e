"""A turn report to paste into a forum."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from domain.campaign.state import Phase
from projections.explanations.standings import Standings, in_words
from projections.ledger.balances import Ledger
from projections.narrative.markup import as_bbcode, as_markdown
from projections.narrative.phrases import Names, spoken
from projections.narrative.quoting import named, one_line
from projections.narrative.story import Passage, Sentence
from projections.views import View

Markup: TypeAlias = Literal["markdown", "bbcode"]


class _Style(NamedTuple):
    escape: Callable[[str], str]
    title: str
    heading: str
    subheading: str
    item: str
    items: str
    quote: Callable[[Iterable[str]], str]


_STATUSES: dict[Phase, str] = {
    "lobby": "The game has not started",
    "playing": "The game is under way",
    "paused": "The game is paused",
    "finished": "The game is over",
    "closed": "The campaign is closed",
}
_STYLES: dict[Markup, _Style] = {
    "markdown": _Style(
        as_markdown,
        "# {}",
        "## {}",
        "### {}",
        "- {}",
        "{}",
        lambda paragraphs: "\n  > " + "\n  >\n  > ".join(paragraphs),
    ),
    "bbcode": _Style(
        as_bbcode,
        "[b][u]{}[/u][/b]",
        "[b]{}[/b]",
        "[i]{}[/i]",
        "[*]{}",
        "[list]\n{}\n[/list]",
        lambda paragraphs: "[quote]" + "\n\n".join(paragraphs) + "[/quote]",
    ),
}


def _ledger_rows(ledger: Ledger, who: Names, resources: Mapping[str, str]) -> Iterator[str]:
    for row in ledger.rows:
        owner = f" ({who(row.owner)})" if row.owner else ""
        held = (row.stocks | row.values).items()
        figures = [f"{amount:g} {resources.get(name, spoken(name))}" for name, amount in held]
        holdings = ", ".join([*figures, *map(spoken, row.facilities)]) or "unknown"
        dated = "" if row.as_of_turn is None else f", as of turn {row.as_of_turn}"
        yield f"{named(row.name)}{owner}: {holdings}{dated}"


def _standings_rows(standings: Standings, who: Names) -> Iterator[str]:
    yield from filter(None, (standings.ending, standings.warning))
    for each in standings.seats:
        measures = "; ".join(map(in_words, each.measures)) or "unknown"
        yield f"{who(each.seat)}: {'out of the game' if each.out else measures}"


def _section(title: str, rows: Iterable[str]) -> list[Sentence]:
    lines = [Sentence("play", row) for row in rows]
    return [Sentence("turn", title), *lines] if lines else []


def _item(told: Sentence, style: _Style) -> str:
    if len(told.paragraphs) > 1:
        # A name may hold a colon, but no message holds the mark that opens its quotation.
        sender = told.text.rpartition(" “")[0]
        return style.escape(sender) + style.quote(map(style.escape, told.paragraphs))
    is_bare_roll = told.faces and not told.text.endswith(".")
    return style.escape(
        f"{told.text}: {', '.join(map(str, told.faces))}" if is_bare_roll else told.text
    )


def report(
    view: View,
    standings: Standings,
    passages: Sequence[Passage],
    ledger: Ledger,
    resources: Mapping[str, str],
    markup: Markup,
) -> str:
    style, who = _STYLES[markup], Names({each.seat: each.name for each in view.seats})
    seen_by = who(view.viewer) if isinstance(view.viewer, int) else f"the {view.viewer}"
    waiting = f", waiting for {who.all(view.awaiting)}" if view.awaiting else ""
    story = [each for passage in passages for each in passage.sentences]
    if story and story[0].kind != "turn":
        story.insert(0, Sentence("turn", "The story so far"))
    sentences = [
        *_section("Standings", _standings_rows(standings, who)),
        *story,
        *_section("Ledger", _ledger_rows(ledger, who, resources)),
    ]
    blocks = [
        style.title.format(style.escape(one_line(view.name))),
        style.escape(
            f"As {seen_by} knows it after record {view.seq}. {_STATUSES[view.status]}{waiting}."
        ),
    ]

    def heading(told: Sentence) -> str | None:
        return style.heading if told.kind == "turn" else style.subheading if told.heading else None

    for template, group in groupby(sentences, key=heading):
        lines = [_item(each, style) for each in group]
        if template:
            blocks += map(template.format, lines)
        else:
            blocks.append(style.items.format("\n".join(map(style.item.format, lines))))
    return "\n\n".join(blocks) + "\n"
