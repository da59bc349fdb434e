import pytest

from tests.support.audit import uphold
from tests.support.party import Party, events, ok, problem
from tests.support.servers import eventually

OPEN_DICE = {"type": "open_dice"}
CLOSE = {"type": "close"}


def dispute(party, seat, to):
    return party.post(seat, "proposals", {"type": "rewind", "to": to, "reason": "Unfair."})


def vote(party, seat, proposal, agree=True):
    return party.post(seat, f"proposals/{proposal['id']}/votes", {"agree": agree})


def turn_starts(party):
    return [record["seq"] for record in party.log("spectator") if events(record, "turn_started")]


@pytest.mark.parametrize(
    ("policy", "seats", "votes", "statuses"),
    [
        ("unanimous", 3, [True, True], ["open", "upheld"]),
        ("unanimous", 3, [False], ["rejected"]),
        ("majority", 3, [False, True], ["open", "upheld"]),
        ("majority", 4, [True, False, False], ["open", "open", "rejected"]),
        ("majority", 2, [False], ["rejected"]),
        ("referee", 2, [True], ["open"]),
    ],
)
def test_votes_are_counted_by_the_policy_and_each_is_a_record(
    server, policy, seats, votes, statuses
):
    party = Party(server, seats=seats, vote_policy=policy, refereed=policy == "referee")
    proposal = ok(party.post(1, "proposals", OPEN_DICE))
    assert proposal == {"id": party.head, "status": "open"}
    cast = [ok(vote(party, seat, proposal, agree)) for seat, agree in enumerate(votes, start=2)]
    assert [each["status"] for each in cast] == statuses
    assert party.read("spectator", f"proposals/{proposal['id']}") == cast[-1]
    records = party.log("spectator")[proposal["id"] - 1 :]
    assert [events(each, "vote_cast")[0]["agree"] for each in records] == [True, *votes]
    assert bool(events(records[-1], "dice_opened")) == (statuses[-1] == "upheld")


@pytest.mark.parametrize("policy", ["unanimous", "majority", "referee"])
@pytest.mark.parametrize(("uphold", "status"), [(True, "upheld"), (False, "rejected")])
def test_the_referee_can_always_rule_with_a_reason(server, policy, uphold, status):
    party = Party(server, vote_policy=policy, refereed=True).play(4)
    route = f"proposals/{ok(dispute(party, 1, 6))['id']}/ruling"
    ruling = {"uphold": uphold, "reason": "I saw it."}
    problem(party.post(2, route, ruling), 403, "wrong_role")
    problem(party.post("organiser", route, {"uphold": uphold}), 400, "invalid_request", "reason")
    assert ok(party.post("organiser", route, ruling))["status"] == status
    last = party.log(2)[-1]
    assert events(last, "ruled")[0]["reason"] == "I saw it."
    assert bool(events(last, "rewound")) == uphold


def test_a_vote_cannot_be_stuffed(server):
    party = Party(server, seats=3, bots=1, vote_policy="unanimous")
    proposal = ok(party.post(1, "proposals", OPEN_DICE))
    assert party.view()["proposals"][0]["voters"] == [1, 2, 3]
    ruling = {"uphold": True, "reason": "Because."}
    problem(
        party.post("organiser", f"proposals/{proposal['id']}/ruling", ruling), 403, "wrong_role"
    )
    for who in ("organiser", "spectator"):
        problem(vote(party, who, proposal), 403, "wrong_role")
        problem(party.post(who, "proposals", CLOSE), 403, "wrong_role")
    problem(vote(party, 1, proposal), 409, "already_voted")
    ok(vote(party, 2, proposal))
    problem(vote(party, 2, proposal, agree=False), 409, "already_voted")
    problem(party.post(2, "proposals", OPEN_DICE), 409, "proposal_open")
    problem(party.post(2, f"proposals/{proposal['id']}/withdrawal"), 409, "not_the_proposer")
    problem(vote(party, 3, {"id": 1}), 409, "proposal_not_open")
    problem(vote(party, 3, {"id": "first"}), 400, "invalid_request")
    problem(party.post(1, f"proposals/{proposal['id']}/withdrawal"), 409, "proposal_seconded")
    assert ok(vote(party, 3, proposal))["status"] == "upheld"


def test_a_repeated_proposal_gets_its_first_answer(party):
    first = ok(party.post(1, "proposals", OPEN_DICE, key="p"))
    ok(vote(party, 2, first))
    assert ok(party.post(1, "proposals", OPEN_DICE, key="p")) == first


def test_only_a_dispute_holds_play(party):
    ok(party.post(1, "proposals", OPEN_DICE))
    seen = party.play(2).head
    seat, proposal = party.to_move, ok(dispute(party, 1, 6))
    assert (party.view()["status"], party.view()["awaiting"]) == ("paused", [])
    assert party.read(seat, "legal-actions")["actions"] == []
    problem(party.act(seat, "pass"), 409, "dispute_open", "rewind must be settled first")
    problem(dispute(party, 2, 7), 409, "dispute_open")
    ok(vote(party, 2, proposal, agree=False))
    ok(party.act(seat, "pass", expected_seq=seen))


@pytest.mark.parametrize(
    ("to", "status", "code"),
    [
        (0, 400, "out_of_bounds"),
        (3, 409, "bad_target"),
        (6, 409, "bad_target"),
        (7, 409, "no_such_record"),
    ],
)
def test_a_rewind_needs_a_target_in_play_that_differs_from_now(party, to, status, code):
    problem(dispute(party, 1, to), status, code)


def test_a_failed_dispute_cannot_be_raised_again_or_piled_on(party):
    party.play(40)
    starts = turn_starts(party)[1:]
    long_turn = next(seq for seq in starts[:-1] if seq + 1 not in starts)
    ok(vote(party, 2, ok(dispute(party, 1, long_turn)), agree=False))
    problem(dispute(party, 1, long_turn + 1), 409, "dispute_failed", "already disputed")
    for to in starts[:2]:
        ok(party.post(1, f"proposals/{ok(dispute(party, 1, to))['id']}/withdrawal"))
    problem(dispute(party, 1, starts[-2]), 409, "too_many_proposals", "next turn")
    problem(party.post(1, "proposals", CLOSE), 409, "too_many_proposals")
    ok(vote(party, 1, ok(dispute(party, 2, long_turn)), agree=False))
    ok(party.act(party.to_move, "pass"))
    problem(dispute(party, 1, long_turn), 409, "dispute_failed", "already disputed")
    ok(dispute(party, 1, starts[-2]))


def test_an_unanswered_dispute_lapses_even_across_a_restart_and_is_the_turns_last(own_server):
    party = Party(own_server).play(5)
    proposal = ok(dispute(party, 1, 6))
    own_server.clock.advance(hours=71, minutes=59)
    own_server.restart()
    assert party.view()["status"] == "paused"
    own_server.clock.advance(minutes=1)
    problem(vote(party, 2, proposal), 409, "proposal_not_open")
    eventually(lambda: party.view()["status"] == "playing")
    assert party.log(1)[-1]["events"] == [
        {"type": "proposal_settled", "proposal": proposal["id"], "status": "lapsed"}
    ]
    problem(dispute(party, 1, 7), 409, "dispute_failed", "next turn")


def test_nobody_closes_alone_before_the_grace_period_is_over(own_server):
    party = Party(own_server).play(4)
    for who in (1, "organiser"):
        problem(party.post(who, "close"), 409, "too_early_to_close", "not over")
    ok(party.act(2, "resign"))
    own_server.clock.advance(days=6, hours=23)
    problem(party.post(1, "close"), 409, "too_early_to_close", "2030-01-08 00:00")
    proposal = ok(dispute(party, 2, 8))
    own_server.clock.advance(hours=1)
    problem(party.post(1, "close"), 409, "dispute_open")
    ok(vote(party, 1, proposal, agree=False))
    problem(party.post("spectator", "close"), 403, "wrong_role")
    assert events(ok(party.post(1, "close")), "campaign_closed")


def test_a_vote_to_close_waits_for_a_dispute(party):
    closing = ok(party.post(1, "proposals", CLOSE))
    ok(dispute(party, 2, 5))
    problem(vote(party, 2, closing), 409, "dispute_open")


def test_closing_opens_everything_and_ends_everything(party):
    party.play(40)
    served = party.log(1)
    left_open = ok(party.post(2, "proposals", OPEN_DICE))
    uphold(party, CLOSE)
    assert party.view()["status"] == "closed"
    assert party.read(1, f"proposals/{left_open['id']}")["status"] == "lapsed"
    assert party.log(1)[: len(served)] == served
    assert all("action" in record for record in party.log("spectator", unsealed="true"))
    assert all(
        ship["sheet"] for ship in party.read(1, "view", at=20, unsealed="true")["game"]["ships"]
    )
    for refused in (party.act(1, "resign"), dispute(party, 1, 6), party.post("organiser", "pause")):
        problem(refused, 409, "closed")


def test_votes_to_close_a_finished_game_do_not_survive_its_rewind(server):
    party = Party(server, seats=3).play(6)
    to = party.head
    for seat in (1, 2):
        ok(party.act(seat, "resign"))
    closing = ok(party.post(1, "proposals", CLOSE))
    ok(vote(party, 2, closing))
    uphold(party, {"type": "rewind", "to": to, "reason": "Play on."}, by=3)
    problem(vote(party, 3, closing), 409, "proposal_not_open")
    assert party.view()["status"] == "playing"


def test_the_time_that_a_seats_failed_disputes_hold_play_is_bounded(own_server):
    party = Party(own_server, settings={"draw_rounds": 99}).play(12)
    targets = iter(turn_starts(party))
    for _ in range(4):
        proposal = ok(dispute(party, 1, next(targets)))
        own_server.clock.advance(hours=71, minutes=59)
        ok(party.post(1, f"proposals/{proposal['id']}/withdrawal"))
        problem(dispute(party, 1, turn_starts(party)[-2]), 409, "dispute_failed", "next turn")
        ok(party.act(party.to_move, "pass"))
    to = next(targets)
    problem(dispute(party, 1, to), 409, "dispute_failed", "still dispute its ending")
    ok(party.act(2, "resign"))
    ok(dispute(party, 1, to))


def test_an_ending_can_be_disputed_after_a_dispute_lapsed_in_its_turn(own_server):
    party = Party(own_server).play(5)
    ok(dispute(party, 1, 6))
    own_server.clock.advance(hours=72)
    eventually(lambda: party.view()["status"] == "playing")
    ok(party.act(1, "resign"))
    ok(dispute(party, 1, 7))
