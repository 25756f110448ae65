"""/odds test."""

from functools import partial
from typing import Annotated

from bot.cards.card import Card, dotted
from bot.cards.odds.skill_tests import Choices, skill_test_findings
from bot.cards.rolls import reading
from bot.commands.odds.group import OnlyMe, odds
from bot.commands.options import Option
from bot.commands.rolls.attempts import Attempt, score_of
from bot.commands.rolls.chances import odds_may_use, prospect_of, rehearsed_roll, stage_for
from bot.commands.rolls.free_text import interpret, readings
from bot.commands.rolls.more_dice import MOST_HELPERS
from bot.commands.rolls.opposing import rivalry_of
from bot.commands.sheets import CharacterName, find_sheet, own_sheet
from bot.commands.traits import TraitNames, trait_terms
from bot.state.calls import Choice
from bot.state.rolls import Roll
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import counted, listed
from rules.refusal import Refusal
from rules.twod20.edition import Edition
from rules.twod20.notation import LONGEST_ROLL
from rules.twod20.scoring import focus_called


def _test_readings(table: Table, typed: str) -> list[Choice]:
    return [
        it for text in ([typed] if typed else ["12", "12 diff2"]) for it in readings(table, text)
    ]


TestText = Annotated[
    str,
    Option(
        "A test as /roll reads it: 12 focus3 diff2, or agility fight",
        longest=LONGEST_ROLL,
        suggest=_test_readings,
    ),
]


@odds.command("test")
def skill_test_odds(
    table: Table,
    dice: TestText,
    assists: Annotated[
        str, Option("Helpers' targets or names, such as: 10, 12 focus3, Ada", longest=LONGEST_ROLL)
    ] = "",
    against: Annotated[
        str, Option("The other side of an opposed test, such as: 3d20 tn11", longest=LONGEST_ROLL)
    ] = "",
    defending: Annotated[bool, Option("The other side starts the opposed test")] = False,
    traits: TraitNames = "",
    character: CharacterName = "",
    secret: OnlyMe = False,
) -> Card:
    """See the chance to pass, of a Complication, and the Momentum to expect, for 2 to 5 dice.

    A helper who is named uses their own sheet, with the same attribute and skill as the test.
    """
    if defending and not against:
        raise Refusal("defending needs another side. Give its test in against, such as 11.")
    edition, stage = table.edition, stage_for(table)
    attempt = _attempt(stage, dice, own_sheet(stage, character))
    attempt.terms += trait_terms(stage, traits)
    roll, sheets = rehearsed_roll(stage, attempt), [attempt.sheet]
    helpers = [part.strip() for part in assists.replace(";", ",").split(",") if part.strip()]
    if len(helpers) > MOST_HELPERS:
        raise Refusal(f"A test takes at most {MOST_HELPERS} helpers. Name fewer.")
    sheets += [_assist(stage, roll, helper) for helper in helpers]
    other = rehearsed_roll(stage, _attempt(stage, against, None)) if against else None

    prospect = prospect_of(stage, roll)
    choices = Choices(prospect.dice, prospect.dice - attempt.buy, edition)
    rivalry = (
        rivalry_of(roll, other, prospect_of(stage, other), edition, active=not defending)
        if other
        else None
    )
    work = partial(skill_test_findings, prospect, choices, rivalry)
    private = secret or not all(odds_may_use(table, it, private=False) for it in sheets)
    return Card("Odds of a test", _working(roll, other, edition), private=private, slow_part=work)


def _attempt(stage: Table, text: str, sheet: Sheet | None) -> Attempt:
    attempt = interpret(stage, text, sheet)
    if not isinstance(attempt, Attempt) or score_of(stage, attempt) is None:
        raise Refusal(
            f'"{text}" is not a skill test. Give a target, as in: 12 focus3 diff2. '
            "Challenge dice have /odds damage."
        )
    if sheet and not odds_may_use(stage, sheet, private=True):
        raise _hidden(sheet)
    return attempt


def _assist(stage: Table, roll: Roll, helper: str) -> Sheet | None:
    """Add a helper by target or by name, and give the sheet that was used."""
    sheet = None
    if stage.records.named(Sheet, helper) or not any(map(str.isdecimal, helper)):
        sheet = find_sheet(stage, helper)
        if not odds_may_use(stage, sheet, private=True):
            raise _hidden(sheet)
        if not (roll.attribute and roll.skill):
            raise Refusal(
                f"This test names no attribute and skill for {sheet.name} to help with. "
                "Name them, or give the helper's target as a number."
            )
        focus = focus_called(roll.focus, sheet, stage.edition)
        attempt = Attempt(sheet, roll.attribute, roll.skill, focus)
    else:
        attempt = _attempt(stage, helper, None)
    score = score_of(stage, attempt)
    assert score is not None
    roll.test.assist(helper, sheet.name if sheet else "", score, stage.dice, stage.edition)
    return sheet


def _hidden(sheet: Sheet) -> Refusal:
    return Refusal(f"{sheet.name}'s numbers are hidden. Give a target as a number, or ask the GM.")


def _working(roll: Roll, other: Roll | None, edition: Edition) -> list[str]:
    helpers = [f"{it.name} {it.score.target}".strip() for it in roll.test.assists]
    lines = [reading(roll, edition), f"Helped by {listed(helpers)}" if helpers else ""]
    if other:
        dice = counted(len(other.test.faces), "die", "dice")
        lines.append(dotted(f"Against {dice}", reading(other, edition)))
    if other and edition.opposed_tests == "difficulty":
        lines.append("The starting side's Difficulty is the other side's successes.")
    return lines
