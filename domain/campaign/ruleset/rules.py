"""What a game supplies to be refereed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct, convert

from domain.campaign.battles.types import BattleReturned, Fate, HouseRules, PendingBattle, Squadron
from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import ErrorCode
from domain.campaign.ruleset.play import Status
from domain.campaign.ruleset.postings import Stocks
from domain.campaign.types import Mover, Seat

SettingsT = TypeVar("SettingsT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)
ActionT = TypeVar("ActionT", bound=Struct)
EventT = TypeVar("EventT", bound=Struct)

Upcast: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
"""Rewrites a decoded record into the next version's shape. The stored bytes never change."""


@dataclass(frozen=True)
class BattleSource(Generic[StateT, EventT]):
    """For a game that has its battles fought in another. Its events include the `BattleNews`."""

    pending_battles: Callable[[StateT], tuple[PendingBattle, ...]]
    aftermath: Callable[[StateT, BattleReturned, Dice], Iterable[EventT]]
    largest_battle: Callable[[Any], PendingBattle | None]
    """That some settings could lead to, so that its house rules can be checked beforehand."""


@dataclass(frozen=True)
class BattleResolver(Generic[SettingsT, StateT]):
    """For a game in which another's battles can be fought."""

    settings: Callable[[Sequence[Squadron], HouseRules | None], SettingsT]
    """It raises `ValidationError` or `Refusal` for house rules that are not its own."""
    fates: Callable[[StateT], tuple[Fate, ...]]


def _none_amendable(state: Any) -> Collection[str]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[SettingsT, StateT, ActionT, EventT]):
    """How a game is refereed. Its functions use only their arguments, and change none of them."""

    id: str
    """Lower-case letters, digits and underscores. Campaigns store it, so it never changes."""
    name: str
    """Its title, for people."""
    version: int
    """From 1. It goes up whenever the same action could be decided differently, or an event's
    shape changes. The rules that it replaces then go in the game's `superseded`.
    """
    min_seats: int
    """How many must sit down before a campaign can start."""
    max_seats: int
    """At most 60."""
    endings: tuple[str, ...]
    """Every `ending` that its `GameEnded` can have."""
    errors: type[ErrorCode]
    """Its own reasons for a refusal."""

    settings: type[SettingsT]
    """Its house rules: an `Input` with `tag_field="ruleset"`, the id as its tag, and a default for
    every field.
    """
    settings_field: str | None = None
    """The field of the state that holds the settings. An amendment replaces that field."""
    round_limit_setting: str | None = None
    """The setting that ends the game after so many rounds. If it is null, `simulate` fills it in.
    A game that has none must end by itself, even if every seat only passes.
    """
    earlier_settings: Mapping[str, object] = field(default_factory=dict)
    """What a campaign keeps if it was stored before a setting was, and the default differs."""
    state: type[StateT]
    """A frozen `Struct` of the whole position, secrets and all."""
    actions: tuple[type[Struct], ...]
    """`Pass`, `Resign`, and an `Input` tagged `<id>.<name>` for each other move."""
    events: tuple[type[Struct], ...]
    """`TurnStarted`, `GameEnded`, `Posted` and `Committed` if it yields them, and a frozen `Struct`
    tagged `<id>.<name>` for each other fact. Rolls are not listed.
    """
    side_actions: tuple[type[Struct], ...] = ()
    """Actions that change nothing which others act on, and so make nobody's view stale."""

    check_settings: Callable[[SettingsT, bool], None] | None = None
    """Refuses settings that clash with each other, or with whether there is a referee."""
    amendable: Callable[[StateT], Collection[str]] = _none_amendable
    """The settings that a vote can change now. It needs `settings_field`."""
    check_amendment: Callable[[StateT, SettingsT], None] = lambda state, settings: None
    """Refuses new settings that would take away something that is in play."""
    lobby: Callable[[SettingsT, bool], StateT]
    """The state before anyone sits down, given whether there is a referee."""
    room: Callable[[StateT], int] | None = None
    """How many seats there is room for in all, if that can be fewer than `max_seats`."""
    start: Callable[[StateT, tuple[Seat, ...], Dice], Iterable[EventT]]
    """The events that begin play for these seats. A `TurnStarted` is among them."""
    decide: Callable[[StateT, Mover, ActionT, Dice], Iterable[EventT]]
    """Yields an action's events, or raises a `Refusal`. It refuses before it rolls, and never for a
    reason that is hidden from the mover. It takes `Pass` from any seat that is awaited, and
    `Resign` from any seat that is in the game.
    """
    time_out: Callable[[StateT, Seat, Dice], Iterable[EventT]] | None = None
    """What happens to a seat whose deadline has passed, if that is not a `Pass`."""
    evolve: Callable[[StateT, EventT], StateT]
    """Applies a fact. It uses no dice and no tables, so a later fix cannot change a replay."""
    status: Callable[[StateT], Status]
    """Who must act now, or how the game ended. It is asked in the lobby too."""
    awaits_referee: Callable[[StateT], bool] = lambda state: False
    """Whether the game is waiting for the referee. A `Pass` from the referee must end that wait."""
    out: Callable[[StateT], tuple[Seat, ...]] = lambda state: ()
    """The seats that have resigned or been eliminated, and so lose their votes. It is public."""
    in_battle: Callable[[StateT], Collection[Seat]] = lambda state: ()
    """Internal: the seats that are awaited for a battle, which can have a clock of its own."""
    is_reversible: Callable[[StateT, Seat, ActionT], bool] = lambda state, seat, action: False
    """Whether an action can be taken back: it is sure to teach its seat nothing, unless it rolls
    dice that the seat sees or opens sealed orders. It asks only what the seat knows, and no later
    version is stricter.
    """
    reopen_orders: Callable[[StateT, Seat], StateT | None] = lambda state, seat: None
    """For a seat that changes hands after sealing orders: the state that awaits it again."""
    stocks: Callable[[StateT], Stocks] = lambda state: {}
    """All that is held, by account and resource. Postings must explain every change in it."""
    admit: Callable[[StateT, Seat, Dice], Iterable[EventT]] | None = None
    """Seats a late joiner, in a game that takes them."""
    battle_source: BattleSource[StateT, EventT] | None = None
    """Internal."""
    battle_resolver: BattleResolver[SettingsT, StateT] | None = None
    """Internal."""
    upcasts: Mapping[int, Upcast] = field(default_factory=dict)
    """For each version whose records had another shape: a function from such a record, as plain
    JSON with its `action` and `events`, to one of the next version.
    """

    def __post_init__(self) -> None:
        for name, kind in (("settings_field", self.state), ("round_limit_setting", self.settings)):
            if (named := getattr(self, name)) and named not in kind.__struct_fields__:
                raise ValueError(f"`{name}` is {named!r}, which is no field of {kind.__name__}")
        if self.amendable is not _none_amendable and not self.settings_field:
            raise ValueError("`amendable` needs `settings_field`")

    def room_in(self, state: StateT) -> int:
        """Internal."""
        return self.room(state) if self.room else self.max_seats

    def settings_in(self, stored: Any) -> SettingsT:
        """Internal: those of an event, which has them as a mapping if it was read from the log."""
        if isinstance(stored, Mapping):
            return convert({**self.earlier_settings, **stored}, self.settings)
        return convert(stored, self.settings)


AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
