import csv
import io
from collections import Counter

import pytest

from tests.support.party import Party, ok

pytestmark = pytest.mark.both_stores


@pytest.fixture(scope="module")
def veteran(sqlite_server):
    return Party(sqlite_server, settings={"fog": "sensors"}).play(260)


def entries(party, who, **query):
    found, after = [], 0
    while after is not None:
        page = party.read(who, "ledger/entries", after=after, **query)
        found, after = found + page["entries"], page["next"]
    return found


def balance(postings, account):
    held = Counter()
    for entry in postings:
        held[entry["resource"]] += entry["amount"] * (1 if entry["to"] == account else -1)
    return {resource: held[resource] for resource in ("ore", "crystal")}


def test_the_planetary_ledger_is_the_same_for_everyone(veteran):
    assert (
        veteran.read(1, "ledger")
        == veteran.read(2, "ledger")
        == veteran.read("spectator", "ledger")
    )


@pytest.mark.parametrize("who", [1, 2, "spectator"])
@pytest.mark.parametrize("at", [None, 40, 100, 215])
def test_each_balance_is_the_sum_of_its_entries(veteran, who, at):
    for planet in veteran.read(who, "ledger", at=at)["planets"]:
        postings = entries(veteran, who, account=planet["account"], at=at)
        assert balance(postings, planet["account"]) == planet["stocks"]


@pytest.mark.parametrize("who", [1, "spectator"])
def test_entries_are_the_logs_postings_at_any_page_size(veteran, who):
    fields = ("from", "to", "resource", "amount", "reason")
    logged = [
        (record["seq"], *map(event.get, fields))
        for record in veteran.log(who)
        for event in record["events"]
        if event["type"] == "posted"
    ]
    for limit in (7, 1000):
        assert [
            (e["seq"], *map(e.get, fields)) for e in entries(veteran, who, limit=limit)
        ] == logged


def test_a_ships_cargo_is_traced_to_its_action_and_roll_for_its_owner_alone(veteran):
    (scout,) = (s for s in veteran.view(1)["game"]["ships"] if (s["seat"], s["id"]) == (1, "S1"))
    account = scout["sheet"]["account"]
    postings = entries(veteran, 1, account=account)
    assert balance(postings, account) == scout["sheet"]["goods"]
    mined = next(entry for entry in postings if entry["reason"] == "mining")
    assert (mined["actor"], mined["action"]) == (1, {"type": "lightyear.mine", "ship": "S1"})
    assert mined["amount"] <= mined["rolls"][0]["faces"][0]
    assert not [e for e in entries(veteran, 2, account=account) if e["reason"] == "mining"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('=HYPERLINK("x","y")', '\'=HYPERLINK("x","y")'),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@sum", "'@sum"),
        ("a;=1+1", "a;'=1+1"),
        ('Zoë, "the Bold"', 'Zoë, "the Bold"'),
    ],
)
def test_a_name_stays_text_in_the_csv(server, name, cell):
    party = Party(server, seats=0, start=False)
    party.join(name)
    party.join("Bea")
    ok(party.post("organiser", "start"))
    ok(party.act(1, "pass"))
    response = party.get(2, "ledger.csv")
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert list(csv.reader(io.StringIO(response.text))) == [
        ["planet", "name", "owner_seat", "owner", "ore", "crystal", "facilities", "as_of_turn"],
        ["1", "Planet 1", "1", cell, "10", "10", "shipyard research_facility", ""],
    ]


def test_the_csv_has_a_byte_order_mark_only_if_asked(party):
    plain, marked = (party.get(1, "ledger.csv", bom=bom).content for bom in (None, "true"))
    assert (plain[:6], marked) == (b"planet", b"\xef\xbb\xbf" + plain)


def test_a_planets_goods_can_be_followed_back_to_the_mining_roll(veteran):
    (home,) = (each for each in veteran.read(1, "ledger")["planets"][:2] if each["owner"] == 1)
    account = home["account"]
    delivered = next(
        each
        for each in entries(veteran, 1, account=account)
        if each["to"] == account and each["from"].startswith("ship:")
    )
    assert delivered["rolls"] == []
    assert delivered["from_name"].lower() in delivered["text"].lower()
    *_, mined = (
        each
        for each in entries(veteran, 1, account=delivered["from"], at=delivered["seq"])
        if each["to"] == delivered["from"]
    )
    ((face,),) = (roll["faces"] for roll in mined["rolls"])
    assert mined["from"].startswith("source:")
    assert str(face) in mined["text"]
