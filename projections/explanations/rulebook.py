"""A game's rules for its players, with one campaign's numbers in them.

The text is a Jinja template of Markdown, `rules.md`, beside the game's projections. What comes
before its first `## ` heading is the goal. `make docs` writes docs/games/ from the same text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from importlib.resources import files
from typing import Any, Final, Generic

import jinja2
from msgspec import Struct, inspect, to_builtins

from domain.campaign.ruleset.rules import SettingsT
from projections.narrative.house_rules import value_in_words
from projections.narrative.markup import as_markdown
from projections.narrative.phrases import spoken

HOUSE_RULES: Final = "House rules"


class Chapter(Struct, frozen=True):
    """One part of a game's rules."""

    id: str
    """What options and sentences give as their `chapter`. It may change between releases."""
    title: str
    """Its heading, as plain text. `markdown` does not repeat it."""
    markdown: str
    """CommonMark with tables, and no HTML. A link to `#id` is to another chapter."""


def _cell(value: object) -> str:
    return str(value.value if isinstance(value, Enum) else value)


class Table(Struct, frozen=True):
    """Figures from the rules, as plain text. The chapters show the same tables."""

    id: str
    """Made from the title, so it may change between releases."""
    title: str
    """A caption to show above it."""
    columns: Sequence[str]
    """Their headings, from left to right."""
    rows: Sequence[Sequence[str]]
    """Each has one cell for each of the `columns`. Numbers are text too."""

    @classmethod
    def of(cls, title: str, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> "Table":
        """Its id is made from the title, as a chapter's is."""
        return cls(slug(title), title, columns, [[*map(_cell, row)] for row in rows])


class LegendEntry(Struct, frozen=True):
    """One sign in the game's picture."""

    label: str
    """What the sign is called, in a word or two."""
    meaning: str
    """How to read it, in plain sentences."""
    svg: str
    """The markup of a small picture of the sign alone."""


class Rulebook(Struct, frozen=True):
    """A game's rules for its players, with the numbers of the house rules in them."""

    goal: str
    """What the players are trying to do, in one paragraph."""
    chapters: list[Chapter]
    """The first is a short `how-to-play`, and the last lists the `house-rules` in force."""
    tables: list[Table]
    """The same that the chapters show, for a client that lays them out itself."""
    legend: list[LegendEntry]
    """The key to the game's picture."""


class _Markdown(str):
    """Text that is not to be escaped."""


def slug(title: str) -> str:
    """As GitHub makes a heading's anchor, so that links work in the docs too."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def table_as_markdown(table: Table) -> str:
    rows = [" | ".join(map(as_markdown, row)) for row in (table.columns, *table.rows)]
    rows.insert(1, " | ".join(["---"] * len(table.columns)))
    return _Markdown("\n".join(f"| {row} |" for row in rows))


def _escaped(value: object) -> object:
    """Settings can hold names that players chose."""
    if type(value) is not str:
        return value
    # A template's own clauses bring the spaces that join them on.
    return " " * value.startswith(" ") + as_markdown(value) + " " * value.endswith(" ")


_JINJA: Final = jinja2.Environment(
    undefined=jinja2.StrictUndefined, finalize=_escaped, trim_blocks=True, lstrip_blocks=True
)


@dataclass(frozen=True, eq=False)
class RulebookSource(Generic[SettingsT]):
    """A game's rules, as a Jinja template of Markdown.

    What comes before its first `## ` heading is the goal, and the first chapter is `## How to
    play`. A chapter's id is its heading in lower case, with `-` for a space. The template gets
    `settings`, the `figures`, and `table(id)`, which sets out a table. A last chapter, of the house
    rules, is added.
    """

    package: str
    """The package that holds the template, as `rules.md`."""
    figures: Mapping[str, object] = field(default_factory=dict)
    """The rules' constants by name, so that the text has no second copy of a number."""
    tables: Callable[[SettingsT], Iterable[Table]] = lambda settings: ()
    """Its tables under some settings. Make each with `Table.of`."""
    legend: Callable[[SettingsT], Iterable[LegendEntry]] = lambda settings: ()
    """What the signs in the picture mean. Draw each with `drawing.sample`."""

    @cached_property
    def _template(self) -> jinja2.Template:
        return _JINJA.from_string(files(self.package).joinpath("rules.md").read_text("utf-8"))

    def written_for(self, settings: SettingsT) -> Rulebook:
        house_rules = Table.of(HOUSE_RULES, ("Setting", "Value", "Meaning"), _rows(settings))
        tables = {each.id: each for each in (*self.tables(settings), house_rules)}

        def table(name: str) -> str:
            if name not in tables:
                raise LookupError(f"there is no table {name!r}, only {sorted(tables)}")
            return table_as_markdown(tables[name])

        text = self._template.render(self.figures, settings=settings, table=table)
        goal, *parts = re.split(r"^## (.+)$", text, flags=re.MULTILINE)
        parts += HOUSE_RULES, table_as_markdown(house_rules)
        chapters = [
            Chapter(slug(title), title, re.sub(r"\n{3,}", "\n\n", body).strip())
            for title, body in zip(parts[::2], parts[1::2], strict=True)
        ]
        return Rulebook(
            " ".join(goal.split()), chapters, list(tables.values()), list(self.legend(settings))
        )


def _rows(settings: Struct) -> Iterator[tuple[str, str, str]]:
    info: Any = inspect.type_info(type(settings))
    for setting in info.fields:
        meaning = (getattr(setting.type, "extra_json_schema", None) or {}).get("description", "")
        value = getattr(settings, setting.name)
        if isinstance(value, tuple):
            # A hull or a design has its figures in a table of its own.
            value = [getattr(each, "name", getattr(each, "kind", each)) for each in value]
        meaning = re.sub("`(.+?)`", lambda code: f"“{spoken(code[1])}”", meaning)
        yield spoken(setting.encode_name), value_in_words(to_builtins(value)), meaning
