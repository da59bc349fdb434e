"""The operator's caps on messages, on a campaign's bytes, and on campaigns."""

import pytest

from infra.runtime.caps import Caps
from tests.support.audit import cli, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.servers import LOSE_CACHES, eventually

LONG = {"text": "x" * 10_000}


def capped(server, **caps):
    server.runtime_options["caps"] = Caps(**caps)
    server.restart()
    return server


def write_until_refused(party, who):
    """Returns how many were taken, and the refusal."""
    for taken in range(1000):
        if not (response := party.post(who, "messages", LONG)).is_success:
            return taken, response
    raise AssertionError("there is no cap")


def test_a_seats_messages_are_capped_across_tokens_restarts_and_lost_caches(own_server):
    party = Party(capped(own_server, max_message_mb=3))
    first = ok(party.post(1, "messages", LONG, key="first"))
    taken, refusal = write_until_refused(party, 1)
    problem(refusal, 409, "too_many_messages", "3 MB")
    assert 140 < taken < 150
    party.tokens[1] = ok(party.post(1, "token"))["token"]
    for sql in ("", LOSE_CACHES):
        own_server.run_sql(sql)
        own_server.restart()
        problem(party.post(1, "messages", {"text": "Hi"}), 409, "too_many_messages")
    assert ok(party.post(1, "messages", LONG, key="first")) == first
    ok(party.post(2, "messages", LONG))
    ok(party.act(1, "pass"))


@pytest.fixture
def full(own_server):
    party = Party(capped(own_server, max_campaign_mb=1), "jump", turn_seconds=60, dice="committed")
    problem(write_until_refused(party, 1)[1], 409, "campaign_full", "1 MB")
    eventually(lambda: party.view()["status"] == "paused")
    return party


@pytest.mark.both_stores
def test_a_full_campaign_is_paused_and_can_be_read_exported_and_closed(full, tmp_path):
    problem(full.act(1, "pass"), 409, "campaign_full")
    problem(full.post("organiser", "resume"), 409, "campaign_full")
    problem(full.post(1, "proposals", {"type": "open_dice"}), 409, "campaign_full")
    (news,) = events(full.log(2)[-2], "message_sent")
    assert (news["sender"], "filled the space" in news["text"]) == ("host", True)
    uphold(full, {"type": "close"})
    (tmp_path / "export").write_bytes(full.get("spectator", "export").content)
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


def test_once_the_cap_is_raised_play_resumes_with_no_turn_lost(full):
    full.server.clock.advance(days=1)
    full.server.wait_for_jobs()
    capped(full.server, max_campaign_mb=2)
    ok(full.post("organiser", "resume"))
    full.server.wait_for_jobs()
    assert full.view()["awaiting"] == [1, 2]
    ok(full.act(1, "pass"))


def test_a_linked_battles_bytes_count_against_its_campaign(own_server):
    war = at_war(capped(own_server, max_campaign_mb=1), "power")
    battle = join_battle(war)
    problem(write_until_refused(battle, 1)[1], 409, "campaign_full")
    eventually(lambda: war.view()["status"] == "paused")
    own_server.restart()
    problem(war.post(1, "messages", LONG), 409, "campaign_full")


def test_the_number_of_campaigns_is_capped(own_server):
    Party(capped(own_server, max_campaigns=1))
    created = own_server.http.post("/v1/campaigns", json={"name": "N", "ruleset": "jump"})
    problem(created, 409, "server_full")


def test_a_full_campaign_can_change_tokens_and_players_within_a_margin(full, monkeypatch):
    full.tokens[1] = ok(full.post(1, "token"))["token"]
    ok(full.post("organiser", "spectator-token"))
    assert ok(full.post(1, "proposals", {"type": "replace", "seat": 2}))["status"] == "open"
    ok(full.post(2, "seats/2/replacement", {"name": "Heir"}))
    monkeypatch.setattr("infra.runtime.caps._MARGIN_BYTES", 0)
    problem(full.post(1, "token"), 409, "campaign_full")


def test_a_full_lobby_can_be_started_and_so_closed(own_server):
    party = Party(capped(own_server, max_campaign_mb=1), start=False)
    problem(write_until_refused(party, 1)[1], 409, "campaign_full")
    ok(party.post("organiser", "start"))
    uphold(party, {"type": "close"})


def test_a_battle_has_a_small_share_of_the_cap_on_messages(own_server):
    battle = join_battle(at_war(capped(own_server, max_message_mb=2), "power"))
    taken, refusal = write_until_refused(battle, 1)
    problem(refusal, 409, "too_many_messages", "0.0625 MB")
    assert taken == 4


def test_the_organisers_keys_cannot_silence_the_host(own_server):
    party = Party(capped(own_server, max_campaign_mb=1))
    while party.post("organiser", "messages", LONG, key=f"full after {party.head + 1}").is_success:
        pass
    eventually(lambda: party.view()["status"] == "paused")


def test_the_list_shows_it_as_stuck_without_being_told_the_cap(full):
    assert "reached the cap" in cli("list", "--stuck", "--database", full.server.path).stdout
