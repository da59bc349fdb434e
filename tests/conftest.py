import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.party import Party  # noqa: E402
from tests.support.servers import Running  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test that moves its clock, restarts it or edits its file takes `own_server`."""
    with Running(tmp_path_factory.mktemp("shared") / "starledger.db") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Running(tmp_path / "starledger.db") as running:
        yield running


@pytest.fixture
def party(server):
    """Two seats in the first turn of a game of Ledger and Lightyear."""
    return Party(server).play(2)
