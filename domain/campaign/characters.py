"""Comparing players' text in the rules.

Each Python has its own version of Unicode, and an audit must judge as the server did. So the rules
know only Unicode 3.2, whose tables every Python keeps, and take any later character as it is. The
API makes stricter checks before a request reaches them.
"""

from unicodedata import ucd_3_2_0

_INVISIBLE = ("Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs")
_LATER_CONTROLS = "\u061c\u2064\u2066\u2067\u2068\u2069"


def folded(text: str) -> str:
    """With differences of case removed."""
    return "".join(char if ucd_3_2_0.category(char) == "Cn" else char.casefold() for char in text)


def is_visible(char: str) -> bool:
    return char not in _LATER_CONTROLS and ucd_3_2_0.category(char) not in _INVISIBLE


def as_read(name: str) -> str:
    drawn = "".join(char for char in name if ucd_3_2_0.category(char) != "Cf")
    return " ".join(folded(ucd_3_2_0.normalize("NFKC", drawn)).split())
