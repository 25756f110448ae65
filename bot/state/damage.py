"""Damage that has been rolled, until it is applied."""

from typing import ClassVar, Literal

from msgspec import Struct

from bot.state.people import Member
from rules.record import Record
from rules.twod20.combat.injury import Blow, Injury, Ruling
from rules.twod20.combat.recovery import Remedy
from rules.twod20.cover import Cover

# Why a target is hit: it was aimed at, Area caught it in Reach or for an Icon, it was bought as a
# Secondary Target, or the GM added it.
Role = Literal["target", "reach", "area", "secondary", "added"]


class Hit(Struct, kw_only=True, omit_defaults=True):
    """One target of one of a preview's blows."""

    target: str
    blow: int = 0
    role: Role = "target"
    # In place of the cover that the target would have. One of no dice denies it any.
    cover: Cover | None = None
    # Whether it is an attack that the target saw coming, so that a shield counts.
    aware: bool = False
    hit_the_dirt: bool = False
    cover_rerolled: bool = False
    # Where the GM enters what a hit does: that, once it is entered.
    ruling: Ruling | None = None

    @property
    def id(self) -> str:
        """Tell it from the preview's other hits."""
        return f"{self.blow}:{self.target}"


class CoverRoll(Struct):
    """The dice of one source of Cover or Morale."""

    name: str
    faces: list[int]
    total: int


class Outcome(Struct, kw_only=True, omit_defaults=True):
    """What a hit comes to, with its working."""

    hit: Hit
    name: str
    hidden: bool = False
    # The dice of a hit that follows from another, such as a passenger's.
    follows: Blow | None = None
    total: int
    armor: int = 0
    covers: list[CoverRoll] = []
    ignored: int = 0
    stress: int
    injury: Injury
    remarks: list[str] = []
    # The target's stress track and Harms on either side of the hit.
    before: str
    after: str
    # How many Harms it had afterwards, while that leaves its player a choice to make.
    harms_after: int = 0
    # The d20 for where it lands, in a game with hit locations.
    location: int | None = None
    # Whether the GM says what it does, rather than the SRD's rules.
    by_hand: bool = False


class Preview(Record, kw_only=True):
    """Damage and all whom it strikes. One that rides on a test has that roll's key."""

    kind: ClassVar[str] = "damage"
    fleeting: ClassVar[bool] = True

    scene: int
    # Who may apply it beside the GM.
    owner: Member | None = None
    # The character who deals it, if anyone does.
    attacker: str = ""
    adversary: bool = False
    # Combat spends improve the first.
    blows: list[Blow]
    hits: list[Hit]
    # The combat spends bought, by name.
    bought: list[str] = []
    # The weapon that Disarm knocks away.
    disarmed: str = ""
    # What spends such as Takedown put on the first target.
    conditions: list[str] = []
    # Every other die by its purpose, so that working the hits out again never rolls them again.
    dice: dict[str, list[int]] = {}

    outcomes: list[Outcome] = []
    threat: int = 0
    applied: bool = False


class Care(Record, kw_only=True):
    """What rides on a test to treat, stabilise, rouse or free a character."""

    kind: ClassVar[str] = "care"
    fleeting: ClassVar[bool] = True

    patient: str
    remedy: Remedy
    # The Harms or points of Fatigue that it will deal with.
    amount: int = 1
