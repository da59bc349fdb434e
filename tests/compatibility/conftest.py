import gzip
from pathlib import Path

import psycopg
import pytest

HERE = Path(__file__).parent
SETS = sorted(path.parent for path in HERE.glob("*/starledger.db.gz"))
RELEASES = [folder for folder in SETS if folder.name.startswith("release-")]


def unpacked(folder, into):
    for packed in folder.glob("*.gz"):
        (into / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return into


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    """A folder with one set's files."""
    return unpacked(request.param, tmp_path)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """The same, for the sets that also have a release's programs and a PostgreSQL dump."""
    return unpacked(request.param, tmp_path)


@pytest.fixture
def released_database(release, store_kind, databases):
    if store_kind == "sqlite":
        return release / "starledger.db"
    url = databases("released")
    with psycopg.connect(url) as connection:
        connection.execute((release / "postgres.sql").read_bytes())
    return url
