"""What a client's author meets in a browser."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.party import Party


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_the_docs_are_browsable_and_can_send_a_request_with_no_other_host(page, server):
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{server.url}/docs")
    party = Party(server)
    page.get_by_label("Search").fill("actions")
    page.get_by_role("link", name="act", exact=True).click()
    expect(page.get_by_text("not_your_turn")).to_be_visible()
    page.get_by_label("Token").fill(party.tokens[party.to_move])
    page.get_by_label("id", exact=True).fill(party.id)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("status")).to_contain_text('"seq": 5')
    for name in ("Action", "VectorMove"):
        page.get_by_role("main").get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    unread = page.evaluate("""() => {
        const unread = [];
        const search = document.querySelector("nav input");
        search.value = "";
        search.oninput();
        document.body.hidden = true;
        for (const link of document.querySelectorAll("nav a[href*='/']")) {
            history.replaceState(null, "", link.href);
            dispatchEvent(new Event("hashchange"));
            const text = document.querySelector("main").textContent;
            if (!text.startsWith(link.textContent) || /undefined|\\[object /.test(text))
                unread.push(link.textContent);
        }
        return unread;
    }""")
    assert unread == []
    assert [url for url in asked if not url.startswith(server.url)] == []
    assert errors == []


def test_a_page_on_another_origin_can_play_with_a_bearer_token(page, server, tmp_path):
    party = Party(server)
    (tmp_path / "index.html").write_text("<title>Elsewhere</title>")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    script = """async ([url, token]) => {
        const post = async (route, key) => {
            const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": key,
                              "Content-Type": "application/json" };
            const body = '{"action": {"type": "pass"}}';
            const reply = await fetch(url + route, { method: "POST", headers, body });
            const { code } = await reply.json();
            return [reply.status, reply.headers.get("Starledger-Repeated"), code];
        };
        const socket = new WebSocket(url.replace("http", "ws") + "/stream");
        socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token }));
        const first = await new Promise((heard) => (socket.onmessage = heard));
        return [JSON.parse(first.data).type,
                await post("/actions", "a"), await post("/actions", "a"),
                await post("/start", "b"), await post("/nowhere", "c")];
    }"""
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as elsewhere:
        Thread(target=elsewhere.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{elsewhere.server_port}/")
        seen = page.evaluate(script, [server.url + party.path, party.tokens[party.to_move]])
        elsewhere.shutdown()
    assert seen == [
        "welcome",
        [201, None, None],
        [201, "true", None],
        [403, None, "wrong_role"],
        [404, None, "no_such_route"],
    ]
