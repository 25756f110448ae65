"""/challenge, and its card's buttons."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.challenge import challenge_card, challenge_menu
from bot.commands.declare import action, command
from bot.commands.options import Option
from bot.commands.rolls.options import Label, Secret
from bot.state.calls import Button, call
from bot.state.rolls import ChallengeRoll
from bot.table import Table
from rules.names import counted, matching
from rules.refusal import Refusal
from rules.twod20.challenge import MOST_CHALLENGE_DICE, blanks, reroll_challenge, roll_challenge
from rules.twod20.effects import EFFECTS, Effects, read_effects


def _effect_lists(table: Table, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    if any(letter.isdigit() for letter in last):
        return [typed]
    return [f"{earlier}{comma} {name}".strip() for name in matching(last, EFFECTS)]


EffectList = Annotated[
    str, Option("Damage effects, such as: vicious, piercing 1", longest=200, suggest=_effect_lists)
]


@command("challenge", anywhere=True)
def challenge(
    table: Table,
    dice: Annotated[int, Option("How many challenge dice", low=1, high=MOST_CHALLENGE_DICE)],
    effects: EffectList = "",
    label: Label = "",
    secret: Secret = False,
) -> Card:
    """Roll challenge dice.

    The card shows each die's score, with ! for an Icon. Vicious is added to the total.
    """
    return roll_challenge_dice(table, dice, read_effects(effects), label, secret)


def roll_challenge_dice(
    table: Table, count: int, effects: Effects, label: str, secret: bool
) -> Card:
    """Roll challenge dice, and keep them for their card."""
    edition = table.edition
    if count < 1:
        raise Refusal("That is no dice at all. Roll 1 challenge die or more, as in 5cd.")
    roll = ChallengeRoll(
        key=table.new_key(),
        roller=table.member,
        faces=roll_challenge(count, table.dice),
        effects=effects,
        label=label,
        secret=secret,
    )
    table.note(label, shown=False)
    return challenge_card(table.records.add_new(roll), edition)


@action("challenge.show", anywhere=True)
def show(table: Table, roll: str, rerolling: bool = False) -> Card:
    """Draw the roll, with the menu of dice to reroll if that was asked for."""
    shown, edition = table.records.need(ChallengeRoll, roll), table.edition
    card = challenge_card(shown, edition)
    if rerolling:
        table.need_owner(shown.roller, "reroll it")
        again = call("challenge.reroll", roll=roll)
        card.controls = [challenge_menu("Dice to reroll", again, shown.faces, edition)]
        if places := blanks(shown.faces, edition):
            label = f"Reroll {counted(len(places), 'blank')}"
            card.controls.append(Button(label, again.with_options(dice=places), "primary"))
        card.controls.append(Button("Back", call("challenge.show", roll=roll)))
    return card


@action("challenge.reroll", anywhere=True)
def reroll(table: Table, roll: str, dice: list[int]) -> Card:
    """Reroll the chosen dice."""
    changed = table.records.need(ChallengeRoll, roll)
    table.need_owner(changed.roller, "reroll it")
    reroll_challenge(changed.faces, dice, table.dice)
    table.note(f"Rerolled {counted(len(dice), 'die', 'dice')}.")
    return challenge_card(changed, table.edition)


@action("challenge.reveal", anywhere=True)
def reveal(table: Table, roll: str) -> Card:
    """Show a secret roll to everyone."""
    revealed = table.records.need(ChallengeRoll, roll)
    table.need_owner(revealed.roller, "reveal it")
    revealed.secret = False
    table.note("Revealed: it was rolled in secret.")
    return challenge_card(revealed, table.edition)
