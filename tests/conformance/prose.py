"""What any text for players must be like."""

import re
from functools import cache
from html import unescape

from projections import views
from projections.svg import drawing

# Python's words, a field's name, a number where a name belongs, and careless joins.
_NOT_FOR_PLAYERS = re.compile(
    r"\bNone\b|[a-z]_[a-z]|\b(Bp|Eu|Npc)\b|\bseat \d|s's\b|  |\.\.| [.,]|[\x00-\x1f]"
)
_QUOTED = re.compile("“.*?”|`.*?`|'[^' ]*'")


def assert_plain(text):
    assert text
    assert text == text.strip()
    assert not _NOT_FOR_PLAYERS.search(_QUOTED.sub("x", text)), text


def assert_sentence(text):
    assert_plain(text)
    assert text[-1] in ".”", text
    assert not text[0].islower(), text


@cache
def chapters(game):
    return {each.id for each in game.rulebook.written_for(game.rules.settings()).chapters}


def keys_in_picture(game, campaign, viewer):
    if not campaign.started_at:
        return set()
    svg = drawing.document(game.picture(views.game_view(game, campaign, viewer)), "", {}).decode()
    return {unescape(key) for key in re.findall('data-key="([^"]*)"', svg)}
