"""Follow a club's campaigns with one player key, and post whose turn it is, with the map.

python club_bot.py URL follow CAMPAIGN SPECTATOR_TOKEN
python club_bot.py URL follow SPECTATORS_LINK
python club_bot.py URL preview
python club_bot.py URL post WEBHOOK [SECONDS]

It posts as Discord's webhooks expect: once, or every so many seconds until it is stopped.
Its key, and what it has posted, stay in club_bot.json.
"""

import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
from play import ask
from starledger_client import AuthenticatedClient, Client, models
from starledger_client.api.access import attach_key, create_key, get_me
from starledger_client.api.play import get_view
from starledger_client.api.telling import get_map_png
from starledger_client.errors import UnexpectedStatus

MEMORY = Path("club_bot.json")
NO_ETAG = '""'


class NotNow(Exception):
    """It is tried again at the next look."""


TROUBLES = NotNow, httpx.TransportError, UnexpectedStatus


def remembered(url: str) -> dict[str, Any]:
    if not MEMORY.exists():
        remember({"key": ask(create_key.sync, client=Client(url)).key, "posted": {}})
    memory: dict[str, Any] = json.loads(MEMORY.read_text())
    return memory


def remember(memory: dict[str, Any]) -> None:
    draft = MEMORY.with_suffix(".new")
    draft.touch(0o600)
    draft.write_text(json.dumps(memory))
    draft.replace(MEMORY)


def follow(url: str, campaign: str, token: str) -> None:
    """With the spectators' token, the key cannot give away a secret or make a move."""
    asked = models.KeyRequest(remembered(url)["key"])
    holder = AuthenticatedClient(url, token)
    ask(attach_key.sync, campaign, client=holder, body=asked, starledger_role="spectator")
    print(f"Following {campaign}.")


def plain(name: str) -> str:
    """Players choose their names, so none may make markup or a link."""
    return re.sub(r"([^\w ]|_)", r"\\\1", name)


def news(view: models.View) -> str | None:
    def names(seats: list[int]) -> str:
        return ", ".join(plain(view.seats[seat - 1].name) for seat in seats)

    if view.outcome:
        said = f"the game is over. Won by {names(view.outcome.winners) or 'nobody'}"
    elif view.turn and view.awaiting:
        stage = f"round {view.turn.round_}" if view.turn.round_ else "set-up"
        said = f"{stage}, waiting for {names(view.awaiting)}"
    else:
        return None
    return f"**{plain(view.name)}**: {said}."


def club(url: str) -> AuthenticatedClient:
    key, timeout = remembered(url)["key"], httpx.Timeout(30)
    return AuthenticatedClient(url, key, timeout=timeout, raise_on_unexpected_status=True)


def picture(client: AuthenticatedClient, campaign: str, view: models.View) -> bytes:
    answer = get_map_png.sync_detailed(campaign, client=client, at=view.seq, crop=True)
    if isinstance(answer.parsed, models.Problem):
        raise NotNow(answer.parsed.detail)
    return answer.content


def preview(url: str) -> None:
    client = club(url)
    for each in ask(get_me.sync, client=client).campaigns:
        view = ask(get_view.sync, each.id, client=client)
        Path(f"{each.id}.png").write_bytes(picture(client, each.id, view))
        print(news(view) or f"Nothing to say of {plain(view.name)}.", f"The map is {each.id}.png.")


def send(webhook: str, text: str, png: bytes) -> None:
    message = {"payload_json": json.dumps({"content": text, "allowed_mentions": {"parse": []}})}
    files = {"files[0]": ("map.png", png, "image/png")}
    while (answer := httpx.post(webhook, data=message, files=files)).status_code == 429:
        time.sleep(float(answer.headers.get("Retry-After", 5)))
    if not answer.is_success:
        raise NotNow(f"The webhook answered {answer.status_code}.")
    print(text, flush=True)


class Poster:
    def __init__(self, url: str, webhook: str) -> None:
        self.client, self.memory, self.webhook = club(url), remembered(url), webhook
        self.seen: dict[str, int] = {}
        self.etag = NO_ETAG

    def look(self) -> bool:
        """One request for all the campaigns, which is an empty 304 if nothing has happened."""
        answer = get_me.sync_detailed(client=self.client, if_none_match=self.etag)
        if isinstance(answer.parsed, models.Problem):
            raise NotNow(answer.parsed.detail)
        if isinstance(answer.parsed, models.Me):
            for campaign in self.memory["posted"].keys() - {c.id for c in answer.parsed.campaigns}:
                print(f"Lost {campaign}: it was deleted, or has a new link.", file=sys.stderr)
                del self.memory["posted"][campaign]
                remember(self.memory)
            done = [attempt(self.announce, each) for each in answer.parsed.campaigns]
            self.etag = answer.headers["ETag"] if all(done) else NO_ETAG
        return self.etag != NO_ETAG

    def announce(self, campaign: models.MyCampaign) -> bool:
        if self.seen.get(campaign.id) != campaign.seq:
            view = get_view.sync(campaign.id, client=self.client)
            if not isinstance(view, models.View):
                raise NotNow(view and view.detail)
            if (text := news(view)) and text != self.memory["posted"].get(campaign.id):
                send(self.webhook, text, picture(self.client, campaign.id, view))
                self.memory["posted"][campaign.id] = text
                remember(self.memory)
            self.seen[campaign.id] = campaign.seq
        return True


def attempt(work: Callable[..., bool], *arguments: Any) -> bool:
    try:
        return work(*arguments)
    except TROUBLES as trouble:
        print(f"Not now: {trouble}", file=sys.stderr, flush=True)
        return False


if __name__ == "__main__":
    match sys.argv[1:]:
        case [url, "follow", campaign, token]:
            follow(url, campaign, token)
        case [url, "follow", link] if "/#/enter/" in link:
            parts = link.partition("/#/enter/")[2].split("/")
            follow(url, parts[0], parts[-1])
        case [url, "preview"]:
            preview(url)
        case [url, "post", webhook]:
            sys.exit(not attempt(Poster(url, webhook).look))
        case [url, "post", webhook, seconds] if seconds.replace(".", "", 1).isdecimal():
            poster = Poster(url, webhook)
            while True:
                attempt(poster.look)
                time.sleep(float(seconds))
        case _:
            sys.exit(__doc__)
