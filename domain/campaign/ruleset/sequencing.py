"""Running one rule after another within an action."""

from collections.abc import Callable, Generator, Iterable

from domain.campaign.ruleset.rules import EventT, StateT


def sequencer(
    evolve: Callable[[StateT, EventT], StateT],
) -> Callable[[StateT, Iterable[EventT]], Generator[EventT, None, StateT]]:
    """Makes a game's `then`, which yields a rule's events and returns the state after them.

    So the next rule sees what the last one did: `state = yield from then(state, move(state))`.
    """

    def then(state: StateT, events: Iterable[EventT]) -> Generator[EventT, None, StateT]:
        for event in events:
            state = evolve(state, event)
            yield event
        return state

    return then
