"""Following a game cheaply: patches, heartbeats, ETags and gzip."""

import gzip
import json
import re
from random import Random

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

from api.http.operation import CAMPAIGN
from api.http.routes import OPERATIONS
from api.stream.patches import patch
from projections.registry import GAMES
from tests.support.audit import rewind, uphold
from tests.support.battles import at_war, back_home, fight, join_battle
from tests.support.party import Party, ok, problem
from tests.support.servers import eventually


class Follower:
    """Holds a view by patches alone."""

    def __init__(self, party, who, **hello):
        self.party, self.who = party, who
        self.socket = party.socket(who, patches=True, **hello)
        self.view = self.socket.until("welcome")["view"]
        self.seq, self.patch_bytes = hello.get("after", self.view["seq"]), 0

    def catch_up(self):
        """It hangs, and so fails, if the patches do not lead to the view."""
        wanted = self.party.view(self.who)
        while (self.view, self.seq) != (wanted, wanted["seq"]):
            frame = self.socket.receive()
            if frame["type"] == "record":
                self.seq += 1
                assert frame["record"]["seq"] == self.seq
            else:
                self.view = jsonpatch.apply_patch(self.view, frame["ops"])
                self.patch_bytes += len(json.dumps(frame))
                assert frame["seq"] == self.view["seq"] <= self.seq
                wanted = self.party.view(self.who)
        return self

    def resumed(self):
        self.socket.raw.close()
        return Follower(self.party, self.who, after=self.seq)


@pytest.mark.parametrize("ruleset", GAMES)
def test_patches_hold_exactly_the_view_across_rewinds_and_resumes(server, ruleset):
    party, random = Party(server, ruleset, refereed=True, turn_seconds=600), Random(1)
    followers = [Follower(party, who) for who in (1, "organiser", "spectator", "spectator")]
    for step in range(1, 25):
        party.play(random.choice((1, 1, 3)))
        if step % 8 == 0:
            rewind(party, random.randrange(5, party.head - 4))
        if step % 5 == 0:
            number = random.randrange(len(followers))
            followers[number] = followers[number].resumed()
        for each in followers:
            each.catch_up()
    uphold(party, {"type": "close"})
    for each in followers:
        assert each.catch_up().view["status"] == "closed"
        each.socket.raw.close()


JSON = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "", "a"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "~/", "0", ""]), inner)
    ),
    max_leaves=8,
)


def result_of(steps):
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value


def ops_between(old, new):
    """With enough beside them that a patch is shorter than the whole."""
    old, new = (json.dumps({"game": each, "rest": "x" * 2000}).encode() for each in (old, new))
    return json.loads(result_of(patch(old, new)))


def test_an_insertion_or_a_removal_in_a_list_is_one_operation():
    assert ops_between([1, 2, 3, 4], [0, 1, 2, 4]) == [
        {"op": "add", "path": "/game/0", "value": 0},
        {"op": "remove", "path": "/game/3"},
    ]


@given(JSON | st.lists(st.integers(0, 5)), JSON | st.lists(st.integers(0, 5)))
def test_a_patch_turns_any_json_into_any_other(old, new):
    patched = jsonpatch.apply_patch({"game": old}, ops_between(old, new))
    assert json.dumps(patched["game"], sort_keys=True) == json.dumps(new, sort_keys=True)


def test_a_patch_is_a_small_part_of_the_view(server):
    party = Party(server, "lightyear").play(40)
    follower = Follower(party, 1)
    for _ in range(10):
        party.play(1)
        follower.catch_up()
    assert 0 < follower.patch_bytes < len(json.dumps(follower.view)) * 10 / 4
    follower.socket.raw.close()


@pytest.mark.both_channels
def test_a_view_says_whom_its_linked_battle_awaits_and_the_stream_keeps_that_true(server):
    party = at_war(server, "power", turn_seconds=600)
    followers = [Follower(party, who) for who in (1, 2, 3, "organiser")]
    battle = join_battle(party)
    in_battle = Follower(battle, 1)
    with party.socket(1, views=True) as socket:
        shown = socket.until("welcome")["view"]
        for _ in range(6):
            there = fight(battle, 1).view()
            server.wait_for_jobs()
            (linked,) = party.view(1)["battles"]
            ends = {each["seat"]: each["ends"] for each in there["deadlines"]}
            assert linked["awaiting"] == there["awaiting"] != []
            assert linked["deadline"] == ends.get(linked["seat"])
            while shown["battles"] != [linked]:
                shown = socket.until("view")["view"]
            for each in followers:
                each.catch_up()
    assert re.fullmatch(r"Player 1 against Player 2, in .*\d.*", linked["title"])
    assert party.view(3)["battles"] == party.read(1, "view", **{"as": "spectator"})["battles"] == []
    assert party.view(1, at=party.head)["battles"][0]["awaiting"] == []
    ok(party.post("organiser", "pause"))
    assert followers[0].catch_up().view["battles"][0]["awaiting"] == []
    uphold(party, {"type": "close"})
    assert in_battle.catch_up().view["status"] == "closed"
    for each in (*followers, in_battle):
        each.socket.raw.close()


def test_a_battles_title_does_not_tell_a_stand_in_where_it_is(server):
    party = at_war(server, "power", "seat")
    join_battle(party)
    titles = [each["title"] for seat in (2, 3) for each in party.view(seat)["battles"]]
    assert titles == ["Neutrals against Player 1"]


def test_the_contracts_advice_plays_through_a_linked_battle(server):
    party = at_war(server, "power")
    join_battle(party)

    def next_move():
        for seat in (1, 2):
            view = party.view(seat)
            for battle in view["battles"]:
                if battle["seat"] in battle["awaiting"]:
                    return Party.resumed(server, battle["id"], party.tokens), seat
            if seat in view["awaiting"]:
                return party, seat
        return None

    moves = 0
    while (move := eventually(next_move))[0] is not party:
        where, seat = move
        ok(where.act(seat, where.read(seat, "hint")["action"]))
        moves += 1
    back_home(party)
    assert moves > 4


@pytest.mark.both_channels
def test_heartbeats_come_only_to_those_who_ask(server, monkeypatch):
    monkeypatch.setattr("api.limits.HEARTBEAT_SECONDS", 0.01)
    party = Party(server, "jump")
    with party.socket(1, heartbeat=True) as beating, party.socket(1) as plain:
        plain.until("welcome")
        for _ in range(3):
            assert beating.until("heartbeat") == {"type": "heartbeat", "seq": 4}
        ok(party.act(1, "pass"))
        beating.until("record")
        assert beating.until("heartbeat")["seq"] == 5
        assert plain.receive()["type"] == "record"


@pytest.fixture(scope="module")
def read_party(sqlite_server):
    party = Party(sqlite_server, "jump", dice="proved").play(12)
    party.attach(1)
    party.proposal = ok(party.post(1, "proposals", {"type": "close"}))["id"]
    return party


GETS = [
    op
    for op in OPERATIONS
    if op.method == "GET" and op.name not in ("get_metrics", "list_campaigns")
]


@pytest.mark.parametrize("path", [*(op.path for op in GETS), "/", "/web/main.js"])
def test_any_get_has_an_etag_304_gzip_and_head(read_party, path):
    party = read_party
    url = path.format(id=party.id, ruleset="jump", proposal=party.proposal)
    query = {"to": 6} if path == f"{CAMPAIGN}/rewind-preview" else {}

    def ask(method="GET", **more):
        headers = party.headers("key") | {"Accept-Encoding": "identity"}
        headers |= {name.replace("_", "-"): value for name, value in more.items()}
        with party.server.http.stream(method, url, params=query, headers=headers) as answer:
            return answer.status_code, answer.headers, b"".join(answer.iter_raw())

    status, headers, plain = ask()
    tag = headers["etag"]
    assert (status, headers.get("content-encoding")) == (200, None)
    for held in (tag, f'"other", {tag.removeprefix("W/")}'):
        status, headers, body = ask(If_None_Match=held, Accept_Encoding="gzip")
        assert (status, headers["etag"], body) == (304, tag, b"")
    assert ask(If_None_Match='"other"', Accept_Encoding="gzip;q=0")[::2] == (200, plain)
    _, headers, body = ask(Accept_Encoding="br, GZIP;q=0.5")
    assert (headers["etag"], "Accept-Encoding" in headers["vary"]) == (tag, True)
    if len(plain) >= 512 and not path.endswith(".png"):
        assert (gzip.decompress(body), len(body) < len(plain)) == (plain, True)
    status, same, body = ask("HEAD", Accept_Encoding="gzip")
    assert (status, body) == (200, b"")
    for name in ("etag", "content-length", "content-encoding", "content-type"):
        assert same.get(name) == headers.get(name)


def test_an_etag_is_no_way_past_a_token(party):
    headers = {"If-None-Match": party.get(1, "view").headers["etag"]}
    problem(party.server.http.get(f"{party.path}/view", headers=headers), 401, "no_token")


def test_an_etag_changes_exactly_when_its_viewers_answer_does(server):
    party = at_war(server, "power")
    battle, seen = join_battle(party), {}
    routes = "view", "export", "map.svg", "ledger", "options", "standings", "log"
    for _ in range(8):
        server.wait_for_jobs()
        for who in (1, 3, "spectator"):
            for route in routes:
                answer = party.get(who, route)
                seen.setdefault((who, route), set()).add((answer.headers["etag"], answer.content))
        fight(battle, 1)
    for pairs in seen.values():
        assert len(pairs) == len({tag for tag, _ in pairs}) == len({body for _, body in pairs})
    assert len(seen[3, "export"]) < len(seen[1, "export"]) == 8
