"""What the bot's process swaps in under discord.py to answer more interactions."""

import asyncio
import gc
import json
import sys
from collections.abc import Coroutine
from typing import Any

import discord
import msgspec

from bot.cogs.callbacks import ask_for_no_copies

# By default, the collector would go over every command in flight several times before its reply.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def run_tuned(main: Coroutine[Any, Any, None]) -> None:
    """Do as `asyncio.run` does, with a quicker event loop, JSON and callbacks."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # discord.py swaps these two itself for orjson. Were they renamed, it would only be slower.
    vars(discord.utils).update(_to_json=to_json, _from_json=from_json)
    ask_for_no_copies()
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def to_json(value: object) -> str:
    """Write JSON. Only the standard library takes half of a surrogate pair."""
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        return json.dumps(value)


def from_json(text: str) -> Any:
    """Read JSON. An error here would drop the gateway, so what msgspec refuses is tried again."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return json.loads(text)
