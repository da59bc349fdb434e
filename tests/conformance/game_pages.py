"""`make docs`: write each game's rules into its page, from the text that the server gives."""

from pathlib import Path

from projections.explanations.rulebook import Table, table_as_markdown
from projections.registry import GAMES

BEGIN = "<!-- From here to the next comment, `make docs` writes this page from {}/rules.md. -->"
END = "<!-- The rest is written by hand. -->"


def path_of(ruleset):
    return Path(__file__).parents[2] / "docs" / "games" / f"{ruleset}.md"


def rewritten(ruleset):
    game = GAMES[ruleset]
    book = game.rulebook.written_for(game.rules.settings())
    begin = BEGIN.format(game.rulebook.package.replace(".", "/"))
    signs = Table.of("", ("Sign", "Meaning"), ((each.label, each.meaning) for each in book.legend))
    chapters = (f"## {each.title}\n\n{each.markdown}" for each in book.chapters)
    rules = [begin, book.goal, *chapters, "## The picture", table_as_markdown(signs), END]
    page = path_of(ruleset).read_text("utf-8")
    return page[: page.index(begin)] + "\n\n".join(rules) + page.partition(END)[2]


if __name__ == "__main__":
    for each in GAMES:
        path_of(each).write_text(rewritten(each), "utf-8")
