"""The odds of damage."""

from fractions import Fraction

from bot.cards.card import Findings, Picture, dotted
from bot.cards.chances import average, exactly, percent
from bot.pictures.charts import BLUE, ORANGE, RED, Chart, Column
from rules.dice.distribution import Distribution, quantile
from rules.twod20.edition import Edition
from rules.twod20.effects import written
from rules.twod20.odds.damage import Strike, stress_of
from rules.twod20.stress import HARM_THRESHOLD, Track, harms_from

# The chart leaves out each tail that is rarer than this.
_UNSEEN = Fraction(1, 1000)
_MOST_STEPS = 8
_HARMS = (("No Harm", BLUE), ("1 Harm", ORANGE), ("2 Harms", RED))


def damage_findings(
    strike: Strike, stress_left: int | None, scale: int, edition: Edition
) -> Findings:
    """Give the spread of stress and the chance of a Harm. With no track, only heavy hits count."""
    stress = stress_of(strike, edition)
    track = Track(0, max(stress.ways) + 1 if stress_left is None else stress_left)
    harms = {dealt: harms_from(dealt, track, scale) for dealt in stress.ways}
    harm, two_harms = stress.chance(harms.get), stress.chance(lambda it: harms[it] > 1)
    mean = stress.mean(int)
    title = f"{exactly(harm)} for a Harm, and {average(mean)} stress on average"
    lines = [
        dotted(
            f"{strike.dice} CD {written(strike.effects)}".strip(),
            strike.penetration and f"Penetration {strike.penetration}",
            resistance_text(strike),
            scale and f"Scale {scale}",
            stress_left is not None and f"{stress_left} stress left",
        ),
        dotted(
            f"A Harm takes {HARM_THRESHOLD + scale} stress"
            + ("" if stress_left is None else ", or filling the track"),
            two_harms and f"both at once: {percent(two_harms)}",
        ),
        *spread_lines(stress),
    ]
    facts = {
        "chance": str(stress.chance(lambda it: it >= HARM_THRESHOLD)),
        "mean": str(mean),
        "harm": str(harm),
        "two_harms": str(two_harms),
    }
    chart = _chart(stress, harms)
    return Findings(title, lines, facts, Picture("odds.png", f"{chart.title}. {title}", chart.png))


def resistance_text(strike: Strike) -> str:
    """Write the armor and cover that a strike meets."""
    return dotted(
        strike.armor and f"Resistance {strike.armor}",
        *(f"cover {cover}" for cover in strike.covers),
        strike.helmet and strike.covers and "helmet",
    )


def spread_lines(stress: Distribution[int]) -> list[str]:
    """Write the usual range of stress, and the chance to reach each of a few amounts."""
    low, high = _range(stress, Fraction(1, 10))
    first, last = _range(stress, Fraction(1, 100))
    first = max(1, first)
    amounts = range(first, last + 1, max(1, -(-(last + 1 - first) // _MOST_STEPS)))
    reached = (f"{n}: {percent(stress.chance(n.__le__))}" for n in amounts)
    usual = f"{low} to {high}" if low < high else low
    return [
        dotted(
            f"Usually {usual} stress",
            f"at most {max(stress.ways)}",
            0 in stress.ways and f"none {percent(stress.chance(lambda it: it == 0))}",
        ),
        f"At least {dotted(*reached)}" if amounts else "",
    ]


def _range(stress: Distribution[int], tail: Fraction) -> tuple[int, int]:
    return quantile(stress, tail), quantile(stress, 1 - tail)


def _chart(stress: Distribution[int], harms: dict[int, int]) -> Chart:
    low, high = _range(stress, _UNSEEN)
    columns = []
    for dealt in range(low, high + 1):
        chance = stress.ways.get(dealt, 0) / stress.total
        figure = percent(chance).rstrip("%") if chance >= 0.005 else ""
        columns.append(Column(str(dealt), [(chance, _HARMS[harms.get(dealt, 0)][1])], figure))
    shown = {count for dealt, count in harms.items() if low <= dealt <= high}
    key = [_HARMS[count] for count in sorted(shown)]
    return Chart("Chance of each amount of stress, in %", "Stress dealt", columns, key)
