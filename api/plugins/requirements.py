"""What the engine asks of a game before it serves it. `starledger.testing` asks the rest."""

import re
from collections.abc import Mapping
from typing import Final, get_args

import msgspec
from msgspec import Struct

from api.contract.types import Types
from api.problems import RequestError
from domain.campaign.battles.types import BattleNews
from domain.campaign.errors import CampaignError
from domain.campaign.ruleset.play import Committed, GameEnded, Pass, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import MOST_SEATS, SPECTATOR, Input
from infra.errors import HostError
from projections.game import AnyGame, Game

SDK_VERSIONS: Final = (1,)

_SHARED: Final = (Pass, Resign, TurnStarted, Committed, GameEnded, Posted)
_WORD: Final = "[a-z][a-z0-9_]*"


class Unfit(Exception):
    """Why a game cannot be served, as a clause."""


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfit(otherwise)


def require_fit(game: object, others: Mapping[str, AnyGame], packages: Mapping[str, str]) -> None:
    """`packages` says where each of the `others` is from, unless it is built in."""
    if not isinstance(game, Game):
        raise Unfit(f"its entry point names a {type(game).__name__}, and not a `Game`")
    _require(
        game.sdk in SDK_VERSIONS,
        f"it was written for SDK {game.sdk}, and this release has SDK {SDK_VERSIONS[-1]}",
    )
    rules, owners = game.rules, dict.fromkeys((*others, "campaign"), "Starledger") | dict(packages)
    _require(
        re.fullmatch(_WORD, rules.id),
        f"its id {rules.id!r} must be lower-case letters, digits and underscores",
    )
    _require(rules.id not in owners, f"its id {rules.id!r} is taken by {owners.get(rules.id)}")
    _require(
        1 <= rules.min_seats <= rules.max_seats <= MOST_SEATS,
        f"`min_seats` and `max_seats` must be in order, from 1 to {MOST_SEATS}",
    )
    _require_types(game)
    _require_tags(game, owners)
    _require_usable(game)
    try:
        Types({**others, rules.id: game})
    except TypeError as error:
        raise Unfit(f"its types do not fit in the contract. {error}") from error


def _require_types(game: AnyGame) -> None:
    rules = game.rules
    for kind in (rules.state, game.view_type, *rules.events, *game.notices):
        _require(
            isinstance(kind, type) and issubclass(kind, Struct), f"{kind!r} must be a `Struct`"
        )
    for kind in (rules.settings, *rules.actions):
        _require(isinstance(kind, type) and issubclass(kind, Input), f"{kind!r} must be an `Input`")
    _require({Pass, Resign} <= {*rules.actions}, "`actions` must include `Pass` and `Resign`")
    _require(
        {TurnStarted, GameEnded} <= {*rules.events},
        "`events` must include `TurnStarted` and `GameEnded`",
    )
    _require(GameEnded in game.chapters, "`chapters` must give one for `GameEnded`")
    for each in msgspec.structs.fields(rules.settings):
        _require(not each.required, f"the setting `{each.name}` needs a default")
    shared = {each.code for each in (*CampaignError, *HostError, *RequestError)}
    for reason in rules.errors:
        _require(reason.code not in shared, f"its error {reason.name} is one of the engine's own")


def _require_tags(game: AnyGame, owners: Mapping[str, str]) -> None:
    rules, taken = game.rules, dict[str, type]()
    for kind in (rules.settings, game.view_type):
        config = kind.__struct_config__
        _require(
            (config.tag_field, config.tag) == ("ruleset", rules.id),
            f'{kind.__name__} needs tag_field="ruleset" and tag="{rules.id}"',
        )
    for kind in (*rules.actions, *rules.events, *game.notices):
        if kind in _SHARED or (rules.battle_source and kind in get_args(BattleNews)):
            continue
        tag, name = str(kind.__struct_config__.tag), kind.__name__
        owner = owners.get(tag.partition(".")[0]) if "." in tag else None
        _require(not owner, f"the tag {tag!r} of {name} belongs to {owner}")
        _require(
            kind.__struct_config__.tag_field == "type"
            and re.fullmatch(rf"{rules.id}\.{_WORD}", tag),
            f'{name} needs a tag such as "{rules.id}.{name.lower()}"',
        )
        other = taken.setdefault(tag, kind)
        _require(other is kind, f"{name} and {other.__name__} both have the tag {tag!r}")


def _require_usable(game: AnyGame) -> None:
    """All that the home page and a new campaign ask of it."""
    settings = game.rules.settings()
    lobby = game.rules.lobby(settings, False)
    msgspec.msgpack.decode(msgspec.msgpack.encode(lobby), type=game.rules.state)
    msgspec.json.encode(
        (game.view(lobby, SPECTATOR), game.rulebook.written_for(settings), game.blurb, game.emblem)
    )
    game.rules.status(lobby)
    _require(isinstance(game.script, str), "`script` must be a module's text")
