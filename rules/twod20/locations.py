"""Hit locations, which some games roll on a d20."""

import re
from functools import lru_cache

LOCATION_SIDES = 20

_ENTRY = re.compile(r"(\D+?)\s*(\d\d?)(?:\s*[-–]\s*(\d\d?))?")


@lru_cache(maxsize=64)
def read_locations(entries: tuple[str, ...]) -> dict[int, str]:
    """Turn entries such as "Head 1-2" into the location for each face. No entries give none."""
    pairs: list[tuple[int, str]] = []
    for entry in entries:
        match = _ENTRY.fullmatch(entry)
        if match is None:
            raise ValueError(f'a hit location is written like Head 1-2, not "{entry}"')
        pairs += [(face, match[1]) for face in range(int(match[2]), int(match[3] or match[2]) + 1)]
    if entries and sorted(face for face, _ in pairs) != list(range(1, LOCATION_SIDES + 1)):
        raise ValueError("hit_locations must cover each face from 1 to 20 once, or be none")
    return dict(pairs)


def location_text(face: int | None, entries: tuple[str, ...]) -> str:
    """Write where a rolled d20 puts a hit, or nothing if there is no such roll or table."""
    place = read_locations(entries).get(face or 0)
    return f"Hit location: {place} ({face})" if place else ""
