import pytest

from tests.web.browsers import Person, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def person(browser, server):
    """Makes people. A test that provokes a console error takes it out of `errors`."""
    people = []

    def arrive(at=server, beside=None, **options):
        """`beside` is someone whose browser this is another tab of."""
        people.append(Person(browser, at, context=beside and beside.context, **options))
        return people[-1]

    yield arrive
    errors = [error for each in people for error in each.errors]
    for each in people:
        each.context.close()
    assert not errors
