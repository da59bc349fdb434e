"""A posting, as the ledger's entries give it."""

from msgspec import Struct, field

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import Actor, AnyCommand


class Entry(Struct, frozen=True, omit_defaults=True):
    """A posting, with the record that made it and as much of its cause as the viewer knows."""

    seq: int
    """The record that made it. One record can make several."""
    source: str = field(name="from")
    """The account that gave. To follow goods back, ask for its entries, until one begins `source:`,
    which makes goods, or is `hidden` from the viewer.
    """
    target: str = field(name="to")
    """The account that received. One that begins `sink:` uses goods up, and `hidden` is one that
    the viewer may not know.
    """
    resource: str
    """One of the ledger's `resources`."""
    amount: int
    """In whole units, and always positive."""
    reason: str
    """The game's word for the cause, such as `mining` or `upkeep`."""
    rolls: tuple[DiceRolled, ...]
    """Those that decided the amount. Empty if none did, or if the viewer saw none of them."""
    actor: Actor | None = None
    """Who caused the record, which need not be an account's owner. Absent if fog hides it."""
    action: AnyCommand = None
    """What the record was made for. Absent if fog hides it."""
    text: str = ""
    """The posting in plain sentences. The wording may change between releases."""
    from_name: str = ""
    """The `from` account in words, to show to a player."""
    to_name: str = ""
    """The `to` account in words, to show to a player."""
