import pytest

from tests.conformance.corpus import SETUP_PARAMS, bot_game, random_game


@pytest.fixture(params=SETUP_PARAMS)
def sandboxes(request):
    return bot_game(*request.param)[0], random_game(*request.param)
