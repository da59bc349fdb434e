"""The planetary ledger, and the postings behind it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode

from api import limits
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING
from api.http.routes.queries import After, At, Limit, read_at
from domain.campaign.log.timeline import within
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.history.ledger_pages import entry_batches
from infra.history.log_view import LogView, require_record
from projections import views
from projections.game import AnyGame
from projections.ledger.balances import Ledger, as_csv
from projections.ledger.entries import ALL_ACCOUNTS, in_account
from projections.ledger.types import Entry
from projections.narrative.phrases import Names


class CsvQuery(At, frozen=True):
    bom: Annotated[
        bool, Meta(description="Begin with a byte order mark, which Excel needs to read accents.")
    ] = False


class EntriesPage(Struct, frozen=True):
    """A page of the ledger's postings."""

    entries: list[Entry]
    """Oldest first. One record's are never split between pages."""
    next: int | None
    """If it is not null, pass it as `after` for more."""


class EntriesQuery(At, frozen=True):
    account: Annotated[
        str,
        Meta(max_length=80, pattern="^[!-~]*$", description="Only this account's: `planet:1`."),
    ] = ALL_ACCOUNTS
    after: After = 0
    limit: Limit = 1000


@operation("GET", f"{CAMPAIGN}/ledger", roles=ANY_TOKEN, query=At, answer=Ledger, refusals=READING)
async def get_ledger(call: Call[At, Nothing]) -> bytes:
    """Read the planetary ledger, as you know it."""
    return await read_at(call, views.ledger)


@operation(
    "GET",
    f"{CAMPAIGN}/ledger.csv",
    roles=ANY_TOKEN,
    query=CsvQuery,
    answer=str,
    media_type="text/csv",
    refusals=READING,
)
async def get_ledger_csv(call: Call[CsvQuery, Nothing]) -> bytes:
    """Download the planetary ledger for a spreadsheet.

    A name that a spreadsheet would run as a formula has an apostrophe put before it.
    """

    def write(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> bytes:
        text = as_csv(views.ledger(game, campaign, viewer), campaign.names)
        return text.encode("utf-8-sig" if call.query.bom else "utf-8")

    name = f"ledger-{call.caller.session.id}.csv"
    call.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return await read_at(call, write)


@operation(
    "GET",
    f"{CAMPAIGN}/ledger/entries",
    roles=ANY_TOKEN,
    query=EntriesQuery,
    answer=EntriesPage,
    refusals=READING,
)
async def get_ledger_entries(call: Call[EntriesQuery, Nothing]) -> bytes:
    """Trace balances to their postings, each with a sentence, its action and its rolls.

    Postings that a rewind has undone are left out.
    """
    query, viewer = call.query, call.query.viewer(call.caller)

    def read(log: LogView) -> Iterator[bytes]:
        require_record(query.after, log.campaign.seq)
        campaign = log.at(query.at)
        spans = within(campaign.spans, query.after + 1, campaign.seq)
        entries, size, last = list[Entry](), 0, None
        seen, who = views.game_view(log.game, campaign, viewer), Names.at(campaign)
        # `limit` counts records, so that one record's entries are never split between pages.
        for count, (seq, batch) in enumerate(entry_batches(log, viewer, spans, query.account)):
            if count == query.limit or size >= limits.PAGE_BYTES:
                break
            entries += (more := in_account(log.game, batch, query.account, seen, who))
            size, last = size + max(len(batch), len(encode(more))), seq
            yield b""
        else:
            last = None
        yield encode(EntriesPage(entries, next=last))

    return await call.read(read)
