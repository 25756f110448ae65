"""`momentum-bot doctor`: what is in order, and what to do about the rest."""

import os
from pathlib import Path

import discord

from bot.cogs.serve import connecting
from bot.settings import BadSetting, Settings
from bot.store import schema

# Replies to interactions need none. These let pictures and files through in strict channels.
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


async def examine(settings: Settings, token_advice: str) -> bool:
    """Print a line for each check, and tell whether all passed. Nothing is changed."""
    print(f"ok       Settings: {_shards(settings)}")
    healthy = True
    try:
        print(f"ok       Database: {_database(settings.database)}")
    except schema.UnusableDatabase as error:
        print(f"PROBLEM  Database: {error}")
        healthy = False
    try:
        if not settings.token:
            raise BadSetting(f"DISCORD_TOKEN is not set. {token_advice}")
        print(f"ok       Token: {await _identity(settings)}")
    except BadSetting as error:
        print(f"PROBLEM  Token: {error}")
        healthy = False
    return healthy


def _shards(settings: Settings) -> str:
    shards = f"shards {settings.shard_ids or 'all'} of {settings.shard_count or 'automatic'}"
    where = f"in server {settings.dev_guild} only" if settings.dev_guild else "everywhere"
    return f"{shards}, commands {where}"


def _database(path: Path) -> str:
    nearest = next(it for it in (path, *path.resolve().parents) if it.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise schema.UnusableDatabase(f"{path} cannot be written. Set MOMENTUM_DB elsewhere.")
    if not path.exists():
        return f"{path} will be made on the first start"
    return f"{path} is sound, in format {schema.inspect(path)}"


async def _identity(settings: Settings) -> str:
    async with discord.Client(intents=discord.Intents.none()) as client:
        with connecting(settings):
            await client.login(settings.token)
        assert client.application is not None
        if client.application.interactions_endpoint_url:
            raise BadSetting(
                "Its application has an Interactions Endpoint URL, so Discord sends commands there "
                "and not to this bot. Clear it on the General Information page."
            )
        invite = discord.utils.oauth_url(client.application.id, permissions=_PERMISSIONS)
        return f"signed in as {client.user}\n\nInvite the bot to a server: {invite}"
