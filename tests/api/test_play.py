from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from tests.support.party import Party, events, ok, problem

pytestmark = pytest.mark.both_stores


def exploration(party, seat):
    view = party.view(seat)["game"]
    known = [*view["map"]["stars"], *(planet["cell"] for planet in view["planets"])]
    moves = party.read(seat, "legal-actions")["actions"]
    return next(a for a in moves if a["type"] == "lightyear.move" and a["to"] not in known)


def test_everyone_gets_the_same_unbroken_chain(party):
    party.play(30)
    logs = [party.log(who) for who in (1, 2, "spectator")]
    previous = bytes(32)
    for seq, records in enumerate(zip(*logs, strict=True), start=1):
        (envelope,) = {(r["seq"], r["at"], r["digest"], r["hash"]) for r in records}
        previous = sha256(previous + bytes.fromhex(envelope[2])).digest()
        assert (envelope[0], envelope[3]) == (seq, previous.hex())
    assert logs[0] != logs[1]


@pytest.mark.parametrize("fog", ["ledgers", "sensors", "none"])
def test_the_past_is_served_as_it_was_even_after_a_restart(own_server, fog):
    party, then = Party(own_server, settings={"fog": fog}), {}
    for _ in range(10):
        party.play(13)
        for who in (1, "spectator"):
            then[who, party.head] = party.view(who), party.read(who, "ledger")
    log = party.log(1)
    own_server.restart()
    assert party.log(1) == log
    for (who, seq), seen in then.items():
        assert (party.view(who, at=seq), party.read(who, "ledger", at=seq)) == seen
    assert party.view(1, at=1)["status"] == "lobby"


def test_the_log_is_paged(party):
    page = party.read(1, "log", after=2, limit=3)
    assert ([r["seq"] for r in page["records"]], page["head"]) == ([3, 4, 5], 6)
    assert party.read(1, "log", after=6) == {"records": [], "head": 6}


def test_seeded_dice_give_the_same_events_whatever_the_entropy(server):
    def play(entropy):
        party = Party(server, seats=0, start=False)
        party.join("Ada", entropy=entropy)
        party.join("Bea")
        ok(party.post("organiser", "start"))
        party.play(25)
        return [r["events"] for r in party.log(1)[3:]], party.view(1)["game"]

    assert play("salt") == play("pepper")


def test_committed_dice_differ_between_campaigns_and_hide_their_secret(server):
    parties = [Party(server, dice="committed").play(40) for _ in range(2)]
    rolls = [[e["faces"] for r in p.log(1) for e in events(r, "dice_rolled")] for p in parties]
    assert rolls[0] != rolls[1]
    terms = parties[0].log(1)[0]["events"][0]
    assert (terms["dice"], terms["seed"]) == ("committed", None)
    assert len(terms["dice_commitment"]) == len(terms["signing_key"]) == 64


def test_declared_dice_are_asked_for_checked_and_marked(server):
    party = Party(server, dice="declared").play(2)
    seat = party.to_move
    move, head = exploration(party, seat), party.head
    needed = problem(party.act(seat, move), 409, "faces_needed", "1d20 for exploration")
    assert needed["next_dice"] == {"die": 20, "number": 1, "purpose": "exploration", "seat": seat}
    problem(party.act(seat, move, faces=[21]), 409, "bad_face", "cannot show 21")
    problem(party.act(seat, move, faces=[3, 4]), 409, "faces_unwanted", "takes 1 declared face")
    problem(party.act(seat, "pass", faces=[3]), 409, "faces_unwanted")
    assert party.head == head

    record = ok(party.act(seat, move, faces=[3]))
    (roll,) = events(record, "dice_rolled")
    assert (roll["faces"], roll["declared"]) == ([3], True)
    assert events(record, "lightyear.explored")[0]["terrain"] == "planet"


def test_faces_without_declared_dice_are_refused(party):
    seat = party.to_move
    problem(party.act(seat, exploration(party, seat), faces=[3]), 409, "faces_unwanted", "seeded")


def test_a_hint_is_for_an_awaited_seat_and_is_steady(party):
    seat = party.to_move
    assert party.read(seat, "hint") == party.read(seat, "hint")
    problem(party.get(3 - seat, "hint"), 409, "not_your_turn")
    assert party.read(3 - seat, "legal-actions") == {"actions": [], "forms": []}


def test_expected_seq_guards_against_a_stale_view(party):
    seen = party.head
    ok(party.post("organiser", "pause"))
    ok(party.post("organiser", "resume"))
    ok(party.act(party.to_move, "pass", expected_seq=seen))
    problem(party.act(party.to_move, "pass", expected_seq=seen), 409, "stale_view", "moved on")


def test_a_repeat_gives_the_first_answer_also_after_a_restart(own_server):
    party = Party(own_server).play(2)
    seat = party.to_move
    first = party.act(seat, "pass", key="k")
    assert "starledger-repeated" not in first.headers
    for _ in range(2):
        # First it is out of turn, then it would be legal again: neither may matter.
        head, again = party.head, party.act(seat, "pass", key="k")
        assert (again.status_code, again.content, party.head) == (201, first.content, head)
        assert again.headers["starledger-repeated"] == "true"
        problem(party.act(seat, "resign", key="k"), 409, "key_reused")
        if party.to_move != seat:
            assert ok(party.act(3 - seat, "pass", key="k"))["seq"] == head + 1
        own_server.restart()


def test_a_refused_request_does_not_use_up_its_key(party):
    seat = party.to_move
    problem(party.act(3 - seat, "pass", key="k"), 409, "not_your_turn")
    ok(party.act(seat, "pass"))
    ok(party.act(3 - seat, "pass", key="k"))


def test_retrying_a_join_gives_the_same_seat_and_token(server):
    party = Party(server, seats=1, start=False)
    body = {"invite": party.invite, "name": "Ada"}
    first = ok(party.post(None, "seats", body, key="j"))
    started = ok(party.post("organiser", "start", key="j"))
    assert ok(party.post(None, "seats", body, key="j")) == first
    assert ok(party.post("organiser", "start", key="j")) == started
    party.tokens[2] = first["token"]
    assert (party.view(2)["viewer"], len(party.view(2)["seats"])) == (2, 2)


def test_a_race_loses_no_action_and_doubles_none(server):
    party = Party(server, seats=6)
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda n: party.act(n % 6 + 1, "pass", key="home"), range(12)))
    assert sorted(ok(reply)["seq"] for reply in replies) == sorted([*range(9, 15)] * 2)
    assert party.view()["game"]["round"] == 1
