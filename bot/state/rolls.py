"""Rolls, as their cards need them to carry play forward."""

from typing import ClassVar

from msgspec import Struct

from bot.state.calls import Call
from bot.state.people import Member
from rules.record import Record
from rules.twod20.effects import Effects
from rules.twod20.pools import Pay
from rules.twod20.skill_test import SkillTest


class Roller(Struct, frozen=True, kw_only=True):
    """Whose test it is."""

    # Who may act on it beside the GM. None for an NPC or an adversary.
    owner: Member | None
    # Empty where the owner's own name serves.
    alias: str = ""
    character: str = ""
    adversary: bool = False
    # Whether public cards leave out the target.
    hidden: bool = False

    @property
    def name(self) -> str:
        """Give the name on the card."""
        return self.alias or (self.owner.name if self.owner else "The adversary")

    @property
    def id(self) -> str:
        """Identify the one whose next test banks this one."""
        return self.character or (self.owner.id if self.owner else f"npc:{self.name}")


class Term(Struct, frozen=True):
    """One reason why the Difficulty moved."""

    reason: str
    change: int


class Roll(Record, kw_only=True):
    """A skill test."""

    kind: ClassVar[str] = "roll"
    fleeting: ClassVar[bool] = True

    roller: Roller
    test: SkillTest
    scene: int
    label: str = ""
    attribute: str = ""
    skill: str = ""
    skill_rating: int = 0
    focus: str = ""
    base_difficulty: int = 1
    terms: list[Term] = []
    secret: bool = False
    # The items brought to bear on it, each with the dice that it may still reroll.
    gear: dict[str, int] = {}
    # How its extra dice were come by, and what was done with it since.
    remarks: list[str] = []
    saved_time: bool = False
    again: Call | None = None
    # What rides on it, such as a task: the kind of stake, and that record's key.
    stake: str = ""
    stake_key: str = ""
    # Set once its result has been applied, after which the dice stand.
    locked: bool = False
    # Where the other side's successes set the Difficulty: how many of them it counts so far.
    resisted_by: int | None = None

    def total_difficulty(self) -> None:
        """Put the base and its terms into the test."""
        self.test.difficulty = max(0, self.base_difficulty + sum(it.change for it in self.terms))


class Unbanked(Record, kw_only=True):
    """A roller's tests that may still hold Momentum. Its key is the roller's id."""

    kind: ClassVar[str] = "unbanked"

    rolls: list[str] = []


class ChallengeRoll(Record, kw_only=True):
    """Challenge dice rolled by themselves."""

    kind: ClassVar[str] = "challenge_roll"
    fleeting: ClassVar[bool] = True

    roller: Member
    faces: list[int]
    effects: Effects = {}
    label: str = ""
    secret: bool = False
    rerolled: list[int] = []
    # The d20 for where it hits.
    location: int | None = None


class OrdinaryRoll(Record, kw_only=True):
    """Any other dice."""

    kind: ClassVar[str] = "ordinary_roll"
    fleeting: ClassVar[bool] = True

    roller: Member
    expression: str
    faces: list[int]
    working: str
    # As text, since a product of dice can outgrow the integers that JSON readers agree on.
    total: str
    label: str = ""
    secret: bool = False


class Ask(Record, kw_only=True):
    """A test that the GM has called for."""

    kind: ClassVar[str] = "ask"
    fleeting: ClassVar[bool] = True

    # Empty where anyone may answer.
    players: list[Member]
    scene: int
    label: str
    attribute: str
    skill: str
    focus: str
    difficulty: int
    terms: list[Term]
    complication: int
    # Who has answered, with their roll's key, or with nothing if they passed without rolling.
    answers: list[tuple[Member, str]] = []


class Opening(Struct, kw_only=True):
    """The active side of an opposed test, while it waits to learn its Difficulty."""

    roller: Roller
    # As /roll reads it.
    text: str
    label: str
    pay: Pay
    scene: int


class Contest(Record, kw_only=True):
    """An opposed test."""

    kind: ClassVar[str] = "contest"
    fleeting: ClassVar[bool] = True

    active: str
    reactive: str = ""
    # Who is to answer, if anyone was named.
    opponent: Member | None = None
    reactive_difficulty: int = 1
    # Only where the opponent rolls first.
    opening: Opening | None = None
    # Whether the active side is Seized, and is freed by winning.
    escape: bool = False


class Progress(Record, kw_only=True):
    """The challenge dice of one try at an extended task, until they are applied."""

    kind: ClassVar[str] = "progress"
    fleeting: ClassVar[bool] = True

    task: str
    faces: list[int] = []
    penetration: int = 0
    rerolled: bool = False
    # The stress and Breakthroughs that it made, once applied.
    applied: tuple[int, int] | None = None
