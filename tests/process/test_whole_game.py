import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import ConnectionClosed

from tests.support.party import Party, ok
from tests.support.servers import ProcessServer


def drain(socket, records):
    with socket, suppress(ConnectionClosed):
        while not records or not any(e["type"] == "game_ended" for e in records[-1]["events"]):
            records.append(socket.until("record")["record"])


def test_a_whole_game_survives_sigkill_with_both_seats_streaming(tmp_path):
    with (
        ProcessServer(tmp_path / "starledger.db", "--rate-limit", "0") as server,
        ThreadPoolExecutor(2) as pool,
    ):
        party = Party(server)
        streamed, acknowledged, kills = {1: [], 2: []}, {}, 0

        def follow():
            sockets = {seat: party.socket(seat, after=len(streamed[seat])) for seat in streamed}
            return [pool.submit(drain, sockets[seat], streamed[seat]) for seat in streamed]

        readers, request = follow(), None
        while True:
            try:
                if request is None:
                    view = party.view()
                    if view["status"] == "finished":
                        break
                    seat = view["awaiting"][0]
                    request = seat, party.read(seat, "hint")["action"], f"move {len(acknowledged)}"
                    if len(acknowledged) in (150, 296, 420):
                        # The kill lands somewhere in or around this action's commit.
                        threading.Timer(0.001, server.process.send_signal, [signal.SIGKILL]).start()
                acknowledged[request[2]] = request[0], ok(party.act(*request))
                request = None
            except httpx.TransportError:
                assert server.process.wait() == -signal.SIGKILL
                server.stop()
                for reader in readers:
                    reader.result()
                server.start()
                readers, kills = follow(), kills + 1
        for reader in readers:
            reader.result()

        logs = {seat: party.log(seat) for seat in streamed}
    assert kills == 3
    assert view["outcome"]["ending"] in ("elimination", "industrial", "technological", "military")
    assert streamed == logs
    assert [record["seq"] for _, record in acknowledged.values()] == list(range(5, view["seq"] + 1))
    assert all(logs[seat][record["seq"] - 1] == record for seat, record in acknowledged.values())
