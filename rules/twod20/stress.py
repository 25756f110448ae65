"""Stress tracks, which people, vehicles and extended tasks all have."""

from typing import NamedTuple

HARM_THRESHOLD = 5
RESISTANCE_PER_PENETRATION = 2


class Track(NamedTuple):
    """Stress taken, out of a maximum."""

    taken: int
    maximum: int


def harms_from(stress: int, track: Track, scale: int = 0) -> int:
    """Count the Harms that one hit inflicts."""
    if stress == 0:
        return 0
    heavy_hit = stress >= HARM_THRESHOLD + scale
    fills_track = track.taken + stress >= track.maximum
    return heavy_hit + fills_track
