import pytest

from domain.campaign.errors import MOST_FAULTS, CampaignError, Faults, Refusal, require


def test_the_search_for_faults_stops_once_there_are_enough():
    looked_at = []

    def decide():
        with Faults() as fleets:
            for fleet in range(1000):
                with fleets.about("fleets", fleet), Faults() as ships:
                    for ship in range(7):
                        with ships.about("ships", ship):
                            looked_at.append(ship)
                            require(False, CampaignError.NO_SUCH_SEAT, "There is no such ship.")

    with pytest.raises(Refusal) as raised:
        decide()
    assert MOST_FAULTS <= len(looked_at) < MOST_FAULTS + 7
    assert [each.at for each in raised.value.faults[6:8]] == [
        "fleets/0/ships/6",
        "fleets/1/ships/0",
    ]
