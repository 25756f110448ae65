import pytest

from rules.dice.ordinary import read_expression, roll_expression
from rules.dice.source import Dice
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d20", [3, 12], 15),
        ("1d20+6", [9], 15),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6dl1", [1, 5, 3, 6], 14),
        ("4d6dh1", [1, 5, 3, 6], 9),
        ("2d20kl1", [17, 4], 4),
        ("2d20kh", [17, 4], 17),
        ("3d6!", [6, 2, 3, 6, 1], 18),
        ("d%", [100], 100),
        ("(2d6+1)*2", [3, 4], 16),
        ("2d6+1*2", [3, 4], 9),
        ("1d6/2", [5], 2),
        ("10-1d4-1", [3], 6),
        ("-1d4*2", [3], -6),
    ],
)
def test_totals(text, faces, total):
    result = roll_expression(read_expression(text), Dice(given=faces))
    assert (result.total, result.faces) == (total, faces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0d6", "1 die or more"),
        ("1d0", "sides"),
        ("1d1!", "2 to"),
        ("2d6kh3", "keep 3 of 2"),
        ("100d6+101d6", "at most 200"),
        ("(1d6", "bracket"),
        ("(" * 30 + "1d6" + ")" * 30, "nest"),
    ],
)
def test_what_cannot_be_rolled_is_refused_before_any_die(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_expression(text)


def test_division_by_a_rolled_zero_is_refused():
    with pytest.raises(Refusal, match="zero"):
        roll_expression(read_expression("6/(1d6-1)"), Dice(given=[1]))


def test_explosions_stop_at_the_dice_budget():
    result = roll_expression(read_expression("1d2!"), Dice(given=[2] * 1000))
    assert len(result.faces) == 300
