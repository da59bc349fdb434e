"""Help with writing house rules, before they are used. Nothing here is stored."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct, inspect
from msgspec.json import encode

from api.http.operation import Call, Nothing, operation
from api.names import require_plain_names
from api.parsing import convert_body
from api.problems import RequestError
from api.spreadsheets import CellFault, Sheet, read_list
from domain.campaign.battles.house_rules import check_battle_rules
from domain.campaign.errors import Refusal, require
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.text import listed
from domain.campaign.types import AnyJson, Input, Name
from infra.errors import HostError
from projections.explanations.options import Fault, faults_of
from projections.game import AnyGame

MOST_CHARACTERS: Final = 100_000
_NO_SUCH_GAME: Final = [HostError.UNKNOWN_RULESET, RequestError.NO_SUCH_ROUTE]


class HouseRulesTrial(Input, frozen=True):
    """House rules to check."""

    settings: dict[str, AnyJson] = msgspec.field(default_factory=dict)
    """As for a new campaign, though they need not be sound. Any left out have their defaults."""
    refereed: bool = False
    """Whether the campaign is to have a referee, which some house rules need."""


class HouseRulesCheck(Struct, frozen=True):
    """Whether a campaign could be made with some house rules."""

    problems: list[Fault]
    """Empty if it could. Each points at its setting, as in `/settings/ships/2/points`."""
    settings: dict[str, AnyJson] | None
    """All of them, with the defaults filled in. Null if any does not fit the contract."""


class PastedList(Input, frozen=True):
    """A list as a spreadsheet saves or copies it."""

    setting: Name
    """The house rule that it is for, such as `ships` or `hulls`."""
    text: Annotated[str, Meta(max_length=MOST_CHARACTERS)]
    """Cells between commas, semicolons or tabs, under a row of headings that name the fields."""
    settings: dict[str, AnyJson] = msgspec.field(default_factory=dict)
    """The other house rules, for a list that refers to them."""


class ReadList(Struct, frozen=True):
    """What a pasted list says."""

    problems: list[CellFault]
    """Every one, in order of row."""
    rows: list[dict[str, AnyJson]] | None
    """The setting's value, with the defaults filled in. Null if there are `problems`."""
    ignored: list[str]
    """The headings of columns that name no field, and so were not read."""


def game_named(call: Call[Nothing, Any]) -> AnyGame:
    games, name = call.context.runtime.games, call.path["ruleset"]
    require(
        name in games,
        HostError.UNKNOWN_RULESET,
        f"There is no such game here. Try one of: {', '.join(games)}.",
    )
    return games[name]


def check_battles(games: Mapping[str, AnyGame], rules: AnyRules, settings: Struct) -> None:
    check_battle_rules({name: game.rules for name, game in games.items()}, rules, settings)


@operation(
    "POST",
    "/v1/rulesets/{ruleset}/check",
    body=HouseRulesTrial,
    answer=HouseRulesCheck,
    refusals=_NO_SUCH_GAME,
    only_asks=True,
)
async def check_house_rules(call: Call[Nothing, HouseRulesTrial]) -> bytes:
    """Try house rules without making a campaign. Any that are unsound get an answer too."""
    runtime, rules = call.context.runtime, game_named(call).rules

    def checked() -> HouseRulesCheck:
        try:
            settings = convert_body(call.body.settings, rules.settings)
            require_plain_names(settings)
        except Refusal as refusal:
            return HouseRulesCheck(faults_of(refusal.within("settings")), None)
        try:
            if rules.check_settings:
                rules.check_settings(settings, call.body.refereed)
            check_battles(runtime.games, rules, settings)
        except Refusal as refusal:
            return HouseRulesCheck(faults_of(refusal), msgspec.to_builtins(settings))
        return HouseRulesCheck([], msgspec.to_builtins(settings))

    return await runtime.readers.run(call.reader, lambda: encode(checked()))


def _lists(rules: AnyRules) -> Iterator[tuple[str, tuple[type[Struct], int]]]:
    """The settings whose items have fields, with their type and the most that there can be."""
    info: Any = inspect.type_info(rules.settings)
    for field in info.fields:
        kind = getattr(field.type, "type", field.type)
        item = getattr(kind, "item_type", None)
        if row_type := getattr(getattr(item, "type", item), "cls", None):
            yield field.encode_name, (row_type, kind.max_length)


@operation(
    "POST",
    "/v1/rulesets/{ruleset}/read-list",
    body=PastedList,
    answer=ReadList,
    refusals=_NO_SUCH_GAME,
    only_asks=True,
)
async def read_pasted_list(call: Call[Nothing, PastedList]) -> bytes:
    """Turn a spreadsheet's list of ships, hulls or the like into the value of a house rule."""
    rules, pasted = game_named(call).rules, call.body

    def read() -> ReadList:
        lists = dict(_lists(rules))
        if pasted.setting not in lists:
            detail = f"The lists of {rules.name} are: {listed(list(lists)) or 'none'}."
            return ReadList([CellFault(None, None, detail)], None, [])
        row_type, most = lists[pasted.setting]
        sheet = read_list(pasted.text, row_type, most)
        faults = sorted([*sheet.faults, *_clashes(rules, pasted, sheet)], key=lambda f: f.row or 0)
        rows = [msgspec.to_builtins(msgspec.convert(row, row_type)) for row in sheet.rows.values()]
        return ReadList(faults, None if faults else rows, sheet.ignored)

    return await call.context.runtime.readers.run(call.reader, lambda: encode(read()))


def _clashes(rules: AnyRules, pasted: PastedList, sheet: Sheet) -> Iterator[CellFault]:
    """What is wrong between the sound rows, or between them and the other house rules."""
    if not sheet.rows or not rules.check_settings:
        return
    others = {}
    for name, value in pasted.settings.items():
        # One that is still being typed is no fault of this list.
        with suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, rules.settings)
            others[name] = value
    settings = msgspec.convert(others | {pasted.setting: [*sheet.rows.values()]}, rules.settings)
    try:
        rules.check_settings(settings, True)
    except Refusal as refusal:
        for fault in refusal.faults:
            match fault.at.split("/"):
                case [_, pasted.setting, index, *within]:
                    column = sheet.headings.get(within[0], within[0]) if within else None
                    yield CellFault(list(sheet.rows)[int(index)], column, fault.detail)
