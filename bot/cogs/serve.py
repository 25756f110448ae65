"""The life of `momentum-bot run`: sign in, play until told to stop, and close in order."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cogs.client import MomentumBot
from bot.settings import BadSetting, Settings

log = logging.getLogger(__name__)


async def serve(settings: Settings, *, force_sync: bool) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not `loop.add_signal_handler`, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    # The bot has no voice, so a missing voice library is no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with MomentumBot(settings, force_sync=force_sync) as bot:
        with connecting(settings):
            playing = asyncio.create_task(bot.start(settings.token))
            stopping = asyncio.create_task(stop.wait())
            await asyncio.wait((playing, stopping), return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if playing.done():
                return playing.result()
        log.info("Stopping: finishing the commands in flight")
        await bot.close()
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    return None


@contextmanager
def connecting(settings: Settings) -> Iterator[None]:
    """Point discord.py at the configured addresses, and explain a failure to get in."""
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    bad_token = BadSetting(
        "Discord refused DISCORD_TOKEN. Press Reset Token on the Bot page of your application at "
        "https://discord.com/developers/applications, and copy the new token whole."
    )
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise bad_token
    try:
        yield
    except discord.LoginFailure as error:
        raise bad_token from error
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        reason = str(error).replace(settings.token, "[token]") or type(error).__name__
        raise BadSetting(
            f"Could not connect to Discord at {Route.BASE}: {reason}. "
            "Check the network and the DISCORD_ settings."
        ) from error
