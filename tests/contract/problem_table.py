"""Writes docs/problems.md, for `make openapi`."""

from api.problems import RequestError, status_of
from domain.campaign.errors import CampaignError
from infra.errors import HostError
from projections.registry import GAMES

INTRODUCTION = """\
# Problem codes

Every [error](api.md#errors) has one of these as its `code`. Codes are never renamed or removed, but
more may be added, so fall back on the status. The contract lists each route's codes in `x-codes`.
`make openapi` writes this page.
"""


def page():
    sections = {"Requests": [*RequestError, *HostError], "The table": CampaignError}
    sections |= {game.rules.name: game.rules.errors for game in GAMES.values()}
    text = INTRODUCTION
    for title, reasons in sections.items():
        text += f"\n## {title}\n\n| Code | Status | Rule |\n|---|---|---|\n"
        for reason in sorted(reasons, key=lambda each: (status_of(each), each.code)):
            text += f"| `{reason.code}` | {status_of(reason)} | {reason.rule} |\n"
    return text


if __name__ == "__main__":
    print(page(), end="")
