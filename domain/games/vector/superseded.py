"""Earlier versions of the rules, by which the audit judges old records."""

from dataclasses import replace

from domain.games.vector.rules import RULES

VERSION_1 = replace(RULES, version=1)
"""It had fewer settings. With `EARLIER` for those, today's rules decide as it did."""
