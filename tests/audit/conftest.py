import pytest

from tests.support.audit import cli, exported_campaign


@pytest.fixture(scope="session")
def files(sqlite_server):
    return exported_campaign(sqlite_server)[1]


@pytest.fixture
def verify(tmp_path):
    def run(export, *flags, **beside):
        (tmp_path / "export.jsonl").write_bytes(export)
        for name, content in beside.items():
            (tmp_path / name).write_bytes(content)
            flags += (f"--{name}", tmp_path / name)
        return cli("verify", tmp_path / "export.jsonl", *flags)

    return run
