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


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[SettingsT, StateT, ActionT, EventT]):
    id: str
    name: str
    version: int
    """Goes up whenever the same action could be decided differently, or a stored shape changes.

    The rules that it replaces then go in the game's `superseded`.
    """
    min_seats: int
    max_seats: int
    endings: tuple[str, ...]
    errors: type[ErrorCode]

    settings: type[SettingsT]
    earlier_settings: Mapping[str, object] = field(default_factory=dict)
    """What a campaign keeps if it was stored before a setting was, and the default differs."""
    state: type[StateT]
    actions: tuple[type[Struct], ...]
    events: tuple[type[Struct], ...]
    side_actions: tuple[type[Struct], ...] = ()
    """Actions that change nothing which others act on, and so make nobody's view stale."""

    check_settings: Callable[[SettingsT, bool], None] | None = None
    """Refuses settings that clash with each other, or with whether there is a referee."""
    amendable: Callable[[StateT], Collection[str]] = lambda state: ()
    """The settings that can change now. A game that has any keeps them all in `state.settings`."""
    check_amendment: Callable[[StateT, SettingsT], None] = lambda state, settings: None
    """Refuses new settings that would take away something that is in play."""
    lobby: Callable[[SettingsT, bool], StateT]
    """The state before anyone sits down, given whether there is a referee."""
    room: Callable[[StateT], int]
    """How many seats the game has room for, in all."""
    start: Callable[[StateT, tuple[Seat, ...], Dice], Iterable[EventT]]
    decide: Callable[[StateT, Mover, ActionT, Dice], Iterable[EventT]]
    """It refuses before it rolls, and never for a reason hidden from the mover."""
    time_out: Callable[[StateT, Seat, Dice], Iterable[EventT]] | None = None
    """What happens to a seat whose deadline has passed, if that is not a `Pass`."""
    evolve: Callable[[StateT, EventT], StateT]
    """Applies a fact. It uses no dice and no tables, so a later fix cannot change a replay."""
    status: Callable[[StateT], Status]
    awaits_referee: Callable[[StateT], bool] = lambda state: False
    """Whether the game is waiting for the referee. A `Pass` from the referee must end that wait."""
    out: Callable[[StateT], tuple[Seat, ...]] = lambda state: ()
    """The seats that have resigned or been eliminated. That is never a secret."""
    in_battle: Callable[[StateT], Collection[Seat]] = lambda state: ()
    """The seats that are awaited for a battle, which can have a clock of its own."""
    is_reversible: Callable[[StateT, Seat, ActionT], bool] = lambda state, seat, action: False
    """Whether an action is sure to teach its seat nothing, unless it rolls dice that the seat sees
    or opens sealed orders. It asks only what the seat knows, and no later version is stricter."""
    reopen_orders: Callable[[StateT, Seat], StateT | None] = lambda state, seat: None
    """The state in which a seat that has sealed its orders is awaited again, if it has."""
    stocks: Callable[[StateT], Stocks]
    """Everything held, for checking against the postings."""
    admit: Callable[[StateT, Seat, Dice], Iterable[EventT]] | None = None
    """Seats a late joiner, in a game that takes them."""
    battle_source: BattleSource[StateT, EventT] | None = None
    battle_resolver: BattleResolver[SettingsT, StateT] | None = None
    upcasts: Mapping[int, Upcast] = field(default_factory=dict)
    """By the rules version that wrote the record."""

    def settings_in(self, stored: Any) -> SettingsT:
        """Of an event, which has them as a mapping if it has been read from the log."""
        if isinstance(stored, Mapping):
            return convert({**self.earlier_settings, **stored}, self.settings)
        return convert(stored, self.settings)


AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
