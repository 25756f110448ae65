"""Attacks, from the choices before the dice to the strike back."""

from typing import ClassVar, Literal

from msgspec import Struct

from bot.state.rolls import Term
from rules.record import Record
from rules.twod20.combat.attack import Situation
from rules.twod20.gear.items import Weapon

Toggle = Literal["aimed", "unaware", "braced", "indoors", "cramped"]


class Plan(Struct, kw_only=True, omit_defaults=True):
    """What the attacker has chosen. Whatever is left out, the sheet and the board decide."""

    character: str
    target: str = ""
    weapon: str = ""
    # A range, or "reach".
    range: str = ""
    reloads: int = 0
    hands: int = 0
    toggles: list[Toggle] = []
    attribute: str = ""
    skill: str = ""
    focus: str = ""
    difficulty: int | None = None
    extra_dice: int = 0
    effects: str = ""


class Attack(Record, kw_only=True):
    """An attack that has been declared and paid for. Its damage is a `Preview`."""

    kind: ClassVar[str] = "attack"
    fleeting: ClassVar[bool] = True

    scene: int
    # With keys in place of names, and the scores filled in.
    plan: Plan
    attacker_name: str
    target_name: str
    weapon: Weapon
    situation: Situation
    opposed: bool = False
    # From the turn, such as a Swift Action's.
    terms: list[Term] = []
    # Dice paid for ahead, while the target decides whether to react.
    bought: int = 0
    remarks: list[str] = []

    # The keys of the two tests, once they are rolled.
    roll: str = ""
    defence: str = ""
    defence_bought: int = 0
    # For odds: the attacker's dice fell only in a rehearsal, and so are still to be rolled.
    rehearsed: bool = False
    # Whether the defender was on Guard. None until the defence is rolled.
    guarded: bool | None = None
    # The reasons for the free rerolls that have been taken.
    rerolled: list[str] = []
    # Whether the defender has used their win, and whether it left them proof against threats.
    answered: bool = False
    unshaken: bool = False


class WeaponUse(Record, kw_only=True):
    """What a character's weapons have done in this scene. Its key is the character's."""

    kind: ClassVar[str] = "weapon_use"

    scene: int = 0
    # Those whose Escalation has been paid.
    escalated: list[str] = []
    # Each Reliable weapon that has ignored its Complication, with that roll's key.
    forgiven: dict[str, str] = {}
