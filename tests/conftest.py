import gc
import os
from contextlib import closing

import pytest
from hypothesis import settings

from infra.store.backup import copy, working_copy
from infra.store.opening import open_store

pytest.register_assert_rewrite("tests.support")

from tests.support.databases import Postgres, Redis  # noqa: E402
from tests.support.party import Party  # noqa: E402
from tests.support.servers import ThreadServer  # noqa: E402

ALL_SETUPS = (
    "test_a_secret_",
    "test_the_suite_meets",
    "test_easy_and_hard",
    "test_each_ending_says",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Whole games stay in memory, and by default the collector would go over them again and again.
gc.set_threshold(50_000, 20, 100)


def pytest_xdist_auto_num_workers():
    """Many tests wait on a server, so one more than there are cores keeps them all busy."""
    return os.cpu_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        if given.get("store_kind") == "postgres" or {"postgres", "redis"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.database_server)
        if item.path.parent.name == "conformance":
            if "ruleset" in given:
                item.add_marker(pytest.mark.xdist_group(given["ruleset"]))
            # `make test-fast` takes only each game's first set-up.
            if given.get("setup_number") or item.originalname.startswith(ALL_SETUPS):
                item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _frequent_polls():
    """Tests that move a server's clock then wait less for it to notice."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("infra.polling.POLL_SECONDS", 0.1)
        yield


@pytest.fixture(scope="module")
def fixed_dice_secret():
    """Proved dice take no seed, so this is what makes a test of them repeatable."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("infra.runtime.creation.token_hex", lambda size: "5c" * size)
        yield


def pytest_generate_tests(metafunc):
    if "store_kind" not in metafunc.fixturenames:
        return
    if metafunc.definition.get_closest_marker("both_channels"):
        kinds = [("sqlite", "direct"), ("postgres", "direct"), ("sqlite", "asgi")]
        metafunc.parametrize(("store_kind", "channel"), kinds)
    elif metafunc.definition.get_closest_marker("both_stores"):
        metafunc.parametrize("store_kind", ["sqlite", "postgres"])


@pytest.fixture
def store_kind():
    return "sqlite"


@pytest.fixture
def channel():
    """How frames reach a socket: by the direct write of `starledger serve`, or through ASGI."""
    return "direct"


@pytest.fixture(scope="session")
def postgres():
    with Postgres("fsync=off") as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("shared") / "starledger.db") as running:
        yield running


@pytest.fixture(scope="session")
def postgres_server(postgres):
    with ThreadServer(postgres.database()) as running:
        yield running


@pytest.fixture(scope="session")
def asgi_server(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("asgi") / "starledger.db", channel="asgi") as running:
        yield running


@pytest.fixture
def server(request, store_kind, channel):
    """Shared, so a test that moves its clock, restarts it or edits its file takes `own_server`."""
    return request.getfixturevalue("asgi_server" if channel == "asgi" else f"{store_kind}_server")


@pytest.fixture
def databases(request, store_kind, tmp_path):
    """Makes empty databases of the kind under test."""
    if store_kind == "postgres":
        return lambda name: request.getfixturevalue("postgres").database()
    return lambda name: tmp_path / f"{name}.db"


@pytest.fixture
def own_server(databases, channel):
    with ThreadServer(databases("starledger"), channel=channel) as running:
        yield running


@pytest.fixture(scope="session")
def long_database(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("long") / "starledger.db") as running:
        return running.path, Party(running).play(310)


@pytest.fixture
def long_party(long_database, databases, channel):
    """A game of 314 records, played once and copied to a server of the test's own."""
    (original, party), database = long_database, databases("long")
    with working_copy(original) as source, closing(open_store(str(database))) as target:
        copy(source, target)
    with ThreadServer(database, channel=channel) as running:
        yield Party.resumed(running, party.id, dict(party.tokens))


@pytest.fixture
def party(server):
    """Two seats in the first turn of a game of Ledger and Lightyear."""
    return Party(server).play(2)
