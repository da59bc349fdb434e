"""The whole suite."""

from typing import ClassVar

from starledger.testing.checks.bots import BotChecks
from starledger.testing.checks.notices import NoticeChecks
from starledger.testing.checks.options import OptionChecks
from starledger.testing.checks.pictures import PictureChecks
from starledger.testing.checks.play import PlayChecks
from starledger.testing.checks.secrecy import SecrecyChecks
from starledger.testing.checks.storage import StorageChecks
from starledger.testing.checks.telling import TellingChecks
from starledger.testing.kit import Kit


class Conformance(
    BotChecks,
    PictureChecks,
    TellingChecks,
    OptionChecks,
    NoticeChecks,
    SecrecyChecks,
    StorageChecks,
    PlayChecks,
):
    """What every game promises. Subclass it with a name that begins `Test`, and give it a `kit`.

    A later release may add tests, and so find a fault that an earlier one missed.
    """

    kit: ClassVar[Kit]
    """The game to test, and how."""
