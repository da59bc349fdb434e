"""The planetary ledger, and the postings behind it."""

from typing import Annotated

from msgspec import Meta

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING
from api.http.routes.queries import After, At, Limit
from infra.history.ledger_pages import EntriesPage, entries_page
from projections import views
from projections.ledger.balances import Ledger, as_csv
from projections.ledger.entries import ALL_ACCOUNTS


class EntriesQuery(At, frozen=True):
    account: Annotated[
        str,
        Meta(max_length=80, pattern="^[!-~]*$", description="Only this account's: `planet:1`."),
    ] = ALL_ACCOUNTS
    after: After = 0
    limit: Limit = 1000


@operation("GET", f"{CAMPAIGN}/ledger", roles=ANY_TOKEN, query=At, answer=Ledger, refusals=READING)
async def get_ledger(call: Call[At, Nothing]) -> Ledger:
    """Read the planetary ledger, as you know it."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    return views.ledger(session.game, await session.at(call.query.at), viewer)


@operation(
    "GET",
    f"{CAMPAIGN}/ledger.csv",
    roles=ANY_TOKEN,
    query=At,
    answer=str,
    media_type="text/csv",
    refusals=READING,
)
async def get_ledger_csv(call: Call[At, Nothing]) -> bytes:
    """Download the planetary ledger for a spreadsheet.

    A name that a spreadsheet would run as a formula has an apostrophe put before it.
    """
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    campaign = await session.at(call.query.at)
    names = {player.seat: player.name for player in campaign.players}
    call.headers["Content-Disposition"] = f'attachment; filename="ledger-{session.id}.csv"'
    return as_csv(views.ledger(session.game, campaign, viewer), names).encode()


@operation(
    "GET",
    f"{CAMPAIGN}/ledger/entries",
    roles=ANY_TOKEN,
    query=EntriesQuery,
    answer=EntriesPage,
    refusals=READING,
)
async def get_ledger_entries(call: Call[EntriesQuery, Nothing]) -> EntriesPage:
    """Trace balances to their postings, each with its action and rolls.

    Postings that a rewind has undone are left out.
    """
    query = call.query
    return await entries_page(
        call.caller.session,
        query.viewer(call.caller),
        at=query.at,
        account=query.account,
        after=query.after,
        limit=query.limit,
    )
