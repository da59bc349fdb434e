import sys

import pytest

from tests.faults.fault_run import FaultRun


@pytest.mark.skipif(sys.platform != "linux", reason="the faults use /proc and prlimit")
@pytest.mark.parametrize("on_postgres", [False, True], ids=["sqlite", "postgres"])
def test_nothing_acknowledged_is_lost_or_doubled_under_every_fault(tmp_path, on_postgres):
    fault_run = FaultRun(tmp_path, on_postgres=on_postgres, seed=1, hurried=True)
    found = fault_run.run(actions=1500, kills=3, repeats=1)
    assert found.pop("acknowledged") >= 1500
    assert found.pop("battles") >= 2
    assert found.pop("rewinds") >= 4
    assert not any(found.values()), (found, fault_run.load.unexpected)
    assert len(fault_run.faults) == 5
