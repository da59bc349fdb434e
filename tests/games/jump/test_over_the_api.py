import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.audit import cli, rewind
from tests.support.party import Party, events, ok, problem
from tests.support.servers import eventually

# All that may differ between two campaigns.
INCIDENTAL = {"at", "digest", "hash", "salt", "signature", "sum", "campaign", "lapses_at"}


def scrubbed(value, party):
    if isinstance(value, list):
        return [scrubbed(each, party) for each in value]
    if isinstance(value, dict):
        return {
            name: scrubbed(json.loads(each) if name == "stored" else each, party)
            for name, each in value.items()
            if name not in INCIDENTAL
        }
    return value.replace(party.id, "ID") if isinstance(value, str) else value


def answer(response, party):
    if "json" not in response.headers["content-type"]:
        return response.status_code, scrubbed(response.text, party)
    lines = [json.loads(line) for line in response.content.splitlines()]
    return response.status_code, scrubbed(lines, party)


def campaign_with_secrets(server, bold, terms):
    """Seat 1 buys, explores, names, settles and builds differently. Seat 2 plays the same."""
    party = Party(server, "jump", start=False, seats=1, **terms)
    party.join("Player 2", entropy="e")
    ok(party.post("organiser", "start"))
    ships = [{"kind": "dreadnought"}, {"kind": "escort"}] if bold else [{"kind": "base"}]
    ok(party.act(1, {"type": "jump.found", "race": "Swarm", "ships": ships}))
    ok(party.act(2, {"type": "jump.found", "race": "Nomad", "ships": [{"kind": "dreadnought"}]}))
    home = party.view(1)["game"]["books"][0]["homeworld"]
    ok(party.act(1, {"type": "jump.name_system", "system": home, "name": f"Bold: {bold}"}))
    for turn in range(1, 6):
        ok(party.act(1, party.read(1, "hint")["action"] if bold else "pass"))
        if turn < 5:
            ok(party.act(2, party.read(2, "hint")["action"]))
    return party


# What each writing route is sent, on top of an empty body. None of them changes the campaign.
PROBES = {
    "actions": [
        {"action": {"type": "jump.orders", "fleets": [{"ships": [2]}]}},
        {"action": {"type": "jump.report_battle", "battle": "system-1", "results": []}},
        {"action": {"type": "pass"}, "expected_seq": 5},
        *({"action": {"type": "jump.disclose", "system": n, "to": 2}} for n in range(1, 101)),
    ],
    "proposals": [{"type": "rewind", "to": 1, "reason": "Probing."}],
}
QUERIES = {
    "at": [None, 1, 4, 9],
    "to": [4, 9],
    "after": [None, 6],
    "limit": [None],
    "account": [None, "treasury:1", "sink:upkeep"],
    "format": [None, "bbcode"],
    "unsealed": [None, "true"],
    "whole": [None, "true"],
    "bom": [None],
    "coordinates": [None],
    "crop": [None, "true"],
    "width": [200],
    "as": [None, "spectator"],
}


def everything(party, who):
    """Walks the contract: a new route is covered, and a new parameter fails until listed."""
    got = {}
    for path, methods in party.server.http.get("/openapi.json").json()["paths"].items():
        route = path.partition("{id}/")[2].replace("{proposal}", "9")
        route = re.sub("{(seat|grant|webhook|message)}", "1", route)
        assert "{" not in route
        for method, operation in methods.items() if route else ():
            if method == "get":
                names = [each["name"] for each in operation["parameters"] if each["in"] == "query"]
                base = {name: QUERIES[name][0] for name in names}
                for query in [base, *(base | {n: value} for n in names for value in QUERIES[n])]:
                    got[route, str(query)] = answer(party.get(who, route, **query), party)
                continue
            if route == "token":
                continue  # It would end the token, and its answer is only another.
            for body in [{}, *PROBES.get(route, ())]:
                got[route, str(body)] = answer(party.send(method, who, route, body), party)
    with party.socket(who, after=0, views=True) as socket:
        frames = [socket.receive() for _ in range(party.head + 2)]
    return got | {"stream": scrubbed(frames, party)}


@pytest.mark.usefixtures("fixed_dice_secret")
@pytest.mark.parametrize("terms", [{"seed": 15}, {"dice": "proved"}], ids=["seeded", "proved"])
def test_two_campaigns_that_differ_in_one_seats_secrets_look_the_same_to_the_rest(server, terms):
    bold, timid = (campaign_with_secrets(server, bold, terms) for bold in (True, False))
    assert bold.head == timid.head == 16
    first, second = (
        {planet["id"] for planet in bold.read(seat, "ledger")["planets"]} for seat in (1, 2)
    )
    assert min(len(first), len(second)) > 2
    assert not first & second, "their paths crossed, so a rule has revealed something"
    for route in ("view", "ledger", "ledger/entries", "dice"):
        assert answer(bold.get(1, route), bold) != answer(timid.get(1, route), timid)
    for who in (2, "spectator"):
        ours, theirs = everything(bold, who), everything(timid, who)
        assert ours == theirs
        served = {key[0] for key, (status, _) in list(ours.items())[:-1] if status == 200}
        assert {"view", "log", "ledger.csv", "dice", "rewind-preview", "export"} <= served
        assert ("dice/proofs" in served) == ("dice" in terms)
    assert bold.head == 16


def test_seats_that_commit_at_the_same_instant_are_all_accepted(server):
    party = Party(server, "jump", seats=12)
    for turn in range(3):
        seen = party.head
        with ThreadPoolExecutor(12) as pool:
            replies = pool.map(
                lambda seat, seen=seen: party.act(seat, "pass", expected_seq=seen), range(1, 13)
            )
            assert sorted(ok(reply)["seq"] for reply in replies) == list(range(seen + 1, seen + 13))
        assert party.view()["game"]["turn"] == turn + 1


def test_only_a_seats_own_orders_and_the_turns_end_make_its_view_stale(server):
    party = Party(server, "jump").play(2)
    seen, home = party.head, party.view(1)["game"]["books"][0]["homeworld"]
    ok(party.act(1, {"type": "jump.name_system", "system": home, "name": "=Home"}))
    ok(party.act(1, "pass", expected_seq=seen))
    problem(party.act(1, "pass", expected_seq=seen), 409, "stale_view")
    ok(party.act(2, "pass", expected_seq=seen))
    problem(party.act(2, "pass", expected_seq=party.head - 1), 409, "stale_view")
    assert f"{home},'=Home,1,Player 1,,12,," in party.get(1, "ledger.csv").text


def test_an_action_of_another_game_is_refused_by_name(server):
    party = Party(server, "jump")
    problem(
        party.act(1, {"type": "lightyear.mine", "ship": "S1"}), 409, "wrong_game", "lightyear.mine"
    )


def test_a_late_joiner_needs_an_invite_of_its_own_and_saw_the_past_as_a_spectator(server):
    party = Party(server, "jump").play(8)

    def join(invite, name, key=None):
        return party.post(None, "seats", {"invite": invite, "name": name}, key)

    problem(join(party.invite, "Cy"), 409, "already_started", "needs a new one")
    problem(party.post(1, "invites"), 403, "wrong_role")
    invite = ok(party.post("organiser", "invites", key="i"))["invite"]
    assert ok(party.post("organiser", "invites", key="i"))["invite"] == invite
    assert events(party.log(1)[-1], "invited")
    before = party.head
    seated = ok(join(invite, "Cy", key="j"))
    assert ok(join(invite, "Cy", key="j")) == seated
    problem(join(invite, "Di"), 403, "bad_invite", "used")

    party.tokens[3] = seated["token"]
    assert party.log(3)[:before] == party.log("spectator")[:before]
    assert party.view(3, at=before)["game"] == party.view("spectator", at=before)["game"]
    assert [entry["amount"] for entry in party.read(3, "ledger/entries")["entries"]] == [600]
    assert party.view()["awaiting"] == [1, 2, 3]


def test_lightyear_takes_no_late_joiners(party):
    problem(party.post("organiser", "invites"), 409, "already_started", "takes no new seats")


def test_a_late_joiner_has_no_vote_on_an_earlier_proposal_and_enters_again_after_a_rewind(
    server, tmp_path
):
    party = Party(server, "jump").play(8)
    proposal = ok(party.post(1, "proposals", {"type": "open_dice"}))
    party.join("Cy", invite=ok(party.post("organiser", "invites"))["invite"])
    problem(party.post(3, f"proposals/{proposal['id']}/votes", {"agree": True}), 409, "not_a_voter")
    rewind(party.play(6), 8)
    eventually(lambda: 3 in party.view()["awaiting"])
    assert events(party.log(3)[-1], "seat_admitted")
    assert party.view(3)["game"]["books"][0]["ships"] == []
    party.play(6)
    (tmp_path / "export").write_bytes(
        cli("export", party.id, "--database", server.path).stdout_bytes
    )
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize("refereed", [True, False])
def test_only_a_referee_sees_the_index_box_and_corrects(server, refereed):
    party = Party(server, "jump", refereed=refereed).play(2)
    gift = {"type": "treasury", "seat": 2, "points": 50}
    response = party.act(
        "organiser", {"type": "jump.correct", "correction": gift, "reason": "Owed."}
    )
    if not refereed:
        problem(response, 403, "wrong_role")
        assert party.view("organiser")["game"]["index_box"] is None
        return
    assert ok(response)["seq"] == party.head
    assert len(party.view("organiser")["game"]["index_box"]) == 2
    assert party.read(2, "ledger/entries")["entries"][-1]["reason"] == "correction"
    assert party.log(1)[-1]["events"] == [{"type": "jump.corrected", "reason": None, "seats": []}]
