"""`/docs` carries ids and tokens from one call to the next."""

import json
import struct
import zlib

import pytest
from playwright.sync_api import expect

from tests.support.party import Party

C = "/v1/campaigns/{id}"


class Docs:
    def __init__(self, person):
        self.page, self.errors, self.url = person.page, person.errors, f"{person.url}/docs"
        self.holder, self.token = self.page.get_by_label("Send as"), self.page.get_by_label("Token")
        self.answer = self.page.get_by_role("status")
        self.memory = self.page.get_by_role("region", name="Remembered")

    def open(self, operation):
        self.page.goto(f"{self.url}#operation/{operation}")
        expect(self.page.get_by_role("heading", name=operation, exact=True)).to_be_visible()
        return self

    def send(self, status=None):
        with self.page.expect_request("**/v1/**") as sent:
            self.page.get_by_role("button", name="Send", exact=True).click()
        expect(self.answer).to_have_attribute("aria-busy", "false")
        self.request, text = sent.value, self.answer.inner_text()
        assert text.startswith(str(status or 20)), text
        return json.loads(text[text.index("\n{") :]) if "\n{" in text else None

    def call(self, operation):
        return self.open(operation).send()

    @property
    def bearer(self):
        return self.request.headers.get("authorization", "").removeprefix("Bearer ")

    def begin(self, server):
        party = Party.resumed(server, None, {})
        party.adopt(self.call("create_campaign"))
        self.open("take_a_seat")
        party.tokens |= {seated["seat"]: seated["token"] for seated in (self.send(), self.send())}
        self.call("start_campaign")
        return party


@pytest.fixture
def docs(person):
    return Docs(person())


def test_a_campaign_is_created_and_played_by_pressing_send(docs, server):
    party = docs.begin(server)
    for value in (party.id, party.invite, *party.tokens.values()):
        expect(docs.memory).to_contain_text(value)
    movers = []
    for _ in range(4):
        movers.append(party.to_move)
        hint = docs.call("get_hint")
        assert docs.call("check_action")
        assert docs.request.post_data_json == hint
        record = docs.call("act")
        assert (record["actor"], docs.request.post_data_json) == (movers[-1], hint)
    assert set(movers) == {1, 2}
    # A second press must not fall back to the example, which passes.
    assert json.loads(docs.page.get_by_label("Body").input_value()) == hint


def test_each_step_of_a_proposal_is_sent_by_someone_who_may(docs, server):
    party = docs.begin(server)

    def propose():
        docs.open("open_proposal").holder.select_option("seat 2")
        docs.page.get_by_label("Body").fill('{"type": "amend", "turn_seconds": 7200}')
        return docs.send()["id"]

    assert propose() == docs.call("withdraw_proposal")["id"]
    assert docs.bearer == party.tokens[2]
    assert propose() == docs.call("rule")["id"]
    assert docs.bearer == party.tokens["organiser"]
    assert {"id": propose(), "status": "upheld"} == docs.call("vote")
    assert docs.bearer == party.tokens[1]


def test_a_new_token_takes_the_place_of_the_old(docs, server):
    docs.begin(server)
    docs.open("rotate_token").holder.select_option("organiser")
    new = {"organiser": docs.send()["token"]}
    new["spectator"] = docs.call("rotate_spectator_token")["token"]
    new["seat 2"] = docs.call("replace_player")["token"]
    docs.open("get_view")
    for holder, viewer in (("organiser", "referee"), ("spectator", "spectator"), ("seat 2", 2)):
        docs.holder.select_option(holder)
        assert (docs.send()["viewer"], docs.bearer) == (viewer, new[holder])


def test_it_outlasts_a_reload_and_a_refusal_but_not_the_tab_or_forgetting(docs, server):
    party = docs.begin(server)
    docs.open("get_view").page.get_by_label("id", exact=True).fill("mistyped")
    docs.send(status=4)
    docs.errors.clear()
    docs.page.reload()
    docs.send()
    assert party.path in docs.request.url

    other_tab = docs.page.context.new_page()
    other_tab.goto(docs.page.url)
    expect(other_tab.get_by_label("Token")).to_have_value("")
    docs.memory.get_by_role("button", name="Forget").click()
    expect(docs.token).to_have_value("")
    stored = docs.page.evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])")
    assert party.id not in stored


def test_a_pasted_token_is_carried_and_no_other_campaigns_is_offered(docs, server, party):
    docs.begin(server)
    docs.open("get_view").token.fill(party.tokens[party.to_move])
    docs.page.get_by_label("id", exact=True).fill(party.id)
    docs.send()
    docs.call("get_hint")
    assert docs.call("act")["seq"] == party.head
    expect(docs.holder.locator("option")).to_have_text(["pasted", "whoever is typed below"])


def _png(width, height):
    def chunk(kind, data):
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + b"\xff\0\0" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def _with_made_up_routes(docs, server):
    """The page goes by the shapes in the contract, so it must cope with routes it never saw."""
    contract = server.http.get("/openapi.json").json()
    view = contract["paths"][f"{C}/view"]["get"]
    contract["components"]["schemas"]["Keyed"] = {"properties": {"key": {"type": "string"}}}
    keyed = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Keyed"}}}}
    responses = {"200": {"description": "OK"}, "304": {"description": "It is as it was."}}

    def add(name, method, path, reply, *headers, **more):
        names = [("path", step[1:-1]) for step in path.split("/") if step.startswith("{")]
        parameters = [
            {"name": name, "in": place, "required": place == "path", "schema": {"type": "string"}}
            for place, name in [*names, *(("header", each) for each in headers)]
        ]
        own = {"operationId": name, "parameters": parameters, "responses": responses}
        contract["paths"][path] = {method: view | own | more}
        pattern = "/".join("*" if step.startswith("{") else step for step in path.split("/"))
        docs.page.route(f"**{pattern}*", lambda route: route.fulfill(**reply))

    add("cut", "post", "/v1/cuttings", {"json": {"key": "the-key"}}, security=[])
    add("whoami", "get", "/v1/self", {"json": {}}, security=[{"playerKey": []}])
    add("drop", "delete", "/v1/spare", {"json": {}}, security=[{"playerKey": []}])
    add("tie", "put", f"{C}/tie", {"status": 204}, requestBody=keyed)
    add("lend", "post", f"{C}/loans", {"json": {"id": "a1", "token": "lent", "seat": 1}})
    add("recall", "delete", f"{C}/loans/{{loan}}", {"status": 204})
    add("draw", "get", f"{C}/sketch", {"body": _png(3, 2), "content_type": "image/png"})
    same = {"status": 304, "headers": {"ETag": '"7"'}}
    add("poll", "get", f"{C}/poll", same, "If-None-Match", "Starledger-Role")
    docs.page.route("**/openapi.json", lambda route: route.fulfill(json=contract))


def test_keys_and_the_members_of_any_collection_are_carried(docs, server):
    _with_made_up_routes(docs, server)
    party = docs.begin(server)
    docs.call("cut")
    docs.call("whoami")
    assert docs.bearer == "the-key"
    docs.call("tie")
    assert docs.request.post_data_json == {"key": "the-key"}
    assert docs.bearer == party.tokens[party.to_move]

    docs.open("lend").holder.select_option("organiser")
    docs.send()
    for holder, token in (("loan a1", "lent"), ("seat 1", party.tokens[1])):
        docs.holder.select_option(holder)
        expect(docs.token).to_have_value(token)
    docs.call("recall")
    assert docs.request.url.rstrip("?").endswith(f"{party.path}/loans/a1")
    assert docs.bearer == party.tokens["organiser"]
    expect(docs.memory).not_to_contain_text("loan")
    expect(docs.open("replace_player").holder).to_have_value("seat 2")
    docs.call("drop")
    expect(docs.memory).not_to_contain_text("the-key")


def test_a_picture_is_drawn_and_a_304_is_an_answer(docs, server):
    _with_made_up_routes(docs, server)
    docs.begin(server)
    docs.call("draw")
    corner = "canvas => [...canvas.getContext('2d').getImageData(2, 1, 1, 1).data]"
    assert docs.answer.get_by_role("img").evaluate(corner) == [255, 0, 0, 255]

    docs.open("poll").page.get_by_label("If-None-Match").fill('"7"')
    expect(docs.page.get_by_role("heading", name="Answer: 304")).to_be_visible()
    docs.send(status=304)
    expect(docs.answer).to_contain_text('etag: "7"')
    assert docs.request.headers["if-none-match"] == '"7"'
    assert "starledger-role" not in docs.request.headers
