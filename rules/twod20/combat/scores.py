"""Which scores the rules of attack and recovery name."""

from typing import Literal, NamedTuple

from rules.twod20.character import Character
from rules.twod20.edition import Edition

Deed = Literal[
    "melee",
    "ranged",
    "armed threat",
    "threat",
    "melee defence",
    "mental defence",
    "wound",
    "trauma",
    "fatigue",
]


class Scores(NamedTuple):
    """A test's attribute and skill. Either is empty where the edition has no such score."""

    attribute: str
    skill: str


# Where several attributes are listed, the character's best is rolled.
_TESTS: dict[Deed, tuple[tuple[str, ...], str]] = {
    "melee": (("Agility",), "Fight"),
    "ranged": (("Coordination",), "Fight"),
    "armed threat": (("Will",), "Fight"),
    "threat": (("Will",), "Talk"),
    "melee defence": (("Coordination",), "Fight"),
    "mental defence": (("Will",), "Survive"),
    "wound": (("Coordination",), "Survive"),
    "trauma": (("Insight",), "Talk"),
    "fatigue": (("Brawn", "Will"), "Survive"),
}
# The skill that an effect's Icons must reach.
RESISTED_BY = {"Knockdown": "Move", "Stun": "Survive"}
# The attribute and rating from which a Heavy weapon needs no bracing.
STRONG_ENOUGH = ("Brawn", 9)


def scores_for(deed: Deed, character: Character, edition: Edition) -> Scores:
    """Give the scores that a character rolls for something."""
    attributes, skill = _TESTS[deed]
    known = [it for it in attributes if it in edition.attributes]
    return Scores(max(known, key=character.rating, default=""), skill * (skill in edition.skills))
