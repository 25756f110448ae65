"""Where other topics join in a fight."""

from dataclasses import dataclass, field

from bot.cards.card import Card
from bot.commands.hooks import Hook
from bot.state.calls import Button, Menu
from bot.state.people import Member
from bot.state.sheets import Sheet
from bot.table import Table
from rules.twod20.turns.fight import Combatant, Fight


@dataclass
class Standing:
    """How a combatant is, by the record behind it. Everything here is public."""

    name: str
    # Who plays it beside the GM.
    owner: Member | None = None
    sheet: Sheet | None = None
    # Defeated or gone: it gets no turn, and threatens nobody in Reach.
    out: bool = False
    # What its line on the board says after the name.
    parts: list[str] = field(default_factory=list)


# A listener fills in the standing of combatants of its own `kind`, or adds parts to any.
combatant_described: Hook[[Table, Combatant, Standing]] = Hook()
# A listener may add lines, controls, facts or a picture, and must change no record.
board_drawn: Hook[[Table, Fight, Card]] = Hook()
# With the controls of the turn's card. Attacks come first, and only while a major action is left.
attack_offers: Hook[[Table, Combatant, list[Button | Menu]]] = Hook()
turn_offers: Hook[[Table, Combatant, list[Button | Menu]]] = Hook()
# With the turn's finished card, on the same terms as the board.
turn_drawn: Hook[[Table, Fight, Combatant, Card]] = Hook()

# With the name given to /combat join. A listener adds the combatant if it is of its own kind.
newcomer_sought: Hook[[Table, str, list[Combatant]]] = Hook()
combatant_joined: Hook[[Table, Fight, Combatant]] = Hook()

turn_starts: Hook[[Table, Fight, Combatant]] = Hook()
# Also fired as a round ends, for each combatant who took no turn in it.
turn_ends: Hook[[Table, Fight, Combatant]] = Hook()
round_starts: Hook[[Table, Fight]] = Hook()
fight_ends: Hook[[Table, Fight]] = Hook()
