"""What any text for players must be like."""

import re
from functools import cache
from html import unescape
from typing import Final

from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from projections import views
from projections.game import AnyGame
from projections.svg import drawing

_NOT_FOR_PLAYERS: Final = {
    "a word from the code": re.compile(r"\bNone\b|[a-z]_[a-z]|\b(Bp|Eu|Npc)\b"),
    "a seat's number where its player's name belongs": re.compile(r"\bseat \d"),
    "a careless join": re.compile(r"s's\b|  |\.\.| [.,]|[\x00-\x1f]"),
}
_QUOTED: Final = re.compile("“.*?”|`.*?`|'[^' ]*'")


def assert_plain(text: str) -> None:
    assert text, "A text for players is empty."
    assert text == text.strip()
    unquoted = _QUOTED.sub("x", text)
    for fault, pattern in _NOT_FOR_PLAYERS.items():
        assert not pattern.search(unquoted), f"{text!r} has {fault}."


def assert_sentence(text: str) -> None:
    assert_plain(text)
    assert text[-1] in ".!?”", f"{text!r} should end as a sentence does."
    assert not text[0].islower(), f"{text!r} should begin with a capital."


@cache
def chapters(game: AnyGame) -> set[str]:
    return {each.id for each in game.rulebook.written_for(game.rules.settings()).chapters}


def keys_in_picture(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> set[str]:
    if not campaign.started_at:
        return set()
    svg = drawing.document(game.picture(views.game_view(game, campaign, viewer)), "", {}).decode()
    return {unescape(key) for key in re.findall('data-key="([^"]*)"', svg)}
