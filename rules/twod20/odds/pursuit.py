"""The odds of a chase on the Pursuit Track, if nobody spends anything."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice.chain import Forecast, forecasts
from rules.refusal import Refusal
from rules.twod20.chases.pursuit import (
    SIDES,
    Pursuit,
    Side,
    pursuit_total,
    resistance_met,
    settle_exchange,
)
from rules.twod20.edition import Edition
from rules.twod20.odds.damage import tallies
from rules.twod20.odds.prospect import Prospect

# The chances are right to this many decimal places.
PLACES = 9
# Pairs of a Pace and a Distance. That is enough for any track that /chase sets up.
MOST_POSITIONS = 500


class Contender(NamedTuple):
    """One side of a chase."""

    test: Prospect
    # Its test in the next exchange, which may be rolled already or have a passing penalty.
    next_test: Prospect
    pursuit_dice: int
    hindrance: int = 0


class ChaseOdds(NamedTuple):
    """How a chase ends from where it stands, and how it would from each Distance."""

    forecast: Forecast
    by_distance: dict[int, Forecast]
    # Each side's chance to win a usual exchange.
    wins: dict[Side, Fraction]


class _Standing(NamedTuple):
    distance: int
    pace: int
    # Hindrance lasts until its side next wins.
    pursuer_hindrance: int = 0
    quarry_hindrance: int = 0
    is_next: bool = False


def check_length(pursuit: Pursuit) -> None:
    """Refuse a track that is too long to be worked out in a moment."""
    if (pursuit.max_pace + 1) * pursuit.max_distance > MOST_POSITIONS:
        raise Refusal(
            f"Odds are worked out for a track of at most {MOST_POSITIONS} positions, such as "
            "Pace 40 with Distance 12. The GM can shorten this one with /chase edit."
        )


def chase_odds(
    pursuit: Pursuit, resistance: int, sides: Mapping[Side, Contender], edition: Edition
) -> ChaseOdds:
    """Work out the chances of catch and escape."""
    pursuer, quarry = sides["pursuer"], sides["quarry"]
    wins = _wins(pursuer.test, quarry.test)
    next_wins = _wins(pursuer.next_test, quarry.next_test)

    @cache
    def totals(side: Side, hindrance: int, is_next: bool) -> dict[int, float]:
        """Give the chance that a side wins an exchange with each total."""
        met, win = resistance_met(resistance, hindrance), (next_wins if is_next else wins)[side]
        rolled = tallies(sides[side].pursuit_dice, edition)
        chances = rolled.map(lambda it: pursuit_total(it.total, met)).chances()
        return {total: float(win * chance) for total, chance in chances.items() if win}

    def exchange(now: _Standing) -> dict[_Standing | str, float]:
        track = replace(pursuit, distance=now.distance, pace=now.pace)
        after: dict[_Standing | str, float] = defaultdict(float)
        if draw := 1 - sum((next_wins if now.is_next else wins).values()):
            after[now._replace(is_next=False)] = float(draw)
        for side, hindrance, left in (
            (SIDES[0], now.pursuer_hindrance, (0, now.quarry_hindrance)),
            (SIDES[1], now.quarry_hindrance, (now.pursuer_hindrance, 0)),
        ):
            for total, chance in totals(side, hindrance, now.is_next).items():
                moved = track.after(side, total)
                after[moved.outcome or _Standing(moved.distance, moved.pace, *left)] += chance
        return after

    start = _Standing(pursuit.distance, pursuit.pace, pursuer.hindrance, quarry.hindrance, True)
    starts = {n: start._replace(distance=n) for n in range(1, pursuit.max_distance + 1)}
    solved = forecasts(starts.values(), exchange, _order)
    by_distance = {distance: solved[it] for distance, it in starts.items()}
    return ChaseOdds(by_distance[pursuit.distance], by_distance, wins)


def _wins(pursuer: Prospect, quarry: Prospect) -> dict[Side, Fraction]:
    results = pursuer.against(quarry, settle_exchange)
    return {
        "pursuer": results.chance(lambda both: both[0].passed),
        "quarry": results.chance(lambda both: both[1].passed),
    }


def _order(standing: _Standing) -> tuple[bool, int, _Standing]:
    """Put first the states that nothing leads back to, which are cut out at no cost."""
    hindrances = bool(standing.pursuer_hindrance) + bool(standing.quarry_hindrance)
    return not standing.is_next, -hindrances, standing
