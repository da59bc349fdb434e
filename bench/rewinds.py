"""A campaign after 1,000 rewinds, against one after 100."""

from collections import defaultdict
from statistics import median

from bench.long_campaigns import ENDLESS
from bench.measure import serve, timed
from tests.support.audit import rewind
from tests.support.party import Party, ok

COUNTS, REPEATS = (100, 1000), 25


def _three_on_and_one_back(campaign):
    """Each rewind keeps some play, and so adds a span to the line."""
    seat = campaign.to_move
    # A table that only passed would end in a draw.
    offered = campaign.read(seat, "legal-actions")["actions"]
    ok(campaign.act(seat, next((a for a in offered if a["type"] == "lightyear.move"), "pass")))
    for _ in range(2):
        head = ok(campaign.act(campaign.to_move, "pass"))["seq"]
    return head - 1


def _times(campaign):
    seat = campaign.to_move
    found = {"act": timed(lambda: ok(campaign.act(seat, "pass")))}
    target = _three_on_and_one_back(campaign)
    return found | {
        "view": timed(campaign.view, 1),
        "report": timed(lambda: campaign.get(1, "report").raise_for_status()),
        "preview": timed(campaign.read, 1, "rewind-preview", to=target),
        "rewind": timed(rewind, campaign, target),
    }


def rewinds(folder):
    found = defaultdict(lambda: defaultdict(list))
    with serve(folder / "rewinds.db") as server:
        campaigns = {count: Party(server, settings=ENDLESS).play(60) for count in COUNTS}
        for count, campaign in campaigns.items():
            for _ in range(count):
                rewind(campaign, _three_on_and_one_back(campaign))
            assert len(campaign.view()["line"]) == count + 1
        for _ in range(REPEATS):
            for count, campaign in campaigns.items():
                for what, ms in _times(campaign).items():
                    found[what][count].append(ms)
    times = {what: {n: median(ms) for n, ms in both.items()} for what, both in found.items()}
    return {
        "rewinds": max(each[COUNTS[1]] / each[COUNTS[0]] for each in times.values()),
        "rewinds_ms": times,
    }
