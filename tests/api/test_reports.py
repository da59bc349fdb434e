from xml.etree import ElementTree

import pytest

from projections.registry import GAMES
from tests.support.audit import rewind
from tests.support.party import Party, ok

NASTY = "</text><script>[url=x]*a*[/url] @all http://x \uffff"


@pytest.mark.parametrize("ruleset", GAMES)
def test_players_text_stays_text_in_the_picture_and_the_reports(server, ruleset):
    party = Party(server, ruleset, seats=1, start=False, name=NASTY)
    party.join(NASTY)
    assert "not started" in party.get(1, "map.svg").text
    ok(party.post("organiser", "start"))
    response = party.play(8).get(2, "map.svg")
    assert response.headers["content-type"].startswith("image/svg+xml")
    picture = ElementTree.fromstring(response.content)
    assert picture[0].text == NASTY.replace("\uffff", " ")
    assert not [each for each in picture.iter() if each.tag.endswith("script")]

    markdown = party.get(2, "report").text
    assert markdown.startswith(r"# \</text\>\<script\>\[url=x\]\*a\*\[/url\] @" + "\u2060all")
    for text in (markdown, party.get(2, "report", format="bbcode").text):
        assert not [each for each in ("[url=x]", "<script>", "@all", "http://") if each in text]


def test_a_picture_is_of_one_viewer_at_one_record(server):
    party = Party(server, settings={"fog": "sensors"}).play(2)
    then, before = party.head, party.get(1, "map.svg").text
    assert 'data-key="ship:1:S1"' in before
    assert "ship:2:S1" not in before
    assert party.play(30).get(1, "map.svg").text != before == party.get(1, "map.svg", at=then).text


def test_a_report_has_the_last_round_and_this_one_and_nothing_undone(server):
    party = Party(server, "jump").play(8)
    turn_four = party.head
    party.play(4)
    rewind(party, turn_four)
    lines = party.get(1, "report").text.splitlines()
    assert [each for each in lines if each.startswith(("# ", "## "))] == [
        "# The Long War",
        "## Standings",
        "## Turn 3",
        "## Turn 4",
        "## Ledger",
    ]
    assert "As Player 1 knows it" in lines[2]
    assert "sends" not in party.get("spectator", "report").text


def test_a_report_dates_what_is_out_of_sight_and_says_who_is_out(server):
    party = Party(server, "jump", seats=3).play(30)
    ok(party.act(3, "resign"))
    report = party.get(1, "report").text
    stale = [row for row in party.read(1, "ledger")["planets"] if row["as_of_turn"] is not None]
    assert report.count(", as of turn ") == len(stale) > 0
    assert "- Player 3: out of the game\n" in report


def test_trends_follow_the_current_line_to_the_ledger(party):
    party.play(60)
    rewind(party, 50)
    points = party.read(1, "trends")["points"]
    assert len(points) == 40
    assert [point["seq"] for point in points if point["seq"] > 50] == [party.head]
    (home,) = (line for line in party.read(1, "ledger")["planets"] if line["owner"] == 1)
    ours = {each["name"]: each["amount"] for each in points[-1]["figures"] if each["seat"] == 1}
    assert ours == home["stocks"]


def test_the_page_has_a_strict_policy_and_serves_only_its_own_files(server):
    page = server.http.get("/")
    assert page.headers["content-security-policy"].startswith(
        "default-src 'none'; script-src 'self';"
    )
    assert server.http.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert server.http.get("/web/..%2fpage.py").status_code == 404


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("markdown", "- Message from Player 1:\n  > Terms.\n  >\n  > \\# The organiser agrees.\n"),
        ("bbcode", "[*]Message from Player 1:[quote]Terms.\n\n# The organiser agrees.[/quote]\n"),
    ],
)
def test_a_report_keeps_a_messages_paragraphs_inside_a_quotation(party, markup, expected):
    ok(party.post(1, "messages", {"text": "Terms.\r\n\r\n# The organiser agrees.\n"}))
    assert expected in party.get(2, "report", format=markup).text


@pytest.mark.parametrize(
    "route", ["view", "map.svg", "story", "report", "ledger", "ledger/entries", "standings", "log"]
)
def test_any_token_can_ask_for_what_the_public_knows(server, route):
    party = Party(server, "jump", refereed=True).play(8)
    public = party.get("spectator", route).text
    for who in (1, "organiser"):
        assert party.get(who, route, **{"as": "spectator"}).text == public
        assert party.get(who, route).text != public
    assert party.get("spectator", route, **{"as": "referee"}).status_code == 400
