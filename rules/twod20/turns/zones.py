"""Zones, the range between them, and the cover that they give."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.names import find, fold
from rules.refusal import Refusal

Range = Literal["close", "medium", "long", "extreme"]
RANGES: tuple[Range, ...] = ("close", "medium", "long", "extreme")

COVER_QUALITIES = ("Sturdy", "Fragile", "Uncertain", "Volatile")
MOST_ZONES = 48
MOST_COVER = 20
LONGEST_ZONE_NAME = 30

_QUALITY = re.compile(r"([^\W\d_]+)\s*(\d{0,9})")
_ZONE = re.compile(r"(.*?)(?:\s*\(?\bcover\s*(\d{1,9})(?:\s*cd)?([^)]*)\)?)?", re.I)


class Zone(Struct, omit_defaults=True):
    """A part of the battlefield. A link need only be listed at one of its ends."""

    name: str
    links: list[str] = []
    # Challenge dice for everyone in it, against physical and mental damage.
    cover: int = 0
    morale: int = 0
    # Those of its cover, each to its rating. Only Volatile has one above 1.
    qualities: dict[str, int] = {}

    def wear(self, dice: int) -> int:
        """Take dice off the cover for good, and say how many went."""
        lost = min(dice, self.cover)
        self.cover -= lost
        if not self.cover:
            self.qualities = {}
        return lost


def distances_from(zones: Sequence[Zone], start: str) -> dict[str, int]:
    """Count the steps to each zone that can be reached, nearest first."""
    beside: dict[str, list[str]] = {zone.name: list(zone.links) for zone in zones}
    for zone in zones:
        for link in zone.links:
            beside[link].append(zone.name)
    steps = {start: 0}
    frontier = [start]
    for here in frontier:
        for there in beside.get(here, []):
            if there not in steps:
                steps[there] = steps[here] + 1
                frontier.append(there)
    return steps


def range_at(steps: int | None) -> Range:
    """Name the range of a distance in zones. With no way between, it is Extreme."""
    return RANGES[-1] if steps is None else RANGES[min(steps, len(RANGES) - 1)]


def read_qualities(text: str) -> dict[str, int]:
    """Read a list such as "fragile, volatile 4"."""
    qualities = {}
    for word, rating in _QUALITY.findall(re.sub(r"(?i)\b(and|none)\b", "", text)):
        name = find(word, COVER_QUALITIES, "quality of cover")
        if name == "Volatile" and not 1 <= int(rating or 0) <= MOST_COVER:
            raise Refusal(f"Volatile needs its dice, from 1 to {MOST_COVER}, such as volatile 4.")
        qualities[name] = int(rating) if name == "Volatile" else 1
    return qualities


def read_zones(text: str) -> list[Zone]:
    """Read "Street, Bar cover 2 fragile; Street, Roof": rows of zones, each beside the next."""
    zones: dict[str, Zone] = {}
    for row in re.split(r"[;\n]", text):
        last = None
        for part in filter(None, map(str.strip, re.split(r",(?![^(]*\))|-?>", row))):
            read = _read_zone(part)
            zone = zones.setdefault(fold(read.name), read)
            if read.cover:
                zone.cover, zone.qualities = read.cover, read.qualities
            if last and last is not zone and last.name not in zone.links:
                zone.links.append(last.name)
            last = zone
    if len(zones) > MOST_ZONES:
        raise Refusal(f"A fight has at most {MOST_ZONES} zones. Join some together.")
    return list(zones.values())


def _read_zone(text: str) -> Zone:
    match = _ZONE.fullmatch(text)
    assert match is not None
    name, cover = match[1].strip(), int(match[2] or 0)
    if not 0 < len(name) <= LONGEST_ZONE_NAME or cover > MOST_COVER:
        raise Refusal(
            f'"{text[:60]}" is not a zone. Give a name of up to {LONGEST_ZONE_NAME} characters, '
            f"and any cover up to {MOST_COVER}: Street, Bar cover 2 fragile, Roof"
        )
    return Zone(name, cover=cover, qualities=read_qualities(match[3] or ""))
