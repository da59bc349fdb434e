import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.databases import Postgres, Redis  # noqa: E402
from tests.support.party import Party  # noqa: E402
from tests.support.servers import ThreadServer  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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


@pytest.fixture
def party(server):
    """Two seats in the first turn of a game of Ledger and Lightyear."""
    return Party(server).play(2)
