"""Turning whatever a plug-in's functions raise into one kind of failure, which names the game.

Left as they are, `SystemExit` would stop the event loop, and on Python 3.11 a `StopIteration` from
a thread would leave its caller waiting for good.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from domain.campaign.errors import Refusal
from infra.errors import GameFailed
from projections.game import AnyGame

T = TypeVar("T")


def guarded(game: AnyGame) -> AnyGame:
    copy: AnyGame = _guarded(game, game.rules.name, "")
    return copy


def _guarded(part: Any, game: str, name: str) -> Any:
    if isinstance(part, type):
        return part
    if is_dataclass(part) and not callable(part):
        inner = {
            f.name: getattr(part, f.name)
            for f in fields(part)
            if getattr(part, f.name) is not f.default
        }
        return replace(part, **{key: _guarded(each, game, key) for key, each in inner.items()})
    if name == "superseded":
        return tuple(_guarded(each, game, name) for each in part)
    return _function(part, game, name) if callable(part) else part


def _function(function: Callable[..., Any], game: str, name: str) -> Callable[..., Any]:
    def steps(result: Iterator[T]) -> Iterator[T]:
        with _naming(game, name):
            yield from result

    def call(*arguments: object) -> Any:
        with _naming(game, name):
            result = function(*arguments)
        return steps(result) if isinstance(result, Iterator) else result

    return call


@contextmanager
def _naming(game: str, function: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, GameFailed):
        raise
    except (Exception, SystemExit) as error:
        raise GameFailed(game, function, repr(error)) from error
