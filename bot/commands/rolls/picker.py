"""Asking for a test's scores: by menus from a sheet, or in a form without one."""

from collections.abc import Iterable

from bot.cards.card import Card, dotted
from bot.cards.pools import buying_buttons
from bot.commands.declare import action
from bot.commands.rolls.attempts import Attempt
from bot.commands.sheets import own_sheet
from bot.state.calls import Button, Call, Choice, Field, Form, Menu, call
from bot.table import Table
from rules.refusal import Refusal

TARGET_FIELD = Field("target", "Target number (attribute + skill)", example="12")
FOCUS_FIELD = Field("focus", "Skill rating, if a focus applies", required=False, example="3")
_NO_FOCUS = "-"
_MOST_CHOICES = 25


def ask_for_scores(
    table: Table, attempt: Attempt, title: str, then: Call, *more_fields: Field, buying: bool = True
) -> Card | Form:
    """Ask for what an attempt lacks, and then make a call again with it.

    `then` takes `target` and `focus` from the form, or `character`, `attribute`, `skill` and
    `focus` from the menus. With `buying` it takes `buy` and `pay` too.
    """
    if attempt.sheet is None:
        return Form(title, then, [TARGET_FIELD, FOCUS_FIELD, *more_fields])
    if attempt.buy:
        then, buying = then.with_options(buy=attempt.buy, pay=attempt.pay), False
    key = attempt.sheet.key
    return pick(table, title, then, key, buying, attempt.attribute, attempt.skill, attempt.focus)


@action("scores.pick")
def pick(
    table: Table,
    title: str,
    then: Call,
    character: str,
    buying: bool,
    attribute: str = "",
    skill: str = "",
    focus: str = "",
) -> Card:
    """Show the menus with what is chosen so far, and the roll's buttons once it is enough."""
    sheet, edition = own_sheet(table, character), table.edition
    if sheet is None:
        raise Refusal("That character is gone. See /character list.")
    focus = "" if focus == _NO_FOCUS else focus
    chosen = {"character": character, "attribute": attribute, "skill": skill, "focus": focus}
    again = call("scores.pick", title=title[:100], then=then, buying=buying, **chosen)
    card = Card(dotted(title, sheet.name), subject=call("card.settled"), private=True)

    def menu(option: str, choices: Iterable[Choice]) -> Menu:
        label = f"{option.title()}: {chosen[option]}" if chosen[option] else option.title()
        return Menu(label, again, option, list(choices)[:_MOST_CHOICES])

    for option, names in (("attribute", edition.attributes), ("skill", edition.skills)):
        card.controls.append(menu(option, (Choice(f"{n} {sheet.rating(n)}", n) for n in names)))
    if sheet.focuses:
        focuses = [Choice("No focus", _NO_FOCUS), *(Choice(it, it) for it in sheet.focuses)]
        card.controls.append(menu("focus", focuses))
    if not (attribute and skill):
        card.lines.append(dotted(attribute, skill, "Choose an attribute and a skill."))
        return card
    card.lines.append(
        dotted(f"{attribute} + {skill} {sheet.score(attribute, skill).target}", focus)
    )
    roll = then.with_options(**chosen)
    if buying:
        card.shows_pools = True
        card.controls += buying_buttons(roll, table.pools, edition, adversary=sheet.is_adversary)
    else:
        card.controls.append(Button("Roll", roll, "primary"))
    return card
