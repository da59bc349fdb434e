"""What a game supplies to be shown and played, beside its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.log.codec import Codec
from domain.campaign.ruleset.rules import ActionT, EventT, Rules, StateT
from domain.campaign.types import AnyAction, AnyForm, BotLevel, Mover, Seat, Viewer
from projections.bots.advice import Advice
from projections.explanations.rulebook import RulebookSource
from projections.explanations.types import Description, Offer, Standing
from projections.ledger.balances import Ledger
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.scene import Scene, Told
from projections.plans.types import StandingOrders, Watch
from projections.simulation.balance import Balance
from projections.svg.drawing import Picture

ViewT = TypeVar("ViewT", bound=Struct)


class Bounds(Struct, frozen=True):
    """A range of whole numbers."""

    min: int
    """The least that is allowed, included."""
    max: int
    """The most that is allowed, included."""


class LegalActions(Struct, frozen=True):
    """What the viewer can do now. Both lists are empty unless the campaign is `playing`."""

    actions: Sequence[AnyAction] = ()
    """Each can be sent as it is. Where there is a form too, it may allow more than these."""
    forms: Sequence[AnyForm] = ()
    """Each gives the bounds for actions of its own `type`, and cannot itself be sent."""

    @classmethod
    def of(cls, options: Iterable[Struct], forms: tuple[type[Struct], ...]) -> "LegalActions":
        options = list(options)
        return cls(
            actions=[each for each in options if not isinstance(each, forms)],
            forms=[each for each in options if isinstance(each, forms)],
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[StateT, ActionT, EventT, ViewT]):
    """Only the first four functions see the state. The rest get a view, and no secrets."""

    rules: Rules[Any, StateT, ActionT, EventT]
    superseded: tuple[Rules[Any, StateT, ActionT, EventT], ...] = ()
    """The earlier versions of `rules`, by which the audit judges the records that they made."""
    version: int
    """Goes up when the state's shape or a posting's notice changes, which outdates the caches."""
    view_type: type[ViewT]
    forms: tuple[type[Struct], ...]
    schema_names: Mapping[type, str]
    """The contract's names for its forms, and for the types within its actions, events and view."""
    notices: tuple[type[Struct], ...] = ()
    """Types that `notice` gives and that are not events."""

    view: Callable[[StateT, Viewer], ViewT]
    notice: Callable[[StateT, EventT, Viewer], Sequence[Struct]]
    """What a viewer learns of an event, given the state before it. Not asked for the referee."""
    shows_action: Callable[[StateT, Mover, ActionT, Viewer], bool]
    """Whether someone other than the mover and the referee may know what was asked for."""
    own_turn: Callable[[StateT, Seat], StateT] = lambda state, seat: state
    """The state as if a waiting seat's turn had come, for telling it what would then be refused."""

    awaiting: Callable[[ViewT], tuple[Seat, ...]]
    legal_actions: Callable[[ViewT], LegalActions]
    ledger: Callable[[ViewT], Ledger]
    picture: Callable[[ViewT], Picture]
    symbols: Callable[[ViewT], Mapping[Seat, str]] = lambda seen: {}
    """Those that the picture gives to seats in place of their usual ones."""
    strengths: Callable[[ViewT], Iterable[tuple[Seat, str, int]]] = lambda seen: ()
    """Amounts to chart beside the ledger's stocks. Those of one seat and name are added up."""
    bot: Callable[[ViewT, BotLevel, Random], Advice[ActionT]]
    """It is asked only for a seat that is awaited. Hints and stand-ins are `normal`."""
    balance: Balance[ViewT, ActionT] = field(default_factory=Balance)
    standing: StandingOrders | None = None
    watch: Callable[[ViewT, Names], Watch] = lambda seen, who: Watch()
    """What a seat has and can see. A plan stops when it loses any of the one, or sees more."""
    awaits_referee: Callable[[ViewT], bool] = lambda seen: False
    battle_place: Callable[[ViewT, str], str | None] = lambda seen, battle: None
    """For a game with linked battles: where one is, in words, if the viewer may know."""
    discoveries: tuple[type[Struct], ...] = ()
    """Notices that a rewind cannot make a player forget."""

    rulebook: RulebookSource[Any]
    offers: Callable[[ViewT, Names], Iterable[Offer]]
    """All that the viewer might want to do, even out of turn, but for passing and resigning."""
    describe: Callable[[ViewT, ActionT, Names], Description]
    """It takes any action of the game, however wrong, and never fails."""
    standings: Callable[[ViewT], Iterable[Standing]]
    round_name: str = "Round"
    """What its players call a round."""
    last_round: Callable[[ViewT], int | None]
    ending: Callable[[ViewT, Names], str]
    """Who won, by what, and with what figures."""

    tell: Callable[[Struct, Scene[ViewT]], Told]
    """A notice or a roll in words, unless it is not worth any."""
    chapters: Mapping[type, str]
    """The chapter of the rules for each kind of notice, `GameEnded` among them."""
    outcomes: tuple[type, ...] = ()
    """The notices that say how a fight or a claim came out, for a reader who wants only that."""
    resource_names: Mapping[str, str] = field(default_factory=dict)
    account_name: Callable[[str, ViewT, Names], str]
    """For any account that there has been, sources, sinks and `hidden` too."""
    tell_entry: Callable[[Entry, ViewT, Names], str]
    """The view may be from long after the entry."""
    deciding_rolls: Callable[[Sequence[Struct], int], Iterable[DiceRolled]] = lambda events, at: ()
    """Of a record's notices, the rolls that decided the amount of the posting at that place."""

    def rules_at(self, version: int) -> Rules[Any, StateT, ActionT, EventT] | None:
        return next((r for r in (self.rules, *self.superseded) if r.version == version), None)

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.rules)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
