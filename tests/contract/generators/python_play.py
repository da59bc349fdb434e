"""Runs beside the generated Python client: creates, joins, acts and amends in one game."""

import json
import sys

import starledger_client as sl


def client(token=None):
    return sl.ApiClient(sl.Configuration(host=sys.argv[1], access_token=token))


def play(ruleset, settings):
    game = ruleset.title()
    new = getattr(sl, f"New{game}Campaign")(
        ruleset=ruleset, name="Generated", settings=getattr(sl, f"{game}Settings")(**settings)
    )
    lobby = sl.CampaignsApi(client())
    founded = lobby.create_campaign(sl.CreateCampaignRequest(new))
    seats = {}
    for name in ("Ada", "Ben"):
        seated = lobby.take_a_seat(founded.id, sl.SeatRequest(invite=founded.invite, name=name))
        seats[seated.seat] = client(seated.token)
    sl.CampaignsApi(client(founded.organiser_token)).start_campaign(founded.id)

    for _ in range(4):
        for number, seat in seats.items():
            api = sl.PlayApi(seat)
            if number in (view := api.get_view(founded.id)).awaiting:
                act = sl.Act(action=api.get_hint(founded.id).action, expected_seq=view.seq)
                api.act(founded.id, act, idempotency_key=f"move-{view.seq}")

    limit = sl.PowerAmendmentRoundLimit(50) if ruleset == "power" else 50
    change = sl.Amendment(getattr(sl, f"{game}Amendment")(round_limit=limit))
    motion = sl.OpenProposalRequest(sl.AmendMotion(type="amend", settings=change))
    opened = sl.ProposalsApi(seats[1]).open_proposal(founded.id, motion)
    sl.ProposalsApi(seats[2]).vote(founded.id, opened.id, sl.Ballot(agree=True))
    return founded.id, founded.spectator_token


json.dump({name: play(name, given) for name, given in json.load(sys.stdin).items()}, sys.stdout)
