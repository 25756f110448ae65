from fractions import Fraction

import icepool
import pytest

from rules.dice.chain import NEVER, forecasts
from rules.dice.distribution import certain, die, quantile, summed

D6 = die(6, int)


def test_a_sum_of_dice_is_icepools():
    expected = 7 @ icepool.d6
    assert summed(D6, 7).chances() == {it: expected.probability(it) for it in expected}
    assert summed(D6, 0).chances() == {0: 1}


def test_a_second_roll_is_weighted_by_its_own_size():
    # A coin decides between one d6 and nothing.
    rolled = die(2, int).then(lambda coin: D6 if coin == 1 else certain(0))
    assert rolled.chance(lambda it: it == 0) == Fraction(1, 2)
    assert rolled.mean(int) == Fraction(7, 4)


def test_quantiles_of_two_d6():
    two = D6.combine(D6, int.__add__)
    assert [quantile(two, Fraction(n, 36)) for n in (1, 2, 18, 35, 36)] == [2, 3, 7, 11, 12]


def test_a_fair_gambler_is_ruined_in_proportion_and_in_k_times_n_minus_k_steps():
    def bet(purse):
        return {purse - 1 or "ruined": 0.5, "rich" if purse == 9 else purse + 1: 0.5}

    forecast = forecasts([3], bet, int)[3]
    assert forecast.endings == pytest.approx({"ruined": 0.7, "rich": 0.3}, abs=1e-12)
    assert forecast.steps == pytest.approx(21)


def test_a_walk_that_can_get_stuck_says_how_often():
    steps = {0: {"done": 0.25, 1: 0.75}, 1: {2: 1.0}, 2: {1: 1.0}}
    assert forecasts([0], steps.get, int)[0].endings == {"done": 0.25, NEVER: 0.75}
