"""Testing a game with pytest. It needs the extra: `pip install "starledger[testing]"`."""

import pytest

# So that a failed check shows the values that it compared.
pytest.register_assert_rewrite(f"{__name__}.checks")

from starledger.testing.checks.suite import Conformance  # noqa: E402
from starledger.testing.kit import Kit, Twin  # noqa: E402
from starledger.testing.playtest import Playtest, loaded_dice  # noqa: E402

__all__ = ["Conformance", "Kit", "Playtest", "Twin", "loaded_dice"]
