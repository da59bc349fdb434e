"""What the suite's parts share."""

from typing import ClassVar

import pytest

from projections.simulation.sandbox import Sandbox
from starledger.testing.corpus import games_of
from starledger.testing.kit import Kit


class Checks:
    kit: ClassVar[Kit]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "setup_number" in metafunc.fixturenames:
            numbers = range(len(self.kit.setups))
            metafunc.parametrize("setup_number", numbers, ids=lambda n: f"setup-{n}")

    @pytest.fixture
    def sandboxes(self, setup_number: int) -> list[Sandbox]:
        return games_of(self.kit, setup_number)

    def require_cases(self, found: int, what: str) -> None:
        """A test that had nothing to examine has not passed."""
        if not found:
            pytest.skip(f"These games had no {what}.")
