import pytest

from tests.api.test_play import exploration
from tests.support.audit import rewind, uphold
from tests.support.party import Party, events, ok
from tests.support.servers import eventually

pytestmark = pytest.mark.both_stores

VIEWERS = (1, 2, "spectator")


def standing(party):
    routes = ("ledger", "ledger/entries", "legal-actions", "dice")
    return [
        [{key: party.view(who)[key] for key in ("game", "status", "awaiting", "turn")}]
        + [party.read(who, route) for route in routes]
        for who in VIEWERS
    ]


def test_rewinds_restores_and_rewinds_within_rewinds_across_snapshots(own_server):
    party, marks = Party(own_server, settings={"fog": "sensors"}), {}

    def mark():
        marks[party.head] = standing(party)
        return party.head

    def go(to):
        rewind(party, to)
        assert standing(party) == marks[to]

    party.play(30)
    early = mark()
    party.play(190)
    late, served = mark(), party.log(1)
    go(early)
    ok(party.act(party.to_move, "pass"))
    party.play(20)
    branch = mark()
    party.play(60)
    tip = mark()
    go(branch)
    on_a_rewind = mark()
    go(late)
    restore = events(party.log(1)[-1], "rewound")[0]
    assert restore["restored"] == [{"first": early + 1, "last": late}]
    own_server.restart()
    assert standing(party) == marks[late]
    go(tip)
    go(on_a_rewind)
    assert party.log(1)[:late] == served
    assert party.view(1, at=late)["game"] == marks[late][0][0]["game"]
    party.play(5)


def test_a_finished_game_can_be_rewound_and_played_on(party):
    before, to = standing(party), party.head
    ok(party.act(1, "resign"))
    assert party.view()["status"] == "finished"
    rewind(party, to)
    assert standing(party) == before
    ok(party.act(party.to_move, "pass"))


def test_live_and_resuming_sockets_are_told(party):
    game, to = party.view(1)["game"], party.head
    last_seen = party.play(3).head
    with party.socket(1, views=True) as live:
        live.until("welcome")
        rewind(party, to)
        told = live.records_to(party.head)
        assert live.receive()["view"]["game"] == game
    assert events(told[-1], "rewound") == [
        {"type": "rewound", "to": to, "undone": [{"first": 7, "last": 10}], "restored": []}
    ]
    with party.socket(1, after=last_seen) as resumed:
        assert resumed.records_to(party.head) == told


def test_a_repeat_of_an_undone_action_applies_nothing_and_says_so(party):
    seat, to = party.to_move, party.head
    first = party.act(seat, "pass", key="k")
    rewind(party, to)
    head, again = party.head, party.act(seat, "pass", key="k")
    assert (again.content, again.headers["starledger-undone"]) == (first.content, "true")
    with party.socket(seat) as socket:
        socket.send({"type": "act", "key": "k", "action": {"type": "pass"}})
        assert socket.until("accepted") == {
            "type": "accepted",
            "key": "k",
            "seq": 7,
            "undone": True,
        }
    assert party.head == head
    rewind(party, 7)
    assert "starledger-undone" not in party.act(seat, "pass", key="k").headers


@pytest.mark.parametrize(
    ("policy", "open_dice", "repeats"),
    [("keep", False, True), ("fresh", False, False), ("keep", True, False)],
)
def test_whether_exploring_the_same_cell_again_rolls_the_same(server, policy, open_dice, repeats):
    party = Party(server, rewind_dice=policy).play(2)
    seat, to, faces = party.to_move, party.head, set()
    move = exploration(party, seat)
    for _ in range(6):
        faces.update(events(ok(party.act(seat, move)), "dice_rolled")[0]["faces"])
        if open_dice:
            uphold(party, {"type": "open_dice"})
        assert [each["repeats"] for each in party.read(seat, "rewind-preview", to=to)["rolls"]] == [
            repeats
        ]
        rewind(party, to)
    assert (len(faces) == 1) == repeats


def face_to_face(server, seed):
    """Two Scouts side by side on a small map, with the mover able to attack or explore."""
    party = Party(server, seed=seed, dice="seeded", settings={"rows": 5, "columns": 5}).play(2)
    for _ in range(40):
        seat = party.to_move
        view, actions = party.view(seat)["game"], party.read(seat, "legal-actions")["actions"]
        known = [cell for cells in view["map"].values() for cell in cells]
        known += [planet["cell"] for planet in view["planets"]]
        moves = [a for a in actions if a["type"] == "lightyear.move"]
        attacks = [a for a in actions if a["type"] == "lightyear.attack"]
        if attacks and (new := [move for move in moves if move["to"] not in known]):
            return party, seat, new[0], attacks[0]
        (rival,) = (ship["cell"] for ship in view["ships"] if ship["seat"] != seat)

        def distance(move, rival=rival):
            dq, dr = move["to"]["q"] - rival["q"], move["to"]["r"] - rival["r"]
            return abs(dq) + abs(dr) + abs(dq + dr)

        ok(party.act(seat, min(moves, key=distance)))
    raise AssertionError("the Scouts never met")


def test_a_d20_seen_while_exploring_cannot_be_spent_on_an_attack(server):
    pairs = []
    for seed in (1, 2, 3):
        party, seat, explore, attack = face_to_face(server, seed)
        to, faces = party.head, []
        for action in (attack, explore, attack):
            faces += events(ok(party.act(seat, action)), "dice_rolled")[0]["faces"]
            rewind(party, to)
        assert faces[0] == faces[2]
        pairs.append(faces[1:])
    assert any(explored != attacked for explored, attacked in pairs)


def test_the_preview_shows_what_would_be_undone_within_the_askers_fog(party):
    head = party.play(120).head
    previews = {who: party.read(who, "rewind-preview", to=10) for who in VIEWERS}
    for who, preview in previews.items():
        undone = party.log(who)[10:]
        assert (preview["undone"], preview["restored"]) == ([{"first": 11, "last": head}], [])
        assert (preview["records"], preview["next"]) == (undone, None)
        assert [r["roll"] for r in preview["rolls"]] == [
            e for r in undone for e in events(r, "dice_rolled")
        ]
        found = [e for record in undone for e in events(record, "lightyear.explored")]
        assert [each["event"] for each in preview["discoveries"]] == found
    miners = {
        who: {r["roll"]["seat"] for r in preview["rolls"] if r["roll"]["purpose"] == "mining"}
        for who, preview in previews.items()
    }
    assert miners == {1: {1}, 2: {2}, "spectator": set()}

    page = party.read(1, "rewind-preview", to=10, limit=100)
    rest = party.read(1, "rewind-preview", to=10, after=page["next"])
    assert page["records"] + rest["records"] == previews[1]["records"]
    assert party.head == head


def test_the_start_of_each_turn_is_easy_to_name(party):
    party.play(25)
    starts = [r["seq"] for r in party.log("spectator") if events(r, "turn_started")]
    assert party.view()["turn"]["began_at"] == starts[-1]
    assert party.view(at=starts[-1] - 1)["turn"]["began_at"] == starts[-2]


def test_a_lone_player_rewinds_at_once_and_the_bot_plays_again(server):
    party = Party(server, seats=1, bots=1)
    for _ in range(3):
        eventually(lambda: party.view()["awaiting"] == [1])
        ok(party.act(1, "pass"))
    rewind(party, 4)
    eventually(lambda: party.view()["awaiting"] == [1])
    assert party.view()["game"]["round"] == 0


def test_dice_statistics_cover_just_the_rolls_that_the_viewer_saw(party):
    party.play(150)
    for who in VIEWERS:
        rolls = [e for record in party.log(who) for e in events(record, "dice_rolled")]
        rows = party.read(who, "dice")["dice"]
        assert sum(row["rolls"] for row in rows) == len(rolls)
        for row in rows:
            faces = [
                r["faces"][0]
                for r in rolls
                if (r.get("seat"), r["die"]) == (row["seat"], row["die"])
            ]
            assert row["faces"] == [faces.count(face) for face in range(1, row["die"] + 1)]
            assert row["mean"] == pytest.approx(sum(faces) / len(faces), abs=0.001)
            assert row["expected_mean"] == (row["die"] + 1) / 2
    assert party.read(1, "dice", at=4)["dice"] == [party.read(1, "dice")["dice"][0]]
