"""Before the start: leaving, removing a seat, and changing the terms."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.audit import checked_by_both, cli, operator_export, uphold
from tests.support.party import Party, events, ok, problem

pytestmark = pytest.mark.both_stores


def names(party):
    return [(each["seat"], each["name"]) for each in party.view()["seats"]]


def test_later_seats_move_up_with_their_tokens_keys_grants_webhooks_and_notes(own_server):
    party = Party(own_server, seats=3, start=False)
    party.attach(3)
    party.grant(3, "read")
    for seat in (2, 3):
        ok(party.send("PUT", seat, "notes", {"text": f"Of {seat}."}))
        ok(party.send("PUT", seat, "webhook", {"url": f"https://93.184.216.{seat}/hook"}))
    with party.socket(2) as leaver, party.socket(3) as mover:
        for socket in (leaver, mover):
            socket.until("welcome")
        record = ok(party.send("DELETE", 2, "seats/2"))
        for socket in (leaver, mover):
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.until("never")
    assert events(record, "seat_left") == [{"type": "seat_left", "seat": 2, "by": 2}]
    for _ in range(2):
        assert names(party) == [(1, "Player 1"), (2, "Player 3")]
        problem(party.get(2, "view"), 401, "bad_token")
        assert [party.read(who, "role")["seat"] for who in (3, "key", "read")] == [2, 2, 2]
        assert party.read(3, "notes")["text"] == "Of 3."
        assert party.read(3, "webhook")["url"] == "https://93.184.216.3/hook"
        own_server.restart()
    assert party.join("Player 2") == 3
    assert party.read(3, "notes")["text"] == ""


def test_the_organiser_removes_a_bot_and_the_log_passes_both_audits(server, tmp_path):
    party = Party(server, "vector", seats=0, start=False, dice="proved")
    party.join("Bot", bot=True, entropy="the bot's")
    party.join("Ada", entropy="Ada's")
    problem(party.send("DELETE", 2, "seats/1"), 403, "wrong_role")
    problem(party.send("DELETE", "organiser", "seats/5"), 409, "no_such_seat")
    ok(party.send("DELETE", "organiser", "seats/1"))
    party.tokens[1] = party.tokens.pop(2)
    party.join("Bo")
    ok(party.post("organiser", "start"))
    problem(party.send("DELETE", 1, "seats/1"), 409, "already_started", "resign")
    assert "The organiser removes Bot." in party.get(1, "story").text
    uphold(party.play(8), {"type": "close"})
    ours, node = checked_by_both(tmp_path, party.get(1, "export").content)
    assert (ours.exit_code, node.returncode) == (0, 0), ours.output + node.stderr
    assert "Nothing is sealed." in ours.output


def test_a_private_message_is_never_left_to_another_player(server):
    party = Party(server, seats=3, start=False)
    ok(party.post(1, "messages", {"text": "Let us gang up on 3.", "to": [2]}))
    problem(party.send("DELETE", 2, "seats/2"), 409, "seats_fixed", "private message")


def test_a_moved_seat_cannot_withdraw_what_its_number_wrote_before(server):
    party = Party(server, seats=2, start=False)
    said = ok(party.post(1, "messages", {"text": "Goodbye."}))["seq"]
    ok(party.send("DELETE", 1, "seats/1"))
    problem(party.post(2, f"messages/{said}/withdrawal"), 409, "no_such_message")


def test_changed_terms_are_shown_to_the_invited_and_played_by(server, tmp_path):
    party = Party(server, start=False, turn_seconds=60, settings={"rows": 7})
    schedule = {"days": ["sun"], "time": "19:00", "zone": "Europe/London", "least_seconds": 3600}
    change = {"schedule": schedule, "take_back": True, "voting_seconds": 600}
    problem(party.send("PUT", 1, "terms", change), 403, "wrong_role")
    ok(party.send("PUT", "organiser", "terms", change | {"settings": {"fog": "none"}}))
    invitation = ok(party.post(None, "invitation", {"invite": party.invite}))
    ok(party.post("organiser", "start"))
    for shown in (invitation, party.view()):
        assert (change | {"turn_seconds": None}).items() <= shown.items()
    assert {"rows": 7, "fog": "none"}.items() <= party.view()["game"]["settings"].items()
    assert "Fog goes from ledgers to none." in party.get(1, "story").text
    problem(party.send("PUT", "organiser", "terms", change), 409, "already_started", "amend")
    (tmp_path / "export").write_bytes(operator_export(party.play(6)))
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("change", "status", "code", "saying"),
    [
        ({"settings": {"rows": 5, "columns": 5}}, 409, "table_full", "6 are taken"),
        ({"settings": {"fogg": "none"}}, 400, "unknown_field", "fogg"),
        ({"vote_policy": "referee"}, 409, "bad_settings", "refereed"),
        ({"dice": "seeded"}, 400, "unknown_field", "dice"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(server, change, status, code, saying):
    party = Party(server, seats=6, start=False)
    problem(party.send("PUT", "organiser", "terms", change), status, code, saying)
