"""Where a walk by chance ends, and how long it takes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

S = TypeVar("S", bound=Hashable)

# What a state leads to: states, endings, and under `_STEPS` the steps that it takes to get there.
_Row = dict[Hashable, float]
_STEPS = object()
NEVER = "never"


class Forecast(NamedTuple):
    """The chance of each ending, `NEVER` among them, and the average number of steps."""

    endings: dict[str, float]
    steps: float


class Chain(Generic[S]):
    """Solves by cutting states out one at a time, sending their ways in to their ways out.

    Nothing is iterated or subtracted, so the only error is that of rounding sums and products.
    """

    def __init__(
        self,
        starts: Iterable[S],
        step: Callable[[S], Mapping[S | str, float]],
        order: Callable[[S], Any],
    ) -> None:
        """Take a step to a string as an ending. It is quickest if `order` keeps neighbours near."""
        self._rows: dict[Hashable, _Row] = {}
        self._ways_in: dict[Hashable, set[Hashable]] = defaultdict(set)
        states = sorted(self._explore(starts, step), key=order)
        for state in states:
            self._cut_out(state)
        for state in reversed(states):
            row = self._rows[state]
            for later in [it for it in row if it in self._rows]:
                _add(row, self._rows[later], row.pop(later))

    def forecast(self, start: S) -> Forecast:
        """Give the ends of the walk from one of the starts."""
        row = self._rows[start]
        return Forecast({end: it for end, it in row.items() if isinstance(end, str)}, row[_STEPS])

    def _explore(
        self, starts: Iterable[S], step: Callable[[S], Mapping[S | str, float]]
    ) -> list[S]:
        found = list(dict.fromkeys(starts))
        seen = set(found)
        for state in found:
            row = self._rows[state] = {_STEPS: 1.0}
            for after, chance in step(state).items():
                row[after] = chance
                self._ways_in[after].add(state)
                if not isinstance(after, str) and after not in seen:
                    seen.add(after)
                    found.append(after)
        return found

    def _cut_out(self, state: Hashable) -> None:
        row = self._rows[state]
        row.pop(state, None)
        if len(row) == 1:
            row[NEVER] = 1.0
        leaving = sum(chance for after, chance in row.items() if after is not _STEPS)
        ways_in = self._ways_in.pop(state, set()) - {state}
        for after in row:
            row[after] /= leaving
            self._ways_in[after] |= ways_in
            self._ways_in[after].discard(state)
        for earlier in ways_in:
            _add(self._rows[earlier], row, self._rows[earlier].pop(state))


def _add(row: _Row, other: _Row, share: float) -> None:
    for after, chance in other.items():
        row[after] = row.get(after, 0.0) + share * chance
