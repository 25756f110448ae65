"""The NPCs that come with the bot."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from rules.twod20.character import Tier
from rules.twod20.edition import Edition
from rules.twod20.editions import editions


class ReadyNpc(msgspec.Struct, frozen=True):
    """An NPC as a tier and a stat line."""

    tier: Tier
    stats: str


def ready_npcs(edition: Edition) -> dict[str, ReadyNpc]:
    """List the ready NPCs, which fit only an edition with the SRD's attributes and skills."""
    srd = editions()["srd"]
    fits = {*edition.attributes, *edition.skills} == {*srd.attributes, *srd.skills}
    return _load() if fits else {}


@cache
def _load() -> dict[str, ReadyNpc]:
    text = (files("rules.twod20") / "ready_npcs.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, ReadyNpc])
