"""Moments of play at which several topics have something to do."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from bot.table import Table

P = ParamSpec("P")


class Hook(Generic[P]):
    """Lets a topic act at a moment without that moment's module importing it."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, None]] = []

    def listen(self, listener: Callable[P, None]) -> Callable[P, None]:
        """Decorate a function to run at this moment."""
        self._listeners.append(listener)
        # By name, so that the order never depends on which module was imported first.
        self._listeners.sort(key=lambda it: (it.__module__, it.__name__))
        return listener

    def fire(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run every listener."""
        for listener in self._listeners:
            listener(*args, **kwargs)


# With whether there was time to rest. Open rolls are banked by then.
scene_ends: Hook[[Table, bool]] = Hook()
# After that, for /scene end alone: the scene that an adventure's start closes was never played.
played_scene_ends: Hook[[Table]] = Hook()
adventure_starts: Hook[[Table]] = Hook()
adventure_ends: Hook[[Table]] = Hook()
# With the name of a 2d20 campaign's setting that has just been changed.
settings_changed: Hook[[Table, str]] = Hook()
