"""Play any game to its end against a bot: `python play.py URL RULESET [SEED]`."""

import sys
import time
import uuid
from collections.abc import Callable
from typing import Any, TypeVar

import httpx
from starledger_client import AuthenticatedClient, Client, models
from starledger_client.api.campaigns import create_campaign, start_campaign, take_a_seat
from starledger_client.api.play import act, get_hint, get_view

T = TypeVar("T")

NEW_CAMPAIGN: dict[str, Any] = {
    "lightyear": models.NewLightyearCampaign,
    "jump": models.NewJumpCampaign,
    "vector": models.NewVectorCampaign,
    "power": models.NewPowerCampaign,
    "builder": models.NewBuilderCampaign,
}


def ask(operation: Callable[..., T | models.Problem | None], *path: str, **rest: Any) -> T:
    """Retry what may yet succeed. An idempotency key keeps a retry from applying twice."""
    for tries in range(30):
        try:
            answer = operation(*path, **rest)
        except httpx.TransportError as error:
            trouble = f"The server is not answering: {error}"
        else:
            if answer is not None and not isinstance(answer, models.Problem):
                return answer
            trouble = f"{answer.code}: {answer.detail}" if answer else "That is not Starledger."
            if not answer or answer.status not in (429, 503):
                break
        if not tries:
            print(f"{trouble} (trying again for 30 seconds)", file=sys.stderr)
        time.sleep(1)
    sys.exit(trouble)


def key() -> str:
    return str(uuid.uuid4())


def play(url: str, ruleset: str, seed: str | None = None) -> None:
    terms = {"name": "A first client", "ruleset": ruleset}
    dice = {"dice": "seeded", "seed": int(seed)} if seed else {}
    guest = Client(url)
    new = ask(
        create_campaign.sync, client=guest, body=NEW_CAMPAIGN[ruleset].from_dict(terms | dice)
    )
    print(url, new.id, new.spectator_token, flush=True)

    own, _ = (
        ask(take_a_seat.sync, new.id, client=guest, body=request, idempotency_key=key())
        for request in (
            models.SeatRequest(new.invite, "Me", entropy=key()),
            models.SeatRequest(new.invite, "Bot", bot=True),
        )
    )
    organiser = AuthenticatedClient(url, new.organiser_token)
    ask(start_campaign.sync, new.id, client=organiser, idempotency_key=key())

    me = AuthenticatedClient(url, str(own.token))
    while not (view := ask(get_view.sync, new.id, client=me)).outcome:
        if view.status == "closed":
            sys.exit("The campaign was closed before the game ended.")
        battles = [each.id for each in view.battles if each.seat in each.awaiting]
        if battles or own.seat in view.awaiting:
            where = battles[0] if battles else new.id
            # Your own strategy goes here: `get_legal_actions` has the choices.
            move = models.Act(ask(get_hint.sync, where, client=me).action)
            ask(act.sync, where, client=me, body=move, idempotency_key=key())
        else:
            time.sleep(0.02)
    print(f"Ended by {view.outcome.ending} at record {view.seq}. Winners: {view.outcome.winners}")


if __name__ == "__main__":
    if (
        len(sys.argv) not in (3, 4)
        or sys.argv[2] not in NEW_CAMPAIGN
        or not "".join(sys.argv[3:] or "0").isdecimal()
    ):
        sys.exit(f"{__doc__}\nThe rulesets are {', '.join(NEW_CAMPAIGN)}.")
    play(*sys.argv[1:])
