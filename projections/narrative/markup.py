"""Players' words, made safe to put in Markdown or BBCode."""

import re

_NO_BREAK = "\u2060"


def _inert(words: str) -> str:
    """One line, in which a forum will find no link and no mention."""
    return re.sub(r"(@|:(?=//)|(?<=www)\.)", rf"\1{_NO_BREAK}", " ".join(words.split()), flags=re.I)


def as_markdown(words: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|~&$#!])", r"\\\1", _inert(words))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def as_bbcode(words: str) -> str:
    """BBCode has no escape that every forum knows, so brackets become their wide forms."""
    return _inert(words).translate(str.maketrans("[]<>", "\uff3b\uff3d\uff1c\uff1e"))
