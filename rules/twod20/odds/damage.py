"""The odds of challenge dice, and of the stress that they deal."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from msgspec import Struct, field

from rules.dice.distribution import Distribution, die, summed
from rules.refusal import Refusal
from rules.twod20.challenge import Tally, tally
from rules.twod20.combat.damage import cover_left, stress_past
from rules.twod20.cover import Cover
from rules.twod20.edition import CHALLENGE_SIDES, Edition
from rules.twod20.effects import Effects

MOST_DICE = 60
# The work grows with the totals that dice can show, and a campaign may renumber their faces.
HIGHEST_TOTAL = 180


class Blow(Struct, kw_only=True):
    """Damage dice, and the Resistance that they meet."""

    dice: int
    effects: Effects = {}
    armor: int = 0
    cover: Cover = field(default_factory=Cover)
    penetration: int = 0


class Dealt(NamedTuple):
    """The stress that got through, and the Icons that came with it."""

    stress: int
    icons: int


def check_size(dice: int, edition: Edition) -> None:
    """Refuse more challenge dice than can be worked out at once, or any if the game has none."""
    if not edition.challenge_dice:
        raise Refusal(
            f"{edition.title} has no challenge dice, so damage is not a matter of chance. "
            "The GM can turn on challenge_dice in /campaign settings."
        )
    most = min(MOST_DICE, HIGHEST_TOTAL // max(1, *edition.challenge_scores))
    if dice > most:
        raise Refusal(
            f"Odds are worked out for at most {most} challenge dice, and that is {dice}. "
            "Ask about fewer."
        )


def tallies(dice: int, edition: Edition, effects: Effects | None = None) -> Distribution[Tally]:
    """Give what challenge dice come to."""
    # Icons never reach `base`, so one whole number carries both sums.
    base = dice + 1
    one = die(CHALLENGE_SIDES, lambda face: tally([face], edition, effects))
    packed = summed(one.map(lambda it: it.total * base + it.icons), dice)
    return packed.map(lambda it: Tally(*divmod(it, base)))


def dealt_by(blow: Blow, edition: Edition) -> Distribution[Dealt]:
    """Give the stress of a blow, after armor and the cover roll."""
    effects, penetration = blow.effects, blow.penetration
    cover_die = die(CHALLENGE_SIDES, lambda face: blow.cover.resistance([face], edition))

    @cache
    def resistances(cover_dice: int) -> list[tuple[int, int]]:
        # Dice that Destructive took still count their ways, so that every roll has as many.
        unrolled = cover_die.total ** (blow.cover.dice - cover_dice)
        rolled = summed(cover_die, cover_dice).ways
        return [(blow.armor + cover, ways * unrolled) for cover, ways in rolled.items()]

    dealt: dict[tuple[int, int], int] = defaultdict(int)
    for rolled, ways in tallies(blow.dice, edition, effects).ways.items():
        icons = rolled.icons
        for resistance, its_ways in resistances(cover_left(blow.cover.dice, icons, effects)):
            dealt[stress_past(rolled, effects, resistance, penetration), icons] += ways * its_ways
    return Distribution({Dealt(*outcome): ways for outcome, ways in dealt.items()})


def stress_of(blow: Blow, edition: Edition) -> Distribution[int]:
    """Give the spread of a blow's stress."""
    return dealt_by(blow, edition).map(lambda it: it.stress)
