"""What a campaign keeps about its vehicles beside the vehicles themselves."""

from typing import ClassVar

from rules.record import Record
from rules.twod20.vehicles.damage import Fault


class Aboard(Record, kw_only=True):
    """Which vehicle a character is in, so that a roll need not search. Its key is theirs."""

    kind: ClassVar[str] = "aboard"

    vehicle: str


class Repair(Record, kw_only=True):
    """One try at a repair, until it is applied."""

    kind: ClassVar[str] = "repair"
    fleeting: ClassVar[bool] = True

    vehicle: str
    fault: Fault
    steps: int = 0
