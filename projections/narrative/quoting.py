"""Setting players' own words in a sentence, so that they cannot pass for the engine's."""

import re
from typing import Final

_DIRECTION_CONTROLS: Final = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAKS: Final = re.compile(r"(?:[\n-\r\x1c-\x1e\x85\u2028\u2029] *)+")
# The blocks that Unicode keeps for scripts that run from right to left, and their mark.
_RIGHT_TO_LEFT: Final = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufeff\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_DOUBLE_QUOTES: Final = re.compile(
    '["\u02ba\u02dd\u02ee\u201c-\u201f\u2033\u2036\u275d\u275e\u301d-\u301f\uff02]'
)
_PUNCTUATION: Final = re.compile("[:\u02d0\u2236\ua789\uff1a]|[.!?] ")
_OFFICIAL: Final = re.compile(
    r"\b(organi[sz]er|referee|host|operator|server|admin|spectator|starledger|you)\b", re.IGNORECASE
)
# Enough of it would push the next words to the start of a line.
_PADDING: Final = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\u200b-\u200d\u2060\ufeff]{3,}")


def one_line(words: str) -> str:
    """It also drops the controls that would reorder the text around it."""
    return _PADDING.sub(" ", _LINE_BREAKS.sub(" ¶ ", _DIRECTION_CONTROLS.sub("", words).strip()))


def paragraphs(words: str) -> tuple[str, ...]:
    return tuple(line for each in _LINE_BREAKS.split(words) if (line := one_line(each)))


def _isolated(words: str) -> str:
    return f"\u2068{words}\u2069" if _RIGHT_TO_LEFT.search(words) else words


def quoted(words: str) -> str:
    """Its own double quotation marks become single ones, so it cannot end the quotation."""
    inside = _DOUBLE_QUOTES.sub("'", one_line(words))
    return f"“{_isolated(inside)}”"


def named(name: str) -> str:
    """A name that a player chose, for a sentence. It is quoted if it could read as our words."""
    name = one_line(name)
    plain = len(name.split()) <= 3 and not (
        _PUNCTUATION.search(name) or _OFFICIAL.search(name) or _DOUBLE_QUOTES.search(name)
    )
    return _isolated(name) if plain else quoted(name)
