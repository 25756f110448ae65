"""What a campaign keeps about its vehicles beside the vehicles themselves."""

from typing import ClassVar, Literal

from bot.state.rolls import Term
from rules.record import Record
from rules.twod20.vehicles.damage import Fault
from rules.twod20.vehicles.movement import Move
from rules.twod20.vehicles.terrain import Terrain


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


# What a move waits for: its own test, a terrain test, the GM's Out of Control result, or nothing.
Stage = Literal["action", "terrain", "lost", "done"]


class Drive(Record, kw_only=True):
    """One movement action, from the first zone to the last, or a loss of control by itself."""

    kind: ClassVar[str] = "drive"
    fleeting: ClassVar[bool] = True

    vehicle: str
    move: Move = "maneuver"
    stage: Stage = "done"
    # The zones on its way, which may be more than it can cross. With no map they have no names.
    ahead: list[str] = []
    zones_left: int = 0
    crossed: int = 0
    # That of the zone last entered. With no map, what the GM says that the first one holds.
    terrain: Terrain = Terrain()
    stops: bool = False
    focus: str = ""
    # What the action's own test takes from the turn, such as a Swift Action's +1.
    terms: list[Term] = []
    # The test that it waits on, once that is rolled.
    roll: str = ""
    boosted: bool = False
    # Whether it skidded clear, which the GM may still turn into a collision.
    skidded: bool = False
    ending: str = ""
    story: list[str] = []


class Ram(Record, kw_only=True):
    """What rides on a ram's test."""

    kind: ClassVar[str] = "ram"
    fleeting: ClassVar[bool] = True

    vehicle: str
    # Empty for a building.
    target: str
    target_name: str
