import pytest

from tests.contract.generators.traffic import Traffic
from tests.support.servers import ThreadServer


@pytest.fixture(scope="package")
def traffic(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("traffic") / "starledger.db") as server:
        return Traffic(server)
