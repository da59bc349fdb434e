"""The fog: what each viewer knows of the position, and learns of each event."""

from msgspec import Struct

from contraband import model as m
from contraband.rules import status
from starledger import sdk


class Captain(Struct, frozen=True):
    """A seat, as the viewer knows it."""

    seat: sdk.Seat
    credits: int
    crates: tuple[int, ...] | None
    """Null if the viewer may not look."""


class View(Struct, frozen=True, tag_field="ruleset", tag="contraband"):
    """The port, as the viewer knows it."""

    viewer: sdk.Viewer
    settings: m.Settings
    captains: tuple[Captain, ...]
    gone: tuple[sdk.Seat, ...]
    claim: m.Claimed | None
    inspection: m.Inspected | None
    """The last that there has been."""
    awaiting: tuple[sdk.Seat, ...]
    outcome: sdk.GameEnded | None

    @property
    def crates(self) -> int:
        return len(self.captains) * self.settings.crates


def view(state: m.Port, viewer: sdk.Viewer) -> View:
    known = {s: hold.crates for s, hold in state.holds.items() if viewer in (s, sdk.REFEREE)}
    return View(
        viewer=viewer,
        settings=state.settings,
        captains=tuple(Captain(s, state.credits[m.purse(s)], known.get(s)) for s in state.seats),
        gone=state.gone,
        claim=state.claim,
        inspection=state.inspection,
        awaiting=status(state).awaiting,
        outcome=state.outcome,
    )


def notice(state: m.Port, event: m.Event, viewer: sdk.Viewer) -> list[Struct]:
    is_secret = isinstance(event, m.Loaded) and event.seat != viewer
    return [] if is_secret else [event]


def ledger(seen: View) -> sdk.Ledger:
    rows = (
        sdk.LedgerRow(
            name="Purse", owner=c.seat, account=m.purse(c.seat), stocks={"credits": c.credits}
        )
        for c in seen.captains
    )
    return sdk.Ledger(resources=("credits",), holdings=tuple(rows))
