"""Cards that ask one question, and close once it is answered."""

from bot.cards.card import Card
from bot.commands.declare import action
from bot.state.calls import Button, Call, call
from bot.table import Table
from rules.ruleset import Ruleset


def confirmation(
    question: str,
    lines: list[str],
    deed: Call,
    *,
    danger: bool = False,
    otherwise: Call | None = None,
) -> Card:
    """Ask privately before making a call."""
    buttons = [
        Button("Confirm", deed, "danger" if danger else "primary"),
        Button("Cancel", otherwise or call("card.cancel")),
    ]
    return Card(question, lines, [*buttons], subject=call("card.settled"), private=True)


@action("card.settled", game=Ruleset, anywhere=True)
def settled(table: Table) -> Card:
    """Draw a private question that has been answered."""
    return Card("Done", subject=call("card.settled"), private=True)


@action("card.cancel", game=Ruleset, anywhere=True)
def cancel(table: Table) -> Card:
    """Close a private question."""
    return Card("Cancelled. Nothing was changed.", subject=call("card.settled"), private=True)
