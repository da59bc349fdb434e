"""The application needs nothing of uvicorn's."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from litestar.exceptions import WebSocketDisconnect
from litestar.testing import TestClient

from api.app import create_app
from api.context import ApiContext
from api.contract.documents import Contract
from infra.clock import system_clock
from infra.runtime.runtime import Runtime
from infra.store.opening import open_store
from projections.registry import GAMES
from tests.support.party import Party, ok


@pytest.fixture
def client(tmp_path):
    with closing(open_store(str(tmp_path / "db"))) as store:
        context = ApiContext(Runtime(store, GAMES, system_clock), Contract(GAMES))
        with TestClient(create_app(context)) as client:
            yield client


def test_litestars_test_client_can_follow_the_stream_and_act_on_it(client):
    party = Party(SimpleNamespace(http=client))
    with client.websocket_connect(f"{party.path}/stream") as socket:
        socket.send_json({"type": "hello", "token": party.tokens[1], "after": 3})
        assert socket.receive_json(timeout=60) == {"type": "welcome", "view": party.view(1)}
        ok(party.act(2, "pass"))
        socket.send_json({"type": "act", "key": "k", "action": {"type": "pass"}})
        frames = [socket.receive_json(timeout=60) for _ in range(4)]
    assert {"type": "accepted", "key": "k", "seq": 6} in frames
    assert [each["record"] for each in frames if "record" in each] == party.log(1)[3:]


def test_it_is_told_why_a_socket_closes(client):
    party = Party(SimpleNamespace(http=client))
    with client.websocket_connect(f"{party.path}/stream") as socket:
        socket.send_json({"type": "hello", "token": "nonsense"})
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json(timeout=60)
    assert closed.value.code == 4401
