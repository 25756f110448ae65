import pytest

from rules.twod20.chases.pursuit import (
    Pursuit,
    pursuit_dice,
    pursuit_total,
    resistance_met,
    settle_exchange,
    speed_advantage,
)
from rules.twod20.skill_test import Score, SkillTest


@pytest.mark.parametrize(
    ("pace", "distance", "winner", "total", "expected"),
    [
        (6, 3, "pursuer", 6, (12, 1, None)),
        (6, 3, "quarry", 6, (0, 5, None)),
        (6, 3, "pursuer", 4, (10, 3, None)),
        (6, 3, "pursuer", 5, (11, 2, None)),
        (10, 3, "pursuer", 3, (12, 2, None)),
        (12, 3, "pursuer", 1, (12, 2, None)),
        (12, 3, "pursuer", 0, (12, 3, None)),
        (12, 1, "pursuer", 9, (12, 0, "caught")),
        (12, 3, "quarry", 1, (11, 3, None)),
        (0, 5, "quarry", 1, (0, 6, "escaped")),
    ],
)
def test_a_pursuit_roll_moves_pace_and_distance(pace, distance, winner, total, expected):
    after = Pursuit(pace=pace, distance=distance).after(winner, total)
    assert (after.pace, after.distance, after.outcome) == expected


def test_resistance_and_the_spends_that_bear_on_it():
    assert pursuit_total(7, resistance_met(1)) == 6
    assert pursuit_total(7, resistance_met(1, hindrance=2), bonus_pace=1) == 5
    assert pursuit_total(7, resistance_met(3, evasion=2)) == 7
    assert pursuit_total(1, resistance_met(3)) == 0


def test_only_the_faster_vehicle_gains_dice():
    assert pursuit_dice(3) == 5
    assert pursuit_dice(3, speed_advantage(3, 2)) == 6
    assert pursuit_dice(3, speed_advantage(2, 3)) == 5
    assert pursuit_dice(3, speed_advantage(3, None)) == 5


@pytest.mark.parametrize(
    ("pursuer", "quarry", "expected"),
    [
        (([1, 5], 0), ([5, 15], 0), (True, False, 2)),
        (([5, 15], 0), ([5, 15], 0), (False, False, 0)),
        (([15, 15], 0), ([5, 15], 0), (False, True, 1)),
        (([5, 5], 1), ([5, 15], 0), (False, False, 0)),
        (([15, 15], 1), ([15, 15], 0), (False, True, 0)),
        (([15, 15], 1), ([15, 15], 2), (False, False, 0)),
    ],
)
def test_the_better_test_wins_an_exchange(pursuer, quarry, expected):
    first, second = (
        SkillTest(score=Score(10), faces=faces, difficulty=difficulty)
        for faces, difficulty in (pursuer, quarry)
    )
    settle_exchange(first, second)
    assert (first.passed, second.passed, first.momentum + second.momentum) == expected
