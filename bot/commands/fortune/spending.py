"""/fortune spend: the six things that a point buys."""

from typing import Annotated

from bot.cards.card import Card
from bot.commands.combat.counting import grant_major_action, turn_buttons
from bot.commands.combat.fights import action_list, need_fight
from bot.commands.combat.hooks import turn_offers
from bot.commands.fortune.dice import last_roll, reroll_with_fortune, set_a_die
from bot.commands.fortune.menu import fortune, fortune_card
from bot.commands.fortune.paying import can_spend, charge, spent_by
from bot.commands.options import LONGEST_NAME, Option
from bot.commands.sheets import CharacterName, need_sheet
from bot.commands.traits import place_trait
from bot.state.calls import Button, Field, Form, Menu, call
from bot.state.sheets import Sheet
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.building import MOST_ENTRIES
from rules.twod20.fortune import SET_FACE, Spend, price
from rules.twod20.scenes import Trait
from rules.twod20.turns.budget import has_room_for_major
from rules.twod20.turns.fight import Combatant


@fortune.command("spend")
def spend(
    table: Table,
    use: Annotated[Spend, Option("What the point buys")],
    name: Annotated[str, Option("The trait or talent", longest=LONGEST_NAME)] = "",
    character: CharacterName = "",
    free: Annotated[bool, Option("For the GM: no price and no limit")] = False,
) -> Card | Form:
    """Spend a point of Fortune or Determination.

    An NPC pays Threat in its place: a Notable one once a scene, a Major one once a round.
    """
    sheet = need_sheet(table, character)
    if use == "reroll":
        return reroll_with_fortune(table, last_roll(table, sheet), None, free=free)
    if use in ("create trait", "borrow talent") and not name:
        then = call("fortune spend", use=use, character=sheet.key, free=free)
        return Form(use.capitalize(), then, [Field("name", f"The {use.split()[-1]}")])
    paid = charge(table, sheet, free=free)
    card = fortune_card(table, sheet, f"{sheet.name} {_carry_out(table, sheet, use, name)}")
    table.note(paid, shown=sheet.is_npc or free)
    if use == "extra action":
        card.controls += turn_buttons(table, sheet.key)
    return card


@turn_offers.listen
def offer_extra_action(table: Table, taker: Combatant, controls: list[Button | Menu]) -> None:
    """Offer another major action on the turn's card, once the first is used."""
    sheet, turn = table.records.get(Sheet, taker.key), need_fight(table).turn
    if sheet is None or turn is None or turn.majors or not can_spend(table, sheet):
        return
    if has_room_for_major(turn, taker, action_list(table)):
        extra = call("fortune spend", use="extra action", character=sheet.key)
        controls.append(Button(f"Act again: {price(sheet, table.edition)}", extra))


def _carry_out(table: Table, sheet: Sheet, use: Spend, name: str) -> str:
    if use == "set a die":
        set_a_die(table, sheet)
        return f"sets a die of the next test to {SET_FACE}"
    if use == "extra action":
        grant_major_action(table, sheet.key)
        return "takes an extra major action"
    if use == "get up":
        sheet.health.get_up()
        return "is no longer Defeated, until the next Harm"
    if use == "create trait":
        place_trait(table, Trait(name, "hinders" if sheet.is_adversary else "helps"))
        return f"creates the trait {name}"
    borrowed = spent_by(table, sheet).borrowed_talents
    if name in borrowed or len(borrowed) >= MOST_ENTRIES:
        raise Refusal(f"{sheet.name} has borrowed that, or too many, this scene. Keep the point.")
    borrowed.append(name)
    return f"borrows {name} for the scene"
