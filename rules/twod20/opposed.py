"""Opposed tests."""

from rules.twod20.skill_test import SkillTest


def oppose(active: SkillTest, reactive: SkillTest | None) -> None:
    """Settle two tests against each other. Afterwards only the winner's has `passed`.

    The winner keeps the difference in Momentum, and a tie goes to the active side. With no
    reactive test yet, the active one waits.
    """
    if reactive is None:
        active.held_back = True
        return
    active_wins = active.reaches_difficulty and (
        not reactive.reaches_difficulty or active.surplus >= reactive.surplus
    )
    active.held_back = not active_wins or reactive.at_cost > 0
    reactive.held_back = active_wins or active.at_cost > 0
    active.opposition, reactive.opposition = reactive.surplus, active.surplus


def resist(active: SkillTest, reactive: SkillTest) -> None:
    """Settle a test whose Difficulty the other side's successes have set.

    Reaching it wins. Otherwise the other side wins, with the shortfall as Momentum.
    """
    active.held_back, active.opposition = reactive.at_cost > 0, 0
    reactive.held_back = active.passed
    shortfall = max(0, active.difficulty - active.successes)
    reactive.opposition = reactive.surplus - shortfall
