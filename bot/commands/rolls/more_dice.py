"""Changing a test's dice: rerolls and helpers."""

from typing import Annotated

from bot.cards.card import Card
from bot.commands.declare import action
from bot.commands.hooks import Hook
from bot.commands.options import LONGEST_NAME, Option
from bot.commands.rolls.attempts import Attempt, score_of
from bot.commands.rolls.options import Target
from bot.commands.rolls.picker import ask_for_scores
from bot.commands.rolls.stakes import need_unlocked, open_roll, own_roll, remark, settle
from bot.commands.sheets import own_sheet
from bot.state.calls import Field, Form, call
from bot.state.rolls import Roll
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import fold
from rules.refusal import Refusal
from rules.twod20.scoring import focus_called

MOST_HELPERS = 10

# With the test and the helper's id, before their die is rolled. A listener may refuse.
before_assist: Hook[[Table, Roll, str]] = Hook()


@action("roll.reroll", anywhere=True)
def reroll(table: Table, roll: str, dice: list[int]) -> Card:
    """Reroll the chosen dice. A helper's die keeps that helper's target."""
    changed = own_roll(table, roll, "reroll it")
    reroll_dice(table, changed, dice)
    return settle(table, changed)


def rerolled_already() -> Refusal:
    """Say that the game allows no second reroll."""
    return Refusal("In this game a die is rerolled only once. The GM can allow it under More.")


def reroll_dice(table: Table, roll: Roll, places: list[int]) -> None:
    """Reroll dice by their places, and say on the card what they were."""
    need_unlocked(roll)
    before = roll.test.every_face
    if not set(places) <= set(roll.test.rerollable(table.edition)):
        raise rerolled_already()
    roll.test.reroll(places, table.dice)
    after = roll.test.every_face
    remark(table, roll, "Rerolled " + ", ".join(f"{before[p]}→{after[p]}" for p in sorted(places)))


@action("roll.assist", anywhere=True)
def assist(
    table: Table,
    roll: str,
    target: Target = None,
    focus: str = "",
    name: Annotated[str, Option(longest=LONGEST_NAME)] = "",
    character: str = "",
    attribute: str = "",
    skill: str = "",
    choosing: bool = False,
) -> Card | Form:
    """Add a helper's die. From a sheet it takes the leader's scores, unless `choosing`."""
    helped = open_roll(table, roll)
    need_unlocked(helped)
    sheet = None if name else own_sheet(table, character)
    if sheet and sheet.key == helped.roller.character and table.is_gm and not character:
        sheet = None
    attempt = Attempt(sheet, attribute, skill, focus, target)
    if sheet and not (choosing or attempt.has_score or sheet.form):
        attempt.attribute, attempt.skill = helped.attribute, helped.skill
        attempt.focus = focus_called(helped.focus, sheet, table.edition)
    if not attempt.has_score:
        if not table.is_gm:
            _helper(table, helped, sheet, name)
        # The GM also rolls for helpers who are not members.
        who = [Field("name", "The helper, if it is not you", required=False)] * table.is_gm
        then = call("roll.assist", roll=roll)
        return ask_for_scores(table, attempt, "Assist", then, *who, buying=False)
    helper, name = _helper(table, helped, sheet, name)
    score = score_of(table, attempt)
    assert score is not None
    before_assist.fire(table, helped, helper)
    helped.test.assist(helper, name, score, table.dice, table.edition)
    table.note(f"{name} assists", shown=False)
    return settle(table, helped)


def _helper(table: Table, roll: Roll, sheet: Sheet | None, name: str) -> tuple[str, str]:
    """Give the helper's id and name, if they may still help."""
    if name:
        table.need_gm("assist for someone else")
    helper = fold(name) if name else sheet.key if sheet else table.member.id
    name = name or (sheet.name if sheet else table.member.name)
    if helper == roll.roller.id:
        raise Refusal(f"{name} leads this test, so cannot also assist. Someone else must help.")
    if any(it.helper == helper for it in roll.test.assists):
        raise Refusal(f"{name} has already assisted, and a helper rolls one die only.")
    if len(roll.test.assists) >= MOST_HELPERS:
        raise Refusal(f"A test takes at most {MOST_HELPERS} helpers, and this one has them.")
    return helper, name
