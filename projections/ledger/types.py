"""A posting, as the ledger's entries give it."""

from msgspec import Struct, field

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import Actor, AnyCommand


class Entry(Struct, frozen=True, omit_defaults=True):
    """A posting, with the record that made it and as much of its cause as the viewer knows.

    `text` says it in a sentence, and `from_name` and `to_name` are the accounts in words. `rolls`
    are those that decided its amount. To follow goods back, ask for the entries of `from`.
    """

    seq: int
    source: str = field(name="from")
    target: str = field(name="to")
    resource: str
    amount: int
    reason: str
    rolls: tuple[DiceRolled, ...]
    actor: Actor | None = None
    action: AnyCommand = None
    text: str = ""
    from_name: str = ""
    to_name: str = ""
