from datetime import datetime, timedelta

import jsonschema
import pytest

from tests.support.party import Party, events, ok, problem
from tests.support.servers import eventually


def test_the_rulesets_come_with_a_schema_for_their_settings(server):
    listed = {each["id"]: each for each in ok(server.http.get("/v1/rulesets"))["rulesets"]}
    lightyear = listed["lightyear"]
    assert (lightyear["min_seats"], lightyear["max_seats"]) == (2, 6)
    for ruleset in listed.values():
        jsonschema.validate({}, ruleset["settings_schema"])
    jsonschema.validate({"fog": "sensors", "rows": 41}, lightyear["settings_schema"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rows": 42}, lightyear["settings_schema"])


def test_a_campaign_goes_from_lobby_to_play(server):
    party = Party(server, seats=1, start=False, settings={"fog": "sensors"})
    lobby = party.view(1)
    assert (lobby["status"], lobby["awaiting"], lobby["seq"]) == ("lobby", [], 2)
    assert lobby["game"]["settings"]["fog"] == "sensors"
    assert party.read(1, "legal-actions") == {"actions": [], "forms": []}
    problem(party.act(1, "pass"), 409, "not_started")
    problem(party.post("organiser", "start"), 409, "too_few_seats", "needs 2 seats")

    assert party.join("Второй игрок 🚀") == 2
    record = ok(party.post("organiser", "start"))
    assert events(record, "campaign_started")
    assert party.view()["awaiting"] == [1, 2]
    assert party.view()["seats"][1].items() >= {"name": "Второй игрок 🚀", "bot": False}.items()
    problem(party.post("organiser", "start"), 409, "already_started")
    late = party.post(None, "seats", {"invite": party.invite, "name": "Late"})
    problem(late, 409, "already_started", "invite ended")


@pytest.mark.parametrize(
    "retype",
    [str.lower, lambda s: f"  {s}\n", lambda s: s.replace("-", " "), lambda s: s.replace("0", "o")],
)
def test_an_invite_works_however_it_is_typed(server, retype):
    party = Party(server, seats=0, start=False)
    assert party.join("Ada", invite=retype(party.invite)) == 1


def test_an_invite_shows_what_it_is_for_while_it_works(server):
    party = Party(server, "builder", bots=1, start=False, settings={"starting_bp": 33})

    def ask(invite):
        return party.post(None, "invitation", {"invite": invite})

    head, offer = party.head, ok(ask(party.invite.lower()))
    assert (offer["name"], offer["game"]) == ("The Long War", "Space Fleet Builder")
    assert (offer["seats"], offer["rules"]) == (party.view()["seats"], party.read(1, "rules"))
    assert (offer["room"], party.view()["seats_left"], party.head) == (9, 9, head)
    problem(ask(party.tokens[1]), 403, "bad_invite")
    ok(party.post("organiser", "start"))
    problem(ask(party.invite), 409, "already_started")
    late = ok(party.post("organiser", "invites"))["invite"]
    assert ok(ask(late))["room"] == 9
    party.join("Late", late)
    problem(ask(late), 403, "bad_invite", "has used")


def test_the_view_says_what_the_organiser_and_the_seats_can_still_do(server):
    party = Party(server, grace_seconds=60)
    assert [party.view()[name] for name in ("paused", "seats_left", "closable_at")] == [
        False,
        0,
        None,
    ]
    ok(party.post("organiser", "pause"))
    assert party.view()["paused"]
    ok(party.post("organiser", "resume"))
    ended = datetime.fromisoformat(ok(party.act(1, "resign"))["at"])
    assert datetime.fromisoformat(party.view()["closable_at"]) == ended + timedelta(seconds=60)


def test_a_seat_needs_the_invite_room_and_a_name_of_its_own(server):
    party = Party(server, seats=5, start=False)

    def join(invite, name):
        return party.post(None, "seats", {"invite": invite, "name": name})

    problem(join("ABCD-EFGH-JKMN-PQRS", "Ada"), 403, "bad_invite")
    problem(join(party.tokens[1], "Ada"), 403, "bad_invite")
    problem(join(party.invite, " player  1"), 409, "name_taken")
    problem(join(party.invite, "Player\u200b 1"), 409, "name_taken")
    problem(join(party.invite, "\u00a0"), 409, "name_taken", "can be seen")
    ok(join(party.invite, "Ada"))
    problem(join(party.invite, "Bea"), 409, "table_full", "All 6 seats")


@pytest.mark.parametrize(
    ("terms", "saying"),
    [
        ({"dice": "seeded"}, "give an integer `seed`"),
        ({"seed": 4}, 'needs `dice: "seeded"`'),
        ({"vote_policy": "referee"}, "must be `refereed`"),
    ],
)
def test_terms_that_cannot_be_honoured_are_refused(server, terms, saying):
    body = {"name": "N", "ruleset": "lightyear", **terms}
    problem(server.http.post("/v1/campaigns", json=body), 409, "bad_settings", saying)


def test_each_role_has_its_own_powers(party):
    for who, route in [(1, "start"), (1, "pause"), ("spectator", "resume")]:
        problem(party.post(who, route), 403, "wrong_role", "organiser's token")
    for who in ("organiser", "spectator"):
        problem(party.act(who, "pass"), 403, "wrong_role")
        problem(party.get(who, "hint"), 403, "wrong_role")
        assert party.read(who, "legal-actions")["actions"] == []
    assert party.view("organiser") == party.view("spectator")


def test_only_an_open_referee_sees_everything(server):
    party = Party(server, refereed=True).play(2)
    assert party.view()["refereed"] is True
    assert all(ship["sheet"] for ship in party.view("organiser")["game"]["ships"])
    assert not any(ship["sheet"] for ship in party.view("spectator")["game"]["ships"])


def test_a_pause_holds_play_until_it_is_resumed(party):
    seat = party.to_move
    ok(party.post("organiser", "pause"))
    assert (party.view()["status"], party.view()["awaiting"]) == ("paused", [])
    problem(party.act(seat, "pass"), 409, "paused")
    ok(party.post("organiser", "resume"))
    problem(party.post("organiser", "resume"), 409, "not_paused")
    ok(party.act(seat, "pass"))


def test_a_bot_has_no_token_and_takes_its_turns(server):
    party = Party(server, seats=1, bots=1, dice="declared")
    assert 2 not in party.tokens
    for _ in range(3):
        eventually(lambda: party.view()["awaiting"] == [1])
        ok(party.act(1, "pass"))
    spent = [e for record in party.log(1) for e in events(record, "lightyear.action_spent")]
    assert {event["seat"] for event in spent} == {2}


def test_bots_play_on_after_a_restart_with_nobody_asking(own_server):
    party = Party(own_server, seats=0, bots=2, settings={"round_limit": 60})
    own_server.stop()
    own_server.start()
    before = own_server.store.head(party.id)
    eventually(lambda: own_server.store.head(party.id) > before)
    eventually(lambda: party.view()["status"] == "finished")
