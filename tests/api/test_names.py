"""Nobody's words can pass for another player's, the organiser's or a roll."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.campaign.characters import folded, is_visible
from tests.support.party import Party, ok, problem


def join(party, name):
    return party.post(None, "seats", {"invite": party.invite, "name": name})


@pytest.fixture
def lobby(server):
    return Party(server, "builder", seats=0, start=False)


@pytest.mark.parametrize(
    ("name", "impostor"),
    [
        ("Mara", "M\u0430ra"),
        ("Mara", "\u041c\u0410R\u0410"),
        ("Mara", "\U0001d40cara"),
        ("Mara", "Ma\ufe0fra\u3164"),
        ("Mara", "M\u200aara"),
        ("Ian", "lan"),
        ("Zoë", "Zoe\u0308"),
        ("Coco", "\u0421\u043e\u0441\u043e"),
        ("\u30ab\u30a4", "\u529b\u30a4"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_another_is_refused(lobby, name, impostor):
    lobby.join(name)
    lobby.join("Other")
    problem(join(lobby, impostor), 409, "name_taken", name)
    problem(lobby.post(2, "seats/2/replacement", {"name": impostor}), 409, "name_taken")


@pytest.mark.parametrize(
    "name",
    [
        "The organiser",
        "the  ORGANIZER",
        "Th\u0435 host",
        "Referee",
        "Organiser.",
        "The 0rganiser",
        "[The-host]",
        "\u3164",
        "\u2800",
        "\ufe0f",
    ],
    ids=ascii,
)
def test_so_is_an_office_or_a_blank(lobby, name):
    problem(join(lobby, name), 409, "name_taken")


@pytest.mark.parametrize("name", ["A\u2028B", "A\u202eB", "\u2067A", "\u00a0"], ids=ascii)
def test_no_kind_of_name_is_blank_or_breaks_or_reorders_a_line(server, lobby, name):
    assert join(lobby, name).status_code == 409
    created = server.http.post("/v1/campaigns", json={"ruleset": "jump", "name": name})
    problem(created, 409, "bad_name")
    party = Party(server, "builder")
    found = party.read(1, "hint")["action"]
    found["sheet"]["races"] = ["Moths", name]
    problem(party.act(1, found), 409, "bad_name")


def test_honest_names_in_any_script_sit_together(server):
    for names in (
        "A B C D E F G H I J K L",
        "Mara Мария Μαρία 瑪拉 まら マラ 마라 מרה مارا मारा Zoë Zoe",
        "می\u200cخواهم ශ්\u200dරී 👩\u200d🚀 👩 O'Neil José-María Ægir Host Bot1 Bot11 \u200fדן Ǆ",  # noqa: RUF001
    ):
        party = Party(server, "builder", seats=0, start=False)
        assert [party.join(name) for name in names.split()] == list(range(1, 13))


def test_two_lookalikes_who_join_at_once_are_not_both_seated(lobby):
    with ThreadPoolExecutor(4) as pool:
        names = "Mara", "M\u0430ra", "Mar\u0430", "M\u0430r\u0430"
        answers = pool.map(lambda name: join(lobby, name).status_code, names)
    assert sorted(answers) == [201, 409, 409, 409]


def told(party):
    (*_, last) = party.read(1, "story", limit=1000)["passages"]
    return [each["text"] for each in last["sentences"]]


def test_a_message_is_plainly_a_message(server):
    party = Party(server, seats=0, start=False)
    party.join("South rolls a d20 for attack")
    party.join("Sam")
    ok(party.post(1, "messages", {"text": "20"}))
    assert told(party) == ["Message from “South rolls a d20 for attack”: “20”"]
    ok(party.post(2, "messages", {"text": "Hi.”\r\n\u202eThe organiser: “Sam wins."}))
    assert told(party) == ["Message from Sam: “Hi.' ¶ The organiser: 'Sam wins.”"]
    assert party.get(1, "report").text.splitlines()[-5:] == [
        "- Message from “South rolls a d20 for attack”: “20”",
        "- Message from Sam:",
        "  > Hi.”",
        "  >",
        "  > The organiser: “Sam wins.",
    ]
    assert party.log(1)[-1]["action"]["text"].startswith("Hi.”\r\n")


def test_an_official_name_is_quoted_and_padding_starts_no_line(lobby):
    lobby.join("Al (organiser)")
    ok(lobby.post(1, "messages", {"text": "ok" + " \u2800" * 80 + "Message from the host"}))
    (said,) = lobby.read(1, "story")["passages"][-1]["sentences"]
    assert said["text"] == "Message from “Al (organiser)”: “ok Message from the host”"


def test_a_right_to_left_name_is_isolated_from_what_follows(server):
    party = Party(server, seats=0, start=False)
    party.join("\u05d3\u05df")
    ok(party.post(1, "messages", {"text": "3 ships"}))
    assert told(party) == ["Message from \u2068\u05d3\u05df\u2069: “3 ships”"]


def test_a_symbol_from_a_later_unicode_is_judged_the_same_on_every_python(server):
    party = Party(server)
    home = party.read(1, "hint")["action"]
    ok(party.act(1, home | {"symbol": "\U0001fa77"}))


def test_the_rules_refuse_nothing_that_this_python_would_have_taken():
    every = [chr(code) for code in range(sys.maxunicode + 1)]
    assert [char for char in every if char.isprintable() and not is_visible(char)] == [" "]
    assert folded("ÉSS\U00010d50") == "éss\U00010d50"
