"""A campaign driven through the public API alone."""

import json

from websockets.sync.client import connect


def ok(response):
    assert response.status_code in (200, 201), response.text
    return response.json()


def problem(response, status, code, saying=""):
    assert response.headers["content-type"] == "application/problem+json", response.text
    body = response.json()
    assert (response.status_code, body["code"]) == (status, code), body
    assert body["status"] == status
    assert saying in body["detail"]
    return body


def new_key(server):
    return ok(server.http.post("/v1/keys"))["key"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Party:
    """`who` is a seat's number, "organiser" or "spectator"."""

    def __init__(self, server, ruleset="lightyear", seats=2, bots=0, start=True, **terms):
        self.server = server
        if "dice" not in terms:
            terms = {"dice": "seeded", "seed": 1} | terms
        body = {"name": "The Long War", "ruleset": ruleset, **terms}
        self.adopt(ok(server.http.post("/v1/campaigns", json=body)))
        for number in range(1, seats + bots + 1):
            self.join(f"Player {number}", bot=number > seats)
        if start:
            ok(self.post("organiser", "start"))

    @classmethod
    def resumed(cls, server, campaign, tokens):
        party = cls.__new__(cls)
        party.server, party.id, party.tokens = server, campaign, tokens
        return party

    @property
    def path(self):
        return f"/v1/campaigns/{self.id}"

    def adopt(self, created):
        self.id = created["id"]
        self.invite = created["invite"]
        self.tokens = {who: created[f"{who}_token"] for who in ("organiser", "spectator")}

    def join(self, name, invite=None, **more):
        body = {"invite": invite or self.invite, "name": name, **more}
        seated = ok(self.post(None, "seats", body))
        if "token" in seated:
            self.tokens[seated["seat"]] = seated["token"]
        return seated["seat"]

    def headers(self, who, key=None):
        headers = bearer(self.tokens[who]) if who else {}
        return headers | ({"Idempotency-Key": key} if key else {})

    def get(self, who, route, **query):
        query = {name: value for name, value in query.items() if value is not None}
        return self.server.http.get(f"{self.path}/{route}", headers=self.headers(who), params=query)

    def post(self, who, route, body=None, key=None, raw=None):
        url, headers = f"{self.path}/{route}", self.headers(who, key)
        return self.server.http.post(url, headers=headers, json=body, content=raw)

    def send(self, method, who, route, body=None):
        return self.server.http.request(
            method, f"{self.path}/{route}", headers=self.headers(who), json=body
        )

    def grant(self, seat, scope, label="A bot"):
        """Its token then goes by the name of its scope."""
        made = ok(self.post(seat, "grants", {"scope": scope, "label": label}))
        self.tokens[scope] = made["token"]
        return made

    def attach(self, who, key=None):
        """The key then goes by the name "key"."""
        self.tokens["key"] = key = key or new_key(self.server)
        ok(self.send("PUT", who, "key", {"key": key}))
        return key

    def read(self, who, route, **query):
        return ok(self.get(who, route, **query))

    def view(self, who="spectator", at=None):
        return self.read(who, "view", at=at)

    @property
    def head(self):
        return self.view()["seq"]

    @property
    def to_move(self):
        return self.view()["awaiting"][0]

    def act(self, who, action, key=None, **more):
        action = {"type": action} if isinstance(action, str) else action
        return self.post(who, "actions", {"action": action, **more}, key)

    def play(self, actions):
        """Play on by the hints, until the game ends at the latest."""
        for _ in range(actions):
            awaiting = self.view()["awaiting"] or self.secretly_awaited()
            if not awaiting:
                break
            ok(self.act(awaiting[0], self.read(awaiting[0], "hint")["action"]))
        return self

    def secretly_awaited(self):
        seats = (who for who in self.tokens if isinstance(who, int))
        return [seat for seat in seats if seat in self.view(seat)["awaiting"]]

    def log(self, who, **query):
        records = []
        while page := self.read(who, "log", after=len(records), limit=1000, **query)["records"]:
            records += page
        return records

    def socket(self, who=None, **hello):
        url = self.server.url.replace("http", "ws") + f"{self.path}/stream"
        socket = Socket(url)
        if who:
            socket.send({"type": "hello", "token": self.tokens[who], **hello})
        return socket


class Socket:
    def __init__(self, url):
        self.raw = connect(url, proxy=None, max_queue=None, max_size=None).__enter__()

    def send(self, frame):
        self.raw.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    def receive(self):
        return json.loads(self.raw.recv(timeout=60))

    def until(self, *types):
        while (frame := self.receive())["type"] not in types:
            pass
        return frame

    def records_to(self, seq):
        records = [self.until("record")["record"]]
        while records[-1]["seq"] < seq:
            records.append(self.until("record")["record"])
        return records

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.raw.close()


def events(record, kind):
    return [event for event in record["events"] if event["type"] == kind]
