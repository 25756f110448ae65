"""Scenes, their traits, and the start of an adventure."""

from typing import ClassVar, Literal

from msgspec import Struct

from rules.record import Record
from rules.twod20.edition import Edition

NO_REST_PRICE = 2

Stakes = Literal["low", "normal", "high", "catastrophic"]
TraitEffect = Literal["helps", "hinders", "either"]

_THREAT_BY_STAKES = {"low": -1, "normal": 0, "high": 1, "catastrophic": 2}


class Trait(Struct):
    """A fact about the scene, which moves the Difficulty of a test that it bears on by 1."""

    name: str
    effect: TraitEffect = "either"
    # Whether it outlasts the scene.
    lasting: bool = False

    @property
    def changes(self) -> tuple[int, ...]:
        """List what it can do to a Difficulty."""
        return {"helps": (-1,), "hinders": (1,), "either": (-1, 1)}[self.effect]


class Scene(Record, kw_only=True):
    """The scene being played."""

    kind: ClassVar[str] = "scene"

    # Counted through the whole campaign, so that a roll knows when its scene is over.
    number: int = 1
    traits: list[Trait] = []

    def end(self) -> list[Trait]:
        """Go on to the next scene, and give the traits that ended with this one."""
        ended = [trait for trait in self.traits if not trait.lasting]
        self.traits = [trait for trait in self.traits if trait.lasting]
        self.number += 1
        return ended


class Adventure(Record, kw_only=True):
    """The adventure being played."""

    kind: ClassVar[str] = "adventure"

    title: str = ""
    # A key made at its start: every record made since has a higher one.
    began: str = ""


def starting_threat(characters: int, stakes: Stakes, edition: Edition) -> int:
    """Work out the GM's pool at the start of an adventure."""
    return characters * max(0, edition.threat_per_character + _THREAT_BY_STAKES[stakes])
