"""Refusals, and the codes of those that every campaign shares."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Final

from domain.campaign.types import Seat

MOST_FAULTS: Final = 20

_PLAYER: Final = re.compile("\x1e([0-9]{1,2})\x1f")


class ErrorCode(Enum):
    """An enum of the rules that can refuse.

    A member's name, in lower case, is the problem's stable `code`. Its value states the rule.
    """

    @property
    def code(self) -> str:
        return self.name.lower()

    @property
    def rule(self) -> str:
        return str(self.value)


def player(seat: Seat) -> str:
    """Stands for a player's name in a refusal, a bot's reason or a picture's text."""
    return f"\x1e{seat}\x1f"


def with_names(sentence: str, name: Callable[[Seat], str]) -> str:
    return _PLAYER.sub(lambda found: name(int(found[1])), sentence)


class Refusal(Exception):
    """Raise it to turn an action down. Nothing is stored."""

    def __init__(
        self,
        reason: ErrorCode,
        detail: str,
        *,
        at: str = "",
        others: Sequence["Refusal"] = (),
        **extra: object,
    ) -> None:
        """`detail` is sentences for the player, with the remedy if there is one.

        `at` is the field at fault, as in `moves/2/to`. `others` are more faults of the request.
        `extra` is for the engine alone.
        """
        self.reason, self.at, self.others, self.extra = reason, at, others, extra
        self._sentence = detail
        super().__init__(self.detail)

    @property
    def detail(self) -> str:
        """Internal: until `naming` has been asked, a player is called by the seat's number."""
        return _PLAYER.sub(lambda m: f"{'seat' if m.start() else 'Seat'} {m[1]}", self._sentence)

    @property
    def faults(self) -> tuple["Refusal", ...]:
        return self, *self.others

    def naming(self, name: Callable[[Seat], str]) -> "Refusal":
        return self._changed(lambda words: with_names(words, name), ())

    def within(self, *path: str | int, order: str = "") -> "Refusal":
        """Internal: the same, as a fault of one part of a larger request, which `order` names."""
        return self._changed(lambda words: f"{order}: {words}" if order else words, path)

    def _changed(self, reword: Callable[[str], str], path: Sequence[str | int]) -> "Refusal":
        return Refusal(
            self.reason,
            reword(self._sentence),
            at="/".join(map(str, (*path, self.at))).removesuffix("/"),
            others=[each._changed(reword, path) for each in self.others],
            **self.extra,
        )


def require(condition: object, reason: ErrorCode, detail: str, *, at: str = "") -> None:
    """Raises a `Refusal` unless the condition holds."""
    if not condition:
        raise Refusal(reason, detail, at=at)


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


@contextmanager
def about(*path: str | int, order: str = "") -> Iterator[None]:
    """Say which field a refusal is about, and with `order`, which of an action's orders."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(*path, order=order) from None


class Faults:
    """Gathers what is wrong with each part of an action, so that a player hears it all at once.

    with Faults() as faults:
        for number, move in enumerate(action.moves):
            with faults.about("moves", number):
                require_route(move)
    """

    def __init__(self) -> None:
        self.found: list[Refusal] = []
        self._enough = Exception("One request can list 100,000 ships, and each fault takes time.")

    @contextmanager
    def about(self, *path: str | int, order: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.found += refusal.within(*path, order=order).faults
            if len(self.found) >= MOST_FAULTS:
                raise self._enough from None

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        """Raises the first, with the rest as its `others`."""
        if isinstance(error, Refusal):
            self.found += error.faults
        elif error and error is not self._enough:
            return
        if self.found:
            first, *rest = (Refusal(each.reason, each._sentence, at=each.at) for each in self.found)
            raise Refusal(first.reason, first._sentence, at=first.at, others=rest) from None


class CampaignError(ErrorCode):
    """The rules that can refuse a request, whatever the game.

    A game raises `NOT_YOUR_TURN`, `OUT_OF_THE_GAME` and `WRONG_ROLE` from `decide`, `BAD_SETTINGS`
    from `check_settings`, and `CANNOT_AMEND` from `check_amendment`.
    """

    NOT_STARTED = "Play begins when the organiser starts the campaign."
    ALREADY_STARTED = "A campaign starts once."
    TOO_FEW_SEATS = "A game needs its minimum number of seats to start."
    TABLE_FULL = "A game has a maximum number of seats."
    NAME_TAKEN = "Each seat has a visible name of its own."
    BAD_NAME = "A name can be seen, stays on its line, and leaves the text around it in order."
    PAUSED = "Nobody acts while the campaign is paused."
    NOT_PAUSED = "Only a paused campaign can be resumed."
    GAME_OVER = "Nobody acts once the game has ended."
    CLOSED = "A closed campaign is read-only."
    WRONG_GAME = "An action must belong to the game that the campaign plays."
    NOT_YOUR_TURN = "A seat acts only when the game awaits it."
    OUT_OF_THE_GAME = "A seat that is out of the game takes no more actions."
    WRONG_ROLE = "Seats, the organiser and the referee each have their own powers."
    STALE_VIEW = "An action with expected_seq is refused if the game has moved since that record."
    NO_SUCH_RECORD = "Records are numbered from 1 to the head of the log."
    BAD_SETTINGS = "A campaign's settings must make sense together."
    FACES_NEEDED = "With declared dice, the actor sends the faces of its open rolls."
    FACES_UNWANTED = "Faces are taken only with declared dice, and only for open rolls."
    BAD_FACE = "A declared face must be on the die."
    DISPUTE_OPEN = "An open dispute holds play, other disputes and closing."
    BAD_TARGET = "A rewind goes to a different position, at or after the start of play."
    DISPUTE_FAILED = "A seat cannot raise a failed dispute again, or keep the table waiting."
    PROPOSAL_OPEN = "One proposal of a kind is open at a time."
    PROPOSAL_NOT_OPEN = "Only an open proposal takes votes and rulings."
    NOT_A_VOTER = (
        "People who are in the game propose and vote, as do any that a rewind brings back."
    )
    ALREADY_VOTED = "Each voter has one vote."
    NOT_THE_PROPOSER = "Only the seat that opened a proposal can withdraw it."
    PROPOSAL_SECONDED = "A proposal can be withdrawn only until another seat votes for it."
    TOO_MANY_PROPOSALS = "After three failed proposals, a seat waits for the next turn."
    DICE_SPENT = "The last of a campaign's dice secrets is opened only by closing."
    DICE_PROVED = "Proved dice are never opened by a vote, since each roll has its own proof."
    NO_DEADLINE = "Time runs out, or is added, only on a deadline that is running."
    NO_SUCH_SEAT = "A message or a replacement is for another seat at the table."
    NOT_A_BOT = "Only a bot has a level."
    VOTE_FIRST = "A bot has no vote, so a seat that owes one cannot go to a bot."
    CANNOT_AMEND = "An amendment changes something, and only what can safely change in play."
    SUSPENDED = "A linked battle is played only while its parent campaign waits for it."
    FROZEN = "A linked battle that has ended takes no more records."
    FOR_THE_PARENT = "In a linked battle, the only proposal is a rewind between two people."
    NO_LINKED_BATTLE = "A linked battle is opened, begun and returned once."
    SEATS_FIXED = "A seat cannot be removed once a private message has been sent."
    BAD_DATE = "A date is in the future, and not too far."
    NO_TAKE_BACK = "An action is taken back only while nothing was rolled, learned or answered."
    SEAT_AWAY = "A player who has said that they are away cannot be replaced by a vote."
    NOT_AWAY = "Only a seat that is away can come back, or have a stand-in."
    NO_SUCH_MESSAGE = "A message is withdrawn once, by its writer or the referee."
    REASON_NEEDED = "A referee who acts without a vote says why."
    TOO_EARLY_TO_CLOSE = "Without a vote, a campaign closes only after its ending's grace period."
