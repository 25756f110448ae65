"""Zones, the range between them, and the cover that they give."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from rules.names import fold
from rules.refusal import Refusal
from rules.twod20.cover import MOST_COVER_DICE, Cover, read_cover
from rules.twod20.vehicles.terrain import Terrain

Range = Literal["close", "medium", "long", "extreme"]
RANGES: tuple[Range, ...] = ("close", "medium", "long", "extreme")

MOST_ZONES = 48
LONGEST_ZONE_NAME = 30

_ZONE = re.compile(r"(.*?)(?:\s*\(?\bcover\s*(\d{1,9})(?:\s*cd)?([^)]*)\)?)?", re.I)


class Zone(Struct, omit_defaults=True):
    """A part of the battlefield. A link need only be listed at one of its ends."""

    name: str
    links: list[str] = []
    # For everyone in it.
    cover: Cover = field(default_factory=Cover)
    morale: Cover = field(default_factory=Cover)
    terrain: Terrain = Terrain()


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


def read_zones(text: str) -> list[Zone]:
    """Read "Street, Bar cover 2 fragile; Street, Roof": rows of zones, each beside the next."""
    zones: dict[str, Zone] = {}
    for row in re.split(r"[;\n]", text):
        last = None
        for part in filter(None, map(str.strip, re.split(r",(?![^(]*\))|-?>", row))):
            read = _read_zone(part)
            zone = zones.setdefault(fold(read.name), read)
            if read.cover.dice:
                zone.cover = read.cover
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
    if not 0 < len(name) <= LONGEST_ZONE_NAME or cover > MOST_COVER_DICE:
        raise Refusal(
            f'"{text[:60]}" is not a zone. Give a name of up to {LONGEST_ZONE_NAME} characters, '
            f"and any cover up to {MOST_COVER_DICE}: Street, Bar cover 2 fragile, Roof"
        )
    return Zone(name, cover=read_cover(cover, match[3] or ""))
