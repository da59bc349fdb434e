"""The shipped conformance suite on the built-in games, with what more we ask of our own."""

import pytest

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE
from projections.narrative.story import passage
from starledger.testing import Conformance
from starledger.testing.checks.options import situations
from starledger.testing.corpus import bot_game
from tests.conformance import game_pages
from tests.conformance.corpus import KITS


class BuiltIn(Conformance):
    least_secrets = 20

    def require_cases(self, found, what):
        assert found, what

    def test_its_page_in_the_docs_is_the_served_text(self):
        """If this fails, run `make docs`."""
        ruleset = self.kit.game.rules.id
        assert game_pages.path_of(ruleset).read_text("utf-8") == game_pages.rewritten(ruleset)

    def test_its_picture_has_a_legend_and_its_story_points_there(self, sandboxes):
        assert self.kit.game.rulebook.written_for(
            sandboxes[0].campaign.settings(self.kit.game.rules)
        ).legend
        records = (each for sandbox in sandboxes for each in sandbox.records)
        assert any(said.things for each in records for said in passage(each, REFEREE).sentences)

    def test_a_seat_that_is_waiting_can_look_too(self, sandboxes):
        waiting = (at for at in situations(sandboxes) if not at.is_awaited and at.mover != REFEREE)
        assert any(len(at.options) > len((Pass, Resign)) for at in waiting)

    def test_it_counts_only_choices_that_it_offers(self):
        game = self.kit.game
        sandbox, result = bot_game(self.kit, len(self.kit.setups) - 1, 0)
        offered = set(game.balance.choices(sandbox.campaign.settings(game.rules)))
        used = {(kind, name) for kind, names in result.used.items() for name in names}
        assert used <= offered
        assert bool(used) == bool(offered)


# In one group, a game's campaigns are played once, and not once in every worker.
for ruleset, kit in KITS.items():
    name = f"Test{ruleset.title()}"
    globals()[name] = pytest.mark.xdist_group(ruleset)(type(name, (BuiltIn,), {"kit": kit}))
