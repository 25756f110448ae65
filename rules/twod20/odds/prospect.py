"""The odds of skill tests.

Rolls that score alike are played once, by a real `SkillTest` that stands in for all of them. So
whatever the rules make of a test, its odds follow.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice.distribution import Distribution, certain, die, summed, weighted
from rules.twod20.skill_test import D20, Score, SkillTest

# Settles two tests against each other, as `oppose` does.
Settle = Callable[[SkillTest, SkillTest], None]


class Result(NamedTuple):
    """How a test came out."""

    passed: bool
    momentum: int


class Prospect(NamedTuple):
    """A test that is yet to be rolled."""

    # Its faces are those that are set rather than rolled. Its helpers' faces are not read.
    test: SkillTest
    to_roll: int
    # True of a test that has been rolled already, helpers and all.
    settled: bool = False

    @property
    def dice(self) -> int:
        """Count the leader's d20s."""
        return len(self.test.faces) + self.to_roll

    def with_dice(self, dice: int) -> "Prospect":
        """Give the same test with another number of d20s."""
        return self._replace(to_roll=max(0, dice - len(self.test.faces)))

    def results(self, rivalry: "Rivalry | None" = None) -> Distribution[Result]:
        """Give the ways in which it comes out, by itself or opposed."""
        if rivalry:
            return self.against(*rivalry).map(lambda both: both[0])
        return weighted((_result(test), ways) for test, ways in self._stand_ins())

    def against(self, other: "Prospect", settle: Settle) -> Distribution[tuple[Result, Result]]:
        """Give the ways in which it and an opposing test come out, in that order."""

        def played(own: SkillTest, opposing: SkillTest) -> tuple[Result, Result]:
            own, opposing = replace(own), replace(opposing)
            settle(own, opposing)
            return _result(own), _result(opposing)

        theirs = other._stand_ins()
        return weighted(
            (played(own, opposing), ways * their_ways)
            for own, ways in self._stand_ins()
            for opposing, their_ways in theirs
        )

    def chance(self, rivalry: "Rivalry | None" = None) -> Fraction:
        """Give the chance to pass, or to win if it is opposed."""
        return self.results(rivalry).chance(lambda it: it.passed)

    def complication_chance(self) -> Fraction:
        """Give the chance of one Complication or more, on helpers' dice too."""
        test = self.test
        in_range = summed(die(D20, test.complicates).map(int), self.to_roll + len(test.assists))
        return in_range.chance(
            lambda count: replace(test, faces=test.faces + [D20] * count, assists=[]).complications
        )

    def _stand_ins(self) -> list[tuple[SkillTest, int]]:
        """List one rolled test for each number of successes, with the ways to reach it."""
        found: dict[int, tuple[SkillTest, int]] = {}
        for test, ways in self._rolled():
            first, earlier = found.get(test.successes, (test, 0))
            found[test.successes] = first, earlier + ways
        return list(found.values())

    def _rolled(self) -> Iterator[tuple[SkillTest, int]]:
        test = self.test
        if self.settled or test.score is None:
            yield test, 1
            return
        own = _hands((test.score,) * self.to_roll)
        for helpers, helpers_ways in _hands(tuple(it.score for it in test.assists)).ways.items():
            assists = [
                replace(it, face=face) for it, face in zip(test.assists, helpers, strict=True)
            ]
            for faces, ways in own.ways.items():
                rolled = replace(test, faces=[*test.faces, *faces], assists=assists)
                yield rolled, ways * helpers_ways


class Rivalry(NamedTuple):
    """The other side of an opposed test, and the rule that settles the two."""

    opponent: Prospect
    # Takes the test whose odds are wanted, then the opponent's.
    settle: Settle


def already_rolled(test: SkillTest) -> Prospect:
    """Give a test whose dice are on the table, for another to be set against."""
    return Prospect(test, 0, settled=True)


def _result(test: SkillTest) -> Result:
    return Result(test.passed, test.momentum)


@lru_cache(maxsize=2048)
def _hands(scores: tuple[Score, ...]) -> Distribution[tuple[int, ...]]:
    """Roll a d20 for each score, and keep one set of faces for each sum of successes."""
    if not scores:
        return certain(())
    *earlier, last = scores
    face_scoring = {last.successes(face): face for face in range(1, D20 + 1)}
    last_die = die(D20, lambda face: face_scoring[last.successes(face)])
    hands = _hands(tuple(earlier)).combine(last_die, lambda faces, face: (*faces, face))
    first: dict[int, tuple[int, ...]] = {}
    return hands.map(
        lambda faces: first.setdefault(sum(map(Score.successes, scores, faces)), faces)
    )
