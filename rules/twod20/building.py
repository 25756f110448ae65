"""Putting a stat line on a character, within what a sheet holds."""

from rules.names import fold
from rules.refusal import Refusal
from rules.twod20.character import Character
from rules.twod20.edition import Edition
from rules.twod20.stat_line import StatLine

MOST_ENTRIES = 24
# A talent is kept with its text. The others are names, which must fit a menu.
LONGEST_ENTRY = {"focuses": 60, "traits": 100, "talents": 600}


def apply_stat_line(character: Character, line: StatLine, edition: Edition) -> None:
    """Set whatever the line gives, and leave the rest."""
    numbers = line.numbers
    character.attributes |= {it: numbers[it] for it in edition.attributes if it in numbers}
    character.skills |= {it: numbers[it] for it in edition.skills if it in numbers}
    for name in LONGEST_ENTRY.keys() & line.lists.keys():
        setattr(character, name, checked_list(name, line.lists[name]))
    character.courage = numbers.get("Courage", character.courage)
    character.fortune = numbers.get("Fortune", character.fortune)
    character.scale = numbers.get("Scale", character.scale)
    character.implacable = numbers.get("Implacable", character.implacable)
    character.resilient = character.resilient or line.resilient
    if "Max stress" in numbers:
        set_max_stress(character, numbers["Max stress"])


def set_max_stress(character: Character, maximum: int | None) -> None:
    """Set the track's length. One that the scores give anyway goes on following them."""
    character.max_stress_by_hand = None if maximum == character.derived_stress else maximum


def checked_list(name: str, entries: list[str]) -> list[str]:
    """Drop a list's repeats, and refuse one that a sheet cannot hold."""
    kept: dict[str, str] = {}
    for entry in entries:
        if len(entry) > LONGEST_ENTRY[name]:
            raise Refusal(
                f'Each of the {name} takes at most {LONGEST_ENTRY[name]} characters, and "'
                f'{entry[:30]}…" is {len(entry)}. Shorten it, or put semicolons between entries.'
            )
        kept.setdefault(fold(entry), entry)
    if len(kept) > MOST_ENTRIES:
        raise Refusal(f"A sheet holds {MOST_ENTRIES} {name}, and that is {len(kept)}. Drop some.")
    return list(kept.values())
