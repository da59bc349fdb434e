"""Undoing one's own last actions with no vote."""

import pytest

from tests.support.audit import checked_by_both, rolls_in, uphold
from tests.support.party import Party, events, ok, problem


def research(party, seat, technology="warp"):
    (home,) = (each["id"] for each in party.view()["game"]["planets"] if each["owner"] == seat)
    return ok(
        party.act(seat, {"type": "lightyear.research", "planet": home, "technology": technology})
    )


def refused(party, seat, saying):
    assert not party.view(seat)["can_take_back"]
    return problem(party.post(seat, "take-back"), 409, "no_take_back", saying)


@pytest.fixture
def party(server):
    return Party(server, take_back=True).play(2)


def test_it_is_off_unless_asked_for_and_can_be_amended(server):
    party = Party(server).play(2)
    assert "take_back" not in party.log(1)[0]["events"][0]
    seat = party.to_move
    research(party, seat)
    refused(party, seat, "without take-backs")
    uphold(party, {"type": "amend", "take_back": True})
    research(party, 3 - seat)
    ok(party.post(3 - seat, "take-back"))


@pytest.mark.both_stores
def test_it_is_a_logged_rewind_that_both_verifiers_accept(party, tmp_path):
    seat, before = party.to_move, party.view(1)
    research(party, seat)
    ok(party.post(3 - seat, "messages", {"text": "Are you sure?"}))
    assert party.view(seat)["can_take_back"]
    refused(party, 3 - seat, "not your action")
    record = ok(party.post(seat, "take-back", key="oops"))
    assert ok(party.post(seat, "take-back", key="oops")) == record
    assert [each["type"] for each in record["events"]] == ["taken_back", "rewound"]
    assert party.view(1)["game"] == before["game"]
    assert all(each["reason"] == "setup" for each in party.read(seat, "ledger/entries")["entries"])
    uphold(party.play(4), {"type": "close"})
    ours, node = checked_by_both(tmp_path, party.get(1, "export").content)
    assert (ours.exit_code, node.returncode, "Nothing is sealed." in ours.output) == (0, 0, True)


def test_several_go_one_at_a_time_back_to_the_last_roll_or_answer(server):
    party = Party(server, "jump", take_back=True).play(2)
    home = party.view(1)["game"]["books"][0]["homeworld"]
    ok(party.act(1, "pass"))
    ok(party.act(1, {"type": "jump.name_system", "system": home, "name": "Typo"}))
    ok(party.post(1, "take-back"))
    assert party.view(1)["awaiting"] == [2]
    ok(party.post(1, "take-back"))
    assert party.view(1)["awaiting"] == [1, 2]
    refused(party, 1, "Nothing more")
    for seat in (1, 2):
        ok(party.act(seat, "pass"))
    refused(party, 1, "not your action")
    refused(party, 2, "Nothing more")


def test_a_roll_stands(party):
    while not rolls_in(
        [record := ok(party.act(seat := party.to_move, party.read(seat, "hint")["action"]))]
    ):
        pass
    assert events(record, "dice_rolled")
    refused(party, seat, "rolled dice")


@pytest.mark.parametrize(("fog", "is_allowed"), [("ledgers", True), ("sensors", False)])
def test_under_sensors_a_move_teaches_even_in_explored_space(server, fog, is_allowed):
    party = Party(server, take_back=True, settings={"fog": fog}).play(2)
    while True:
        seat = party.to_move
        action = party.read(seat, "hint")["action"]
        if not rolls_in([ok(party.act(seat, action))]) and action["type"] == "lightyear.move":
            break
    assert party.post(seat, "take-back").is_success == is_allowed


def test_others_private_message_is_refused_just_as_their_secret_action_is(server):
    refusals = []
    for is_message in (True, False):
        party = Party(server, "jump", seats=3, take_back=True).play(3)
        ok(party.act(1, "pass"))
        home = party.view(2)["game"]["books"][0]["homeworld"]
        if is_message:
            ok(party.post(2, "messages", {"text": "Psst.", "to": [3]}))
        else:
            ok(party.act(2, {"type": "jump.name_system", "system": home, "name": "Secret"}))
        refusals.append(refused(party, 1, "not your action"))
    assert refusals[0] == refusals[1]


def test_it_wins_no_time(own_server):
    party = Party(own_server, take_back=True, turn_seconds=3600).play(2)
    seat, deadlines = party.to_move, party.view()["deadlines"]
    own_server.clock.advance(minutes=50)
    research(party, seat)
    ok(party.post(seat, "take-back"))
    assert party.view()["deadlines"] == deadlines
    research(party, seat)
    own_server.clock.advance(minutes=11)
    problem(party.post(seat, "take-back"), 409, "no_take_back", "deadline")
