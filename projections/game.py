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
    """A whole game: its rules, and how it is shown and explained.

    Only `view`, `notice`, `shows_action` and `own_turn` see the state. The other functions get one
    viewer's view, and so cannot give a secret away.
    """

    sdk: int
    """The version of the SDK that it was written for, which is 1."""
    rules: Rules[Any, StateT, ActionT, EventT]
    """Those that decide every new action."""
    superseded: tuple[Rules[Any, StateT, ActionT, EventT], ...] = ()
    """The earlier versions of `rules`, by which the audit judges the records that they made."""
    version: int = 1
    """Goes up when the state's shape or a posting's notice changes, which outdates the caches."""
    emblem: str = "✦"
    """One character, for its card on the home page."""
    blurb: str
    """A sentence or two for that card."""
    view_type: type[ViewT]
    """A frozen `Struct` with `tag_field="ruleset"`, and the id as its tag."""
    forms: tuple[type[Struct], ...] = ()
    """Internal: the types of the forms that `legal_actions` gives."""
    schema_names: Mapping[type, str] | None = None
    """Internal: the contract's names for the types within its actions, events, forms and view.
    Without it, they are named after their classes.
    """
    notices: tuple[type[Struct], ...] = ()
    """Types that `notice` gives and that are not events. They are tagged as events are."""

    view: Callable[[StateT, Viewer], ViewT]
    """Copies out what a viewer knows. It is asked in the lobby too."""
    notice: Callable[[StateT, EventT, Viewer], Sequence[Struct]]
    """What a viewer learns of an event, given the state before it: the event, a part of it, or
    nothing. It is not asked for the referee, or about rolls.
    """
    shows_action: Callable[[StateT, Mover, ActionT, Viewer], bool]
    """Whether someone other than the mover and the referee may know what was asked for."""
    own_turn: Callable[[StateT, Seat], StateT] = lambda state, seat: state
    """The state as if a waiting seat's turn had come, for telling it what would then be refused."""

    awaiting: Callable[[ViewT], tuple[Seat, ...]]
    """The seats that must act now, as far as the viewer knows. A seat always knows of itself."""
    legal_actions: Callable[[ViewT], LegalActions] | None = None
    """Internal: without it, the legal actions are the options that are available."""
    ledger: Callable[[ViewT], Ledger] = lambda seen: Ledger()
    """Each stock in it must equal the sum of the postings that the viewer saw."""
    picture: Callable[[ViewT], Picture]
    """The map, for the page and for `map.svg`. It is asked only once play has started."""
    symbols: Callable[[ViewT], Mapping[Seat, str]] = lambda seen: {}
    """Internal: those that the picture gives to seats in place of their usual ones."""
    strengths: Callable[[ViewT], Iterable[tuple[Seat, str, int]]] = lambda seen: ()
    """Amounts to chart beside the ledger's stocks. Those of one seat and name are added up."""
    bot: Callable[[ViewT, BotLevel, Random], Advice[ActionT]]
    """Chooses for a seat that is awaited. Hints and stand-ins are `normal`."""
    balance: Balance[ViewT, ActionT] = field(default_factory=Balance)
    """Internal."""
    standing: StandingOrders | None = None
    """Internal."""
    watch: Callable[[ViewT, Names], Watch] = lambda seen, who: Watch()
    """Internal: what a seat has and sees. A plan stops when it loses the one, or sees more."""
    awaits_referee: Callable[[ViewT], bool] = lambda seen: False
    """Whether the viewer knows that the game is waiting for the referee."""
    battle_place: Callable[[ViewT, str], str | None] = lambda seen, battle: None
    """Internal: where a linked battle is, in words, if the viewer may know."""
    discoveries: tuple[type[Struct], ...] = ()
    """Notices that a rewind cannot make a player forget. Its preview warns the voters of them."""

    rulebook: RulebookSource[Any]
    """The rules as players read them."""
    offers: Callable[[ViewT, Names], Iterable[Offer]]
    """All that the viewer might want to do, even out of turn, but for passing and resigning. It is
    asked for the referee too.
    """
    describe: Callable[[ViewT, ActionT, Names], Description]
    """It takes any action of the game, however wrong, and never fails."""
    standings: Callable[[ViewT], Iterable[Standing]]
    """One for each seat. A seat that is in the game has at least one measure of its own."""
    round_name: str = "Round"
    """What its players call a round."""
    last_round: Callable[[ViewT], int | None] = lambda seen: None
    """The round after which the game ends at the latest, so that players can be warned."""
    ending: Callable[[ViewT, Names], str]
    """Sentences that name every winner, and say why they won."""

    tell: Callable[[Struct, Scene[ViewT]], Told]
    """A notice or a roll in words, unless it is not worth any. Some sentence must `use` each roll.
    The engine itself tells `TurnStarted`, `Committed` and `GameEnded`.
    """
    chapters: Mapping[type, str]
    """The id of the rulebook's chapter for `GameEnded`, and for each type that `tell` tells."""
    outcomes: tuple[type, ...] = ()
    """The notices that say how a fight or a claim came out, for a reader who wants only that."""
    resource_names: Mapping[str, str] = field(default_factory=dict)
    """What players call each resource, if that is not its id."""
    account_name: Callable[[str, ViewT, Names], str] | None = None
    """For any account that there has been. Without it, an account is named after its row in the
    ledger, `seat:2` after its player, and any other after its id.
    """
    tell_entry: Callable[[Entry, ViewT, Names], str] | None = None
    """A ledger entry as a sentence, in place of the usual. The view may be from long after it."""
    deciding_rolls: Callable[[Sequence[Struct], int], Iterable[DiceRolled]] = lambda events, at: ()
    """Of a record's notices, the rolls that decided the amount of the posting at that place."""
    script: str = ""
    """The text of a JavaScript module that adds to its screen in the page."""

    def rules_at(self, version: int) -> Rules[Any, StateT, ActionT, EventT] | None:
        """Internal."""
        if version == self.rules.version:
            return self.rules
        return next((each for each in self.superseded if each.version == version), None)

    @cached_property
    def codec(self) -> Codec:
        """Internal."""
        return Codec(self.rules)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
