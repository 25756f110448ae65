"""What a fight keeps beside its board."""

from typing import ClassVar

from bot.state.people import Member
from rules.record import Record


class WalkOn(Record, kw_only=True):
    """A member who fights without a sheet. Its key, and their combatant's, is the member's id."""

    kind: ClassVar[str] = "walk_on"

    member: Member


class Undertaking(Record, kw_only=True):
    """An action that rides on a test, until it is applied."""

    kind: ClassVar[str] = "undertaking"
    fleeting: ClassVar[bool] = True

    action: str
    actor: str
    # Whom it is for, which is the actor unless they chose an ally.
    on: str
    # The Momentum spent on making more of it.
    boosts: int = 0
    # The name of the trait that it makes.
    note: str = ""
    outcome: str = ""
