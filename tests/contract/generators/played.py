"""What a generated client's own play must leave on the server."""

from projections.registry import GAMES
from tests.support.party import Party

# None is a default, so an amendment that sent defaults would show.
HOUSE_RULES = {
    "lightyear": {"draw_rounds": 5},
    "jump": {"neutral_points": 30},
    "vector": {"cooling": 3},
    "power": {"generators": [4, 5], "arc": 90},
    "builder": {"round_limit": 40},
}


def assert_played(server, campaigns):
    assert campaigns.keys() == GAMES.keys()
    for ruleset, (campaign, token) in campaigns.items():
        party = Party.resumed(server, campaign, {"spectator": token})
        usual = Party(server, ruleset).view()["game"]["settings"]
        view = party.view()
        assert view["game"]["settings"] == usual | HOUSE_RULES[ruleset] | {"round_limit": 50}
        # Creating, two seats, starting, proposing and voting make six.
        assert view["seq"] >= 6 + 4
