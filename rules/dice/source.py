"""Where the faces of dice come from."""

from collections.abc import Iterable
from random import Random

from rules.refusal import Refusal


class Dice:
    """A source of chance that remembers what it rolled.

    It shows the `given` faces first, and then draws from `chance`.
    """

    def __init__(self, chance: Random | None = None, given: Iterable[int] = ()) -> None:
        self._chance = chance
        self._given = tuple(given)
        self.rolled: list[int] = []

    @property
    def given_used(self) -> int:
        """Count the given faces that have been shown."""
        return min(len(self.rolled), len(self._given))

    def roll(self, sides: int) -> int:
        """Roll one die."""
        if len(self.rolled) < len(self._given):
            face = self._given[len(self.rolled)]
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}. Enter other dice.")
        elif self._chance:
            face = self._chance.randrange(sides) + 1
        else:
            raise LookupError("the given faces ran out, and there is no source of chance")
        self.rolled.append(face)
        return face

    def roll_many(self, count: int, sides: int) -> list[int]:
        """Roll several dice of one size."""
        return [self.roll(sides) for _ in range(count)]
